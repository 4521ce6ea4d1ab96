"""Finds the best cycle among dice that are few enough to list.

It is a bottleneck problem: a binary search on the weakest link, with a depth-first search for a
cycle at each threshold.
"""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.cycles import trim_graph
from fab.probability.dice.die import Die
from fab.probability.dice.search.constraints import Constraints, DiceCycle, weakest_link
from fab.probability.dice.tournament import Tournament

MOST_LISTED = 3500
MOST_STEPS = 6_000_000


def allowed_dice(constraints: Constraints) -> list[Die] | None:
    """List every allowed die, those with small faces first, or return None if they are too many."""
    numbers = range(constraints.low, constraints.max_face + 1)
    fixed_sum, faces = constraints.fixed_sum, constraints.faces
    count = fixed_sum.count if fixed_sum else comb(len(numbers) + faces - 1, faces)
    if count > MOST_LISTED:
        return None
    dice = fixed_sum.dice() if fixed_sum else combinations_with_replacement(numbers, faces)
    return sorted(dice, key=lambda die: die[::-1])


def best_cycle_among(
    constraints: Constraints, dice: list[Die], bound: Fraction
) -> tuple[DiceCycle | None, bool]:
    """Return the best cycle, if there is one, and whether the search ran to its end.

    `bound` is a weakest link that no cycle exceeds.
    """
    search = _CycleSearch(constraints, dice)
    strength = search.strength
    thresholds = np.unique(strength[(strength > 0.5) & (strength <= float(bound))]).tolist()
    best, low, high = None, 0, len(thresholds)
    while low < high:
        middle = (low + high) // 2
        if cycle := search.find_cycle(thresholds[middle]):
            best, low = cycle, bisect_left(thresholds, float(weakest_link(cycle))) + 1
        else:
            high = middle
    return best, search.steps <= MOST_STEPS


def _bit_rows(matrix: NDArray[np.bool_]) -> list[int]:
    """Pack each row into an integer, as a bit set."""
    rows = np.packbits(matrix, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


def _members(bits: int) -> Iterator[int]:
    """Yield the indices in a bit set."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class _CycleSearch:
    """A depth-first search over bit sets of dice, with one budget of steps for all its calls."""

    def __init__(self, constraints: Constraints, dice: list[Die]) -> None:
        self.size, self.dice, self.steps = constraints.dice, dice, 0
        tournament = Tournament(dice)
        rolls = constraints.faces**2
        self.compatible = (tournament.wins + tournament.wins.T == rolls) | constraints.ties
        self.strength = np.where(self.compatible, tournament.strength, 0)

    def find_cycle(self, threshold: float) -> DiceCycle | None:
        """Return a cycle whose links all reach `threshold`, if there is one."""
        links = self.strength >= threshold
        kept = trim_graph(links)
        links = links[kept][:, kept]
        beaten, beating = _bit_rows(links), _bit_rows(links.T)
        compatible = _bit_rows(self.compatible[kept][:, kept])
        for last in range(len(kept)):
            if path := self._cycle_through(last, beaten, beating, compatible):
                return tuple(self.dice[kept[die]] for die in path)
        return None

    def _cycle_through(
        self, last: int, beaten: list[int], beating: list[int], compatible: list[int]
    ) -> list[int] | None:
        """Return a cycle of `last` and earlier dice. In five dice or fewer, none can repeat."""
        start = compatible[last] & ((1 << last) - 1)

        @cache
        def leading_back(links: int) -> int:
            """Return the dice that lead back to `last` in this many links."""
            found = beating[last] if links == 1 else 0
            for die in _members(leading_back(links - 1) if links > 1 else 0):
                self.steps += 1
                found |= beating[die]
            return found & start

        def extend(path: list[int], allowed: int) -> list[int] | None:
            if len(path) == self.size:
                return path
            links = self.size - len(path)
            choices = beaten[path[-1]] & allowed
            for die in _members(choices and choices & leading_back(links)):
                self.steps += 3
                if self.steps > MOST_STEPS:
                    break
                if found := extend([*path, die], allowed & compatible[die]):
                    return found
            return None

        return extend([last], start) if self.steps <= MOST_STEPS else None
