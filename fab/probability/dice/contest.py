"""Counts how often one die rolls higher than another."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from fab.probability.dice.die import AnyDie, DiceSum, outcome_counts

EVEN = Fraction(1, 2)


@dataclass(frozen=True)
class Contest:
    """How many of the equally likely rolls of two dice the first wins, ties and loses."""

    wins: int
    ties: int
    losses: int

    @property
    def rolls(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def win(self) -> Fraction:
        return Fraction(self.wins, self.rolls)

    @property
    def tie(self) -> Fraction:
        return Fraction(self.ties, self.rolls)

    @property
    def loss(self) -> Fraction:
        return Fraction(self.losses, self.rolls)

    @property
    def rerolled(self) -> Fraction | None:
        """The chance of a win with ties rerolled; None if every roll is a tie."""
        decided = self.wins + self.losses
        return Fraction(self.wins, decided) if decided else None

    @property
    def strength(self) -> Fraction:
        """The same as `rerolled`, but 1/2 for dice that always tie, so that it can be sorted."""
        return EVEN if self.rerolled is None else self.rerolled

    @property
    def beats(self) -> bool:
        """Whether the first die wins more rolls than it loses."""
        return self.wins > self.losses


def contest(first: AnyDie, second: AnyDie) -> Contest:
    """Count the wins, ties and losses of `first` over every pair of rolls."""
    if isinstance(first, DiceSum) or isinstance(second, DiceSum):
        return weighted_contest(outcome_counts(first), outcome_counts(second))
    wins = sum(bisect_left(second, face) for face in first)
    not_lost = sum(bisect_right(second, face) for face in first)
    return Contest(wins, not_lost - wins, len(first) * len(second) - not_lost)


def weighted_contest(first: Mapping[int, int], second: Mapping[int, int]) -> Contest:
    """Do the same as `contest` for dice that are given by their `outcome_counts`."""
    theirs, below = list(second), [0, *accumulate(second.values())]
    wins = sum(count * below[bisect_left(theirs, total)] for total, count in first.items())
    ties = sum(count * second.get(total, 0) for total, count in first.items())
    return Contest(wins, ties, sum(first.values()) * below[-1] - wins - ties)
