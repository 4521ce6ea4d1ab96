"""A piece of stock with parts on it, and the toolpaths that every file format writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from fab.export.laser import tabs
from fab.export.laser.common_cuts import Network
from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.parts import Part, Stock
from fab.export.laser.rotations import Size, degrees_apart, turned
from fab.geometry.arrays import Floats
from fab.geometry.flat import Point, as_circle, circle, polygons, rings

# Engraved outlines are thinned to this, far below the width of a beam.
_ENGRAVING_DETAIL = 0.004
_OFFCUT = 0.4
# No one lays a sheet on the bed truer than this many degrees.
_ALONG_GRAIN = 1.0


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float


@dataclass(frozen=True, eq=False)
class OpenCut:
    """A cut that does not close: a shared one, or one between two tabs."""

    points: Floats


# A closed path: a true circle, or points (n, 2) whose first is not repeated.
Loop = Circle | Floats
Cut = Loop | OpenCut


@dataclass
class Toolpaths:
    """What is burnt, in order, in mm with y up.

    fills: each is outlines, anticlockwise, and their counters, clockwise.
    scores: open lines, each points (n, 2).
    """

    name: str
    fills: list[list[Floats]] = field(default_factory=list)
    scores: list[Floats] = field(default_factory=list)
    scored_rings: list[Floats] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)

    @classmethod
    def marking(cls, name: str, marks: "Marks", spot: Spot) -> "Toolpaths":
        found = cls(name, [[moved(ring, spot) for ring in marks.fill]] if marks.fill else [])
        for line in marks.scores:
            if (line[0] == line[-1]).all():
                found.scored_rings.append(moved(line[:-1], spot))
            else:
                found.scores.append(moved(line, spot))
        return found

    @classmethod
    def joining(cls, name: str, groups: Sequence["Toolpaths"]) -> "Toolpaths":
        found = cls(name)
        for group in groups:
            found.fills += group.fills
            found.scores += group.scores
            found.scored_rings += group.scored_rings
            found.cuts += group.cuts
        return found


@dataclass(frozen=True, eq=False)
class Cutout:
    """The path of the beam round one shape, which serves all the parts of that shape.

    shared: whether its outline is cut together with its neighbours'.
    """

    path: Polygon
    shared: bool = False

    @cached_property
    def loops(self) -> list[Loop]:
        """The outline, then the holes."""
        return [_loop(ring) for ring in shapely.get_rings(self.path)]


@dataclass(frozen=True, eq=False)
class Marks:
    """What is engraved and scored on a part, which all its copies share."""

    fill: list[Floats]
    scores: list[Floats]

    @classmethod
    def of(cls, engrave: BaseGeometry, score: BaseGeometry) -> "Marks":
        """Overlapping fills become one, and a line that is drawn twice is scored once."""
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
    """One copy of a part, at its spot on a sheet. `first`: it asked for the first sheet."""

    part: Part
    cutout: Cutout
    marks: Marks
    spot: Spot
    first: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    """`name` is its files' name, less the ending. `scale` is the scale bar, if there is room.

    grain: its direction, in degrees from the x axis, if the stock has one.
    tab: how much of the beam's path each holding tab leaves out.
    """

    name: str
    stock: Stock
    size: Size
    margin: float
    pieces: list[Piece]
    scale: tuple[Marks, Spot] | None = None
    grain: float | None = None
    tab: float = 0.0

    @cached_property
    def paths(self) -> list[Polygon]:
        """The beam's path round each piece, where it lies."""
        return [placed(piece.cutout.path, piece.spot) for piece in self.pieces]

    @cached_property
    def shares_cuts(self) -> bool:
        return any(piece.cutout.shared for piece in self.pieces)

    @cached_property
    def runs(self) -> list[list[Toolpaths]]:
        """A group for the scale bar and for each part, in runs within which the order matters.

        Nothing may drop out of the sheet while there is still work on it. So a part comes after
        those that lie in its holes, and the shared cuts come after everything.
        """
        hosts = self._hosts()
        runs: dict[int, list[Toolpaths]] = {}
        for index in sorted(range(len(self.pieces)), key=lambda index: -len(hosts[index])):
            outermost = min([index, *hosts[index]], key=lambda host: len(hosts[host]))
            runs.setdefault(outermost, []).append(self._group(index))
        found = [runs[index] for index in sorted(runs)]
        if self.shares_cuts:
            found = [[*(group for run in found for group in run), self._shared_cuts()]]
        return [[Toolpaths.marking("scale bar", *self.scale)], *found] if self.scale else found

    @cached_property
    def toolpaths(self) -> Toolpaths:
        return Toolpaths.joining(self.name, [group for run in self.runs for group in run])

    @cached_property
    def used(self) -> Size:
        """The size of the top left corner of the sheet that holds everything, with its margin."""
        points = shapely.total_bounds(self.paths).reshape(2, 2)
        if self.scale:
            marks, spot = self.scale
            points = np.concatenate(
                [points, moved(np.concatenate(marks.fill + marks.scores), spot)]
            )
        width, height = self.size
        right, bottom = float(points[:, 0].max()), float(points[:, 1].min())
        return min(width, right + self.margin), min(height, height - bottom + self.margin)

    @property
    def is_offcut(self) -> bool:
        """Whether so little is used that a scrap would do."""
        return self.used[0] * self.used[1] < _OFFCUT * self.size[0] * self.size[1]

    @property
    def minds_grain(self) -> bool:
        """Whether it matters which way the stock is laid."""
        return self.grain is not None and any(p.part.grain is not None for p in self.pieces)

    @property
    def off_grain(self) -> dict[str, float]:
        """The parts that fit only when turned off the grain, and by how many degrees."""
        return {
            piece.part.name: off
            for piece in self.pieces
            if self.grain is not None and piece.part.grain is not None
            if (off := degrees_apart(piece.part.grain + piece.spot.degrees, self.grain))
            > _ALONG_GRAIN
        }

    def _group(self, index: int) -> Toolpaths:
        piece = self.pieces[index]
        group = Toolpaths.marking(piece.part.name, piece.marks, piece.spot)
        holes = range(1, len(piece.cutout.loops))
        for ring in holes if piece.cutout.shared else (*holes, 0):
            # A part that is tabbed to the waste in a hole would fall out with that waste.
            if self.tab and (ring == 0 or self._guests.get((index, ring))):
                lines = tabs.tabbed(shapely.get_rings(piece.cutout.path)[ring], self.tab)
                group.cuts += [OpenCut(moved(line, piece.spot)) for line in lines]
            else:
                group.cuts.append(_moved_loop(piece.cutout.loops[ring], piece.spot))
        return group

    def _shared_cuts(self) -> Toolpaths:
        pieces = zip(self.pieces, self.paths, strict=True)
        network = Network([path for piece, path in pieces if piece.cutout.shared])
        lines = network.cuts()
        if self.tab:
            sites = tabs.network_sites(network, self.paths, self.tab)
            lines = [piece for line in lines for piece in tabs.broken(line, sites, self.tab)]
        cuts: list[Cut] = [
            line[:-1] if (line[0] == line[-1]).all() else OpenCut(line) for line in lines
        ]
        return Toolpaths("shared cuts", cuts=cuts)

    @cached_property
    def _guests(self) -> dict[tuple[int, int], list[int]]:
        """The pieces that lie in a hole, however deep, by its piece and the number of its ring."""
        holes = {
            (index, ring): Polygon(hole)
            for index, path in enumerate(self.paths)
            for ring, hole in enumerate(_interiors(path), 1)
        }
        guests: dict[tuple[int, int], list[int]] = {}
        if names := list(holes):
            inside = shapely.STRtree(self.paths).query(list(holes.values()), "contains")
            for hole, guest in inside.T.tolist():
                guests.setdefault(names[hole], []).append(guest)
        return guests

    def _hosts(self) -> list[list[int]]:
        """For each piece, those in whose holes it lies."""
        hosts: list[list[int]] = [[] for _ in self.pieces]
        for (host, _), guests in self._guests.items():
            for guest in guests:
                hosts[guest].append(host)
        return hosts


def traced(cut: Cut) -> shapely.LineString:
    """The line that the beam follows."""
    if isinstance(cut, Circle):
        return circle(2 * cut.radius, cut.centre).exterior
    return shapely.LineString(cut.points if isinstance(cut, OpenCut) else [*cut, cut[0]])


def moved(points: Floats, spot: Spot) -> Floats:
    return np.add(turned(points, spot.degrees) if spot.degrees else points, (spot.x, spot.y))


def placed(shape: BaseGeometry, spot: Spot) -> BaseGeometry:
    return shapely.transform(shape, lambda points: moved(points, spot))


def _interiors(shape: Polygon) -> list[LinearRing]:
    return list(shape.interiors) if shapely.get_num_interior_rings(shape) else []


def _loop(ring: LinearRing) -> Loop:
    found = as_circle(ring)
    return Circle(*found) if found else shapely.get_coordinates(ring)[:-1]


def _moved_loop(loop: Loop, spot: Spot) -> Loop:
    if not isinstance(loop, Circle):
        return moved(loop, spot)
    x, y = moved(np.array(loop.centre), spot).tolist()
    return Circle((x, y), loop.radius)


def _lines(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    if isinstance(shape, Polygon):
        yield from shapely.get_rings(shape)
    elif isinstance(shape, shapely.LineString) and not shape.is_empty:
        yield shape
    for part in getattr(shape, "geoms", ()):
        yield from _lines(part)
