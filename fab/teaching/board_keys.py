"""The config keys that `fab plates` and `fab board` share: the stock, and the board."""

from typing import Annotated

from pydantic import AfterValidator

from fab.export.laser.spec import LaserSpec, Material
from fab.inputs.config.fields import length, whole
from fab.inputs.config.spec import Option, key
from fab.parts.plate_pocket import THICKNESSES

MOST_SQUARES = 51


def _odd(squares: int) -> int:
    if squares % 2 == 0:
        raise ValueError(f"the token starts in the middle, so write {squares - 1} or {squares + 1}")
    return squares


Squares = Annotated[int, whole(3, MOST_SQUARES), AfterValidator(_odd)]


class KitMaterial(Material):
    """The one stock that plates, cores and boards are cut from."""

    thickness: Annotated[float, length(*THICKNESSES)] = key(
        "3 mm",
        "Thickness",
        "How thick the sheet is, as measured with calipers.",
        Option("--thickness", "LENGTH"),
        basic=True,
    )


class CutKeys(LaserSpec):
    material: KitMaterial = key(
        {},
        "Material",
        "What you cut the parts from, or the name of a YAML file that describes it.",
        Option("--material", "FILE"),
        basic=True,
    )
    squares: Squares = key(
        9,
        "Squares",
        "How many squares the board has: an odd number.",
        Option("--squares", "N"),
        basic=True,
    )
