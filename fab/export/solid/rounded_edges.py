"""Rounds a convex solid's edges and corners: its Minkowski sum with a ball."""

from __future__ import annotations

import math

import numpy as np
from manifold3d import Manifold

from fab.export.solid import cad
from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.geometry.vectors import normalise

# The most that a facet sinks below the true curve, in mm.
_CHORD_ERROR = 0.01


def rounded_mesh(core: Shape, radius: float) -> Manifold:
    """Return the hull of a ball of this radius, in mm, on each corner of `core`."""
    if not radius:
        return Manifold.hull_points(core.corners + core.centre)
    step = 2 * math.acos(max(1 - _CHORD_ERROR / radius, 0.97))
    arcs = [_arc(core.normals[a], core.normals[b], step) for a, b in core.neighbours]
    points = [
        core.vertices[end] + radius * arc
        for ends, arc in zip(core.edges, arcs, strict=True)
        for end in ends
    ]
    for corner in np.unique(core.edges):
        rim = np.vstack([arcs[edge] for edge in np.flatnonzero((core.edges == corner).any(axis=1))])
        points.append(core.vertices[corner] + radius * _spherical_patch(rim, step))
    return Manifold.hull_points(np.unique(np.vstack(points), axis=0))


def _arc(start: Floats, end: Floats, step: float) -> Floats:
    """Return unit vectors from one to the other, at most `step` radians apart.

    One lies halfway, since there a die tips over its edge.
    """
    angle = math.acos(np.clip(start @ end, -1, 1))
    shares = np.linspace(0, 1, 2 * math.ceil(angle / step / 2) + 1)[1:-1, None]
    between = np.sin((1 - shares) * angle) * start + np.sin(shares * angle) * end
    return np.vstack([start, normalise(between), end])


def _spherical_patch(rim: Floats, step: float) -> Floats:
    """Return unit vectors that fill the patch of a ball within `rim`."""
    rim = np.unique(rim, axis=0)
    middle = normalise(rim.sum(axis=0))
    count = math.ceil(math.acos(min(1.0, (rim @ middle).min())) / step)
    # Rings around the middle, each with as many of the rim's points as its length calls for.
    around = rim[
        np.argsort(np.arctan2(np.cross(rim[0], rim) @ middle, (rim - middle) @ (rim[0] - middle)))
    ]
    rings = [
        middle + (around[:: round(count / ring)] - middle) * ring / count
        for ring in range(1, count)
    ]
    return normalise(np.vstack([middle, *rings]))


def rounded_cad(core: Shape, radius: float) -> cad.Solid:
    """Return the same solid with true curves. Raises ValueError where cadquery cannot."""
    cq = cad.import_cadquery()
    faces = (core.vertices[list(polygon)].tolist() for polygon in core.polygons)
    wires = (cq.Wire.makePolygon(list(map(tuple, face)), close=True) for face in faces)
    solid = cq.Solid.makeSolid(cq.Shell.makeShell(map(cq.Face.makeFromWires, wires)))
    if not radius:
        return solid
    skins = cq.Workplane(obj=solid).shell(radius).val().Shells()
    solid = cq.Solid.makeSolid(max(skins, key=lambda skin: skin.Area()))
    if not solid.isValid() or solid.Volume() <= core.volume:
        raise ValueError("the rounded faces do not close")
    return solid
