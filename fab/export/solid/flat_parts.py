"""Flat parts as meshes for a 3D printer, lying side by side on its bed."""

from collections.abc import Iterable, Sequence

import manifold3d
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.export.solid.engrave import Mark, as_mesh, straight_cutter
from fab.geometry.assembly import Placement
from fab.geometry.flat import NOTHING, Point, rings
from fab.geometry.mesh import Mesh, concatenate

# The smallest bed of the common school printers, and the room between parts on it.
_BED = 180.0
_GAP = 3.0


def flat_mesh(
    shape: Polygon, thickness: float, marks: BaseGeometry = NOTHING, depth: float = 0
) -> Mesh:
    """Return a part lying on z = 0, with its marks sunk `depth` mm into the top."""
    blank = manifold3d.CrossSection(rings(shapely.orient_polygons(shape))).extrude(thickness)
    mark = Mark(marks, Placement((0, 0, thickness)))
    return as_mesh(blank if marks.is_empty else blank - mark.placed(straight_cutter(mark, depth)))


def count_across_bed(side: float) -> int:
    """Return how many squares of this side, in mm, fit in a row on the bed."""
    return max(1, int((_BED + _GAP) // (side + _GAP)))


def grid_positions(count: int, side: float) -> list[Point]:
    """Return the middles of squares in rows, from the back left of the bed, as a page is read."""
    columns, pitch = count_across_bed(side), side + _GAP
    back = (count - 1) // columns
    return [
        (side / 2 + n % columns * pitch, side / 2 + (back - n // columns) * pitch)
        for n in range(count)
    ]


def combine_meshes(meshes: Sequence[Mesh], places: Iterable[Point]) -> Mesh:
    """Return one mesh of separate bodies, each moved to its place."""
    pairs = zip(meshes, places, strict=True)
    return concatenate(
        [Mesh(np.add(mesh.vertices, (*at, 0)), mesh.triangles) for mesh, at in pairs]
    )
