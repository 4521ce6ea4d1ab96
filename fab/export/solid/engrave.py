"""Cuts flat shapes into a solid's faces: as a mesh with manifold3d, or as CAD with cadquery."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType
from shapely.geometry.base import BaseGeometry

from fab.export.solid import cad
from fab.geometry.arrays import Ints
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import polygons, rings
from fab.geometry.mesh import Mesh

# A cutter stands this many mm out of its face, so that rounding leaves no skin over the pocket.
PROUD = 0.2
# In mm. It is too fine to print, but well above an STL's single precision.
_MIN_GAP = 2e-4


@dataclass(frozen=True)
class Mark:
    """A filled shape on a face. The placement's normal points out of the solid."""

    shape: BaseGeometry
    placement: Placement

    @cached_property
    def outline(self) -> BaseGeometry:
        """The shape as a cutter takes it: its inside lies to the left of each ring."""
        # Outlines that meet in a point would share an edge once an STL's reader welds its corners.
        apart = self.shape.buffer(-_MIN_GAP, join_style="mitre").simplify(_MIN_GAP / 2)
        return shapely.orient_polygons(apart)

    def placed(self, cutter: Manifold) -> Manifold:
        """Move a cutter that was made with the face as z = 0 to the face."""
        place = self.placement
        return cutter.transform(np.column_stack([place.x, place.y, place.normal, place.origin]))


def straight_cutter(mark: Mark, depth: float) -> Manifold:
    """Return a cutter with upright walls and a floor `depth` mm down. The face is z = 0."""
    return CrossSection(rings(mark.outline)).extrude(depth + PROUD).translate((0, 0, -depth))


def engrave(blank: Manifold, cutters: Sequence[Manifold]) -> tuple[Mesh, Ints]:
    """Subtract the cutters. Return the mesh, and the cutter that made each triangle, or -1.

    Raises ValueError unless that leaves one watertight body with no tunnel through it.
    """
    cutters = [cutter.as_original() for cutter in cutters]
    solid = Manifold.batch_boolean([blank, *cutters], OpType.Subtract)
    if solid.genus() != 0 or len(solid.decompose()) != 1:
        raise ValueError("the marks cut through the solid, or into each other")
    mesh, originals = _sorted_mesh(solid)
    numbers = {cutter.original_id(): number for number, cutter in enumerate(cutters)}
    return _separate_close_vertices(mesh), np.array(
        [numbers.get(original, -1) for original in originals.tolist()]
    )


def _separate_close_vertices(mesh: Mesh) -> Mesh:
    """Move vertices slightly apart where an STL's reader would take two for one."""
    vertices = mesh.vertices.copy()
    # Two within a quarter of the gap fall in one cell of at least one of these grids.
    cells = (
        np.floor(vertices / _MIN_GAP + shift / 4).astype(int) @ (2**42, 2**21, 1)
        for shift in range(4)
    )
    for close in np.unique(np.concatenate(list(map(_find_repeats, cells)))):
        around = mesh.triangles[(mesh.triangles == close).any(axis=1)]
        way = mesh.vertices[around].mean(axis=(0, 1)) - vertices[close]
        vertices[close] += _MIN_GAP * way / max(float(np.linalg.norm(way)), 1e-12)
    return Mesh(vertices, mesh.triangles)


def _find_repeats(values: Ints) -> Ints:
    """Return the indices of the values that occur more than once."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.flatnonzero(counts[which] > 1)


def as_mesh(solid: Manifold) -> Mesh:
    """Return a solid's mesh, in an order that is the same on every run."""
    return _sorted_mesh(solid)[0]


def _sorted_mesh(solid: Manifold) -> tuple[Mesh, Ints]:
    """Return the mesh, and the id of the solid that each triangle came from.

    It is sorted by position: manifold3d's own order depends on what it made before.
    """
    mesh = solid.to_mesh64()
    vertices, triangles = np.array(mesh.vert_properties), np.array(mesh.tri_verts, dtype=np.int64)
    originals = np.repeat(mesh.run_original_id, np.diff(mesh.run_index).astype(int) // 3)
    order = np.lexsort(vertices.T)
    corners = np.argsort(order)[triangles]
    corners = np.take_along_axis(corners, (corners.argmin(axis=1)[:, None] + range(3)) % 3, axis=1)
    rows = np.lexsort(corners.T[::-1])
    return Mesh(vertices[order], corners[rows]), originals[rows]


def engrave_cad(blank: cad.Solid, cuts: Sequence[tuple[Mark, float]]) -> cad.Solid:
    """Subtract each mark from a CAD solid, cut square to its depth in mm."""
    cutters = [
        cad.extrude(
            Slab(
                "mark", polygon, depth + PROUD, mark.placement.moved(-depth * mark.placement.normal)
            )
        )
        for mark, depth in cuts
        for polygon in polygons(mark.shape)
    ]
    return blank.cut(*cutters) if cutters else blank
