"""Calculates stress and sway under the design pull, by beam theory on the outlines that are cut.

The toes are held on the table, and the tray is full. Each member is sliced along its length, so its
mortises and holes count. The sway is found by the unit-load method (Maxwell, 1864; Mohr, 1874),
with bending and shear. Stresses are nominal: they leave out the peaks at mortises' corners.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from fab.export.laser.split import Split
from fab.geometry.arrays import Floats
from fab.geometry.assembly import mass_and_centre
from fab.geometry.flat import rings
from fab.probability.wheel.stopping import GRAVITY
from fab.products.wheel.assembly import Wheel
from fab.products.wheel.stand.base import Base
from fab.products.wheel.stand.dimensions import BOTTLE
from fab.products.wheel.stand.loads import (
    BALLAST_KG,
    MODULUS,
    SHEAR_MODULUS,
    design_pull,
    washer_stress,
)

_SLICES = 240
# Shear peaks in the middle of a rectangle, so only this share of its area counts.
_SHEAR_AREA = 5 / 6
# A load that is spread over most of a span bends it by this share of load times span.
_SPREAD_LOAD = 1 / 6

# Forces along a member: each is its place and its size.
Loads = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Strength:
    """The worst stress in each part in MPa, and the pointer's sway in mm under each pull."""

    stresses: dict[str, float]
    sideways: float
    outward: float

    @property
    def weakest(self) -> str:
        return max(self.stresses, key=self.stresses.__getitem__)

    @property
    def stress(self) -> float:
        return self.stresses[self.weakest]

    @property
    def sway(self) -> float:
        return max(self.sideways, self.outward)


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


def calculate_strength(wheel: Wheel) -> Strength:
    """Calculate the stresses and the sway under the design pull, sideways and outward."""
    dims, pull = wheel.dims, design_pull(wheel.spec)
    wall = dims.axle.back - dims.axle.front
    overhang = dims.front + wall / 2 + wheel.hub.thickness / 2
    weight = mass_and_centre(wheel.rotor)[0] / 1000 * GRAVITY
    moment = overhang * (pull if wheel.spec.mount == "flat" else pull + weight)
    stresses = {"tower's front, at the axle": washer_stress(moment, wheel.hub.thread.washer, wall)}
    if base := wheel.tower.base:
        return _upright_strength(wheel, base, stresses)
    # Held at its two ends, as on two screws. The pointer moves less than the axle does.
    ends = wheel.tower.bottom, dims.holder.up[0]
    pulled, unit = (_with_reactions([(dims.axle_height, force)], ends) for force in (pull, 1))
    across, along = _tower(wheel, _places(*ends))
    stresses["tower"] = float(np.hypot(across.stress(pulled), along.stress(pulled)).max())
    return Strength(stresses, across.sway(pulled, unit), along.sway(pulled, unit))


def _upright_strength(wheel: Wheel, base: Base, stresses: dict[str, float]) -> Strength:
    """Add the tower, the beams and the feet of an upright wheel to `stresses`."""
    dims, ply, pull = wheel.dims, wheel.dims.ply, design_pull(wheel.spec)
    axle, pointer = dims.axle_height, dims.holder.middle
    splits = {split.whole.name: split for split in wheel.stand}
    across, along = _tower(wheel, _places(base.bolt_height, axle))
    pulled, unit = [(axle, pull)], [(pointer, 1.0)]
    stresses["tower"] = float(np.hypot(across.stress(pulled), along.stress(pulled)).max())
    sideways, outward = across.sway(pulled, unit), along.sway(pulled, unit)

    front, rear = (sum(beam) / 2 for beam in base.beams_at)
    foot_at, bolt_at = (dims.tray + base.foot_outside) / 2, float(np.mean(base.bolts_at))
    bottle_at, bottle = dims.bottle_at, BALLAST_KG / 2 * GRAVITY
    weight = wheel.weight[0] / 1000 * GRAVITY
    # A sideways pull is taken by the front beam, with a little more for twisting the boot.
    twist = dims.front * (dims.knee - base.bolt_height) / (rear - front)

    def rocking(moment: float) -> Loads:
        force = moment / (2 * bolt_at)
        return _with_reactions([(-bolt_at, force), (bolt_at, -force)], (-foot_at, foot_at))

    def pressing(force: float, at: float = bolt_at) -> Loads:
        return _with_reactions([(-at, force / 2), (at, force / 2)], (-foot_at, foot_at))

    beam_part = splits.get("beam") or splits["half beam"]
    beam = _plate(beam_part, ply, _places(-foot_at, foot_at), base.halved)
    rocked, pressed = rocking(pull * (axle + twist)), pressing(pull * axle / (rear - front))
    dead: Loads = [*pressing(weight), *pressing(bottle, bottle_at)]
    stresses["beams"] = float(
        (np.hypot(beam.stress(rocked), beam.stress(pressed)) + beam.stress(dead)).max()
    )
    sideways += beam.sway(rocked, rocking(pointer + twist))
    outward += 2 * beam.sway(pressed, pressing(pointer / (rear - front)))

    # What the right end of the front beam bears on its foot.
    end = float(np.hypot(rocked[-1][1], pressed[-1][1])) + (weight + bottle) / 2
    stresses["beams' ends"] = end / (ply * ply * base.foot_plies)
    spread = base.bolts_at[-1] - base.bolts_at[0]
    on_bolt = float(np.hypot(rocked[0][1], pressed[0][1])) + weight / 2
    if base.halved:
        on_bolt = end * (foot_at - base.bolts_at[0]) / spread
        # Between its bolts, the heel is all that joins the halves of the rear beam.
        heel = _plate(splits["heel"], ply, _places(-bolt_at, bolt_at))
        stresses["heel"] = float(heel.stress([*pressed, *pressing(bottle, bottle_at)]).max())
        outward += heel.sway(pressed, pressing(pointer / (rear - front)))
    stresses["bolt holes"] = on_bolt / (dims.bolt.diameter * ply)
    stresses["tray's floor"] = 6 * _SPREAD_LOAD * bottle * (rear - front) / (BOTTLE * ply**2)

    def lifting(moment: float) -> Loads:
        return _with_reactions([(front, moment / (2 * foot_at))], base.toes_at)

    def pitching(moment: float) -> Loads:
        force = moment / (rear - front) / 2
        return _with_reactions([(front, force), (rear, -force)], base.toes_at)

    thickness = ply * base.foot_plies
    foot = _plate(splits["foot"], thickness, _places(*base.toes_at))
    lifted, pitched = lifting(pull * axle), pitching(pull * axle)
    dead = _with_reactions([(front, (weight + bottle) / 2), (rear, bottle / 2)], base.toes_at)
    sideways += 2 * foot.sway(lifted, lifting(pointer))
    outward += 2 * foot.sway(pitched, pitching(pointer))

    # Sideways, the toes bend the flat way, where they stand out from the tray.
    free = (foot.places < front) | (foot.places > rear)
    area = np.where(free, foot.web, np.inf)
    toes = _Member(foot.places, area * thickness**2 / 12, area * thickness / 6, foot.web)
    pushed, unit_push = (_with_reactions([(0.0, force / 2)], base.toes_at) for force in (pull, 1))
    sideways += 2 * toes.sway(pushed, unit_push)
    from_pull = np.hypot(foot.stress(lifted) + toes.stress(pushed), foot.stress(pitched))
    stresses["feet"] = float((from_pull + foot.stress(dead)).max())
    return Strength(stresses, sideways, outward)


def _places(start: float, end: float) -> Floats:
    """Return the middle of each slice of a member."""
    return start + (end - start) * (np.arange(_SLICES) + 0.5) / _SLICES


def _with_reactions(loads: Loads, ends: tuple[float, float]) -> Loads:
    """Return the loads, and then the forces at the two ends that balance them."""
    first, last = ends
    far = sum(force * (at - first) for at, force in loads) / (last - first)
    return [*loads, (first, far - sum(force for _, force in loads)), (last, -far)]


def _slices(shape: Polygon, places: Floats, upright: bool) -> Floats:
    """Return (3, n) the integrals of 1, v and v² over each slice's wood. v runs along it."""
    loops = rings(shapely.orient_polygons(shape))
    edges = np.concatenate([np.hstack([ring, np.roll(ring, -1, axis=0)]) for ring in loops])
    u0, v0, u1, v1 = (edges[:, [1, 0, 3, 2]] if upright else edges).T
    at = places[:, None]
    slices, crossed = ((u0 <= at) != (u1 <= at)).nonzero()
    u0, v0, u1, v1 = u0[crossed], v0[crossed], u1[crossed], v1[crossed]
    signs = np.sign(u1 - u0) * (1 if upright else -1)
    v = v0 + (v1 - v0) * (places[slices] - u0) / (u1 - u0)
    return np.array([np.bincount(slices, signs * v**n, len(places)) / n for n in (1, 2, 3)])


def _plate(split: Split, thickness: float, places: Floats, halved: bool = False) -> _Member:
    """Return a level part on its edge as a beam. At a seam, only the bridge counts."""
    shape = split.whole.shape
    at = np.maximum(np.abs(places), shape.bounds[0] + 1e-3) if halved else places
    moments = _slices(shape, at, upright=False)
    for bridge in split.bridges:
        over = _slices(bridge.shape, at, upright=False)
        left, _, right, _ = bridge.shape.bounds
        seam = np.abs(at - (left + right) / 2) < (right - left) / 8
        moments = np.where(seam, over, moments)
    area, first, second = moments
    inertia = second - first**2 / area
    # As a rectangle of this area and inertia would be; a pierced one is shallower.
    reach = np.sqrt(3 * inertia / area)
    return _Member(places, thickness * inertia, thickness * inertia / reach, thickness * area)


def _tower(wheel: Wheel, places: Floats) -> tuple[_Member, _Member]:
    """Return the tower as two beams: one bent from side to side, and one from front to back."""
    dims, ply = wheel.dims, wheel.dims.ply
    shapes = {split.whole.name: split.whole.shape for split in wheel.stand}
    # A wide back or flange is not stiff enough to carry its share all the way out.
    strip = shapely.box(-1.5 * dims.outside, places[0] - 1, 1.5 * dims.outside, places[-1] + 1)
    front, back = (
        ply * _slices(shapes[name].intersection(strip), places, True) for name in ("front", "back")
    )
    sides = 2 * ply * _slices(shapes["left side"], places, upright=True)
    flanges = np.minimum(sides[0], 2 * ply * (dims.back - dims.front))
    inertia = front[2] + back[2] + flanges * (dims.outside - ply / 2) ** 2
    across = _Member(places, inertia, inertia / wheel.tower.half_width, front[0] + back[0])
    walls = ((front[0], dims.front + ply / 2), (back[0], dims.back + ply / 2))
    area, first, second = (sides[n] + sum(wall * y**n for wall, y in walls) for n in range(3))
    inertia = second - first**2 / area
    depth = sides[0] / (2 * ply) + ply
    reach = np.maximum(first / area - dims.front, dims.front + depth - first / area)
    return across, _Member(places, inertia, inertia / reach, sides[0])
