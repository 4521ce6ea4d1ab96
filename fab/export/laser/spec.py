"""The settings that every laser-cut product shares."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from fab.core.errors import InvalidValueError
from fab.core.wording import N_
from fab.export.laser import messages
from fab.export.laser.machines import (
    DEFAULT_BED,
    PROFILES,
    Profile,
    keeps_bed,
    parse_machine_name,
    profile_of,
)
from fab.export.laser.parts import DEFAULT_STOCK_NAME, Stock
from fab.inputs.config.fields import (
    Fonts,
    Label,
    ValueType,
    choice,
    colour,
    label,
    length,
    number,
    one_or_more,
    size,
)
from fab.inputs.config.spec import Option, Spec, key
from fab.render.text.lettering import Typeface

# The distance between a cut and the edge of the sheet, in mm.
MARGIN = 3.0

# What a form calls each machine, and the choice of none.
_NAMES = {"": N_("Another laser")} | {name: profile.name for name, profile in PROFILES.items()}
machine_name = ValueType(parse_machine_name, choice(*PROFILES).schema | {"x-names": _NAMES})

BedSize = Annotated[tuple[float, float] | None, size(100, 5000)]


class Material(Spec):
    """The stock, and how the user's laser cuts it. `fab coupon` measures the lengths."""

    name: Label = key(
        DEFAULT_STOCK_NAME,
        "Kind of material",
        "What you cut the parts from, such as birch plywood. It appears in the report.",
    )
    thickness: Annotated[float, length(1, 20)] = key(
        "1/4 in",
        "Thickness",
        "How thick the sheet is, as measured with calipers.",
        Option("--thickness", "LENGTH"),
        basic=True,
    )
    grain: Annotated[str, choice("along", "across", "none")] = key(
        "along",
        "Grain",
        "How the grain runs on the sheet: along its long side (left to right on a square one), "
        "across it, or none, as in MDF and acrylic.",
    )
    kerf: Annotated[float, length(0, 1)] = key(
        "0.2 mm", "Kerf", "The width that the beam burns away.", Option("--kerf", "LENGTH")
    )
    press_fit: Annotated[float, length(-0.5, 0.5)] = key(
        "0.05 mm",
        "Press fit",
        "How much smaller a hole is than the dowel that it must grip. Left out, a wheel's pegs "
        "have 0.1 mm to spare, for glue.",
    )
    slip_fit: Annotated[float, length(0, 1)] = key(
        "0.15 mm",
        "Slip fit",
        "How much wider a slot or hole is than the part that must slide into it.",
    )
    bearing_fit: Annotated[float, length(-0.5, 0.5)] = key(
        "0.05 mm",
        "Bearing fit",
        "How much smaller than a bearing its hole is. Left out, it has 0.1 mm to spare.",
    )
    plate_fit: Annotated[float, length(0, 0.8)] = key(
        "0.3 mm",
        "Plate fit",
        "How much room a face plate has in its pocket and under its hooks. More is looser. "
        "Dice need 0.2 to 0.5 mm.",
    )

    @property
    def stock(self) -> Stock:
        return Stock(self.name, self.thickness)

    def grain_on(self, sheet: tuple[float, float]) -> float | None:
        """Return the grain's direction on a sheet of this size: 0 is across, and 90 is up."""
        if self.grain == "none":
            return None
        return 0.0 if (sheet[0] >= sheet[1]) == (self.grain == "along") else 90.0


class Machine(Spec):
    """A laser: a known one by name, or the user's own. Keys left out follow `like`."""

    shorthand = "like"

    like: Annotated[str | None, machine_name] = key(
        None, "Laser model", "The known machine to start from.", basic=True
    )
    name: Annotated[str | None, label] = key(None, "Name", "What to call it in the report.")
    bed: BedSize = key(None, "Reach", "The area that the beam reaches.")
    cut: Annotated[str | None, colour] = key(None, "Cut colour", "The colour of cuts. Usually red.")
    score: Annotated[str | None, colour] = key(
        None, "Score colour", "The colour of lines that only mark the surface. Usually blue."
    )
    engrave: Annotated[str | None, colour] = key(
        None, "Engraving colour", "The colour of engravings. Usually black."
    )
    line_width: Annotated[float | None, length(0.001, 1)] = key(
        None, "Line width", "How wide cuts and scores are drawn in SVG. Usually 0.1 mm."
    )
    watts: Annotated[float | None, number(1, 500, "W")] = key(
        None, "Power", "The beam's power, for the rough time. Usually 40."
    )

    @property
    def profile(self) -> Profile:
        own = {name: value for name, value in self if name != "like" and value is not None}
        return replace(profile_of(self.like) if self.like else Profile(), **own)

    @property
    def needs_file(self) -> bool:
        """Whether it has colours or a line width of its own, which no option can set."""
        return any((self.cut, self.score, self.engrave, self.line_width))

    @model_validator(mode="after")
    def _colours_differ(self) -> Self:
        for one, other in (("cut", "score"), ("cut", "engrave"), ("score", "engrave")):
            if getattr(self.profile, one) == getattr(self.profile, other):
                raise InvalidValueError(messages.SAME_COLOUR(keys=(one, other)), one, other)
        return self


class LaserSpec(Spec):
    includes = ("material", "machine")

    material: Material = key(
        {},
        "Material",
        "What you cut the parts from, or the name of a YAML file that describes it.",
        Option("--material", "FILE"),
        basic=True,
    )
    machine: Machine = key(
        {},
        "Laser",
        f"One of {', '.join(PROFILES)}; or your own, here or in a YAML file that you name.",
        Option("--machine", "NAME", clears=("bed",), spares=keeps_bed),
        basic=True,
    )
    bed: BedSize = key(
        None,
        "Sheet size",
        "The usable size of the bed or the sheet, such as 495x279. Default: the machine's, or "
        "24 x 24 in.",
        Option("--bed", "WxH"),
    )
    format: Annotated[
        tuple[Annotated[str, choice("svg", "dxf", "pdf", "lbrn2")], ...],
        Field(max_length=10),
        one_or_more(","),
    ] = key(
        (),
        "File formats",
        "The files to write for each sheet: any of svg, dxf, pdf and lbrn2, which is a LightBurn "
        "project. Default: svg, and pdf for an Epilog.",
        Option("--format", "LIST"),
    )
    tabs: Annotated[float, length(0, 3)] = key(
        "0 mm",
        "Holding tabs",
        "The width of the small bridges that keep each part in its sheet until you push it out, "
        "such as 0.5 mm. With 0 there are none.",
        Option("--tabs", "LENGTH"),
    )
    only: Annotated[tuple[Label, ...], Field(max_length=200), one_or_more()] = key(
        (),
        "Only these parts",
        "The parts to cut again, by their names in the report, with commas between. You get one "
        "copy for each time that you name it.",
        Option("--only", "PART", repeats=True),
    )
    font: Fonts = key(
        (),
        "Fonts",
        "A .ttf or .otf file for the lettering, or a list: each letter comes from the first that "
        "has it.",
        Option("--font", "FILE", repeats=True),
    )

    @cached_property
    def typeface(self) -> Typeface:
        return Typeface(self.font)

    @property
    def coupon_options(self) -> list[str]:
        """What else `fab coupon` must be told to match this product, such as its bearing."""
        return []

    @property
    def sheet_size(self) -> tuple[float, float]:
        return self.bed or self.machine.profile.bed or DEFAULT_BED

    @property
    def largest_part(self) -> tuple[float, float]:
        """The width and height, at true size, of the largest rectangle that a sheet takes."""
        width, height = self.sheet_size
        # At a sharp corner the beam's path stands out by up to a whole kerf.
        lost = 2 * (MARGIN + self.material.kerf)
        return width - lost, height - lost

    @property
    def largest_along_grain(self) -> tuple[float, float]:
        """The sides of `largest_part` along and across the grain, or the longer first if none."""
        longer, shorter = sorted(self.largest_part, reverse=True)
        return (shorter, longer) if self.material.grain == "across" else (longer, shorter)
