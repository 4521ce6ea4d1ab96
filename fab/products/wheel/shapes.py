"""The outlines and bought parts that the disc, the face and the stand are all drawn with."""

import math
from collections.abc import Iterable

import numpy as np
import shapely
from shapely import LineString, Polygon

from fab.geometry.arrays import Floats
from fab.geometry.assembly import METAL, Placement, Slab
from fab.geometry.flat import circle, polar
from fab.parts.hardware import Thread
from fab.products.wheel.coordinates import on_dial

STEEL = "#b9c0c8"
DOWEL = "#f3e2c0"


def arc(radius: float, start: float, end: float, step: float = 1.0) -> Floats:
    """Points (n, 2) clockwise from one angle on the dial to another."""
    angles = np.radians(np.linspace(start, end, int(abs(end - start) / step) + 2))
    return np.column_stack([radius * np.sin(angles), radius * np.cos(angles)])


def fan(inner: float, outer: float, start: float, end: float, inner_step: float = 3) -> Polygon:
    """Part of a ring, between two angles on the dial."""
    return shapely.polygons(np.vstack([arc(outer, start, end), arc(inner, end, start, inner_step)]))


def spoke(inner: float, outer: float, degrees: float) -> LineString:
    return LineString([on_dial(inner, degrees), on_dial(outer, degrees)])


def drilled(outline: Polygon, holes: Iterable[Polygon]) -> Polygon:
    return Polygon(outline.exterior, [hole.exterior for hole in holes])


def tube(outside: float, bore: float) -> Polygon:
    return drilled(circle(outside), [circle(bore)])


def hexagon(flats: float) -> Polygon:
    return Polygon([polar(flats / 3**0.5, 60 * corner) for corner in range(6)])


def steel(name: str, shape: Polygon, thickness: float, placement: Placement) -> Slab:
    """A piece of bought hardware."""
    return Slab(name, shape, thickness, placement, STEEL, substance=METAL)


def nut(name: str, thread: Thread, height: float, placement: Placement) -> Slab:
    shape = drilled(hexagon(thread.flats), [circle(thread.diameter)])
    return steel(name, shape, height, placement)


def layers(depth: float, thickness: float) -> int:
    """How many thicknesses of stock it takes to make up `depth`."""
    return math.ceil(depth / thickness - 1e-9)
