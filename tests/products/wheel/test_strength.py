"""The stated stress and sway, against the limits and against scikit-fem.

benchmarks/wheel.py does the same for more wheels, and for the bed of every machine.
"""

import pytest

from fab.products.wheel.stand.strength import calculate_strength
from fab.products.wheel.stand.tipping import calculate_tipping

pytestmark = pytest.mark.slow


@pytest.fixture
def solver(benchmark_module):
    return benchmark_module("stand_solver")


# The first has whole beams, and the second has them in halves.
@pytest.mark.parametrize(
    ("inches", "thickness", "keys"), [(18, 6.35, {}), (18, 3, {"machine": "k40"})]
)
def test_a_plate_solver_agrees_with_the_stated_figures(solver, inches, thickness, keys):
    wheel = solver.wheel_of(inches, thickness, **keys)
    stated = calculate_strength(wheel)
    stresses, sideways, outward = solver.Stand(wheel).solve_loads()
    assert max(stresses.values()) == pytest.approx(stated.stress, rel=0.3)
    assert max(sideways, outward) == pytest.approx(stated.sway, rel=0.3)
    assert max(stresses.values()) < 10
    assert max(sideways, outward) < 3


# Each way of making the base, on the smallest bed that allows it.
@pytest.mark.parametrize(
    ("inches", "thickness", "machine"),
    [
        (18, 2.7, "glowforge-spark"),
        (18, 2.7, "atomstack-a10"),
        (24, 2.7, "glowforge-spark"),
        (24, 2.7, "k40"),
        (24, 2.7, "epilog-mini"),
        (24, 5, "glowforge-spark"),
        (24, 5, "k40"),
        (24, 5, "epilog-mini"),
    ],
)
def test_the_stand_keeps_its_limits(solver, inches, thickness, machine):
    wheel = solver.wheel_of(inches, thickness, machine=machine)
    stated = calculate_strength(wheel)
    assert stated.stress < 10
    assert stated.sway < 3
    assert calculate_tipping(wheel, 4).level >= solver.pull_on(wheel)
