"""The student sheet and the teacher's key as pages of a PDF. They fit both A4 and Letter."""

from collections.abc import Sequence
from itertools import accumulate

from shapely import LineString, box

from fab.export.paper.printout import Printout
from fab.geometry.flat import Point, rectangle
from fab.probability.dice.partitions import CUBE
from fab.render.colours import GREY, INK, tint
from fab.teaching.worksheet import Worksheet

STUDENT_PAGES = 2

_TEXT = 2.65
_BOX = 7.4
_PUZZLE_ROW = 9.4
_WRITING_LINE = 9.0
_EXAMPLE = 42.0
_GRID = 45.0
_GRIDS = (3, 4)
# Shares of the page's width.
_SOLUTION_COLUMNS = (0.04, 0.22, 0.14, 0.22, 0.06, 0.06, 0.08, 0.18)


def key_pages(sheet: Worksheet) -> int:
    return 2 if sheet.marking else 1


def add_student_sheet(printout: Printout, sheet: Worksheet) -> None:
    top = _start(printout, sheet.title, "Student sheet") - 5
    width = printout.width
    _blanks(printout, (("Name", 95), ("Date", 45)), (0, top))
    top -= 5
    _grid(printout, (width - _EXAMPLE, top), _EXAMPLE, *sheet.example)
    below = top - _EXAMPLE
    for words in (sheet.rules, sheet.task, sheet.method):
        room = width - _EXAMPLE - 5
        top = printout.paragraph(words, (0, top), room, _TEXT, bold=words == sheet.task) - 1
    top = _puzzles(printout, sheet, min(top, below) - 5)
    top = _heading(printout, "Think about it", top)
    for number, question in enumerate(sheet.questions, 1):
        top = _item(printout, number, question, top) - _WRITING_LINE + 2
        _rule(printout, (6, top), width - 6, GREY)
        top -= 3
    _blank_grids(printout, sheet.grid_size)


def add_key(printout: Printout, sheet: Worksheet) -> None:
    top = _start(printout, f"{sheet.title}: teacher's key", "Teacher's key")
    top = printout.paragraph(sheet.introduction, (0, top), printout.width, _TEXT)
    top = _table(printout, sheet.solutions, _SOLUTION_COLUMNS, top - 1)
    for title, items in (("Think about it", sheet.answers), ("Running the lesson", sheet.steps)):
        top = _heading(printout, title, top)
        for number, words in enumerate(items, 1):
            top = _item(printout, number, words, top) - 1
    if rows := sheet.marking:
        top = _start(printout, "Marking: every right answer", "Marking")
        top = printout.paragraph(sheet.marking_advice, (0, top), printout.width, _TEXT)
        _table(printout, rows, [0.2, *[0.08] * (len(rows[0]) - 1)], top - 1)


def _start(printout: Printout, title: str, part: str) -> float:
    """A new page with its title. Like the helpers below, it returns the height under itself."""
    printout.new_page(part)
    printout.bookmark(part)
    printout.text(title, (0, printout.height - 5.5), 5, bold=True)
    return printout.height - 10


def _heading(printout: Printout, title: str, top: float) -> float:
    printout.text(title, (0, top - 7), 3.3, bold=True)
    _rule(printout, (0, top - 8.8), printout.width, GREY)
    return top - 11.5


def _item(printout: Printout, number: int, words: str, top: float) -> float:
    printout.text(f"{number}.", (0, top - _TEXT), _TEXT)
    return printout.paragraph(words, (6, top), printout.width - 6, _TEXT)


def _rule(printout: Printout, start: Point, length: float, colour: str = INK) -> None:
    printout.stroke(LineString([start, (start[0] + length, start[1])]), colour, 0.2)


def _blanks(printout: Printout, blanks: Sequence[tuple[str, float]], start: Point) -> None:
    """Words, each with a line of some length to write on."""
    x, y = start
    for word, length in blanks:
        printout.text(word, (x, y), _TEXT)
        x += printout.text_width(word, _TEXT) + 1
        _rule(printout, (x, y - 0.4), length)
        x += length + 1.5


def _table(printout: Printout, rows: list[list[str]], shares: Sequence[float], top: float) -> float:
    """The first row is the headings. The last cell of a short row runs on."""
    edges = [printout.width * share for share in accumulate(shares, initial=0)]
    for index, row in enumerate(rows):
        top -= 6.2
        ends = [*edges[1 : len(row)], edges[-1]]
        for words, left, right in zip(row, edges, ends, strict=False):
            printout.text(words, (left, top + 2), _TEXT, bold=not index, within=right - left - 2)
        _rule(printout, (0, top), edges[-1], tint(GREY, 0.5) if index else INK)
    return top


def _puzzles(printout: Printout, sheet: Worksheet, top: float) -> float:
    theirs, scores = 7.0, [printout.width - 17 * place + 3 for place in (3, 2, 1)]
    mine = 98.0 if sheet.named else 72.0
    headings = ("Their die", "My die", "Wins", "Ties", "Losses")
    for heading, x in zip(headings, (theirs, mine, *scores), strict=True):
        printout.text(heading, (x, top - 1), bold=True)
    top -= 3
    _rule(printout, (0, top), printout.width)
    for number, die in enumerate(sheet.dice, 1):
        middle = top - _PUZZLE_ROW / 2
        printout.text(str(number), (0, middle - 1.3), bold=True)
        end = _boxes(printout, list(map(str, die)), (theirs, middle))
        if sheet.named:
            label, room = sheet.label(die), mine - end - 4
            printout.text(label, (end + 1, middle - 1.3), bold=True, within=room)
            _rule(printout, (mine, middle - 2.5), 36)
        else:
            _boxes(printout, [""] * CUBE, (mine, middle))
        for x in scores:
            _rule(printout, (x, middle - 2.5), 12)
        top -= _PUZZLE_ROW
        _rule(printout, (0, top), printout.width, tint(GREY, 0.4))
    return top


def _boxes(printout: Printout, numbers: list[str], start: Point) -> float:
    """A box for each face. Returns where they end."""
    left, y = start
    for number in numbers:
        x = left + _BOX / 2
        printout.stroke(rectangle(_BOX, _BOX, (x, y), corner=1.2))
        printout.text(number, (x, y - 1.5), 3, align="centre", bold=True, within=_BOX - 1)
        left += _BOX + 0.8
    return left


def _grid(
    printout: Printout,
    top_left: Point,
    side: float,
    mine: Sequence[int | None],
    theirs: Sequence[int | None],
) -> None:
    """The sample space of two dice, filled in where their faces are given."""
    cell = side / (len(mine) + 1)

    def square(column: int, row: int, words: object) -> None:
        left, top = top_left[0] + column * cell, top_left[1] - row * cell
        outline, heading = box(left, top - cell, left + cell, top), not (row and column)
        if heading:
            printout.fill(outline, tint(GREY, 0.18))
        printout.stroke(outline, INK if heading else GREY, 0.2)
        at = (left + cell / 2, top - cell / 2 - 1.1)
        printout.text("" if words is None else str(words), at, 2.2, align="centre", bold=heading)

    for row, own in enumerate(mine, 1):
        for column, other in enumerate(theirs, 1):
            square(column, row, None if own is None or other is None else _result(own, other))
    for place, (own, other) in enumerate(zip(mine, theirs, strict=True), 1):
        square(0, place, own)
        square(place, 0, other)


def _result(own: int, other: int) -> str:
    return "W" if own > other else "T" if own == other else "L"


def _blank_grids(printout: Printout, faces: int) -> None:
    printout.new_page("Student sheet")
    title = "Grids: my faces down the side, theirs along the top"
    top = _heading(printout, title, printout.height + 3) - 1
    columns, rows = _GRIDS
    blank = [None] * faces
    for row in range(rows):
        for column in range(columns):
            x, y = column * printout.width / columns, top * (1 - row / rows)
            _grid(printout, (x, y), _GRID, blank, blank)
            _blanks(printout, [(word, 7) for word in ("No.", "W", "T", "L")], (x, y - _GRID - 7))
