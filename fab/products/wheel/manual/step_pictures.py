"""Draws the manual's steps from the parts themselves, with one joint to a step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from fab.core.wording import _
from fab.export.laser.parts import BURNT
from fab.geometry.assembly import Slab, Vector
from fab.geometry.flat import circle
from fab.products.wheel.assembly import Wheel, bare_slabs
from fab.products.wheel.coordinates import facing_back, facing_right, lay_flat, turn_placement
from fab.products.wheel.disc.trim_weights import TrimWeights
from fab.products.wheel.shapes import DOWEL
from fab.render.line_drawing import Illustrator, Move
from fab.render.view import View

_FRONT, _SIDE = View(28, 14), View(58, 20)
_BACK = View(126, 20)
_FROM_ABOVE = View(28, 38)
_LYING = View(112, 34)
# How far a part is drawn from its place, as a share of the disc's diameter.
_APART = 0.16
# How much a close-up shows around the new parts, in mm.
_CLOSE_UP = 30.0
# The parts that cannot be seen from the front of a finished wheel.
_HIDDEN = ("hub ring", "backer", "axle bolt", "axle pad")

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
        view = _FROM_ABOVE if wheel.spec.mount == "flat" else _FRONT
        slabs = wheel.pose([self._with_hole(wheel.paint(disc)), *rest, *pegs, *still])
        return self.illustrator.whole(slabs, view, _("The finished wheel"))

    def hub_rings(self) -> Markup:
        """Draw the rings that go on first, which are all but the rear bearing's."""
        hub, step = self.wheel.hub, max(self._apart / 2, 4 * self.wheel.hub.thickness)
        moves = [
            (lay_flat(slab, face_up=False), (0, 0, step * n + 20))
            for n, ring in enumerate(self.wheel.disc.rings[: -hub.seats], 1)
            for slab in bare_slabs([ring])
        ]
        disc = [lay_flat(slab, face_up=False) for slab in self._disc]
        return self.illustrator.step(disc, moves, _FROM_ABOVE, _("The hub rings go on the back"))

    def painted(self) -> Markup:
        """Draw the painted disc. It stays bare under the rim, or all over for a paper face."""
        wheel, (disc,) = self.wheel, self._disc
        if wheel.spec.face != "paper":
            bare = disc.shape.difference(circle(2 * wheel.face.field))
            disc = self._with_hole(replace(disc, paint=(*wheel.face.paint, (bare, disc.colour))))
        return self.illustrator.whole([disc], View(12, 8), _("The face of the disc"))

    def dowel(self) -> Markup:
        """Draw a few pegs side by side."""
        pegs = self.wheel.pegs
        places = (facing_right(0, 2.5 * n * pegs.diameter) for n in range(3))
        rods = [Slab("peg", circle(pegs.diameter), pegs.length, at, DOWEL) for at in places]
        return self.illustrator.step(
            [], [(rod, _STILL) for rod in rods], _FROM_ABOVE, _("Pegs"), 20
        )

    def rim(self, layer: int) -> Markup:
        under = bare_slabs(ring.whole for ring in self.wheel.rim[:layer])
        arcs = bare_slabs(self.wheel.rim[layer].arcs)
        return self._step(
            [*self._disc, *under], arcs, _FORWARD, _FRONT, _("The rim goes on the disc")
        )

    def pegs(self) -> Markup:
        """Draw one peg in its hole, and its neighbour on its way."""
        ring = self.wheel.pegs
        first, *_between, last = ring.slabs(self.wheel.dims.axle_height)
        moves: list[Move] = [(lay_flat(self._exposed(first)), _STILL)]
        moves.append((lay_flat(last), (0, 0, 1.5 * ring.length)))
        disc = [lay_flat(slab) for slab in (*self._disc, *self._rim)]
        return self.illustrator.step(disc, moves, View(200, 24), _("A peg goes in"), _CLOSE_UP)

    def bearings(self) -> Markup:
        """Draw all that goes on the bolt, in order, on each side of the middle of the disc."""
        hub, axle, rings = self.wheel.hub, self.wheel.dims.axle, self.wheel.disc.rings
        middle, (front, rear) = circle(2 * hub.radius + 16), axle.bearings
        glued = [*self._disc, *bare_slabs(rings[: -hub.seats])]
        built = [replace(slab, shape=slab.shape.intersection(middle)) for slab in glued]
        behind = [*bare_slabs(rings[-hub.seats :]), rear, *axle.retainer]
        moves: list[Move] = [(slab, (0, 45 + 30 * n, 0)) for n, slab in enumerate(behind)]
        moves += [(front, (0, -45, 0)), *((slab, (0, -axle.length - 60, 0)) for slab in axle.bolt)]
        return self.illustrator.step(built, moves, View(70, 16), _("The bolt holds the bearings"))

    def walls(self) -> Markup:
        """Draw the front lying marked side up, with its beam and its pads on their way."""
        (front,), (beam, pads) = self._lying("front"), (self._beam(False), self._lying("axle pad"))
        moves: list[Move] = [(slab, (0, 0, 40 * n)) for n, slab in enumerate(pads, 1)]
        moves += [(slab, (0, self._apart / 2, 0)) for slab in beam]
        return self.illustrator.step([front], moves, _LYING, _("The front, marked side up"))

    def sides(self) -> Markup:
        built = [*self._lying("front", "axle pad"), *self._beam(False)]
        return self._step(
            built, self._lying("side", "tower end"), _UP, _LYING, _("The sides go on the front")
        )

    def back(self) -> Markup:
        built = [*self._lying("front", "axle pad", "side", "tower end"), *self._beam(False)]
        back = [*self._lying("back"), *self._beam(True)]
        return self._step(built, back, (0, 0, 1.5), _LYING, _("The back closes the tower"))

    def feet(self) -> Markup:
        moves: list[Move] = [
            (slab, (np.sign(slab.box[0, 0]) * self._apart, 0, 0)) for slab in self._named("foot")
        ]
        moves += [(slab, (0, 0, 1.5 * self._apart)) for slab in self._named("rail")]
        return self.illustrator.step(
            self._tower, moves, View(140, 30), _("The feet go on the beams"), _CLOSE_UP
        )

    def floor(self) -> Markup:
        built = [*self._tower, *self._named("foot", "rail")]
        under = [s for s in self._whole_parts if "sole" in s.name or "floor" in s.name]
        moves: list[Move] = [(slab, (0, 0, -1.5 * self._apart)) for slab in under]
        moves += [(slab, (0, 0, -2.2 * self._apart)) for slab in self.wheel.tower.mount.rubber_feet]
        label = _("The soles and the floor go underneath")
        return self.illustrator.step(built, moves, View(140, 24), label, _CLOSE_UP)

    def plate(self) -> Markup:
        plate, tower = ([lay_flat(s) for s in each] for each in (self._named("plate"), self._tower))
        return self._step(plate, tower, (0, 0, 1.5), _FROM_ABOVE, _("The tower goes on the plate"))

    def arm(self) -> Markup:
        moves: list[Move] = [(slab, (60, 0, 0)) for slab in self._named("arm")]
        moves += [(slab, (0, -100, 0)) for slab in self._named("pointer")]
        label = _("The arm goes under the hooks, and the pointer on its nose")
        return self.illustrator.step(self._tower, moves, View(40, 20), label, _CLOSE_UP)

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
            self._stand("jaw"), moves, _BACK, _("The disc goes on the tower")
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
        label = _("Trim weights go on the back")
        return self._step(self._disc, weights, (0, 0.5, 0), View(150, 14), label, close=True)

    def flapper(self) -> Markup:
        holder = self.wheel.dims.holder
        head, screw, nut = holder.screw_slabs
        pegs = self.wheel.pegs.slabs(self.wheel.dims.axle_height)
        turning = [*self._disc, *self._rim, *map(self._exposed, (*pegs[:2], pegs[-1]))]
        # At rest, the first peg is beside the flapper.
        angle = self.wheel.rest_angle
        built = [replace(slab, placement=turn_placement(slab.placement, angle)) for slab in turning]
        built += [*self._tower, *self._named("arm", "pointer")]
        moves: list[Move] = [(slab, _STILL) for slab in (head, screw, holder.flapper)]
        moves += [(self._named("jaw")[0], (35, -8, 0)), (nut, (70, 0, 0))]
        return self.illustrator.step(
            built, moves, View(40, 16), _("The jaw clamps the flapper"), _CLOSE_UP
        )

    def cap(self) -> Markup:
        axle, cap = self.wheel.dims.axle, bare_slabs(self.wheel.cap)
        built = [*self._disc, axle.bearings[0], *axle.bolt[1:]]
        moves = [(slab, (0, -25 * n, 0)) for n, slab in enumerate(cap, 2)]
        return self.illustrator.step(
            built, moves, _SIDE, _("The cap goes over the bolt"), _CLOSE_UP
        )

    def sign(self) -> Markup:
        built = [*self._tower, *self._named("arm", "pointer")]
        label = _("The sign goes on the back")
        return self._step(built, self._named("sign"), _BACKWARD, _FRONT, label, close=True)

    def in_use(self) -> Markup:
        """Draw the wheel from behind: with its bottles, or for a wall, with its keyholes."""
        base = self.wheel.tower.base
        built = [*self._disc, *self._rim, *self._stand()]
        if not base:
            return self.illustrator.whole(built, View(160, 12), _("The keyholes in the plate"))
        return self._step(built, base.bottles, _STILL, _BACK, _("Two bottles in the tray"))

    @property
    def _apart(self) -> float:
        """How far a new part is drawn from its place, in mm."""
        return max(60.0, _APART * self.wheel.spec.diameter)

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
    def _whole_parts(self) -> list[Slab]:
        return self.wheel.colour_parts(split.whole for split in self.wheel.stand)

    def _named(self, *names: str) -> list[Slab]:
        """Return the slabs of the stand's parts with these names, each in one piece."""
        return [slab for slab in self._whole_parts if slab.name in names]

    def _stand(self, *but: str) -> list[Slab]:
        """Return the slabs of the stand that can be seen, less those with these names."""
        return [slab for slab in self._whole_parts if slab.name not in ("axle pad", *but)]

    @property
    def _tower(self) -> list[Slab]:
        return self._named("front", "side", "back", "beam", "tower end")

    def _lying(self, *names: str) -> list[Slab]:
        """Return these parts as they are with the tower's front lying on its face."""
        return [lay_flat(slab, face_up=False) for slab in self._named(*names)]

    def _beam(self, rear: bool) -> list[Slab]:
        """Return the front or the rear beam, if there is one, as it is with the tower lying."""
        return self._lying("beam")[rear : rear + 1]

    def _with_hole(self, disc: Slab) -> Slab:
        """Return the disc with the hub's hole drawn over its paint, which would hide it."""
        return replace(disc, paint=(*disc.paint, (circle(self.wheel.hub.holes[0]), BURNT)))

    def _exposed(self, peg: Slab) -> Slab:
        """Return the part of a peg that stands out of the rim."""
        pegs = self.wheel.pegs
        return replace(peg, thickness=pegs.front, placement=peg.placement.moved((0, -pegs.seat, 0)))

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
