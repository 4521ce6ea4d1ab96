"""Dice that are rolled together and added up, as weighted totals: never as a list of rolls."""

import math
from dataclasses import dataclass
from functools import cached_property

# The faces, ascending.
Die = tuple[int, ...]


@dataclass(frozen=True)
class Handful:
    """`count` like dice, of which the `kept` highest, or lowest, are added up."""

    faces: Die
    count: int
    kept: int
    highest: bool = True

    @property
    def negated(self) -> "Handful":
        faces = tuple(-face for face in reversed(self.faces))
        return Handful(faces, self.count, self.kept, not self.highest)

    @property
    def span(self) -> int:
        return self.kept * (self.faces[-1] - self.faces[0])


@dataclass(frozen=True)
class DiceSum:
    """Handfuls of dice and a modifier, added up. Only `ways` is slow to work out."""

    notation: str
    handfuls: tuple[Handful, ...]
    modifier: int = 0

    @property
    def count(self) -> int:
        """How many dice are rolled."""
        return sum(handful.count for handful in self.handfuls)

    @property
    def most_totals(self) -> int:
        """There are no more totals than whole numbers in their range, or than choices of faces."""
        choices = (math.comb(len(set(h.faces)) + h.kept - 1, h.kept) for h in self.handfuls)
        return min(sum(handful.span for handful in self.handfuls) + 1, math.prod(choices))

    @cached_property
    def ways(self) -> dict[int, int]:
        """How many of the equally likely rolls give each total, in rising order."""
        import icepool  # type: ignore[import-untyped]

        total = icepool.Die([self.modifier])
        for handful in self.handfuls:
            die = icepool.Die(handful.faces)
            if handful.kept == handful.count:
                total += handful.count @ die
            else:
                keep = die.highest if handful.highest else die.lowest
                total += keep(handful.count, handful.kept)
        return dict(total.items())


AnyDie = Die | DiceSum
