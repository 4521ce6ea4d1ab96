"""`fab fairdie`: from a spec to a die, or a set of dice, ready to print."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from fab.core.jit import report_compiling
from fab.core.progress import Progress, stages
from fab.core.result import Result
from fab.inputs.roll_files import read_rolls
from fab.products.fairdie.blank import Blank, blanks
from fab.products.fairdie.printing.printed_die import check_printable
from fab.products.fairdie.spec import FairDieSpec
from fab.products.model import Model

if TYPE_CHECKING:
    from fab.products.fairdie.die import FairDie
    from fab.render.raster import Facet


@dataclass(frozen=True)
class FairDieModel(Model):
    """One die, or a set, as grouped. `export` judges them, and tunes if asked to."""

    dice: list[FairDie]

    @property
    def odds(self) -> Mapping[str, Fraction | float]:
        """Of the first die: exact by symmetry, or each result's share of its rolls."""
        die = self.dice[0]
        if die.evidence.rolls is None:
            return die.odds
        return dict(zip(die.labels, die.counted.tolist(), strict=True))

    @property
    def odds_note(self) -> str:
        basis = "Each side's share of the rolls."
        if self.dice[0].evidence.rolls is None:
            basis = "Exact by symmetry, for a perfect print."
        if len(self.dice) > 1:
            basis = f"For the d{self.dice[0].sides}, the first of {len(self.dice)}. {basis}"
        return f"{basis} A real die is less even than this: the report says by how much."

    @property
    def facets(self) -> list[Facet]:
        from fab.products.fairdie import pictures

        die = self.dice[0].printed
        return pictures.painted_faces(die, die.spools(die.keys.filaments))

    @property
    def picture(self) -> Markup:
        from fab.products.fairdie import pictures

        die = self.dice[0].printed
        portrait = pictures.portrait(die, spools=die.spools(die.keys.filaments))
        return portrait.tag("The die, as a player sees it")


def design(spec: FairDieSpec, progress: Progress) -> FairDieModel:
    by_sides = blanks(spec)
    by_blank = {b: [s for s in by_sides if by_sides[s] is b] for b in by_sides.values()}
    given = read_rolls(spec.rolls, next(iter(by_blank)).shape) if spec.rolls else None
    for blank, counts in by_blank.items():
        _check(spec, blank, counts[-1])

    # These take a while to load, which a faulty file need not wait for.
    from fab.products.fairdie.die import grouped
    from fab.products.fairdie.preset_regions import ready_made
    from fab.products.fairdie.roll_data import gather

    dice = []
    rolling, *searching = stages(progress, 0 if given else 3, *[1] * len(by_sides))
    with report_compiling(progress):
        for blank, counts in by_blank.items():
            searched = not all(ready_made(spec, blank, sides) for sides in counts)
            evidence = gather(spec, blank, given, searched, rolling)
            dice += [grouped(spec, evidence, sides, searching.pop(0)) for sides in counts]
    return FairDieModel(dice)


def export(model: FairDieModel, progress: Progress) -> Result:
    from fab.products.fairdie.die import tuned
    from fab.products.fairdie.fairness_assessment import Judgement
    from fab.products.fairdie.results import result_of
    from fab.products.fairdie.survey import surveyed

    spec, first = model.dice[0].spec, model.dice[0].evidence
    rolls_now = (
        not (first.blank.stored or first.blank.exact) or spec.simulation.variations == "roll"
    )
    breeding, rolling, tuning, rolling_again, writing = stages(
        progress, len(model.dice), 8 * rolls_now, 100 * spec.tune, spec.tune, len(model.dice)
    )
    each = zip(model.dice, stages(breeding, *[1] * len(model.dice)), strict=True)
    with report_compiling(progress):
        dice = [_with_both_searches(die, stage) for die, stage in each]
        one_of_each = {die.evidence.blank: die for die in dice}
        each_blank = zip(one_of_each.items(), stages(rolling, *[1] * len(one_of_each)), strict=True)
        surveys = {blank: surveyed(die, stage) for (blank, die), stage in each_blank}
        judged = [Judgement(die, surveys[die.evidence.blank]) for die in dice]
        if spec.tune:
            die = tuned(dice[0], judged[0].worst, tuning)
            judged = [Judgement(die, surveyed(die, rolling_again))]
    return result_of(judged, writing)


def _with_both_searches(die: FairDie, progress: Progress) -> FairDie:
    from fab.products.fairdie.search import compared

    if not die.search:
        return die
    return replace(die, search=compared(die.search, die.face_graph, die.spec, progress))


def _check(spec: FairDieSpec, blank: Blank, sides: int) -> None:
    """Refuse what cannot be built, before any long work."""
    labels = tuple(spec.odds_for(sides))
    check_printable(spec, blank.shape, labels, spec.pictures_for(sides))
    if spec.tune:
        from fab.grouping.tuning.tuner import check_tunable

        check_tunable(blank.shape, len(labels))
