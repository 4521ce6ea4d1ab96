"""The config keys of `fab check`."""

from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.inputs.config.fields import InputFile, Label, input_file, label, one_or_more, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, key
from fab.inputs.tallies import keys
from fab.inputs.tallies.layout import Settings
from fab.probability.dice.odds import DieOdds, chances_by_label, odds_value
from fab.products.check import messages

MOST_SIDES = 200
MOST_DICE = 100


class CheckSpec(LanguageKey):
    """A file of rolls or spins, and the die or the wheel that gave them."""

    tally: InputFile = key(
        ...,
        "Rolls or spins",
        "What came up: a result and its count on each row, or one result to a line. Several dice "
        "may each have a column, or be named in a column headed Die. A log with a column of "
        "formulas, such as 1d20+5, needs no sides or odds.",
        Option("TALLY", "FILE"),
        basic=True,
    )
    sides: Annotated[int | None, whole(2, MOST_SIDES)] = key(
        None,
        "Sides",
        "For a numbered die: how many sides it has.",
        Option("--sides", "K"),
        basic=True,
    )
    labels: Annotated[tuple[Label, ...], one_or_more(",")] = key(
        (),
        "Labels",
        "For a die with labels: what its sides show, such as Mon,Tue,Wed. A label that is on "
        "two sides is written twice.",
        Option("--labels", "LIST"),
        basic=True,
    )
    odds: Annotated[DieOdds | None, odds_value] = key(
        None,
        "Odds",
        "For results that are not equally likely: the dice that were added up, such as 2d6, or a "
        "weight for each side, such as 1,1,2,4.",
        Option("--odds", "ODDS"),
        basic=True,
    )
    wheel: Annotated[Source | None, input_file] = key(
        None,
        "Wheel",
        "For a wheel: the config that it was made from.",
        Option("--wheel", "FILE"),
        basic=True,
    )
    by: Annotated[str | None, label] = key(
        None,
        "Column that names the dice",
        "For a verdict on each die: the heading or number of the column that tells them apart, "
        "such as Pupil. Write `none` to count all the rolls as one die's. Default: a column "
        "headed Die, Set or Colour.",
        Option("--by", "COLUMN"),
    )
    layout: keys.LayoutName = keys.layout_key()
    columns: keys.ColumnNames = keys.columns_key()
    sheet: keys.SheetName = keys.sheet_key()
    encoding: keys.EncodingName = keys.encoding_key()

    @property
    def settings(self) -> Settings:
        """How to read the file."""
        return Settings(self.layout, self.columns, self.by, self.sheet, self.encoding)

    @model_validator(mode="after")
    def _check_die_or_wheel(self) -> Self:
        if self.wheel and (self.sides or self.labels or self.odds):
            raise InvalidValueError(messages.DIE_OR_WHEEL())
        given, count = ("odds", self.odds.sides) if self.odds else ("labels", len(self.labels))
        if count > MOST_SIDES:
            raise InvalidValueError(messages.TOO_MANY_RESULTS(count=count, most=MOST_SIDES), given)
        if count and self.sides not in (None, count):
            misfit = messages.ODDS_DO_NOT_FIT if self.odds else messages.LABELS_DO_NOT_FIT
            problem = misfit(count=count, sides=self.sides, remedy=Remedy("sides", str(count)))
            raise InvalidValueError(problem, given, "sides")
        if self.labels:
            try:
                chances_by_label(self.labels, self.odds)
            except InvalidValueError as error:
                raise InvalidValueError(error.problem, "labels") from None
        return self
