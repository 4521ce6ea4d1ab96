"""Makes the files to print, and what the report says about printing them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.wording import N_, _, ngettext
from fab.export.solid import cad
from fab.export.solid.estimates import PrintCost, estimate_cost
from fab.export.solid.threemf import Paint, PrintObject, Slicing, bed_three_mf_bytes
from fab.geometry.arrays import Ints
from fab.geometry.mesh import Mesh, stl_bytes
from fab.printing import engraving, messages, pictures
from fab.printing.colouring import FilamentPlan
from fab.printing.engraving import EngravedMesh
from fab.printing.face_lists import warn_of_faces
from fab.printing.inscriptions import NO_PIPS
from fab.printing.numeral_layout import FINEST_STROKE
from fab.printing.orientation import LAYERS, layer_and_pitch
from fab.printing.printed_die import SMALLEST_PIP, PrintedDie
from fab.render.colours import rgb
from fab.render.page import render
from fab.render.raster import Picture
from fab.render.text.lettering import SMALLEST_READABLE

# A smaller picture, in mm, loses its finer lines to the nozzle.
_CLEAR_PICTURE = 10.0
# A shift of the centre of mass that is worth a warning, as a share of the die's size.
_NOTABLE_SHIFT = 0.0005


@dataclass(frozen=True)
class PrintJob:
    """The part of a result that is about printing.

    Attributes:
        data: Keys for report.json.
        section: HTML for the page.
    """

    files: dict[str, bytes]
    data: dict[str, Any]
    warnings: list[Problem]
    summary: list[str]
    section: Markup


@dataclass(frozen=True)
class EngravedDie:
    """A die with its cuts made. `mesh` is that of `cut`, as it stands in the printer."""

    die: PrintedDie
    cut: EngravedMesh
    mesh: Mesh
    slicing: Slicing

    @classmethod
    def of(cls, die: PrintedDie) -> EngravedDie:
        cut = engraving.engrave_for_filament(die)
        if die.on_tip:
            standing = engraving.stand_on_corner(die, cut.mesh)
            return cls(die, cut, standing, Slicing(LAYERS[0], supports=True, on_tip=True))
        unsupported = layer_and_pitch(die.core, die.bed_face, die.keys.round)[0]
        return cls(die, cut, cut.mesh, Slicing(unsupported or LAYERS[0], not unsupported))

    @property
    def warnings(self) -> list[Problem]:
        spools = self.die.spools(self.die.keys.filaments)
        of_solid = _solid_warnings(self.die, self.cut, self.slicing, spools)
        return [*of_solid, *_lettering_warnings(self.die)]

    def extruders(self, filaments: int) -> Ints:
        """Return each triangle's extruder, from 0, (t,)."""
        spools, results = self.die.spools(filaments), self.die.results[self.cut.faces]
        return np.where(self.cut.inked, spools.numerals[results], spools.faces[results])

    def draw(self, filaments: int, size: int = 440) -> Picture:
        """Draw it from a player's seat, `size` pixels across."""
        colours = np.array(list(map(rgb, self.die.spools(filaments).colours)))
        return pictures.draw_engraved(self.die, self.cut, colours[self.extruders(filaments)], size)

    def files(self, stem: str, name: str, filaments: int) -> dict[str, bytes]:
        """Return the files, whose paths start with `stem`. A slicer calls the die `name`."""
        die = self.die
        paint = Paint(die.spools(filaments).colours, self.extruders(filaments).tolist())
        alone = [PrintObject(self.mesh, name, self.slicing, paint)]
        files = bed_files(stem, name, alone) | {
            f"{stem}.stl": stl_bytes(self.mesh),
            f"{stem}-resin.stl": stl_bytes(engraving.engrave_for_resin(die)),
        }
        if die.keys.step:
            files[f"{stem}.step"] = cad.step_bytes([("die", engraving.engrave_for_cad(die))], name)
        return files


def bed_files(stem: str, title: str, objects: Sequence[PrintObject]) -> dict[str, bytes]:
    """Return one bed as two 3MF files: for PrusaSlicer, and for Bambu Studio or OrcaSlicer."""
    return {
        f"{stem}.3mf": bed_three_mf_bytes(objects, title),
        f"{stem}-bambu.3mf": bed_three_mf_bytes(objects, title, for_bambu=True),
    }


def print_job(die: PrintedDie) -> PrintJob:
    engraved, spools = EngravedDie.of(die), die.spools(die.keys.filaments)
    cut, slicing, most = engraved.cut, engraved.slicing, len(spools.colours)
    # By the filaments that each plan uses, those that it is made for: the file's own comes first.
    plans = {most: die.keys.filaments} | {count: count for count in (2, 1) if count < most}
    costs = {
        count: estimate_cost(engraved.mesh, slicing.layer, engraved.extruders(asked))
        for count, asked in plans.items()
    }
    name = "numbered die" if die.numbered else f"d{len(die.labels)}"
    files = engraved.files("die", name, die.keys.filaments)
    seats = {count: engraved.draw(asked) for count, asked in plans.items()}
    section = render(
        "printing/one_die.html",
        die=die,
        files=files,
        sizes=[numeral.size for numeral in die.numerals if numeral.size] or [0.0],
        grooved=any(flat.grooved.any() for flat in die.flats),
        shift=cut.shift,
        slicing=slicing,
        takes={count: cost_caption(each) for count, each in costs.items()},
        seats=seats,
        loads=list(_loads(die, spools)),
    )
    data = cost_figures(costs[most], costs[1]) | {
        "filaments": most,
        "layer": slicing.layer,
        "supports": slicing.supports,
        "shift": round(cut.shift, 4),
    }
    lines = _summary(costs, slicing)
    return PrintJob(files, {"print": data}, engraved.warnings, lines, Markup(section))


def _loads(die: PrintedDie, spools: FilamentPlan) -> Iterator[tuple[str, str]]:
    """Yield each extruder's colour, and a list of what it prints."""
    parts = (
        (spools.faces, N_("the faces"), N_("the faces of {labels:list}")),
        (spools.numerals, N_("the numerals"), N_("the numerals of {labels:list}")),
    )
    for extruder, colour in enumerate(spools.colours):
        uses = []
        for chosen, every, some in parts:
            if names := [die.names[result] for result in np.flatnonzero(chosen == extruder)]:
                uses.append(_(every if names == die.names else some, labels=names))
        yield colour, "; ".join(uses)


def cost_figures(in_colours: PrintCost, plain: PrintCost) -> dict[str, Any]:
    """Return the keys of report.json for a print as it is written, and for it in one filament."""

    def figures(spent: PrintCost) -> dict[str, Any]:
        return {"grams": round(spent.grams, 1), "minutes": round(spent.minutes)}

    changes = {"purge": round(in_colours.purge, 1), "changes": in_colours.changes}
    return figures(in_colours) | changes | {"one_filament": figures(plain)}


def cost_caption(spent: PrintCost) -> str:
    """Return a print's time and plastic, such as `about 2.9 hours and 28 g`."""
    if spent.minutes >= 90:
        time = _("{hours:.1f} hours", hours=spent.minutes / 60)
    else:
        time = ngettext("{count} minute", "{count} minutes", 5 * round(spent.minutes / 5) or 5)
    if not spent.changes:
        return _("about {time} and {grams:.0f} g", time=time, grams=spent.grams)
    return ngettext(
        "about {time} and {grams:.0f} g, of which {purge:.0f} g is purged in {count:,} change",
        "about {time} and {grams:.0f} g, of which {purge:.0f} g is purged in {count:,} changes",
        spent.changes,
        time=time,
        grams=spent.grams,
        purge=spent.purge,
    )


def name_slicers(stem: str) -> str:
    """Say which of the `bed_files` is for which slicer."""
    return _(
        "Print {prusa} in PrusaSlicer, or {bambu} in Bambu Studio or OrcaSlicer.",
        prusa=f"{stem}.3mf",
        bambu=f"{stem}-bambu.3mf",
    )


def describe_cost(
    filaments: int, in_colours: PrintCost, plain: PrintCost, besides_supports: bool = False
) -> str:
    """Say what a print takes in its filaments, and in one."""
    if besides_supports:
        takes = ngettext(
            "In {count} filament it takes {cost}, besides the supports.",
            "In {count} filaments it takes {cost}, besides the supports.",
            filaments,
            cost=cost_caption(in_colours),
        )
    else:
        takes = ngettext(
            "In {count} filament it takes {cost}.",
            "In {count} filaments it takes {cost}.",
            filaments,
            cost=cost_caption(in_colours),
        )
    if filaments == 1:
        return takes
    alone = _(
        "A printer with one filament makes it in one colour, in {cost}.", cost=cost_caption(plain)
    )
    return f"{takes} {alone}"


def _summary(costs: dict[int, PrintCost], slicing: Slicing) -> list[str]:
    most, layer = max(costs), slicing.layer
    if slicing.supports:
        settings = _(
            "Each is set to print solid, in {layer:mm} layers, with supports.", layer=layer
        )
    else:
        settings = _(
            "Each is set to print solid, in {layer:mm} layers, without supports.", layer=layer
        )
    takes = describe_cost(most, costs[most], costs[1], slicing.supports)
    return [f"{name_slicers('die')} {settings}", takes]


def _solid_warnings(
    die: PrintedDie, cut: EngravedMesh, slicing: Slicing, spools: FilamentPlan
) -> Iterator[Problem]:
    if slicing.supports and not slicing.on_tip:
        yield messages.NEEDS_SUPPORTS()
    if cut.shift > _NOTABLE_SHIFT * die.shape.size:
        loaded = messages.LOADED_BY_PIPS if die.keys.pips else messages.LOADED_BY_NUMERALS
        yield loaded(shift=cut.shift)
    if spools.clashes:
        yield messages.SHARED_COLOURS(filaments=len(spools.colours), count=spools.clashes)
    if die.numbered and die.keys.pips:
        yield messages.NO_PIPS_WHEN_NUMBERED(remedy=NO_PIPS)


def _lettering_warnings(die: PrintedDie) -> Iterator[Problem]:
    sizes = np.array([numeral.size for numeral in die.numerals])
    kinds = np.array([shown.kind for shown in die.inscriptions])
    if len(blank := np.flatnonzero(sizes == 0)):
        yield warn_of_faces(messages.BLANK_FACES, blank)
    least = SMALLEST_PIP if "pips" in kinds else SMALLEST_READABLE
    small = (sizes > 0) & (sizes < least)
    if small.any():
        message = messages.SMALL_PIPS if "pips" in kinds else messages.SMALL_LETTERING
        yield warn_of_faces(message, np.flatnonzero(small), least=least)
    blurred = np.array([numeral.blurred for numeral in die.numerals]) & ~small & (kinds == "text")
    if blurred.any():
        yield warn_of_faces(messages.BLURRED_STROKES, np.flatnonzero(blurred), nozzle=FINEST_STROKE)
    pictured = [
        n.shape for n, kind in zip(die.numerals, kinds, strict=True) if kind == "picture" and n.size
    ]
    across = 2 * np.median(shapely.minimum_bounding_radius(pictured)) if pictured else np.inf
    if across < _CLEAR_PICTURE:
        yield messages.SMALL_PICTURES(size=across)
    yield from dict.fromkeys(note for shown in die.inscriptions for note in shown.warnings)
