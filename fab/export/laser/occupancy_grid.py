"""Finds free places for shapes on a sheet, which is held as a grid of cells in one big integer.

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

from fab.export.laser.rotations import TOLERANCE, Size, rotate
from fab.geometry.arrays import Floats

# Finer cells pack a little tighter, and every step costs in proportion to their number.
_CELLS = 100_000
_FINEST_CELL = 0.5
_SAMPLES_PER_CELL = 4


@dataclass(frozen=True)
class Spot:
    """Where a shape lies: it is rotated by `degrees`, and then moved by (x, y) in mm, with y up.

    The origin is the room's top left corner while nesting, and the bottom left corner on a Sheet.
    """

    degrees: float
    x: float
    y: float

    def shift(self, right: float, down: float) -> "Spot":
        return Spot(self.degrees, self.x + right, self.y - down)


@dataclass(frozen=True, eq=False)
class Footprint:
    """The cells that a shape covers at one angle, when it is grown by half the gap.

    Attributes:
        origin_spot: Its spot when its cells begin at the first cell.
        bits, span: Its cells, and the number of bits that its columns take.
        places: A bit for every shift of `bits` that keeps it in the room.
        starts, lengths: The unbroken runs in `bits`, from the lowest.
        centre, width, height: In cells, from its top left corner.
    """

    origin_spot: Spot
    bits: int
    span: int
    places: int
    starts: list[int]
    lengths: list[int]
    centre: float
    width: int
    height: int


class Grid:
    """Divides a room, which is a sheet less its margins, into cells. Shapes keep `gap` mm apart."""

    def __init__(self, room: Size, gap: float) -> None:
        self.room, self.gap = room, gap
        self.cell = max(_FINEST_CELL, math.sqrt(room[0] * room[1] / _CELLS))
        # A spare row ends every run, and a spare column leaves room to shift the last one down.
        self.columns, self.rows = (self.cells(side + gap) + 1 for side in room)
        self.size = self.columns * self.rows
        self.all_cells = (1 << self.size) - 1
        # The last cell of every column.
        self._last_row = _pack_bits(np.tile(np.arange(self.rows) == self.rows - 1, self.columns))

    def cells(self, length: float) -> int:
        """Return how many cells it takes to cover a length."""
        return math.ceil(length / self.cell - TOLERANCE)

    def cells_below(self, rows: int) -> int:
        """Return the bits of all the cells under the top `rows` rows."""
        return _extend_runs(self._last_row, max(0, self.rows - rows))

    def footprints(
        self, shape: Polygon, angles: list[float], *, flips: bool = True
    ) -> list[Footprint]:
        """Return the distinct footprints at these angles and, with `flips`, half a turn on."""
        step = self.cell / _SAMPLES_PER_CELL
        # Growing by half a step more makes up for corners of cells that fall between samples.
        grown = shape.buffer((self.gap + step) / 2, join_style="mitre", mitre_limit=1.5)
        samples, ring = shapely.get_coordinates(
            shapely.get_rings(grown.segmentize(step)), return_index=True
        )
        outline = shapely.get_coordinates(shape.exterior)
        found: dict[tuple[int, int], Footprint] = {}
        for degrees in angles:
            points = rotate(outline, degrees) * (1, -1)
            corner = points.min(axis=0) - self.gap / 2
            extent = points.max(axis=0) + self.gap / 2 - corner
            inside = (rotate(samples, degrees) * (1, -1) - corner) / self.cell
            mask = _rasterise(inside, ring[1:] == ring[:-1], *map(self.cells, extent))
            far = np.array(mask.shape) * self.cell
            ways = [(mask, degrees, -corner, extent)]
            if flips:
                ways.append((mask[::-1, ::-1], degrees + 180, far + corner, far))
            for way in ways:
                if footprint := self._footprint(*way):
                    found.setdefault((footprint.bits, footprint.span), footprint)
        return list(found.values())

    def _footprint(
        self, mask: NDArray[np.bool_], degrees: float, origin: Floats, reach: Floats
    ) -> Footprint | None:
        """Pack a mask (columns, rows) into bits, or return None if it does not fit the room.

        Args:
            origin: Where the shape's origin lies, in mm across and down from the mask's corner.
            reach: The width and height that must fit, in mm.
        """
        spare = np.floor((np.add(self.room, self.gap) - reach + TOLERANCE) / self.cell).astype(int)
        (width, height), (across, down) = mask.shape, spare.tolist()
        across, down = min(across, self.columns - 1 - width), min(down, self.rows - 1 - height)
        if min(across, down) < 0:
            return None
        cells = np.zeros((width, self.rows), dtype=bool)
        cells[:, :height] = mask
        # The last cell is spare, so the first edge is the start of a run.
        backwards = np.append(cells.ravel()[::-1], False)
        edges = np.flatnonzero(backwards[1:] != backwards[:-1]) + 1
        per_column = np.count_nonzero(mask, axis=1)
        x, y = (origin - self.gap / 2).tolist()
        return Footprint(
            Spot(degrees, x, -y),
            _pack_bits(cells.ravel()),
            cells.size,
            self._places(cells.size, across, down),
            edges[::2].tolist(),
            (edges[1::2] - edges[::2]).tolist(),
            float(np.arange(width) @ per_column / per_column.sum()),
            width,
            height,
        )

    def _places(self, span: int, across: int, down: int) -> int:
        """Return a bit for each shift of up to `across` columns and `down` rows."""
        blocked_columns = self.columns - 1 - across
        block = _extend_runs(self._last_row >> (blocked_columns * self.rows), down + 1)
        # The block's highest bit must stand for the first cell, which takes the greatest shift.
        highest, greatest_shift = across * self.rows + down, self.size - span
        return block << (greatest_shift - highest)


class Occupancy:
    """Records which cells of one sheet are taken.

    Attributes:
        steps: The collision tests so far. They measure effort alike on every computer.
        depth: How many rows from the top are in use.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.steps = self.depth = 0
        self._taken = self._blocked = 0
        # Item k marks the cells at which a free run of 2**k cells begins.
        self._free_runs = [grid.all_cells]
        self._places: dict[Footprint, int] = {}

    def copy(self) -> "Occupancy":
        bed = Occupancy(self.grid)
        bed._take(self._taken)
        bed.depth = self.depth
        return bed

    def limit_depth(self, rows: int | None) -> None:
        """Block all but the top `rows` rows, or with None unblock them."""
        grid = self.grid
        self._taken ^= self._blocked
        self._blocked = 0
        if rows is not None:
            self._blocked = grid.cells_below(rows) & ~self._taken
        self._taken |= self._blocked
        self._free_runs = [grid.all_cells ^ self._taken]
        self._places = {}

    def take_box(self, left: float, width: float, height: float, top: float = 0.0) -> None:
        """Take a rectangle in mm, and half the gap round it. `top` is measured down."""
        grid = self.grid
        cells = np.zeros((grid.columns, grid.rows), dtype=bool)
        right, bottom = left + width + grid.gap, top + height + grid.gap
        columns = slice(int(left / grid.cell), grid.cells(right))
        cells[columns, int(top / grid.cell) : grid.cells(bottom)] = True
        self._take(_pack_bits(cells.ravel()))
        self.depth = max(self.depth, grid.cells(bottom))

    def place(self, footprints: list[Footprint], bias: float = 0.0) -> Spot | None:
        """Put a shape as far left as any of its footprints goes, or return None if none fits.

        Args:
            bias: Footprints are compared by their centres at 0, and right edges at 1.
        """
        best: tuple[Footprint, int] | None = None
        least = math.inf
        if footprints and footprints[0].bits.bit_count() > self.grid.size - self._taken.bit_count():
            return None
        for footprint in footprints:
            ahead = footprint.centre + bias * (footprint.width - footprint.centre)
            cell = self._first_place(footprint, (least - ahead) * self.grid.rows)
            if cell is not None:
                best, least = (footprint, cell), cell / self.grid.rows + ahead - TOLERANCE
        if best is None:
            return None
        footprint, cell = best
        shift = self.grid.size - footprint.span - cell
        self._take(footprint.bits << shift)
        column, row = divmod(cell, self.grid.rows)
        self.depth = max(self.depth, row + footprint.height)
        return footprint.origin_spot.shift(column * self.grid.cell, row * self.grid.cell)

    def _take(self, bits: int) -> None:
        self._taken |= bits
        self._free_runs = [self._free_runs[0] & ~bits]

    def _first_place(self, footprint: Footprint, before: float) -> int | None:
        """Return the first cell at which a footprint fits, if it is under `before`.

        When one of its runs collides, every place at which that run would collide is ruled out.
        """
        places = self._places.get(footprint, footprint.places)
        found = None
        while places and found is None:
            shift = _highest_bit(places)
            cell = self.grid.size - footprint.span - shift
            if cell >= before:
                break
            self.steps += 1
            if hits := (self._taken >> shift) & footprint.bits:
                # Taking the two ends of the collision in turn strikes out more than either alone.
                hit = _highest_bit(hits) if self.steps % 2 else _lowest_bit(hits)
                run = bisect_right(footprint.starts, hit) - 1
                places = self._where_clear(places, footprint.starts[run], footprint.lengths[run])
            else:
                found = cell
        self._places[footprint] = places
        return found

    def _where_clear(self, places: int, start: int, length: int) -> int:
        """Return the `places` at which the run of `length` cells from `start` is free."""
        power = _highest_bit(length)
        while len(self._free_runs) <= power:
            # A run is free where both of its halves are.
            halves, half_length = self._free_runs[-1], 2 ** (len(self._free_runs) - 1)
            self._free_runs.append(halves & (halves >> half_length))
        # Two runs of 2**power cells, one from each end, cover the whole length between them.
        free, last_start = self._free_runs[power], start + length - (1 << power)
        return places & (free >> start) & (free >> last_start)


def _highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def _lowest_bit(bits: int) -> int:
    return _highest_bit(bits & -bits)  # negation flips every bit above the lowest


def _extend_runs(bits: int, length: int) -> int:
    """Make each bit the lowest of a run of `length`, as 0b1000 - 0b1 is 0b111."""
    return (bits << length) - bits


def _pack_bits(cells: NDArray[np.bool_]) -> int:
    padding = -len(cells) % 8  # packbits fills the last byte with zeros
    return int.from_bytes(np.packbits(cells).tobytes()) >> padding


def _rasterise(
    points: Floats, joined: NDArray[np.bool_], columns: int, rows: int
) -> NDArray[np.bool_]:
    """Return the mask (columns, rows) of the cells that a shape touches, by the even-odd rule.

    Args:
        points: Closely spaced points (n, 2) round its rings, in cells.
        joined: Whether each point is on the same ring as the next.
    """
    side = np.floor(points[:, 0] + 0.5).astype(int)
    crossing = np.flatnonzero(joined & (side[1:] != side[:-1]))
    column = np.minimum(side[crossing], side[crossing + 1])
    row = np.clip(np.floor(points[crossing, 1] + 0.5).astype(int), 0, rows)
    within = (column >= 0) & (column < columns)
    odd = np.zeros((columns, rows + 1), dtype=bool)
    np.logical_xor.at(odd, (column[within], row[within]), True)
    mask = np.logical_xor.accumulate(odd[:, :rows], axis=1)
    x, y = np.floor(points.T).astype(int)
    mask[x.clip(0, columns - 1), y.clip(0, rows - 1)] = True
    return mask
