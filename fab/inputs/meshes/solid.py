"""A die as people download it, read as the one solid that a printer would make of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.units import INCH
from fab.geometry.arrays import Ints
from fab.geometry.mesh import Mesh
from fab.geometry.mesh_repair import Mended, mend
from fab.inputs.meshes.convex import read_triangles

LARGEST_FILE = 320_000_000  # a million triangles as ASCII STL
MOST_TRIANGLES = 1_000_000
MOST_SHELLS = 1000
SMALLEST, LARGEST = 4.0, 300.0  # mm, the longest side of the box around it

MOST_HOLE_SHARE = 0.1  # of the surface
MOST_DOUBT = 0.01  # of the volume
TOUCHING = 0.01  # of the size: parts that stand closer to the die's hull belong to it
SPECK = 0.005  # of the die's volume: a loose body that is smaller is litter, not a second die
_NO_VOLUME = 1e-9  # of the cube of the size
_NO_OVERLAP = 1e-3  # of a volume

_TOO_MANY = (
    f"this has over {MOST_TRIANGLES:,} triangles, the limit: simplify it in your slicer or "
    "modelling program"
)
_REPAIR = "Repair it in your modelling program or slicer, and export it again"
_INSERT = (
    "a separate part lies sealed inside the die, and fab took it as the same material. "
    "If it is a weight, or is left out, the die is loaded in a way that fab cannot see"
)


@dataclass(frozen=True)
class SolidDie:
    """A closed mesh in mm, on the file's own axes, with the middle of its box at the origin.

    Its triangles face away from the material, so those of a sealed hollow face inward.
    """

    mesh: Mesh
    hollows: int
    warnings: tuple[str, ...]


def read_solid(path: Source, size: float | None = None) -> SolidDie:
    """With `size`, the die is scaled until that is the longest side of the box around it."""
    soup = read_triangles(path, LARGEST_FILE, MOST_TRIANGLES, _TOO_MANY)
    warnings: list[str] = []
    try:
        mended = mend(_centred(soup))
        shells = _with_volume(mended, warnings)
        mesh, hollows = (shells[0][0], 0) if len(shells) == 1 else _combined(shells, warnings)
    except ValueError as error:
        raise InputError(str(error), file=path) from None
    mesh = _centred(mesh)
    across = _extent(mesh)
    if size is None and not SMALLEST <= across <= LARGEST:
        raise InputError(_wrong_size(across), file=path)
    scale = size / across if size else 1.0
    return SolidDie(Mesh(mesh.vertices * scale, mesh.triangles), hollows, tuple(warnings))


def _centred(mesh: Mesh) -> Mesh:
    """Without unused vertices, and about the origin, where rounding is least."""
    used = np.zeros(len(mesh.vertices), np.bool_)
    used[mesh.triangles] = True
    points = mesh.vertices[used]
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return Mesh(points - middle, (np.cumsum(used) - 1)[mesh.triangles])


def _extent(mesh: Mesh) -> float:
    return float(np.ptp(mesh.vertices, axis=0).max())


def _wrong_size(across: float) -> str:
    units = (("metres", 1000.0), ("centimetres", 10.0), ("inches", INCH))
    guesses = [
        f" Drawn in {unit}, it would be {across * scale:.3g} mm."
        for unit, scale in units
        if SMALLEST <= across * scale <= LARGEST
    ]
    return (
        f"this die is {float(f'{across:.3g}'):g} mm across, and fab takes {SMALLEST:g} to "
        f"{LARGEST:g} mm.{''.join(guesses)} Give its true `size`, such as 16 mm"
    )


def _with_volume(mended: Mended, warnings: list[str]) -> list[tuple[Mesh, float]]:
    """Each shell, wound outward, with its volume: negative if it was wound unlike the largest."""
    mesh = mended.mesh
    a, b, c = mesh.vertices[mesh.triangles.T]
    volumes = np.bincount(mended.shells, (a * np.cross(b, c)).sum(axis=1)) / 6
    order = np.argsort(-np.abs(volumes), kind="stable")
    order = order[np.abs(volumes[order]) > _NO_VOLUME * _extent(mesh) ** 3]
    if not len(order):
        raise ValueError("this mesh is flat, or not closed, and has no volume: export a solid die")
    if mended.holes:
        holes = f"{mended.holes:,} hole{'s' * (mended.holes > 1)}"
        share = f"{mended.hole_share:.1%}" if mended.hole_share >= 0.001 else "under 0.1%"
        if mended.hole_share > MOST_HOLE_SHARE or mended.doubt > MOST_DOUBT * abs(
            volumes[order[0]]
        ):
            raise ValueError(
                f"this mesh is not closed: with {holes} in {share} of its surface, its volume "
                f"cannot be known. {_REPAIR}"
            )
        warnings.append(
            f"the mesh is not closed: fab mended {holes}, {share} of its surface. "
            "Your slicer may mend it in another way"
        )
    if _has_snug_insert(mended, order):
        warnings.append(_INSERT)
    if len(order) > MOST_SHELLS:
        raise ValueError(f"this mesh is in over {MOST_SHELLS:,} pieces, the limit: join them")
    shells = []
    for shell in order:
        triangles = mesh.triangles[mended.shells == shell]
        used, corners = np.unique(triangles, return_inverse=True)
        corners = corners.reshape(-1, 3)[:, :: 1 if volumes[shell] > 0 else -1]
        volume = float(volumes[shell] * np.sign(volumes[order[0]]))
        shells.append((Mesh(mesh.vertices[used], corners), volume))
    return shells


def _has_snug_insert(mended: Mended, with_volume: Ints) -> bool:
    """A part that fills its hollow exactly is welded to it, as a shell that holds no volume."""
    mesh, sizes = mended.mesh, np.bincount(mended.shells)
    sizes[with_volume] = 0
    if not sizes.any():
        return False
    corners = mesh.triangles[mended.shells == sizes.argmax()].ravel()
    # An inlay meets the outside at its rim.
    sealed = not np.isin(corners, mesh.triangles[mended.shells == with_volume[0]]).any()
    thinnest = np.linalg.eigvalsh(np.cov(mesh.vertices[corners].T))[0]
    return bool(sealed and thinnest > (TOUCHING * _extent(mesh)) ** 2)


def _combined(shells: list[tuple[Mesh, float]], warnings: list[str]) -> tuple[Mesh, int]:
    """The union of the shells, less the sealed hollows; and how many of those there are."""
    bodies = _one_die([(_manifold(mesh), volume) for mesh, volume in shells], warnings)
    parts = [body for body, volume in bodies if volume > 0]
    inward = [body for body, volume in bodies if volume < 0]
    outside = _union(inward) - _union(parts)
    hollows = [body for body in inward if (body ^ outside).volume() < _NO_OVERLAP * body.volume()]
    if inverted := [body for body in inward if body not in hollows]:
        warnings.append(
            "a part of the mesh is inside out, and fab took it as solid. If it is meant as a "
            "cut-out, subtract it in your modelling program"
        )
    parts += inverted
    inserts = [part for part in parts if any(_holds(hollow, part) for hollow in hollows)]
    walls = _union([part for part in parts if part not in inserts])
    solid = (walls - _union(hollows)) + _union(inserts)
    separately = sum(part.volume() for part in parts if part not in inserts)
    if separately > (1 + _NO_OVERLAP) * walls.volume():
        warnings.append(
            "parts of the mesh overlap, and fab took them as one solid. If an inner part is "
            "meant as a hollow, subtract it in your modelling program"
        )
    if inserts:
        warnings.append(_INSERT)
    if solid.volume() < _NO_OVERLAP * walls.volume():
        raise ValueError(f"this mesh has walls of no thickness, and so no volume. {_REPAIR}")
    result = solid.to_mesh64()
    mesh = Mesh(np.array(result.vert_properties)[:, :3], np.array(result.tri_verts, np.int64))
    return mesh, len(hollows)


def _one_die(bodies: list[tuple[Any, float]], warnings: list[str]) -> list[tuple[Any, float]]:
    """The largest body, and those that touch it or lie within it. Specks apart from it go."""
    from manifold3d import Manifold

    die, loose = bodies[:1], bodies[1:]
    low, high = np.reshape(die[0][0].bounding_box(), (2, 3))
    reach = TOUCHING * float((high - low).max())
    while loose:
        hull = Manifold.batch_hull([body for body, _ in die])
        near = [shell for shell in loose if hull.min_gap(shell[0], reach) < reach]
        if not near:
            break
        die += near
        loose = [shell for shell in loose if shell not in near]
    others = [volume for _, volume in loose if abs(volume) > SPECK * die[0][1]]
    if others:
        raise ValueError(
            "this mesh holds several separate bodies, and fab judges one die at a time. Split it "
            "into objects in your slicer, and export one die alone, put together if it is in parts"
        )
    if loose:
        warnings.append(f"fab left out loose specks that stand apart from the die: {len(loose)}")
    return die


def _manifold(mesh: Mesh) -> Any:
    import manifold3d

    corners = np.ascontiguousarray(mesh.triangles, np.uint64)
    body = manifold3d.Manifold(manifold3d.Mesh64(np.ascontiguousarray(mesh.vertices), corners))
    if body.is_empty():
        raise ValueError(f"this mesh's parts are tangled, so its volume cannot be known. {_REPAIR}")
    return body


def _union(bodies: list[Any]) -> Any:
    from manifold3d import Manifold, OpType

    return Manifold.batch_boolean(bodies, OpType.Add)


def _holds(hollow: Any, part: Any) -> bool:
    """Whether a part is a thing within a hollow, and not a wall around it."""
    return bool(part.volume() < hollow.volume() and (part ^ hollow).volume() > part.volume() / 2)
