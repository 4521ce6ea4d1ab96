"""What people see dice, rolls and searches called. Files and folders keep their English names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fab.core.wording import N_, _, ngettext, pgettext
from fab.inputs.stored_dice import STEADY_1, STEADY_SET
from fab.simulation.throw import SURFACES

if TYPE_CHECKING:
    from fab.products.fairdie.die import FairDie
    from fab.products.fairdie.roll_data import RollData

# By the kind of blank: the name of a die with equal sides, and of one with `odds`. They stand in
# several sentences, so a language that inflects adjectives puts the kind in brackets.
_DICE = {
    "classic": (N_("classic d{sides}"), N_("classic die of {count} results")),
    "steady": (N_("steady d{sides}"), N_("steady die of {count} results")),
    STEADY_SET: (N_("steady-set d{sides}"), N_("steady-set die of {count} results")),
    STEADY_1: (N_("steady-1 d{sides}"), N_("steady-1 die of {count} results")),
    "universal": (N_("universal d{sides}"), N_("universal die of {count} results")),
    "symmetric": (N_("symmetric d{sides}"), N_("symmetric die of {count} results")),
    "tuned": (N_("tuned d{sides}"), N_("tuned die of {count} results")),
    "own": (N_("d{sides}"), N_("die of {count} results")),
}


def short_name(sides: int, kind: str = "own") -> str:
    """Return a name such as `d7`, which is `W7` in German, or `steady d7`."""
    return _(_DICE[kind][0], sides=sides)


def die_name(die: FairDie) -> str:
    """Return a name such as `steady d7` or `symmetric die of 11 results`."""
    blank = die.roll_data.blank
    kind = STEADY_SET if blank.stored and blank.stored.name == STEADY_SET else blank.kind
    kind = "tuned" if die.tuning else kind
    if die.even or not die.spec.odds:
        return short_name(die.sides, kind)
    return _(_DICE[kind][1], count=len(die.spec.odds_for(die.sides)))


def rolls_name(roll_data: RollData) -> str:
    """Return what the faces were grouped on, such as `100,000 simulated rolls`.

    It stands after a colon or in brackets, where it needs no grammar.
    """
    if (rolls := roll_data.rolls) is None:
        return _("the shape's symmetry")
    count, columns = rolls.total or int(rolls.counts.sum()), len(rolls.columns)
    if rolls.total is None:
        simulated = N_("shares of simulated rolls, scaled to {count:,}")
        tallied = N_("shares of tallied rolls, scaled to {count:,}")
    elif columns > len(SURFACES):
        simulated = N_("{count:,} simulated rolls in {columns} conditions")
        tallied = N_("{count:,} tallied rolls in {columns} conditions")
    elif columns > 1:
        simulated = N_("{count:,} simulated rolls on {columns} tables")
        tallied = N_("{count:,} tallied rolls on {columns} tables")
    elif rolls.simulated:
        return ngettext("{count:,} simulated roll", "{count:,} simulated rolls", count)
    else:
        return ngettext("{count:,} tallied roll", "{count:,} tallied rolls", count)
    return _(simulated if rolls.simulated else tallied, count=count, columns=columns)


def search_name(search: str) -> str:
    """Return the shown name of a key of `SearchResults.found`."""
    return {
        "exact": pgettext("search", "exact"),
        "genetic": pgettext("search", "genetic"),
        "scattered": pgettext("search", "scattered"),
        "stored": pgettext("search", "stored"),
    }[search]


def search_title(search: str) -> str:
    """Return the same as the heading of a row."""
    return {
        "exact": pgettext("search", "Exact"),
        "genetic": pgettext("search", "Genetic"),
        "scattered": pgettext("search", "Scattered"),
        "stored": pgettext("search", "Stored"),
    }[search]


def limit_name(limit: str) -> str:
    """Return the entry in a table for an `Assessment.limit`."""
    return {
        "grouping": pgettext("limit of fairness", "the grouping"),
        "table": pgettext("limit of fairness", "the table or throw"),
        "print": pgettext("limit of fairness", "the print"),
        "rolls": pgettext("limit of fairness", "too few rolls"),
        "luck": pgettext("limit of fairness", "too small to tell"),
    }[limit]
