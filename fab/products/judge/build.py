"""`fab judge`: from a mesh to its poses, their chances and a verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.core.progress import Progress, stages
from fab.core.result import Result, finished
from fab.geometry.mesh import Mesh
from fab.inputs.meshes.solid import read_solid
from fab.products.judge import wording
from fab.products.judge.die import JudgedDie
from fab.products.judge.die_report import read_report
from fab.products.judge.findings import HEADLINE_TABLE, Findings, find
from fab.products.judge.own_dice import OwnDie, as_reported, recognise
from fab.products.judge.spec import JudgeSpec
from fab.products.model import Model
from fab.render.page import counted, percent

_PLACES = 6


@dataclass(frozen=True)
class JudgeModel(Model):
    """The die and the ways that it can lie. It has no odds until `export` has rolled it."""

    spec: JudgeSpec
    die: JudgedDie
    own: OwnDie | None
    sides: int | None

    @property
    def mesh(self) -> Mesh:
        return self.die.mesh

    @property
    def picture(self) -> Markup:
        from fab.products.judge.pictures import Camera

        firmest = self.die.poses.downs[self.die.poses.depths.argmax()]
        return Camera(self.die, 400).picture(firmest, "The die, lying on a table")


def design(spec: JudgeSpec, progress: Progress) -> JudgeModel:
    progress("Reading the mesh", 0)
    report = read_report(spec.regions, spec.sides) if spec.regions else None
    solid = read_solid(spec.mesh, spec.size)
    progress("Finding the poses", 0.5)
    if report and report.symmetric:
        # Nothing in its shape tells one face from another, so each is compared as a side.
        faces = report.sides.face_count
        return JudgeModel(spec, JudgedDie.of(solid, spec.mesh, faces), None, faces)
    die = JudgedDie.of(solid, spec.mesh, spec.sides)
    own = as_reported(die, report) if report else recognise(die, spec.sides)
    # Regions add up counts, which must be the die's own.
    return JudgeModel(spec, replace(die, may_magnify=not own), own, spec.sides)


def export(model: JudgeModel, progress: Progress) -> Result:
    # numba is slow to load, and a faulty mesh need not wait for it.
    from fab.products.judge.report import page
    from fab.simulation.mesh_rolls import StandIn

    spec, die, own = model.spec, model.die, model.own
    preparing, rolling, drawing = stages(progress, 1, 16, 1)
    preparing("Simplifying the hull", 0)
    stand_in = StandIn.of(die.poses, die.imbalance)
    preparing("Trying a few rolls", 0.5)
    count = spec.count or stand_in.usual_count()
    found = find(die, stand_in.survey(count, spec.seed, rolling), count, model.sides, own)
    said = [wording.headline(found, own), *wording.remarks(die, found, own)]
    if spec.regions and not own:
        said.append(wording.SYMMETRIC_FACES)
    warnings = wording.warnings(die, found, stand_in.error)
    return finished(
        name="judge",
        summary=[*said, *_summary(die, found)],
        page=page(die, own, stand_in, found, said, warnings, drawing),
        data={
            "poses": _poses(model, found),
            "verdict": found.verdict,
            "bias": _rounded(found.sides.bias) if found.compared else None,
            "offset": _rounded(die.offset),
            "rolls": count,
            "hull_error": _rounded(stand_in.error),
        },
        warnings=warnings,
    )


def _summary(die: JudgedDie, found: Findings) -> list[str]:
    chances = found.chances[HEADLINE_TABLE]
    span = " to ".join(dict.fromkeys(percent(float(c)) for c in (chances.min(), chances.max())))
    return [
        f"{counted(len(chances), 'pose')}, at {span} each on a hard table. The centre of mass "
        f"is {np.linalg.norm(die.offset):.3f} mm off the middle.",
        f"From {counted(found.rolls, 'simulated roll')} on each of {len(found.settled)} tables. "
        "Only rolling a real die can show that it is fair.",
    ]


def _poses(model: JudgeModel, found: Findings) -> list[dict[str, Any]]:
    poses = []
    for basin, chances in zip(found.basins, found.chances.T, strict=True):
        pose = {
            "down": _rounded(model.die.poses.downs[basin], 9),
            "chance": _rounded(chances[HEADLINE_TABLE], 9),
            "range": _rounded((chances.min(), chances.max()), 9),
        }
        if model.own and model.own.faces[basin] >= 0:
            pose["face"] = model.own.faces[basin] + 1
        poses.append(pose)
    return poses


def _rounded(numbers: Any, places: int = _PLACES) -> Any:
    return (np.round(numbers, places) + 0.0).tolist()
