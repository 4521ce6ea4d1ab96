"""Adds dogbones, which are round reliefs at the inside corners that an end mill cannot reach."""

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
_OVERLAP = 0.05


def add_dogbones(shape: Polygon, mill: float) -> Polygon:
    """Relieve each inside corner for a mill of this diameter, so that a square tab seats."""
    diameter = mill * _OVERSIZE
    reliefs = [
        circle(diameter, (x, y))
        for ring in rings(shapely.orient_polygons(shapely.remove_repeated_points(shape, 1e-6)))
        for x, y in _relief_centres(ring, diameter / 2 - _OVERLAP)
    ]
    pieces = polygons(shape.difference(shapely.union_all(reliefs))) if reliefs else [shape]
    # Reliefs that cut a part in two are left for the check, which sees a part that is not valid.
    return pieces[0] if len(pieces) == 1 else Polygon()


def _relief_centres(ring: Floats, reach: float) -> Floats:
    """Return points `reach` from each right turn of a ring that has the wood on its left."""
    onward = np.roll(ring, -1, axis=0) - ring
    onward /= np.hypot(*onward.T)[:, None]
    inward = np.roll(onward, 1, axis=0)
    cross = inward[:, 0] * onward[:, 1] - inward[:, 1] * onward[:, 0]
    inside = np.arctan2(cross, (inward * onward).sum(axis=1)) < -_LEAST_TURN
    bisectors = (onward - inward)[inside]
    return np.asarray(ring[inside] + reach * bisectors / np.hypot(*bisectors.T)[:, None])
