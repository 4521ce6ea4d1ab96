"""Draws the face for a report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup
from shapely import Polygon

from fab.core.wording import _
from fab.geometry.flat import circle
from fab.products.wheel.coordinates import point_on_disc
from fab.products.wheel.face.layout import MEDALLION, Face
from fab.render.colours import INK, WHITE, Paint, tint
from fab.render.figure import Drawing, element, path_data, svg

if TYPE_CHECKING:
    from fab.export.paper.tiling import RingTile

# Detail finer than this share of the radius does not show on a page.
_DETAIL = 1 / 2000
_POINTER = "#c8372d"
_SEAM = "#b3261e"


def draw_spinning(face: Face) -> Markup:
    """Draw the face under a pointer, in a group that the page can turn."""
    radius = face.backgrounds[0][0].bounds[2]
    pointer = Polygon(radius * np.array([(0, 0.9), (0.06, 1.08), (-0.06, 1.08)]))
    cap = ((circle(2 * face.bounds.hub), MEDALLION), *face.cap_paint)

    def paths(paint: Paint) -> Markup:
        return Markup().join(element("path", d=path_data(s), fill=colour) for s, colour in paint)

    turning = element("g", paths(face.paint + cap), class_="turning")
    box = (-1.01 * radius, -1.09 * radius, 2.02 * radius, 2.1 * radius)
    return svg([turning, paths(((pointer, _POINTER),))], box, _("The face"), fill_rule="evenodd")


def draw_colour_numbers(face: Face, numbers: dict[str, int]) -> Markup:
    """Draw the face with each colour's number, so that it survives a black and white printer."""
    radius = face.spec.radius
    drawing = Drawing()
    for shape, colour in face.backgrounds:
        drawing.shape(shape.simplify(_DETAIL * radius), colour, INK, 0.7)
    for shape, colour in face.label_paint:
        drawing.shape(shape.simplify(2 * _DETAIL * radius), colour, opacity=0.75)
    for picture in face.pictures:
        for shape, colour in picture.paint:
            drawing.shape(shape.simplify(2 * _DETAIL * radius), colour)
    for wedge in face.spec.wedges:
        size = min(0.1, 5 * float(wedge.share)) * radius
        at = point_on_disc(radius + 0.8 * size, wedge.middle)
        drawing.text(str(numbers[wedge.colour]), at, size, font_weight="bold")
    return drawing.svg(_("Which colour goes where"))


def draw_pieces(face: Face, tiles: Sequence[RingTile]) -> Markup:
    """Draw the face faintly, under each piece's outline and number."""
    radius = face.field
    drawing = Drawing()
    for shape, colour in face.paint[1:]:
        drawing.shape(shape.simplify(2 * _DETAIL * radius), tint(colour, 0.4))
    size = radius * min(0.16, 0.5 / len(tiles) ** 0.5)
    for number, tile in enumerate(tiles, 1):
        drawing.shape(tile.shape.simplify(_DETAIL * radius), stroke=_SEAM, pixels=1.6)
        middle = (tile.inner + tile.outer) / 2 if tile.inner else 0
        at = point_on_disc(middle, (tile.start + tile.end) / 2)
        drawing.shape(circle(1.5 * size, at).simplify(_DETAIL * radius), WHITE, _SEAM)
        drawing.text(str(number), at, size, _SEAM, font_weight="bold")
    return drawing.svg(_("Where each piece goes"))
