"""The results that can come up, and how to recognise them in a table's cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from fab.core.language import typed_words
from fab.core.numerals import fold_text, is_number, parse_numbers
from fab.core.problem import Problem
from fab.inputs.config.fields import closest_match
from fab.inputs.tables.table import AND
from fab.inputs.tallies import messages
from fab.inputs.vocabulary import any_of, spellings

BLANKS = ("", "-", "–")

_WHOLE = re.compile(r"[-+]?\d{1,9}")
_GAP = re.compile(f"{AND}?")
_FACE = any_of(typed_words("face | side"))
_FACE_PREFIX = re.compile(rf"^{_FACE} ?|['’]?s$|:$|[][]", re.IGNORECASE)
PLURALS = ("ones", "twos", "threes", "fours", "fives", "sixes")
_SPELT_OUT = (
    typed_words("one | ones"),
    typed_words("two | twos"),
    typed_words("three | threes"),
    typed_words("four | fours"),
    typed_words("five | fives"),
    typed_words("six | sixes"),
)
_FACE_NAMES = {
    name: number
    for number, (names, pips) in enumerate(zip(_SPELT_OUT, "⚀⚁⚂⚃⚄⚅", strict=True), 1)
    for name in (*spellings(names), pips)
}
# With no spaces between them, this many digits are rolls rather than one number.
_RUN_TOGETHER = re.compile(r"[1-6]{11,}|[^\W\d]{5,}")
# `2: 5` and `2s 5` are a face and its count, not two rolls.
_COUNTED = re.compile(r"\d(:|['’]?s)\s")
_LONGEST_SEARCHED = 200
_STROKES = re.compile(r"[|/Il卌][|/Il卌 ]*")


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
        if named := _FACE_NAMES.get(cell.casefold()):
            return named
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

    def contains_rolls(self, cell: str) -> bool:
        """Return whether a cell has three numbers in a row that are results, among other text."""
        pieces = re.findall(r"\w(?:\S*\w)?", cell[:_LONGEST_SEARCHED])
        found = [piece.isdecimal() and self.is_result(piece) for piece in pieces]
        return any(map(all, zip(found, found[1:], found[2:], strict=False)))

    def split_rolls(self, cell: str) -> list[str]:
        """Return the rolls in a cell: several, if it is results with spaces or commas between."""
        if _RUN_TOGETHER.fullmatch(cell) and all(map(self.is_result, set(cell))):
            return [cell] if self.is_result(cell) else list(cell)
        if self.is_result(cell) or is_number(cell) or _COUNTED.search(cell):
            return [cell]
        between = r"\s*[,;]\s*" if "," in cell and self.has_words else r"[\s,;]+"
        is_result = cache(self.is_result)
        # The Spanish for "and" is `y`, which may also be a label.
        pieces = [p for p in re.split(between, cell) if is_result(p) or not _GAP.fullmatch(p)]
        known = sum(map(is_result, pieces))
        return pieces if known > 0.7 * len(pieces) else [cell]

    def is_data(self, cell: str) -> bool:
        """Return whether a cell holds results, any number, or tally marks."""
        return is_number(cell) or is_strokes(cell) or self.is_result(self.split_rolls(cell)[0])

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


def is_strokes(cell: str) -> bool:
    """Return whether a cell holds tally marks."""
    return bool(_STROKES.fullmatch(cell)) and cell not in ("l", "Il")


def could_be_words(cell: str) -> bool:
    """Return whether a cell has three letters in a row."""
    return re.search(r"[^\W\d_]{3}", cell) is not None
