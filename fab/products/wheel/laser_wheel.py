"""The laser-cut wheel: from its config to its sheets and its report."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fab.core.progress import Progress, stages
from fab.core.result import Result, finished
from fab.core.units import INCH, mm
from fab.export.laser.job import Job, lay_out
from fab.geometry.assembly import WOOD, Slab
from fab.products.model import Model, Spinner
from fab.products.wheel.assembly import Sketch, Wheel, assemble, sketch
from fab.products.wheel.disc.trim_weights import DENSITY_DIFFERENCE
from fab.products.wheel.face.finishing import Finishing
from fab.products.wheel.game.balance import Balance, Rotor
from fab.products.wheel.game.report import Play
from fab.products.wheel.manual import diagrams
from fab.products.wheel.manual.shopping import packing_words, shopping_list
from fab.products.wheel.manual.steps import Manual
from fab.products.wheel.spec import WheelSpec
from fab.products.wheel.stand import loads
from fab.products.wheel.stand.strength import Strength, strength
from fab.products.wheel.stand.tipping import Tipping, tipping
from fab.render.page import counted, render

# Past this many thicknesses across, a plywood disc may warp, rim or no rim.
_MOST_SLENDER = 230
# A wheel this share of the size, or more, is worth suggesting if it would be cut in one piece.
_SLIGHTLY_SMALLER = 0.8
# The diameters, and the thinnest stock, for which the stand is tested to keep within its limits.
_DESIGNED_FOR = (10 * INCH, 24 * INCH, 2.7)


@dataclass(frozen=True)
class WheelModel(Model):
    sketch: Sketch
    play: Play

    @cached_property
    def wheel(self) -> Wheel:
        """The picture and the odds need not wait for this."""
        return assemble(self.sketch)

    @property
    def odds(self) -> Mapping[str, Fraction]:
        """The chance of each prize in a whole game."""
        return self.play.prizes

    @property
    def slabs(self) -> Sequence[Slab]:
        return self.wheel.slabs

    @property
    def turning(self) -> int:
        return len(self.wheel.turning)

    @property
    def odds_note(self) -> str:
        return self.play.prizes_note

    @property
    def spinner(self) -> Spinner:
        return Spinner(self.play.sectors, self.sketch.at_rest / math.tau, self.play.colours)

    @property
    def picture(self) -> Markup:
        return diagrams.front(self.sketch)


def design(spec: WheelSpec, progress: Progress) -> WheelModel:
    return WheelModel(sketch(spec), Play(spec))


@dataclass(frozen=True)
class Figures:
    """What is worked out from the parts. A wheel on a wall has no `bare` or `ballasted`."""

    strength: Strength
    balance: Balance
    bare: Tipping | None
    ballasted: Tipping | None


def export(model: WheelModel, progress: Progress) -> Result:
    wheel, play, spec = model.wheel, model.play, model.wheel.spec
    cutting, modelling, writing = stages(progress, 1, 8 * spec.step, 1)
    job = lay_out(wheel.parts, spec, cutting)
    finishing = Finishing(spec, wheel.face)
    files = job.files | finishing.files
    if spec.step:
        modelling("Building the solid model", 0)
        files["wheel.step"] = step_file(wheel)
    writing("Writing the report", 0)
    figures = _figures(wheel, play)
    balance = figures.balance
    warnings = [*_warnings(wheel, figures), *play.warnings, *balance.warnings]
    warnings += [*finishing.warnings, *job.warnings]
    summary = [*_summary(wheel, figures), *job.summary, *finishing.summary]
    return finished(
        name="wheel" + ("" if spec.mount == "upright" else f"-{spec.mount}") + job.suffix,
        summary=[*summary, "", *play.summary, *balance.summary],
        page=_page(model, job, finishing, figures, warnings),
        data={**play.data, **balance.data, **job.data, **_data(wheel, figures)},
        files=files,
        warnings=warnings,
    )


def step_file(wheel: Wheel) -> bytes:
    from fab.export.solid.cad import extrude, step_bytes

    return step_bytes([(slab.name, extrude(slab)) for slab in wheel.slabs], "wheel")


def _figures(wheel: Wheel, play: Play) -> Figures:
    spec, trim = wheel.spec, wheel.trim
    rotor = Rotor(
        grams=sum(slab.grams for slab in wheel.rotor),
        inertia=sum(slab.inertia for slab in wheel.rotor) * 1e-9,
        radius=spec.radius,
        pegs=wheel.pegs.angles,
        upright=spec.mount != "flat",
        finest_trim=trim.grams[0] * trim.radius / spec.radius if trim else 0,
    )
    bare = None if spec.mount == "wall" else tipping(wheel)
    full = tipping(wheel, loads.BALLAST_KG) if wheel.tower.base else bare
    return Figures(strength(wheel), Balance(play, rotor), bare, full)


def one_piece(wheel: Wheel) -> int | None:
    """The diameter of a slightly smaller disc that the bed would take whole, if there is one."""
    largest = math.floor(min(wheel.spec.largest_part))
    return (
        largest if wheel.disc.split and largest >= _SLIGHTLY_SMALLER * wheel.spec.diameter else None
    )


def _summary(wheel: Wheel, figures: Figures) -> list[str]:
    spec, pieces = wheel.spec, len(wheel.disc.pieces)
    stands = {
        "upright": f"{mm(wheel.size[2], 0)} tall on its stand",
        "flat": "to lie flat on a table",
        "wall": "to hang on a wall",
    }
    lines = [
        f"A {mm(spec.diameter)} wheel with {len(spec.wedges)} sectors and "
        f"{len(wheel.pegs.angles)} pegs, {stands[spec.mount]}. "
        f"The disc is in {counted(pieces, 'piece') if pieces > 1 else 'one piece'}."
    ]
    if smaller := one_piece(wheel):
        lines.append(f"With `diameter: {smaller} mm` it would be cut in one piece.")
    if wheel.tower.base and figures.bare and figures.ballasted:
        lines.append(
            f"By calculation a level pull of {figures.bare.level:.0f} N tips it, and "
            f"{figures.ballasted.level:.0f} N with two full two-litre bottles in its tray."
        )
    return lines


def _warnings(wheel: Wheel, figures: Figures) -> list[str]:
    spec, found = wheel.spec, []
    if not wheel.pegs.even:
        gaps = wheel.pegs.gaps
        found.append(
            f"these weights allow no even spacing of the pegs: the gaps run from {gaps.min():.2f} "
            f"to {gaps.max():.2f} degrees, so real spins will stray a little from the odds. Small "
            "whole weights, such as 1, 2 and 3, space them evenly."
        )
    if spec.diameter > _MOST_SLENDER * spec.material.thickness:
        found.append(
            f"{mm(spec.material.thickness)} stock is thin for a {mm(spec.diameter)} disc, which "
            f"may warp: {mm(spec.diameter / _MOST_SLENDER + 0.05, 1)} or more would be stiffer."
        )
    strong, pull = figures.strength, loads.design_pull(spec)
    smallest, largest, thinnest = _DESIGNED_FOR
    within = smallest - 1e-6 <= spec.diameter <= largest + 1e-6 and wheel.frame.ply >= thinnest
    weak = strong.stress > loads.MOST_STRESS or strong.sway > loads.MOST_SWAY
    if weak or not within:
        found.append(
            ("" if within else "the stand is designed for 10 to 24 in, and stock from 2.7 mm; ")
            + f"under a pull of {pull:.0f} N this one has {strong.stress:.1f} MPa in its "
            f"{strong.weakest} and sways {strong.sway:.1f} mm, where the limits are "
            f"{loads.MOST_STRESS:g} MPa and {loads.MOST_SWAY:g} mm"
            + (": use thicker stock, or a larger bed." if weak else ".")
        )
    if wheel.tower.base and figures.ballasted and figures.ballasted.level < pull:
        found.append(
            f"even with its tray full, a pull of {figures.ballasted.level:.0f} N tips this wheel: "
            "clamp it to the table."
        )
    return found


def _data(wheel: Wheel, figures: Figures) -> dict[str, Any]:
    bare, full, strong = figures.bare, figures.ballasted, figures.strength
    pulls = {
        name: bare and getattr(bare, name)
        for name in ("down", "sideways", "outward", "outward_at_top")
    }
    pulls["ballasted"] = full and full.level
    return {
        "wheel": {
            "diameter": wheel.spec.diameter,
            "size": [round(side, 1) for side in wheel.size],
            "grams": round(wheel.weight[0]),
            "pegs": [round(angle, 4) for angle in wheel.pegs.angles],
            "pieces": len(wheel.disc.pieces),
            "imbalance": round(wheel.imbalance, 3),
            "tipping": {name: pull and round(pull, 1) for name, pull in pulls.items()},
            "strength": {"stress": round(strong.stress, 2), "sway": round(strong.sway, 2)},
        },
        "shopping": [asdict(item) for item in shopping_list(wheel)],
    }


def _page(
    model: WheelModel, job: Job, finishing: Finishing, figures: Figures, warnings: list[str]
) -> str:
    wheel = model.wheel
    return render(
        "products/wheel/report.html",
        title=model.play.title,
        warnings=warnings,
        wheel=wheel,
        play=model.play,
        job=job,
        figures=figures,
        finishing=finishing,
        diagrams=diagrams,
        manual=Manual(wheel),
        loads=loads,
        density=WOOD.density,
        density_difference=DENSITY_DIFFERENCE,
        one_piece=one_piece(wheel),
        shopping=shopping_list(wheel),
        packing_words=packing_words,
    )
