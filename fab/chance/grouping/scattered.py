"""Grouping without regard to which faces touch: a fairer die, but a patchwork to paint."""

from __future__ import annotations

import itertools

import numpy as np

from fab.chance.grouping.exact import improve
from fab.chance.grouping.faces import FaceGraph, Grouping
from fab.geometry.arrays import Floats, Ints
from fab.progress import Progress, silent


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
    loose = FaceGraph.of(face_graph.counts[order], everywhere, face_graph.sides, face_graph.shares)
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
    levels = _levels(face_graph, owners)
    high_total, low_total = face_graph.totals(owners)[[higher, lower]]
    high_width, low_width = face_graph.widths[[higher, lower]]
    # The gap between the levels, times both widths, and how much of it one roll closes.
    gap, closing = high_total * low_width - low_total * high_width, high_width + low_width
    (given, gifts), (taken, takings) = (_handfuls(face_graph, owners, r) for r in (higher, lower))
    above = np.searchsorted(takings, gifts - gap / closing)
    matches = np.clip([above - 1, above], 0, len(takings) - 1)
    moved = gifts - takings[matches]
    # A narrow region can overshoot so far as to widen the spread.
    within = (high_total - moved) / high_width >= levels.min()
    within &= ((low_total + moved) / low_width <= levels.max()) & (moved < high_total)
    gaps = np.where(within, np.abs(gap - closing * moved), gap)
    side, gift = np.unravel_index(gaps.argmin(), gaps.shape)
    if gaps[side, gift] >= gap:
        return False
    owners[given[gift]], owners[taken[matches[side, gift]]] = lower, higher
    return True


def _handfuls(face_graph: FaceGraph, owners: Ints, region: int) -> tuple[list[list[int]], Ints]:
    """Every choice of none, one or two of a region's faces, and its count, the lightest first."""
    faces, counts = np.flatnonzero(owners == region).tolist(), face_graph.counts.tolist()
    choices = (list(c) for size in range(3) for c in itertools.combinations(faces, size))
    ranked = sorted((sum(counts[face] for face in choice), choice) for choice in choices)
    return [choice for _, choice in ranked], np.array([count for count, _ in ranked])
