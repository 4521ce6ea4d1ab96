"""Traces where a grid of values crosses zero, to a fraction of a pixel, by marching squares.

Coordinates are in pixels, with y down and the first pixel's centre at the origin.
"""

import math
from collections.abc import Iterator
from typing import Any

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import polygons

# In pixels: how far an edge that leads to a corner may stray from straight, and its least length.
_STRAIGHT = 0.7
_SHORTEST_EDGE = 6.0
# In traced points: those next to a corner that are bent by it, and those that give its direction.
_BENT_POINTS = 4
_FITTED_POINTS = 30
# In degrees, the angles that count as corners.
_SHARPEST, _BLUNTEST = 10, 145
# In pixels: a corner is lost where it is narrower than this.
_THINNEST = 1.8


def trace_areas(field: NDArray[Any], tolerance: float, speck: float, sharp: bool) -> BaseGeometry:
    """Return the polygons within which `field` is positive.

    Args:
        tolerance: How far an outline may stray from the traced one.
        speck: The area of the largest island or hole to leave out.
        sharp: Whether to put back the corners that marching squares cut off.
    """
    rows, columns = (np.flatnonzero((field > 0).any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return shapely.MultiPolygon()
    top, left = max(rows[0] - 1, 0), max(columns[0] - 1, 0)
    window = field[top : rows[-1] + 2, left : columns[-1] + 2]
    traced: Any = contourpy.contour_generator(z=window, fill_type="OuterOffset").filled(0, np.inf)
    shapes, corner = [], np.array([left, top])
    for points, starts in zip(*traced, strict=True):
        shell, *holes = (shapely.Polygon(ring) for ring in np.split(points + corner, starts[1:-1]))
        if shell.area > speck:
            # Shapes that abut leave a seam of under a pixel, which is no real gap.
            holes = [hole for hole in holes if hole.area > max(speck, hole.length / 3)]
            simplify = _simplify_ring if sharp else shapely.simplify
            rings = [simplify(each.exterior, tolerance) for each in (shell, *holes)]
            shapes.append(shapely.Polygon(rings[0], rings[1:]))
    whole = shapely.MultiPolygon(shapes)
    if not whole.is_valid:
        whole = shapely.make_valid(whole, method="structure", keep_collapsed=False)
    return shapely.MultiPolygon(polygons(whole))


def trace_lines(field: NDArray[Any], where: NDArray[np.bool]) -> list[BaseGeometry]:
    """Return the lines along which `field` is zero, among the pixels that `where` marks."""
    if not where.any():
        return []
    masked = np.ma.masked_array(field, ~where)
    lines: Any = contourpy.contour_generator(z=masked, line_type="Separate").lines(0)
    return [shapely.LineString(line) for line in lines if len(line) > 1]


def _simplify_ring(ring: BaseGeometry, tolerance: float) -> Floats:
    """Return fewer points, with the corners that marching squares cut off put back."""
    points = shapely.get_coordinates(ring)[:-1]
    # Start at a point that would be kept anyway.
    points = np.roll(points, -np.hypot(*(points - points.mean(axis=0)).T).argmax(), axis=0)
    points = np.vstack([points, points[:1]])
    kept = _douglas_peucker(points, tolerance)[:-1]
    if len(kept) < 3:
        return points
    by_place = dict(zip(kept.tolist(), points[kept], strict=True))
    for places, tip in _find_corners(points):
        for place in places:
            by_place.pop(place, None)
        first, middle, last = places[0], places[len(places) // 2], places[-1]
        by_place |= {first: points[first], middle: tip, last: points[last]}
    return np.array([by_place[place] for place in sorted(by_place)])


def _douglas_peucker(points: Floats, tolerance: float) -> NDArray[Any]:
    """Return the places of the points that a simplified line keeps."""
    # Each point's place goes along as its z.
    line = shapely.LineString(np.column_stack([points, np.arange(len(points))]))
    simple = line.simplify(tolerance, preserve_topology=False)
    return np.asarray(shapely.get_coordinates(simple, include_z=True)[:, 2], dtype=int)


def _find_corners(ring: Floats) -> Iterator[tuple[list[int], Floats]]:
    """Yield the places of the points that round each corner off, and where its two edges meet."""
    count, coarse = len(ring) - 1, _douglas_peucker(ring, _STRAIGHT)
    is_long = np.hypot(*np.diff(ring[coarse], axis=0).T) > _SHORTEST_EDGE
    starts, ends = coarse[:-1][is_long], coarse[1:][is_long]
    if len(starts) < 3:
        return
    bent = np.minimum(_BENT_POINTS, (ends - starts) // 4)
    starts, ends = starts + bent, ends - bent
    fitted = np.minimum(_FITTED_POINTS, ends - starts)
    before, incoming = _fit_lines(ring, ends - fitted, ends)
    starts, fitted = np.roll(starts, -1), np.roll(fitted, -1)
    after, outgoing = _fit_lines(ring, starts, starts + fitted)
    angles = np.degrees(np.arccos(np.clip(-(incoming * outgoing).sum(axis=1), -1, 1)))
    spans = (starts - ends) % count
    for n in np.flatnonzero((angles > _SHARPEST) & (angles < _BLUNTEST)):
        along = _cross(after[n] - before[n], outgoing[n]) / _cross(incoming[n], outgoing[n])
        tip = before[n] + along * incoming[n]
        places = (ends[n] + np.arange(spans[n] + 1)) % count
        distances = np.hypot(*(ring[places] - tip).T)
        # A corner that is rounded by more than this was drawn so.
        lost = _THINNEST / 2 / math.tan(math.radians(angles[n] / 2))
        if distances.min() < lost and distances.max() < lost + _SHORTEST_EDGE + _BENT_POINTS:
            yield places.tolist(), tip


def _fit_lines(ring: Floats, starts: NDArray[Any], ends: NDArray[Any]) -> tuple[Floats, Floats]:
    """Return a point on each stretch of the ring, and its direction, from its halves' means."""
    sums = np.vstack([(0, 0), ring.cumsum(axis=0)])
    middles = (starts + ends + 1) // 2
    first = (sums[middles] - sums[starts]) / (middles - starts)[:, None]
    second = (sums[ends + 1] - sums[middles]) / (ends + 1 - middles)[:, None]
    return first, (second - first) / np.hypot(*(second - first).T)[:, None]


def _cross(first: Floats, second: Floats) -> float:
    return float(first[0] * second[1] - first[1] * second[0])
