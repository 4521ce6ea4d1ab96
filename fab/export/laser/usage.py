"""Estimates the material, length of cut and time that a sheet takes."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from fab.export.laser.sheet import Circle, OpenPath, Path, Sheet
from fab.geometry.arrays import Floats

# Round figures for plywood, good to a factor of two or so. Speeds are in mm/s.
_JOULES_PER_MM2 = 1.1
_FASTEST_CUT_SPEED = 40.0
_REFERENCE_CUT_SPEED = 12.0
_SCORE_SPEED = 40.0
_SWEEP_SPEED = 250.0
_SWEEP_PITCH = 0.1
_SECONDS_PER_SWEEP_TURN = 0.08
_SECONDS_PER_PATH = 0.5
_ROUTER_FEED = 25.0
_SAMPLED_LINES = 200


@dataclass(frozen=True)
class Usage:
    """What one sheet takes.

    Attributes:
        fill: The share of the whole sheet that ends up as parts, at their true size.
        cut_length: In mm.
        minutes: A rough time on the user's machine.
        reference_hours: The time with every cut at 12 mm/s, by which to compare designs.
    """

    fill: float
    cut_length: float
    minutes: float
    reference_hours: float


def estimate_usage(sheet: Sheet, watts: float) -> Usage:
    """Measure a sheet, and estimate its time on a router or on a laser of this power."""
    area = float(shapely.area([piece.part.finished for piece in sheet.pieces]).sum())
    toolpaths = sheet.toolpaths
    length = sum(map(_length, toolpaths.cuts))
    fill = area / (sheet.size[0] * sheet.size[1])
    if router := sheet.stock.router:
        passes = math.ceil(2 * sheet.stock.thickness / router.mill)
        return Usage(fill, length, length * passes / _ROUTER_FEED / 60, 0.0)
    seconds = _SECONDS_PER_PATH * (len(toolpaths.cuts) + len(toolpaths.scores))
    seconds += sum(map(_length, toolpaths.scores)) / _SCORE_SPEED + _engraving_seconds(
        toolpaths.fills
    )
    speed = min(_FASTEST_CUT_SPEED, watts / (_JOULES_PER_MM2 * sheet.stock.thickness))
    return Usage(
        fill,
        length,
        (seconds + length / speed) / 60,
        (seconds + length / _REFERENCE_CUT_SPEED) / 3600,
    )


def _length(path: Path) -> float:
    if isinstance(path, Circle):
        return math.tau * path.radius
    points = path.points if isinstance(path, OpenPath) else np.concatenate([path, path[:1]])
    return float(np.hypot(*(points[1:] - points[:-1]).T).sum())


def _engraving_seconds(fills: list[list[Floats]]) -> float:
    """Estimate a raster engraving, in which each line runs from first mark to last."""
    if not fills:
        return 0.0
    rings = [ring for fill in fills for ring in fill]
    starts = np.cumsum([0, *map(len, rings[:-1])])
    points = np.concatenate(rings)
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    heights, step = np.linspace(low[:, 1].min(), high[:, 1].max(), _SAMPLED_LINES, retstep=True)
    lines = heights[:, None]
    met = (low[:, 1] <= lines) & (lines <= high[:, 1])
    spans = np.where(met, high[:, 0], -np.inf).max(axis=1) - np.where(met, low[:, 0], np.inf).min(1)
    return float(
        (spans[met.any(axis=1)] / _SWEEP_SPEED + _SECONDS_PER_SWEEP_TURN).sum()
        * step
        / _SWEEP_PITCH
    )
