"""Finds a slightly smaller wheel that has fewer parts, or takes fewer sheets."""

import math
from dataclasses import dataclass

from fab.core.errors import InputError
from fab.core.progress import silent
from fab.core.units import INCH, format_exactly
from fab.core.wording import _, ngettext
from fab.export.laser.layout import arrange_sheets
from fab.export.laser.split import fits
from fab.products.wheel.assembly import Wheel, assemble, lay_out_wheel
from fab.products.wheel.disc.hub import design_hub
from fab.products.wheel.disc.pegs import design_pegs
from fab.products.wheel.loads import DESIGN_INCHES
from fab.products.wheel.spec import WheelSpec
from fab.products.wheel.stand.dimensions import StandDimensions
from fab.products.wheel.stand.tower import Tower

# As a share of the diameter that was asked for.
_SMALLEST = 0.8
# The sizes that are tried go down in whole inches or in these steps, in mm, and there are few.
_METRIC_STEP = 10.0
_MOST_TRIES = 8
# A smaller saving of parts alone is not worth a smaller wheel.
_FEWEST_SAVED = 3
# The parts' area goes as this power of the diameter: under 2, since the tray hardly shrinks.
_AREA_EXPONENT = 1.7


@dataclass(frozen=True)
class NearbySize:
    """A diameter, as a user would type it, and how many fewer parts and sheets it has."""

    diameter: str
    parts_saved: int
    sheets_saved: int

    @property
    def offer(self) -> str:
        """The sentence for the summary and the report."""
        savings = []
        if self.sheets_saved:
            savings.append(ngettext("{count:,} sheet", "{count:,} sheets", self.sheets_saved))
        if self.parts_saved:
            savings.append(ngettext("{count:,} part", "{count:,} parts", self.parts_saved))
        return _(
            "With `diameter: {diameter}` you would save {savings:and}.",
            diameter=self.diameter,
            savings=savings,
        )


def find_nearby_size(wheel: Wheel, sheets: int) -> NearbySize | None:
    """Return a smaller size that saves parts or sheets, for a wheel that takes this many sheets.

    Nesting is slow, so estimates choose one size. That one is made and nested, for exact savings.
    """
    if wheel.spec.only:
        return None
    sizes = _list_sizes(wheel.spec)
    smaller = _choose_for_parts(wheel, sizes) or _choose_for_sheets(wheel.spec, sizes, sheets)
    if not smaller:
        return None
    try:
        other = assemble(lay_out_wheel(smaller))
        sheets_saved = sheets - len(arrange_sheets(other.parts, smaller, silent))
    except InputError:
        return None
    parts_saved = wheel.part_count - other.part_count
    if min(parts_saved, sheets_saved) < 0 or (parts_saved < _FEWEST_SAVED and not sheets_saved):
        return None
    return NearbySize(" ".join(format_exactly(smaller.diameter)), parts_saved, sheets_saved)


def _list_sizes(spec: WheelSpec) -> list[WheelSpec]:
    """List the same wheel in a few round sizes, from the largest down."""
    step = _METRIC_STEP if spec.series.metric else INCH
    largest = math.ceil(spec.diameter / step - 1e-6) - 1
    sizes = range(largest, math.ceil(_SMALLEST * spec.diameter / step) - 1, -1)
    tried = sizes[:: max(1, math.ceil(len(sizes) / _MOST_TRIES))]
    return [spec.model_copy(update={"diameter": round(size * step, 6)}) for size in tried]


def _choose_for_parts(wheel: Wheel, sizes: list[WheelSpec]) -> WheelSpec | None:
    """Return the size that should save the most parts, and of equals the largest."""
    if not wheel.disc.split and not any(split.bridges for split in wheel.stand):
        return None
    best, most = None, _FEWEST_SAVED - 1
    for smaller in sizes:
        try:
            if (saved := _count_parts_saved(wheel, smaller)) > most:
                lay_out_wheel(smaller)
                best, most = smaller, saved
        except InputError:
            break  # its pegs or its labels no longer fit
    return best


def _choose_for_sheets(spec: WheelSpec, sizes: list[WheelSpec], sheets: int) -> WheelSpec | None:
    """Return the size that should save the most sheets, and of equals the largest."""
    best, fewest = None, sheets
    for smaller in sizes:
        likely = math.ceil(sheets * (smaller.diameter / spec.diameter) ** _AREA_EXPONENT)
        if likely < fewest and round(smaller.diameter / INCH, 6) >= DESIGN_INCHES[0]:
            best, fewest = smaller, likely
    return best


def _count_parts_saved(wheel: Wheel, smaller: WheelSpec) -> int:
    """Count the pieces, bridges, backers and arcs that go, where a part would then be cut whole."""
    pegs = design_pegs(smaller)
    tower = Tower(StandDimensions(smaller, design_hub(smaller), pegs))
    whole = {part.name for part in tower.parts if fits(part.shape, tower.joinery.room)}
    splits = (split for split in wheel.stand if split.whole.name in whole)
    saved = sum((len(split.parts) - 1) * split.whole.copies for split in splits)
    if smaller.diameter <= min(smaller.largest_part):
        saved += len(wheel.disc.pieces) - 1 + len(wheel.disc.backers)
        # The rim's top layer is then one ring, and only the layers under that are in arcs.
        saved += sum(len(layer.arcs) for layer in wheel.rim[pegs.rim_layers - 1 :]) - 1
    return saved
