"""The kit's files for a 3D printer: the same walls, ribs and plates, lying flat on the bed.

Flat parts need no supports, and every spring bends within its layers. Numbers are sunk into the
plates, so that one change of filament leaves them in the first colour on a face of the second.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.units import mm
from fab.export.laser.parts import Part
from fab.export.solid import cad
from fab.export.solid.flat_parts import combine_meshes, count_across_bed, flat_mesh, grid_positions
from fab.export.solid.threemf import Slicing, three_mf_bytes
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import Point
from fab.geometry.mesh import Mesh, stl_bytes
from fab.products.plates import messages
from fab.products.plates.kit import Kit
from fab.products.plates.spec import PlatesSpec

# Whole layers, and enough of them to hide the colour below.
NUMERAL_DEPTH = 0.6


class PrintFiles:
    """The STL, 3MF and STEP files of a printed kit, and what to say about them."""

    def __init__(self, spec: PlatesSpec) -> None:
        self.spec = spec
        # A nozzle cannot draw the scored lines of `economy`.
        self.kit = Kit(spec.model_copy(update={"economy": False}))

    @cached_property
    def files(self) -> dict[str, bytes]:
        files = dict(self._mesh_files())
        with suppress(InputError, ModuleNotFoundError):  # cadquery may be missing or broken
            files["core.step"] = self._step_file()
        return files

    @property
    def warnings(self) -> list[Problem]:
        found = [] if "core.step" in self.files else [messages.NO_STEP_FILE()]
        if self.spec.tray:
            found.append(messages.TRAY_NOT_PRINTED())
        if self.spec.only:
            found.append(messages.ONLY_NOT_PRINTED())
        return found

    @property
    def summary(self) -> list[str]:
        first, *others = self.beds
        plates = f"{first}.3mf to {others[-1]}.3mf" if others else f"{first}.3mf"
        what_to_print = (
            f"Print core.3mf for each core, and {plates} for all the sets."
            if self.spec.marks
            else f"Print core.3mf for each core, and {plates} for each set."
        )
        return [
            f"{what_to_print} Each prints solid. For coloured numbers, change the filament above "
            f"{mm(self.colour_change)}.",
            "The boards are in boards.pdf. With a laser, the sheets give the plates in wood.",
        ]

    @property
    def colour_change(self) -> float:
        """The height above which the second filament prints."""
        return self.spec.material.thickness - NUMERAL_DEPTH

    @cached_property
    def beds(self) -> dict[str, list[Part]]:
        """The plates of each file, by its stem. They are one set or, with marks, all the sets."""
        spec = self.spec
        sets = map(self.kit.plates, range(spec.set_count if spec.marks else 1))
        plates = [plate for group in sets for plate in group for _ in range(plate.copies)]
        most = count_across_bed(spec.plate_size) ** 2
        return {
            f"plates-{start // most + 1}" if start else "plates": plates[start : start + most]
            for start in range(0, len(plates), most)
        }

    def _mesh_files(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and the content of each STL and 3MF file."""
        pieces, places = zip(*self._core_layout, strict=True)
        yield from _files("core", combine_meshes(list(map(_mesh, pieces)), places))
        for name, plates in self.beds.items():
            meshes = {plate: _mesh(plate) for plate in dict.fromkeys(plates)}
            places = tuple(grid_positions(len(plates), self.spec.plate_size))
            yield from _files(name, combine_meshes([meshes[plate] for plate in plates], places))

    def _step_file(self) -> bytes:
        """Return the core's pieces, laid out as in `core.3mf`. This alone needs cadquery."""
        slabs = [
            Slab(part.name, part.shape, part.stock.thickness, Placement((x, y, 0)))
            for part, (x, y) in self._core_layout
        ]
        return cad.step_bytes([(slab.name, cad.extrude(slab)) for slab in slabs], "die core")

    @property
    def _core_layout(self) -> list[tuple[Part, Point]]:
        pieces = [part for part in self.kit.core.parts for _ in range(part.copies)]
        return list(zip(pieces, grid_positions(len(pieces), self.kit.core.size), strict=True))


def _mesh(part: Part) -> Mesh:
    return flat_mesh(part.shape, part.stock.thickness, part.engrave, NUMERAL_DEPTH)


def _files(name: str, mesh: Mesh) -> Iterator[tuple[str, bytes]]:
    yield f"{name}.3mf", three_mf_bytes(mesh, name, Slicing())
    yield f"{name}.stl", stl_bytes(mesh)
