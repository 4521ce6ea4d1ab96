"""Makes the files of a set of dice: each die's own, and a 3MF that has them all on one bed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from fab.core.progress import Progress
from fab.core.wording import _
from fab.export.solid.estimates import PrintCost, estimate_cost
from fab.export.solid.threemf import Paint, PrintObject
from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh, concatenate
from fab.printing import pictures
from fab.printing.files import (
    EngravedDie,
    PrintJob,
    bed_files,
    cost_caption,
    cost_figures,
    describe_cost,
    name_slicers,
)
from fab.printing.usual_die import UsualDie
from fab.render.page import render

# In mm: the room between dice, and the middle of the smallest common bed.
_GAP = 5.0
_BED_MIDDLE = 90.0
_PORTRAIT_SIZE = 300  # pixels


@dataclass(frozen=True)
class DiceSet:
    """Dice to print together.

    Attributes:
        name: That of the 3MF of them all, without its ending.
        stems: For each die, the path of its own files, without their endings.
        copies: How many of each die the 3MF files hold.
    """

    name: str
    dice: Sequence[UsualDie]
    stems: Sequence[str]
    copies: int = 1

    @property
    def is_one_colour(self) -> bool:
        """Whether all the bodies are alike. If not, each die's own files are for one filament."""
        return len({die.design.colour for die in self.dice}) == 1

    @property
    def has_too_many_colours(self) -> bool:
        """Whether the bodies and the numerals need more filaments than were asked for.

        Each die is then of one filament, numerals and all, since every change is purged.
        """
        bodies = {die.design.colour for die in self.dice}
        return len(bodies) > 1 and len(bodies) + 1 > self.dice[0].keys.filaments


def print_set(dice_set: DiceSet, progress: Progress) -> PrintJob:
    engraved = []
    files: dict[str, bytes] = {}
    for done, (die, stem) in enumerate(zip(dice_set.dice, dice_set.stems, strict=True)):
        progress(_("Engraving and drawing"), done / len(dice_set.dice))
        engraved.append(EngravedDie.of(die))
        filaments = die.keys.filaments if dice_set.is_one_colour else 1
        files |= engraved[-1].files(stem, die.design.name, filaments)
        if dice_set.copies > 1:
            copies = _lay_out([(die, engraved[-1])] * dice_set.copies, filaments)
            files |= bed_files(stem, die.design.name, copies)
    placed = list(zip(dice_set.dice, engraved, strict=True)) * dice_set.copies
    objects = _lay_out(placed, 1 if dice_set.has_too_many_colours else placed[0][0].keys.filaments)
    files |= bed_files(dice_set.name, dice_set.name, objects)

    colours = objects[0].paint.colours if objects[0].paint else ()
    in_colours, plain = _estimate_costs(objects)
    supports = any(each.slicing.supports for each in engraved)
    section = render(
        "printing/set_of_dice.html",
        set=dice_set,
        rows=list(zip(dice_set.dice, dice_set.stems, engraved, strict=True)),
        portraits=[each.draw(each.die.keys.filaments, _PORTRAIT_SIZE) for each in engraved],
        colours=colours,
        supports=supports,
        in_colours=cost_caption(in_colours),
        plain=cost_caption(plain),
    )
    data = cost_figures(in_colours, plain) | {
        "filaments": len(colours),
        "layer": min(each.slicing.layer for each in engraved),
        "supports": supports,
        "shift": round(max(each.cut.shift for each in engraved), 4),
    }
    warnings = [
        warning.at(die.design.shown_name)
        for die, each in zip(dice_set.dice, engraved, strict=True)
        for warning in each.warnings
    ]
    lines = _summary(dice_set, supports, len(colours), in_colours, plain)
    return PrintJob(files, {"print": data}, warnings, lines, Markup(section))


def _lay_out(dice: Sequence[tuple[UsualDie, EngravedDie]], filaments: int) -> list[PrintObject]:
    """Return the dice side by side on the bed, with one list of filaments, the bodies' first."""
    plans = [die.spools(filaments).colours for die, _engraved in dice]
    colours = list(dict.fromkeys([*(plan[0] for plan in plans), *(plan[-1] for plan in plans)]))
    places = pictures.grid_places(len(dice), max(die.blank.size for die, _engraved in dice) + _GAP)
    places += max(_BED_MIDDLE, _GAP + math.ceil(np.ptp(places)))
    objects = []
    for (die, each), plan, place in zip(dice, plans, places, strict=True):
        shared = np.array([colours.index(colour) for colour in plan])
        paint = Paint(colours, shared[each.extruders(len(plan))].tolist(), int(shared[0]))
        objects.append(PrintObject(_centre(each.mesh, place), die.design.name, each.slicing, paint))
    return objects


def _centre(mesh: Mesh, place: Floats) -> Mesh:
    middle = (mesh.vertices.min(axis=0) + mesh.vertices.max(axis=0))[:2] / 2
    return replace(mesh, vertices=mesh.vertices + np.append(place - middle, 0))


def _estimate_costs(objects: Sequence[PrintObject]) -> tuple[PrintCost, PrintCost]:
    """Return what the whole bed takes in its colours, and in one filament."""
    whole = concatenate([each.mesh for each in objects])
    layer = min(each.slicing.layer for each in objects)
    extruders = np.concatenate([each.paint.extruders for each in objects if each.paint])
    return estimate_cost(whole, layer, extruders), estimate_cost(whole, layer, 0 * extruders)


def _summary(
    dice_set: DiceSet, supports: bool, filaments: int, in_colours: PrintCost, plain: PrintCost
) -> list[str]:
    if supports:
        settings = _("The 3MF files are set to print solid, with supports where a die needs them.")
    else:
        settings = _("The 3MF files are set to print solid, without supports.")
    if not dice_set.has_too_many_colours:
        takes = describe_cost(filaments, in_colours, plain)
        return [f"{name_slicers(dice_set.name)} {settings}", takes]
    for_bambu = _("For Bambu Studio or OrcaSlicer, take those that end in -bambu.3mf.")
    return [
        _(
            "Print each die from its own file, such as {file}, in a filament of its colour, and "
            "paint the numbers. Together they take {cost}.",
            file=f"{dice_set.stems[0]}.3mf",
            cost=cost_caption(plain),
        ),
        _(
            "{file} has them all, each in its own colour. That is far slower, at {cost}.",
            file=f"{dice_set.name}.3mf",
            cost=cost_caption(in_colours),
        ),
        f"{settings} {for_bambu}",
    ]
