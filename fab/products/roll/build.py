"""`fab roll`: from its settings to the roll file and the report."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from fab.core.jit import report_compiling
from fab.core.progress import Progress
from fab.core.result import Result, finished
from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.inputs.meshes.convex import load_shape
from fab.inputs.roll_files import Run, rolls_bytes
from fab.inputs.stored_dice import CLASSIC, steady_name, stored_die
from fab.products.model import Model
from fab.products.roll import report
from fab.products.roll.spec import RollSpec
from fab.render.page import counted, percent
from fab.simulation.face_measures import simple_guesses, total_variation
from fab.simulation.predictor import predict
from fab.simulation.throw import PATIENCE, SURFACES, nearest_surface

if TYPE_CHECKING:
    from fab.simulation.simulator import Rolled

BIASED_STEP = 0.002  # s
STEADY_SIDES = 7


@dataclass(frozen=True)
class RollModel(Model):
    """The shape, and what the predictor expects of it. The rolling is left to `export`."""

    spec: RollSpec
    shape: Shape
    predicted: Floats

    @property
    def odds(self) -> Mapping[str, float]:
        return {f"Face {face}": chance for face, chance in enumerate(self.predicted.tolist(), 1)}

    @property
    def odds_note(self) -> str:
        return "An estimate from the shape alone. The report has the simulated rolls."

    @property
    def picture(self) -> Markup:
        return report.unfolded(self.shape, self.predicted)


def design(spec: RollSpec, progress: Progress) -> RollModel:
    stored = CLASSIC if spec.shape == CLASSIC else steady_name(STEADY_SIDES)
    shape = load_shape(spec.mesh) if spec.mesh else stored_die(stored).shape
    return RollModel(spec, shape, predict(shape, nearest_surface(spec.throw)))


def export(model: RollModel, progress: Progress) -> Result:
    spec, shape, throw = model.spec, model.shape, model.spec.throw
    # numba is slow to load, and a faulty mesh need not wait for it.
    from fab.simulation.simulator import roll

    with report_compiling(progress):
        rolled = roll(
            shape,
            spec.count,
            spec.seed,
            throw,
            spec.jobs,
            lambda n, of: progress("Rolling", n / of),
        )
    guesses = simple_guesses(shape) | {"predictor": model.predicted}
    errors = {
        name: total_variation(guess, rolled.counts)
        for name, guess in guesses.items()
        if rolled.counts.any()
    }
    warnings = _warnings(spec, shape, rolled)
    named = throw.bounce == SURFACES[spec.surface].bounce
    named &= throw.friction == SURFACES[spec.surface].friction
    table = f"{spec.surface}, by estimate" if named else "the table as given"
    lead = f"Simulated {counted(spec.count, 'roll')} of a die with {shape.face_count} faces"
    lead += f", on {table} ({throw})."
    return finished(
        name="roll",
        summary=[lead, *_findings(shape, rolled, errors)],
        page=report.page(spec, shape, rolled, guesses, errors, lead, warnings),
        data={
            "counts": rolled.counts.tolist(),
            "unsettled": rolled.unsettled,
            "read": shape.read,
            "fingerprint": shape.fingerprint,
            "errors": {name.replace(" ", "_"): round(error, 5) for name, error in errors.items()},
        },
        files={
            "rolls.csv": rolls_bytes(
                shape, {"count": rolled.counts}, Run(spec.seed, str(throw)), rolled.unsettled
            )
        },
        warnings=warnings,
    )


def _findings(shape: Shape, rolled: Rolled, errors: dict[str, float]) -> list[str]:
    if not errors:
        return ["No roll settled."]
    rarest, commonest = int(rolled.counts.argmin()), int(rolled.counts.argmax())
    return [
        f"The {shape.read} face is read. Chances run from {percent(rolled.chances[rarest], 2)} "
        f"(face {rarest + 1}) to {percent(rolled.chances[commonest], 2)} (face {commonest + 1}).",
        f"{counted(rolled.unsettled, 'roll')} never settled."
        if rolled.unsettled
        else "Every roll settled.",
        "Error of each guess (total variation): "
        + ", ".join(f"{name} {error:.3f}" for name, error in errors.items()),
    ]


def _warnings(spec: RollSpec, shape: Shape, rolled: Rolled) -> list[str]:
    warnings = []
    if rolled.unsettled:
        warnings.append(
            f"{rolled.unsettled:,} of {counted(spec.count, 'roll')} had not settled after "
            f"{PATIENCE:g} simulated seconds, and no face has them in its count"
        )
    if never := np.flatnonzero(~shape.stable[shape.shown]).tolist():
        warnings.append(
            f"{counted(len(never), 'face')} can never be read, because the die would tip over: "
            + ", ".join(str(face + 1) for face in never)
        )
    if spec.step >= BIASED_STEP:
        warnings.append(f"steps of {BIASED_STEP:g} s or more bias the counts; 0.001 is the default")
    return warnings
