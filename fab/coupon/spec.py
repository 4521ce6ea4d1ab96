"""The settings of the test piece."""

from typing import Annotated

from fab.core.fields import length
from fab.core.spec import Spec, key
from fab.laser.hardware import Bearing
from fab.laser.spec import LaserSpec


class Pegs(Spec):
    shorthand = "diameter"

    diameter: Annotated[float, length(2, 13)] = key(
        "1/4 in", "The dowel's diameter, as in the wheel."
    )


class CouponSpec(LaserSpec):
    bearing: Bearing = key("608", "The bearing whose seat to test, as in the wheel.")
    pegs: Pegs = key({}, "The dowel whose hole to test, as in the wheel.")
