"""The best ring among dice that are few enough to list, by trying every one."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.contest import Die
from fab.probability.dice.search.limits import DiceRing, SetLimits, weakest_link
from fab.probability.dice.tournament import League

MOST_LISTED = 3500
MOST_STEPS = 6_000_000


def allowed_dice(limits: SetLimits) -> list[Die] | None:
    """Every die within the limits, those with small faces first; None if there are too many."""
    numbers = range(limits.low, limits.top + 1)
    count = (
        limits.pool.count if limits.pool else comb(len(numbers) + limits.faces - 1, limits.faces)
    )
    if count > MOST_LISTED:
        return None
    dice = (
        limits.pool.dice() if limits.pool else combinations_with_replacement(numbers, limits.faces)
    )
    return sorted(dice, key=lambda die: die[::-1])


def best_listed(
    limits: SetLimits, dice: list[Die], bound: Fraction
) -> tuple[DiceRing | None, bool]:
    """The best ring, if there is any, and whether the search was whole. None exceeds `bound`."""
    search = _Search(limits, dice)
    strength = search.strength
    floors = np.unique(strength[(strength > 0.5) & (strength <= float(bound))]).tolist()
    best, low, high = None, 0, len(floors)
    while low < high:
        middle = (low + high) // 2
        if ring := search.at_least(floors[middle]):
            best, low = ring, bisect_left(floors, float(weakest_link(ring))) + 1
        else:
            high = middle
    return best, search.steps <= MOST_STEPS


def _bit_rows(matrix: NDArray[np.bool_]) -> list[int]:
    rows = np.packbits(matrix, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class _Search:
    """Sets of dice are the bits of whole numbers."""

    def __init__(self, limits: SetLimits, dice: list[Die]) -> None:
        self.size, self.dice, self.steps = limits.dice, dice, 0
        league = League(dice)
        rolls = limits.faces**2
        self.together = (league.wins + league.wins.T == rolls) | limits.ties
        self.strength = np.where(self.together, league.strength, 0)

    def at_least(self, floor: float) -> DiceRing | None:
        links = self.strength >= floor
        kept = np.arange(len(links))
        while not (both := links.any(axis=0) & links.any(axis=1)).all():
            links, kept = links[both][:, both], kept[both]
        beaten, beating = _bit_rows(links), _bit_rows(links.T)
        together = _bit_rows(self.together[kept][:, kept])
        for last in range(len(kept)):
            if path := self.through(last, beaten, beating, together):
                return tuple(self.dice[kept[die]] for die in path)
        return None

    def through(
        self, last: int, beaten: list[int], beating: list[int], together: list[int]
    ) -> list[int] | None:
        """A ring of `last` and dice before it. With five dice or fewer, none can come twice."""
        start = together[last] & ((1 << last) - 1)

        @cache
        def homeward(links: int) -> int:
            """The dice that lead back to `last` in this many links."""
            found = beating[last] if links == 1 else 0
            for die in _members(homeward(links - 1) if links > 1 else 0):
                self.steps += 1
                found |= beating[die]
            return found & start

        def extend(path: list[int], open_: int) -> list[int] | None:
            if len(path) == self.size:
                return path
            links = self.size - len(path)
            choices = beaten[path[-1]] & open_
            for die in _members(choices and choices & homeward(links)):
                self.steps += 3
                if self.steps > MOST_STEPS:
                    break
                if found := extend([*path, die], open_ & together[die]):
                    return found
            return None

        return extend([last], start) if self.steps <= MOST_STEPS else None
