"""What is asked of a cycle of dice, and how a cycle is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from fab.probability.dice.contest import contest
from fab.probability.dice.die import Die
from fab.probability.dice.fixed_sum import CUBE_FACES, FixedSumDice

# Each die beats the next, and the last the first.
DiceCycle = tuple[Die, ...]


@dataclass(frozen=True)
class Constraints:
    """What a search must keep to.

    Attributes:
        dice, faces: How many dice the cycle has, and how many faces each has.
        low, high: The range of the faces.
        total: What each die's faces add up to, if that is fixed.
        ties: Whether two dice may share a number.
    """

    dice: int
    faces: int = CUBE_FACES
    low: int = 1
    high: int | None = None
    total: int | None = None
    ties: bool = True

    @property
    def fixed_sum(self) -> FixedSumDice | None:
        return (
            None
            if self.total is None
            else FixedSumDice(self.total, self.low, self.high, self.faces)
        )

    @property
    def max_face(self) -> int:
        """The largest face worth having. With no limit, every face can differ."""
        if self.fixed_sum:
            return self.fixed_sum.max_face
        enough = self.low + self.dice * self.faces - 1
        return enough if self.high is None else min(self.high, enough)

    def allows(self, cycle: DiceCycle) -> bool:
        """Return whether the dice keep to the range, the sum and the rule on ties."""
        return (
            all(self.low <= die[0] and die[-1] <= self.max_face for die in cycle)
            and all(self.total in (None, sum(die)) for die in cycle)
            and (self.ties or all(set(a).isdisjoint(b) for a, b in combinations(cycle, 2)))
        )


def weakest_link(cycle: Sequence[Die]) -> Fraction:
    """Return the least chance, with ties rerolled, that a die has against the next."""
    return min(contest(cycle[i - 1], die).strength for i, die in enumerate(cycle))
