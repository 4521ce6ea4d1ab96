"""Where a solid is seen from."""

import math
from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats


@dataclass(frozen=True)
class View:
    """A viewpoint, with z up.

    Attributes:
        turn: Degrees round from the front (-y) toward the right (+x).
        tilt: Degrees up from level.
    """

    turn: float = 30.0
    tilt: float = 20.0

    @property
    def axes(self) -> Floats:
        """A matrix whose rows are the picture's right, its up, and the direction to the eye."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right = (math.cos(turn), math.sin(turn), 0.0)
        eye = (math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt))
        return np.array([right, np.cross(eye, right), eye])
