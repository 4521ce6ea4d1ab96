"""The random-walk board and its token, to print. A long strip comes as lengths to glue."""

from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING

from shapely import LineString, box

from fab.export.paper.sizes import printable
from fab.geometry.flat import circle, rectangle
from fab.render.colours import GREY, PALETTE, ink_on, tint
from fab.teaching.board import chevron, star

if TYPE_CHECKING:
    from fab.export.paper.printout import Printout

RULES = (
    "Put the token on START. Both players roll, and whoever rolls higher pulls the token one "
    "square toward their own end. After a tie, roll again. The first to get the token home wins."
)
# Nine squares, the usual board, fit across A4 and Letter in one piece.
SQUARE = 28.5
IN_ONE_PIECE = 9

_WIDTH = 34.0
_TAB = 12.0
_TOKEN = 20.0
_COLOURS = {-1: PALETTE[0], 1: PALETTE[1]}


def board_pdf(squares: int, copies: int, paper: str) -> bytes:
    """A PDF of this many boards, each with its token and its rules, for `A4` or `Letter`."""
    from fab.export.paper.printout import Printout

    printout = Printout(paper, "Tug-of-war boards")
    add_boards(printout, squares, copies)
    return printout.pdf()


def add_boards(printout: Printout, squares: int, copies: int) -> None:
    """Add pages that hold this many boards. They touch, so that one cut frees two."""
    lengths = board_lengths(squares)
    for number, page in enumerate(board_pages(squares, copies, printout.paper)):
        printout.new_page("Boards: cut on the solid outlines.", landscape=True)
        if number == 0:
            printout.bookmark("Boards")
        for steps, top in page:
            with printout.placed((0, top - _WIDTH)):
                _length(printout, steps, squares // 2, lengths.index(steps) + 1)
            if steps == lengths[-1]:
                with printout.placed((0, top - _WIDTH - _TOKEN)):
                    _token_and_rules(printout)


def board_pages(squares: int, copies: int, paper: str) -> list[list[tuple[range, float]]]:
    """Each page's lengths of board, with the height of their top edges."""
    lengths = board_lengths(squares)
    pages: list[list[tuple[range, float]]] = []
    top = 0.0
    for steps in lengths * copies:
        height = _WIDTH + _TOKEN * (steps == lengths[-1])
        if top < height:
            pages.append([])
            top = printable(paper, landscape=True)[1]
        pages[-1].append((steps, top))
        top -= height
    return pages


def board_lengths(squares: int) -> list[range]:
    """The squares on each length, as steps from the start. A tab takes the room of one square."""
    count = 1 if squares <= IN_ONE_PIECE else math.ceil(squares / (IN_ONE_PIECE - 1))
    joints = [index * squares // count - squares // 2 for index in range(count + 1)]
    return [range(start, end) for start, end in itertools.pairwise(joints)]


def _length(printout: Printout, steps: range, goal: int, number: int) -> None:
    for index, step in enumerate(steps):
        with printout.placed(((index + 0.5) * SQUARE, _WIDTH / 2)):
            _square(printout, step, goal)
    end = len(steps) * SQUARE
    if goal not in steps:
        with printout.placed((end + _TAB / 2, _WIDTH / 2), 90):
            printout.text("Glue under", (0, 1), 2.2, align="centre")
            printout.text(f"length {number + 1}", (0, -3.2), 2.2, align="centre")
        end += _TAB
    if number > 1:
        printout.text(f"length {number}", (1.5, 1.5), 1.8, colour=GREY)
    printout.stroke(box(0, 0, end, _WIDTH))


def _square(printout: Printout, step: int, goal: int) -> None:
    outline = rectangle(SQUARE, _WIDTH)
    way = 1 if step > 0 else -1
    colour = _COLOURS[way]
    if step == 0:
        printout.fill(circle(7))
        for degrees in (0, 180):
            with printout.placed((0, 0), degrees):
                printout.text("START", (0, 7.5), 4, align="centre", bold=True)
    elif abs(step) == goal:
        printout.fill(outline, colour)
        words = (("PLAYER", 9, 3.5), ("2" if step > 0 else "1", -5.5, 11), ("WINS", -12.5, 3.5))
        for word, y, size in words:
            printout.text(word, (0, y), size, align="centre", bold=True, colour=ink_on(colour))
    else:
        printout.fill(outline, tint(colour, 0.3 * abs(step) / goal))
        printout.fill(chevron(way), colour)
    printout.stroke(outline, GREY, 0.2)


def _token_and_rules(printout: Printout) -> None:
    """The token folds into a tent, which is easier to pick up than a flat scrap of paper."""
    for middle, degrees in ((_TOKEN / 2, -90), (1.5 * _TOKEN, 90)):
        with printout.placed((middle, _TOKEN / 2), degrees):
            printout.fill(star(_TOKEN), PALETTE[5])
    printout.stroke(box(0, 0, 2 * _TOKEN, _TOKEN))
    printout.fold(LineString([(_TOKEN, 0), (_TOKEN, _TOKEN)]))
    left, right = 2 * _TOKEN + 5, IN_ONE_PIECE * SQUARE
    printout.stroke(box(0, 0, right, _TOKEN))
    words = f"Fold the token into a tent, or use a coin. {RULES}"
    printout.paragraph(words, (left, _TOKEN - 6), right - left - 5)
