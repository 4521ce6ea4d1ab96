"""Makes the disc, whole or in pieces, with its backers and its hub rings."""

import math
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
from fab.products.wheel.shapes import drill
from fab.products.wheel.spec import WheelSpec

# Up to this diameter, a disc that is not upright may do without backers.
_LIGHT_DISC = 330.0


@dataclass(frozen=True)
class Disc:
    """The cut parts of the disc.

    Attributes:
        whole: The disc as it is once any pieces are joined.
        pieces: The centre, and then each piece at the index of its number.
        backers: The plates that are glued behind the seams.
        rings: The hub rings, from the disc back.
        seams: The angles of the seams that reach the rim.
    """

    whole: Part
    pieces: tuple[Part, ...]
    backers: tuple[Part, ...]
    rings: tuple[Part, ...]
    seams: tuple[float, ...] = ()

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
        drill(circle(spec.diameter), [*hub.cutouts(0), *pegs.holes]),
        spec.material.stock,
        engrave=shapely.MultiPolygon([*polygons(face.engrave), *_arrows(spec, pegs, hub)]),
        score=face.lines,
        placements=(facing_front(0, height),),
        key="diameter",
    )
    if fits(whole.shape, spec.largest_part):
        rings = make_hub_rings(spec, hub, _counterweight(hub, pegs), height)
        return Disc(whole, (whole,), (), tuple(rings))
    # Most discs fit the bed, and start sooner without these.
    from fab.products.wheel.disc.pieces import cut_pieces, make_backers
    from fab.products.wheel.disc.seams import plan_seams

    seams = plan_seams(spec, pegs, hub, face)
    rings = make_hub_rings(spec, hub, circle(2 * (seams.rings[0].inner + seams.lap)), height)
    # On a small wheel that is not for a stall, the rim and the hub hold the seams well enough.
    light = spec.mount != "upright" and spec.diameter <= _LIGHT_DISC
    backers = () if light and pegs.even and len(seams.rings) == 1 else make_backers(seams, height)
    return Disc(whole, cut_pieces(whole, seams), backers, tuple(rings), seams.rings[-1].seams)


def _arrows(spec: WheelSpec, pegs: PegRing, hub: Hub) -> list[Polygon]:
    """Return arrows that point at the first peg: one under the rim, and one under a paper face."""
    feet = [pegs.radius + pegs.diameter / 2 + 2]
    if spec.face == "paper":
        feet.append(hub.cap_radius + 3)
    return [Polygon([(-2, foot), (2, foot), (0, foot + 4)]) for foot in feet]


def _counterweight(hub: Hub, pegs: PegRing) -> Polygon:
    """Return the first hub ring's outline: off centre and larger, if that balances the pegs."""
    if pegs.even:
        return circle(2 * hub.radius)
    moment = pegs.moment / hub.thickness
    size = float(np.hypot(*moment))
    roots = np.roots([1, 2 * hub.radius, hub.radius**2, -size / math.pi])
    shift = float(roots.real.max())
    x, y = -moment * shift / max(size, 1e-9)
    return circle(2 * (hub.radius + shift), (x, y))
