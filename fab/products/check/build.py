"""From a tally and the odds that it should follow to a verdict in plain words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.core.result import Result, finished
from fab.geometry.arrays import Ints
from fab.inputs.tallies.reader import Tally
from fab.probability.statistics import goodness_of_fit
from fab.probability.statistics.combined_tests import STRONG, Alarm, reach_verdict, threshold
from fab.probability.statistics.independence import FEWEST_ROLLS
from fab.products.check import wording
from fab.products.check.model import CheckedDie, CheckModel
from fab.products.check.spec import CheckSpec
from fab.products.check.subject import Subject, read_subject
from fab.render.page import counted, render

_VERDICTS = {Alarm.NONE: "passed", Alarm.DOUBT: "doubtful", Alarm.SURE: "failed"}
# Past this many dice, only those in doubt get a section of the page.
_MOST_DETAILED = 8
# So few rolls of the rarer results may come together at one end of a log by luck.
_STRAYS = 2


def design(spec: CheckSpec, progress: Progress) -> CheckModel:
    subject, tally = read_subject(spec)
    logs = [np.array(die.order, dtype=np.int64) - die.first for die in tally.dice]
    verdict = reach_verdict(
        [np.array(die.counts) for die in tally.dice],
        [None if _is_sorted(log) else log for log in logs],
        subject.floats,
        subject.worth(sum(tally.counts)),
    )
    if subject.unknown_shape and verdict.biased:
        raise InputError(
            "this counts the faces of a shape whose chances fab has not stored. They are uneven, "
            "which need be no fault: give the file to `fab fairdie --rolls`, with the shape that "
            "was rolled. If they are meant to be equally likely, delete the fingerprint's line",
            file=spec.tally,
        )
    dice = tuple(
        CheckedDie(die.name, subject, trial, _is_sorted(log))
        for die, trial, log in zip(tally.dice, verdict.dice, logs, strict=True)
    )
    pooled = CheckedDie("All together", subject, verdict.pooled) if dice[1:] else dice[0]
    warnings = [*tally.warnings, *_missing_sides(subject, tally)]
    if any("simulated" in note.lower() for note in tally.notes):
        warnings.append(f"these {subject.act}s are simulated, and say nothing sure of a real one")
    if few := [die.trial.rolls for die in dice if die.trial.fit.method != "chi-squared"]:
        warnings.append(
            f"with only {counted(min(few), subject.act)}, all but a gross bias stays hidden: make "
            f"at least {subject.fewest_rolls:,}" + f" with each {subject.name}" * bool(dice[1:])
        )
    return CheckModel(subject, verdict, dice, pooled, tuple(warnings), tally.reading)


def _is_sorted(log: Ints) -> bool:
    """Whether each result's rolls stand together, as a spreadsheet's sort leaves them."""
    if len(log) < FEWEST_ROLLS:
        return False
    counts, runs = np.bincount(log), np.count_nonzero(np.diff(log)) + 1
    return bool(runs == np.count_nonzero(counts) and len(log) - counts.max() > _STRAYS)


def _missing_sides(subject: Subject, tally: Tally) -> Iterator[str]:
    """Warnings for rolls of other dice than were given, which pass for a gross bias."""
    if subject.outcomes.labels:
        return
    counts = tally.counts
    highest = len(np.trim_zeros(np.array(counts), "b"))
    if highest > 1 and subject.floats[:highest].sum() ** sum(counts) < STRONG:
        yield (
            f"nothing over {highest} came up, and the die was tested as one with {len(counts)} "
            "sides: make sure that is right"
        )
    if tally.says_totals and not counts[0]:
        yield "these are headed as totals: if they are of several dice, give `odds`, such as 2d6"


def export(model: CheckModel, progress: Progress) -> Result:
    subject, verdict = model.subject, model.verdict
    summary, several = wording.summary(model), bool(model.dice[1:])
    doubted = [die for die in model.dice if die.trial.alarm]
    title = f"Is the {subject.name} fair?"
    if several or subject.outcomes.of_totals:
        title = f"Are the {wording.plural(subject)} fair?"
    page = render(
        "products/check/report.html",
        title="Does it roll as its shape should?" if subject.table else title,
        warnings=model.warnings,
        model=model,
        headline=summary[0],
        alarm=_VERDICTS[verdict.alarm],
        detailed=doubted[:_MOST_DETAILED] if model.dice[_MOST_DETAILED:] else model.dice,
        wording=wording,
        threshold=threshold,
        tallies=goodness_of_fit.SIMULATED_TALLIES,
    )
    data = _data(model.pooled) | {"verdict": _VERDICTS[verdict.alarm]}
    if several:
        data["dice"] = [{"name": die.name, **_data(die)} for die in model.dice]
    else:
        summary += wording.advice(model.pooled)
    name = "check-wheel" if subject.name == "wheel" else f"check-d{len(subject.chances)}"
    return finished(name, [*summary, model.reading], page, data, warnings=model.warnings)


def _data(die: CheckedDie) -> dict[str, Any]:
    trial = die.trial
    return {
        "rolls": trial.rolls,
        "p_value": trial.fit.p_value,
        "counts": dict(zip(die.subject.chances, trial.counts, strict=True)),
        "bias": [trial.bias.least, trial.bias.most],
        "order_p_value": trial.order.p_value if trial.order else None,
        "verdict": _VERDICTS[trial.alarm],
    }
