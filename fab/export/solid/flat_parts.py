"""Flat parts as meshes for a 3D printer, lying side by side on its bed."""

from collections.abc import Iterable, Sequence

import manifold3d
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.export.solid.engrave import Mark, less_marks
from fab.geometry.assembly import Placement
from fab.geometry.flat import NOTHING, Point, rings
from fab.geometry.mesh import Mesh

# The smallest bed of the common school printers, and the room between parts on it.
BED = 180.0
_GAP = 3.0


def flat_mesh(
    shape: Polygon, thickness: float, marks: BaseGeometry = NOTHING, depth: float = 0
) -> Mesh:
    """A part lying on z = 0, with its marks sunk into the top."""
    blank = manifold3d.CrossSection(rings(shapely.orient_polygons(shape))).extrude(thickness)
    return less_marks(blank, [Mark(marks, Placement((0, 0, thickness)))], depth)


def across_bed(side: float) -> int:
    """How many squares of this side lie in a row."""
    return max(1, int((BED + _GAP) // (side + _GAP)))


def spots(count: int, side: float) -> list[Point]:
    """The middles of squares in rows, from the back left of the bed, as a page is read."""
    columns, pitch = across_bed(side), side + _GAP
    back = (count - 1) // columns
    return [
        (side / 2 + n % columns * pitch, side / 2 + (back - n // columns) * pitch)
        for n in range(count)
    ]


def together(meshes: Sequence[Mesh], places: Iterable[Point]) -> Mesh:
    """One mesh of separate bodies, each moved to its place."""
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    moved = [np.add(mesh.vertices, (*at, 0)) for mesh, at in zip(meshes, places, strict=True)]
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
    return Mesh(np.concatenate(moved), np.concatenate(triangles))
