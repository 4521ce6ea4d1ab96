"""Puts a check's results in words that a class can follow."""

import math
from collections.abc import Iterator

from fab.core.formats import number
from fab.core.wording import N_, _, ngettext, pgettext, semicolon
from fab.probability.statistics.chi_square import LEVEL
from fab.probability.statistics.combined_tests import HANDFUL, DieTests, Significance
from fab.probability.statistics.goodness_of_fit import is_too_even, streak_chance
from fab.products.check.advice import GOALS
from fab.products.check.conclusions import conclusion, pooled_conclusion, sole_conclusion
from fab.products.check.model import CheckedDie, CheckModel, ResultRow
from fab.render.page import p_value, percent
from fab.simulation.conditions import table_name

_MOST_LISTED = 6
# By the significance of the test of order.
_ROLL_ORDER = (
    N_("No roll seems to depend on the one before"),
    N_("A roll may depend on the one before"),
    N_("A roll depends on the one before"),
)
_SPIN_ORDER = (
    N_("No spin seems to depend on the one before"),
    N_("A spin may depend on the one before"),
    N_("A spin depends on the one before"),
)
# The headlines of a check of several.
_DICE = {
    "faulty": N_("Of the {count:,} dice, {verdicts}."),
    "pooled": N_("{verdict}: none of the {count:,} dice stands out alone."),
    "too few": N_(
        "It is too soon to tell whether the {count:,} dice are fair: each has too few results."
    ),
    "some too few": N_(
        "None of the {count:,} dice shows a bias, but it is too soon to tell for {unsure} of them."
    ),
    "fair": N_("The {count:,} dice look fair: luck explains their rolls."),
}
_WHEELS = {
    "faulty": N_("Of the {count:,} wheels, {verdicts}."),
    "pooled": N_("{verdict}: none of the {count:,} wheels stands out alone."),
    "too few": N_(
        "It is too soon to tell whether the {count:,} wheels are fair: each has too few results."
    ),
    "some too few": N_(
        "None of the {count:,} wheels shows a bias, but it is too soon to tell for {unsure} of "
        "them."
    ),
    "fair": N_("The {count:,} wheels look fair: luck explains their spins."),
}
_FORMULAS = {
    "faulty": N_("Of the {count:,} formulas, {verdicts}."),
    "too few": N_(
        "It is too soon to tell whether the {count:,} formulas are fair: each has too few results."
    ),
    "some too few": N_(
        "None of the {count:,} formulas shows a bias, but it is too soon to tell for {unsure} of "
        "them."
    ),
    "fair": N_("The {count:,} formulas look fair: luck explains their rolls."),
}


def format_bias(share: float, outward: int = 0) -> str:
    """Write a bias as `1.3%` or `72%`. `outward` is 1 to round up, or -1 to round down."""
    if not round(share, 9):
        return number(0, ".0%")
    places = 0 if abs(share) >= 0.0995 else 1 if abs(share) >= 0.001 else 2
    scaled = round(share * 10 ** (places + 2), 6)
    whole = outward * math.ceil(outward * scaled) if outward else round(scaled)
    return number(whole / 10 ** (places + 2), f",.{places}%")


def format_signed_bias(share: float, outward: int = 0) -> str:
    """Write a bias as `format_bias` does, with its sign."""
    shown = format_bias(share, outward).replace("-", "\N{MINUS SIGN}")
    return f"+{shown}" if round(share, 9) > 0 else shown


def format_range(low: str, high: str) -> str:
    return pgettext("bounds", "{low} to {high}", low=low, high=high)


def bias_bounds(tests: DieTests) -> dict[str, str]:
    """Write the bounds on the worst result's bias, as `low` and `high`."""
    least = tests.bias.least if tests.fit_significance else 0
    return {"low": format_bias(least, -1), "high": format_bias(tests.bias.most, 1)}


def title(model: CheckModel) -> str:
    """Return the page's title."""
    hypothesis, several = model.hypothesis, len(model.dice) > 1
    if hypothesis.surface:
        return _("Does it roll as its shape should?")
    if hypothesis.is_wheel:
        return _("Are the wheels fair?") if several else _("Is the wheel fair?")
    if several or hypothesis.outcomes.of_totals:
        return _("Are the dice fair?")
    return _("Is the die fair?")


def summary(model: CheckModel) -> list[str]:
    """Return the lines that the command prints, with the headline first."""
    if not model.dice[1:]:
        return [_headline(model.dice[0]), *explain(model.dice[0])]
    return [_headline_of_several(model), *map(_summarise, model.dice), *explain_pooled(model)]


def _summarise(die: CheckedDie) -> str:
    """Return the line on one of several dice."""
    count = die.tests.rolls
    values = {"verdict": conclusion(die), "p": p_value(die.tests.fit.p_value)}
    if die.hypothesis.is_wheel:
        finding = ngettext(
            "{verdict}: {count:,} spin, {p}", "{verdict}: {count:,} spins, {p}", count, **values
        )
    else:
        finding = ngettext(
            "{verdict}: {count:,} roll, {p}", "{verdict}: {count:,} rolls, {p}", count, **values
        )
    return _add_bias(finding, die.tests)


def _add_bias(finding: str, tests: DieTests) -> str:
    values = {"finding": finding, **bias_bounds(tests)}
    if tests.fit_significance:
        return _("{finding}; its worst result is off by {low} to {high}.", **values)
    if tests.bias.most <= GOALS[0]:
        return _("{finding}; fair within {high}.", **values)
    return _("{finding}; it could be {high} off.", **values)


def _headline(die: CheckedDie) -> str:
    return _spins_headline(die) if die.hypothesis.is_wheel else _rolls_headline(die)


def _rolls_headline(die: CheckedDie) -> str:
    count, verdict = die.tests.rolls, sole_conclusion(die)
    if die.is_inconclusive:
        return ngettext(
            "{verdict}: {count:,} roll can hide even a large bias.",
            "{verdict}: {count:,} rolls can hide even a large bias.",
            count,
            verdict=verdict,
        )
    if not die.tests.significance:
        return _("{verdict}: luck explains these {count:,} rolls.", verdict=verdict, count=count)
    if die.tests.significance == Significance.WEAK:
        return _(
            "{verdict}: luck would seldom give these {count:,} rolls.", verdict=verdict, count=count
        )
    return ngettext(
        "{verdict}: luck does not explain this {count:,} roll.",
        "{verdict}: luck does not explain these {count:,} rolls.",
        count,
        verdict=verdict,
    )


def _spins_headline(die: CheckedDie) -> str:
    count, verdict = die.tests.rolls, sole_conclusion(die)
    if die.is_inconclusive:
        return ngettext(
            "{verdict}: {count:,} spin can hide even a large bias.",
            "{verdict}: {count:,} spins can hide even a large bias.",
            count,
            verdict=verdict,
        )
    if not die.tests.significance:
        return _("{verdict}: luck explains these {count:,} spins.", verdict=verdict, count=count)
    if die.tests.significance == Significance.WEAK:
        return _(
            "{verdict}: luck would seldom give these {count:,} spins.", verdict=verdict, count=count
        )
    return ngettext(
        "{verdict}: luck does not explain this {count:,} spin.",
        "{verdict}: luck does not explain these {count:,} spins.",
        count,
        verdict=verdict,
    )


def _headline_of_several(model: CheckModel) -> str:
    count = len(model.dice)
    headlines = _FORMULAS if not model.pooled else _WHEELS if model.hypothesis.is_wheel else _DICE
    if faulty := [conclusion(die) for die in model.dice if die.tests.significance]:
        return _(headlines["faulty"], count=count, verdicts=_list_verdicts(faulty))
    if model.pooled and model.pooled.tests.fit_significance:
        return _(headlines["pooled"], count=count, verdict=pooled_conclusion(model.pooled))
    unsure = sum(die.is_inconclusive for die in model.dice)
    case = "too few" if unsure == count else "some too few" if unsure else "fair"
    return _(headlines[case], count=count, unsure=unsure)


def _list_verdicts(verdicts: list[str]) -> str:
    listed = semicolon().join(verdicts[:_MOST_LISTED])
    if more := len(verdicts[_MOST_LISTED:]):
        return ngettext(
            "{verdicts}; and {count} more is in doubt",
            "{verdicts}; and {count} more are in doubt",
            more,
            verdicts=listed,
        )
    return listed


def explain_pooled(model: CheckModel) -> Iterator[str]:
    """Yield what several dice show when they are pooled, and why a small p may be no alarm."""
    if model.pooled:
        yield _describe_pooled(model.pooled, model)
    else:
        yield _("Each formula is tested against its own odds.")
    if any(die.tests.fit.p_value < LEVEL and not die.tests.fit_significance for die in model.dice):
        yield _(
            "With {count} tests on one page, a p under {level} is not yet a surprise.",
            count=model.tests.test_count,
            level=LEVEL,
        )


def _describe_pooled(pooled: CheckedDie, model: CheckModel) -> str:
    tests = pooled.tests
    finding = f"{pooled_conclusion(pooled)} ({p_value(tests.fit.p_value)})"
    if tests.fit_significance or not model.tests.fit_significance:
        return _add_bias(finding, tests)
    if model.hypothesis.is_wheel:
        return _("{finding}: one wheel's spins can hide another's fault.", finding=finding)
    return _("{finding}: one die's rolls can hide another's fault.", finding=finding)


def explain(die: CheckedDie) -> Iterator[str]:
    """Yield the paragraphs that explain one die's tests."""
    tests, hypothesis = die.tests, die.hypothesis
    if hypothesis.surface:
        yield _(
            "The file counts the faces of one of fab's shapes, which are not meant to be equally "
            "likely. They are tested against its simulated rolls on the {table} table, which "
            "suits them best.",
            table=table_name(hypothesis.surface),
        )
    luck = _(
        "Luck alone strays at least this far from the odds in {share} of such trials ({p}).",
        share=percent(tests.fit.p_value),
        p=p_value(tests.fit.p_value),
    )
    if tests.fit.p_value < LEVEL and not tests.fit_significance:
        if tests.rolls < HANDFUL:
            luck += " " + _("That is not yet a surprise in so short a trial.")
        else:
            luck += " " + _("That is within what luck does in one of several tests.")
    yield luck
    yield _describe_farthest(die.farthest)
    yield _describe_bounds(die)
    if is_too_even(tests.counts, tests.chances):
        yield _("The counts are closer to the odds than luck usually allows. Were they all real?")
    if tests.order or die.is_sorted:
        yield _describe_order(die)


def _describe_farthest(result: ResultRow) -> str:
    if result.count == result.expected:
        return _("Every result came up exactly as often as expected.")
    low, high = result.usual
    values = {"label": result.label, "gap": format_bias(abs(result.bias)), "low": low, "high": high}
    if result.bias > 0:
        return ngettext(
            "Farthest from its odds is {label}, which came up {count:,} time, {gap} more than "
            "expected; {low:,} to {high:,} is usual.",
            "Farthest from its odds is {label}, which came up {count:,} times, {gap} more than "
            "expected; {low:,} to {high:,} is usual.",
            result.count,
            **values,
        )
    return ngettext(
        "Farthest from its odds is {label}, which came up {count:,} time, {gap} less than "
        "expected; {low:,} to {high:,} is usual.",
        "Farthest from its odds is {label}, which came up {count:,} times, {gap} less than "
        "expected; {low:,} to {high:,} is usual.",
        result.count,
        **values,
    )


def _describe_bounds(die: CheckedDie) -> str:
    bounds = bias_bounds(die.tests)
    if die.tests.fit_significance:
        return _(
            "Allowing for luck, the worst result is off by {low} to {high} of its chance.", **bounds
        )
    if die.tests.bias.most > GOALS[0]:
        return _("That is no proof: a result could still be off by {high} of its chance.", **bounds)
    if die.hypothesis.surface:
        return _(
            "The rolls show it as simulated within {high}: no result is further off its chance.",
            **bounds,
        )
    if die.hypothesis.is_wheel:
        return _(
            "The spins show it fair within {high}: no result is further off its chance.", **bounds
        )
    return _("The rolls show it fair within {high}: no result is further off its chance.", **bounds)


def _describe_order(die: CheckedDie) -> str:
    order, wheel = die.tests.order, die.hypothesis.is_wheel
    if not order and wheel:
        return _("The spins are sorted, so their order was not tested.")
    if not order:
        return _("The rolls are sorted, so their order was not tested.")
    clause = _((_SPIN_ORDER if wheel else _ROLL_ORDER)[die.tests.order_significance])
    finding = f"{clause} ({p_value(order.p_value)})"
    if die.tests.order_significance and (pair := order.pair):
        labels = list(die.hypothesis.chances)
        return ngettext(
            "{finding}: {second} followed {first} {count:,} time, where luck would give about "
            "{expected:,.0f}.",
            "{finding}: {second} followed {first} {count:,} times, where luck would give about "
            "{expected:,.0f}.",
            pair.count,
            finding=finding,
            first=labels[pair.first],
            second=labels[pair.second],
            expected=pair.expected,
        )
    return ngettext(
        "{finding}: a result came twice running {count:,} time, where luck would give about "
        "{expected:,.0f}.",
        "{finding}: a result came twice running {count:,} times, where luck would give about "
        "{expected:,.0f}.",
        order.repeats,
        finding=finding,
        expected=order.expected_repeats,
    )


def explain_streaks(die: CheckedDie) -> str:
    """Return how often a streak of three comes up by luck."""
    likeliest = max(die.results, key=lambda result: (result.chance, result.count))
    chance = percent(streak_chance(die.tests.rolls, float(likeliest.chance)))
    values = {"label": likeliest.label, "share": chance}
    if die.hypothesis.is_wheel:
        return ngettext(
            "With true odds, {label} comes up three times in a row somewhere in {share} of trials "
            "of {count:,} spin.",
            "With true odds, {label} comes up three times in a row somewhere in {share} of trials "
            "of {count:,} spins.",
            die.tests.rolls,
            **values,
        )
    return ngettext(
        "With true odds, {label} comes up three times in a row somewhere in {share} of trials of "
        "{count:,} roll.",
        "With true odds, {label} comes up three times in a row somewhere in {share} of trials of "
        "{count:,} rolls.",
        die.tests.rolls,
        **values,
    )
