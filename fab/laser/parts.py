"""A part as it should come off the laser: true size, with no kerf in it."""

from dataclasses import dataclass

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.core.geometry import NOTHING, PLYWOOD, Placement, Slab

BURNT = "#3a2512"


@dataclass(frozen=True)
class Stock:
    """A sheet material. Parts of different stock never share a sheet."""

    name: str
    thickness: float


@dataclass(frozen=True)
class Part:
    """`copies` alike pieces, in mm with y up, seen from the engraved side.

    shape: the outline and its holes. Fit allowances are in it; kerf is not.
    engrave: filled shapes. score: lines.
    placements: where pieces sit in one assembly.
    key: the config key to change if the part cannot be cut.
    """

    name: str
    shape: Polygon
    stock: Stock
    engrave: BaseGeometry = NOTHING
    score: BaseGeometry = NOTHING
    copies: int = 1
    placements: tuple[Placement, ...] = ()
    key: str = "material.thickness"

    def slabs(self, colour: str = PLYWOOD) -> list[Slab]:
        """The pieces in their places, for pictures, collision tests and STEP."""
        paint = ((self.engrave, BURNT), (self.score.buffer(0.2, quad_segs=1), BURNT))
        return [
            Slab(self.name, self.shape, self.stock.thickness, placement, colour, paint)
            for placement in self.placements
        ]
