"""The chi-square test's p-value and power, for whole degrees of freedom.

They are short sums, which spares `fab fairdie` the import of `scipy.special`.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from fab.geometry.arrays import Floats

LEVEL = 0.05
POWER = 0.8

_POISSON_TERMS = 100
_BISECTIONS = 45


def chi_square_tail(statistic: ArrayLike, freedom: int) -> Floats:
    """Return the p-value of each statistic (Abramowitz and Stegun 1964, 26.4.4 and 26.4.5)."""
    half = np.asarray(statistic, float) / 2
    tail = _poisson_terms(half, freedom % 2 / 2 + np.arange(freedom // 2, dtype=float)).sum(axis=-1)
    return np.asarray(tail + np.vectorize(math.erfc)(np.sqrt(half)) if freedom % 2 else tail)


@cache
def detectable_noncentrality(freedom: int) -> float:
    """Return the noncentrality at which a test at LEVEL rejects false odds with chance POWER."""
    critical = _bisect(lambda x: float(chi_square_tail(x, freedom)) < LEVEL, 2 * freedom + 10)
    # The noncentral distribution is a Poisson mixture of central ones.
    orders = np.arange(_POISSON_TERMS, dtype=float)
    steps = _poisson_terms(critical / 2, freedom / 2 + orders)
    tails = LEVEL + steps.cumsum() - steps
    return _bisect(lambda x: float(_poisson_terms(x / 2, orders) @ tails) > POWER, _POISSON_TERMS)


def _poisson_terms(mean: ArrayLike, orders: Floats) -> Floats:
    """Return `mean ** order * exp(-mean) / order!`, with the orders on a new last axis."""
    mean = np.maximum(mean, 1e-300)[..., None]
    log_factorials = [math.lgamma(order + 1) for order in orders.tolist()]
    return np.asarray(np.exp(orders * np.log(mean) - mean - log_factorials))


def _bisect(passed: Callable[[float], bool], high: float) -> float:
    """Return the point between 0 and `high` at which `passed` becomes true."""
    low = 0.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if passed(middle) else (middle, high)
    return high
