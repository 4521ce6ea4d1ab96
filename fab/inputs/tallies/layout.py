"""Where a table keeps its rolls, how to say so, and the settings that choose it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fab.core.numerals import fold_text
from fab.core.problem import Problem
from fab.core.question import Answer
from fab.core.wording import N_, Remedy, _
from fab.inputs.tables.table import column_title
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column
from fab.inputs.tallies.grid import Grid

Form = Literal["tally", "across", "log"]

_MOST_NAMED = 5


@dataclass(frozen=True)
class Settings:
    """What the user has said about a file of rolls. `keys.py` describes each."""

    layout: str | None = None
    columns: tuple[str, ...] = ()
    by: str | None = None
    sheet: str | None = None
    encoding: str | None = None


NO_SETTINGS = Settings()


@dataclass(frozen=True)
class DieRolls:
    """The rolls of one die.

    Attributes:
        total: The number of rolls, or None for shares of an unknown number.
        order: The results as they came, if the file is a log.
        first: The number of the first result in `order`: 0 or 1.
        formula: What was rolled, if the file says so.
    """

    name: str
    counts: tuple[int, ...]
    total: int | None
    order: Sequence[int] = ()
    first: int = 1
    formula: str = ""


@dataclass(frozen=True)
class Layout:
    """One way to read a grid.

    Attributes:
        columns: Those that hold a log's rolls, or a tally's counts.
        results: The column that lists a tally's results.
        in_doubt: The user must confirm it, even if no other layout fits.
        names: The columns that name each row's die.
    """

    grid: Grid
    columns: Sequence[Column]
    results: Column | None = None
    in_doubt: bool = False
    names: Sequence[Column] = ()

    @property
    def form(self) -> Form:
        return "across" if self.grid.lines else "tally" if self.results else "log"

    def answer(self) -> Answer:
        """Return the answer that chooses this layout."""
        chosen = [self.results, *self.columns] if self.results else self.columns
        settings = (Remedy("layout", self.form), Remedy("columns", self._setting(chosen)))
        titles, indices = self._titles(self.columns), tuple(c.index for c in self.columns)
        if self.grid.lines:
            lines = tuple(self.grid.lines[index] for index in indices)
            return Answer(messages.AS_TALLY_ACROSS(counts=titles), settings, lines=lines)
        if self.results:
            reading = messages.AS_TALLY(results=self._titles([self.results]), counts=titles)
            return Answer(reading, settings, (self.results.index, *indices))
        return Answer(messages.AS_LOG(rolls=titles), settings, indices)

    def describe(self) -> str:
        """Return the summary's line that says how the file was read."""
        used = [self.results, *self.columns, *self.names]
        left = [c for c in self.grid.columns if c not in used and c.data_share >= 0.5]
        left = [c for c in left if not c.numbers_rows]
        file, columns = self.grid.table.path.name, self._titles(self.columns)
        if self.results:
            text = N_("{file} was read as a tally, with counts in {columns:and}.")
        elif self.grid.header or len(self.columns) < len(self.grid.columns):
            text = N_("{file} was read as a log, from {columns:and}.")
        else:
            text = N_("{file} was read as a log, from every column.")
        sentences = [_(text, file=file, columns=columns)]
        if self.names:
            sentences.append(_("Each die is named in {names:and}.", names=self._titles(self.names)))
        if left:
            sentences.append(_("That leaves out {left:and}.", left=self._titles(left)))
        return " ".join(sentences)

    def _titles(self, columns: Sequence[Column]) -> list[Problem]:
        header = self.grid.shown_header
        return abridge([column_title(header, column.index) for column in columns])

    def _setting(self, columns: Sequence[Column]) -> tuple[str, ...]:
        """Return the value of `columns`: plain headings where there are such, or else numbers."""
        numbers = [column.index + 1 for column in columns]
        if len(numbers) > _MOST_NAMED and numbers == list(range(numbers[0], numbers[-1] + 1)):
            return (f"{numbers[0]}-{numbers[-1]}",)
        folded = list(map(fold_text, self.grid.header))
        return tuple(
            c.heading
            if re.fullmatch(r"[^\W\d][\w ]{0,30}", c.heading)
            and folded.count(fold_text(c.heading)) == 1
            else str(c.index + 1)
            for c in columns
        )


def abridge(names: list[Problem]) -> list[Problem]:
    """Return the first few of a long list, and how many more there are."""
    if len(names) <= _MOST_NAMED + 1:
        return names
    return [*names[:_MOST_NAMED], messages.MORE(count=len(names) - _MOST_NAMED)]


def find_columns(grid: Grid, names: Sequence[str], key: str) -> list[Column]:
    """Return the columns that a setting gives, each by its heading, its number or a range."""
    found: list[Column] = []
    for name in names:
        named = [c for c in grid.columns if fold_text(c.heading) == fold_text(name)]
        if span := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", name):
            first, last = int(span[1]), int(span[2] or span[1])
            named = [c for c in grid.columns if first <= c.index + 1 <= last]
        if not named:
            raise grid.table.fault(messages.NO_SUCH_COLUMN(name=name).at(key=key))
        found += [column for column in named if column not in found]
    return found
