"""From a tally and the odds that it should follow to a verdict in plain words."""

import math
from typing import Any

import numpy as np

from fab.chance import goodness
from fab.chance.order import FEWEST_ROLLS
from fab.chance.verdict import Alarm, reach_verdict, threshold
from fab.drawing.page import counted, render
from fab.errors import InputError
from fab.geometry.arrays import Ints
from fab.products.check import wording
from fab.products.check.model import CheckedDie, CheckModel
from fab.products.check.spec import CheckSpec
from fab.products.check.subject import read_subject
from fab.progress import Progress
from fab.result import Result, finished

_VERDICTS = {Alarm.NONE: "passed", Alarm.DOUBT: "doubtful", Alarm.SURE: "failed"}
# Past this many dice, only those in doubt get a section of the page.
_MOST_DETAILED = 8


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
    warnings = list(tally.warnings)
    if any("simulated" in note.lower() for note in tally.notes):
        warnings.append(f"these {subject.act}s are simulated, and say nothing sure of a real one")
    if few := [die.trial.rolls for die in dice if die.trial.fit.method != "chi-squared"]:
        needed = math.ceil(goodness.FEWEST_EXPECTED / min(subject.chances.values()))
        warnings.append(
            f"with only {counted(min(few), subject.act)}, all but a gross bias stays hidden: make "
            f"at least {needed:,}" + f" with each {subject.name}" * bool(dice[1:])
        )
    return CheckModel(subject, verdict, dice, pooled, tuple(warnings), tally.reading)


def _is_sorted(log: Ints) -> bool:
    """Whether each result's rolls stand together, as a spreadsheet's sort leaves them."""
    runs, results = np.count_nonzero(np.diff(log)) + 1, np.count_nonzero(np.bincount(log))
    return bool(len(log) >= FEWEST_ROLLS and runs == results > 2)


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
        tallies=goodness.SIMULATED_TALLIES,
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
