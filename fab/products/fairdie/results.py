"""The files, summary and warnings of a die, or of a set of dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fab.drawing.page import percent
from fab.geometry.mesh import Mesh, stl_bytes
from fab.output import REPORT
from fab.products.fairdie import advice, report
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.evidence import Evidence
from fab.products.fairdie.numbering import faces_named
from fab.products.fairdie.printing import print_job
from fab.products.fairdie.variations import Variation, variations
from fab.progress import Progress, stages
from fab.reading.rolls import shape_comment
from fab.reading.tables.rows import csv_bytes
from fab.result import Result, finished


def result_of(dice: Sequence[FairDie], progress: Progress) -> Result:
    """For one die, or for several on one shape."""
    spec = dice[0].spec
    varying, engraving = stages(
        progress, 40 if spec.simulation.variations == "roll" else 0.3, len(dice)
    )
    changes = variations(spec, dice[0].evidence, varying)
    results = []
    for done, die in enumerate(dice):
        engraving("Engraving and drawing", done / len(dice))
        results.append(_one_die(die, changes))
    return results[0] if len(dice) == 1 else _set(dice, results)


def _one_die(die: FairDie, changes: Sequence[Variation]) -> Result:
    spec = die.spec
    job = print_job(die.printed)
    files = job.files | _die_files(die) | _shape_files(die.evidence)
    warnings = [
        *advice.shared_warnings(spec, die.evidence),
        *advice.warnings(die),
        *job.warnings,
    ]
    variants = {"scattered": spec.scattered, "tuned": spec.tune, "calibration": spec.calibrate}
    return finished(
        "-".join([f"fairdie-d{die.sides}", *(name for name, on in variants.items() if on)]),
        [*_summary(die), *job.summary, *_readings(die)],
        report.page(die, changes, sorted(files), warnings, job.section),
        _shape_data(die.evidence) | report.data(die) | job.data,
        files,
        warnings,
    )


def _die_files(die: FairDie) -> dict[str, bytes]:
    files = {"painting-guide.html": report.guide(die).encode()}
    if die.spec.calibrate:
        rows = [("face", "count"), *((face + 1, "") for face in range(die.shape.face_count))]
        files["tally.csv"] = csv_bytes(rows, [shape_comment(die.evidence.shape)])
        files["tally-sheet.html"] = report.tally_sheet(die).encode()
    return files


def _shape_files(evidence: Evidence) -> dict[str, bytes]:
    files = {"shape.stl": stl_bytes(Mesh(evidence.shape.vertices, evidence.shape.triangles))}
    return files | ({"rolls.csv": evidence.file} if evidence.file else {})


def _shape_data(evidence: Evidence) -> dict[str, Any]:
    rolls = evidence.rolls
    return {"read": evidence.shape.read, "rolls": rolls.total, "simulated": rolls.simulated}


def _summary(die: FairDie) -> list[str]:
    lines = [
        f"A d{die.sides} on {die.shape.face_count} faces, from {advice.source(die.evidence)}. "
        f"Read the {die.evidence.shape.read} face.",
        "",
    ]
    width = max(map(len, die.labels))
    for side in report.sides(die):
        bounds = "" if not side.bounds else "  ({:6.2%} to {:6.2%})".format(*side.bounds)
        faces = faces_named(face - 1 for face in side.faces)
        lines.append(f"  {side.label:>{width}}  {side.chance:6.2%}{bounds}  {faces}")
    found = die.search.found.items()
    spreads = ", ".join(f"{name} {f'{g.spread:,}' if g else 'gave up'}" for name, g in found)
    proof = "proven the best" if die.grouping.proven else "not proven the best"
    lines += ["", f"Spread{' before tuning' * bool(die.tuning)}: {spreads}."]
    lines[-1] += f" Kept the {die.kept} grouping" + ("." if die.tuning else f", {proof}.")
    return [*lines, *filter(None, (advice.verdict(die), advice.regrouping(die.evidence)))]


def _readings(die: FairDie) -> Sequence[str]:
    """Of the user's own roll files."""
    return die.evidence.rolls.readings if die.spec.rolls else ()


def _set(dice: Sequence[FairDie], results: Sequence[Result]) -> Result:
    """Each die in a folder of its own, and one page that shows them all."""
    spec, evidence = dice[0].spec, dice[0].evidence
    files = _shape_files(evidence)
    for die, result in zip(dice, results, strict=True):
        own = {name: content for name, content in result.files.items() if name != REPORT}
        files |= {f"d{die.sides}/{name}": content for name, content in own.items()}
    warnings = list(dict.fromkeys(warning for result in results for warning in result.warnings))
    summary = [f"{len(dice)} dice on one shape, from {advice.source(evidence)}.", ""]
    summary += [
        f"  d{die.sides:<3} worst side about {percent(die.estimate.worst):>5} off"
        + ", proven the best grouping" * die.grouping.proven
        for die in dice
    ]
    return finished(
        f"fairdie-d{dice[0].sides}-d{dice[-1].sides}" + "-scattered" * spec.scattered,
        [*summary, *_readings(dice[0])],
        report.set_page(dice, list(advice.shared_warnings(spec, evidence))),
        _shape_data(evidence) | {"dice": [report.data(die) for die in dice]},
        files,
        warnings,
    )
