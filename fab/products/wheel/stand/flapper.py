"""The flapper, and the arm that holds it among the pegs.

The pointer lies level with the rim, just outside it. In front of that, one screw pinches the
flapper between the arm and a jaw, whose heel rests in the pointer. So leather of any thickness or a
cable tie will do, and sliding it up or down sets how hard it brakes.
"""

from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import Polygon, box

from fab.export.laser.parts import Part
from fab.geometry.assembly import Slab
from fab.geometry.flat import circle
from fab.parts.hardware import BoltSize
from fab.products.wheel.coordinates import facing_front, facing_right
from fab.products.wheel.disc.pegs import PegRing
from fab.products.wheel.shapes import hexagon, layers_needed, nut_slab, steel_slab
from fab.products.wheel.stand.joinery import LEVEL, Joinery, Span, round_corners, subtract, union

FLAPPER_THICKNESS = 2.0
LEATHER = "#8a4a22"
# From the rim to the arm: room for a finger, and for the flapper to bend.
_OVER_THE_RIM = 24.0
_POINTER_GAP = 3.0
_WIDEST_FLAPPER = 20.0
# A peg reaches this far past the flapper.
_PEG_SPARE = 2.0
# The arm's height, as a share of the disc's diameter, and in mm at the least.
_ARM_HEIGHT = 0.045
_LOWEST_ARM = 20.0
# On an upright wheel, where it will be knocked, the arm is doubled up to this thickness.
_THINNEST_ARM = 4.5
_SHOULDER = 4.0
# How far the pointer spreads beside the arm, in heights of the arm.
_WINGS = 1.15


@dataclass(frozen=True)
class FlapperHolder:
    """The arm, the pointer and the jaw. `wobble` is how far the rim may stray from its plane."""

    joinery: Joinery
    pegs: PegRing
    axle_height: float
    wobble: float

    @cached_property
    def screw(self) -> BoltSize:
        return self.joinery.thread(4)

    @property
    def plies(self) -> int:
        """How many layers the arm has."""
        return (
            layers_needed(_THINNEST_ARM, self.joinery.ply)
            if self.joinery.spec.mount == "upright"
            else 1
        )

    @property
    def across(self) -> Span:
        """The x of the arm's sides. The flapper hangs against its right, on the centre line."""
        return -FLAPPER_THICKNESS / 2 - self.plies * self.joinery.ply, -FLAPPER_THICKNESS / 2

    @property
    def grip(self) -> float:
        """The thickness that the screw clamps."""
        return (self.plies + 1) * self.joinery.ply + FLAPPER_THICKNESS

    @cached_property
    def up(self) -> Span:
        """The z of the arm's lower and upper edge, where it passes through other parts."""
        joinery, spec = self.joinery, self.joinery.spec
        height = max(
            _LOWEST_ARM, _ARM_HEIGHT * spec.diameter, 2 * joinery.ply, 2.2 * self.screw.flats
        )
        bottom = self.axle_height + spec.radius + max(_OVER_THE_RIM, 2 * joinery.ply + joinery.edge)
        return bottom, bottom + height

    @property
    def middle(self) -> float:
        """The z of the middle of the arm."""
        return sum(self.up) / 2

    @property
    def width(self) -> float:
        """The flapper's width, in whole millimetres."""
        return float(int(min(_WIDEST_FLAPPER, self.pegs.front - self.wobble - _PEG_SPARE)))

    @property
    def length(self) -> float:
        """The flapper's length, which takes it just past the middle of a peg."""
        tip = self.axle_height + self.pegs.radius - max(2.0, self.pegs.diameter / 2)
        return float(round(self.up[1] - tip))

    @property
    def _face(self) -> float:
        """The y of the front of the rim, and of the pointer."""
        return -self.pegs.seat

    @property
    def _screw_at(self) -> float:
        return self._face - self.wobble - self.width - self.screw.diameter / 2 - 1

    def _nose(self, root: float) -> Polygon:
        """Return a side view of a bar from a round end at the screw back to y = `root`."""
        low, high = self.up
        radius = (high - low) / 2
        outline = union(
            circle(2 * radius, (self._screw_at, self.middle)), box(self._screw_at, low, root, high)
        )
        return subtract(outline, [self.joinery.hole(self.screw, (self._screw_at, self.middle))])

    def parts(self, front: float, back: float) -> list[Part]:
        """Make the parts, for an arm that passes through the tower from y = `front` to `back`."""
        joinery, (low, high), left = self.joinery, self.up, self.across[0]
        behind = self._face + joinery.ply
        shoulder = _SHOULDER + joinery.slip
        arm = union(self._nose(back), box(behind, low - shoulder, front, high + shoulder))
        plies = (facing_right(left + n * joinery.ply) for n in range(self.plies))
        return [
            joinery.part("arm", arm, *plies, grain=LEVEL),
            joinery.part("pointer", self.pointer, facing_front(behind)),
            joinery.part(
                "jaw", self._nose(behind), facing_right(FLAPPER_THICKNESS / 2), grain=LEVEL
            ),
        ]

    @cached_property
    def pointer(self) -> Polygon:
        """The pointer's outline: an arrowhead, with one slot for the arm and the jaw."""
        joinery, (low, high) = self.joinery, self.up
        slot = joinery.mortise((self.across[0], FLAPPER_THICKNESS / 2 + joinery.ply), self.up)
        tip = self.axle_height + joinery.spec.radius + _POINTER_GAP
        round_slot = shapely.multipoints(
            [(x * self.across[0], z) for x in (-1, 1) for z in self.up]
        )
        head = round_slot.convex_hull.buffer(joinery.edge + 1, quad_segs=4)
        wing = _WINGS * (high - low) - self.across[0]
        wings = [circle(8, (x * wing, high + joinery.edge - 3)) for x in (-1, 1)]
        outline = union(head, *wings, circle(3, (0, tip + 1.5))).convex_hull
        return subtract(round_corners(outline, 1), [slot])

    @property
    def flapper(self) -> Slab:
        back, top = self._face - self.wobble, self.up[1]
        shape = box(back - self.width, top - self.length, back, top)
        return Slab(
            "flapper", shape, FLAPPER_THICKNESS, facing_right(-FLAPPER_THICKNESS / 2), LEATHER
        )

    @property
    def screw_slabs(self) -> list[Slab]:
        screw, left = self.screw, self.across[0]
        head, shank, end = (
            facing_right(x, self._screw_at, self.middle)
            for x in (left - screw.head, left, left + self.grip)
        )
        return [
            steel_slab("screw head", hexagon(screw.flats), screw.head, head),
            steel_slab("screw", circle(screw.diameter), screw.bolt_for(self.grip), shank),
            nut_slab("screw nut", screw, screw.nut, end),
        ]
