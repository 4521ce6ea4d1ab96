"""Nests shapes, by their real outlines and with rotation, on as few sheets as can be found.

Each shape in turn goes to the leftmost free place: the bottom-left rule (Baker, Coffman and Rivest,
1980) on a raster, with holes filled. Seeded hill climbing then improves the order of the shapes.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon

from fab.core.progress import Progress, silent
from fab.core.wording import _
from fab.export.laser.guillotine import Box, Tile, pack_tiles
from fab.export.laser.occupancy_grid import Grid, Occupancy, Spot
from fab.export.laser.rotations import TOLERANCE, Size, candidate_angles
from fab.export.laser.sheet import transform_points

# From this many copies on, a shape that nearly fills its box is set out in exact rows.
_COPIES_FOR_ROWS = 100
_BOX_FILL_FOR_ROWS = 0.8
# Other orders are tried until this many steps are spent, and only while a sheet might be saved.
# The more sheets there are, the more gaps to use, and the more the search is worth.
_STEPS_PER_SHEET = 2250
_MOST_STEPS = 9000
_MOST_TRIES = 40
# No nesting is expected to fill more of a sheet than this.
_BEST_FILL = 0.88
# A last sheet that is emptier than this is packed into a corner, so that an offcut will do.
_SPARSE_FILL = 0.2
# A shape that takes less of a sheet than this finds room in any odd corner.
_SMALL_SHARE = 0.05


@dataclass
class NestedSheet:
    """One sheet's taken cells, and the index and spot of each shape on it."""

    occupancy: Occupancy
    spots: list[tuple[int, Spot]] = field(default_factory=list)

    def copy(self) -> "NestedSheet":
        return NestedSheet(self.occupancy.copy(), [*self.spots])


@dataclass(frozen=True)
class NestItem:
    """A shape to nest `count` times. It must fit in the room on its own.

    Attributes:
        first: How many of the copies go before all others.
        angle: The rotation that the grain requires, in degrees.
        tiles: The ways in which it can share cuts with others. If none, it nests by its outline.
    """

    shape: Polygon
    count: int
    first: int = 0
    angle: float | None = None
    tiles: Sequence[Tile] = ()


def nest(
    items: Sequence[NestItem], room: Size, gap: float, progress: Progress = silent
) -> list[NestedSheet]:
    """Return the sheets, on which each shape is given by its index in `items`.

    Args:
        room: The width and height of a sheet within its margins, in mm.
        gap: The least distance between two shapes, in mm.
    """
    nester = _Nester(items, Grid(room, gap), progress)
    loose = {index: item for index, item in enumerate(items) if not item.tiles}
    wanted = Counter({index: item.count for index, item in loose.items()})
    first = Counter({index: item.first for index, item in loose.items() if item.first})
    if len(loose) == len(items):
        sheets = nester.pack(wanted)
        if first <= Counter(index for index, _ in sheets[0].spots):
            return sheets
    started = [sheet.copy() for sheet in nester.pack(first)]
    if len(loose) < len(items):
        started = _add_tiles(items, started, nester.grid)
    wanted -= first
    for sheet in started:
        wanted = nester.top_up(sheet, wanted)
    return started + nester.pack(wanted)


def _add_tiles(
    items: Sequence[NestItem], started: list[NestedSheet], grid: Grid
) -> list[NestedSheet]:
    """Pack the items that share cuts on the started sheets, and on as many more as it takes."""
    options = {index: item.tiles for index, item in enumerate(items) if item.tiles}
    first = {index: items[index].first for index in options}
    rest = {index: items[index].count - first[index] for index in options}
    free = [_free_boxes(sheet, items, grid) for sheet in started]
    # A large shape that is still to come needs the free part of the last sheet in one piece.
    waiting = (each for each in items if not each.tiles and each.count > each.first)
    compact = all(
        each.shape.envelope.area < _SMALL_SHARE * math.prod(grid.room) for each in waiting
    )
    tiled_sheets = pack_tiles(options, [first, rest], free, grid.room, compact)
    sheets = started + [NestedSheet(Occupancy(grid)) for _ in tiled_sheets[len(started) :]]
    for sheet, tiled in zip(sheets, tiled_sheets, strict=True):
        sheet.spots += tiled.spots
        for block in tiled.taken:
            sheet.occupancy.take_box(block.left, block.width, block.height, block.top)
    return sheets


def _free_boxes(sheet: NestedSheet, items: Sequence[NestItem], grid: Grid) -> list[Box]:
    """Return the free space below a sheet's shapes, and that to the right of them."""
    points = np.concatenate(
        [
            transform_points(shapely.get_coordinates(items[index].shape), spot)
            for index, spot in sheet.spots
        ]
    )
    right, depth = np.ceil((points * (1, -1)).max(axis=0) + grid.gap).tolist()
    width, height = grid.room
    return [
        Box(0, depth, min(right, width), height - depth),
        Box(right, 0, width - right, height),
    ]


def _pack_in_rows(
    shape: Polygon, index: int, count: int, grid: Grid, angle: float | None
) -> list[NestedSheet]:
    """Return sheets of one numerous shape in exact rows, or none if rows do not suit it."""
    left, bottom, right, top = shape.bounds
    if shape.area < _BOX_FILL_FOR_ROWS * (right - left) * (top - bottom):
        return []

    def along(length: float, axis: int) -> int:
        return int((grid.room[axis] + grid.gap + TOLERANCE) // (length + grid.gap))

    options = [
        (right - left, top - bottom, Spot(0, -left, -top)),
        (top - bottom, right - left, Spot(90, top, -right)),
    ]
    options = [option for option in options if angle is None or option[2].degrees == angle]
    if not options:
        return []
    width, height, corner = max(options, key=lambda each: along(each[0], 0) * along(each[1], 1))
    down, full = along(height, 1), along(width, 0) * along(height, 1)
    if not full or count < min(_COPIES_FOR_ROWS, max(full, _COPIES_FOR_ROWS // 4)):
        return []
    across, drop = width + grid.gap, height + grid.gap
    spots = [
        (index, corner.shift(n // down * across, n % down * drop)) for n in range(min(full, count))
    ]

    def sheet(copies: int) -> NestedSheet:
        occupancy = Occupancy(grid)
        columns, rest = divmod(copies, down)
        if columns:
            occupancy.take_box(0, columns * across - grid.gap, down * drop - grid.gap)
        if rest:
            occupancy.take_box(columns * across, width, rest * drop - grid.gap)
        return NestedSheet(occupancy, spots[:copies])

    return [sheet(min(full, count - done)) for done in range(0, count, full)]


@dataclass(frozen=True)
class _Attempt:
    """The sheets that come of placing shapes from the highest rank down.

    Attributes:
        cost: The number of sheets, and then the area of the shapes on the last.
    """

    sheets: list[NestedSheet]
    ranks: dict[int, float]
    cost: tuple[int, float]

    def perturb_ranks(self, rng: random.Random) -> dict[int, float]:
        """Return slightly different ranks, which favour what spilled onto the last sheet."""
        spilled = {index for index, _ in self.sheets[-1].spots}
        return {
            index: rank * rng.uniform(0.6, 1.4) * rng.uniform(1, 3 if index in spilled else 1)
            for index, rank in self.ranks.items()
        }


class _Nester:
    """Nests shapes by their outlines. `wanted` counts the copies of each index.

    `bias` is as in `Occupancy.place`.
    """

    def __init__(self, items: Sequence[NestItem], grid: Grid, progress: Progress) -> None:
        self.items, self.grid, self.progress = items, grid, progress
        self.shapes = shapes = [item.shape for item in items]
        self.footprints = [
            []
            if each.tiles
            else grid.footprints(each.shape, candidate_angles(each.shape, grid.room, each.angle))
            for each in items
        ]
        self.areas = [shape.area + shape.length * grid.gap / 2 for shape in shapes]
        self.sheet_area = grid.room[0] * grid.room[1]
        self.steps = 0

    def pack(self, wanted: Counter[int]) -> list[NestedSheet]:
        """Put the shapes on new sheets."""
        if not wanted:
            return []
        most = max(wanted, key=wanted.__getitem__)
        rows = _pack_in_rows(
            self.shapes[most], most, wanted[most], self.grid, self.items[most].angle
        )
        if rows:
            wanted = wanted - Counter({most: wanted[most]})
        for sheet in rows[:-1]:
            wanted = self.top_up(sheet, wanted)
        sheets = rows[:-1] + self.search(wanted, rows[-1] if rows else None)
        if len(sheets) > len(rows):
            sheets[-1] = self.compact(sheets[-1])
        return sheets

    def search(self, wanted: Counter[int], started: NestedSheet | None) -> list[NestedSheet]:
        """Return the best of several orders: largest first, longest first, then variations."""
        area = sum(self.areas[index] * count for index, count in wanted.items())
        area += self._area(started) if started else 0
        fewest = math.ceil(area / self.sheet_area / _BEST_FILL)
        rng = random.Random(0)
        ranks = {index: self.shapes[index].convex_hull.area for index in wanted}
        best = self._attempt(wanted, ranks, 0, started)
        budget = min(_MOST_STEPS, _STEPS_PER_SHEET * len(best.sheets))
        for number in range(_MOST_TRIES):
            if len(best.sheets) <= fewest or (number and self.steps > budget):
                break
            if number:
                ranks, bias = best.perturb_ranks(rng), rng.random()
            else:
                ranks, bias = {index: self._length(index) ** 2.0 for index in wanted}, 1.0
            best = min(self._attempt(wanted, ranks, bias, started), best, key=lambda a: a.cost)
        return best.sheets

    def top_up(self, sheet: NestedSheet, wanted: Counter[int]) -> Counter[int]:
        """Fill the gaps of a started sheet, and return what is still wanted."""
        order = sorted(wanted, key=self.areas.__getitem__, reverse=True)
        return wanted - self._fill_sheet(sheet, wanted, order, 0)

    def compact(self, sheet: NestedSheet) -> NestedSheet:
        """Pack a sparse sheet again as a block, not as a strip down one side."""
        grid, area = self.grid, self._area(sheet)
        if area > _SPARSE_FILL * self.sheet_area or len(sheet.spots) < 2:
            return sheet
        indices = [index for index, _ in sheet.spots]
        tallest = max(min(each.height for each in self.footprints[index]) for index in indices)
        occupancy = Occupancy(grid)
        occupancy.limit_depth(max(tallest, math.ceil(math.sqrt(area) / grid.cell)))
        spots = [
            (index, spot)
            for index in indices
            if (spot := occupancy.place(self.footprints[index], 1))
        ]
        occupancy.limit_depth(None)
        return NestedSheet(occupancy, spots) if len(spots) == len(indices) else sheet

    def _area(self, sheet: NestedSheet) -> float:
        return sum(self.areas[index] for index, _ in sheet.spots)

    def _length(self, index: int) -> int:
        return max(self.footprints[index][0].width, self.footprints[index][0].height)

    def _attempt(
        self,
        wanted: Counter[int],
        ranks: dict[int, float],
        bias: float,
        started: NestedSheet | None,
    ) -> _Attempt:
        """Fill one sheet after another. A full sheet is repeated while enough copies are left."""
        order = sorted(wanted, key=lambda index: -round(ranks[index], 3))
        sheets: list[NestedSheet] = []
        left = wanted.copy()
        while left or started:
            self.progress(_("Nesting"), 1 - left.total() / max(wanted.total(), 1))
            sheet = started.copy() if started else NestedSheet(Occupancy(self.grid))
            used = self._fill_sheet(sheet, left, order, bias)
            times = 1 if started else min(left[index] // count for index, count in used.items())
            sheets += [sheet] * times
            self.steps += sheet.occupancy.steps
            left -= Counter({index: times * count for index, count in used.items()})
            started = None
        return _Attempt(sheets, ranks, (len(sheets), round(self._area(sheets[-1]), 3)))

    def _fill_sheet(
        self, sheet: NestedSheet, wanted: Counter[int], order: list[int], bias: float
    ) -> Counter[int]:
        """Place all that fits on one sheet, in this order, and return how many of each that is."""
        used: Counter[int] = Counter()
        for index in order:
            footprints = self.footprints[index]
            while used[index] < wanted[index] and (spot := sheet.occupancy.place(footprints, bias)):
                sheet.spots.append((index, spot))
                used[index] += 1
        return used
