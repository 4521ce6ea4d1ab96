"""Draws a handout as pages of a PDF.

Lengths are mm, with y up. A function that takes `top` draws below that height, and returns the
height at which the next block can start.
"""

from itertools import accumulate, product

from shapely import LineString, box

from fab.export.paper.printout import LEADING, Align, Printout
from fab.geometry.flat import Point, rectangle
from fab.render.colours import GREY, INK, tint
from fab.teaching.handout import (
    Blanks,
    Block,
    Boxes,
    Cell,
    Copies,
    Grid,
    Handout,
    Heading,
    Illustrated,
    NumberedList,
    Paragraph,
    Table,
)

_TEXT = 2.65
_LINE = LEADING * _TEXT
_INDENT = 6.0
_BOX = 7.4
_BOX_PITCH = 8.2
_CELL_PADDING = 1.5
# The heights of a table's row of text, of a row to write in, and of a line to write on.
_TEXT_ROW = 6.2
_WRITING_ROW = 9.4
_WRITING_LINE = 10.0


def add_handout(printout: Printout, handout: Handout) -> None:
    """Add the handout's pages to a printout, with a bookmark for each."""
    for index, page in enumerate(handout.pages):
        printout.new_page(handout.name)
        printout.bookmark(page.title if index else handout.name)
        if index:
            top = _draw_block(printout, Heading(page.title), printout.height + 3)
        else:
            printout.text(page.title, (0, printout.height - 5.5), 5, bold=True)
            top = printout.height - 10
        for block in page.blocks:
            top = _draw_block(printout, block, top)


def _draw_block(printout: Printout, block: Block, top: float) -> float:
    match block:
        case Heading(text):
            printout.text(text, (0, top - 7), 3.3, bold=True)
            _draw_line(printout, (0, top - 8.8), printout.width, GREY)
            return top - 11.5
        case Paragraph(text, bold):
            return printout.paragraph(text, (0, top), printout.width, _TEXT, bold=bold) - 1
        case NumberedList():
            return _draw_list(printout, block, top)
        case Blanks():
            _draw_blanks(printout, block, (0, top - 5))
            return top - 10
        case Table():
            return _draw_table(printout, block, top)
        case Illustrated(paragraphs, picture):
            left, below = printout.width - picture.size, top - picture.size
            _draw_grid(printout, picture, (left, top))
            for each in paragraphs:
                top = printout.paragraph(each.text, (0, top), left - 5, _TEXT, bold=each.bold) - 1
            return min(top, below) - 2
        case Copies(picture, caption, rows, columns):
            for row, column in product(range(rows), range(columns)):
                x, y = column * printout.width / columns, top * (1 - row / rows) - 1
                _draw_grid(printout, picture, (x, y))
                _draw_blanks(printout, caption, (x, y - picture.size - 7))
            return 0


def _draw_list(printout: Printout, block: NumberedList, top: float) -> float:
    width = printout.width - _INDENT
    for number, text in enumerate(block.items, block.start):
        printout.text(f"{number}.", (0, top - _TEXT), _TEXT)
        top = printout.paragraph(text, (_INDENT, top), width, _TEXT) - 1
        if block.room_to_write:
            top -= _WRITING_LINE - 1
            _draw_line(printout, (_INDENT, top + 3), width, GREY)
    return top


def _draw_table(printout: Printout, table: Table, top: float) -> float:
    headings = _heading_lines(printout, table)
    widths = _column_widths(printout, table, headings)
    edges = [edge * printout.width / sum(widths) for edge in accumulate(widths, initial=0)]
    for index, row in enumerate([table.headings, *table.rows]):
        height = _TEXT_ROW if all(isinstance(cell, str) for cell in row) else _WRITING_ROW
        if not index:
            height += _LINE * (max(map(len, headings)) - 1)
        middle, rights = top - height / 2, [*edges[1 : len(row)], edges[-1]]
        for column, (cell, left, right) in enumerate(zip(row, edges, rights, strict=False)):
            if table.ruled:
                printout.stroke(box(left, top - height, right, top), GREY, 0.2)
            left, right = left + _CELL_PADDING, right - _CELL_PADDING
            if isinstance(cell, Blanks):
                _draw_blanks(printout, cell, (left, middle - 2))
            elif isinstance(cell, Boxes):
                _draw_boxes(printout, cell, (left, middle), right)
            else:
                align: Align = "right" if column in table.numeric else "left"
                align = "centre" if table.ruled else align
                x = {"left": left, "centre": (left + right) / 2, "right": right}[align]
                lines, bold = [cell] if index else headings[column], 0 in (index, column)
                for above, line in enumerate(reversed(lines)):
                    at = x, middle + _LINE * (above - (len(lines) - 1) / 2) - _TEXT / 2
                    printout.text(line, at, _TEXT, align=align, bold=bold, within=right - left)
        top -= height
        if not table.ruled:
            _draw_line(printout, (0, top), edges[-1], tint(GREY, 0.5) if index else INK)
    return top - 1


def _heading_lines(printout: Printout, table: Table) -> list[list[str]]:
    """Keep each heading on one line, or else wrap them if the table would be too wide."""
    whole = [[heading] for heading in table.headings]
    if sum(_column_widths(printout, table, whole)) <= printout.width:
        return whole
    least = _column_widths(printout, table, [heading.split() for heading in table.headings])
    return [
        printout.wrapped(heading, width - _CELL_PADDING, _TEXT)
        for heading, width in zip(table.headings, least, strict=True)
    ]


def _column_widths(printout: Printout, table: Table, headings: list[list[str]]) -> list[float]:
    """Return the width that each column needs for its cells and the lines of its heading."""

    def width(cell: Cell) -> float:
        if isinstance(cell, Blanks):
            return sum(width(label) + length for label, length in cell.lengths.items())
        if isinstance(cell, Boxes):
            return _BOX_PITCH * len(cell.texts) + width(cell.label)
        return printout.text_width(cell, _TEXT)

    columns: list[list[Cell]] = [["", *lines] for lines in headings]
    for row in table.rows:
        # The last cell of a short row spans several columns.
        single = row if len(row) == len(columns) else row[:-1]
        for cells, cell in zip(columns, single, strict=False):
            cells.append(cell)
    return [max(map(width, cells)) + 2 * _CELL_PADDING for cells in columns]


def _draw_blanks(printout: Printout, blanks: Blanks, start: Point) -> None:
    x, y = start
    for label, length in blanks.lengths.items():
        printout.text(label, (x, y), _TEXT)
        x += printout.text_width(f"{label} ".lstrip(), _TEXT)
        _draw_line(printout, (x, y - 0.4), length)
        x += length + 1.5


def _draw_boxes(printout: Printout, boxes: Boxes, start: Point, right: float) -> None:
    left, y = start
    for text in boxes.texts:
        x = left + _BOX / 2
        printout.stroke(rectangle(_BOX, _BOX, (x, y), corner=1.2))
        printout.text(text, (x, y - 1.5), 3, align="centre", bold=True, within=_BOX - 1)
        left += _BOX_PITCH
    printout.text(boxes.label, (left + 1, y - _TEXT / 2), _TEXT, bold=True, within=right - left)


def _draw_grid(printout: Printout, grid: Grid, top_left: Point) -> None:
    side = grid.size / len(grid.rows)
    # The headings come last, so that their darker borders lie on top. The corner is left out.
    for row, column in sorted(product(range(len(grid.rows)), repeat=2), key=min)[:0:-1]:
        x, y = top_left[0] + (column + 0.5) * side, top_left[1] - (row + 0.5) * side
        outline, heading = rectangle(side, side, (x, y)), 0 in (row, column)
        if heading:
            printout.fill(outline, tint(GREY, 0.18))
        printout.stroke(outline, INK if heading else GREY, 0.2)
        printout.text(grid.rows[row][column], (x, y - 1.1), 2.2, align="centre", bold=heading)


def _draw_line(printout: Printout, start: Point, length: float, colour: str = INK) -> None:
    printout.stroke(LineString([start, (start[0] + length, start[1])]), colour, 0.2)
