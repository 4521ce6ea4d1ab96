"""The odds of the real wheel: what a heavy side does to them, and how to test for one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.wording import Remedy
from fab.probability.wheel import stopping
from fab.probability.wheel.stopping import Brakes, Swing, likely_brakes, swings
from fab.products.wheel import messages
from fab.products.wheel.game import pictures
from fab.products.wheel.game.report import Play

# Errors, as shares of a chance. A wheel that passes the test should be within the first. A prize
# is sensitive if one gram can cause the second.
TOLERANCE = 0.05
SENSITIVE = 0.10
# Below this an error is rounding, or too small for the model to be trusted with.
NEGLIGIBLE = 0.005
# The test's weights are strips of printer paper: their width in mm, and their length.
STRIP_WIDTHS = (50, 25, 12.5)
STRIP_LENGTH = 100
PAPER_GRAMS_PER_MM2 = 80e-6
# No pass mark is looser than the gram whose effect the report shows.
_LOOSEST_MARK = 1.0
_TOOTHPICKS = 4
_EFFECT = (
    "By calculation, 1 g too much at the rim can move the chance of {label} by {most} of itself."
)
_RANGE_OF_EFFECTS = (
    "By calculation, 1 g too much at the rim can move the chance of {label} by {least} to {most} "
    "of itself."
)


@dataclass(frozen=True)
class Rotor:
    """All that turns.

    inertia: about the axle, in kg m2.
    radius: of the disc, in mm.
    pegs: their places in degrees, clockwise from the top.
    upright: whether the disc stands on edge, as on a stand or a wall.
    finest_trim: the smallest trim weight, in grams at the rim.
    """

    grams: float
    inertia: float
    radius: float
    pegs: Sequence[float]
    upright: bool
    finest_trim: float


@dataclass(frozen=True)
class PassMark:
    """The balance test: strips are hung on the right until the wheel turns, and then on the left.

    The bearings' drag is in both counts, so their difference is twice the imbalance across the
    wheel. It is done with one peg at the top, and again with the peg nearest a quarter turn on.

    width: of a strip, in mm.
    strips: the most by which the two counts may differ.
    pegs: how many evenly spaced pegs there are to hang them on.
    """

    width: float
    strips: int
    pegs: int

    @property
    def pegs_apart(self) -> int:
        """From the first peg at the top to the second, and to those that take the strips."""
        return (self.pegs + 1) // 4

    @property
    def strip_grams(self) -> float:
        return self.width * STRIP_LENGTH * PAPER_GRAMS_PER_MM2

    @property
    def grams(self) -> float:
        """The most imbalance that can pass, with counts rounded up to whole strips."""
        apart = math.tau * self.pegs_apart / self.pegs
        across = (self.strips + 1) * self.strip_grams / 2 * math.sin(apart)
        # The worst lies midway in the wider angle between the two lines that are tested.
        return across / math.cos(max(apart, math.pi - apart) / 2)


def pass_mark(grams: float, pegs: int) -> PassMark:
    """The test with the fewest strips that lets no more than `grams` by, or else the finest."""
    for width in STRIP_WIDTHS:
        strips = int(grams / PassMark(width, 0, pegs).grams) - 1
        if strips >= 1:
            return PassMark(width, strips, pegs)
    return PassMark(STRIP_WIDTHS[-1], 1, pegs)


@dataclass(frozen=True)
class Balance:
    """Give this to the macros `effects` and `test` in `products/wheel/game/balance.html`."""

    play: Play
    rotor: Rotor

    rim_speed = stopping.RIM_SPEED
    strip_length = STRIP_LENGTH
    negligible = NEGLIGIBLE

    @cached_property
    def brakes(self) -> tuple[Brakes, Brakes]:
        """With a light flapper, which is the worse case, and with a firm one."""
        return likely_brakes(self.rotor.pegs, self.rotor.inertia, self.rotor.radius / 1000)

    @property
    def turns(self) -> list[float]:
        """How far a firm spin runs against each of `brakes`."""
        speed = stopping.RIM_SPEED / (self.rotor.radius / 1000)
        return [brakes.turns(self.rotor.inertia, speed) for brakes in self.brakes]

    def _moment(self, grams: float) -> float:
        return grams / 1000 * stopping.GRAVITY * self.rotor.radius / 1000

    def _swings(self, brakes: Brakes, grams: float) -> dict[str, Swing]:
        found = swings(self.play.spec.wedges, brakes, self._moment(grams) * self.rotor.upright)
        return {label: found[label] for label in self.play.colours}

    @cached_property
    def light(self) -> dict[str, Swing]:
        """What one gram at the rim can do to each result, with a light flapper."""
        return self._swings(self.brakes[0], 1)

    @cached_property
    def firm(self) -> dict[str, Swing]:
        return self._swings(self.brakes[1], 1)

    def _error(self, swings: dict[str, Swing], label: str) -> float:
        """As a share of the result's chance. A prize in two stages is off at each of them."""
        stages = 2 if label in self.play.odds.twice else 1
        return (1 + swings[label].error) ** stages - 1

    def error(self, label: str) -> float:
        """The most that one gram at the rim moves a result's chance, as a share of itself."""
        return self._error(self.light, label)

    @cached_property
    def worst(self) -> str:
        """The result that one gram moves most; of equals, the first listed."""
        return max(self.light, key=lambda label: round(self.error(label), 3))

    @property
    def cancels(self) -> bool:
        return self.error(self.worst) < NEGLIGIBLE

    @property
    def sensitive(self) -> list[str]:
        return [label for label in self.play.prizes if self.error(label) > SENSITIVE]

    @property
    def uneven(self) -> bool:
        """Whether uneven pegs move some chance off its share, even on a balanced wheel."""
        exact = self.play.odds.per_spin
        return any(abs(s.balanced / exact[x] - 1) > NEGLIGIBLE for x, s in self.firm.items())

    @property
    def remedies(self) -> list[Remedy]:
        """The settings that take a heavy side's effect away."""
        flat = Remedy("mount", "flat")
        return [flat] if self.play.spec.order == "opposite" else [Remedy("order", "opposite"), flat]

    @cached_property
    def mark(self) -> PassMark:
        allowed = TOLERANCE / max(self.error(self.worst), NEGLIGIBLE)
        hangers = len(self.rotor.pegs) if self.pegs_will_do else _TOOTHPICKS
        return pass_mark(min(allowed, _LOOSEST_MARK), hangers)

    @cached_property
    def error_when_passed(self) -> float:
        passed = self._swings(self.brakes[0], self.mark.grams)
        return max(self._error(passed, label) for label in passed)

    @property
    def strips_to_turn(self) -> int:
        """About how many strips it takes to start a balanced wheel."""
        return math.ceil(stopping.BEARING_DRAG / self._moment(self.mark.strip_grams))

    @property
    def strips_to_a_trim(self) -> int:
        """The difference in the counts that the smallest trim weight makes up."""
        return max(1, round(2 * self.rotor.finest_trim / self.mark.strip_grams))

    @property
    def pegs_will_do(self) -> bool:
        """Whether, with any peg at the top, two others stand equally far to the right and left."""
        pegs = self.rotor.pegs
        even = all(abs(at - 360 * index / len(pegs)) < 0.01 for index, at in enumerate(pegs))
        return even and len(pegs) > 2

    def test_picture(self) -> Markup:
        return pictures.balance_test()

    @property
    def data(self) -> dict[str, Any]:
        one_gram = {
            label: {"least": round(swing.least, 5), "most": round(swing.most, 5)}
            for label, swing in self.light.items()
        }
        mark = round(self.mark.grams, 2) if self.rotor.upright else None
        return {"balance": {"one_gram": one_gram, "pass_mark": mark}}

    @property
    def summary(self) -> list[str]:
        if not self.rotor.upright:
            return []
        if self.cancels:
            return ["Each result lies evenly around the wheel, so a heavy side favours none."]
        firm, light = (
            f"{x:.0%}" for x in (self._error(self.firm, self.worst), self.error(self.worst))
        )
        effect = _EFFECT if firm == light else _RANGE_OF_EFFECTS
        if not self.sensitive:
            advice = "Do the report's balance test."
        elif self.play.spec.order == "opposite":
            advice = "Do the report's balance test, or use `mount: flat`."
        else:
            advice = "Do the report's balance test, or use `order: opposite` or `mount: flat`."
        return [effect.format(label=self.worst, least=firm, most=light), advice]

    @property
    def warnings(self) -> list[Problem]:
        error = self.error_when_passed
        if error <= SENSITIVE:
            return []
        return [messages.HARD_TO_BALANCE(label=self.worst, error=error, remedies=self.remedies)]
