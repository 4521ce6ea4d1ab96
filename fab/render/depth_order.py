"""Sorts flat parts that are square to one another from back to front, for the painter's algorithm.

A part that passes through a hole in another is on both sides of it. It is cut at that part's two
faces, and the pieces then have an order, as in the method of Newell, Newell and Sancha (1972).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import polygons

# Parts that overlap by less than this only touch.
_TOUCH = 0.12
# A tab is cut this far inside its host, so that the end of a flush one is still seen.
_SKIN = 0.05
# In thicknesses of a plate. A wider hole is an opening, and no mortise for it.
_WIDEST_SLOT = 6


Cuts = tuple[tuple[int, float], ...]


class Fragment(NamedTuple):
    """All or part of a slab.

    Attributes:
        source: The index of that slab.
        host: The index of the slab in whose hole this piece lies, or -1.
        cuts: The lines that are no true edge, each an axis of its drawing and a place along it.
    """

    slab: Slab
    source: int
    host: int = -1
    cuts: Cuts = ()


def back_to_front(slabs: Sequence[Slab], axes: Floats, window: Floats) -> list[Fragment]:
    """Return the fragments that are in view, in the order in which to paint them.

    Args:
        axes: (3, 3) the picture's right, its up, and the way to the eye.
        window: (2, 2) the picture's lower left and upper right corners.
    """
    fragments = _fragments(slabs)
    low, high = np.array([fragment.slab.box for fragment in fragments]).transpose(1, 0, 2)
    middles, halves = (low + high) / 2 @ axes.T, (high - low) / 2 @ np.abs(axes.T)
    in_view = ((middles + halves)[:, :2] > window[0]) & ((middles - halves)[:, :2] < window[1])
    # A box looks like a hexagon. Two that do not meet have a gap along one of its three sides.
    x, y, z = axes[2].tolist()
    across = np.array([(0, z, -y), (-z, 0, x), (y, -x, 0)])
    at, reach = (low + high) @ across.T, (high - low) @ np.abs(across.T)
    meet = (np.abs(at[:, None] - at) < reach[:, None] + reach).all(axis=2)
    # beyond[a, b, k]: along axis k, a lies wholly on the far side of b.
    beyond = np.where(axes[2] > 0, high[:, None] < low + _TOUCH, low[:, None] > high - _TOUCH)
    farther = beyond.any(axis=2)
    tangled = ~farther & ~farther.T
    hosts, sources = np.array([(fragment.host, fragment.source) for fragment in fragments]).T
    inside = hosts[:, None] == sources
    # Otherwise, go by the axis along which two boxes overlap least for their size.
    shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    least = (shared / np.minimum((high - low)[:, None], high - low)).argmin(axis=2)
    ahead = ((low + high) - (low + high)[:, None]) * axes[2]
    roughly = np.take_along_axis(ahead, least[..., None], axis=2)[..., 0] > _TOUCH
    before = meet & np.where(tangled, inside | (roughly & ~inside.T), farther & ~farther.T)

    @cache
    def outline(index: int) -> Polygon:
        return shapely.linestrings(fragments[index].slab.corners @ axes[:2].T).convex_hull

    @cache
    def overlap(one: int, other: int) -> float:
        return float(outline(one).intersection(outline(other)).area)

    shown = in_view.all(axis=1).tolist()
    return [fragments[index] for index in _in_order(before, overlap) if shown[index]]


def _in_order(before: NDArray[np.bool_], overlap: Callable[[int, int], float]) -> Iterator[int]:
    """Sort topologically (Kahn, 1962), where `before[a, b]` puts a before b.

    A cycle is broken between the two fragments whose `overlap` in the picture is least.
    """
    waiting = before.sum(axis=0).astype(float)
    for _ in range(len(before)):
        while waiting[chosen := int(waiting.argmin())]:
            trail = [chosen]
            while trail[-1] not in trail[:-1]:
                trail.append(int(before[:, trail[-1]].argmax()))
            loop = pairwise(reversed(trail[trail.index(trail[-1]) :]))
            first, second = min(loop, key=lambda pair: overlap(*pair))
            before[first, second] = False
            waiting[second] -= 1
        waiting -= before[chosen]
        before[chosen], waiting[chosen] = False, np.inf
        yield chosen


def _fragments(slabs: Sequence[Slab]) -> list[Fragment]:
    """Cut each slab at the faces of those that it passes through."""
    boxes = np.array([slab.box for slab in slabs])
    low, high = boxes[:, 0], boxes[:, 1]
    overlaps = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    meeting = (overlaps > _TOUCH).all(axis=2) & ~np.eye(len(slabs), dtype=bool)
    normals = np.abs([slab.placement.normal for slab in slabs]).argmax(axis=1)
    thicknesses = np.array([slab.thickness for slab in slabs])
    pieces = [[Fragment(slab, index)] for index, slab in enumerate(slabs)]
    for host in meeting.any(axis=1).nonzero()[0].tolist():
        if not len(holes := _holes(slabs[host].shape, slabs[host].placement)):
            continue
        axis, guests = int(normals[host]), meeting[host].nonzero()[0]
        through = _pass_through(boxes[guests], normals[guests], thicknesses[guests], holes, axis)
        near, far = boxes[host, :, axis].tolist()
        for guest in guests[through].tolist():
            cuts = (_cut(piece, axis, near + _SKIN, far - _SKIN, host) for piece in pieces[guest])
            pieces[guest] = [piece for cut in cuts for piece in cut]
    return [piece for found in pieces for piece in found]


@lru_cache(maxsize=256)
def _holes(shape: Polygon, place: Placement) -> Floats:
    """Return (h, 2, 3) the bounding box of each hole."""
    corners = shapely.bounds(shapely.get_rings(shape)[1:]).reshape(-1, 2)
    return np.sort(place.locate(corners).reshape(-1, 2, 3), axis=1)


def _pass_through(
    boxes: Floats, normals: NDArray[np.intp], thicknesses: Floats, holes: Floats, axis: int
) -> NDArray[np.bool_]:
    """Return whether each of n slabs passes through a hole in a plate, as a rod or as a tab.

    Args:
        boxes: (n, 2, 3) the slabs' bounding boxes.
        normals: (n,) the axis along which each slab's thickness runs.
        thicknesses: (n,) in mm.
        holes: (h, 2, 3) the bounding boxes of the plate's holes.
        axis: The one along which the plate's thickness runs.
    """
    low, high, across = boxes[:, None, 0], boxes[:, None, 1], np.arange(3) != axis
    within = (holes[:, 0] < low + _TOUCH) & (high - _TOUCH < holes[:, 1])
    reaches = ((holes[:, 0] < high) & (low < holes[:, 1]))[..., across].all(axis=2)
    slots = (holes[:, 1] - holes[:, 0]).T[normals] < _WIDEST_SLOT * thicknesses[:, None]
    as_tab = slots & reaches & within[np.arange(len(boxes)), :, normals]
    as_rod = within[..., across].all(axis=2)
    return np.asarray(np.where((normals == axis)[:, None], as_rod, as_tab).any(axis=1))


def _cut(piece: Fragment, axis: int, low: float, high: float, host: int) -> list[Fragment]:
    """Return what lies before, between and beyond two planes that are square to an axis."""
    slab, place = piece.slab, piece.slab.placement
    start, end = slab.box[:, axis].tolist()
    spans = ((start - 1, low, piece.host), (low, high, host), (high, end + 1, piece.host))
    found = []
    for first, last, inside in (s for s in spans if s[0] < end and s[1] > start):
        if first <= start and end <= last:
            return [piece._replace(host=inside)]
        if abs(place.normal[axis]) > 0.5:
            if start < first and last < end:  # a rod, hidden in the hole that it fills
                continue
            ends = (max(first, start), min(last, end))
            near, far = sorted((at - place.origin[axis]) * place.normal[axis] for at in ends)
            length = replace(slab, thickness=far - near, placement=place.moved(near * place.normal))
            found.append(piece._replace(slab=length, host=inside))
            continue
        drawn = int(abs(place.y[axis]) > abs(place.x[axis]))
        way = (place.x, place.y)[drawn][axis]
        near, far = sorted((at - place.origin[axis]) * way for at in (first, last))
        window = (-1e5, near, 1e5, far) if drawn else (near, -1e5, far, 1e5)
        if clipped := _clipped(slab, window):
            cuts = (*piece.cuts, (drawn, near), (drawn, far))
            found.append(Fragment(clipped, piece.source, inside, cuts))
    return found


@lru_cache(maxsize=256)
def _clipped(slab: Slab, window: tuple[float, float, float, float]) -> Slab | None:
    shape = shapely.multipolygons(polygons(shapely.clip_by_rect(slab.shape, *window)))
    return replace(slab, shape=shape) if shape else None
