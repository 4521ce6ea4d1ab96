"""The stopping model, against a wheel that is moved step by step by its torques."""

import math
from functools import cache

import numba
import numpy as np
import pytest
from scipy.stats import chisquare

from fab.probability.wheel.stopping import Friction, chance_ranges, gap_chances, likely_friction
from fab.products.wheel.game.spec import GameSpec

INERTIA, RADIUS = 0.016, 0.2286
GRAM = 0.001 * 9.81 * RADIUS
TEN = tuple(range(0, 360, 36))
BEND = math.radians(4)
SPINS = 8000


@numba.njit
def spin(angle, speed, pegs, flapper, drag, moment, heavy):
    """The angle under the pointer when it has stopped. Unlike the model, it may roll back.

    The flapper is a spring. A peg that comes to it bends it, and pushes the wheel back, until it
    slips over the peg and its energy is lost.
    """
    stiffness = 2 * flapper / BEND**2
    gap = np.searchsorted(pegs, angle) - 1
    slipped = True
    while True:
        bent = max(0.0, angle - (pegs[gap + 1] - BEND)) - max(0.0, pegs[gap] + BEND - angle)
        slipped = slipped and bent != 0
        torque = moment * math.sin(angle - heavy) - (0.0 if slipped else stiffness * bent)
        if speed == 0 and abs(torque) <= drag:
            return angle
        step = min(0.004, BEND / 10 / (abs(speed) + 1e-9))
        way = speed if speed != 0 else torque
        after = speed + (torque - math.copysign(drag, way)) / INERTIA * step
        speed = 0.0 if after * speed < 0 else after
        angle += speed * step
        if not pegs[gap] < angle <= pegs[gap + 1]:
            gap += 1 if speed > 0 else -1
            slipped = True


@cache
def stops(friction, moment, heavy, way=1, spins=SPINS):
    """How often it stops in each gap, and the mean turns, from spins of about four turns."""
    random = np.random.default_rng(1)
    pegs = np.radians(np.add.outer(360 * np.arange(-20, 20), friction.pegs).ravel())
    starts = random.uniform(0, math.tau, spins)
    speeds = (
        way * math.sqrt(2 * 4 * friction.energy_per_turn / INERTIA) * random.normal(1, 0.15, spins)
    )
    forces = pegs, friction.flapper, friction.drag, float(moment), math.radians(heavy)
    ends = np.array([spin(*throw, *forces) for throw in zip(starts, speeds, strict=True)])
    counts, _ = np.histogram(np.degrees(ends) % 360, [*friction.pegs, 360])
    expected_turns = np.mean([friction.turns(INERTIA, speed) for speed in speeds])
    return counts, np.mean(abs(ends - starts)) / math.tau / expected_turns


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pegs", "flapper", "grams", "heavy", "way"),
    [
        (TEN, 0.005, 1, 50, -1),
        (TEN, 0.020, 2, 200, 1),
        ((0, 30, 90, 200, 290), 0.010, 0, 0, -1),
    ],
)
def test_the_model_agrees_with_a_wheel_moved_step_by_step(pegs, flapper, grams, heavy, way):
    friction = Friction(pegs, flapper)
    counts, turns = stops(friction, grams * GRAM, heavy, way)
    (model,) = gap_chances(friction, grams * GRAM, [heavy + 180 * (way < 0)])
    assert chisquare(counts, SPINS * model).pvalue > 0.001
    assert chisquare(counts, SPINS * np.diff([*pegs, 360]) / 360).pvalue < 1e-9
    assert turns == pytest.approx(1, abs=0.05)


@pytest.mark.slow
def test_opposite_sectors_cancel_a_heavy_side_step_by_step():
    counts, _ = stops(Friction(TEN, 0.005), GRAM, 50, -1)
    assert chisquare(counts).pvalue < 1e-9
    assert chisquare(counts[:5] + counts[5:]).pvalue > 0.001


@pytest.mark.parametrize("flapper", [0.005, 0.020])
def test_a_sector_moves_by_the_moment_over_the_braking_torque(flapper):
    torque = 0.002 + 10 * flapper / math.tau
    found = chance_ranges(GameSpec(sectors=list(range(10))).wedges, Friction(TEN, flapper), GRAM)
    for chances in found.values():
        assert chances.balanced == pytest.approx(0.1)
        assert chances.error == pytest.approx(GRAM / torque * np.sinc(0.1), rel=0.001)


def test_a_very_heavy_side_leaves_gaps_where_it_never_stops():
    (chances,) = gap_chances(Friction(TEN, 0.005), 20 * GRAM, [0])
    assert chances.min() == 0
    assert chances.sum() == pytest.approx(1)


def test_a_light_wheel_gets_a_slacker_flapper():
    assert [friction.flapper for friction in likely_friction(TEN, INERTIA, RADIUS)] == [
        0.005,
        0.020,
    ]
    _, firm = likely_friction(TEN, 0.0015, 0.15)
    assert firm.turns(0.0015, 2.5 / 0.15) == pytest.approx(3)
