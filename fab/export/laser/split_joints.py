"""Draws seams with jigsaw knobs, and divides a part and its marks along them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from fab.geometry.arrays import Floats
from fab.geometry.flat import NOTHING, polygons

# In radii of the head: the curve at the foot, and half the neck.
_FILLET = 0.5
_NECK = 0.75
_HEAD_HEIGHT = _FILLET + math.sqrt((1 + _FILLET) ** 2 - (_NECK + _FILLET) ** 2)
_SMALLEST_HEAD = 4.5
# A score this near a cut would burn the same line twice.
_SCORE_CLEARANCE = 0.6


@dataclass(frozen=True)
class Knob:
    """A jigsaw knob: a round head of this radius, in mm, on a narrower neck.

    It has no corner for a kerf or an end mill to miss.
    """

    radius: float

    @classmethod
    def for_stock(cls, thickness: float, bit: float = 0.0) -> "Knob":
        """Return a knob stout enough for the stock, with no curve tighter than a router's `bit`."""
        return cls(max(_SMALLEST_HEAD, 0.6 * thickness, 0.55 * bit / _FILLET))

    @property
    def neck(self) -> float:
        """The distance from the seam to the middle of the head."""
        return self.radius * _HEAD_HEIGHT

    @property
    def depth(self) -> float:
        return self.neck + self.radius

    @property
    def width(self) -> float:
        return 2 * self.radius * (_NECK + _FILLET)

    @property
    def web(self) -> float:
        """The wood to leave around a socket."""
        return self.radius

    @property
    def pitch(self) -> float:
        """The least length of seam that takes one knob."""
        return 2 * (self.radius + self.web)

    @property
    def outline(self) -> Floats:
        """Its points (n, 2) as it stands on the x axis, from its left foot to its right."""
        foot = _NECK + _FILLET
        meet = math.atan2(_HEAD_HEIGHT - _FILLET, foot)
        up = np.linspace(-math.pi / 2, meet, 11)
        over = np.linspace(math.pi + meet, math.pi / 2, 17)[1:]
        left = np.vstack(
            [
                _FILLET * np.column_stack([np.cos(up), np.sin(up)]) + (-foot, _FILLET),
                np.column_stack([np.cos(over), np.sin(over) + _HEAD_HEIGHT]),
            ]
        )
        return np.asarray(self.radius * np.vstack([left, left[-2::-1] * (-1, 1)]))

    def along(self, path: LineString, distances: Iterable[float]) -> LineString:
        """Return the path with a knob standing out to its left at each of these distances."""
        points, done = [], 0.0
        for distance in sorted(distances):
            before = shapely.get_coordinates(substring(path, done, distance - self.width / 2))
            done = distance + self.width / 2
            start, end = before[-1], shapely.get_coordinates(path.interpolate(done))[0]
            forward = (end - start) / self.width
            axes = np.array([forward, (-forward[1], forward[0])])
            points += [before, self.outline[1:-1] @ axes + (start + end) / 2]
        points.append(shapely.get_coordinates(substring(path, done, path.length)))
        return LineString(np.vstack(points))


def even_positions(start: float, end: float, count: int) -> list[float]:
    """Return the middles of `count` equal stretches."""
    return [start + (end - start) * (index + 0.5) / count for index in range(count)]


def cut_at_seams(shape: Polygon, seams: Sequence[LineString]) -> list[Polygon]:
    """Return the pieces between seams. They cover the shape exactly; the kerf is added later."""
    lines = shapely.union_all([shape.boundary, *seams])
    faces = polygons(shapely.polygonize(shapely.get_parts(lines)))
    return [face for face in faces if shape.contains(face.point_on_surface())]


def clip_engraving(piece: Polygon, engrave: BaseGeometry) -> BaseGeometry:
    """Return as much of an engraving as lies on the piece."""
    letters = np.array(polygons(engrave), dtype=object)
    shapely.prepare(piece)
    inside = shapely.contains(piece, letters)
    crossing = shapely.intersection(letters[shapely.intersects(piece, letters) & ~inside], piece)
    return shapely.MultiPolygon([*letters[inside], *(p for c in crossing for p in polygons(c))])


def clip_score(piece: Polygon, score: BaseGeometry) -> BaseGeometry:
    """Return as much of a score as lies on the piece, less what a seam already draws."""
    if score.is_empty:
        return NOTHING
    inside = score.intersection(piece.buffer(-_SCORE_CLEARANCE, quad_segs=2))
    lines = [line for line in shapely.get_parts(inside) if line.length > _SCORE_CLEARANCE]
    return shapely.line_merge(shapely.MultiLineString(lines)) if lines else NOTHING
