"""Measures a small imbalance by rolling a larger one.

Numerals move the centre of mass of a symmetric die by a few thousandths of a millimetre. Millions
of rolls would be needed to see what that does. But without them the poses are exactly equal, and
a small imbalance moves the chances in proportion to its size. So the die is rolled with its
imbalance made some times larger, and the differences that this gives are divided by as much. So
is their noise.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats
from fab.geometry.symmetry import alike_poses
from fab.simulation.stable_poses import Basins

# The chances stay in proportion while the centre of mass moves by no more than this share of its
# way to the table or to a face's edge,
MOST_SHIFT = 0.06
# and the inertia changes by no more than this share.
MOST_SKEW = 0.08
LEAST_FACTOR, MOST_FACTOR = 2, 10
# Bounds are widened by this share of the bias, for what is not quite in proportion.
CURVATURE = 0.15


@dataclass(frozen=True)
class Imbalance:
    """The mass to roll: `factor` times as far from even as the die's own.

    shift: (3,) from the die's centre of mass to the one that is rolled, in mm.
    """

    factor: int
    shift: Floats
    inertia: Floats


def magnified(poses: Basins, inertia: Floats, offset: Floats, even_inertia: Floats) -> Imbalance:
    """The die's own mass, unless its outside alone would be fair and it is nearly balanced.

    `offset` is from the middle of the solid hull to the centre of mass, and `even_inertia` is
    that hull's.
    """
    as_it_is, firm = Imbalance(1, np.zeros(3), inertia), ~poses.perches
    if firm.sum() < 2 or poses.curved[firm].any():
        return as_it_is
    floors, crests = poses.floors[firm], poses.crests[firm]
    room = np.minimum(floors, np.sqrt(crests**2 - floors**2)).min()
    skew = inertia - even_inertia * np.trace(inertia) / np.trace(even_inertia)
    used = max(
        np.linalg.norm(offset) / (MOST_SHIFT * room),
        np.linalg.norm(skew, 2) / (MOST_SKEW * np.linalg.eigvalsh(inertia)[0]),
    )
    factor = int(1 / max(used, 1 / MOST_FACTOR))
    if factor < LEAST_FACTOR:
        return as_it_is
    if alike_poses(poses.terrain.hull.about(-offset), even_inertia, poses.downs[firm]).any():
        return as_it_is
    return Imbalance(factor, (factor - 1) * offset, inertia + (factor - 1) * skew)
