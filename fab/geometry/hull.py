"""The convex hull of a die of any fineness, and a simpler one to stand for it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial import ConvexHull

from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import joined

_FLAT = 1e-4  # radians
_PRODUCTS_AT_ONCE = 2_000_000
# Corners are added in rounds: all that stand out by this share of the farthest.
_NEARLY_FARTHEST = 0.7


@dataclass(frozen=True, eq=False)
class Hull:
    """A convex surface of triangles, its facets, around the origin. Make one with `around`."""

    corners: Floats  # (c, 3)
    facets: Ints  # (f, 3), anticlockwise from outside
    neighbours: Ints  # (f, 3) the facet across the edge that is opposite each corner
    normals: Floats  # (f, 3), unit, outward
    heights: Floats  # (f,) of the origin over each facet's plane

    @classmethod
    def around(cls, points: Floats) -> Hull:
        # Q12 lets through the wide merged facets that nearly flat faces give.
        found = ConvexHull(points, qhull_options="Qt Q12")
        normals = found.equations[:, :3]
        a, b, c = points[found.simplices.T]
        backward = ((np.cross(b - a, c - a) * normals).sum(axis=1) < 0)[:, None]
        used, facets = np.unique(found.simplices, return_inverse=True)
        facets, neighbours = facets.reshape(-1, 3), found.neighbors.astype(np.int64)
        return cls(
            points[used],
            np.where(backward, facets[:, ::-1], facets),
            np.where(backward, neighbours[:, ::-1], neighbours),
            normals,
            -found.equations[:, 3],
        )

    def about(self, point: Floats) -> Hull:
        """The same hull, measured from another point within it."""
        heights = self.heights - self.normals @ point
        return replace(self, corners=self.corners - point, heights=heights)

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.corners, axis=1).max())

    @cached_property
    def faces(self) -> Ints:
        """(f,) the flat face that each facet is part of."""
        bends = np.linalg.norm(self.normals[self.neighbours] - self.normals[:, None], axis=2)
        facet, edge = np.nonzero(bends < _FLAT)
        return joined(len(self.facets), facet, self.neighbours[facet, edge])

    def reach(self, directions: Floats) -> Floats:
        """(n,) how far the hull extends in each direction."""
        return np.asarray((self.corners[farthest(self.corners, directions)] * directions).sum(1))

    def facets_under(self, downs: Floats) -> Ints:
        """(n,) the facet that a line from the origin passes through, in each direction."""
        return farthest(self.normals / self.heights[:, None], downs)

    def simplified(self, kept: Ints, most: int, tolerance: float) -> tuple[Hull, float]:
        """A hull of at most `most` of the corners, and how far this one stands out from its facets.

        It has the corners `kept`, and then whichever stand out farthest, until none does by
        `tolerance`. No corner moves, so a flat face that keeps three stays where it is.
        """
        if len(self.corners) <= most:
            return self, 0.0
        chosen = np.union1d(kept, _tetrahedron(self.corners))
        peaks: dict[bytes, int] = {}
        while True:
            hull = Hull.around(self.corners[chosen])
            # Most facets outlive a round, and searching every corner is the costly part.
            names = [normal.tobytes() for normal in hull.normals.round(9)]
            new = [facet for facet, name in enumerate(names) if name not in peaks]
            found = farthest(self.corners, hull.normals[new])
            peaks.update(zip((names[facet] for facet in new), found.tolist(), strict=True))
            outermost = np.array([peaks[name] for name in names])
            gaps = (self.corners[outermost] * hull.normals).sum(axis=1) - hull.heights
            if gaps.max() <= tolerance or len(chosen) >= most:
                return hull, max(float(gaps.max()), 0.0)
            order = np.argsort(-gaps, kind="stable")
            wanted = outermost[order[gaps[order] >= _NEARLY_FARTHEST * gaps.max()]]
            added = wanted[hull._apart(self.corners[wanted], tolerance / 2)]
            chosen = np.union1d(chosen, added[: most - len(chosen)])

    def _apart(self, points: Floats, margin: float) -> list[int]:
        """The points that stand over no facet that an earlier one of them does."""
        covered, apart = np.zeros(len(self.facets), np.bool_), []
        for index, over in enumerate(points @ self.normals.T > self.heights + margin):
            if not (over & covered).any():
                covered |= over
                apart.append(index)
        return apart


def farthest(points: Floats, directions: Floats) -> Ints:
    """(n,) the point that lies farthest in each direction."""
    found = np.zeros(len(directions), np.int64)
    across, step = np.ascontiguousarray(points.T), max(1, _PRODUCTS_AT_ONCE // len(points))
    for start in range(0, len(directions), step):
        found[start : start + step] = (directions[start : start + step] @ across).argmax(axis=1)
    return found


def _tetrahedron(points: Floats) -> Ints:
    """Four points that are far from lying in a plane."""
    found = [int(np.linalg.norm(points, axis=1).argmax())]
    rest = points - points[found[0]]
    for _ in range(3):
        found.append(int(np.linalg.norm(rest, axis=1).argmax()))
        along = rest[found[-1]] / np.linalg.norm(rest[found[-1]])
        rest = rest - np.outer(rest @ along, along)
    return np.array(found)
