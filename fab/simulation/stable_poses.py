"""The ways that a hull can lie, however many facets it has. Its centre of mass is the origin.

A die is never lower than the point of its hull that lies straight under the centre of mass is far
from that centre. So a die that lacks the energy to rise as high as the nearest point of a region's
border cannot leave that region.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import joined
from fab.geometry.hull import Hull

# Resting places that are nearer than this, with no more of a dip than facets so near would give,
# are parts of one curve: a prism of 31 sides has 31 poses, and one of 32 is a cylinder.
NEAREST_POSES = np.radians(11.5)
# A perch is a place high up on a ridge, where a tilt of less than this topples the die,
PERCH_TILT = np.radians(6)
# and where it would then fall this many times as far as it had to rise.
PERCH_FALL = 10
_SHALLOW = 1 - np.cos(NEAREST_POSES / 2)
_NO_DIP = 1e-6  # of the height: rounding


@dataclass(frozen=True, eq=False)
class Terrain:
    """How high the centre of mass must be, at least, over each part of a hull."""

    hull: Hull
    passes: Floats  # (f, 3) over each edge, in the order of the hull's `neighbours`
    stable: NDArray[np.bool_]  # (f,) whether the die can rest on the facet
    floors: Floats  # (f,) over each facet
    downhill: Ints  # (f,) the facet that each topples on to, or itself

    @classmethod
    def of(cls, hull: Hull) -> Terrain:
        passes, margins = np.empty((2, len(hull.facets), 3))
        for edge in range(3):
            start = hull.corners[hull.facets[:, (edge + 1) % 3]]
            along = hull.corners[hull.facets[:, (edge + 2) % 3]] - start
            share = np.clip(-_dot(start, along) / _dot(along, along), 0, 1)
            passes[:, edge] = np.linalg.norm(start + along * share[:, None], axis=1)
            margins[:, edge] = _dot(np.cross(start, along), hull.normals)
        stable, every = margins.min(axis=1) >= 0, np.arange(len(passes))
        over = np.where(margins < 0, passes, np.inf).argmin(axis=1)
        floors = np.where(stable, hull.heights, passes.min(axis=1))
        downhill = np.where(stable, every, hull.neighbours[every, over])
        return cls(hull, passes, stable, floors, downhill)

    def dips(self) -> Basins:
        """A basin for each place where the die can rest, with all that topples into it."""
        count = len(self.floors)
        basins = Basins(self, joined(count, np.arange(count), self.downhill))
        while (level := np.flatnonzero(basins.depths < _NO_DIP)).size:
            basins = basins.merged(level, basins.beyond[level])
        return basins

    def poses(self) -> Basins:
        """The dips, with those that make up one curve gathered together."""
        dips = self.dips()
        here, there, _ = dips.borders
        shallow = dips.depths < _SHALLOW
        alike = dips.near(here, there) & shallow[here] & shallow[there]
        curves = dips.merged(here[alike], there[alike])
        if len(curves) == 1:
            return curves
        # A wobble joins the one pose that it tips into, and so never ties two firm poses together.
        wobbles = np.flatnonzero((curves.depths < _SHALLOW) & ~curves.curved)
        wobbles = wobbles[curves.near(wobbles, curves.beyond[wobbles])]
        return curves.merged(wobbles, curves.beyond[wobbles])


@dataclass(frozen=True, eq=False)
class Basins:
    """A hull's facets, shared out among basins. Arrays are by the basin unless they say not."""

    terrain: Terrain
    owners: Ints  # (f,) each facet's basin; none is left empty

    def __len__(self) -> int:
        return len(self.lowest)

    def merged(self, first: Ints, second: Ints) -> Basins:
        return Basins(self.terrain, joined(len(self), first, second)[self.owners])

    def near(self, first: Ints, second: Ints) -> NDArray[np.bool_]:
        return np.asarray(_dot(self.downs[first], self.downs[second]) > np.cos(NEAREST_POSES))

    @cached_property
    def lowest(self) -> Ints:
        """The facet on which the die lies lowest."""
        return _least_of_each(self.owners, self.terrain.floors)

    @cached_property
    def downs(self) -> Floats:
        """The direction of the table when it lies there."""
        return self.terrain.hull.normals[self.lowest]

    @cached_property
    def floors(self) -> Floats:
        return self.terrain.floors[self.lowest]

    @cached_property
    def borders(self) -> tuple[Ints, Ints, Floats]:
        """For each edge between basins, from both sides: this basin, that one, and the pass."""
        across = self.owners[self.terrain.hull.neighbours]
        facet, edge = np.nonzero(across != self.owners[:, None])
        return self.owners[facet], across[facet, edge], self.terrain.passes[facet, edge]

    @cached_property
    def _exits(self) -> Ints:
        here, _, passes = self.borders
        return _least_of_each(here, passes)

    @cached_property
    def crests(self) -> Floats:
        """The height of the lowest pass out. A lone basin has none."""
        return self.borders[2][self._exits] if len(self) > 1 else np.array([np.inf])

    @property
    def beyond(self) -> Ints:
        """The basin on the far side of that pass."""
        return self.borders[1][self._exits]

    @property
    def depths(self) -> Floats:
        """The rise from the floor to the crest, as a share of the crest's height."""
        return 1 - self.floors / self.crests

    @cached_property
    def curved(self) -> NDArray[np.bool_]:
        """Whether the die can rest as low in directions well apart, as on the side of a barrel."""
        low = self.terrain.floors < self.floors[self.owners] * (1 + 4 * _SHALLOW)
        resting = np.flatnonzero(self.terrain.stable & low)
        owners = self.owners[resting]
        astray = _dot(self.terrain.hull.normals[resting], self.downs[owners])
        return np.bincount(owners, astray < np.cos(2 * NEAREST_POSES), len(self)) > 0

    @cached_property
    def perches(self) -> NDArray[np.bool_]:
        """Whether the die only balances there, as on a rounded edge or a coin's rim."""
        rise, fall = self.crests - self.floors, self.crests - self.floors.min()
        return np.asarray((self.depths < 1 - np.cos(PERCH_TILT)) & (PERCH_FALL * rise < fall))


def _least_of_each(groups: Ints, values: Floats) -> Ints:
    """For each group in order, the place of its least value."""
    least = np.full(groups.max() + 1, np.inf)
    np.minimum.at(least, groups, values)
    places = np.flatnonzero(values == least[groups])
    return places[np.unique(groups[places], return_index=True)[1]]


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", a, b))
