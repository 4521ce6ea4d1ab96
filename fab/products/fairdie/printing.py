"""The files to print: the die laid on its best face, numbered and coloured."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup

from fab.drawing.lettering import SMALLEST_READABLE
from fab.drawing.page import render
from fab.errors import InputError
from fab.geometry.arrays import Ints
from fab.geometry.mesh import Mesh, stl_bytes
from fab.geometry.shape import Shape
from fab.making.solid import cad
from fab.making.solid.engrave import engrave, engrave_cad
from fab.making.solid.threemf import Filament, three_mf_bytes
from fab.products.fairdie.colouring import extruders
from fab.products.fairdie.numbering import Numeral, faces_named
from fab.products.fairdie.printed import PrintedDie

# A smaller picture, in mm, loses its finer lines to the nozzle.
_CLEAR_PICTURE = 10.0


@dataclass(frozen=True)
class PrintJob:
    """What printing adds to a result: `data` to report.json, and `section` to the page."""

    files: dict[str, bytes]
    data: dict[str, Any]
    warnings: list[str]
    summary: list[str]
    section: Markup


def print_job(die: PrintedDie) -> PrintJob:
    name = "numbered die" if die.numbered else f"d{len(die.labels)}"
    filaments = list(map(Filament, die.labels, die.colours, extruders(die.borders)))
    solid = die.shape, die.numerals, die.keys.numerals.depth, name
    files = print_files(*solid, [] if die.numbered else filaments, die.owners)
    if die.keys.step:
        files["die.step"] = step_file(*solid)
    sizes = [numeral.size for numeral in die.numerals if numeral.size] or [0.0]
    section = render("products/fairdie/printing.html", die=die, files=files, sizes=sizes)
    return PrintJob(files, {}, list(_warnings(die)), [], Markup(section))


def _warnings(die: PrintedDie) -> Iterator[str]:
    sizes = np.array([numeral.size for numeral in die.numerals])
    if len(blank := np.flatnonzero(sizes == 0)):
        yield f"there is no room for a numeral on {faces_named(blank)}, left blank"
    if len(small := np.flatnonzero((sizes > 0) & (sizes < SMALLEST_READABLE))):
        yield (
            f"the lettering on {faces_named(small)} is under {SMALLEST_READABLE:g} mm high: "
            "print the die larger, or in resin"
        )
    pictured = [
        n.shape
        for n, shown in zip(die.numerals, die.inscriptions, strict=True)
        if shown.is_picture and n.size
    ]
    across = 2 * np.median(shapely.minimum_bounding_radius(pictured)) if pictured else np.inf
    if across < _CLEAR_PICTURE:
        yield (
            f"the pictures are about {across:.0f} mm across, where only bold shapes keep their "
            "detail: look at them on the page, and print the die larger if they are unclear"
        )
    notes = (note for shown in die.inscriptions for note in shown.warnings)
    yield from dict.fromkeys(note.removesuffix(".") for note in notes)


def print_files(
    shape: Shape,
    numerals: Sequence[Numeral],
    depth: float,
    name: str,
    filaments: Sequence[Filament],
    owners: Ints,
) -> dict[str, bytes]:
    """The STL and the 3MFs. Face n takes `filaments[owners[n]]`, if there are any."""
    try:
        mesh = engrave(shape.corners + shape.centre, numerals, depth)
    except ValueError:
        message = f"numerals {depth:g} mm deep would meet inside this die: make them shallower"
        raise InputError(message, key="numerals.depth") from None
    # A face that is flat only to rounding may stand a hair off the bed.
    mesh = Mesh(mesh.vertices - (0, 0, mesh.vertices[:, 2].min()), mesh.triangles)
    painted = owners[_nearest_faces(shape, mesh)].tolist()
    files = {"die.stl": stl_bytes(mesh), "die.3mf": three_mf_bytes(mesh, name, filaments, painted)}
    if filaments:
        files["die-bambu.3mf"] = three_mf_bytes(mesh, name, filaments, painted, "bambu")
    return files


def step_file(shape: Shape, numerals: Sequence[Numeral], depth: float, name: str) -> bytes:
    faces = [shape.vertices[list(polygon)] for polygon in shape.polygons]
    return cad.step_bytes([("die", engrave_cad(faces, numerals, depth))], name)


def _nearest_faces(shape: Shape, mesh: Mesh) -> Ints:
    """(t,) the face that each triangle lies on, or is sunk into."""
    middles = mesh.vertices[mesh.triangles].mean(axis=1) - shape.centre
    return np.asarray((middles @ shape.normals.T - shape.heights).argmax(axis=1))
