"""Finds the best grouping into connected regions, and proves it the best.

It runs branch and bound under a bound on the spread. The bound starts near a lower limit, widens by
half until a grouping fits, and then tightens with each one found.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Iterator

import numpy as np

from fab.core.progress import Progress, silent
from fab.core.wording import _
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


class _Search:
    """The state of the compiled search. The caller may tighten `bound` between groupings."""

    def __init__(self, face_graph: FaceGraph, steps: int, progress: Progress) -> None:
        self.face_graph, self.steps, self.progress = face_graph, steps, progress
        self.bound = 0
        self.finished = False
        self.position = np.zeros(2, np.int64)
        # The column with the most rolls goes first, since a bound leaves it the least room.
        order = np.argsort(-face_graph.columns.sum(axis=1), kind="stable")
        self.columns, widths = face_graph.columns[order] * face_graph.unit, face_graph.widths
        # The side that each bit stands for.
        self.sides = np.lexsort((-np.arange(face_graph.sides), widths))
        self.tables = np.zeros((branch_and_bound.ROLLS + len(self.columns), 64), np.int64)
        for face, counts in enumerate(self.columns.T):
            for row, count in enumerate(counts, branch_and_bound.ROLLS):
                self._set_entry(face, row, count)
            self._set_entry(face, branch_and_bound.TOUCHING, _bits(face_graph.graph[face]))
        for place, width in enumerate(widths[self.sides]):
            self._set_entry(place, branch_and_bound.WIDTH, width)
            self._set_entry(
                place, branch_and_bound.ALIKE, _bits(np.flatnonzero(widths[self.sides] == width))
            )

    def _set_entry(self, place: int, row: int, value: int) -> None:
        self.tables[row, branch_and_bound.slot(1 << place)] = value

    def groupings_within(self, bound: int) -> Iterator[tuple[int, Ints]]:
        """Yield the spread and the owners of each grouping within the bound."""
        plan, stack = branch_and_bound.initial_state(self.columns, self.face_graph.widths)
        faces, places = np.arange(self.columns.shape[1]), np.arange(len(self.sides))
        self.bound, self.position[DEPTH] = bound, 0
        while self.position[DEPTH] >= 0 and not self.out_of_steps:
            pause = min(self.steps, int(self.position[STEPS]) + _STEPS_PER_PAUSE)
            if branch_and_bound.depth_first_search(
                self.tables, plan, stack, self.position, self.bound, pause
            ):
                sides = self.sides[(plan[:, SIDE, None] >> places & 1).argmax(axis=1)]
                owners = sides[(plan[:, CHOSEN, None] >> faces & 1).argmax(axis=0)]
                yield self.face_graph.spread(owners), owners
            else:
                self.progress(_("Exact search"), int(self.position[STEPS]) / self.steps)
        self.finished = bool(self.position[DEPTH] < 0)

    @property
    def out_of_steps(self) -> bool:
        return bool(self.position[STEPS] >= self.steps)


def _bits(places: Iterable[int]) -> int:
    return sum(1 << int(place) for place in places)


def fairest_groupings(
    face_graph: FaceGraph, count: int, steps: int = DEFAULT_STEPS, progress: Progress = silent
) -> list[Grouping]:
    """Return the `count` fairest groupings, the best first; fewer if the steps run out."""
    if len(face_graph.counts) > MOST_FACES:
        return []
    search = _Search(face_graph, steps, progress)
    total = int(face_graph.columns.sum(axis=1).max())
    window = face_graph.least_spread + int(_FIRST_WINDOW * total / face_graph.sides)
    kept: list[tuple[int, int, list[int]]] = []
    while not search.out_of_steps:
        kept = min(_best_within(search, window, count), kept, key=lambda found: -len(found))
        if len(kept) == count or window >= face_graph.greatest_spread:
            break
        window = int(window * _WIDENING) + 1
    return [
        face_graph.to_grouping(np.array(owners), search.finished and spread == kept[0][0])
        for spread, _, owners in kept
    ]


def _best_within(search: _Search, window: int, count: int) -> list[tuple[int, int, list[int]]]:
    """Return the spread, total distance and owners of the best groupings in the window."""
    kept: list[tuple[int, int, list[int]]] = []
    ties = 0
    for spread, owners in search.groupings_within(window):
        bisect.insort(kept, (spread, search.face_graph.total_distance(owners), owners.tolist()))
        del kept[count:]
        if len(kept) == count:
            ties = ties + 1 if kept[-1][0] == search.bound else 0
            search.bound = kept[-1][0] - (ties >= _MOST_TIES)
    return kept


def exact_search(
    face_graph: FaceGraph, steps: int = DEFAULT_STEPS, progress: Progress = silent
) -> Grouping | None:
    """Return the fairest grouping, and of equally fair ones the most compact.

    If the steps run out, it is unproven or None.
    """
    return next(iter(fairest_groupings(face_graph, 1, steps, progress)), None)


def improve(
    face_graph: FaceGraph, best: Grouping, steps: int, progress: Progress = silent
) -> Grouping:
    """Return the fairest grouping that `steps` can find below `best`, however compact."""
    if best.proven or len(face_graph.counts) > MOST_FACES:
        return best
    search = _Search(face_graph, steps, progress)
    for _spread, owners in search.groupings_within(best.spread - 1):
        best = face_graph.to_grouping(owners)
        if best.proven:
            return best
        search.bound = best.spread - 1
    return face_graph.to_grouping(best.owners, search.finished)
