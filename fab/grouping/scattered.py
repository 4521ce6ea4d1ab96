"""Groups faces whether or not they touch, which makes a fairer die but a patchwork to paint.

This is multiway number partitioning: a local search by swaps, and then the exact search on a graph
in which every face touches every other.
"""

from __future__ import annotations

import itertools

import numpy as np

from fab.core.progress import Progress, silent
from fab.geometry.arrays import Floats, Ints
from fab.grouping.exact import improve
from fab.grouping.face_graph import FaceGraph, Grouping

_NEAR_MATCHES = 8
_SWAPS_TRIED = 20


def scattered_search(
    face_graph: FaceGraph, start: Grouping, steps: int, progress: Progress = silent
) -> Grouping:
    """Return a grouping no worse than `start`. `steps` limits the exact search."""
    owners = start.owners
    while any(
        _swap_faces(face_graph, owners, *pair) for pair in _pairs(_levels(face_graph, owners))
    ):
        pass
    # With the heaviest faces first, the search soon learns that a region is overfull.
    order = np.argsort(-face_graph.counts, kind="stable")
    everywhere = list(itertools.combinations(range(len(order)), 2))
    columns = face_graph.columns[:, order]
    loose = FaceGraph.of(columns, everywhere, face_graph.sides, face_graph.shares)
    best = improve(loose, loose.to_grouping(owners[order]), steps, progress)
    return face_graph.to_grouping(best.owners[np.argsort(order)], best.proven)


def _levels(face_graph: FaceGraph, owners: Ints) -> Floats:
    return face_graph.totals(owners) / face_graph.widths


def _pairs(levels: Floats) -> list[tuple[int, int]]:
    """Return each pair of regions, the higher first, from the widest gap to the narrowest."""
    pairs = itertools.combinations(np.argsort(-levels, kind="stable").tolist(), 2)
    return sorted(pairs, key=lambda pair: levels[pair[1]] - levels[pair[0]])


def _swap_faces(face_graph: FaceGraph, owners: Ints, higher: int, lower: int) -> bool:
    """Swap up to two faces for up to two, if that brings the two regions' levels closer."""
    totals = face_graph.surface_totals(owners)
    high_width, low_width = face_graph.widths[[higher, lower]]
    # On each surface, the gap between the levels times both widths; and how much one roll closes.
    gaps = (totals[:, higher] * low_width - totals[:, lower] * high_width).astype(float)
    closing = high_width + low_width
    (given, given_counts), (taken, taken_counts) = (
        _small_subsets(face_graph, owners, r) for r in (higher, lower)
    )
    # With one surface the best match is next to the ideal count. With more, it is only near it.
    reach = 1 if len(totals) == 1 else _NEAR_MATCHES
    ideal = np.searchsorted(
        taken_counts.sum(axis=1), given_counts.sum(axis=1) - gaps.sum() / closing
    )
    matches = np.clip(ideal + np.arange(-reach, reach)[:, None], 0, len(taken_counts) - 1)
    moved = given_counts - taken_counts[matches]
    squares = ((gaps - closing * moved) ** 2).sum(axis=-1)
    ranked = np.argsort(squares, axis=None, kind="stable")[:_SWAPS_TRIED]
    for match, subset in zip(*np.unravel_index(ranked, squares.shape), strict=True):
        if squares[match, subset] >= (gaps**2).sum():
            break
        swapped = owners.copy()
        swapped[given[subset]], swapped[taken[matches[match, subset]]] = lower, higher
        every_side_has_a_face = len(np.unique(swapped)) == face_graph.sides
        if every_side_has_a_face and face_graph.spread(swapped) <= face_graph.spreads(totals):
            owners[:] = swapped
            return True
    return False


def _small_subsets(
    face_graph: FaceGraph, owners: Ints, region: int
) -> tuple[list[list[int]], Ints]:
    """Return each choice of up to two of a region's faces, lightest first, and its counts."""
    faces, counts = np.flatnonzero(owners == region).tolist(), face_graph.counts.tolist()
    choices = (list(c) for size in range(3) for c in itertools.combinations(faces, size))
    ranked = sorted(choices, key=lambda choice: (sum(counts[face] for face in choice), choice))
    return ranked, np.array([face_graph.columns[:, choice].sum(axis=1) for choice in ranked])
