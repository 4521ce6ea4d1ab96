"""The triangles that a 3MF file builds. trimesh loses items that point into another model file."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.geometry.arrays import Floats, Ints

UNREADABLE = "fab finds no sound triangles here: export the die again as STL, OBJ or 3MF"

_MOST_PLACED = 2000  # objects, which also ends a ring of components that hold each other
_UNITS = {
    "micron": 1e-3, "millimeter": 1.0, "centimeter": 10.0,
    "inch": 25.4, "foot": 304.8, "meter": 1e3,
}  # fmt: skip
_PATH = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"
_USUAL_ROOT = "3d/3dmodel.model"
# Slicers keep cut-outs and modifiers as plain meshes, and say what they are in their own settings.
_NOT_SOLID = re.compile(
    rb'value="(?:NegativeVolume|ParameterModifier|Support(?:Enforcer|Blocker))"'
    rb'|subtype="(?:negative_part|modifier_part|support_(?:enforcer|blocker))"'
)


class TooManyTrianglesError(Exception):
    """A reader has stopped short, at its caller's limit."""


@dataclass(frozen=True)
class _Placement:
    part: str
    name: str
    matrix: Floats  # (4, 4), for points as rows


@dataclass
class _Object:
    vertices: list[tuple[float, ...]] = field(default_factory=list)
    triangles: list[tuple[int, ...]] = field(default_factory=list)
    components: list[_Placement] = field(default_factory=list)


@dataclass(frozen=True)
class _Part:
    """One model file."""

    objects: dict[str, _Object]
    items: list[_Placement]
    unit: float  # mm


def read_3mf(members: Mapping[str, bytes], path: Source, most: int) -> tuple[Floats, Ints]:
    """Every item of the build in its place, in mm, with at most `most` triangles in all."""
    from lxml import etree

    files = {_part_name(name): data for name, data in members.items()}
    if any(name.endswith((".stl", ".obj", ".3mf")) for name in files) and not any(
        name.endswith(".model") for name in files
    ):
        raise InputError("this is a zip archive: unpack it, and give one die's file", file=path)
    if any(_NOT_SOLID.search(data) for name, data in files.items() if name.endswith(".config")):
        raise InputError(
            "this slicer project holds cut-outs or modifiers, which only the slicer can apply: "
            "export the die from it as STL",
            file=path,
        )
    vertices, triangles, offset, count = [], [], 0, 0
    try:
        for found, matrix in _placed(files, path, most):
            count += len(found.triangles)
            if count > most:
                raise TooManyTrianglesError
            corners = np.array(found.triangles, np.int64)
            if not 0 <= corners.min() <= corners.max() < len(found.vertices):
                raise InputError(UNREADABLE, file=path)
            with np.errstate(all="ignore"):
                mirrored = np.linalg.det(matrix) < 0
                vertices.append(np.array(found.vertices) @ matrix[:3, :3] + matrix[3, :3])
            triangles.append(offset + (corners[:, ::-1] if mirrored else corners))
            offset += len(found.vertices)
        return np.concatenate(vertices), np.concatenate(triangles)
    except (etree.LxmlError, KeyError, ValueError, OverflowError):
        raise InputError(UNREADABLE, file=path) from None


def _placed(files: dict[str, bytes], path: Source, most: int) -> Iterator[tuple[_Object, Floats]]:
    """Each object that has triangles, as often as it is built, with its matrix."""
    root = _root(files)
    parts = {root: _read_part(root, files[root], most)}
    scale = np.diag([parts[root].unit] * 3 + [1])
    waiting = [(item, scale) for item in reversed(parts[root].items)]
    for _ in range(_MOST_PLACED):
        if not waiting:
            return
        placement, outer = waiting.pop()
        if placement.part not in parts:
            parts[placement.part] = _read_part(placement.part, files[placement.part], most)
        found = parts[placement.part].objects[placement.name]
        with np.errstate(all="ignore"):
            matrix = placement.matrix @ outer
        if found.triangles:
            yield found, matrix
        waiting += [(component, matrix) for component in found.components[:_MOST_PLACED][::-1]]
    raise InputError("this holds several bodies: export the die alone", file=path)


def _part_name(name: str) -> str:
    return name.strip("/").lower()


def _elements(content: bytes, *names: str) -> Iterator[tuple[str, Any]]:
    """The named elements, in any namespace, each as it closes."""
    from lxml import etree

    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(io.BytesIO(content), tag=tags, resolve_entities=False):
        yield element.tag.rpartition("}")[2], element
        # A million triangles would otherwise stay in memory as a tree.
        while element.getprevious() is not None and element.getparent() is not None:
            del element.getparent()[0]


def _root(files: dict[str, bytes]) -> str:
    if "_rels/.rels" in files:
        for _, link in _elements(files["_rels/.rels"], "Relationship"):
            if link.get("Type", "").endswith("/3dmodel"):
                return _part_name(link.attrib["Target"])
    return _USUAL_ROOT


def _read_part(part: str, content: bytes, most: int) -> _Part:
    items: list[_Placement] = []
    objects, found, unit = {}, _Object(), 1.0
    wanted = ("vertex", "triangle", "component", "object", "item", "model")
    for kind, element in _elements(content, *wanted):
        given = element.attrib
        if kind == "vertex":
            found.vertices.append((float(given["x"]), float(given["y"]), float(given["z"])))
        elif kind == "triangle":
            found.triangles.append((int(given["v1"]), int(given["v2"]), int(given["v3"])))
            if len(found.triangles) > most:
                raise TooManyTrianglesError
        elif kind == "object":
            objects[given["id"]], found = found, _Object()
        elif kind == "model":
            unit = _UNITS.get(given.get("unit"), 1.0)
        else:
            matrix = np.eye(4)
            if "transform" in given:
                matrix[:, :3] = np.array(given["transform"].split(), float).reshape(4, 3)
            placement = _Placement(_part_name(given.get(_PATH, part)), given["objectid"], matrix)
            (items if kind == "item" else found.components).append(placement)
    return _Part(objects, items, unit)
