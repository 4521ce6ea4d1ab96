"""Designs the pocket that holds a face plate, for the dice and for the coupon that tests it.

A plate lies in a pocket between four stiff edges. A rib behind the pocket has two fixed hooks that
reach over the plate, and a catch on a cantilever spring. The catch has a tooth that points out and
a beak that points in. Lengths are in mm, from the middle of the die. A rib is drawn with its open
end up, its hooks on the right and its catch on the left.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.wording import pgettext
from fab.export.laser.parts import Part, Stock
from fab.export.laser.spec import Material
from fab.geometry.flat import rectangle

# Just too wide for the 31.7 mm cylinder by which toy standards define a small part.
PLATE_SIZE = 32.0
PLATE_SIZES = (28, 45)
# The thinnest and the thickest stock that a pocket works in.
THICKNESSES = (1.5, 8.0)
# The most that a spring is strained: about a third of what breaks plywood along its grain.
STRAIN = 0.003
# How far the kerf may be from its setting, with every fit and spring still in order.
KERF_ERROR = 0.1
# How far a hook reaches over a plate.
OVERLAP = 1.8
# A catch that holds less of a plate than this may let it go in a fall.
LEAST_GRIP = 0.8
# The least `plate-fit` at which plates go in whatever the kerf's error, and the most at which the
# catches hold plates of every size in 3 mm stock.
PLAYS = (2 * KERF_ERROR, 0.5)
USUAL_PLAY = 0.3
# The grain runs up the drawing, along every spring and prong.
UPRIGHT = 90.0

_HOOK_THICKNESS = 2.8
_SHANK_WIDTH = 3.0
# Hooks and catches stay this far inside the die's outline, so that they never hit the table.
_SETBACK = 0.3
_MOST_CATCH = 1.4
# The catch's spring, at its root and at its tip. A taper bends further for the same strain.
_SPRING = (1.7, 1.15)
_OVERTRAVEL = 0.13
# As the catch moves, shares of its tooth's travel: at the beak, at the most, and at the wall.
_BEAK_SWING = 1.3
_HEAD_SWING = 1.5
_NECK_SWING = 1.05
# The most that the head turns as it swings, in radians.
_HEAD_TURN = 0.1
_DETENT = 0.3
_DETENT_SPRING = 2.4
_DETENT_HEIGHT = 2.6
_SLOT_PAST_MIDDLE = 4.0
_SLIT = 0.7
# The margins over the thinnest web that the stock allows, and over the kerf in a slit.
_SPARE_WEB = 0.05
_SPARE_SLIT = 0.4


@dataclass(frozen=True)
class Pocket:
    """The dimensions of a pocket, and the rib that holds its plate.

    Attributes:
        material: What the plates are cut from.
        plate_size: The side of a plate.
        stock: What the walls and ribs are made of.
        slip: The clearance in the joints of walls and ribs.
        strain: The most that the stock may be strained. More gives stouter springs.
    """

    material: Material
    plate_size: float
    stock: Stock
    slip: float
    strain: float = STRAIN

    @classmethod
    def cut_from(cls, material: Material, plate_size: float) -> "Pocket":
        """Return a pocket whose walls and ribs are cut from the same material as its plates."""
        return cls(material, plate_size, material.stock, material.slip_fit)

    def with_play(self, play: float) -> "Pocket":
        """Return the same pocket with another `plate-fit`."""
        return replace(self, material=self.material.model_copy(update={"plate_fit": play}))

    @property
    def play(self) -> float:
        """The clearance round a plate, and under its hooks."""
        return self.material.plate_fit

    @cached_property
    def edge(self) -> float:
        """The distance to a pocket's edge, with room for a plate to tip out and for the springs."""
        tipping = math.hypot(self.plate_size, self.material.thickness) + self.play
        springs = 2 * self._web + (1 + _NECK_SWING) * _MOST_CATCH * 2 / 3 + _OVERTRAVEL + KERF_ERROR
        return max(tipping / 2, self.rib_slot / 2 + springs + self._slit - _SLIT + _SPARE_SLIT)

    @property
    def floor(self) -> float:
        """The distance to the back of a plate, which is the outside of a wall."""
        return self.edge + self.slip / 2 + self.stock.thickness

    @property
    def ceiling(self) -> float:
        """The distance to the underside of a hook."""
        return self.floor + self.material.thickness + self.play

    @property
    def reach(self) -> float:
        """The distance to the die's face."""
        return self.ceiling + max(_HOOK_THICKNESS, self._web + 1)

    @property
    def outline(self) -> Polygon:
        """The die seen from any side: a square that is bevelled back to the floors."""
        corner = self.reach + self.floor
        diamond = Polygon([(corner, 0), (0, corner), (-corner, 0), (0, -corner)])
        return rectangle(2 * self.reach, 2 * self.reach).intersection(diamond)

    @property
    def rib_slot(self) -> float:
        """The width that two ribs take, side by side."""
        return 2 * self.stock.thickness + self.slip

    @property
    def lift(self) -> float:
        """How far a plate slides toward the catch to clear the other hook."""
        return OVERLAP + 2 * KERF_ERROR

    @property
    def drop(self) -> float:
        """How far a plate lies off the middle of its wall, to share the lift between the hooks."""
        return self.lift / 2

    @property
    def tilt(self) -> float:
        """The angle, in radians, at which a lifted plate swings clear of the other hook."""
        return math.asin((self.reach - self.floor) / self.plate_size)

    @property
    def notch(self) -> float:
        """The height from which a wall is open, for the upper hook and the catch."""
        return self.plate_size / 2 - self.drop - OVERLAP - self.slip

    @property
    def tenon(self) -> tuple[float, float]:
        """The heights between which a rib passes through a wall, under the lower hook."""
        bottom = -self.plate_size / 2 - self.drop
        return min(bottom - self.play / 2 - _SHANK_WIDTH, -self.floor), bottom + OVERLAP

    @property
    def tooth(self) -> float:
        """The height of the catch's tooth, just over a plate's edge."""
        return self.plate_size / 2 - self.drop + self.play / 2

    @cached_property
    def catch(self) -> float:
        """How far a catch's tooth stands out: all that its spring bends, less a margin."""
        root, tip = self._spring_widths
        length = self.tooth - self._spring_root
        from_tip = np.linspace(0, length, 200)
        width = tip + (root - tip) * from_tip / length
        # Euler-Bernoulli beam theory, for a unit force, depth and modulus.
        travel = np.trapezoid(12 * from_tip**2 / width**3, from_tip)
        strain = np.max(6 * from_tip / width**2)
        bends = self.strain * travel / strain - _OVERTRAVEL - KERF_ERROR
        # In thin stock, the head has little room between the two plates that it holds.
        fits = (self.floor - self.edge - self._web) / (_HEAD_SWING - 1)
        return float(min(_MOST_CATCH, bends, fits))

    @property
    def beak(self) -> float:
        """The distance to the tip of a catch's beak, over the plate on the die's end."""
        return self.plate_size / 2 - _BEAK_SWING * self.catch

    @property
    def grip(self) -> float:
        """The least that a catch holds, with its plate shaken as far from it as it will go."""
        # An upper hook stops an end plate if it stands high enough. If not, the wall does.
        stop = self.edge + self.slip / 2 * (self._hook_top <= self.floor)
        rattle = stop - self.plate_size / 2
        return min(self.catch, _BEAK_SWING * self.catch - rattle)

    @cached_property
    def rib(self) -> Part:
        """The part that carries the hooks, the catch and the detent."""
        low, high = self.tenon
        body = shapely.union_all(
            [
                shapely.box(-self.edge, -self.floor, self.edge, self.floor - _SETBACK),
                shapely.box(-self.floor, low, -self.edge, self._spring_root),
                shapely.box(self.edge, low, self.floor, high),
                *self._draw_hooks(),
            ]
        )
        half = self.rib_slot / 2
        slot = shapely.box(-half, -_SLOT_PAST_MIDDLE, half, self.reach)
        seat = shapely.box(-half, -self.reach, half, _DETENT_HEIGHT - self.floor)
        bump, slit = self._draw_detent()
        catch, gap = map(mirrored, self._draw_catch())
        shape = body.difference(shapely.union_all([slot, seat, slit, gap]))
        inset = self.outline.buffer(-_SETBACK, join_style="mitre")
        shape = shapely.union_all([shape, bump, catch]).intersection(inset)
        title = pgettext("part of a die's core", "rib")
        return Part("rib", shape.simplify(1e-6), self.stock, grain=UPRIGHT, title=title)

    def _draw_hooks(self) -> tuple[BaseGeometry, BaseGeometry]:
        """Draw both hooks. The upper is deeper by the lift, and slopes to let a plate tilt."""
        thickness, top = self.material.thickness, self.plate_size / 2 - self.drop
        low, high = self.tenon
        seat = -self.plate_size / 2 - self.drop - self.play / 2
        lower = shapely.box(self.floor, low, self.reach, high).difference(
            shapely.box(self.floor, seat, self.ceiling, high)
        )
        tip, lifted, end = top - OVERLAP, top + self.lift, self._groove_end
        face = self.floor + thickness / math.cos(self.tilt) + self.play / 2 + KERF_ERROR
        mouth = face + (lifted - tip) * math.tan(self.tilt)
        groove = [(self.floor, tip), (mouth, tip), (face, lifted), (face, end), (self.floor, end)]
        upper = shapely.box(self.edge, tip, self.reach, self._hook_top)
        return lower, upper.difference(Polygon(groove))

    def _draw_catch(self) -> tuple[Polygon, Polygon]:
        """Draw the catch and the room that it swings in, both on the right.

        Its tooth points out, and stops the plate on the wall from lifting. Its beak points in, over
        the plate on the die's end. To free either is to hold the other more deeply.
        """
        travel, (root, tip) = self.catch, self._spring_widths
        back = self.edge - _NECK_SWING * travel - KERF_ERROR
        throat = self.edge + _HEAD_SWING * travel
        beak, under = self.beak, self.floor - 2 * _SETBACK
        catch = [
            (back, self._spring_root),
            (back, self.notch + 2 * _SETBACK),
            (max(back, self.floor - travel - _SETBACK), self.tooth),
            # The tooth dips as the beak is eased, and must not press on its plate.
            (self.floor + travel, self.tooth + 2 * travel * _HEAD_TURN),
            (self.floor + travel, self.reach),
            (self.edge + 1, self.reach),
            (beak, self.ceiling + 0.6),
            (beak, self.ceiling),
            (throat, self.ceiling),
            (throat, under),
            (back, under),
            (back - tip, self.tooth + 1),
            (back - tip, self.tooth),
            (back - root, self._spring_root),
        ]
        # The rib's body stops the spring just past its travel.
        stop = back - tip - max(travel + _OVERTRAVEL, self._slit)
        gap = [
            (self.reach, self._spring_root),
            (self.reach, self.reach),
            (stop - (self.reach - self.tooth) * _HEAD_TURN, self.reach),
            (stop, self.tooth),
            (back - root - self._slit, self._spring_root),
        ]
        return Polygon(catch), Polygon(gap)

    def _draw_detent(self) -> tuple[Polygon, Polygon]:
        """Draw the bump that snaps the die's halves together, and the slit behind it."""
        side, top = self.rib_slot / 2, self.floor - _SETBACK
        crest, foot = self.stock.thickness - _DETENT, self.floor - _DETENT_HEIGHT + 0.05
        rise = min(side - crest, 1.0)
        bump = [(side, foot), (crest, foot + rise), (crest, foot + rise + 0.3), (side, top)]
        # A cantilever's strain is 3/2 of its width times its travel, over its length squared.
        length = foot + rise + _SLOT_PAST_MIDDLE
        widest = self.strain * length**2 / (1.5 * (_DETENT + KERF_ERROR))
        near = side + max(min(widest, _DETENT_SPRING), self._web)
        return Polygon(bump), shapely.box(near, -_SLOT_PAST_MIDDLE, near + self._slit, self.reach)

    @property
    def _groove_end(self) -> float:
        lifted = self.plate_size / 2 - self.drop + self.lift
        return lifted + self.play / 2 + self.material.thickness * math.sin(self.tilt)

    @property
    def _hook_top(self) -> float:
        return self._groove_end + max(_SHANK_WIDTH, self._web)

    @property
    def _spring_root(self) -> float:
        return min(self.tenon[1], _SHANK_WIDTH + _SETBACK - self.floor)

    @property
    def _web(self) -> float:
        return self.stock.thinnest_web + _SPARE_WEB

    @property
    def _slit(self) -> float:
        return max(_SLIT, self.material.kerf + _SPARE_SLIT)

    @property
    def _spring_widths(self) -> tuple[float, float]:
        root, tip = (width * self.strain / STRAIN for width in _SPRING)
        return max(root, self._web), max(tip, self._web)


def usual_plate_size(material: Material) -> float:
    """Return PLATE_SIZE, or in thick stock the least whole size whose catches hold.

    It does not follow `plate-fit`, so that new cores with another fit take the same plates.
    """
    largest = PLATE_SIZES[1]
    pockets = (Pocket.cut_from(material, size) for size in range(int(PLATE_SIZE), largest))
    held = (each for each in pockets if each.with_play(USUAL_PLAY).grip >= LEAST_GRIP)
    return float(next((each.plate_size for each in held), largest))


def mirrored(shape: BaseGeometry) -> BaseGeometry:
    """Return a shape's mirror image in the y axis."""
    return affinity.scale(shape, -1, 1, origin=(0, 0))
