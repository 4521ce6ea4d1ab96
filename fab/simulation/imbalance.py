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
from fab.geometry.symmetry import group_symmetric_poses
from fab.simulation.stable_poses import Poses

# The chances stay in proportion while the centre of mass moves by no more than this share of its
# way to the table or to a face's edge,
_MOST_SHIFT = 0.06
# and the inertia changes by no more than this share.
_MOST_SKEW = 0.08
_LEAST_FACTOR, _MOST_FACTOR = 2, 10
# Bounds are widened by this share of the bias, for what is not quite in proportion.
NONLINEARITY = 0.15


@dataclass(frozen=True)
class RolledMass:
    """The mass that is simulated: `factor` times as far from even as the die's own.

    Attributes:
        shift: (3,) from the die's centre of mass to the one that is rolled, in mm.
        inertia: (3, 3) per unit mass.
    """

    factor: int
    shift: Floats
    inertia: Floats


def magnify_imbalance(
    poses: Poses, inertia: Floats, offset: Floats, even_inertia: Floats
) -> RolledMass:
    """Return the mass to roll. It is magnified only if the outside alone would be fair.

    Args:
        inertia: The die's own, per unit mass.
        offset: From the middle of the solid hull to the centre of mass, in mm.
        even_inertia: That of the solid hull.
    """
    unchanged, firm = RolledMass(1, np.zeros(3), inertia), ~poses.precarious
    if firm.sum() < 2 or poses.curved[firm].any():
        return unchanged
    resting, escaping = poses.rest_heights[firm], poses.escape_heights[firm]
    room = np.minimum(resting, np.sqrt(escaping**2 - resting**2)).min()
    skew = inertia - even_inertia * np.trace(inertia) / np.trace(even_inertia)
    used = max(
        np.linalg.norm(offset) / (_MOST_SHIFT * room),
        np.linalg.norm(skew, 2) / (_MOST_SKEW * np.linalg.eigvalsh(inertia)[0]),
    )
    factor = int(1 / max(used, 1 / _MOST_FACTOR))
    if factor < _LEAST_FACTOR:
        return unchanged
    if group_symmetric_poses(
        poses.height_map.hull.centred_on(-offset), even_inertia, poses.downs[firm]
    ).any():
        return unchanged
    return RolledMass(factor, (factor - 1) * offset, inertia + (factor - 1) * skew)
