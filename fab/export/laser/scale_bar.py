"""The scale bar, which shows at a glance that a sheet was imported at its true size."""

from functools import cache, lru_cache

import shapely
from shapely import Polygon, affinity

from fab.export.laser.occupancy_grid import Footprint, Grid, Occupancy, Spot
from fab.export.laser.rotations import candidate_angles
from fab.export.laser.sheet import Marks
from fab.render.text.lettering import Typeface

_LENGTHS = (50, 20, 10)
_HEIGHT = 5.0
_TICK = 1.5
_LETTER_HEIGHT = 2.0
# The bar keeps its distance, so that no one takes it for a mark on the part beside it.
_MARGIN = 0.5


def place_scale_bar(occupancy: Occupancy) -> tuple[Marks, Spot] | None:
    """Return the longest bar that fits in the waste, beside the parts rather than below."""
    for length in _LENGTHS:
        for depth in (occupancy.depth, None):
            waste = occupancy.copy()
            waste.limit_depth(depth)
            if spot := waste.place(_footprints(length, occupancy.grid), bias=1):
                return _draw_bar(length)[0], spot
    return None


@lru_cache(maxsize=len(_LENGTHS))
def _footprints(length: int, grid: Grid) -> list[Footprint]:
    _, box = _draw_bar(length)
    return grid.footprints(box, candidate_angles(box, grid.room), flips=False)


@cache
def _draw_bar(length: int) -> tuple[Marks, Polygon]:
    """Return the marks of a bar `length` mm long, and the box that it takes."""
    lines = [[(0, _TICK), (0, 0), (length, 0), (length, _TICK)]]
    lines += [[(x, 0), (x, _TICK)] for x in range(10, length, 10)]
    label = Typeface().line(f"{length} mm", _LETTER_HEIGHT)
    label = affinity.translate(label, length / 2, _HEIGHT - _LETTER_HEIGHT / 2)
    score = shapely.MultiLineString(lines)
    left, bottom, right, top = shapely.total_bounds([label, score])
    box = shapely.box(left - _MARGIN, bottom - _MARGIN, right + _MARGIN, top + _MARGIN)
    return Marks.of(label, score), box
