"""Cutters for marks that a filament printer makes without supports. z is up.

A slicer supports whatever juts more than half a line beyond the layer below. So from every point
of a pocket's ceiling, plastic must lead downward at a least slope, here called the pitch.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import Manifold, Mesh64, OpType
from shapely.geometry.base import BaseGeometry

from fab.export.solid.engrave import PROUD, Mark, straight_cutter
from fab.geometry.arrays import Floats, Ints
from fab.geometry.flat import rings

# A ramp needs this many degrees between itself and its face, or it leaves no pocket.
LEAST_RAMP = 4.0
# Ramps overlap their walls by this much, in mm, so that no two surfaces coincide.
_OVERLAP = 0.02
# Half the width of the ramp under a point that hangs down, such as the notch of a V.
_RIB_HALF_WIDTH = 0.2
# A slicer shuts any gap under 0.1 mm at once. Ceilings are steeper by this, where there is room.
_SPARE_DEGREES = 10.0
_ROOF_STEP = 0.5


def pocket_cutter(mark: Mark, depth: float, pitch: float) -> Manifold:
    """Return the cutter in the mark's own frame, where the face is z = 0.

    Args:
        depth: In mm.
        pitch: The least slope of a ceiling, in degrees from level.
    """
    place, shape = mark.placement, mark.outline
    slope = math.degrees(math.acos(np.clip(-place.normal[2], -1, 1)))
    safe = max(pitch, min(pitch + _SPARE_DEGREES, 45))
    if slope < 1:
        return _roofed_pocket(shape, depth, safe)
    if not pitch + LEAST_RAMP <= slope < 90 + safe:
        return straight_cutter(mark, depth)
    pitch = float(np.interp(slope - pitch, (_SPARE_DEGREES, 3 * _SPARE_DEGREES), (pitch, safe)))
    rise = np.array([place.x[2], place.y[2]])
    gradient = math.tan(math.radians(min(slope - pitch, 85)))
    ramps = [
        _ramp(overhang, rise / np.linalg.norm(rise), gradient, depth)
        for ring in rings(shape)
        for overhang in _find_overhangs(ring, rise, pitch)
    ]
    return Manifold.batch_boolean([straight_cutter(mark, depth), *ramps], OpType.Subtract)


def _find_overhangs(ring: Floats, rise: Floats, pitch: float) -> Iterator[Floats]:
    """Yield the stretches of an outline with plastic above and too little slope to hold it.

    Each runs leftward. `rise` is the height gained for each mm along x and along y.
    """
    left = np.array([-rise[1], rise[0]]) / np.linalg.norm(rise)
    steps = np.roll(ring, -1, axis=0) - ring
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    climbs = steps @ rise
    flat = (steps @ left > 0) & (np.abs(climbs) < math.sin(math.radians(pitch)))
    for first in np.flatnonzero(flat & ~np.roll(flat, 1)):
        count = int(np.roll(flat, -first).argmin())
        overhang = np.roll(ring, -first, axis=0)[: count + 1]
        yield np.vstack(
            [overhang[0] - _OVERLAP * left, overhang[1:-1], overhang[-1] + _OVERLAP * left]
        )
    before = np.roll(steps, 1, axis=0)
    juts = before[:, 0] * steps[:, 1] < before[:, 1] * steps[:, 0]
    lowest = (np.roll(climbs, 1) < 0) & (climbs > 0)
    for tip in ring[juts & lowest & ~flat & ~np.roll(flat, 1)]:
        yield np.array([tip - _RIB_HALF_WIDTH * left, tip + _RIB_HALF_WIDTH * left])


def _ramp(overhang: Floats, uphill: Floats, gradient: float, depth: float) -> Manifold:
    """Return the plastic that stays under an overhang: a wedge from the face down to the floor."""
    floor = depth + _OVERLAP
    section = np.array(
        [
            [*(_OVERLAP * uphill), 2 * _OVERLAP * gradient],
            [*(-(_OVERLAP + floor / gradient) * uphill), -floor],
            [*(_OVERLAP * uphill), -floor],
        ]
    )
    vertices = (np.column_stack([overhang, np.zeros(len(overhang))])[:, None] + section).reshape(
        -1, 3
    )
    last = len(vertices) - 3
    here = np.arange(last)
    beside = here - here % 3 + (here + 1) % 3
    sides = [np.column_stack(t) for t in ((here, here + 3, beside), (beside, here + 3, beside + 3))]
    return _to_manifold(vertices, np.vstack([*sides, (0, 1, 2), (last, last + 2, last + 1)]))


def _roofed_pocket(shape: BaseGeometry, depth: float, pitch: float) -> Manifold:
    """Return a cutter for the face on the bed, with a ridged roof along each stroke.

    The ridge is the chordal axis (Prasad, 1997): the strokes are cut into constrained Delaunay
    triangles, and the middle of each cut is raised.
    """
    gradient, eaves = math.tan(math.radians(pitch)), 2 * depth / 3
    pieces = shapely.constrained_delaunay_triangles(shapely.segmentize(shape, _ROOF_STEP))
    corners = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3]
    flat, numbers = np.unique(corners.reshape(-1, 2), axis=0, return_inverse=True)
    tops, count = numbers.reshape(-1, 3).tolist(), len(flat)
    sides = {(t[i - 1], t[i]) for t in tops for i in range(3)}
    points = [(x, y, z) for z in (-eaves, PROUD) for x, y in flat.tolist()]
    ridges: dict[frozenset[int], int] = {}

    def add_ridge_point(*around: int) -> int:
        """Return the index of a point amid these, high enough to slope down to each."""
        if frozenset(around) not in ridges:
            near = np.array([points[number] for number in around])
            middle = near[:, :2].mean(axis=0)
            heights = near[:, 2] - gradient * np.linalg.norm(near[:, :2] - middle, axis=1)
            ridges[frozenset(around)] = len(points)
            points.append((*middle, heights.min()))
        return ridges[frozenset(around)]

    triangles = [(a + count, b + count, c + count) for a, b, c in tops]
    for top in tops:
        border = []
        for a, b in zip(top, top[1:] + top[:1], strict=True):
            border.append(a)
            if (b, a) in sides:
                border.append(add_ridge_point(a, b))
            else:
                triangles += [(a, b, b + count), (a, b + count, a + count)]
        cuts = [number for number in border if number >= count]
        peak = cuts[0] if len(cuts) in (1, 2) else add_ridge_point(*(cuts or border))
        fan = ((peak, border[i], border[i - 1]) for i in range(len(border)))
        triangles += [facet for facet in fan if peak not in facet[1:]]
    return _to_manifold(np.array(points), np.array(triangles))


def _to_manifold(vertices: Floats, triangles: Ints) -> Manifold:
    return Manifold(Mesh64(vertices, triangles.astype(np.uint64)))
