"""Dice that are fair by symmetry: a solid for each count of sides, and the number on each face.

People count rolls against prints of these, so the numbering must never change. It is worked out in
whole numbers, which are the same on every machine.
"""

from __future__ import annotations

import math

import numpy as np

from fab.geometry.arrays import Floats, Ints, Regions
from fab.geometry.isohedra import isohedron, isohedron_name
from fab.geometry.random_shape import DEFAULT_SIZE
from fab.geometry.shape import Shape

SYMMETRIC_SIDES = range(2, 61)


# No solid has so few faces in parallel pairs.
_FACES_FOR_FEW = {2: 6, 3: 6, 4: 8}
# High numbers repel each other like charges, and so do low ones. The push falls to a third at
# about 30 degrees; a second term holds each half of the die to the same sum.
_FALL_OFF = 2
_BALANCE_WEIGHT = 1
_FIXED_POINT = 10_000
_STARTS = 8


def symmetric_die(sides: int, size: float = DEFAULT_SIZE) -> tuple[Shape, Regions]:
    """Return the solid, at most `size` mm across, and each side's faces as they are read.

    Faces come in the order of their numbers: face 0 shows a 1, and so does face `sides` if there
    is one. Opposite faces add up to `sides + 1`, but a number that is on two faces is opposite
    itself, which cancels the bias of a print that is heavier on one side.
    """
    solid = isohedron(symmetric_faces(sides))
    shown = _number_faces(solid.normals, sides)
    order = np.argsort(shown, kind="stable").reshape(sides, -1).T.ravel()
    regions = tuple(tuple(range(side, len(order), sides)) for side in range(sides))
    return solid.to_shape(order, size / 2), regions


def symmetric_name(sides: int) -> str:
    """Return what people call the solid, such as "a trapezohedron of 14 kites"."""
    return isohedron_name(symmetric_faces(sides))


def symmetric_faces(sides: int) -> int:
    """Return how many faces the solid has. It is even, since they lie in pairs."""
    if sides not in SYMMETRIC_SIDES:
        first, last = SYMMETRIC_SIDES[0], SYMMETRIC_SIDES[-1]
        raise ValueError(f"a symmetric die has {first} to {last} sides, not {sides}")
    return _FACES_FOR_FEW.get(sides, 2 * sides if sides % 2 else sides)


def _number_faces(normals: Floats, sides: int) -> Ints:
    """Return each face's charge: twice the amount by which its number passes the average.

    The charges are placed so that like ones lie far apart, by local search from several starts.
    """
    cosines = normals @ normals.T
    gaps = np.linalg.norm(normals[:, None] - normals, axis=2)
    opposite = cosines.argmin(axis=1)
    near = np.flatnonzero(np.arange(len(normals)) < opposite)
    far, pairs = opposite[near], len(near)
    # The far face of a pair has the near one's charge, or the negative of it.
    sign = 1 if pairs == sides else -1
    push = np.rint(_FIXED_POINT * (np.exp(-_FALL_OFF * gaps) + _BALANCE_WEIGHT * cosines)).astype(
        np.int64
    )
    between_pairs = push[np.ix_(near, near)] + sign * push[np.ix_(near, far)]
    charges = np.resize(np.arange(1 - sides, sides if sign > 0 else 0, 2), pairs)
    strides = [stride for stride in range(1, pairs) if math.gcd(stride, pairs) == 1][:_STARTS]
    starts = (charges[np.arange(pairs) * stride % pairs] for stride in strides)
    settled = (_descend(start, between_pairs, may_turn=sign < 0) for start in starts)
    best = min(settled, key=lambda found: int(found @ between_pairs @ found))
    shown = np.empty(len(normals), np.int64)
    shown[near], shown[far] = best, sign * best
    return shown


def _descend(charges: Ints, push: Ints, may_turn: bool) -> Ints:
    """Swap two pairs' numbers, perhaps reversing either, until no swap lowers the energy.

    Args:
        push: (pairs, pairs) the energy between unit charges on each two pairs of faces.
        may_turn: Whether a pair's two numbers may change places.
    """
    turns = np.array([(1, 1), (-1, 1), (-1, -1)] if may_turn else [(1, 1)])[:, :, None, None]
    own, pairs = push.diagonal(), np.arange(len(charges))
    while True:
        felt = push @ charges
        # (turn, i, j) what pairs i and j gain. Where they are one pair, it is turned or left.
        first = turns[:, 0] * charges - charges[:, None]
        second = turns[:, 1] * charges[:, None] - charges
        second[:, pairs, pairs] = 0
        changes = (
            first * (2 * felt[:, None] + first * own[:, None])
            + second * (2 * felt + second * own)
            + 2 * first * second * push
        )
        best = _, i, j = np.unravel_index(changes.argmin(), changes.shape)
        if changes[best] >= 0:
            return charges
        charges[i] += first[best]
        charges[j] += second[best]
