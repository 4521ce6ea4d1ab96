"""Text as filled outlines, shaped and kerned by HarfBuzz, for sheets and solids alike.

A size is the height of a capital letter in millimetres. Text comes centred on the origin.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.geometry.flat import polygons, rectangle, rings
from fab.inputs.config.fields import typed_lines
from fab.inputs.files import DATA
from fab.render import writing_systems
from fab.render.font import Font

# Below this an engraved letter blurs into the grain.
SMALLEST_READABLE = 2.0

_BUNDLED = ("FiraSans-Bold.ttf", "DejaVuSans-Bold.ttf")
_EMOJI = "NotoEmoji-Bold.ttf"
# In capital heights: from one baseline to the next, and the least from a tail to an accent below.
_LINE_PITCH = 1.5
_LINE_GAP = 0.15
# A preview letters the same words again and again. This is enough for the largest wheel.
_ROWS_KEPT = 512
_TURNED = str.maketrans("0689", "0986")


@dataclass(frozen=True)
class Lettering:
    """Text that has been fitted to a space."""

    shape: BaseGeometry
    size: float


@cache
def _bundled(name: str) -> Font:
    return Font(DATA / "fonts" / name)


@dataclass(frozen=True)
class Typeface:
    """The user's fonts, if any, and then the bundled ones. Errors blame the config key `key`."""

    font: Source | Sequence[Source] | None = None
    # Figures of equal width. Their 1 has a foot, and so is no 7 whichever way up it lies.
    tabular: bool = False

    @cached_property
    def _own(self) -> dict[Source, Font]:
        """Read once for each Typeface, so that a later build sees a file that has changed."""
        sources = [self.font] if isinstance(self.font, Source) else self.font or ()
        return {source: Font(source) for source in sources}

    @cached_property
    def _lines(self) -> dict[tuple[str, bool], BaseGeometry]:
        return {}

    @property
    def warnings(self) -> list[str]:
        return [
            f"the font {quoted(source.name)} has colour bitmaps and no outlines, so it is not "
            "used: fab draws emoji with its own outline font."
            for source, font in self._own.items()
            if font.only_colour
        ]

    def line(self, text: str, size: float = 1.0, *, key: str | None = None) -> BaseGeometry:
        """One line, centred on its ink across and on its capitals up and down."""
        return scaled(self._row(text, text, key), size)

    def blocks(self, text: str, lines: int = 3, *, key: str | None = None) -> list[BaseGeometry]:
        """The text at size 1, wrapped onto one line, two, and so on, each centred on its ink.

        Where there may be several lines, a label with typed line breaks is set only as typed.
        """
        words, typed = text.split(), typed_lines(text)
        if lines > 1 and len(typed) > 1:
            ways = [list(typed)]
        else:
            self.line(text, key=key)
            ways = [_wrap(words, count) for count in range(1, min(lines, len(words)) + 1)]
        return [_stacked(*(self._row(row, text, key) for row in rows)) for rows in ways]

    def forms(self, text: str, lines: int = 3, *, key: str | None = None) -> list[BaseGeometry]:
        """As `blocks`, for what is seen any way up: 6 and 9 are underlined."""
        if reads_upside_down(text):
            return [self.numeral(text, key=key)]
        return self.blocks(text, lines, key=key)

    def fit(
        self,
        text: str,
        width: float,
        height: float,
        *,
        largest: float = 100.0,
        lines: int = 1,
        key: str | None = None,
    ) -> Lettering:
        """The text as large as a box allows, on as many as `lines` lines."""

        def size_of(block: BaseGeometry) -> float:
            left, bottom, right, top = block.bounds
            return float(min(largest, width / (right - left), height / (top - bottom)))

        block = max(self.blocks(text, lines, key=key), key=size_of)
        require_readable(text, size_of(block), key=key)
        return Lettering(scaled(block, size_of(block)), size_of(block))

    def numeral(self, text: str, size: float = 1.0, *, key: str | None = None) -> BaseGeometry:
        """A die's number, centred on its ink and underlined if upside down it reads as another."""
        shape = self.line(text, key=key)
        if reads_upside_down(text):
            left, bottom, right, _ = shape.bounds
            shape = shape.union(rectangle(0.9 * (right - left), 0.14, (0, bottom - 0.2)))
        return scaled(centred(shape), size)

    def _row(self, text: str, label: str, key: str | None) -> BaseGeometry:
        """One line of `label`, which sets its direction."""
        row = text, writing_systems.reads_leftward(label)
        try:
            if row not in self._lines:
                self._lines[row] = self._drawn(*row) if self.font else _plain(*row, self.tabular)
        except ValueError as error:
            raise InputError(f"the label {quoted(label)} {error}", key=key) from None
        return self._lines[row]

    def _drawn(self, text: str, leftward: bool) -> BaseGeometry:
        glyphs, pen = [], 0.0
        for font, run, backward in self._runs(text, leftward):
            drawn, pen = font.draw(run, pen, backward, self.tabular)
            glyphs += drawn
        shape = shapely.union_all(glyphs)
        if shape.is_empty:
            raise ValueError("has nothing to draw: write some text")
        left, _, right, _ = shape.bounds
        return affinity.translate(shape, -(left + right) / 2, -0.5)

    def _runs(self, text: str, leftward: bool) -> Iterator[tuple[Font, str, bool]]:
        """From the left, stretches of one font, script and direction, and which read leftward."""
        clusters = writing_systems.clusters(text)
        styles, script = [], ""
        for cluster in clusters:
            # Digits and signs go with the letters before them.
            script = writing_systems.script(cluster[0]) if cluster[0].isalpha() else script
            styles.append((self._font_for(cluster), script))
        seen = writing_systems.left_to_right(clusters, leftward)
        for ((font, _), level), run in itertools.groupby(seen, lambda at: (styles[at[0]], at[1])):
            yield font, "".join(clusters[index] for index, _ in sorted(run)), level % 2 == 1

    def _font_for(self, cluster: str) -> Font:
        names = (_EMOJI, *_BUNDLED) if writing_systems.is_emoji(cluster) else (*_BUNDLED, _EMOJI)
        # A bundled font is read only when its turn comes.
        for font in itertools.chain(self._own.values(), map(_bundled, names)):
            if font.covers(cluster):
                return font
        free = writing_systems.free_font(cluster[0])
        raise ValueError(
            f"needs the glyph {quoted(cluster)} (U+{ord(cluster[0]):04X}), which the font lacks: "
            "name a font file that has it, like `font: MyFont.ttf`"
            + (f". {free} has it, free from fonts.google.com" if free else "")
            + "".join(f". Also, {warning.removesuffix('.')}" for warning in self.warnings)
        )


@lru_cache(maxsize=_ROWS_KEPT)
def _plain(text: str, leftward: bool, tabular: bool) -> BaseGeometry:
    """A row in the bundled fonts, which cannot change as a user's file can."""
    return Typeface(tabular=tabular)._drawn(text, leftward)


def reads_upside_down(text: str) -> bool:
    """Whether a number such as 6, 9 or 68 looks like another one when turned."""
    turned = text[::-1].translate(_TURNED)
    return set(text) <= set("0689") and turned != text and not turned.startswith("0")


def require_readable(text: str, size: float, *, key: str | None = None) -> None:
    if size < SMALLEST_READABLE:
        raise InputError(
            f"the label {quoted(text)} would be {max(size, 0):.1f} mm high, too small to read "
            f"(under {SMALLEST_READABLE:g} mm): shorten it, or make the part larger",
            key=key,
        )


def scaled(shape: BaseGeometry, factor: float) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points * factor)


def centred(shape: BaseGeometry) -> BaseGeometry:
    left, bottom, right, top = shape.bounds
    return affinity.translate(shape, -(left + right) / 2, -(bottom + top) / 2)


def outlined(shape: BaseGeometry) -> BaseGeometry:
    """Lines to score in place of engraving a filled shape, which takes a laser far longer."""
    return shapely.MultiLineString([[*ring, ring[0]] for ring in rings(shape)])


@lru_cache(maxsize=_ROWS_KEPT)
def _stacked(*rows: BaseGeometry) -> BaseGeometry:
    """Lines one under another, evenly spaced, and far enough apart for every tail and accent."""
    reaches = (below.bounds[3] - above.bounds[1] for above, below in itertools.pairwise(rows))
    pitch = max(_LINE_PITCH, max(reaches, default=0) + _LINE_GAP)
    placed = (affinity.translate(row, 0, -index * pitch) for index, row in enumerate(rows))
    return centred(shapely.MultiPolygon([letter for row in placed for letter in polygons(row)]))


def _wrap(words: list[str], count: int) -> list[str]:
    """The break into `count` lines whose longest line is shortest."""

    @cache
    def best(start: int, lines: int) -> tuple[str, ...]:
        if lines == 1:
            return (" ".join(words[start:]),)
        ends = range(start + 1, len(words) - lines + 2)
        ways = ((" ".join(words[start:end]), *best(end, lines - 1)) for end in ends)
        return min(ways, key=lambda rows: sorted(map(len, rows), reverse=True))

    return list(best(0, count))
