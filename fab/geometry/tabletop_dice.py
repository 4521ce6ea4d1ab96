"""The dice of tabletop games, in their customary shapes and sizes, and numbered as is customary.

Opposite faces add up to one more than the sides, or to 9 on a d10, whose 10 shows as 0. On the d4
a face has the number of the corner opposite, which is on top when the die lies on that face.
"""

from __future__ import annotations

import numpy as np

from fab.geometry.isohedra import Isohedron, isohedron
from fab.geometry.shape import Shape

# By the number of sides: how high the die stands, in mm.
FACE_TO_FACE = {4: 16.0, 6: 16.0, 8: 15.0, 10: 16.0, 12: 18.0, 20: 20.0}

# Seen on their face, 1, 2 and 3 run clockwise.
_TETRAHEDRON = Isohedron(
    np.array([(1, 1, 1), (1, -1, -1), (-1, -1, 1), (-1, 1, -1)]) / np.sqrt(3),
    [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]],
)
# The number on each face of `isohedron`.
_NUMBERS = {
    4: (1, 2, 3, 4),
    # 1, 2 and 3 run anticlockwise round their corner.
    6: (1, 2, 4, 3, 5, 6),
    # On these two, the odd numbers meet at one tip and the even ones at the other.
    8: (1, 5, 7, 3, 6, 2, 4, 8),
    10: (10, 4, 6, 2, 8, 7, 1, 9, 5, 3),
    12: (1, 2, 10, 4, 5, 6, 7, 8, 9, 3, 11, 12),
    # The 20 lies between 2, 8 and 14, in the even half.
    20: (1, 13, 19, 11, 7, 9, 5, 15, 3, 17, 4, 18, 6, 16, 12, 14, 10, 2, 8, 20),
}


def tabletop_shape(sides: int) -> Shape:
    """Return the solid, with its faces in the order of their numbers. It is about 40 mm across."""
    solid = _TETRAHEDRON if sides == 4 else isohedron(sides)
    return solid.to_shape(np.argsort(_NUMBERS[sides]), radius=20)
