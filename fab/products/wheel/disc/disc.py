"""Makes the disc, whole or in pieces, with its backers and its hub rings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from fab.export.laser.parts import Part
from fab.export.laser.split import fits
from fab.geometry.flat import circle, polygons
from fab.products.wheel.coordinates import facing_front
from fab.products.wheel.disc.hub import Hub, make_hub_rings
from fab.products.wheel.disc.pegs import PegRing
from fab.products.wheel.face.layout import Face
from fab.products.wheel.loads import CENTRE_SEAM, WORKING_STRESS, disc_stress
from fab.products.wheel.part_titles import title_of
from fab.products.wheel.shapes import drill
from fab.products.wheel.spec import WheelSpec

# As a share of the disc's radius. It leaves room for the backers that balance a split disc.
_LARGEST_RING = 0.65
# What a sector of a ring needs of the bed beyond its radius, and a joint between two parts.
_SLACK = 1.0
_JOINT = 0.15


@dataclass(frozen=True)
class Disc:
    """The cut parts of the disc.

    Attributes:
        whole: The disc as it is once any pieces are joined.
        pieces: The centre, and then each piece at the index of its number.
        backers: The plates that are glued behind the seams.
        rings: The hub rings, from the disc back.
        ring_radii: How far each of those reaches from the axle, at the least.
        seams: The angles of the seams that reach the rim.
        round_seams: The radii of the seams that go around the axle.
    """

    whole: Part
    pieces: tuple[Part, ...]
    backers: tuple[Part, ...]
    rings: tuple[Part, ...]
    ring_radii: Sequence[float]
    seams: tuple[float, ...] = ()
    round_seams: Sequence[float] = ()

    @property
    def split(self) -> bool:
        return len(self.pieces) > 1

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.pieces + self.backers + self.rings


def make_disc(spec: WheelSpec, pegs: PegRing, hub: Hub, face: Face, height: float) -> Disc:
    """Make the disc for an axle at this height, in pieces if the bed needs that."""
    whole = Part(
        "disc",
        drill(circle(spec.diameter), [circle(hub.holes[0]), *pegs.holes]),
        spec.material.stock,
        engrave=shapely.MultiPolygon([*polygons(face.engrave), *_arrows(spec, pegs, face)]),
        score=face.lines,
        placements=(facing_front(0, height),),
        key="diameter",
        title=title_of("disc"),
    )
    if fits(whole.shape, spec.largest_part):
        radii = _ring_radii(spec, hub)
        outlines = [_counterweight(radii[0], hub, pegs), *(circle(2 * r) for r in radii[1:])]
        rings = make_hub_rings(spec, hub, outlines, (), height)
        return Disc(whole, (whole,), (), tuple(rings), radii)
    # Most discs fit the bed, and start sooner without these.
    from fab.products.wheel.disc.pieces import cut_pieces, make_backers
    from fab.products.wheel.disc.seams import plan_seams

    seams = plan_seams(spec, pegs, hub, face)
    around = [ring.inner for ring in seams.rings]
    radii = _ring_radii(spec, hub, around, seams.lap)
    outlines = [circle(2 * radius) for radius in radii]
    rings = make_hub_rings(spec, hub, outlines, seams.rings[0].seams, height)
    pieces, backers = cut_pieces(whole, seams), make_backers(seams, radii[0], height)
    return Disc(whole, pieces, backers, tuple(rings), radii, seams.rings[-1].seams, around)


def _ring_radii(
    spec: WheelSpec, hub: Hub, seams: Sequence[float] = (), lap: float = 0.0
) -> list[float]:
    """Return each ring's radius: out to where the layers under it can bear the pull on the rim.

    Args:
        seams: The radii of the round seams, across which the disc itself carries nothing.
        lap: How far a ring must reach past one of those.
    """
    room = spec.largest_part
    # The stress falls in proportion to the distance from the axle.
    needed = [
        disc_stress(spec.radius, 1, layers * hub.stock.least) / WORKING_STRESS
        for layers in range(1, hub.rings + 1)
    ]
    longest = min(room) - _SLACK
    radii = [max(hub.radius, min(r, _LARGEST_RING * spec.radius, longest)) for r in needed]
    for seam in seams:
        if seam != seams[0] and seam - lap > radii[0]:
            break  # arcs back this seam and those beyond it
        if seam + lap > longest:
            radii = [min(radius, seam - lap - _JOINT) for radius in radii]
            break
        across = 1 + sum(CENTRE_SEAM * radius > seam for radius in needed)
        radii[:across] = [max(radius, seam + lap) for radius in radii[:across]]
    # The rings that hold the rear bearing are cut whole.
    radii[-hub.seats :] = [min(radius, min(room) / 2) for radius in radii[-hub.seats :]]
    return radii


def _arrows(spec: WheelSpec, pegs: PegRing, face: Face) -> list[Polygon]:
    """Return arrows that point at the first peg: one under the rim, and one under a paper face."""
    feet = [pegs.radius + pegs.diameter / 2 + 2]
    if spec.face == "paper":
        feet.append(face.bounds.hub + 3)
    return [Polygon([(-2, foot), (2, foot), (0, foot + 4)]) for foot in feet]


def _counterweight(radius: float, hub: Hub, pegs: PegRing) -> Polygon:
    """Return the first hub ring's outline: off centre and larger, if that balances the pegs."""
    if pegs.even:
        return circle(2 * radius)
    moment = pegs.moment / hub.thickness
    size = float(np.hypot(*moment))
    roots = np.roots([1, 2 * radius, radius**2, -size / math.pi])
    shift = float(roots.real.max())
    x, y = -moment * shift / max(size, 1e-9)
    return circle(2 * (radius + shift), (x, y))
