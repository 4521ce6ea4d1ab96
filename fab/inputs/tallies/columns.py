"""A column of a table of rolls, and what its cells show it to be."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fab.core.numerals import is_number, parse_numbers
from fab.inputs.tallies.headings import Role, role_of
from fab.inputs.tallies.outcomes import BLANKS, Outcomes, is_strokes

# Rolls fall into a given order by luck less than once in this many files.
_BEYOND_LUCK = 5000


@dataclass(eq=False)
class Column:
    """A heading, and a cell for each of the first rows. `index` counts from 0."""

    index: int
    heading: str
    cells: Sequence[str]
    outcomes: Outcomes

    @cached_property
    def role(self) -> Role:
        return Role.UNKNOWN if is_named_media(self.heading, self.cells) else role_of(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        """The cells that are not blank."""
        return [cell for cell in self.cells if cell not in BLANKS or cell in self.outcomes.labels]

    @cached_property
    def data_share(self) -> float:
        """The share of the filled cells that hold results, numbers or tally marks."""
        times = Counter(self.filled)
        return sum(n for cell, n in times.items() if self.outcomes.is_data(cell)) / len(self.filled)

    @cached_property
    def results(self) -> list[int]:
        """The numbers of the results that the cells name."""
        named = {cell: self._results_in(cell) for cell in set(self.filled)}
        return [number for cell in self.filled for number in named[cell]]

    @cached_property
    def misfits(self) -> int:
        """How many filled cells name no result."""
        return sum(n for cell, n in Counter(self.filled).items() if not self._results_in(cell))

    @property
    def mostly_results(self) -> bool:
        return 2 * self.misfits < len(self.filled)

    @property
    def holds_results(self) -> bool:
        """Whether every cell names a result, but for a slip or two."""
        return self.mostly_results and self.misfits <= max(1, len(self.filled) // 50)

    @property
    def holds_counts(self) -> bool:
        return any(is_number(cell) or is_strokes(cell) for cell in self.filled)

    @cached_property
    def values(self) -> list[float]:
        """Each cell's number, or 0 if it has none."""
        parsed = {cell: parse_numbers(cell.removesuffix("%")) for cell in set(self.cells)}
        return [float(parsed[cell][-1]) if parsed[cell] else 0.0 for cell in self.cells]

    @cached_property
    def counts_up(self) -> bool:
        """Whether the cells mostly go up by one, as row numbers and a tally's faces do."""
        numbers = [n for n, cell in zip(self.values, self.cells, strict=True) if is_number(cell)]
        steps = [b - a == 1 for a, b in pairwise(numbers or self.results)]
        return bool(steps) and sum(steps) >= (0.7 if steps[5:] else 1) * len(steps)

    @property
    def counts_from_one(self) -> bool:
        return self.counts_up and self.filled[0] in ("0", "1")

    @cached_property
    def is_sorted(self) -> bool:
        return len(self.filled) > 9 and self.values == sorted(self.values)

    @property
    def numbers_rows(self) -> bool:
        """Whether it counts up, where luck or its heading cannot explain that."""
        if self.role in (Role.ROLL, Role.ROW_NUMBER) and not any(map(str.isdigit, self.heading)):
            return self.counts_up or (self.is_sorted and self.misfits > 0)
        if not self.counts_up or not all(map(is_number, self.filled[:3])):
            return False
        if self.misfits > (not self.counts_from_one) or self.outcomes.has_words:
            return len(self.filled) > 2 and (self.counts_from_one or len(self.filled) > 4)
        says_rolls = self.role in (Role.RESULT, Role.ROLL, Role.DIE)
        return (
            not says_rolls
            and self.counts_from_one
            and is_beyond_luck(len(self.filled), self.outcomes)
        )

    @property
    def lists_every_result(self) -> bool:
        """Whether it names each result once, or does so again for each of several tallies."""
        times = Counter(self.results)
        if self.misfits > 1 or len(times) < self.outcomes.size:
            return False
        evenly = len(set(times.values())) == 1
        return evenly and (len(self.results) == len(times) or self.counts_up or self.is_sorted)

    def _results_in(self, cell: str) -> list[int]:
        rolls = self.outcomes.split_rolls(cell)
        return [self.outcomes.number(roll) or 0 for roll in rolls if self.outcomes.is_result(roll)]


def is_named_media(heading: str, cells: Sequence[str]) -> bool:
    """Return whether `Media` is a name over whole numbers, and so not the Spanish for a mean."""
    if heading.casefold() != "media":
        return False
    figures = filter(None, map(parse_numbers, set(cells)))
    return all(readings[0].denominator == 1 for readings in figures)


def is_beyond_luck(rolls: int, outcomes: Outcomes) -> bool:
    """Return whether so many rolls would hardly ever come as 1, 2, 3 and so on."""
    return bool(outcomes.size ** min(rolls, 20) > _BEYOND_LUCK)


def with_role(columns: Sequence[Column], *roles: Role) -> list[Column]:
    """Return the columns whose heading has one of these roles."""
    return [column for column in columns if column.role in roles]


def is_sum(column: Column, parts: Sequence[Column]) -> bool:
    """Return whether a column is the sum of two or more others, whatever its heading says."""
    others = [part.values for part in parts if part is not column]
    if (
        len(others) < 2
        or not any(column.values)
        or len(column.filled) < (4 if len(others) < 4 else 2)
    ):
        return False
    return all(total == sum(row) for total, *row in zip(column.values, *others, strict=True))
