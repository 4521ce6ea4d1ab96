"""A colour PDF at true size. It loads reportlab, so import it only where a PDF is made.

Lengths are millimetres, with y up, from the lower left corner of the printable area. The size of
text is the height of its capitals, as in `fab.render.lettering`.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal

import shapely
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from shapely.geometry.base import BaseGeometry

from fab.core.units import INCH
from fab.export.paper.sizes import FOOT, MARGIN, SIZES, printable
from fab.geometry.flat import Point, polygons, rings
from fab.inputs.files import DATA
from fab.render.colours import GREY, INK
from fab.render.lettering import Typeface

Align = Literal["left", "centre", "right"]

BODY_TEXT = 2.6
# From one baseline to the next, in capital heights.
LEADING = 1.9

_POINTS_PER_MM = 72 / INCH
_FOLD_DASHES = (2.0, 1.5)
_SCALE_BAR = 50
_SMALL_PRINT = 1.8
_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
# Vera comes with reportlab. The number is the height of the font's capitals, in ems.
_FONTS = {False: ("Vera.ttf", 0.729), True: (str(DATA / "fonts" / "FiraSans-Bold.ttf"), 0.693)}


class Printout:
    """Call `new_page`, draw, and so on; then take the bytes from `pdf`.

    Args:
        paper: `A4` or `Letter`.
        title: What a PDF viewer calls it.
        typeface: Draws, as outlines, any text that the embedded fonts lack.
    """

    def __init__(self, paper: str, title: str, typeface: Typeface | None = None) -> None:
        self.paper = paper
        self.typeface = typeface or Typeface()
        self.pages = 0
        self.width, self.height = printable(paper)
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, invariant=True, initialFontName=_font(False).fontName)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("fab")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, caption: str = "", *, landscape: bool = False) -> None:
        """Start a page, with a scale bar and the caption at its foot. Sets `width` and `height`."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self.width, self.height = printable(self.paper, landscape)
        across, up = SIZES[self.paper][::-1] if landscape else SIZES[self.paper]
        self._canvas.setPageSize((across * _POINTS_PER_MM, up * _POINTS_PER_MM))
        self._canvas.scale(_POINTS_PER_MM, _POINTS_PER_MM)
        self._canvas.translate(MARGIN, MARGIN + FOOT)
        self._canvas.setLineJoin(1)
        self._foot(caption)

    def pdf(self) -> bytes:
        """The finished file. Nothing more can be drawn."""
        self._canvas.save()
        return self._file.getvalue()

    def bookmark(self, title: str) -> None:
        """List this page in the viewer's table of contents."""
        self._canvas.bookmarkPage(f"page-{self.pages}")
        self._canvas.addOutlineEntry(title, f"page-{self.pages}")

    @contextmanager
    def placed(self, at: Point, degrees: float = 0.0, scale: float = 1.0) -> Iterator[None]:
        """Inside this, the origin is `at`, and drawing is turned anticlockwise about it."""
        self._canvas.saveState()
        self._canvas.translate(*at)
        self._canvas.rotate(degrees)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def clipped(self, shape: BaseGeometry) -> Iterator[None]:
        """Inside this, only what falls within the shape is printed."""
        self._canvas.saveState()
        self._canvas.clipPath(self._path(shape), stroke=0)
        yield
        self._canvas.restoreState()

    def fill(self, shape: BaseGeometry, colour: str = INK) -> None:
        if polygons(shape):
            self._canvas.setFillColor(colour)
            self._canvas.drawPath(self._path(shape), stroke=0, fill=1)

    def stamp(self, name: str, shape: BaseGeometry) -> None:
        """Fill a shape in ink, storing it once however often its name is stamped."""
        form = f"stamp-{name.encode().hex()}"
        if shape.is_empty:
            return
        if not self._canvas.hasForm(form):
            self._canvas.beginForm(form, *shape.buffer(1, quad_segs=1).bounds)
            self.fill(shape)
            self._canvas.endForm()
        self._canvas.doForm(form)

    def stroke(
        self,
        shape: BaseGeometry,
        colour: str = INK,
        width: float = 0.3,
        dashes: Sequence[float] = (),
    ) -> None:
        """Lines, and the outlines of polygons. A solid line is one to cut."""
        if not shape.is_empty:
            self._canvas.setStrokeColor(colour)
            self._canvas.setLineWidth(width)
            self._canvas.setDash(list(dashes))
            self._canvas.drawPath(self._path(shape, lines=True))

    def fold(self, lines: BaseGeometry, colour: str = INK) -> None:
        """Dashed lines, to fold."""
        self.stroke(lines, colour, 0.2, _FOLD_DASHES)

    def image(self, png: bytes, bounds: tuple[float, float, float, float]) -> None:
        """A picture stretched over (left, bottom, right, top). What is clear in it stays clear."""
        left, bottom, right, top = bounds
        picture = ImageReader(io.BytesIO(png))
        self._canvas.drawImage(picture, left, bottom, right - left, top - bottom, mask="auto")

    def text(
        self,
        text: str,
        at: Point,
        size: float = BODY_TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        colour: str = INK,
        within: float | None = None,
    ) -> None:
        """One line, with its baseline through `at`. It shrinks to be no wider than `within`."""
        if not text.strip():
            return
        if within is not None:
            size *= min(1.0, within / self.text_width(text, size, bold=bold))
        width = self.text_width(text, size, bold=bold)
        left = at[0] - _BEFORE[align] * width
        if _embeds(text, bold):
            self._canvas.setFillColor(colour)
            self._canvas.setFont(_font(bold).fontName, size / _FONTS[bold][1])
            self._canvas.drawString(left, at[1], text)
        else:
            with self.placed((left + width / 2, at[1] + size / 2)):
                self.fill(self.typeface.line(text, size, key="font"), colour)

    def text_width(self, text: str, size: float = BODY_TEXT, *, bold: bool = False) -> float:
        if _embeds(text, bold):
            return float(_font(bold).stringWidth(text, size / _FONTS[bold][1]))
        left, _, right, _ = self.typeface.line(text, size, key="font").bounds
        return float(right - left)

    def wrapped(
        self, text: str, width: float, size: float = BODY_TEXT, *, bold: bool = False
    ) -> list[str]:
        """The text broken between words into lines of at most this width."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.text_width(f"{lines[-1]} {word}", size, bold=bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(
        self,
        text: str,
        top_left: Point,
        width: float,
        size: float = BODY_TEXT,
        *,
        bold: bool = False,
        colour: str = INK,
    ) -> float:
        """Wrapped text. Returns the height at which a next line's capitals would have their top."""
        left, top = top_left
        for line in self.wrapped(text, width, size, bold=bold):
            self.text(line, (left, top - size), size, bold=bold, colour=colour, within=width)
            top -= LEADING * size
        return top

    def _foot(self, caption: str) -> None:
        """A print dialog may shrink the page unasked, and a ruler on this bar shows it."""
        ticks = [[(x, -FOOT), (x, 2 - FOOT)] for x in range(0, _SCALE_BAR + 1, 10)]
        self.stroke(shapely.MultiLineString([[(0, -FOOT), (_SCALE_BAR, -FOOT)], *ticks]), width=0.2)
        advice = f"{_SCALE_BAR} mm. Print at actual size (100%)."
        start, baseline = _SCALE_BAR + 2, 0.4 - FOOT
        self.text(advice, (start, baseline), _SMALL_PRINT, colour=GREY)
        room = self.width - start - self.text_width(advice, _SMALL_PRINT) - 5
        self.text(caption, (self.width, baseline), _SMALL_PRINT, align="right", within=room)

    def _path(self, shape: BaseGeometry, lines: bool = False) -> Any:
        path = self._canvas.beginPath()
        runs = [(ring, True) for ring in rings(shape)]
        if lines:
            parts = shapely.get_parts(shapely.get_parts(shape))
            strings = [part for part in parts if isinstance(part, shapely.LineString)]
            runs += [(shapely.get_coordinates(line), line.is_closed) for line in strings]
        for points, closed in runs:
            first, *rest = points.tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            if closed:
                path.close()
        return path


@cache
def _font(bold: bool) -> Any:
    font = TTFont("fab-bold" if bold else "fab-plain", _FONTS[bold][0])
    pdfmetrics.registerFont(font)
    return font


def _embeds(text: str, bold: bool) -> bool:
    """Whether the embedded font has every character. It has none that must be shaped."""
    glyphs = _font(bold).face.charToGlyph
    return all(ord(c) in glyphs and not "\u0300" <= c <= "\u036f" for c in text)
