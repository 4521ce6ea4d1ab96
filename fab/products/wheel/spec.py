"""The keys of a wheel's config."""

from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.units import INCH, format_exactly
from fab.core.wording import Remedy
from fab.export.laser.parts import Router, Stock
from fab.export.laser.spec import LaserSpec
from fab.inputs.config.fields import Switch, choice, label, length, size, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, Spec, key
from fab.parts.hardware import METRIC, UNIFIED, Bearing, FastenerStandard, hardware_options
from fab.products.wheel import messages
from fab.products.wheel.face.built_wheel_key import BuiltWheelKey
from fab.products.wheel.face.config_keys import FaceKeys
from fab.products.wheel.game.spec import GameSpec

THINNEST_STOCK = 2.0
ROUTED_THICKNESS = INCH / 2
LARGEST_DISC = 1500
MOST_VARIANTS = 40
_METRIC_DOWEL = 6.0


class Stand(Spec):
    """How the tower, the base and the flapper's holder are made."""

    shorthand = "cut"

    cut: Annotated[str, choice("laser", "router")] = key(
        "laser",
        "Cut with",
        "`router` writes the stand as DXF with dogbone corners, for a CNC router.",
    )
    thickness: Annotated[float | None, length(THINNEST_STOCK, 20)] = key(
        None,
        "Stand thickness",
        "How thick the stand's sheet is, as measured. Default: as the disc, or 1/2 in if routed.",
    )
    mill: Annotated[float, length(1, 10)] = key(
        "1/4 in", "End mill", "The diameter of the router's end mill."
    )
    bed: Annotated[tuple[float, float], size(300, 5000)] = key(
        "48 x 24 in", "Router bed", "The usable size of the router's bed or sheet."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.cut == "laser":
            for name in sorted(self.model_fields_set & {"mill", "bed"}):
                problem = messages.NEEDS_ROUTER(remedy=Remedy("stand.cut", "router"))
                raise InvalidValueError(problem, name)
        elif self.mill > (self.thickness or ROUTED_THICKNESS):
            raise InvalidValueError(messages.MILL_TOO_WIDE(), "mill", "thickness")
        return self


class WheelSpec(LanguageKey, FaceKeys, GameSpec, LaserSpec, BuiltWheelKey):
    diameter: Annotated[float, length(120, LARGEST_DISC)] = key(
        "18 in",
        "Diameter",
        "How wide the disc is, such as 18 in or 450 mm.",
        Option("--diameter", "LENGTH"),
        basic=True,
    )
    mount: Annotated[str, choice("upright", "flat", "wall")] = key(
        "upright",
        "Mount",
        "`upright` stands on a table, `flat` lies like roulette, and `wall` hangs on a screw.",
        Option("--mount", "upright|flat|wall"),
        basic=True,
    )
    header: Annotated[str | None, label] = key(
        None, "Header sign", "Words for a sign above the wheel.", Option("--header", "TEXT")
    )
    bearing: Bearing = key(
        "608",
        "Bearings",
        "The two bearings that the disc turns on: 608, R4, or the three sizes of another.",
    )
    stand: Stand = key(
        "laser", "Stand", "How the stand is cut: `laser` or `router`, or the keys below."
    )
    variants: Annotated[int, whole(1, MOST_VARIANTS)] = key(
        1,
        "Versions of the homework",
        "How many versions to write, so that each pupil has other numbers. The first has your "
        "wheel's own, and one key answers them all.",
        Option("--variants", "N"),
    )
    step: Switch = key(
        "no",
        "STEP file",
        "Also write the whole assembly as `wheel.step`, for a CAD program.",
        Option("--step"),
    )

    @property
    def radius(self) -> float:
        return self.diameter / 2

    @property
    def series(self) -> FastenerStandard:
        """The user's system of units, going by the diameter."""
        return UNIFIED if format_exactly(self.diameter)[-1] == "in" else METRIC

    @property
    def dowel(self) -> float:
        """The pegs' diameter: as it was given, or else the usual one in the user's units."""
        given = "diameter" in self.pegs.model_fields_set
        return _METRIC_DOWEL if self.series.metric and not given else self.pegs.diameter

    @property
    def coupon_options(self) -> list[str]:
        return hardware_options(self.bearing, self.dowel)

    @property
    def stand_stock(self) -> Stock:
        """The sheet that the stand is cut from."""
        stand = self.stand
        if stand.cut == "router":
            router = Router(stand.mill, stand.bed)
            return Stock("plywood", stand.thickness or ROUTED_THICKNESS, router)
        return Stock(self.material.name, stand.thickness or self.material.thickness)

    @model_validator(mode="after")
    def _check_stock(self) -> Self:
        if self.material.thickness < THINNEST_STOCK:
            problem = messages.TOO_THIN_FOR_PEGS(least=THINNEST_STOCK)
            raise InvalidValueError(problem, "material.thickness")
        if self.header and self.mount == "flat":
            problem = messages.SIGN_ON_FLAT_WHEEL(remedy=Remedy("mount", "upright"))
            raise InvalidValueError(problem, "header", "mount")
        return self
