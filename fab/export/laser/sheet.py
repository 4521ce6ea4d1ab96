"""A sheet of stock with parts on it, and the toolpaths that every file format writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from fab.export.laser import tabs
from fab.export.laser.common_cuts import CutGraph
from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size, degrees_apart, rotate
from fab.geometry.arrays import Floats
from fab.geometry.flat import Point, as_circle, circle, polygons, rings

# Engraved outlines are thinned to this, far below the width of a beam.
_ENGRAVING_DETAIL = 0.004
# A job that covers less than this share of a sheet can be cut from an offcut.
_OFFCUT_SHARE = 0.4
# No one lays a sheet on the bed truer than this many degrees.
_GRAIN_TOLERANCE = 1.0


@dataclass(frozen=True)
class Circle:
    """A path that is written as a true circle."""

    centre: Point
    radius: float


@dataclass(frozen=True, eq=False)
class OpenPath:
    """A path that does not close, such as a shared cut or a cut between two tabs."""

    points: Floats


# A closed path: a true circle, or points (n, 2) whose first is not repeated.
ClosedPath = Circle | Floats
Path = ClosedPath | OpenPath


@dataclass
class Toolpaths:
    """A named group of paths to burn, in order, in mm with y up.

    Attributes:
        fills: Areas to engrave. Each is its outlines, anticlockwise, and their holes, clockwise.
        scores: Lines that only mark the surface. The open ones come first.
    """

    name: str
    fills: list[list[Floats]] = field(default_factory=list)
    scores: list[Path] = field(default_factory=list)
    cuts: list[Path] = field(default_factory=list)

    @classmethod
    def from_marks(cls, name: str, marks: "Marks", spot: Spot) -> "Toolpaths":
        """Return the engraving and scores of one part, moved to its spot."""
        fill = [transform_points(ring, spot) for ring in marks.fill]
        scores = [_transform_path(_as_path(line), spot) for line in marks.scores]
        return cls(name, [fill] if fill else [], _open_first(scores))

    @classmethod
    def join(cls, name: str, groups: Sequence["Toolpaths"]) -> "Toolpaths":
        """Return several groups as one."""
        return cls(
            name,
            [fill for group in groups for fill in group.fills],
            _open_first([score for group in groups for score in group.scores]),
            [cut for group in groups for cut in group.cuts],
        )


@dataclass(frozen=True, eq=False)
class Cutout:
    """The path of the beam round one shape, which serves all the parts of that shape.

    Attributes:
        shared: Whether its outline is cut together with its neighbours'.
    """

    path: Polygon
    shared: bool = False

    @cached_property
    def loops(self) -> list[ClosedPath]:
        """The outline comes first, and then the holes."""
        return [_closed_path(ring) for ring in shapely.get_rings(self.path)]


@dataclass(frozen=True, eq=False)
class Marks:
    """The rings that are engraved and the lines that are scored on every copy of a part."""

    fill: list[Floats]
    scores: list[Floats]

    @classmethod
    def of(cls, engrave: BaseGeometry, score: BaseGeometry) -> "Marks":
        """Merge fills that overlap, and lines that are drawn twice."""
        filled = shapely.MultiPolygon(polygons(engrave))
        if not filled.is_valid:
            filled = shapely.union_all(shapely.make_valid(shapely.get_parts(filled)))
        fill = rings(shapely.orient_polygons(filled.simplify(_ENGRAVING_DETAIL)))
        if score.is_empty:
            return cls(fill, [])
        lines = shapely.line_merge(shapely.union_all(list(_lines(score)), grid_size=0.001))
        # GEOS snaps points in a random order, and so returns 0.0 or -0.0 by chance.
        return cls(fill, [shapely.get_coordinates(line) + 0.0 for line in _lines(lines)])


@dataclass(frozen=True)
class Piece:
    """One copy of a part, at its spot on a sheet.

    Attributes:
        first: Whether it is one of the copies that `Part.first` asks for.
    """

    part: Part
    cutout: Cutout
    marks: Marks
    spot: Spot
    first: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    """One sheet of stock and the pieces on it. Lengths are in mm.

    Attributes:
        name: The name of its files, without their endings.
        scale_bar: The bar and its place, if there is room for it.
        grain: Its direction, in degrees from the x axis, if the stock has one.
        tab: How much of the beam's path each holding tab leaves out.
    """

    name: str
    stock: Stock
    size: Size
    margin: float
    pieces: list[Piece]
    scale_bar: tuple[Marks, Spot] | None = None
    grain: float | None = None
    tab: float = 0.0

    @cached_property
    def paths(self) -> list[Polygon]:
        """The beam's path round each piece, where it lies."""
        return [transform_shape(piece.cutout.path, piece.spot) for piece in self.pieces]

    @cached_property
    def shares_cuts(self) -> bool:
        return any(piece.cutout.shared for piece in self.pieces)

    @cached_property
    def runs(self) -> list[list[Toolpaths]]:
        """The toolpaths of the scale bar and of each part, in runs within which order matters.

        Nothing may drop out of the sheet while there is still work on it. So a part comes after
        those that lie in its holes, and the shared cuts come after everything.
        """
        enclosing = self._enclosing_pieces()
        runs: dict[int, list[Toolpaths]] = {}
        for index in sorted(range(len(self.pieces)), key=lambda index: -len(enclosing[index])):
            outermost = min([index, *enclosing[index]], key=lambda outer: len(enclosing[outer]))
            runs.setdefault(outermost, []).append(self._piece_toolpaths(index))
        found = [runs[index] for index in sorted(runs)]
        if self.shares_cuts:
            found = [[*(group for run in found for group in run), self._shared_cuts()]]
        return (
            [[Toolpaths.from_marks("scale bar", *self.scale_bar)], *found]
            if self.scale_bar
            else found
        )

    @cached_property
    def toolpaths(self) -> Toolpaths:
        return Toolpaths.join(self.name, [group for run in self.runs for group in run])

    @cached_property
    def used(self) -> Size:
        """The size of the top left corner of the sheet that holds everything, with its margin."""
        points = shapely.total_bounds(self.paths).reshape(2, 2)
        if self.scale_bar:
            marks, spot = self.scale_bar
            points = np.concatenate(
                [points, transform_points(np.concatenate(marks.fill + marks.scores), spot)]
            )
        width, height = self.size
        right, bottom = float(points[:, 0].max()), float(points[:, 1].min())
        return min(width, right + self.margin), min(height, height - bottom + self.margin)

    @property
    def is_offcut(self) -> bool:
        """Whether so little is used that a scrap would do."""
        return self.used[0] * self.used[1] < _OFFCUT_SHARE * self.size[0] * self.size[1]

    @property
    def grain_matters(self) -> bool:
        """Whether it matters which way the stock is laid."""
        return self.grain is not None and any(p.part.grain is not None for p in self.pieces)

    @property
    def off_grain(self) -> dict[str, float]:
        """The parts that fit only when turned off the grain, and by how many degrees."""
        return {
            piece.part.shown_name: off
            for piece in self.pieces
            if self.grain is not None and piece.part.grain is not None
            if (off := degrees_apart(piece.part.grain + piece.spot.degrees, self.grain))
            > _GRAIN_TOLERANCE
        }

    def _piece_toolpaths(self, index: int) -> Toolpaths:
        """Return a piece's marks, its holes and then its outline, unless that is shared."""
        piece = self.pieces[index]
        group = Toolpaths.from_marks(piece.part.name, piece.marks, piece.spot)
        holes = range(1, len(piece.cutout.loops))
        for ring in holes if piece.cutout.shared else (*holes, 0):
            # A part that is tabbed to the waste in a hole would fall out with that waste.
            if self.tab and (ring == 0 or self._pieces_in_holes.get((index, ring))):
                lines = tabs.break_ring(shapely.get_rings(piece.cutout.path)[ring], self.tab)
                group.cuts += [OpenPath(transform_points(line, piece.spot)) for line in lines]
            else:
                group.cuts.append(_transform_path(piece.cutout.loops[ring], piece.spot))
        return group

    def _shared_cuts(self) -> Toolpaths:
        pieces = zip(self.pieces, self.paths, strict=True)
        graph = CutGraph([path for piece, path in pieces if piece.cutout.shared])
        lines = graph.cuts()
        if self.tab:
            sites = tabs.shared_cut_sites(graph, self.paths, self.tab)
            lines = [piece for line in lines for piece in tabs.break_line(line, sites, self.tab)]
        return Toolpaths("shared cuts", cuts=list(map(_as_path, lines)))

    @cached_property
    def _pieces_in_holes(self) -> dict[tuple[int, int], list[int]]:
        """The pieces in each hole, however deep, by (piece's index, ring's index)."""
        holes = {
            (index, ring): shapely.polygons(hole)
            for index, path in enumerate(self.paths)
            for ring, hole in enumerate(shapely.get_rings(path)[1:], 1)
        }
        inner: dict[tuple[int, int], list[int]] = {}
        if names := list(holes):
            inside = shapely.STRtree(self.paths).query(list(holes.values()), "contains")
            for hole, piece in inside.T.tolist():
                inner.setdefault(names[hole], []).append(piece)
        return inner

    def _enclosing_pieces(self) -> list[list[int]]:
        """Return, for each piece, the indices of those in whose holes it lies."""
        enclosing: list[list[int]] = [[] for _ in self.pieces]
        for (outer, _), inner in self._pieces_in_holes.items():
            for piece in inner:
                enclosing[piece].append(outer)
        return enclosing


def as_line(cut: Path) -> shapely.LineString:
    """Return the line that the beam follows."""
    if isinstance(cut, Circle):
        return circle(2 * cut.radius, cut.centre).exterior
    return shapely.LineString(cut.points if isinstance(cut, OpenPath) else [*cut, cut[0]])


def transform_points(points: Floats, spot: Spot) -> Floats:
    """Rotate and move points (n, 2) from a part's own coordinates to its spot."""
    return np.add(rotate(points, spot.degrees) if spot.degrees else points, (spot.x, spot.y))


def transform_shape(shape: BaseGeometry, spot: Spot) -> BaseGeometry:
    """Rotate and move a shape from a part's own coordinates to its spot."""
    return shapely.transform(shape, lambda points: transform_points(points, spot))


def as_paths(shape: BaseGeometry) -> list[Path]:
    """Return the paths along a shape's lines and outlines, each hole before its outline."""
    lines = reversed(list(_lines(shape)))
    return [
        _closed_path(line) if isinstance(line, LinearRing) else _as_path(np.array(line.coords))
        for line in lines
    ]


def _as_path(line: Floats) -> Path:
    return line[:-1] if (line[0] == line[-1]).all() else OpenPath(line)


def _open_first(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: not isinstance(path, OpenPath))


def _closed_path(ring: LinearRing) -> ClosedPath:
    found = as_circle(ring)
    return Circle(*found) if found else shapely.get_coordinates(ring)[:-1]


def _transform_path(path: Path, spot: Spot) -> Path:
    if isinstance(path, Circle):
        x, y = transform_points(np.array(path.centre), spot).tolist()
        return Circle((x, y), path.radius)
    return (
        OpenPath(transform_points(path.points, spot))
        if isinstance(path, OpenPath)
        else transform_points(path, spot)
    )


def _lines(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    if isinstance(shape, Polygon):
        yield from shapely.get_rings(shape)
    elif isinstance(shape, shapely.LineString) and not shape.is_empty:
        yield shape
    for part in getattr(shape, "geoms", ()):
        yield from _lines(part)
