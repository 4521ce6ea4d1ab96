"""What changes when several of each die are rolled and added, as with Grime's dice."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.cycles import cycles
from fab.probability.dice.totals import AnyDie
from fab.probability.dice.tournament import Cycle, League


@dataclass(frozen=True)
class Reversal:
    """The same dice, in the same order: one of each, and several of each."""

    once: League[AnyDie]
    summed: League[AnyDie]

    @cached_property
    def _turned(self) -> NDArray[np.bool_]:
        """(n, n): the row's die beats the column's alone, and loses to it when summed."""
        return self.once.beats & self.summed.beats.T

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Each pair whose winner changes, with the winner of a single roll first."""
        return [(a, b) for a, b in np.argwhere(self._turned).tolist()]

    @cached_property
    def cycles(self) -> list[Cycle]:
        """One of each length, of the summed dice's cycles that run the other way for one die."""
        return cycles(self.summed.only(self._turned | self._turned.T)).examples

    def links_kept(self, cycle: Cycle) -> int:
        """How many links of a single roll's cycle still hold when the dice are summed."""
        return sum(bool(self.summed.beats[pair]) for pair in pairwise(cycle.dice + cycle.dice[:1]))
