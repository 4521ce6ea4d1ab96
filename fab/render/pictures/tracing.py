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
from fab.render.pictures.background import Mask, Pixels, darkest_channel
from fab.render.pictures.isolines import trace_areas, trace_lines
from fab.render.pictures.morphology import dilate, erode, fill_dips, level_peaks
from fab.render.pictures.solid_areas import FAINTEST, LINE, find_solid, local_range, midway, to_grey

# Levels out of 255.
_NOISE = 45
# Where white covers a colour up to its edge, up to a third of the colour shows along that edge.
_PALE = 160
# As a share of the longer side.
_SHORTEST_WHITE_EDGE = 5 * LINE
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
    grey, darkest = to_grey(colours, alpha, longest), darkest_channel(colours)
    blur, simplified = (_SMOOTHING * softness if softness > 1 else 0), False
    while True:
        solid = find_solid(_blur(grey, blur), _blur(darkest, blur), 2 * reach + 1, longest)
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
    lines = _trace_outlines(colours, free, softness, longest, _NOISE if noisy else FAINTEST)
    # A JPEG has false colours along the edge of a dark shape.
    beside = dilate(inked, 2 * round(LINE * longest) + 1)
    lines = [line for line in lines if not _lies_within(line, beside)]
    pale = erode(darkest, 2 * reach + 1) > _PALE
    lines += _trace_white_edges(alpha, free & pale, softness, longest, [*polygons(shapes), *lines])
    strokes = shapely.buffer(lines, LINE * longest / 2, quad_segs=6)
    ink = shapely.union_all([shapes, *strokes]) if lines else shapes
    return affinity.translate(ink, 0.5 - margin, 0.5 - margin), simplified


def trace_hull(image: Image.Image) -> BaseGeometry:
    """Return the convex hull of all that shows, to within a pixel inside it."""
    shown = np.asarray(image.getchannel("A")) >= FAINTEST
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
    ranges = [local_range(each, window) for each in channels]
    strongest = np.maximum.reduce([high - low for low, high in ranges])
    while np.count_nonzero(free & (strongest >= contrast)) > _MOST_OUTLINES * longest * window:
        contrast += FAINTEST
    lines = []
    for channel, (low, high) in zip(channels, ranges, strict=True):
        steps = high - low
        edges = free & (steps >= contrast) & (steps >= strongest // 2)
        lines += _trace_edges(midway(low, high) - channel, edges, softness)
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
    low, high = local_range(alpha, window)
    edges = free & (high - low >= 4 * FAINTEST)
    lines = _trace_edges(midway(low, high) - alpha, edges, softness)
    # A JPEG leaves specks around a shape when its background is removed.
    lines = [line for line in lines if line.length > _SHORTEST_WHITE_EDGE * longest]
    if not lines or not ink:
        return lines
    points = shapely.get_coordinates(shapely.segmentize(lines, LINE * longest))
    _, widths = shapely.STRtree(ink).query_nearest(shapely.points(points), return_distance=True)
    is_halo = widths.max() < max(_EVEN_MARGIN * np.percentile(widths, 25), LINE * longest / 2)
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
