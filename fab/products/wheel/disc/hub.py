"""The hub: two bearings on either side of a shoulder, and the rings that stiffen the disc.

The outer races sit in the disc and in rings glued behind it. They are not pressed in: the bolt
holds them against the shoulder, which also squares them up.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import Point, Polygon, affinity

from fab.export.laser.parts import Part
from fab.export.laser.split import fit_label, fits
from fab.export.laser.split_joints import clip_score
from fab.geometry.assembly import Placement
from fab.geometry.flat import NOTHING, circle
from fab.parts.hardware import BoltSize
from fab.products.wheel.coordinates import facing_back, facing_front, mirrored, turn_placement
from fab.products.wheel.face.layout import Face
from fab.products.wheel.fits import KERF_DOUBT, Fits, Thickness
from fab.products.wheel.loads import RIM_PULL, WORKING_STRESS, plate_stress
from fab.products.wheel.part_titles import with_titles
from fab.products.wheel.shapes import drill, layers_needed, ring_sector, spoke
from fab.products.wheel.spec import WheelSpec

# The share of a bearing's width that must be in its seat.
SEATED = 0.35
# Of the distance from a bearing's bore to its outside, what the outer race takes.
_OUTER_RACE = 0.22
# The farther apart its bearings are, the less a disc rocks. Past a small size, the shoulder
# between them grows by this share of the diameter.
_SMALL_DISC = 220.0
_SHOULDER = 1 / 30
# The least radius of a ring, and that of a cap with a logo, as shares of the disc's diameter.
_RING_RADIUS = 0.06
_LOGO_RADIUS = 0.1
# The least wood around a bearing.
_WALL = 12.0
# Beside the bore the rings carry this share of the pull on the rim, times the ratio of the two
# radii, as a bending moment per unit of width. It is fitted to benchmarks/stand_solver.py.
_BORE_BENDING = 0.5
# How much of a head or a nut must stand out of a seat, for a spanner to hold it.
_SPANNER = 3.0
# Between a part that turns and one that does not, inside the hub.
_CLEAR = 1.0
_CONCENTRIC = 1e-6


@dataclass(frozen=True)
class Spacers:
    """The shim washers or plain nuts between a bearing and the head or lock nut that holds it."""

    shims: int
    nuts: int
    length: float


@dataclass(frozen=True)
class Hub:
    """The hub's dimensions, in mm.

    Attributes:
        thread: The axle bolt's.
        bearing: Its bore, outside diameter and width.
        stock: The thickness of the disc, and of each ring.
        holes: The diameter of the centre hole in the disc, and then in each ring.
        seats: How many layers each bearing sits in.
        radius: The least that a ring has.
        nose, tail: The spacers in front of the first bearing, and behind the second.
        cap_radius: 0 for a wheel with no logo, which has no cap.
        stress: The most that the pull on the rim causes in it, in MPa.
    """

    thread: BoltSize
    bearing: tuple[float, float, float]
    stock: Thickness
    holes: tuple[float, ...]
    seats: int
    radius: float
    nose: Spacers
    tail: Spacers
    cap_radius: float
    stress: float

    @property
    def thickness(self) -> float:
        return self.stock.given

    @property
    def rings(self) -> int:
        return len(self.holes) - 1

    @property
    def shoulder(self) -> tuple[float, float]:
        """The y of the front and the back of the wood between the bearings."""
        return (self.seats - 1) * self.thickness, (self.rings - self.seats) * self.thickness

    @property
    def head(self) -> float:
        """The y of the underside of the bolt's head."""
        return self.shoulder[0] - self.bearing[2] - self.nose.length

    @property
    def end(self) -> float:
        """The y of the back of the lock nut that holds the bearings on the bolt."""
        return self.shoulder[1] + self.bearing[2] + self.tail.length + self.thread.nut

    @property
    def cap_rings(self) -> int:
        """How many rings it takes to lift the cap's lid clear of the bolt's head."""
        out_of_seat = self.bearing[2] - self.seats * self.stock.least
        proud = out_of_seat + self.nose.length + self.thread.head
        return layers_needed(proud + _CLEAR, self.stock.least) if self.cap_radius else 0


def design_hub(spec: WheelSpec) -> Hub:
    """Work out the hub's dimensions from the bearing, the stock and the disc's size."""
    stock, thread = Thickness.of(spec.material.thickness), spec.bearing.thread
    bore, outside, width = spec.bearing.sizes
    seats = layers_needed(SEATED * width, stock.least)
    seat, lip = outside + Fits.of(spec.material).bearing, outside - _OUTER_RACE * (outside - bore)
    moment, recess = RIM_PULL * spec.radius, seats * stock.most - width

    def stress(middle: int) -> float:
        """Return the greater of the pressure in a seat and the bending beside the bore."""
        force = moment / ((middle + seats) * stock.least)
        pressure = force / (outside * min(width, seats * stock.least))
        bending = _BORE_BENDING * moment / (outside / 2)
        return max(pressure, plate_stress(bending, (middle + 2 * seats) * stock.least))

    def spacers(height: float) -> Spacers:
        """Choose spacers so that a hexagon this tall clears the outer race and takes a spanner."""
        if thread.corners + _CLEAR > lip:
            shims = max(1, layers_needed(recess + _CLEAR, thread.series.shim))
            return Spacers(shims, 0, shims * thread.series.shim)
        nuts = max(0, layers_needed(recess + _SPANNER - height, thread.plain_nut))
        return Spacers(0, nuts, nuts * thread.plain_nut)

    middle = max(1, layers_needed(_SHOULDER * (spec.diameter - _SMALL_DISC), stock.given))
    while stress(middle) > WORKING_STRESS:
        middle += 1
    least, room = outside / 2 + _WALL, min(spec.largest_part) / 2
    return Hub(
        thread=thread,
        bearing=(bore, outside, width),
        stock=stock,
        holes=(seat,) * seats + (lip,) * middle + (seat,) * seats,
        seats=seats,
        radius=max(least, min(room, _RING_RADIUS * spec.diameter)),
        nose=spacers(thread.head),
        tail=spacers(thread.nut),
        cap_radius=max(least, min(room, _LOGO_RADIUS * spec.diameter)) if spec.logo else 0.0,
        stress=stress(middle),
    )


def make_hub_rings(
    spec: WheelSpec, hub: Hub, outlines: Sequence[Polygon], seams: Sequence[float], height: float
) -> list[Part]:
    """Make the rings, numbered from the disc back. One that the bed cannot take is in sectors.

    Each has the next one's outline scored on it. One that is off centre has an arrow to point at
    the top of the wheel.

    Args:
        seams: The angles of the disc's seams beside the hub.
        height: The axle's z.
    """
    parts, stock = [], spec.material.stock
    for layer, outline in enumerate(outlines, 1):
        shape = mirrored(drill(outline, [circle(hub.holes[layer])]))
        places: tuple[Placement, ...] = (facing_back((layer - 1) * hub.thickness, height),)
        if not fits(shape, spec.largest_part):
            shape, seams = _sector(spec, shape, seams)
            places = tuple(turn_placement(places[0], -math.radians(at)) for at in seams)
        following = outlines[layer] if layer < len(outlines) else NOTHING
        score = clip_score(shape, following.exterior)
        bare = shape.difference(following.exterior.buffer(1, quad_segs=1))
        mark = fit_label(str(layer), bare)
        if outline.centroid.distance(Point(0, 0)) > _CONCENTRIC:
            arrow = Polygon([(-2, 0), (2, 0), (0, 4)])
            mark = mark.union(affinity.translate(arrow, 0, hub.radius - 6))
        name = f"hub ring {layer}"
        parts.append(Part(name, shape, stock, mark, score, len(places), places, "bearing"))
    return with_titles(parts)


def _sector(spec: WheelSpec, ring: Polygon, under: Sequence[float]) -> tuple[Polygon, list[float]]:
    """Return one of the fewest equal sectors of a ring, and the angles of the joints between them.

    The joints keep as far as they can from the seams at the angles `under` them.
    """
    far = 2 * ring.bounds[2]
    for count in range(2, 360):
        joints = spoke(0, far, 0).union(spoke(0, far, 360 / count)).buffer(KERF_DOUBT / 2)
        sector = ring.intersection(ring_sector(1, far, 0, 360 / count)).difference(joints)
        if fits(affinity.rotate(sector, 180 / count), spec.largest_part):
            break
    tries = np.linspace(0, 360 / count, 36, False)[:, None] + np.arange(count) * 360 / count
    apart = np.abs((tries[:, :, None] - under + 180) % 360 - 180).min(axis=(1, 2), initial=180)
    return sector, list(tries[apart.round(6).argmax()].tolist())


def make_hub_cap(spec: WheelSpec, hub: Hub, face: Face, height: float) -> list[Part]:
    """Make the rings and the lid of the cap that shows a logo. A wheel may have no cap."""
    if not hub.cap_radius:
        return []
    stock, outline = spec.material.stock, circle(2 * hub.cap_radius)
    fronts = [facing_front(-n * hub.thickness, height) for n in range(1, hub.cap_rings + 2)]
    ring = drill(outline, [circle(max(hub.bearing[1], hub.thread.corners) + _CLEAR)])
    rings, lid = tuple(fronts[:-1]), (fronts[-1],)
    parts = [
        Part("cap ring", ring, stock, copies=len(rings), placements=rings, key="bearing"),
        Part("cap lid", outline, stock, face.cap, face.cap_lines, placements=lid, key="logo"),
    ]
    return with_titles(parts)
