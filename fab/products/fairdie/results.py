"""The files, summary and warnings of a die, of a set of dice, or of the universal die."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fab.core.output import REPORT
from fab.core.progress import Progress
from fab.core.result import Result, finished
from fab.geometry.mesh import Mesh, stl_bytes
from fab.products.fairdie import calibration, report, summary
from fab.products.fairdie.fairness_assessment import Judgement
from fab.products.fairdie.fairness_warnings import die_warnings, shape_warnings
from fab.products.fairdie.printing.files import print_job
from fab.products.fairdie.roll_data import Evidence


def result_of(judged: Sequence[Judgement], progress: Progress) -> Result:
    if judged[0].die.spec.universal:
        return _universal(judged)
    results = []
    for done, each in enumerate(judged):
        progress("Engraving and drawing", done / len(judged))
        results.append(_one_die(each))
    return results[0] if len(judged) == 1 else _set(judged, results)


def _one_die(judged: Judgement) -> Result:
    die, name = judged.die, _folder([judged])
    job, command = print_job(die.printed), calibration.command(name)
    files = job.files | _shape_files(die.evidence)
    lines = [*summary.of_die(judged), *job.summary]
    if die.spec.calibrate:
        files |= calibration.calibration_files(judged, name)
        lines += ["", f"Roll it, type the totals into {calibration.TALLY}, and run", f"  {command}"]
    warnings = [*shape_warnings(die), *die_warnings(judged), *job.warnings]
    page, guide = report.page_and_guide(judged, warnings, job.section, command)
    files["painting-guide.html"] = guide.encode()
    data = _shape_data(die.evidence) | report.data(judged) | job.data
    return finished(name, lines, page, data, files, warnings)


def _set(judged: Sequence[Judgement], results: Sequence[Result]) -> Result:
    """Each die in a folder of its own, and one page that shows them all."""
    first, last = judged[0].die, judged[-1].die
    files = _shape_files(first.evidence) if first.evidence is last.evidence else {}
    for each, result in zip(judged, results, strict=True):
        own = {name: content for name, content in result.files.items() if name != REPORT}
        files |= {f"d{each.die.sides}/{name}": content for name, content in own.items()}
    how = (
        "From each die's folder, print die.3mf in PrusaSlicer, or die-bambu.3mf in Bambu Studio or "
        "OrcaSlicer. Each is set to print solid."
    )
    return finished(
        _folder(judged),
        [*summary.of_set(judged, "set"), how],
        report.set_page(judged, list(shape_warnings(first))),
        _set_data(judged),
        files,
        list(dict.fromkeys(warning for result in results for warning in result.problems)),
    )


def _universal(judged: Sequence[Judgement]) -> Result:
    """One print, and the card that reads it as each of the dice."""
    from fab.products.fairdie.card import pocket_card

    die = judged[0].die
    job = print_job(die.printed)
    files = job.files | _shape_files(die.evidence)
    files["card.pdf"] = pocket_card(judged, die.spec.paper)
    of_each = (warning for each in judged for warning in die_warnings(each))
    warnings = list(dict.fromkeys([*shape_warnings(die), *of_each, *job.warnings]))
    how = "Print the die and card.pdf. Roll, find the top face on the card, and read across."
    return finished(
        "fairdie-universal-checked" if die.checked else "fairdie-universal",
        [*summary.of_set(judged, "universal"), *job.summary, how],
        report.universal_page(judged, warnings, job.section),
        _set_data(judged) | job.data,
        files,
        warnings,
    )


def _folder(judged: Sequence[Judgement]) -> str:
    """Each variant has its own, so that one never replaces another."""
    die = judged[0].die
    spec, kind = die.spec, die.evidence.blank.kind
    variants = {
        kind: spec.shape,
        "odds": spec.odds,
        "scattered": spec.scattered,
        "tuned": spec.tune,
        "calibration": spec.calibrate,
        "checked": die.checked,
    }
    ends = dict.fromkeys(f"d{each.die.sides}" for each in (judged[0], judged[-1]))
    return "-".join(["fairdie", *ends, *(name for name, on in variants.items() if on)])


def _shape_files(evidence: Evidence) -> dict[str, bytes]:
    files = {"shape.stl": stl_bytes(Mesh(evidence.shape.vertices, evidence.shape.triangles))}
    return files | ({"rolls.csv": evidence.file} if evidence.file else {})


def _shape_data(evidence: Evidence) -> dict[str, Any]:
    return {
        "shape": evidence.blank.kind,
        "read": evidence.shape.read,
        "rolls": evidence.total,
        "simulated": bool(evidence.rolls and evidence.rolls.simulated),
    }


def _set_data(judged: Sequence[Judgement]) -> dict[str, Any]:
    return _shape_data(judged[0].die.evidence) | {
        "conditions": report.worst_conditions(judged),
        "dice": list(map(report.data, judged)),
    }
