"""All the dice whose faces add up to one number. They are the integer partitions of that number.

Only `FixedSumDice.dice` lists them. The other methods count, and so work for any sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from fab.probability.dice.contest import Contest, contest
from fab.probability.dice.die import Die

CUBE_FACES = 6


@dataclass(frozen=True)
class FixedSumDice:
    """Every die of `faces` faces, each from `low` to `high`, that add up to `total`."""

    total: int
    low: int = 1
    high: int | None = None
    faces: int = CUBE_FACES

    @property
    def excess(self) -> int:
        """What is left to share out once every face has `low`."""
        return self.total - self.faces * self.low

    @property
    def max_face(self) -> int:
        """The largest face that any of the dice has."""
        return min(
            self.low + self.excess, self.low + self.excess if self.high is None else self.high
        )

    def __contains__(self, die: Die) -> bool:
        fits = self.low <= die[0] and die[-1] <= self.max_face
        return fits and len(die) == self.faces and sum(die) == self.total

    @cached_property
    def count(self) -> int:
        """How many dice there are. It is a coefficient of a Gaussian binomial (Andrews 1976)."""
        if self.excess < 0 or self.max_face < self.low:
            return 0
        series = [1] + [0] * self.excess
        for part in range(1, self.faces + 1):
            cap = self.max_face - self.low + part
            for power in range(self.excess, cap - 1, -1):
                series[power] -= series[power - cap]
            for power in range(part, self.excess + 1):
                series[power] += series[power - part]
        return series[-1]

    def dice(self) -> list[Die]:
        """List every die, in dictionary order. There may be millions: check `count` first."""
        return list(self._completions((), self.low, self.total))

    def _completions(self, start: Die, least: int, left: int) -> Iterator[Die]:
        """Yield the dice that go on from `start`, with faces from `least` that sum to `left`."""
        more = self.faces - len(start)
        if not more:
            yield start
            return
        for face in range(
            max(least, left - (more - 1) * self.max_face), min(left // more, self.max_face) + 1
        ):
            yield from self._completions((*start, face), face, left - face)

    def fewest_plates(self) -> dict[int, int]:
        """Return how many plates of each number are enough to build any one of the dice."""
        found = {}
        for face in range(self.low, self.max_face + 1):
            for copies in range(1, self.faces + 1):
                others = self.faces - copies
                if others * self.low <= self.total - copies * face <= others * self.max_face:
                    found[face] = copies
        return found

    def count_beating(self, die: Die) -> int:
        """Count the dice that beat `die`, by dynamic programming over the partitions."""
        import numpy as np

        # ways[k, s, m]: runs of k faces that use s of the excess and lead by m - offset.
        offset = self.faces * len(die)
        ways = np.zeros((self.faces + 1, self.excess + 1, 2 * offset + 1), dtype=np.int64)
        ways[0, 0, offset] = 1
        for extra in range(self.max_face - self.low + 1):
            result = contest((self.low + extra,), die)
            lead = result.wins - result.losses
            for used in range(self.faces):
                # The faces so far are no larger than this one, and those to come no smaller.
                end = min(used * extra, self.excess - (self.faces - used) * extra) + 1
                start = self.excess - extra if used == self.faces - 1 else 0
                if start < end:
                    low, high = offset - used * len(die), offset + used * len(die) + 1
                    before = ways[used, start:end, low:high]
                    ways[used + 1, start + extra : end + extra, low + lead : high + lead] += before
        return int(ways[-1, -1, offset + 1 :].sum())

    def best_reply(self, die: Die) -> Die:
        """Return the die that does best against `die`, with ties rerolled.

        This is a knapsack problem: dynamic programming finds the smallest sum of faces that gives
        each score of wins and losses.
        """
        # A face is worth raising only to match or pass one of `die`, and raising never does harm.
        useful = {self.low, *die, *(face + 1 for face in die)}
        steps = {x: contest((x,), die) for x in sorted(useful) if self.low <= x <= self.max_face}
        cheapest: dict[tuple[int, int], Die] = {(0, 0): ()}
        for _ in range(self.faces):
            longer: dict[tuple[int, int], Die] = {}
            for (wins, losses), start in cheapest.items():
                for face, step in steps.items():
                    score = (wins + step.wins, losses + step.losses)
                    if score not in longer or sum(start) + face < sum(longer[score]):
                        longer[score] = (*start, face)
            cheapest = longer
        within = [score for score, faces in cheapest.items() if sum(faces) <= self.total]
        best = max(within, key=lambda score: (Contest(score[0], 0, score[1]).strength, score[0]))
        return self.raise_to_total(cheapest[best])

    def raise_to_total(self, faces: tuple[int, ...]) -> Die:
        """Return the faces with the largest ones raised until they add up to `total`."""
        raised = sorted(faces)
        for index in reversed(range(self.faces)):
            raised[index] = min(self.max_face, raised[index] + self.total - sum(raised))
        return tuple(raised)

    def sample(self, draws: int) -> list[Die]:
        """Return the most uneven die and up to `draws` others, always the same ones.

        A Markov chain draws them. Each move splits the sum of two faces afresh, at random.
        """
        random = Random(0).random
        faces = list(self.raise_to_total((self.low,) * self.faces))
        found = {tuple(faces)}
        for _ in range(draws):
            for first in range(self.faces):
                second = (first + 1 + int(random() * (self.faces - 1))) % self.faces
                both = faces[first] + faces[second]
                least = max(self.low, both - self.max_face)
                faces[first] = least + int(random() * (both - 2 * least + 1))
                faces[second] = both - faces[first]
            found.add(tuple(sorted(faces)))
        return sorted(found)
