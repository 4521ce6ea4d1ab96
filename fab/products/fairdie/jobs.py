"""What the app offers of the printed die: one with any number of sides, and the universal die."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fab.core.wording import N_
from fab.products.app_job import Alternative, Job, Link, OldMeaning, Section

if TYPE_CHECKING:
    from fab.products.fairdie.build import FairDieModel
    from fab.products.fairdie.tabletop import TabletopModel

_TITLE = N_("A die with any number of sides")
_SHAPES = (
    Alternative(N_("One of fab’s"), ("shape", "roll-again")),
    Alternative(N_("My own"), ("mesh",)),
)
_NUMERALS = ("pips", "font", "numerals")
_PRINTING = Section(
    N_("How it is printed"), ("filaments", "round"), N_("Numerals"), ("groove", *_NUMERALS)
)
_SHAPE_KEYS = ("shape", "mesh", "random-shape", "rolls", "universal")
_HELP = {
    "size": N_("From corner to corner. Usually 40 mm, or more if the labels need it."),
    "face-to-face": N_("Or give its height on the table, as players do. A usual d6 is 16 mm."),
    "filaments": N_("2 gives dark numerals. 1 is far quicker; more colour the sides too."),
}


def _links(model: FairDieModel | TabletopModel) -> list[Link]:
    """Offer a test of each die, against the odds that it is meant to have."""
    if isinstance(model.dice, dict):
        dice = {n: tuple(sorted(die.labels, key=int)) for n, die in model.dice.items()}
    else:
        dice = {die.sides: die.spec.labels_for(die.sides) for die in model.dice}
    if len(dice) == 1:
        return [_test_link(N_("Test it: tally its rolls"), N_("Test of {name}"), *dice.values())]
    title, name = N_("Test the d{sides}"), N_("Test of the d{sides} of {name}")
    return [replace(_test_link(title, name, dice[n]), values={"sides": n}) for n in dice]


def _test_link(title: str, name: str, labels: tuple[str, ...]) -> Link:
    is_numbered = labels == tuple(str(side + 1) for side in range(len(labels)))
    die = {"sides": str(len(labels))} if is_numbered else {"sides": None, "labels": labels}
    return Link(title, "fair-rolls", name, {"tally": None, **die}, copied=("odds",))


JOBS = (
    Job(
        "any-die",
        _TITLE,
        N_("Seven sides for the days of the week, or a set for tabletop games. For a 3D printer."),
        {"sides": "7"},
        (
            Section(
                N_("The die"),
                ("sides", "labels", "size", "face-to-face"),
                N_("Pictures and odds"),
                ("pictures", "odds"),
            ),
            Section(N_("Its shape"), alternatives=_SHAPES),
            _PRINTING,
        ),
        tab=N_("Choose the sides"),
        links=_links,
        help=_HELP
        | {
            "sides": N_(
                "A number, or 3-12 or 4,6,8 for a set. Leave it empty to go by the labels."
            ),
            "set": N_("It is ready to make under “A tabletop set”, at the top."),
            "labels": N_("Words or emoji in place of numbers, one for each side."),
            "odds": N_(
                "Dice to match in one throw, such as 2d6, or a weight for each side, such "
                "as 1,1,2,4. Leave `sides` empty."
            ),
            "shape": N_(
                "Automatic is steady up to 20 sides, and symmetric up to 60. Steady is "
                "irregular, and nearly fair with any throw on any table. Symmetric is exactly "
                "fair, if it prints true. Classic and Steady 1 are older irregular shapes, and "
                "less fair."
            ),
            "universal": N_("It is ready to make under “One die for 2 to 12”, at the top."),
        },
        old_meanings=(
            OldMeaning(1, {"shape": "classic"}, unless=_SHAPE_KEYS),
            OldMeaning(2, {"shape": "steady-1"}, unless=(*_SHAPE_KEYS, "regions", "set")),
            OldMeaning(2, {"shape": "steady-1"}, when={"shape": "steady"}),
        ),
    ),
    Job(
        "tabletop-set",
        _TITLE,
        N_("The d4, d6, d8, d10, d100, d12 and d20 of role-playing games. For a 3D printer."),
        {"set": "tabletop"},
        (
            Section(N_("The dice"), ("sides", "face-to-face")),
            Section(
                N_("How they are printed"), ("filaments",), N_("Finish"), (*_NUMERALS, "round")
            ),
        ),
        shown="tab",
        tab=N_("A tabletop set"),
        links=_links,
        labels={"sides": N_("Which dice"), "pips": N_("Pips on the d6")},
        help={
            "sides": N_("Empty for all seven, or some of 4, 6, 8, 10, 100, 12 and 20."),
            "face-to-face": N_(
                "The d6’s height, usually 16 mm. The others keep in proportion. With "
                "no d6, it is the first die’s."
            ),
            "filaments": N_("2 gives dark numerals. 1 is far quicker; more give the dice colours."),
            "round": N_("The radius of the edges. Left alone, it is 0.75 mm at the usual size."),
        },
        opens=("set",),
        exclusive=True,
    ),
    Job(
        "universal-die",
        _TITLE,
        N_("Its faces run from 1 to 36, and a pocket card reads it as any die from d2 to d12."),
        {"universal": "yes"},
        (Section(N_("The die and its card"), ("size", "paper")), _PRINTING),
        shown="tab",
        tab=N_("One die for 2 to 12"),
        pages={"card.pdf": N_("Pocket card")},
        links=_links,
        help=_HELP,
        opens=("universal",),
        exclusive=True,
    ),
)
