"""The tower: two sides tabbed into a front and a back, which makes a closed box.

Every marked face goes inside the box, and so do the bridges of a part that is cut in pieces.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from shapely import Polygon, affinity, box

from fab.export.laser.parts import Part
from fab.geometry.assembly import Slab
from fab.geometry.flat import circle, rectangle
from fab.products.wheel.coordinates import (
    add_mirror_image,
    facing_back,
    facing_front,
    facing_left,
    facing_right,
    mirrored,
)
from fab.products.wheel.stand.base import Base
from fab.products.wheel.stand.dimensions import StandDimensions
from fab.products.wheel.stand.joinery import (
    LEVEL,
    UPRIGHT,
    Joinery,
    Span,
    flare_curve,
    round_corners,
    subtract,
    union,
)
from fab.render.text.lettering import to_outlines

# How far the back reaches from the axle, as shares of the disc's diameter: where it lies on a
# table or against a wall, and the least that it may shrink to in order to be cut whole.
_PADDLE = {"flat": 0.36, "wall": 0.25}
_SHORTEST_PADDLE = 0.7
# A keyhole takes the head of a 4 mm or number 8 screw, and then its shank.
_SCREW_HEAD = 10.0
_SCREW_SHANK = 4.8
# The sign's width and the height of its words, as shares of the diameter, and how deep it is set.
_SIGN_WIDTH = 0.72
_SIGN_HEIGHT = 0.14
_SIGN_SEAT = 20.0
_SIGN_NOTCH = 4.0


@dataclass(frozen=True)
class Tower:
    """The tower's dimensions and parts. Only an upright wheel has a `base`."""

    dims: StandDimensions
    base: Base | None

    walls = ("front", "left side", "right side", "back")

    @property
    def joinery(self) -> Joinery:
        return self.dims.joinery

    @property
    def bottom(self) -> float:
        dims = self.dims
        return dims.floor if self.base else dims.axle_height - dims.access - self.joinery.edge

    @property
    def top(self) -> float:
        return self.dims.holder.up[1] + self.joinery.edge + 2

    @property
    def half_width(self) -> float:
        return self.dims.outside + self.joinery.edge

    @cached_property
    def parts(self) -> list[Part]:
        dims, joinery, ply = self.dims, self.joinery, self.dims.ply
        side, inner = self._side(), dims.channel / 2
        parts = [
            joinery.part(
                "front", mirrored(self._front()), facing_back(dims.front, 0), grain=UPRIGHT
            ),
            joinery.part("left side", side, facing_right(-inner - ply), grain=UPRIGHT),
            joinery.part("right side", mirrored(side), facing_left(inner + ply), grain=UPRIGHT),
            joinery.part("back", self._back(), facing_front(dims.back + ply), grain=UPRIGHT),
        ]
        if dims.pads:
            places = (facing_back(dims.front + ply * n, 0) for n in range(1, dims.pads + 1))
            parts.append(joinery.part("axle pad", self._pad(), *places, grain=LEVEL))
        if self.base:
            parts.append(joinery.part("heel", self._heel(self.base), facing_front(dims.heel + ply)))
        return parts

    @cached_property
    def hardware(self) -> list[Slab]:
        """The axle, the base's bolts, and the flapper with its screw."""
        dims, bolts = self.dims, self.base.bolts if self.base else []
        return [*dims.axle.slabs, *bolts, *dims.holder.screw_slabs, dims.holder.flapper]

    @cached_property
    def sign(self) -> Part | None:
        """The header sign, if any. It drops into slots in the top of the sides."""
        spec, joinery = self.dims.spec, self.joinery
        if not spec.header:
            return None
        width = max(3 * self.half_width, min(_SIGN_WIDTH * spec.diameter, max(joinery.room)))
        words = min(max(40.0, _SIGN_HEIGHT * spec.diameter), min(joinery.room) - 2 * _SIGN_SEAT)
        low, high = self.top + joinery.edge, self.top + joinery.edge + _SIGN_SEAT + words
        notch = joinery.mortise(
            (self.dims.channel / 2, self.dims.outside), (low - 1, low + _SIGN_NOTCH)
        )
        shape = subtract(
            round_corners(box(-width / 2, low, width / 2, high), words / 4),
            [add_mirror_image(notch)],
        )
        lettering = spec.typeface.fit(
            spec.header, width - words / 2, 0.72 * words, lines=2, key="header"
        )
        part = joinery.part("sign", shape, facing_front(self._sign_at[1]), grain=LEVEL)
        letters = affinity.translate(lettering.shape, 0, high - 0.55 * words)
        if spec.lettering == "scored":
            return replace(part, score=to_outlines(letters), key="header")
        return replace(part, engrave=letters, key="header")

    @property
    def _sign_at(self) -> Span:
        """The y of the sign's front and back."""
        middle = (self.dims.front + self.dims.ply + self.dims.back) / 2
        return middle - self.dims.ply / 2, middle + self.dims.ply / 2

    @property
    def _back_bottom(self) -> float:
        return self.dims.knee if self.base else self.bottom

    def _tabs(self, bottom: float) -> list[Span]:
        margin = self.joinery.edge + 2
        return self.joinery.tabs(bottom + margin, self.top - margin)

    @property
    def _heel_tab(self) -> Span:
        return self.dims.tenon(self.dims.floor)

    def _mortises(self, tabs: list[Span]) -> list[Polygon]:
        sides = [(way * self.dims.channel / 2, way * self.dims.outside) for way in (-1, 1)]
        return [self.joinery.mortise(side, tab) for side in sides for tab in tabs]

    def _wall(self, outline: Polygon, bottom: float, holes: list[Polygon]) -> Polygon:
        """Return the front or the back, with mortises for the sides and the arm."""
        arm = self.joinery.mortise(self.dims.holder.across, self.dims.holder.up)
        return subtract(
            round_corners(outline, 4), [*self._mortises(self._tabs(bottom)), arm, *holes]
        )

    def _strip(self, bottom: float) -> Polygon:
        return box(-self.half_width, bottom, self.half_width, self.top)

    def _front(self) -> Polygon:
        dims, outline = self.dims, self._strip(self.bottom)
        holes = [self.joinery.hole(dims.hub.thread, (0, dims.axle_height))]
        if base := self.base:
            waist = min(1.5 * dims.knee, dims.axle_height)
            curve = flare_curve((base.flange, dims.beam_top), (self.half_width, waist))
            flare = Polygon([(0, self.bottom), (base.flange, self.bottom), *curve, (0, waist)])
            outline, holes = union(outline, add_mirror_image(flare)), holes + base.bolt_holes
        return self._wall(outline, self.bottom, holes)

    def _back(self) -> Polygon:
        dims, outline = self.dims, self._strip(self._back_bottom)
        holes = [circle(dims.access, (0, dims.axle_height))]
        if not self.base:
            outline = union(outline, self._paddle())
        if dims.spec.mount == "wall":
            holes += map(self._keyhole, self.keyholes_at)
        return self._wall(outline, self._back_bottom, holes)

    def _paddle(self) -> Polygon:
        """Return the wide part of the back, which keeps a flat or a wall wheel from rocking."""
        spec, axle, room = self.dims.spec, self.dims.axle_height, self.joinery.room
        reach = min(_PADDLE[spec.mount] * spec.diameter, min(room) / 2)
        uncut = max(room) - (self.top - axle)
        reach = uncut if _SHORTEST_PADDLE * reach <= uncut < reach else reach
        reach = max(reach, axle - self.keyholes_at[1] + 2 * _SCREW_HEAD + self.joinery.edge)
        return rectangle(2 * reach, 2 * reach, (0, axle), corner=0.6 * reach)

    @property
    def keyholes_at(self) -> Span:
        """The z of the two wall screws: one under the arm to hang it by, and one to steady it."""
        return self.dims.holder.up[0] - 3 * self.joinery.edge, self.bottom - self.joinery.edge

    def _keyhole(self, hang: float) -> Polygon:
        """Return a keyhole for a wall screw whose shank rests at z = `hang`."""
        shank = max(_SCREW_SHANK, 1.05 * self.joinery.mill)
        head = max(_SCREW_HEAD, 1.5 * shank)
        slot = union(circle(shank, (0, hang)), circle(shank, (0, hang - head))).convex_hull
        return union(slot, circle(head, (0, hang - head)))

    def _side(self) -> Polygon:
        dims, ply = self.dims, self.dims.ply
        front, back = dims.front + ply, dims.back
        shapes = [box(front, self.bottom, back, self.top)]
        shapes += [box(dims.front, low, front, high) for low, high in self._tabs(self.bottom)]
        shapes += [box(back, low, back + ply, high) for low, high in self._tabs(self._back_bottom)]
        if self.base:
            instep = flare_curve((dims.heel, dims.beam_top), (back + ply, dims.knee))
            shapes.append(
                Polygon(
                    [(front, self.bottom), (dims.heel, self.bottom), *instep, (front, dims.knee)]
                )
            )
            shapes.append(box(dims.heel, self._heel_tab[0], dims.heel + ply, self._heel_tab[1]))
            near, far = self.base.middle_tab
            shapes.append(box(near, self.bottom - ply, far, self.bottom))
        if not dims.spec.header:
            return union(*shapes)
        seat = self.top + self.joinery.edge + _SIGN_NOTCH
        crown = round_corners(box(front, self.top - 10, back, seat + _SIGN_SEAT - _SIGN_NOTCH), 3)
        return subtract(
            union(*shapes, crown), [self.joinery.mortise(self._sign_at, (seat, seat + _SIGN_SEAT))]
        )

    def _pad(self) -> Polygon:
        dims, centre = self.dims, (0, self.dims.axle_height)
        # It stops short of the sides, so that it cannot hold them off their seats.
        outline = rectangle(dims.channel - 0.5, 2 * dims.access, centre, corner=2)
        return subtract(outline, [self.joinery.hole(dims.hub.thread, centre)])

    def _heel(self, base: Base) -> Polygon:
        outline = round_corners(box(-base.flange, self.bottom, base.flange, self.dims.beam_top), 4)
        return subtract(outline, [*self._mortises([self._heel_tab]), *base.bolt_holes])
