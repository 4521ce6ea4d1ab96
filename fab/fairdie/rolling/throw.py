"""How a die is thrown, and what it lands on."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Throw:
    """By default the reference throw. The die starts in a random orientation."""

    bounce: float = 0.5  # the coefficient of restitution
    friction: float = 0.5
    step: float = 0.001  # s
    height: float = 0.1  # m, of the centre of mass
    speed: float = 0.5  # m/s, sideways
    spin: float = 20.0  # rad/s, the standard deviation about each axis


REFERENCE = Throw()

# Estimates for a plastic die. None was measured.
SURFACES = {
    "wood": REFERENCE,
    "felt": Throw(bounce=0.25, friction=0.7),
    "glass": Throw(bounce=0.7, friction=0.3),
}
