"""Makes new irregular dice: the hull of ten well-spread points and their opposites."""

from __future__ import annotations

import numpy as np

from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.geometry.vectors import dot, normalise

DEFAULT_SIZE = 40.0  # mm across
PAIRS = 10  # of corners, which makes 4 * PAIRS - 4 faces
LEAST_DIHEDRAL = 12.0  # degrees between neighbours that a player can tell apart
# As shares of the size: how far inside every face the centre of mass stands,
LEAST_MARGIN = 0.025
# and the radius of the largest circle on the smallest face, which holds its numeral.
LEAST_INRADIUS = 0.1

_SPREADING_STEPS = 60
_SPREADING_RATE = 0.06
_JITTER = (0.01, 0.06)  # of the radius
_DECIMALS = 4  # of the radius; rounding hides the last bits, which differ between machines


def random_shape(seed: int, size: float = DEFAULT_SIZE) -> Shape:
    """Return a die of 36 triangles in parallel pairs, `size` mm across, that is fit to play."""
    random = np.random.default_rng(seed)
    while True:
        points = spread_points(PAIRS, random, twinned=True)
        for _ in range(20):
            jittered = points + random.normal(0, random.uniform(*_JITTER), points.shape)
            jittered = np.round(jittered / np.linalg.norm(jittered, axis=1).max(), _DECIMALS)
            shape = hull(np.concatenate([jittered, -jittered]) * size / 2)
            if shape.face_count == 4 * PAIRS - 4 and _is_playable(shape):
                return shape


def _is_playable(shape: Shape) -> bool:
    """Return whether a die of triangles rests well on every face, and each is easy to read."""
    return bool(
        shape.dihedrals.min() >= LEAST_DIHEDRAL
        and shape.margins.min() >= LEAST_MARGIN * shape.size
        and inradii(shape).min() >= LEAST_INRADIUS * shape.size
    )


def inradii(shape: Shape) -> Floats:
    """Return the radius of the largest circle on each face, if it is a triangle."""
    start, end = shape.vertices[shape.edges.T]
    lengths = np.repeat(np.linalg.norm(end - start, axis=1), 2)
    return np.asarray(2 * shape.areas / np.bincount(shape.neighbours.ravel(), lengths))


def spread_points(
    count: int, random: np.random.Generator, twinned: bool, steps: int = _SPREADING_STEPS
) -> Floats:
    """Return points on the unit sphere that repel each other, as in Thomson's problem.

    Args:
        twinned: Whether each point's opposite repels the others too.
        steps: Of gradient descent.
    """
    points = normalise(random.standard_normal((count, 3)))
    for _ in range(steps):
        apart = points[:, None] - (np.concatenate([points, -points]) if twinned else points)
        push = (apart / (np.linalg.norm(apart, axis=2, keepdims=True) ** 3 + 1e-2)).sum(axis=1)
        points = normalise(points + _SPREADING_RATE * PAIRS / count * push)
    return points


def hull(points: Floats) -> Shape:
    """Return the convex hull as a Shape, with its faces numbered from the top down."""
    from scipy.spatial import ConvexHull

    found = ConvexHull(points)
    triangles = np.sort(found.simplices, axis=1)
    a, b, c = points[triangles.T]
    inward = dot(np.cross(b - a, c - a), found.equations[:, :3]) < 0
    triangles[inward] = triangles[inward][:, [0, 2, 1]]
    order = np.lexsort((*triangles.T, -np.round(found.equations[:, 2], 6)))
    return Shape.from_mesh(points, triangles[order])
