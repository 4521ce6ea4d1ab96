"""From a tally and the odds that it should follow to a verdict in plain words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.chance import goodness
from fab.chance.power import LEVEL
from fab.chance.wheel.sectors import shares
from fab.drawing.charts import Axis, Series, chart
from fab.drawing.colours import GREY
from fab.drawing.page import counted, percent, render
from fab.errors import InputError
from fab.products import PRODUCTS
from fab.products.check.spec import CheckSpec
from fab.products.model import Model
from fab.progress import Progress
from fab.reading.tallies.outcomes import Outcomes
from fab.reading.tallies.reader import read_tally
from fab.result import Result, finished

_STRONG = 0.001
_TOO_GOOD = 0.9995
_MOST_NAMED = 12


@dataclass(frozen=True)
class Subject:
    """A wheel or a die, and each result's chance."""

    name: str
    act: str
    outcomes: Outcomes
    chances: Mapping[str, Fraction]


@dataclass(frozen=True)
class Finding:
    label: str
    chance: Fraction
    count: int
    expected: float
    usual: tuple[int, int]
    streak: float

    @property
    def surprise(self) -> float:
        return abs(self.count - self.expected) / math.sqrt(self.expected * (1 - self.chance))


@dataclass(frozen=True)
class CheckModel(Model):
    subject: Subject
    findings: list[Finding]
    fit: goodness.GoodnessOfFit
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
        return _chart(self.findings, self.subject)


def _subject(spec: CheckSpec) -> Subject:
    if not spec.wheel:
        names = spec.labels or [str(side) for side in range(1, (spec.sides or 0) + 1)]
        chances = dict.fromkeys(names, Fraction(1, len(names)))
        return Subject("die", "roll", Outcomes("side", len(names), spec.labels), chances)
    wheel: Any = PRODUCTS["wheel"].read(spec.wheel)[0]
    chances = shares(wheel.wedges)
    if len(chances) < 2:
        message = "every sector has the same label, so there is nothing to test"
        raise InputError(message, key="wheel")
    return Subject("wheel", "spin", Outcomes("sector", len(chances), list(chances)), chances)


def design(spec: CheckSpec, progress: Progress) -> CheckModel:
    subject = _subject(spec)
    tally = read_tally(spec.tally, subject.outcomes, encoding=spec.encoding)
    if (rolls := tally.total) is None:
        message = f"shares alone cannot be tested: add a line such as `# 200 {subject.act}s`"
        raise InputError(message, file=spec.tally)
    chances = np.array(list(subject.chances.values()), dtype=float)
    found = goodness.weigh(np.array(tally.counts), chances)
    lines = [
        _line(label, chance, count, rolls)
        for (label, chance), count in zip(subject.chances.items(), tally.counts, strict=True)
    ]
    return CheckModel(subject, lines, found, tally.warnings, tally.reading)


def export(model: CheckModel, progress: Progress) -> Result:
    subject, lines, found = model.subject, model.findings, model.fit
    rolls = sum(line.count for line in lines)
    chances = np.array(list(subject.chances.values()), dtype=float)
    verdict = _verdict(found.p_value, lines, subject, goodness.visible_bias(rolls, chances))
    warnings = list(model.warnings)
    if found.method != "chi-squared":
        needed = math.ceil(goodness.FEWEST_EXPECTED / min(subject.chances.values()))
        few = f"with only {counted(rolls, subject.act)}, all but a gross bias stays hidden"
        warnings.append(f"{few}: make at least {needed:,}")
    page = render(
        "products/check/report.html",
        title=f"Is the {subject.name} fair?",
        warnings=warnings,
        subject=subject,
        rolls=rolls,
        lines=lines,
        verdict=verdict,
        found=found,
        tallies=goodness.SIMULATED_TALLIES,
        chart=model.picture,
    )
    data = {"rolls": rolls, "p_value": found.p_value, "counts": {x.label: x.count for x in lines}}
    name = "check-wheel" if subject.name == "wheel" else f"check-d{len(lines)}"
    return finished(name, [*verdict, model.reading], page, data, warnings=warnings)


def _line(label: str, chance: Fraction, count: int, rolls: int) -> Finding:
    usual = goodness.usual_range(rolls, float(chance))
    streak = goodness.streak_chance(rolls, float(chance))
    return Finding(label, chance, count, float(rolls * chance), usual, streak)


def _verdict(p_value: float, lines: list[Finding], subject: Subject, visible: float) -> list[str]:
    name, rolls = subject.name, counted(sum(line.count for line in lines), subject.act)
    farthest = max(lines, key=lambda line: line.surprise)
    low, high = farthest.usual
    if p_value < _STRONG:
        headline = f"The {name} is biased: luck does not explain these {rolls}."
    elif p_value < LEVEL:
        headline = f"The {name} may be biased. Make as many new {subject.act}s, and check those."
    else:
        headline = f"The {name} looks fair: luck explains these {rolls}."
    verdict = [
        headline,
        f"A true {name} strays at least this far from its odds in {percent(p_value)} of such "
        f"trials (p = {p_value:.3g}).",
        f"Farthest from its odds is {farthest.label}, which came up "
        f"{counted(farthest.count, 'time')}; {low:,} to {high:,} is usual.",
    ]
    if p_value >= LEVEL:
        size = f"{visible:.0%}" if visible >= 0.1 else f"{visible:.2%}"
        rarest = "the rarest result" if len({line.chance for line in lines}) > 1 else "one result"
        verdict.append(
            f"That is no proof: {rarest} could come up as much as {size} more often than it "
            f"should before {rolls} would usually show it."
        )
        likeliest = max(lines, key=lambda line: (line.count / line.expected, line.chance))
        verdict.append(
            f"Streaks happen: a true {name} gives {likeliest.label} three times in a row in "
            f"{percent(likeliest.streak)} of such trials."
        )
    if p_value > _TOO_GOOD:
        verdict.append("The counts are closer to the odds than luck usually allows.")
    return verdict


def _chart(lines: list[Finding], subject: Subject) -> Markup:
    places = range(1, len(lines) + 1)
    across = Axis("row of the table", whole=True)
    if len(lines) <= _MOST_NAMED:
        room = 80 // len(lines)
        names = [x.label if len(x.label) <= room else x.label[: room - 1] + "…" for x in lines]
        places, across = range(len(lines)), Axis(names=names)
    low, high = zip(*(line.usual for line in lines), strict=True)
    expected = [line.expected for line in lines]
    series = [
        Series(places, [line.count for line in lines], "came up", "bars"),
        Series(places, expected, "expected, with the usual range", "bars", GREY, low, high),
    ]
    return chart(series, across, Axis(f"{subject.act}s", whole=True), "Counts beside the odds", 760)
