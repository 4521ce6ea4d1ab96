"""Places flat shapes with a thickness in an assembly, in mm with z up, and finds their masses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import PLYWOOD, rings

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Substance:
    """What a part is made of. `density` is in kg/m³."""

    name: str
    density: float


# Plywood runs from about 450 kg/m³ (poplar) to 700 (birch).
WOOD = Substance("wood", 550)
METAL = Substance("steel", 7850)

_GRAMS_PER_MM3 = 1e-6


@dataclass(frozen=True)
class Placement:
    """Where a flat part's origin and its x and y axes lie. Its thickness runs along x cross y."""

    origin: Vector = (0.0, 0.0, 0.0)
    x: Vector = (1.0, 0.0, 0.0)
    y: Vector = (0.0, 1.0, 0.0)

    @cached_property
    def normal(self) -> Floats:
        # Written out, since np.cross takes twenty times as long for one pair.
        (a, b, c), (d, e, f) = self.x, self.y
        return np.array([b * f - c * e, c * d - a * f, a * e - b * d], dtype=float)

    def locate(self, points: ArrayLike, height: float = 0.0) -> Floats:
        """Convert a part's points (n, 2), at `height` through its thickness, to (n, 3)."""
        flat = np.asarray(points, dtype=float)
        return np.asarray(flat @ np.array([self.x, self.y]) + self.origin + height * self.normal)

    def moved(self, offset: ArrayLike) -> "Placement":
        x, y, z = np.add(self.origin, offset).tolist()
        return Placement((x, y, z), self.x, self.y)


@dataclass(frozen=True)
class Slab:
    """A flat shape with a thickness, in its place: a cut part, a peg or a washer.

    Attributes:
        paint: Filled shapes and their colours, laid in order on the top (engraved) side.
    """

    name: str
    shape: Polygon
    thickness: float
    placement: Placement = field(default_factory=Placement)
    colour: str = PLYWOOD
    paint: tuple[tuple[BaseGeometry, str], ...] = ()
    substance: Substance = WOOD

    @property
    def grams(self) -> float:
        return float(self.shape.area * self.thickness * self.substance.density * _GRAMS_PER_MM3)

    @property
    def inertia(self) -> float:
        """The moment of inertia in g·mm², about the normal through its origin."""
        total = 0.0
        for here in rings(shapely.orient_polygons(self.shape)):
            there = np.roll(here, -1, axis=0)
            twice_areas = here[:, 0] * there[:, 1] - there[:, 0] * here[:, 1]
            total += twice_areas @ (here**2 + here * there + there**2).sum(axis=1) / 12
        return float(total * self.grams / self.shape.area)

    @cached_property
    def corners(self) -> Floats:
        """The corners (n, 3) of both its faces."""
        near = self.placement.locate(shapely.get_coordinates(self.shape))
        return np.concatenate([near, near + self.thickness * self.placement.normal])

    @cached_property
    def box(self) -> Floats:
        """Its bounding box (2, 3): the least and the greatest x, y and z."""
        return np.array([self.corners.min(axis=0), self.corners.max(axis=0)])

    @property
    def centre(self) -> Floats:
        """The centre of mass (3,)."""
        return np.asarray(self.placement.locate(self.shape.centroid.coords, self.thickness / 2)[0])


def mass_and_centre(slabs: Iterable[Slab]) -> tuple[float, Floats]:
    """Return the total mass in grams, and the centre of mass (3,)."""
    mass, moment = 0.0, np.zeros(3)
    for slab in slabs:
        mass += slab.grams
        moment += slab.grams * slab.centre
    return mass, moment / mass
