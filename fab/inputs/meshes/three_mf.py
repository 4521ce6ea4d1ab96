"""Reads the triangles that a 3MF file builds.

trimesh's reader loses an item that points into another model file, and sets no limit on how often
components repeat each other.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh, concatenate
from fab.inputs.meshes import messages
from fab.inputs.meshes.model_file import ModelFile, TooManyTrianglesError, place_mesh

_MOST_OBJECTS = 2000  # it also ends a ring of components that hold each other
_MM_PER_UNIT = {
    "micron": 1e-3, "millimeter": 1.0, "centimeter": 10.0,
    "inch": 25.4, "foot": 304.8, "meter": 1e3,
}  # fmt: skip
_PATH_ATTRIBUTE = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"
_USUAL_ROOT = "3d/3dmodel.model"
# Slicers keep cut-outs and modifiers as plain meshes, and say what they are in their own settings.
_NOT_SOLID = re.compile(
    rb'value="(?:NegativeVolume|ParameterModifier|Support(?:Enforcer|Blocker))"'
    rb'|subtype="(?:negative_part|modifier_part|support_(?:enforcer|blocker))"'
)
_NOT_SOLID_IN_CURA = re.compile(rb'_mesh"[^<>]{0,100}>True<')
# Where PrusaSlicer, and Bambu Studio and OrcaSlicer, keep the names of objects.
_SLICER_SETTINGS = ("metadata/slic3r_pe_model.config", "metadata/model_settings.config")


@dataclass(frozen=True)
class _Placement:
    """An item or a component: the model file and id of an object, and where to put it."""

    part: str
    name: str
    matrix: Floats  # (4, 4), for points as rows


@dataclass
class _Object:
    name: str = ""
    vertices: list[tuple[float, ...]] = field(default_factory=list)
    triangles: list[tuple[int, ...]] = field(default_factory=list)
    components: list[_Placement] = field(default_factory=list)


@dataclass(frozen=True)
class _Part:
    """One model file in the archive."""

    objects: dict[str, _Object]
    items: list[_Placement]
    unit: float  # mm


def read_3mf(members: Mapping[str, bytes], most: int) -> ModelFile:
    """Return every item of the build in its place, in mm, with at most `most` triangles in all."""
    from lxml import etree

    files = {_part_name(name): data for name, data in members.items()}
    for name, data in files.items():
        pattern = {"config": _NOT_SOLID, "model": _NOT_SOLID_IN_CURA}.get(name.rpartition(".")[2])
        if pattern and pattern.search(data):
            raise InputError(messages.SLICER_MODIFIERS())
    if any(name.endswith(".gcode") for name in files) and not any(
        b"<triangle" in data for data in files.values()
    ):
        raise InputError(messages.SLICED(format="G-code"))
    try:
        with np.errstate(all="ignore"):  # a damaged transform may overflow
            return ModelFile.of(_place_items(files, most), most)
    except (etree.LxmlError, KeyError, ValueError, OverflowError):
        raise InputError(messages.UNREADABLE()) from None


def _place_items(files: dict[str, bytes], most: int) -> Iterator[tuple[str, Mesh]]:
    """Yield each item of the build, with its name, and all its components in their places."""
    root, names = _find_root(files), _read_slicer_names(files)
    parts = {root: _read_part(root, files[root], most)}
    scale = np.diag([parts[root].unit] * 3 + [1])
    visited = count = 0
    for item in parts[root].items:
        name, meshes, waiting = "", [], [(item, scale)]
        while waiting:
            placement, outer = waiting.pop()
            if placement.part not in parts:
                parts[placement.part] = _read_part(placement.part, files[placement.part], most)
            found = parts[placement.part].objects[placement.name]
            visited, count = visited + 1, count + len(found.triangles)
            if count > most:
                raise TooManyTrianglesError
            if visited > _MOST_OBJECTS:
                raise InputError(messages.TOO_MANY_OBJECTS(most=_MOST_OBJECTS))
            name = name or names.get(placement.name) or found.name
            matrix = placement.matrix @ outer
            if found.triangles:
                mesh = Mesh(np.array(found.vertices), np.array(found.triangles, np.int64))
                meshes.append(place_mesh(mesh, matrix))
            waiting += [(component, matrix) for component in found.components[:_MOST_OBJECTS][::-1]]
        if meshes:
            yield name, concatenate(meshes)


def _read_slicer_names(files: dict[str, bytes]) -> dict[str, str]:
    """Return the names that a slicer shows, by the objects' ids."""
    from lxml import etree

    # Names are no reason to refuse a project, so a fault in the settings is passed over.
    parser = etree.XMLParser(resolve_entities=False, recover=True)
    roots = (etree.fromstring(files[path], parser) for path in _SLICER_SETTINGS if files.get(path))
    return {
        entry.getparent().get("id"): entry.get("value", "")
        for root in roots
        if root is not None
        for entry in root.iterfind("object/metadata[@key='name']")
    }


def _part_name(name: str) -> str:
    return name.strip("/").lower()


def _iter_elements(content: bytes, *names: str) -> Iterator[tuple[str, Any]]:
    """Yield the named elements, in any namespace, each as it closes."""
    from lxml import etree

    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(io.BytesIO(content), tag=tags, resolve_entities=False):
        yield element.tag.rpartition("}")[2], element
        # A million triangles would otherwise stay in memory as a tree.
        while element.getprevious() is not None and element.getparent() is not None:
            del element.getparent()[0]


def _find_root(files: dict[str, bytes]) -> str:
    """Return the name of the model file that holds the build."""
    if "_rels/.rels" in files:
        for _, link in _iter_elements(files["_rels/.rels"], "Relationship"):
            if link.get("Type", "").endswith("/3dmodel"):
                return _part_name(link.attrib["Target"])
    return _USUAL_ROOT


def _read_part(part: str, content: bytes, most: int) -> _Part:
    items: list[_Placement] = []
    objects, found, unit = {}, _Object(), 1.0
    wanted = ("vertex", "triangle", "component", "object", "item", "model")
    for kind, element in _iter_elements(content, *wanted):
        given = element.attrib
        if kind == "vertex":
            found.vertices.append((float(given["x"]), float(given["y"]), float(given["z"])))
        elif kind == "triangle":
            found.triangles.append((int(given["v1"]), int(given["v2"]), int(given["v3"])))
            if len(found.triangles) > most:
                raise TooManyTrianglesError
        elif kind == "object":
            found.name = given.get("name", "")
            if given.get("type") in ("support", "solidsupport"):
                found = _Object()
            objects[given["id"]], found = found, _Object()
        elif kind == "model":
            unit = _MM_PER_UNIT.get(given.get("unit"), 1.0)
        else:
            matrix = np.eye(4)
            if "transform" in given:
                matrix[:, :3] = np.array(given["transform"].split(), float).reshape(4, 3)
            placement = _Placement(
                _part_name(given.get(_PATH_ATTRIBUTE, part)), given["objectid"], matrix
            )
            (items if kind == "item" else found.components).append(placement)
    return _Part(objects, items, unit)
