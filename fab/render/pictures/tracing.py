"""Traces RGBA pixels into one ink for a laser: dark colours solid, and others outlined.

Shapes are in pixels, with y down. An edge lies where a pixel is midway between the lightest and
the darkest near it, which is the true edge of an anti-aliased shape.
"""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.geometry.flat import polygons
from fab.render.colours import LUMINANCE
from fab.render.pictures.background import Mask, Pixels, darkest_channel
from fab.render.pictures.isolines import trace_areas, trace_lines
from fab.render.pictures.morphology import dilate, erode, fill_dips, find_holes, level_peaks

# Levels out of 255. The grey `_DARK` has a luminance of 0.1: red and green are lighter.
_DARK = 89.5
_FAINTEST = 24
_NOISE = 45
_STROKE_CONTRAST = 56
_MARK_CONTRAST = 80
_BLACK = 60
# Where white covers a colour up to its edge, up to a third of the colour shows along that edge.
_PALE = 160
_SAME_HUE = 40
_GAMMA = 2.2
# Shares of the longer side: the width of an outline, and of the least patch that has a colour.
_LINE = 0.018
_PATCH = 0.01
# A shape that is narrower than this share all over is solid, in any colour.
_SMALL_MARK = 3 * _LINE
_SHORTEST_WHITE_EDGE = 5 * _LINE
# In pixels, how far a simplified outline may stray.
_TOLERANCE = 0.25
# In an enlarged bitmap's own pixels, the blur that hides their steps.
_SMOOTHING = 0.6
# The most edges end to end, in widths of the picture: of solid shapes, and of outlines.
_MOST_EDGES = 200
_MOST_OUTLINES = 30
# A white margin is a halo if it is nowhere wider than this many times its usual width.
_EVEN_MARGIN = 1.3


def trace_ink(image: Image.Image, softness: float, noisy: bool) -> tuple[BaseGeometry, bool]:
    """Return what to engrave, and whether a busy picture lost detail.

    Args:
        softness: How many pixels wide its edges are: 1, or more if it was enlarged.
        noisy: Whether faint edges may come from a camera or from compression.
    """
    longest = max(image.size)
    reach = _edge_window(softness) // 2
    margin = reach + 2
    pixels = np.pad(np.asarray(image), ((margin, margin), (margin, margin), (0, 0)))
    colours, alpha = flatten_on_white(pixels), pixels[..., 3]
    grey, darkest = _to_grey(colours, alpha, longest), darkest_channel(colours)
    blur, simplified = (_SMOOTHING * softness if softness > 1 else 0), False
    while True:
        solid = _find_solid(_blur(grey, blur), _blur(darkest, blur), 2 * reach + 1, longest)
        inked = solid > 0
        edges = np.count_nonzero(np.diff(inked, axis=0)) + np.count_nonzero(np.diff(inked))
        if edges < _MOST_EDGES * longest:
            break
        blur, simplified = max(1.0, 2 * blur), True
    solid[[0, -1]] = solid[:, [0, -1]] = -1
    speck = (1 + max(softness, 2 * blur)) ** 2
    shapes = trace_areas(solid, _TOLERANCE * softness, speck, sharp=True)
    # A solid shape shows its own edge.
    free = ~dilate(inked, 2 * reach + 3)
    lines = _trace_outlines(colours, free, softness, longest, _NOISE if noisy else _FAINTEST)
    # A JPEG has false colours along the edge of a dark shape.
    beside = dilate(inked, 2 * round(_LINE * longest) + 1)
    lines = [line for line in lines if not _lies_within(line, beside)]
    pale = erode(darkest, 2 * reach + 1) > _PALE
    lines += _trace_white_edges(alpha, free & pale, softness, longest, [*polygons(shapes), *lines])
    strokes = shapely.buffer(lines, _LINE * longest / 2, quad_segs=6)
    ink = shapely.union_all([shapes, *strokes]) if lines else shapes
    return affinity.translate(ink, 0.5 - margin, 0.5 - margin), simplified


def trace_hull(image: Image.Image) -> BaseGeometry:
    """Return the convex hull of all that shows, to within a pixel inside it."""
    shown = np.asarray(image.getchannel("A")) >= _FAINTEST
    rows = np.flatnonzero(shown.any(axis=1))
    first, last = shown.argmax(axis=1) + 1, image.width - 1 - shown[:, ::-1].argmax(axis=1)
    down = np.clip(rows + 0.5, rows[:1] + 1, rows[-1:])
    ends = [np.column_stack([across[rows], down]) for across in (first, last)]
    return shapely.multipoints(np.vstack(ends)).convex_hull.simplify(_TOLERANCE)


def flatten_on_white(pixels: Pixels) -> Pixels:
    """Return the RGB colours that RGBA pixels show on a white page."""
    image = Image.fromarray(pixels)
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    return np.asarray(page)


def _to_grey(colours: Pixels, alpha: Pixels, longest: int) -> Pixels:
    """Return how light each pixel looks. A picture in one colour has that colour as black."""
    step = max(1, longest // 250)
    sample = 255.0 - colours[::step, ::step].reshape(-1, 3)
    sample = sample[sample.sum(axis=1) >= _FAINTEST]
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


def _find_solid(grey: Pixels, darkest: Pixels, window: int, longest: int) -> NDArray[Any]:
    """Return a field that is positive in dark shapes, and in those that an outline would blot."""
    low, high = _local_range(grey, window)
    at_edge = (low < _DARK) & (high > _DARK)
    solid = np.where(at_edge, _midway(low, high), np.float32(_DARK)) - grey
    line, width = round(_LINE * longest) | 1, round(_SMALL_MARK * longest) | 1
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
    holes, _ = ndimage.label(find_holes(marks > 0))
    is_small = np.bincount(holes.ravel()) < (2 * width) ** 2
    is_small[0] = False
    return np.asarray(is_small[holes])


def _trace_outlines(
    colours: Pixels, free: Mask, softness: float, longest: int, contrast: int
) -> list[BaseGeometry]:
    """Return the lines where colours differ by `contrast`, among the pixels that are `free`.

    In a busy picture, only the strongest edges count.
    """
    window = _edge_window(softness)
    if not (free & (colours[..., 0] & colours[..., 1] & colours[..., 2] != 255)).any():
        return []
    # Opening closes the light seams between shapes that abut.
    channels = [level_peaks(colours[..., n], 3) for n in range(3)]
    if softness > 1:
        channels = [_blur(each, _SMOOTHING * softness) for each in channels]
    ranges = [_local_range(each, window) for each in channels]
    strongest = np.maximum.reduce([high - low for low, high in ranges])
    while np.count_nonzero(free & (strongest >= contrast)) > _MOST_OUTLINES * longest * window:
        contrast += _FAINTEST
    lines = []
    for channel, (low, high) in zip(channels, ranges, strict=True):
        steps = high - low
        edges = free & (steps >= contrast) & (steps >= strongest // 2)
        lines += _trace_edges(_midway(low, high) - channel, edges, softness)
        free = free & ~edges
    return lines


def _trace_white_edges(
    alpha: Pixels, free: Mask, softness: float, longest: int, ink: list[BaseGeometry]
) -> list[BaseGeometry]:
    """Return the outer edges of white shapes, unless the white is only a halo around the ink."""
    if not (free & (alpha > 0)).any():
        return []
    window = _edge_window(softness)
    alpha = fill_dips(alpha, 3)
    low, high = _local_range(alpha, window)
    edges = free & (high - low >= 4 * _FAINTEST)
    lines = _trace_edges(_midway(low, high) - alpha, edges, softness)
    # A JPEG leaves specks around a shape when its background is removed.
    lines = [line for line in lines if line.length > _SHORTEST_WHITE_EDGE * longest]
    if not lines or not ink:
        return lines
    points = shapely.get_coordinates(shapely.segmentize(lines, _LINE * longest))
    _, widths = shapely.STRtree(ink).query_nearest(shapely.points(points), return_distance=True)
    is_halo = widths.max() < max(_EVEN_MARGIN * np.percentile(widths, 25), _LINE * longest / 2)
    return [] if is_halo else lines


def _trace_edges(field: NDArray[Any], edges: Mask, softness: float) -> list[BaseGeometry]:
    lines = (line for line in trace_lines(field, edges) if line.length > 6 * softness)
    return [line.simplify(1.5 * _TOLERANCE * softness) for line in lines]


def _lies_within(line: BaseGeometry, mask: Mask) -> bool:
    across, down = shapely.get_coordinates(line.segmentize(4)).round().astype(int).T
    return bool(mask[down, across].all())


def _blur(levels: Pixels, radius: float) -> Pixels:
    return np.asarray(ndimage.gaussian_filter(levels, radius)) if radius else levels


def _edge_window(softness: float) -> int:
    """Return the width of a window that reaches from an edge to the plain colour on each side."""
    return 2 * math.ceil(softness + 1) + 1


def _local_range(levels: Pixels, window: int) -> tuple[Pixels, Pixels]:
    return erode(levels, window), dilate(levels, window)


def _midway(low: Pixels, high: Pixels) -> NDArray[Any]:
    # The quarter keeps it from equalling any pixel's level.
    return (low.astype(np.float32) + high) / 2 + 0.25
