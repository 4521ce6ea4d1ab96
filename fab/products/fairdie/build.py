"""Builds `fab fairdie`: a die, or a set of dice, ready to print."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from fab.core.jit import report_compiling
from fab.core.progress import Progress, stages
from fab.core.result import Result
from fab.core.wording import _
from fab.inputs.roll_files import read_rolls
from fab.printing.printed_die import check_printable
from fab.products.fairdie.blank import Blank
from fab.products.fairdie.label_fit import choose_legible_blanks
from fab.products.fairdie.spec import FairDieSpec
from fab.products.fairdie.tabletop import TabletopModel, design_tabletop, export_tabletop
from fab.products.model import Model

if TYPE_CHECKING:
    from fab.products.fairdie.die import FairDie
    from fab.render.raster import Facet


@dataclass(frozen=True)
class FairDieModel(Model):
    """One die, or a set, with its faces grouped. `export` assesses it, and tunes it if asked."""

    dice: list[FairDie]

    @property
    def odds(self) -> Mapping[str, Fraction | float]:
        """The first die's chances: exact by symmetry, or each result's share of its rolls."""
        die = self.dice[0]
        if die.roll_data.rolls is None:
            return die.odds
        return dict(zip(die.labels, die.counted.tolist(), strict=True))

    @property
    def odds_note(self) -> str:
        die, which = self.dice[0], []
        if len(self.dice) > 1:
            count = len(self.dice)
            which = [_("For the d{sides}, the first of {count}.", sides=die.sides, count=count)]
        if die.roll_data.rolls is None:
            basis = _("Exact by symmetry, for a perfect print.")
        else:
            basis = _("Each side's share of the rolls.")
        caution = _("A real die is less even than this: the report says by how much.")
        return " ".join([*which, basis, caution])

    @property
    def facets(self) -> list[Facet]:
        from fab.printing import pictures

        die = self.dice[0].printed
        return pictures.painted_faces(die, die.spools(die.keys.filaments))

    @property
    def picture(self) -> Markup:
        from fab.printing import pictures

        die = self.dice[0].printed
        portrait = pictures.draw_painted(die, spools=die.spools(die.keys.filaments))
        return portrait.tag(_("The die, as a player sees it"))


def design(spec: FairDieSpec, progress: Progress) -> Model:
    """Choose each die's blank, gather its rolls and group its faces."""
    if spec.is_tabletop:
        return design_tabletop(spec)
    by_sides = choose_legible_blanks(spec)
    by_blank = {b: [s for s in by_sides if by_sides[s] is b] for b in by_sides.values()}
    shape = next(iter(by_blank)).shape
    given = read_rolls(spec.rolls, shape, spec.roll_settings) if spec.rolls else None
    for blank, counts in by_blank.items():
        _check(spec, blank, counts[-1])

    # These take a while to load, which a faulty file need not wait for.
    from fab.products.fairdie.die import group_faces
    from fab.products.fairdie.preset_regions import preset_regions
    from fab.products.fairdie.roll_data import gather_rolls

    dice = []
    rolling, *searching = stages(progress, 0 if given else 3, *[1] * len(by_sides))
    with report_compiling(progress):
        for blank, counts in by_blank.items():
            searched = not all(preset_regions(spec, blank, sides) for sides in counts)
            roll_data = gather_rolls(spec, blank, given, searched, rolling)
            dice += [group_faces(spec, roll_data, sides, searching.pop(0)) for sides in counts]
    return FairDieModel(dice)


def export(model: FairDieModel | TabletopModel, progress: Progress) -> Result:
    """Assess the dice in every condition, tune them if asked to, and make their files."""
    if isinstance(model, TabletopModel):
        return export_tabletop(model, progress)

    from fab.products.fairdie.condition_rolls import simulate_conditions
    from fab.products.fairdie.die import tune_die
    from fab.products.fairdie.fairness_assessment import Assessment
    from fab.products.fairdie.results import build_result

    spec, first = model.dice[0].spec, model.dice[0].roll_data
    rolls_now = (
        not (first.blank.stored or first.blank.exact) or spec.simulation.variations == "roll"
    )
    searching, rolling, tuning, rolling_again, writing = stages(
        progress, len(model.dice), 8 * rolls_now, 100 * spec.tune, spec.tune, len(model.dice)
    )
    each = zip(model.dice, stages(searching, *[1] * len(model.dice)), strict=True)
    with report_compiling(progress):
        dice = [_with_both_searches(die, stage) for die, stage in each]
        one_of_each = {die.roll_data.blank: die for die in dice}
        each_blank = zip(one_of_each.items(), stages(rolling, *[1] * len(one_of_each)), strict=True)
        condition_rolls = {
            blank: simulate_conditions(die, stage) for (blank, die), stage in each_blank
        }
        assessments = [Assessment(die, condition_rolls[die.roll_data.blank]) for die in dice]
        if spec.tune:
            die = tune_die(dice[0], assessments[0].worst, tuning)
            assessments = [Assessment(die, simulate_conditions(die, rolling_again))]
    return build_result(assessments, writing)


def _with_both_searches(die: FairDie, progress: Progress) -> FairDie:
    from fab.products.fairdie.search import add_genetic_search

    if not die.search:
        return die
    return replace(die, search=add_genetic_search(die.search, die.face_graph, die.spec, progress))


def _check(spec: FairDieSpec, blank: Blank, sides: int) -> None:
    """Refuse what cannot be built, before any long work."""
    labels = tuple(spec.odds_for(sides))
    check_printable(spec, blank.shape, labels, spec.pictures_for(sides))
    if spec.tune:
        from fab.grouping.tuning.tuner import check_tunable

        check_tunable(blank.shape, len(labels))
