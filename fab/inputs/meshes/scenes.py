"""Reads the formats that trimesh reads well: glTF, ASCII PLY, COLLADA, XAML and 3DXML.

trimesh is given bytes and no folder, so it cannot open a file or a link that a model names.
"""

from __future__ import annotations

import io
import json
import logging
import warnings
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh

from fab.core.errors import InputError
from fab.core.wording import N_, _
from fab.geometry.mesh import Mesh
from fab.inputs.meshes import messages
from fab.inputs.meshes.model_file import ModelFile, TooManyTrianglesError, place_mesh

logging.getLogger("trimesh").addHandler(logging.NullHandler())

_GLB_JSON_START = 20  # bytes, of which the last four give the JSON's length
# trimesh passes over these, and would give a wrong shape, size or number of parts.
_UNREAD_EXTENSIONS = {
    "KHR_draco_mesh_compression": N_("Draco compression"),
    "EXT_meshopt_compression": N_("meshopt compression"),
    "KHR_meshopt_compression": N_("meshopt compression"),
    "KHR_mesh_quantization": N_("quantisation"),
    "EXT_mesh_gpu_instancing": N_("GPU instancing"),
}


def read_scene(content: bytes, kind: str, most: int, beside: Mapping[str, bytes]) -> ModelFile:
    """Return every instance of every mesh in its place, in mm.

    Args:
        kind: The format's usual suffix.
        most: The limit on the triangles.
        beside: The files that came in one archive with it, by their paths from its folder.
    """
    try:
        buffers = _check_gltf(content, kind, most, beside) if kind in ("glb", "gltf") else {}
        with warnings.catch_warnings(action="ignore"):
            scene = trimesh.load_scene(
                io.BytesIO(content),
                kind,
                resolver=trimesh.resolvers.ZipResolver(buffers),
                process=False,
                skip_materials=True,
                merge_primitives=True,
            )
            return ModelFile.of(_place_instances(scene, kind), most)
    except (InputError, TooManyTrianglesError):
        raise
    except Exception:  # trimesh's readers raise whatever they run into
        raise InputError(messages.NOT_UNDERSTOOD(format=kind.upper())) from None


def _check_gltf(
    content: bytes, kind: str, most: int, beside: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Refuse what trimesh would misread. Return the buffers that are not embedded, by name."""
    if kind == "glb":
        length = int.from_bytes(content[_GLB_JSON_START - 8 : _GLB_JSON_START - 4], "little")
        content = content[_GLB_JSON_START : _GLB_JSON_START + length]
    header = json.loads(content)
    for extension in (*header.get("extensionsUsed", ()), *header.get("extensionsRequired", ())):
        if extension in _UNREAD_EXTENSIONS:
            raise InputError(messages.GLTF_EXTENSION(feature=_(_UNREAD_EXTENSIONS[extension])))
    if any(accessor["count"] > 3 * most for accessor in header.get("accessors", ())):
        raise TooManyTrianglesError
    links = [buffer.get("uri", "data:") for buffer in header.get("buffers", ())]
    links = [link for link in links if not link.startswith("data:")]
    for link in links:
        if unquote(link) not in beside:
            raise InputError(messages.SEPARATE_BUFFER(name=link))
    return {link: beside[unquote(link)] for link in links}


def _place_instances(scene: Any, kind: str) -> Iterator[tuple[str, Mesh]]:
    """Yield each instance with its name, in the order of the file's meshes."""
    shapes = scene.geometry
    order = {name: place for place, name in enumerate(shapes)}
    nodes = scene.graph.nodes_geometry
    for node in sorted(nodes, key=lambda node: (order[scene.graph[node][1]], str(node))):
        matrix, shape_name = scene.graph[node]
        shape = shapes[shape_name]
        if not isinstance(shape, trimesh.Trimesh) or not len(shape.faces):
            continue
        # A glTF mesh's own notes may name another unit, which no other program heeds.
        unit = "meters" if kind in ("glb", "gltf", "xaml") else shape.units or "mm"
        scale = trimesh.units.unit_conversion(unit, "mm")
        mesh = Mesh(np.asarray(shape.vertices), np.asarray(shape.faces))
        # trimesh calls a node that has no name by its number.
        name = shape_name if str(node).isdecimal() else str(node)
        yield name, place_mesh(mesh, matrix.T @ np.diag([scale, scale, scale, 1]))
