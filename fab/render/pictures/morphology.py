"""Grey-scale morphology with a square window of odd size, many times quicker than scipy's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Grid = NDArray[Any]


def dilate(grid: Grid, window: int) -> Grid:
    """Return the greatest value within the window around each pixel."""
    return _combine_window(grid, window, np.maximum)


def erode(grid: Grid, window: int) -> Grid:
    """Return the least value within the window around each pixel."""
    return _combine_window(grid, window, np.minimum)


def fill_dips(grid: Grid, window: int) -> Grid:
    """Return the closing, in which whatever is low and narrower than the window is raised."""
    return erode(dilate(grid, window), window)


def level_peaks(grid: Grid, window: int) -> Grid:
    """Return the opening, in which whatever is high and narrower than the window is lowered."""
    return dilate(erode(grid, window), window)


def find_holes(mask: Grid) -> Grid:
    """Return the pixels outside the mask that it cuts off from the edge of the grid."""
    if not mask.any():
        return mask
    patches, _ = ndimage.label(np.pad(~mask, 1, constant_values=True))
    return np.asarray(~mask & (patches[1:-1, 1:-1] != patches[0, 0]))


def _combine_window(grid: Grid, window: int, combine: np.ufunc) -> Grid:
    margin = (window // 2, window // 2)
    grid = np.pad(grid, [margin, margin] + [(0, 0)] * (grid.ndim - 2), mode="edge")
    covered = 1
    while covered < window:
        step = min(covered, window - covered)
        grid = combine(grid[step:], grid[:-step])
        grid = combine(grid[:, step:], grid[:, :-step])
        covered += step
    return grid
