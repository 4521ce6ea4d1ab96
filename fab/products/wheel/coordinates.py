"""Where things sit. x is to the right, z up from the table, and y back from the disc's back."""

import math
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import Point, polar


def facing_front(back: float, z: float = 0.0, x: float = 0.0) -> Placement:
    """For a part with its engraved side to the player and its other side at y = `back`."""
    return Placement((x, back, z), (1, 0, 0), (0, 0, 1))


def facing_back(front: float, z: float) -> Placement:
    """For a part engraved on the far side. Draw it as seen from the front, then `mirrored`."""
    return Placement((0, front, z), (-1, 0, 0), (0, 0, 1))


def facing_right(left: float, y: float = 0.0, z: float = 0.0) -> Placement:
    """For a part drawn in side view, with the player on the left."""
    return Placement((left, y, z), (0, 1, 0), (0, 0, 1))


def facing_left(right: float) -> Placement:
    """For a part engraved on the left. Draw it as for `facing_right`, then `mirrored`."""
    return Placement((right, 0, 0), (0, -1, 0), (0, 0, 1))


def facing_up(under: float) -> Placement:
    """For a part drawn as seen from above, with the player at the bottom."""
    return Placement((0, 0, under))


def laid_down(slab: Slab, back: float = 0.0, face_up: bool = True) -> Slab:
    """Tipped backward until the plane y = `back` lies on the table, or else tipped forward."""
    place, way = slab.placement, 1 if face_up else -1
    origin, x, y = ((a, way * c, -way * b) for a, b, c in (place.origin, place.x, place.y))
    return replace(slab, placement=Placement(origin, x, y).moved((0, 0, way * back)))


def turned(slab: Slab, radians: float) -> Slab:
    """A slab whose origin is on the axle, turned anticlockwise as seen from the front."""
    cos, sin = math.cos(radians), math.sin(radians)
    place = slab.placement
    x, y = ((a * cos - c * sin, b, a * sin + c * cos) for a, b, c in (place.x, place.y))
    return replace(slab, placement=Placement(place.origin, x, y))


def mirrored(shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points * (-1, 1))


def both_sides(shape: BaseGeometry) -> BaseGeometry:
    return shape.union(mirrored(shape))


def on_dial(radius: float, degrees: float) -> Point:
    """The point at this angle clockwise from the top."""
    return polar(radius, 90 - degrees)
