"""From the limits to the strongest ring that can be found, and whether it is proved the best."""

from dataclasses import dataclass
from fractions import Fraction

from fab.core.progress import Progress, silent, stages
from fab.probability.dice.search.annealing import anneal
from fab.probability.dice.search.exhaustive import allowed_dice, best_listed
from fab.probability.dice.search.limits import DiceRing, SetLimits, weakest_link
from fab.probability.dice.search.ordering import best_ordering


@dataclass(frozen=True)
class FoundSet:
    """`ring` is None if no set was found; `proven` then says that there is none.

    `bound` is a weakest link that no set can exceed, whatever its numbers, if one was proved.
    """

    ring: DiceRing | None
    proven: bool
    bound: Fraction | None

    @property
    def weakest(self) -> Fraction | None:
        return None if self.ring is None else weakest_link(self.ring)


def find_set(limits: SetLimits, progress: Progress = silent) -> FoundSet:
    ordering, listing, annealing = stages(progress, 1, 1, 2)
    ordering("Trying every order of the faces", 0)
    free, whole = best_ordering(limits)
    bound = weakest_link(free) if whole else None
    found = [free] if limits.allows(free) else []
    if found and whole:
        return FoundSet(free, True, bound)
    if (dice := allowed_dice(limits)) is not None:
        listing("Trying every die", 0)
        ring, whole = best_listed(limits, dice, bound or Fraction(1))
        if whole:
            return FoundSet(ring, True, bound)
        found += [ring] if ring else []
    if ring := anneal(limits, annealing):
        found.append(ring)
    if not found:
        return FoundSet(None, False, bound)
    ring = max(found, key=weakest_link)
    return FoundSet(ring, weakest_link(ring) == bound, bound)
