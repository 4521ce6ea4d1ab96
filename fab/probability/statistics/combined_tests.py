"""One verdict from many tests, which raises a false alarm no more often than a single test would.

Each test gets a share of the level. Its p-value is then raised, by Šidák's rule, to the chance
that luck would give so small a one somewhere among them all.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.probability.statistics.bias import Bias, measure_bias
from fab.probability.statistics.goodness_of_fit import GoodnessOfFit, weigh
from fab.probability.statistics.independence import Dependence, weigh_order
from fab.probability.statistics.power import LEVEL

STRONG = 0.001

_ORDER_SHARE = 0.2
# Of what is left, where there are several dice: for the test of them all together.
_POOLED_SHARE = 0.25


class Alarm(IntEnum):
    NONE = 0
    DOUBT = 1
    SURE = 2


@dataclass(frozen=True)
class Trial:
    """What one die's rolls show, or all the dice's together.

    worth: as for `goodness.weigh`.
    fit_share, order_share: each test's share of the level.
    """

    counts: Ints
    chances: Floats
    worth: float
    order: Dependence | None
    fit_share: float
    order_share: float

    @property
    def rolls(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def fit(self) -> GoodnessOfFit:
        return weigh(self.counts, self.chances, self.worth)

    @cached_property
    def bias(self) -> Bias:
        return measure_bias(self.counts, self.chances, self.worth)

    @property
    def alarm(self) -> Alarm:
        return max(self.biased, self.dependent)

    @property
    def biased(self) -> Alarm:
        return _alarm(self.fit.p_value, self.fit_share)

    @property
    def dependent(self) -> Alarm:
        return _alarm(self.order.p_value, self.order_share) if self.order else Alarm.NONE


@dataclass(frozen=True)
class Verdict:
    """With one die, `pooled` is that die's trial."""

    dice: tuple[Trial, ...]
    pooled: Trial

    @property
    def biased(self) -> Alarm:
        return max(trial.biased for trial in (*self.dice, self.pooled))

    @property
    def alarm(self) -> Alarm:
        return max(trial.alarm for trial in (*self.dice, self.pooled))

    @property
    def tests(self) -> int:
        orders = sum(trial.order is not None for trial in self.dice)
        return len(self.dice) + (len(self.dice) > 1) + orders


def threshold(share: float, level: float = LEVEL) -> float:
    """The p-value under which a test with this share of the level raises an alarm."""
    return -math.expm1(share * math.log1p(-level))


def _alarm(p_value: float, share: float) -> Alarm:
    return Alarm((p_value < threshold(share)) + (p_value < threshold(share, STRONG)))


def reach_verdict(
    tallies: Sequence[Ints], logs: Sequence[Ints | None], chances: Floats, worth: float = 1.0
) -> Verdict:
    """From each die's counts and, where it is known, the order of its rolls."""
    orders = [None if log is None else weigh_order(log) for log in logs]
    ordered = sum(order is not None for order in orders)
    for_counts = 1 - _ORDER_SHARE if ordered else 1.0
    for_pool = for_counts * _POOLED_SHARE if len(tallies) > 1 else 0.0

    def trial(counts: Ints, order: Dependence | None, share: float) -> Trial:
        return Trial(counts, chances, worth, order, share, _ORDER_SHARE / ordered if order else 0.0)

    share = (for_counts - for_pool) / len(tallies)
    dice = tuple(trial(*die, share) for die in zip(tallies, orders, strict=True))
    return Verdict(dice, trial(np.sum(tallies, axis=0), None, for_pool) if for_pool else dice[0])
