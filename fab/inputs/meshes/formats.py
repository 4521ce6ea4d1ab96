"""Tells a model's format, and hands it to its reader. A zip archive may hold several models."""

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import numpy as np

from fab.core.errors import InputError
from fab.core.problem import Message, Problem
from fab.core.sources import Source, Upload
from fab.inputs.archives import is_zip, unpack
from fab.inputs.files import read_bytes
from fab.inputs.meshes import messages
from fab.inputs.meshes.model_file import ModelFile, TooManyTrianglesError
from fab.inputs.meshes.other_formats import SIGNATURE_BYTES, identify_by_content, identify_by_suffix
from fab.inputs.meshes.polygon_files import read_binary_ply, read_off
from fab.inputs.meshes.stl_obj import read_binary_stl, read_text_mesh
from fab.inputs.meshes.three_mf import read_3mf

MOST_MODELS = 100  # in one archive
MODEL_SUFFIXES = ("stl", "obj", "3mf", "glb", "gltf", "ply", "off", "dae", "xaml", "3dxml")

_LARGEST_COORDINATE = 1e9
# How each format but STL, OBJ and 3MF begins. An upload's name may say nothing.
_SIGNATURES = {
    "glb": rb"glTF",
    "gltf": rb'\s*\{\s*"(asset|accessors|scenes?|nodes|meshes|buffer|extensions)',
    "ply": rb"ply\s",
    "off": rb"\s*(#.*\n\s*)*C?N?OFF\s",
    "dae": rb"(?s).*<COLLADA",
}


@dataclass(frozen=True)
class Limits:
    """How large a model may be.

    Attributes:
        size: In bytes, packed or unpacked.
        too_many: The error for more triangles. It is given `most`.
    """

    size: int
    triangles: int
    too_many: Message


@dataclass(frozen=True)
class UnreadModel:
    """One model's bytes.

    Attributes:
        member: Its path in an archive of models, or empty if it came by itself.
        beside: That archive's files, by their paths from the model's folder.
    """

    file: Upload
    member: str = ""
    beside: Mapping[str, bytes] = field(default_factory=dict)

    def read(self, limits: Limits) -> ModelFile:
        """Return its triangles, neither welded nor repaired."""
        try:
            model = self._parse(limits)
        except TooManyTrianglesError:
            raise InputError(limits.too_many(most=limits.triangles)) from None
        mesh = model.mesh
        if len(mesh.triangles) > limits.triangles:
            raise InputError(limits.too_many(most=limits.triangles))
        if not len(mesh.triangles) or not (np.abs(mesh.vertices) < _LARGEST_COORDINATE).all():
            raise InputError(messages.UNREADABLE())
        return model

    def _parse(self, limits: Limits) -> ModelFile:
        content, suffix = self.file.content, _suffix(self.file.name)
        if is_zip(content) and suffix != "3dxml":
            return read_3mf(unpack(content, self.file, limits.size), limits.triangles)
        if model := read_binary_stl(content):
            return model
        if kind := _find_format(content, suffix):
            return self._parse_as(kind, limits.triangles)
        if problem := identify_by_content(content) or identify_by_suffix(suffix):
            raise InputError(problem)
        if model := read_text_mesh(content, self.file, limits.triangles):
            return model
        if suffix in ("", *MODEL_SUFFIXES):
            raise InputError(messages.CUT_SHORT())
        raise InputError(messages.UNKNOWN_FORMAT(suffix=f".{suffix}"))

    def _parse_as(self, kind: str, most: int) -> ModelFile:
        content = self.file.content
        if kind == "ply" and not re.search(rb"element face +[1-9]", content):
            raise InputError(messages.POINT_CLOUD(format="point cloud"))
        try:
            if kind == "off":
                return read_off(content, most)
            if kind == "ply" and b"format binary" in content[:SIGNATURE_BYTES]:
                return read_binary_ply(content, most)
        except (ValueError, LookupError, OverflowError, struct.error):
            raise InputError(messages.NOT_UNDERSTOOD(format=kind.upper())) from None
        from fab.inputs.meshes.scenes import read_scene

        return read_scene(content, kind, most, self.beside)


@contextmanager
def errors_in(path: Source) -> Iterator[None]:
    """Name this file in any InputError that is raised."""
    try:
        yield
    except InputError as error:
        raise InputError.of(problem.at(path) for problem in error.problems) from None


def list_models(path: Source, limits: Limits) -> list[UnreadModel]:
    """Return the file itself or, if it is an archive of models, each of those."""
    file = Upload(path.name, read_bytes(path, limits.size))
    if not is_zip(file.content) or _suffix(file.name) == "3dxml":
        return [UnreadModel(file)]
    if problem := identify_by_suffix(_suffix(file.name)):
        raise InputError(problem)
    members = unpack(file.content, path, limits.size)
    suffixes = set(map(_suffix, members))
    if "model" in suffixes:
        return [UnreadModel(file)]
    # A Mac adds a hidden file of the same suffix for each one that it packs.
    shown = (name for name in members if not PurePosixPath(name).name.startswith("."))
    names = sorted(name for name in shown if _suffix(name) in MODEL_SUFFIXES)
    if not names:
        raise InputError(messages.NO_MODELS().then(_describe_members(suffixes)))
    if len(names) > MOST_MODELS:
        raise InputError(messages.TOO_MANY_MODELS(most=MOST_MODELS))
    return [
        UnreadModel(Upload(name, members[name]), name, _list_beside(name, members))
        for name in names
    ]


def _describe_members(suffixes: set[str]) -> Problem | None:
    """Return a sentence on the file in an archive that is likeliest to be the die."""
    problem = identify_by_suffix(*suffixes)
    if problem and problem.kind in (messages.OTHER_FORMAT, messages.PROGRAM_FILE):
        return messages.HOLDS_OTHER_FORMAT(**problem.values)
    return None


def _list_beside(name: str, members: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = name.removesuffix(PurePosixPath(name).name)
    return {path.removeprefix(folder): data for path, data in members.items()}


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.removeprefix(".").lower()


def _find_format(content: bytes, suffix: str) -> str | None:
    """Return the format, if it is one that fab reads other than STL, OBJ and 3MF."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, content[:SIGNATURE_BYTES]):
            return kind
    return suffix if suffix in ("gltf", "dae", "xaml", "3dxml") else None
