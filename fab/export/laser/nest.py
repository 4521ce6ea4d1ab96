"""Packing shapes, by their real outlines and with rotation, onto as few sheets as can be found."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon

from fab.core.progress import Progress, silent
from fab.export.laser.occupancy_grid import Bed, Grid, Spot
from fab.export.laser.rotations import SLACK, Size, angles
from fab.export.laser.sheet import moved
from fab.export.laser.tiling import Space, Tile, tile

# From this many copies on, a shape that nearly fills its box is set out in exact rows.
_MANY = 100
_BOXY = 0.8
# Other orders are tried until this many steps are spent, and only while a sheet might be saved.
# The more sheets there are, the more gaps to use, and the more the search is worth.
_EFFORT_PER_SHEET = 2250
_MOST_EFFORT = 9000
_MOST_TRIES = 40
_DENSEST = 0.88
# A last sheet that is emptier than this is packed into a corner, so that an offcut will do.
_SPARSE = 0.2
# A shape that takes less of a sheet than this finds room in any odd corner.
_SMALL = 0.05


@dataclass
class Nesting:
    """One sheet: each placed shape's index and spot, and what is still free."""

    bed: Bed
    spots: list[tuple[int, Spot]] = field(default_factory=list)


@dataclass(frozen=True)
class Demand:
    """`count` copies of a shape, which must fit in the room on its own.

    first: how many of them go before all others.
    angle: at which the grain asks it to lie.
    tiles: the ways in which it may be set edge to edge with others that have some.
    """

    shape: Polygon
    count: int
    first: int = 0
    angle: float | None = None
    tiles: Sequence[Tile] = ()


def nest(
    demands: Sequence[Demand], room: Size, gap: float, progress: Progress = silent
) -> list[Nesting]:
    """The sheets, whose spots give each shape by its index in `demands`."""
    nester = _Nester(demands, Grid(room, gap), progress)
    loose = {index: demand for index, demand in enumerate(demands) if not demand.tiles}
    wanted = {index: demand.count for index, demand in loose.items()}
    first = {index: demand.first for index, demand in loose.items() if demand.first}
    if len(loose) == len(demands):
        nestings = nester.packed(wanted)
        if not _less(first, Counter(index for index, _ in nestings[0].spots)):
            return nestings
    begun = [Nesting(nesting.bed.copy(), [*nesting.spots]) for nesting in nester.packed(first)]
    if len(loose) < len(demands):
        begun = _tiled(demands, begun, nester.grid)
    wanted = _less(wanted, first)
    for nesting in begun:
        wanted = nester.top_up(nesting, wanted)
    return begun + nester.packed(wanted)


def _tiled(demands: Sequence[Demand], begun: list[Nesting], grid: Grid) -> list[Nesting]:
    """The sheets that are begun, and as many more as it takes to hold all the tiles."""
    ways = {index: demand.tiles for index, demand in enumerate(demands) if demand.tiles}
    first = {index: demands[index].first for index in ways}
    rest = {index: demands[index].count - first[index] for index in ways}
    free = [_beside(nesting, demands, grid) for nesting in begun]
    # A large shape that is still to come needs the free part of the last sheet in one piece.
    waiting = (each for each in demands if not each.tiles and each.count > each.first)
    gather = all(each.shape.envelope.area < _SMALL * math.prod(grid.room) for each in waiting)
    tilings = tile(ways, [first, rest], free, grid.room, gather)
    nestings = begun + [Nesting(Bed(grid)) for _ in tilings[len(begun) :]]
    for nesting, tiling in zip(nestings, tilings, strict=True):
        nesting.spots += tiling.spots
        for block in tiling.taken:
            nesting.bed.take_box(block.left, block.width, block.height, block.top)
    return nestings


def _beside(nesting: Nesting, demands: Sequence[Demand], grid: Grid) -> list[Space]:
    """What is free below a sheet's shapes, and to the right of them."""
    points = np.concatenate(
        [
            moved(shapely.get_coordinates(demands[index].shape), spot)
            for index, spot in nesting.spots
        ]
    )
    right, depth = np.ceil((points * (1, -1)).max(axis=0) + grid.gap).tolist()
    width, height = grid.room
    return [
        Space(0, depth, min(right, width), height - depth),
        Space(right, 0, width - right, height),
    ]


def _rows(shape: Polygon, index: int, count: int, grid: Grid, asked: float | None) -> list[Nesting]:
    """Sheets of one numerous shape in exact rows, or none if that does not suit it."""
    left, bottom, right, top = shape.bounds
    if shape.area < _BOXY * (right - left) * (top - bottom):
        return []

    def along(length: float, axis: int) -> int:
        return int((grid.room[axis] + grid.gap + SLACK) // (length + grid.gap))

    ways = [
        (right - left, top - bottom, Spot(0, -left, -top)),
        (top - bottom, right - left, Spot(90, top, -right)),
    ]
    ways = [way for way in ways if asked is None or way[2].degrees == asked]
    if not ways:
        return []
    width, height, home = max(ways, key=lambda way: along(way[0], 0) * along(way[1], 1))
    down, full = along(height, 1), along(width, 0) * along(height, 1)
    if not full or count < min(_MANY, max(full, _MANY // 4)):
        return []
    across, drop = width + grid.gap, height + grid.gap
    spots = [
        (index, Spot(home.degrees, home.x + n // down * across, home.y - n % down * drop))
        for n in range(min(full, count))
    ]

    def sheet(copies: int) -> Nesting:
        bed = Bed(grid)
        columns, rest = divmod(copies, down)
        if columns:
            bed.take_box(0, columns * across - grid.gap, down * drop - grid.gap)
        if rest:
            bed.take_box(columns * across, width, rest * drop - grid.gap)
        return Nesting(bed, spots[:copies])

    return [sheet(min(full, count - done)) for done in range(0, count, full)]


@dataclass(frozen=True)
class _Attempt:
    """Shapes placed from the highest rank down. `cost` is the sheets, then the last one's load."""

    nestings: list[Nesting]
    ranks: dict[int, float]
    cost: tuple[int, float]

    def shaken(self, shaker: random.Random) -> dict[int, float]:
        """Slightly different ranks, in which what spilled onto the last sheet goes earlier."""
        spilled = {index for index, _ in self.nestings[-1].spots}
        return {
            index: rank * shaker.uniform(0.6, 1.4) * shaker.uniform(1, 3 if index in spilled else 1)
            for index, rank in self.ranks.items()
        }


class _Nester:
    def __init__(self, demands: Sequence[Demand], grid: Grid, progress: Progress) -> None:
        self.demands, self.grid, self.progress = demands, grid, progress
        self.shapes = shapes = [demand.shape for demand in demands]
        self.poses = [
            [] if each.tiles else grid.poses(each.shape, angles(each.shape, grid.room, each.angle))
            for each in demands
        ]
        self.areas = [shape.area + shape.length * grid.gap / 2 for shape in shapes]
        self.sheet_area = grid.room[0] * grid.room[1]
        self.work = 0

    def packed(self, wanted: dict[int, int]) -> list[Nesting]:
        """New sheets for these counts of shapes."""
        if not wanted:
            return []
        most = max(wanted, key=wanted.__getitem__)
        rows = _rows(self.shapes[most], most, wanted[most], self.grid, self.demands[most].angle)
        if rows:
            wanted = _less(wanted, {most: wanted[most]})
        for nesting in rows[:-1]:
            wanted = self.top_up(nesting, wanted)
        nestings = rows[:-1] + self.search(wanted, rows[-1] if rows else None)
        if len(nestings) > len(rows):
            nestings[-1] = self.gathered(nestings[-1])
        return nestings

    def search(self, wanted: dict[int, int], begun: Nesting | None) -> list[Nesting]:
        """The best of several orders: largest first, longest first, then the best one shaken."""
        area = sum(self.areas[index] * count for index, count in wanted.items())
        area += self._area(begun) if begun else 0
        fewest = math.ceil(area / self.sheet_area / _DENSEST)
        shaker = random.Random(0)
        best = self._attempt(wanted, {i: self.shapes[i].convex_hull.area for i in wanted}, 0, begun)
        effort = min(_MOST_EFFORT, _EFFORT_PER_SHEET * len(best.nestings))
        for number in range(_MOST_TRIES):
            if len(best.nestings) <= fewest or (number and self.work > effort):
                break
            if number:
                ranks, lean = best.shaken(shaker), shaker.random()
            else:
                ranks, lean = {index: self._length(index) ** 2.0 for index in wanted}, 1.0
            best = min(self._attempt(wanted, ranks, lean, begun), best, key=lambda a: a.cost)
        return best.nestings

    def top_up(self, nesting: Nesting, wanted: dict[int, int]) -> dict[int, int]:
        """Use the strips beside a sheet's rows for other shapes, and return what is left."""
        order = sorted(wanted, key=self.areas.__getitem__, reverse=True)
        return _less(wanted, self._fill_sheet(nesting, {i: wanted[i] for i in order}, 0))

    def gathered(self, nesting: Nesting) -> Nesting:
        """A sparse sheet packed again as a block, not as a strip down one side."""
        grid, area = self.grid, self._area(nesting)
        if area > _SPARSE * self.sheet_area or len(nesting.spots) < 2:
            return nesting
        indices = [index for index, _ in nesting.spots]
        tallest = max(min(pose.height for pose in self.poses[index]) for index in indices)
        bed = Bed(grid)
        bed.limit(max(tallest, math.ceil(math.sqrt(area) / grid.cell)))
        spots = [(index, spot) for index in indices if (spot := bed.put(self.poses[index], 1))]
        bed.limit(None)
        return Nesting(bed, spots) if len(spots) == len(indices) else nesting

    def _area(self, nesting: Nesting) -> float:
        return sum(self.areas[index] for index, _ in nesting.spots)

    def _length(self, index: int) -> int:
        return max(self.poses[index][0].width, self.poses[index][0].height)

    def _attempt(
        self, wanted: dict[int, int], ranks: dict[int, float], lean: float, begun: Nesting | None
    ) -> _Attempt:
        order = sorted(wanted, key=lambda index: -round(ranks[index], 3))
        nestings = self._fill({index: wanted[index] for index in order}, lean, begun)
        return _Attempt(nestings, ranks, (len(nestings), round(self._area(nestings[-1]), 3)))

    def _fill(self, wanted: dict[int, int], lean: float, begun: Nesting | None) -> list[Nesting]:
        """Fill one sheet after another. A full sheet is repeated while enough copies are left."""
        nestings: list[Nesting] = []
        total = sum(wanted.values())
        while wanted or begun:
            self.progress("Nesting", 1 - sum(wanted.values()) / max(total, 1))
            nesting = (
                Nesting(begun.bed.copy(), [*begun.spots]) if begun else Nesting(Bed(self.grid))
            )
            used = self._fill_sheet(nesting, wanted, lean)
            times = 1 if begun else min(wanted[index] // count for index, count in used.items())
            nestings += [nesting] * times
            self.work += nesting.bed.work
            wanted, begun = _less(wanted, used, times), None
        return nestings

    def _fill_sheet(self, nesting: Nesting, wanted: dict[int, int], lean: float) -> dict[int, int]:
        used: dict[int, int] = {}
        for index, count in wanted.items():
            while used.get(index, 0) < count and (spot := nesting.bed.put(self.poses[index], lean)):
                nesting.spots.append((index, spot))
                used[index] = used.get(index, 0) + 1
        return used


def _less(wanted: dict[int, int], used: dict[int, int], times: int = 1) -> dict[int, int]:
    left = {index: count - times * used.get(index, 0) for index, count in wanted.items()}
    return {index: count for index, count in left.items() if count > 0}
