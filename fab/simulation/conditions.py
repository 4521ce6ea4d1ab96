"""How a die rolls on every table, and what the faults of a print do to that.

Arrays of (tables, f) are in the order of `SURFACES`, and by the face that is read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fab.core.progress import Progress, silent
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.simulation.predictor import resting_chances
from fab.simulation.throw import SURFACES

if TYPE_CHECKING:
    from fab.simulation.simulator import Stream

SHORTFALL = 0.2  # mm that a print lacks in height
WORN_RADIUS = 0.5  # mm that the nozzle and wear add to the radius of every edge


def survey(
    shape: Shape,
    count: int,
    seed: int = 0,
    stream: Stream | None = None,
    rounding: float = 0.0,
    progress: Progress = silent,
) -> Ints:
    """(tables, f) the counts of `count` simulated rolls on each table; by default, fresh ones."""
    # Imported here, so that a stored die need not wait for numba.
    from fab.simulation.simulator import Stream, roll

    stream = Stream.FRESH if stream is None else stream
    counts = []
    for place, (name, throw) in enumerate(SURFACES.items()):

        def report(done: int, _: int, place: int = place, name: str = name) -> None:
            progress(f"Rolling on {name}", (place + done / count) / len(SURFACES))

        own_seed = seed * len(SURFACES) + place
        counts.append(roll(shape, count, own_seed, throw, None, report, stream, rounding).counts)
    return np.array(counts)


def change(shape: Shape, altered: Shape, rounding: float = 0.0, before: float = 0.0) -> Floats:
    """(tables, f) the factor on each face's chance, by the predictor, if the die is altered.

    `altered` has the same faces, scaled or moved a little, and its edges rounded to `rounding`
    mm where they were `before`. It is read as `shape` is.
    """
    factors = resting_chances(altered, rounding) / np.maximum(resting_chances(shape, before), 1e-12)
    return np.asarray(factors[:, shape.shown])


def shortened(shape: Shape, bed_face: int) -> Shape:
    """The shape as it is printed on that face, a little short in height."""
    up = -shape.normals[bed_face]
    levels = shape.vertices @ up
    sunk = SHORTFALL * (levels - levels.min()) / np.ptp(levels)
    return shape.moved(shape.vertices - np.outer(sunk, up))


def print_faults(shape: Shape, bed_face: int, rounding: float = 0.0) -> dict[str, Floats]:
    """For `short` and `rounded`, the (tables, f) factor on each face's chance."""
    return {
        "short": change(shape, shortened(shape, bed_face), rounding, rounding),
        "rounded": change(shape, shape, rounding + WORN_RADIUS, rounding),
    }
