"""Finds the poses in which a hull can rest, however many facets it has.

The centre of mass is the origin. Its height above the table is never less than its distance to the
point of the hull straight under it. So a die that lacks the energy to rise as high as the nearest
point of a region's border cannot leave that region. Each pose has such a region: the facets from
which the die topples into it, as in the capture regions of Kriegman (1997).
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import connected_components
from fab.geometry.hull import Hull
from fab.geometry.vectors import dot

# Resting places nearer than this, with no more of a barrier than facets so near would give,
# are parts of one curve: a prism of 31 sides has 31 poses, and one of 32 is a cylinder.
_LEAST_POSE_ANGLE = np.radians(11.5)
# A precarious pose is one high up on a ridge, where a tilt of less than this topples the die,
_PRECARIOUS_TILT = np.radians(6)
# and where it would then fall this many times as far as it had to rise.
_PRECARIOUS_FALL = 10
_SHALLOW = 1 - np.cos(_LEAST_POSE_ANGLE / 2)
_NO_BARRIER = 1e-6  # of the height: rounding


@dataclass(frozen=True, eq=False)
class HeightMap:
    """The least height of the centre of mass, in mm, over each edge and facet of a hull."""

    hull: Hull
    edge_heights: Floats  # (f, 3) over each edge, in the order of the hull's `neighbours`
    stable: NDArray[np.bool_]  # (f,) whether the die can rest on the facet
    facet_heights: Floats  # (f,) over each facet
    downhill: Ints  # (f,) the facet that each topples on to, or itself

    @classmethod
    def of(cls, hull: Hull) -> HeightMap:
        """Measure a hull that is centred on the centre of mass."""
        edge_heights, margins = np.empty((2, len(hull.facets), 3))
        for edge in range(3):
            start = hull.corners[hull.facets[:, (edge + 1) % 3]]
            along = hull.corners[hull.facets[:, (edge + 2) % 3]] - start
            share = np.clip(-dot(start, along) / dot(along, along), 0, 1)
            edge_heights[:, edge] = np.linalg.norm(start + along * share[:, None], axis=1)
            margins[:, edge] = dot(np.cross(start, along), hull.normals)
        stable, every = margins.min(axis=1) >= 0, np.arange(len(edge_heights))
        over = np.where(margins < 0, edge_heights, np.inf).argmin(axis=1)
        facet_heights = np.where(stable, hull.heights, edge_heights.min(axis=1))
        downhill = np.where(stable, every, hull.neighbours[every, over])
        return cls(hull, edge_heights, stable, facet_heights, downhill)

    def local_minima(self) -> Poses:
        """Return a pose for every place where the die can rest, however slightly."""
        count = len(self.facet_heights)
        poses = Poses(self, connected_components(count, np.arange(count), self.downhill))
        while (level := np.flatnonzero(poses.barrier_shares < _NO_BARRIER)).size:
            poses = poses.merge(level, poses.next_pose[level])
        return poses

    def find_poses(self) -> Poses:
        """Return the local minima, with those that make up one curve merged."""
        minima = self.local_minima()
        here, there, _ = minima.borders
        shallow = minima.barrier_shares < _SHALLOW
        alike = minima.are_close(here, there) & shallow[here] & shallow[there]
        curves = minima.merge(here[alike], there[alike])
        if len(curves) == 1:
            return curves
        # A ripple joins the one pose that it tips into, and so never ties two firm poses together.
        ripples = np.flatnonzero((curves.barrier_shares < _SHALLOW) & ~curves.curved)
        ripples = ripples[curves.are_close(ripples, curves.next_pose[ripples])]
        return curves.merge(ripples, curves.next_pose[ripples])


@dataclass(frozen=True, eq=False)
class Poses:
    """The ways that a die can lie, each with the facets that lead to it. Arrays are by the pose."""

    height_map: HeightMap
    pose_of: Ints  # (f,) each facet's pose; none is left empty

    def __len__(self) -> int:
        return len(self.lowest_facets)

    def merge(self, first: Ints, second: Ints) -> Poses:
        """Return the poses with each of `first` joined to its partner in `second`."""
        return Poses(self.height_map, connected_components(len(self), first, second)[self.pose_of])

    def are_close(self, first: Ints, second: Ints) -> NDArray[np.bool_]:
        """Return whether each pair of poses could be neighbouring facets of one curve."""
        return np.asarray(dot(self.downs[first], self.downs[second]) > np.cos(_LEAST_POSE_ANGLE))

    @cached_property
    def lowest_facets(self) -> Ints:
        """The facet on which the die lies lowest_facets."""
        return _argmin_by_group(self.pose_of, self.height_map.facet_heights)

    @cached_property
    def downs(self) -> Floats:
        """The direction of the table when it lies there."""
        return self.height_map.hull.normals[self.lowest_facets]

    @cached_property
    def rest_heights(self) -> Floats:
        """The height of the centre of mass at rest."""
        return self.height_map.facet_heights[self.lowest_facets]

    @cached_property
    def borders(self) -> tuple[Ints, Ints, Floats]:
        """For each edge between poses, from both sides: this pose, that one and its height."""
        across = self.pose_of[self.height_map.hull.neighbours]
        facet, edge = np.nonzero(across != self.pose_of[:, None])
        return self.pose_of[facet], across[facet, edge], self.height_map.edge_heights[facet, edge]

    @cached_property
    def _lowest_borders(self) -> Ints:
        here, _, edge_heights = self.borders
        return _argmin_by_group(here, edge_heights)

    @cached_property
    def escape_heights(self) -> Floats:
        """The height that the centre of mass must reach to leave. A lone pose has no way out."""
        return self.borders[2][self._lowest_borders] if len(self) > 1 else np.array([np.inf])

    @property
    def next_pose(self) -> Ints:
        """The pose beyond the lowest way out."""
        return self.borders[1][self._lowest_borders]

    @property
    def barrier_shares(self) -> Floats:
        """The rise that it takes to leave, as a share of the escape height."""
        return 1 - self.rest_heights / self.escape_heights

    @cached_property
    def curved(self) -> NDArray[np.bool_]:
        """Whether the die can rest as low in directions well apart, as on the side of a barrel."""
        low = self.height_map.facet_heights < self.rest_heights[self.pose_of] * (1 + 4 * _SHALLOW)
        resting = np.flatnonzero(self.height_map.stable & low)
        pose_of = self.pose_of[resting]
        astray = dot(self.height_map.hull.normals[resting], self.downs[pose_of])
        return np.bincount(pose_of, astray < np.cos(2 * _LEAST_POSE_ANGLE), len(self)) > 0

    @cached_property
    def precarious(self) -> NDArray[np.bool_]:
        """Whether the die only balances there, as on a rounded edge or a coin's rim."""
        rise, fall = (
            self.escape_heights - self.rest_heights,
            self.escape_heights - self.rest_heights.min(),
        )
        return np.asarray(
            (self.barrier_shares < 1 - np.cos(_PRECARIOUS_TILT)) & (_PRECARIOUS_FALL * rise < fall)
        )


def _argmin_by_group(groups: Ints, values: Floats) -> Ints:
    """Return for each group, in order, the index of its least value."""
    least = np.full(groups.max() + 1, np.inf)
    np.minimum.at(least, groups, values)
    places = np.flatnonzero(values == least[groups])
    return places[np.unique(groups[places], return_index=True)[1]]
