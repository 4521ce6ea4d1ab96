"""Solids whose faces are all alike and lie in parallel pairs, with their farthest corners at 1.

People count rolls against prints of these, so no corner and no face may ever change its place.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass

import numpy as np

from fab.core.wording import N_, _
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.geometry.vectors import normalise

# Rounding hides the last bits of a sine, which differ between machines.
_DECIMALS = 9
_TOLERANCE = 1e-6

# By their faces: the name, the fold of the symmetry (4 as a cube's, 5 as a dodecahedron's), and
# how far a face's normal stands from each of its three mirrors, in Wythoff's construction.
_PLATONIC_AND_CATALAN = {
    6: (N_("a cube"), 4, (0, 0, 1)),
    8: (N_("an octahedron of 8 triangles"), 4, (1, 0, 0)),
    12: (N_("a dodecahedron of 12 pentagons"), 5, (0, 0, 1)),
    20: (N_("an icosahedron of 20 triangles"), 5, (1, 0, 0)),
    24: (N_("a deltoidal icositetrahedron of 24 kites"), 4, (1, 0, 1)),
    30: (N_("a rhombic triacontahedron of 30 diamonds"), 5, (0, 1, 0)),
    48: (N_("a disdyakis dodecahedron of 48 triangles"), 4, (1, 1, 1)),
    60: (N_("a deltoidal hexecontahedron of 60 kites"), 5, (1, 0, 1)),
}


@dataclass(frozen=True, eq=False)
class Isohedron:
    """A solid whose faces are all alike."""

    corners: Floats  # (c, 3)
    faces: list[list[int]]  # each face's corners, anticlockwise from outside

    @property
    def normals(self) -> Floats:
        a, b, c = self.corners[np.array(self.faces)[:, :3].T]
        return normalise(np.cross(b - a, c - a))

    def to_shape(self, order: Ints, radius: float) -> Shape:
        """Return it with its faces in this order, and its farthest corners at `radius` mm."""
        rings = (self.faces[face] for face in order)
        fans = [(first, *edge) for first, *rest in rings for edge in itertools.pairwise(rest)]
        return Shape.from_mesh(self.corners * radius, fans)


def isohedron(faces: int) -> Isohedron:
    """Return the roundest solid with an even number of faces, from 6 up.

    Where there is no Platonic or Catalan solid, it has two tips. Its corners then lie on one
    sphere, which leaves the most room on a face, and makes the die as long as it is wide.
    """
    if faces in _PLATONIC_AND_CATALAN:
        corners, rings = _wythoff(*_PLATONIC_AND_CATALAN[faces][1:])
    elif faces % 4:
        corners, rings = _trapezohedron(faces // 2)
    else:
        corners, rings = _bipyramid(faces // 2)
    return Isohedron(np.round(corners, _DECIMALS) + 0.0, rings)  # adding 0 turns -0 into 0


def isohedron_name(faces: int) -> str:
    """Return what people call `isohedron(faces)`, such as "a cube", in the language in use."""
    if faces in _PLATONIC_AND_CATALAN:
        return _(_PLATONIC_AND_CATALAN[faces][0])
    if faces % 4:
        return _("a trapezohedron of {faces} kites", faces=faces)
    return _("a bipyramid of {faces} triangles", faces=faces)


def _bipyramid(around: int) -> tuple[Floats, list[list[int]]]:
    top, bottom = around, around + 1
    rim = [(k, (k + 1) % around) for k in range(around)]
    faces = [[top, a, b] for a, b in rim] + [[bottom, b, a] for a, b in rim]
    return _rim_and_tips(around, 0.0), faces


def _trapezohedron(around: int) -> tuple[Floats, list[list[int]]]:
    count = 2 * around
    top, bottom = count, count + 1
    rim = [[k, (k + 1) % count, (k + 2) % count] for k in range(count)]
    faces = [[top, *three] for three in rim[::2]] + [[bottom, *three[::-1]] for three in rim[1::2]]
    flat_kites = math.tan(math.pi / count) ** 2
    return _rim_and_tips(count, flat_kites), faces


def _rim_and_tips(count: int, zigzag: float) -> Floats:
    """Return corners around the equator, by turns `zigzag` above and below, then the poles."""
    angles, radius = 2 * np.pi * np.arange(count) / count, math.sqrt(1 - zigzag**2)
    rim = radius * np.cos(angles), radius * np.sin(angles), np.resize([zigzag, -zigzag], count)
    return np.vstack([np.column_stack(rim), (0, 0, 1), (0, 0, -1)])


def _wythoff(fold: int, distances: tuple[int, int, int]) -> tuple[Floats, list[list[int]]]:
    """Return the corners and faces of the solid that one face makes between three mirrors.

    This is the dual of Wythoff's construction (1918). The corners lie where mirrors cross.
    """
    cosine = math.cos(math.pi / fold)
    mirrors = np.array([(1, 0, 0), (-cosine, math.sqrt(0.75 - cosine**2), -0.5), (0, 0, 1)])
    crossings = np.linalg.inv(mirrors).T
    normals = _orbit(np.array(distances) @ crossings, mirrors)
    axes = np.vstack([_orbit(crossing, mirrors) for crossing in crossings])
    points = axes / (axes @ normals.T).max(axis=1, keepdims=True)
    touching = points @ normals.T > 1 - _TOLERANCE
    is_corner = touching.sum(axis=1) >= 3
    corners = points[is_corner] / np.linalg.norm(points, axis=1).max()
    faces = []
    for normal, on_face in zip(normals, touching[is_corner].T, strict=True):
        ring = np.flatnonzero(on_face)
        spokes = corners[ring] - corners[ring].mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0])
        faces.append(ring[np.argsort((angles + _TOLERANCE) % (2 * np.pi))].tolist())
    return corners, faces


def _orbit(direction: Floats, mirrors: Floats) -> Floats:
    """Return a unit vector and all its reflections, in the order that they are reached."""
    found = [normalise(direction)]
    for point in found:
        for image in point - 2 * (mirrors @ point)[:, None] * mirrors:
            if (np.array(found) @ image).max() < 1 - _TOLERANCE:
                found.append(image)
    return np.array(found)
