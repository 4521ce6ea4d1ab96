"""Meshes like those that people download, made here: rounded, pipped, bored and hollow."""

from __future__ import annotations

import itertools

import numpy as np
from manifold3d import Manifold, OpType

from fab.core.sources import Upload
from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh, stl_bytes

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: list(itertools.product((-1, 1), repeat=2)),
    5: [(0, 0), *itertools.product((-1, 1), repeat=2)],
    6: list(itertools.product((-1, 1), (-1, 0, 1))),
}


def mesh_of(solid: Manifold) -> Mesh:
    made = solid.to_mesh64()
    return Mesh(np.array(made.vert_properties)[:, :3], np.array(made.tri_verts, np.int64))


def stl(*parts: Manifold | Mesh) -> Upload:
    """One file that holds each part's triangles as they are."""
    meshes = [part if isinstance(part, Mesh) else mesh_of(part) for part in parts]
    corners = np.concatenate([mesh.vertices[mesh.triangles.ravel()] for mesh in meshes])
    return Upload("die.stl", stl_bytes(Mesh(corners, np.arange(len(corners)).reshape(-1, 3))))


def inside_out(solid: Manifold) -> Mesh:
    mesh = mesh_of(solid)
    return Mesh(mesh.vertices, mesh.triangles[:, ::-1])


def box(x: float = 16, y: float = 16, z: float = 16) -> Manifold:
    return Manifold.cube((x, y, z), True)


def rounded(corners: Floats, radius: float, segments: int) -> Manifold:
    """The hull of a ball on each corner."""
    ball = Manifold.sphere(radius, segments)
    return Manifold.batch_hull([ball.translate(corner) for corner in corners])


def rounded_box(sides: tuple[float, float, float], radius: float, segments: int) -> Manifold:
    signs = np.array(list(itertools.product((-1, 1), repeat=3)))
    return rounded(signs * (np.array(sides) / 2 - radius), radius, segments)


def ball_cut_cube(segments: int) -> Manifold:
    """A 16 mm cube with its corners turned off, as most board games have."""
    return box() ^ Manifold.sphere(11.5, segments)


def icosahedron(radius: float = 12) -> Floats:
    golden = (1 + 5**0.5) / 2
    signs = itertools.product((-1, 1), repeat=2)
    corners = np.array([np.roll((0, a, b * golden), turn) for a, b in signs for turn in range(3)])
    return corners * radius / np.hypot(1, golden)


def pipped(blank: Manifold, segments: int = 16, radius: float = 1.5) -> Manifold:
    """A 16 mm blank with a half ball drilled out for each pip. The one faces +x, the six -x."""
    ball, pips = Manifold.sphere(radius, segments), []
    for number, spots in _PIPS.items():
        axis, side = (number - 1, 8) if number <= 3 else (6 - number, -8)
        pips += [ball.translate(np.roll((side, 3.8 * u, 3.8 * v), axis)) for u, v in spots]
    return blank - Manifold.batch_boolean(pips, OpType.Add)


def bored_cube(segments: int = 48) -> Manifold:
    """A 16 mm cube with an 8 mm bore right through along z, 3 mm off centre toward +x."""
    return box() - Manifold.cylinder(20, 4, 4, segments, True).translate((3, 0, 0))
