"""Arithmetic on arrays of 3D vectors, which lie along the last axis."""

import numpy as np

from fab.geometry.arrays import Floats


def dot(a: Floats, b: Floats) -> Floats:
    """Return the dot product of each pair. Unlike `np.vecdot`, it rounds alike on any machine."""
    return np.asarray((a * b).sum(axis=-1))


def normalise(vectors: Floats) -> Floats:
    """Return the vectors scaled to a length of 1."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
