"""Relief for the inside corners that a round end mill cannot reach."""

import math

import numpy as np
import shapely
from shapely import Polygon

from fab.geometry.arrays import Floats
from fab.geometry.flat import circle, polygons, rings

# A gentler turn is a step along a curve, or leaves too little wood to matter.
_LEAST_TURN = math.radians(25)
# CAM skips a relief that is exactly the size of the mill.
_OVERSIZE = 1.03
# The relief passes this far beyond the corner, so that the two overlap and do not merely touch.
_BITE = 0.05


def dogboned(shape: Polygon, mill: float) -> Polygon:
    """`shape` with a round bite at each inside corner, so that a square tab seats fully."""
    diameter = mill * _OVERSIZE
    bites = [
        circle(diameter, (x, y))
        for ring in rings(shapely.orient_polygons(shapely.remove_repeated_points(shape, 1e-6)))
        for x, y in _relief_centres(ring, diameter / 2 - _BITE)
    ]
    pieces = polygons(shape.difference(shapely.union_all(bites))) if bites else [shape]
    # Reliefs that cut a part in two are left for the check, which sees a part that is not valid.
    return pieces[0] if len(pieces) == 1 else Polygon()


def _relief_centres(ring: Floats, reach: float) -> Floats:
    """The wood lies to the left of `ring`, so a turn to the right is an inside corner."""
    onward = np.roll(ring, -1, axis=0) - ring
    onward /= np.hypot(*onward.T)[:, None]
    inward = np.roll(onward, 1, axis=0)
    cross = inward[:, 0] * onward[:, 1] - inward[:, 1] * onward[:, 0]
    inside = np.arctan2(cross, (inward * onward).sum(axis=1)) < -_LEAST_TURN
    bisectors = (onward - inward)[inside]
    return np.asarray(ring[inside] + reach * bisectors / np.hypot(*bisectors.T)[:, None])
