"""A colour PDF at true size. It loads reportlab, so import it only where a PDF is made.

Lengths are millimetres, with y up, from the lower left corner of the printable area. The size of
text is the height of its capitals, as in `fab.render.text.lettering`.
"""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import shapely
from reportlab.lib.utils import ImageReader
from shapely.geometry.base import BaseGeometry

from fab.core.wording import _
from fab.export.paper.sizes import FOOT, MARGIN, SIZES, printable
from fab.export.pdf import POINTS_PER_MM, add_polyline, load_font, new_canvas
from fab.geometry.flat import Point, polygons, rings
from fab.render.colours import GREY, INK
from fab.render.text.lettering import Typeface
from fab.render.text.writing_systems import NO_BREAK_SPACES

Align = Literal["left", "centre", "right"]

BODY_TEXT = 2.6
# From one baseline to the next, in capital heights.
LEADING = 1.9

_FOLD_DASHES = (2.0, 1.5)
_SCALE_BAR_LENGTH = 50
_SMALL_PRINT = 1.8
# The share of a text's width that lies to the left of its anchor.
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
# The height of capitals in ems, by whether the font is bold.
_CAP_HEIGHT = {False: 0.729, True: 0.693}
# A no-break space is part of its word.
_WORD = re.compile(rf"[\S{NO_BREAK_SPACES}]+")
# The fonts lack the narrow no-break space that French numbers have.
_STAND_INS = str.maketrans("\u202f", "\u00a0")


class Printout:
    """A PDF that is being drawn. Call `new_page`, draw, and so on; then call `pdf`.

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
        self._canvas = new_canvas(self._file, title)

    def new_page(self, caption: str = "", *, landscape: bool = False, footer: bool = True) -> None:
        """Start a page, whose footer has a scale bar and the caption. Sets `width` and `height`."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self.width, self.height = printable(self.paper, landscape)
        across, up = SIZES[self.paper][::-1] if landscape else SIZES[self.paper]
        self._canvas.setPageSize((across * POINTS_PER_MM, up * POINTS_PER_MM))
        self._canvas.scale(POINTS_PER_MM, POINTS_PER_MM)
        self._canvas.translate(MARGIN, MARGIN + FOOT)
        self._canvas.setLineJoin(1)
        if footer:
            self._draw_footer(caption)

    def pdf(self) -> bytes:
        """Finish the file and return it. Nothing more can be drawn."""
        self._canvas.save()
        return self._file.getvalue()

    def bookmark(self, title: str) -> None:
        """List this page in the viewer's table of contents."""
        self._canvas.bookmarkPage(f"page-{self.pages}")
        self._canvas.addOutlineEntry(title, f"page-{self.pages}")

    @contextmanager
    def placed(self, at: Point, degrees: float = 0.0, scale: float = 1.0) -> Iterator[None]:
        """Within the block, move the origin to `at`, and rotate anticlockwise about it."""
        self._canvas.saveState()
        self._canvas.translate(*at)
        self._canvas.rotate(degrees)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def clipped(self, shape: BaseGeometry) -> Iterator[None]:
        """Within the block, print only what falls inside the shape."""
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
        """Draw lines, and the outlines of polygons. A solid line is one to cut."""
        if not shape.is_empty:
            self._canvas.setStrokeColor(colour)
            self._canvas.setLineWidth(width)
            self._canvas.setDash(list(dashes))
            self._canvas.drawPath(self._path(shape, lines=True))

    def fold(self, lines: BaseGeometry, colour: str = INK) -> None:
        """Draw dashed lines, which are to be folded."""
        self.stroke(lines, colour, 0.2, _FOLD_DASHES)

    def image(self, png: bytes, bounds: tuple[float, float, float, float]) -> None:
        """Stretch a picture over (left, bottom, right, top), keeping its transparency."""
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
        """Write one line with its baseline through `at`, shrunk to a width of `within`."""
        if not text.strip():
            return
        text = text.translate(_STAND_INS)
        if within is not None:
            size *= min(1.0, within / self.text_width(text, size, bold=bold))
        width = self.text_width(text, size, bold=bold)
        left = at[0] - _ALIGNMENT[align] * width
        if _font_covers(text, bold):
            self._canvas.setFillColor(colour)
            self._canvas.setFont(load_font(bold).fontName, size / _CAP_HEIGHT[bold])
            self._canvas.drawString(left, at[1], text)
        else:
            with self.placed((left + width / 2, at[1] + size / 2)):
                self.fill(self.typeface.line(text, size, key="font"), colour)

    def text_width(self, text: str, size: float = BODY_TEXT, *, bold: bool = False) -> float:
        text = text.translate(_STAND_INS)
        if _font_covers(text, bold):
            return float(load_font(bold).stringWidth(text, size / _CAP_HEIGHT[bold]))
        left, _, right, _ = self.typeface.line(text, size, key="font").bounds
        return float(right - left)

    def wrapped(
        self, text: str, width: float, size: float = BODY_TEXT, *, bold: bool = False
    ) -> list[str]:
        """Break the text between words into lines of at most this width."""
        lines: list[str] = []
        for word in _WORD.findall(text):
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
        """Write wrapped text, and return the y of the top of a next line's capitals."""
        left, top = top_left
        for line in self.wrapped(text, width, size, bold=bold):
            self.text(line, (left, top - size), size, bold=bold, colour=colour, within=width)
            top -= LEADING * size
        return top

    def paragraph_height(self, text: str, width: float, size: float = BODY_TEXT) -> float:
        """Return how far a paragraph reaches, from its first capitals to its last baseline."""
        return size + (len(self.wrapped(text, width, size)) - 1) * LEADING * size

    def _draw_footer(self, caption: str) -> None:
        """Draw the caption and a scale bar, since a print dialog may shrink the page."""
        ticks = [[(x, -FOOT), (x, 2 - FOOT)] for x in range(0, _SCALE_BAR_LENGTH + 1, 10)]
        self.stroke(
            shapely.MultiLineString([[(0, -FOOT), (_SCALE_BAR_LENGTH, -FOOT)], *ticks]), width=0.2
        )
        advice = _(
            "{length:mm}. Print at actual size ({scale:.0%}).", length=_SCALE_BAR_LENGTH, scale=1
        )
        start, baseline = _SCALE_BAR_LENGTH + 2, 0.4 - FOOT
        self.text(advice, (start, baseline), _SMALL_PRINT, colour=GREY)
        room = self.width - start - self.text_width(advice, _SMALL_PRINT) - 5
        self.text(caption, (self.width, baseline), _SMALL_PRINT, align="right", within=room)

    def _path(self, shape: BaseGeometry, lines: bool = False) -> Any:
        """Return a reportlab path of the shape's rings and, if asked, its lines."""
        path = self._canvas.beginPath()
        for ring in rings(shape):
            add_polyline(path, ring, closed=True)
        for part in shapely.get_parts(shapely.get_parts(shape)) if lines else ():
            if isinstance(part, shapely.LineString):
                add_polyline(path, shapely.get_coordinates(part), part.is_closed)
        return path


def _font_covers(text: str, bold: bool) -> bool:
    """Return whether the embedded font has every character, and none needs shaping."""
    glyphs = load_font(bold).face.charToGlyph
    return all(ord(c) in glyphs and not "\u0300" <= c <= "\u036f" for c in text)
