"""Finds which winners change when several of each die are added up, as with Grime's dice."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.cycles import find_cycles
from fab.probability.dice.die import AnyDie
from fab.probability.dice.tournament import Cycle, Tournament


@dataclass(frozen=True)
class Reversal:
    """Two tournaments of the same dice in the same order: rolled once, and summed."""

    once: Tournament[AnyDie]
    summed: Tournament[AnyDie]

    @cached_property
    def _reversed(self) -> NDArray[np.bool_]:
        """(n, n): the row's die beats the column's alone, and loses to it when summed."""
        return self.once.beats & self.summed.beats.T

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Each pair whose winner changes, with the winner of a single roll first."""
        return [(a, b) for a, b in np.argwhere(self._reversed).tolist()]

    @cached_property
    def cycles(self) -> list[Cycle]:
        """The summed dice's cycles that run the other way for single dice, one of each length."""
        return find_cycles(Tournament(self.summed.dice, self._reversed | self._reversed.T)).examples

    def count_links_kept(self, cycle: Cycle) -> int:
        """Count the links of a cycle of single dice that still hold when the dice are summed."""
        return sum(bool(self.summed.beats[pair]) for pair in cycle.pairs)
