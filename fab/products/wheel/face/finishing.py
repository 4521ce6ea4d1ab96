"""How the maker finishes the face: the files for it, and its part of the report."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from fab.core.wording import _, ngettext
from fab.export.paper.sizes import printable
from fab.products.wheel.face import diagrams
from fab.products.wheel.face.layout import MEDALLION, RIM, Face
from fab.products.wheel.spec import WheelSpec
from fab.render.page import render

if TYPE_CHECKING:
    from fab.export.paper.tiling import RingTile

_TAB = 8.0


def tile_face(face: Face, radius: float, sheet: tuple[float, float], tab: float) -> list[RingTile]:
    """Cut the face into pieces that each fit a sheet, along the sector lines where it can.

    Args:
        radius: How far out the face goes, in mm.
        sheet: The usable width and height of a page or a bed, in mm.
        tab: The width of the tabs for gluing, in mm.
    """
    from fab.export.paper.tiling import Tiler

    lines = [wedge.span[0] for wedge in face.spec.wedges]
    labels = [content.words for content in face.contents] + [art.hull for art in face.pictures]
    return Tiler(radius, sheet, tab, lines, labels).tiles(face.medallion)


@dataclass(frozen=True)
class FaceFinishing:
    """The guide to painting or printing a face, and any file to print."""

    face: Face

    @property
    def spec(self) -> WheelSpec:
        return self.face.spec

    @cached_property
    def tiles(self) -> list[RingTile]:
        """The pieces of a paper face."""
        return tile_face(self.face, self.face.bounds.paper, printable(self.spec.paper), _TAB)

    @property
    def files(self) -> dict[str, bytes]:
        if self.spec.face != "paper":
            return {}
        from fab.products.wheel.face.printing import face_pdf

        return {"face.pdf": face_pdf(self.face, self.tiles)}

    @property
    def summary(self) -> list[str]:
        if self.spec.face != "paper":
            return []
        return [
            ngettext(
                "Print face.pdf on {paper} at actual size: the face is in {count:,} piece.",
                "Print face.pdf on {paper} at actual size: the face is in {count:,} pieces.",
                len(self.tiles),
                paper=self.spec.paper,
            )
        ]

    @property
    def heading(self) -> str:
        """The guide's heading."""
        return _("Printing the face") if self.spec.face == "paper" else _("Painting the face")

    @property
    def guide(self) -> Markup:
        """How to paint or print the face, with no heading of its own. The manual links to it."""
        spec, face = self.spec, self.face
        if spec.face == "paper":
            page = render(
                "products/wheel/face/paper.html",
                face=face,
                map=diagrams.draw_pieces(face, self.tiles),
                pieces=len(self.tiles),
            )
        elif spec.face == "blank":
            page = render("products/wheel/face/blank.html", face=face)
        else:
            paints: dict[str, dict[str, None]] = {}
            for wedge in spec.wedges:
                paints.setdefault(wedge.colour, {})[wedge.label] = None
            page = render(
                "products/wheel/face/guide.html",
                face=face,
                guide=diagrams.draw_colour_numbers(
                    face, {paint: n for n, paint in enumerate(paints, 1)}
                ),
                paints=paints,
                rim=RIM,
                medallion=MEDALLION,
            )
        return Markup(page)
