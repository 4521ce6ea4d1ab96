"""Draws the universal die's pocket card, which turns a face's number into any die's result."""

from __future__ import annotations

from collections.abc import Sequence

import shapely

from fab.core.formats import number
from fab.core.wording import _, pgettext
from fab.export.paper.printout import Printout
from fab.products.fairdie.fairness_assessment import Assessment
from fab.products.fairdie.names import short_name
from fab.render.colours import GREY, INK, PALETTE, WHITE, tint
from fab.simulation.conditions import table_name
from fab.simulation.throw import SURFACES

# Two panels fold back to back. Two cards fit a page of A4 or Letter.
PANEL_WIDTH, CARD_HEIGHT = 94.0, 123.0
_BETWEEN_CARDS = 4.0
_MARGIN = 3.0
_TITLE, _HEAD, _ROW = 8.5, 6.0, 5.1
_FACE_COLUMN = 11.0
_TITLE_TEXT, _NUMBER, _SMALL_PRINT = 3.6, 3.0, 1.7
_STRIPE = tint(PALETTE[1], 0.2)
# No die on the card has this result, so the example cannot be misread.
_EXAMPLE_FACE = 13


def pocket_card(assessments: Sequence[Assessment], paper: str) -> bytes:
    """Return a PDF page with two cards, for the dice of one numbered blank."""
    page = Printout(paper, _("Pocket card"))
    shape = assessments[0].die.roll_data.shape
    page.new_page(
        _("Cut on the solid line, fold on the dashed. Shape {shape}", shape=shape.fingerprint)
    )
    for card in (1, 2):
        bottom = page.height - card * CARD_HEIGHT - (card - 1) * _BETWEEN_CARDS
        with page.placed((page.width / 2 - PANEL_WIDTH, bottom)):
            _card(page, assessments)
    return page.pdf()


def _card(page: Printout, assessments: Sequence[Assessment]) -> None:
    count = assessments[0].die.roll_data.shape.face_count
    front, back = range(count // 2), range(count // 2, count)
    with page.placed((_MARGIN, 0)):
        _example(page, assessments, _panel(page, assessments, front, back))
    with page.placed((PANEL_WIDTH + _MARGIN, 0)):
        _errors(page, assessments, _panel(page, assessments, back, front))
    page.stroke(shapely.box(0, 0, 2 * PANEL_WIDTH, CARD_HEIGHT))
    page.fold(shapely.LineString([(PANEL_WIDTH, 0), (PANEL_WIDTH, CARD_HEIGHT)]))


def _columns(count: int) -> list[float]:
    """Return the middle of each die's column, in mm."""
    width = (PANEL_WIDTH - 2 * _MARGIN - _FACE_COLUMN) / count
    return [_FACE_COLUMN + (column + 0.5) * width for column in range(count)]


def _panel(page: Printout, assessments: Sequence[Assessment], faces: range, others: range) -> float:
    """Draw the table for these faces, and return the height of its lower edge."""
    width, columns = PANEL_WIDTH - 2 * _MARGIN, _columns(len(assessments))
    half = columns[0] - _FACE_COLUMN
    top = CARD_HEIGHT - _TITLE
    bottom = top - _HEAD - len(faces) * _ROW
    title = _("Faces {first} to {last}", first=faces[0] + 1, last=faces[-1] + 1)
    page.text(title, (0, top + 2), _TITLE_TEXT, bold=True)
    turn = _("Turn over for {first} to {last}", first=others[0] + 1, last=others[-1] + 1)
    beside = width - page.text_width(title, _TITLE_TEXT, bold=True) - _MARGIN
    page.text(turn, (width, top + 2), 2.2, align="right", within=beside)

    def cell(text: str, x: float, floor: float, height: float, colour: str, bold: bool) -> None:
        at = (x, floor + (height - _NUMBER) / 2)
        room = _FACE_COLUMN - 1 if x < _FACE_COLUMN else 2 * half - 1.1
        page.text(text, at, _NUMBER, align="centre", bold=bold, colour=colour, within=room)

    page.fill(shapely.box(0, top - _HEAD, width, top), PALETTE[0])
    cell(pgettext("of a solid", "Face"), _FACE_COLUMN / 2, top - _HEAD, _HEAD, WHITE, True)
    for x, each in zip(columns, assessments, strict=True):
        cell(short_name(each.die.sides), x, top - _HEAD, _HEAD, WHITE, True)
    page.fill(shapely.box(0, bottom, _FACE_COLUMN, top - _HEAD), tint(PALETTE[0], 0.25))
    owners = [each.die.grouping.owners for each in assessments]
    for row, face in enumerate(faces):
        floor = top - _HEAD - (row + 1) * _ROW
        if row % 2:
            page.fill(shapely.box(_FACE_COLUMN, floor, width, floor + _ROW), _STRIPE)
            page.fill(shapely.box(0, floor, _FACE_COLUMN, floor + _ROW), tint(PALETTE[0], 0.4))
        cell(str(face + 1), _FACE_COLUMN / 2, floor, _ROW, INK, True)
        for x, sides in zip(columns, owners, strict=True):
            cell(str(sides[face] + 1), x, floor, _ROW, INK, False)
    rules = [[(x - half, bottom), (x - half, top)] for x in columns]
    page.stroke(shapely.MultiLineString(rules), GREY, 0.15)
    page.stroke(shapely.box(0, bottom, width, top), GREY, 0.15)
    return bottom


def _example(page: Printout, assessments: Sequence[Assessment], top: float) -> None:
    die = assessments[len(assessments) // 2].die
    result = die.grouping.owners[_EXAMPLE_FACE - 1] + 1
    lines = (
        _("1. Roll, and find the top face's number in the blue column."),
        _("2. Read across to the die that you want."),
        _(
            "So face {face}, as a d{sides}, gives {result}.",
            face=_EXAMPLE_FACE,
            sides=die.sides,
            result=result,
        ),
    )
    for place, line in enumerate(lines, 1):
        at = (0, top - 0.6 - 4.2 * place)
        page.text(line, at, 2.2, bold=place == len(lines), within=PANEL_WIDTH - 2 * _MARGIN)


def _errors(page: Printout, assessments: Sequence[Assessment], top: float) -> None:
    """Write under each die's column how far off it is on each surface."""
    pitch = 1.55 * _SMALL_PRINT
    if all(each.by_simulation for each in assessments):
        heading = _("How far off on each table, with the worst throw, in % (simulated)")
    else:
        heading = _("How far off on each table, with the worst throw, in % (by your rolls)")
    width = PANEL_WIDTH - 2 * _MARGIN
    page.text(heading, (0, top - 0.4 - pitch), _SMALL_PRINT, bold=True, within=width)
    for row, surface in enumerate(SURFACES, 2):
        level = top - 0.4 - row * pitch
        page.text(table_name(surface), (0, level), _SMALL_PRINT, within=_FACE_COLUMN)
        for x, each in zip(_columns(len(assessments)), assessments, strict=True):
            page.text(
                number(100 * each.surface_errors[surface], ".1f"),
                (x, level),
                _SMALL_PRINT,
                align="centre",
            )
