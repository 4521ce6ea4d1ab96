"""The sentences that tell a maker how fair a die is, for the summary and the page."""

from __future__ import annotations

from collections.abc import Sequence

from fab.core.units import mm
from fab.geometry.symmetric_dice import SYMMETRIC_SIDES
from fab.grouping.face_graph import Grouping
from fab.grouping.fairness import GOOD_ENOUGH, from_fresh_rolls, noise
from fab.inputs.stored_dice import steady_name, steady_sides
from fab.products.fairdie.blank import STEADY, equal_parts, stored_blank, symmetric_blank
from fab.products.fairdie.die import FairDie, shown_unfair
from fab.products.fairdie.fairness_assessment import Judgement
from fab.products.fairdie.roll_data import Evidence, fresh_rolls, stored_counts
from fab.render.page import p_value, percent
from fab.simulation.conditions import SHORTFALL
from fab.simulation.spindles import rolls_like_a_wheel

# From here up, tenths of a percent are clutter.
_COARSE_ERROR = 0.03
# Less than this rounds to 0.0%.
_LEAST_SHOWN = 0.0005

LIMITS = {
    "grouping": "the grouping",
    "table": "the table",
    "print": "the print",
    "rolls": "too few rolls",
    "luck": "too small to tell",
}
# By the kind of blank: the name of a die with equal sides, and of one with `odds`.
_NAMES = {
    "classic": ("classic d{}", "classic die of {} results"),
    "steady": ("steady d{}", "steady die of {} results"),
    "universal": ("universal d{}", "universal die of {} results"),
    "symmetric": ("symmetric d{}", "symmetric die of {} results"),
    "tuned": ("tuned d{}", "tuned die of {} results"),
    "own": ("d{}", "die of {} results"),
}
# By where it stands: the headline of an exact die, and of any other.
_HEADLINES = {
    "summary": (
        "This {name} is exactly fair by symmetry: 0% off, on every table.",
        "This {name} is {errors} off, by the table.",
    ),
    "page": (
        "This die is exactly fair by symmetry: 0% off, on every table.",
        "This die is {errors} off, by the table.",
    ),
    "tally": (
        "As it is grouped now, a perfect print is exactly fair by symmetry: 0% off, on every "
        "table.",
        "As it is grouped now, a perfect print is {errors} off, by the table.",
    ),
    "set": (
        "These {count} dice are exactly fair by symmetry: 0% off, on every table.",
        "These {count} dice are {errors} off, by the table.",
    ),
    "universal": (
        "The universal die is exactly fair by symmetry: 0% off, on every table.",
        "The universal die is {errors} off, by the table.",
    ),
}
# By whether the die prints on its tip, and then whether the faults add enough to show.
_PRINT_FAULTS = {
    (False, True): "A print that is {fault:g} mm short, or has worn edges, adds up to {added}.",
    (False, False): "A print that is {fault:g} mm short, or has worn edges, adds nothing to the "
    "worst.",
    (True, True): "A print that is {fault:g} mm out of round, or has worn edges, adds up to "
    "{added}.",
    (True, False): "A print that is {fault:g} mm out of round, or has worn edges, adds nothing to "
    "the worst.",
}


def percent_range(low: float, high: float) -> str:
    """Return `1 to 7%`, `0.4 to 1.1%`, or `2.0%` where both ends look the same."""
    places = 0 if high >= _COARSE_ERROR else 1
    first, last = f"{100 * low:.{1 if low < 0.005 else places}f}", f"{100 * high:.{places}f}"
    first, last = ("0" if end == "0.0" else end for end in (first, last))
    return f"{last}%" if first == last else f"{first} to {last}%"


def die_name(die: FairDie) -> str:
    """Return a name such as `steady d7` or `symmetric die of 11 results`."""
    equal, unequal = _NAMES["tuned" if die.tuning else die.evidence.blank.kind]
    if die.even or not die.spec.odds:
        return equal.format(die.sides)
    return unequal.format(len(die.odds))


def rolls_name(evidence: Evidence) -> str:
    """Return a name for what the faces were grouped on, such as `100,000 simulated rolls`."""
    if (rolls := evidence.rolls) is None:
        return "its symmetry"
    count, surfaces = rolls.total or int(rolls.counts.sum()), len(rolls.columns)
    if rolls.total is None:
        names = (
            "shares of simulated rolls, scaled to {:,}",
            "shares of tallied rolls, scaled to {:,}",
        )
    elif surfaces > 1:
        names = "{:,} simulated rolls on {} tables", "{:,} tallied rolls on {} tables"
    else:
        names = "{:,} simulated rolls", "{:,} tallied rolls"
    simulated, tallied = names
    return (simulated if rolls.simulated else tallied).format(count, surfaces)


def describe_identified_shape(die: FairDie) -> str:
    """Say which shape was taken for rolls that name none, if one was."""
    blank = die.evidence.blank
    if not (blank.by_fit and blank.stored):
        return ""
    if blank.kind != STEADY:
        fit = f"They fit the {blank.kind} shape best, so that is the one used."
    elif (first := min(blank.groupings)) == (last := max(blank.groupings)):
        fit = f"They fit the shape of the steady d{first} best, so that is the one used."
    else:
        fit = f"They fit the shape of the steady d{first} to d{last} best, so that is the one used."
    return _join("Your rolls name no shape.", fit)


def headline(judged: Sequence[Judgement], place: str) -> str:
    """Say how far off the dice are over all the surfaces. `place` is a key of `_HEADLINES`."""
    exact, inexact = _HEADLINES[place]
    text = exact if all(each.exact for each in judged) else inexact
    return text.format(name=die_name(judged[0].die), count=len(judged), errors=_errors(judged))


def describe_print_faults(judged: Sequence[Judgement]) -> str:
    """Say what the faults of a print add, and how many rolls it takes to notice the worst."""
    added, on_tip = _added_by_printing(judged), all(each.die.printed.on_tip for each in judged)
    text = _PRINT_FAULTS[on_tip, added >= _LEAST_SHOWN]
    rolls = min(filter(None, (each.rolls_to_notice for each in judged)), default=0)
    return _join(
        text.format(fault=SHORTFALL, added=percent(added)),
        f"At the worst, a player would need about {rolls:,} rolls to notice." if rolls else "",
    )


def describe_size_and_rounding(judged: Sequence[Judgement]) -> str:
    """Say how fair the dice would be without `size` and `round`, if either is in use."""
    before = [each.unaltered for each in judged if each.unaltered]
    if not before:
        return ""
    die = judged[0].die
    harm = max(each.worst for each in judged) - max(each.worst for each in before)
    worth_tuning = harm > GOOD_ENOUGH / 2 and len(judged) == 1 and not die.spec.universal
    return _join(
        f"At {mm(die.evidence.blank.original.size, 0)} with sharp edges, that would be "
        f"{_errors(before)} off, and a print would add {percent(_added_by_printing(before))}.",
        "`--tune` allows for the rounding." if worth_tuning else "",
    )


def describe_limit(judged: Judgement) -> str:
    """Say what causes the most error."""
    die, tables = judged.die, judged.tables
    best, worst = min(tables, key=tables.__getitem__), max(tables, key=tables.__getitem__)
    return {
        "grouping": "The limit is the grouping: even on its best table, whole faces leave it "
        f"{percent(judged.best)} off.",
        "table": f"The limit is the table: {percent(judged.best)} on {best}, but "
        f"{percent(judged.worst)} on {worst}.",
        "print": "The limit is the print, so print it with care.",
        "rolls": f"The limit is too few rolls: it was grouped on {rolls_name(die.evidence)}, and "
        "fits their luck.",
        "luck": "No limit stands out from the luck of the simulated rolls, which alone would show "
        f"about {percent(judged.luck)}.",
    }[judged.limit]


def describe_basis(judged: Judgement) -> str:
    """Say where the figures come from, and how much of them is luck."""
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
    if judged.by_simulation:
        rolls = int(float(f"{judged.survey.counts.sum(axis=1).mean():.3g}"))
        return (
            f"The figures are from {rolls:,} fresh simulated rolls on each table, whose luck alone "
            f"would show about {percent(judged.luck)}."
        )
    if die.evidence.total:
        return (
            "The figures are from your rolls, allowing for their luck; what another table changes "
            "is simulated."
        )
    return (
        "The figures are from your rolls, which flatter it; what another table changes is "
        "simulated."
    )


def suggest_shape(judged: Sequence[Judgement]) -> str:
    """Say which shape would be fairer."""
    die = judged[-1].die
    if die.evidence.blank.exact:
        if any(rolls_like_a_wheel(each.die.evidence.shape) for each in judged):
            return "Its faces are narrow, so it is fair only if it prints true."
        return "This is the fairest choice. The irregular `--shape steady` is the curious one."
    if equal_parts(die.odds.values()) not in SYMMETRIC_SIDES:
        return "" if die.tuning else "`--tune` moves the corners to come closer to these odds."
    return _join(
        _suggest_steady(judged),
        "The fairest choice is `--shape symmetric`, exact on every table; an irregular die is the "
        "curious one.",
        _caution_on_symmetric(judged),
    )


def _suggest_steady(judged: Sequence[Judgement]) -> str:
    steady = [_steady_errors(each.die) for each in judged]
    worst = max(each.worst for each in judged)
    if not all(steady) or max(map(max, steady)) > worst - GOOD_ENOUGH / 2:
        return ""
    errors = percent_range(min(map(min, steady)), max(map(max, steady)))
    if judged[0].die.spec.rolls:
        return f"`--shape steady`, with no `--rolls`, is a better choice, at {errors} off."
    return f"`--shape steady` is a better choice, at {errors} off."


def _caution_on_symmetric(judged: Sequence[Judgement]) -> str:
    size = judged[0].die.evidence.shape.size
    counts = dict.fromkeys(equal_parts(each.die.odds.values()) for each in judged)
    narrow = [f"d{n}" for n in counts if rolls_like_a_wheel(symmetric_blank(n).sized(size).shape)]
    if not narrow:
        return ""
    dice = " or ".join(narrow)
    return f"But a symmetric {dice} has narrow faces, and is fair only if it prints true."


def _steady_errors(die: FairDie) -> list[float]:
    """Return the worst error on each surface of the steady die that could replace this one."""
    ready = die.even and not die.spec.universal and die.sides in steady_sides()
    if not ready:
        return []
    blank = stored_blank(steady_name(die.sides)).sized(die.evidence.shape.size)
    counts, grouping = stored_counts(die.spec, blank), Grouping(blank.groupings[die.sides], 0)
    assert counts is not None
    return [from_fresh_rolls(blank.shape, grouping, row).worst for row in counts]


def advise_on_regrouping(judged: Judgement) -> str:
    """Say whether to trust a real tally over the simulation, if there is one."""
    die = judged.die
    if die.checked:
        return _describe_check(die)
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


def advise_on_regrouping_set(judged: Sequence[Judgement]) -> list[str]:
    """Name each die of a set whose ready-made regions the user's rolls show to be off."""
    checked = [each.die for each in judged if each.die.checked]
    advice = [_describe_check(die) for die in checked if die.search or shown_unfair(die)]
    return ["Your rolls give no cause to regroup."] if checked and not advice else advice


def _describe_check(die: FairDie) -> str:
    sides, too_few = die.sides, die.noise > GOOD_ENOUGH
    if die.search and die.spec.universal:
        return (
            f"Your rolls show that the d{sides} was off as it was grouped, so regroup: use the new "
            "card."
        )
    if die.search:
        return (
            f"Your rolls show that the d{sides} was off as it was grouped, so regroup: paint the "
            "die by this guide."
        )
    if not shown_unfair(die):
        least = percent(2 * die.noise, 0)
        return _join(
            f"Your rolls give no cause to regroup, so the d{sides} stays as it was.",
            f"So few can show only a side that is over {least} off." if too_few else "",
        )
    error = percent(die.worst_as_counted, 0)
    if die.evidence.blank.exact:
        return (
            f"Your rolls show a side of the d{sides} about {error} off. The shape is fair, so the "
            "print is not: print it again, from the 3MF."
        )
    return _join(
        f"Your rolls show a side of the d{sides} about {error} off, but a grouping fitted to them "
        "would be no better, so it stays.",
        f"Roll on, to about {die.rolls_needed:,}." if too_few else "",
    )


def _errors(judged: Sequence[Judgement]) -> str:
    return percent_range(min(each.best for each in judged), max(each.worst for each in judged))


def _added_by_printing(judged: Sequence[Judgement]) -> float:
    return max(each.worst_printed - each.worst for each in judged)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
