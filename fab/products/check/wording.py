"""The findings in words that a class can follow, with advice in proportion to the fault."""

import math
from collections.abc import Iterator

from fab.probability.statistics.bias import rolls_to_show
from fab.probability.statistics.combined_tests import Alarm, Trial
from fab.probability.statistics.goodness_of_fit import is_too_even, streak_chance
from fab.probability.statistics.power import LEVEL
from fab.products.check.model import CheckedDie, CheckModel
from fab.products.check.subject import Subject
from fab.render.page import counted, p_value, percent

# A bias that stays under the first is hard to notice in play, and one over the second is plain.
SLIGHT, LARGE = 0.05, 0.2

_GOALS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01)
_MOST_LISTED = 6


def size(share: float, outward: int = 0) -> str:
    """`1.3%`, `72%`. An upper bound (`outward` 1) rounds up, and a lower one (-1) down."""
    if not round(share, 9):
        return "0%"
    places = 0 if abs(share) >= 0.0995 else 1 if abs(share) >= 0.001 else 2
    scaled = round(share * 10 ** (places + 2), 6)
    whole = outward * math.ceil(outward * scaled) if outward else round(scaled)
    return f"{whole / 10**places:,.{places}f}%"


def signed(share: float, outward: int = 0) -> str:
    shown = size(share, outward).replace("-", "\N{MINUS SIGN}")
    return f"+{shown}" if round(share, 9) > 0 else shown


def standing(die: CheckedDie) -> str:
    """What follows the die's name: `looks fair`, `is biased, but only slightly`."""
    trial, act = die.trial, die.subject.act
    if trial.dependent > trial.biased:
        return f"{'has' if trial.dependent == Alarm.SURE else 'may have'} a pattern in its {act}s"
    if die.subject.table:
        return ("rolls", "may not roll", "does not roll")[trial.biased] + " as its shape should"
    if trial.biased == Alarm.NONE:
        return "looks fair"
    verb = "is" if trial.biased == Alarm.SURE else "may be"
    if trial.bias.most < SLIGHT:
        return f"{verb} biased, but only slightly"
    return f"{verb} biased" + ", and badly" * (trial.bias.least > LARGE)


def extent(trial: Trial) -> str:
    """The bounds on the worst result's bias, in a few words."""
    return f"{size(trial.bias.least if trial.biased else 0, -1)} to {size(trial.bias.most, 1)}"


def _in_brief(trial: Trial) -> str:
    if trial.biased:
        return f"its worst result is off by {extent(trial)}"
    most = size(trial.bias.most, 1)
    return f"fair within {most}" if trial.bias.most <= _GOALS[0] else f"it could be {most} off"


def summary(model: CheckModel) -> list[str]:
    """The headline first."""
    if not model.dice[1:]:
        return [_headline(model.pooled), *sentences(model.pooled)]
    lines = [
        f"{die.name} {standing(die)}: {counted(die.trial.rolls, die.subject.act)}, "
        f"{p_value(die.trial.fit.p_value)}; {_in_brief(die.trial)}."
        for die in model.dice
    ]
    return [_headline_of_several(model), *lines, *together(model)]


def _headline(die: CheckedDie) -> str:
    trial, subject = die.trial, die.subject
    rolls = f"{'these' if trial.rolls > 1 else 'this'} {counted(trial.rolls, subject.act)}"
    luck = ("explains", "would seldom give", "does not explain")[trial.alarm]
    name = "set of dice" if subject.outcomes.of_totals else subject.name
    return f"The {name} {standing(die)}: luck {luck} {rolls}."


def _headline_of_several(model: CheckModel) -> str:
    many = f"{len(model.dice)} {plural(model.subject)}"
    faulty = [die for die in model.dice if die.trial.alarm]
    if faulty:
        named = "; ".join(f"{die.name} {standing(die)}" for die in faulty[:_MOST_LISTED])
        more = f"; and {len(faulty) - _MOST_LISTED} more are in doubt" * bool(faulty[_MOST_LISTED:])
        return f"Of the {many}, {named}{more}."
    if model.pooled.trial.biased:
        return f"None of the {many} stands out, but the set as a whole {standing(model.pooled)}."
    return f"The {many} pass: luck explains their {model.subject.act}s."


def plural(subject: Subject) -> str:
    return "dice" if subject.name == "die" else f"{subject.name}s"


def together(model: CheckModel) -> Iterator[str]:
    """What several dice show when they are pooled, and why a small p may be no alarm."""
    pooled, acts = model.pooled.trial, f"{model.subject.act}s"
    opening = f"Pooled, the set {standing(model.pooled)} ({p_value(pooled.fit.p_value)})"
    if model.verdict.biased and not pooled.biased:
        yield f"{opening}: one {model.subject.name}'s {acts} can hide another's fault."
    else:
        yield f"{opening}; {_in_brief(pooled)}."
    if any(die.trial.fit.p_value < LEVEL and not die.trial.biased for die in model.dice):
        yield f"With {model.verdict.tests} tests on one page, a p under 0.05 is not yet a surprise."


def sentences(die: CheckedDie) -> Iterator[str]:
    trial, subject, farthest = die.trial, die.subject, die.farthest
    if subject.table:
        yield (
            "The file counts the faces of one of fab's shapes, which are not meant to be equally "
            f"likely. They are tested against its simulated rolls on the {subject.table} table, "
            "which suits them best."
        )
    yield (
        f"Luck alone strays at least this far from the odds in {percent(trial.fit.p_value)} of "
        f"such trials ({p_value(trial.fit.p_value)})."
        + " That is within what luck does in one of several tests."
        * (trial.fit.p_value < LEVEL and not trial.biased)
    )
    low, high = farthest.usual
    yield (
        f"Farthest from its odds is {farthest.label}, which came up "
        f"{counted(farthest.count, 'time')}, {size(abs(farthest.bias))} "
        f"{'more' if farthest.bias > 0 else 'less'} than expected; {low:,} to {high:,} is usual."
        if farthest.count != farthest.expected
        else "Every result came up exactly as often as expected."
    )
    yield _bounds(die)
    if is_too_even(trial.counts, trial.chances):
        yield "The counts are closer to the odds than luck usually allows. Were they all real?"
    if trial.order or die.is_sorted:
        yield _order(die)


def _bounds(die: CheckedDie) -> str:
    trial, subject = die.trial, die.subject
    most, acts = size(trial.bias.most, 1), f"{subject.act}s"
    if trial.biased:
        return f"Allowing for luck, the worst result is off by {extent(trial)} of its chance."
    if trial.bias.most <= _GOALS[0]:
        fair = "as simulated" if subject.table else "fair"
        return f"The {acts} show it {fair} within {most}: no result is further off its chance."
    return f"That is no proof: a result could still be off by {most} of its chance."


def _order(die: CheckedDie) -> str:
    order, act = die.trial.order, die.subject.act
    if not order:
        return f"The {act}s are sorted, so their order was not tested."
    finding = (
        f"No {act} seems to depend on the one before",
        f"A {act} may depend on the one before",
        f"A {act} depends on the one before",
    )[die.trial.dependent]
    what, count, expected = "a result came twice running", order.repeats, order.expected_repeats
    if die.trial.dependent and (pair := order.pair):
        labels = list(die.subject.chances)
        what = f"{labels[pair.second]} followed {labels[pair.first]}"
        count, expected = pair.count, pair.expected
    return (
        f"{finding} ({p_value(order.p_value)}): {what} {counted(count, 'time')}, where luck would "
        f"give about {expected:,.0f}."
    )


def advice(die: CheckedDie) -> Iterator[str]:
    trial, subject = die.trial, die.subject
    acts = f"{subject.act}s"
    if trial.dependent:
        harder = "Spin it two full turns" if subject.name == "wheel" else "Shake it in a cup"
        yield (
            f"{harder} each time, write down every {subject.act} as it comes, and check again. "
            f"Gentle {acts} repeat too often, and lists that people make up too seldom. While "
            "there is a pattern, the test of the counts cannot be trusted."
        )
    elif not trial.biased:
        yield _reassurance(die)
    elif subject.table:
        yield (
            "A print and a table always differ a little from the simulation. Give this file to "
            "fab fairdie --rolls, which says whether grouping the faces anew would help."
        )
    elif trial.bias.most < SLIGHT:
        yield f"Keep using it. It took {trial.rolls:,} {acts} to show so small a fault."
    elif trial.biased == Alarm.DOUBT:
        again = max(trial.rolls, subject.fewest_rolls)
        yield f"Change nothing yet. Make {again:,} new {acts}, and check those on their own."
    else:
        yield _consequence(die)
        yield _remedy(subject)


def _reassurance(die: CheckedDie) -> str:
    subject = die.subject
    goal = next((goal for goal in _GOALS if goal < 0.8 * die.trial.bias.most), None)
    if not goal:
        return "Nothing needs mending, and more testing is not worth the time."
    needed = int(float(f"{rolls_to_show(goal, subject.floats):.2g}"))
    return (
        f"Nothing here calls for mending. To show that no result is off by more than {goal:.0%} "
        f"usually takes about {needed:,} {subject.act}s."
    )


def _consequence(die: CheckedDie) -> str:
    trial, worst = die.trial, die.farthest
    game = 100 if worst.chance > 0.04 else 1000 if worst.chance > 0.004 else trial.rolls
    effect = (
        f"In {game:,} {die.subject.act}s, expect {worst.label} about "
        f"{counted(round(game * worst.count / trial.rolls), 'time')}, where "
        f"{round(game * worst.chance):,} would be fair."
    )
    if trial.bias.least > LARGE:
        return f"Do not use it where fairness matters. {effect}"
    if trial.bias.most < LARGE:
        return f"It will do for a friendly game, but not for prizes or a lesson on chance. {effect}"
    return f"Set it aside if you have another: the fault may be large. {effect}"


def _remedy(subject: Subject) -> str:
    if subject.name == "wheel":
        return (
            "An upright wheel stops with its light side up. Lift the flapper, see which side "
            "sinks, and add trim weights opposite. Then look for a bent peg, and check again."
        )
    return (
        "Measure it across each pair of faces, and look for a chip or a rough face. A printed die "
        "should be solid inside, with no ridge where it lay on the print bed."
    )


def streak(die: CheckedDie) -> str:
    likeliest = max(die.findings, key=lambda finding: (finding.chance, finding.count))
    chance = percent(streak_chance(die.trial.rolls, float(likeliest.chance)))
    return (
        f"With true odds, {likeliest.label} comes up three times in a row somewhere in {chance} of "
        f"trials of {counted(die.trial.rolls, die.subject.act)}."
    )
