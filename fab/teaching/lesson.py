"""The lesson "Beat that die": its puzzles, their cycle, and the match that the class plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

from fab.core.problem import Problem
from fab.core.wording import Remedy, _
from fab.probability.dice import puzzle
from fab.probability.dice.contest import Contest, contest
from fab.probability.dice.cycles import find_cycles
from fab.probability.dice.die import Die, format_die
from fab.probability.dice.puzzle import PUZZLE_DICE
from fab.probability.dice.tournament import Tournament
from fab.teaching import messages
from fab.teaching.dice_config_keys import DiceKeys
from fab.teaching.wording import shorten

# How often a table rolls in one match.
MATCH_ROLLS = 20
# The key spells out this many links of a cycle.
MOST_LINKS_SHOWN = 8

_LONGEST_NAME = 18
# NRICH's three nontransitive dice, for a lesson whose own dice have no cycle.
_FALLBACK_CYCLE: list[Die] = [(1, 1, 6, 6, 8, 8), (3, 3, 5, 5, 7, 7), (2, 2, 4, 4, 9, 9)]


@dataclass(frozen=True)
class Match:
    """Two puzzle dice, by their numbers on the sheet, and the first one's score."""

    first: int
    second: int
    score: Contest


@dataclass(frozen=True)
class Lesson:
    """Up to ten dice for students to beat, with the answers.

    Attributes:
        tournament: Every die that a student may choose, or None if they are too many to list.
        featured: The tournament's cycle that the report shows, as indices. It may be empty.
        squares: The length of the board.
    """

    keys: DiceKeys
    tournament: Tournament[Die] | None
    featured: Sequence[int]
    squares: int

    @cached_property
    def puzzles(self) -> list[puzzle.Puzzle]:
        """The config's own puzzles, or all of a few named dice, or else ten that are chosen."""
        tournament, dice = self.tournament, list(dict.fromkeys(self.keys.puzzle))
        if tournament is None:
            return puzzle.solve_by_counting(self.keys.fixed_sum, dice)
        if self.keys.named and len(tournament.dice) <= PUZZLE_DICE:
            dice = list(tournament.dice)
        dice = dice or [tournament.dice[i] for i in puzzle.choose_dice(tournament, self.featured)]
        return puzzle.solve_by_tournament(tournament, list(dict.fromkeys(dice)))

    @cached_property
    def match(self) -> Match:
        """The match that the whole class plays, with any winner first.

        It is the cycle's first link, or else the clearest win that is not certain.
        """
        dice = self.dice
        pairs = list(pairwise(self.cycle[:2])) or list(permutations(dice, 2)) or [(dice[0],) * 2]
        matches = [Match(dice.index(a) + 1, dice.index(b) + 1, contest(a, b)) for a, b in pairs]
        return max(matches, key=lambda m: (m.score.beats, m.score.losses > 0, m.score.strength))

    @property
    def numbers_in_cycle(self) -> list[int]:
        """The numbers on the sheet of the dice that make a cycle, if any do."""
        return [number for number, die in enumerate(self.dice, 1) if die in self.cycle]

    @property
    def warnings(self) -> list[Problem]:
        """A teacher's own puzzle is kept as it is, even if it has no cycle to discover."""
        tournament = self.tournament
        if not (self.keys.puzzle and tournament and self.featured) or self.cycle:
            return []
        die = puzzle.completing_die(tournament, list(map(tournament.dice.index, self.dice)))
        wanted = self._featured_dice if die is None else [tournament.dice[die]]
        missing = [format_die(die) for die in wanted if die not in self.dice]
        mended = (*map(format_die, self.dice), *missing)
        remedies = [Remedy("puzzle", mended)] if len(mended) <= PUZZLE_DICE else []
        count = len(self.dice)
        return [messages.PUZZLE_HAS_NO_CYCLE(count=count, missing=missing, remedies=remedies)]

    @property
    def dice(self) -> list[Die]:
        return [each.die for each in self.puzzles]

    @property
    def _featured_dice(self) -> list[Die]:
        return [self.tournament.dice[die] for die in self.featured] if self.tournament else []

    @cached_property
    def cycle(self) -> list[Die]:
        """A cycle among the puzzle dice, or no dice if they have none."""
        if self._featured_dice and set(self._featured_dice) <= set(self.dice):
            return self._featured_dice
        found = find_cycles(Tournament(self.dice)).examples
        return [self.dice[die] for die in found[0].dice] if found else []

    @property
    def outside_cycle(self) -> list[Die]:
        """The cycle to name where the puzzle dice have none."""
        usable = 0 < len(self.featured) <= MOST_LINKS_SHOWN
        return self._featured_dice if usable else _FALLBACK_CYCLE

    def label(self, die: Die) -> str:
        """Return the die's name if it has one, and otherwise its faces."""
        names = (name for name, faces in self.keys.named.items() if faces == die)
        return next((shorten(name, _LONGEST_NAME) for name in names), format_die(die))

    def numbered_label(self, die: Die) -> str:
        if die not in self.dice:
            return self.label(die)
        return _("{die} (no. {number})", die=self.label(die), number=self.dice.index(die) + 1)
