"""The angles at which a shape is worth trying on a sheet."""

import math

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.flat import as_circle

Size = tuple[float, float]

# Lengths that differ by less than this are equal.
SLACK = 1e-6
# A side shorter than this share of the way round is a step along a curve, not worth lying on.
_LEAST_SIDE = 0.12
_MOST_ANGLES = 3
_SAME_ANGLE = 3.0
# A part stays square to the grain unless a tilt shrinks its box to this share.
_WORTH_TILTING = 0.93
_SWEEP = np.arange(0, 180, 0.5)


def turned(points: Floats, degrees: float) -> Floats:
    """Points (n, 2), turned anticlockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def degrees_apart(one: float, other: float) -> float:
    """The angle between two lines, from 0 to 90."""
    return abs(math.remainder(one - other, 180))


def fits(shape: Polygon, room: Size) -> bool:
    """Whether `shape` goes into a rectangle of this size at any angle."""
    return bool(angles(shape, room))


def angles(shape: Polygon, room: Size, asked: float | None = None) -> list[float]:
    """The best few angles under 180 degrees at which `shape` fits in `room`, tightest first.

    Half a turn more fits just as well. If the grain asks for an angle, there is only that one, or
    the nearest to it that fits.
    """
    hull = shapely.get_coordinates(shape.convex_hull)
    if asked is not None:
        found = _fitting(hull, [asked % 180], room)
        found = found or _fitting(hull, _SWEEP, room) + angles(shape, room)
        return sorted(found, key=lambda angle: degrees_apart(angle, asked))[:1]
    if as_circle(shape.exterior):
        return [0.0] if _fitting(hull, [0.0], room) else []
    sides = np.diff(hull, axis=0)
    lengths = np.hypot(*sides.T)
    level = np.round(-np.degrees(np.arctan2(sides[:, 1], sides[:, 0])), 9) % 90
    areas = _box_areas(hull, level)
    longest = np.argsort(-lengths.round(6), kind="stable")
    chosen = [min(areas, key=areas.__getitem__)]
    if areas[chosen[0]] > _WORTH_TILTING * areas[0.0]:
        chosen = [0.0]
    for angle in level[longest][lengths[longest] > _LEAST_SIDE * lengths.sum()]:
        if all(abs((angle - other + 45) % 90 - 45) > _SAME_ANGLE for other in chosen):
            chosen.append(angle)
    square = [angle + turn for angle in chosen[:_MOST_ANGLES] for turn in (0, 90)]
    if found := _fitting(hull, square, room):
        return found
    found = _fitting(hull, np.concatenate([_SWEEP, level, level + 90]), room)
    return sorted(found, key=_box_areas(hull, np.array(found)).__getitem__)[:1]


def _extents(hull: Floats, degrees: ArrayLike) -> tuple[Floats, Floats]:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.ptp(hull @ [cos, -sin], axis=0), np.ptp(hull @ [sin, cos], axis=0)


def _box_areas(hull: Floats, degrees: Floats) -> dict[float, float]:
    tried = [0.0, *degrees.tolist()]
    widths, heights = _extents(hull, tried)
    return dict(zip(tried, (widths * heights).round(2).tolist(), strict=True))


def _fitting(hull: Floats, degrees: ArrayLike, room: Size) -> list[float]:
    widths, heights = _extents(hull, degrees)
    inside = (widths <= room[0] + SLACK) & (heights <= room[1] + SLACK)
    return [float(angle) for angle in np.asarray(degrees)[inside]]
