"""What `fab judge` is asked."""

from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.inputs.config.fields import InputFile, Seed, input_file, label, length, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, key
from fab.probability.dice.odds import DieOdds, odds_value
from fab.products.judge import messages

MOST_POSES = 200
MOST_DICE = 20  # that differ


class JudgeSpec(LanguageKey):
    """One die or several, to be rolled with every throw on every table."""

    mesh: InputFile = key(
        ...,
        "Die",
        "One die or a set, as STL, 3MF, OBJ, GLB, glTF, PLY, OFF or DAE with up to a million "
        "triangles, or a zip of such files.",
        Option("MESH", "FILE"),
        basic=True,
    )
    die: Annotated[str | None, label] = key(
        None,
        "Which die",
        "Of several dice, the one to judge: its name, or its number from 1. Default: all of them.",
        Option("--die", "NAME"),
    )
    size: Annotated[float | None, length(4, 300)] = key(
        None,
        "Size",
        "The longest of its X, Y and Z sizes, as a slicer shows them. In a set it is the largest "
        "die's, and the others keep in proportion. Default: as drawn.",
        Option("--size", "LENGTH"),
        basic=True,
    )
    sides: Annotated[int | None, whole(2, MOST_POSES)] = key(
        None,
        "Sides",
        "How many results the die should have. Default: as many as the ways that it often lands.",
        Option("--sides", "K"),
        basic=True,
    )
    odds: Annotated[DieOdds | None, odds_value] = key(
        None,
        "Odds",
        "For a die whose sides are meant to be unequal: the dice that it stands for, such as 2d6, "
        "or a weight for each side, such as 1,2,1. Default: equal chances.",
        Option("--odds", "ODDS", clears=("sides",)),
    )
    count: Annotated[int | None, whole(1, 10**8)] = key(
        None,
        "Rolls",
        "How many rolls to simulate for each die, with each of four throws on each of four "
        "tables. Four times as many halve the noise. Default: as many as take 10 to 20 seconds, "
        "or up to a minute for fab's irregular dice.",
        Option("--count", "N"),
    )
    regions: Annotated[Source | None, input_file] = key(
        None,
        "Report of a fab die",
        "For a die that fab made: its report.json, which gives each side's faces and odds.",
        Option("--regions", "FILE"),
    )
    seed: Seed = key(0, "Seed", "The same seed gives the same rolls.", Option("--seed", "N"))

    @property
    def side_count(self) -> int | None:
        return self.odds.sides if self.odds else self.sides

    @model_validator(mode="after")
    def _check_odds(self) -> Self:
        if self.odds and self.regions:
            raise InvalidValueError(messages.ODDS_IN_REPORT(), "odds", "regions")
        if self.odds and self.sides not in (None, self.odds.sides):
            problem = messages.ODDS_FOR_OTHER_SIDES(count=self.odds.sides, sides=self.sides)
            raise InvalidValueError(problem, "odds", "sides")
        return self
