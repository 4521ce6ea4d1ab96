"""Calculates stress and sway in the thinnest stock of its name, from the outlines that are cut.

The rubber feet are held on the table, and the tray is full. Each member of the stand is a beam,
sliced along its length, so its notches and holes count. The sway is found by the unit-load method
(Maxwell, 1864; Mohr, 1874), with bending and shear. Stresses are nominal: they leave out the peaks
at the corners of notches and at the ends of glued parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from fab.core.wording import pgettext
from fab.export.laser.split import Split
from fab.geometry.arrays import Floats
from fab.geometry.assembly import mass_and_centre
from fab.geometry.flat import rings
from fab.probability.wheel.stopping import GRAVITY
from fab.products.wheel.assembly import Wheel
from fab.products.wheel.loads import (
    BALLAST_KG,
    CENTRE_SEAM,
    MODULUS,
    OUTER_SEAM,
    RIM_PULL,
    SHEAR_MODULUS,
    STRAIGHT_SEAM,
    design_pull,
    disc_stress,
    plate_stress,
    rim_stress,
    washer_stress,
)
from fab.products.wheel.stand.base import SOLE, Base
from fab.products.wheel.stand.dimensions import BOTTLE
from fab.products.wheel.stand.plate import Plate

_SLICES = 240
# Shear peaks in the middle of a rectangle, so only this share of its area counts.
_SHEAR_AREA = 5 / 6
# A load that is spread over most of a span bends it by this share of load times span.
_SPREAD_LOAD = 1 / 6
# A flange on one side only works with this share of its width.
_FLANGE_SHARE = 0.5
_AT_THE_AXLE = "tower's front, at the axle"

# Forces along a member: each is its place and its size.
Loads = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Strength:
    """How a wheel bears its two loads. Stresses are in MPa.

    Attributes:
        stresses: The worst in each part, under the design pull at the axle.
        sway: How far that pull moves the pointer, in mm.
        rim_stresses: The worst in each wooden part, under the pull on the rim.
        bolt: That in the axle bolt, under the pull on the rim.
    """

    stresses: dict[str, float]
    sway: float
    rim_stresses: dict[str, float]
    bolt: float

    @property
    def weakest(self) -> str:
        return max(self.stresses, key=self.stresses.__getitem__)

    @property
    def stress(self) -> float:
        return self.stresses[self.weakest]

    @property
    def weakest_at_rim(self) -> str:
        return max(self.rim_stresses, key=self.rim_stresses.__getitem__)

    @property
    def rim(self) -> float:
        return self.rim_stresses[self.weakest_at_rim]


@dataclass(frozen=True)
class _Member:
    """A beam, as its cross-sections at evenly spaced places.

    Attributes:
        inertia: Each section's second moment of area, in mm⁴.
        modulus: Its section modulus, in mm³.
        web: The area that carries its shear, in mm².
    """

    places: Floats
    inertia: Floats
    modulus: Floats
    web: Floats

    def moment_and_shear(self, loads: Loads) -> tuple[Floats, Floats]:
        """Return the bending moment and the shear, from loads that balance or one end holds."""
        at, forces = np.array(loads).T
        levers = at - self.places[:, None]
        return np.maximum(levers, 0) @ forces, (levers > 0) @ forces

    def stress(self, loads: Loads) -> Floats:
        return np.asarray(np.abs(self.moment_and_shear(loads)[0]) / self.modulus)

    def sway(self, loads: Loads, unit: Loads) -> float:
        """Return how far the loads move the point where a force of 1 N gives the loads `unit`."""
        (moment, shear), (unit_moment, unit_shear) = (
            self.moment_and_shear(loads),
            self.moment_and_shear(unit),
        )
        bending = moment * unit_moment / (MODULUS * self.inertia)
        shearing = shear * unit_shear / (SHEAR_MODULUS * _SHEAR_AREA * self.web)
        return float((bending + shearing).sum() * (self.places[1] - self.places[0]))


def describe_place(place: str) -> str:
    """Return a key of a `Strength`'s stresses in the language in use."""
    return {
        _AT_THE_AXLE: pgettext("place of a stress", "tower's front, at the axle"),
        "tower": pgettext("place of a stress", "tower"),
        "beams": pgettext("place of a stress", "beams"),
        "feet": pgettext("place of a stress", "feet"),
        "tray's floor": pgettext("place of a stress", "tray's floor"),
        "plate": pgettext("place of a stress", "plate"),
        "disc": pgettext("place of a stress", "disc"),
        "hub": pgettext("place of a stress", "hub"),
        "rim": pgettext("place of a stress", "rim"),
        "rim's joints": pgettext("place of a stress", "rim's joints"),
        "disc's round seams": pgettext("place of a stress", "disc's round seams"),
        "disc's straight seams": pgettext("place of a stress", "disc's straight seams"),
    }[place]


def calculate_strength(wheel: Wheel) -> Strength:
    """Calculate the stresses and the sway under the design pull, and the stresses from the rim."""
    dims, pull, thread = wheel.dims, design_pull(wheel.spec), wheel.hub.thread
    wall = (1 + dims.pads) * dims.joinery.thickness.least
    weight = mass_and_centre(wheel.rotor)[0] / 1000 * GRAVITY
    moment = (dims.inside + wheel.hub.thickness / 2) * (
        pull if wheel.spec.mount == "flat" else pull + weight
    )
    stresses = {_AT_THE_AXLE: washer_stress(moment, thread.washer, wall)}
    at_rim = _disc_stresses(wheel) | {
        _AT_THE_AXLE: washer_stress(dims.axle_moment, thread.washer, wall)
    }
    mount = wheel.tower.mount
    if isinstance(mount, Base):
        frame = _Frame.of(wheel, mount)
        stresses |= frame.stresses(pull, pull, dims.axle_height)
        at_rim |= frame.stresses(0, RIM_PULL, dims.axle_height + wheel.spec.radius)
        sway = frame.sway(pull)
    else:
        stresses["plate"] = mount.stress((pull + weight) / 2)
        at_rim["plate"] = mount.stress(mount.force)
        sway = _plate_sway(mount, pull)
    return Strength(stresses, sway, at_rim, dims.axle_moment / thread.section_modulus)


def _disc_stresses(wheel: Wheel) -> dict[str, float]:
    """Return what the pull on the rim does to the disc. It is weakest where a layer stops."""
    disc, radius, ply = wheel.disc, wheel.spec.radius, wheel.hub.stock.least

    def rings_past(at: float) -> int:
        return sum(reach > at for reach in disc.ring_radii)

    def across_seam(at: float) -> float:
        # Only what is glued behind a seam carries a load across it: rings, or one layer of backers.
        return disc_stress(radius, at, max(1, rings_past(at)) * ply)

    steps = (disc_stress(radius, at, (1 + rings_past(at)) * ply) for at in disc.ring_radii)
    found = {
        "disc": max(steps),
        "rim": rim_stress((1 + len(wheel.rim)) * ply),
        "hub": wheel.hub.stress,
    }
    if any(layer.joints for layer in wheel.rim):
        found["rim's joints"] = rim_stress(len(wheel.rim) * ply)
    if disc.round_seams:
        centre, *outer = disc.round_seams
        found["disc's round seams"] = max(
            [CENTRE_SEAM * across_seam(centre), *(OUTER_SEAM * across_seam(at) for at in outer)]
        )
        found["disc's straight seams"] = STRAIGHT_SEAM * max(
            across_seam(max(at, centre)) for at in disc.ring_radii
        )
    return found


def _plate_sway(plate: Plate, pull: float) -> float:
    """Return how far a pull along the axle moves the pointer, as the plate bends to each side.

    Each screw or rubber foot works on half the plate's width. On a wall it rocks on its lower edge.
    """
    dims = plate.dims
    inertia = plate.reach * (plate.layers * dims.joinery.thickness.least) ** 3 / 12
    supports = 2 if plate.on_wall else 4
    at_axle = pull / supports * (plate.held_at - dims.channel / 2) ** 3 / (3 * MODULUS * inertia)
    above = dims.holder.middle - dims.axle_height
    return at_axle * (1 + above / plate.reach) if plate.on_wall else at_axle


@dataclass(frozen=True)
class _Frame:
    """An upright stand as beams: the tower bent each way, one of its two beams, and a foot."""

    wheel: Wheel
    base: Base
    across: _Member
    along: _Member
    beam: _Member
    foot: _Member

    @classmethod
    def of(cls, wheel: Wheel, base: Base) -> "_Frame":
        dims, ply = wheel.dims, wheel.dims.joinery.thickness.least
        splits = {split.whole.name: split for split in wheel.stand}
        across, along = _tower(wheel, _places(dims.floor, dims.axle_height))
        floor = _FLANGE_SHARE * (dims.back - dims.inside) / 2
        beam = _plate(splits["beam"], ply, _places(-dims.tray, dims.tray), dims.beam_top, floor)
        foot = _plate(
            splits["foot"], ply, _places(*base.rubber_at[1]), dims.beam_end, _FLANGE_SHARE * SOLE
        )
        return cls(wheel, base, across, along, beam, foot)

    def stresses(self, sideways: float, outward: float, height: float) -> dict[str, float]:
        """Return the worst stresses from a level pull at this height, in whichever direction.

        `sideways` and `outward` are its size when it acts each of those ways.
        """
        dims, bottle = self.wheel.dims, BALLAST_KG / 2 * GRAVITY
        grams, centre = self.wheel.weight
        weight = grams / 1000 * GRAVITY
        tower = np.hypot(
            self.across.stress([(height, sideways)]), self.along.stress([(height, outward)])
        )
        beams = np.hypot(
            self.beam.stress(self._rocking(sideways * height)),
            self.beam.stress(self._pressing(outward * height)),
        )
        feet = np.hypot(
            self.foot.stress(self._lifting(sideways * height)),
            self.foot.stress(self._pitching(outward * height)),
        )
        # The wheel's own weight, as the moment that it would take to press the front beam as hard.
        beams += self.beam.stress(self._pressing(weight * (dims.back - centre[1])))
        dead = [(dims.inside, weight / 2), (self.base.ballast_at[1], bottle)]
        feet += self.foot.stress(_with_reactions(dead, self.base.rubber_at[1]))
        span = self.base.rail_at - dims.back
        floor = plate_stress(_SPREAD_LOAD * bottle * span / BOTTLE, dims.joinery.thickness.least)
        found = {"tower": tower, "beams": beams, "feet": feet}
        return {name: float(each.max()) for name, each in found.items()} | {"tray's floor": floor}

    def sway(self, pull: float) -> float:
        """Return how far a pull at the axle moves the pointer, in the worse direction."""
        axle, pointer = self.wheel.dims.axle_height, self.wheel.dims.holder.middle
        ways = (
            (self.across, self._rocking, self._lifting),
            (self.along, self._pressing, self._pitching),
        )
        return max(
            tower.sway([(axle, pull)], [(pointer, 1.0)])
            + 2 * self.beam.sway(on_beam(pull * axle), on_beam(pointer))
            + 2 * self.foot.sway(on_foot(pull * axle), on_foot(pointer))
            for tower, on_beam, on_foot in ways
        )

    def _rocking(self, moment: float) -> Loads:
        """Return the loads on each beam from a moment that leans the tower sideways."""
        dims = self.wheel.dims
        at, force = dims.channel / 2, moment / dims.channel / 2
        return _with_reactions([(-at, force), (at, -force)], (-dims.tray, dims.tray))

    def _pressing(self, moment: float) -> Loads:
        """Return the loads on each beam from a moment that leans the tower forward."""
        dims = self.wheel.dims
        at, force = dims.channel / 2, moment / (dims.back - dims.inside) / 2
        return _with_reactions([(-at, force), (at, force)], (-dims.tray, dims.tray))

    def _lifting(self, moment: float) -> Loads:
        """Return the loads on each foot from a moment that leans the tower sideways."""
        dims = self.wheel.dims
        force = moment / (2 * dims.tray) / 2
        return _with_reactions([(dims.inside, force), (dims.back, force)], self.base.rubber_at[1])

    def _pitching(self, moment: float) -> Loads:
        """Return the loads on each foot from a moment that leans the tower forward."""
        dims = self.wheel.dims
        force = moment / (dims.back - dims.inside) / 2
        return _with_reactions([(dims.inside, force), (dims.back, -force)], self.base.rubber_at[1])


def _places(start: float, end: float) -> Floats:
    """Return the middle of each slice of a member."""
    return start + (end - start) * (np.arange(_SLICES) + 0.5) / _SLICES


def _with_reactions(loads: Loads, ends: tuple[float, float]) -> Loads:
    """Return the loads, and then the forces at the two ends that balance them."""
    first, last = ends
    far = sum(force * (at - first) for at, force in loads) / (last - first)
    return [*loads, (first, far - sum(force for _, force in loads)), (last, -far)]


def _slices(shape: Polygon, places: Floats) -> Floats:
    """Return (3, n) the integrals of 1, v and v² over each slice's wood. v runs along it."""
    loops = rings(shapely.orient_polygons(shape))
    edges = np.concatenate([np.hstack([ring, np.roll(ring, -1, axis=0)]) for ring in loops])
    u0, v0, u1, v1 = edges.T
    at = places[:, None]
    slices, crossed = ((u0 <= at) != (u1 <= at)).nonzero()
    u0, v0, u1, v1 = u0[crossed], v0[crossed], u1[crossed], v1[crossed]
    signs = np.sign(u0 - u1)
    v = v0 + (v1 - v0) * (places[slices] - u0) / (u1 - u0)
    return np.array([np.bincount(slices, signs * v**n, len(places)) / n for n in (1, 2, 3)])


def _plate(
    split: Split, thickness: float, places: Floats, top: float, flange: float = 0.0
) -> _Member:
    """Return a level part on its edge as a beam, up to z = `top`. At a seam, its bridge counts.

    `flange` is the width of a strip of the same stock that is glued along its lower edge.
    """
    left, bottom, right, _ = split.whole.shape.bounds
    shape = split.whole.shape.intersection(shapely.box(left, bottom, right, top))
    moments = _slices(shape, places)
    for bridge in split.bridges:
        over = _slices(bridge.shape, places)
        left, _, right, _ = bridge.shape.bounds
        seam = np.abs(places - (left + right) / 2) < (right - left) / 8
        moments = np.where(seam, over, moments)
    area, first, second = moments + flange * (bottom + thickness / 2) ** np.arange(3)[:, None]
    inertia = second - first**2 / area
    # As a rectangle of this area and inertia would be; a pierced one is shallower.
    reach = np.sqrt(3 * inertia / area)
    return _Member(places, thickness * inertia, thickness * inertia / reach, thickness * area)


def _tower(wheel: Wheel, places: Floats) -> tuple[_Member, _Member]:
    """Return the tower as two beams: one bent from side to side, and one from front to back.

    Its front and back each have a joint, so only the sides count toward its strength.
    """
    dims, ply = wheel.dims, wheel.dims.joinery.thickness.least
    depth, half, each = dims.back - dims.inside, (dims.channel + ply) / 2, np.ones(len(places))
    sides = 2 * ply * depth * each
    walls = 2 * ply * dims.channel * each
    return (
        _Member(places, sides * half**2 + walls * dims.channel**2 / 12, sides * half, walls),
        _Member(places, (sides / 12 + walls / 4) * depth**2, sides * depth / 6, sides),
    )
