"""Gathers the files, summary and warnings of a die, a set of dice, or the universal die."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fab.core.output import REPORT
from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import _
from fab.geometry.mesh import Mesh, stl_bytes
from fab.printing.files import print_job
from fab.products.fairdie import calibration, report, summary
from fab.products.fairdie.fairness_assessment import Assessment
from fab.products.fairdie.fairness_warnings import die_warnings, shape_warnings
from fab.products.fairdie.roll_data import RollData
from fab.products.fairdie.side_counts import is_range
from fab.products.fairdie.spec import TABLETOP_SIDES


def build_result(assessments: Sequence[Assessment], progress: Progress) -> Result:
    if assessments[0].die.spec.universal:
        return _universal(assessments)
    results = []
    for done, each in enumerate(assessments):
        progress(_("Engraving and drawing"), done / len(assessments))
        results.append(_one_die(each))
    return results[0] if len(assessments) == 1 else _set(assessments, results)


def _one_die(assessment: Assessment) -> Result:
    die, name = assessment.die, _folder([assessment])
    job, command = print_job(die.printed), calibration.calibration_command(name)
    files = job.files | _shape_files(die.roll_data)
    lines = [*summary.summarise_die(assessment), *job.summary]
    if die.spec.calibrate:
        files |= calibration.calibration_files(assessment, name)
        how = _("Roll it, type the totals into {file}, and run", file=calibration.TALLY)
        lines += ["", how, f"  {command}"]
    warnings = [*shape_warnings(die), *die_warnings(assessment), *job.warnings]
    page, guide = report.render_page_and_guide(assessment, warnings, job.section, command)
    files["painting-guide.html"] = guide.encode()
    data = _shape_data(die.roll_data) | report.report_data(assessment) | job.data
    return make_result(name, lines, page, data, files, warnings)


def _set(assessments: Sequence[Assessment], results: Sequence[Result]) -> Result:
    """Put each die in a folder of its own, and add one page that shows them all."""
    first, last = assessments[0].die, assessments[-1].die
    files = _shape_files(first.roll_data) if first.roll_data is last.roll_data else {}
    for each, result in zip(assessments, results, strict=True):
        own = {name: content for name, content in result.files.items() if name != REPORT}
        files |= {f"d{each.die.sides}/{name}": content for name, content in own.items()}
    how = _(
        "From each die's folder, print die.3mf in PrusaSlicer, or die-bambu.3mf in Bambu Studio or "
        "OrcaSlicer. Each is set to print solid."
    )
    lines = [*summary.summarise_set(assessments, "set"), how]
    if all(each.die.sides in TABLETOP_SIDES for each in assessments):
        lines.append(_("For the shapes and sizes that players own, use `set: tabletop`."))
    return make_result(
        _folder(assessments),
        lines,
        report.render_set_page(assessments, list(shape_warnings(first))),
        _set_data(assessments),
        files,
        list(dict.fromkeys(warning for result in results for warning in result.problems)),
    )


def _universal(assessments: Sequence[Assessment]) -> Result:
    """Return one print, and the card that reads it as each of the dice."""
    from fab.products.fairdie.pocket_card import pocket_card

    die = assessments[0].die
    job = print_job(die.printed)
    files = job.files | _shape_files(die.roll_data)
    files["card.pdf"] = pocket_card(assessments, die.spec.paper)
    of_each = (warning for each in assessments for warning in die_warnings(each))
    warnings = list(dict.fromkeys([*shape_warnings(die), *of_each, *job.warnings]))
    how = _("Print the die and card.pdf. Roll, find the top face on the card, and read across.")
    return make_result(
        "fairdie-universal-checked" if die.checked else "fairdie-universal",
        [*summary.summarise_set(assessments, "universal"), *job.summary, how],
        report.render_universal_page(assessments, warnings, job.section),
        _set_data(assessments) | job.data,
        files,
        warnings,
    )


def _folder(assessments: Sequence[Assessment]) -> str:
    """Return the folder's name. Each variant has its own, so that one never replaces another."""
    die = assessments[0].die
    spec, kind = die.spec, die.roll_data.blank.kind
    variants = {
        kind: spec.shape,
        "odds": spec.odds,
        "scattered": spec.scattered,
        "tuned": spec.tune,
        "calibration": spec.calibrate,
        "checked": die.checked,
    }
    counts = tuple(each.die.sides for each in assessments)
    ends = list(dict.fromkeys(f"d{sides}" for sides in (counts[0], counts[-1])))
    if not is_range(counts):
        ends = ["list", *map(str, counts)]
    return "-".join(["fairdie", *ends, *(name for name, on in variants.items() if on)])


def _shape_files(roll_data: RollData) -> dict[str, bytes]:
    files = {"shape.stl": stl_bytes(Mesh(roll_data.shape.vertices, roll_data.shape.triangles))}
    return files | ({"rolls.csv": roll_data.file} if roll_data.file else {})


def _shape_data(roll_data: RollData) -> dict[str, Any]:
    return {
        "shape": roll_data.blank.kind,
        "read": roll_data.shape.read,
        "rolls": roll_data.total,
        "simulated": bool(roll_data.rolls and roll_data.rolls.simulated),
    }


def _set_data(assessments: Sequence[Assessment]) -> dict[str, Any]:
    return _shape_data(assessments[0].die.roll_data) | {
        "conditions": report.worst_conditions(assessments),
        "dice": list(map(report.report_data, assessments)),
    }
