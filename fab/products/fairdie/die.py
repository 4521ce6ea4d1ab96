"""A finished design: a blank and its regions, and how they were come by."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.geometry.arrays import Floats, Ints, Regions
from fab.grouping import fairness
from fab.grouping.face_graph import FaceGraph, Grouping, owners_of
from fab.probability.statistics.chi_square import chi_square_tail
from fab.products.fairdie import messages
from fab.products.fairdie.blank import own_blank
from fab.products.fairdie.preset_regions import ready_made
from fab.products.fairdie.printing.printed_die import PrintedDie
from fab.products.fairdie.roll_data import Evidence, simulated_rolls
from fab.products.fairdie.search import Search, search
from fab.products.fairdie.spec import FairDieSpec

# Two groupings whose worst sides differ by less than this are as good as each other.
_AS_GOOD = 0.005


@dataclass(frozen=True)
class Tuning:
    """The worst side's error on the worst table before, and the farthest a corner moved, in mm."""

    worst_before: float
    moved: float


@dataclass(frozen=True)
class FairDie:
    """A die has a region for each result. Of its `sides`, those with one label are one result.

    search: None where the regions were ready made. For a tuned die, of the shape as it was.
    checked: whether there were ready-made regions, which the user's rolls could have overturned.
    """

    spec: FairDieSpec
    evidence: Evidence
    sides: int
    grouping: Grouping
    search: Search | None = None
    checked: bool = False
    tuning: Tuning | None = None

    @cached_property
    def odds(self) -> dict[str, Fraction]:
        """The chance that each result is meant to have."""
        return self.spec.odds_for(self.sides)

    @cached_property
    def shares(self) -> Floats:
        return np.array(list(self.odds.values()), dtype=float)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.odds)

    @property
    def even(self) -> bool:
        """Whether every result is meant to be equally likely."""
        return len(set(self.odds.values())) == 1

    @property
    def kept(self) -> str:
        """Where the regions come from."""
        if self.tuning:
            return "tuned"
        if self.search:
            return self.search.kept
        if self.evidence.blank.exact:
            return "symmetric"
        return "given" if self.spec.regions else "stored"

    @property
    def fitted(self) -> bool:
        """Whether the regions were fitted to the evidence's rolls."""
        return self.search is not None and self.kept not in ("tuned", "stored")

    @cached_property
    def face_graph(self) -> FaceGraph:
        return self.evidence.face_graph(list(self.odds.values()))

    @property
    def counted(self) -> Floats:
        """Each result's share of the evidence's rolls."""
        return np.asarray(self.face_graph.totals(self.grouping.owners) / self.evidence.counts.sum())

    @property
    def worst_as_counted(self) -> float:
        """The worst side's error in the evidence's rolls, on their worst table."""
        return self.worst_in(self.evidence.columns)

    def worst_in(self, columns: Ints) -> float:
        """The worst side's error in any row of (c, f) counts."""
        chances = columns @ fairness.members(self.grouping) / columns.sum(axis=1, keepdims=True)
        return float(np.abs(chances / self.shares - 1).max())

    @cached_property
    def noise(self) -> float:
        """The error that luck alone gives the worst side in so many rolls; 0 if that is unknown."""
        total = self.evidence.total
        return fairness.noise(len(self.odds), total, self.grouping.shares) if total else 0.0

    @property
    def rolls_needed(self) -> int:
        """How many it takes to group this die well."""
        return fairness.rolls_needed(len(self.odds), shares=self.grouping.shares)

    @cached_property
    def by_own_rolls(self) -> fairness.Estimate:
        """Each result's chance by the evidence's rolls, allowing that it may be fitted to them."""
        if self.evidence.total is None:
            return fairness.from_shares(self.grouping, self.evidence.counts)
        anywhere = _may_scatter(self.spec) or not self.fitted
        return fairness.from_own_tally(self.face_graph, self.grouping, anywhere)

    @cached_property
    def printed(self) -> PrintedDie:
        spec, owners = self.spec, self.grouping.owners
        pictures, numbered = spec.pictures_for(self.sides), spec.calibrate or spec.universal
        return PrintedDie(spec, self.evidence.shape, owners, self.labels, pictures, numbered)


def grouped(spec: FairDieSpec, evidence: Evidence, sides: int, progress: Progress) -> FairDie:
    """Ready-made regions give way only where the user's rolls lead to fairer ones."""
    face_graph = evidence.face_graph(list(spec.odds_for(sides).values()))

    def searched() -> FairDie:
        _require_a_face_for_each(spec.odds_for(sides), evidence)
        settings = spec.model_copy(update={"scattered": _may_scatter(spec)})
        found = search(face_graph, settings, progress)
        return FairDie(spec, evidence, sides, found.grouping, found)

    if not (regions := ready_made(spec, evidence.blank, sides)):
        return searched()
    if evidence.rolls is None:
        return FairDie(spec, evidence, sides, Grouping(regions, 0, True, face_graph.shares))
    kept = FairDie(spec, evidence, sides, _grouping(face_graph, regions), checked=evidence.given)
    if evidence.given and not (evidence.tallied or spec.regions or evidence.blank.exact):
        return _fairer(searched(), kept)
    if evidence.given and not evidence.blank.exact and shown_unfair(kept):
        refitted = replace(searched(), checked=True)
        # The tally's luck may have made the old regions look worse, by about its noise.
        if refitted.by_own_rolls.worst < kept.worst_as_counted - kept.noise:
            return refitted
    return kept


def _fairer(found: FairDie, stored: FairDie) -> FairDie:
    """A search on simulated rolls may fit their luck, or their one table, and be the worse for it.

    The rolls that come with the shape decide, unless the user's show something that those do not.
    """
    tables = stored.evidence.fresh
    assert found.search and tables is not None
    if set(found.grouping.regions) == set(stored.grouping.regions):
        return replace(found, grouping=replace(found.grouping, regions=stored.grouping.regions))
    known = stored.worst_in(tables)
    news = stored.worst_as_counted > known + fairness.GOOD_ENOUGH / 2 + 3 * stored.noise
    as_good = found.worst_in(tables) < known + _AS_GOOD
    if found.grouping.spread <= stored.grouping.spread and (news or as_good):
        return found
    tried = found.search.found | {"stored": stored.grouping}
    search = replace(found.search, found=tried, kept="stored", grouping=stored.grouping)
    return replace(found, grouping=stored.grouping, search=search)


def shown_unfair(die: FairDie) -> bool:
    """Whether the rolls show, beyond luck, that regions which were not fitted to them are off."""
    if not die.evidence.total or die.worst_as_counted < fairness.GOOD_ENOUGH:
        return False
    counted = die.face_graph.table_totals(die.grouping.owners)
    expected = np.outer(counted.sum(axis=1), die.shares)
    statistic = ((counted - expected) ** 2 / expected).sum()
    return bool(chi_square_tail(statistic, counted.size - len(counted)) < fairness.CONTRADICTION)


def tuned(die: FairDie, worst_before: float, progress: Progress) -> FairDie:
    from fab.grouping.tuning.tuner import tune

    spec, shares = die.spec, [float(chance) for chance in die.odds.values()]
    level = tune(
        die.evidence.shape, shares, spec.seed, spec.scattered, progress, rounding=spec.round
    )
    shape, regions, counts, moved = level.shape, level.regions, level.counts, level.moved
    # The tuner's last rolls came after the shape and the regions were fixed, so they are fresh.
    rolls, file = simulated_rolls(spec, shape, counts, "tuned")
    evidence = Evidence(own_blank(shape), rolls, file=file, fresh=counts)
    grouping = _grouping(evidence.face_graph(list(die.odds.values())), regions)
    return FairDie(
        spec, evidence, die.sides, grouping, die.search, tuning=Tuning(worst_before, moved)
    )


def _require_a_face_for_each(odds: dict[str, Fraction], evidence: Evidence) -> None:
    """Every result has a face, so none can be much rarer than the rarest face."""
    rarest, least = min(odds, key=odds.__getitem__), evidence.counts.min() / evidence.counts.sum()
    if least > 2 * odds[rarest]:
        problem = messages.SIDE_TOO_RARE(
            label=rarest, one_in=float(1 / odds[rarest]), face_one_in=1 / least
        )
        raise InputError(problem, key="odds")


def _may_scatter(spec: FairDieSpec) -> bool:
    """Regions on a card need not touch."""
    return spec.scattered or spec.universal


def _grouping(face_graph: FaceGraph, regions: Regions) -> Grouping:
    """With the regions in the order that they have."""
    return replace(face_graph.grouping(owners_of(regions)), regions=regions)
