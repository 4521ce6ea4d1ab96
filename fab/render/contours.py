"""Turns the curves of a glyph into filled polygons."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import NOTHING, Point

_MOST_STEPS = 64


class FlatteningPen:
    """A fontTools-style pen that turns curves into short lines."""

    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance
        self.contours: list[list[Point]] = []

    def moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def curveTo(self, *points: Point) -> None:
        controls, degree = [self.contours[-1][-1], *points], len(points)
        turns = zip(controls, controls[1:], controls[2:], strict=False)
        bend = max(math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]) for a, b, c in turns)
        needed = math.ceil(math.sqrt(bend * degree * (degree - 1) / (8 * self.tolerance)))
        weights = _bernstein(degree, min(_MOST_STEPS, max(1, needed)))
        self.contours[-1] += map(tuple, (weights @ controls).tolist())

    qCurveTo = curveTo

    def closePath(self) -> None:
        self.lineTo(self.contours[-1][0])


@cache
def _bernstein(degree: int, steps: int) -> Floats:
    """Return the (steps, degree + 1) Bernstein weights of a Bézier curve's control points."""
    t = np.arange(1, steps + 1)[:, None] / steps
    return np.hstack(
        [math.comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)]
    )


def fill_contours(contours: Sequence[Floats]) -> BaseGeometry:
    """Return the area that contours enclose, by the nonzero winding rule."""
    closed = [np.vstack([contour, contour[:1]]) for contour in contours if len(contour) > 2]
    if not closed:
        return NOTHING
    noded = shapely.union_all([shapely.LineString(contour) for contour in closed])
    starts = np.concatenate([contour[:-1] for contour in closed])
    ends = np.concatenate([contour[1:] for contour in closed])
    inside = []
    for cell in shapely.polygonize([noded]).geoms:
        winding = _winding(starts, ends, cell.representative_point().coords[0])
        if winding:
            inside.append(cell)
    return shapely.union_all(inside)


def _winding(starts: Floats, ends: Floats, point: Point) -> int:
    """Return the winding number: edges that pass upward on the point's right, less downward."""
    x, y = point
    passing = (starts[:, 1] <= y) != (ends[:, 1] <= y)
    start, step = starts[passing], ends[passing] - starts[passing]
    crossings = start[:, 0] + (y - start[:, 1]) * step[:, 0] / step[:, 1]
    return int(np.sign(step[crossings > x, 1]).sum())
