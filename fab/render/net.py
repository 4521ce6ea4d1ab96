"""Unfolds a die's surface into a flat net, keeping each region in one piece where it can."""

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
# For each face: its neighbours, each with the index of their edge.
_Hinges = dict[int, list[tuple[int, int]]]

# Faces are shrunk to this before testing, so that sharing an edge is not overlapping.
_SHRINK = 0.98
_MOST_FACES_TRIED = 450  # over all the roots
_PAGE_RATIO = 1.3
_ROTATIONS = np.exp(1j * np.radians(np.arange(0, 180, 3)))


def unfold(shape: Shape, owners: Ints, faces: Iterable[int]) -> list[Patch]:
    """Lay faces flat, seen from outside, in pieces that do not overlap themselves: mostly one.

    Args:
        owners: (f,) the region of each of the shape's faces.
        faces: Those to unfold.
    """
    left = {face: _flatten(shape, face) for face in sorted(faces)}
    hinges: _Hinges = {face: [] for face in range(shape.face_count)}
    for edge, (one, other) in enumerate(shape.neighbours.tolist()):
        hinges[one].append((other, edge))
        hinges[other].append((one, edge))
    pieces = []
    while left:
        roots = list(left)[: max(1, _MOST_FACES_TRIED // len(left))]
        tried = [_fit_page(_grow(shape, owners, hinges, left, root)) for root in roots]
        pieces.append(min(tried, key=lambda piece: (-len(piece), _page_size(piece))))
        left = {face: corners for face, corners in left.items() if face not in pieces[-1]}
    return pieces


def polygon(corners: Points) -> shapely.Polygon:
    return shapely.polygons(corners.view(np.float64).reshape(-1, 2))


def extent(piece: Patch) -> tuple[float, float]:
    """Return the width and height of a piece from `unfold`."""
    points = np.concatenate(list(piece.values()))
    return float(points.real.max()), float(points.imag.max())


def _flatten(shape: Shape, face: int) -> Points:
    """Return a face's corners in its own plane."""
    corners = shape.vertices[list(shape.polygons[face])]
    corners = corners - corners[0]
    x = corners[1] / np.linalg.norm(corners[1])
    return np.asarray(corners @ x + 1j * (corners @ np.cross(shape.normals[face], x)))


def _grow(shape: Shape, owners: Ints, hinges: _Hinges, flat: Patch, root: int) -> Patch:
    """Hinge the `flat` faces outward from `root`, breadth first, a whole region at a time."""
    piece: Patch = {}
    taken = np.full(len(flat), None)
    waiting = [(False, 0, root, -1, -1)]
    while waiting:
        _, steps, face, parent, edge = heapq.heappop(waiting)
        if face in piece:
            continue
        corners = flat[face]
        if parent >= 0:
            ends = shape.edges[edge].tolist()
            a, b = (corners[shape.polygons[face].index(end)] for end in ends)
            p, q = (piece[parent][shape.polygons[parent].index(end)] for end in ends)
            corners = p + (corners - a) * (q - p) / (b - a)
        middle = corners.sum() / len(corners)
        core = polygon(middle + _SHRINK * (corners - middle))
        if shapely.intersects(core, taken).any():
            continue
        taken[len(piece)] = core
        piece[face] = corners
        for other, edge in hinges[face]:
            if other in flat and other not in piece:
                leaves = bool(owners[other] != owners[face])
                heapq.heappush(waiting, (leaves, steps + 1, other, face, edge))
    return piece


def _fit_page(piece: Patch) -> Patch:
    """Turn the piece to fill a page best, and move its bounding box to the origin."""
    points = _ROTATIONS[:, None] * np.concatenate(list(piece.values()))
    sizes = np.maximum(np.ptp(points.real, axis=1), _PAGE_RATIO * np.ptp(points.imag, axis=1))
    best = int(sizes.round(3).argmin())
    corner = points[best].real.min() + 1j * points[best].imag.min()
    return {face: corners * _ROTATIONS[best] - corner for face, corners in piece.items()}


def _page_size(piece: Patch) -> float:
    width, height = extent(piece)
    return round(max(width, _PAGE_RATIO * height), 3)
