"""Draws the manual's steps from the parts themselves, with one joint to a step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from fab.export.laser.parts import BURNT
from fab.geometry.assembly import Slab, Vector
from fab.geometry.flat import circle
from fab.products.wheel.assembly import Wheel, bare_slabs
from fab.products.wheel.coordinates import facing_back, facing_right, facing_up, lay_flat
from fab.products.wheel.disc.pegs import make_peg_gauge
from fab.products.wheel.disc.trim_weights import TrimWeights
from fab.products.wheel.shapes import DOWEL
from fab.render.line_drawing import Illustrator, Move
from fab.render.view import View

_FRONT, _SIDE = View(28, 14), View(58, 20)
_BACK = View(126, 20)
_FROM_ABOVE = View(28, 38)
# How far a part is drawn from its place, as a share of the disc's diameter.
_APART = 0.16
# How much a close-up shows around the new parts, in mm.
_CLOSE_UP = 30.0
# The parts that cannot be seen from the front of a finished wheel.
_HIDDEN = ("hub ring", "hub pin", "backer", "axle bolt", "axle pad", "base bolt")

_STILL, _FORWARD, _BACKWARD, _UP = (0, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, 1)


@dataclass(frozen=True)
class StepPictures:
    """Draws each step. The methods are in order, and each shows what earlier ones have built."""

    wheel: Wheel
    illustrator: Illustrator = field(default_factory=lambda: Illustrator("part"))

    def finished(self) -> Markup:
        wheel = self.wheel
        hidden = _HIDDEN + (("bearing", "bolt head") if wheel.cap else ())
        turning = [slab for slab in wheel.turning if not slab.name.startswith((*hidden, "peg"))]
        pegs = [self._exposed(slab) for slab in wheel.turning if slab.name == "peg"]
        # A sheet of seams on a painted face would only confuse.
        disc = replace(turning[0], name="disc", shape=wheel.disc.whole.shape)
        rest = [slab for slab in turning if not slab.name.startswith("disc")]
        still = [
            *self._stand(),
            *(s for s in wheel.tower.hardware if not s.name.startswith(hidden)),
        ]
        if not wheel.cap:
            still += [s for s in wheel.tower.hardware if s.name == "bolt head"]
        view = _FROM_ABOVE if wheel.spec.mount == "flat" else _FRONT
        slabs = wheel.pose([self._with_holes(wheel.paint(disc)), *rest, *pegs, *still])
        return self.illustrator.whole(slabs, view, "The finished wheel")

    def dowels(self) -> Markup:
        """Draw one peg beside the gauge that measures it, and one pin."""
        pegs, gauge = self.wheel.pegs, make_peg_gauge(self.wheel.spec, self.wheel.pegs)
        jig = Slab("gauge", gauge.shape, gauge.stock.thickness, paint=((gauge.engrave, BURNT),))
        rods = []
        for length, gap in ((pegs.length, 1), (self.wheel.hub.pin_length, 4)):
            y = -pegs.front / 2 - gap * pegs.diameter
            place = facing_right(-pegs.length / 2, y, pegs.diameter / 2)
            rods.append(Slab("dowel", circle(pegs.diameter), length, place, DOWEL))
        return self.illustrator.whole([jig, *rods], _FROM_ABOVE, "The peg gauge, a peg and a pin")

    def pins(self) -> Markup:
        return self._step(
            self._disc, self._pins, _FORWARD, _SIDE, "The pins go through the disc", close=True
        )

    def hub_rings(self) -> Markup:
        step = max(self._apart / 2, 4 * self.wheel.hub.thickness)
        moves = [(ring, (0, step * n + 20, 0)) for n, ring in enumerate(self._rings, 1)]
        label = "The hub rings go on the pins"
        return self.illustrator.step([*self._disc, *self._pins], moves, _BACK, label, _CLOSE_UP)

    def painted(self) -> Markup:
        """Draw the painted disc. It stays bare under the rim, or all over for a paper face."""
        wheel, (disc,) = self.wheel, self._disc
        if wheel.spec.face != "paper":
            bare = disc.shape.difference(circle(2 * wheel.face.field))
            disc = self._with_holes(replace(disc, paint=(*wheel.face.paint, (bare, disc.colour))))
        return self.illustrator.whole([disc], View(12, 8), "The face of the disc")

    def rim(self, layer: int) -> Markup:
        under = bare_slabs(ring.whole for ring in self.wheel.rim[:layer])
        arcs = bare_slabs(self.wheel.rim[layer].arcs)
        return self._step([*self._disc, *under], arcs, _FORWARD, _FRONT, "The rim goes on the disc")

    def pegs(self) -> Markup:
        """Draw the top peg driven level with the gauge, and its neighbour on its way."""
        wheel, ring = self.wheel, self.wheel.pegs
        first, *_, last = ring.slabs(wheel.dims.axle_height)
        gauge, top = make_peg_gauge(wheel.spec, ring), wheel.dims.axle_height + ring.radius
        beside = facing_up(top - 4).moved(
            (ring.diameter + ring.length / 2, -ring.seat - ring.front / 2, 0)
        )
        jig = Slab("gauge", gauge.shape, gauge.stock.thickness, beside)
        moves: list[Move] = [(lay_flat(slab), _STILL) for slab in (jig, self._exposed(first))]
        moves.append((lay_flat(last), (0, 0, 1.5 * ring.length)))
        disc = [lay_flat(slab) for slab in (*self._disc, *self._rim)]
        return self.illustrator.step(
            disc, moves, View(200, 24), "A peg beside the gauge", _CLOSE_UP
        )

    def axle_pad(self) -> Markup:
        return self._face_down_step(["front"], ["axle pad"], "The pad goes on the front")

    def sides(self) -> Markup:
        sides = ["left side", "right side"]
        return self._face_down_step(["front", "axle pad"], sides, "The sides go into the front")

    def back(self) -> Markup:
        built = ["front", "axle pad", "left side", "right side"]
        return self._face_down_step(built, ["back"], "The back closes the tower")

    def heel(self) -> Markup:
        return self._step(
            self._box,
            self._named("heel"),
            _BACKWARD,
            _BACK,
            "The heel goes on the boot",
            close=True,
        )

    def arm(self) -> Markup:
        arm = self._named("arm")
        way = (0, -np.ptp(arm[0].box[:, 1]) / self._apart, 0)
        return self._step(
            self._box, arm, way, _SIDE, "The arm slides through the tower", close=True
        )

    def pointer(self) -> Markup:
        built = [*self._box, *self._named("arm")]
        return self._step(
            built,
            self._named("pointer"),
            _FORWARD,
            _SIDE,
            "The pointer goes on the arm",
            close=True,
        )

    def feet(self) -> Markup:
        """Draw the layers of one foot."""
        first, *others = (slab for slab in self._named("foot") if slab.box[0, 0] > 0)
        moves = [(slab, (n * self._apart, 0, 0)) for n, slab in enumerate(others, 1)]
        return self.illustrator.step([first], moves, _SIDE, "The layers of a foot")

    def clamp_pads(self) -> Markup:
        foot, pads = (
            [s for s in self._named(name) if s.box[0, 0] > 0] for name in ("foot", "clamp pad")
        )
        return self._step(foot, pads, (0, 0, 0.6), _SIDE, "The clamp pads go on the toes")

    def floor(self) -> Markup:
        label = "The floor goes under the tower"
        return self._step(self._tower, self._floor, (0, 0, -1), _BACK, label, close=True)

    def beam(self, rear: bool) -> Markup:
        def here(slab: Slab) -> bool:
            return bool(slab.box[0, 1] > self._base_middle) == rear

        way = np.array(_BACKWARD if rear else _FORWARD) * self._apart
        beams = [slab for slab in self._beams if here(slab)]
        built = [*self._tower, *self._floor, *(s for s in self._beams if rear and not here(s))]
        bolts = [slab for slab in self.wheel.tower.hardware if here(slab)]
        moves: list[Move] = [(slab, way) for slab in beams]
        moves += [(slab, _STILL) for slab in bolts if slab.name.startswith(("base bolt", "inner"))]
        moves += [(slab, 1.6 * way) for slab in bolts if slab.name == "base nut"]
        label = "The rear beam is bolted on" if rear else "The front beam is bolted on"
        return self.illustrator.step(built, moves, _BACK if rear else _FRONT, label, _CLOSE_UP)

    def standing(self) -> Markup:
        feet = self._named("foot", "clamp pad")
        moves = [(slab, (np.sign(slab.box[0, 0]) * self._apart, 0, 0)) for slab in feet]
        return self.illustrator.step(
            self._tray, moves, _FRONT, "The feet go on the beams", _CLOSE_UP
        )

    def wedges(self) -> Markup:
        right = [slab for slab in self._named("wedge") if slab.box[0, 0] > 0]
        moves = [(slab, np.multiply(slab.placement.x, -36)) for slab in right]
        built = [*self._tray, *self._named("foot", "clamp pad")]
        return self.illustrator.step(built, moves, _SIDE, "The wedges lock a foot", _CLOSE_UP)

    def bearings(self) -> Markup:
        front, rear = self.wheel.dims.axle.bearings
        # Only the middle of the disc, and of a wide first ring, so that the hub shows.
        middle = circle(2 * self.wheel.hub.radius + 16)
        hub = [replace(s, shape=s.shape.intersection(middle)) for s in (*self._disc, *self._rings)]
        moves = [(front, (0, -60, 0)), (rear, (0, 60, 0))]
        return self.illustrator.step(
            hub, moves, View(66, 16), "A bearing goes into each end of the hub"
        )

    def mounting(self) -> Markup:
        axle = self.wheel.dims.axle
        rotor = [*self._disc, *self._rim, *self._rings, *axle.bolt, *axle.retainer, *axle.clamp[:2]]
        way = np.multiply(_FORWARD, 2 * self._apart)
        moves: list[Move] = [(slab, way) for slab in rotor[:1]]
        moves += [
            (replace(slab, placement=slab.placement.moved(way)), _STILL) for slab in rotor[1:]
        ]
        moves += [
            (slab, (0, (1.2 + n / 3) * self._apart + 40, 0))
            for n, slab in enumerate(axle.clamp[2:])
        ]
        return self.illustrator.step(
            self._stand("jaw", "sign"), moves, _BACK, "The disc goes on the tower"
        )

    def trim(self, trim: TrimWeights) -> Markup:
        left, weights = 0.0, []
        for part in trim.parts:
            width = part.shape.bounds[2] - part.shape.bounds[0]
            height = self.wheel.dims.axle_height + math.sqrt(
                max(0, trim.radius**2 - (left - width) ** 2)
            )
            at = facing_back(0, height).moved((left - width / 2, 0, 0))
            paint = ((part.engrave, BURNT),)
            weights.append(Slab(part.name, part.shape, part.stock.thickness, at, paint=paint))
            left -= width + 4
        label = "Trim weights go on the back"
        return self._step(self._disc, weights, (0, 0.5, 0), View(150, 14), label, close=True)

    def flapper(self) -> Markup:
        holder = self.wheel.dims.holder
        head, screw, nut = holder.screw_slabs
        pegs = self.wheel.pegs.slabs(self.wheel.dims.axle_height)
        built = [*self._disc, *self._rim, *map(self._exposed, (*pegs[:2], pegs[-1])), *self._tower]
        moves: list[Move] = [(slab, _STILL) for slab in (head, screw, holder.flapper)]
        moves += [(self._named("jaw")[0], (30, -8, 0)), (nut, (60, 0, 0))]
        return self.illustrator.step(
            built, moves, View(40, 16), "The jaw clamps the flapper", _CLOSE_UP
        )

    def cap_layers(self) -> Markup:
        first, *others = bare_slabs(self.wheel.cap)
        moves = [(slab, (0, -25 * n, 0)) for n, slab in enumerate(others, 1)]
        return self.illustrator.step([first], moves, _SIDE, "The layers of the hub cap")

    def cap(self) -> Markup:
        axle = self.wheel.dims.axle
        built = [*self._disc, *self._pins, axle.bearings[0], *axle.bolt[1:]]
        cap, label = bare_slabs(self.wheel.cap), "The cap goes on the pins"
        return self._step(built, cap, _FORWARD, _SIDE, label, close=True)

    def sign(self) -> Markup:
        return self._step(
            self._tower, self._named("sign"), _UP, _FRONT, "The sign drops in", close=True
        )

    def in_use(self) -> Markup:
        """Draw the wheel from behind: with its bottles, or for a wall, with its keyhole."""
        base = self.wheel.tower.base
        built = [*self._disc, *self._rim, *self._stand("sign")]
        if not base:
            return self.illustrator.whole(built, View(160, 12), "The keyhole in the back")
        return self._step(built, base.bottles, _STILL, _BACK, "Two bottles in the tray")

    @property
    def _apart(self) -> float:
        """How far a new part is drawn from its place, in mm."""
        return max(60.0, _APART * self.wheel.spec.diameter)

    @property
    def _base_middle(self) -> float:
        return (self.wheel.dims.front + self.wheel.dims.heel) / 2

    @cached_property
    def _disc(self) -> list[Slab]:
        return bare_slabs([self.wheel.disc.whole])

    @cached_property
    def _rim(self) -> list[Slab]:
        return bare_slabs(layer.whole for layer in self.wheel.rim)

    @cached_property
    def _rings(self) -> list[Slab]:
        return bare_slabs(self.wheel.disc.rings)

    @cached_property
    def _pins(self) -> list[Slab]:
        return self.wheel.hub.pins(self.wheel.dims.axle_height)

    @cached_property
    def _whole_parts(self) -> list[Slab]:
        return self.wheel.colour_parts(split.whole for split in self.wheel.stand)

    def _named(self, *names: str) -> list[Slab]:
        """Return the slabs of the stand's parts with these names, each in one piece."""
        return [slab for slab in self._whole_parts if slab.name in names]

    def _stand(self, *but: str) -> list[Slab]:
        """Return the slabs of the stand that can be seen, less those with these names."""
        return [slab for slab in self._whole_parts if slab.name not in ("axle pad", *but)]

    @property
    def _box(self) -> list[Slab]:
        return self._named("front", "left side", "right side", "back")

    @property
    def _tower(self) -> list[Slab]:
        return [*self._box, *self._named("heel", "arm", "pointer")]

    @property
    def _beams(self) -> list[Slab]:
        return self._named("beam", "half beam")

    @property
    def _floor(self) -> list[Slab]:
        return self._named("floor", "half floor")

    @property
    def _tray(self) -> list[Slab]:
        return [*self._tower, *self._beams, *self._floor]

    def _with_holes(self, disc: Slab) -> Slab:
        """Return the disc with the hub's holes drawn over its paint, which would hide them."""
        holes = [(hole, BURNT) for hole in self.wheel.hub.cutouts(0)]
        return replace(disc, paint=(*disc.paint, *holes))

    def _exposed(self, peg: Slab) -> Slab:
        """Return the part of a peg that stands out of the rim."""
        pegs = self.wheel.pegs
        return replace(peg, thickness=pegs.front, placement=peg.placement.moved((0, -pegs.seat, 0)))

    def _face_down_step(self, built: list[str], new: list[str], label: str) -> Markup:
        """Draw a step with the tower's front lying on its face."""
        placed, added = (
            [lay_flat(s, face_up=False) for s in self._named(*n)] for n in (built, new)
        )
        return self._step(placed, added, (0, 0, 1.3), View(112, 30), label)

    def _step(
        self,
        built: Sequence[Slab],
        new: Sequence[Slab],
        way: Vector,
        view: View,
        label: str,
        close: bool = False,
    ) -> Markup:
        """Draw `new` parts `way` times the usual distance from their places on the `built` ones."""
        moves = [(slab, np.multiply(way, self._apart)) for slab in new]
        return self.illustrator.step(built, moves, view, label, _CLOSE_UP if close else None)
