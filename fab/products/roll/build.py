"""Builds `fab roll`: simulates the rolls, and makes the roll file and the report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from fab.core.jit import report_compiling
from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import Remedy, _, ngettext, pgettext
from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.inputs.meshes.convex import load_shape
from fab.inputs.roll_files import Run, rolls_bytes
from fab.inputs.stored_dice import CLASSIC, STEADY, steady_name, stored_die
from fab.products.model import Model
from fab.products.roll import messages, report
from fab.products.roll.spec import RollSpec
from fab.render.page import percent
from fab.simulation.conditions import table_name, throw_name
from fab.simulation.face_measures import simple_guesses, total_variation
from fab.simulation.predictor import predict
from fab.simulation.throw import REFERENCE, SURFACES, TIME_LIMIT, USUAL_THROW, nearest_surface

if TYPE_CHECKING:
    from fab.simulation.simulator import RollCounts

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
        return {
            pgettext("of a die", "Face {number}", number=face): chance
            for face, chance in enumerate(self.predicted.tolist(), 1)
        }

    @property
    def odds_note(self) -> str:
        return _("An estimate from the shape alone. The report has the simulated rolls.")

    @property
    def picture(self) -> Markup:
        return report.draw_net(self.shape, self.predicted)


def design(spec: RollSpec, progress: Progress) -> RollModel:
    stored = CLASSIC if spec.shape == CLASSIC else steady_name(STEADY_SIDES, spec.shape or STEADY)
    shape = load_shape(spec.mesh) if spec.mesh else stored_die(stored).shape
    return RollModel(spec, shape, predict(shape, nearest_surface(spec.condition)))


def export(model: RollModel, progress: Progress) -> Result:
    spec, shape, throw = model.spec, model.shape, model.spec.condition
    # numba is slow to load, and a faulty mesh need not wait for it.
    from fab.simulation.simulator import roll

    with report_compiling(progress):
        rolled = roll(
            shape,
            spec.count,
            spec.seed,
            throw,
            spec.jobs,
            lambda n, of: progress(_("Rolling"), n / of),
        )
    guesses = simple_guesses(shape) | {"predictor": model.predicted}
    errors = {
        name: total_variation(guess, rolled.counts)
        for name, guess in guesses.items()
        if rolled.counts.any()
    }
    warnings = list(_warnings(spec, shape, rolled))
    lead = _lead(spec, shape)
    return make_result(
        name="roll",
        summary=[lead, *_summary(shape, rolled, errors)],
        page=report.render_page(spec, shape, rolled, guesses, errors, lead, warnings),
        data={
            "counts": rolled.counts.tolist(),
            "unsettled": rolled.unsettled,
            "read": shape.read,
            "fingerprint": shape.fingerprint,
            "errors": {name.replace(" ", "_"): round(error, 5) for name, error in errors.items()},
        },
        files={
            "rolls.csv": rolls_bytes(
                shape, {"count": rolled.counts}, Run(spec.seed, _run_name(spec)), rolled.unsettled
            )
        },
        warnings=warnings,
    )


def _run_name(spec: RollSpec) -> str:
    """Return what tells this run from others of its seed. Roll files hold it, in English."""
    if spec.throw == USUAL_THROW:
        return str(spec.condition)
    return f"{spec.condition}, {spec.throw} throw"


def _lead(spec: RollSpec, shape: Shape) -> str:
    throw, surface = spec.condition, SURFACES[spec.surface]
    settings = _(
        "bounce {bounce:g}, friction {friction:g}, step {step:g} ms",
        bounce=throw.bounce,
        friction=throw.friction,
        step=throw.step * 1000,
    )
    values = {"faces": shape.face_count, "table": table_name(spec.surface), "settings": settings}
    if (throw.bounce, throw.friction) != (surface.bounce, surface.friction):
        table = ngettext(
            "Simulated {count:,} roll of a die with {faces} faces, on the table as given "
            "({settings}).",
            "Simulated {count:,} rolls of a die with {faces} faces, on the table as given "
            "({settings}).",
            spec.count,
            **values,
        )
    else:
        table = ngettext(
            "Simulated {count:,} roll of a die with {faces} faces, on {table}, by estimate "
            "({settings}).",
            "Simulated {count:,} rolls of a die with {faces} faces, on {table}, by estimate "
            "({settings}).",
            spec.count,
            **values,
        )
    if spec.throw == USUAL_THROW:
        return table
    return " ".join([table, _("The throw is “{throw}”.", throw=throw_name(spec.throw))])


def _summary(shape: Shape, rolled: RollCounts, errors: dict[str, float]) -> list[str]:
    if not errors:
        return [_("No roll settled.")]
    rarest, commonest = int(rolled.counts.argmin()), int(rolled.counts.argmax())
    reading = _("The top face is read.") if shape.read == "top" else _("The bottom face is read.")
    chances = _(
        "Chances run from {low} (face {rarest}) to {high} (face {commonest}).",
        low=percent(rolled.chances[rarest], 2),
        rarest=rarest + 1,
        high=percent(rolled.chances[commonest], 2),
        commonest=commonest + 1,
    )
    return [
        f"{reading} {chances}",
        report.describe_settling(rolled.unsettled),
        _(
            "Error of each guess (total variation): area {area:.3f}, solid angle "
            "{solid_angle:.3f}, volume {volume:.3f}, lowest barrier {lowest_barrier:.3f}, mean "
            "barrier {mean_barrier:.3f}, predictor {predictor:.3f}",
            **{name.replace(" ", "_"): error for name, error in errors.items()},
        ),
    ]


def _warnings(spec: RollSpec, shape: Shape, rolled: RollCounts) -> Iterator[Problem]:
    if rolled.unsettled:
        yield messages.UNSETTLED_ROLLS(
            unsettled=rolled.unsettled, count=spec.count, seconds=TIME_LIMIT
        )
    if len(never := np.flatnonzero(~shape.stable[shape.shown])):
        yield messages.UNREADABLE_FACES(count=len(never), faces=never + 1)
    if spec.step >= BIASED_STEP:
        remedy = Remedy("step", f"{REFERENCE.step:g}")
        yield messages.LONG_STEP(seconds=BIASED_STEP, remedy=remedy)
