"""From counts of poses to a verdict: which are sides, and what is bias rather than noise."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
from scipy import special

from fab.geometry.arrays import Floats, Ints
from fab.simulation.imbalance import CURVATURE

# All the bounds of one report hold together at least this often.
CONFIDENCE = 0.99
# Biases, as shares of a fair chance:
NEGLIGIBLE = 0.02  # one that takes a hundred thousand real rolls to notice
SLIGHT = 0.05  # one that takes tens of thousands
PLAIN = 0.1  # one that takes thousands: a die that may have it is never called fair
VAGUE = 0.3  # nor one that may have this, nearly fair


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
    factors: (n,) how many times the imbalance was magnified for each. Those above 1 are equal,
        and of outcomes that would be equally likely without it.
    odds: (n,) the chances that they are meant to have, if not equal ones.
    """

    counts: Ints
    groups: Ints
    factors: Ints
    odds: Floats | None = None

    @classmethod
    def plain(cls, counts: Ints, odds: Floats | None = None) -> TableCounts:
        return cls(counts, np.arange(counts.shape[1]), np.ones(counts.shape[1], np.int64), odds)

    @property
    def fair(self) -> Floats:
        """(n,) the share that each ought to have."""
        return np.full(len(self.groups), 1 / len(self.groups)) if self.odds is None else self.odds

    @cached_property
    def _pooled(self) -> tuple[Ints, Ints]:
        """(tables, n) the count of each outcome's group, and (n,) that group's size."""
        together = self.groups[:, None] == self.groups
        return self.counts @ together, together.sum(axis=0)

    def chances(self, rolls: Ints) -> Floats:
        """(tables, n) out of (tables,) `rolls`."""
        pooled, sizes = self._pooled
        rolled = pooled / sizes / np.maximum(rolls, 1)[:, None]
        return self._unmagnified(rolled, rolled)

    def _unmagnified(self, values: Floats, rolled: Floats, stretch: float = 1) -> Floats:
        """Values brought back toward the level that the `rolled` chances have on average."""
        magnified = self.factors > 1
        if not magnified.any():
            return values
        level = rolled[:, magnified].mean(axis=1, keepdims=True)
        return np.where(magnified, level + (values - level) * stretch / self.factors, values)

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
        low, high = np.where(hits > 0, low, 0) / sizes, np.where(misses > 0, high, 1) / sizes
        rolled = hits / sizes / np.maximum(hits + misses, 1)
        least, most = 1 - CURVATURE, 1 + CURVATURE
        return (
            np.minimum(*(self._unmagnified(low, rolled, by) for by in (least, most))),
            np.maximum(*(self._unmagnified(high, rolled, by) for by in (least, most))),
        )

    @cached_property
    def proven_bias(self) -> Floats:
        """(tables + 1, n) how far each share surely is from fair, as a share of fair."""
        low, high = (bound / self.fair for bound in self.bounds)
        return np.asarray(np.maximum(np.maximum(low - 1, 1 - high), 0))

    @property
    def bias(self) -> tuple[float, float]:
        """The least and the most that the worst outcome, on the worst table, can be off."""
        if self.symmetric:
            return 0.0, 0.0
        low, high = (bound[:-1] / self.fair for bound in self.bounds)
        least = float(self.proven_bias.max())
        return least, max(least, float(np.maximum(high - 1, 1 - low).max()))

    @property
    def verdict(self) -> Ruling:
        """On whether the chances are fair. Unfair needs proof of a bias that is not slight."""
        least, most = self.bias
        if least > SLIGHT:
            return Ruling.UNFAIR
        if least == 0 or most <= NEGLIGIBLE:
            return Ruling.FAIR if most <= PLAIN else Ruling.UNKNOWN
        return Ruling.NEARLY_FAIR if most <= VAGUE else Ruling.UNKNOWN

    def chosen(self, outcomes: Ints) -> TableCounts:
        return TableCounts(self.counts[:, outcomes], self.groups[outcomes], self.factors[outcomes])

    def checked(self) -> TableCounts:
        """Without the groups, if the counts belie them: a die may be only nearly symmetric."""
        pooled, sizes = self._pooled
        expected = pooled.sum(axis=0) / sizes
        statistic = ((self.counts.sum(axis=0) - expected) ** 2 / np.maximum(expected, 5)).sum()
        freedom = len(self.groups) - len(set(self.groups.tolist()))
        if freedom and special.chdtrc(freedom, statistic) < 1e-4:
            return replace(self, groups=np.arange(len(self.groups)))
        return self
