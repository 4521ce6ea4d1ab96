"""The kit's files for a 3D printer: the same walls, ribs and plates, lying flat on the bed.

Flat parts need no supports, and every spring bends within its layers. Numbers are sunk into the
plates, so that one change of filament leaves them in the first colour on a face of the second.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from fab.core.errors import InputError
from fab.core.formats import number
from fab.core.problem import Problem
from fab.core.wording import Remedy, _, pgettext
from fab.export.laser.parts import Part
from fab.export.solid import cad
from fab.export.solid.estimates import PrintCost, estimate_flat_cost
from fab.export.solid.flat_parts import combine_meshes, count_across_bed, flat_mesh, grid_positions
from fab.export.solid.threemf import Slicing, three_mf_bytes
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import Point
from fab.geometry.mesh import Mesh, stl_bytes
from fab.products.plates import messages
from fab.products.plates.kit import PRINTED_PLATE, Kit

# In mm. Flat parts lose nothing by thick layers, and a 0.4 mm nozzle prints these well.
LAYER = 0.25
NUMERAL_DEPTH = 2 * LAYER


@dataclass(frozen=True)
class Bed:
    """The parts that print together, and how many times the kit needs them.

    Attributes:
        name: The name of its files, without their endings.
    """

    name: str
    mesh: Mesh
    times: int

    @cached_property
    def cost(self) -> PrintCost:
        """What one print of it takes."""
        return estimate_flat_cost(self.mesh, LAYER)


class PrintFiles:
    """The STL, 3MF and STEP files of a printed kit, and what to say about them."""

    layer = LAYER
    # The height above which a second filament prints.
    colour_change = PRINTED_PLATE - NUMERAL_DEPTH

    def __init__(self, kit: Kit) -> None:
        self.kit, self.spec = kit, kit.spec

    @cached_property
    def beds(self) -> list[Bed]:
        """The core's bed, and then the plates', unless a laser cuts those."""
        pieces, places = zip(*self._core_layout, strict=True)
        core = Bed("core", combine_meshes(list(map(_mesh, pieces)), places), self.spec.core_count)
        return [core] if self.spec.uses_laser else [core, *self._plate_beds()]

    @cached_property
    def files(self) -> dict[str, bytes]:
        files = {}
        for bed in self.beds:
            files[f"{bed.name}.3mf"] = three_mf_bytes(bed.mesh, bed.name, Slicing(LAYER))
            files[f"{bed.name}.stl"] = stl_bytes(bed.mesh)
        with suppress(InputError, ModuleNotFoundError):  # cadquery may be missing or broken
            files["core.step"] = self._step_file()
        return files

    @property
    def hours(self) -> float:
        """The time that one printer takes for the whole kit."""
        return sum(bed.times * bed.cost.minutes for bed in self.beds) / 60

    @property
    def grams(self) -> float:
        return sum(bed.times * bed.cost.grams for bed in self.beds)

    @property
    def total_text(self) -> str:
        return _(
            "The kit takes about {hours} printer hours and {grams:,.0f} g of filament.",
            hours=number(self.hours, ".1f" if self.hours < 10 else ",.0f"),
            grams=self.grams,
        )

    @property
    def warnings(self) -> list[Problem]:
        spec = self.spec
        found = [] if "core.step" in self.files else [messages.NO_STEP_FILE()]
        if spec.tray and not spec.uses_laser:
            found.append(messages.TRAY_NOT_PRINTED(remedy=Remedy("wooden-plates", "yes")))
        if spec.only and not spec.uses_laser:
            found.append(messages.ONLY_NOT_PRINTED())
        return found

    @property
    def summary(self) -> list[str]:
        if self.spec.uses_laser:
            return [self.total_text, _("Print core.3mf for each core.")]
        first, *others = (f"{bed.name}.3mf" for bed in self.beds[1:])
        files = first
        if others:
            files = pgettext("a run of files", "{first} to {last}", first=first, last=others[-1])
        what_to_print = (
            _("Print core.3mf for each core, and {files} for all the sets.", files=files)
            if self.spec.marks
            else _("Print core.3mf for each core, and {files} for each set.", files=files)
        )
        return [
            self.total_text,
            what_to_print,
            _(
                "For coloured numbers, change the filament above {height:mm}.",
                height=self.colour_change,
            ),
            _(
                "The plates are {thickness:mm} thick. With `--wooden-plates`, a laser cuts them "
                "instead.",
                thickness=PRINTED_PLATE,
            ),
        ]

    @property
    def data(self) -> dict[str, object]:
        """The key that a printed kit adds to report.json."""
        files = [
            {
                "file": f"{bed.name}.3mf",
                "times": bed.times,
                "minutes": round(bed.cost.minutes),
                "grams": round(bed.cost.grams, 1),
            }
            for bed in self.beds
        ]
        return {"print": {"hours": round(self.hours, 1), "grams": round(self.grams), "beds": files}}

    def _plate_beds(self) -> Iterator[Bed]:
        """Yield the beds that hold one set or, with marks, all the sets."""
        spec = self.spec
        sets, times = (spec.set_count, 1) if spec.marks else (1, spec.set_count)
        kinds = [plate for index in range(sets) for plate in self.kit.plates(index)]
        meshes = [mesh for plate in kinds for mesh in [_mesh(plate)] * plate.copies]
        most = count_across_bed(spec.plate_size) ** 2
        for count, start in enumerate(range(0, len(meshes), most), 1):
            on_bed = meshes[start : start + most]
            mesh = combine_meshes(on_bed, grid_positions(len(on_bed), spec.plate_size))
            yield Bed(f"plates-{count}" if start else "plates", mesh, times)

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
        widest = self.kit.core.size + self.kit.core.flare
        return list(zip(pieces, grid_positions(len(pieces), widest), strict=True))


def _mesh(part: Part) -> Mesh:
    return flat_mesh(part.shape, part.stock.thickness, part.engrave, NUMERAL_DEPTH)
