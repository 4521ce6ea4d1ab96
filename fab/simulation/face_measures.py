"""What can be measured of a face without rolling, and the guesses that each measure makes."""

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
        """(f,) the sum round each face."""
        return np.asarray(np.bincount(self.face, values), dtype=np.float64)


def solid_angles(edges: FaceEdges) -> Floats:
    """(f,) the share of all directions from the centre of mass that pass through each face."""

    def right_triangle(along: Floats) -> Floats:
        far = np.hypot(edges.crest, along)
        below = (edges.crest + edges.height) * (edges.crest + far)
        return 2 * np.arctan2(edges.margin * along, below)

    return edges.total(right_triangle(edges.end) - right_triangle(edges.start)) / (4 * np.pi)


def catchments(shape: Shape, edges: FaceEdges) -> Floats:
    """(f,) solid angles, with each unstable face's passed on to the face that it tips onto."""
    shares = solid_angles(edges)
    for face in np.argsort(-shape.heights):
        if not shape.stable[face]:
            own = np.flatnonzero(edges.face == face)
            shares[edges.face[edges.twin[own[edges.margin[own].argmin()]]]] += shares[face]
    return np.where(shape.stable, shares, 0.0)


def mean_barriers(shape: Shape, edges: FaceEdges) -> Floats:
    """(f,) how far the centre must rise to tip over an edge, on average; 0 if it need not."""
    return np.where(
        shape.stable, edges.total(edges.crest - edges.height) / np.bincount(edges.face), 0
    )


def simple_guesses(shape: Shape) -> dict[str, Floats]:
    """Chances by face read, if they were in proportion to each of five measures."""
    edges = FaceEdges.of(shape)
    measures = {
        "area": shape.areas,
        "solid angle": catchments(shape, edges),
        "volume": shape.areas * shape.heights / 3,
        "lowest barrier": shape.barriers,
        "mean barrier": mean_barriers(shape, edges),
    }
    return {name: values[shape.shown] / values.sum() for name, values in measures.items()}


def total_variation(first: Floats | Ints, second: Floats | Ints) -> float:
    """The share of chance that must move to turn one distribution, or tally, into the other."""
    return float(np.abs(first / first.sum() - second / second.sum()).sum() / 2)


def pooled(shape: Shape, counts: Floats | Ints) -> Floats:
    """Counts with less noise: on a symmetric die opposite faces are equally likely."""
    twins = counts[shape.shown] if shape.symmetric else counts
    return np.asarray((counts + twins) / 2, dtype=np.float64)
