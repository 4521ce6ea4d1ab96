"""Builds a new face for a wheel that is already made, for `only: face`."""

from dataclasses import dataclass

import shapely
from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result
from fab.core.units import mm
from fab.export.laser.job import lay_out
from fab.export.laser.parts import Part
from fab.export.laser.split_joints import clip_engraving, clip_score
from fab.export.paper.tiling import RingTile
from fab.geometry.flat import polygons
from fab.inputs.config.fields import normalise_word
from fab.products.wheel import messages
from fab.products.wheel.assembly import lay_out_wheel
from fab.products.wheel.face import diagrams
from fab.products.wheel.face.finishing import FaceFinishing, tile_face
from fab.products.wheel.face.layout import Face
from fab.products.wheel.face.model import FaceModel
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.spec import WheelSpec
from fab.render.page import counted, render

# Between a wooden face's edge and the rim that it drops into.
_CLEARANCE = 0.5


@dataclass(frozen=True)
class NewFace(FaceModel):
    """A face in paper or wood, for a wheel with this many `pegs`."""

    pegs: int

    def export(self, progress: Progress) -> Result:
        spec = self.face.spec
        finishing = FaceFinishing(self.face)
        lead = (
            f"A new face with {len(spec.wedges)} sectors, for a {mm(spec.diameter)} wheel with "
            f"{self.pegs} pegs."
        )
        guides = {finishing.heading: finishing.guide}
        if spec.face == "paper":
            summary = [lead, *finishing.summary]
            return self._result("wheel-face", summary, guides, finishing.files, self._warnings)
        tiles = tile_face(self.face, self.face.field - _CLEARANCE, spec.largest_part, 0)
        chosen = () if "face" in map(normalise_word, spec.only) else spec.only
        job = lay_out(_parts(self.face, tiles), spec.model_copy(update={"only": chosen}), progress)
        picture = diagrams.draw_pieces(self.face, tiles)
        fitting = render("products/wheel/face/insert.html", map=picture, pieces=len(tiles))
        guides["Fitting it"] = Markup(fitting)
        summary = [lead, f"It drops inside the rim, in {counted(len(tiles), 'piece')}."]
        summary += job.cutting
        name = "wheel-face" + job.suffix
        return self._result(name, summary, guides, job.files, self._warnings, job)

    @property
    def _warnings(self) -> list[Problem]:
        return [] if self.face.spec.pegs.count else [messages.PEG_COUNT_ASSUMED(pegs=self.pegs)]


def design(spec: WheelSpec) -> NewFace:
    layout = lay_out_wheel(spec)
    return NewFace(GameReport(spec), layout.face, len(layout.pegs.angles))


def _parts(front: Face, tiles: list[RingTile]) -> list[Part]:
    """Make a disc that goes over the hub's pins, or its pieces, each turned to fit the bed."""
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
    return parts
