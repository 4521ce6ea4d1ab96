"""The stand's stock, and the tabs, mortises and curves that all its parts are drawn with."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon, box

from fab.export.laser.layout import Setup
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size
from fab.geometry.assembly import Placement
from fab.geometry.flat import Point, circle
from fab.parts.hardware import BoltSize, smallest_bolt
from fab.products.wheel.spec import WheelSpec

# The directions in a part's drawing that the grain may be asked to follow.
LEVEL, UPRIGHT = 0.0, 90.0

_LEAST_EDGE = 5.0
_LEAST_TAB = 18.0
_TAB_SPACING = 95.0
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

    @property
    def ply(self) -> float:
        return self.stock.thickness

    @property
    def slip(self) -> float:
        """The clearance that lets a tab slide into its mortise."""
        return self.spec.material.slip_fit

    @property
    def mill(self) -> float:
        """The diameter of the router's end mill, or 0 for a laser."""
        return self.stock.router.mill if self.stock.router else 0.0

    @property
    def edge(self) -> float:
        """The wood to leave beyond a mortise. A router's dogbones bite into it."""
        return max(_LEAST_EDGE, self.ply / 2) + self.mill / 3 + self.slip / 2

    def thread(self, diameter: float) -> BoltSize:
        """Return a bolt at least this thick, in the axle's system of units."""
        return smallest_bolt(self.spec.bearing.thread.series, diameter, _OVER_MILL * self.mill)

    def hole(self, thread: BoltSize, centre: Point) -> Polygon:
        """Return a clearance hole for a bolt."""
        return circle(max(thread.diameter + _BOLT_CLEARANCE, _OVER_MILL * self.mill), centre)

    def mortise(self, across: Span, up: Span) -> Polygon:
        """Return the hole for a tab that takes up exactly this much of the drawing."""
        clearance = self.slip / 2
        return box(
            min(across) - clearance,
            min(up) - clearance,
            max(across) + clearance,
            max(up) + clearance,
        )

    def tabs(self, low: float, high: float) -> list[Span]:
        """Return the spans of the tabs along an edge, with one at each end if there is room."""
        length = min(max(_LEAST_TAB, 2.5 * self.ply), high - low)
        if high - low < 3 * length:
            return [((low + high - length) / 2, (low + high + length) / 2)]
        count = max(2, round((high - low) / max(_TAB_SPACING, 4 * length)) + 1)
        return [(at, at + length) for at in np.linspace(low, high - length, count).tolist()]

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
        )


def flare_curve(start: Point, end: Point) -> list[Point]:
    """Return a hollow curve that leaves `start` leaning over, and arrives at `end` upright."""
    steps = np.linspace(0, 1, 13).tolist()
    across, up = start[0] - end[0], end[1] - start[1]
    return [(end[0] + across * (1 - step) ** 2.5, start[1] + up * step) for step in steps]


def round_corners(shape: Polygon, radius: float) -> Polygon:
    """Round the shape's outside corners, for small hands."""
    return shape.buffer(-radius, join_style="mitre").buffer(radius, quad_segs=5)


def union(*shapes: Polygon) -> Polygon:
    return shapely.union_all(shapes)


def subtract(shape: Polygon, cuts: Iterable[Polygon]) -> Polygon:
    return shape.difference(shapely.union_all(list(cuts)))
