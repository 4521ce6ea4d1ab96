"""Tests a file of rolls or spins against its odds, and reports the verdict."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import _
from fab.geometry.arrays import Ints
from fab.inputs.tallies.headings import says_simulated
from fab.inputs.tallies.reader import Tally
from fab.probability.statistics import goodness_of_fit
from fab.probability.statistics.chi_square import LEVEL
from fab.probability.statistics.combined_tests import (
    HANDFUL,
    STRONG_LEVEL,
    Significance,
    run_tests,
    threshold,
)
from fab.probability.statistics.independence import FEWEST_ROLLS
from fab.products.check import messages, wording
from fab.products.check.advice import advise
from fab.products.check.conclusions import conclusion
from fab.products.check.hypothesis import Hypothesis, read_hypotheses_and_rolls
from fab.products.check.model import CheckedDie, CheckModel
from fab.products.check.spec import CheckSpec
from fab.render.page import render

_VERDICTS = {
    Significance.NONE: "passed",
    Significance.WEAK: "doubtful",
    Significance.STRONG: "failed",
}
# Past this many dice, only those in doubt get a section of the page.
_MOST_DETAILED = 8
# So few rolls of the rarer results may come together at one end of a log by luck.
_MOST_CLUSTERED = 2


def design(spec: CheckSpec, progress: Progress) -> CheckModel:
    """Read the rolls and run the tests."""
    hypotheses, tally = read_hypotheses_and_rolls(spec)
    hypothesis, by_formula = hypotheses[0], bool(tally.dice[0].formula)
    logs = [np.array(die.order, dtype=np.int64) - die.first for die in tally.dice]
    combined = run_tests(
        [np.array(die.counts) for die in tally.dice],
        [None if _is_sorted(log) else log for log in logs],
        [each.chance_array for each in hypotheses],
        hypothesis.roll_weight(tally.total or 0),
        pool=all(each == hypothesis for each in hypotheses),
    )
    if hypothesis.unknown_shape and combined.fit_significance:
        raise InputError(messages.UNKNOWN_SHAPE(), file=spec.tally)
    dice = tuple(
        CheckedDie(die.name, own, tests, _is_sorted(log))
        for die, own, tests, log in zip(tally.dice, hypotheses, combined.dice, logs, strict=True)
    )
    pooled = None if dice[1:] else dice[0]
    if dice[1:] and combined.pooled:
        pooled = CheckedDie(_("All together"), hypothesis, combined.pooled)
    warnings = (
        *tally.warnings,
        *(() if by_formula else _other_dice_warnings(hypothesis, tally)),
        *_weak_evidence_warnings(hypothesis, tally, dice),
    )
    return CheckModel(hypothesis, combined, dice, pooled, warnings, tally.reading, by_formula)


def _is_sorted(log: Ints) -> bool:
    """Return whether each result's rolls stand together, as a spreadsheet's sort leaves them."""
    if len(log) < FEWEST_ROLLS:
        return False
    counts, runs = np.bincount(log), np.count_nonzero(np.diff(log)) + 1
    return bool(runs == np.count_nonzero(counts) and len(log) - counts.max() > _MOST_CLUSTERED)


def _other_dice_warnings(hypothesis: Hypothesis, tally: Tally) -> Iterator[Problem]:
    """Yield warnings for rolls that may be of other dice, and so pass for a gross bias."""
    if hypothesis.outcomes.labels:
        return
    counts = tally.counts
    highest = len(np.trim_zeros(np.array(counts), "b"))
    if highest > 1 and hypothesis.chance_array[:highest].sum() ** sum(counts) < STRONG_LEVEL:
        yield messages.PERHAPS_SMALLER_DIE(highest=highest, sides=len(counts))
    if tally.says_totals and not counts[0]:
        yield messages.PERHAPS_TOTALS()


def _weak_evidence_warnings(
    hypothesis: Hypothesis, tally: Tally, dice: tuple[CheckedDie, ...]
) -> Iterator[Problem]:
    """Yield warnings for rolls that are simulated, or too few."""
    wheel = hypothesis.is_wheel
    if says_simulated(tally.notes):
        yield messages.SIMULATED_SPINS() if wheel else messages.SIMULATED_ROLLS()
    few = [die for die in dice if die.tests.fit.method != "chi-squared"]
    if few and any(die.hypothesis != hypothesis for die in dice):
        yield messages.FEW_ROLLS_OF(
            names=[die.name for die in few[:_MOST_DETAILED]], count=len(few)
        )
    elif few:
        too_few = messages.FEW_SPINS if wheel else messages.FEW_ROLLS
        each = messages.FOR_EACH_WHEEL() if wheel else messages.FOR_EACH_DIE()
        fewest = min(die.tests.rolls for die in few)
        yield too_few(count=fewest, least=hypothesis.fewest_rolls).then(each if dice[1:] else None)


def export(model: CheckModel, progress: Progress) -> Result:
    """Write the tests up as a summary, a page and report.json."""
    hypothesis, combined = model.hypothesis, model.tests
    summary, several = wording.summary(model), bool(model.dice[1:])
    significant = [die for die in model.dice if die.tests.significance]
    too_soon = not combined.significance and any(die.is_inconclusive for die in model.dice)
    page = render(
        "products/check/report.html",
        title=wording.title(model),
        warnings=(),  # they follow the verdict
        model=model,
        headline=summary[0],
        style="doubtful" if too_soon else _VERDICTS[combined.significance],
        detailed=significant[:_MOST_DETAILED] if model.dice[_MOST_DETAILED:] else model.dice,
        wording=wording,
        conclusion=conclusion,
        advise=advise,
        level=LEVEL,
        threshold=threshold,
        handful=HANDFUL,
        tallies=goodness_of_fit.SIMULATED_TALLIES,
    )
    rolls = sum(die.tests.rolls for die in model.dice)
    data: dict[str, Any]
    data = _data(model.pooled) if model.pooled else {"rolls": rolls, "p_value": combined.p_value}
    data["verdict"] = _VERDICTS[combined.significance]
    data["conclusive"] = not too_soon
    if several or model.by_formula:
        data["dice"] = [{"name": die.name, **_data(die)} for die in model.dice]
    if not several:
        summary += advise(model.dice[0])
    name = "check-wheel" if hypothesis.is_wheel else f"check-d{len(hypothesis.chances)}"
    name = "check-formulas" if model.by_formula else name
    return make_result(name, [*summary, model.reading], page, data, warnings=model.warnings)


def _data(die: CheckedDie) -> dict[str, Any]:
    """Return one die's keys in report.json."""
    tests = die.tests
    return {
        "rolls": tests.rolls,
        "p_value": tests.fit.p_value,
        "counts": dict(zip(die.hypothesis.chances, tests.counts, strict=True)),
        "bias": [tests.bias.least, tests.bias.most],
        "order_p_value": tests.order.p_value if tests.order else None,
        "verdict": _VERDICTS[tests.significance],
        "conclusive": not die.is_inconclusive,
    }
