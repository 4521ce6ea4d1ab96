"""The best grouping into regions of one piece, with proof: branch and bound, in widening bounds."""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Iterator

import numpy as np

from fab.core.progress import Progress, silent
from fab.geometry.arrays import Ints
from fab.grouping import branch_and_bound
from fab.grouping.branch_and_bound import CHOSEN, DEPTH, MOST_FACES, SIDE, STEPS
from fab.grouping.face_graph import FaceGraph, Grouping
from fab.grouping.settings import DEFAULT_STEPS

_STEPS_PER_PAUSE = 500_000
# Equal faces give countless equally fair groupings; this many are compared for compactness.
_MOST_TIES = 1000
_FIRST_WINDOW = 1 / 500  # of the mean level
_WIDENING = 1.5


class _Walk:
    """Yields each grouping's spread and owners, within a `bound` that the caller may tighten."""

    def __init__(self, face_graph: FaceGraph, steps: int, progress: Progress) -> None:
        self.face_graph, self.steps, self.progress = face_graph, steps, progress
        self.bound = 0
        self.finished = False
        self.at = np.zeros(2, np.int64)
        # The column with the most rolls goes first, since a bound leaves it the least room.
        order = np.argsort(-face_graph.columns.sum(axis=1), kind="stable")
        self.columns, widths = face_graph.columns[order] * face_graph.unit, face_graph.widths
        # The side that each bit stands for.
        self.sides = np.lexsort((-np.arange(face_graph.sides), widths))
        self.tables = np.zeros((branch_and_bound.ROLLS + len(self.columns), 64), np.int64)
        for face, counts in enumerate(self.columns.T):
            for row, count in enumerate(counts, branch_and_bound.ROLLS):
                self._enter(face, row, count)
            self._enter(face, branch_and_bound.TOUCHING, _bits(face_graph.graph[face]))
        for place, width in enumerate(widths[self.sides]):
            self._enter(place, branch_and_bound.WIDTH, width)
            self._enter(
                place, branch_and_bound.ALIKE, _bits(np.flatnonzero(widths[self.sides] == width))
            )

    def _enter(self, place: int, row: int, value: int) -> None:
        self.tables[row, branch_and_bound.slot(1 << place)] = value

    def within(self, bound: int) -> Iterator[tuple[int, Ints]]:
        plan, stack = branch_and_bound.start(self.columns, self.face_graph.widths)
        faces, places = np.arange(self.columns.shape[1]), np.arange(len(self.sides))
        self.bound, self.at[DEPTH] = bound, 0
        while self.at[DEPTH] >= 0 and not self.spent:
            pause = min(self.steps, int(self.at[STEPS]) + _STEPS_PER_PAUSE)
            if branch_and_bound.walk(self.tables, plan, stack, self.at, self.bound, pause):
                sides = self.sides[(plan[:, SIDE, None] >> places & 1).argmax(axis=1)]
                owners = sides[(plan[:, CHOSEN, None] >> faces & 1).argmax(axis=0)]
                yield self.face_graph.spread(owners), owners
            else:
                self.progress("Exact search", int(self.at[STEPS]) / self.steps)
        self.finished = bool(self.at[DEPTH] < 0)

    @property
    def spent(self) -> bool:
        return bool(self.at[STEPS] >= self.steps)


def _bits(places: Iterable[int]) -> int:
    return sum(1 << int(place) for place in places)


def fairest(
    face_graph: FaceGraph, count: int, steps: int = DEFAULT_STEPS, progress: Progress = silent
) -> list[Grouping]:
    """The `count` fairest groupings, the best first; fewer, or none, if the steps run out."""
    if len(face_graph.counts) > MOST_FACES:
        return []
    walk = _Walk(face_graph, steps, progress)
    total = int(face_graph.columns.sum(axis=1).max())
    window = face_graph.least_spread + int(_FIRST_WINDOW * total / face_graph.sides)
    kept: list[tuple[int, int, list[int]]] = []
    while not walk.spent:
        kept = min(_best_within(walk, window, count), kept, key=lambda found: -len(found))
        if len(kept) == count or window >= face_graph.greatest_spread:
            break
        window = int(window * _WIDENING) + 1
    return [
        face_graph.grouping(np.array(owners), walk.finished and spread == kept[0][0])
        for spread, _, owners in kept
    ]


def _best_within(walk: _Walk, window: int, count: int) -> list[tuple[int, int, list[int]]]:
    """The spread, sprawl and owners of the `count` best groupings whose spread is in the window."""
    kept: list[tuple[int, int, list[int]]] = []
    ties = 0
    for spread, owners in walk.within(window):
        bisect.insort(kept, (spread, walk.face_graph.sprawl(owners), owners.tolist()))
        del kept[count:]
        if len(kept) == count:
            ties = ties + 1 if kept[-1][0] == walk.bound else 0
            walk.bound = kept[-1][0] - (ties >= _MOST_TIES)
    return kept


def exact_search(
    face_graph: FaceGraph, steps: int = DEFAULT_STEPS, progress: Progress = silent
) -> Grouping | None:
    """The fairest grouping, and the most compact of equals; unproven or None if steps run out."""
    return next(iter(fairest(face_graph, 1, steps, progress)), None)


def improve(
    face_graph: FaceGraph, best: Grouping, steps: int, progress: Progress = silent
) -> Grouping:
    """The fairest grouping that `steps` can find below `best`, whatever its compactness."""
    if best.proven or len(face_graph.counts) > MOST_FACES:
        return best
    walk = _Walk(face_graph, steps, progress)
    for _, owners in walk.within(best.spread - 1):
        best = face_graph.grouping(owners)
        if best.proven:
            return best
        walk.bound = best.spread - 1
    return face_graph.grouping(best.owners, walk.finished)
