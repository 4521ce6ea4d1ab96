"""Grouping without regard to which faces touch: a fairer die, but a patchwork to paint."""

from __future__ import annotations

import itertools

import numpy as np

from fab.core.progress import Progress, silent
from fab.geometry.arrays import Floats, Ints
from fab.grouping.exact import improve
from fab.grouping.face_graph import FaceGraph, Grouping

_NEAR_MATCHES = 8
_TRADES_TRIED = 20


def scattered_search(
    face_graph: FaceGraph, start: Grouping, steps: int, progress: Progress = silent
) -> Grouping:
    """A grouping no worse than `start`: faces are traded, then the exact search takes over."""
    owners = start.owners
    while any(_trade(face_graph, owners, *pair) for pair in _pairs(_levels(face_graph, owners))):
        pass
    # With the heaviest faces first, the search soon learns that a region is overfull.
    order = np.argsort(-face_graph.counts, kind="stable")
    everywhere = list(itertools.combinations(range(len(order)), 2))
    columns = face_graph.columns[:, order]
    loose = FaceGraph.of(columns, everywhere, face_graph.sides, face_graph.shares)
    best = improve(loose, loose.grouping(owners[order]), steps, progress)
    return face_graph.grouping(best.owners[np.argsort(order)], best.proven)


def _levels(face_graph: FaceGraph, owners: Ints) -> Floats:
    return face_graph.totals(owners) / face_graph.widths


def _pairs(levels: Floats) -> list[tuple[int, int]]:
    """Each pair of regions, the higher first, from the widest gap to the narrowest."""
    pairs = itertools.combinations(np.argsort(-levels, kind="stable").tolist(), 2)
    return sorted(pairs, key=lambda pair: levels[pair[1]] - levels[pair[0]])


def _trade(face_graph: FaceGraph, owners: Ints, higher: int, lower: int) -> bool:
    """Swap up to two faces for up to two, if that brings the two regions' levels closer."""
    totals = face_graph.table_totals(owners)
    high_width, low_width = face_graph.widths[[higher, lower]]
    # On each table, the gap between the levels times both widths; and how much one roll closes.
    gaps = (totals[:, higher] * low_width - totals[:, lower] * high_width).astype(float)
    closing = high_width + low_width
    (given, gifts), (taken, takings) = (_handfuls(face_graph, owners, r) for r in (higher, lower))
    # With one table the best match is next to the ideal count. With more, it is only near it.
    reach = 1 if len(totals) == 1 else _NEAR_MATCHES
    ideal = np.searchsorted(takings.sum(axis=1), gifts.sum(axis=1) - gaps.sum() / closing)
    matches = np.clip(ideal + np.arange(-reach, reach)[:, None], 0, len(takings) - 1)
    moved = gifts - takings[matches]
    squares = ((gaps - closing * moved) ** 2).sum(axis=-1)
    ranked = np.argsort(squares, axis=None, kind="stable")[:_TRADES_TRIED]
    for match, gift in zip(*np.unravel_index(ranked, squares.shape), strict=True):
        if squares[match, gift] >= (gaps**2).sum():
            break
        traded = owners.copy()
        traded[given[gift]], traded[taken[matches[match, gift]]] = lower, higher
        every_side_has_a_face = len(np.unique(traded)) == face_graph.sides
        if every_side_has_a_face and face_graph.spread(traded) <= face_graph.spreads(totals):
            owners[:] = traded
            return True
    return False


def _handfuls(face_graph: FaceGraph, owners: Ints, region: int) -> tuple[list[list[int]], Ints]:
    """Every choice of none, one or two of a region's faces, lightest first, and (n, c) counts."""
    faces, counts = np.flatnonzero(owners == region).tolist(), face_graph.counts.tolist()
    choices = (list(c) for size in range(3) for c in itertools.combinations(faces, size))
    ranked = sorted(choices, key=lambda choice: (sum(counts[face] for face in choice), choice))
    return ranked, np.array([face_graph.columns[:, choice].sum(axis=1) for choice in ranked])
