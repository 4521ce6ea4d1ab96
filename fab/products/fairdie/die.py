"""A finished design: a shape, its regions, and what is known of their chances."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from fab.chance.grouping.faces import Grouping, owners_of
from fab.chance.grouping.fairness import Estimate
from fab.chance.rolling.simulator import Stream
from fab.chance.rolling.throw import SURFACES
from fab.geometry.shape import Shape
from fab.products.fairdie.evidence import Evidence, own_rolls
from fab.products.fairdie.printed import PrintedDie
from fab.products.fairdie.search import Search, search
from fab.products.fairdie.spec import FairDieSpec
from fab.progress import Progress


@dataclass(frozen=True)
class Tuning:
    """The worst side's error before tuning, and the farthest that a corner moved, in mm."""

    worst_before: float
    moved: float


@dataclass(frozen=True)
class FairDie:
    """For a tuned die, `search` is of the shape as it was before."""

    spec: FairDieSpec
    evidence: Evidence
    search: Search
    grouping: Grouping
    tuning: Tuning | None = None

    @property
    def sides(self) -> int:
        return len(self.grouping.regions)

    @property
    def kept(self) -> str:
        return "tuned" if self.tuning else self.search.kept

    @property
    def labels(self) -> tuple[str, ...]:
        return self.spec.labels_for(self.sides)

    @cached_property
    def printed(self) -> PrintedDie:
        spec, owners = self.spec, self.grouping.owners
        return PrintedDie(
            spec, self.evidence.shape, owners, self.labels, spec.pictures, spec.calibrate
        )

    @property
    def shape(self) -> Shape:
        """The shape as it lies on the printer's bed."""
        return self.printed.shape

    @property
    def colours(self) -> list[str]:
        return self.printed.colours

    @cached_property
    def estimate(self) -> Estimate:
        return self.evidence.estimate(self.grouping, self.spec.scattered)


def grouped(spec: FairDieSpec, evidence: Evidence, sides: int, progress: Progress) -> FairDie:
    found = search(evidence.face_graph(sides), spec, progress)
    return FairDie(spec, evidence, found, found.grouping)


def tuned(die: FairDie, progress: Progress) -> FairDie:
    from fab.chance.grouping.tuning import tune

    spec, throw = die.spec, SURFACES[die.spec.simulation.surface]
    level = tune(die.evidence.shape, die.sides, spec.seed, throw, spec.scattered, progress)
    # The tuner's last rolls came after the shape and the regions were fixed, so they are fresh.
    rolls, file = own_rolls(spec, level.shape, level.rolled, Stream.TUNED)
    evidence = Evidence(level.shape, rolls, rolls.counts, file)
    grouping = evidence.face_graph(die.sides).grouping(owners_of(level.regions))
    return FairDie(spec, evidence, die.search, grouping, Tuning(die.estimate.worst, level.moved))
