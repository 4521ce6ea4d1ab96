"""A check's findings, result by result and die by die."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup

from fab.probability.statistics import goodness_of_fit
from fab.probability.statistics.combined_tests import Trial, Verdict
from fab.products.check.subject import Subject
from fab.products.model import Model
from fab.render.charts import Axis, Series, chart
from fab.render.colours import GREY

_MOST_NAMED = 12
# A narrow chart keeps its lettering legible on a phone.
_NARROW, _WIDE, _HEIGHT = 440, 760, 280


@dataclass(frozen=True)
class Finding:
    """One result. `bias`, `low` and `high` are as in `Bias`."""

    label: str
    chance: Fraction
    count: int
    expected: float
    usual: tuple[int, int]
    bias: float
    low: float
    high: float

    @property
    def surprise(self) -> float:
        return abs(self.count - self.expected) / math.sqrt(self.expected * (1 - self.chance))


@dataclass(frozen=True)
class CheckedDie:
    """One die or wheel, or all of them together. `is_sorted`: its log has lost its order."""

    name: str
    subject: Subject
    trial: Trial
    is_sorted: bool = False

    @cached_property
    def findings(self) -> list[Finding]:
        rolls, bias = self.trial.rolls, self.trial.bias
        usual = goodness_of_fit.usual_ranges(rolls, self.subject.floats)
        return [
            Finding(
                label, chance, int(self.trial.counts[at]), float(rolls * chance), usual[at],
                float(bias.seen[at]), float(bias.low[at]), float(bias.high[at]),
            )
            for at, (label, chance) in enumerate(self.subject.chances.items())
        ]  # fmt: skip

    @property
    def farthest(self) -> Finding:
        return max(self.findings, key=lambda finding: finding.surprise)

    @property
    def counts_chart(self) -> Markup:
        places, across, width = self._across()
        low, high = zip(*(finding.usual for finding in self.findings), strict=True)
        expected = [finding.expected for finding in self.findings]
        series = [
            Series(places, self.trial.counts, "came up", "bars"),
            Series(places, expected, "expected, with the usual range", "bars", GREY, low, high),
        ]
        up = Axis(f"{self.subject.act}s", whole=True)
        return chart(series, across, up, "Counts beside the odds", width, _HEIGHT)

    @property
    def bias_chart(self) -> Markup:
        places, across, width = self._across()
        bias = self.trial.bias
        series = [
            Series(places, bias.seen, "seen, with its bounds", "points", None, bias.low, bias.high),
            Series([places[0] - 0.5, places[-1] + 0.5], [0, 0], "no bias", "dashed", GREY),
        ]
        up = Axis("too seldom or too often", percent=True)
        return chart(series, across, up, "Each result's bias", width, _HEIGHT)

    def _across(self) -> tuple[range, Axis, int]:
        labels, outcomes = list(self.subject.chances), self.subject.outcomes
        if len(labels) <= _MOST_NAMED:
            room = (_NARROW if max(map(len, labels)) * len(labels) <= 44 else _WIDE) // 10
            most = room // len(labels)
            names = [text if len(text) <= most else text[: most - 1] + "…" for text in labels]
            return range(len(labels)), Axis(names=names), room * 10
        width, first = (
            _NARROW if len(labels) <= 20 else _WIDE,
            1 if outcomes.has_words else int(labels[0]),
        )
        places = range(first, first + len(labels))
        if labels == list(map(str, places)):
            return places, Axis("result", whole=True), width
        return range(1, len(labels) + 1), Axis("row of the table", whole=True), width


@dataclass(frozen=True)
class CheckModel(Model):
    """With one die, `pooled` is that die."""

    subject: Subject
    verdict: Verdict
    dice: tuple[CheckedDie, ...]
    pooled: CheckedDie
    warnings: tuple[str, ...]
    reading: str

    @property
    def odds(self) -> Mapping[str, Fraction]:
        """The chances that the rolls are tested against."""
        return self.subject.chances

    @property
    def odds_note(self) -> str:
        return "The chances that the results are tested against."

    @property
    def picture(self) -> Markup:
        """Of the most doubtful die, since faults may cancel out when dice are pooled."""
        return min(self.dice, key=lambda die: die.trial.fit.p_value).counts_chart
