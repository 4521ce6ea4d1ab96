"""The scale bar, which shows at a glance that a sheet was imported at its true size."""

from functools import cache, lru_cache

import shapely
from shapely import Polygon, affinity

from fab.export.laser.occupancy_grid import Bed, Grid, Pose, Spot
from fab.export.laser.rotations import angles
from fab.export.laser.sheet import Marks
from fab.render.lettering import Typeface

_LENGTHS = (50, 20, 10)
_HEIGHT = 5.0
_TICK = 1.5
_LETTERS = 2.0
# Round the bar, so that no one takes it for a mark on the part beside it.
_CLEAR = 0.5


def scale_bar(bed: Bed) -> tuple[Marks, Spot] | None:
    """The longest bar that fits in the waste, beside the parts rather than below them."""
    for length in _LENGTHS:
        for depth in (bed.depth, None):
            waste = bed.copy()
            waste.limit(depth)
            if spot := waste.put(_poses(length, bed.grid), lean=1):
                return _bar(length)[0], spot
    return None


@lru_cache(maxsize=len(_LENGTHS))
def _poses(length: int, grid: Grid) -> list[Pose]:
    _, box = _bar(length)
    return grid.poses(box, angles(box, grid.room), flips=False)


@cache
def _bar(length: int) -> tuple[Marks, Polygon]:
    lines = [[(0, _TICK), (0, 0), (length, 0), (length, _TICK)]]
    lines += [[(x, 0), (x, _TICK)] for x in range(10, length, 10)]
    label = Typeface().line(f"{length} mm", _LETTERS)
    label = affinity.translate(label, length / 2, _HEIGHT - _LETTERS / 2)
    score = shapely.MultiLineString(lines)
    left, bottom, right, top = shapely.total_bounds([label, score])
    box = shapely.box(left - _CLEAR, bottom - _CLEAR, right + _CLEAR, top + _CLEAR)
    return Marks.of(label, score), box
