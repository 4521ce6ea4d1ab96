"""Triangle meshes in millimetres, and their binary STL files."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.vectors import dot

STL_HEADER_SIZE = 84  # bytes, of which the last four count the triangles
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


@dataclass(frozen=True, eq=False)
class Mesh:
    """A surface of vertices (v, 3) and triangles (t, 3), anticlockwise as seen from outside."""

    vertices: Floats
    triangles: Ints

    @property
    def extent(self) -> float:
        """The longest side of the bounding box."""
        return float(np.ptp(self.vertices, axis=0).max())

    @property
    def area_vectors(self) -> Floats:
        """(t, 3) each triangle's outward normal times its area."""
        a, b, c = self.vertices[self.triangles.T]
        return np.asarray(np.cross(b - a, c - a) / 2)

    @property
    def normals(self) -> Floats:
        """(t, 3) each triangle's outward unit normal."""
        vectors = self.area_vectors
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30))

    @property
    def signed_volumes(self) -> Floats:
        """(t,) the tetrahedron from the origin to each triangle. They add up to the volume."""
        a, b, c = self.vertices[self.triangles.T]
        return dot(a, np.cross(b, c)) / 6


def concatenate(meshes: Sequence[Mesh]) -> Mesh:
    """Return one mesh that holds all of these, as separate bodies."""
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))


def stl_bytes(mesh: Mesh) -> bytes:
    """Return a binary STL file, with the triangles in their order."""
    records = np.zeros(len(mesh.triangles), STL_TRIANGLE)
    records["normal"] = mesh.normals
    records["corners"] = mesh.vertices[mesh.triangles]
    return struct.pack("<80sI", b"fab, in millimetres".ljust(80), len(records)) + records.tobytes()
