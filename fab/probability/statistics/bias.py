"""How large a bias is: how far a result's chance is from what it should be, as a share of that.

A side that should come up 1 time in 6 and comes up 1 in 5 has a bias of 0.2. A die's bias is that
of its worst result, whichever way it is off.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special, stats

from fab.geometry.arrays import Floats, Ints
from fab.probability.statistics.power import LEVEL, POWER


@dataclass(frozen=True)
class Bias:
    """Each pair of bounds holds the truth at least 19 times in 20.

    seen, low, high: for each result, with a sign.
    least, most: for the die.
    """

    seen: Floats
    low: Floats
    high: Floats
    least: float
    most: float


def measure_bias(counts: Ints, chances: Floats, worth: float = 1.0) -> Bias:
    """`worth` is as for `goodness.weigh`."""
    weighed = np.asarray(counts * worth, dtype=np.float64)
    low, high = _bounds(weighed, LEVEL) / chances - 1
    # `most` is too small only if the worst result's own bound fails. But any result that luck
    # favours would make `least` too large, so for that the results share the level.
    wide_low, wide_high = _bounds(weighed, LEVEL / 2 / len(counts)) / chances - 1
    least = max(0.0, wide_low.max(), -wide_high.min())
    most = max(high.max(), -low.min())
    return Bias(counts / counts.sum() / chances - 1, low, high, float(least), float(most))


def _bounds(counts: Floats, level: float) -> Floats:
    """(2, results) Clopper and Pearson's bounds on each chance."""
    others = np.maximum(counts.sum() - counts, 0)
    low = np.where(counts > 0, special.betaincinv(counts, others + 1, level / 2), 0)
    high = np.where(others > 0, special.betaincinv(counts + 1, others, 1 - level / 2), 1)
    return np.array([low, high])


def rolls_to_show(within: float, chances: Floats) -> int:
    """About how many rolls usually bring a fair die's `most` down to `within`."""
    rarest = float(chances.min())
    rivals = np.count_nonzero(chances < 1.5 * rarest) if len(chances) > 2 else 1
    luck = stats.norm.isf((1 - POWER ** (1 / rivals)) / 2)
    deviations = float(stats.norm.isf(LEVEL / 2) + luck)
    return math.ceil((deviations / within) ** 2 * (1 - rarest) / rarest)
