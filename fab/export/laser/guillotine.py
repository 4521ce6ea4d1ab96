"""Packs nearly rectangular shapes edge to edge, so that one cut serves the parts on both sides.

This is guillotine packing (see Jylänki, 2010) in first-fit decreasing order. Places are in mm from
the room's top left corner, across and then down.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon

from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.rotations import TOLERANCE, Size, rotate

# A shape that fills less of its box than this nests better by its outline.
_LEAST_BOX_FILL = 0.5
_SHORTEST_SHARED = 2.0
# A rounded corner stays beside its box for less than this; a shallow notch, for longer.
_LONGEST_NEAR_MISS = 3.0
# The depths, as shares of the room's, at which a last sheet is tried as an offcut.
_OFFCUT_DEPTHS = (0.2, 0.3, 0.4, 0.5, 0.65, 0.8)


@dataclass(frozen=True)
class Tile:
    """The bounding box of a shape at one angle.

    Attributes:
        origin_spot: The shape's spot when the box is in the room's corner.
        clearance: A neighbour must either touch the box or keep this far from it.
    """

    width: float
    height: float
    origin_spot: Spot
    clearance: float


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    def capacity(self, tile: Tile) -> tuple[int, int]:
        """Return how many columns and rows of this tile fit."""
        columns, rows = (
            (self.width + TOLERANCE) // tile.width,
            (self.height + TOLERANCE) // tile.height,
        )
        # Only on the right can a block stop just short of another.
        if TOLERANCE < self.width - columns * tile.width < tile.clearance:
            columns -= 1
        return max(0, int(columns)), max(0, int(rows))


@dataclass
class TiledSheet:
    """One sheet's free and taken boxes, and the index and spot of each shape on it."""

    free: list[Box]
    taken: list[Box] = field(default_factory=list)
    spots: list[tuple[int, Spot]] = field(default_factory=list)

    @property
    def used_size(self) -> float:
        """The width plus the height of the corner that is in use."""
        right = max((space.left + space.width for space in self.taken), default=0)
        return right + max((space.top + space.height for space in self.taken), default=0)

    def place(self, index: int, tiles: Sequence[Tile], count: int) -> int:
        """Place up to `count` copies in blocks, from the left, and return how many are left."""
        while count:
            roomy = [
                space for space in self.free if any(all(space.capacity(tile)) for tile in tiles)
            ]
            if not roomy:
                break
            count -= self._place_block(
                min(roomy, key=lambda s: (s.left, s.top)), index, tiles, count
            )
        return count

    def _place_block(self, space: Box, index: int, tiles: Sequence[Tile], count: int) -> int:
        """Put one block of copies in a free box, and return how many it holds."""

        def score(tile: Tile) -> tuple[int, float]:
            columns, rows = space.capacity(tile)
            return min(count, columns * rows), min(count, rows) * tile.height

        tile = max(tiles, key=score)
        columns, rows = space.capacity(tile)
        rows = min(rows, count)
        columns = min(columns, count // rows)
        width, height = columns * tile.width, rows * tile.height
        corner = tile.origin_spot.shift(space.left, space.top)
        self.spots += [
            (index, corner.shift(column * tile.width, row * tile.height))
            for column in range(columns)
            for row in range(rows)
        ]
        self.taken.append(Box(space.left, space.top, width, height))
        self.free.remove(space)
        self.free.append(Box(space.left, space.top + height, width, space.height - height))
        self.free.append(Box(space.left + width, space.top, space.width - width, space.height))
        return columns * rows


def make_tiles(
    path: Polygon, angles: Sequence[float], room: Size, gap: float, clearance: float
) -> list[Tile]:
    """Return a tile for each angle, or none unless the path has a side to share.

    A side of its box is shared if the path runs on it, and nowhere runs for long just inside it.
    Any other side keeps the gap.

    Args:
        path: The beam's path round a part.
        clearance: The distance in mm under which two cuts run into one another.
    """
    if Polygon(path.exterior).area < _LEAST_BOX_FILL * path.envelope.area:
        return []
    found = []
    for degrees in angles:
        points = rotate(shapely.get_coordinates(path.exterior), degrees)
        # The path as seen from the left, the top, the right and the bottom.
        views = [rotate(points, quarter) for quarter in (0, 90, 180, 270)]
        pads = [
            0 if _can_share_left_side(shapely.LineString(view), clearance) else gap
            for view in views
        ]
        left, top = points[:, 0].min() - pads[0], points[:, 1].max() + pads[1]
        width, height = points[:, 0].max() + pads[2] - left, top - points[:, 1].min() + pads[3]
        tile = Tile(
            float(width), float(height), Spot(degrees, float(-left), float(-top)), clearance
        )
        if not all(pads) and all(Box(0, 0, *room).capacity(tile)):
            found.append(tile)
    return found


def _can_share_left_side(outline: shapely.LineString, clearance: float) -> bool:
    left, bottom, _, top = outline.bounds
    on = outline.intersection(shapely.box(left - 1, bottom - 1, left + TOLERANCE, top + 1))
    beside = outline.intersection(
        shapely.box(left + TOLERANCE, bottom - 1, left + clearance, top + 1)
    )
    near_misses = shapely.length(shapely.get_parts(beside))
    return bool(on.length >= _SHORTEST_SHARED and np.all(near_misses < _LONGEST_NEAR_MISS))


def pack_tiles(
    tiles: Mapping[int, Sequence[Tile]],
    batches: Sequence[Mapping[int, int]],
    started: Sequence[list[Box]],
    room: Size,
    compact: bool,
) -> list[TiledSheet]:
    """Place each batch in turn, on the started sheets and then on new ones.

    Args:
        tiles: The tiles of each shape, by its index.
        batches: Each gives a number of copies for every index.
        started: The free boxes of each sheet that already holds something.
        compact: Whether the last sheet is packed into a corner, not down its left side.
    """
    sizes: list[Callable[[Tile], float]] = [
        lambda tile: tile.width * tile.height,
        lambda tile: max(tile.width, tile.height),
        lambda tile: min(tile.width, tile.height),
        lambda tile: tile.width,
    ]
    orders = [sorted(tiles, key=lambda index: -size(tiles[index][0])) for size in sizes]

    def best(counts: Sequence[Mapping[int, int]], start: Sequence[list[Box]]) -> list[TiledSheet]:
        tries = (_first_fit({i: tiles[i] for i in order}, counts, start, room) for order in orders)
        return min(tries, key=lambda found: (found[0], found[1][-1].used_size))[1]

    sheets = best(batches, started)
    if compact and len(sheets) > len(started):
        last = [index for index, _ in sheets[-1].spots]
        counts = {index: last.count(index) for index in tiles}
        offcuts = (best([counts], [[Box(0, 0, room[0], room[1] * d)]]) for d in _OFFCUT_DEPTHS)
        whole = [found[0] for found in offcuts if len(found) == 1]
        sheets[-1] = min([sheets[-1], *whole], key=lambda tiling: tiling.used_size)
    return sheets


def _first_fit(
    tiles: Mapping[int, Sequence[Tile]],
    batches: Sequence[Mapping[int, int]],
    started: Sequence[list[Box]],
    room: Size,
) -> tuple[list[int], list[TiledSheet]]:
    """Return the number of sheets after each batch, and the sheets."""
    sheets = [TiledSheet([*free]) for free in started]
    totals = []
    for batch in batches:
        for index in tiles:
            left = batch[index]
            for sheet in sheets:
                left = sheet.place(index, tiles[index], left)
            while left:
                sheets.append(TiledSheet([Box(0, 0, *room)]))
                left = sheets[-1].place(index, tiles[index], left)
        totals.append(len(sheets))
    return totals, sheets
