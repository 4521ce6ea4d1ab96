"""Traces where a grid of values crosses zero, to a fraction of a pixel, by marching squares.

Coordinates are in pixels, with y down and the first pixel's centre at the origin.
"""

from typing import Any

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import polygons

# In pixels: marching squares cuts a corner off within this distance of its tip.
_CORNER_REACH = 6.0
# The sine of the least turn that counts as a corner, and not as part of a curve.
_LEAST_TURN = 0.25


def trace_areas(field: NDArray[Any], tolerance: float, speck: float = 0) -> BaseGeometry:
    """Return the polygons within which `field` is positive.

    Args:
        tolerance: How far an outline may stray from the traced one.
        speck: The area of the largest island or hole to leave out.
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
            rings = [_simplify_ring(each.exterior, tolerance) for each in (shell, *holes)]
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
    # Each point's place in the ring goes along as its z.
    line = shapely.LineString(np.column_stack([points, np.arange(len(points))]))
    simple = shapely.get_coordinates(line.simplify(tolerance, False), include_z=True)
    return _sharpen_corners(points, simple[:, 2].astype(int)) if len(simple) > 3 else points


def _sharpen_corners(ring: Floats, kept: NDArray[Any]) -> Floats:
    """Extend each two long edges to where they meet, if only a cut-off corner lies between.

    Args:
        ring: The traced points, which end where they start.
        kept: The places in the ring of the simplified outline's points.
    """
    points = ring[kept[:-1]]
    before = np.flatnonzero(np.hypot(*np.diff(ring[kept], axis=0).T) > _CORNER_REACH)
    if len(before) < 3:
        return points
    after, ends = np.roll(before, -1), (before + 1) % len(points)
    through, first = _fit_lines(ring, kept[before], kept[before + 1])
    second, gap = np.roll(first, -1, axis=0), np.roll(through, -1, axis=0) - through
    turn = _cross(first, second)
    sharp = np.abs(turn) > _LEAST_TURN
    tips = through + first * (_cross(gap, second) / np.where(sharp, turn, 1))[:, None]
    stays = np.ones(len(points), dtype=bool)
    for end, start, tip in zip(ends[sharp], after[sharp], tips[sharp], strict=True):
        between = (end + np.arange((start - end) % len(points) + 1)) % len(points)
        if np.hypot(*(points[between] - tip).T).max() < _CORNER_REACH:
            stays[between[:-1]] = False
            points[start] = tip
    return points[stays]


def _fit_lines(ring: Floats, starts: NDArray[Any], ends: NDArray[Any]) -> tuple[Floats, Floats]:
    """Return a point on each stretch of the ring, and its direction, from its halves' means."""
    sums = np.vstack([(0, 0), ring.cumsum(axis=0)])
    # The ends may already be rounding a corner.
    trim = np.minimum(2, (ends - starts) // 4)
    starts, ends = starts + trim, ends + 1 - trim
    middles = (starts + ends) // 2
    first = (sums[middles] - sums[starts]) / (middles - starts)[:, None]
    second = (sums[ends] - sums[middles]) / (ends - middles)[:, None]
    return first, (second - first) / np.hypot(*(second - first).T)[:, None]


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
