"""What is asked of a set of dice, and how a set is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from fab.probability.dice.contest import Die, contest
from fab.probability.dice.partitions import CUBE, Pool

# Each die beats the next, and the last the first.
DiceRing = tuple[Die, ...]


@dataclass(frozen=True)
class SetLimits:
    """Without `ties`, no two dice of the set share a number."""

    dice: int
    faces: int = CUBE
    low: int = 1
    high: int | None = None
    total: int | None = None
    ties: bool = True

    @property
    def pool(self) -> Pool | None:
        return None if self.total is None else Pool(self.total, self.low, self.high, self.faces)

    @property
    def top(self) -> int:
        """The largest face worth having. With no limit, every face can differ."""
        if self.pool:
            return self.pool.top
        enough = self.low + self.dice * self.faces - 1
        return enough if self.high is None else min(self.high, enough)

    @property
    def description(self) -> str:
        parts = [f"{self.dice} dice of {self.faces} faces from {self.low}"]
        parts[0] += "" if self.high is None else f" to {self.high}"
        parts += [] if self.total is None else [f"sum {self.total}"]
        return ", ".join(parts + ([] if self.ties else ["no ties"]))

    def allows(self, ring: DiceRing) -> bool:
        return (
            all(self.low <= die[0] and die[-1] <= self.top for die in ring)
            and all(self.total in (None, sum(die)) for die in ring)
            and (self.ties or all(set(a).isdisjoint(b) for a, b in combinations(ring, 2)))
        )


def weakest_link(ring: Sequence[Die]) -> Fraction:
    """The least chance, with ties rerolled, that a die has against the next."""
    return min(contest(ring[i - 1], die).strength for i, die in enumerate(ring))
