"""What can come up: a die's numbers or a wheel's labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fab.core.numerals import is_number, loosely, readings
from fab.core.wording import quoted
from fab.inputs.config.fields import nearest
from fab.inputs.tables.rows import is_total, words

BLANKS = ("", "-", "–")

_WHOLE = re.compile(r"[-+]?\d{1,9}")
_SUMMARIES = words("average mean min max minimum maximum mittelwert moyenne")
_DRESSING = re.compile(r"^(face|side) ?|:$", re.IGNORECASE)


@dataclass(frozen=True)
class Outcomes:
    """`size` things, numbered from 1, that a file calls by number or else by their `labels`.

    `of_totals`: the labels are the totals of several dice.
    """

    noun: str
    size: int
    labels: Sequence[str] = ()
    of_totals: bool = False

    @cached_property
    def worded(self) -> bool:
        """Whether any label is more than a whole number."""
        return not all(map(_WHOLE.fullmatch, self.labels))

    @cached_property
    def _values(self) -> dict[int, int]:
        """A spreadsheet saves the label `00` as 0, and `+1` as 1."""
        labels = enumerate(self.labels, 1)
        return {int(label): number for number, label in labels if _WHOLE.fullmatch(label)}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        numbered = list(enumerate(self.labels, 1))
        loose = {loosely(label): number for number, label in numbered}
        # A spreadsheet guards `=1+1` with an apostrophe.
        guarded = {f"'{label}": number for number, label in numbered}
        return guarded | loose | {label: number for number, label in numbered}

    def number(self, cell: str) -> int | None:
        """The number that a cell names. A die's may be out of range."""
        if self.labels:
            found = self._numbers.get(cell) or self._numbers.get(loosely(cell))
            if not found and self._values and (values := readings(cell)):
                return self._values.get(int(values[0])) if values[0].denominator == 1 else None
            return found
        if cell.isdecimal() and len(cell) < 10:
            return int(cell)
        bare = _DRESSING.sub("", cell[:50])
        values = [] if "/" in bare else readings(bare)
        return int(values[0]) if values and values[0].denominator == 1 and values[0] >= 0 else None

    def holds(self, cell: str) -> bool:
        """Whether the cell names one of them, counting from 0 or from 1."""
        number = self.number(cell)
        return number is not None and number <= self.size

    def nearly_holds(self, cell: str) -> bool:
        """Whether the cell may be a label with a slip in it."""
        return self.worded and bool(nearest(cell, self.labels))

    def is_data(self, cell: str) -> bool:
        return self.number(cell) is not None or is_number(cell)

    def starts_data(self, cells: list[str]) -> bool:
        return self.is_data(next(filter(None, cells))) and any(map(self.holds, cells))

    def is_summary(self, cells: list[str], among_names: bool = False) -> bool:
        """A total, an average or the like. Among names, Max and Min are people."""
        first = next(filter(None, cells))
        if among_names and first.casefold() in ("max", "min"):
            return False
        figure = bool(words(first) & _SUMMARIES) and any(map(is_number, " ".join(cells).split()))
        return (is_total(first) or figure) and not self.holds(first)

    @property
    def ambiguity(self) -> str:
        advice = f"head them `{self.noun}` and `count`, or head each column of rolls `result`"
        return f"these columns could be read in more than one way: {advice}"

    def name(self, number: int) -> str:
        return quoted(self.labels[number - 1]) if self.labels else f"{self.noun} {number}"

    def objection(self, cell: str) -> str:
        """Why the cell is none of them."""
        if self.of_totals:
            span = f"{self.labels[0]} to {self.labels[-1]}"
            advice = "Where each die has a column, head them `die 1`, `die 2` and so on"
            return f"{quoted(cell)} is not a total of these dice, which give {span}. {advice}"
        if self.labels:
            guess = nearest(cell, self.labels)
            question = f" Did you mean {quoted(guess)}?" if guess else ""
            return f"{quoted(cell)} is not the label of any {self.noun}.{question}"
        if (number := self.number(cell)) is None:
            return f"{quoted(cell)} is not a {self.noun} number: write 1 to {self.size}"
        return f"there is no {self.noun} {number}: the die has {self.size}, numbered from 1"


def could_be_words(cell: str) -> bool:
    return re.search(r"[^\W\d_]{3}|^#$", cell) is not None
