"""Estimates the size of a bias, with confidence bounds.

A result's bias is the relative error in its chance: a side that should come up 1 time in 6 and
comes up 1 in 5 has a bias of 0.2. A die's bias is that of its worst result, whichever way it is
off.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import stats

from fab.geometry.arrays import Floats, Ints
from fab.probability.statistics.chi_square import LEVEL, POWER
from fab.probability.statistics.intervals import binomial_interval


@dataclass(frozen=True)
class Bias:
    """A measured bias, with 95% confidence bounds.

    Attributes:
        observed, low, high: Each result's bias and its bounds, with a sign.
        least, most: The bounds on the die's bias.
    """

    observed: Floats
    low: Floats
    high: Floats
    least: float
    most: float


def measure_bias(counts: Ints, chances: Floats, roll_weight: float = 1.0) -> Bias:
    """Estimate the bias. The arguments are those of `chi_squared_test`."""
    weighted = counts * roll_weight
    low, high = np.array(binomial_interval(weighted, weighted.sum(), LEVEL)) / chances - 1
    # `most` is too small only if the worst result's own bound fails. But any result that luck
    # favours would make `least` too large, so that bound takes Bonferroni's correction.
    wide = binomial_interval(weighted, weighted.sum(), LEVEL / 2 / len(counts))
    wide_low, wide_high = np.array(wide) / chances - 1
    least = max(0.0, wide_low.max(), -wide_high.min())
    most = max(high.max(), -low.min())
    return Bias(counts / counts.sum() / chances - 1, low, high, float(least), float(most))


def rolls_needed(within: float, chances: Floats) -> int:
    """Return about how many rolls usually bring a fair die's `most` down to `within`.

    This is the normal approximation for the rarest results, whose bounds are the widest.
    """
    rarest = float(chances.min())
    rare_results = np.count_nonzero(chances < 1.5 * rarest) if len(chances) > 2 else 1
    z_power = stats.norm.isf((1 - POWER ** (1 / rare_results)) / 2)
    deviations = float(stats.norm.isf(LEVEL / 2) + z_power)
    return math.ceil((deviations / within) ** 2 * (1 - rarest) / rarest)
