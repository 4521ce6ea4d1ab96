"""The die in colour: from every side, region by region, and unfolded."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
import shapely
from markupsafe import Markup

from fab.drawing import net
from fab.drawing.colours import INK, ink_on
from fab.drawing.figure import Drawing
from fab.drawing.shading import Facet, Picture, draw
from fab.drawing.view import View
from fab.geometry.arrays import Floats
from fab.geometry.flat import polygons, rings
from fab.products.fairdie.numbering import middle
from fab.products.fairdie.printed import PrintedDie

VIEWS = {
    "Front": View(0, 0),
    "Right": View(90, 0),
    "Back": View(180, 0),
    "Left": View(270, 0),
    "Top": View(0, 90),
    "Bottom": View(0, -90),
}
_BLANK = "#f4f1ec"
# Labels longer than this do not fit in a face of the guide; its colour and the key serve.
_LONGEST_IN_GUIDE = 5


def view(die: PrintedDie, toward: View, size: int, only: int | None = None) -> Picture:
    """The die as it is printed, or with `only` one region in colour."""
    return draw(painted_faces(die, only), toward, size)


def painted_faces(die: PrintedDie, only: int | None = None) -> list[Facet]:
    facets = []
    for face, (region, numeral) in enumerate(zip(die.owners, die.numerals, strict=True)):
        coloured = not die.numbered if only is None else region == only
        colour = die.colours[region] if coloured else _BLANK
        paint = [
            ([numeral.placement.locate(ring) for ring in rings(stroke)], ink_on(colour))
            for stroke in (polygons(numeral.shape) if only in (None, region) else ())
        ]
        outline = die.shape.vertices[list(die.shape.polygons[face])]
        facets.append(Facet([outline], die.shape.normals[face], colour, face, paint))
    return facets


def portrait(die: PrintedDie, size: int = 360) -> Picture:
    """One quick picture, for a preview or a list of dice."""
    return view(die, VIEWS["Top"], size)


def facing(die: PrintedDie, region: int) -> View:
    """The view that shows the most of a region."""
    normals = die.shape.normals[die.owners == region]
    ways = np.vstack([normals.sum(axis=0), normals, die.shape.corners])
    ways /= np.maximum(np.linalg.norm(ways, axis=1, keepdims=True), 1e-9)
    x, y, z = ways[np.sqrt(np.maximum(ways @ normals.T, 0)).sum(axis=1).argmax()]
    return View(math.degrees(math.atan2(x, -y)), math.degrees(math.atan2(z, math.hypot(x, y))))


def unfolded(die: PrintedDie, faces: Iterable[int], label: str, labelled: bool = True) -> Markup:
    """These faces laid flat, with their numbers and, if `labelled`, their sides' labels."""
    pieces = net.unfold(die.shape, die.owners, faces)
    extents = np.array([net.extent(piece) for piece in pieces]) + 0.05 * die.shape.size
    row_width = max(extents[:, 0].max(), 1.3 * math.sqrt(extents.prod(axis=1).sum()))
    drawing, left, top, row_height = Drawing(), 0.0, 0.0, 0.0
    for piece, (width, height) in zip(pieces, extents, strict=True):
        if left + width > row_width:
            left, top, row_height = 0.0, top - row_height, 0.0
        corner = complex(left, top - height)
        _draw_piece(drawing, die, {f: points + corner for f, points in piece.items()}, labelled)
        left, row_height = left + width, max(row_height, height)
    return drawing.svg(label)


def _draw_piece(drawing: Drawing, die: PrintedDie, piece: net.Patch, labelled: bool) -> None:
    owners = die.owners
    outlines = {face: net.polygon(corners) for face, corners in piece.items()}
    for face, outline in outlines.items():
        drawing.shape(outline, die.colours[owners[face]], "#ffffff", 0.8)
    for region in sorted({int(owners[face]) for face in piece}):
        joined = [
            o.buffer(0.02, join_style="mitre") for f, o in outlines.items() if owners[f] == region
        ]
        drawing.shape(shapely.union_all(joined).simplify(0.02), stroke=INK, pixels=1.6)
    for face, outline in outlines.items():
        corners: Floats = shapely.get_coordinates(outline)[:-1]
        x, y, _ = middle(np.pad(corners, ((0, 0), (0, 1))))
        room = min(outline.exterior.distance(shapely.Point(x, y)), 0.14 * die.shape.size)
        text, ink = die.labels[owners[face]], ink_on(die.colours[owners[face]])
        if labelled and len(text) <= _LONGEST_IN_GUIDE:
            size = room * min(1.05, 2.05 / len(text))
            drawing.text(text, (x, y + 0.27 * room), size, ink, font_weight="bold")
            drawing.text(f"#{face + 1}", (x, y - 0.5 * room), 0.56 * room, ink)
        else:
            drawing.text(f"#{face + 1}", (x, y), 0.8 * room, ink)
