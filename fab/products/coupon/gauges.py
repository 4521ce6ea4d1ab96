"""Draws the coupon's parts: tiles that show the kerf, and strips of openings that show each fit."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.formats import number
from fab.core.wording import _, pgettext
from fab.export.laser.parts import Part, is_nominal
from fab.export.laser.spec import Material
from fab.geometry.flat import circle, rectangle
from fab.parts.plate_pocket import PLAYS, THICKNESSES, USUAL_PLAY, Pocket, usual_plate_size
from fab.products.coupon.spec import CouponSpec

# In a row, five tiles show five kerfs' worth of error and still fit the smallest calipers.
TILES = 5
TILE = 15.0
ROW = TILES * TILE

_LONGEST_STRIP = 150.0
_LETTER_HEIGHT = 2.4
_LINE_HEIGHT = 4.2
_LABEL_WIDTH = 11.0
_SLOT_DEPTH = 9.0
_LEAST_WALL = 3.0

# Each gauge is centred on the current setting, so that a second coupon refines the first.
_PEG_STEPS = (-0.2, -0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15, 0.2)
_BEARING_STEPS = (-0.15, -0.05, 0, 0.05, 0.15)
_POCKET_STEPS = (-0.15, 0, 0.15)
_SLOT_STEP = 0.1
_SLOT_SPREAD = 0.35
# Stock is seldom thinner than its label by more than this share, or this much.
_SHORTFALL = 0.2
_MOST_SHORTFALL = 1.3


@dataclass(frozen=True)
class Gauge:
    """A series of openings in steps of size, each engraved with its value. Lengths are in mm.

    Attributes:
        title: What is engraved on it.
        part_title: What a page calls its strips.
        opening: Returns what to cut away for a value, centred on the origin.
        room: The width and height of the wood that one opening takes. A slot is open at the top of
            it.
        key: The setting to blame if the gauge cannot be cut.
    """

    name: str
    title: str
    part_title: str
    values: list[float]
    opening: Callable[[float], BaseGeometry]
    room: tuple[float, float]
    key: str

    @property
    def labels(self) -> list[str]:
        return [number(value, ".2f") for value in self.values]


def make_gauges(spec: CouponSpec) -> list[Gauge]:
    """Return the gauges for slots, pegs, bearings and, if the stock suits dice, pockets."""
    material = spec.material
    wall = max(_LEAST_WALL, material.stock.thinnest_web + 1)
    peg, bearing = spec.pegs.diameter, spec.bearing.sizes[1]
    widths = _slot_widths(material.thickness, material.slip_fit)
    found = [
        Gauge(
            "slot",
            _("SLOT WIDTH"),
            _("slot gauge"),
            widths,
            lambda width: rectangle(width, 2 * _SLOT_DEPTH, (0, _SLOT_DEPTH / 2 + 1)),
            (widths[-1] + wall, _SLOT_DEPTH + 2),
            "material.thickness",
        ),
        Gauge(
            "peg",
            _("PEG {diameter:g}", diameter=round(peg, 2)),
            _("peg gauge"),
            _values_around(material.press_fit, _PEG_STEPS, -0.5, 0.5),
            lambda fit: circle(peg - fit),
            (peg + wall, peg + 2 * wall),
            "pegs.diameter",
        ),
        Gauge(
            "bearing",
            _("BEARING {diameter:g}", diameter=round(bearing, 2)),
            _("bearing gauge"),
            _values_around(material.bearing_fit, _BEARING_STEPS, -0.5, 0.5),
            lambda fit: circle(bearing - fit),
            # A thin wall would give, and make a tight seat feel right.
            (bearing + 2 * wall, bearing + 3 * wall),
            "bearing",
        ),
    ]
    if THICKNESSES[0] <= material.thickness <= THICKNESSES[1]:
        found.append(_pocket_gauge(material, wall))
    return found


def _pocket_gauge(material: Material, wall: float) -> Gauge:
    """Return slots as long as a pocket is wide, and as high as the room under a hook."""
    usual = Pocket.cut_from(material, usual_plate_size(material))

    def slot(fit: float) -> Polygon:
        pocket = usual.with_play(fit)
        return rectangle(pocket.ceiling - pocket.floor, 2 * pocket.edge)

    current = material.plate_fit if PLAYS[0] <= material.plate_fit <= PLAYS[1] else USUAL_PLAY
    fits = _values_around(current, _POCKET_STEPS, 0, 0.8)
    right, top = slot(fits[-1]).bounds[2:]
    return Gauge(
        "pocket",
        _("POCKET"),
        _("pocket gauge"),
        fits,
        slot,
        (2 * right + wall, 2 * (top + wall)),
        "material.kerf",
    )


def make_parts(spec: CouponSpec, gauges: list[Gauge]) -> list[Part]:
    """Return the gauges' strips and the kerf tiles, and a plate and a rib if there is a pocket."""
    stock, typeface = spec.material.stock, spec.typeface
    found = [strip for gauge in gauges for strip in _make_strips(gauge, spec)]
    # The tiles record the kerf that this coupon was drawn for.
    words = [
        affinity.translate(typeface.fit(text, TILE - 1.5, 4, largest=_LETTER_HEIGHT).shape, 0, up)
        for text, up in (
            (pgettext("on a tile, in 7 letters at most", "KERF"), _LINE_HEIGHT / 2),
            (number(spec.material.kerf, ".2f"), -_LINE_HEIGHT / 2),
        )
    ]
    tile, marks = rectangle(TILE, TILE), shapely.union_all(words)
    found.append(Part("kerf tile", tile, stock, marks, copies=TILES, title=_("kerf tile")))
    if any(gauge.name == "pocket" for gauge in gauges):
        side = usual_plate_size(spec.material)
        plate, word = rectangle(side, side), typeface.fit(_("PLATE"), side - 4, side, largest=4)
        found.append(Part("test plate", plate, stock, word.shape, title=_("test plate")))
        found.append(Pocket.cut_from(spec.material, side).rib)
    return found


def _values_around(
    current: float, steps: tuple[float, ...], low: float, high: float
) -> list[float]:
    values = (round(current + step, 2) + 0.0 for step in steps)
    return [value for value in values if low <= value <= high]


def _slot_widths(thickness: float, slip: float) -> list[float]:
    """Return widths around the current slot's, and well below it for unmeasured stock."""
    low, high = thickness + slip - _SLOT_SPREAD, thickness + slip + _SLOT_SPREAD
    if is_nominal(thickness):
        low = min(low, thickness - min(_MOST_SHORTFALL, _SHORTFALL * thickness))
    steps = range(round(low / _SLOT_STEP), round(high / _SLOT_STEP) + 1)
    return [round(step * _SLOT_STEP, 2) for step in steps]


def _make_strips(gauge: Gauge, spec: CouponSpec) -> list[Part]:
    """Share a gauge's openings evenly among as few strips as the bed allows."""
    pitch = max(gauge.room[0], _LABEL_WIDTH)
    longest = min(_LONGEST_STRIP, max(spec.largest_part))
    most = max(1, int((longest - 2 * _LEAST_WALL) // pitch))
    count = math.ceil(len(gauge.values) / most)
    ends = [round(n * len(gauge.values) / count) for n in range(count + 1)]
    return [_make_strip(gauge, range(ends[n], ends[n + 1]), pitch, spec) for n in range(count)]


def _make_strip(gauge: Gauge, steps: range, pitch: float, spec: CouponSpec) -> Part:
    """Draw openings along the top, their values below them, and the title below those."""
    height, typeface = gauge.room[1], spec.typeface
    width = max(len(steps) * pitch + 2 * _LEAST_WALL, 3 * _LABEL_WIDTH)
    below = 2 * _LINE_HEIGHT + 1
    shape = rectangle(width, height + below, (0, -below / 2), corner=1)
    title = typeface.fit(
        gauge.title, width - 4, _LINE_HEIGHT, largest=_LETTER_HEIGHT, key="font"
    ).shape
    words = [affinity.translate(title, 0, -height / 2 - 1.5 * _LINE_HEIGHT + 0.4)]
    for place, step in enumerate(steps):
        x = (place - (len(steps) - 1) / 2) * pitch
        shape = shape.difference(affinity.translate(gauge.opening(gauge.values[step]), x))
        label = typeface.fit(
            gauge.labels[step], pitch - 2, _LINE_HEIGHT, largest=_LETTER_HEIGHT, key="font"
        ).shape
        words.append(affinity.translate(label, x, -height / 2 - _LINE_HEIGHT / 2 + 0.4))
    name, marks = f"{gauge.name} gauge", shapely.union_all(words)
    return Part(name, shape, spec.material.stock, marks, key=gauge.key, title=gauge.part_title)
