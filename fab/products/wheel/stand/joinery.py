"""The stand's stock, and the finger joints that all its parts are drawn with.

Parts meet only at their edges or face to face, so no opening has to match the stock's thickness.
A part's inner face rests on the bottom of the other's notches, and fixes where it lies. Fingers
are as long as the thinnest stock is thick, so none ever stands proud.
"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon

from fab.export.laser.layout import Setup
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size
from fab.geometry.assembly import Placement
from fab.geometry.flat import Point, circle
from fab.parts.hardware import BoltSize
from fab.products.wheel.fits import Fits, Thickness
from fab.products.wheel.part_titles import title_of
from fab.products.wheel.spec import WheelSpec

# The directions in a part's drawing that the grain may be asked to follow.
LEVEL, UPRIGHT = 0.0, 90.0

_LEAST_EDGE = 5.0
_LEAST_FINGER = 14.0
# A long joint's fingers are at least this wide, which leaves room for a seam between two notches.
_FINGER_PITCH = 42.0
_BOLT_CLEARANCE = 0.3
# CAM skips a hole that is exactly the size of the mill.
_OVER_MILL = 1.03

Span = tuple[float, float]


@dataclass(frozen=True)
class Joinery:
    """Draws the stand's joints to suit its stock and its cutter.

    Attributes:
        room: The largest rectangle that can be cut, in mm.
        key: The config key to name if a part cannot be cut.
    """

    spec: WheelSpec
    stock: Stock
    room: Size
    key: str

    @classmethod
    def of(cls, spec: WheelSpec) -> "Joinery":
        stock = spec.stand_stock
        # The parts that bend are long, so none may be longer than the sheet is along its grain.
        along, across = spec.largest_along_grain
        room = Setup.of(stock, spec).room if stock.router else (along, min(along, across))
        return cls(
            spec, stock, room, "material.thickness" if stock == spec.material.stock else "stand"
        )

    @cached_property
    def thickness(self) -> Thickness:
        return Thickness.of(self.stock.thickness)

    @property
    def ply(self) -> float:
        return self.stock.thickness

    @property
    def reach(self) -> float:
        """How far a finger stands out."""
        return self.thickness.least

    @cached_property
    def gap(self) -> float:
        """The room for glue on each flank of a finger."""
        return Fits.of(self.spec.material).edge

    @property
    def mill(self) -> float:
        """The diameter of the router's end mill, or 0 for a laser."""
        return self.stock.router.mill if self.stock.router else 0.0

    @property
    def edge(self) -> float:
        """The wood to leave beside a hole. A router's dogbones bite into it."""
        return max(_LEAST_EDGE, self.ply / 2) + self.mill / 3

    @property
    def finger(self) -> float:
        """The width of a finger that stands alone."""
        return max(_LEAST_FINGER, 1.5 * self.ply, 3 * self.mill)

    @property
    def least_hole(self) -> float:
        return _OVER_MILL * self.mill

    def hole(self, thread: BoltSize, centre: Point) -> Polygon:
        """Return a clearance hole for a bolt."""
        return circle(max(thread.diameter + _BOLT_CLEARANCE, self.least_hole), centre)

    def divide(self, low: float, high: float) -> list[Span]:
        """Divide a joint into an odd number of fingers, for two parts to take in turn."""
        pairs = int(((high - low) / max(_FINGER_PITCH, 4 * self.ply) - 1) / 2)
        count = 2 * max(pairs, high - low >= 3 * self.finger) + 1
        return list(itertools.pairwise(np.linspace(low, high, count + 1).tolist()))

    def between(self, fingers: Sequence[Span], low: float, high: float) -> list[Span]:
        """Return the fingers that mesh with these, along a joint from `low` to `high`."""
        starts = [low, *(end + self.gap for _, end in fingers)]
        ends = [*(start - self.gap for start, _ in fingers), high]
        return [(start, end) for start, end in zip(starts, ends, strict=True) if end > start + 1]

    def part(
        self, name: str, shape: Polygon, *places: Placement, grain: float | None = None
    ) -> Part:
        """Make a part of the stand, with a copy in each of the places."""
        return Part(
            name,
            shape.simplify(1e-6, preserve_topology=False),
            self.stock,
            copies=len(places),
            placements=places,
            key=self.key,
            grain=grain,
            title=title_of(name),
        )


def round_corners(shape: Polygon, radius: float) -> Polygon:
    """Round the shape's outside corners, for small hands."""
    return shape.buffer(-radius, join_style="mitre").buffer(radius, quad_segs=5)


def union(*shapes: Polygon) -> Polygon:
    return shapely.union_all(shapes)


def subtract(shape: Polygon, cuts: Iterable[Polygon]) -> Polygon:
    return shape.difference(shapely.union_all(list(cuts)))
