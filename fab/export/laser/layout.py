"""From parts to sheets: kerf, nesting and the scale bar, one stock at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely import Polygon

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.export.laser import check
from fab.export.laser.common_cuts import PLACES
from fab.export.laser.kerf import beam_path
from fab.export.laser.nest import Demand, nest
from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size
from fab.export.laser.scale_bar import scale_bar
from fab.export.laser.sheet import Cutout, Marks, Piece, Sheet
from fab.export.laser.spec import MARGIN, LaserSpec
from fab.export.laser.tiling import tiles

# Between the cuts of neighbouring parts.
GAP = 1.0
# A routed sheet needs room for screws at its edge, and a rib of waste between two passes.
_ROUTED_MARGIN = 15.0
_ROUTED_RIB = 5.0
# Two cuts nearer than the kerf, or than this, run into one another.
_FINEST_BEAM = 0.1


@dataclass(frozen=True)
class Setup:
    """How one stock is cut. `tab` is how much of the beam's path a holding tab leaves out."""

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
        return cls("sheet", size, kerf, GAP, MARGIN, spec.material.grain_on(size), tab)

    @property
    def room(self) -> Size:
        return self.size[0] - 2 * self.margin, self.size[1] - 2 * self.margin

    def turn_for(self, part: Part) -> float | None:
        """The angle that lays a part along the grain, if that matters."""
        if self.grain is None or part.grain is None:
            return None
        return (self.grain - part.grain) % 180

    def on_sheet(self, spot: Spot) -> Spot:
        top = round(self.size[1] - self.margin, PLACES)
        return Spot(spot.degrees, spot.x + self.margin, spot.y + top)


def sheets_for(
    parts: Sequence[Part], spec: LaserSpec, progress: Progress, shared_cuts: bool = False
) -> list[Sheet]:
    """Sheets in the order of their stocks' first parts, with the routed ones last."""
    stocks: dict[Stock, dict[tuple[bytes, float | None], list[Part]]] = {}
    for part in parts:
        if part.copies:
            family = part.shape.wkb, Setup.of(part.stock, spec).turn_for(part)
            stocks.setdefault(part.stock, {}).setdefault(family, []).append(part)
    nesting = stages(progress, *[1] * len(stocks))
    in_order = sorted(stocks, key=lambda stock: stock.router is not None)
    sheets = [
        sheet
        for stock, stage in zip(in_order, nesting, strict=True)
        for sheet in _nested(
            list(stocks[stock].values()),
            Setup.of(stock, spec),
            stage,
            shared_cuts and not stock.router,
        )
    ]
    digits = max(2, len(str(len(sheets))))
    counts = dict.fromkeys((sheet.name for sheet in sheets), 0)
    for index, sheet in enumerate(sheets):
        counts[sheet.name] += 1
        sheets[index] = replace(sheet, name=f"{sheet.name}-{counts[sheet.name]:0{digits}}")
    return sheets


def _nested(
    families: list[list[Part]], setup: Setup, progress: Progress, shared_cuts: bool
) -> Iterator[Sheet]:
    """A family is the parts that have one shape and grain, whatever is engraved on them."""
    demands = [
        _demand(family, path, setup, shared_cuts)
        for family, path in zip(families, _paths(families, setup), strict=True)
    ]
    cutouts = [Cutout(demand.shape, shared=bool(demand.tiles)) for demand in demands]
    queues = [_copies(family) for family in families]
    stock = families[0][0].stock
    for nesting in nest(demands, setup.room, setup.gap, progress):
        pieces = []
        for index, spot in nesting.spots:
            part, marks, first = next(queues[index])
            pieces.append(Piece(part, cutouts[index], marks, setup.on_sheet(spot), first))
        bar = scale_bar(nesting.bed)
        scale = (bar[0], setup.on_sheet(bar[1])) if bar else None
        yield Sheet(
            setup.prefix, stock, setup.size, setup.margin, pieces, scale, setup.grain, setup.tab
        )


def _demand(family: list[Part], path: Polygon, setup: Setup, shared_cuts: bool) -> Demand:
    count = sum(part.copies for part in family)
    first = sum(min(part.first, part.copies) for part in family)
    angle = setup.turn_for(family[0])
    if shared_cuts:
        rounded = Polygon(shapely.get_coordinates(path.exterior).round(PLACES), path.interiors)
        square = [turn for turn in (0.0, 90.0) if angle in (None, turn)]
        if ways := tiles(rounded, square, setup.room, setup.gap, max(setup.kerf, _FINEST_BEAM)):
            return Demand(rounded, count, first, angle, ways)
    return Demand(path, count, first, angle)


def _paths(families: list[list[Part]], setup: Setup) -> list[Polygon]:
    paths = []
    problems: list[Problem] = []
    for family in families:
        first = family[0]
        try:
            check.check_shape(first)
            path = beam_path(first.finished, setup.kerf)
            paths.append(check.check_path(first, path, setup.kerf, setup.room))
            check.check_marks(family)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError.of(problems)
    return paths


def _copies(family: list[Part]) -> Iterator[tuple[Part, Marks, bool]]:
    """Each copy, and whether it asked for the first sheet. Those that did come first."""
    marked = [(part, Marks.of(part.engrave, part.score)) for part in family]
    for part, marks in marked:
        yield from [(part, marks, True)] * min(part.first, part.copies)
    for part, marks in marked:
        yield from [(part, marks, False)] * (part.copies - part.first)
