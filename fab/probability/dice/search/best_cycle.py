"""Runs the three searches in turn, and stops as soon as one proves its answer the best."""

from dataclasses import dataclass
from fractions import Fraction

from fab.core.progress import Progress, silent, stages
from fab.core.wording import _
from fab.probability.dice.search.annealing import anneal
from fab.probability.dice.search.constraints import Constraints, DiceCycle, weakest_link
from fab.probability.dice.search.exhaustive import allowed_dice, best_cycle_among
from fab.probability.dice.search.ordering import best_ordering


@dataclass(frozen=True)
class SearchResult:
    """What a search found.

    Attributes:
        cycle: The best dice found, or None.
        proven: Whether it is certain that no cycle is better or, without one, that there is none.
        bound: A weakest link that no cycle can exceed whatever its faces, if one was proved.
    """

    cycle: DiceCycle | None
    proven: bool
    bound: Fraction | None

    @property
    def weakest(self) -> Fraction | None:
        return None if self.cycle is None else weakest_link(self.cycle)


def find_best_cycle(constraints: Constraints, progress: Progress = silent) -> SearchResult:
    """Search by the order of the faces, then among every allowed die, then by annealing."""
    ordering, listing, annealing = stages(progress, 1, 1, 2)
    ordering(_("Trying every order of the faces"), 0)
    unconstrained, complete = best_ordering(constraints)
    bound = weakest_link(unconstrained) if complete else None
    found = [unconstrained] if constraints.allows(unconstrained) else []
    if found and complete:
        return SearchResult(unconstrained, True, bound)
    if (dice := allowed_dice(constraints)) is not None:
        listing(_("Trying every die"), 0)
        cycle, complete = best_cycle_among(constraints, dice, bound or Fraction(1))
        if complete:
            return SearchResult(cycle, True, bound)
        found += [cycle] if cycle else []
    if cycle := anneal(constraints, annealing):
        found.append(cycle)
    if not found:
        return SearchResult(None, False, bound)
    cycle = max(found, key=weakest_link)
    return SearchResult(cycle, weakest_link(cycle) == bound, bound)
