"""The whole wheel: every cut and bought part in its place."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.export.laser.parts import BURNT, Part
from fab.export.laser.split import Room, Split, named, split_assembly
from fab.export.laser.split_joints import Knob
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Slab, mass_and_centre
from fab.geometry.flat import PLYWOOD, circle
from fab.products.wheel import messages
from fab.products.wheel.coordinates import laid_down, turned
from fab.products.wheel.disc.disc import Disc, disc
from fab.products.wheel.disc.hub import Hub, hub, hub_cap
from fab.products.wheel.disc.pegs import PegRing, peg_gauge, peg_ring
from fab.products.wheel.disc.rim import LIP, RimLayer, inner_radius, rim
from fab.products.wheel.disc.trim_weights import Trim, trim
from fab.products.wheel.face.dial import Dial
from fab.products.wheel.face.layout import RIM, Face, face
from fab.products.wheel.spec import WheelSpec
from fab.products.wheel.stand.base import Base
from fab.products.wheel.stand.dimensions import Frame
from fab.products.wheel.stand.flapper import FLAPPER_THICKNESS
from fab.products.wheel.stand.tower import Tower

POINTER = "#d5402b"
BACKER = "#d6ad78"
# The farthest that the centre of mass of all that turns may be from the axle, as drawn.
MOST_IMBALANCE = 0.1
_FLAPPER_PLAY = 0.3
_PAPER_PLAY = 0.75
# Thick stock may leave room between its tabs only for knobs of this share of the usual size.
_SMALL_KNOBS = 0.65
# As it is pictured.
_SCORE_WIDTH = 1.0
# A name would spoil these, and their shapes tell them apart.
_UNMARKED = ("pointer", "sign", "clamp pad")


@dataclass(frozen=True)
class Sketch:
    """What a player sees of a wheel. It is quick to make, since nothing is yet split for a bed."""

    spec: WheelSpec
    pegs: PegRing
    hub: Hub
    face: Face
    frame: Frame

    @property
    def at_rest(self) -> float:
        """Radians anticlockwise, so that the flapper hangs just inside the first sector."""
        aside = (self.pegs.diameter + FLAPPER_THICKNESS) / 2 + _FLAPPER_PLAY
        return math.asin(aside / self.pegs.radius)

    @property
    def lid_colour(self) -> str:
        return PLYWOOD if self.spec.logo else RIM


@dataclass(frozen=True)
class Wheel(Sketch):
    """Parts sit as on an upright wheel, whatever the mount. Only `slabs` is `posed`."""

    disc: Disc
    rim: tuple[RimLayer, ...]
    cap: tuple[Part, ...]
    tower: Tower
    stand: tuple[Split, ...]

    @property
    def rim_width(self) -> float:
        return self.spec.radius - inner_radius(self.spec, self.pegs)

    @cached_property
    def trim(self) -> Trim | None:
        """A level wheel needs none."""
        if self.spec.mount == "flat":
            return None
        return trim(self.spec, self.pegs, inner_radius(self.spec, self.pegs))

    @cached_property
    def parts(self) -> list[Part]:
        """Everything to cut, with its name scored on it."""
        arcs = [
            arc if arc is layer.whole else named(arc) for layer in self.rim for arc in layer.arcs
        ]
        standing = [
            part if split.bridges or part.name in _UNMARKED or part.stock.router else named(part)
            for split in self.stand
            for part in split.parts
        ]
        loose = [peg_gauge(self.spec, self.pegs), *(self.trim.parts if self.trim else ())]
        return [*self.disc.parts, *arcs, *self.cap, *standing, *loose]

    @cached_property
    def rotor(self) -> list[Slab]:
        """The wood that turns, unpainted, with the first peg at the top."""
        height = self.frame.axle_height
        parts = (*self.disc.parts, *(arc for layer in self.rim for arc in layer.arcs), *self.cap)
        return [*bare_slabs(parts), *self.pegs.slabs(height), *self.hub.pins(height)]

    @cached_property
    def turning(self) -> list[Slab]:
        """The rotor, painted and at rest."""
        return [turned(self.painted(slab), self.at_rest) for slab in self.rotor]

    def painted(self, slab: Slab) -> Slab:
        kind, shape = slab.name.split()[0], slab.shape
        if slab.name == "cap lid":
            return replace(slab, colour=self.lid_colour, paint=self.face.cap_paint)
        if kind in ("rim", "cap"):
            return replace(slab, colour=RIM)
        if kind != "disc":
            return slab
        paint = [(patch, colour) for patch, colour in self.face.paint if shape.intersects(patch)]
        if slab.name != kind:
            paint = [(_paint_on(shape, patch), colour) for patch, colour in paint]
        return replace(slab, paint=tuple(paint))

    @cached_property
    def standing(self) -> list[Slab]:
        """The wood that stands still."""
        return self.coloured(part for split in self.stand for part in split.parts)

    @staticmethod
    def coloured(parts: Iterable[Part]) -> list[Slab]:
        """Parts of the stand as they look: bare, but for the pointer and the sign's words."""
        slabs = []
        for part in parts:
            colour = POINTER if part.name == "pointer" else PLYWOOD
            paint = ((part.engrave, BURNT),) if part.name.startswith("sign") else ()
            if paint and part.score:
                paint = ((part.score.buffer(_SCORE_WIDTH / 2, quad_segs=1), BURNT),)
            size = part.finished, part.stock.thickness
            slabs += [Slab(part.name, *size, at, colour, paint) for at in part.placements]
        return slabs

    @property
    def hardware(self) -> list[Slab]:
        return self.tower.hardware

    def posed(self, slabs: list[Slab]) -> list[Slab]:
        """As they are on the table."""
        if self.spec.mount != "flat":
            return slabs
        return [laid_down(slab, self.frame.back + self.frame.ply) for slab in slabs]

    @cached_property
    def slabs(self) -> list[Slab]:
        return self.posed([*self.turning, *self.standing, *self.hardware])

    @cached_property
    def weight(self) -> tuple[float, Floats]:
        """Grams, and the centre of mass (3,)."""
        return mass_and_centre(self.slabs)

    @cached_property
    def imbalance(self) -> float:
        _, (x, _, z) = mass_and_centre(self.rotor)
        return math.hypot(x, z - self.frame.axle_height)

    @cached_property
    def size(self) -> tuple[float, float, float]:
        """Width, depth and height."""
        boxes = np.array([slab.box for slab in self.slabs])
        width, depth, height = (boxes[:, 1].max(axis=0) - boxes[:, 0].min(axis=0)).tolist()
        return width, depth, height


# A change to a wheel leaves most of its paint as it was.
@lru_cache(maxsize=512)
def _paint_on(piece: BaseGeometry, patch: BaseGeometry) -> BaseGeometry:
    return patch.intersection(piece)


def bare_slabs(parts: Iterable[Part]) -> list[Slab]:
    """Each copy in its place, without its engraving."""
    return [Slab(p.name, p.finished, p.stock.thickness, at) for p in parts for at in p.placements]


def _stand(tower: Tower) -> tuple[Split, ...]:
    frame, joinery = tower.frame, tower.joinery
    parts = [*tower.parts, *frame.holder.parts(frame.front, frame.back + frame.ply)]
    parts += [*(tower.base.parts if tower.base else ()), *([tower.sign] if tower.sign else ())]
    hardware, walls = tuple(tower.hardware), tuple(tower.walls)
    return _split_stand(tuple(parts), hardware, walls, joinery.room, joinery.ply, joinery.mill)


# Most changes to a wheel leave its stand as it was.
@lru_cache(maxsize=4)
def _split_stand(
    parts: tuple[Part, ...],
    hardware: tuple[Slab, ...],
    walls: tuple[str, ...],
    room: Room,
    ply: float,
    mill: float,
) -> tuple[Split, ...]:
    def with_knobs(share: float) -> tuple[Split, ...]:
        knob = Knob.for_stock(share * ply, mill)
        return tuple(split_assembly(parts, room, knob, others=hardware, on_top=walls))

    try:
        return with_knobs(1)
    except InputError:
        return with_knobs(_SMALL_KNOBS)


def dial(spec: WheelSpec) -> Dial:
    pegs = peg_ring(spec)
    return _dial(spec, pegs, hub(spec, pegs))


def _dial(spec: WheelSpec, pegs: PegRing, centre: Hub) -> Dial:
    inner = inner_radius(spec, pegs)
    seen = inner - (LIP if spec.face == "paper" else 0)
    holes = (circle(centre.bearing[1] + _PAPER_PLAY), *centre.cutouts(0)[1:])
    return Dial(centre.cap_radius or centre.pin_reach, seen, inner - _PAPER_PLAY, holes)


def sketch(spec: WheelSpec) -> Sketch:
    pegs = peg_ring(spec)
    centre = hub(spec, pegs)
    front = face(spec, _dial(spec, pegs, centre))
    return Sketch(spec, pegs, centre, front, Frame(spec, centre, pegs))


def assemble(drawn: Sketch) -> Wheel:
    spec, pegs, centre, front, frame = drawn.spec, drawn.pegs, drawn.hub, drawn.face, drawn.frame
    height = frame.axle_height
    plate = disc(spec, pegs, centre, front, height)
    tower = Tower(frame, Base(frame) if frame.upright else None)
    stand = _stand(tower)
    ring = tuple(rim(spec, pegs, plate.seams, height))
    cap = tuple(hub_cap(spec, centre, front, height))
    wheel = Wheel(spec, pegs, centre, front, frame, plate, ring, cap, tower, stand)
    if wheel.imbalance > MOST_IMBALANCE:
        raise InputError(messages.PIECES_OUT_OF_BALANCE(imbalance=wheel.imbalance), key="bed")
    return wheel
