"""The spinner on a homework sheet, and the game on it."""

import math
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from fab.probability.wheel.odds import GamePath, Odds
from fab.probability.wheel.sectors import Effect, Wedge

# The largest tree that a sheet has room for.
MOST_PATHS = 18
MOST_SPINS = 3


@dataclass(frozen=True)
class Result:
    """What the sheet's spinner can land on.

    Attributes:
        name: Its label, or a letter.
        labels: What it stands for on the real wheel.
        parts: How many of the spinner's equal parts it has.
    """

    name: str
    labels: tuple[str, ...]
    parts: int
    effect: Effect
    twice: bool
    colour: str


@dataclass(frozen=True)
class Spinner:
    """The spinner on a sheet, and the game on it. It has no free spins, which change no chance.

    Attributes:
        sectors: The name on each equal sector, clockwise. Empty if they are too many to count.
        is_game: False if the real wheel has no prizes, or only picks. A game is then one spin.
        is_rounded: Whether the real wheel's shares were too fine to keep.
    """

    results: tuple[Result, ...]
    sectors: tuple[str, ...]
    turns: int
    prize_ends_game: bool
    is_game: bool
    is_rounded: bool = False

    @property
    def parts(self) -> int:
        return sum(result.parts for result in self.results)

    @property
    def is_lettered(self) -> bool:
        return any(result.labels != (result.name,) for result in self.results)

    @property
    def widest_name(self) -> float:
        return max(text_width(result.name) for result in self.results)

    @property
    def prizes(self) -> list[Result]:
        return [result for result in self.results if result.effect == "prize"]

    @property
    def has_instructions(self) -> bool:
        """Whether a result's name may tell a pupil to spin again, or to miss a turn."""
        effects = {result.effect for result in self.results}
        return not self.is_lettered and bool(effects & {"spin-again", "lose-turn"})

    @property
    def plays_on(self) -> bool:
        """Whether a game can win more than one prize."""
        return self.turns > 1 and not self.prize_ends_game

    @cached_property
    def odds(self) -> Odds:
        wedges = [
            Wedge(r.name, r.effect, r.colour, Fraction(0), self.chance(r), twice=r.twice)
            for r in self.results
        ]
        return Odds(wedges, self.turns, self.prize_ends_game)

    @cached_property
    def paths(self) -> list[GamePath]:
        """Every way that a game can go, as its tree has them from top to bottom."""
        places = {result.name: place for place, result in enumerate(self.results)}
        return sorted(
            self.odds.shown_paths, key=lambda path: [places.get(x, math.inf) for x in path.labels]
        )

    @property
    def longest_game(self) -> int:
        """The most spins that a game can take."""
        return max(len(path.labels) for path in self.paths)

    @property
    def fits_a_tree(self) -> bool:
        return self.odds.path_count <= MOST_PATHS and self.longest_game <= MOST_SPINS

    def chance(self, result: Result) -> Fraction:
        return Fraction(result.parts, self.parts)

    def over_parts(self, chance: Fraction, spins: int = 1) -> str:
        """Write the chance of so many spins as a pupil finds it, unreduced: `6/100`."""
        return f"{chance * self.parts**spins}/{self.parts**spins}"


def text_width(text: str) -> float:
    """Return about how many Latin letters wide a text is."""
    doubles = sum(unicodedata.east_asian_width(each) in ("W", "F") for each in text)
    return len(text) + doubles + sum(each in "mwMW" for each in text) / 2
