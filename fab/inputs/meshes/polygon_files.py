"""Reads OFF and binary PLY files, whose faces may have any number of corners.

trimesh fails on an OFF face of over four corners, as a d12 has, and on a binary PLY file whose
faces differ in their number of corners.
"""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh
from fab.inputs.meshes.model_file import ModelFile, TooManyTrianglesError, place_mesh

# PLY's types as `struct` and numpy write them.
_PLY_TYPES = {
    "char": "b", "uchar": "B", "short": "h", "ushort": "H",
    "int": "i", "uint": "I", "float": "f", "double": "d",
    "int8": "b", "uint8": "B", "int16": "h", "uint16": "H",
    "int32": "i", "uint32": "I", "float32": "f", "float64": "d",
}  # fmt: skip


def read_off(content: bytes, most: int) -> ModelFile:
    """Return the faces in order. Raises ValueError or LookupError for a faulty file."""
    text = re.sub(rb"#.*", b"", content).partition(b"OFF")[2]
    counts, *lines = filter(bytes.strip, text.splitlines())
    vertex_count, face_count = map(int, counts.split()[:2])
    if face_count > most:
        raise TooManyTrianglesError
    vertices = np.array([line.split()[:3] for line in lines[:vertex_count]], float)
    rows = (lines[vertex_count + n].split() for n in range(face_count))
    return _triangulate(vertices, ([*map(int, row[1 : 1 + int(row[0])])] for row in rows), most)


def read_binary_ply(content: bytes, most: int) -> ModelFile:
    """Return the faces in order. Raises ValueError, LookupError or struct.error if it is faulty."""
    header, body = re.split(rb"end_header\r?\n", content, maxsplit=1)
    order = ">" if b"binary_big_endian" in header else "<"
    elements = header.decode("latin-1").split("\nelement ")[1:]
    if [element.split()[0] for element in elements[:2]] != ["vertex", "face"]:
        raise ValueError
    vertex_count, face_count = (int(element.split()[1]) for element in elements[:2])
    if face_count > most:
        raise TooManyTrianglesError
    vertex_fields, face_fields = (
        [line.split() for line in re.findall(r"^property (.*)", element, re.MULTILINE)]
        for element in elements[:2]
    )
    record = np.dtype([(name, order + _PLY_TYPES[kind]) for kind, name in vertex_fields])
    records = np.frombuffer(body, record, vertex_count)
    vertices = np.column_stack([records[axis] for axis in "xyz"]).astype(float)
    faces = _iter_ply_faces(body[records.nbytes :], face_count, face_fields, order)
    return _triangulate(vertices, faces, most)


def _iter_ply_faces(
    body: bytes, count: int, fields: list[list[str]], order: str
) -> Iterator[Sequence[int]]:
    offset = 0
    for _ in range(count):
        for *kinds, name in fields:
            length = 1
            if kinds[0] == "list":
                layout = order + _PLY_TYPES[kinds[1]]
                (length,) = struct.unpack_from(layout, body, offset)
                offset += struct.calcsize(layout)
            layout = f"{order}{length}{_PLY_TYPES[kinds[-1]]}"
            if name in ("vertex_indices", "vertex_index"):
                yield struct.unpack_from(layout, body, offset)
            offset += struct.calcsize(layout)


def _triangulate(vertices: Floats, faces: Iterable[Sequence[int]], most: int) -> ModelFile:
    """Make a fan of triangles of each face."""
    triangles: list[tuple[int, int, int]] = []
    for face in faces:
        triangles += [(face[0], face[n], face[n + 1]) for n in range(1, len(face) - 1)]
        if len(triangles) > most:
            raise TooManyTrianglesError
    return ModelFile(place_mesh(Mesh(vertices, np.array(triangles, np.int64)), np.eye(4)))
