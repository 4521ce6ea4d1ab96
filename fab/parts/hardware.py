"""Bought parts that cut parts must fit: bearings, the bolts that go through them, cable ties."""

import math
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.formats import number
from fab.core.units import INCH, inches, mm
from fab.core.wording import _
from fab.inputs.config.fields import choice, length
from fab.inputs.config.spec import Spec, key
from fab.parts import messages

# Bore, outside diameter and width.
BEARINGS = {"608": (8.0, 22.0, 7.0), "R4": (6.35, 15.875, 4.98)}

# A bolt this much thinner than a bore still centres it.
_LOOSEST_BOLT = 0.1
_THINNEST_BEARING = 3.0


@dataclass(frozen=True)
class FastenerStandard:
    """The sizes that are sold in one system of units, in mm.

    Attributes:
        bolts: The lengths of bolts.
        shim: A shim washer's thickness.
        saw_step: The step to which a length of dowel is rounded.
    """

    metric: bool
    bolts: tuple[float, ...]
    shim: float
    saw_step: float

    def size(self, length: float) -> str:
        """Return a length as the shop would write it."""
        if self.metric:
            return mm(length, 1)
        return "1/32 in" if math.isclose(length, INCH / 32) else inches(length)


METRIC = FastenerStandard(
    metric=True,
    bolts=(10, 12, 16, *range(20, 70, 5), *range(70, 160, 10), *range(160, 301, 20)),
    shim=1.0,
    saw_step=5.0,
)
UNIFIED = FastenerStandard(
    metric=False,
    bolts=tuple(n * INCH / 4 for n in (*range(2, 16), *range(16, 49, 2))),
    shim=INCH / 32,
    saw_step=INCH / 8,
)


@dataclass(frozen=True)
class BoltSize:
    """The sizes of a hex bolt, its nut and its washer, in mm.

    Attributes:
        flats: The width of the head or a nut across its flats.
        head, nut: The heights of the head and of a lock nut.
        washer: A wide washer's outside diameter.
    """

    name: str
    series: FastenerStandard
    diameter: float
    pitch: float
    flats: float
    head: float
    nut: float
    washer: float
    washer_thickness: float

    @property
    def plain_nut(self) -> float:
        """A plain nut's height, which is at most this share of the thread in either system."""
        return 7 / 8 * self.diameter

    @property
    def corners(self) -> float:
        """The width of the head or a nut across its corners."""
        return self.flats * 2 / math.sqrt(3)

    @property
    def section_modulus(self) -> float:
        """That of the threaded part, in mm³, from the diameter that gives its stress area."""
        return math.pi * (self.diameter - 0.94 * self.pitch) ** 3 / 32

    def bolt_for(self, grip: float) -> float:
        """Return the shortest length that clamps `grip` and shows two threads past the nut."""
        needed = grip + self.nut + 2 * self.pitch
        return next(length for length in self.series.bolts if length >= needed - 1e-6)


def _unified(name: str, *sizes: float) -> BoltSize:
    return BoltSize(name, UNIFIED, *(size * INCH for size in sizes))


# Metric sizes are those of DIN 933 bolts, DIN 985 nuts and DIN 9021 washers. Inch nuts are the
# tallest that ASME B18.16.6 allows for its style NE.
THREADS = (
    BoltSize("M3", METRIC, 3, 0.5, 5.5, 2, 4, 9, 0.8),
    BoltSize("M4", METRIC, 4, 0.7, 7, 2.8, 5, 12, 1),
    BoltSize("M5", METRIC, 5, 0.8, 8, 3.5, 5, 15, 1.2),
    BoltSize("M6", METRIC, 6, 1, 10, 4, 6, 18, 1.6),
    BoltSize("M8", METRIC, 8, 1.25, 13, 5.3, 8, 24, 2),
    BoltSize("M10", METRIC, 10, 1.5, 17, 6.4, 10, 30, 2.5),
    BoltSize("M12", METRIC, 12, 1.75, 19, 7.5, 12, 37, 3),
    BoltSize("M16", METRIC, 16, 2, 24, 10, 16, 50, 3),
    BoltSize("M20", METRIC, 20, 2.5, 30, 12.5, 20, 60, 4),
    _unified("#8-32", 0.164, 1 / 32, 11 / 32, 0.11, 15 / 64, 3 / 4, 3 / 64),
    _unified("1/4-20", 1 / 4, 1 / 20, 7 / 16, 5 / 32, 21 / 64, 1, 1 / 16),
    _unified("5/16-18", 5 / 16, 1 / 18, 1 / 2, 13 / 64, 23 / 64, 5 / 4, 1 / 16),
    _unified("3/8-16", 3 / 8, 1 / 16, 9 / 16, 15 / 64, 15 / 32, 5 / 4, 1 / 16),
    _unified("1/2-13", 1 / 2, 1 / 13, 3 / 4, 5 / 16, 39 / 64, 3 / 2, 1 / 16),
)
_AXLES = [thread for thread in THREADS if thread.diameter >= 5]


def smallest_bolt(series: FastenerStandard, diameter: float, hole: float = 0.0) -> BoltSize:
    """Return the first of a series that is this thick, and whose head covers this hole."""
    return next(
        thread
        for thread in THREADS
        if thread.series is series and thread.diameter >= diameter and thread.flats >= hole + 2
    )


@dataclass(frozen=True)
class CableTie:
    """A nylon cable tie's size in mm, and the length and strength by which inch shops sell it."""

    width: float
    thickness: float
    length: int
    inches: int
    pounds: int

    @property
    def metric(self) -> str:
        """Its size as metric shops give it."""
        return f"{number(self.width)} x {self.length} mm"

    @property
    def unified(self) -> str:
        """Its size as inch shops give it."""
        return _(
            "{inches} in, {pounds} lb ({width:.2f} in wide)",
            inches=self.inches,
            pounds=self.pounds,
            width=self.width / INCH,
        )


# From the finest to the stoutest that makes a flapper. Makers differ by about 0.1 mm.
CABLE_TIES = (
    CableTie(2.5, 1.0, 100, 4, 18),
    CableTie(3.6, 1.1, 140, 6, 40),
    CableTie(4.8, 1.3, 200, 8, 50),
)


class Bearing(Spec):
    """A ball bearing: a known one by name, or any other by its three sizes."""

    shorthand = "name"

    name: Annotated[str | None, choice(*BEARINGS)] = key(
        None, "Bearing", "608, a skateboard bearing on an M8 bolt, or R4, on a 1/4 in bolt."
    )
    bore: Annotated[float | None, length(5, 20)] = key(
        None,
        "Bore",
        "For any other bearing: the diameter of its hole. It must be the size of a standard bolt.",
    )
    outside: Annotated[float | None, length(10, 52)] = key(
        None, "Outside diameter", "For any other bearing: its outside diameter."
    )
    width: Annotated[float | None, length(3, 20)] = key(
        None, "Width", "For any other bearing: its width."
    )

    @property
    def sizes(self) -> tuple[float, float, float]:
        """The bore, outside diameter and width, in mm."""
        if self.bore and self.outside and self.width:
            return self.bore, self.outside, self.width
        return BEARINGS[self.name or "608"]

    @property
    def description(self) -> str:
        metric = self.thread.series.metric
        numbers = (number(size if metric else round(size / INCH, 3), "g") for size in self.sizes)
        sizes = " x ".join(numbers) + (" mm" if metric else " in")
        return sizes if self.bore else f"{self.name or '608'} ({sizes})"

    @property
    def thread(self) -> BoltSize:
        """The bolt that is nearest to the bore."""
        return min(_AXLES, key=lambda thread: abs(thread.diameter - self.sizes[0]))

    @model_validator(mode="after")
    def _check(self) -> Self:
        given = [name for name in ("bore", "outside", "width") if getattr(self, name)]
        if given and self.name:
            raise InvalidValueError(messages.BEARING_NAME_AND_SIZES(), "name", given[0])
        if 0 < len(given) < 3:
            raise InvalidValueError(messages.BEARING_SIZE_MISSING(), given[0])
        bore, outside, _ = self.sizes
        if outside - bore < 2 * _THINNEST_BEARING:
            problem = messages.BEARING_TOO_THIN(least=2 * _THINNEST_BEARING)
            raise InvalidValueError(problem, "outside", "bore")
        if not -1e-6 < bore - self.thread.diameter < _LOOSEST_BOLT:
            bolts = [thread.name for thread in _AXLES]
            raise InvalidValueError(messages.NO_BOLT_FITS(bore=bore, bolts=bolts), "bore")
        return self


def hardware_options(bearing: Bearing, peg: float) -> list[str]:
    """Return the options of `fab coupon` for this bearing, and pegs this many mm thick."""
    named = ["--bearing", bearing.name] if bearing.name else []
    return [*named, "--peg", f"{peg:g}"]
