"""The odds of the real wheel: what a heavy side does to them, and how to test for one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fab.core import formats
from fab.core.problem import Problem
from fab.core.wording import Remedy, _
from fab.probability.wheel import stopping
from fab.probability.wheel.stopping import ChanceRange, Friction, chance_ranges, likely_friction
from fab.products.wheel import messages
from fab.products.wheel.game import pictures
from fab.products.wheel.game.report import GameReport

# Errors, as shares of a chance. A wheel that passes the test should be within the first. A prize
# is sensitive if one gram can cause the second.
TOLERANCE = 0.05
SENSITIVE = 0.10
# A wheel gets a warning if it can pass the test and still be this far off. It is more than
# SENSITIVE, since the finest test that can be seen leaves 17% on a plain wheel of three names.
_HARD_TO_BALANCE = 0.25
# Below this an error is rounding, or too small for the model to be trusted with.
NEGLIGIBLE = 0.005
# The test's weights are strips of printer paper, of this width and length in mm.
STRIP_WIDTH, STRIP_LENGTH = 25, 200
PAPER_GRAMS_PER_MM2 = 80e-6
# The torque that starts the bearings varies by up to this share from one try to the next, so no
# test can see a smaller imbalance.
_STICTION_SPREAD = 0.5
# Unless that forces it, no pass mark is looser than the gram whose effect the report shows.
_LOOSEST_MARK = 1.0
_TOOTHPICKS = 4


@dataclass(frozen=True)
class Rotor:
    """The mass and the pegs of all that turns.

    Attributes:
        inertia: About the axle, in kg·m².
        radius: The disc's, in mm.
        pegs: Their places in degrees, clockwise from the top.
        upright: Whether the disc stands on edge, as on a stand or a wall.
        finest_trim: The smallest trim weight, in grams at the rim.
        flapper: What each peg loses to the flapper as the manual sets it, in joules.
    """

    grams: float
    inertia: float
    radius: float
    pegs: Sequence[float]
    upright: bool
    finest_trim: float
    flapper: float


@dataclass(frozen=True)
class BalanceTest:
    """The balance test: strips are hung on the right until the wheel turns, and then on the left.

    The bearings' drag is in both counts, so their difference is twice the imbalance across the
    wheel. It is done with one peg at the top, and again with the peg nearest a quarter turn on.

    Attributes:
        strips: The most by which the two counts may differ.
        pegs: How many evenly spaced pegs there are to hang them on.
    """

    strips: int
    pegs: int

    @property
    def pegs_apart(self) -> int:
        """How many pegs on from the top one the strips hang: about a quarter turn."""
        return (self.pegs + 1) // 4

    @property
    def strip_grams(self) -> float:
        return STRIP_WIDTH * STRIP_LENGTH * PAPER_GRAMS_PER_MM2

    @property
    def grams(self) -> float:
        """The most imbalance that can pass, with counts rounded up to whole strips."""
        apart = math.tau * self.pegs_apart / self.pegs
        across = (self.strips + 1) * self.strip_grams / 2 * math.sin(apart)
        # The worst lies midway in the wider angle between the two lines that are tested.
        return across / math.cos(max(apart, math.pi - apart) / 2)


def choose_test(grams: float, drag: float, pegs: int) -> BalanceTest:
    """Choose the test that passes at most `grams`, or else the finest that can be seen.

    `drag` is the weight at the rim that just starts a balanced wheel, in grams.
    """
    per_strip = BalanceTest(0, pegs).grams
    strips = max(int(grams / per_strip), math.ceil(_STICTION_SPREAD * drag / per_strip)) - 1
    return BalanceTest(max(1, strips), pegs)


@dataclass(frozen=True)
class BalanceReport:
    """The report's figures on balance, for the macros in `products/wheel/game/balance.html`."""

    game: GameReport
    rotor: Rotor

    rim_speed = stopping.RIM_SPEED
    strip_size = STRIP_WIDTH, STRIP_LENGTH
    negligible = NEGLIGIBLE

    @cached_property
    def friction(self) -> tuple[Friction, Friction]:
        """The friction with a light flapper, which is the worse case, and with a firm one."""
        return likely_friction(self.rotor.pegs, self.rotor.inertia, self.rotor.radius / 1000)

    @property
    def as_built(self) -> Friction:
        """The friction with the flapper that the shopping list names, set as the manual says."""
        return Friction(self.rotor.pegs, self.rotor.flapper)

    @property
    def turns_as_built(self) -> float:
        speed = stopping.RIM_SPEED / (self.rotor.radius / 1000)
        return self.as_built.turns(self.rotor.inertia, speed)

    @property
    def turns(self) -> list[float]:
        """How many turns a firm spin makes, with a light flapper and with a firm one."""
        speed = stopping.RIM_SPEED / (self.rotor.radius / 1000)
        return [friction.turns(self.rotor.inertia, speed) for friction in self.friction]

    def _moment(self, grams: float) -> float:
        """Return the torque of this many grams at the rim, in N·m."""
        return grams / 1000 * stopping.GRAVITY * self.rotor.radius / 1000

    def _ranges(self, friction: Friction, grams: float) -> dict[str, ChanceRange]:
        found = chance_ranges(
            self.game.spec.wedges, friction, self._moment(grams) * self.rotor.upright
        )
        return {label: found[label] for label in self.game.colours}

    @cached_property
    def light(self) -> dict[str, ChanceRange]:
        """What one gram at the rim can do to each result, with a light flapper."""
        return self._ranges(self.friction[0], 1)

    @cached_property
    def firm(self) -> dict[str, ChanceRange]:
        """The same, with a firm flapper."""
        return self._ranges(self.friction[1], 1)

    def _error(self, ranges: dict[str, ChanceRange], label: str) -> float:
        """Return the error as a share of the chance. A prize in two stages is off at both."""
        stages = 2 if label in self.game.odds.twice else 1
        return (1 + ranges[label].error) ** stages - 1

    def error(self, label: str) -> float:
        """Return the most that one gram at the rim moves a chance, as a share of itself."""
        return self._error(self.light, label)

    @cached_property
    def worst(self) -> str:
        """The result that one gram moves most; of equals, the first listed."""
        return max(self.light, key=lambda label: round(self.error(label), 3))

    @property
    def cancels(self) -> bool:
        """Whether each result lies so evenly around the wheel that a heavy side favours none."""
        return self.error(self.worst) < NEGLIGIBLE

    @property
    def sensitive(self) -> list[str]:
        """The prizes whose chances one gram can move too far."""
        return [label for label in self.game.prizes if self.error(label) > SENSITIVE]

    @property
    def uneven(self) -> bool:
        """Whether uneven pegs move some chance off its share, even on a balanced wheel."""
        exact = self.game.odds.per_spin
        return any(abs(s.balanced / exact[x] - 1) > NEGLIGIBLE for x, s in self.firm.items())

    @property
    def remedies(self) -> list[Remedy]:
        """The settings that take a heavy side's effect away."""
        flat = Remedy("mount", "flat")
        return [flat] if self.game.spec.order == "opposite" else [Remedy("order", "opposite"), flat]

    @cached_property
    def test(self) -> BalanceTest:
        """The balance test that keeps every chance within the tolerance, if one can be seen."""
        allowed = TOLERANCE / max(self.error(self.worst), NEGLIGIBLE)
        drag = stopping.BEARING_DRAG / self._moment(1)
        hangers = len(self.rotor.pegs) if self.can_hang_strips else _TOOTHPICKS
        return choose_test(min(allowed, _LOOSEST_MARK), drag, hangers)

    @cached_property
    def error_when_passed(self) -> float:
        """The most that a chance can be off on a wheel that passes the test."""
        passed = self._ranges(self.as_built, self.test.grams)
        return max(self._error(passed, label) for label in passed)

    @property
    def strips_to_turn(self) -> int:
        """About how many strips it takes to start a balanced wheel."""
        return math.ceil(stopping.BEARING_DRAG / self._moment(self.test.strip_grams))

    @property
    def strips_per_trim_weight(self) -> int:
        """The difference in the counts that the smallest trim weight makes up."""
        return max(1, round(2 * self.rotor.finest_trim / self.test.strip_grams))

    @property
    def can_hang_strips(self) -> bool:
        """Whether, with any peg at the top, two others stand equally far to the right and left."""
        pegs = self.rotor.pegs
        even = all(abs(at - 360 * index / len(pegs)) < 0.01 for index, at in enumerate(pegs))
        return even and len(pegs) > 2

    def test_picture(self) -> Markup:
        return pictures.balance_test()

    @property
    def data(self) -> dict[str, Any]:
        one_gram = {
            label: {"least": round(chances.least, 5), "most": round(chances.most, 5)}
            for label, chances in self.light.items()
        }
        test = round(self.test.grams, 2) if self.rotor.upright else None
        return {"balance": {"one_gram": one_gram, "pass_mark": test}}

    @property
    def summary(self) -> list[str]:
        if not self.rotor.upright:
            return []
        if self.cancels:
            return [_("Each result lies evenly around the wheel, so a heavy side favours none.")]
        errors = self._error(self.firm, self.worst), self.error(self.worst)
        least, most = (formats.number(error, ".0%") for error in errors)
        if least == most:
            effect = _(
                "By calculation, 1 g too much at the rim can move the chance of {label} by {most} "
                "of itself.",
                label=self.worst,
                most=most,
            )
        else:
            effect = _(
                "By calculation, 1 g too much at the rim can move the chance of {label} by {least} "
                "to {most} of itself.",
                label=self.worst,
                least=least,
                most=most,
            )
        if not self.sensitive:
            advice = _("Do the report's balance test.")
        elif self.game.spec.order == "opposite":
            advice = _("Do the report's balance test, or use `mount: flat`.")
        else:
            advice = _("Do the report's balance test, or use `order: opposite` or `mount: flat`.")
        return [effect, advice]

    @property
    def warnings(self) -> list[Problem]:
        error = self.error_when_passed
        if error <= _HARD_TO_BALANCE:
            return []
        return [messages.HARD_TO_BALANCE(label=self.worst, error=error, remedies=self.remedies)]
