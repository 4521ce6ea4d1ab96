"""The paper board and its token. A board too long for the page is glued from several lengths."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapely import LineString, box

from fab.core.wording import _
from fab.export.paper.sizes import printable
from fab.geometry.flat import circle, rectangle
from fab.render.colours import GREY, PALETTE, text_colour_on, tint
from fab.teaching.board.design import RULES, chevron, goal_words, split_evenly, star, start_word
from fab.teaching.wording import sentences

if TYPE_CHECKING:
    from fab.export.paper.printout import Printout

# Nine squares, the usual board, fit across A4 and Letter in one piece.
SQUARE = 28.5
_SQUARES_PER_PAGE = 9

_WIDTH = 34.0
_TAB = 12.0
_TOKEN = 20.0
# The width that words may take on a square.
_WORD_ROOM = SQUARE - 3
_COLOURS = {-1: PALETTE[0], 1: PALETTE[1]}


def board_pdf(squares: int, copies: int, paper: str) -> bytes:
    """Return a PDF of this many boards, each with a token and the rules, on A4 or Letter."""
    from fab.export.paper.printout import Printout

    printout = Printout(paper, _("Tug-of-war boards"))
    add_boards(printout, squares, copies)
    return printout.pdf()


def add_boards(printout: Printout, squares: int, copies: int) -> None:
    """Add pages that hold this many boards. They touch, so that one cut frees two."""
    lengths = board_lengths(squares)
    for number, page in enumerate(board_pages(squares, copies, printout.paper)):
        printout.new_page(_("Boards: cut on the solid outlines."), landscape=True)
        if number == 0:
            printout.bookmark(_("Boards"))
        for steps, top in page:
            with printout.placed((0, top - _WIDTH)):
                _draw_length(printout, steps, squares // 2, lengths.index(steps) + 1)
            if steps == lengths[-1]:
                with printout.placed((0, top - _WIDTH - _TOKEN)):
                    _draw_token_and_rules(printout)


def board_pages(squares: int, copies: int, paper: str) -> list[list[tuple[range, float]]]:
    """Return each page's lengths of board, with the y of their top edges in mm."""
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
    """Return the squares on each length. A glue tab takes the room of one square."""
    whole = squares <= _SQUARES_PER_PAGE
    return split_evenly(squares, squares if whole else _SQUARES_PER_PAGE - 1)


def _draw_length(printout: Printout, steps: range, goal: int, number: int) -> None:
    for index, step in enumerate(steps):
        with printout.placed(((index + 0.5) * SQUARE, _WIDTH / 2)):
            _draw_square(printout, step, goal)
    end = len(steps) * SQUARE
    if goal not in steps:
        lines = _("Glue under\nlength {number}", number=number + 1).split("\n", 1)
        with printout.placed((end + _TAB / 2, _WIDTH / 2), 90):
            for line, y in zip(lines, (1, -3.2), strict=False):
                printout.text(line, (0, y), 2.2, align="centre", within=_WIDTH - 3)
        end += _TAB
    if number > 1:
        label = _("length {number}", number=number)
        printout.text(label, (1.5, 1.5), 1.8, colour=GREY, within=_WORD_ROOM)
    printout.stroke(box(0, 0, end, _WIDTH))


def _draw_square(printout: Printout, step: int, goal: int) -> None:
    """Draw the square that is `step` squares from the start. The ends are `goal` from it."""
    outline = rectangle(SQUARE, _WIDTH)
    direction = 1 if step > 0 else -1
    colour = _COLOURS[direction]
    if step == 0:
        printout.fill(circle(7))
        for degrees in (0, 180):
            with printout.placed((0, 0), degrees):
                printout.text(
                    start_word(), (0, 7.5), 4, align="centre", bold=True, within=_WORD_ROOM
                )
    elif abs(step) == goal:
        printout.fill(outline, colour)
        (above, below), ink = goal_words(), text_colour_on(colour)
        words = ((above, 9, 3.5), ("2" if step > 0 else "1", -5.5, 11), (below, -12.5, 3.5))
        for word, y, size in words:
            printout.text(
                word, (0, y), size, align="centre", bold=True, colour=ink, within=_WORD_ROOM
            )
    else:
        printout.fill(outline, tint(colour, 0.3 * abs(step) / goal))
        printout.fill(chevron(direction), colour)
    printout.stroke(outline, GREY, 0.2)


def _draw_token_and_rules(printout: Printout) -> None:
    """The token folds into a tent, which is easier to pick up than a flat scrap of paper."""
    for middle, degrees in ((_TOKEN / 2, -90), (1.5 * _TOKEN, 90)):
        with printout.placed((middle, _TOKEN / 2), degrees):
            printout.fill(star(_TOKEN), PALETTE[5])
    printout.stroke(box(0, 0, 2 * _TOKEN, _TOKEN))
    printout.fold(LineString([(_TOKEN, 0), (_TOKEN, _TOKEN)]))
    left, right = 2 * _TOKEN + 5, _SQUARES_PER_PAGE * SQUARE
    printout.stroke(box(0, 0, right, _TOKEN))
    words = sentences(_("Fold the token into a tent, or use a coin."), _(RULES))
    _draw_rules(printout, words, left, right - left - 5)


def _draw_rules(printout: Printout, words: str, left: float, width: float) -> None:
    """Centre the words beside the token, in smaller letters if they need many lines."""
    from fab.export.paper.printout import BODY_TEXT

    size = BODY_TEXT
    while (height := printout.paragraph_height(words, width, size)) > _TOKEN - 5:
        size *= 0.95
    printout.paragraph(words, (left, (_TOKEN + height) / 2), width, size)
