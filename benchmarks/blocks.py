"""Real rolls of steel blocks with a square section, and the simulator's rolls of the same.

The counts are from The Mathematical Gazette, note 97.16, read second-hand. The blocks' size and
the table are not known, so the simulation takes a 20 mm section and the reference throw.
"""

from __future__ import annotations

import itertools

import numpy as np

from fab.geometry.arrays import Floats
from fab.geometry.random_shape import hull
from fab.geometry.shape import Shape
from fab.simulation.simulator import roll

SECTION = 20.0  # mm
# Length over side: the share of rolls that ended on a square face.
MEASURED = {
    0.47: 0.916, 0.63: 0.738, 0.75: 0.548, 0.81: 0.496, 0.93: 0.399,
    0.97: 0.385, 1.16: 0.148, 1.23: 0.154, 1.44: 0.052, 1.55: 0.040,
    1.60: 0.017, 1.71: 0.031, 1.87: 0.009, 2.12: 0.007, 2.65: 0.006,
}  # fmt: skip


def block(ratio: float) -> Shape:
    corners = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
    return hull(corners * SECTION * (1, 1, ratio))


def on_square(shape: Shape, chances: Floats) -> float:
    return float(chances[np.abs(shape.normals[:, 2]) > 0.5].sum())


def simulated(rolls: int) -> Floats:
    """For each block in MEASURED, the share of simulated rolls on a square face."""
    return np.array(
        [on_square(shape, roll(shape, rolls).chances) for shape in map(block, MEASURED)]
    )
