"""Fits each sector's words and picture, as large as the sector allows."""

import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.geometry.arrays import Floats
from fab.geometry.flat import NOTHING, polygons
from fab.inputs.config.fields import typed_lines
from fab.probability.wheel.sectors import Wedge
from fab.products.wheel import messages
from fab.products.wheel.game.stock import STAR
from fab.products.wheel.spec import WheelSpec
from fab.render.artwork import Artwork, line_drawing, load_picture
from fab.render.text import writing_systems
from fab.render.text.lettering import require_readable, scale_shape

SMALLEST_PICTURE = 5.0

# Shares of the disc's radius.
_LARGEST_LABEL = 0.2
_LARGEST_CAPTION = 0.075
_LARGEST_PICTURE = 0.5
# Where a sector has both, the share of its depth for what lies nearer the rim.
_CAPTION_DEPTH = 0.3
_PICTURE_DEPTH = 0.42
# Upright labels read more easily, so they may be this much smaller than ones along the radius.
_LEAST_UPRIGHT_RATIO = 0.75
# No label is much larger than the usual one, however short it is.
_MOST_OVER_MEDIAN = 1.15
# Sectors within this ratio of each other's width are lettered alike.
_LIKE_WIDTH = 1.4
# Another line must make the letters this much larger.
_LINE_GAIN = 1.1
# From a label's corners to the sector lines: a share of half the sector's width there, up to a
# share of the radius.
_MARGIN = 0.22
_WIDEST_MARGIN = 0.06
_MOST_LINES = 4
# A change to a wheel seldom touches more than one label, so the others are not fitted again.
_LABELS_KEPT = 512

_Item = TypeVar("_Item")
_Made = TypeVar("_Made")
_HALF_STAR = [(26, 36), (95, 31), (43, -14), (59, -81)]
_STAR = shapely.Polygon([(0, 100), *_HALF_STAR, (0, -45), *((-x, y) for x, y in _HALF_STAR[::-1])])


@dataclass(frozen=True)
class SectorContent:
    """What one sector shows, in its place on the face."""

    words: BaseGeometry
    picture: Artwork | None

    @property
    def engrave(self) -> BaseGeometry:
        if not self.picture:
            return self.words
        return shapely.MultiPolygon([*polygons(self.words), *polygons(self.picture.engrave)])


class _SectorKind(NamedTuple):
    """What sectors that look alike have in common. `picture` is a file or an emoji."""

    label: str
    text: str
    picture: Source | str | None
    span: float


@dataclass(frozen=True)
class _Room:
    """A sector `span` degrees wide, centred on the top, between two radii."""

    span: float
    inner: float
    outer: float

    def largest(self, outline: Floats, most: float) -> float:
        """Return the scale, up to `most`, at which points (n, 2) fit against the outer edge."""
        half = math.radians(min(self.span, 180) / 2)
        sizes = _sizes(most)
        x, y = outline.T[:, :, None] * sizes
        x, y = np.abs(x), y + self.lift(x, y)
        margin = np.minimum(_MARGIN * y * math.sin(half), _WIDEST_MARGIN * self.outer)
        inside = (y >= self.inner) & (y * math.sin(half) - x * math.cos(half) >= margin)
        return float(sizes[inside.all(axis=0)].max(initial=1e-3))

    def lift(self, x: Floats, y: Floats) -> Floats:
        """Return how far up n points, each coordinate (n, ...), can move within the outer edge."""
        return np.asarray((np.sqrt(np.maximum(self.outer**2 - x**2, 0)) - y).min(axis=0))

    def outer_part(self, share: float) -> "_Room":
        """Return this share of the room's depth, at its outer edge."""
        return _Room(self.span, self.outer - share * (self.outer - self.inner), self.outer)

    def below(self, shape: BaseGeometry, gap: float) -> "_Room":
        """Return what is left of the room under a shape and a gap."""
        return _Room(self.span, self.inner, shape.bounds[1] - gap)


@dataclass(frozen=True)
class _TextFit:
    """A block of text at size 1, to be enlarged to `size` and turned by `turn` in `room`."""

    block: BaseGeometry
    size: float
    turn: float
    room: _Room


@lru_cache(maxsize=_LABELS_KEPT)
def _best_fit(blocks: tuple[BaseGeometry, ...], turn: float, room: _Room, most: float) -> _TextFit:
    """Choose the wrapping of a label that can be largest, up to the size `most`."""
    best = None
    for block in blocks:
        corners = _corners(block)
        size = room.largest(corners[:, ::-1] if turn else corners, most)
        if not best or size > _LINE_GAIN * best.size:
            best = _TextFit(block, size, turn, room)
    assert best
    return best


@lru_cache(maxsize=_LABELS_KEPT)
def _placed(fit: _TextFit, size: float) -> BaseGeometry:
    """Return the words at this size, against the outer edge of their room."""
    shape = affinity.rotate(scale_shape(fit.block, size), fit.turn, (0, 0))
    return affinity.translate(shape, 0, float(fit.room.lift(*_corners(shape).T)))


def fit_contents(
    spec: WheelSpec, inner: float, outer: float, radius: float
) -> tuple[SectorContent, ...]:
    """Fit each wedge's words and picture between two radii, on a disc of this radius."""
    pad = max(1.5, 0.05 * (outer - inner))
    kinds = list(dict.fromkeys(map(_kind, spec.wedges)))
    fitter = _Fitter(spec, kinds, inner + pad, outer - 1.3 * pad, pad, radius)
    fits = fitter.fits()
    _make_each(
        sorted(fits, key=lambda kind: fits[kind].size),
        lambda kind: require_readable(kind.label, fits[kind].size, key=spec.label_key(kind.label)),
    )
    at_top = _make_each(kinds, lambda kind: fitter.content(kind, fits))
    return tuple(_turned(at_top[_kind(wedge)], wedge) for wedge in spec.wedges)


class _Fitter:
    """Chooses the size and direction of each kind of sector's words and picture."""

    def __init__(
        self,
        spec: WheelSpec,
        kinds: list[_SectorKind],
        inner: float,
        outer: float,
        gap: float,
        radius: float,
    ) -> None:
        self._spec, self._gap, self._radius = spec, gap, radius
        self._rooms = {kind: _Room(kind.span, inner, outer) for kind in kinds}
        self._blocks = _make_each((kind for kind in kinds if kind.text), self._forms)
        self._pictures = _make_each(
            dict.fromkeys(k.picture for k in kinds if k.picture), self._loaded
        )

    def fits(self) -> dict[_SectorKind, _TextFit]:
        """Set the words upright or along the radius, as suits the sectors of each width."""
        upright = {kind: self._upright(kind) for kind in self._blocks}
        radial = {kind: self._radial(kind) for kind in self._blocks}

        def score(fits: dict[_SectorKind, _TextFit], span: float) -> float:
            alike = (k for k in radial if span / _LIKE_WIDTH <= k.span <= span * _LIKE_WIDTH)
            return statistics.harmonic_mean([fits[kind].size for kind in alike])

        spans = {kind.span for kind in radial}
        turned = {s for s in spans if score(upright, s) < _LEAST_UPRIGHT_RATIO * score(radial, s)}
        return upright | {kind: radial[kind] for kind in radial if kind.span in turned}

    def content(self, kind: _SectorKind, fits: dict[_SectorKind, _TextFit]) -> SectorContent:
        """Lay a sector out at the top. Narrower sectors have no say in the size of its words."""
        room, words = self._rooms[kind], NOTHING
        if fit := fits.get(kind):
            peers = [
                other.size
                for peer, other in fits.items()
                if peer.span * _LIKE_WIDTH >= kind.span and bool(peer.picture) == bool(kind.picture)
            ]
            words = _placed(fit, min(_MOST_OVER_MEDIAN * statistics.median(peers), fit.size))
            room = room.outer_part(_PICTURE_DEPTH) if fit.turn else room.below(words, self._gap)
        if not kind.picture:
            return SectorContent(words, None)
        picture = self._picture(self._pictures[kind.picture], room)
        left, bottom, right, top = picture.hull.bounds
        size = max(right - left, top - bottom)
        if isinstance(kind.picture, str):
            require_readable(kind.label, size, key=self._spec.label_key(kind.label))
        elif size < SMALLEST_PICTURE:
            problem = messages.PICTURE_TOO_SMALL(
                name=kind.picture.name, size=round(size, 1), least=SMALLEST_PICTURE
            )
            raise InputError(problem, key=self._picture_key(kind.picture))
        elif size > self._likely_size(kind.picture):
            finer = load_picture(kind.picture, self._picture_key(kind.picture), size)
            picture = self._picture(finer, room)
        return SectorContent(words, picture)

    def _upright(self, kind: _SectorKind) -> _TextFit:
        """Fit words across the sector. Over a picture, they are a caption along the rim."""
        room = self._rooms[kind]
        if kind.picture:
            return self._words(kind, 0, room.outer_part(_CAPTION_DEPTH), _LARGEST_CAPTION)
        return self._words(kind, 0, room, _LARGEST_LABEL)

    def _radial(self, kind: _SectorKind) -> _TextFit:
        """Fit words along the radius. A picture takes the wide end, and they run up to it."""
        room = self._rooms[kind]
        if kind.picture:
            picture = self._picture(self._pictures[kind.picture], room.outer_part(_PICTURE_DEPTH))
            return self._words(kind, 90, room.below(picture.hull, self._gap), _LARGEST_CAPTION)
        return self._words(kind, 90, room, _LARGEST_LABEL)

    def _words(self, kind: _SectorKind, turn: float, room: _Room, largest: float) -> _TextFit:
        return _best_fit(tuple(self._blocks[kind]), turn, room, largest * self._radius)

    def _picture(self, picture: Artwork, room: _Room) -> Artwork:
        outline = shapely.get_coordinates(picture.hull)
        size = room.largest(outline, _LARGEST_PICTURE * self._radius)
        return picture.placed(size, 0, float(room.lift(*size * outline.T)))

    def _loaded(self, picture: Source | str) -> Artwork:
        if picture == STAR:
            return Artwork(_STAR, ((_STAR, "#000000"),)).fit(1, 1)
        if isinstance(picture, Source):
            return load_picture(picture, self._picture_key(picture), self._likely_size(picture))
        label = next(kind.label for kind in self._rooms if kind.picture == picture)
        return line_drawing(self._spec.typeface.line(picture, key=self._spec.label_key(label)))

    def _likely_size(self, picture: Source) -> float:
        """Return the most that a picture will measure, unless it is long and thin."""
        outline = shapely.get_coordinates(shapely.box(-0.35, -0.5, 0.35, 0.5))
        rooms = {kind.span: room for kind, room in self._rooms.items() if kind.picture == picture}
        return rooms[max(rooms)].largest(outline, _LARGEST_PICTURE * self._radius)

    def _forms(self, kind: _SectorKind) -> list[BaseGeometry]:
        return self._spec.typeface.forms(
            kind.text, _MOST_LINES, key=self._spec.label_key(kind.label)
        )

    def _picture_key(self, source: Source) -> str:
        files = [sector.picture for sector in self._spec.sectors]
        # fab adds pictures of its own, such as the star of a prize that takes two spins.
        return f"sectors.{files.index(source)}.picture" if source in files else "sectors"


def _kind(wedge: Wedge) -> _SectorKind:
    text = "" if wedge.picture_only else "\n".join(typed_lines(wedge.label))
    if wedge.picture:
        return _SectorKind(wedge.label, text, wedge.picture, wedge.degrees)
    words, emoji = writing_systems.split_off_emoji(text)
    return _SectorKind(wedge.label, words, emoji, wedge.degrees)


def _turned(content: SectorContent, wedge: Wedge) -> SectorContent:
    """Turn a sector's content from the top of the face to its wedge."""
    turn = -wedge.middle
    picture = content.picture and content.picture.placed(degrees=turn)
    return SectorContent(affinity.rotate(content.words, turn, (0, 0)), picture)


def _make_each(items: Iterable[_Item], make: Callable[[_Item], _Made]) -> dict[_Item, _Made]:
    """Return what `make` gives for each item. Report all that it refuses at once, one to a key."""
    made = {}
    problems: dict[tuple[object, ...], Problem] = {}
    for item in items:
        try:
            made[item] = make(item)
        except InputError as error:
            for problem in error.problems:
                problems.setdefault((problem.key, getattr(item, "label", item)), problem)
    if problems:
        raise InputError.of(problems.values())
    return made


def _corners(shape: BaseGeometry) -> Floats:
    left, bottom, right, top = shape.bounds
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


@lru_cache(maxsize=8)
def _sizes(most: float) -> Floats:
    return np.geomspace(0.2, most, 400)
