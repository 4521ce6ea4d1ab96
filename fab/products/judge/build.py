"""`fab judge`: from a mesh to its poses, their chances and a verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.core.progress import Progress, stages
from fab.core.result import Result, make_result
from fab.geometry.mesh import Mesh
from fab.inputs.meshes.solid import read_solid
from fab.products.judge import summary
from fab.products.judge.analysis import HEADLINE_SURFACE, RollAnalysis, analyse_rolls
from fab.products.judge.die import JudgedDie
from fab.products.judge.fairdie_report import read_report
from fab.products.judge.recognition import RecognisedDie, match_report, recognise
from fab.products.judge.spec import JudgeSpec
from fab.products.model import Model

_PLACES = 6


@dataclass(frozen=True)
class JudgeModel(Model):
    """The die and its poses. It has no odds until `export` has rolled it."""

    spec: JudgeSpec
    die: JudgedDie
    known: RecognisedDie | None
    sides: int | None

    @property
    def mesh(self) -> Mesh:
        return self.die.mesh

    @property
    def picture(self) -> Markup:
        from fab.products.judge.pictures import draw_pose

        firmest = self.die.poses.downs[self.die.poses.barrier_shares.argmax()]
        return draw_pose(self.die, firmest, 400, "The die, lying on a table")


def design(spec: JudgeSpec, progress: Progress) -> JudgeModel:
    """Read the mesh, find its poses, and see whether it is one of fab's own dice."""
    progress("Reading the mesh", 0)
    report = read_report(spec.regions, spec.sides) if spec.regions else None
    solid = read_solid(spec.mesh, spec.size)
    progress("Finding the poses", 0.5)
    if report and report.symmetric:
        # Nothing in its shape tells one face from another, so each is compared as a side.
        faces = report.sides.face_count
        return JudgeModel(spec, JudgedDie.of(solid, spec.mesh, faces), None, faces)
    die = JudgedDie.of(solid, spec.mesh, spec.sides)
    known = match_report(die, report) if report else recognise(die, spec.sides)
    # Regions add up counts, which must be the die's own.
    return JudgeModel(spec, replace(die, may_magnify=not known), known, spec.sides)


def export(model: JudgeModel, progress: Progress) -> Result:
    """Roll the die on every surface, and report on it."""
    # numba is slow to load, and a faulty mesh need not wait for it.
    from fab.products.judge.report import render_page
    from fab.simulation.mesh_rolls import SimplifiedBody

    spec, die, known = model.spec, model.die, model.known
    preparing, rolling, drawing = stages(progress, 1, 16, 1)
    preparing("Simplifying the hull", 0)
    proxy = SimplifiedBody.of(die.poses, die.imbalance)
    preparing("Trying a few rolls", 0.5)
    count = spec.count or proxy.usual_count()
    analysis = analyse_rolls(
        die, proxy.survey(count, spec.seed, rolling), count, model.sides, known
    )
    lines = [summary.headline(analysis, known), *summary.remarks(die, analysis, known)]
    if spec.regions and not known:
        lines.append(summary.SYMMETRIC_FACES)
    warnings = summary.warnings(die, analysis, proxy.error)
    return make_result(
        name="judge",
        summary=[*lines, *summary.figures(die, analysis)],
        page=render_page(die, known, proxy, analysis, lines, warnings, drawing),
        data={
            "poses": _pose_records(model, analysis),
            "verdict": analysis.verdict,
            "bias": _round(analysis.sides.bias) if analysis.compared else None,
            "offset": _round(die.offset),
            "rolls": count,
            "hull_error": _round(proxy.error),
        },
        warnings=warnings,
    )


def _pose_records(model: JudgeModel, analysis: RollAnalysis) -> list[dict[str, Any]]:
    """Return the `poses` of report.json."""
    poses = []
    for pose_id, chances in zip(analysis.pose_ids, analysis.chances.T, strict=True):
        pose = {
            "down": _round(model.die.poses.downs[pose_id], 9),
            "chance": _round(chances[HEADLINE_SURFACE], 9),
            "range": _round((chances.min(), chances.max()), 9),
        }
        if model.known and model.known.faces[pose_id] >= 0:
            pose["face"] = model.known.faces[pose_id] + 1
        poses.append(pose)
    return poses


def _round(numbers: Any, places: int = _PLACES) -> Any:
    """Return rounded numbers as JSON holds them, with no negative zero."""
    return (np.round(numbers, places) + 0.0).tolist()
