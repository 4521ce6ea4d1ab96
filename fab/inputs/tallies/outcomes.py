"""The results that can come up, and how to recognise them in a table's cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fab.core.numerals import fold_text, is_number, parse_numbers
from fab.core.problem import Problem
from fab.inputs.config.fields import closest_match
from fab.inputs.tables.table import is_total, words
from fab.inputs.tallies import messages

BLANKS = ("", "-", "–")

_WHOLE = re.compile(r"[-+]?\d{1,9}")
_SUMMARIES = words("average mean min max minimum maximum mittelwert moyenne")
_FACE_PREFIX = re.compile(r"^(face|side) ?|:$", re.IGNORECASE)


@dataclass(frozen=True)
class Outcomes:
    """The results that can come up, numbered from 1.

    Attributes:
        kind: What they are, which is also the usual heading for their column.
        size: How many there are.
        labels: What a file calls them, if not by their numbers.
        of_totals: The labels are the totals of several dice.
    """

    kind: Literal["face", "side", "sector", "total"]
    size: int
    labels: Sequence[str] = ()
    of_totals: bool = False

    @cached_property
    def has_words(self) -> bool:
        """Whether any label is more than a whole number."""
        return not all(map(_WHOLE.fullmatch, self.labels))

    @cached_property
    def _values(self) -> dict[int, int]:
        """The results by their labels' values, since a spreadsheet saves `00` as 0."""
        labels = enumerate(self.labels, 1)
        return {int(label): number for number, label in labels if _WHOLE.fullmatch(label)}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """The results by each spelling of their labels."""
        numbered = list(enumerate(self.labels, 1))
        loose = {fold_text(label): number for number, label in numbered}
        # A spreadsheet guards `=1+1` with an apostrophe.
        guarded = {f"'{label}": number for number, label in numbered}
        return guarded | loose | {label: number for number, label in numbered}

    def number(self, cell: str) -> int | None:
        """Return the number of the result that a cell names. A die's may be out of range."""
        if self.labels:
            found = self._numbers.get(cell) or self._numbers.get(fold_text(cell))
            if not found and self._values and (values := parse_numbers(cell)):
                return self._values.get(int(values[0])) if values[0].denominator == 1 else None
            return found
        if cell.isdecimal() and len(cell) < 10:
            return int(cell)
        bare = _FACE_PREFIX.sub("", cell[:50])
        values = [] if "/" in bare else parse_numbers(bare)
        return int(values[0]) if values and values[0].denominator == 1 and values[0] >= 0 else None

    def is_result(self, cell: str) -> bool:
        """Return whether a cell names a result, counting from 0 or from 1."""
        number = self.number(cell)
        return number is not None and number <= self.size

    def is_near_label(self, cell: str) -> bool:
        """Return whether a cell may be a misspelt label."""
        return self.has_words and bool(closest_match(cell, self.labels))

    def is_data(self, cell: str) -> bool:
        """Return whether a cell is a result or any number."""
        return self.number(cell) is not None or is_number(cell)

    def starts_data(self, cells: list[str]) -> bool:
        """Return whether a row starts with data and holds a result."""
        return self.is_data(next(filter(None, cells))) and any(map(self.is_result, cells))

    def is_summary(self, cells: list[str], among_names: bool = False) -> bool:
        """Return whether a row is a total, an average or the like.

        Where rows start with people's names (`among_names`), Max and Min are people.
        """
        first = next(filter(None, cells))
        if among_names and first.casefold() in ("max", "min"):
            return False
        figure = bool(words(first) & _SUMMARIES) and any(map(is_number, " ".join(cells).split()))
        return (is_total(first) or figure) and not self.is_result(first)

    def describe(self, number: int) -> Problem:
        """Return how a message refers to a result."""
        if self.labels:
            return messages.LABEL(label=self.labels[number - 1])
        return (messages.FACE if self.kind == "face" else messages.SIDE)(number=number)

    def unknown_result(self, cell: str) -> Problem:
        """Return the error for a cell that names none of the results."""
        if self.of_totals:
            return messages.NOT_A_TOTAL(text=cell, low=self.labels[0], high=self.labels[-1])
        if self.labels:
            unknown = messages.UNKNOWN_SECTOR if self.kind == "sector" else messages.UNKNOWN_SIDE
            guess = closest_match(cell, self.labels)
            return unknown(text=cell).then(messages.NEAREST_LABEL(nearest=guess) if guess else None)
        if (number := self.number(cell)) is None:
            not_a_number = messages.NOT_A_FACE if self.kind == "face" else messages.NOT_A_SIDE
            return not_a_number(text=cell, size=self.size)
        out_of_range = messages.NO_SUCH_FACE if self.kind == "face" else messages.NO_SUCH_SIDE
        return out_of_range(number=number, size=self.size)


def could_be_words(cell: str) -> bool:
    """Return whether a cell has three letters in a row, or is the heading `#`."""
    return re.search(r"[^\W\d_]{3}|^#$", cell) is not None
