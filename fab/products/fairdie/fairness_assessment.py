"""How far a die is from its odds under every condition, and what is most to blame.

A side's error is its chance over the chance that it is meant to have, less 1.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fab.geometry.arrays import Floats
from fab.grouping import fairness
from fab.grouping.fairness import GOOD_ENOUGH, Estimate
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.roll_data import usual_table
from fab.products.fairdie.survey import Survey
from fab.simulation.throw import SURFACES

# No real table is quite one of the four, so beside a tally a simulation counts as no more rolls
# than this. Otherwise a long enough tally would always contradict it.
_TRUSTED_ROLLS = 50_000
_DRAWS = 2000


@dataclass(frozen=True)
class Judgement:
    die: FairDie
    survey: Survey

    @cached_property
    def agreement(self) -> float | None:
        """The p-value of the user's rolls, each column against the table that it is most like."""
        evidence = self.die.evidence
        if not evidence.given or evidence.total is None:
            return None
        trusted = [row * min(1, _TRUSTED_ROLLS / row.sum()) for row in self.survey.counts]
        each = [max(fairness.agreement(c, table) for table in trusted) for c in evidence.columns]
        return min(1.0, min(each) * len(each))  # Bonferroni's correction

    @property
    def contradicted(self) -> bool:
        return self.agreement is not None and self.agreement < fairness.CONTRADICTION

    @property
    def by_simulation(self) -> bool:
        """The simulator can judge only a die whose rolls are its own, or are like its own."""
        return not self.die.evidence.given or not (self.agreement is None or self.contradicted)

    @property
    def afresh(self) -> bool:
        """Whether `estimate` is the simulation's. A die fitted to a tally has the tally's."""
        return self.by_simulation and not (self.die.evidence.tallied and self.die.fitted)

    @property
    def exact(self) -> bool:
        return self.die.evidence.blank.exact and self.by_simulation

    @cached_property
    def estimate(self) -> Estimate:
        """Each side's chance on one table: `simulation.surface`, or that of the user's rolls."""
        return self._simulated[usual_table(self.die.spec)] if self.afresh else self.die.by_own_rolls

    @cached_property
    def errors(self) -> Floats:
        """(tables, sides) of a perfect print."""
        return np.asarray(self._errors(self._samples).mean(axis=1))

    @cached_property
    def tables(self) -> dict[str, float]:
        """The worst side's error on each table."""
        return dict(zip(SURFACES, self._worst(self._samples).tolist(), strict=True))

    @cached_property
    def misprints(self) -> dict[str, list[float]]:
        """For each fault of the print, the worst side's error on each table."""
        return {name: self._worst(chances).tolist() for name, chances in self._faulty.items()}

    @property
    def conditions(self) -> dict[str, float]:
        """For each table, and for each fault on its worst table, the worst side's error."""
        return self.tables | {name: max(errors) for name, errors in self.misprints.items()}

    @property
    def best(self) -> float:
        return min(self.tables.values())

    @property
    def worst(self) -> float:
        """On the worst table, for a perfect print."""
        return max(self.tables.values())

    @property
    def on_worst_table(self) -> Floats:
        """(n, sides) the chances that a perfect print may have there."""
        return np.asarray(self._samples[self._worst(self._samples).argmax()])

    @property
    def worst_printed(self) -> float:
        return max(self.conditions.values())

    @cached_property
    def unaltered(self) -> Judgement | None:
        """Of the same die without `size` and `round`, if they are in use."""
        before = self.survey.unaltered
        return Judgement(self.die, before) if before and self.by_simulation else None

    @cached_property
    def luck(self) -> float:
        """The error that the survey's rolls would show in the worst side of a flawless die."""
        noise = np.random.default_rng(0).standard_normal((_DRAWS, len(self._deviations)))
        return float(np.abs(noise * self._deviations).max(axis=1).mean())

    @cached_property
    def rolls_to_notice(self) -> int | None:
        """The rolls with which a chi-square test would catch the die in the worst condition."""
        errors = self._errors(np.concatenate([self._samples, *self._faulty.values()]))
        # The die is never taken for fairer than its rolls can show.
        hidden = np.broadcast_to(self._deviations, errors[:1].shape)
        return fairness.rolls_to_notice(np.concatenate([errors, hidden]), self.die.shares)

    @cached_property
    def too_few_rolls(self) -> bool:
        """Whether luck in the rolls that it was fitted to spoils the grouping."""
        die = self.die
        # More rolls are no help where the faces are too coarse to make use of them.
        return die.fitted and die.noise > max(GOOD_ENOUGH, die.worst_as_counted / 2)

    @cached_property
    def limit(self) -> str:
        """What causes the most error: `grouping`, `rolls`, `table` or `print`.

        It is `luck` where no cause stands out from the luck of the survey itself.
        """
        if self.contradicted and not self.die.fitted:
            return "print"  # the regions suit the shape, so it is this print that differs
        causes = {
            "luck": self.luck,
            "print": self.worst_printed - self.worst,
            "table": self.worst - self.best,
            "rolls" if self.too_few_rolls else "grouping": self.best - self.luck,
        }
        return max(causes, key=causes.__getitem__)

    @cached_property
    def _simulated(self) -> list[Estimate]:
        die = self.die
        if die.evidence.blank.exact:
            exact = die.shares
            return [Estimate(exact, exact[None], exact, exact, 0.0, die.grouping.shares)] * len(
                SURFACES
            )
        shape = die.evidence.shape
        return [fairness.from_fresh_rolls(shape, die.grouping, c) for c in self.survey.counts]

    @cached_property
    def _deviations(self) -> Floats:
        """(sides,) the standard deviation of each error that the survey finds."""
        return self._simulated[0].standard_errors / self.die.shares

    @cached_property
    def _samples(self) -> Floats:
        """(tables, n, sides) chances that a perfect print may have."""
        chances = np.array([estimate.samples for estimate in self._simulated])
        if self.by_simulation:
            return chances
        # The user's rolls say where the die stands, and the simulation what another table changes.
        usual = chances[usual_table(self.die.spec)]
        return _scaled(self.estimate.samples, chances, usual)

    @cached_property
    def _faulty(self) -> dict[str, Floats]:
        members, counts = fairness.members(self.die.grouping), self.survey.counts
        before = (counts @ members)[:, None]
        return {
            name: _scaled(self._samples, (counts * factors @ members)[:, None], before)
            for name, factors in self.survey.faults.items()
        }

    def _errors(self, chances: Floats) -> Floats:
        return np.round(chances / self.die.shares - 1, 7)  # so that an exact side is 0 off

    def _worst(self, chances: Floats) -> Floats:
        return np.asarray(np.abs(self._errors(chances)).max(axis=2).mean(axis=1))


def _scaled(chances: Floats, after: Floats, before: Floats) -> Floats:
    """The chances, changed as `before` changed into `after`."""
    moved = chances * (after + 1e-9) / (before + 1e-9)
    return np.asarray(moved / moved.sum(axis=-1, keepdims=True))
