"""Which of a die's poses are alike by symmetry, and whether it is a shape that fab knows."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.components import joined
from fab.geometry.hull import Hull
from fab.geometry.shape import Shape

# Lengths are equal within these shares of the radius, which are finer than any print. The heights
# that a die rests at matter most: 0.001 mm on a 16 mm cube. Its curves may differ by 0.014 mm.
LEVEL, ALIKE = 1e-4, 1e-3
# Rounding a stored shape's edges moves its faces a little: by less than this share of their height,
SAME_SHAPE = 0.015
_SAME_WAY = np.radians(1.5)  # and this angle.
# A turn is tried on a few directions first, because most turns fail.
_TRIED_DIRECTIONS = (20, 600)


def alike_poses(hull: Hull, inertia: Floats, downs: Floats) -> Ints:
    """(p,) groups of poses that a turn or a mirror image of the die takes to each other.

    The hull is about the centre of mass. A motion that keeps it and the inertia leaves every
    roll as likely as it was, so the poses of a group are equally likely on any table.
    """
    groups = np.arange(len(downs))
    if len(downs) < 2:
        return groups
    tolerance = ALIKE * hull.radius
    heights = hull.reach(downs)
    probes = [(spread, hull.reach(spread)) for spread in map(_spread, _TRIED_DIRECTIONS)]
    flips = [-np.eye(3), np.eye(3) - 2 * np.outer(downs[0], downs[0])]
    for turn in (*flips, *_turns(downs, downs, mirrored=True)):
        images = nearest_ways(downs @ turn, downs)
        if images.min() < 0 or (groups[images] == groups).all():
            continue
        if (
            np.abs(heights[images] - heights).max() < LEVEL * hull.radius
            and np.abs(turn.T @ inertia @ turn - inertia).max() < 2 * LEVEL * np.trace(inertia)
            and all(np.abs(hull.reach(at @ turn) - was).max() < tolerance for at, was in probes)
        ):
            groups = joined(len(groups), groups, groups[images])[groups]
    return np.unique(groups, return_inverse=True)[1]


def turn_on_to(shape: Shape, hull: Hull, downs: Floats) -> Floats | None:
    """The matrix, for rows, that lays the hull on `shape`, if it is that shape at any size.

    `downs` are the normals of some of the hull's faces.
    """
    for turn in _turns(downs, shape.normals, mirrored=False):
        if (nearest_ways(downs @ turn, shape.normals) >= 0).mean() > 0.8:
            scales = hull.reach(shape.normals @ turn.T) / shape.heights
            if np.ptp(scales) < 2 * SAME_SHAPE * scales.mean():
                return turn
    return None


def nearest_ways(directions: Floats, targets: Floats) -> Ints:
    """The target that points the same way as each direction, or -1."""
    nearness = directions @ targets.T
    return np.where(nearness.max(axis=1) > np.cos(_SAME_WAY), nearness.argmax(axis=1), -1)


def _turns(sources: Floats, targets: Floats, mirrored: bool) -> Iterator[Floats]:
    """Every matrix, for rows, that takes the first source and one across it on to two targets."""
    first = sources[0]
    second = sources[np.abs(sources @ first).argmin()]
    if abs(first @ second) > np.cos(_SAME_WAY):
        return
    angles = np.arccos(np.clip(targets @ targets.T, -1, 1))
    matching = np.abs(angles - np.arccos(first @ second)) < _SAME_WAY / 2
    start = _frame(first, second)
    for one, other in np.argwhere(matching):
        for hand in (1, -1) if mirrored else (1,):
            yield start.T @ (_frame(targets[one], targets[other]) * [[1], [1], [hand]])


def _frame(first: Floats, second: Floats) -> Floats:
    across = np.cross(first, second)
    across /= np.linalg.norm(across)
    return np.array([first, np.cross(across, first), across])


def _spread(count: int) -> Floats:
    """Directions spread evenly, on a golden spiral."""
    z = 1 - (2 * np.arange(count) + 1) / count
    turn, ring = np.arange(count) * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - z**2)
    return np.column_stack([ring * np.cos(turn), ring * np.sin(turn), z])
