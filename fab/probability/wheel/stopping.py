"""Where a real wheel stops, from the energy that it loses on the way round. Units are SI.

A hard spin is as likely to have any energy left on its last turn as any other. So the chance of
stopping between two pegs is the energy that it takes to get from one past the next, as a share of
what a whole turn takes. That energy goes to the bearings, to the flapper, and to lifting the heavy
side, which gives it back half a turn later.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fab.probability.wheel.sectors import Wedge

GRAVITY = 9.81
# Assumed, not measured: two greased skateboard bearings, and what a peg takes from a flapper of
# leather or a cable tie that is set light or firm.
BEARING_DRAG = 0.002
LIGHT_FLAPPER, FIRM_FLAPPER = 0.005, 0.020
# How fast a hand throws the rim, and the turns below which anyone would slacken the flapper.
RIM_SPEED = 2.5
FEWEST_TURNS = 3
# A flapper that took less would not hold a peg.
_SLACKEST_FLAPPER = 0.0005
_HEAVY_PLACES = 120


@dataclass(frozen=True)
class Friction:
    """What slows a wheel.

    Attributes:
        pegs: Their places in degrees, rising clockwise from 0.
        flapper: The energy that each peg loses to it, in joules.
        drag: The bearings' torque, in N·m.
    """

    pegs: Sequence[float]
    flapper: float
    drag: float = BEARING_DRAG

    @property
    def energy_per_turn(self) -> float:
        """The energy that one turn takes."""
        return math.tau * self.drag + len(self.pegs) * self.flapper

    def turns(self, inertia: float, speed: float) -> float:
        """Return how many turns a wheel makes from `speed`, in radians a second."""
        return inertia * speed**2 / 2 / self.energy_per_turn


def likely_friction(
    pegs: Sequence[float], inertia: float, radius: float
) -> tuple[Friction, Friction]:
    """Return the friction with a light flapper and a firm one. A light wheel gets slacker."""
    per_turn = inertia * (RIM_SPEED / radius) ** 2 / 2 / FEWEST_TURNS
    firm = min(FIRM_FLAPPER, (per_turn - math.tau * BEARING_DRAG) / len(pegs))
    light = firm * LIGHT_FLAPPER / FIRM_FLAPPER
    return Friction(pegs, max(light, _SLACKEST_FLAPPER)), Friction(
        pegs, max(firm, _SLACKEST_FLAPPER)
    )


def gap_chances(friction: Friction, moment: float, heavy: ArrayLike) -> NDArray[np.float64]:
    """Return the chance of stopping in the gap after each peg, if spun anticlockwise.

    Spun the other way, it stops as if its heavy side were straight across. A wheel that has
    stopped is taken not to roll back over a peg.

    Args:
        brakes: What slows it.
        moment: The torque of its heavy side, when that is level with the axle.
        heavy: Places for that side, in degrees like the pegs. The result has a row for each.
    """
    count = len(friction.pegs)
    pegs = np.radians(friction.pegs)
    angles = np.concatenate([pegs - math.tau, pegs, [pegs[0] + math.tau]])
    lifted = moment * np.cos(angles - np.radians(heavy)[:, None])
    spent = friction.drag * angles + friction.flapper * np.arange(len(angles)) + lifted
    # Where the heavy side falls faster than the brakes hold it, the wheel cannot stop.
    needed = np.maximum.accumulate(spent, axis=1)
    return np.asarray(np.diff(needed[:, count:]) / friction.energy_per_turn)


@dataclass(frozen=True)
class ChanceRange:
    """A result's chance on one spin: when `balanced`, and as the heavy side is moved round."""

    balanced: float
    least: float
    most: float

    @property
    def error(self) -> float:
        """The most that the chance moves, as a share of itself."""
        return max(self.most - self.balanced, self.balanced - self.least) / self.balanced


def chance_ranges(
    wedges: Sequence[Wedge], friction: Friction, moment: float
) -> dict[str, ChanceRange]:
    """Return what a heavy side's torque can do to each label. Every boundary must be on a peg."""
    pegs = np.asarray(friction.pegs)
    middles = (pegs + np.append(pegs[1:], 360)) / 2
    owners = np.searchsorted([wedge.span[0] for wedge in wedges], middles) - 1
    labels = np.array([wedge.label for wedge in wedges], object)[owners]
    balanced = gap_chances(friction, 0, [0])[0]
    tried = gap_chances(friction, moment, np.linspace(0, 360, _HEAVY_PLACES, endpoint=False))
    found = {}
    for label in dict.fromkeys(labels):
        own = labels == label
        chances = tried[:, own].sum(axis=1)
        found[label] = ChanceRange(
            float(balanced[own].sum()), float(chances.min()), float(chances.max())
        )
    return found
