"""The files to print, and what the report says about printing them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup

from fab.export.solid import cad
from fab.export.solid.estimates import PrintCost, cost
from fab.export.solid.threemf import Paint, Slicing, three_mf_bytes
from fab.geometry.arrays import Ints
from fab.geometry.mesh import Mesh, stl_bytes
from fab.products.fairdie import pictures
from fab.products.fairdie.printing import engraving
from fab.products.fairdie.printing.colouring import Spools
from fab.products.fairdie.printing.engraving import Carving
from fab.products.fairdie.printing.numeral_layout import FINEST_STROKE, faces_named
from fab.products.fairdie.printing.orientation import LAYERS, layer_and_pitch
from fab.products.fairdie.printing.printed_die import SMALLEST_PIP, PrintedDie
from fab.render.colours import channels
from fab.render.lettering import SMALLEST_READABLE
from fab.render.page import counted, render

WHICH_FILE = "die.3mf in PrusaSlicer, or die-bambu.3mf in Bambu Studio or OrcaSlicer"
# A smaller picture, in mm, loses its finer lines to the nozzle.
_CLEAR_PICTURE = 10.0
# A shift of the centre of mass that is worth a warning, as a share of the die's size.
_LOADED = 0.0005


@dataclass(frozen=True)
class PrintJob:
    """What printing adds to a result: `data` to report.json, and `section` to the page."""

    files: dict[str, bytes]
    data: dict[str, Any]
    warnings: list[str]
    summary: list[str]
    section: Markup


def print_job(die: PrintedDie) -> PrintJob:
    cut, spools = engraving.for_filament(die), die.spools(die.keys.filaments)
    mesh = engraving.stood_on_a_corner(die, cut.mesh) if die.on_tip else cut.mesh
    slicing, most = _slicing(die), len(spools.colours)
    # The file's own plan first, then the cheaper ones.
    plans = {most: spools} | {count: die.spools(count) for count in (2, 1) if count < most}
    extruders = {count: _extruders(die, cut, plan) for count, plan in plans.items()}
    costs = {count: cost(mesh, slicing.layer, used) for count, used in extruders.items()}
    files = _files(die, mesh, slicing, Paint(spools.colours, extruders[most].tolist()))
    seats = {
        count: pictures.as_printed(
            die, cut, np.array(list(map(channels, plan.colours)))[extruders[count]]
        )
        for count, plan in plans.items()
    }
    section = render(
        "products/fairdie/printing.html",
        die=die,
        files=files,
        sizes=[numeral.size for numeral in die.numerals if numeral.size] or [0.0],
        grooved=any(flat.grooved.any() for flat in die.flats),
        shift=cut.shift,
        slicing=slicing,
        takes={count: _takes(each) for count, each in costs.items()},
        seats=seats,
        loads=list(_loads(die, spools)),
    )
    data = {
        **_figures(costs[most]),
        "purge": round(costs[most].purge, 1),
        "changes": costs[most].changes,
        "filaments": most,
        "one_filament": _figures(costs[1]),
        "layer": slicing.layer,
        "supports": slicing.supports,
        "shift": round(cut.shift, 4),
    }
    warnings = [*_solid_warnings(die, cut, slicing, spools), *_lettering_warnings(die)]
    return PrintJob(files, {"print": data}, warnings, _summary(costs, slicing), Markup(section))


def _slicing(die: PrintedDie) -> Slicing:
    if die.on_tip:
        return Slicing(LAYERS[0], supports=True, on_tip=True)
    unsupported = layer_and_pitch(die.core, die.bed_face, die.keys.round)[0]
    return Slicing(unsupported or LAYERS[0], not unsupported)


def _extruders(die: PrintedDie, cut: Carving, spools: Spools) -> Ints:
    """(t,) each triangle's extruder, from 0."""
    results = die.results[cut.faces]
    return np.where(cut.inked, spools.numerals[results], spools.faces[results])


def _files(die: PrintedDie, mesh: Mesh, slicing: Slicing, paint: Paint) -> dict[str, bytes]:
    name = "numbered die" if die.numbered else f"d{len(die.labels)}"
    files = {
        "die.3mf": three_mf_bytes(mesh, name, slicing, paint),
        "die-bambu.3mf": three_mf_bytes(mesh, name, slicing, replace(paint, for_bambu=True)),
        "die.stl": stl_bytes(mesh),
        "die-resin.stl": stl_bytes(engraving.for_resin(die)),
    }
    if die.keys.step:
        files["die.step"] = cad.step_bytes([("die", engraving.for_cad(die))], name)
    return files


def _loads(die: PrintedDie, spools: Spools) -> Iterator[tuple[str, str]]:
    """Each extruder's colour, and what it prints."""
    for spool, colour in enumerate(spools.colours):
        uses = []
        for what, chosen in (("faces", spools.faces), ("numerals", spools.numerals)):
            names = [name for name, own in zip(die.names, chosen, strict=True) if own == spool]
            if names:
                every = len(names) == len(die.names)
                uses.append(f"the {what}" + ("" if every else f" of {', '.join(names)}"))
        yield colour, "; ".join(uses)


def _hours(minutes: float) -> str:
    return (
        f"{minutes / 60:.1f} hours" if minutes >= 90 else f"{5 * round(minutes / 5) or 5} minutes"
    )


def _figures(spent: PrintCost) -> dict[str, float]:
    return {"grams": round(spent.grams, 1), "minutes": round(spent.minutes)}


def _takes(spent: PrintCost) -> str:
    whole = f"about {_hours(spent.minutes)} and {spent.grams:.0f} g"
    purged = f", of which {spent.purge:.0f} g is purged in {counted(spent.changes, 'change')}"
    return whole + purged * bool(spent.changes)


def _summary(costs: dict[int, PrintCost], slicing: Slicing) -> list[str]:
    most = max(costs)
    takes = f"In {counted(most, 'filament')} it takes {_takes(costs[most])}"
    takes += ", besides the supports." if slicing.supports else "."
    if most > 1:
        takes += f" A printer with one filament makes it in one colour, in {_takes(costs[1])}."
    return [
        f"Print {WHICH_FILE}. Each is set to print solid, in {slicing.layer:g} mm layers, "
        f"{'with' if slicing.supports else 'without'} supports.",
        takes,
    ]


def _solid_warnings(
    die: PrintedDie, cut: Carving, slicing: Slicing, spools: Spools
) -> Iterator[str]:
    if slicing.supports and not slicing.on_tip:
        yield (
            "the underside is so flat that it prints on supports: clean them off gently, or print "
            "die-resin.stl in resin"
        )
    if cut.shift > _LOADED * die.shape.size:
        yield (
            f"the numerals move the centre of mass by {cut.shift:.2f} mm, which loads the die a "
            "little: lower `numerals.size` or `numerals.depth`"
        )
    if spools.clashes:
        yield (
            f"with {len(spools.colours)} filaments, {counted(spools.clashes, 'pair')} of "
            "neighbouring sides must share a colour"
        )
    if die.numbered and die.keys.pips:
        yield "this die's faces are numbered, so it has no pips"


def _lettering_warnings(die: PrintedDie) -> Iterator[str]:
    sizes = np.array([numeral.size for numeral in die.numerals])
    kinds = np.array([shown.kind for shown in die.inscriptions])
    if len(blank := np.flatnonzero(sizes == 0)):
        yield f"there is no room for a numeral on {faces_named(blank)}, left blank"
    least = SMALLEST_PIP if "pips" in kinds else SMALLEST_READABLE
    small = (sizes > 0) & (sizes < least)
    if small.any():
        what = "pips on {} are" if "pips" in kinds else "lettering on {} is"
        yield (
            f"the {what.format(faces_named(np.flatnonzero(small)))} under {least:g} mm high: "
            "print the die larger, or in resin"
        )
    blurred = np.array([numeral.blurred for numeral in die.numerals]) & ~small & (kinds == "text")
    if blurred.any():
        yield (
            f"the strokes on {faces_named(np.flatnonzero(blurred))} were too fine for a "
            f"{FINEST_STROKE:g} mm nozzle, and run together now that they are wider: make the die "
            "larger, or the labels shorter or bolder"
        )
    pictured = [
        n.shape for n, kind in zip(die.numerals, kinds, strict=True) if kind == "picture" and n.size
    ]
    across = 2 * np.median(shapely.minimum_bounding_radius(pictured)) if pictured else np.inf
    if across < _CLEAR_PICTURE:
        yield (
            f"the pictures are about {across:.0f} mm across, where only bold shapes keep their "
            "detail: look at them on the page, and print the die larger if they are unclear"
        )
    notes = (note for shown in die.inscriptions for note in shown.warnings)
    yield from dict.fromkeys(note.removesuffix(".") for note in notes)
