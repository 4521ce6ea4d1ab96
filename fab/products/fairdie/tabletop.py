"""Builds the set that tabletop games use, or some dice of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.core.formats import number
from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import N_, _
from fab.geometry.mesh import Mesh, stl_bytes
from fab.geometry.tabletop_dice import FACE_TO_FACE, tabletop_shape
from fab.printing import pictures
from fab.printing.colouring import PLAIN
from fab.printing.set_files import DiceSet, print_set
from fab.printing.usual_die import DieDesign, UsualDie, size_set
from fab.products.fairdie.check_command import tabletop_check_command
from fab.products.fairdie.names import short_name
from fab.products.fairdie.side_counts import PERCENTILE
from fab.products.fairdie.spec import TABLETOP_SIDES, FairDieSpec
from fab.products.model import Model
from fab.render.colours import PALETTE, tint
from fab.render.page import percent, render
from fab.render.raster import Facet
from fab.simulation.conditions import SHORTFALL, fault_factors

# For the bodies, pale enough for dark numerals.
_COLOURS = (PLAIN, *(tint(colour, 0.6) for colour in PALETTE))
_HOW_TO_READ = {
    10: N_("When the d10 is rolled alone, its 0 counts as 10."),
    PERCENTILE: N_(
        "For 1 to 100, roll the d100 and the d10 together: 30 and 7 is 37, and 00 and 0 is 100."
    ),
}


@dataclass(frozen=True)
class TabletopModel(Model):
    """The dice, by their numbers of sides."""

    dice: dict[int, UsualDie]

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return {short_name(sides): Fraction(1, len(die.labels)) for sides, die in self.dice.items()}

    @property
    def odds_note(self) -> str:
        return _("The chance of each face. It is exact by symmetry, for a perfect print.")

    @cached_property
    def facets(self) -> list[Facet]:
        return pictures.painted_set(list(self.dice.values()))

    @property
    def picture(self) -> Markup:
        return pictures.draw_set(self.facets).tag(_("The dice, as a player sees them"))


def design_tabletop(spec: FairDieSpec) -> TabletopModel:
    wanted = set(spec.sides or TABLETOP_SIDES)
    if PERCENTILE in wanted:
        wanted.add(10)
    counts = [sides for sides in TABLETOP_SIDES if sides in wanted]
    # One filament is for the numerals.
    colours = _COLOURS[: max(spec.filaments - 1, 1)]
    designs = [
        _design_die(sides, spec.pips, colours[place % len(colours)])
        for place, sides in enumerate(counts)
    ]
    dice = size_set(designs, spec, spec.face_to_face, spec.size)
    return TabletopModel(dict(zip(counts, dice, strict=True)))


def _design_die(sides: int, pips: bool, colour: str) -> DieDesign:
    """Return one die of the set. Only the d6 takes pips."""
    faces = 10 if sides == PERCENTILE else sides
    labels = [str(face + 1) for face in range(faces)]
    if faces == 10:
        labels = [label[-1] + "0" * (sides == PERCENTILE) for label in labels]
    shape, height = tabletop_shape(faces), FACE_TO_FACE[faces]
    name, title = f"d{sides}", short_name(sides)
    return DieDesign(name, shape, height, labels, pips and sides == 6, colour, title=title)


def export_tabletop(model: TabletopModel, progress: Progress) -> Result:
    dice = list(model.dice.values())
    names = [die.design.name for die in dice]
    folders = [f"{name}/" for name in names] if dice[1:] else [""]
    stems = [f"{folder}die" for folder in folders]
    job = print_set(DiceSet("set" if dice[1:] else "die", dice, stems), progress)
    blanks = {
        f"{folder}shape.stl": stl_bytes(Mesh(die.blank.vertices, die.blank.triangles))
        for folder, die in zip(folders, dice, strict=True)
    }
    records = [_describe_die(die) for die in dice]
    worst = max(record["conditions"]["short"] for record in records)
    if len(dice) > 1:
        title = _("Dice for tabletop games")
        headline = _(
            "These {count} dice are fair by symmetry, on any table and with any throw.",
            count=len(dice),
        )
    else:
        (sides,) = model.dice
        title = _("A d{sides} for tabletop games", sides=sides)
        headline = _(
            "This d{sides} is fair by symmetry, on any table and with any throw.", sides=sides
        )
    remarks = [
        _(
            "A print {fault:mm} too short puts the worst side about {error} off.",
            fault=SHORTFALL,
            error=percent(worst, 0),
        ),
        *(_(words) for sides, words in _HOW_TO_READ.items() if sides in model.dice),
    ]
    page = render(
        "products/fairdie/tabletop.html",
        title=title,
        warnings=job.warnings,
        headline=headline,
        checks={die.design.title: tabletop_check_command(die.labels) for die in dice},
        remarks=remarks,
        printing=job.section,
    )
    sizes = [f"{die.design.title} {number(die.face_to_face, '.3g')} mm" for die in dice]
    lines = [
        headline,
        *remarks,
        _("From face to face: {sizes:list}.", sizes=sizes),
        "",
        *job.summary,
    ]
    folder = "-".join(["fairdie", "tabletop", *(names if len(dice) < len(TABLETOP_SIDES) else ())])
    data = {"shape": "tabletop", "conditions": {"short": worst}, "dice": records} | job.data
    if not dice[1:]:
        data |= records[0]
    return make_result(folder, lines, page, data, job.files | blanks, job.warnings)


def _describe_die(die: UsualDie) -> dict[str, Any]:
    """Return one die's keys of report.json."""
    faces = len(die.labels)
    factors = fault_factors(die.blank, die.bed_face, die.keys.round)["short"]
    return {
        "name": die.design.name,
        "labels": die.labels,
        "regions": [[face + 1] for face in range(faces)],
        "odds": [Fraction(1, faces)] * faces,
        "read": die.blank.read,
        "face_to_face": round(die.face_to_face, 3),
        "conditions": {"short": round(float(np.abs(factors - 1).max()), 6)},
    }
