"""Paper sizes, and how much of a page can be drawn on. Lengths are millimetres."""

SIZES = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
# Office printers leave 4 to 7 mm bare, and feed a page up to 2 mm off.
MARGIN = 10.0
# The height of the footer, which holds the scale bar and the caption above the bottom margin.
FOOT = 8.0


def printable(paper: str, landscape: bool = False) -> tuple[float, float]:
    """Return the width and height that are left inside the margins and above the footer."""
    width, height = SIZES[paper][::-1] if landscape else SIZES[paper]
    return width - 2 * MARGIN, height - 2 * MARGIN - FOOT
