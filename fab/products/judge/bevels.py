"""Tells the faces of a die from the bevels on its edges and corners, on which it may rest too."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, QhullError

from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh
from fab.simulation.stable_poses import Poses

# Of the smallest face's area. The small faces of the usual 14-sided dice have 0.38 and 0.43.
_LARGEST_BEVEL = 1 / 3
_LEAST_FACE_SHARE = 0.5  # of the hull's surface, for all the faces together
_FLAT_COSINE = np.cos(np.radians(1))


def find_bevels(poses: Poses) -> NDArray[np.bool_]:
    """Return whether each pose is on a bevel: a small flat where far larger faces would meet."""
    hull = poses.height_map.hull
    facet_areas = np.linalg.norm(Mesh(hull.corners, hull.facets).area_vectors, axis=1)
    level = np.einsum("ij,ij->i", hull.normals, poses.downs[poses.pose_of]) > _FLAT_COSINE
    areas = np.bincount(poses.pose_of, facet_areas * level)
    faces = areas > _LARGEST_BEVEL * areas.max()
    is_bevelled = (
        (areas[~faces] < _LARGEST_BEVEL * areas[faces].min()).all()
        and areas[faces].sum() > _LEAST_FACE_SHARE * facet_areas.sum()
        and _enclose(poses.downs[faces])
    )
    return np.asarray(~faces & ~poses.curved & is_bevelled)


def _enclose(normals: Floats) -> bool:
    """Return whether faces with these normals close a solid, as a prism's sides alone do not."""
    try:
        return bool(ConvexHull(normals).equations[:, 3].max() < -0.05)
    except QhullError:
        return False
