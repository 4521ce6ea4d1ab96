"""What a die's tests conclude, and the clause that says so of each kind of subject."""

from fab.core.wording import N_, _, fill, pgettext
from fab.probability.statistics.combined_tests import Significance
from fab.products.check.model import CheckedDie

# A bias that stays under the first is hard to notice in play, and one over the second is plain.
SLIGHT_BIAS, LARGE_BIAS = 0.05, 0.2

_DIE = {
    "too few": N_("It is too soon to tell whether the die is fair"),
    "fair": N_("The die looks fair"),
    "maybe slight": N_("The die may be biased, but only slightly"),
    "maybe biased": N_("The die may be biased"),
    "maybe large": N_("The die may be biased, and badly"),
    "slight": N_("The die is biased, but only slightly"),
    "biased": N_("The die is biased"),
    "large": N_("The die is biased, and badly"),
    "maybe pattern": N_("The die may have a pattern in its rolls"),
    "pattern": N_("The die has a pattern in its rolls"),
    "too few for shape": N_("It is too soon to tell whether the die rolls as its shape should"),
    "like shape": N_("The die rolls as its shape should"),
    "maybe unlike shape": N_("The die may not roll as its shape should"),
    "unlike shape": N_("The die does not roll as its shape should"),
}
_WHEEL = {
    "too few": N_("It is too soon to tell whether the wheel is fair"),
    "fair": N_("The wheel looks fair"),
    "maybe slight": N_("The wheel may be biased, but only slightly"),
    "maybe biased": N_("The wheel may be biased"),
    "maybe large": N_("The wheel may be biased, and badly"),
    "slight": N_("The wheel is biased, but only slightly"),
    "biased": N_("The wheel is biased"),
    "large": N_("The wheel is biased, and badly"),
    "maybe pattern": N_("The wheel may have a pattern in its spins"),
    "pattern": N_("The wheel has a pattern in its spins"),
}
# Dice whose totals were counted.
_SET_OF_DICE = {
    "too few": N_("It is too soon to tell whether the set of dice is fair"),
    "fair": N_("The set of dice looks fair"),
    "maybe slight": N_("The set of dice may be biased, but only slightly"),
    "maybe biased": N_("The set of dice may be biased"),
    "maybe large": N_("The set of dice may be biased, and badly"),
    "slight": N_("The set of dice is biased, but only slightly"),
    "biased": N_("The set of dice is biased"),
    "large": N_("The set of dice is biased, and badly"),
    "maybe pattern": N_("The set of dice may have a pattern in its rolls"),
    "pattern": N_("The set of dice has a pattern in its rolls"),
}
_POOLED = {
    "too few": N_("Even pooled, the results are too few to tell"),
    "too few for shape": N_("Even pooled, the results are too few to tell"),
    "fair": N_("Pooled, the set looks fair"),
    "maybe slight": N_("Pooled, the set may be biased, but only slightly"),
    "maybe biased": N_("Pooled, the set may be biased"),
    "maybe large": N_("Pooled, the set may be biased, and badly"),
    "slight": N_("Pooled, the set is biased, but only slightly"),
    "biased": N_("Pooled, the set is biased"),
    "large": N_("Pooled, the set is biased, and badly"),
    "like shape": N_("Pooled, the set rolls as its shape should"),
    "maybe unlike shape": N_("Pooled, the set may not roll as its shape should"),
    "unlike shape": N_("Pooled, the set does not roll as its shape should"),
}


def _of_named_die() -> dict[str, str]:
    return {
        "too few": pgettext("die; name may be empty", "{name} has too few rolls to tell"),
        "too few for shape": pgettext("die; name may be empty", "{name} has too few rolls to tell"),
        "fair": pgettext("die; name may be empty", "{name} looks fair"),
        "maybe slight": pgettext(
            "die; name may be empty", "{name} may be biased, but only slightly"
        ),
        "maybe biased": pgettext("die; name may be empty", "{name} may be biased"),
        "maybe large": pgettext("die; name may be empty", "{name} may be biased, and badly"),
        "slight": pgettext("die; name may be empty", "{name} is biased, but only slightly"),
        "biased": pgettext("die; name may be empty", "{name} is biased"),
        "large": pgettext("die; name may be empty", "{name} is biased, and badly"),
        "maybe pattern": pgettext(
            "die; name may be empty", "{name} may have a pattern in its rolls"
        ),
        "pattern": pgettext("die; name may be empty", "{name} has a pattern in its rolls"),
        "like shape": pgettext("die; name may be empty", "{name} rolls as its shape should"),
        "maybe unlike shape": pgettext(
            "die; name may be empty", "{name} may not roll as its shape should"
        ),
        "unlike shape": pgettext(
            "die; name may be empty", "{name} does not roll as its shape should"
        ),
    }


def _of_named_wheel() -> dict[str, str]:
    return {
        "too few": pgettext("wheel; name may be empty", "{name} has too few spins to tell"),
        "fair": pgettext("wheel; name may be empty", "{name} looks fair"),
        "maybe slight": pgettext(
            "wheel; name may be empty", "{name} may be biased, but only slightly"
        ),
        "maybe biased": pgettext("wheel; name may be empty", "{name} may be biased"),
        "maybe large": pgettext("wheel; name may be empty", "{name} may be biased, and badly"),
        "slight": pgettext("wheel; name may be empty", "{name} is biased, but only slightly"),
        "biased": pgettext("wheel; name may be empty", "{name} is biased"),
        "large": pgettext("wheel; name may be empty", "{name} is biased, and badly"),
        "maybe pattern": pgettext(
            "wheel; name may be empty", "{name} may have a pattern in its spins"
        ),
        "pattern": pgettext("wheel; name may be empty", "{name} has a pattern in its spins"),
    }


def conclusion(die: CheckedDie, with_name: bool = True) -> str:
    """Return what the tests show of one of several dice, as in `red looks fair`."""
    clauses = _of_named_wheel() if die.hypothesis.is_wheel else _of_named_die()
    return fill(clauses[_conclude(die)], {"name": die.name if with_name else ""}).strip()


def sole_conclusion(die: CheckedDie) -> str:
    """Return what the tests show of the only die or wheel, as in `The die looks fair`."""
    of_dice = _SET_OF_DICE if die.hypothesis.outcomes.of_totals else _DIE
    return _((_WHEEL if die.hypothesis.is_wheel else of_dice)[_conclude(die)])


def pooled_conclusion(pooled: CheckedDie) -> str:
    return _(_POOLED[_conclude(pooled)])


def _conclude(die: CheckedDie) -> str:
    """Return the key, in the tables above, of what a die's tests show."""
    tests, is_shape = die.tests, bool(die.hypothesis.surface)
    if die.is_inconclusive:
        return "too few for shape" if is_shape else "too few"
    if not tests.significance:
        return "like shape" if is_shape else "fair"
    if tests.order_significance > tests.fit_significance:
        fault = "pattern"
    elif is_shape:
        fault = "unlike shape"
    elif tests.bias.most < SLIGHT_BIAS:
        fault = "slight"
    else:
        fault = "large" if tests.bias.least > LARGE_BIAS else "biased"
    return fault if tests.significance == Significance.STRONG else f"maybe {fault}"
