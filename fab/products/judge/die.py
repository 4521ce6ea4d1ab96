"""The die to be judged: its mass, its hull, and the ways that it can lie."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.geometry.arrays import Floats
from fab.geometry.hull import Hull
from fab.geometry.mesh import Mesh
from fab.geometry.shape import mass_properties
from fab.inputs.meshes.solid import SolidDie
from fab.products.judge.spec import MOST_POSES
from fab.simulation.imbalance import Imbalance, magnified
from fab.simulation.stable_poses import Basins, Terrain

_THINNEST = 0.002  # of the radius, from the centre of mass to the hull
_BALANCED = 0.01  # of the radius: a smaller offset leaves the poses as they are
_LEVEL = 0.02  # faces whose heights differ by less than this share are meant to be equal


@dataclass(frozen=True)
class JudgedDie:
    """Lengths are in mm, from the centre of mass, on the file's own axes.

    even_inertia: of the hull, taken as solid. Both are per unit mass.
    offset: from the middle of the hull, taken as solid, to the centre of mass.
    fill: the share of the hull that is material.
    even_faces: how many equal faces it has, to look at, or 0 if they differ. A load may keep it
        from ever resting on some of them.
    """

    solid: SolidDie
    mesh: Mesh
    hull: Hull
    inertia: Floats
    even_inertia: Floats
    poses: Basins
    volume: float
    fill: float
    offset: Floats
    even_faces: int
    may_magnify: bool = True

    @classmethod
    def of(cls, solid: SolidDie, file: Source, sides: int | None = None) -> JudgedDie:
        given = solid.mesh
        volume, centre, inertia = mass_properties(given.vertices[given.triangles], file)
        mesh = Mesh(given.vertices - centre, given.triangles)
        hull = Hull.around(mesh.vertices)
        if hull.heights.min() < _THINNEST * hull.radius:
            raise InputError("this mesh is too flat to roll: export a solid die", file=file)
        hull_volume, middle, even_inertia = mass_properties(hull.corners[hull.facets], file)
        if volume > hull_volume * (1 + 1e-4) or np.linalg.eigvalsh(inertia).min() <= 0:
            raise InputError(
                "this mesh passes through itself, so its volume cannot be known. Repair it in "
                "your modelling program or slicer, and export it again",
                file=file,
            )
        poses = _poses(Terrain.of(hull), sides)
        if (~poses.perches).sum() > MOST_POSES:
            raise InputError(
                f"this can lie in more than {MOST_POSES} ways, the limit: it is more ball than die",
                file=file,
            )
        balanced = np.linalg.norm(middle) < _BALANCED * hull.radius
        unloaded = poses if balanced else _poses(Terrain.of(hull.about(middle)), sides)
        fill, faces = volume / hull_volume, _even_faces(unloaded)
        return cls(solid, mesh, hull, inertia, even_inertia, poses, volume, fill, -middle, faces)

    @cached_property
    def imbalance(self) -> Imbalance:
        if not self.may_magnify:
            return Imbalance(1, np.zeros(3), self.inertia)
        return magnified(self.poses, self.inertia, self.offset, self.even_inertia)


def _even_faces(poses: Basins) -> int:
    heights = poses.floors[~(poses.perches | poses.curved)]
    return len(heights) if len(heights) and np.ptp(heights) < _LEVEL * heights.min() else 0


def _poses(terrain: Terrain, sides: int | None) -> Basins:
    """The faces of a d50 are as close as the facets of a curve: only `sides` tells them apart."""
    poses = terrain.poses()
    if sides and (~poses.perches).sum() < sides:
        dips = terrain.dips()
        # Each number may be on it twice, and it may have two ends.
        if sides <= (~dips.perches).sum() <= 2 * sides + 2:
            return dips
    return poses
