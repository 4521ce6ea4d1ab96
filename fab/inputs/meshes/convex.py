"""The one reader for users' meshes: STL, OBJ or 3MF in, one sound solid out."""

import logging
import re
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.geometry.arrays import Floats, Ints
from fab.geometry.mesh import Mesh, stl_corners, welded
from fab.geometry.shape import MAX_FACES, Shape
from fab.inputs.archives import is_zip, unpack
from fab.inputs.files import read_bytes
from fab.inputs.meshes.three_mf import UNREADABLE, TooManyTrianglesError, read_3mf
from fab.inputs.text import decode

LARGEST_FILE = 5_000_000
MOST_TRIANGLES = 10_000
SMALLEST, LARGEST = 8.0, 300.0

# With no handler at all, Python would print the warnings of trimesh beside our own message.
logging.getLogger("trimesh").addHandler(logging.NullHandler())

_FARTHEST = 1e9
_CORNER = re.compile(r"\bvertex" + r"\s+([-+.\d]\S*)" * 3, re.IGNORECASE)
_BLANK = "export the blank, with flat faces, sharp edges and no numbers"
_TOO_MANY = f"over {MOST_TRIANGLES:,} triangles make too many faces for a die: {_BLANK}"
# Normals further apart than about two degrees belong to different faces, whatever the rounding.
_SAME_WAY = 0.9994


def load_shape(path: Source) -> Shape:
    """The convex solid in a mesh file."""
    mesh = read_mesh(path, MAX_FACES)
    return Shape.from_mesh(mesh.vertices, mesh.triangles, path)


def read_mesh(path: Source, most_faces: int = MOST_TRIANGLES) -> Mesh:
    """One closed body in millimetres, facing outward, with its triangles in the file's order.

    A mesh that plainly has over `most_faces` flat faces is refused before trimesh has to load.
    """
    soup = read_triangles(path, LARGEST_FILE, MOST_TRIANGLES, _TOO_MANY)
    if _faces_more_ways(soup, most_faces):
        raise InputError(f"this has more than {most_faces} faces, the limit: {_BLANK}", file=path)
    try:
        mesh = _one_solid(welded(soup.vertices, soup.triangles))
        _check_size(mesh)
    except ValueError as error:
        raise InputError(str(error), file=path) from None
    return mesh


def read_triangles(path: Source, largest_file: int, most: int, too_many: str) -> Mesh:
    """A file's triangles as they stand. More than `most` are refused with the words `too_many`."""
    content = read_bytes(path, largest_file)
    try:
        vertices, triangles = _parse(content, path, largest_file, most)
    except TooManyTrianglesError:
        raise InputError(too_many, file=path) from None
    if len(triangles) > most:
        raise InputError(too_many, file=path)
    sound = len(triangles) and 0 <= triangles.min() <= triangles.max() < len(vertices)
    if not sound or not (np.abs(vertices) < _FARTHEST).all():
        raise InputError(UNREADABLE, file=path)
    return Mesh(vertices, triangles)


def _faces_more_ways(mesh: Mesh, most: int) -> bool:
    corners = mesh.vertices[mesh.triangles]
    areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1)
    normals = mesh.normals[areas > 0.1 * areas.mean()]  # a sliver's normal is mostly rounding
    for _ in range(most):
        if len(normals) == 0:
            break
        normals = normals[1:][normals[1:] @ normals[0] < _SAME_WAY]
    return len(normals) > 0


def _parse(content: bytes, path: Source, largest_file: int, most: int) -> tuple[Floats, Ints]:
    if is_zip(content):
        return read_3mf(unpack(content, path, largest_file), path, most)
    count = int.from_bytes(content[80:84], "little")
    if 0 <= len(content) - (84 + 50 * count) < 50:  # some programs pad the end
        return _soup(stl_corners(content, count))
    # Counting is many times quicker than reading.
    if max(content.count(b"endfacet"), content.count(b"\nf ")) > most:
        raise TooManyTrianglesError
    try:
        text = decode(content, path).text
    except InputError:
        raise InputError(f"this file is cut short or damaged; {UNREADABLE}", file=path) from None
    if re.search(r"^[ \t]*v[ \t]", text, re.MULTILINE):
        return _read_obj(text, path, most)
    return _read_ascii_stl(text, path)


def _read_ascii_stl(text: str, path: Source) -> tuple[Floats, Ints]:
    """trimesh fails on decimal commas, a missing last line, and keywords in the solid's name."""
    corners = _CORNER.findall(text.replace(",", "."))
    try:
        return _soup(np.array(corners, float).reshape(-1, 3))
    except ValueError:
        raise InputError(UNREADABLE, file=path) from None


def _soup(corners: Floats) -> tuple[Floats, Ints]:
    return corners, np.arange(len(corners), dtype=np.int64).reshape(-1, 3)


def _read_obj(text: str, path: Source, most: int) -> tuple[Floats, Ints]:
    """trimesh regroups an OBJ's faces by material and by shape, which would renumber them."""
    vertices: list[tuple[float, float, float]] = []
    triangles: list[tuple[int, int, int]] = []
    for number, line in enumerate(text.replace("\\\n", " ").split("\n"), 1):
        kind, *words = line.partition("#")[0].split() or [""]
        try:
            if kind == "v":
                x, y, z = (float(word.replace(",", ".")) for word in words[:3])
                vertices.append((x, y, z))
            elif kind == "f":
                given = [int(word.partition("/")[0]) for word in words]
                first, *rest = (n - 1 if n > 0 else len(vertices) + n for n in given)
                if len(rest) < 2 or not all(0 <= n < len(vertices) for n in (first, *rest)):
                    raise ValueError
                triangles += [(first, rest[i], rest[i + 1]) for i in range(len(rest) - 1)]
        except ValueError:
            message = f"{quoted(line)} is not a vertex or a face of known vertices: export it again"
            raise InputError(message, file=path, line=number) from None
        if len(triangles) > most:
            raise TooManyTrianglesError
    return np.array(vertices).reshape(-1, 3), np.array(triangles, np.int64).reshape(-1, 3)


def _one_solid(mesh: Mesh) -> Mesh:
    import trimesh

    if len(mesh.triangles) < 4:
        raise ValueError("this mesh is not closed: it has too few triangles to hold a volume")
    # About the origin, or a far-off die's volume would drown in rounding.
    body: Any = trimesh.Trimesh(mesh.vertices - mesh.vertices[0], mesh.triangles, process=False)
    _, uses = np.unique(body.edges_sorted, axis=0, return_counts=True)
    if open_edges := int((uses == 1).sum()):
        raise ValueError(
            f"this mesh is not closed: {open_edges} edges border holes. Repair it in your "
            "modelling program or slicer, and export it again"
        )
    if (uses > 2).any():
        raise ValueError("this mesh has doubled faces, or bodies that touch: export one solid")
    if body.body_count > 1:
        groups = trimesh.graph.connected_components(body.edges)
        inner = min((body.vertices[g] for g in groups), key=lambda v: np.ptp(v, axis=0).sum())
        if (inner.min(0) > body.bounds[0]).all() and (inner.max(0) < body.bounds[1]).all():
            raise ValueError("this mesh is hollow, with one body inside another: export it solid")
        raise ValueError(f"this mesh has {body.body_count} separate bodies: export the die alone")
    if body.euler_number != 2:
        raise ValueError("this mesh has a hole right through it: export a convex die")
    with np.errstate(all="ignore"):
        trimesh.repair.fix_normals(body)
        if not body.volume > 1e-6 * np.ptp(mesh.vertices, axis=0).max() ** 3:
            raise ValueError("this mesh is flat: export a solid die")
    return Mesh(mesh.vertices, np.array(body.faces))


def _check_size(mesh: Mesh) -> None:
    across = 2 * float(np.linalg.norm(mesh.vertices - mesh.vertices.mean(axis=0), axis=1).max())
    if SMALLEST <= across <= LARGEST:
        return
    advice = "Scale it"
    if SMALLEST <= across * 1000 <= LARGEST:
        advice = "It looks drawn in metres: scale it by 1000"
    elif SMALLEST <= across * 25.4 <= LARGEST:
        advice = "It looks drawn in inches or centimetres: scale it by 25.4 or 10"
    raise ValueError(
        f"this die is {float(f'{across:.2g}'):g} mm across, and fab takes {SMALLEST:g} to "
        f"{LARGEST:g} mm. {advice} in your slicer or CAD program, and export it in millimetres"
    )
