"""The settings that every laser-cut product shares."""

from pathlib import Path
from typing import Annotated

from fab.core.fields import Label, choice, input_file, length, one_or_more, size
from fab.core.lettering import Typeface
from fab.core.spec import Spec, key
from fab.core.units import INCH
from fab.laser.parts import Stock

MARGIN = 3.0


class Material(Spec):
    """The stock, and how the user's laser cuts it. `fab coupon` measures all of these."""

    name: Label = key("plywood", "What the stock is, for the report.")
    thickness: Annotated[float, length(1, 20)] = key("1/4 in", "As measured with calipers.")
    kerf: Annotated[float, length(0, 1)] = key("0.2 mm", "The width that the beam burns away.")
    press_fit: Annotated[float, length(-0.5, 0.5)] = key(
        "0.05 mm", "How much smaller than its tenant a hole is, where it must grip."
    )
    slip_fit: Annotated[float, length(0, 1)] = key(
        "0.15 mm", "How much larger than its tenant a hole or slot is, where it must slide."
    )

    @property
    def stock(self) -> Stock:
        return Stock(self.name, self.thickness)


class LaserSpec(Spec):
    includes = ("material",)

    material: Material = key({}, "The stock, or the name of a YAML file that describes it.")
    bed: Annotated[tuple[float, float] | None, size(100, 5000)] = key(
        None, "The usable size of the bed or the stock. Default: the machine's, or 24 x 24 in."
    )
    format: Annotated[tuple[Annotated[str, choice("svg", "dxf", "pdf")], ...], one_or_more(",")] = (
        key("svg", "The kinds of file to write for each sheet.")
    )
    font: Annotated[Path | None, input_file] = key(None, "A .ttf or .otf file for the lettering.")

    @property
    def typeface(self) -> Typeface:
        return Typeface(self.font)

    @property
    def largest_part(self) -> tuple[float, float]:
        """The width and height, at true size, of the largest rectangle that a sheet takes."""
        width, height = self.bed or (24 * INCH, 24 * INCH)
        lost = 2 * MARGIN + self.material.kerf
        return width - lost, height - lost
