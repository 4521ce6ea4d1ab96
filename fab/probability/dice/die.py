"""A single die, and a sum of dice such as 2d6+1, each as a count of the rolls for each outcome."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from fab.core.wording import pgettext

# A single die is its faces, in ascending order.
Die = tuple[int, ...]


@dataclass(frozen=True)
class DicePool:
    """Several identical dice, of which the `kept` highest or lowest are added up, as in 4d6kh3."""

    faces: Die
    count: int
    kept: int
    highest: bool = True

    def negate(self) -> "DicePool":
        """Return the pool whose totals are the negatives of this one's."""
        faces = tuple(-face for face in reversed(self.faces))
        return DicePool(faces, self.count, self.kept, not self.highest)

    @property
    def span(self) -> int:
        """The greatest total less the least."""
        return self.kept * (self.faces[-1] - self.faces[0])


@dataclass(frozen=True)
class DiceSum:
    """Pools of dice and a constant, added up. Only `outcome_counts` is slow to work out."""

    notation: str
    pools: tuple[DicePool, ...]
    modifier: int = 0

    @property
    def count(self) -> int:
        """How many dice are rolled."""
        return sum(pool.count for pool in self.pools)

    @property
    def most_totals(self) -> int:
        """An upper bound on the number of totals, from their range and the choices of faces."""
        choices = (math.comb(len(set(h.faces)) + h.kept - 1, h.kept) for h in self.pools)
        return min(sum(pool.span for pool in self.pools) + 1, math.prod(choices))

    @cached_property
    def outcome_counts(self) -> dict[int, int]:
        """How many of the equally likely rolls give each total, in rising order."""
        import icepool  # type: ignore[import-untyped]

        total = icepool.Die([self.modifier])
        for pool in self.pools:
            die = icepool.Die(pool.faces)
            if pool.kept == pool.count:
                total += pool.count @ die
            else:
                keep = die.highest if pool.highest else die.lowest
                total += keep(pool.count, pool.kept)
        return dict(total.items())


AnyDie = Die | DiceSum


def outcome_counts(die: AnyDie) -> Mapping[int, int]:
    """Return how many of the equally likely rolls give each outcome, in rising order."""
    return die.outcome_counts if isinstance(die, DiceSum) else Counter(die)


def roll_count(die: AnyDie) -> int:
    """Return how many equally likely rolls there are: 36 for 2d6."""
    return sum(die.outcome_counts.values()) if isinstance(die, DiceSum) else len(die)


def mean(die: AnyDie) -> Fraction:
    """Return the expected value of a roll."""
    total = sum(outcome * count for outcome, count in outcome_counts(die).items())
    return Fraction(total, roll_count(die))


def sum_of(die: AnyDie, times: int) -> AnyDie:
    """Return the sum of `times` independent rolls of the die."""
    if times == 1:
        return die
    notation = pgettext(
        "dice that are added up", "{times} of {die}", times=times, die=format_die(die)
    )
    if isinstance(die, DiceSum):
        return DiceSum(notation, die.pools * times, die.modifier * times)
    return DiceSum(notation, (DicePool(die, times, times),))


def format_die(die: AnyDie) -> str:
    """Return the die as a user would type it: `1,1,6,6,8,8` or `2d6`."""
    return die.notation if isinstance(die, DiceSum) else ",".join(map(str, die))


def letter_name(index: int) -> str:
    """Return A for 0, B for 1, and after Z go on with AA, as a spreadsheet's columns do."""
    before, last = divmod(index, 26)
    return (letter_name(before - 1) if before else "") + chr(ord("A") + last)
