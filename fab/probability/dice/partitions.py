"""All the dice whose faces have one sum. Only `dice` lists them; the rest works by counting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from fab.probability.dice.contest import Contest, Die, contest

CUBE = 6


@dataclass(frozen=True)
class Pool:
    """Every die of `faces` faces from `low` to `high` that add up to `total`."""

    total: int
    low: int = 1
    high: int | None = None
    faces: int = CUBE

    @property
    def spare(self) -> int:
        """What is left to share out once every face has `low`."""
        return self.total - self.faces * self.low

    @property
    def top(self) -> int:
        """The largest face that any of the dice has."""
        return min(self.low + self.spare, self.low + self.spare if self.high is None else self.high)

    @property
    def description(self) -> str:
        if self.high is not None:
            return f"sum {self.total}, faces {self.low} to {self.high}"
        return f"sum {self.total}" + ("" if self.low == 1 else f", faces from {self.low}")

    def __contains__(self, die: Die) -> bool:
        fits = self.low <= die[0] and die[-1] <= self.top
        return fits and len(die) == self.faces and sum(die) == self.total

    @cached_property
    def count(self) -> int:
        """How many dice there are: one coefficient of a Gaussian binomial."""
        if self.spare < 0 or self.top < self.low:
            return 0
        series = [1] + [0] * self.spare
        for part in range(1, self.faces + 1):
            cap = self.top - self.low + part
            for power in range(self.spare, cap - 1, -1):
                series[power] -= series[power - cap]
            for power in range(part, self.spare + 1):
                series[power] += series[power - part]
        return series[-1]

    def dice(self) -> list[Die]:
        """Every die, in dictionary order. Look at `count` first."""
        return list(self._endings((), self.low, self.total))

    def _endings(self, start: Die, least: int, left: int) -> Iterator[Die]:
        more = self.faces - len(start)
        if not more:
            yield start
            return
        for face in range(
            max(least, left - (more - 1) * self.top), min(left // more, self.top) + 1
        ):
            yield from self._endings((*start, face), face, left - face)

    def fewest_plates(self) -> dict[int, int]:
        """How many plates of each number build any one die: the most that any die has of it."""
        found = {}
        for face in range(self.low, self.top + 1):
            for copies in range(1, self.faces + 1):
                others = self.faces - copies
                if others * self.low <= self.total - copies * face <= others * self.top:
                    found[face] = copies
        return found

    def count_beating(self, die: Die) -> int:
        """How many of the dice beat `die`."""
        import numpy as np

        # ways[k, s, m]: ascending runs of k faces that use s of the spare and lead by m - even.
        even = self.faces * len(die)
        ways = np.zeros((self.faces + 1, self.spare + 1, 2 * even + 1), dtype=np.int64)
        ways[0, 0, even] = 1
        for extra in range(self.top - self.low + 1):
            result = contest((self.low + extra,), die)
            lead = result.wins - result.losses
            for used in range(self.faces):
                # The faces so far are no larger than this one, and those to come no smaller.
                end = min(used * extra, self.spare - (self.faces - used) * extra) + 1
                start = self.spare - extra if used == self.faces - 1 else 0
                if start < end:
                    low, high = even - used * len(die), even + used * len(die) + 1
                    before = ways[used, start:end, low:high]
                    ways[used + 1, start + extra : end + extra, low + lead : high + lead] += before
        return int(ways[-1, -1, even + 1 :].sum())

    def best_reply(self, die: Die) -> Die:
        """The die that does best against `die`, with ties rerolled."""
        # A face is worth raising only to match or pass one of `die`, and raising never does harm.
        useful = {self.low, *die, *(face + 1 for face in die)}
        steps = {x: contest((x,), die) for x in sorted(useful) if self.low <= x <= self.top}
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
        return self.topped_up(cheapest[best])

    def topped_up(self, faces: tuple[int, ...]) -> Die:
        """`faces`, with the largest raised until they reach the sum."""
        raised = sorted(faces)
        for index in reversed(range(self.faces)):
            raised[index] = min(self.top, raised[index] + self.total - sum(raised))
        return tuple(raised)

    def sample(self, draws: int) -> list[Die]:
        """The most lopsided die and others met by sharing out pairs of faces afresh, seeded."""
        draw = Random(0).random
        faces = list(self.topped_up((self.low,) * self.faces))
        found = {tuple(faces)}
        for _ in range(draws):
            for first in range(self.faces):
                second = (first + 1 + int(draw() * (self.faces - 1))) % self.faces
                both = faces[first] + faces[second]
                least = max(self.low, both - self.top)
                faces[first] = least + int(draw() * (both - 2 * least + 1))
                faces[second] = both - faces[first]
            found.add(tuple(sorted(faces)))
        return sorted(found)
