"""Chooses the angles at which a shape is worth trying on a sheet."""

import math

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.flat import as_circle

Size = tuple[float, float]

# Lengths that differ by less than this are equal.
TOLERANCE = 1e-6
# A side shorter than this share of the way round is a step along a curve, not worth lying on.
_SHORTEST_SIDE_SHARE = 0.12
_MOST_ANGLES = 3
_SAME_ANGLE = 3.0
# A part stays square to the grain unless a tilt shrinks its box to this share.
_WORTH_TILTING = 0.93
_ALL_ANGLES = np.arange(0, 180, 0.5)


def rotate(points: Floats, degrees: float) -> Floats:
    """Rotate points (n, 2) anticlockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def degrees_apart(one: float, other: float) -> float:
    """Return the angle between lines in these two directions, from 0 to 90."""
    return abs(math.remainder(one - other, 180))


def fits(shape: Polygon, room: Size) -> bool:
    """Return whether `shape` goes into a rectangle of this size at some angle."""
    left, bottom, right, top = shape.bounds
    fits_as_drawn = right - left <= room[0] and top - bottom <= room[1]
    return bool(fits_as_drawn or candidate_angles(shape, room))


def candidate_angles(shape: Polygon, room: Size, asked: float | None = None) -> list[float]:
    """Return the best few angles under 180 degrees at which `shape` fits in `room`.

    The tightest comes first: the smallest bounding box has a side along an edge of the convex hull
    (Freeman and Shapira, 1975). Half a turn more fits just as well.

    Args:
        asked: The angle that the grain requires. Only that is returned, or the nearest that fits.
    """
    hull = shapely.get_coordinates(shape.convex_hull)
    if asked is not None:
        found = _angles_that_fit(hull, [asked % 180], room)
        found = found or _angles_that_fit(hull, _ALL_ANGLES, room) + candidate_angles(shape, room)
        return sorted(found, key=lambda angle: degrees_apart(angle, asked))[:1]
    if as_circle(shape.exterior):
        return [0.0] if _angles_that_fit(hull, [0.0], room) else []
    sides = np.diff(hull, axis=0)
    lengths = np.hypot(*sides.T)
    level = np.round(-np.degrees(np.arctan2(sides[:, 1], sides[:, 0])), 9) % 90
    areas = _box_areas(hull, level)
    longest = np.argsort(-lengths.round(6), kind="stable")
    chosen = [min(areas, key=areas.__getitem__)]
    if areas[chosen[0]] > _WORTH_TILTING * areas[0.0]:
        chosen = [0.0]
    for angle in level[longest][lengths[longest] > _SHORTEST_SIDE_SHARE * lengths.sum()]:
        if all(abs((angle - other + 45) % 90 - 45) > _SAME_ANGLE for other in chosen):
            chosen.append(angle)
    square = [angle + turn for angle in chosen[:_MOST_ANGLES] for turn in (0, 90)]
    if found := _angles_that_fit(hull, square, room):
        return found
    found = _angles_that_fit(hull, np.concatenate([_ALL_ANGLES, level, level + 90]), room)
    return sorted(found, key=_box_areas(hull, np.array(found)).__getitem__)[:1]


def _extents(hull: Floats, degrees: ArrayLike) -> tuple[Floats, Floats]:
    """Return the widths and heights of the hull's bounding boxes at these angles."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.ptp(hull @ [cos, -sin], axis=0), np.ptp(hull @ [sin, cos], axis=0)


def _box_areas(hull: Floats, degrees: Floats) -> dict[float, float]:
    """Return the area of the hull's bounding box at 0 and at each of these angles."""
    tried = [0.0, *degrees.tolist()]
    widths, heights = _extents(hull, tried)
    return dict(zip(tried, (widths * heights).round(2).tolist(), strict=True))


def _angles_that_fit(hull: Floats, degrees: ArrayLike, room: Size) -> list[float]:
    widths, heights = _extents(hull, degrees)
    inside = (widths <= room[0] + TOLERANCE) & (heights <= room[1] + TOLERANCE)
    return [float(angle) for angle in np.asarray(degrees)[inside]]
