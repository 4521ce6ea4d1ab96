"""The page for whoever runs the stall. It prints on one sheet for up to 16 prizes."""

import math

from fab.core.wording import _
from fab.products.wheel.stall.money import Stall
from fab.render.page import render

# The height, in mm, that a Letter page leaves for the prizes' rows in the stock tally.
_TALLY_HEIGHT = 93
_LINE_HEIGHT, _ROW_PADDING = 4.2, 1.6
_TALLEST_BLANK = 12
_BOXES_ON_A_LINE = 20
# Of a name, this many letters are sure to fit on a line.
_LETTERS_ON_A_LINE = 24


def make_stall_page(stall: Stall) -> bytes:
    """Return the page. Its tally has a box for each prize if they fit, or else room for marks."""
    fair_share = _TALLY_HEIGHT / max(len(stall.stock), 1)
    row_height = min(max(fair_share, _LINE_HEIGHT + _ROW_PADDING), _TALLEST_BLANK)
    name_lines = 2 if row_height >= 2 * _LINE_HEIGHT + _ROW_PADDING else 1

    def height_with_boxes(label: str) -> float:
        name = name_lines if len(label) > _LETTERS_ON_A_LINE else 1
        boxes = math.ceil(stall.stock[label] / _BOXES_ON_A_LINE)
        return max(name, boxes) * _LINE_HEIGHT + _ROW_PADDING

    # The most numerous prizes give up their boxes first.
    heights = {label: height_with_boxes(label) for label in stall.stock}
    boxed = sorted(stall.stock, key=heights.__getitem__)
    while boxed and sum(heights.values()) > _TALLY_HEIGHT and heights[boxed[-1]] > row_height:
        heights[boxed.pop()] = row_height
    return render(
        "products/wheel/stall/stall.html",
        title=_("Running the stall: {title}", title=stall.game.title),
        warnings=(),
        stall=stall,
        boxed=boxed,
        row_height=round(row_height, 1),
        name_lines=name_lines,
    ).encode()
