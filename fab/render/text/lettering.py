"""Text as filled outlines, shaped and kerned by HarfBuzz, for sheets and solids alike.

A size is the height of a capital letter in millimetres. Text comes centred on the origin.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError, InvalidValueError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.geometry.flat import polygons, rectangle, rings
from fab.inputs.config.fields import typed_lines
from fab.inputs.files import DATA
from fab.render.text import messages, writing_systems
from fab.render.text.font import Font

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
    def _user_fonts(self) -> dict[Source, Font]:
        """Read once for each Typeface, so that a later build sees a file that has changed."""
        sources = [self.font] if isinstance(self.font, Source) else self.font or ()
        return {source: Font(source) for source in sources}

    @cached_property
    def _lines(self) -> dict[tuple[str, bool], BaseGeometry]:
        return {}

    @property
    def warnings(self) -> list[Problem]:
        return [messages.COLOUR_FONT(name=name) for name in self._colour_fonts]

    @property
    def _colour_fonts(self) -> list[str]:
        return [source.name for source, font in self._user_fonts.items() if font.only_colour]

    def line(self, text: str, size: float = 1.0, *, key: str | None = None) -> BaseGeometry:
        """Draw one line, centred across on its ink, and up and down on its capitals."""
        return scale_shape(self._row(text, text, key), size)

    def blocks(self, text: str, lines: int = 3, *, key: str | None = None) -> list[BaseGeometry]:
        """Draw the text at size 1, wrapped onto 1, 2 and more lines, each centred on its ink.

        Where there may be several lines, a label with typed line breaks is set only as typed.
        """
        words, typed = writing_systems.split_words(text), typed_lines(text)
        if lines > 1 and len(typed) > 1:
            layouts = [list(typed)]
        else:
            self.line(text, key=key)
            layouts = [_wrap(words, count) for count in range(1, min(lines, len(words)) + 1)]
        return [_stack(*(self._row(row, text, key) for row in rows)) for rows in layouts]

    def forms(self, text: str, lines: int = 3, *, key: str | None = None) -> list[BaseGeometry]:
        """Draw it as `blocks` does, for a part that is seen any way up: 6 and 9 are underlined."""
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
        """Draw the text as large as fits in a box, on up to `lines` lines. Lengths are in mm."""

        def size_of(block: BaseGeometry) -> float:
            left, bottom, right, top = block.bounds
            return float(min(largest, width / (right - left), height / (top - bottom)))

        block = max(self.blocks(text, lines, key=key), key=size_of)
        require_readable(text, size_of(block), key=key)
        return Lettering(scale_shape(block, size_of(block)), size_of(block))

    def numeral(self, text: str, size: float = 1.0, *, key: str | None = None) -> BaseGeometry:
        """Draw a die's number, centred, and underlined if upside down it reads as another."""
        shape = self.line(text, key=key)
        if reads_upside_down(text):
            left, bottom, right, _ = shape.bounds
            shape = shape.union(rectangle(0.9 * (right - left), 0.14, (0, bottom - 0.2)))
        return scale_shape(centre_on_origin(shape), size)

    def _row(self, text: str, label: str, key: str | None) -> BaseGeometry:
        """Draw one line of `label`. The whole label sets the direction."""
        row = text, writing_systems.is_right_to_left(label)
        try:
            if row not in self._lines:
                self._lines[row] = (
                    self._draw(*row) if self.font else _draw_in_bundled_fonts(*row, self.tabular)
                )
        except InvalidValueError as error:
            # The fault was found in one row, and is reported for the whole label.
            problem = replace(error.problem, arguments=error.problem.arguments | {"label": label})
            raise InputError(problem, key=key) from None
        return self._lines[row]

    def _draw(self, text: str, leftward: bool) -> BaseGeometry:
        glyphs, pen = [], 0.0
        for font, run, backward in self._runs(text, leftward):
            drawn, pen = font.draw(run, pen, backward, self.tabular)
            glyphs += drawn
        shape = shapely.union_all(glyphs)
        if shape.is_empty:
            raise InvalidValueError(messages.NOTHING_TO_DRAW(label=text))
        left, _, right, _ = shape.bounds
        return affinity.translate(shape, -(left + right) / 2, -0.5)

    def _runs(self, text: str, leftward: bool) -> Iterator[tuple[Font, str, bool]]:
        """Split the text, from the left, into runs of one font, script and direction."""
        clusters = writing_systems.graphemes(text)
        styles, script = [], ""
        for cluster in clusters:
            # Digits and signs go with the letters before them.
            script = writing_systems.script(cluster[0]) if cluster[0].isalpha() else script
            styles.append((self._font_for(cluster), script))
        seen = writing_systems.visual_order(clusters, leftward)
        for ((font, _), level), run in itertools.groupby(seen, lambda at: (styles[at[0]], at[1])):
            yield font, "".join(clusters[index] for index, _ in sorted(run)), level % 2 == 1

    def _font_for(self, cluster: str) -> Font:
        names = (_EMOJI, *_BUNDLED) if writing_systems.is_emoji(cluster) else (*_BUNDLED, _EMOJI)
        # A bundled font is read only when its turn comes.
        for font in itertools.chain(self._user_fonts.values(), map(_bundled, names)):
            if font.covers(cluster):
                return font
        free = writing_systems.suggest_font(cluster[0])
        problem = messages.MISSING_GLYPH(label=cluster, glyph=cluster, code_point=ord(cluster[0]))
        unused = (messages.FONT_NOT_USED(name=name) for name in self._colour_fonts)
        raise InvalidValueError(
            problem.then(messages.FREE_FONT(font=free) if free else None, *unused)
        )


@lru_cache(maxsize=_ROWS_KEPT)
def _draw_in_bundled_fonts(text: str, leftward: bool, tabular: bool) -> BaseGeometry:
    """Draw a row in the bundled fonts. It can be cached, since they never change."""
    return Typeface(tabular=tabular)._draw(text, leftward)


def reads_upside_down(text: str) -> bool:
    """Whether a number such as 6, 9 or 68 looks like another one when turned."""
    turned = text[::-1].translate(_TURNED)
    return set(text) <= set("0689") and turned != text and not turned.startswith("0")


def require_readable(text: str, size: float, *, key: str | None = None) -> None:
    if size < SMALLEST_READABLE:
        problem = messages.LABEL_TOO_SMALL(label=text, height=max(size, 0), least=SMALLEST_READABLE)
        raise InputError(problem, key=key)


def scale_shape(shape: BaseGeometry, factor: float) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points * factor)


def centre_on_origin(shape: BaseGeometry) -> BaseGeometry:
    left, bottom, right, top = shape.bounds
    return affinity.translate(shape, -(left + right) / 2, -(bottom + top) / 2)


def to_outlines(shape: BaseGeometry) -> BaseGeometry:
    """Return a shape's edges as lines, which a laser scores far sooner than it engraves."""
    return shapely.MultiLineString([[*ring, ring[0]] for ring in rings(shape)])


@lru_cache(maxsize=_ROWS_KEPT)
def _stack(*rows: BaseGeometry) -> BaseGeometry:
    """Set rows one under another, evenly and far enough apart for every tail and accent."""
    reaches = (below.bounds[3] - above.bounds[1] for above, below in itertools.pairwise(rows))
    pitch = max(_LINE_PITCH, max(reaches, default=0) + _LINE_GAP)
    placed = (affinity.translate(row, 0, -index * pitch) for index, row in enumerate(rows))
    return centre_on_origin(
        shapely.MultiPolygon([letter for row in placed for letter in polygons(row)])
    )


def _wrap(words: list[str], count: int) -> list[str]:
    """Break words into `count` lines so that the longest is shortest, by dynamic programming."""

    @cache
    def best(start: int, lines: int) -> tuple[str, ...]:
        if lines == 1:
            return (" ".join(words[start:]),)
        ends = range(start + 1, len(words) - lines + 2)
        layouts = ((" ".join(words[start:end]), *best(end, lines - 1)) for end in ends)
        return min(layouts, key=lambda rows: sorted(map(len, rows), reverse=True))

    return list(best(0, count))
