"""Reads STL and OBJ files, with the triangles in the file's order, which numbers the faces.

trimesh's readers are not used. Each loses files that people really have (the functions say which),
and a file that is too large should be refused before trimesh has loaded.
"""

import re

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.geometry.arrays import Floats
from fab.geometry.mesh import STL_HEADER_SIZE, STL_TRIANGLE, Mesh
from fab.inputs.meshes import messages
from fab.inputs.meshes.model_file import ModelFile, TooManyTrianglesError
from fab.inputs.text import decode

_STL_VERTEX = re.compile(r"\bvertex" + r"\s+([-+.\d]\S*)" * 3, re.IGNORECASE)


def read_binary_stl(content: bytes) -> ModelFile | None:
    """Return the triangles, or None if the content is not as long as such a file says it is."""
    count = int.from_bytes(content[STL_HEADER_SIZE - 4 : STL_HEADER_SIZE], "little")
    # Some programs pad the end of a binary STL, which trimesh then takes for text.
    if (len(content) - STL_HEADER_SIZE) // STL_TRIANGLE.itemsize != count:
        return None
    records = np.frombuffer(content, STL_TRIANGLE, count, STL_HEADER_SIZE)
    with np.errstate(invalid="ignore"):  # a damaged file may hold signalling NaNs
        return ModelFile(_from_corners(records["corners"].reshape(-1, 3).astype(float)))


def read_text_mesh(content: bytes, path: Source, most: int) -> ModelFile | None:
    """Return the triangles of an OBJ or an ASCII STL file, or None if the content is not text."""
    # Counting is many times quicker than reading.
    if max(content.count(b"endfacet"), content.count(b"\nf ")) > most:
        raise TooManyTrianglesError
    try:
        text = decode(content, path).text
    except InputError:
        return None
    if re.search(r"^[ \t]*v[ \t]", text, re.MULTILINE):
        return _read_obj(text, most)
    solids = [solid for solid in text.split("endsolid") if _STL_VERTEX.search(solid)]
    return ModelFile.of(((_name_solid(solid), _read_ascii_stl(solid)) for solid in solids), most)


def _name_solid(text: str) -> str:
    found = re.search(r"^solid (.*)", text[:1000], re.MULTILINE)
    return found[1] if found else ""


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


def _read_obj(text: str, most: int) -> ModelFile:
    """Keep the faces in order. trimesh regroups them by material and shape, renumbering them."""
    vertices: list[tuple[float, float, float]] = []
    triangles: list[tuple[int, int, int]] = []
    # Where there are objects, a group is only a part of one.
    naming, names = "o" if re.search(r"^o ", text, re.MULTILINE) else "g", {0: ""}
    for number, line in enumerate(text.replace("\\\n", " ").split("\n"), 1):
        kind, *words = line.partition("#")[0].split() or [""]
        try:
            if kind == "v":
                x, y, z = (float(word.replace(",", ".")) for word in words[:3])
                vertices.append((x, y, z))
            elif kind == naming:
                names[len(triangles)] = " ".join(words)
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
    mesh = Mesh(np.array(vertices).reshape(-1, 3), np.array(triangles, np.int64).reshape(-1, 3))
    return ModelFile(mesh, names)
