"""From loose triangles to closed shells: welded, wound one way, with their holes filled."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import joined
from fab.geometry.mesh import Mesh, welded

_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Mended:
    """A closed mesh, and how much of it had to be made up.

    shells: (t,) the closed shell that each triangle belongs to, from 0.
    hole_share: the holes' area, as a share of the whole surface.
    doubt: the volume that another way of filling the holes might add or take away.
    """

    mesh: Mesh
    shells: Ints
    holes: int
    hole_share: float
    doubt: float


class _Edges:
    """The three sides of every triangle, and the edge that each lies along."""

    def __init__(self, mesh: Mesh) -> None:
        start, end = mesh.triangles.ravel(), np.roll(mesh.triangles, -1, axis=1).ravel()
        keys = np.minimum(start, end) * len(mesh.vertices) + np.maximum(start, end)
        self.order = np.argsort(keys, kind="stable")
        fresh = np.diff(keys[self.order], prepend=-1) != 0
        self.firsts = np.flatnonzero(fresh)
        self.uses = np.diff(self.firsts, append=len(keys))
        self.of_side = np.empty_like(keys)
        self.of_side[self.order] = np.cumsum(fresh) - 1
        self.ends = np.column_stack(np.divmod(keys[self.order[self.firsts]], len(mesh.vertices)))
        self.way = np.where(start < end, 1, -1)

    @property
    def pairs(self) -> tuple[Ints, Ints]:
        """The two sides at each edge that has just two."""
        firsts = self.firsts[self.uses == 2]
        return self.order[firsts], self.order[firsts + 1]

    @property
    def surplus(self) -> Ints:
        """How many more sides run up each edge than down it: all 0 on a closed mesh."""
        return np.add.reduceat(self.way[self.order], self.firsts)


def mend(soup: Mesh) -> Mended:
    """Raises ValueError if the surface has no inside and outside."""
    mesh = _without_repeats(soup)
    edges = _Edges(mesh)
    if (edges.uses == 1).any():
        mesh = _without_repeats(welded(mesh.vertices, mesh.triangles))
        edges = _Edges(mesh)
    first, second = edges.pairs
    if (edges.way[first] == edges.way[second]).any():
        mesh = _wound_alike(mesh, edges)
        edges = _Edges(mesh)
    holes, hole_area, doubt = 0, 0.0, 0.0
    if edges.surplus.any():
        mesh, areas, depths = _filled(mesh, edges)
        holes, hole_area, doubt = len(areas), float(areas.sum()), float(areas @ depths)
        edges = _Edges(mesh)
    hole_share = hole_area / float(_areas(mesh).sum()) if hole_area else 0.0
    return Mended(mesh, _shells(len(mesh.triangles), edges), holes, hole_share, doubt)


def _areas(mesh: Mesh) -> Floats:
    a, b, c = mesh.vertices[mesh.triangles.T]
    return np.asarray(np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2)


def _distinct(rows: Floats | Ints) -> tuple[Ints, Ints]:
    """The first of each different row, and each row's place among those.

    Sorting a 64-bit hash is many times quicker than sorting rows.
    """
    keys = np.zeros(len(rows), np.uint64)
    for column in np.ascontiguousarray(rows).view(np.uint64).T:
        keys ^= column
        for _ in range(2):
            keys = (keys ^ (keys >> np.uint64(32))) * _MIXER
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, places


def _without_repeats(mesh: Mesh) -> Mesh:
    """Equal vertices made one, and no triangle twice or with two corners the same."""
    firsts, places = _distinct(mesh.vertices + 0.0)  # -0.0 + 0.0 is 0.0
    triangles = places[mesh.triangles]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    if not len(triangles):
        raise ValueError("this mesh is flat: export a solid die")
    from_lowest = (triangles.argmin(axis=1)[:, None] + np.arange(3)) % 3
    kept, _ = _distinct(np.take_along_axis(triangles, from_lowest, axis=1))
    return Mesh(mesh.vertices[firsts], triangles[np.sort(kept)])


def _wound_alike(mesh: Mesh, edges: _Edges) -> Mesh:
    """Each patch of surface wound the way that most of its area is."""
    count = len(mesh.triangles)
    first, second = edges.pairs
    # Node t is triangle t as it is, and node count + t the same turned over.
    one = first // 3
    other = second // 3 + count * (edges.way[first] == edges.way[second])
    twins = np.concatenate([other, (other + count) % (2 * count)])
    groups = joined(2 * count, np.concatenate([one, one + count]), twins)
    kept, turned = groups[:count], groups[count:]
    if (kept == turned).any():
        raise ValueError(
            "this mesh is twisted, so that it has no inside and its volume cannot be known. "
            "Repair it in your modelling program or slicer, and export it again"
        )
    votes = np.bincount(kept, _areas(mesh), groups.max() + 1)
    turn = (votes[turned] > votes[kept]) | ((votes[turned] == votes[kept]) & (turned < kept))
    return Mesh(mesh.vertices, np.where(turn[:, None], mesh.triangles[:, ::-1], mesh.triangles))


def _filled(mesh: Mesh, edges: _Edges) -> tuple[Mesh, Floats, Floats]:
    """A fan over each hole. Also each hole's area, and how far its rim is from flat."""
    surplus = edges.surplus
    rims = np.where(surplus[:, None] > 0, edges.ends[:, ::-1], edges.ends)
    start, end = np.repeat(rims, np.abs(surplus), axis=0).T
    hole = np.unique(joined(len(mesh.vertices), start, end)[start], return_inverse=True)[1]
    middles, vectors = np.zeros((2, hole.max() + 1, 3))
    np.add.at(middles, hole, mesh.vertices[start] / np.bincount(hole)[hole, None])
    spokes = mesh.vertices[start] - middles[hole]
    np.add.at(vectors, hole, np.cross(spokes, mesh.vertices[end] - middles[hole]) / 2)
    areas, depths = np.linalg.norm(vectors, axis=1), np.zeros(len(middles))
    off_flat = np.abs((spokes * vectors[hole]).sum(axis=1)) / np.maximum(areas[hole], 1e-300)
    np.maximum.at(depths, hole, off_flat)
    fans = np.column_stack([start, end, len(mesh.vertices) + hole])
    whole = Mesh(np.vstack([mesh.vertices, middles]), np.vstack([mesh.triangles, fans]))
    return whole, areas, depths


def _shells(count: int, edges: _Edges) -> Ints:
    """Shells that only touch along an edge stay apart, if each is closed without the other."""
    first, second = edges.pairs
    patches = joined(count, first // 3, second // 3)
    crowded = np.flatnonzero(edges.uses[edges.of_side] > 2)
    meetings, meeting = np.unique(
        edges.of_side[crowded] * count + patches[crowded // 3], return_inverse=True
    )
    edge, patch = np.divmod(meetings[np.bincount(meeting, edges.way[crowded]) != 0], count)
    same_edge = edge[1:] == edge[:-1]
    return joined(patches.max() + 1, patch[1:][same_edge], patch[:-1][same_edge])[patches]
