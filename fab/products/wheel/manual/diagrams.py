"""Draws the report's flat pictures: the front, the tray of parts, the seams and the axle."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely
from markupsafe import Markup
from shapely import LineString, Polygon, affinity, box
from shapely.geometry.base import BaseGeometry

from fab.core.wording import _
from fab.export.laser.parts import BURNT, Part
from fab.geometry.assembly import WOOD, Slab
from fab.geometry.flat import PLYWOOD, circle, polygons
from fab.products.wheel.assembly import BACKER, POINTER, Wheel, WheelLayout
from fab.products.wheel.coordinates import mirrored
from fab.products.wheel.part_titles import title_of
from fab.products.wheel.shapes import DOWEL, STEEL, hexagon
from fab.products.wheel.stand.flapper import NYLON
from fab.render.colours import GREY, INK, tint
from fab.render.figure import Drawing, element, path_data, svg

_SEAM = "#c2261b"
# In pixels.
_TRAY_WIDTH, _TRAY_HEIGHT = 190, 96
_BEARING = "#6f7b88"
# Detail finer than this share of the diameter does not show on a page.
_DETAIL = 1 / 4000


def front(wheel: WheelLayout) -> Markup:
    """Draw the painted disc under the pointer, in a group that the page can turn."""
    spec, face, holder = wheel.spec, wheel.face, wheel.dims.holder
    line = spec.diameter / 500

    hub = wheel.hub
    turning = [
        *(_path(*paint) for paint in face.paint),
        _path(shapely.MultiPolygon(wheel.pegs.holes), DOWEL, BURNT),
    ]
    if hub.cap_radius:
        turning.append(_path(circle(2 * hub.cap_radius), PLYWOOD, BURNT))
        turning += [_path(*paint) for paint in face.cap_paint]
    else:
        turning += [
            _path(circle(hub.holes[0]), _BEARING, BURNT),
            _path(hexagon(hub.thread.flats), STEEL, BURNT),
        ]
    down = -wheel.dims.axle_height
    pointer = affinity.translate(Polygon(holder.pointer.exterior), 0, down)
    flapper = box(-1.2, wheel.pegs.radius, 1.2, holder.up[1] + down)
    still = [_path(pointer, POINTER, BURNT), _path(flapper, NYLON, DOWEL)]
    half, top = 1.01 * spec.radius, pointer.bounds[3] + line
    return svg(
        [element("g", Markup().join(turning), class_="turning"), *still],
        (-half, -top, 2 * half, top + half),
        _("The wheel from the front"),
        fill_rule="evenodd",
        stroke_width=line,
        stroke_linejoin="round",
    )


# A change to a wheel leaves most of its picture as it was.
@lru_cache(maxsize=512)
def _path(shape: BaseGeometry, fill: str, stroke: str | None = None) -> Markup:
    return element("path", d=path_data(shape), fill=fill, stroke=stroke)


def tray(wheel: Wheel) -> list[tuple[str, int, Markup]]:
    """Return each kind of part's name, how many there are, and a picture. Long ones lie down."""
    disc, arcs = wheel.disc, [arc for layer in wheel.rim for arc in layer.arcs]
    # The pieces of the disc, the backers and the arcs are shown by one of each.
    centre, *around = disc.pieces
    kinds = [(centre, centre.shown_name, 1)]
    kinds += [(around[-1], title_of("disc piece"), len(around))] if around else []
    kinds += [(arcs[-1], title_of("rim piece" if len(arcs) > 1 else "rim"), len(arcs))]
    kinds += [(disc.backers[0], title_of("backer"), len(disc.backers))] if disc.backers else []
    shown = {part.name for part in (*disc.pieces, *disc.backers, *arcs)}
    kinds += [
        (part, part.shown_name, part.copies) for part in wheel.parts if part.name not in shown
    ]
    found = []
    for part, name, count in kinds:
        left, bottom, right, top = part.shape.bounds
        long, short = sorted((right - left, top - bottom), reverse=True)
        shape = part.shape.simplify(long / 600, preserve_topology=False)
        if top - bottom > right - left + 1:
            shape = shapely.transform(shape, lambda points: points[:, ::-1] * (1, -1))
        drawing = Drawing()
        drawing.shape(shape, PLYWOOD, BURNT, 0.8)
        # Small parts are drawn larger than to scale, but still smaller than large ones.
        width = min(_TRAY_WIDTH, 11 * long**0.5, _TRAY_HEIGHT * long / short)
        found.append((name, count, drawing.svg(name, width=round(width))))
    return found


def rim_arcs(wheel: Wheel, layer: int) -> Markup:
    """Draw a layer of the rim from the front, with each arc's number and the disc's arrow."""
    drawing, radius = Drawing(), wheel.spec.radius
    for arc in wheel.rim[layer].arcs:
        shape = mirrored(arc.shape)
        drawing.shape(shape, tint(PLYWOOD, 0.6), _SEAM, 1.2)
        x, y = shape.centroid.coords[0]
        inward = 0.75 * radius / np.hypot(x, y)
        drawing.text(_mark(arc), (x * inward, y * inward), radius / 7, font_weight="bold")
    drawing.shape(Polygon(np.array([(-0.05, 1.02), (0.05, 1.02), (0, 1.12)]) * radius), INK)
    return drawing.svg(_("Where each arc of the rim goes"))


def disc_pieces(wheel: Wheel) -> Markup:
    """Draw the disc from the front, with each piece's number."""
    pieces, radius = wheel.disc.pieces, wheel.spec.radius
    drawing = Drawing()
    for piece in pieces:
        drawing.shape(piece.shape, tint(PLYWOOD, 0.6), _SEAM, 1.2)
    drawing.shape(wheel.face.engrave.simplify(_DETAIL * 4 * radius), BURNT, opacity=0.25)
    size = radius * min(0.16, 0.5 / len(pieces) ** 0.5)
    for number, piece in enumerate(pieces[1:], 1):
        drawing.text(str(number), _middle(piece.shape), size, font_weight="bold")
    # All that the centre has besides the whole disc's engraving is the number on one knob.
    if mark := pieces[0].engrave.difference(wheel.disc.whole.engrave):
        drawing.shape(circle(radius / 14, mark.centroid.coords[0]), INK)
    return drawing.svg(_("The pieces of the disc from the front"))


def disc_backers(wheel: Wheel) -> Markup:
    """Draw the disc from behind, with each backer's mark and each piece's number."""
    drawing = Drawing()
    for piece in wheel.disc.pieces:
        drawing.shape(mirrored(piece.shape), tint(PLYWOOD, 0.6), _SEAM, 1.2)
    backers, hub = wheel.disc.backers, wheel.disc.ring_radii[0]
    for shape in (circle(2 * hub), *(backer.shape for backer in backers)):
        drawing.shape(shape, BACKER, BURNT, fill_opacity=0.75)
    size = wheel.spec.radius * min(0.09, 0.24 / (1 + len(backers)) ** 0.5)
    for backer in backers:
        drawing.text(_mark(backer), _middle(backer.shape), size, font_weight="bold")
    for piece in wheel.disc.pieces[1:]:
        drawing.text(_mark(piece), _middle(mirrored(piece.shape)), 1.4 * size, GREY)
    drawing.text(_("hub rings"), (0, -hub / 2), 0.75 * size, font_weight="bold")
    return drawing.svg(_("The backers of the disc from behind"))


def stand_pieces(wheel: Wheel) -> Markup:
    """Draw each part of the stand that is in pieces, lying down, with its bridges."""
    drawing, y, size = Drawing(), 0.0, wheel.spec.diameter / 36
    for split in (split for split in wheel.stand if split.bridges):
        left, bottom, right, top = split.whole.shape.bounds
        turn = -90 if top - bottom > right - left else 0
        left, bottom, right, top = affinity.rotate(split.whole.shape, turn, (0, 0)).bounds
        for part in split.parts:
            shape = affinity.translate(affinity.rotate(part.shape, turn, (0, 0)), -left, y - top)
            if part in split.bridges:
                drawing.shape(shape, BACKER, BURNT, fill_opacity=0.55, stroke_dasharray="4 3")
            else:
                drawing.shape(shape, tint(PLYWOOD, 0.6), _SEAM, 1.2)
                drawing.text(_mark(part), _middle(shape), size, font_weight="bold")
        name = split.whole.shown_name + f" ×{split.whole.copies}" * (split.whole.copies > 1)
        drawing.text(name, (-size, y - (top - bottom) / 2), size, anchor="end")
        y -= top - bottom + size
    return drawing.svg(_("The parts of the stand that are cut in pieces"))


def axle_section(wheel: Wheel) -> Markup:
    """Draw a section along the axle and through the tower, with the player on the left."""
    axle, height, reach = wheel.dims.axle, wheel.dims.axle_height, wheel.hub.radius + 4
    wood = [slab for slab in wheel.rotor if slab.name.startswith(("disc", "hub ring"))]
    wood += [
        slab
        for slab in wheel.standing
        if slab.name.startswith(("front", "axle pad", "back", "plate"))
    ]
    hardware = axle.slabs
    drawing = Drawing()
    named: dict[str, tuple[float, float]] = {}
    for slab in (*wood, *hardware):
        cuts = list(_section(slab, height, reach))
        for cut in cuts:
            drawing.shape(cut, _BEARING if slab.name == "bearing" else slab.colour, INK, 0.8)
        if cuts and slab.name != "axle bolt":
            left, bottom, right, top = max(cuts, key=lambda cut: cut.bounds[3]).bounds
            name = title_of(re.sub(r" (centre|bridge.*|\d+)$", "", slab.name))
            is_wood = slab.substance is WOOD
            named[name] = ((left + right) / 2, top - 2 if is_wood else -(top + max(bottom, 0)) / 2)
    length = axle.length + 2 * reach
    for side in (1, -1):
        row = sorted((at, name) for name, at in named.items() if at[1] * side > 0)
        _callouts(drawing, row, side * (reach + length / 14), length / 26)
    return drawing.svg(_("A section through the axle"))


def _section(slab: Slab, height: float, reach: float) -> Iterable[BaseGeometry]:
    """Yield the rectangles in which a slab is cut, within `reach` of an axle at this height."""
    place = slab.placement
    level = height - place.origin[2]
    front, back = sorted((place.origin[1], place.origin[1] + slab.thickness * place.normal[1]))
    for patch in polygons(slab.shape.intersection(box(-0.01, level - reach, 0.01, level + reach))):
        yield box(front, patch.bounds[1] - level, back, patch.bounds[3] - level)


def _callouts(
    drawing: Drawing, row: list[tuple[tuple[float, float], str]], y: float, size: float
) -> None:
    """Write names side by side at height `y`, each with a line to its point."""
    widths = np.array([0.52 * size * (len(name) + 2) for _, name in row])
    middle = (row[0][0][0] + row[-1][0][0]) / 2
    places = np.cumsum(widths) - widths / 2 - widths.sum() / 2 + middle
    for (at, name), x in zip(row, places.tolist(), strict=True):
        drawing.shape(LineString([at, (x, y - np.sign(y) * 0.8 * size)]), stroke=GREY)
        drawing.shape(circle(size / 4, at), INK)
        drawing.text(name, (x, y), size)


def _mark(part: Part) -> str:
    """Return the number that is scored on a part: the last word of its name."""
    return part.name.split()[-1]


def _middle(shape: BaseGeometry) -> tuple[float, float]:
    """Return a point inside the shape, at its centroid if that is inside."""
    inside = shape.centroid if shape.contains(shape.centroid) else shape.point_on_surface()
    return inside.x, inside.y
