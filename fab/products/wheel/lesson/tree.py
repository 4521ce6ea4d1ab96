"""The homework's second level: fill in a tree, multiply along it, and add the paths.

The tree is of the game. A game of one spin has nothing to multiply, so its tree is of two spins.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from fab.core.wording import _
from fab.probability.wheel.odds import GamePath
from fab.products.wheel.lesson.questions import Answer, Question, format_exact, list_mistakes
from fab.products.wheel.lesson.spinner import Spinner

_MOST_BRANCHES = 4

Event = Callable[[GamePath], bool]


@dataclass(frozen=True)
class Tree:
    """A spinner's probability tree, and the questions on it."""

    spinner: Spinner

    @property
    def is_of_game(self) -> bool:
        return self.spinner.longest_game > 1

    @cached_property
    def paths(self) -> list[GamePath]:
        """Its paths, from top to bottom."""
        if self.is_of_game:
            return self.spinner.paths
        branches = list(self.spinner.odds.per_spin.items())
        if len(branches) > _MOST_BRANCHES:
            branches[2:] = [(_("Any other result"), 1 - branches[0][1] - branches[1][1])]
        return [GamePath((a, b), (), (p, q)) for (a, p), (b, q) in product(branches, repeat=2)]

    @property
    def longest_path(self) -> GamePath:
        return max(self.paths, key=lambda path: len(path.labels))

    @cached_property
    def focus(self) -> str:
        """The result that the lesson dwells on: the nearest to evens, so that a class sees it."""

        def distance_from_evens(name: str) -> Fraction:
            return abs(self.chance(lambda path: self._has(name, path)) - Fraction(1, 2))

        results = self.spinner.prizes if self.is_of_game else self.spinner.results[:2]
        return min((result.name for result in results), key=distance_from_evens)

    def has_focus(self, path: GamePath) -> bool:
        return self._has(self.focus, path)

    def _has(self, name: str, path: GamePath) -> bool:
        """Return whether a game wins a result, or two spins land on it, at least once."""
        return name in (path.prizes if self.is_of_game else path.labels)

    @property
    def other(self) -> str:
        """A second result to ask about."""
        return next(result.name for result in self.spinner.results if result.name != self.focus)

    def chance(self, event: Event) -> Fraction:
        return sum((path.chance for path in self.paths if event(path)), Fraction(0))

    @property
    def questions(self) -> list[Question]:
        """The questions. The tree goes below the first."""
        others = self._game_questions() if self.is_of_game else self._two_spin_questions()
        return [self._filling_in(), *others]

    def _filling_in(self) -> Question:
        text = _(
            "Write the probability of each branch in its box. Then multiply along each path, and "
            "write its probability in the box at the end."
        )
        chances = (self.spinner.over_parts(path.chance, len(path.labels)) for path in self.paths)
        check = _("There are {paths} paths, and they add up to 1.", paths=len(self.paths))
        longest = self.longest_path
        cause = _("The pupil adds along the path {path}.", path=" → ".join(longest.labels))
        mistakes = list_mistakes(longest.chance, {cause: sum(longest.factors, Fraction(0))})
        return Question(text, [Answer(", ".join(chances), check)], mistakes, has_blanks=False)

    def _game_questions(self) -> list[Question]:
        spinner, name = self.spinner, self.spinner.prizes[0].name
        prizes = [
            add_paths(spinner, [path for path in self.paths if r.name in path.prizes], r.name)
            for r in spinner.prizes
        ]
        stops = _("For “{name}”, the pupil stops at the first spin.", name=name)
        multiplies = _(
            "For “{name}”, the pupil multiplies one turn’s probability by the number of turns.",
            name=name,
        )
        causes = {
            stops: spinner.odds.per_spin[name],
            multiplies: spinner.turns * spinner.odds.per_turn[name],
        }
        missing = {_("The pupil looks at the first spin alone."): 1 - spinner.odds.share("prize")}
        return [
            Question(
                _(
                    "For each prize, add paths to find the probability that a game wins it at "
                    "least once."
                )
                if spinner.plays_on
                else _("For each prize, add paths to find the probability that a game wins it."),
                prizes,
                list_mistakes(spinner.odds.prizes[name], causes),
            ),
            self._ask(
                _("What is the probability that a game wins no prize?"),
                lambda path: not path.prizes,
                missing,
            ),
            self._ask(
                _("What is the probability that a game has exactly two spins?"),
                lambda path: len(path.labels) == 2,
                {},
            ),
        ]

    def _two_spin_questions(self) -> list[Question]:
        first, second = self.focus, self.other
        p, q = (self.spinner.odds.per_spin[name] for name in (first, second))
        doubles = _("The pupil doubles one spin’s probability, which counts a path twice.")
        leaves_out = _("The pupil leaves out the path on which both spins do.")
        return [
            self._ask(
                _("What is the probability that both spins land on “{name}”?", name=first),
                lambda path: path.labels == (first, first),
                {_("The pupil adds the two branches."): 2 * p},
            ),
            self._ask(
                _("What is the probability that at least one spin lands on “{name}”?", name=first),
                self.has_focus,
                {doubles: 2 * p, leaves_out: 2 * p * (1 - p)},
            ),
            self._ask(
                _(
                    "What is the probability of one “{first}” and one “{second}”, in either order?",
                    first=first,
                    second=second,
                ),
                lambda path: set(path.labels) == {first, second},
                {_("The pupil takes only one order."): p * q},
            ),
        ]

    def _ask(self, text: str, event: Event, causes: dict[str, Fraction]) -> Question:
        """Return a question on the chance of an event. `causes` are its usual mistakes."""
        paths = list(filter(event, self.paths))
        counting = {
            _("The pupil counts paths, as if all were equally likely."): Fraction(
                len(paths), len(self.paths)
            )
        }
        mistakes = list_mistakes(self.chance(event), causes | counting)
        return Question(text, [add_paths(self.spinner, paths)], mistakes)


def add_paths(spinner: Spinner, paths: Sequence[GamePath], label: str = "") -> Answer:
    """Return the sum of some paths' chances, with the working."""
    total = sum((path.chance for path in paths), Fraction(0))
    if len(paths) == 1:
        working = " × ".join(map(spinner.over_parts, paths[0].factors))
    else:
        working = " + ".join(spinner.over_parts(path.chance, len(path.labels)) for path in paths)
    return Answer(format_exact(total), working or _("No path does."), label)
