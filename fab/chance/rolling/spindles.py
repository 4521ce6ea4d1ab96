"""What a short print does to a die of many narrow faces, all alike.

Such a die rolls like a wheel, and stops where the print is lowest. The predictor looks only three
faces away, so it finds a fraction of that.
"""

from __future__ import annotations

import numpy as np
from scipy import special

from fab.chance.rolling.conditions import SHORTFALL, shortened, survey
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.progress import Progress, silent

ROLLS = 10_000  # on each table
# Down to this climb from one face to the next, in mm, the predictor agrees with simulated rolls.
_LEAST_BARRIER = 2 * SHORTFALL
_ALIKE = 1e-3
_DEGREE, _NEWTON_STEPS = 4, 25


def rolls_like_a_wheel(shape: Shape) -> bool:
    alike = all(np.ptp(each) < _ALIKE * each.mean() for each in (shape.heights, shape.areas))
    return alike and float(shape.barriers.min()) < _LEAST_BARRIER


def short_factors(
    shape: Shape, bed_face: int, seed: int, rounding: float = 0.0, progress: Progress = silent
) -> Floats:
    """(tables, f) the factor on each face's chance, from rolls of the short print."""
    short = shortened(shape, bed_face)
    counts = survey(short, ROLLS, seed, rounding=rounding, progress=progress)
    heights = short.heights[shape.shown]
    return shape.face_count * np.array([_smoothed(row, heights) for row in counts])


def _smoothed(counts: Ints, heights: Floats) -> Floats:
    """The likeliest chances whose logarithm is a polynomial in the height of the die's centre.

    A few numbers take far fewer rolls to find than a chance for each face, and the worst face is
    then not just the luckiest.
    """
    level = np.interp(heights, (heights.min(), heights.max()), (-1, 1))
    terms = np.polynomial.chebyshev.chebvander(level, _DEGREE)[:, 1:]
    shares, weights = counts / counts.sum(), np.zeros(_DEGREE)
    for _ in range(_NEWTON_STEPS):
        chances = special.softmax(terms @ weights)
        spread = np.cov(terms.T, aweights=chances, bias=True)
        # Half of Newton's step, since a whole one can overshoot.
        weights += np.linalg.pinv(spread, 1e-9) @ ((shares - chances) @ terms) / 2
    return np.asarray(special.softmax(terms @ weights))
