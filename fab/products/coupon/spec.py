"""The settings of the coupon, which is a test piece."""

from typing import Annotated

from fab.export.laser.spec import LaserSpec
from fab.inputs.config.fields import length
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, Spec, key
from fab.parts.hardware import Bearing, hardware_options


class Dowel(Spec):
    shorthand = "diameter"

    diameter: Annotated[float, length(2, 13)] = key(
        "1/4 in",
        "Peg diameter",
        "How thick the dowel for the wheel's pegs is.",
        Option("--peg", "LENGTH"),
        basic=True,
    )


class CouponSpec(LanguageKey, LaserSpec):
    bearing: Bearing = key(
        "608",
        "Bearing",
        "The wheel's bearing, whose seat to test: 608, R4, or in a config the sizes of another.",
        Option("--bearing", "NAME"),
        basic=True,
    )
    pegs: Dowel = key({}, "Pegs", "The dowel whose hole to test, as in the wheel.", basic=True)

    @property
    def coupon_options(self) -> list[str]:
        return hardware_options(self.bearing, self.pegs.diameter)
