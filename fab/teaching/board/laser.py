"""The laser-cut board and its token. A board too long for the bed has jigsaw joints."""

import itertools

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.wording import _, pgettext
from fab.export.laser.parts import Part
from fab.export.laser.spec import LaserSpec
from fab.geometry.assembly import Placement
from fab.geometry.flat import circle, polygons, rectangle
from fab.parts.plate_pocket import PLATE_SIZE
from fab.render.text.lettering import Typeface
from fab.teaching.board.design import chevron, goal_words, split_evenly, star, start_word

SQUARE = 32.0
WIDTH = 40.0
# No easier to swallow than a plate.
TOKEN = PLATE_SIZE

_END_MARGIN = 2.0
_CORNER = 6.0
# Engraving and scores keep this far from a cut.
_CLEARANCE = 0.6
_KNOB = 9.0
_KNOB_NECK = 6.0
_KNOB_REACH = 10.0


def board_parts(squares: int, spec: LaserSpec) -> list[Part]:
    """Return the board's lengths from left to right, and then the token, placed on the start."""
    stock, typeface = spec.material.stock, spec.typeface
    outline = rectangle(squares * SQUARE + 2 * _END_MARGIN, WIDTH, corner=_CORNER)
    lines = [(index - squares / 2) * SQUARE for index in range(squares + 1)]
    engraving = _engraving(squares, typeface)
    joints = _joints(squares, max(spec.largest_part))
    scores = shapely.MultiLineString(
        [[(x, -WIDTH / 2), (x, WIDTH / 2)] for x in lines[1:-1] if x not in joints]
    )
    lengths = _cut_into_lengths(outline, joints, spec.material.press_fit)
    parts = []
    for number, shape in enumerate(lengths, 1):
        field = shape.buffer(-_CLEARANCE)
        name, title = "board", pgettext("part", "board")
        if joints:
            name, title = f"board length {number}", _("board length {number}", number=number)
        marks = engraving.intersection(field), scores.intersection(field)
        parts.append(
            Part(name, shape, stock, *marks, placements=(Placement(),), key="bed", title=title)
        )
    on_board = (Placement((0, 0, stock.thickness)),)
    title = pgettext("part", "token")
    token = Part("token", circle(TOKEN), stock, star(TOKEN), placements=on_board, title=title)
    return [*parts, token]


def _joints(squares: int, longest: float) -> list[float]:
    """Return the x of each joint, so that no length is over `longest` mm."""
    if squares * SQUARE + 2 * _END_MARGIN <= longest:
        return []
    most = int((longest - _END_MARGIN - _KNOB_REACH) // SQUARE)
    return [(length.start - 0.5) * SQUARE for length in split_evenly(squares, most)[1:]]


def _cut_into_lengths(outline: Polygon, joints: list[float], fit: float) -> list[Polygon]:
    """Give each length a knob on its right, `fit` mm wider than the socket that takes it."""
    left, right = outline.bounds[::2]
    lengths = []
    for start, end in itertools.pairwise([left, *joints, right]):
        shape = outline.intersection(shapely.box(start, -WIDTH, end, WIDTH))
        if start in joints:
            shape = shape.difference(_knob(start, -fit))
        if end in joints:
            shape = shape.union(_knob(end, 0))
        lengths.append(polygons(shape)[0])
    return lengths


def _knob(joint: float, extra_width: float) -> Polygon:
    centre = joint + _KNOB_REACH - _KNOB / 2
    half = (_KNOB_NECK + extra_width) / 2
    return circle(_KNOB + extra_width, (centre, 0)).union(
        shapely.box(joint - 1, -half, centre, half)
    )


def _engraving(squares: int, typeface: Typeface) -> BaseGeometry:
    """Return START in the middle, a goal at each end, and the arrows between them."""
    steps = squares // 2
    start = typeface.fit(start_word(), 0.7 * SQUARE, 5, key="font").shape
    marks = [affinity.translate(start, 0, 10.5), affinity.rotate(start, 180, (0, -5.25)), circle(7)]
    for player, direction in ((1, -1), (2, 1)):
        for step in range(1, steps):
            marks.append(affinity.translate(chevron(direction), direction * step * SQUARE))
        marks.append(affinity.translate(_goal(player, typeface), direction * steps * SQUARE))
    return shapely.union_all(marks)


def _goal(player: int, typeface: Typeface) -> BaseGeometry:
    number = typeface.numeral(str(player), 12, key="font")
    words = [
        affinity.translate(typeface.fit(text, 25, 4, key="font").shape, 0, y)
        for text, y in zip(goal_words(), (12, -12), strict=True)
        if text
    ]
    return shapely.union_all([number, *words])
