"""Joins the shells of one die into the solid that a printer would make."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.formats import localise
from fab.core.problem import Problem
from fab.geometry.mesh import Mesh
from fab.inputs.meshes import messages
from fab.inputs.meshes.shells import Shell, centre_mesh, unite

MOST_HOLE_SHARE = 0.1  # of the surface
MOST_VOLUME_ERROR = 0.01  # of the volume
_NO_OVERLAP = 1e-3  # of a volume


@dataclass(frozen=True)
class SolidDie:
    """A closed mesh in mm, on the file's own axes, with the middle of its box at the origin.

    Its triangles face away from the material, so those of a sealed hollow face inward.
    """

    mesh: Mesh
    hollows: int
    warnings: tuple[Problem, ...]


def join_shells(shells: list[Shell], scale: float) -> SolidDie:
    """Return the die that these make, times `scale`. The largest shell comes first."""
    warnings: list[Problem] = []
    if any(shell.holes for shell in shells):
        warnings.append(_check_holes(shells))
    if any(shell.has_insert for shell in shells):
        warnings.append(messages.SEALED_PART())
    mesh, hollows = (shells[0].mesh, 0) if len(shells) == 1 else _combine(shells, warnings)
    mesh = centre_mesh(mesh)
    return SolidDie(Mesh(mesh.vertices * scale, mesh.triangles), hollows, tuple(warnings))


def _check_holes(shells: list[Shell]) -> Problem:
    """Return the warning that holes were filled. Raises InputError if they are too large."""
    count = sum(shell.holes for shell in shells)
    area = sum(np.linalg.norm(shell.mesh.area_vectors, axis=1).sum() for shell in shells)
    hole_share = sum(shell.hole_area for shell in shells) / area
    volume_error = sum(shell.volume_error for shell in shells)
    share = localise(f"{hole_share:.1%}" if hole_share >= 0.001 else "<0.1%")
    if hole_share > MOST_HOLE_SHARE or volume_error > MOST_VOLUME_ERROR * shells[0].volume:
        raise InputError(messages.LARGE_HOLES(count=count, share=share))
    return messages.HOLES_FILLED(count=count, share=share)


def _combine(shells: list[Shell], warnings: list[Problem]) -> tuple[Mesh, int]:
    """Return the union of the shells less the sealed hollows, and the number of those."""
    parts = [shell.body for shell in shells if shell.inverted == shells[0].inverted]
    inward = [shell.body for shell in shells if shell.inverted != shells[0].inverted]
    outside = unite(inward) - unite(parts)
    hollows = [body for body in inward if (body ^ outside).volume() < _NO_OVERLAP * body.volume()]
    if inverted := [body for body in inward if body not in hollows]:
        warnings.append(messages.INSIDE_OUT())
    parts += inverted
    inserts = [part for part in parts if any(_is_inside(part, hollow) for hollow in hollows)]
    walls = unite([part for part in parts if part not in inserts])
    solid = (walls - unite(hollows)) + unite(inserts)
    separately = sum(part.volume() for part in parts if part not in inserts)
    if separately > (1 + _NO_OVERLAP) * walls.volume():
        warnings.append(messages.PARTS_OVERLAP())
    if inserts:
        warnings.append(messages.SEALED_PART())
    if solid.volume() < _NO_OVERLAP * walls.volume():
        raise InputError(messages.NO_THICKNESS())
    result = solid.to_mesh64()
    mesh = Mesh(np.array(result.vert_properties)[:, :3], np.array(result.tri_verts, np.int64))
    return mesh, len(hollows)


def _is_inside(part: Any, hollow: Any) -> bool:
    """Return whether a part lies within a hollow, and is not a wall around it."""
    return bool(part.volume() < hollow.volume() and (part ^ hollow).volume() > part.volume() / 2)
