"""What to buy, in the sizes that shops sell.

The axle's parts follow the bearing, and a dowel or a sheet's thickness is named in the units that
it is sold in. The rest are in the user's units.
"""

from collections import Counter
from dataclasses import dataclass

from fab.core.units import INCH, format_exactly, inches, mm
from fab.core.wording import _
from fab.export.laser.job import Job
from fab.export.laser.parts import is_nominal
from fab.products.wheel.assembly import Wheel
from fab.products.wheel.part_titles import title_of
from fab.products.wheel.shapes import layers_needed
from fab.products.wheel.stand.flapper import FlapperSetting

_SAW_CUT = 2.0
# The diameters and the length in which dowel is sold, in mm.
_METRIC_DOWELS, _METRIC_STICK = (2, 3, 4, 5, 6, 8, 10, 12), 1000.0
_INCH_DOWELS, _INCH_STICK = tuple(n * INCH / 16 for n in range(2, 9)), 36 * INCH
# A dowel that differs by more than this from the size that it is sold as has been measured.
_SAME_DOWEL = 0.02


@dataclass(frozen=True)
class ShoppingItem:
    """A line of the shopping list."""

    count: int
    name: str
    size: str


def shopping_list(wheel: Wheel, flapper: FlapperSetting) -> list[ShoppingItem]:
    """List the hardware and dowel to buy."""
    holder, series = wheel.dims.holder, wheel.spec.series
    screw = f"{holder.screw.name} x {series.size(holder.screw_length)}"
    tie = flapper.tie.metric if series.metric else flapper.tie.unified
    items = [
        *_axle(wheel),
        _dowel(wheel),
        ShoppingItem(
            1, _("screw with wing nut"), _("{size}, a pan-head machine screw", size=screw)
        ),
        ShoppingItem(
            1, _("cable tie"), _("{size}, nylon, for the flapper that clicks on the pegs", size=tie)
        ),
    ]
    if feet := len(wheel.tower.mount.rubber_feet):
        size = (
            _("self-adhesive, 12 or 13 mm across, 3 to 4 mm high")
            if series.metric
            else _("self-adhesive, 1/2 in across, 1/8 in high")
        )
        items.append(ShoppingItem(feet, _("rubber foot"), size))
    if wheel.spec.mount == "wall":
        gauge = "4 x 40 mm" if series.metric else "#8 x 1 1/2 in"
        size = _("{size}, round-headed, with plugs to suit the wall", size=gauge)
        items.append(ShoppingItem(2, _("wall screw"), size))
    return items


def list_sheets(job: Job, metric: bool) -> list[ShoppingItem]:
    """List the sheets of each stock, with their sides rounded up in the user's units."""
    items = []
    for stock, entries in job.stocks.items():
        labelled = is_nominal(stock.thickness)
        thick = " ".join(format_exactly(stock.thickness)) if labelled else mm(stock.thickness)
        step, write = (1.0, mm) if metric else (INCH / 4, inches)
        size = " x ".join(write(step * layers_needed(side, step)) for side in entries[0].sheet.size)
        items.append(
            ShoppingItem(
                len(entries),
                _("sheet of {material}", material=stock.shown_name),
                _("{thickness} thick, at least {size}", thickness=thick, size=size),
            )
        )
    return items


def _axle(wheel: Wheel) -> list[ShoppingItem]:
    axle, thread = wheel.dims.axle, wheel.hub.thread
    size, counts = thread.series.size, Counter(slab.name for slab in axle.slabs)
    bearing = _("{size}; metal shields spin best", size=wheel.spec.bearing.description)
    bolt_size = f"{thread.name} x {size(axle.length)}"
    bolt = (
        _("{size}, class 8.8, threaded all the way to its head", size=bolt_size)
        if thread.series.metric
        else _("{size}, grade 5, threaded all the way to its head", size=bolt_size)
    )
    nuts_and_washers = {
        "lock nut": _("{thread}, with a nylon insert", thread=thread.name),
        "plain nut": thread.name,
        "wide washer": _(
            "for {thread}, {outside} outside", thread=thread.name, outside=size(thread.washer)
        ),
        "shim washer": _(
            "{thickness} thick, {inside} inside, at most {outside} outside",
            thickness=size(thread.series.shim),
            inside=size(thread.diameter),
            outside=size(axle.shim),
        ),
    }
    items = [
        ShoppingItem(2, _("ball bearing"), bearing),
        ShoppingItem(1, _("hex bolt"), bolt),
        *(ShoppingItem(counts[name], title_of(name), of) for name, of in nuts_and_washers.items()),
    ]
    return [item for item in items if item.count]


def _dowel(wheel: Wheel) -> ShoppingItem:
    pegs, count = wheel.pegs, len(wheel.pegs.angles)
    sold = min((*_METRIC_DOWELS, *_INCH_DOWELS), key=lambda size: abs(size - pegs.diameter))
    if sold in _METRIC_DOWELS:
        stick, size = _METRIC_STICK, f"{mm(sold)} x 1 m"
    else:
        stick, size = _INCH_STICK, f"{inches(sold)} x 36 in"
    each = int(stick // (pegs.length + _SAW_CUT))
    values = {"size": size, "count": count, "length": wheel.spec.series.size(pegs.length)}
    if abs(sold - pegs.diameter) > _SAME_DOWEL:
        size = _(
            "{size}, for {count} pegs of {length}; it must measure {diameter:mm}",
            diameter=pegs.diameter,
            **values,
        )
    else:
        size = _("{size}, for {count} pegs of {length}", **values)
    return ShoppingItem(-(-count // each), _("hardwood dowel"), size)
