"""Traces RGBA pixels into a few flat colours, for previews and painting guides."""

import numpy as np
from PIL import Image, ImageFilter
from shapely import affinity

from fab.geometry.arrays import Floats
from fab.render.colours import Paint
from fab.render.pictures.isolines import trace_areas
from fab.render.pictures.morphology import Grid, dilate, erode
from fab.render.pictures.tracing import flatten_on_white

_PIXELS = 360
_MOST_COLOURS = 12
# Levels out of 255: colours that count as one, and the least opacity that shows.
_ALIKE = 24
_FAINTEST = 24
_FLAT = 32
# Colours are counted in cubes of this many levels.
_CELL = 8
_LEVELS = 256 // _CELL
# In pixels.
_SMOOTHING = 0.75
_TOLERANCE = 0.4
_SPECK = 8
_MOST_EDGES = 40 * _PIXELS


def trace_colours(image: Image.Image) -> Paint:
    """Return patches of colour in the image's pixels, with y down, the lowest first."""
    size = [max(1, round(side * _PIXELS / max(image.size))) for side in image.size]
    small = image.resize((size[0], size[1]), Image.Resampling.BOX)
    pixels = np.pad(np.asarray(small), ((3, 3), (3, 3), (0, 0)))
    alpha = pixels[..., 3]
    shown = alpha >= np.maximum(_FAINTEST, dilate(alpha, 3) // 2)
    if not shown.any():
        return ()
    # A pixel at the outer edge has the colour of the shape, not of the page behind it.
    pixels[..., 3] = dilate(alpha, 3)
    colours = flatten_on_white(pixels)
    steps = dilate(colours, 3) - erode(colours, 3)
    flat = shown & (steps[..., 0] | steps[..., 1] | steps[..., 2] < _FLAT)
    levels = (colours // _CELL).astype(np.int32)
    cells = (levels[..., 0] * _LEVELS + levels[..., 1]) * _LEVELS + levels[..., 2]
    typical = flat if flat.sum() > shown.sum() / 4 else shown
    palette = _choose_palette(colours[typical], cells[typical])
    labels = _label_pixels(cells, flat, palette)
    labels[~shown] = -1
    edges = np.count_nonzero(np.diff(labels, axis=0)) + np.count_nonzero(np.diff(labels))
    coarseness = min(4.0, max(1.0, int(edges) / _MOST_EDGES))
    across, down = image.width / size[0], image.height / size[1]
    placing = (across, 0, 0, down, -2.5 * across, -2.5 * down)
    paint = []
    for label, colour in enumerate(palette):
        # Each colour runs on under the later ones, so that no gap opens between them.
        patch = (labels >= label) & dilate(labels == label, 5)
        blur = ImageFilter.GaussianBlur(_SMOOTHING * coarseness)
        field = np.asarray(Image.fromarray(patch).convert("L").filter(blur)) - np.float32(127.5)
        shape = trace_areas(field, _TOLERANCE * coarseness, _SPECK * coarseness**2, sharp=False)
        if not shape.is_empty:
            name = "#" + bytes(colour.astype(np.uint8)).hex()
            paint.append((affinity.affine_transform(shape, placing), name))
    return tuple(paint)


def _choose_palette(colours: Grid, cells: Grid) -> list[Floats]:
    """Return colours that stand for all of these (n, 3): the commonest, then the worst served."""
    counts = np.bincount(cells)
    used = np.flatnonzero(counts)
    palette: list[Floats] = []
    errors = np.full(len(used), 255.0)
    while len(palette) < _MOST_COLOURS:
        scores = np.where(errors > _ALIKE, errors * np.sqrt(counts[used] - 1.0), 0)
        if palette and not scores.any():
            break
        palette.append(np.median(colours[cells == used[scores.argmax()]], axis=0))
        errors = np.minimum(errors, np.abs(_cell_colours(used) - palette[-1]).max(axis=1))
    return palette


def _label_pixels(cells: Grid, flat: Grid, palette: list[Floats]) -> Grid:
    """Return the place in the palette of each pixel's colour."""
    used = np.flatnonzero(np.bincount(cells.ravel()))
    errors = np.abs(_cell_colours(used)[:, None] - palette).sum(axis=2)
    nearest, is_blend = np.zeros(_LEVELS**3, np.int8), np.zeros(_LEVELS**3, bool)
    nearest[used], is_blend[used] = errors.argmin(axis=1), errors.min(axis=1) > _ALIKE
    labels = nearest.take(cells)
    # A blend at an edge belongs to a colour beside it, and not to a third that looks like it.
    unsure = is_blend.take(cells) & ~flat
    beside = dilate(np.where(unsure, np.int8(-1), labels), 3)
    return np.where(unsure & (beside >= 0), beside, labels)


def _cell_colours(cells: Grid) -> Floats:
    return (np.column_stack(np.unravel_index(cells, (_LEVELS,) * 3)) + 0.5) * _CELL
