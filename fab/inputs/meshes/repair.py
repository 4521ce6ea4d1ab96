"""Makes closed shells of loose triangles: welds them, winds them one way and fills their holes.

trimesh holds the mesh and finds its edges. A half-edge is one side of one triangle: row `3t + k`
of `Trimesh.edges` is side `k` of triangle `t`. Where a step is written out here, its docstring
says what trimesh's own does wrong. Import this late: trimesh is slow to load.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import Any

import numpy as np
import trimesh
from scipy.spatial import KDTree

from fab.core.errors import InputError
from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import connected_components
from fab.geometry.mesh import Mesh
from fab.geometry.vectors import dot
from fab.inputs.meshes import messages

# With no handler at all, Python would print the warnings of trimesh beside our own message.
logging.getLogger("trimesh").addHandler(logging.NullHandler())

# Its cached properties have no types.
Trimesh = Any

_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class RepairedMesh:
    """A closed mesh, and how much of it had to be made up.

    Attributes:
        shells: (t,) the closed shell that each triangle belongs to, from 0.
        hole_shells: (h,) the shell of each hole that was filled.
        hole_areas: (h,)
        hole_depths: (h,) how far each hole's rim is from flat.
    """

    mesh: Mesh
    shells: Ints
    hole_shells: Ints
    hole_areas: Floats
    hole_depths: Floats


def repair_mesh(loose: Mesh) -> RepairedMesh:
    """Weld, wind and close the triangles. Raises InputError if the surface has no inside."""
    body = _remove_duplicates(loose)
    if (count_edge_uses(body) == 1).any():
        body = _remove_duplicates(as_mesh(weld(as_mesh(body))))
    body, areas, depths = _fill_holes(unify_winding(body))
    mesh, shells = as_mesh(body), _label_shells(body)
    # The middles of the holes are the last vertices, and the last corners of their triangles.
    shell_at = np.zeros(len(mesh.vertices), np.int64)
    shell_at[mesh.triangles[:, 2]] = shells
    return RepairedMesh(mesh, shells, shell_at[len(shell_at) - len(areas) :], areas, depths)


def as_mesh(body: Trimesh) -> Mesh:
    return Mesh(np.asarray(body.vertices), np.asarray(body.faces))


def count_edge_uses(body: Trimesh) -> Ints:
    """Return how many triangles meet at each of `edges_unique`: 2 on a plain closed surface."""
    return np.bincount(body.edges_unique_inverse)


def weld(mesh: Mesh) -> Trimesh:
    """Merge the vertices that only rounding keeps apart. Triangles keep their order.

    `Trimesh.merge_vertices` rounds to a grid, which parts two that straddle one of its lines.
    """
    points, corners = np.unique(mesh.vertices[mesh.triangles.ravel()], axis=0, return_inverse=True)
    rounding = 1e-6 * np.ptp(points, axis=0).max() + 2e-7 * np.abs(points).max()
    # The nearest few, not all pairs: a damaged file may pile every vertex in one place.
    _, near = KDTree(points).query(points, k=8, distance_upper_bound=rounding)
    rows, columns = np.nonzero(near < len(points))
    groups = connected_components(len(points), rows, near[rows, columns])[corners.ravel()]
    _, first, inverse = np.unique(groups, return_index=True, return_inverse=True)
    triangles = np.argsort(np.argsort(first))[inverse].reshape(-1, 3)
    return _make_body(points[corners.ravel()[np.sort(first)]], _drop_collapsed(triangles))


def unify_winding(body: Trimesh) -> Trimesh:
    """Wind each patch of surface the way that most of its area is wound.

    `trimesh.repair.fix_winding` follows one triangle, so a flipped one can turn a hollow into a
    solid. It also takes over a minute for a million triangles.
    """
    if not _edge_surplus(body)[count_edge_uses(body) == 2].any():
        return body
    count, direction = len(body.faces), _edge_directions(body)
    first, second = trimesh.grouping.group_rows(body.edges_sorted, require_count=2).T
    # Node t is triangle t as it is, and node count + t is the same turned over.
    one = first // 3
    other = second // 3 + count * (direction[first] == direction[second])
    twins = np.concatenate([other, (other + count) % (2 * count)])
    groups = connected_components(2 * count, np.concatenate([one, one + count]), twins)
    kept, turned = groups[:count], groups[count:]
    if (kept == turned).any():
        raise InputError(messages.TWISTED())
    votes = np.bincount(kept, body.area_faces, groups.max() + 1)
    turn = (votes[turned] > votes[kept]) | ((votes[turned] == votes[kept]) & (turned < kept))
    return _make_body(body.vertices, np.where(turn[:, None], body.faces[:, ::-1], body.faces))


def _make_body(vertices: Floats, triangles: Ints) -> Trimesh:
    return trimesh.Trimesh(vertices, triangles, process=False)


def _drop_collapsed(triangles: Ints) -> Ints:
    """Return the triangles whose three corners differ."""
    return np.asarray(triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)])


def _edge_directions(body: Trimesh) -> Ints:
    """Return 1 for each half-edge that runs to a higher-numbered vertex, and -1 for the others."""
    return np.where(body.edges[:, 0] < body.edges[:, 1], 1, -1)


def _edge_surplus(body: Trimesh) -> Ints:
    """Return how many more half-edges run up each edge than down it: 0 on a closed surface."""
    return np.bincount(body.edges_unique_inverse, _edge_directions(body)).astype(np.int64)


def _unique_rows(rows: Floats) -> tuple[Ints, Ints]:
    """Return the index of each different row's first use, and each row's place among those.

    Sorting a 64-bit hash takes well under half the time of `Trimesh.merge_vertices`.
    """
    keys = np.zeros(len(rows), np.uint64)
    for column in np.ascontiguousarray(rows).view(np.uint64).T:
        keys ^= column
        for _ in range(2):
            keys = (keys ^ (keys >> np.uint64(32))) * _HASH_MULTIPLIER
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, places


def _remove_duplicates(mesh: Mesh) -> Trimesh:
    """Merge equal vertices, and drop collapsed triangles and repeated ones.

    `Trimesh.unique_faces` would also drop one of two that lie back to back, where bodies touch.
    """
    firsts, places = _unique_rows(mesh.vertices + 0.0)  # -0.0 + 0.0 is 0.0
    triangles = _drop_collapsed(places[mesh.triangles])
    if not len(triangles):
        raise InputError(messages.FLAT())
    from_lowest = (triangles.argmin(axis=1)[:, None] + np.arange(3)) % 3
    kept, _ = trimesh.grouping.unique_rows(np.take_along_axis(triangles, from_lowest, axis=1))
    return _make_body(mesh.vertices[firsts], triangles[np.sort(kept)])


def _fill_holes(body: Trimesh) -> tuple[Trimesh, Floats, Floats]:
    """Close each hole with a fan of triangles about its middle.

    `trimesh.repair.fill_holes` misses a rim that runs along an edge where bodies touch, and does
    not say how much it made up.

    Returns:
        The closed mesh, each hole's area, and how far each hole's rim is from flat.
    """
    surplus = _edge_surplus(body)
    if not surplus.any():
        return body, np.zeros(0), np.zeros(0)
    vertices = np.asarray(body.vertices)
    rims = np.where(surplus[:, None] > 0, body.edges_unique[:, ::-1], body.edges_unique)
    rims = np.repeat(rims, np.abs(surplus), axis=0)
    # In an order of our own, so that results do not hang on trimesh's version.
    start, end = rims[np.lexsort((rims.max(axis=1), rims.min(axis=1)))].T
    hole = np.unique(connected_components(len(vertices), start, end)[start], return_inverse=True)[1]
    middles, vectors = np.zeros((2, hole.max() + 1, 3))
    np.add.at(middles, hole, vertices[start] / np.bincount(hole)[hole, None])
    spokes = vertices[start] - middles[hole]
    np.add.at(vectors, hole, np.cross(spokes, vertices[end] - middles[hole]) / 2)
    areas, depths = np.linalg.norm(vectors, axis=1), np.zeros(len(middles))
    np.maximum.at(depths, hole, np.abs(dot(spokes, vectors[hole])) / areas[hole].clip(1e-300))
    fans = np.column_stack([start, end, len(vertices) + hole])
    return _make_body(np.vstack([vertices, middles]), np.vstack([body.faces, fans])), areas, depths


def _label_shells(body: Trimesh) -> Ints:
    """Return each triangle's shell. Two that touch along an edge stay apart, if each is closed.

    `Trimesh.split` cuts at every edge of over two triangles, which would leave open pieces.
    """
    count, edge_of = len(body.faces), body.edges_unique_inverse
    patches = connected_components(count, *body.face_adjacency.T)
    crowded = np.flatnonzero(count_edge_uses(body)[edge_of] > 2)
    meetings, meeting = np.unique(
        edge_of[crowded] * count + patches[crowded // 3], return_inverse=True
    )
    is_open = np.bincount(meeting, _edge_directions(body)[crowded]) != 0
    edge, patch = np.divmod(meetings[is_open], count)
    same_edge = edge[1:] == edge[:-1]
    return connected_components(patches.max() + 1, patch[1:][same_edge], patch[:-1][same_edge])[
        patches
    ]
