"""The wheel's homework at three levels, in one or more versions, and its key."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from fab.core.wording import _
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.lesson import pictures
from fab.products.wheel.lesson.counting import count_spins, counting_questions
from fab.products.wheel.lesson.fair_price import FairPrice
from fab.products.wheel.lesson.fitting import fit_spinner, vary_spinner
from fab.products.wheel.lesson.questions import Question
from fab.products.wheel.lesson.spinner import Spinner
from fab.products.wheel.lesson.tree import Tree
from fab.render.page import render

# The other versions have this many games in a day, and this many more with each version.
_GAMES, _MORE_GAMES = 50, 10


@dataclass(frozen=True)
class Version:
    """One pupil's three sheets. The first version has the real wheel's numbers."""

    number: int
    spinner: Spinner
    tree: Tree
    stall: FairPrice

    @property
    def spins(self) -> int:
        return count_spins(self.spinner)

    @cached_property
    def questions(self) -> dict[int, list[Question]]:
        """The questions of each level."""
        return {
            1: counting_questions(self.spinner),
            2: self.tree.questions,
            3: self.stall.questions,
        }


@dataclass(frozen=True)
class Homework:
    game: GameReport
    version_count: int

    @cached_property
    def versions(self) -> list[Version]:
        rules = self.game.spec.game
        spinners = islice(vary_spinner(fit_spinner(self.game), rules.seed), self.version_count)
        versions = []
        for index, spinner in enumerate(spinners):
            own_day = index == 0 and rules.players > 1
            games = rules.players if own_day else _GAMES + _MORE_GAMES * index
            stall = FairPrice(self.game, spinner, games)
            versions.append(Version(index + 1, spinner, Tree(spinner), stall))
        return versions

    @property
    def files(self) -> dict[str, bytes]:
        titles = {
            "homework.html": _("{title}: homework", title=self.game.title),
            "homework-key.html": _("{title}: homework key", title=self.game.title),
        }
        levels = {
            1: (_("Level 1: spin and count"), _("about age {age}", age=8)),
            2: (_("Level 2: a probability tree"), _("about age {age}", age=11)),
            3: (_("Level 3: a fair price"), _("about age {age}", age=15)),
        }
        context = {
            "game": self.game,
            "versions": self.versions,
            "levels": levels,
            "pictures": pictures,
        }
        return {
            name: render(
                f"products/wheel/lesson/{name}", title=title, warnings=(), **context
            ).encode()
            for name, title in titles.items()
        }
