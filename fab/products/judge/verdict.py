"""From counts of poses to a verdict: which are sides, and what is bias rather than noise."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from scipy import special

from fab.geometry.arrays import Floats, Ints

# All the bounds of one report hold together at least this often.
CONFIDENCE = 0.99
RARE = 1 / 20  # of the likeliest pose's chance: a pose that is rarer is not a side
COCKED = 0.005  # a perch that is rare, and below this chance on every table, is not even a pose
SLIGHT = 0.05  # a bias that takes thousands of real rolls to notice


class Ruling(StrEnum):
    FAIR = "fair"
    NEARLY_FAIR = "nearly fair"
    UNFAIR = "unfair"
    UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class TableCounts:
    """The counts of some outcomes, on each table.

    counts: (tables, n)
    groups: (n,) outcomes that symmetry makes equally likely share a number, and their counts.
    """

    counts: Ints
    groups: Ints

    @cached_property
    def _pooled(self) -> tuple[Ints, Ints]:
        """(tables, n) the count of each outcome's group, and (n,) that group's size."""
        together = self.groups[:, None] == self.groups
        return self.counts @ together, together.sum(axis=0)

    def chances(self, rolls: Ints) -> Floats:
        """(tables, n) out of (tables,) `rolls`."""
        pooled, sizes = self._pooled
        return np.asarray(pooled / sizes / np.maximum(rolls, 1)[:, None])

    @property
    def shares(self) -> Floats:
        """(tables, n) out of the rolls that gave one of these outcomes."""
        return self.chances(self.counts.sum(axis=1))

    @property
    def symmetric(self) -> bool:
        return len(set(self.groups.tolist())) == 1

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """(tables + 1, n) Clopper and Pearson's bounds on the shares, all holding together.

        The last row is of all tables as one, which shows a small bias soonest.
        """
        pooled, sizes = self._pooled
        hits = np.vstack([pooled, pooled.sum(axis=0)])
        misses = np.append(self.counts.sum(axis=1), self.counts.sum())[:, None] - hits
        tail = (1 - CONFIDENCE) / (2 * len(hits) * len(set(self.groups.tolist())))
        low = special.betaincinv(np.maximum(hits, 1), misses + 1, tail)
        high = special.betaincinv(hits + 1, np.maximum(misses, 1), 1 - tail)
        return np.where(hits > 0, low, 0) / sizes, np.where(misses > 0, high, 1) / sizes

    @cached_property
    def proven_bias(self) -> Floats:
        """(tables + 1, n) how far each share surely is from even, as a share of even."""
        low, high = (bound * len(self.groups) for bound in self.bounds)
        return np.asarray(np.maximum(np.maximum(low - 1, 1 - high), 0))

    @property
    def bias(self) -> tuple[float, float]:
        """The least and the most that the worst outcome, on the worst table, can be off."""
        if self.symmetric:
            return 0.0, 0.0
        low, high = (bound[:-1] * len(self.groups) for bound in self.bounds)
        least = float(self.proven_bias.max())
        return least, max(least, float(np.maximum(high - 1, 1 - low).max()))

    @property
    def verdict(self) -> Ruling:
        """Of equal chances. Unfair needs a bias that is proven, and that seems more than slight."""
        least, most = self.bias
        if least == 0:
            return Ruling.FAIR if most < 1 else Ruling.UNKNOWN
        return Ruling.UNFAIR if least > SLIGHT else Ruling.NEARLY_FAIR

    def chosen(self, outcomes: Ints) -> TableCounts:
        return TableCounts(self.counts[:, outcomes], self.groups[outcomes])

    def checked(self) -> TableCounts:
        """Without the groups, if the counts belie them: a die may be only nearly symmetric."""
        pooled, sizes = self._pooled
        expected = pooled.sum(axis=0) / sizes
        statistic = ((self.counts.sum(axis=0) - expected) ** 2 / np.maximum(expected, 5)).sum()
        freedom = len(self.groups) - len(set(self.groups.tolist()))
        if freedom and special.chdtrc(freedom, statistic) < 1e-4:
            return TableCounts(self.counts, np.arange(len(self.groups)))
        return self
