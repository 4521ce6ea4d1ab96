"""Dice, and the contest between two of them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from fab.probability.dice.totals import AnyDie, DiceSum, Handful
from fab.probability.dice.totals import Die as Die

EVEN = Fraction(1, 2)


@dataclass(frozen=True)
class NamedDie:
    name: str
    faces: Die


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
        """As `rerolled`, for ranking: dice that always tie are an even match."""
        return EVEN if self.rerolled is None else self.rerolled

    @property
    def beats(self) -> bool:
        return self.wins > self.losses


def ways(die: AnyDie) -> Mapping[int, int]:
    """How many of the equally likely rolls give each number, in rising order."""
    return die.ways if isinstance(die, DiceSum) else Counter(die)


def roll_count(die: AnyDie) -> int:
    return sum(die.ways.values()) if isinstance(die, DiceSum) else len(die)


def contest(first: AnyDie, second: AnyDie) -> Contest:
    if isinstance(first, DiceSum) or isinstance(second, DiceSum):
        return weighted_contest(ways(first), ways(second))
    wins = sum(bisect_left(second, face) for face in first)
    not_lost = sum(bisect_right(second, face) for face in first)
    return Contest(wins, not_lost - wins, len(first) * len(second) - not_lost)


def weighted_contest(first: Mapping[int, int], second: Mapping[int, int]) -> Contest:
    """The contest of two dice that are given by their `ways`."""
    theirs, below = list(second), [0, *accumulate(second.values())]
    wins = sum(count * below[bisect_left(theirs, total)] for total, count in first.items())
    ties = sum(count * second.get(total, 0) for total, count in first.items())
    return Contest(wins, ties, sum(first.values()) * below[-1] - wins - ties)


def mean(die: AnyDie) -> Fraction:
    return Fraction(sum(total * count for total, count in ways(die).items()), roll_count(die))


def rolled(die: AnyDie, times: int) -> AnyDie:
    """This many of the die, added up."""
    if times == 1:
        return die
    notation = f"{times} of {written(die)}"
    if isinstance(die, DiceSum):
        return DiceSum(notation, die.handfuls * times, die.modifier * times)
    return DiceSum(notation, (Handful(die, times, times),))


def written(die: AnyDie) -> str:
    """`1,1,6,6,8,8`, or `2d6`."""
    return die.notation if isinstance(die, DiceSum) else ",".join(map(str, die))


def letters(position: int) -> str:
    """The name of a die that has none: A to Z, then AA and so on."""
    before, last = divmod(position, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
