"""A die as games have it: of one colour, with a number on each face, and all of one height."""

from __future__ import annotations

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fab.core.errors import InputError
from fab.core.wording import Remedy
from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.printing import messages
from fab.printing.colouring import PLAIN, FilamentPlan
from fab.printing.config_keys import LARGEST_DIE, PrintKeys
from fab.printing.flats import Flat, find_flats
from fab.printing.inscriptions import (
    Inscription,
    corner_inscription,
    grid_pips,
    narrow_numerals,
)
from fab.printing.numeral_layout import Numeral, common_size, number_alike
from fab.printing.printed_die import SMALLEST_PIP, PrintedDie, check_depth
from fab.render.colours import INK
from fab.render.text.lettering import SMALLEST_READABLE

# As shares of the size from face to face: the edges' radius, the tallest numeral, the widest pip.
_ROUNDING, _TALLEST_NUMERAL, _WIDEST_PIP = 0.05, 0.53, 0.19
# In mm. A much rounder edge would need supports.
_MOST_ROUNDING = 2.0


@dataclass(frozen=True)
class DieDesign:
    """One die of a set, before the set is given its size.

    Attributes:
        shape: At any size.
        face_to_face: Its usual size, in mm.
        labels: What each face shows. A tetrahedron shows that at the corner opposite.
        colour, ink: Those of its body and of its numerals.
        title: What people read in place of `name`, which goes into the files.
    """

    name: str
    shape: Shape
    face_to_face: float
    labels: Sequence[str]
    pips: bool = False
    colour: str = PLAIN
    ink: str = INK
    title: str = ""

    @property
    def shown_name(self) -> str:
        return self.title or self.name


@dataclass(frozen=True, eq=False, kw_only=True)
class UsualDie(PrintedDie):
    """A design at its size.

    Attributes:
        set_labels: Those of the whole set, which decide whether a 6 is underlined.
    """

    design: DieDesign
    face_to_face: float
    set_labels: Sequence[str]

    @property
    def read_at_tip(self) -> bool:
        return self.blank.face_count == 4

    def spools(self, filaments: int) -> FilamentPlan:
        colours, count = [self.design.colour, self.design.ink][:filaments], len(self.names)
        return FilamentPlan(colours, np.zeros(count, int), np.full(count, len(colours) - 1))

    @cached_property
    def bed_face(self) -> int:
        """The first face, which leaves the highest number on top.

        Its cut has a fixed depth. Pips differ so much that only a like face opposite balances it.
        """
        areas = np.array([each.forms[0].area for each in self.inscriptions])
        unlike = np.abs(np.log(areas / areas[self.blank.shown]))
        return int(unlike.round(6).argmin()) if self.keys.pips else 0

    @cached_property
    def flats(self) -> list[Flat]:
        return find_flats(self.core, self.keys.round)

    @cached_property
    def inscriptions(self) -> list[Inscription]:
        if self.keys.pips:
            shown = list(map(grid_pips, self.labels))
        else:
            shown = narrow_numerals(self.labels, self.set_labels, self.keys)
        if not self.read_at_tip:
            return shown
        rings = self.blank.polygons
        at_corner = {c: shown[f] for f, ring in enumerate(rings) for c in range(4) if c not in ring}
        return [corner_inscription([at_corner[corner] for corner in ring]) for ring in rings]

    @cached_property
    def numerals(self) -> list[Numeral]:
        depth = self.keys.numerals.depth
        return number_alike(self.flats, self.inscriptions, self._ups, depth, self.numeral_size)

    @cached_property
    def numeral_size(self) -> float:
        """The height of every numeral, or the width of every pip, in mm."""
        usual = self.face_to_face * (_WIDEST_PIP if self.keys.pips else _TALLEST_NUMERAL)
        room = common_size(self.flats, self.inscriptions, self._ups, self.keys.numerals.depth)
        return min(self.keys.numerals.size or usual, room)

    @property
    def is_legible(self) -> bool:
        least = SMALLEST_PIP if self.keys.pips else SMALLEST_READABLE
        return self.keys.round < self.blank.heights.min() and self.numeral_size >= least

    @cached_property
    def _ups(self) -> list[Floats]:
        """Each numeral's upward direction in its flat: to an edge of a square, else to a corner."""
        # The first face's first corner is a tip of the octahedron, as it is of every spindle.
        axis = self.blank.vertices[self.blank.polygons[0][0]] - self.blank.centre
        ups = []
        for ring, flat in zip(self.blank.polygons, self.flats, strict=True):
            spokes = np.hypot(*flat.corners.T)
            from_equator = np.abs((self.blank.vertices[list(ring)] - self.blank.centre) @ axis)
            corner = np.lexsort((-from_equator.round(3), -spokes.round(3)))[0]
            corner = 0 if self.read_at_tip else corner
            is_cube = self.blank.face_count == 6
            ups.append(flat.inward[corner] if is_cube else flat.corners[corner] / spokes[corner])
        return ups


def size_set(
    designs: Sequence[DieDesign],
    keys: PrintKeys,
    face_to_face: float | None = None,
    size: float | None = None,
) -> list[UsualDie]:
    """Return the dice, in proportion to their usual sizes.

    With no size given they have those sizes, or as much more as their numerals need.

    Args:
        face_to_face: That of the first cube, or with no cube of the first die, in mm.
        size: The greatest distance across the largest die, in mm.

    Raises:
        InputError: They cannot be printed so, or their numerals could not be read.
    """
    measured = next((each for each in designs if each.shape.face_count == 6), designs[0])
    widest = max(each.shape.size_at(each.face_to_face) for each in designs)
    # The size at which the set has its usual one, by the key that is in use.
    key, usual = ("size", widest) if size else ("face_to_face", measured.face_to_face)
    wanted = size or face_to_face or usual

    def fit(length: float, radius: float | None) -> list[UsualDie] | None:
        """Return the dice at this size, unless their numbers would be too small."""
        dice = [_make_die(one, designs, keys, length / usual, radius, not size) for one in designs]
        return dice if all(die.is_legible for die in dice) else None

    sharp = (_make_die(each, designs, keys, wanted / usual, 0, not size) for each in designs)
    thinnest = min(sharp, key=lambda die: die.blank.heights.min())
    check_depth(keys.numerals.depth, thinnest.blank, thinnest.inscriptions[-1])
    radius = keys.round if "round" in keys.model_fields_set else None
    if dice := fit(wanted, radius):
        return dice
    if radius and fit(wanted, 0):
        tenths = range(1, round(10 * radius))
        most = bisect.bisect(tenths, False, key=lambda n: not fit(wanted, n / 10)) / 10
        problem = messages.TOO_ROUND(radius=radius, remedy=Remedy("", f"{most:g} mm"))
        raise InputError(problem, key="round")
    larger = range(math.floor(wanted) + 1, LARGEST_DIE)
    enough = larger.start + bisect.bisect(larger, False, key=lambda n: bool(fit(n, radius)))
    if not (size or face_to_face) and (dice := fit(enough, radius)):
        return dice
    raise InputError(messages.SET_TOO_SMALL(remedy=Remedy("", f"{enough} mm")), key=key)


def _make_die(
    design: DieDesign,
    designs: Sequence[DieDesign],
    keys: PrintKeys,
    scale: float,
    radius: float | None,
    by_height: bool,
) -> UsualDie:
    """Return one of the `designs` at `scale` times its usual size.

    Args:
        radius: That of its edges, in mm, or None for the usual one.
        by_height: Whether to make up for the height that rounding takes off a tip.
    """
    height = scale * design.face_to_face
    if radius is None:
        lowest = scale * min(each.face_to_face for each in designs)
        radius = round(min(_ROUNDING * lowest, _MOST_ROUNDING), 2)
    numerals = keys.numerals
    if "depth" not in numerals.model_fields_set:
        # The roof over the bed's numeral grows with the die, and the other cuts must balance it.
        numerals = numerals.model_copy(update={"depth": round(numerals.depth * max(scale, 1), 2)})
    return UsualDie(
        keys.model_copy(update={"round": radius, "pips": design.pips, "numerals": numerals}),
        design.shape.scaled(design.shape.size_at(height, radius if by_height else 0)),
        np.arange(design.shape.face_count),
        design.labels,
        design=design,
        face_to_face=height,
        set_labels=[label for each in designs for label in each.labels],
    )
