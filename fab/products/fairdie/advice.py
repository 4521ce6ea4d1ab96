"""What to tell the maker about a die, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from fab.core.errors import InputError
from fab.core.units import mm
from fab.geometry.symmetric_dice import SYMMETRIC_SIDES
from fab.grouping.face_graph import Grouping
from fab.grouping.fairness import GOOD_ENOUGH, from_fresh_rolls, noise
from fab.inputs.stored_dice import steady_name, steady_sides
from fab.products.fairdie.blank import OWN, STEADY, equal_parts, stored_blank, symmetric_blank
from fab.products.fairdie.die import FairDie, shown_unfair
from fab.products.fairdie.fairness_assessment import Judgement
from fab.products.fairdie.printing.numeral_layout import faces_named
from fab.products.fairdie.roll_data import Evidence, fresh_rolls, stored_counts
from fab.render.page import p_value, percent
from fab.simulation.conditions import SHORTFALL
from fab.simulation.spindles import rolls_like_a_wheel

# Rolls are far too few if this many times as many are needed.
_FAR = 10
# From here up, tenths of a percent are clutter.
_COARSE = 0.03
# Less than this rounds to 0.0%.
_UNSEEN = 0.0005

LIMITS = {
    "grouping": "the grouping",
    "table": "the table",
    "print": "the print",
    "rolls": "too few rolls",
    "luck": "too small to tell",
}


def span(low: float, high: float) -> str:
    """`1 to 7%`, `0.4 to 1.1%`, or `2.0%` where both ends look the same."""
    places = 0 if high >= _COARSE else 1
    first, last = f"{100 * low:.{1 if low < 0.005 else places}f}", f"{100 * high:.{places}f}"
    first, last = ("0" if end == "0.0" else end for end in (first, last))
    return f"{last}%" if first == last else f"{first} to {last}%"


def name(die: FairDie) -> str:
    """`steady d7`, `symmetric die of 11 results`."""
    kind = die.evidence.blank.kind
    what = f"d{die.sides}" if die.even or not die.spec.odds else f"die of {len(die.odds)} results"
    return f"{'tuned' if die.tuning else '' if kind == OWN else kind} {what}".strip()


def source(evidence: Evidence) -> str:
    """`100,000 simulated rolls`."""
    if (rolls := evidence.rolls) is None:
        return "its symmetry"
    kind = "simulated" if rolls.simulated else "tallied"
    if rolls.total is None:
        return f"shares of {kind} rolls, scaled to {int(rolls.counts.sum()):,}"
    tables = len(rolls.columns)
    return f"{rolls.total:,} {kind} rolls" + f" on {tables} tables" * (tables > 1)


def shape_by_fit(die: FairDie) -> str:
    """Which shape was taken for rolls that name none."""
    blank = die.evidence.blank
    if not (blank.by_fit and blank.stored):
        return ""
    shape = f"the {blank.kind} shape"
    if blank.kind == STEADY:
        first, last = min(blank.groupings), max(blank.groupings)
        shape = f"the shape of the steady d{first}" + f" to d{last}" * (last > first)
    return f"Your rolls name no shape. They fit {shape} best, so that is the one used."


def headline(judged: Sequence[Judgement], subject: str) -> str:
    """The range over the tables. `subject` is like `This classic d7 is`."""
    if all(each.exact for each in judged):
        return f"{subject} exactly fair by symmetry: 0% off, on every table."
    errors = span(min(each.best for each in judged), max(each.worst for each in judged))
    return f"{subject} {errors} off, by the table."


def what_printing_adds(judged: Sequence[Judgement]) -> str:
    """The faults of a print, and the rolls that it takes to notice the worst of all."""
    added = max(each.worst_printed - each.worst for each in judged)
    fault = "out of round" if all(each.die.printed.on_tip for each in judged) else "short"
    text = f"A print that is {SHORTFALL:g} mm {fault}, or has worn edges, adds "
    text += f"up to {percent(added)}." if added >= _UNSEEN else "nothing to the worst."
    if rolls := [each.rolls_to_notice for each in judged if each.rolls_to_notice]:
        text += f" At the worst, a player would need about {min(rolls):,} rolls to notice."
    return text


def alteration(judged: Sequence[Judgement]) -> str:
    """What `size` and `round` did."""
    before = [each.unaltered for each in judged if each.unaltered]
    if not before:
        return ""
    die = judged[0].die
    plain = f"At {mm(die.evidence.blank.original.size, 0)} with sharp edges, that would be "
    errors = span(min(each.best for each in before), max(each.worst for each in before))
    added = max(each.worst_printed - each.worst for each in before)
    text = f"{plain}{errors} off, and a print would add {percent(added)}."
    harm = max(each.worst for each in judged) - max(each.worst for each in before)
    tunable = len(judged) == 1 and not die.spec.universal
    return text + " `--tune` allows for the rounding." * bool(harm > GOOD_ENOUGH / 2 and tunable)


def limit(judged: Judgement) -> str:
    """What is most to blame."""
    die, tables = judged.die, judged.tables
    best, worst = min(tables, key=tables.__getitem__), max(tables, key=tables.__getitem__)
    return {
        "grouping": "The limit is the grouping: even on its best table, whole faces leave it "
        f"{percent(judged.best)} off.",
        "table": f"The limit is the table: {percent(judged.best)} on {best}, but "
        f"{percent(judged.worst)} on {worst}.",
        "print": "The limit is the print, so print it with care.",
        "rolls": f"The limit is too few rolls: it was grouped on {source(die.evidence)}, and "
        "fits their luck.",
        "luck": "No limit stands out from the luck of the simulated rolls, which alone would show "
        f"about {percent(judged.luck)}.",
    }[judged.limit]


def basis(judged: Judgement) -> str:
    """Where the figures come from, and how much of them is luck."""
    die = judged.die
    if judged.exact and die.spec.simulation.variations == "roll":
        rolls = fresh_rolls(die.spec, die.evidence.shape)
        luck = noise(len(die.odds), rolls, die.grouping.shares)
        return (
            f"Only the print's faults are simulated, by {rolls:,} rolls on each table, whose luck "
            f"alone would show about {percent(luck)}."
        )
    if judged.exact:
        return "Every face is like every other, so a perfect print needs no simulation."
    if not judged.by_simulation:
        allowing = "allowing for their luck" if die.evidence.total else "which flatter it"
        return (
            f"The figures are from your rolls, {allowing}; what another table changes is simulated."
        )
    rolls = int(float(f"{judged.survey.counts.sum(axis=1).mean():.3g}"))
    return (
        f"The figures are from {rolls:,} fresh simulated rolls on each table, whose luck alone "
        f"would show about {percent(judged.luck)}."
    )


def choices(judged: Sequence[Judgement]) -> str:
    """Which shape would be fairer."""
    die = judged[-1].die
    if die.evidence.blank.exact:
        if any(rolls_like_a_wheel(each.die.evidence.shape) for each in judged):
            return "Its faces are narrow, so it is fair only if it prints true."
        return "This is the fairest choice. The irregular `--shape steady` is the curious one."
    if equal_parts(die.odds.values()) not in SYMMETRIC_SIDES:
        return "" if die.tuning else "`--tune` moves the corners to come closer to these odds."
    fairest = _about_symmetric(judged)
    steady = [_steady_errors(each.die) for each in judged]
    worst = max(each.worst for each in judged)
    if not all(steady) or max(map(max, steady)) > worst - GOOD_ENOUGH / 2:
        return fairest
    errors = span(min(map(min, steady)), max(map(max, steady)))
    better = "`--shape steady`" + ", with no `--rolls`," * bool(die.spec.rolls)
    return f"{better} is a better choice, at {errors} off. {fairest}"


def _about_symmetric(judged: Sequence[Judgement]) -> str:
    text = (
        "The fairest choice is `--shape symmetric`, exact on every table; an irregular die is the "
        "curious one."
    )
    size = judged[0].die.evidence.shape.size
    counts = (equal_parts(each.die.odds.values()) for each in judged)
    solids = {parts: symmetric_blank(parts).sized(size).shape for parts in counts}
    if not (narrow := [parts for parts, solid in solids.items() if rolls_like_a_wheel(solid)]):
        return text
    which = " or ".join(f"d{parts}" for parts in narrow)
    return f"{text} But a symmetric {which} has narrow faces, and is fair only if it prints true."


def _steady_errors(die: FairDie) -> list[float]:
    """The worst side's error on each table of the steady die that could take this one's place."""
    ready = die.even and not die.spec.universal and die.sides in steady_sides()
    if not ready:
        return []
    blank = stored_blank(steady_name(die.sides)).sized(die.evidence.shape.size)
    counts, grouping = stored_counts(die.spec, blank), Grouping(blank.groupings[die.sides], 0)
    assert counts is not None
    return [from_fresh_rolls(blank.shape, grouping, row).worst for row in counts]


def regrouping(judged: Judgement) -> str:
    """For a real tally: whether to trust it over the simulation."""
    die = judged.die
    if die.checked:
        return _outcome_of_check(die)
    if not die.evidence.tallied or judged.agreement is None:
        return ""
    if judged.contradicted:
        return (
            f"Your rolls contradict the simulation ({p_value(judged.agreement)}), so "
            "regroup: paint the die by this guide."
        )
    return (
        f"Your rolls agree with the simulation ({p_value(judged.agreement)}), so there is no "
        "cause to regroup: paint by the guide that came with the calibration die, or run again "
        "without `--rolls`."
    )


def news_of_rolls(judged: Sequence[Judgement]) -> list[str]:
    """For a set: each die with ready-made regions that the user's rolls show to be off."""
    checked = [each.die for each in judged if each.die.checked]
    news = [_outcome_of_check(die) for die in checked if die.search or shown_unfair(die)]
    return news or ["Your rolls give no cause to regroup."] * bool(checked)


def _outcome_of_check(die: FairDie) -> str:
    what = f"the d{die.sides}"
    if die.search:
        then = "use the new card" if die.spec.universal else "paint the die by this guide"
        return f"Your rolls show that {what} was off as it was grouped, so regroup: {then}."
    if not shown_unfair(die):
        seen = f" So few can show only a side that is over {percent(2 * die.noise, 0)} off."
        return f"Your rolls give no cause to regroup, so {what} stays as it was." + seen * (
            die.noise > GOOD_ENOUGH
        )
    found = f"Your rolls show a side of {what} about {percent(die.worst_as_counted, 0)} off"
    if die.evidence.blank.exact:
        return f"{found}. The shape is fair, so the print is not: print it again, from the 3MF."
    remedy = f" Roll on, to about {die.rolls_needed:,}." * (die.noise > GOOD_ENOUGH)
    return f"{found}, but a grouping fitted to them would be no better, so it stays.{remedy}"


def shared_warnings(die: FairDie) -> Iterator[str]:
    """About the shape and its rolls, whatever the number of sides."""
    spec, evidence = die.spec, die.evidence
    yield from evidence.rolls.warnings if evidence.rolls else ()
    if len(unstable := np.flatnonzero(~evidence.shape.stable)):
        yield f"the die cannot rest on {faces_named(unstable)}"
    if spec.tune and spec.rolls:
        yield "tuning changes the shape, so the tuned die rests on simulation, not on your rolls"


def warnings(judged: Judgement) -> Iterator[str]:
    die, spec = judged.die, judged.die.spec
    yield from _fairness_warnings(judged)
    if die.search and spec.search == "exact" and "genetic" in die.search.found:
        from fab.grouping.branch_and_bound import MOST_FACES

        cause = "ran out of steps (raise exact.steps)"
        if die.evidence.shape.face_count > MOST_FACES:
            cause = f"takes up to {MOST_FACES} faces"
        yield f"the exact search {cause}, so the genetic search stood in"
    if rolls_like_a_wheel(die.evidence.shape):
        fault = "out of round" if die.printed.on_tip else "short"
        yield (
            f"the {name(die)} has such narrow faces that it is "
            f"{percent(judged.conditions['short'], 0)} off if it prints {SHORTFALL:g} mm {fault}: "
            "test the print, or choose a larger `size`"
        )
    if not (die.search or die.checked or die.tuning) and (spec.scattered or spec.search != "both"):
        idle = "scattered" if spec.scattered else "search"
        yield f"the regions of this die are ready made, so `{idle}` changes nothing"


def _fairness_warnings(judged: Judgement) -> Iterator[str]:
    die, total = judged.die, judged.die.evidence.total
    if total and judged.too_few_rolls:
        needed = die.rolls_needed
        yield (
            f"{total:,} rolls are {'far ' * (needed > _FAR * total)}too few for a d{die.sides}: "
            f"luck alone puts the worst side about {percent(die.noise, 0)} off, and it takes about "
            f"{needed:,} rolls to bring that to {GOOD_ENOUGH:.0%}"
        )
    # A ready-made die is as good as its shape allows, and its summary names the fairer choice.
    made_now = (die.fitted or die.tuning) and not die.checked
    if made_now and judged.estimate.worst > GOOD_ENOUGH + judged.luck:
        off = f"{percent(judged.estimate.worst)} off its {'fair ' * die.even}share"
        remedy = "use more rolls, or " * judged.too_few_rolls + _remedy(die)
        which = name(die) if die.spec.odds else f"d{die.sides}"
        yield f"the worst side of the {which} is about {off}: {remedy}"


def _remedy(die: FairDie) -> str:
    from fab.grouping.tuning.tuner import check_tunable

    exact = ", or use `shape: symmetric`" * (equal_parts(die.odds.values()) in SYMMETRIC_SIDES)
    if die.tuning:
        return f"tuning fell short, so try another `seed`{exact}"
    try:
        check_tunable(die.evidence.shape, len(die.odds))
    except InputError:
        return f"try other `sides`{exact}, since tuning cannot mend this shape"
    return f"try `tune`, which moves the corners to even it out{exact}"
