"""A sheet as a grid of cells in one big integer, where a place for a shape is quickly found.

Cells run down each column, and columns from left to right; the first cell is the highest bit. So
moving a shape is a shift, a collision is an `&`, and the highest bit is the leftmost place.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from fab.export.laser.rotations import SLACK, Size, turned
from fab.geometry.arrays import Floats

# Finer cells pack a little tighter, and every step costs in proportion to their number.
_CELLS = 100_000
_FINEST_CELL = 0.5
_SAMPLES_PER_CELL = 4


@dataclass(frozen=True)
class Spot:
    """Turn a shape by `degrees` and move it by (x, y), from the room's top left corner, y up."""

    degrees: float
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Pose:
    """A shape at one angle, grown by half the gap, as the cells that it touches.

    home: its spot when its cells begin at the first cell.
    places: every shift of `bits` that keeps it in the room.
    starts, lengths: the unbroken runs in `bits`, from the lowest.
    centre, width, height: in cells, from its top left corner.
    """

    home: Spot
    bits: int
    span: int
    places: int
    starts: list[int]
    lengths: list[int]
    centre: float
    width: int
    height: int


class Grid:
    """The cells of a room in which shapes keep `gap` apart."""

    def __init__(self, room: Size, gap: float) -> None:
        self.room, self.gap = room, gap
        self.cell = max(_FINEST_CELL, math.sqrt(room[0] * room[1] / _CELLS))
        # A spare row ends every run, and a spare column leaves room to shift the last one down.
        self.columns, self.rows = (self.cells(side + gap) + 1 for side in room)
        self.size = self.columns * self.rows
        self.everything = (1 << self.size) - 1
        # The last cell of every column.
        self._feet = _integer(np.arange(self.size) % self.rows == self.rows - 1)

    def cells(self, length: float) -> int:
        return math.ceil(length / self.cell - SLACK)

    def below(self, rows: int) -> int:
        """All the cells under the top `rows` rows."""
        return _widened(self._feet, max(0, self.rows - rows))

    def poses(self, shape: Polygon, angles: list[float], *, flips: bool = True) -> list[Pose]:
        """The different poses of `shape` at these angles and, with `flips`, half a turn on."""
        step = self.cell / _SAMPLES_PER_CELL
        # Growing by half a step more makes up for corners of cells that fall between samples.
        grown = shape.buffer((self.gap + step) / 2, join_style="mitre", mitre_limit=1.5)
        samples, ring = shapely.get_coordinates(
            shapely.get_rings(grown.segmentize(step)), return_index=True
        )
        outline = shapely.get_coordinates(shape.exterior)
        found: dict[tuple[int, int], Pose] = {}
        for degrees in angles:
            points = turned(outline, degrees) * (1, -1)
            corner = points.min(axis=0) - self.gap / 2
            extent = points.max(axis=0) + self.gap / 2 - corner
            inside = (turned(samples, degrees) * (1, -1) - corner) / self.cell
            mask = _touched(inside, ring[1:] == ring[:-1], *map(self.cells, extent))
            far = np.array(mask.shape) * self.cell
            ways = [(mask, degrees, -corner, extent)]
            if flips:
                ways.append((mask[::-1, ::-1], degrees + 180, far + corner, far))
            for way in ways:
                if pose := self._pose(*way):
                    found.setdefault((pose.bits, pose.span), pose)
        return list(found.values())

    def _pose(
        self, mask: NDArray[np.bool_], degrees: float, origin: Floats, reach: Floats
    ) -> Pose | None:
        spare = np.floor((np.add(self.room, self.gap) - reach + SLACK) / self.cell).astype(int)
        (width, height), (across, down) = mask.shape, spare.tolist()
        across, down = min(across, self.columns - 1 - width), min(down, self.rows - 1 - height)
        if min(across, down) < 0:
            return None
        cells = np.zeros((width, self.rows), dtype=bool)
        cells[:, :height] = mask
        edges = np.flatnonzero(np.diff(cells.ravel()[::-1], append=False)) + 1
        x, y = (origin - self.gap / 2).tolist()
        return Pose(
            Spot(degrees, x, -y),
            _integer(cells.ravel()),
            cells.size,
            self._places(cells.size, across, down),
            edges[::2].tolist(),
            (edges[1::2] - edges[::2]).tolist(),
            float(np.average(np.arange(width), weights=mask.sum(axis=1))),
            width,
            height,
        )

    def _places(self, span: int, across: int, down: int) -> int:
        """A bit for each shift that moves a pose up to `across` columns and `down` rows on."""
        barred_columns = self.columns - 1 - across
        block = _widened(self._feet >> (barred_columns * self.rows), down + 1)
        # The block's highest bit must stand for the first cell, which takes the greatest shift.
        highest, greatest_shift = across * self.rows + down, self.size - span
        return block << (greatest_shift - highest)


class Bed:
    """What is still free on one sheet.

    work: the steps spent on it, a clock that is the same on every computer.
    depth: how many rows from the top are in use.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.work = self.depth = 0
        self._taken = self._barred = 0
        # Item k marks the cells at which a free run of 2**k cells begins.
        self._clear = [grid.everything]
        self._places: dict[Pose, int] = {}

    def copy(self) -> "Bed":
        bed = Bed(self.grid)
        bed._take(self._taken)
        bed.depth = self.depth
        return bed

    def limit(self, rows: int | None) -> None:
        """Bar all but the top `rows` rows of the bed, or with None lift the bar."""
        grid = self.grid
        self._taken ^= self._barred
        self._barred = 0
        if rows is not None:
            self._barred = grid.below(rows) & ~self._taken
        self._taken |= self._barred
        self._clear = [grid.everything ^ self._taken]
        self._places = {}

    def take_box(self, left: float, width: float, height: float, top: float = 0.0) -> None:
        """Take a rectangle, and half the gap round it. `top` is measured down."""
        grid = self.grid
        cells = np.zeros((grid.columns, grid.rows), dtype=bool)
        right, bottom = left + width + grid.gap, top + height + grid.gap
        columns = slice(int(left / grid.cell), grid.cells(right))
        cells[columns, int(top / grid.cell) : grid.cells(bottom)] = True
        self._take(_integer(cells.ravel()))
        self.depth = max(self.depth, grid.cells(bottom))

    def put(self, poses: list[Pose], lean: float = 0.0) -> Spot | None:
        """Place a shape as far left as it goes: by its centre or, as `lean` nears 1, its end."""
        best: tuple[Pose, int] | None = None
        least = math.inf
        if poses and poses[0].bits.bit_count() > self.grid.size - self._taken.bit_count():
            return None
        for pose in poses:
            ahead = pose.centre + lean * (pose.width - pose.centre)
            cell = self._first_place(pose, (least - ahead) * self.grid.rows)
            if cell is not None:
                best, least = (pose, cell), cell / self.grid.rows + ahead - SLACK
        if best is None:
            return None
        pose, cell = best
        shift = self.grid.size - pose.span - cell
        self._take(pose.bits << shift)
        column, row = divmod(cell, self.grid.rows)
        self.depth = max(self.depth, row + pose.height)
        home, side = pose.home, self.grid.cell
        return Spot(home.degrees, home.x + column * side, home.y - row * side)

    def _take(self, bits: int) -> None:
        self._taken |= bits
        self._clear = [self._clear[0] & ~bits]

    def _first_place(self, pose: Pose, before: float) -> int | None:
        """Try the first place left. If a run collides, strike out every place where it would."""
        places = self._places.get(pose, pose.places)
        found = None
        while places and found is None:
            shift = _highest_bit(places)
            cell = self.grid.size - pose.span - shift
            if cell >= before:
                break
            self.work += 1
            if hits := (self._taken >> shift) & pose.bits:
                # Taking the two ends of the collision in turn strikes out more than either alone.
                hit = _highest_bit(hits) if self.work % 2 else _lowest_bit(hits)
                run = bisect_right(pose.starts, hit) - 1
                places = self._where_clear(places, pose.starts[run], pose.lengths[run])
            else:
                found = cell
        self._places[pose] = places
        return found

    def _where_clear(self, places: int, start: int, length: int) -> int:
        """Those of the `places` at which a pose's run of `length` cells from `start` is free."""
        power = _highest_bit(length)
        while len(self._clear) <= power:
            # A run is free where both of its halves are.
            halves, half_length = self._clear[-1], 2 ** (len(self._clear) - 1)
            self._clear.append(halves & (halves >> half_length))
        # Two runs of 2**power cells, one from each end, cover the whole length between them.
        clear, last_start = self._clear[power], start + length - (1 << power)
        return places & (clear >> start) & (clear >> last_start)


def _highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def _lowest_bit(bits: int) -> int:
    return _highest_bit(bits & -bits)  # negation flips every bit above the lowest


def _widened(bits: int, length: int) -> int:
    """Each bit made the lowest of a run of `length`, as 0b1000 - 0b1 is 0b111."""
    return (bits << length) - bits


def _integer(cells: NDArray[np.bool_]) -> int:
    padding = -len(cells) % 8  # packbits fills the last byte with zeros
    return int.from_bytes(np.packbits(cells).tobytes()) >> padding


def _touched(
    points: Floats, joined: NDArray[np.bool_], columns: int, rows: int
) -> NDArray[np.bool_]:
    """The cells that a shape touches, from close points (n, 2) round its rings, in cells."""
    side = np.floor(points[:, 0] + 0.5).astype(int)
    crossing = np.flatnonzero(joined & (side[1:] != side[:-1]))
    column = np.minimum(side[crossing], side[crossing + 1])
    row = np.clip(np.floor(points[crossing, 1] + 0.5).astype(int), 0, rows)
    within = (column >= 0) & (column < columns)
    crossings = np.zeros((columns, rows + 1), dtype=np.uint8)
    np.add.at(crossings, (column[within], row[within]), 1)
    mask = np.bitwise_xor.accumulate(crossings[:, :rows] & 1, axis=1).astype(bool)
    edge = np.clip(np.floor(points).astype(int), 0, (columns - 1, rows - 1))
    mask[edge[:, 0], edge[:, 1]] = True
    return mask
