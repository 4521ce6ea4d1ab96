"""The die's surface unfolded flat, with each region kept in one piece where it can be."""

from __future__ import annotations

import heapq
from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray

from fab.geometry.arrays import Ints
from fab.geometry.shape import Shape

# Points of the plane as x + iy, so that a product turns them.
Points = NDArray[np.complex128]
# The corners of some faces that hang together, in the order of `Shape.polygons`.
Patch = dict[int, Points]

# Faces that only share an edge must not count as overlapping.
_SHRUNK = 0.98
_FACES_TRIED = 450
_PAGE_RATIO = 1.3


def unfold(shape: Shape, owners: Ints, faces: Iterable[int]) -> list[Patch]:
    """These faces, seen from outside, in pieces that do not overlap themselves. Mostly one."""
    left = sorted(faces)
    pieces = []
    while left:
        roots = left[: max(1, _FACES_TRIED // len(left))]
        tried = [_turned(_grow(shape, owners, root, set(left))) for root in roots]
        pieces.append(min(tried, key=lambda piece: (-len(piece), _page_size(piece))))
        left = [face for face in left if face not in pieces[-1]]
    return pieces


def polygon(corners: Points) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([corners.real, corners.imag]))


def _flat(shape: Shape, face: int) -> Points:
    corners = shape.vertices[list(shape.polygons[face])]
    corners = corners - corners[0]
    x = corners[1] / np.linalg.norm(corners[1])
    return np.asarray(corners @ x + 1j * (corners @ np.cross(shape.normals[face], x)))


def _grow(shape: Shape, owners: Ints, root: int, wanted: set[int]) -> Patch:
    """Hinge face after face outward from `root`, finishing a region before leaving it."""
    piece: Patch = {}
    taken: list[shapely.Polygon] = []
    waiting = [(False, 0, root, -1, -1)]
    while waiting:
        _, steps, face, parent, edge = heapq.heappop(waiting)
        if face in piece:
            continue
        corners = _flat(shape, face)
        if parent >= 0:
            ends = shape.edges[edge].tolist()
            a, b = (corners[shape.polygons[face].index(end)] for end in ends)
            p, q = (piece[parent][shape.polygons[parent].index(end)] for end in ends)
            corners = p + (corners - a) * (q - p) / (b - a)
        core = polygon(corners.mean() + _SHRUNK * (corners - corners.mean()))
        if shapely.intersects(core, taken).any():
            continue
        piece[face] = corners
        taken.append(core)
        for edge, end in np.argwhere(shape.neighbours == face).tolist():
            other = int(shape.neighbours[edge, 1 - end])
            if other in wanted and other not in piece:
                leaves = bool(owners[other] != owners[face])
                heapq.heappush(waiting, (leaves, steps + 1, other, face, edge))
    return piece


def _turned(piece: Patch) -> Patch:
    """The piece turned to fill a page best, with its box starting at the origin."""
    turns = np.exp(1j * np.radians(np.arange(0, 180, 3)))
    points = turns[:, None] * np.concatenate(list(piece.values()))
    sizes = np.maximum(np.ptp(points.real, axis=1), _PAGE_RATIO * np.ptp(points.imag, axis=1))
    best = int(sizes.round(3).argmin())
    corner = points[best].real.min() + 1j * points[best].imag.min()
    return {face: corners * turns[best] - corner for face, corners in piece.items()}


def extent(piece: Patch) -> tuple[float, float]:
    points = np.concatenate(list(piece.values()))
    return float(points.real.max()), float(points.imag.max())


def _page_size(piece: Patch) -> float:
    width, height = extent(piece)
    return round(max(width, _PAGE_RATIO * height), 3)
