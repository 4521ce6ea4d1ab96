"""The lesson: what the student sheet and the teacher's key say, on a web page or in a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fab.probability.dice import puzzle
from fab.probability.dice.contest import Die, contest, written
from fab.probability.dice.cycles import cycles
from fab.probability.dice.puzzle import PUZZLE_DICE
from fab.probability.dice.tournament import League
from fab.render.page import counted, percent, render
from fab.teaching.dice_keys import DiceKeys
from fab.teaching.pictures import clipped

_MOST_UNBEATEN_SHOWN = 4
_MOST_LINKS_SHOWN = 8
_MOST_MARKED = 32
_LARGEST_GRID = 12
_LONGEST_NAME = 18
_NRICH: list[Die] = [(1, 1, 6, 6, 8, 8), (3, 3, 5, 5, 7, 7), (2, 2, 4, 4, 9, 9)]


@dataclass(frozen=True)
class Worksheet:
    """`league` is every die, or None if there are too many; `featured` is its cycle, or empty."""

    keys: DiceKeys
    league: League[Die] | None
    featured: Sequence[int]

    title = "Beat that die"
    example = ((2, 2, 2, 5, 5, 5), (1, 2, 3, 4, 5, 6))
    rules = (
        "Two players each roll a die, and the higher number wins. Your die beats theirs if, out "
        "of all the ways that the two can land, it wins more than it loses."
    )
    method = (
        "Check with a grid: your faces down the side, theirs along the top. Mark each square W "
        "(you win), T (a tie) or L (you lose). In this example 2,2,2,5,5,5 has 15 wins, 6 ties "
        "and 15 losses against an ordinary die, so neither beats the other. If you are sure that "
        "a die cannot be beaten, cross out its row."
    )
    marking_advice = (
        "Find the student's die on the left and the puzzle along the top. A score of wins to "
        "losses means that the answer is right."
    )

    @property
    def named(self) -> bool:
        return bool(self.keys.named)

    @cached_property
    def puzzles(self) -> list[puzzle.Puzzle]:
        league, dice = self.league, list(dict.fromkeys(self.keys.puzzle))
        if league is None:
            return puzzle.from_pool(self.keys.pool, dice)
        if self.named and len(league.dice) <= PUZZLE_DICE:
            dice = list(league.dice)
        dice = dice or [league.dice[die] for die in puzzle.chosen(league, self.featured)]
        return puzzle.from_league(league, list(dict.fromkeys(dice)))

    @property
    def dice(self) -> list[Die]:
        return [found.die for found in self.puzzles]

    @cached_property
    def circle(self) -> list[Die]:
        """Puzzle dice of which each beats the next and the last the first, if there are any."""
        if self._featured_dice and set(self._featured_dice) <= set(self.dice):
            return self._featured_dice
        found = cycles(League(self.dice)).examples
        return [self.dice[die] for die in found[0].dice] if found else []

    @property
    def _featured_dice(self) -> list[Die]:
        return [self.league.dice[die] for die in self.featured] if self.league else []

    @property
    def grid_size(self) -> int:
        return min(max(map(len, self.dice)), _LARGEST_GRID)

    def label(self, die: Die) -> str:
        names = (clipped(own.name, _LONGEST_NAME) for own in self.keys.named if own.faces == die)
        return next(names, written(die))

    @property
    def task(self) -> str:
        if self.named:
            return "For each die below, find another die of the set that beats it."
        pool = self.keys.pool
        limits = f"from {pool.low} " + ("up" if pool.high is None else f"to {pool.high}")
        return (
            "For each die below, design a die that beats it. Your six numbers must add up to "
            f"{pool.total}. Use whole numbers {limits}, and repeat any you like."
        )

    @property
    def questions(self) -> list[str]:
        hint = f"Find {len(self.circle)} of the dice above that go round in a circle."
        if not self.circle:
            hint = f"Try {_joined([self._shown(die) for die in self._other_circle])}."
        return [
            "Is there a die that nothing beats? How could you be sure?",
            "If one die beats a second, and the second beats a third, must the first beat the "
            f"third? {hint}",
            "In a game, would you rather choose your die first or second? Why?",
        ]

    @property
    def _other_circle(self) -> list[Die]:
        """For a sheet with no circle of its own: the set's, or else NRICH's trio."""
        return self._featured_dice if 0 < len(self.featured) <= _MOST_LINKS_SHOWN else _NRICH

    def _shown(self, die: Die) -> str:
        """A die of the circle: by its number on the sheet too, if it has one."""
        number = f" (no. {self.dice.index(die) + 1})" if die in self.dice else ""
        return self.label(die) + number

    @property
    def introduction(self) -> str:
        pool = self.keys.pool
        size = f"There are {pool.count:,} dice of {pool.description}."
        words = (
            f"{f'The set has {len(self.keys.named)} dice.' if self.named else size} An answer is "
            "right if its grid has more wins than losses, so many puzzles have several. The table "
            "gives the best."
        )
        if self.league is None and not self.keys.puzzle:
            words += (
                " The puzzles were picked from a sample, so there may be harder ones; their "
                "counts and answers are exact."
            )
        return words

    @property
    def solutions(self) -> list[list[str]]:
        """The rows of the key, headings first. The row of a die that nothing beats is short."""
        headings = ["", "Their die", "Right answers", "Best answer", "Wins", "Ties", "Losses"]
        rows = [[*headings, "Chance, ties rerolled"]]
        for number, found in enumerate(self.puzzles, 1):
            row = [str(number), self.label(found.die), f"{found.beaten_by:,}"]
            if found.reply and (result := found.result):
                scores = map(str, (result.wins, result.ties, result.losses))
                chance = f"{result.strength} ({percent(result.strength, 0)})"
                rows.append([*row, self.label(found.reply), *scores, chance])
            else:
                rows.append([*row, "Nothing beats it."])
        return rows

    @property
    def marking(self) -> list[list[str]]:
        """Every die of a small sum against every puzzle, headings first; else nothing."""
        if self.named or self.league is None or len(self.league.dice) > _MOST_MARKED:
            return []
        rows = [["Student's die", *(str(number + 1) for number in range(len(self.dice)))]]
        for die in self.league.dice:
            results = (contest(die, theirs) for theirs in self.dice)
            rows.append([written(die), *(f"{r.wins}:{r.losses}" * r.beats for r in results)])
        return rows

    @property
    def answers(self) -> list[str]:
        """To `questions`."""
        if self.league is None:
            best = (
                "There are too many dice to try them all, so this is left open. One winning "
                "reply is enough to rule a die out."
            )
            turn = (
                "Second: that player can look for a winning reply, and never needs to do worse "
                "than an even match."
            )
        elif unbeaten := [self.label(self.league.dice[die]) for die in self.league.unbeaten]:
            names = " or ".join(unbeaten[:_MOST_UNBEATEN_SHOWN])
            names += ", among others" * (len(unbeaten) > _MOST_UNBEATEN_SHOWN)
            best = f"Yes: nothing beats {names}. To be sure, try every other die against it."
            turn = (
                "Choosing first is safe with an unbeaten die. With any other, the second player "
                "can take the advantage."
            )
        else:
            best = "No. To be sure, show a winning reply to each die; the report lists them."
            turn = "Second: whatever the first player takes, some die beats it."
        return [best, self._circle_answer, turn]

    @property
    def _circle_answer(self) -> str:
        ring = self.circle or self._other_circle
        links = [
            f"{self._shown(die)} beats {self.label(loser)} by {result.wins} to {result.losses}"
            for die, loser in zip(ring, ring[1:] + ring[:1], strict=True)
            for result in [contest(die, loser)]
        ]
        more = "; and so on round" * (len(links) > _MOST_LINKS_SHOWN)
        return (
            "No: “beats” does not pass along as “is taller than” does. "
            f"{'; '.join(links[:_MOST_LINKS_SHOWN])}{more}."
            + ("" if self.circle else " The puzzle dice alone hold no such circle.")
        )

    @property
    def steps(self) -> list[str]:
        """How to run the lesson."""
        numbers = _joined([str(n) for n, die in enumerate(self.dice, 1) if die in self.circle])
        arrows = (
            "Write the puzzle dice on the board. Share the pairs out, draw an arrow from each "
            f"winner to its loser, and ask the class to rank the dice. Be sure that {numbers} all "
            "meet: their arrows make the circle."
            if self.circle
            else "Write the dice of question 2 on the board, draw an arrow from each winner to "
            "its loser, and ask the class to rank them: the arrows make a circle."
        )
        return [
            f"Let pairs {'choose' if self.named else 'build'} a die each and play twenty rolls. "
            "Ask whether the winner had the better die or the better luck.",
            "Go through the example grid together, then hand over the puzzles. A die wins by "
            "being a little higher often; a huge face still wins only its own row.",
            arrows,
            "Play a few of those contests again. A die with a 55% chance, ties rerolled, still "
            "wins fewer than half of twenty rolls about one time in four.",
        ]

    @property
    def warnings(self) -> list[str]:
        """A teacher's own puzzle is kept as it is, but may miss the point of the lesson."""
        if not (self.keys.puzzle and self.league and self.featured) or self.circle:
            return []
        die = puzzle.completing_die(self.league, list(map(self.league.dice.index, self.dice)))
        missing = self._featured_dice if die is None else [self.league.dice[die]]
        missing = [die for die in missing if die not in self.dice]
        return [
            f"The puzzle's {counted(len(self.dice), 'die holds', 'dice hold')} no circle, so the "
            "student sheet names one in its second question. To let students find it for "
            f"themselves, put {_joined(list(map(written, missing)))} in the puzzle, or leave the "
            "puzzle out to have one chosen."
        ]

    @property
    def files(self) -> dict[str, bytes]:
        """The student sheet and the teacher's key as web pages, by file name."""
        pages = {
            "student-sheet.html": ("teaching/student.html", self.title),
            "teacher-key.html": ("teaching/key.html", f"{self.title}: teacher's key"),
        }
        return {
            name: render(template, title=title, warnings=(), sheet=self).encode()
            for name, (template, title) in pages.items()
        }


def _joined(words: list[str]) -> str:
    """`a, b and c`. Dice have commas of their own, so `and` stands between each."""
    if any("," in word for word in words):
        return " and ".join(words)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
