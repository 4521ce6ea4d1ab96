"""Arranges parts on sheets, one stock at a time: kerf, checks, nesting and the scale bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely import Polygon

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.export.laser import check
from fab.export.laser.common_cuts import DECIMAL_PLACES
from fab.export.laser.guillotine import make_tiles
from fab.export.laser.kerf import beam_path
from fab.export.laser.nest import NestItem, nest
from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size
from fab.export.laser.scale_bar import place_scale_bar
from fab.export.laser.sheet import Cutout, Marks, Piece, Sheet
from fab.export.laser.spec import MARGIN, LaserSpec

# The distance between the cuts of neighbouring parts, in mm.
_GAP = 1.0
# A routed sheet needs room for screws at its edge, and a rib of waste between two passes.
_ROUTED_MARGIN = 15.0
_ROUTED_RIB = 5.0
# Two cuts nearer than the kerf, or than this, run into one another.
_FINEST_BEAM = 0.1


@dataclass(frozen=True)
class Setup:
    """How one stock is cut. Lengths are in mm.

    Attributes:
        prefix: The start of its sheets' names.
        gap, margin: The least distances from a cut to another part's, and to the sheet's edge.
        grain: Its direction in degrees from the x axis, if it has one.
        tab: How much of the beam's path a holding tab leaves out.
    """

    prefix: str
    size: Size
    kerf: float
    gap: float
    margin: float
    grain: float | None
    tab: float = 0.0

    @classmethod
    def of(cls, stock: Stock, spec: LaserSpec) -> "Setup":
        if router := stock.router:
            # CAM moves the mill off the line, so the file has no kerf in it.
            gap, grain = 2 * router.mill + _ROUTED_RIB, spec.material.grain_on(router.bed)
            return cls("routed", router.bed, 0.0, gap, _ROUTED_MARGIN, grain)
        size, kerf = spec.sheet_size, spec.material.kerf
        # The beam burns half a kerf past each end of a cut.
        tab = spec.tabs + kerf if spec.tabs else 0.0
        return cls("sheet", size, kerf, _GAP, MARGIN, spec.material.grain_on(size), tab)

    @property
    def room(self) -> Size:
        """The width and height of a sheet within its margins."""
        return self.size[0] - 2 * self.margin, self.size[1] - 2 * self.margin

    def grain_angle(self, part: Part) -> float | None:
        """Return the rotation that lays a part along the grain, if that matters."""
        if self.grain is None or part.grain is None:
            return None
        return (self.grain - part.grain) % 180

    def on_sheet(self, spot: Spot) -> Spot:
        """Convert a spot from the room's coordinates to the sheet's."""
        top = round(self.size[1] - self.margin, DECIMAL_PLACES)
        return spot.shift(self.margin, -top)


def arrange_sheets(
    parts: Sequence[Part], spec: LaserSpec, progress: Progress, shared_cuts: bool = False
) -> list[Sheet]:
    """Return numbered sheets in the order of their stocks' first parts, routed ones last."""
    stocks: dict[Stock, dict[tuple[bytes, float | None], list[Part]]] = {}
    for part in parts:
        if part.copies:
            key = part.shape.wkb, Setup.of(part.stock, spec).grain_angle(part)
            stocks.setdefault(part.stock, {}).setdefault(key, []).append(part)
    in_order = sorted(stocks, key=lambda stock: stock.router is not None)
    sheets: list[Sheet] = []
    for stock, stage in zip(in_order, stages(progress, *[1] * len(stocks)), strict=True):
        groups, shared = list(stocks[stock].values()), shared_cuts and not stock.router
        sheets += _arrange_stock(groups, Setup.of(stock, spec), stage, shared)
    digits = max(2, len(str(len(sheets))))
    counts = dict.fromkeys((sheet.name for sheet in sheets), 0)
    for index, sheet in enumerate(sheets):
        counts[sheet.name] += 1
        sheets[index] = replace(sheet, name=f"{sheet.name}-{counts[sheet.name]:0{digits}}")
    return sheets


def _arrange_stock(
    groups: list[list[Part]], setup: Setup, progress: Progress, shared_cuts: bool
) -> Iterator[Sheet]:
    """Nest one stock. A group is the parts of one shape and grain, however engraved."""
    items = [
        _nest_item(group, path, setup, shared_cuts)
        for group, path in zip(groups, _checked_paths(groups, setup), strict=True)
    ]
    cutouts = [Cutout(item.shape, shared=bool(item.tiles)) for item in items]
    queues = [_copies(group) for group in groups]
    stock = groups[0][0].stock
    for nested in nest(items, setup.room, setup.gap, progress):
        pieces = []
        for index, spot in nested.spots:
            part, marks, first = next(queues[index])
            pieces.append(Piece(part, cutouts[index], marks, setup.on_sheet(spot), first))
        bar = place_scale_bar(nested.occupancy)
        scale = (bar[0], setup.on_sheet(bar[1])) if bar else None
        yield Sheet(
            setup.prefix, stock, setup.size, setup.margin, pieces, scale, setup.grain, setup.tab
        )


def _nest_item(group: list[Part], path: Polygon, setup: Setup, shared_cuts: bool) -> NestItem:
    count = sum(part.copies for part in group)
    first = sum(min(part.first, part.copies) for part in group)
    angle = setup.grain_angle(group[0])
    if shared_cuts:
        rounded = Polygon(
            shapely.get_coordinates(path.exterior).round(DECIMAL_PLACES), path.interiors
        )
        square = [turn for turn in (0.0, 90.0) if angle in (None, turn)]
        if tiles := make_tiles(
            rounded, square, setup.room, setup.gap, max(setup.kerf, _FINEST_BEAM)
        ):
            return NestItem(rounded, count, first, angle, tiles)
    return NestItem(path, count, first, angle)


def _checked_paths(groups: list[list[Part]], setup: Setup) -> list[Polygon]:
    """Return the beam's path round each group's shape, or raise the faults of them all."""
    paths = []
    problems: list[Problem] = []
    for group in groups:
        first = group[0]
        try:
            check.check_shape(first)
            path = beam_path(first.finished, setup.kerf)
            paths.append(check.check_path(first, path, setup.kerf, setup.room))
            check.check_marks(group)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError.of(problems)
    return paths


def _copies(group: list[Part]) -> Iterator[tuple[Part, Marks, bool]]:
    """Yield each copy, and whether it must be on the first sheet. Those that must come first."""
    marked = [(part, Marks.of(part.engrave, part.score)) for part in group]
    for part, marks in marked:
        yield from [(part, marks, True)] * min(part.first, part.copies)
    for part, marks in marked:
        yield from [(part, marks, False)] * (part.copies - part.first)
