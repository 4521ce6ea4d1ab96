"""Shaded pictures for the report: the finished wheel, and the same pulled apart."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from fab.core.colours import INK
from fab.core.drawing import element, svg
from fab.core.geometry import Floats, Slab
from fab.solid.picture import Picture, View, draw_slabs
from fab.wheel.assembly import Wheel

# How far each kind of part moves back and up, in diameters.
_APART = {
    "foot": (0.0, -0.30),
    "beam": (0.0, -0.16),
    "rib": (0.16, 0.0),
    "post": (-0.10, 0.0),
    "mast": (0.02, 0.10),
    "spine": (0.20, 0.16),
    "jaw": (0.20, 0.16),
    "flapper": (0.20, 0.06),
    "pointer": (0.08, 0.16),
    "screw": (0.20, 0.16),
}
_DISC_FORWARD = 0.95
_RING_STEP = 0.075
_TEXT = 17.0


def finished(wheel: Wheel, size: int = 560) -> Picture:
    return draw_slabs(wheel.slabs, View(28, 10), size)


def exploded(wheel: Wheel) -> Markup:
    """Every part moved the way it comes off, and named. The axle has a picture of its own."""
    holder, diameter = wheel.frame.holder, wheel.spec.diameter
    moved = [
        replace(slab, placement=slab.placement.moved(diameter * _offset(slab, wheel)))
        for slab in (*wheel.turning, *wheel.standing, *holder.screws, holder.flapper)
    ]
    picture = draw_slabs(moved, View(58, 14), 760)
    # The part of each kind that is nearest to its column of names takes the name.
    spots: dict[str, Floats] = {}
    for slab in sorted(moved, key=lambda slab: _spot(slab)[0]):
        kind = _kind(slab)
        if kind == "peg":
            spots.setdefault(kind, picture.pixels(_spot(slab)))
        elif kind not in ("screw", "hub pin", "disc"):
            spots[kind] = picture.pixels(_spot(slab))
    content = [element("image", href=picture.uri, width=picture.width, height=picture.height)]
    margin = 6 * _TEXT
    for names, x, anchor in _columns(spots, picture.width):
        heights = _unclashed([float(spots[name][1]) for name in names])
        for name, y in zip(names, heights, strict=True):
            (px, py), gap = spots[name].tolist(), 6 if anchor == "start" else -6
            content += [
                element("line", x1=px, y1=py, x2=x, y2=y, stroke=INK, stroke_width=0.7),
                element("circle", cx=px, cy=py, r=2.5, fill=INK),
                element("text", name, x=x + gap, y=y + 5, text_anchor=anchor, font_size=_TEXT),
            ]
    box = (-margin / 2, 0, picture.width + 1.5 * margin, picture.height)
    return svg(content, box, "The wheel pulled apart", fill=INK)


def _kind(slab: Slab) -> str:
    if slab.name.startswith("hub"):
        return "hub pin" if slab.name == "hub pin" else "hub rings"
    return slab.name.split()[0]


def _offset(slab: Slab, wheel: Wheel) -> Floats:
    kind = _kind(slab)
    if kind in _APART:
        aside = {"jaw": 0.09, "screw": 0.09 * (slab.name == "screw nut"), "flapper": 0.03}
        return np.array([aside.get(kind, 0.0), *_APART[kind]])
    back = {"peg": -0.08, "disc": 0.0, "backer": 0.1, "hub pin": -0.14}.get(kind)
    if back is None:
        step = min(_RING_STEP, 0.25 / wheel.hub.rings)
        back = 0.30 + step * int(slab.name.split()[-1])
    return np.array([0.0, back - _DISC_FORWARD, 0.0])


def _spot(slab: Slab) -> Floats:
    point = slab.shape.point_on_surface()
    return np.asarray(slab.placement.locate(point.coords, slab.thickness)[0])


def _columns(spots: dict[str, Floats], width: int) -> list[tuple[list[str], float, str]]:
    names = sorted(spots, key=lambda name: spots[name][1])
    left = [name for name in names if name == "peg"]
    return [(left, 0.0, "end"), ([name for name in names if name not in left], width, "start")]


def _unclashed(heights: list[float]) -> list[float]:
    spaced: list[float] = []
    for height in heights:
        spaced.append(max(height, spaced[-1] + 1.4 * _TEXT if spaced else _TEXT))
    return spaced
