"""The confidence interval for a chance, from a count."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from fab.geometry.arrays import Floats


def binomial_interval(
    hits: ArrayLike, trials: ArrayLike, miss: ArrayLike = 0.05
) -> tuple[Floats, Floats]:
    """Return the exact bounds of Clopper and Pearson (1934), as `scipy.stats.binomtest` does.

    This takes whole arrays, and spares a command the import of `scipy.stats`.

    Args:
        hits: How often each outcome came up.
        trials: Out of how many.
        miss: The chance that an interval misses the truth: 0.05 for 95% bounds.
    """
    hits, tail = np.asarray(hits), np.asarray(miss) / 2
    others = np.asarray(trials) - hits
    low = np.where(hits > 0, special.betaincinv(hits, others + 1, tail), 0)
    high = np.where(others > 0, 1 - special.betaincinv(others, hits + 1, tail), 1)
    return low, high
