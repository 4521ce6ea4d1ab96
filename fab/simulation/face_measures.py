"""Measures a die's faces without rolling it, and guesses their chances from each measure."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape


@dataclass(frozen=True)
class FaceEdges:
    """Every edge twice, once from each of its faces. Lengths are from the centre of mass."""

    face: Ints
    twin: Ints  # the same edge seen from the face beyond it
    direction: Floats  # (r, 3), unit
    start: Floats  # how far along `direction` the edge begins,
    end: Floats  # and ends
    margin: Floats  # how far inside the edge the centre stands, when the die lies on the face
    height: Floats  # and how far above the face

    @classmethod
    def of(cls, shape: Shape) -> FaceEdges:
        face = shape.neighbours.T.ravel()
        first, last = shape.vertices[np.concatenate([shape.edges, shape.edges[:, ::-1]]).T]
        length = np.linalg.norm(last - first, axis=1)
        direction = (last - first) / length[:, None]
        first = first - shape.centre
        start = (first * direction).sum(axis=1)
        margin = (first * np.cross(direction, shape.normals[face])).sum(axis=1)
        twin = np.roll(np.arange(len(face)), len(shape.edges))
        return cls(face, twin, direction, start, start + length, margin, shape.heights[face])

    @property
    def crest(self) -> Floats:
        """The height of the centre when the die balances on the edge."""
        return np.hypot(self.margin, self.height)

    def total(self, values: Floats) -> Floats:
        """Return the sum of the values round each face, (f,)."""
        return np.asarray(np.bincount(self.face, values), dtype=np.float64)


def solid_angles(edges: FaceEdges) -> Floats:
    """Return the share of all directions from the centre of mass that meet each face, (f,)."""

    def right_triangle(along: Floats) -> Floats:
        far = np.hypot(edges.crest, along)
        below = (edges.crest + edges.height) * (edges.crest + far)
        return 2 * np.arctan2(edges.margin * along, below)

    return edges.total(right_triangle(edges.end) - right_triangle(edges.start)) / (4 * np.pi)


def basin_shares(shape: Shape, edges: FaceEdges) -> Floats:
    """Return the solid angles, with each unstable face's passed to the face that it tips onto."""
    shares = solid_angles(edges)
    for face in np.argsort(-shape.heights):
        if not shape.stable[face]:
            own = np.flatnonzero(edges.face == face)
            shares[edges.face[edges.twin[own[edges.margin[own].argmin()]]]] += shares[face]
    return np.where(shape.stable, shares, 0.0)


def mean_barriers(shape: Shape, edges: FaceEdges) -> Floats:
    """Return how far the centre must rise to tip over each face's edges, on average, in mm."""
    return np.where(
        shape.stable, edges.total(edges.crest - edges.height) / np.bincount(edges.face), 0
    )


def simple_guesses(shape: Shape) -> dict[str, Floats]:
    """Return the chance that each face is read, if it were in proportion to each measure."""
    edges = FaceEdges.of(shape)
    measures = {
        "area": shape.areas,
        "solid angle": basin_shares(shape, edges),
        "volume": shape.areas * shape.heights / 3,
        "lowest barrier": shape.barriers,
        "mean barrier": mean_barriers(shape, edges),
    }
    return {name: values[shape.shown] / values.sum() for name, values in measures.items()}


def total_variation(first: Floats | Ints, second: Floats | Ints) -> float:
    """Return the total variation distance between two distributions or tallies, from 0 to 1."""
    return float(np.abs(first / first.sum() - second / second.sum()).sum() / 2)


def pool_opposites(shape: Shape, counts: Floats | Ints) -> Floats:
    """Average the counts of opposite faces, if the die is symmetric. That lessens their noise."""
    twins = counts[shape.shown] if shape.symmetric else counts
    return np.asarray((counts + twins) / 2, dtype=np.float64)
