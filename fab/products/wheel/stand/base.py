"""The base of an upright wheel: a tray for two bottles, on two feet.

Two beams are bolted to the tower, and trap the floor between them. Their ends pass through the
feet, and wedges draw those joints tight. None of this is glued, so it all comes apart.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from shapely import Polygon, box

from fab.export.laser.parts import Part
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import circle, rectangle
from fab.probability.wheel.stopping import GRAVITY
from fab.products.wheel.coordinates import (
    add_mirror_image,
    facing_back,
    facing_front,
    facing_right,
    facing_up,
)
from fab.products.wheel.shapes import hexagon, layers_needed, nut_slab, steel_slab, tube
from fab.products.wheel.stand.dimensions import BOTTLE, LIFT, StandDimensions
from fab.products.wheel.stand.joinery import LEVEL, Joinery, Span, round_corners, subtract, union
from fab.products.wheel.stand.loads import BALLAST_KG, design_pull

SPARE_WEDGES = 2
TOE_CORNER = 1.5
WATER = "#bfe0f2"
# A bottle's body, shoulder and neck: each a diameter, and the heights between which it lies.
_BOTTLE_SHAPE = ((BOTTLE - 2, 0, 260), (75, 260, 295), (30, 295, 335))

# A foot's length, as a share of the disc's diameter.
_FOOT_LENGTH = 0.72
# A sideways pull bends the feet the flat way, so they are doubled up to this thickness, in mm or
# as a share of the diameter.
_THINNEST_FOOT = 5.0
_FOOT_THICKNESS = 0.0098
# A toe's height, as a share of the beams'.
_TOE_HEIGHT = 0.5
_CLAMP_PAD = 32.0
# As a share of the tray's depth. It leaves room beside it for a seam in the foot.
_MIDDLE_TAB = 0.25
# What the stand itself weighs at the least, in kg, and what is kept in hand against tipping.
_LIGHTEST_STAND = 0.7
_TIPPING_MARGIN = 1.02
# Between the two bolts of a beam that is cut in halves, as a share of the way to its foot.
_BOLT_SPREAD = 0.34
_HALVES_APART = 0.5
_THICK_STOCK = 7.0
# A wedge's width grows by this share of its length, which is slow enough not to back out.
_TAPER = 1 / 8
_WEDGE_LENGTH = 44.0
# A wedge's hole reaches this far into the foot, so that the wedge bears on the foot alone.
_DRAW = 1.2
_BEYOND_WEDGE = 11.0


@dataclass(frozen=True)
class Base:
    """The base's dimensions and parts."""

    dims: StandDimensions

    @property
    def joinery(self) -> Joinery:
        return self.dims.joinery

    @property
    def beams_at(self) -> tuple[Span, Span]:
        """The y of each beam's front and back."""
        front, rear, ply = self.dims.front, self.dims.heel + self.dims.ply, self.dims.ply
        return (front - ply, front), (rear, rear + ply)

    @property
    def ballast_at(self) -> float:
        """The y of the bottles."""
        return (self.dims.front + self.dims.heel + self.dims.ply) / 2

    @cached_property
    def foot_span(self) -> Span:
        """The y of each end of a foot.

        The feet reach equally far each way from the centre of mass, and shrink to fit the bed where
        the wheel would still not tip.
        """
        dims = self.dims
        kg = BALLAST_KG + dims.rotor_kg + _LIGHTEST_STAND
        middle = (BALLAST_KG * self.ballast_at + _LIGHTEST_STAND * dims.back) / kg
        lever = _TIPPING_MARGIN * design_pull(dims.spec) * dims.axle_height / (kg * GRAVITY)
        past_wedge = self._wedge_length / 2 + self.joinery.edge + self._pad_size
        rear = max(middle + lever, self.beams_at[1][1] + past_wedge)
        front = min(middle - lever, dims.front - past_wedge, -dims.hub.thickness - self._pad_size)
        wanted = max(_FOOT_LENGTH * dims.spec.diameter, rear - front)
        longest = max(self.joinery.room)
        spare = (longest if rear - front <= longest < wanted else wanted) - (rear - front)
        forward = min(spare, max(0.0, (spare + rear + front) / 2 - middle))
        return front - forward, rear + spare - forward

    @cached_property
    def foot_plies(self) -> int:
        """How many layers a foot has. One in pieces has a bridge in place of a second."""
        whole = self.foot_span[1] - self.foot_span[0] <= max(self.joinery.room) + 1e-6
        stout = max(_THINNEST_FOOT, _FOOT_THICKNESS * self.dims.spec.diameter)
        return layers_needed(stout, self.dims.ply) if whole else 1

    @property
    def foot_outside(self) -> float:
        """The x of the outside of the right foot."""
        return self.dims.tray + self.foot_plies * self.dims.ply

    @property
    def half_width(self) -> float:
        """The x of the right end of a beam."""
        return self.foot_outside + self._wedge_width + _BEYOND_WEDGE + self.joinery.mill

    @property
    def halved(self) -> bool:
        """Whether the bed is too small for a beam. The tower then joins its halves."""
        return 2 * self.half_width > max(self.joinery.room)

    @property
    def bolts_at(self) -> list[float]:
        """The x of the bolts on the right."""
        first = self.dims.outside + self.dims.bolt.washer / 2 + 1 + self.joinery.mill / 3
        # The heel that holds them must be cut whole. Thick stock is hard to split, and strong
        # enough for closer bolts, so its front goes on the bed either way round.
        side = (min if self.dims.ply > _THICK_STOCK else max)(self.joinery.room)
        room = side / 2 - self._past_bolt - first
        spread = max(self.dims.bolt.washer + 1, min(room, _BOLT_SPREAD * self.dims.tray))
        return [first, first + spread] if self.halved else [first]

    @property
    def _past_bolt(self) -> float:
        return self.dims.bolt.washer / 2 + 4

    @property
    def bolt_height(self) -> float:
        return (self.dims.floor + self.dims.beam_top) / 2

    @property
    def flange(self) -> float:
        """How far the tower's front and heel reach to each side, for the bolts."""
        return self.bolts_at[-1] + self._past_bolt

    @property
    def bolt_holes(self) -> list[Polygon]:
        places = ((way * x, self.bolt_height) for x in self.bolts_at for way in (-1, 1))
        return [self.joinery.hole(self.dims.bolt, place) for place in places]

    @cached_property
    def parts(self) -> list[Part]:
        dims, joinery, ply = self.dims, self.joinery, self.dims.ply
        (front, _), (_, rear) = self.beams_at
        feet = (
            facing_right(left + n * ply)
            for left in (-self.foot_outside, dims.tray)
            for n in range(self.foot_plies)
        )
        wedge = joinery.part("wedge", self._wedge(), *self._wedge_places(), grain=LEVEL)
        return [
            *self._beams(front, rear),
            self._floor(),
            joinery.part("foot", self._foot(), *feet, grain=LEVEL),
            joinery.part("clamp pad", self._pad(), *self._pad_places()),
            replace(wedge, copies=wedge.copies + SPARE_WEDGES),
        ]

    @property
    def bolts(self) -> list[Slab]:
        """The bolts through the beams, with their heads inside the tray."""
        thread, ply, found = self.dims.bolt, self.dims.ply, []
        washer, thick = tube(thread.washer, thread.diameter), thread.washer_thickness
        for inside, out in ((self.dims.front + ply, -1), (self.dims.heel, 1)):
            for x in (way * x for x in self.bolts_at for way in (-1, 1)):
                start = Placement((x, inside, self.bolt_height), (-out, 0, 0), (0, 0, 1))
                head, shank, outer, end = (
                    start.moved((0, out * along, 0))
                    for along in (-thick - thread.head, -thick, 2 * ply, 2 * ply + thick)
                )
                found += [
                    steel_slab("base bolt head", hexagon(thread.flats), thread.head, head),
                    steel_slab("base bolt", circle(thread.diameter), self.dims.bolt_length, shank),
                    steel_slab("inner washer", washer, thick, shank),
                    steel_slab("outer washer", washer, thick, outer),
                    nut_slab("base nut", thread, thread.plain_nut, end),
                ]
        return found

    @property
    def bottles(self) -> list[Slab]:
        """The ballast, for pictures and tests. It is no part of the wheel."""
        x, floor = self.dims.bottle_at, self.dims.floor
        return [
            Slab("bottle", circle(across, centre), high - low, facing_up(floor + low), WATER)
            for centre in ((-x, self.ballast_at), (x, self.ballast_at))
            for across, low, high in _BOTTLE_SHAPE
        ]

    @property
    def tenon(self) -> Span:
        """The z of the lower and the upper edge of a beam's ends."""
        return self.dims.tenon(LIFT)

    @property
    def _floor_at(self) -> Span:
        """The z of the floor's underside and its top."""
        return self.dims.floor - self.dims.ply, self.dims.floor

    @property
    def _floor_tabs(self) -> list[Span]:
        """The x of the floor's tabs along the right half of each beam."""
        margin = 2 * self.joinery.edge + 2
        return self.joinery.tabs(margin, self.dims.tray - margin)

    @property
    def middle_tab(self) -> Span:
        """The y of the tabs that carry a pull from the tower to the floor, and on to the feet."""
        half = _MIDDLE_TAB * (self.dims.heel - self.dims.front) / 2
        return self.ballast_at - half, self.ballast_at + half

    @property
    def _wedge_width(self) -> float:
        """A wedge's width at its hole, when it is half way in."""
        return max(9.0, 1.2 * self.dims.ply, 2 * self.joinery.mill)

    @property
    def _wedge_length(self) -> float:
        return max(_WEDGE_LENGTH, 4 * self.dims.ply)

    @property
    def _wedge_at(self) -> Span:
        """The z of a wedge's underside and its top."""
        middle = sum(self.tenon) / 2
        return middle - self.dims.ply / 2, middle + self.dims.ply / 2

    def _beams(self, front: float, rear: float) -> list[Part]:
        """Make the beams. Their marked faces look outward, where a bridge has room."""
        dims, joinery = self.dims, self.joinery
        inner = _HALVES_APART / 2 if self.halved else 0
        low, high = self.tenon
        tusk = round_corners(box(dims.tray - 10, low, self.half_width, high), 4)
        clearance = joinery.slip / 2
        (under, over), outside = self._wedge_at, self.foot_outside
        holes = [joinery.mortise(tab, self._floor_at) for tab in self._floor_tabs]
        holes.append(
            box(outside - _DRAW, under - clearance, outside + self._wedge_width, over + clearance)
        )
        half = subtract(
            union(box(inner, LIFT, dims.tray, dims.beam_top), tusk), holes + self.bolt_holes
        )
        if self.halved:
            places = [
                place
                for y in (front, rear - dims.ply)
                for place in (facing_front(y + dims.ply), facing_back(y, 0))
            ]
            return [joinery.part("half beam", half, *places, grain=LEVEL)]
        places = [facing_back(front, 0), facing_front(rear)]
        return [joinery.part("beam", add_mirror_image(half), *places, grain=LEVEL)]

    def _floor(self) -> Part:
        """Make the floor. It is drawn about the tray's middle, so one shape serves either half."""
        dims, ply = self.dims, self.dims.ply
        depth, inner = self.ballast_at - dims.front, _HALVES_APART / 2 if self.halved else 0
        tabs = (box(left, -depth - ply, right, depth + ply) for left, right in self._floor_tabs)
        near, far = (y - self.ballast_at for y in self.middle_tab)
        # A hair short all round, so that it never holds a joint open.
        clearance = self.joinery.slip / 2
        body = box(inner, clearance - depth, dims.tray - clearance, depth - clearance)
        under_side = self.joinery.mortise((dims.channel / 2, dims.outside), (near, far))
        half = subtract(union(body, *tabs, box(inner, near, self.foot_outside, far)), [under_side])
        place = facing_up(self._floor_at[0]).moved((0, self.ballast_at, 0))
        if self.halved:
            return self.joinery.part(
                "half floor", half, place, Placement(place.origin, (-1, 0, 0), (0, -1, 0))
            )
        return self.joinery.part("floor", add_mirror_image(half), place)

    @property
    def _pad_size(self) -> float:
        return max(_CLAMP_PAD, 2 * self.dims.ply + 2 * self.joinery.edge)

    @property
    def toe_height(self) -> float:
        return _TOE_HEIGHT * self.dims.beam_top

    @property
    def toes_at(self) -> Span:
        """The y of the middle of each clamp pad."""
        return self.foot_span[0] + self._pad_size / 2, self.foot_span[1] - self._pad_size / 2

    def _foot(self) -> Polygon:
        dims, joinery, (front, rear) = self.dims, self.joinery, self.foot_span
        toe, top, pad = self.toe_height, dims.beam_top, self._pad_size
        first, last = self.beams_at[0][0] - joinery.edge, self.beams_at[1][1] + joinery.edge
        # Where the toes end, and the foot rises off the table and up to the beams.
        start, end = front + pad, rear - pad
        under = [(start, 0), (start + 3 * LIFT, LIFT), (end - 3 * LIFT, LIFT), (end, 0)]
        over = [(end, toe), (min(last + 4, end), top), (first - 4, top), (start, toe)]
        outline = Polygon([(front, 0), *under, (rear, 0), (rear, toe), *over, (front, toe)])
        tabs = (box(y - pad / 4, toe - 1, y + pad / 4, toe + dims.ply) for y in self.toes_at)
        holes = [joinery.mortise(beam, self.tenon) for beam in self.beams_at]
        holes.append(joinery.mortise(self.middle_tab, self._floor_at))
        return subtract(union(round_corners(outline, TOE_CORNER), *tabs), holes)

    def _pad(self) -> Polygon:
        size, half = self._pad_size, self.foot_plies * self.dims.ply / 2
        slot = self.joinery.mortise((-half, half), (-size / 4, size / 4))
        return subtract(rectangle(size, size, corner=4), [slot])

    def _pad_places(self) -> list[Placement]:
        x, level = (self.dims.tray + self.foot_outside) / 2, facing_up(self.toe_height)
        return [level.moved((way * x, y, 0)) for way in (-1, 1) for y in self.toes_at]

    def _wedge(self) -> Polygon:
        """Return a wedge with its straight edge on the x axis. It enters its hole at x = 0."""
        half = self._wedge_length / 2
        thin, thick = (self._wedge_width + way * _TAPER * half for way in (-1, 1))
        outline = Polygon([(-half, 0), (half, 0), (half, thin), (-half, thick)])
        return round_corners(outline, 1)

    def _wedge_places(self) -> list[Placement]:
        """Place each wedge to be driven toward a toe, as a clamp pad bars the other way."""
        (_, front), (rear, _) = self.beams_at
        under, over = self._wedge_at
        return [
            Placement(
                (way * self.foot_outside, y, under if way * drive < 0 else over),
                (0, drive, 0),
                (way, 0, 0),
            )
            for way in (-1, 1)
            for y, drive in ((front, -1), (rear, 1))
        ]
