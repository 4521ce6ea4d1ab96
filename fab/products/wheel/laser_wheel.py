"""Builds the laser-cut wheel: its sheets, its summary, its warnings and its report."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fab.core.language import ENGLISH, use_language
from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.core.result import Result, make_result
from fab.core.units import INCH, mm
from fab.core.wording import N_, _
from fab.export.laser.job import Job, lay_out
from fab.geometry.assembly import WOOD, Slab
from fab.probability.wheel.stopping import likely_friction
from fab.products.model import Spinner
from fab.products.wheel import loads, messages
from fab.products.wheel.assembly import Wheel, WheelLayout, assemble, describe_wheel, lay_out_wheel
from fab.products.wheel.face.finishing import FaceFinishing
from fab.products.wheel.fits import KERF_DOUBT
from fab.products.wheel.game.balance import BalanceReport, Rotor
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.handouts import make_handouts
from fab.products.wheel.manual import diagrams
from fab.products.wheel.manual.shopping import list_sheets, shopping_list
from fab.products.wheel.manual.step_pictures import StepPictures
from fab.products.wheel.manual.steps import MINUTES, Steps, write_steps
from fab.products.wheel.model import WheelModel
from fab.products.wheel.nearby_size import NearbySize, find_nearby_size
from fab.products.wheel.spec import WheelSpec
from fab.products.wheel.stand.flapper import FlapperSetting
from fab.products.wheel.stand.strength import Strength, calculate_strength, describe_place
from fab.products.wheel.stand.tipping import Tipping, calculate_tipping
from fab.render.page import render

# Past this many thicknesses across, a plywood disc may warp, rim or no rim.
_MOST_SLENDER = 230
# The thinnest stock for which the stand is tested to keep within its limits.
_THINNEST_STAND = 2.7
_LEADS = {
    "upright": N_(
        "A {diameter} wheel with {sectors} sectors and {pegs} pegs, {height} tall on its stand."
    ),
    "flat": N_(
        "A {diameter} wheel with {sectors} sectors and {pegs} pegs, to lie flat on a table."
    ),
    "wall": N_("A {diameter} wheel with {sectors} sectors and {pegs} pegs, to hang on a wall."),
}


@dataclass(frozen=True)
class LaserWheel(WheelModel):
    """A wooden wheel on its stand."""

    layout: WheelLayout

    @cached_property
    def wheel(self) -> Wheel:
        """All its parts. They are slow to make, so the picture and the odds do without them."""
        return assemble(self.layout)

    @property
    def slabs(self) -> Sequence[Slab]:
        return self.wheel.slabs

    @property
    def turning(self) -> int:
        return len(self.wheel.turning)

    @property
    def spinner(self) -> Spinner:
        return replace(super().spinner, start=self.layout.rest_angle / math.tau)

    @property
    def picture(self) -> Markup:
        return diagrams.front(self.layout)

    def export(self, progress: Progress) -> Result:
        wheel, game, spec = self.wheel, self.game, self.wheel.spec
        cutting, modelling, writing = stages(progress, 1, 8 * spec.step, 1)
        job = lay_out(wheel.parts, spec, cutting)
        finishing = FaceFinishing(wheel.face)
        files = job.files | finishing.files | make_handouts(game, wheel.face)
        if spec.step:
            modelling(_("Building the solid model"), 0)
            files["wheel.step"] = step_file(wheel)
        writing(_("Writing the report"), 0)
        analysis, pictures = _analyse(wheel, game, job), StepPictures(wheel)
        balance, shopping = analysis.balance, shopping_list(wheel, analysis.flapper)
        # The first picture on the page holds the drawings that later ones share.
        finished = pictures.finished()
        bought = sum(item.count for item in shopping)
        steps = write_steps(wheel, pictures, balance, analysis.flapper, bought)
        warnings = [
            *_warnings(wheel, analysis),
            *game.warnings,
            *balance.warnings,
            *wheel.face.warnings,
            *job.warnings,
        ]
        page = render(
            "products/wheel/report.html",
            title=game.title,
            warnings=warnings,
            wheel=wheel,
            game=game,
            job=job,
            analysis=analysis,
            finishing=finishing,
            diagrams=diagrams,
            finished=finished,
            steps=steps,
            yardstick=MINUTES,
            loads=loads,
            describe_place=describe_place,
            density=WOOD.density,
            kerf_doubt=KERF_DOUBT,
            shopping=[*list_sheets(job, spec.series.metric), *shopping],
        )
        summary = [*_summary(wheel, analysis, job, steps), *finishing.summary]
        data = {**game.data, **balance.data, **job.data, **_data(wheel, analysis)}
        data["assembly"] = {"steps": steps.count, "minutes": steps.minutes}
        with use_language(ENGLISH):
            data["shopping"] = [asdict(item) for item in shopping_list(wheel, analysis.flapper)]
        return make_result(
            name="wheel" + ("" if spec.mount == "upright" else f"-{spec.mount}") + job.suffix,
            summary=[*summary, "", *game.summary, *balance.summary],
            page=page,
            data=data,
            files=files,
            warnings=warnings,
        )


def design(spec: WheelSpec) -> LaserWheel:
    return LaserWheel(GameReport(spec), lay_out_wheel(spec))


@dataclass(frozen=True)
class Analysis:
    """What is calculated from the parts.

    Attributes:
        bare, ballasted: The pulls that tip it, with its tray empty and full. None on a wall.
    """

    strength: Strength
    balance: BalanceReport
    flapper: FlapperSetting
    bare: Tipping | None
    ballasted: Tipping | None
    nearby: NearbySize | None


def step_file(wheel: Wheel) -> bytes:
    """Return the whole assembly as a STEP file."""
    from fab.export.solid.cad import extrude, step_bytes

    return step_bytes([(slab.name, extrude(slab)) for slab in wheel.slabs], "wheel")


def _analyse(wheel: Wheel, game: GameReport, job: Job) -> Analysis:
    spec, trim = wheel.spec, wheel.trim
    inertia = sum(slab.inertia for slab in wheel.rotor) * 1e-9
    _light, firm = likely_friction(wheel.pegs.angles, inertia, spec.radius / 1000)
    flapper = wheel.dims.holder.choose_setting(firm.flapper)
    rotor = Rotor(
        grams=sum(slab.grams for slab in wheel.rotor),
        inertia=inertia,
        radius=spec.radius,
        pegs=wheel.pegs.angles,
        upright=spec.mount != "flat",
        finest_trim=trim.grams[0] * trim.radius / spec.radius if trim else 0,
        flapper=flapper.loss,
    )
    bare = None if spec.mount == "wall" else calculate_tipping(wheel)
    full = calculate_tipping(wheel, loads.BALLAST_KG) if wheel.tower.base else bare
    strength, nearby = calculate_strength(wheel), find_nearby_size(wheel, len(job.entries))
    return Analysis(strength, BalanceReport(game, rotor), flapper, bare, full, nearby)


def _summary(wheel: Wheel, analysis: Analysis, job: Job, steps: Steps) -> list[str]:
    spec, pieces, stock = wheel.spec, len(wheel.disc.pieces), wheel.hub.stock
    lead = _(
        _LEADS[spec.mount],
        diameter=mm(spec.diameter),
        sectors=len(spec.wedges),
        pegs=len(wheel.pegs.angles),
        height=mm(wheel.size[2], 0),
    )
    disc = (
        _("The disc is in {count} pieces.", count=pieces)
        if pieces > 1
        else _("The disc is in one piece.")
    )
    lines = [
        f"{lead} {disc}",
        _(
            "Its {parts} parts go together in {steps} steps, which take about {time}, besides "
            "painting and drying.",
            parts=wheel.part_count,
            steps=steps.count,
            time=steps.time,
        ),
    ]
    if analysis.nearby:
        lines.append(analysis.nearby.offer)
    if wheel.tower.base and analysis.bare and (full := analysis.ballasted):
        lines.append(
            _(
                "By calculation a level pull of {empty} N tips it. With two full two-litre bottles "
                "in its tray it takes {full} N to tip it, and {sliding} N to slide it.",
                empty=int(analysis.bare.level),
                full=int(full.level),
                sliding=int(full.sliding),
            )
        )
    lines += job.cutting
    if stock.least < stock.most:
        lines.append(
            _(
                "There is nothing to measure: the joints fit any sheet from {least:mm} to "
                "{most:mm} thick.",
                least=stock.least,
                most=stock.most,
            )
        )
    return lines


def _warnings(wheel: Wheel, analysis: Analysis) -> Iterator[Problem]:
    spec, gaps, thickness = wheel.spec, wheel.pegs.gaps, wheel.spec.material.thickness
    if not wheel.pegs.even:
        yield messages.UNEVEN_PEGS(least=gaps.min(), most=gaps.max())
    if spec.diameter > _MOST_SLENDER * thickness:
        least = round(spec.diameter / _MOST_SLENDER + 0.05, 1)
        yield messages.DISC_MAY_WARP(thickness=thickness, diameter=spec.diameter, least=least)
    if problem := _strength_warning(wheel, analysis.strength):
        yield problem
    strength = analysis.strength
    if strength.rim > loads.MOST_STRESS:
        yield messages.WEAK_AT_RIM(
            pull=loads.RIM_PULL,
            stress=strength.rim,
            part=describe_place(strength.weakest_at_rim),
            most=loads.MOST_STRESS,
        )
    if strength.bolt > loads.MOST_BOLT_STRESS:
        yield messages.BOLT_MAY_BEND(pull=loads.RIM_PULL, bolt=wheel.hub.thread.name)
    full = analysis.ballasted
    if wheel.tower.base and full and full.level < loads.design_pull(spec):
        yield messages.TIPS_EASILY(pull=full.level)


def _strength_warning(wheel: Wheel, strength: Strength) -> Problem | None:
    """Warn of a stand that is over its limits, or of a size that it was not designed for."""
    smallest, largest = loads.DESIGN_INCHES
    details = messages.STAND_STRENGTH(
        pull=loads.design_pull(wheel.spec),
        stress=strength.stress,
        part=describe_place(strength.weakest),
        sway=strength.sway,
        most_stress=loads.MOST_STRESS,
        most_sway=loads.MOST_SWAY,
    )
    weak = strength.stress > loads.MOST_STRESS or strength.sway > loads.MOST_SWAY
    advice = messages.STRONGER_STAND() if weak else None
    inches = round(wheel.spec.diameter / INCH, 6)
    if smallest <= inches <= largest and wheel.dims.ply >= _THINNEST_STAND:
        return messages.WEAK_STAND().then(details, advice) if weak else None
    limits = {"smallest": smallest, "largest": largest, "thinnest": _THINNEST_STAND}
    return messages.STAND_OUT_OF_RANGE(**limits).then(details, advice)


def _data(wheel: Wheel, analysis: Analysis) -> dict[str, Any]:
    """Return the wheel's keys of `report.json`."""
    bare, full, strong = analysis.bare, analysis.ballasted, analysis.strength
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
            "sliding": full and round(full.sliding, 1),
            "strength": {
                name: round(getattr(strong, name), 2) for name in ("stress", "sway", "rim", "bolt")
            },
            "nearby": analysis.nearby and asdict(analysis.nearby),
        },
        **describe_wheel(wheel.spec, wheel.pegs, wheel.hub).data,
    }
