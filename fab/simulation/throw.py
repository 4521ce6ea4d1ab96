"""How a die is thrown, and what it lands on."""

from __future__ import annotations

from dataclasses import dataclass

PATIENCE = 60.0  # simulated seconds, after which a roll counts as unsettled
# A corner that will land within this share of a step has landed.
_ARRIVAL = 0.02


@dataclass(frozen=True)
class Throw:
    """By default the reference throw. The die starts in a random orientation."""

    bounce: float = 0.5  # the coefficient of restitution
    friction: float = 0.5
    step: float = 0.001  # s
    height: float = 0.1  # m, of the centre of mass
    speed: float = 0.5  # m/s, sideways
    spin: float = 20.0  # rad/s, the standard deviation about each axis

    @property
    def arrival(self) -> float:
        """The time, in seconds, by which an impact may come early."""
        return self.step * _ARRIVAL

    def __str__(self) -> str:
        return f"bounce {self.bounce:g}, friction {self.friction:g}, step {self.step * 1000:g} ms"


REFERENCE = Throw()

# For a plastic die. None was measured: `hard` is fitted to published rolls, the rest are estimates.
SURFACES = {
    "wood": REFERENCE,
    "felt": Throw(bounce=0.25, friction=0.7),
    "glass": Throw(bounce=0.7, friction=0.3),
    "hard": Throw(bounce=0.8, friction=0.15),
}


def nearest_surface(throw: Throw) -> str:
    """The named surface most like this one. Friction changes the counts more than bounce does."""

    def distance(name: str) -> float:
        table = SURFACES[name]
        return 3 * abs(table.friction - throw.friction) + abs(table.bounce - throw.bounce)

    return min(SURFACES, key=distance)
