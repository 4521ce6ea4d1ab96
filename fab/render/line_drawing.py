"""Line drawings of assemblies, as in a flat-pack manual.

One Illustrator makes all the pictures of a page. Each part is drawn once for each way that it is
seen, and the pictures refer to it, which is what makes thirty of them quick.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from markupsafe import Markup
from numpy.typing import ArrayLike
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.assembly import Slab
from fab.geometry.flat import rings
from fab.render.colours import channels, tint
from fab.render.depth_order import Cuts, Fragment, back_to_front
from fab.render.figure import element, path_data, svg
from fab.render.view import View

_LINE = "#3a2512"
_ARROW = "#c2261b"
# An edge is its face's colour raised to this power and dimmed, which browns wood as a laser does.
_EDGE_POWER, _EDGE_SHADE = 1.8, 0.86
# What is there already is this strong, beside the parts that a step adds.
_FADED = 0.3
# A turn in an outline whose cosine is under this is a corner, and gets a line.
_CORNER = 0.75
# In mm: finer curves cannot be seen.
_DETAIL = 0.12
_PIXELS = 420
_STEPS_PER_MM = 10

# A part that a step adds, and how far from its place it is shown.
Move = tuple[Slab, ArrayLike]


class _Edge(NamedTuple):
    """It leaves a point, which may be a corner. It is true unless it is where a part was cut."""

    x: float
    y: float
    way_x: float
    way_y: float
    corner: bool
    true: bool


class Illustrator:
    def __init__(self, name: str) -> None:
        """`name` starts the ids of its drawings, and differs from others on the page."""
        self._name = name
        self._ids: dict[object, str] = {}
        self._drawings: list[str] = []

    def whole(self, slabs: Sequence[Slab], view: View, label: str) -> Markup:
        """The parts in their own colours."""
        return self._picture(slabs, [slab.colour for slab in slabs], [], view, label, slabs)

    def step(
        self,
        placed: Sequence[Slab],
        moves: Sequence[Move],
        view: View,
        label: str,
        around: float | None = None,
    ) -> Markup:
        """New parts on their way to the pale ones, with arrows.

        With `around`, a close-up that shows only so many mm about the new parts and their places.
        """
        pale = [replace(slab, paint=()) if slab.paint else slab for slab in placed]
        new = [replace(slab, placement=slab.placement.moved(offset)) for slab, offset in moves]
        arrows = [
            (slab, np.asarray(offset, dtype=float)) for slab, offset in moves if np.any(offset)
        ]
        shown = [*new, *(slab for slab, _ in moves), *(pale if around is None else ())]
        colours = [*(_faded(slab.colour) for slab in pale), *(slab.colour for slab in new)]
        return self._picture([*pale, *new], colours, arrows, view, label, shown, around or 0)

    def _picture(
        self,
        slabs: Sequence[Slab],
        colours: Sequence[str],
        arrows: list[tuple[Slab, Floats]],
        view: View,
        label: str,
        shown: Sequence[Slab],
        around: float = 0,
    ) -> Markup:
        axes = view.axes * _STEPS_PER_MM
        screen = axes[:2].T * (1, -1)
        around *= _STEPS_PER_MM
        points = np.concatenate([slab.corners for slab in shown]) @ screen
        size = float(np.ptp(points, axis=0).max()) + 2 * around
        low, high = points.min(axis=0) - around - size / 50, points.max(axis=0) + around + size / 50
        known = len(self._drawings)
        window = np.array([(low[0], -high[1]), (high[0], -low[1])])
        fragments = back_to_front(slabs, axes, window)
        uses = [self._use(each, colours[each.source], view, axes) for each in fragments]
        marks = [_arrow(*ends, size / 45) for ends in _flights(arrows, screen, size / 10)]
        body = Markup(f"<defs>{''.join(self._drawings[known:])}</defs>{''.join(uses)}")
        style = {"stroke": _LINE, "stroke_linejoin": "round", "stroke_width": 0.9 * size / _PIXELS}
        return svg([body, *marks], (*low, *(high - low)), label, fill_rule="evenodd", **style)

    def _use(self, fragment: Fragment, colour: str, view: View, axes: Floats) -> str:
        slab, place = fragment.slab, fragment.slab.placement
        key = (
            slab.shape,
            round(slab.thickness, 3),
            place.x,
            place.y,
            view,
            slab.paint and id(slab.paint),
        )
        if key not in self._ids:
            self._ids[key] = f"{self._name}{len(self._ids)}"
            self._drawings.append(f'<g id="{self._ids[key]}">{_drawing(fragment, axes)}</g>')
        x, y = (axes[:2] @ place.origin).tolist()
        at = f'href="#{self._ids[key]}" x="{x:.0f}" y="{-y:.0f}"'
        return f'<use {at} fill="{colour}" color="{_edge(colour)}"/>'


@lru_cache(maxsize=64)
def _faded(colour: str) -> str:
    return tint(colour, _FADED)


@lru_cache(maxsize=64)
def _edge(colour: str) -> str:
    shade = 255 * _EDGE_SHADE * (channels(colour) / 255) ** _EDGE_POWER
    return "#" + bytes(shade.astype(np.uint8)).hex()


def _flights(
    moves: list[tuple[Slab, Floats]], screen: Floats, spacing: float
) -> list[tuple[Floats, Floats]]:
    """Where each arrow starts and ends. Of parts that travel together, only the first gets one."""
    found: list[tuple[Floats, Floats]] = []
    for slab, offset in moves:
        way, middle = -offset / np.linalg.norm(offset), slab.box.mean(axis=0)
        if slab.shape.area < slab.shape.convex_hull.area / 2:  # a ring or an arc
            middle = slab.placement.locate(slab.shape.point_on_surface().coords)[0]
        leading = middle + way * (np.abs(way) @ np.ptp(slab.box, axis=0)) / 2
        start, end = (leading + offset) @ screen, (leading + offset / 5) @ screen
        same_way = (other for first, other in found if (other - first) @ (end - start) > 0)
        if all(np.linalg.norm(end - other) > spacing for other in same_way):
            found.append((start, end))
    return found


def _arrow(start: Floats, end: Floats, head: float) -> Markup:
    back = head * (start - end) / np.linalg.norm(start - end)
    barbs = [end + back + side * np.array([-back[1], back[0]]) / 2 for side in (-1, 1)]
    path = _path([start.tolist(), end.tolist()]) + _path(
        [barbs[0].tolist(), end.tolist(), barbs[1].tolist()]
    )
    return element(
        "path", d=path, fill="none", stroke=_ARROW, stroke_width=head / 5, stroke_linecap="round"
    )


def _path(points: Sequence[Sequence[float]]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)


@lru_cache(maxsize=256)
def _outlines(shape: Polygon, cuts: Cuts) -> list[list[_Edge]]:
    """Plain lists, since the rings are many and mostly too short for numpy to pay."""
    found = []
    plain = shapely.simplify(shape, _DETAIL, preserve_topology=False)
    for ring in rings(shapely.orient_polygons(plain or shape)):
        points = ring.tolist()
        steps = [(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in pairwise([*points, points[0]])]
        ways = [(x / length, y / length) for x, y in steps for length in [math.hypot(x, y) or 1]]
        edges = []
        for (x, y), way, before in zip(points, ways, [ways[-1], *ways], strict=False):
            corner = way[0] * before[0] + way[1] * before[1] < _CORNER
            cut = cuts and any(abs((x, y)[k] - at) + abs(way[k]) < 1e-6 for k, at in cuts)
            edges.append(_Edge(x, y, *way, corner, not cut))
        found.append(edges)
    return found


def _drawing(fragment: Fragment, axes: Floats) -> str:
    """The edges that are turned to the eye, in `currentColor`, and then the near face."""
    slab, place = fragment.slab, fragment.slab.placement
    (a, b, eye_x), (c, d, eye_y), (across, down, facing) = (
        np.array([place.x, place.y, slab.thickness * place.normal]) @ axes.T * (1, -1, 1)
    ).tolist()
    faces = [(0.0, 0.0), (across, down)]
    (far_x, far_y), (near_x, near_y) = faces if facing > 0 else reversed(faces)
    walls, face, lines = [], [], []
    for edges in _outlines(slab.shape, fragment.cuts):
        # Whole numbers are written several times sooner than decimals.
        points = [(a * edge.x + c * edge.y, b * edge.x + d * edge.y) for edge in edges]
        near = [f"{round(x + near_x)} {round(y + near_y)}" for x, y in points]
        # The wood lies to the left of a ring, so an edge's outward normal is to its right.
        seen = [edge.true and edge.way_y * eye_x > edge.way_x * eye_y for edge in edges]
        for run in _runs(seen, [edge.corner for edge in edges]):
            far = (
                f"{round(points[n][0] + far_x)} {round(points[n][1] + far_y)}"
                for n in reversed(run)
            )
            walls.append(f"M{' '.join(near[n] for n in run)} {' '.join(far)}Z")
        face.append(f"M{' '.join(near)}Z")
        if fragment.cuts:
            runs = _runs([edge.true for edge in edges], [False] * len(edges))
            lines += [f"M{' '.join(near[n] for n in run)}" for run in runs]
    drawn = [f'<path fill="currentColor" fill-rule="nonzero" d="{"".join(walls)}"/>']
    if fragment.cuts:
        drawn.append(
            f'<path stroke="none" d="{"".join(face)}"/><path fill="none" d="{"".join(lines)}"/>'
        )
    else:
        drawn.append(f'<path d="{"".join(face)}"/>')
    if facing > 0 and slab.paint:
        # Paint is drawn flat, with y down, and then tilted with the face.
        tilt = f"matrix({a:.4f} {b:.4f} {-c:.4f} {-d:.4f} {near_x:.1f} {near_y:.1f})"
        patches = (element("path", d=path_data(shape), fill=colour) for shape, colour in slab.paint)
        drawn.append(element("g", Markup().join(patches), transform=tilt, stroke="none"))
    return "".join(drawn)


def _runs(kept: list[bool], broken: list[bool]) -> Iterator[list[int]]:
    """The points along each stretch of a ring's kept edges. Edge n leaves point n."""
    count = len(kept)
    starts = [n for n in range(count) if kept[n] and (broken[n] or not kept[n - 1])]
    for start in starts or [0] * all(kept):
        run = [start, (start + 1) % count]
        while kept[run[-1]] and not broken[run[-1]] and run[-1] != start:
            run.append((run[-1] + 1) % count)
        yield run
