"""Decides which pixels of a picture are engraved solid: dark shapes, thin strokes and letters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fab.render.colours import LUMINANCE
from fab.render.pictures.background import Mask, Pixels
from fab.render.pictures.morphology import dilate, erode, fill_dips, find_holes

# Levels out of 255. The grey `_DARK` has a luminance of 0.1: red and green are lighter.
_DARK = 89.5
_BLACK = 60
FAINTEST = 24
_STROKE_CONTRAST = 56
_MARK_CONTRAST = 80
_SAME_HUE = 40
_GAMMA = 2.2
# Shares of the longer side: the width of an outline, and of the least patch that has a colour.
LINE = 0.018
_PATCH = 0.01
# A shape that is narrower than this share all over is solid, in any colour.
_SMALL_MARK = 3 * LINE


def to_grey(colours: Pixels, alpha: Pixels, longest: int) -> Pixels:
    """Return how light each pixel looks. A picture in one colour has that colour as black."""
    step = max(1, longest // 250)
    sample = 255.0 - colours[::step, ::step].reshape(-1, 3)
    sample = sample[sample.sum(axis=1) >= FAINTEST]
    if not len(sample):
        return 255 - alpha
    # The darkest few pixels may be only noise.
    few = min(round((_PATCH * longest / step) ** 2), len(sample) // 10)
    ink = sample[np.argsort(sample.sum(axis=1), kind="stable")[-1 - few]]
    cover = ink / (ink @ ink)
    # Of a pixel on the line from white to the ink, `cover` measures how far along it lies.
    off_hue = np.abs(sample - np.outer(sample @ cover, ink)).max(axis=1) > _SAME_HUE
    if np.count_nonzero(off_hue) <= few:
        weights = (*(255 * cover), 255 - 255**2 * cover.sum())
        return np.asarray(Image.fromarray(colours).convert("L", weights))
    # Tables of 16-bit luminances are quicker than powers.
    linear = 0xFFFF * np.linspace(0, 1, 256) ** _GAMMA
    tables = [(share * linear).astype(np.uint16) for share in LUMINANCE]
    luminance = sum(table.take(colours[..., n]) for n, table in enumerate(tables))
    greys = np.round(255 * np.linspace(0, 1, 0x10000) ** (1 / _GAMMA)).astype(np.uint8)
    return np.asarray(greys.take(luminance))


def find_solid(grey: Pixels, darkest: Pixels, window: int, longest: int) -> NDArray[Any]:
    """Return a field that is positive in dark shapes, and in those that an outline would blot."""
    low, high = local_range(grey, window)
    at_edge = (low < _DARK) & (high > _DARK)
    solid = np.where(at_edge, midway(low, high), np.float32(_DARK)) - grey
    line, width = round(LINE * longest) | 1, round(_SMALL_MARK * longest) | 1
    # A light mark in a solid shape already shows, as a hole.
    light_marks = _find_marks(255 - grey, dilate(solid > 0, window), window, width)
    # A mark with black in it keeps that detail. The hole in a letter is no mark.
    barred = (grey < _BLACK) | _find_counters(light_marks, width)
    dark_marks = _find_marks(darkest, barred, window, width)
    light_marks[_find_counters(dark_marks, width)] = -np.inf
    solid = np.maximum(solid, dark_marks)
    # The gaps between light letters look like dark strokes.
    solid = _add_strokes(solid, grey, dilate(light_marks > 0, line), window, line)
    return np.asarray(np.maximum(solid, light_marks))


def _add_strokes(
    solid: NDArray[Any], grey: Pixels, barred: Mask, window: int, line: int
) -> NDArray[Any]:
    """Return the field, made positive in strokes that are thinner than an outline."""
    # The black top-hat transform: how much darker a thin stroke is than what lies on both sides.
    depth = (fill_dips(grey, line) - grey) * ~barred
    deep = depth > _STROKE_CONTRAST / 2
    if not (deep & (solid < 0) & (depth > _STROKE_CONTRAST)).any():
        return solid
    pieces, count = ndimage.label(deep, np.ones((3, 3)))
    is_stroke = np.zeros(count + 1, dtype=bool)
    for number, box in enumerate(ndimage.find_objects(pieces), 1):
        # The tip of any corner is thin too, but it is short.
        if max(each.stop - each.start for each in box) > 2 * line:
            is_stroke[number] = np.median(depth[box][pieces[box] == number]) > _STROKE_CONTRAST
    if is_stroke.any():
        near = dilate(is_stroke[pieces], 3)
        level = np.maximum(dilate(depth, window), _STROKE_CONTRAST)[near] / 2
        solid[near] = np.maximum(solid[near], depth[near] - level - 0.25)
    return solid


def _find_marks(levels: Pixels, barred: Mask, window: int, width: int) -> NDArray[Any]:
    """Return a field that is positive in dark shapes that are nowhere wider than `width`."""
    ground = fill_dips(levels, width)
    depth = ground - levels
    pieces, count = ndimage.label(depth > _MARK_CONTRAST / 2, np.ones((3, 3)))
    # The ground steps down where a narrow part joins a wide one.
    joined = ground - erode(ground, window) > _MARK_CONTRAST / 2
    is_mark = np.zeros(count + 1, dtype=bool)
    is_mark[pieces[depth > _MARK_CONTRAST]] = True
    is_mark[pieces[joined | barred]] = False
    is_mark[pieces[0]] = False  # the margin around the picture
    field = np.full(levels.shape, -np.inf, np.float32)
    if is_mark.any():
        near = dilate(is_mark[pieces], 3)
        field[near] = (
            depth[near] - np.maximum(dilate(depth, window), _MARK_CONTRAST)[near] / 2 - 0.25
        )
    return field


def _find_counters(marks: NDArray[Any], width: int) -> Mask:
    """Return the small holes in marks, like that in an O. A ring around a badge has a large one."""
    if not (enclosed := find_holes(marks > 0)).any():
        return enclosed
    holes, _ = ndimage.label(enclosed)
    is_small = np.bincount(holes.ravel()) < (2 * width) ** 2
    is_small[0] = False
    return np.asarray(is_small[holes])


def local_range(levels: Pixels, window: int) -> tuple[Pixels, Pixels]:
    return erode(levels, window), dilate(levels, window)


def midway(low: Pixels, high: Pixels) -> NDArray[Any]:
    # The quarter keeps it from equalling any pixel's level.
    return (low.astype(np.float32) + high) / 2 + 0.25
