"""Reads one font file, and draws its glyphs as polygons."""

import unicodedata

import numpy as np
import uharfbuzz as hb
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.inputs.files import read_bytes
from fab.render.contours import FlatteningPen, fill_contours
from fab.render.text import messages
from fab.render.text.writing_systems import NO_BREAK_SPACES

LARGEST_FONT = 60_000_000

# How far a flattened curve may stray, in capital heights: 0.03 mm on a 30 mm letter.
_FLATNESS = 0.001
# Some fonts give these no width, or a visible mark.
_PLAIN_SPACES = str.maketrans(dict.fromkeys(NO_BREAK_SPACES, " "))


class Font:
    """A TrueType or OpenType font. Lengths are in heights of its capital H."""

    def __init__(self, path: Source) -> None:
        face = hb.Face(read_bytes(path, LARGEST_FONT))
        if not face.glyph_count:
            raise InputError(messages.UNREADABLE_FONT(), file=path)
        self._face, self._font = face, hb.Font(face)
        capital = self._font.get_nominal_glyph(ord("H"))
        extents = self._font.get_glyph_extents(capital) if capital else None
        self._capital = extents.y_bearing if extents and extents.y_bearing > 0 else 0.7 * face.upem
        self._glyphs: dict[int, BaseGeometry] = {}

    @property
    def only_colour(self) -> bool:
        """Whether it holds colour bitmaps or paintings, as emoji fonts do, and no outlines."""
        face = self._face
        if not (face.has_color_png or face.has_color_svg or face.has_color_paint):
            return False
        glyphs = (self._font.get_nominal_glyph(code) for code in face.unicodes)
        return all(self._glyph(glyph).is_empty for glyph in glyphs if glyph)

    def covers(self, text: str) -> bool:
        """Whether every visible character has an outline. Colour emoji have none."""
        for character in text:
            if character.isspace() or _is_invisible(character):
                continue
            glyph = self._font.get_nominal_glyph(ord(character))
            if not glyph or self._glyph(glyph).is_empty:
                return False
        return True

    def draw(
        self, text: str, pen: float, leftward: bool, tabular: bool = False
    ) -> tuple[list[BaseGeometry], float]:
        """Shape text with HarfBuzz. Return its glyphs on the baseline, and the x where they end.

        Args:
            pen: The x at which the text starts.
            leftward: Whether it reads from right to left.
            tabular: Whether figures are all of one width.
        """
        buffer = hb.Buffer()
        buffer.add_str(text.translate(_PLAIN_SPACES))
        buffer.language = "en"  # or HarfBuzz would take the machine's, and the bytes would differ
        buffer.direction = "rtl" if leftward else "ltr"
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, {"lnum": True, "liga": False, "tnum": tabular})
        glyphs = []
        for info, step in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if info.codepoint:
                x, y = pen + step.x_offset / self._capital, step.y_offset / self._capital
                glyphs.append(affinity.translate(self._glyph(info.codepoint), x, y))
            pen += step.x_advance / self._capital
        return glyphs, pen

    def _glyph(self, glyph: int) -> BaseGeometry:
        if glyph not in self._glyphs:
            pen = FlatteningPen(_FLATNESS * self._capital)
            self._font.draw_glyph_with_pen(glyph, pen)
            self._glyphs[glyph] = fill_contours([np.array(c) / self._capital for c in pen.contours])
        return self._glyphs[glyph]


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
