"""Line drawings of assemblies, as in a flat-pack manual.

One Illustrator makes all the pictures of a page. Each part is drawn once for each way that it is
seen, and the pictures refer to it, which is what makes thirty of them quick.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from markupsafe import Markup
from numpy.typing import NDArray
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.assembly import Slab
from fab.render.colours import rgb, tint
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
Move = tuple[Slab, Sequence[float] | Floats]


class _Outline(NamedTuple):
    """The points of all a shape's rings, end to end. Edge n leaves point n.

    Attributes:
        points: (n, 2) in mm.
        directions: (n, 2) each edge's unit vector.
        corners: Whether the outline turns sharply at each point.
        real: Whether each edge is the part's own, and not where it was cut into fragments.
        previous: The index of the point before each one, in its ring.
        rings: The index of each ring's first point, and of the one after its last.
    """

    points: Floats
    directions: Floats
    corners: NDArray[np.bool_]
    real: NDArray[np.bool_]
    previous: NDArray[np.intp]
    rings: list[tuple[int, int]]


class Illustrator:
    """Draws all the assembly pictures of one page, which share their parts' drawings."""

    def __init__(self, name: str) -> None:
        """`name` starts the ids of its drawings, and differs from others on the page."""
        self._name = name
        self._numbers: dict[object, int] = {}
        self._drawings: list[str] = []

    def whole(self, slabs: Sequence[Slab], view: View, label: str) -> Markup:
        """Draw the parts in their own colours. `label` is what a screen reader says."""
        return self._picture(slabs, [slab.colour for slab in slabs], [], view, label, slabs)

    def step(
        self,
        placed: Sequence[Slab],
        moves: Sequence[Move],
        view: View,
        label: str,
        around: float | None = None,
    ) -> Markup:
        """Draw new parts on their way to the pale ones, with arrows.

        Args:
            placed: The parts that are already joined.
            moves: Each new part in its place, and the offset in mm at which to show it.
            around: For a close-up, how many mm to show around the new parts and their places.
        """
        pale = [replace(slab, paint=()) if slab.paint else slab for slab in placed]
        new = [replace(slab, placement=slab.placement.moved(offset)) for slab, offset in moves]
        arrows = [(slab, np.asarray(offset, float)) for slab, offset in moves if any(offset)]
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
        """Draw the slabs, framed to hold those in `shown` and `around` mm more."""
        axes = view.axes * _STEPS_PER_MM
        screen = axes[:2].T * (1, -1)
        around *= _STEPS_PER_MM
        points = np.concatenate([slab.corners for slab in shown]) @ screen
        # Reducing is many times quicker along a row than down two columns.
        rows = np.ascontiguousarray(points.T)
        low, high = rows.min(axis=1), rows.max(axis=1)
        size = float((high - low).max()) + 2 * around
        low, high = low - around - size / 50, high + around + size / 50
        known = len(self._drawings)
        window = np.array([(low[0], -high[1]), (high[0], -low[1])])
        fragments = back_to_front(slabs, axes, window)
        uses = [self._use(each, colours[each.source], view, axes) for each in fragments]
        marks = [_arrow(*ends, size / 45) for ends in _arrow_ends(arrows, screen, size / 10)]
        body = Markup(f"<defs>{''.join(self._drawings[known:])}</defs>{''.join(uses)}")
        style = {"stroke": _LINE, "stroke_linejoin": "round", "stroke_width": 0.9 * size / _PIXELS}
        return svg([body, *marks], (*low, *(high - low)), label, fill_rule="evenodd", **style)

    def _use(self, fragment: Fragment, colour: str, view: View, axes: Floats) -> str:
        """Return a `<use>` of the fragment's drawing, which is made if it is new."""
        slab, place = fragment.slab, fragment.slab.placement
        paint = slab.paint and id(slab.paint)
        key = (slab.shape, round(slab.thickness, 3), place.x, place.y, view, paint)
        number = self._numbers.setdefault(key, len(self._drawings))
        if number == len(self._drawings):
            self._drawings.append(f'<g id="{self._name}{number}">{_drawing(fragment, axes)}</g>')
        x, y = (axes[:2] @ place.origin).tolist()
        at = f'href="#{self._name}{number}" x="{x:.0f}" y="{-y:.0f}"'
        return f'<use {at} fill="{colour}" color="{_edge(colour)}"/>'


@lru_cache(maxsize=64)
def _faded(colour: str) -> str:
    return tint(colour, _FADED)


@lru_cache(maxsize=64)
def _edge(colour: str) -> str:
    """Return the colour of the cut sides of a part whose face has this colour."""
    shade = 255 * _EDGE_SHADE * (rgb(colour) / 255) ** _EDGE_POWER
    return "#" + bytes(shade.astype(np.uint8)).hex()


def _arrow_ends(
    moves: list[tuple[Slab, Floats]], screen: Floats, spacing: float
) -> list[tuple[Floats, Floats]]:
    """Return where each arrow starts and ends. Of parts that move together, the first gets one."""
    found: list[tuple[Floats, Floats]] = []
    for slab, offset in moves:
        low, high = slab.box
        way, middle = -offset / np.linalg.norm(offset), (low + high) / 2
        if slab.shape.area < slab.shape.convex_hull.area / 2:  # a ring or an arc
            middle = slab.placement.locate(slab.shape.point_on_surface().coords)[0]
        leading = middle + way * (np.abs(way) @ (high - low)) / 2
        start, end = (leading + offset) @ screen, (leading + offset / 5) @ screen
        same_way = (other for first, other in found if (other - first) @ (end - start) > 0)
        if all(math.dist(end, other) > spacing for other in same_way):
            found.append((start, end))
    return found


def _arrow(start: Floats, end: Floats, head: float) -> Markup:
    back = head * (start - end) / np.linalg.norm(start - end)
    barbs = [end + back + side * np.array([-back[1], back[0]]) / 2 for side in (-1, 1)]
    path = _path([start, end]) + _path([barbs[0], end, barbs[1]])
    return element(
        "path", d=path, fill="none", stroke=_ARROW, stroke_width=head / 5, stroke_linecap="round"
    )


def _path(points: Sequence[Floats]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)


@lru_cache(maxsize=256)
def _outline(shape: Polygon, cuts: Cuts) -> _Outline:
    """Return a shape's outline, less the detail that is too fine to see."""
    plain = shapely.simplify(shape, _DETAIL, preserve_topology=False) or shape
    oriented = shapely.orient_polygons(plain)
    loops = shapely.get_rings(oriented if isinstance(plain, Polygon) else list(oriented.geoms))
    closed, counts = shapely.get_coordinates(loops), shapely.get_num_coordinates(loops)
    # A ring's last point repeats its first.
    kept = np.ones(len(closed), bool)
    kept[counts.cumsum() - 1] = False
    points, steps = closed[kept], (closed[1:] - closed[:-1])[kept[:-1]]
    lengths = np.hypot(steps[:, :1], steps[:, 1:])
    directions = steps / np.where(lengths, lengths, 1)
    ends = (counts - 1).cumsum()
    previous = np.arange(-1, len(points) - 1)
    previous[ends - (counts - 1)] = ends - 1
    corners = (directions * directions[previous]).sum(axis=1) < _CORNER
    real = np.ones(len(points), bool)
    for axis, at in cuts:
        real &= np.abs(points[:, axis] - at) + np.abs(directions[:, axis]) >= 1e-6
    rings = list(pairwise([0, *ends.tolist()]))
    return _Outline(points, directions, corners, real, previous, rings)


def _drawing(fragment: Fragment, axes: Floats) -> str:
    """Return the SVG of the sides that face the eye, in `currentColor`, and of the near face."""
    slab, place = fragment.slab, fragment.slab.placement
    (a, b, eye_x), (c, d, eye_y), (across, down, facing) = (
        np.array([place.x, place.y, slab.thickness * place.normal]) @ axes.T * (1, -1, 1)
    ).tolist()
    faces = [(0.0, 0.0), (across, down)]
    far, near = faces if facing > 0 else reversed(faces)
    outline = _outline(slab.shape, fragment.cuts)
    flat = outline.points[:, :1] * (a, b) + outline.points[:, 1:] * (c, d)
    # The near face's points and then the far one's. Whole numbers are quicker to write.
    points = np.rint(np.concatenate([flat + near, flat + far])).astype(int)
    # The wood lies to the left of a ring, so an edge's outward normal is to its right.
    seen = outline.directions[:, 1] * eye_x > outline.directions[:, 0] * eye_y
    runs, count = _runs(outline, seen & outline.real, outline.corners), len(flat)
    sides = _path_through(points, [run + [n + count for n in run[::-1]] for run in runs], "Z")
    face = _path_through(points, [range(*ring) for ring in outline.rings], "Z")
    drawn = [f'<path fill="currentColor" fill-rule="nonzero" d="{sides}"/>']
    if fragment.cuts:
        lines = _path_through(points, _runs(outline, outline.real, False), "")
        drawn.append(f'<path stroke="none" d="{face}"/><path fill="none" d="{lines}"/>')
    else:
        drawn.append(f'<path d="{face}"/>')
    if facing > 0 and slab.paint:
        # Paint is drawn flat, with y down, and then tilted with the face.
        tilt = f"matrix({a:.4f} {b:.4f} {-c:.4f} {-d:.4f} {near[0]:.1f} {near[1]:.1f})"
        patches = (element("path", d=path_data(shape), fill=colour) for shape, colour in slab.paint)
        drawn.append(element("g", Markup().join(patches), transform=tilt, stroke="none"))
    return "".join(drawn)


def _path_through(points: NDArray[np.int_], lines: Sequence[Sequence[int]], ending: str) -> str:
    """Return the path data of some lines, each given as indexes of whole `points` (n, 2)."""
    template = "".join([f"M%d %d{' %d %d' * (len(line) - 1)}{ending}" for line in lines])
    return template % tuple(points.take(list(chain(*lines)), axis=0).ravel().tolist())


def _runs(
    outline: _Outline, kept: NDArray[np.bool_], breaks: NDArray[np.bool_] | bool
) -> list[list[int]]:
    """Return the points along each stretch of `kept` edges. A stretch also ends at `breaks`."""
    changes = ((kept != kept[outline.previous]) | breaks).nonzero()[0].tolist()
    runs = []
    for first, end in outline.rings:
        stops = changes[bisect_left(changes, first) : bisect_left(changes, end)] or [first]
        runs += [list(range(a, b + 1)) for a, b in pairwise(stops) if kept[a]]
        if kept[stops[-1]]:
            runs.append([*range(stops[-1], end), *range(first, stops[0] + 1)])
    return runs
