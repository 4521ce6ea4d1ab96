"""The pull that lifts the base off the table: weight times its lever, over the pull's lever."""

from dataclasses import dataclass

import numpy as np

from fab.probability.wheel.stopping import GRAVITY
from fab.products.wheel.assembly import Wheel
from fab.products.wheel.stand.base import TOE_CORNER

_ON_THE_TABLE = 1e-6


@dataclass(frozen=True)
class Tipping:
    """Newtons, with `ballast` kg in the tray. Sliding is not counted.

    down: at the side of the rim, with the wheel jammed; None if no such pull can tip it.
    sideways: anywhere on the rim of a wheel that is free to turn, so that it acts at the axle.
    outward: toward the player or away, at the side of the rim. outward_at_top: at its top.
    """

    down: float | None
    sideways: float
    outward: float
    outward_at_top: float

    @property
    def level(self) -> float:
        return min(self.sideways, self.outward)


def tipping(wheel: Wheel, ballast: float = 0.0) -> Tipping:
    """For a wheel on a table. A flat one has no tray, and so takes no ballast."""
    frame, base, radius = wheel.frame, wheel.tower.base, wheel.spec.radius
    grams, centre = wheel.weight
    kg = grams / 1000 + ballast
    bottles = np.array([0, base.ballast_at if base else 0])
    x, y = (centre[:2] * grams / 1000 + bottles * ballast) / kg
    boxes = np.array([slab.box for slab in wheel.posed(wheel.standing)])
    footing = boxes[boxes[:, 0, 2] < _ON_THE_TABLE]
    (_, front, _), (side, rear, _) = footing[:, 0].min(axis=0), footing[:, 1].max(axis=0)
    rounding = TOE_CORNER if base else 0
    across = float(kg * GRAVITY * (side - abs(x)))
    along = float(kg * GRAVITY * (min(y - front, rear - y) - rounding))
    height = frame.axle_height if base else frame.back + frame.ply + wheel.pegs.seat
    return Tipping(
        down=float(across / (radius - side)) if radius > side else None,
        sideways=across / height,
        outward=along / height,
        outward_at_top=along / (height + (radius if base else 0)),
    )
