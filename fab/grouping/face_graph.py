"""The problem that every search is given, and the grouping that it returns. Faces count from 0.

A region's level is its count of rolls, scaled to what it would be if its side's share were an equal
one. The spread is the highest level, rounded up, less the lowest, rounded down. With equal shares
that is the largest count less the smallest. With a column of counts for each surface, the spread is
that of the worst column.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from fab.geometry.arrays import Ints, Regions

# The chance that each side is meant to have. Left empty, they are all the same.
Shares = tuple[Fraction, ...]

# The searches multiply a count by two shares, in whole numbers of 64 bits.
_LARGEST_PRODUCT = 2**59


@dataclass(frozen=True)
class Grouping:
    """A division of the faces into regions, one for each side.

    Attributes:
        regions: In the order of `shares`, and those of equal shares by their lowest faces.
        proven: Whether no grouping has a smaller spread.
    """

    regions: Regions
    spread: int
    proven: bool = False
    shares: Shares = ()

    @property
    def owners(self) -> Ints:
        """Each face's region, (f,)."""
        return owners_of(self.regions)


def owners_of(regions: Sequence[Sequence[int]]) -> Ints:
    """Return each face's region, (f,)."""
    owners = np.empty(sum(map(len, regions)), dtype=np.int64)
    for region, faces in enumerate(regions):
        owners[list(faces)] = region
    return owners


def regions_of(owners: Ints) -> Regions:
    """Return each region's faces."""
    return tuple(tuple(np.flatnonzero(owners == r).tolist()) for r in range(owners.max() + 1))


@dataclass(frozen=True, eq=False)
class FaceGraph:
    """The faces with their counts of rolls, the pairs that share an edge, and the sides wanted."""

    columns: Ints  # (c, f) the counts on each surface
    neighbours: Ints  # (e, 2)
    sides: int
    shares: Shares = ()

    @classmethod
    def of(
        cls,
        counts: ArrayLike,
        neighbours: ArrayLike,
        sides: int,
        shares: Iterable[Fraction | float] | None = None,
    ) -> FaceGraph:
        """Check the arguments, and return their face graph.

        Args:
            counts: (f,) each face's rolls, or (c, f) for several surfaces.
            neighbours: (e, 2) the pairs of faces that share an edge.
            sides: How many regions to make.
            shares: Each side's wanted chance, or any weights in that proportion. Default: equal.
        """
        weights = [Fraction(share) for share in (() if shares is None else shares)]
        if weights and (len(weights) != sides or min(weights) <= 0):
            raise ValueError(f"{sides} regions need {sides} shares, each above 0")
        unequal = tuple(w / sum(weights) for w in weights) if len(set(weights)) > 1 else ()
        columns = np.array(counts, np.int64, ndmin=2)
        face_graph = cls(columns, np.array(neighbours, np.int64), sides, unequal)
        if not 2 <= sides <= len(face_graph.counts):
            raise ValueError(f"{len(face_graph.counts)} faces cannot make {sides} regions")
        return face_graph

    @cached_property
    def counts(self) -> Ints:
        """Each face's rolls on all the surfaces together, (f,)."""
        return np.asarray(self.columns.sum(axis=0))

    @cached_property
    def widths(self) -> Ints:
        """The shares as whole numbers whose mean is `unit`, (sides,). Equal ones are all 1.

        They are exact unless their common denominator is huge: over 500,000 for 2,000,000 rolls.
        """
        if not self.shares:
            return np.ones(self.sides, np.int64)
        finest = math.isqrt(_LARGEST_PRODUCT // max(1, int(self.counts.sum())))
        whole = min(finest, math.lcm(*(share.denominator for share in self.shares)))
        parts = np.array([max(1, round(share * whole)) for share in self.shares], np.int64)
        return parts * (self.sides // math.gcd(self.sides, int(parts.sum())))

    @cached_property
    def unit(self) -> int:
        """A region's level is its count times this, over its width."""
        return int(self.widths.sum()) // self.sides

    @cached_property
    def graph(self) -> nx.Graph:
        """The face graph: a node for each face, and an edge where two faces meet."""
        graph = nx.empty_graph(len(self.counts))
        graph.add_edges_from(self.neighbours.tolist())
        return graph

    @cached_property
    def distances(self) -> Ints:
        """The fewest edges to cross between each two faces, (f, f) (Floyd 1962)."""
        return np.asarray(nx.floyd_warshall_numpy(self.graph), dtype=np.int64)

    @cached_property
    def least_spread(self) -> int:
        """A spread that no grouping can beat, whether or not its regions are in one piece."""
        return max(map(self._least_spread, self.columns))

    def _least_spread(self, counts: Ints) -> int:
        ranked, sides = sorted((counts * self.unit).tolist(), reverse=True), self.sides
        widths = sorted(self.widths.tolist())
        total, all_widths = sum(ranked), sum(widths)
        # Of the m * sides + 1 heaviest faces, some region has m + 1.
        crowded = max(sum(ranked[m * (sides - 1) : m * sides + 1]) for m in range(len(ranked)))
        # One of the m narrowest regions has a face no lighter than the mth lightest.
        loads = [
            (total, all_widths),
            (crowded, widths[-1]),
            *zip(ranked[::-1], widths, strict=False),
        ]
        highest = max(-(-count // width) for count, width in loads)
        # The m heaviest faces lie in m regions at most, and the others share what is left.
        lowest = min(sum(ranked[m:]) // sum(widths[: sides - m]) for m in range(sides))
        # So they do what the highest region leaves.
        left = max((total - (highest - 1) * w - 1) // (all_widths - w) for w in set(widths))
        return int(highest - min(lowest, left))

    @cached_property
    def greatest_spread(self) -> int:
        """A spread that no grouping passes: every roll in the narrowest region."""
        return -(-int(self.columns.sum(axis=1).max()) * self.unit // int(self.widths.min()))

    def totals(self, owners: Ints) -> Ints:
        """Return each region's count of rolls, (sides,)."""
        return np.bincount(owners, self.counts, self.sides).astype(np.int64)

    def surface_totals(self, owners: Ints) -> Ints:
        """Return each region's count of rolls on each surface, (c, sides)."""
        return np.asarray(self.columns @ np.eye(self.sides, dtype=np.int64)[owners])

    def spreads(self, totals: Ints) -> Ints:
        """Return the spread on the worst surface, for each set of (..., c, sides) totals."""
        scaled = totals * self.unit
        lowest, highest = scaled // self.widths, -(-scaled // self.widths)
        return np.asarray((highest.max(axis=-1) - lowest.min(axis=-1)).max(axis=-1))

    def spread(self, owners: Ints) -> int:
        return int(self.spreads(self.surface_totals(owners)))

    @cached_property
    def ranks(self) -> Ints:
        """Each side's place by width, from the narrowest, (sides,)."""
        return np.argsort(np.argsort(self.widths, kind="stable"))

    def assign_sides(self, owners: Ints) -> Ints:
        """Renumber the regions, so that the heavier a region is, the larger its side's share."""
        regions = np.argsort(self.totals(owners), kind="stable")[self.ranks]
        return np.argsort(regions)[owners]

    def total_distance(self, owners: Ints) -> int:
        """Return the sum of the distances within each region. Compact regions have the least."""
        return int(self.distances[owners[:, None] == owners].sum())

    def to_grouping(self, owners: Ints, proven: bool = False) -> Grouping:
        """Return the grouping with these owners. Sides of equal shares may swap regions."""
        ranked = sorted(zip(self.widths.tolist(), regions_of(owners), strict=True))
        spread = self.spread(owners)
        proven = proven or spread == self.least_spread
        return Grouping(tuple(ranked[rank][1] for rank in self.ranks), spread, proven, self.shares)

    def unoptimised(self) -> Grouping:
        """Return connected regions, grown from far-apart faces without a look at the counts."""
        seeds = [0]
        while len(seeds) < self.sides:
            seeds.append(int(self.distances[seeds].min(axis=0).argmax()))
        owners = np.full(len(self.counts), -1)
        owners[seeds] = range(self.sides)
        pairs = np.vstack([self.neighbours, self.neighbours[:, ::-1]])
        while (owners < 0).any():
            taken, free = pairs[(owners[pairs[:, 0]] >= 0) & (owners[pairs[:, 1]] < 0)].T
            regions = owners[taken]
            sizes = ((np.bincount(owners[owners >= 0]) + 0.5) / self.widths)[regions]
            next_ = np.lexsort((self.distances[np.array(seeds)[regions], free], sizes))[0]
            owners[free[next_]] = regions[next_]
        return self.to_grouping(owners)
