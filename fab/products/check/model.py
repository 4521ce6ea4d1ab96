"""A check's figures and charts, result by result and die by die."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.wording import _, pgettext
from fab.probability.statistics import goodness_of_fit
from fab.probability.statistics.combined_tests import HANDFUL, CombinedTests, DieTests
from fab.products.check.hypothesis import Hypothesis
from fab.products.model import Model
from fab.render.charts import Axis, Series, chart
from fab.render.colours import GREY

_MOST_NAMED = 12
# Rolls show nothing if they leave room for a common result to come up twice as often as it should.
_GROSS_BIAS = 1.0
# A narrow chart keeps its lettering legible on a phone.
_NARROW, _WIDE, _HEIGHT = 440, 760, 280


@dataclass(frozen=True)
class ResultRow:
    """One result's count beside what was expected. `bias`, `low` and `high` are as in `Bias`."""

    label: str
    chance: Fraction
    count: int
    expected: float
    usual: tuple[int, int]
    bias: float
    low: float
    high: float

    @property
    def z_score(self) -> float:
        """How many standard deviations the count is from what was expected."""
        return abs(self.count - self.expected) / math.sqrt(self.expected * (1 - self.chance))


@dataclass(frozen=True)
class CheckedDie:
    """One die or wheel, or all of them pooled. A log that `is_sorted` has lost its order."""

    name: str
    hypothesis: Hypothesis
    tests: DieTests
    is_sorted: bool = False

    @cached_property
    def results(self) -> list[ResultRow]:
        rolls, bias = self.tests.rolls, self.tests.bias
        usual = goodness_of_fit.usual_ranges(rolls, self.hypothesis.chance_array)
        return [
            ResultRow(
                label, chance, int(self.tests.counts[at]), float(rolls * chance), usual[at],
                float(bias.observed[at]), float(bias.low[at]), float(bias.high[at]),
            )
            for at, (label, chance) in enumerate(self.hypothesis.chances.items())
        ]  # fmt: skip

    @property
    def is_inconclusive(self) -> bool:
        """Whether the tests found nothing, in so few rolls that they would miss a gross bias."""
        tests = self.tests
        common = tests.chances >= tests.chances.max() / 2
        could_hide = tests.rolls < HANDFUL or tests.bias.high[common].max() >= _GROSS_BIAS
        return bool(could_hide and not tests.significance)

    @property
    def farthest(self) -> ResultRow:
        """The result that strays the most from its odds."""
        return max(self.results, key=lambda result: result.z_score)

    @property
    def counts_chart(self) -> Markup:
        places, across, width = self._horizontal_axis()
        low, high = zip(*(result.usual for result in self.results), strict=True)
        expected = [result.expected for result in self.results]
        series = [
            Series(places, self.tests.counts, _("came up"), "bars"),
            Series(places, expected, _("expected, with the usual range"), "bars", GREY, low, high),
        ]
        wheel = self.hypothesis.is_wheel
        up = Axis(pgettext("axis", "spins") if wheel else pgettext("axis", "rolls"), whole=True)
        return chart(series, across, up, _("Counts beside the odds"), width, _HEIGHT)

    @property
    def bias_chart(self) -> Markup:
        places, across, width = self._horizontal_axis()
        bias = self.tests.bias
        series = [
            Series(
                places,
                bias.observed,
                _("seen, with its bounds"),
                "points",
                None,
                bias.low,
                bias.high,
            ),
            Series([places[0] - 0.5, places[-1] + 0.5], [0, 0], _("no bias"), "dashed", GREY),
        ]
        up = Axis(_("too seldom or too often"), percent=True)
        return chart(series, across, up, _("Each result's bias"), width, _HEIGHT)

    def _horizontal_axis(self) -> tuple[Sequence[int], Axis, int]:
        """Return the results' places along a chart, its horizontal axis, and its width."""
        labels, outcomes = list(self.hypothesis.chances), self.hypothesis.outcomes
        if len(labels) <= _MOST_NAMED:
            room = (_NARROW if max(map(len, labels)) * len(labels) <= 44 else _WIDE) // 10
            most = room // len(labels)
            names = [text if len(text) <= most else text[: most - 1] + "…" for text in labels]
            return range(len(labels)), Axis(names=names), room * 10
        width = _NARROW if len(labels) <= 20 else _WIDE
        places = [] if outcomes.has_words else list(map(int, labels))
        # The results of a d66 have gaps, but still fit along an axis.
        if places and places == sorted(places) and places[-1] - places[0] < 2 * len(places):
            return places, Axis(pgettext("axis", "result"), whole=True), width
        return range(1, len(labels) + 1), Axis(_("row of the table"), whole=True), width


@dataclass(frozen=True)
class CheckModel(Model):
    """A finished check. With one die, `pooled` is that die, and with different odds it is None.

    Attributes:
        hypothesis: The first die's.
        by_formula: The file says what was rolled, as in 1d20+5.
    """

    hypothesis: Hypothesis
    tests: CombinedTests
    dice: tuple[CheckedDie, ...]
    pooled: CheckedDie | None
    warnings: tuple[Problem, ...]
    reading: str
    by_formula: bool

    @property
    def odds(self) -> Mapping[str, Fraction]:
        """The chances that the rolls are tested against."""
        return self._most_doubtful.hypothesis.chances

    @property
    def odds_note(self) -> str:
        if self.by_formula:
            return _("The chances of {formula}.", formula=self._most_doubtful.name)
        return _("The chances that the results are tested against.")

    @property
    def picture(self) -> Markup:
        """The chart of the most doubtful die, since pooling may cancel faults out."""
        return self._most_doubtful.counts_chart

    @property
    def _most_doubtful(self) -> CheckedDie:
        return min(self.dice, key=lambda die: die.tests.fit.p_value)
