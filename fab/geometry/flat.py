"""Makes and takes apart flat shapes, in millimetres with y up."""

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats

Point = tuple[float, float]

NOTHING = Polygon()
# The colour of bare wood in pictures.
PLYWOOD = "#e3c398"

# The most that a circle's polygon strays from the circle, and the fewest sides it has.
CHORD_ERROR = 0.005
_FEWEST_SIDES = 32


def circle(diameter: float, centre: Point = (0.0, 0.0)) -> Polygon:
    """Return a disc. Its ring is written as a true circle, so long as nothing cuts into it."""
    radius = diameter / 2
    needed = math.pi / math.acos(max(0.0, 1 - CHORD_ERROR / radius))
    sides = max(_FEWEST_SIDES, 4 * math.ceil(needed / 4))
    return shapely.polygons(radius * _unit_ring(sides) + centre)


@lru_cache(maxsize=64)
def _unit_ring(sides: int) -> Floats:
    angles = np.linspace(0, math.tau, sides, False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def as_circle(ring: LinearRing) -> tuple[Point, float] | None:
    """Return the centre and radius of a ring made by `circle`, however moved, or else None."""
    closed = shapely.get_coordinates(ring)
    if len(closed) <= _FEWEST_SIDES:
        return None
    sides = np.hypot(*(closed[1:] - closed[:-1]).T)
    if sides.max() - sides.min() > 1e-6:
        return None
    centre = closed[:-1].mean(axis=0)
    radii = np.hypot(*(closed - centre).T)
    if radii.max() - radii.min() > 1e-6:
        return None
    return (float(centre[0]), float(centre[1])), float(radii.mean())


def rectangle(
    width: float, height: float, centre: Point = (0.0, 0.0), corner: float = 0.0
) -> Polygon:
    """Return a rectangle, with its corners rounded to the radius `corner`."""
    x, y = centre
    across, up = width / 2 - corner, height / 2 - corner
    inner = shapely.box(x - across, y - up, x + across, y + up)
    return inner.buffer(corner, quad_segs=12) if corner else inner


def polar(radius: float, degrees: float) -> Point:
    """Return the point at this angle anticlockwise from the x axis."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """Return the polygons in any geometry, without the stray lines that overlays leave."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons(part)]


def rings(shape: BaseGeometry) -> list[Floats]:
    """Return every outline and hole of a shape as points (n, 2), with the first not repeated."""
    found = shapely.get_rings(polygons(shape)) if not shape.is_empty else ()
    return [shapely.get_coordinates(ring)[:-1] for ring in found]
