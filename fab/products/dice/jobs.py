"""What the app offers of the dice: comparing them, or finding a nontransitive set."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fab.core.wording import N_
from fab.probability.dice.fixed_sum import CUBE_FACES
from fab.products.app_job import Alternative, Job, Link, Section, read_example
from fab.teaching import LESSON_PAGES

if TYPE_CHECKING:
    from fab.products.dice.build import DiceModel

_EXAMPLE = {"dice": read_example("nrich.yaml")["dice"]}


def _links(model: DiceModel) -> list[Link]:
    """Offer a kit of the dice, if each can go on a cube."""
    keys = model.comparison.keys
    if len(keys.named) < len(keys.dice or ()) or any(
        CUBE_FACES % len(d) for d in keys.named.values()
    ):
        return []
    dice = [{"name": name, "faces": list(die)} for name, die in keys.named.items()]
    chosen = {"dice": dice, "sum": None} if dice else {"sum": str(keys.fixed_sum.total)}
    limits = () if dice else ("min-face", "max-face")
    return [
        Link(N_("Make these as a kit"), "class-dice", N_("Kit of {name}"), chosen, limits),
        Link(
            N_("Make these on card"),
            "class-dice",
            N_("{name} on card"),
            chosen | {"core": "paper"},
            limits,
        ),
    ]


JOBS = (
    Job(
        "winning-dice",
        N_("Dice that beat each other"),
        N_("Red beats blue, blue beats green, and green beats red. Compare dice, or find a set."),
        _EXAMPLE,
        (
            Section(
                N_("The dice"),
                alternatives=(
                    Alternative(N_("Compare my dice"), ("dice", "times"), _EXAMPLE),
                    Alternative(N_("Find me a set"), ("find", "faces", "ties"), {"find": "3"}),
                ),
                fold=N_("Limits on the faces"),
                more=("sum", "min-face", "max-face"),
            ),
            Section(N_("For a 3D printer"), ("solid", "face-to-face", "pips")),
        ),
        pages=LESSON_PAGES,
        report="report",
        links=_links,
        labels={"find": N_("How many dice")},
        help={
            "dice": N_(
                "List the faces, or write 2d6 + 1. A die that is named for a colour is drawn in it."
            ),
            "solid": N_("Make these dice, each in one piece and in its own colour."),
            "face-to-face": N_("How high a die stands. Usually 16 mm."),
            "pips": N_("Spots in place of numerals, for 0 to 12."),
            "faces": N_("How many faces each die has."),
            "ties": N_("Whether two dice may share a number."),
        },
    ),
)
