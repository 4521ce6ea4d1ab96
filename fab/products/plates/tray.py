"""A tray that sorts a set: two combs on two ends, slotted together with no glue.

Plates stand on a corner between the combs, so they centre themselves. Each number has a notch that
its plates just fill, so a missing plate shows.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.wording import _
from fab.export.laser.parts import Part
from fab.geometry.assembly import Placement
from fab.geometry.flat import rectangle
from fab.parts.plate_pocket import UPRIGHT
from fab.products.plates import single_line_digits
from fab.products.plates.spec import PlatesSpec
from fab.render.text.lettering import scale_shape

_LONGEST = 260.0
_NOTCH_DEPTH = 8.0
_LABEL = 5.0
_TOOTH = 4.0
_OVERHANG = 6.0
# Room in a notch, in plates: enough for stock that runs thick, and never enough for one more.
_ROOM = 0.5
# Shares of the plate's side: between the combs, from the table to a notch, and an end's length.
_COMB_GAP = 0.6
_SEAT = 0.38
_END = 1.5


@dataclass(frozen=True)
class Notch:
    """The place for one number's plates. `pitch` is the length of comb that it takes up, in mm."""

    value: int
    width: float
    pitch: float


def tray_parts(spec: PlatesSpec) -> list[Part]:
    """Return the pieces of one set's tray. A large set takes several trays."""
    trays = list(_notches_by_tray(spec.plates, spec))
    combs = [_comb(notches, spec) for notches in trays]
    if len(combs) > 1:
        combs = [
            replace(comb, name=f"{comb.name} {number}", title=f"{comb.title} {number}")
            for number, comb in enumerate(combs, 1)
        ]
    return [*combs, _end_piece(spec, combs)]


def _margin(spec: PlatesSpec) -> float:
    """Return the length that a comb has beyond its notches, at each end."""
    return _OVERHANG + spec.material.thickness + spec.material.slip_fit + _TOOTH / 2


def _notches_by_tray(plates: Mapping[int, int], spec: PlatesSpec) -> Iterator[list[Notch]]:
    """Yield the notches of each tray in turn, as many as fit on one comb."""
    thickness = spec.material.thickness
    room = min(_LONGEST, *spec.largest_part[:1]) - 2 * _margin(spec)
    most = int((room - _TOOTH) / thickness - _ROOM)
    notches: list[Notch] = []
    for value, copies in plates.items():
        left, _, right, _ = _label(value).bounds
        for done in range(0, copies, most):
            width = (min(most, copies - done) + _ROOM) * thickness
            notch = Notch(value, width, max(width, right - left) + _TOOTH)
            if notches and sum(other.pitch for other in notches) + notch.pitch > room:
                yield notches
                notches = []
            notches.append(notch)
    yield notches


def _label(value: int) -> BaseGeometry:
    return scale_shape(single_line_digits.numeral(value), _LABEL)


def _comb(notches: list[Notch], spec: PlatesSpec) -> Part:
    material, seat = spec.material, _SEAT * spec.plate_size
    height, slot = seat + _NOTCH_DEPTH, material.thickness + material.slip_fit
    x = -sum(notch.pitch for notch in notches) / 2
    half = _margin(spec) - x
    joint = half - _OVERHANG - slot / 2
    cuts = [rectangle(slot, height, (sign * joint, 0)) for sign in (-1, 1)]
    labels = []
    for notch in notches:
        middle = x + notch.pitch / 2
        cuts.append(rectangle(notch.width, 2 * _NOTCH_DEPTH, (middle, height)))
        labels.append(affinity.translate(_label(notch.value), middle, seat / 2))
        x += notch.pitch
    shape = shapely.box(-half, 0, half, height).difference(shapely.union_all(cuts))
    gap = _COMB_GAP * spec.plate_size
    places = tuple(
        Placement((0, y, 0), (1, 0, 0), (0, 0, 1)) for y in (-gap / 2, gap / 2 + material.thickness)
    )
    score = shapely.union_all(labels)
    return Part(
        "tray comb",
        shape,
        material.stock,
        score=score,
        copies=2,
        placements=places,
        grain=0,
        title=_("tray comb"),
    )


def _end_piece(spec: PlatesSpec, combs: list[Part]) -> Part:
    """Return the piece that holds the combs' ends, placed for the first tray."""
    material, side = spec.material, spec.plate_size
    height, slot = _SEAT * side + _NOTCH_DEPTH, material.thickness + material.slip_fit
    middle = (_COMB_GAP * side + material.thickness) / 2
    half = max(_END * side / 2, middle + slot / 2 + _OVERHANG)
    slots = [rectangle(slot, height, (sign * middle, height)) for sign in (-1, 1)]
    shape = shapely.box(-half, 0, half, height).difference(shapely.union_all(slots))
    joint = combs[0].shape.bounds[2] - _OVERHANG - slot / 2
    places = tuple(
        Placement((x - material.thickness / 2, 0, 0), (0, 1, 0), (0, 0, 1)) for x in (-joint, joint)
    )
    copies = 2 * len(combs)
    return Part(
        "tray end",
        shape,
        material.stock,
        copies=copies,
        placements=places,
        grain=UPRIGHT,
        title=_("tray end"),
    )
