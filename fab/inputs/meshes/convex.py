"""Reads a blank die: one convex solid with flat faces. A faulty mesh is refused, not patched."""

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.units import INCH
from fab.geometry.mesh import Mesh
from fab.geometry.shape import MAX_FACES, Shape
from fab.inputs.meshes import messages
from fab.inputs.meshes.formats import Limits, errors_in, list_models

LARGEST_FILE = 5_000_000
MOST_TRIANGLES = 10_000
SMALLEST, LARGEST = 8.0, 300.0  # mm across

# Normals further apart than about two degrees belong to different faces, whatever the rounding.
_SAME_NORMAL_COSINE = 0.9994


def load_shape(path: Source) -> Shape:
    """Return the convex solid in a mesh file."""
    mesh = read_mesh(path, MAX_FACES)
    with errors_in(path):
        return Shape.from_mesh(mesh.vertices, mesh.triangles)


def read_mesh(path: Source, most_faces: int = MOST_TRIANGLES) -> Mesh:
    """Return one closed body in mm, facing outward, with its triangles in the file's order.

    A mesh that plainly has over `most_faces` flat faces is refused before trimesh has to load.
    """
    with errors_in(path):
        limits = Limits(LARGEST_FILE, MOST_TRIANGLES, messages.TOO_FINE_FOR_A_BLANK)
        models = list_models(path, limits)
        if len(models) > 1:
            raise InputError(messages.SEVERAL_MODELS(count=len(models)))
        loose = models[0].read(limits).mesh
        if _has_more_normals(loose, most_faces):
            raise InputError(messages.TOO_MANY_FACES(most=most_faces))
        mesh = _make_solid(loose)
        _check_size(mesh)
    return mesh


def _has_more_normals(mesh: Mesh, most: int) -> bool:
    """Return whether the triangles face in more than `most` clearly different directions."""
    areas = np.linalg.norm(mesh.area_vectors, axis=1)
    normals = mesh.normals[areas > 0.1 * areas.mean()]  # a sliver's normal is mostly rounding
    for _ in range(most):
        if len(normals) == 0:
            break
        normals = normals[1:][normals[1:] @ normals[0] < _SAME_NORMAL_COSINE]
    return len(normals) > 0


def _make_solid(loose: Mesh) -> Mesh:
    """Weld the triangles and turn them outward. Refuse all but one closed body with no tunnel."""
    from fab.inputs.meshes import repair

    body = repair.weld(loose)
    if len(body.faces) < 4:
        raise InputError(messages.TOO_FEW_TRIANGLES())
    uses = repair.count_edge_uses(body)
    if open_edges := (uses == 1).sum():
        raise InputError(messages.OPEN_EDGES(edges=open_edges))
    if (uses > 2).any():
        raise InputError(messages.DOUBLED_FACES())
    if body.body_count > 1:
        parts = body.split(only_watertight=False, repair=False)
        low, high = min(parts, key=lambda part: part.extents.sum()).bounds
        if (low > body.bounds[0]).all() and (high < body.bounds[1]).all():
            raise InputError(messages.HOLLOW())
        raise InputError(messages.SEPARATE_BODIES(bodies=body.body_count))
    if body.euler_number != 2:
        raise InputError(messages.TUNNEL())
    mesh = repair.as_mesh(repair.unify_winding(body))
    # About one of its corners, or a far-off die's volume would drown in rounding.
    volume = Mesh(mesh.vertices - mesh.vertices[0], mesh.triangles).signed_volumes.sum()
    if abs(volume) <= 1e-6 * mesh.extent**3:
        raise InputError(messages.FLAT())
    return mesh if volume > 0 else Mesh(mesh.vertices, mesh.triangles[:, ::-1])


def _check_size(mesh: Mesh) -> None:
    across = 2 * float(np.linalg.norm(mesh.vertices - mesh.vertices.mean(axis=0), axis=1).max())
    if SMALLEST <= across <= LARGEST:
        return
    advice = messages.SCALE_IT()
    if SMALLEST <= across * 1000 <= LARGEST:
        advice = messages.SCALE_FROM_METRES(factor=1000)
    elif SMALLEST <= across / 1000 <= LARGEST:
        advice = messages.SCALE_TO_METRES(factor=0.001)
    elif SMALLEST <= across * INCH <= LARGEST:
        advice = messages.SCALE_FROM_INCHES(factor=INCH)
    problem = messages.WRONG_SIZE(across=float(f"{across:.2g}"), smallest=SMALLEST, largest=LARGEST)
    raise InputError(problem.then(advice))
