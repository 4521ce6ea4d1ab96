"""Reads any finished die, as people download it, as the one solid that a printer would make."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.units import INCH
from fab.core.wording import Remedy
from fab.geometry.arrays import Ints
from fab.geometry.mesh import Mesh
from fab.inputs.meshes import messages
from fab.inputs.meshes.formats import errors_in, read_triangles

if TYPE_CHECKING:
    from fab.inputs.meshes.repair import RepairedMesh

LARGEST_FILE = 320_000_000  # a million triangles as ASCII STL
MOST_TRIANGLES = 1_000_000
MOST_SHELLS = 1000
SMALLEST, LARGEST = 4.0, 300.0  # mm, the longest side of the box around it

MOST_HOLE_SHARE = 0.1  # of the surface
MOST_VOLUME_ERROR = 0.01  # of the volume
TOUCHING_GAP = 0.01  # of the size: parts that stand closer to the die's hull belong to it
LARGEST_SPECK = (
    0.005  # of the die's volume: a loose body that is smaller is litter, not a second die
)
_NO_VOLUME = 1e-9  # of the cube of the size
_NO_OVERLAP = 1e-3  # of a volume

# A closed surface, as a manifold3d Manifold, and its volume: negative if it faces inward.
_Body = tuple[Any, float]


@dataclass(frozen=True)
class SolidDie:
    """A closed mesh in mm, on the file's own axes, with the middle of its box at the origin.

    Its triangles face away from the material, so those of a sealed hollow face inward.
    """

    mesh: Mesh
    hollows: int
    warnings: tuple[Problem, ...]


def read_solid(path: Source, size: float | None = None) -> SolidDie:
    """Return the die in a mesh file, repaired.

    Args:
        size: The longest side of its bounding box, in mm, if it is to be scaled.
    """
    warnings: list[Problem] = []
    with errors_in(path):
        loose = read_triangles(path, LARGEST_FILE, MOST_TRIANGLES, messages.TOO_MANY_TRIANGLES)
        from fab.inputs.meshes.repair import repair_mesh

        shells = _split_shells(repair_mesh(_centre(loose)), warnings)
        mesh, hollows = (shells[0][0], 0) if len(shells) == 1 else _combine(shells, warnings)
        mesh = _centre(mesh)
        across = mesh.extent
        if size is None and not SMALLEST <= across <= LARGEST:
            raise InputError(_size_error(across))
    scale = size / across if size else 1.0
    return SolidDie(Mesh(mesh.vertices * scale, mesh.triangles), hollows, tuple(warnings))


def _centre(mesh: Mesh) -> Mesh:
    """Drop unused vertices, and move the mesh to the origin, where rounding is least."""
    used = np.zeros(len(mesh.vertices), np.bool_)
    used[mesh.triangles] = True
    points = mesh.vertices[used]
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return Mesh(points - middle, (np.cumsum(used) - 1)[mesh.triangles])


def _size_error(across: float) -> Problem:
    """Return the error for a die of this size, with what it would be in other units."""
    units = (
        (messages.IF_IN_METRES, 1000.0),
        (messages.IF_IN_CENTIMETRES, 10.0),
        (messages.IF_IN_INCHES, INCH),
    )
    guesses = [
        guess(size=across * scale, remedy=Remedy("size", f"{across * scale:.3g} mm"))
        for guess, scale in units
        if SMALLEST <= across * scale <= LARGEST
    ]
    problem = messages.WRONG_SIZE(across=float(f"{across:.3g}"), smallest=SMALLEST, largest=LARGEST)
    return problem.then(*guesses, messages.GIVE_SIZE(remedy=Remedy("size", "16 mm")))


def _check_holes(repaired: RepairedMesh, volume: float) -> Problem:
    """Return the warning that holes were filled. Raises InputError if they are too large."""
    share = f"{repaired.hole_share:.1%}" if repaired.hole_share >= 0.001 else "<0.1%"
    if repaired.hole_share > MOST_HOLE_SHARE or repaired.volume_error > MOST_VOLUME_ERROR * volume:
        raise InputError(messages.LARGE_HOLES(count=repaired.holes, share=share))
    return messages.HOLES_FILLED(count=repaired.holes, share=share)


def _split_shells(repaired: RepairedMesh, warnings: list[Problem]) -> list[tuple[Mesh, float]]:
    """Return each shell that has a volume, wound outward, the largest first.

    With each comes its volume, which is negative if it was wound unlike the largest.
    """
    mesh = repaired.mesh
    volumes = np.bincount(repaired.shells, mesh.signed_volumes)
    order = np.argsort(-np.abs(volumes), kind="stable")
    order = order[np.abs(volumes[order]) > _NO_VOLUME * mesh.extent**3]
    if not len(order):
        raise InputError(messages.FLAT_OR_OPEN())
    if repaired.holes:
        warnings.append(_check_holes(repaired, abs(volumes[order[0]])))
    if _has_snug_insert(repaired, order):
        warnings.append(messages.SEALED_PART())
    if len(order) > MOST_SHELLS:
        raise InputError(messages.TOO_MANY_SHELLS(most=MOST_SHELLS))
    shells = []
    for shell in order:
        triangles = mesh.triangles[repaired.shells == shell]
        used, corners = np.unique(triangles, return_inverse=True)
        corners = corners.reshape(-1, 3)[:, :: 1 if volumes[shell] > 0 else -1]
        volume = float(volumes[shell] * np.sign(volumes[order[0]]))
        shells.append((Mesh(mesh.vertices[used], corners), volume))
    return shells


def _has_snug_insert(repaired: RepairedMesh, with_volume: Ints) -> bool:
    """Return whether a part fills a sealed hollow exactly.

    Such a part is welded to its hollow, and the two make a shell that holds no volume.
    """
    mesh, sizes = repaired.mesh, np.bincount(repaired.shells)
    sizes[with_volume] = 0
    if not sizes.any():
        return False
    corners = mesh.triangles[repaired.shells == sizes.argmax()].ravel()
    # An inlay meets the outside at its rim.
    sealed = not np.isin(corners, mesh.triangles[repaired.shells == with_volume[0]]).any()
    thinnest = np.linalg.eigvalsh(np.cov(mesh.vertices[corners].T))[0]
    return bool(sealed and thinnest > (TOUCHING_GAP * mesh.extent) ** 2)


def _combine(shells: list[tuple[Mesh, float]], warnings: list[Problem]) -> tuple[Mesh, int]:
    """Return the union of the shells less the sealed hollows, and the number of those."""
    bodies = _select_die([(_to_manifold(mesh), volume) for mesh, volume in shells], warnings)
    parts = [body for body, volume in bodies if volume > 0]
    inward = [body for body, volume in bodies if volume < 0]
    outside = _union(inward) - _union(parts)
    hollows = [body for body in inward if (body ^ outside).volume() < _NO_OVERLAP * body.volume()]
    if inverted := [body for body in inward if body not in hollows]:
        warnings.append(messages.INSIDE_OUT())
    parts += inverted
    inserts = [part for part in parts if any(_is_inside(part, hollow) for hollow in hollows)]
    walls = _union([part for part in parts if part not in inserts])
    solid = (walls - _union(hollows)) + _union(inserts)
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


def _select_die(bodies: list[_Body], warnings: list[Problem]) -> list[_Body]:
    """Return the largest body and those that touch it or lie within it. Drop loose specks."""
    from manifold3d import Manifold

    die, loose = bodies[:1], bodies[1:]
    low, high = np.reshape(die[0][0].bounding_box(), (2, 3))
    reach = TOUCHING_GAP * float((high - low).max())
    while loose:
        hull = Manifold.batch_hull([body for body, _ in die])
        near = [shell for shell in loose if hull.min_gap(shell[0], reach) < reach]
        if not near:
            break
        die += near
        loose = [shell for shell in loose if shell not in near]
    if any(abs(volume) > LARGEST_SPECK * die[0][1] for _, volume in loose):
        raise InputError(messages.SEVERAL_DICE())
    if loose:
        warnings.append(messages.SPECKS(count=len(loose)))
    return die


def _to_manifold(mesh: Mesh) -> Any:
    import manifold3d

    corners = np.ascontiguousarray(mesh.triangles, np.uint64)
    body = manifold3d.Manifold(manifold3d.Mesh64(np.ascontiguousarray(mesh.vertices), corners))
    if body.is_empty():
        raise InputError(messages.TANGLED())
    return body


def _union(bodies: list[Any]) -> Any:
    from manifold3d import Manifold, OpType

    return Manifold.batch_boolean(bodies, OpType.Add)


def _is_inside(part: Any, hollow: Any) -> bool:
    """Return whether a part lies within a hollow, and is not a wall around it."""
    return bool(part.volume() < hollow.volume() and (part ^ hollow).volume() > part.volume() / 2)
