"""The reportlab canvas on which every PDF is drawn. Import this only where a PDF is made."""

from functools import cache
from typing import Any, BinaryIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from fab.core.units import INCH
from fab.geometry.arrays import Floats
from fab.inputs.files import DATA

POINTS_PER_MM = 72 / INCH


def new_canvas(file: BinaryIO, title: str) -> Canvas:
    """Start a PDF that has the same bytes on every run, and asks to be printed at actual size."""
    # The default font would be listed in every file. A TrueType font is listed only if it is used.
    canvas = Canvas(file, invariant=True, initialFontName=load_font(False).fontName)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("fab")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def add_polyline(path: Any, points: Floats, closed: bool) -> None:
    """Add straight lines through points (n, 2) to a reportlab path."""
    first, *rest = points.tolist()
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    if closed:
        path.close()


@cache
def load_font(bold: bool) -> Any:
    """Register and return Fira Sans Bold, or else Vera, which comes with reportlab."""
    if bold:
        font = TTFont("fab-bold", str(DATA / "fonts" / "FiraSans-Bold.ttf"))
    else:
        font = TTFont("fab-plain", "Vera.ttf")
    pdfmetrics.registerFont(font)
    return font
