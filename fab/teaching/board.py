"""The random-walk board and its token. A strip too long for the bed is cut as jigsaw lengths."""

import itertools
import math

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.export.laser.parts import Part
from fab.export.laser.spec import LaserSpec
from fab.geometry.assembly import Placement
from fab.geometry.flat import circle, polar, polygons, rectangle
from fab.parts.plate_pocket import PLATE_SIZE
from fab.render.lettering import Typeface

SQUARE = 32.0
WIDTH = 40.0
# No easier to swallow than a plate.
TOKEN = PLATE_SIZE

_END = 2.0
_CORNER = 6.0
# Engraving and scores keep this far from a cut.
_CLEAR = 0.6
_KNOB = 9.0
_KNOB_NECK = 6.0
_KNOB_REACH = 10.0


def board_parts(squares: int, spec: LaserSpec) -> list[Part]:
    """The lengths of the strip from left to right, then the token, which stands on the start."""
    stock, typeface = spec.material.stock, spec.typeface
    outline = rectangle(squares * SQUARE + 2 * _END, WIDTH, corner=_CORNER)
    lines = [(index - squares / 2) * SQUARE for index in range(squares + 1)]
    engraving = _engraving(squares, typeface)
    joints = [lines[index] for index in _joints(squares, max(spec.largest_part))]
    scores = shapely.MultiLineString(
        [[(x, -WIDTH / 2), (x, WIDTH / 2)] for x in lines[1:-1] if x not in joints]
    )
    lengths = _lengths(outline, joints, spec.material.press_fit)
    parts = []
    for number, shape in enumerate(lengths, 1):
        field = shape.buffer(-_CLEAR)
        name = f"board length {number}" if joints else "board"
        marks = engraving.intersection(field), scores.intersection(field)
        parts.append(Part(name, shape, stock, *marks, placements=(Placement(),), key="bed"))
    on_board = (Placement((0, 0, stock.thickness)),)
    return [*parts, Part("token", circle(TOKEN), stock, star(TOKEN), placements=on_board)]


def _joints(squares: int, longest: float) -> list[int]:
    """The lines between squares that give the fewest lengths, as even as can be."""
    if squares * SQUARE + 2 * _END <= longest:
        return []
    most = int((longest - _END - _KNOB_REACH) // SQUARE)
    count = math.ceil(squares / most)
    return [index * squares // count for index in range(1, count)]


def _lengths(outline: Polygon, joints: list[float], fit: float) -> list[Polygon]:
    """Each length has a knob on its right, `fit` wider than the socket that takes it."""
    left, _, right, _ = outline.bounds
    lengths = []
    for start, end in itertools.pairwise([left, *joints, right]):
        shape = outline.intersection(shapely.box(start, -WIDTH, end, WIDTH))
        if start in joints:
            shape = shape.difference(_knob(start, -fit))
        if end in joints:
            shape = shape.union(_knob(end, 0))
        lengths.append(polygons(shape)[0])
    return lengths


def _knob(joint: float, grown: float) -> Polygon:
    centre = joint + _KNOB_REACH - _KNOB / 2
    half = (_KNOB_NECK + grown) / 2
    return circle(_KNOB + grown, (centre, 0)).union(shapely.box(joint - 1, -half, centre, half))


def _engraving(squares: int, typeface: Typeface) -> BaseGeometry:
    """Start in the middle, and arrows toward each goal."""
    steps = squares // 2
    start = typeface.fit("START", 0.7 * SQUARE, 5, key="font").shape
    marks = [affinity.translate(start, 0, 10.5), affinity.rotate(start, 180, (0, -5.25)), circle(7)]
    for player, way in ((1, -1), (2, 1)):
        for step in range(1, steps):
            marks.append(affinity.translate(chevron(way), way * step * SQUARE))
        marks.append(affinity.translate(_goal(player, typeface), way * steps * SQUARE))
    return shapely.union_all(marks)


def _goal(player: int, typeface: Typeface) -> BaseGeometry:
    above, below = (typeface.fit(word, 25, 4, key="font").shape for word in ("PLAYER", "WINS"))
    number = typeface.numeral(str(player), 12, key="font")
    words = [affinity.translate(above, 0, 12), affinity.translate(below, 0, -12)]
    return shapely.union_all([number, *words])


def chevron(way: int) -> Polygon:
    """An arrow that points right for a `way` of 1, and left for -1."""
    return LineString([(-2.5 * way, -5), (2.5 * way, 0), (-2.5 * way, 5)]).buffer(1.2, quad_segs=4)


def star(token: float) -> Polygon:
    """The emblem on a token of this width."""
    radius = 0.36 * token
    return Polygon([polar(radius * (1, 0.45)[tip % 2], 90 + 36 * tip) for tip in range(10)])
