"""Draws the kit and the steps of its assembly, from the parts that are made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fab.export.laser.parts import Part
from fab.geometry.assembly import Slab
from fab.geometry.flat import PLYWOOD
from fab.products.plates.core import Core
from fab.render.colours import PALETTE, tint
from fab.render.raster import Picture, draw_slabs
from fab.render.view import View

PLATE_COLOUR = "#f8e9cd"
# Ribs are tinted, to tell them from the walls.
TINTS = {"wall": PLYWOOD, "rib": tint(PALETTE[0], 0.45)}

_VIEW = View(32, 26)
_DIE_SIZE = 400
_STEP_SIZE = 272
# Finer curves than this, in mm, take time to draw and cannot be seen.
_DETAIL = 0.07


def seat_plates(plates: Sequence[Part], core: Core) -> list[Slab]:
    """Put six plates in their pockets, with the first three on the faces that pictures show."""
    shape = plates[0].shape.simplify(_DETAIL)
    return [
        replace(plate, shape=shape, placements=(seat,)).slabs(PLATE_COLOUR)[0]
        for plate, seat in zip(plates, core.seats, strict=True)
    ]


def draw_die(core: Core, plates: Sequence[Part]) -> Picture:
    """Draw a whole die with its plates in."""
    return _draw_cached(
        (*_half_slabs(core, 0), *_half_slabs(core, 1), *seat_plates(plates, core)[:3])
    )


# Most changes to a kit, such as the size of the class, leave its die as it was.
@lru_cache(maxsize=8)
def _draw_cached(slabs: tuple[Slab, ...]) -> Picture:
    return draw_slabs(slabs, _VIEW, _DIE_SIZE)


def draw_half(core: Core) -> Picture:
    """Draw two ribs back to back, and a wall on its way to each end."""
    near, far, *ribs = _half_slabs(core, 0)
    walls = [_translate(wall, 0.8 * core.size * wall.placement.normal) for wall in (near, far)]
    return draw_slabs([*walls, *ribs], View(58, 22), _STEP_SIZE)


def draw_joining(core: Core) -> Picture:
    """Draw one half of the core above the other, about to slide down."""
    upper = [_translate(slab, (0, 0, 1.25 * core.size)) for slab in _half_slabs(core, 1)]
    return draw_slabs([*_half_slabs(core, 0), *upper], View(32, 16), _STEP_SIZE)


def draw_plates_going_in(core: Core, plates: Sequence[Part]) -> Picture:
    """Draw the front plate tucked under its upper hook, and the top one above its catches."""
    top, front, *_ = seat_plates(plates, core)
    seat, side = front.placement, core.pocket.plate_size
    angle = 2 * core.pocket.tilt
    up = np.cos(angle) * np.array(seat.y) - np.sin(angle) * seat.normal
    origin = seat.locate([(0, side / 2 + core.pocket.lift)])[0] - side / 2 * up
    front = replace(front, placement=replace(seat, origin=tuple(origin), y=tuple(up)))
    top = _translate(top, (0, 0, 0.45 * core.size))
    return draw_slabs(
        [*_half_slabs(core, 0), *_half_slabs(core, 1), top, front], View(40, 22), _STEP_SIZE
    )


def draw_tray(parts: Sequence[Part]) -> Picture:
    """Draw the first tray of a set."""
    return draw_slabs([*parts[0].slabs(), *parts[-1].slabs()], View(20, 28), _DIE_SIZE)


def _half_slabs(core: Core, which: int) -> list[Slab]:
    """Return the two walls and then the two ribs of the lower half (0) or the upper (1)."""
    return [slab for part in core.parts for slab in part.slabs(TINTS[part.name])[which::2]]


def _translate(slab: Slab, offset: ArrayLike) -> Slab:
    return replace(slab, placement=slab.placement.moved(offset))
