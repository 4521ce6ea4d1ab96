"""The sentences that tell a maker how fair a die is, for the summary and the page."""

from __future__ import annotations

from collections.abc import Sequence

from fab.core.formats import localise
from fab.core.units import mm
from fab.core.wording import N_, _, ngettext, pgettext
from fab.grouping.fairness import TOLERANCE, sampling_error
from fab.inputs.stored_dice import CLASSIC, UNIVERSAL
from fab.products.fairdie.alternatives import Alternative
from fab.products.fairdie.blank import MOST_IRREGULAR_SIDES, ROLL_AGAIN
from fab.products.fairdie.die import FairDie, is_shown_unfair
from fab.products.fairdie.fairness_assessment import Assessment
from fab.products.fairdie.names import die_name, rolls_name, short_name
from fab.products.fairdie.roll_data import fresh_roll_count
from fab.render.page import p_value, percent
from fab.simulation.conditions import SHORTFALL, table_name, throw_name
from fab.simulation.throw import SURFACES

# From here up, tenths of a percent are clutter.
_COARSE_ERROR = 0.03
# Less than this rounds to 0.0%.
_LEAST_SHOWN = 0.0005
_EXAMPLE_ROLLS = 1000

# By where it stands: the headline of an exact die, and of any other.
_HEADLINES = {
    "summary": (
        N_("This {name} is exactly fair by symmetry: 0% off, however thrown."),
        N_("This {name} is {errors} off, depending on the table and the throw."),
    ),
    "page": (
        N_("This die is exactly fair by symmetry: 0% off, however thrown."),
        N_("This die is {errors} off, depending on the table and the throw."),
    ),
    "tally": (
        N_(
            "As it is grouped now, a perfect print is exactly fair by symmetry: 0% off, however "
            "thrown."
        ),
        N_(
            "As it is grouped now, a perfect print is {errors} off, depending on the table and the "
            "throw."
        ),
    ),
    "set": (
        N_("These {count} dice are exactly fair by symmetry: 0% off, however thrown."),
        N_("These {count} dice are {errors} off, depending on the table and the throw."),
    ),
    "universal": (
        N_("The universal die is exactly fair by symmetry: 0% off, however thrown."),
        N_("The universal die is {errors} off, depending on the table and the throw."),
    ),
}
# By whether the die prints on its tip, and then whether the faults add enough to show.
_PRINT_FAULTS = {
    (False, True): N_(
        "A print that is {fault:mm} short, or has worn edges, can add as much as {added}."
    ),
    (False, False): N_(
        "A print that is {fault:mm} short, or has worn edges, adds nothing to the worst."
    ),
    (True, True): N_(
        "A print that is {fault:mm} out of round, or has worn edges, can add as much as {added}."
    ),
    (True, False): N_(
        "A print that is {fault:mm} out of round, or has worn edges, adds nothing to the worst."
    ),
}


def percent_range(low: float, high: float) -> str:
    """Return `1 to 7%`, `0.4 to 1.1%`, or `2.0%` where both ends look the same."""
    places = 0 if high >= _COARSE_ERROR else 1
    first, last = f"{100 * low:.{1 if low < 0.005 else places}f}", f"{100 * high:.{places}f}"
    first, last = ("0" if end == "0.0" else end for end in (first, last))
    most = localise(f"{last}%")
    if first == last:
        return most
    return pgettext("how far off a die is", "{least} to {most}", least=localise(first), most=most)


def describe_identified_shape(die: FairDie) -> str:
    """Say which shape was taken for long labels, or for rolls that name none, if one was."""
    blank = die.roll_data.blank
    if blank.fitted_to:
        return _(
            "So that {label:quoted} can be read, this is a {name}, {size} across.",
            label=blank.fitted_to,
            name=die_name(die),
            size=mm(blank.shape.size, 0),
        )
    if not (blank.identified and blank.stored):
        return ""
    if blank.kind == CLASSIC:
        fit = _("They fit the classic shape best, so that is the one used.")
    elif blank.kind == UNIVERSAL:
        fit = _("They fit the universal shape best, so that is the one used.")
    elif not blank.groupings:
        fit = _("They fit the shape of the steady die for 2d6 best, so that is the one used.")
    elif (first := min(blank.groupings)) == (last := max(blank.groupings)):
        fit = _(
            "They fit the shape of the {name} best, so that is the one used.",
            name=short_name(first, blank.kind),
        )
    else:
        fit = _(
            "They fit the shape of the {name} to d{last} best, so that is the one used.",
            name=short_name(first, blank.kind),
            last=last,
        )
    return _join(_("Your rolls name no shape."), fit)


def headline(assessments: Sequence[Assessment], place: str) -> str:
    """Say how far off the dice are over all tables and throws. `place` is a key of `_HEADLINES`."""
    exact, inexact = _HEADLINES[place]
    text = exact if all(each.exact for each in assessments) else inexact
    return _(
        text, name=die_name(assessments[0].die), count=len(assessments), errors=_errors(assessments)
    )


def explain_off(worst: float) -> str:
    """Say what it means for a die to be this far off."""
    miss = max(round(_EXAMPLE_ROLLS * worst), 1)
    more, fewer = _EXAMPLE_ROLLS + miss, _EXAMPLE_ROLLS - miss
    if fewer > 0:
        text = N_(
            "“Off” is how far the worst side is from its share: at {error}, a side that should "
            "come up {due:,} times comes up about {fewer:,} or {more:,} times."
        )
    else:
        text = N_(
            "“Off” is how far the worst side is from its share: at {error}, a side that should "
            "come up {due:,} times comes up about {more:,} times."
        )
    return _(text, error=percent(worst), due=_EXAMPLE_ROLLS, fewer=fewer, more=more)


def describe_print_faults(assessments: Sequence[Assessment]) -> str:
    """Say what the faults of a print add, and how many rolls it takes to notice the worst."""
    added, on_tip = (
        _added_by_printing(assessments),
        all(each.die.printed.on_tip for each in assessments),
    )
    faults = _(_PRINT_FAULTS[on_tip, added >= _LEAST_SHOWN], fault=SHORTFALL, added=percent(added))
    rolls = min(filter(None, (each.rolls_to_notice for each in assessments)), default=0)
    notice = ngettext(
        "At the worst, a player would need about {count:,} roll to notice.",
        "At the worst, a player would need about {count:,} rolls to notice.",
        rolls,
    )
    return _join(faults, notice if rolls else "")


def describe_size_and_rounding(assessments: Sequence[Assessment]) -> str:
    """Say how fair the dice would be without `size` and `round`, if the user set either."""
    before = [each.unaltered for each in assessments if each.unaltered]
    die = assessments[0].die
    if not before or (die.roll_data.blank.fitted_to and not die.spec.round):
        return ""
    size, added = mm(die.roll_data.blank.original.size, 0), percent(_added_by_printing(before))
    if all(each.exact for each in before):
        return _(
            "To compare, at {size} with sharp edges a poor print could add {added}.",
            size=size,
            added=added,
        )
    harm = max(each.worst for each in assessments) - max(each.worst for each in before)
    worth_tuning = harm > TOLERANCE / 2 and len(assessments) == 1 and not die.spec.universal
    return _join(
        _(
            "To compare, at {size} with sharp edges a perfect print would be {errors} off, and a "
            "poor one could add {added}.",
            size=size,
            errors=_errors(before),
            added=added,
        ),
        _("`--tune` allows for the rounding.") if worth_tuning else "",
    )


def describe_limit(assessment: Assessment) -> str:
    """Say what causes the most error."""
    throw, table = max(
        (error, throw, table)
        for throw, errors in assessment.throw_errors.items()
        for table, error in zip(SURFACES, errors, strict=True)
    )[1:]
    return {
        "grouping": _(
            "Its fairness is limited by the grouping: whole faces cannot be shared out evenly, so "
            "even at its best it is {best} off.",
            best=percent(assessment.best),
        ),
        "table": _(
            "Its fairness is limited by the table and the throw: it is {best} off at best, but "
            "{worst} with the “{throw}” throw on the “{table}” table.",
            best=percent(assessment.best),
            worst=percent(assessment.worst),
            throw=throw_name(throw),
            table=table_name(table),
        ),
        "print": _("Its fairness is limited by the print, so print it with care."),
        "rolls": _(
            "Its fairness is limited by too few rolls: it fits the luck of those that it was "
            "grouped on ({rolls}).",
            rolls=rolls_name(assessment.die.roll_data),
        ),
        "luck": _(
            "No cause of error stands out from luck in the simulated rolls, which would make even "
            "a fair die look about {luck} off.",
            luck=percent(assessment.sampling_error),
        ),
    }[assessment.limit]


def describe_basis(assessment: Assessment) -> str:
    """Say where the figures come from, and how much of them is luck."""
    die = assessment.die
    if assessment.exact and die.spec.simulation.variations == "roll":
        rolls = fresh_roll_count(die.spec, die.roll_data.shape)
        return _(
            "Only the print's faults are simulated, by {rolls:,} rolls of each throw on each "
            "table. By luck, even a fair die would look about {luck} off in them.",
            rolls=rolls,
            luck=percent(sampling_error(len(die.odds), rolls, die.grouping.shares)),
        )
    if assessment.exact:
        return _("Every face is like every other, so a perfect print needs no simulation.")
    if assessment.by_simulation:
        return _(
            "The figures are from {rolls:,} fresh simulated rolls of four throws on four tables. "
            "By luck, even a fair die would look about {luck} off in them.",
            rolls=int(float(f"{assessment.condition_rolls.counts.sum():.2g}")),
            luck=percent(assessment.sampling_error),
        )
    if die.roll_data.total:
        return _(
            "The figures are from your rolls, allowing for their luck; what another table or "
            "throw changes is simulated."
        )
    return _(
        "The figures are from your rolls, which flatter it; what another table or throw changes "
        "is simulated."
    )


def explain_roll_again(dice: Sequence[FairDie]) -> str:
    """Say what the spare faces mean, if any of the dice has some."""
    blanks = [die.roll_data.blank for die in dice if die.roll_data.blank.spare]
    if not blanks:
        return ""
    if len(dice) > 1:
        return _("When a die shows {sign}, roll it again.", sign=ROLL_AGAIN)
    parts = max(blanks[0].groupings)
    again = _(
        "When it shows {sign}, roll it again. That happens in {spare} of {parts} rolls.",
        sign=ROLL_AGAIN,
        spare=blanks[0].spare,
        parts=parts,
    )
    narrow = _(
        "A die with no spare faces (`--shape symmetric`) has such narrow ones that a small fault "
        "of the print makes it unfair."
    )
    return _join(again, narrow if parts > MOST_IRREGULAR_SIDES else "")


def suggest_shape(assessments: Sequence[Assessment]) -> str:
    """Say which shape would be fairer, with the faults that a print may have."""
    if len(assessments) > 1:
        return _suggest_for_a_set(assessments)
    (assessment,) = assessments
    die, other = assessment.die, assessment.fairer_choice
    tuning = ""
    if die.search and not (die.even or die.tuning):
        tuning = _("`--tune` moves the corners to come closer to these odds.")
    if not other:
        return tuning or _("Once it is printed, no other shape of fab's is clearly fairer.")
    if die.spec.rolls:
        text = N_(
            "With no `--rolls`, `{option}` is fairer once printed: up to {theirs} off, against "
            "{ours}."
        )
    else:
        text = N_("`{option}` is fairer once printed: up to {theirs} off, against {ours}.")
    theirs, ours = percent(other.worst_printed), percent(assessment.worst_printed)
    better = _(text, option=_option(other), theirs=theirs, ours=ours)
    spare = _(
        "That is a symmetric die with spare faces, which show {sign} for “roll again”.",
        sign=ROLL_AGAIN,
    )
    return _join(better, spare if other.remedy.key == "roll-again" else "", tuning)


def _suggest_for_a_set(assessments: Sequence[Assessment]) -> str:
    by_option: dict[str, list[str]] = {}
    for each in assessments:
        if each.fairer_choice:
            by_option.setdefault(_option(each.fairer_choice), []).append(short_name(each.die.sides))
    if not by_option:
        return _("Once they are printed, no other shape of fab's is clearly fairer.")
    return " ".join(
        _("`{option}` is fairer once printed for these: {dice:list}.", option=option, dice=dice)
        for option, dice in by_option.items()
    )


def _option(other: Alternative) -> str:
    key, value = other.remedy.key, other.remedy.typed
    return f"--{key}" if value == "yes" else f"--{key} {value}"


def advise_on_regrouping(assessment: Assessment) -> str:
    """Say whether to trust a real tally over the simulation, if there is one."""
    die = assessment.die
    if die.checked:
        return _describe_check(die)
    if not die.roll_data.tallied or assessment.agreement is None:
        return ""
    if assessment.contradicted:
        return _(
            "Your rolls contradict the simulation ({p}), so regroup: paint the die by this guide.",
            p=p_value(assessment.agreement),
        )
    return _(
        "Your rolls agree with the simulation ({p}), so there is no cause to regroup: paint by the "
        "guide that came with the calibration die, or run again without `--rolls`.",
        p=p_value(assessment.agreement),
    )


def advise_on_regrouping_set(assessments: Sequence[Assessment]) -> list[str]:
    """Name each die of a set whose ready-made regions the user's rolls show to be off."""
    checked = [each.die for each in assessments if each.die.checked]
    advice = [_describe_check(die) for die in checked if die.search or is_shown_unfair(die)]
    return [_("Your rolls give no cause to regroup.")] if checked and not advice else advice


def _describe_check(die: FairDie) -> str:
    sides, too_few = die.sides, die.sampling_error > TOLERANCE
    if die.search and die.spec.universal:
        return _(
            "Your rolls show that the d{sides} was off as it was grouped, so regroup: use the new "
            "card.",
            sides=sides,
        )
    if die.search:
        return _(
            "Your rolls show that the d{sides} was off as it was grouped, so regroup: paint the "
            "die by this guide.",
            sides=sides,
        )
    if not is_shown_unfair(die):
        least = percent(2 * die.sampling_error, 0)
        few = _("So few can show only a side that is over {least} off.", least=least)
        stays = _(
            "Your rolls give no cause to regroup, so the d{sides} stays as it was.", sides=sides
        )
        return _join(stays, few if too_few else "")
    error = percent(die.worst_as_counted, 0)
    if die.roll_data.blank.exact:
        return _(
            "Your rolls show a side of the d{sides} about {error} off. The shape is fair, so the "
            "print is not: print it again, from the 3MF.",
            sides=sides,
            error=error,
        )
    return _join(
        _(
            "Your rolls show a side of the d{sides} about {error} off, but a grouping fitted to "
            "them would be no better, so it stays.",
            sides=sides,
            error=error,
        ),
        _("Roll on, to about {rolls:,}.", rolls=die.rolls_needed) if too_few else "",
    )


def _errors(assessments: Sequence[Assessment]) -> str:
    return percent_range(
        min(each.best for each in assessments), max(each.worst for each in assessments)
    )


def _added_by_printing(assessments: Sequence[Assessment]) -> float:
    return max(each.worst_printed - each.worst for each in assessments)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
