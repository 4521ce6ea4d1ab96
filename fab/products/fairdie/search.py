"""Runs the searches that were asked for, and keeps the best grouping.

Each search is imported as it runs, so that a ready-made die need not wait for numba.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from fab.core.progress import Progress, silent, stages
from fab.grouping.face_graph import FaceGraph, Grouping
from fab.products.fairdie.spec import FairDieSpec

if TYPE_CHECKING:
    from fab.grouping.genetic import GeneticResult


@dataclass(frozen=True)
class SearchResults:
    """What each search found, and which grouping was kept.

    Attributes:
        found: By the search's name. None where the exact search gave up with nothing.
    """

    found: dict[str, Grouping | None]
    kept: str
    grouping: Grouping
    evolution: GeneticResult | None


def run_searches(
    face_graph: FaceGraph, spec: FairDieSpec, progress: Progress = silent
) -> SearchResults:
    """Run the searches. After a proof, the genetic one is left to `add_genetic_search`."""
    from fab.grouping.exact import exact_search
    from fab.grouping.genetic import genetic_search
    from fab.grouping.scattered import scattered_search

    found: dict[str, Grouping | None] = {}
    exact = evolution = None
    proving, breeding, scattering = stages(progress, 1, 1, spec.scattered)
    if spec.search != "genetic":
        exact = found["exact"] = exact_search(face_graph, spec.exact.steps, proving)
    if not exact or (spec.search == "both" and not exact.proven):
        evolution = genetic_search(face_graph, spec.genetic, spec.seed, breeding)
        found["genetic"] = evolution.grouping
    kept, best = min(
        ((name, grouping) for name, grouping in found.items() if grouping),
        key=lambda entry: (
            entry[1].spread,
            not entry[1].proven,
            face_graph.total_distance(entry[1].owners),
        ),
    )
    if spec.scattered:
        kept, best = "scattered", scattered_search(face_graph, best, spec.exact.steps, scattering)
        found[kept] = best
    return SearchResults(found, kept, best, evolution)


def add_genetic_search(
    done: SearchResults, face_graph: FaceGraph, spec: FairDieSpec, progress: Progress
) -> SearchResults:
    """Run the genetic search for the report, if it was asked for and has not run yet."""
    from fab.grouping.genetic import genetic_search

    if done.evolution or spec.search != "both":
        return done
    exact = done.found["exact"]
    assert exact and exact.proven
    evolution = genetic_search(face_graph, spec.genetic, spec.seed, progress, exact.spread)
    found = {"exact": exact, "genetic": evolution.grouping} | done.found
    return replace(done, found=found, evolution=evolution)
