"""The parts of a laser-cut or printed kit: face plates, cores, spares, boards and trays."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.language import current_language
from fab.core.wording import Remedy, _, pgettext
from fab.export.laser.parts import Part, Stock
from fab.export.laser.spec import Material
from fab.geometry.flat import NOTHING, polygons, rectangle
from fab.parts.plate_pocket import Pocket
from fab.products.plates import faces, messages
from fab.products.plates.core import Core
from fab.products.plates.spec import PlatesSpec
from fab.products.plates.tray import tray_parts
from fab.render.artwork import Artwork, load_picture
from fab.render.text.lettering import to_outlines
from fab.teaching.board.laser import board_parts

PLATE_CORNER = 2.5
# In mm. A plate is five layers of a print, and a piece of a core eight.
FILAMENT = Stock("PLA or PETG", 2.0)
PRINTED_PLATE = 1.2
_PRINTED_SLIP = 0.25
# These plastics yield at about 2%.
_PRINTED_STRAIN = 0.0045
# One spare for each so many cores. A rib has the springs, and a blank plate takes a felt pen.
_CORES_TO_A_SPARE = {"rib": 4, "wall": 10, "blank plate": 3}


@dataclass(frozen=True)
class Kit:
    """Works out the parts that a spec asks for."""

    spec: PlatesSpec

    @property
    def printed(self) -> bool:
        return self.spec.core == "printed"

    @property
    def economy(self) -> bool:
        """Whether to save laser time. A nozzle cannot draw scored lines."""
        return self.spec.economy and self.spec.uses_laser

    @property
    def paper_boards(self) -> bool:
        return self.economy or not self.spec.uses_laser

    @cached_property
    def plate_material(self) -> Material:
        material = self.spec.material
        printed = {"name": FILAMENT.name, "thickness": PRINTED_PLATE}
        return material if self.spec.uses_laser else material.model_copy(update=printed)

    @cached_property
    def core(self) -> Core:
        material, side = self.plate_material, self.spec.plate_size
        if self.printed:
            pocket = Pocket(material, side, FILAMENT, _PRINTED_SLIP, _PRINTED_STRAIN)
            return _cached_core(pocket, current_language(), skeleton=True)
        return _cached_core(Pocket.cut_from(material, side), current_language())

    @cached_property
    def board(self) -> list[Part]:
        """One board's lengths, and then its token."""
        return board_parts(self.spec.squares, self.spec)

    @cached_property
    def tray(self) -> list[Part]:
        return tray_parts(self.spec) if self.spec.tray and self.spec.uses_laser else []

    @cached_property
    def blank(self) -> Part:
        """A plate with nothing on it. For economy its corners are square, to share whole cuts."""
        side, stock = self.spec.plate_size, self.plate_material.stock
        shape = rectangle(side, side, corner=0 if self.economy else PLATE_CORNER)
        return Part("blank plate", shape, stock, key="plate_size", title=_("blank plate"))

    @property
    def spares(self) -> list[Part]:
        """The spare parts for the whole kit. A printed kit needs none."""
        parts = [] if self.printed else [*self.core.parts, self.blank]
        cores = self.spec.core_count
        return [replace(p, copies=math.ceil(cores / _CORES_TO_A_SPARE[p.name])) for p in parts]

    @cached_property
    def parts(self) -> list[Part]:
        """All that the laser cuts. One whole die comes first, to try before the rest is cut."""
        spec = self.spec
        # Without marks every set is the same.
        sets, each = (spec.set_count, 1) if spec.marks else (1, spec.set_count)
        trial = Counter((plate.name, _artwork_key(plate)) for plate in self.example)
        plates = [
            replace(plate, first=trial.pop((plate.name, _artwork_key(plate)), 0) if trial else 0)
            for number in range(sets)
            for plate in self.plates(number)
        ]
        batches = (
            (plates, each),
            (self._cores_and_spares(), 1),
            ([] if self.paper_boards else self.board, spec.board_count),
            (self.tray, spec.set_count),
        )
        return [replace(p, copies=p.copies * times) for parts, times in batches for p in parts]

    def plates(self, set_index: int = 0) -> Iterator[Part]:
        """Yield one set's plates, with a part for each number of each die."""
        for name, counts in self.spec.plates_by_die.items():
            yield from self._plates(name, counts, set_index)

    @cached_property
    def example(self) -> list[Part]:
        """The six plates of the die that is pictured, and cut first."""
        name, numbers = self.spec.example_die
        counts = Counter(numbers)
        plates = dict(zip(counts, self._plates(name, counts, 0), strict=True))
        return [plates[number] for number in numbers]

    @cached_property
    def artwork(self) -> dict[int, Artwork]:
        pictures = self.spec.pictures.items()
        return {value: load_picture(source, f"pictures.{value}") for value, source in pictures}

    def _cores_and_spares(self) -> list[Part]:
        if self.printed:
            return []
        *pieces, blanks = self.spares
        cores = [
            replace(
                part, first=part.copies, copies=part.copies * self.spec.core_count + spare.copies
            )
            for part, spare in zip(self.core.parts, pieces, strict=True)
        ]
        return [*cores, blanks]

    def _plates(self, name: str, counts: dict[int, int], set_index: int) -> Iterator[Part]:
        caption = self._caption(name, set_index)
        for value, copies in counts.items():
            title = pgettext("of a die", "plate {number}", number=value)
            plate = replace(self.blank, name=f"plate {value}", title=title, copies=copies)
            face = self._faces[value]
            if self.economy:
                lines = shapely.get_parts([face, to_outlines(caption)])
                yield replace(plate, score=shapely.MultiLineString(list(lines)))
            else:
                yield replace(
                    plate, engrave=shapely.MultiPolygon(polygons(face) + polygons(caption))
                )

    def _caption(self, name: str, set_index: int) -> BaseGeometry:
        spec = self.spec
        if not (text := spec.owner_label(name, set_index)):
            return NOTHING
        key = f"dice.{name}" if name else "font"
        try:
            return faces.caption(text, spec.plate_size, spec.typeface, key)
        except InputError as error:
            advice = messages.LEAVE_NAMES_OFF(remedy=Remedy("marks", "no"))
            raise InputError(error.problems[0].then(advice), key=key) from None

    @cached_property
    def _faces(self) -> dict[int, BaseGeometry]:
        return {value: self._face(value) for value in self.spec.plates}

    def _face(self, value: int) -> BaseGeometry:
        """Return filled shapes to engrave or, for economy, lines to score."""
        spec, side = self.spec, self.spec.plate_size
        if value in self.artwork:
            captioned = bool(spec.marks or (spec.named and spec.marks is None))
            filled = faces.picture(self.artwork[value], side, captioned)
        elif spec.style == "pips":
            filled = faces.pips(value, side)
        elif self.economy and not spec.font:
            return faces.scored_numeral(value, side)
        else:
            filled = faces.numeral(value, side, spec.numeral_typeface)
        return to_outlines(filled) if self.economy else filled


def _artwork_key(plate: Part) -> bytes:
    """Return a value that is equal for plates that look the same."""
    return bytes(plate.engrave.wkb + plate.score.wkb)


@lru_cache(maxsize=4)
def _cached_core(pocket: Pocket, language: str, skeleton: bool = False) -> Core:
    """Return a core, the same one as before if possible, since balancing its walls is slow.

    Each language has its own, since a core keeps the titles of its parts.
    """
    return Core(pocket, skeleton)
