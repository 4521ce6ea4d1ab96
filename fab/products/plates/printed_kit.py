"""The kit for a 3D printer: the same walls, ribs and plates, lying flat on the bed.

Flat parts need no supports, and every spring bends within its layers. Numbers are sunk into the
plates, so that one change of filament leaves them in the first colour on a face of the second.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fab.export.laser.parts import Part
from fab.export.solid import cad
from fab.export.solid.flat_parts import across_bed, flat_mesh, spots, together
from fab.export.solid.threemf import Slicing, three_mf_bytes
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import Point
from fab.geometry.mesh import Mesh, stl_bytes
from fab.products.plates.kit import Kit

# Whole layers, and enough of them to hide the colour below.
NUMERAL_DEPTH = 0.6


@dataclass(frozen=True)
class Prints:
    """The meshes of a kit whose numbers are filled shapes, not scored lines."""

    kit: Kit

    @property
    def colour_change(self) -> float:
        """The height above which the second filament prints."""
        return self.kit.spec.material.thickness - NUMERAL_DEPTH

    @cached_property
    def beds(self) -> dict[str, list[Part]]:
        """Each file's plates: one set or, where sets are marked, all of them."""
        spec = self.kit.spec
        sets = map(self.kit.plates, range(spec.set_count if spec.marks else 1))
        plates = [plate for group in sets for plate in group for _ in range(plate.copies)]
        most = across_bed(spec.plate_size) ** 2
        return {
            f"plates-{start // most + 1}" if start else "plates": plates[start : start + most]
            for start in range(0, len(plates), most)
        }

    def meshes(self) -> Iterator[tuple[str, bytes]]:
        """Each STL and 3MF file's name and content."""
        pieces, places = zip(*self._core, strict=True)
        yield from _files("core", together(list(map(_mesh, pieces)), places))
        for name, plates in self.beds.items():
            meshes = {plate: _mesh(plate) for plate in dict.fromkeys(plates)}
            places = tuple(spots(len(plates), self.kit.spec.plate_size))
            yield from _files(name, together([meshes[plate] for plate in plates], places))

    def step(self) -> bytes:
        """The core's pieces as in `core.3mf`. This alone needs cadquery."""
        slabs = [
            Slab(part.name, part.shape, part.stock.thickness, Placement((x, y, 0)))
            for part, (x, y) in self._core
        ]
        return cad.step_bytes([(slab.name, cad.extrude(slab)) for slab in slabs], "die core")

    @property
    def _core(self) -> list[tuple[Part, Point]]:
        pieces = [part for part in self.kit.core.parts for _ in range(part.copies)]
        return list(zip(pieces, spots(len(pieces), self.kit.core.size), strict=True))


def _mesh(part: Part) -> Mesh:
    return flat_mesh(part.shape, part.stock.thickness, part.engrave, NUMERAL_DEPTH)


def _files(name: str, mesh: Mesh) -> Iterator[tuple[str, bytes]]:
    yield f"{name}.3mf", three_mf_bytes(mesh, name, Slicing())
    yield f"{name}.stl", stl_bytes(mesh)
