"""Common-line cutting: parts that lie edge to edge share cuts, which are made in a safe order."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon

from fab.geometry.arrays import Floats
from fab.geometry.flat import Point

# Shared outlines are rounded to this many places of a millimetre, so that neighbours' coincide.
DECIMAL_PLACES = 3
# The face that is the rest of the sheet.
SHEET = -1
_ON_LINE = 1e-7


@dataclass(frozen=True, eq=False)
class Edge:
    """A cut from one junction to the next, and the two faces that it separates."""

    points: list[Point]
    faces: frozenset[int]

    def points_from(self, end: Point) -> list[Point]:
        return self.points if self.points[0] == end else self.points[::-1]


class CutGraph:
    """The planar graph of touching outlines. Its faces are the parts and the waste among them."""

    def __init__(self, outlines: Sequence[Polygon]) -> None:
        joined = shapely.union_all(
            shapely.get_exterior_ring(outlines), grid_size=10**-DECIMAL_PLACES
        )
        lines = shapely.get_parts(shapely.normalize(shapely.line_merge(joined)))
        self.faces = shapely.get_parts(shapely.polygonize(lines))
        middles = shapely.line_interpolate_point(lines, 0.5, normalized=True)
        sides: list[list[int]] = [[] for _ in lines]
        borders = shapely.STRtree(shapely.boundary(self.faces))
        for line, face in borders.query(middles, "dwithin", _ON_LINE).T.tolist():
            sides[line].append(face)
        self.edges = [
            Edge(_points(line), frozenset([*faces, SHEET][:2]))
            for line, faces in zip(lines, sides, strict=True)
        ]

    def cuts(self) -> list[Floats]:
        """Return long lines, in an order and direction that free nothing before it is finished.

        They are found backwards. With everything cut, only the sheet is held. An edge can be the
        last to be cut if a face beside it is held, and until it is cut it holds the other one.
        """
        held = {SHEET}
        rim = [edge for edge in self.edges if SHEET in edge.faces]
        inner = [edge for edge in self.edges if SHEET not in edge.faces]
        backwards = [*_trails(rim, held), *_trails(inner, held)]
        return [np.array(trail[::-1]) for trail in reversed(backwards)]


def _points(line: LineString) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(line).round(DECIMAL_PLACES).tolist()]


def _trails(edges: list[Edge], held: set[int]) -> Iterator[list[Point]]:
    """Join edges end to end, each beside a face that is held, and add their faces to `held`."""
    uncut: dict[Point, list[Edge]] = defaultdict(list)
    for edge in edges:
        uncut[edge.points[0]].append(edge)
        uncut[edge.points[-1]].append(edge)
    junctions = list(uncut)
    places = np.array(junctions)
    number = {junction: index for index, junction in enumerate(junctions)}
    degrees = np.array([len(uncut[junction]) for junction in junctions])

    def ready(junction: Point) -> list[Edge]:
        return [edge for edge in uncut[junction] if edge.faces & held]

    here: Point = (0.0, 0.0)
    while degrees.any():
        # A line must end wherever an odd number meet, so to start there saves a start.
        order = np.lexsort((np.hypot(*(places - here).T), degrees % 2 == 0, degrees == 0))
        here = next(junctions[index] for index in order if ready(junctions[index]))
        trail, passed = [here], set[Point]()
        while onward := [edge for edge in ready(here) if edge.points_from(here)[-1] not in passed]:
            edge = min(onward, key=lambda edge: _turn_angle(trail, edge.points_from(trail[-1])[1]))
            for end in (edge.points[0], edge.points[-1]):
                uncut[end].remove(edge)
                degrees[number[end]] -= 1
            held |= edge.faces
            trail += edge.points_from(here)[1:]
            here = trail[-1]
            passed.add(here)
            if here == trail[0]:
                break
        yield trail


def _turn_angle(trail: list[Point], towards: Point) -> float:
    """Return the angle, in radians, by which a trail turns to head for this point."""
    if len(trail) < 2:
        return 0.0
    (x0, y0), (x1, y1), (x2, y2) = trail[-2], trail[-1], towards
    turn = math.atan2(y2 - y1, x2 - x1) - math.atan2(y1 - y0, x1 - x0)
    return abs(math.remainder(turn, math.tau))
