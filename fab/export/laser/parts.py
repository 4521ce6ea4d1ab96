"""Describes parts as they should come off the laser, at true size, and their stock."""

import math
from dataclasses import dataclass
from functools import cached_property

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.core.units import INCH
from fab.core.wording import N_, _
from fab.export.laser.dogbone import add_dogbones
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import NOTHING, PLYWOOD

DEFAULT_STOCK_NAME = N_("plywood")
# The colour of cut edges and engraving in pictures.
BURNT = "#3a2512"

# A web narrower than this chars through or snaps. Thicker stock takes more heat to cut.
_THINNEST_WEB = 1.0
_WEB_PER_THICKNESS = 0.3


@dataclass(frozen=True)
class Router:
    """A CNC router: the diameter of its end mill, and its usable bed."""

    mill: float
    bed: tuple[float, float]


@dataclass(frozen=True)
class Stock:
    """A sheet material. Parts of different stock never share a sheet."""

    name: str
    thickness: float
    router: Router | None = None

    @property
    def shown_name(self) -> str:
        """Its name on a page. One that the user gave is not translated."""
        return _(self.name) if self.name == DEFAULT_STOCK_NAME else self.name

    @property
    def thinnest_web(self) -> float:
        """The narrowest neck, bridge or finger that a part may have, at true size."""
        return max(_THINNEST_WEB, _WEB_PER_THICKNESS * self.thickness)


@dataclass(frozen=True)
class Part:
    """A flat part to cut `copies` times, in mm with y up, seen from the engraved side.

    Attributes:
        name: What configs, files and the report call it, in English.
        shape: The outline and its holes. Fit allowances are in it; kerf is not.
        engrave: Filled shapes to engrave.
        score: Lines to score.
        placements: Where the copies sit in one assembly.
        key: The config key to change if the part cannot be cut.
        grain: The direction in this drawing that must lie along the grain, in degrees from the x
            axis.
        first: How many of the copies must lie on the first sheet of their stock.
        title: What people read in place of `name`, already translated.
    """

    name: str
    shape: Polygon
    stock: Stock
    engrave: BaseGeometry = NOTHING
    score: BaseGeometry = NOTHING
    copies: int = 1
    placements: tuple[Placement, ...] = ()
    key: str = "material.thickness"
    grain: float | None = None
    first: int = 0
    title: str = ""

    @property
    def shown_name(self) -> str:
        """What pages, pictures and messages call it."""
        return self.title or self.name

    @cached_property
    def finished(self) -> Polygon:
        """What comes off the machine: `shape`, with dogbone corners if it is routed."""
        return add_dogbones(self.shape, self.stock.router.mill) if self.stock.router else self.shape

    def slabs(self, colour: str = PLYWOOD) -> list[Slab]:
        """Return the copies in their places, for pictures, collision tests and STEP."""
        paint = ((self.engrave, BURNT), (self.score.buffer(0.2, quad_segs=1), BURNT))
        return [
            Slab(self.name, self.finished, self.stock.thickness, placement, colour, paint)
            for placement in self.placements
        ]


def is_nominal(thickness: float) -> bool:
    """Return whether this is a size that stock is sold as: whole mm, or sixteenths of an inch."""
    return any(abs(math.remainder(thickness, unit)) < 1e-6 for unit in (1, INCH / 16))
