"""The core: four identical walls and four identical ribs, which slot together with no glue.

Two walls on a pair of ribs make a half. The halves slide into each other like an egg crate, which
traps every piece, and the walls' ends stand out to make a pocket on each face. The die rolls on
those ends alone, and their outline is a bevelled cube. A ridge along each bevel keeps the die from
resting there.

The halves are identical, one upside down and a quarter turn round, so the centre of mass is central
and two moments of inertia are equal. Holes in the walls are sized to make the third agree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.core.wording import pgettext
from fab.export.laser.parts import Part
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Vector
from fab.geometry.flat import rectangle, rings
from fab.parts.plate_pocket import UPRIGHT, Pocket, mirrored

# In mm: the narrowest rim that a hole may leave, and the smallest hole worth printing.
_RIM = 2.6
_LEAST_HOLE = 2.0
_BISECTION_STEPS = 16
# These three are fitted to simulated rolls, so that few stop on a bevel and no face is favoured.
# A wall's flare over its bevel's depth, as a multiple of (that depth over the die's side) squared.
_FLARE = 15.0
# How far a ridge on a wall's corner stands out along each axis, as a share of the flare.
_RIDGE = 0.36
# How much lower the die is than it is wide, as a multiple of the flare squared over its side.
_LOWERING = 2.0

_X, _Y, _Z = np.eye(3)
# The four sides in turn: the way out, and the way to the catch. Even ones belong to the first half.
_SIDES = ((-_Y, _Z), (_X, -_Z), (_Y, _Z), (-_X, -_Z))


@dataclass(frozen=True)
class Core:
    """The frame that holds a die's six plates.

    Attributes:
        skeleton: Whether each piece is only a rim, which prints far faster than a full sheet.
    """

    pocket: Pocket
    skeleton: bool = False

    @property
    def size(self) -> float:
        """The side of the die, in mm."""
        return 2 * self.pocket.reach + self.flare

    @property
    def flare(self) -> float:
        """How much further a wall's foot stands out than its top, on each side, in mm.

        Where two walls cross, one is upside down, so the bevel between their ends folds along its
        diagonal, and makes a ridge.
        """
        reach, floor = self.pocket.reach, self.pocket.floor
        depth, side = reach - floor, reach + floor
        return _FLARE * depth * (depth / side) ** 2

    @cached_property
    def parts(self) -> list[Part]:
        """The wall and the rib, each placed for the four sides in turn."""
        title = pgettext("part of a die's core", "wall")
        wall = Part("wall", self._balanced_wall(), self.pocket.stock, grain=UPRIGHT, title=title)
        return [
            replace(part, copies=len(places), placements=places)
            for part, places in ((wall, self._wall_places), (self._rib, self._rib_places))
        ]

    @cached_property
    def seats(self) -> tuple[Placement, ...]:
        """Where plates lie, facing out: the top, the four sides from the front, and the bottom."""
        floor, drop = self.pocket.floor, self.pocket.drop
        sides = [
            _placement(floor * out - drop * catch, np.cross(_Z, out), _Z) for out, catch in _SIDES
        ]
        return (_placement(floor * _Z, _X, _Y), *sides, _placement(-floor * _Z, _X, -_Y))

    @cached_property
    def _wall_places(self) -> tuple[Placement, ...]:
        inside = self.pocket.floor - self.pocket.stock.thickness
        return tuple(_placement(inside * out, np.cross(up, out), up) for out, up in _SIDES)

    @cached_property
    def _rib_places(self) -> tuple[Placement, ...]:
        """Opposite ribs lie back to back, each with its hooks on one side."""
        return tuple(_placement(np.zeros(3), out, up) for out, up in _SIDES)

    @cached_property
    def _rib(self) -> Part:
        rib = self.pocket.rib
        return replace(rib, shape=_hollow_out(rib.shape, rib.shape)) if self.skeleton else rib

    def _balanced_wall(self) -> Polygon:
        """Return the wall that makes the die's moments of inertia equal, found by bisection."""
        pocket, side = self.pocket, self.pocket.plate_size
        thickness, blank = pocket.stock.thickness, self._blank_wall()
        rest = _inertia_excess(self._rib.shape, thickness, self._rib_places)
        rest += _inertia_excess(rectangle(side, side), pocket.material.thickness, self.seats)
        low, high = -1.0, 2.0
        for _ in range(_BISECTION_STEPS):
            lightening = (low + high) / 2
            if self.skeleton:
                wall = self._skeleton_wall(blank, lightening)
            else:
                wall = blank.difference(self._cutout(lightening))
            if rest + _inertia_excess(wall, thickness, self._wall_places) > 0:
                low = lightening
            else:
                high = lightening
        return wall

    def _blank_wall(self) -> Polygon:
        """Return a wall with its slots and its mortise, before it is balanced."""
        pocket = self.pocket
        half, (low, high) = pocket.rib_slot / 2, pocket.tenon
        slot_side = pocket.edge + pocket.stock.thickness + pocket.slip
        slot = shapely.box(pocket.edge, 0, slot_side, self.size)
        notch = shapely.box(-half, pocket.notch, half, self.size)
        mortise = shapely.box(-half, low - pocket.slip / 2, half, high + pocket.slip / 2)
        return self._wall_outline().difference(
            shapely.union_all([slot, mirrored(slot), notch, mortise])
        )

    def _wall_outline(self) -> Polygon:
        """Return a wall before its slots are cut. Its corners are the ridges of eight bevels."""
        reach, floor, flare = self.pocket.reach, self.pocket.floor, self.flare
        # The die rests a little more readily on its sloping sides, and this makes up for it.
        half = (self.size - _LOWERING * flare**2 / self.size) / 2
        ridge, lean = (floor + half) / 2 + _RIDGE * flare, flare / 4
        right = [
            (floor, -half),
            (ridge + lean, -ridge),
            (reach + flare, -floor),
            (reach, floor),
            (ridge - lean, ridge),
            (floor, ridge),
            (floor, half),
        ]
        return Polygon([*right, *((-x, y) for x, y in reversed(right))])

    def _skeleton_wall(self, blank: Polygon, lightening: float) -> Polygon:
        """Hollow out the wall, leaving a bar across its middle below 0 and solid ends above 0."""
        band = rectangle(
            2 * self.size, self.size * (-lightening if lightening < 0 else 1 - lightening / 2)
        )
        # The rim of the mortise stands on a post, or it could be an island.
        post = shapely.box(-_RIM, -self.size, _RIM, self.pocket.tenon[0])
        return _hollow_out(
            blank, (blank.difference(band) if lightening < 0 else band).difference(post)
        )

    def _cutout(self, lightening: float) -> BaseGeometry:
        """Return what to cut from a solid wall.

        `lightening` runs from -1 to 2. Below 0 this is a notch in the wall's foot, up to 1 a
        window, and beyond that a waist as well.
        """
        pocket = self.pocket
        rim = max(_RIM, pocket.stock.thinnest_web + 0.1)
        low, high = pocket.tenon
        if lightening < 0:
            depth = -lightening * (self.size / 2 + low - rim)
            return rectangle(2 * pocket.edge, 2 * depth, (0, -self.size / 2))
        bottom, top = high + rim, pocket.notch - rim
        share = min(1.0, lightening) ** 0.5
        width, height = 2 * share * (pocket.edge - rim), share * (top - bottom)
        # A window too small to cut would hardly change the balance.
        if height < rim:
            return Polygon()
        window = rectangle(width, height, (0, (top + bottom) / 2), corner=height / 8)
        if lightening <= 1:
            return window
        depth = (lightening - 1) * (pocket.reach - pocket.floor - rim)
        end = pocket.plate_size / 2
        out = self.flare
        bay = [(-out, end + out), (depth, end - depth), (depth, depth - end), (-out, -end - out)]
        waist = Polygon([(pocket.reach - inward, up) for inward, up in bay])
        return shapely.union_all([window, waist, mirrored(waist)])


def _hollow_out(shape: Polygon, where: BaseGeometry) -> Polygon:
    """Cut holes within `where` that leave a rim, and none too narrow to be worth printing."""
    middles = shape.buffer(-_RIM - _LEAST_HOLE / 2, quad_segs=2).intersection(where)
    return shape.difference(middles.buffer(_LEAST_HOLE / 2, quad_segs=2))


def _placement(origin: Floats, x: Floats, y: Floats) -> Placement:
    return Placement(*map(_vector, (origin, x, y)))


def _vector(values: Floats) -> Vector:
    x, y, z = (values + 0.0).tolist()
    return x, y, z


def _inertia_excess(shape: Polygon, thickness: float, places: Iterable[Placement]) -> float:
    """Return the moment of inertia about z less the mean of the other two, at unit density."""
    # The means of 1, x, y and their products, summed over a fan of triangles from the origin.
    flat = np.zeros((3, 3))
    for ring in rings(shapely.orient_polygons(shape)):
        here = np.column_stack([ring, np.ones(len(ring))])
        there = np.roll(here, -1, axis=0)
        areas = (here[:, 0] * there[:, 1] - there[:, 0] * here[:, 1]) / 2
        apex = np.broadcast_to(_Z, here.shape)
        for corner in (here, there, apex, here + there + apex):
            flat += (corner.T * areas) @ corner / 12
    squares = np.zeros(3)
    for place in places:
        frame = np.column_stack([place.x, place.y, place.origin + thickness / 2 * place.normal])
        squares += (
            np.diag(frame @ flat @ frame.T) + flat[2, 2] * (thickness * place.normal) ** 2 / 12
        )
    return float(thickness * squares @ (0.5, 0.5, -1))
