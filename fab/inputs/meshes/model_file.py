"""What the reader of any format returns: triangles, and the objects that they belong to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from fab.core.errors import InputError
from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh, concatenate
from fab.inputs.meshes import messages


class TooManyTrianglesError(Exception):
    """A reader has stopped at its caller's limit."""


@dataclass(frozen=True)
class ModelFile:
    """A file's triangles in mm, neither welded nor repaired.

    Attributes:
        names: Each object's name, which may be empty, by the index of its first triangle, in order.
    """

    mesh: Mesh
    names: dict[int, str] = field(default_factory=lambda: {0: ""})

    @classmethod
    def of(cls, objects: Iterable[tuple[str, Mesh]], most: int) -> ModelFile:
        """Gather named meshes, of at most `most` triangles in all."""
        meshes, names, count = [], {}, 0
        for name, mesh in objects:
            meshes.append(mesh)
            names[count] = name
            count += len(mesh.triangles)
            if count > most:
                raise TooManyTrianglesError
        if not count:
            raise InputError(messages.UNREADABLE())
        return cls(concatenate(meshes), names)


def place_mesh(mesh: Mesh, matrix: Floats) -> Mesh:
    """Apply a (4, 4) matrix for points as rows. A mirror image still faces outward."""
    triangles = mesh.triangles
    if not 0 <= triangles.min() <= triangles.max() < len(mesh.vertices):
        raise InputError(messages.UNREADABLE())
    with np.errstate(all="ignore"):  # a damaged matrix may overflow
        vertices = mesh.vertices @ matrix[:3, :3] + matrix[3, :3]
        return Mesh(vertices, triangles[:, ::-1] if np.linalg.det(matrix) < 0 else triangles)
