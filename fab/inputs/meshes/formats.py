"""Reads the triangles of an STL, OBJ or 3MF file, in the file's order, which numbers the faces.

trimesh's readers are not used. Each loses files that people really have (the functions say which),
and a file that is too large should be refused before trimesh has loaded.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from fab.core.errors import InputError
from fab.core.problem import Message
from fab.core.sources import Source
from fab.geometry.arrays import Floats
from fab.geometry.mesh import STL_HEADER_SIZE, STL_TRIANGLE, Mesh
from fab.inputs.archives import is_zip, unpack
from fab.inputs.files import read_bytes
from fab.inputs.meshes import messages
from fab.inputs.meshes.three_mf import TooManyTrianglesError, read_3mf
from fab.inputs.text import decode

_LARGEST_COORDINATE = 1e9
_STL_VERTEX = re.compile(r"\bvertex" + r"\s+([-+.\d]\S*)" * 3, re.IGNORECASE)


@contextmanager
def errors_in(path: Source) -> Iterator[None]:
    """Name this file in any InputError that is raised."""
    try:
        yield
    except InputError as error:
        raise InputError.of(problem.at(path) for problem in error.problems) from None


def read_triangles(path: Source, most_bytes: int, most: int, too_many: Message) -> Mesh:
    """Return a file's triangles, neither welded nor repaired.

    Args:
        most_bytes: The limit on the file, packed or unpacked.
        most: The limit on the triangles.
        too_many: The error for more than that. It is given `most`.
    """
    try:
        mesh = _parse(read_bytes(path, most_bytes), path, most_bytes, most)
    except TooManyTrianglesError:
        raise InputError(too_many(most=most)) from None
    if len(mesh.triangles) > most:
        raise InputError(too_many(most=most))
    if not len(mesh.triangles) or not (np.abs(mesh.vertices) < _LARGEST_COORDINATE).all():
        raise InputError(messages.UNREADABLE())
    return mesh


def _parse(content: bytes, path: Source, most_bytes: int, most: int) -> Mesh:
    """Tell the format by the content, since an upload's name may say nothing."""
    if is_zip(content):
        return read_3mf(unpack(content, path, most_bytes), most)
    count = int.from_bytes(content[STL_HEADER_SIZE - 4 : STL_HEADER_SIZE], "little")
    # Some programs pad the end of a binary STL, which trimesh then takes for text.
    if (len(content) - STL_HEADER_SIZE) // STL_TRIANGLE.itemsize == count:
        records = np.frombuffer(content, STL_TRIANGLE, count, STL_HEADER_SIZE)
        with np.errstate(invalid="ignore"):  # a damaged file may hold signalling NaNs
            return _from_corners(records["corners"].reshape(-1, 3).astype(float))
    # Counting is many times quicker than reading.
    if max(content.count(b"endfacet"), content.count(b"\nf ")) > most:
        raise TooManyTrianglesError
    try:
        text = decode(content, path).text
    except InputError:
        raise InputError(messages.CUT_SHORT()) from None
    if re.search(r"^[ \t]*v[ \t]", text, re.MULTILINE):
        return _read_obj(text, most)
    return _read_ascii_stl(text)


def _from_corners(corners: Floats) -> Mesh:
    """Make a triangle of each three corners in turn."""
    return Mesh(corners, np.arange(len(corners), dtype=np.int64).reshape(-1, 3))


def _read_ascii_stl(text: str) -> Mesh:
    """Read it even with decimal commas, no last line or a keyword in its name, unlike trimesh."""
    corners = _STL_VERTEX.findall(text.replace(",", "."))
    try:
        return _from_corners(np.array(corners, float).reshape(-1, 3))
    except ValueError:
        raise InputError(messages.UNREADABLE()) from None


def _read_obj(text: str, most: int) -> Mesh:
    """Keep the faces in order. trimesh regroups them by material and shape, renumbering them."""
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
            raise InputError(messages.BAD_OBJ_LINE(text=line), line=number) from None
        if len(triangles) > most:
            raise TooManyTrianglesError
    return Mesh(np.array(vertices).reshape(-1, 3), np.array(triangles, np.int64).reshape(-1, 3))
