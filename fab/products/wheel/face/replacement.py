"""Builds a new face for a wheel that is already made, for `only: face` or `for`."""

from dataclasses import dataclass

import numpy as np
import shapely
from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result
from fab.core.wording import Remedy, _, ngettext
from fab.export.laser.job import lay_out
from fab.export.laser.parts import Part
from fab.export.laser.split_joints import clip_engraving, clip_score
from fab.export.paper.tiling import RingTile
from fab.geometry.flat import polygons
from fab.inputs.config.fields import normalise_word
from fab.products.wheel import messages
from fab.products.wheel.disc.pegs import design_pegs
from fab.products.wheel.face import diagrams
from fab.products.wheel.face.built_wheel import SAME_ANGLE, BuiltWheel, describe_pinned_wheel
from fab.products.wheel.face.finishing import FaceFinishing, tile_face
from fab.products.wheel.face.layout import Face, lay_out_face
from fab.products.wheel.face.model import FaceModel
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.part_titles import with_titles
from fab.products.wheel.spec import WheelSpec
from fab.render.page import render

# Between a wooden face's edge and the rim that it drops into.
_CLEARANCE = 0.5


@dataclass(frozen=True)
class NewFace(FaceModel):
    """A face in paper or wood, for a wheel with this many `pegs`."""

    pegs: int

    def export(self, progress: Progress) -> Result:
        spec = self.face.spec
        finishing = FaceFinishing(self.face)
        lead = _(
            "A new face with {sectors} sectors, for a {diameter:mm} wheel with {pegs} pegs.",
            sectors=len(spec.wedges),
            diameter=spec.diameter,
            pegs=self.pegs,
        )
        guides = {finishing.heading: finishing.guide}
        # So the report of this face serves for the next one, and opens again by itself.
        data = spec.built.data if spec.built else None
        if spec.face == "paper":
            summary = [lead, *finishing.summary]
            return self._result(
                "wheel-face", summary, guides, finishing.files, self._warnings, data=data
            )
        tiles = tile_face(self.face, self.face.field - _CLEARANCE, spec.largest_part, 0)
        chosen = () if "face" in map(normalise_word, spec.only) else spec.only
        job = lay_out(_parts(self.face, tiles), spec.model_copy(update={"only": chosen}), progress)
        picture = diagrams.draw_pieces(self.face, tiles)
        fitting = render(
            "products/wheel/face/insert.html", map=picture, pieces=len(tiles), built=spec.built
        )
        guides[_("Fitting it")] = Markup(fitting)
        pieces = ngettext(
            "It drops inside the rim, in {count:,} piece.",
            "It drops inside the rim, in {count:,} pieces.",
            len(tiles),
        )
        summary = [lead, pieces, *job.cutting]
        name = "wheel-face" + job.suffix
        return self._result(name, summary, guides, job.files, self._warnings, job, data)

    @property
    def _warnings(self) -> list[Problem]:
        spec = self.face.spec
        known = spec.built or spec.pegs.count
        return [] if known else [messages.PEG_COUNT_ASSUMED(pegs=self.pegs)]


def design(spec: WheelSpec) -> NewFace:
    """Lay out a face for the wheel that `for` names, or else for the one that the keys give."""
    if wheel := spec.built:
        _check_fit(spec, wheel)
    else:
        wheel = describe_pinned_wheel(
            spec,
            diameter=spec.diameter,
            mount=spec.mount,
            pegs=design_pegs(spec).angles,
            widths=(),
            peg=spec.pegs.diameter,
            bearing=spec.bearing,
            logo=bool(spec.logo),
            paper=spec.face == "paper",
        )
    return NewFace(GameReport(spec), lay_out_face(spec, wheel.bounds), len(wheel.pegs))


def _check_fit(spec: WheelSpec, built: BuiltWheel) -> None:
    """Refuse a face that would not go on the wheel."""
    if built.lip and spec.face != "paper":
        raise InputError(messages.WOOD_UNDER_LIP(remedy=Remedy("face", "paper")), key="face")
    if spec.logo and not built.cap:
        raise InputError(messages.NO_CAP_FOR_LOGO(), key="logo")
    lines = np.array([wedge.span[0] for wedge in spec.wedges])
    # A line's place is a sum of rounded widths, if those were copied from the message.
    if np.abs(lines[:, None] - built.pegs).min(axis=1).max() > 5 * SAME_ANGLE:
        problem = messages.SECTORS_MISS_PEGS(
            count=len(built.widths),
            weights=[f"{width:.5g}" for width in built.widths],
            remedy=Remedy("order", "fixed"),
        )
        raise InputError(problem, key="names" if spec.names else "sectors")


def _parts(front: Face, tiles: list[RingTile]) -> list[Part]:
    """Make a disc that goes over the hub, or its pieces, each turned to fit the bed."""
    holes = shapely.union_all(front.bounds.holes)
    marks = [front.arrows[0].exterior] if len(tiles) > 1 else []
    scores = shapely.MultiLineString([line.coords for line in (*front.lines.geoms, *marks)])
    parts = []
    for number, tile in enumerate(tiles, 1):
        (shape,) = polygons(tile.shape.difference(holes))
        engrave, score = clip_engraving(shape, front.engrave), clip_score(shape, scores)
        name = f"face {number}" if len(tiles) > 1 else "face"
        shape, engrave, score = map(tile.turned, (shape, engrave, score))
        parts.append(Part(name, shape, front.spec.material.stock, engrave, score, key="bed"))
    return with_titles(parts)
