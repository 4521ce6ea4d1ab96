"""The settings of `fab plates`."""

import math
from collections import Counter
from functools import cached_property
from typing import Annotated, Self

from pydantic import ValidationInfo, field_validator, model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.inputs.config.fields import choice, input_file, length, switch, whole
from fab.inputs.config.spec import Option, key
from fab.parts.plate_pocket import PLATE_SIZE, PLATE_SIZES, PLAYS, USUAL_PLAY, usual_plate_size
from fab.probability.dice.partitions import CUBE
from fab.products.plates.faces import MOST_PIPS
from fab.products.plates.paper.keys import CardKeys
from fab.teaching.board_keys import CutKeys
from fab.teaching.dice_keys import HIGHEST_FACE, LOWEST_FACE, DiceKeys

MOST_STUDENTS = 500
MOST_TO_A_SET = 6
MOST_PLATES = 12_000
MOST_CORES = 600

FaceNumber = Annotated[int, whole(LOWEST_FACE, HIGHEST_FACE)]


class PlatesSpec(CardKeys, CutKeys, DiceKeys):
    """A kit of face plates, cores and boards."""

    students: Annotated[int, whole(1, MOST_STUDENTS)] = key(
        1,
        "Students",
        "How many students will play. Each gets a set of plates, unless sets are shared.",
        Option("--students", "N"),
        basic=True,
    )
    share: Annotated[int, whole(1, MOST_TO_A_SET)] = key(
        1,
        "Students to a set",
        "How many students build a die together from one set. Every two sets get a board.",
        Option("--share", "N"),
        basic=True,
    )
    core: Annotated[str, choice("laser", "printed", "paper")] = key(
        "laser",
        "Core",
        "`laser` cuts the dice from wood, `printed` is for a 3D printer, and `paper` folds them "
        "from card, with no machine.",
        Option("--core", "laser|printed|paper"),
        basic=True,
    )
    style: Annotated[str, choice("numerals", "pips")] = key(
        "numerals",
        "Style",
        f"How a plate shows its number. Pips run from a blank for 0 up to {MOST_PIPS}.",
        Option("--style", "numerals|pips"),
    )
    marks: Annotated[bool | None, switch] = key(
        None,
        "Mark the sets",
        "Engrave a letter for each student's set on its plates. Named dice also carry their "
        "names, unless this is `no`.",
        Option("--marks"),
    )
    plate_size: Annotated[float, length(*PLATE_SIZES)] = key(
        None,
        "Plate size",
        "The side of a face plate. In 3 mm plywood the die is 19 mm larger. Default: "
        f"{PLATE_SIZE:g} mm, or in stock over about 6 mm as much more as the catches need.",
    )
    pictures: dict[FaceNumber, Annotated[Source, input_file]] = key(
        {},
        "Pictures",
        "An SVG or PNG to show on a plate in place of its number, like `1: cat.svg`.",
    )
    economy: Annotated[bool, switch] = key(
        "no",
        "Save laser time",
        "Draw the numbers in single lines, which is quicker than engraving, cut each shared edge "
        "once, and put the boards on paper.",
        Option("--economy"),
        basic=True,
    )
    tray: Annotated[bool, switch] = key(
        "no",
        "Sorting tray",
        "Also cut a tray for each set, with a place for every number.",
        Option("--tray"),
    )

    @cached_property
    def groups(self) -> dict[str, dict[int, int]]:
        """One set's plates, counted by number: for each named die, or for the sum under ""."""
        named = {die.name: Counter(die.faces * (CUBE // len(die.faces))) for die in self.named}
        return {**named} or {"": self.pool.fewest_plates()}

    @cached_property
    def plates(self) -> dict[int, int]:
        """How many plates of each number one set has, in rising order."""
        total: Counter[int] = Counter()
        for group in self.groups.values():
            total.update(group)
        return dict(sorted(total.items()))

    @property
    def set_count(self) -> int:
        return math.ceil(self.students / self.share)

    @property
    def plate_count(self) -> int:
        return self.set_count * sum(self.plates.values())

    @property
    def core_count(self) -> int:
        return self.set_count * len(self.groups)

    @property
    def board_count(self) -> int:
        return math.ceil(self.set_count / 2)

    @field_validator("plate_size")
    @classmethod
    def _size_for_stock(cls, size: float | None, info: ValidationInfo) -> float:
        material = info.data.get("material")
        cut = info.data.get("core") == "laser"
        return size or (usual_plate_size(material) if material and cut else PLATE_SIZE)

    @model_validator(mode="after")
    def _check_plate_fit(self) -> Self:
        (least, most), fit = PLAYS, self.material.plate_fit
        if self.core != "paper" and not least - 1e-9 <= fit <= most + 1e-9:
            fault = "may not go in" if fit < least else "rattle, and a fall may throw them out"
            message = (
                f"this is the room round a plate, where more is looser. At {fit:g} mm the plates "
                f"{fault}: write {USUAL_PLAY:g} mm, or from {least:g} to {most:g} mm as "
                "`fab coupon` finds"
            )
            raise InvalidValueError(message, "material.plate_fit")
        return self

    @model_validator(mode="after")
    def _check_kit(self) -> Self:
        for die in self.named:
            if CUBE % len(die.faces):
                message = (
                    f"{quoted(die.name)} has {len(die.faces)} faces, and a core has six: give it "
                    "six, or one, two or three to be repeated. `fab dice` compares any dice."
                )
                raise InvalidValueError(message, f"dice.{die.name}")
        source = "dice" if self.named else "sum"
        sizes = ((self.plate_count, MOST_PLATES, "plates"), (self.core_count, MOST_CORES, "cores"))
        for count, most, things in sizes:
            if count > most:
                message = f"the kit would have {count:,} {things}, and the limit is {most:,}"
                raise InvalidValueError(
                    f"{message}: make it for fewer students.", "students", source
                )
        if unused := [value for value in self.pictures if value not in self.plates]:
            message = f"no plate of this kit has the number {unused[0]}"
            raise InvalidValueError(
                f"{message}: change it or remove it.", f"pictures.{unused[0]}", source
            )
        for name in ("pictures", "tray"):
            if self.core == "paper" and getattr(self, name):
                message = f"`{name}` is for cut or printed plates: leave it out, or change `core`."
                raise InvalidValueError(message, name, "core")
        beyond = [v for v in self.plates if v not in self.pictures and not 0 <= v <= MOST_PIPS]
        if self.style == "pips" and beyond:
            message = f"pips show 0 to {MOST_PIPS}, and this kit has a face of {beyond[0]}"
            raise InvalidValueError(
                f"{message}: use numerals, or keep the faces in range.", "style", source
            )
        return self
