"""The sizes that the stand's parts share.

Every mount has a tower: a closed box that carries the axle and, above the rim, the flapper's arm.
On a wall or lying flat, the tower's back is wide, and is the whole base. Upright, the tower's sides
are shaped like a boot, which is bolted between the two beams of a tray: the `heel` is the plate
across the boot's rear end, and the `knee` is where the boot narrows into the tower.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from fab.geometry.assembly import WOOD
from fab.parts.hardware import BoltSize
from fab.probability.wheel.stopping import GRAVITY
from fab.products.wheel.disc.hub import Hub
from fab.products.wheel.disc.pegs import PegRing
from fab.products.wheel.shapes import layers_needed
from fab.products.wheel.spec import WheelSpec
from fab.products.wheel.stand.axle import Axle
from fab.products.wheel.stand.flapper import FlapperHolder
from fab.products.wheel.stand.joinery import Joinery, Span
from fab.products.wheel.stand.loads import MOST_STRESS, design_pull, washer_stress

# The diameter of a two-litre bottle, with a little to spare.
BOTTLE = 110.0
# Only the toes touch the table, so that a stray crumb cannot rock it.
LIFT = 3.0

# As shares of the disc's diameter: how far its rim may wobble, the inside of the tower from side to
# side and from front to back, and the inside of the tray both ways.
_WOBBLE = 0.011
_CHANNEL = 0.08
_DEPTH = 0.085
_TRAY_WIDTH = 0.72
_TRAY_DEPTH = 0.2
# Thin stock makes up its stiffness by a deeper box.
_THIN_STOCK, _THIN_DEPTH = 4.0, 0.11
# Past this diameter the beams rise faster than the disc, since both their span and their load grow.
_LOWEST_BEAM, _SMALL_DISC, _BEAM_GROWTH = 52.0, 450.0, 1.5
_TALLEST_BEAM = 140.0
# A foot and the heel bend across their mortises, so this share of their height stays on each side.
_BEYOND_TENON = 0.27
_SHORTEST_TOE = 66.0
# Room for a finger between the rim and the table or a foot.
_UNDER_THE_RIM = 20.0
# The pads are chosen to keep within this share of the stress that is allowed.
_MARGIN = 0.7


@dataclass(frozen=True)
class StandDimensions:
    """The stand's dimensions, in mm and in the wheel's coordinates."""

    spec: WheelSpec
    hub: Hub
    pegs: PegRing

    @cached_property
    def joinery(self) -> Joinery:
        return Joinery.of(self.spec)

    @property
    def ply(self) -> float:
        """The thickness of the stand's stock."""
        return self.joinery.ply

    @property
    def upright(self) -> bool:
        return self.spec.mount == "upright"

    @property
    def wobble(self) -> float:
        """How far the rim may stray from its plane."""
        return max(4.0, _WOBBLE * self.spec.diameter)

    @property
    def rotor_kg(self) -> float:
        """The rough mass of all that turns: half as much again as the plain disc."""
        return 1.5 * math.pi * self.spec.radius**2 * self.hub.thickness * WOOD.density * 1e-9

    @cached_property
    def bolt(self) -> BoltSize:
        """The thread of the bolts between the tower and the beams."""
        return self.joinery.thread(6)

    @property
    def bolt_length(self) -> float:
        return self.bolt.bolt_for(2 * (self.ply + self.bolt.washer_thickness))

    @cached_property
    def front(self) -> float:
        """The y of the tower's front. A trim weight on a backer must pass all that stands there."""
        thread = self.hub.thread
        past_nuts = self.hub.end + thread.plain_nut + thread.washer_thickness
        proud = self.bolt_length - self.ply - self.bolt.washer_thickness if self.upright else 0
        return max(past_nuts, 2 * self.hub.thickness + self.wobble + proud)

    @cached_property
    def pads(self) -> int:
        """How many layers back the tower's front, where the axle's washers bear on it."""
        overhang = self.front + self.ply + self.hub.thickness / 2
        moment = (design_pull(self.spec) + self.rotor_kg * GRAVITY) * overhang
        # The stress falls with the square of the thickness.
        needed = math.sqrt(
            washer_stress(moment, self.hub.thread.washer, 1) / (_MARGIN * MOST_STRESS)
        )
        return layers_needed(needed, self.ply) - 1

    @cached_property
    def axle(self) -> Axle:
        return Axle(self.hub, self.axle_height, self.front, self.front + (1 + self.pads) * self.ply)

    @cached_property
    def holder(self) -> FlapperHolder:
        return FlapperHolder(self.joinery, self.pegs, self.axle_height, self.wobble)

    @property
    def access(self) -> float:
        """The diameter of the hole in the tower's back, for a washer and a socket spanner."""
        return self.hub.thread.washer + 2

    @cached_property
    def channel(self) -> float:
        """The width between the tower's sides."""
        arm = -FlapperHolder(self.joinery, self.pegs, 0, self.wobble).across[0]
        least = max(self.access, 2 * arm) + 2 * self.joinery.edge
        return max(least, _CHANNEL * self.spec.diameter)

    @property
    def outside(self) -> float:
        """The x of the outside of the tower's right side."""
        return self.channel / 2 + self.ply

    @cached_property
    def back(self) -> float:
        """The y at which the tower's sides meet its back."""
        share = _THIN_DEPTH if self.ply < _THIN_STOCK else _DEPTH
        least = max(25.0, 3.5 * self.ply, share * self.spec.diameter * self.upright)
        return max(self.front + self.ply + least, self.axle.tip + 1)

    @cached_property
    def floor(self) -> float:
        """The z of the top of the tray's floor, on which the tower stands."""
        return LIFT + self.joinery.edge + self.ply

    @cached_property
    def beam_top(self) -> float:
        """The z of the top of the beams."""
        growth = max(1.0, self.spec.diameter / _SMALL_DISC) ** _BEAM_GROWTH
        return max(min(_LOWEST_BEAM * growth, _TALLEST_BEAM), self.floor + 3.5 * self.ply)

    def tenon(self, bottom: float) -> Span:
        """Return the z of a tenon into a part that reaches from `bottom` to the beams' top."""
        margin = max(self.joinery.edge + 2, _BEYOND_TENON * (self.beam_top - bottom))
        return bottom + margin, self.beam_top - margin

    @property
    def knee(self) -> float:
        """The z at which the boot ends, and the tower's back begins."""
        return 1.8 * self.beam_top

    @cached_property
    def heel(self) -> float:
        """The y at which the boot meets the heel plate. A bottle clears bolts and bridges."""
        heads = 2 * max(self.bolt.head + self.bolt.washer_thickness, self.ply)
        inside = max(BOTTLE + heads, _TRAY_DEPTH * self.spec.diameter)
        return max(self.front + self.ply + inside, self.back + 4 * self.ply)

    @cached_property
    def tray(self) -> float:
        """The x of the inside of the right foot."""
        least = self.outside + self.joinery.edge + BOTTLE + self._foot_bridge
        return max(least, _TRAY_WIDTH * self.spec.diameter / 2)

    @property
    def _foot_bridge(self) -> float:
        """The room beside a bottle for the bridge of a foot that may be cut in pieces."""
        shortest_foot = BOTTLE + 2 * (_SHORTEST_TOE + 3 * self.ply)
        return self.ply * (shortest_foot > max(self.joinery.room))

    @property
    def bottle_at(self) -> float:
        """The x of the right bottle."""
        return (self.outside + self.joinery.edge + self.tray - self._foot_bridge) / 2

    @cached_property
    def axle_height(self) -> float:
        radius = self.spec.radius
        if not self.upright:
            return radius
        # A clamp pad reaches in over the foot.
        over_foot = math.sqrt(max(0.0, radius**2 - (self.tray - _UNDER_THE_RIM) ** 2))
        over_knee = self.knee + self.access + self.joinery.edge
        return max(radius + _UNDER_THE_RIM, over_foot + self.beam_top, over_knee)
