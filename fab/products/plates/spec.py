"""The settings of `fab plates`."""

import math
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import ValidationInfo, field_validator, model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.export.paper.config_keys import PaperKeys
from fab.inputs.config.fields import choice, input_file, length, switch, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, key
from fab.parts.plate_pocket import PLATE_SIZE, PLATE_SIZES, PLAYS, USUAL_PLAY, usual_plate_size
from fab.probability.dice.die import letter_name
from fab.probability.dice.fixed_sum import CUBE_FACES
from fab.products.plates import messages
from fab.products.plates.faces import MOST_PIPS
from fab.render.text.lettering import Typeface
from fab.teaching.board.config_keys import BoardKeys
from fab.teaching.dice_config_keys import HIGHEST_FACE, LOWEST_FACE, DiceKeys

MOST_STUDENTS = 500
MOST_TO_A_SET = 6
MOST_PLATES = 12_000
MOST_CORES = 600
# So few sets may be cut as a trial, for stock that has not been measured.
MOST_TRIAL_SETS = 2
USUAL_FIT = Remedy("", f"{USUAL_PLAY:g} mm")

# The die that is pictured is the most varied of this many from the sum.
_EXAMPLE_DRAWS = 40

FaceNumber = Annotated[int, whole(LOWEST_FACE, HIGHEST_FACE)]


class PlatesSpec(LanguageKey, PaperKeys, BoardKeys, DiceKeys):
    """A kit of face plates, cores and boards."""

    stickers: Annotated[float | None, length(10, 60)] = key(
        None,
        "Stickers for blank dice",
        "With `core: paper`: also print the faces as stickers, for bought blank dice of this "
        "size, such as 16 mm.",
        Option("--stickers", "LENGTH"),
    )
    students: Annotated[int, whole(1, MOST_STUDENTS)] = key(
        1,
        "Students",
        "How many students will play. Each gets a set of plates, unless sets are shared. If this "
        "is left out, the kit has a second set for an opponent.",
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
    wooden_plates: Annotated[bool, switch] = key(
        "no",
        "Wooden plates",
        "With `core: printed`: print only the cubes, and cut their plates on a laser.",
        Option("--wooden-plates"),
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
        "An SVG, PNG, JPEG or WebP to show on a plate in place of its number, like `1: cat.svg`.",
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
    def plates_by_die(self) -> dict[str, dict[int, int]]:
        """How many plates of each number each named die needs. A sum's are under the name ""."""
        named = {name: Counter(die * (CUBE_FACES // len(die))) for name, die in self.named.items()}
        return {**named} or {"": self.fixed_sum.fewest_plates()}

    @cached_property
    def plates(self) -> dict[int, int]:
        """How many plates of each number one set has, in rising order."""
        total: Counter[int] = Counter()
        for group in self.plates_by_die.values():
            total.update(group)
        return dict(sorted(total.items()))

    @property
    def uses_laser(self) -> bool:
        return self.core == "laser" or (self.core == "printed" and self.wooden_plates)

    @property
    def adds_opponent(self) -> bool:
        """Whether a second set is added, since the default of one would make a single die."""
        return "students" not in self.model_fields_set and len(self.plates_by_die) == 1

    @property
    def set_count(self) -> int:
        return 2 if self.adds_opponent else math.ceil(self.students / self.share)

    @property
    def plate_count(self) -> int:
        return self.set_count * sum(self.plates.values())

    @property
    def core_count(self) -> int:
        return self.set_count * len(self.plates_by_die)

    @property
    def board_count(self) -> int:
        return math.ceil(self.set_count / 2)

    @cached_property
    def example_die(self) -> tuple[str, list[int]]:
        """The name and six faces of a die for pictures, its largest different numbers first."""
        if self.named:
            name, die = next(iter(self.named.items()))
        else:
            name, die = "", max(self.fixed_sum.sample(_EXAMPLE_DRAWS), key=lambda d: len(set(d)))
        counts = Counter(reversed(die * (CUBE_FACES // len(die))))
        return name, [face for turn in range(CUBE_FACES) for face in counts if counts[face] > turn]

    @cached_property
    def numeral_typeface(self) -> Typeface:
        """The typeface with a foot on its 1, which then cannot be taken for a 7."""
        return replace(self.typeface, tabular=True)

    def owner_label(self, die_name: str, set_index: int) -> str:
        """Return the mark that says which die and set a plate belongs to. It may be empty."""
        if self.marks is None:
            return die_name
        return f"{die_name} {letter_name(set_index)}".strip() if self.marks else ""

    @field_validator("plate_size")
    @classmethod
    def _size_for_stock(cls, size: float | None, info: ValidationInfo) -> float:
        material = info.data.get("material")
        cut = info.data.get("core") == "laser"
        return size or (usual_plate_size(material) if material and cut else PLATE_SIZE)

    @model_validator(mode="after")
    def _check_core(self) -> Self:
        if self.core == "paper":
            if self.pictures:
                raise InvalidValueError(messages.NOT_FOR_PAPER(name="pictures"), "pictures", "core")
            if self.tray:
                problem = messages.NOT_FOR_PAPER(name="tray", remedy=Remedy("tray", "no"))
                raise InvalidValueError(problem, "tray", "core")
            return self
        if self.stickers:
            problem = messages.STICKERS_NEED_PAPER(remedy=Remedy("core", "paper"))
            raise InvalidValueError(problem, "stickers", "core")
        (low, high), fit = PLAYS, self.material.plate_fit
        if not low - 1e-9 <= fit <= high + 1e-9:
            message = messages.FIT_TOO_TIGHT if fit < low else messages.FIT_TOO_LOOSE
            problem = message(fit=fit, low=low, high=high, remedy=USUAL_FIT)
            raise InvalidValueError(problem, "material.plate_fit")
        return self

    @model_validator(mode="after")
    def _check_plates(self) -> Self:
        for name, die in self.named.items():
            if CUBE_FACES % len(die):
                problem = messages.NOT_SIX_FACES(name=name, count=len(die))
                raise InvalidValueError(problem, f"dice.{name}")
        source = "dice" if self.named else "sum"
        limits = (
            (self.plate_count, MOST_PLATES, messages.TOO_MANY_PLATES),
            (self.core_count, MOST_CORES, messages.TOO_MANY_CORES),
        )
        for count, most, message in limits:
            if count > most:
                sets = min(limit * self.set_count // size for size, limit, _ in limits)
                fewer = [Remedy("students", str(sets * self.share))] if sets else []
                problem = message(count=count, most=most, remedies=fewer)
                raise InvalidValueError(problem, "students", source)
        for number in self.pictures:
            if number not in self.plates:
                problem = messages.UNUSED_PICTURE(number=number)
                raise InvalidValueError(problem, f"pictures.{number}", source)
        beyond = [n for n in self.plates if n not in self.pictures and not 0 <= n <= MOST_PIPS]
        if self.style == "pips" and beyond:
            numerals = Remedy("style", "numerals")
            problem = messages.BEYOND_PIPS(most=MOST_PIPS, face=beyond[0], remedy=numerals)
            raise InvalidValueError(problem, "style", source)
        return self

    @model_validator(mode="after")
    def _check_thickness(self) -> Self:
        """Refuse a class's sheets for unmeasured stock, since no core fits all of one name."""
        is_class = self.set_count > MOST_TRIAL_SETS and not self.only
        if self.uses_laser and is_class and "thickness" not in self.material.model_fields_set:
            raise InvalidValueError(messages.THICKNESS_NEEDED(), "material.thickness")
        return self
