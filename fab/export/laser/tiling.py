"""Packing boxy shapes edge to edge, so that one cut serves the parts on both sides of it.

Places are in mm from the room's top left corner, across and then down.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon

from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.rotations import SLACK, Size, turned

# A shape that fills less of its box than this nests better by its outline.
_BOXY = 0.5
_SHORTEST_SHARED = 2.0
# A rounded corner stays beside its box for less than this; a shallow notch, for longer.
_LONGEST_GRAZE = 3.0
# The depths, as shares of the room's, at which a last sheet is tried as an offcut.
_OFFCUT_DEPTHS = (0.2, 0.3, 0.4, 0.5, 0.65, 0.8)


@dataclass(frozen=True)
class Tile:
    """A shape at one angle, in its box. `home` is its spot with the box in the room's corner.

    near: a neighbour must touch the box, or keep this far from it.
    """

    width: float
    height: float
    home: Spot
    near: float


@dataclass(frozen=True)
class Space:
    left: float
    top: float
    width: float
    height: float

    def holds(self, tile: Tile) -> tuple[int, int]:
        """How many columns and rows of this tile."""
        columns, rows = (self.width + SLACK) // tile.width, (self.height + SLACK) // tile.height
        # Only on the right can a block stop just short of another.
        if SLACK < self.width - columns * tile.width < tile.near:
            columns -= 1
        return max(0, int(columns)), max(0, int(rows))


@dataclass
class Tiling:
    """One sheet: what is free, what is taken, and each placed shape's index and spot."""

    free: list[Space]
    taken: list[Space] = field(default_factory=list)
    spots: list[tuple[int, Spot]] = field(default_factory=list)

    @property
    def reach(self) -> float:
        """The width plus the height of the corner that is in use."""
        right = max((space.left + space.width for space in self.taken), default=0)
        return right + max((space.top + space.height for space in self.taken), default=0)

    def put(self, index: int, ways: Sequence[Tile], count: int) -> int:
        """Place up to `count` copies in blocks, from the left, and return how many are left."""
        while count:
            roomy = [space for space in self.free if any(all(space.holds(way)) for way in ways)]
            if not roomy:
                break
            count -= self._block(min(roomy, key=lambda s: (s.left, s.top)), index, ways, count)
        return count

    def _block(self, space: Space, index: int, ways: Sequence[Tile], count: int) -> int:
        def merit(way: Tile) -> tuple[int, float]:
            columns, rows = space.holds(way)
            return min(count, columns * rows), min(count, rows) * way.height

        tile = max(ways, key=merit)
        columns, rows = space.holds(tile)
        rows = min(rows, count)
        columns = min(columns, count // rows)
        width, height, home = columns * tile.width, rows * tile.height, tile.home
        x, y = home.x + space.left, home.y - space.top
        self.spots += [
            (index, Spot(home.degrees, x + column * tile.width, y - row * tile.height))
            for column in range(columns)
            for row in range(rows)
        ]
        self.taken.append(Space(space.left, space.top, width, height))
        self.free.remove(space)
        self.free.append(Space(space.left, space.top + height, width, space.height - height))
        self.free.append(Space(space.left + width, space.top, space.width - width, space.height))
        return columns * rows


def tiles(
    path: Polygon, angles: Sequence[float], room: Size, gap: float, near: float
) -> list[Tile]:
    """The ways in which a beam's path can be tiled: none, unless it is boxy with a straight side.

    A side of its box is shared if the path runs on it, and nowhere lingers within `near` of it.
    Any other side keeps the gap.
    """
    if Polygon(path.exterior).area < _BOXY * path.envelope.area:
        return []
    found = []
    for degrees in angles:
        points = turned(shapely.get_coordinates(path.exterior), degrees)
        # The path as seen from the left, the top, the right and the bottom.
        views = [turned(points, quarter) for quarter in (0, 90, 180, 270)]
        pads = [0 if _straight_left(shapely.LineString(view), near) else gap for view in views]
        left, top = points[:, 0].min() - pads[0], points[:, 1].max() + pads[1]
        width, height = points[:, 0].max() + pads[2] - left, top - points[:, 1].min() + pads[3]
        tile = Tile(float(width), float(height), Spot(degrees, float(-left), float(-top)), near)
        if not all(pads) and all(Space(0, 0, *room).holds(tile)):
            found.append(tile)
    return found


def _straight_left(outline: shapely.LineString, near: float) -> bool:
    left, bottom, _, top = outline.bounds
    on = outline.intersection(shapely.box(left - 1, bottom - 1, left + SLACK, top + 1))
    beside = outline.intersection(shapely.box(left + SLACK, bottom - 1, left + near, top + 1))
    grazes = shapely.length(shapely.get_parts(beside))
    return bool(on.length >= _SHORTEST_SHARED and np.all(grazes < _LONGEST_GRAZE))


def tile(
    ways: Mapping[int, Sequence[Tile]],
    batches: Sequence[Mapping[int, int]],
    begun: Sequence[list[Space]],
    room: Size,
    gather: bool,
) -> list[Tiling]:
    """Place each batch of counts in turn, on the sheets that are begun and then on new ones.

    With `gather`, the last sheet is packed into a corner, not down its left side.
    """
    sizes: list[Callable[[Tile], float]] = [
        lambda way: way.width * way.height,
        lambda way: max(way.width, way.height),
        lambda way: min(way.width, way.height),
        lambda way: way.width,
    ]
    orders = [sorted(ways, key=lambda index: -size(ways[index][0])) for size in sizes]

    def best(counts: Sequence[Mapping[int, int]], start: Sequence[list[Space]]) -> list[Tiling]:
        tries = (_first_fit({i: ways[i] for i in order}, counts, start, room) for order in orders)
        return min(tries, key=lambda found: (found[0], found[1][-1].reach))[1]

    sheets = best(batches, begun)
    if gather and len(sheets) > len(begun):
        last = [index for index, _ in sheets[-1].spots]
        counts = {index: last.count(index) for index in ways}
        offcuts = (best([counts], [[Space(0, 0, room[0], room[1] * d)]]) for d in _OFFCUT_DEPTHS)
        whole = [found[0] for found in offcuts if len(found) == 1]
        sheets[-1] = min([sheets[-1], *whole], key=lambda tiling: tiling.reach)
    return sheets


def _first_fit(
    ways: Mapping[int, Sequence[Tile]],
    batches: Sequence[Mapping[int, int]],
    begun: Sequence[list[Space]],
    room: Size,
) -> tuple[list[int], list[Tiling]]:
    """How many sheets there are after each batch, and the sheets."""
    sheets = [Tiling([*free]) for free in begun]
    totals = []
    for batch in batches:
        for index in ways:
            left = batch[index]
            for sheet in sheets:
                left = sheet.put(index, ways[index], left)
            while left:
                sheets.append(Tiling([Space(0, 0, *room)]))
                left = sheets[-1].put(index, ways[index], left)
        totals.append(len(sheets))
    return totals, sheets
