"""Splits a model into shells: closed surfaces, each with a volume."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh64, OpType
from scipy.spatial import KDTree

from fab.core.errors import InputError
from fab.geometry.arrays import Floats, Ints
from fab.geometry.mesh import Mesh
from fab.inputs.meshes import messages
from fab.inputs.meshes.model_file import ModelFile
from fab.inputs.meshes.repair import RepairedMesh, repair_mesh

MOST_SHELLS = 1000
_NO_VOLUME = 1e-9  # of the cube of the size
_THINNEST_INSERT = 0.01  # of the size


@dataclass(frozen=True, eq=False)
class Shell:
    """A closed surface, wound outward.

    Attributes:
        inverted: Whether the file had it wound inward.
        place: Its first triangle's index, which gives the file's order.
        holes: How many were filled.
        volume_error: The volume that another way of filling them might add or take away.
        owner: The object that it comes from, as a key of `ModelFile.names`.
        has_insert: Whether a part fills a sealed hollow in it exactly.
    """

    mesh: Mesh
    volume: float
    inverted: bool
    place: int
    holes: int
    hole_area: float
    volume_error: float
    owner: int = 0
    has_insert: bool = False

    @cached_property
    def bounds(self) -> Floats:
        """(2, 3) the lowest and the highest corner of its box."""
        return np.array([self.mesh.vertices.min(axis=0), self.mesh.vertices.max(axis=0)])

    @cached_property
    def body(self) -> Any:
        """It as a manifold3d Manifold."""
        corners = np.ascontiguousarray(self.mesh.triangles, np.uint64)
        body = Manifold(Mesh64(np.ascontiguousarray(self.mesh.vertices), corners))
        if body.is_empty():
            raise InputError(messages.TANGLED())
        return body


def unite(bodies: list[Any]) -> Any:
    return Manifold.batch_boolean(bodies, OpType.Add)


def centre_mesh(mesh: Mesh) -> Mesh:
    """Drop unused vertices, and move the mesh to the origin, where rounding is least."""
    used = np.zeros(len(mesh.vertices), np.bool_)
    used[mesh.triangles] = True
    points = mesh.vertices[used]
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return Mesh(points - middle, (np.cumsum(used) - 1)[mesh.triangles])


def split_shells(model: ModelFile) -> list[Shell]:
    """Return each shell that has a volume, repaired, the largest first."""
    loose = centre_mesh(model.mesh)
    repaired = repair_mesh(loose)
    volumes = np.bincount(repaired.shells, repaired.mesh.signed_volumes)
    order = np.argsort(-np.abs(volumes), kind="stable")
    size = _cut_shell(repaired, order[0], volumes[order[0]]).mesh.extent
    order = order[np.abs(volumes[order]) > _NO_VOLUME * size**3]
    if not len(order):
        raise InputError(messages.FLAT_OR_OPEN())
    if len(order) > MOST_SHELLS:
        raise InputError(messages.TOO_MANY_SHELLS(most=MOST_SHELLS))
    shells = [_cut_shell(repaired, label, volumes[label]) for label in order]
    if len(shells) > 1 and len(model.names) > 1:
        owners = _find_owners(shells, loose, list(model.names))
        shells = [replace(shell, owner=owner) for shell, owner in zip(shells, owners, strict=True)]
    for point in _find_snug_inserts(repaired, order, size):
        shells = [
            replace(shell, has_insert=True) if _is_in_box(point, shell.bounds) else shell
            for shell in shells
        ]
    return shells


def _cut_shell(repaired: RepairedMesh, label: int, volume: float) -> Shell:
    own, holes = repaired.shells == label, repaired.hole_shells == label
    used, corners = np.unique(repaired.mesh.triangles[own], return_inverse=True)
    mesh = Mesh(repaired.mesh.vertices[used], corners.reshape(-1, 3)[:, :: 1 if volume > 0 else -1])
    areas = repaired.hole_areas[holes]
    return Shell(
        mesh,
        volume=float(abs(volume)),
        inverted=bool(volume < 0),
        place=int(own.argmax()),
        holes=len(areas),
        hole_area=float(areas.sum()),
        volume_error=float(areas @ repaired.hole_depths[holes]),
    )


def _find_owners(shells: list[Shell], loose: Mesh, starts: list[int]) -> list[int]:
    """Return the object that has each shell's largest triangle. Repair renumbers the triangles."""
    middles = []
    for shell in shells:
        largest = np.linalg.norm(shell.mesh.area_vectors, axis=1).argmax()
        middles.append(shell.mesh.vertices[shell.mesh.triangles[largest]].mean(axis=0))
    _, nearest = KDTree(loose.vertices[loose.triangles].mean(axis=1)).query(middles)
    return [starts[place - 1] for place in np.searchsorted(starts, nearest, "right")]


def _find_snug_inserts(repaired: RepairedMesh, with_volume: Ints, size: float) -> list[Floats]:
    """Return a point of each part that fills a sealed hollow exactly.

    Such a part is welded to its hollow, and the two make a shell that holds no volume.
    """
    mesh, counts = repaired.mesh, np.bincount(repaired.shells)
    counts[with_volume] = 0
    on_surface = np.zeros(len(mesh.vertices), np.bool_)
    on_surface[mesh.triangles[np.isin(repaired.shells, with_volume)]] = True
    found = []
    for label in np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_SHELLS)]:
        corners = mesh.triangles[repaired.shells == label].ravel()
        thinnest = np.linalg.eigvalsh(np.cov(mesh.vertices[corners].T))[0]
        # An inlay meets the outside at its rim.
        if not on_surface[corners].any() and thinnest > (_THINNEST_INSERT * size) ** 2:
            found.append(mesh.vertices[corners[0]])
    return found


def _is_in_box(point: Floats, bounds: Floats) -> bool:
    return bool(((bounds[0] < point) & (point < bounds[1])).all())
