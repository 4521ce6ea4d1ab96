import numpy as np
import pytest
import trimesh

from fab.geometry.random_shape import hull
from fab.inputs.stored_dice import stored_die
from fab.simulation import kernel, physics
from fab.simulation.kernel import EAST, HEIGHT, SPIN, TIME, UP, VELOCITY
from fab.simulation.physics import GRAVITY
from fab.simulation.simulator import Simulator
from fab.simulation.throw import SURFACES, Throw

SHAPES = {
    "default": stored_die("classic").shape,
    "brick": hull(trimesh.creation.box((10, 20, 35)).vertices),
    "coin": hull(trimesh.creation.cylinder(15, 6, sections=24).vertices),
    "rock": hull(np.random.default_rng(0).normal(0, 8, (25, 3))),
}


def three(states, start):
    return states[:, start : start + 3].astype(float)


def energy(states):
    speeds = np.hstack([three(states, VELOCITY), three(states, SPIN)])
    return GRAVITY * states[:, HEIGHT].astype(float) + (speeds**2).sum(axis=1) / 2


def level_brick(throw, height, speed=0.0):
    """The brick with its largest face down, without spin."""
    simulator = Simulator(SHAPES["brick"], throw)
    state = np.zeros((1, kernel.STATE_SIZE), np.float32)
    state[0, UP : UP + 3], state[0, EAST : EAST + 3] = simulator.axes[0], simulator.axes[2]
    state[0, [HEIGHT, VELOCITY]] = 0.005 + height, speed
    return simulator, state


def path(simulator, states, steps):
    """(steps + 1, dice, STATE_SIZE)"""
    history = [states.copy()]
    for _ in range(steps):
        simulator.step(states)
        history.append(states.copy())
    return np.array(history)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("throw", [*SURFACES.values(), Throw(0.9, 2.0)], ids=str)
def test_energy_never_rises_and_no_corner_sinks_far(name, throw):
    simulator = Simulator(SHAPES[name], throw)
    history = path(simulator, simulator.throws(64, np.random.default_rng(1)), 600)
    energies = np.array([energy(states) for states in history])
    # Single precision rounds to 1e-7.
    assert (energies[1:] <= energies[:-1] * (1 + 1e-6)).all()
    corners = SHAPES[name].corners @ simulator.axes / 1000
    lowest = history[..., HEIGHT] + (history[..., UP : UP + 3] @ corners.T).min(axis=-1)
    assert np.quantile(lowest, 0.01) > -5e-5
    assert lowest.min() > -1.5e-3


def test_flight_follows_a_parabola_and_keeps_angular_momentum():
    simulator = Simulator(SHAPES["brick"], Throw(height=1.0))
    start = simulator.throws(64, np.random.default_rng(2))
    start[:, SPIN : SPIN + 3] *= 30 / np.linalg.norm(
        three(start, SPIN) / simulator.gyration, axis=1, keepdims=True
    )
    end = path(simulator, start.copy(), 25)[-1]

    def momentum(states):
        up, east = three(states, UP), three(states, EAST)
        axes = np.array([east, np.cross(up, east), up])
        return (axes * three(states, SPIN) * simulator.gyration).sum(axis=-1)

    assert end[:, TIME].min() > 0.2  # in 25 leaps, not 200 steps
    assert end[:, HEIGHT] == pytest.approx(1 - GRAVITY * end[:, TIME] ** 2 / 2, abs=2e-3)
    assert momentum(end) == pytest.approx(momentum(start), abs=2e-3 * abs(momentum(start)).max())
    assert energy(end) == pytest.approx(energy(start), rel=1e-4)


@pytest.mark.parametrize("bounce", [0.3, 0.7])
def test_a_die_dropped_on_its_point_rebounds_by_the_square_of_its_bounce(bounce):
    simulator = Simulator(
        hull(np.vstack([np.diag([10, 11, 12.0]), -np.diag([10, 11, 12.0])])), Throw(bounce)
    )
    state = np.zeros((1, kernel.STATE_SIZE), np.float32)
    state[0, UP : UP + 3], state[0, EAST : EAST + 3] = simulator.axes[0], simulator.axes[2]
    state[0, HEIGHT] = 0.11
    history = path(simulator, state, 30)[:, 0]
    rebound = history[history[:, VELOCITY + 2] > 0][:1]
    assert energy(rebound) / GRAVITY - 0.01 == pytest.approx(0.1 * bounce**2, abs=8e-4)


@pytest.mark.parametrize("friction", [0.2, 0.5])
def test_a_sliding_brick_slows_by_coulombs_law(friction):
    simulator, state = level_brick(Throw(friction=friction), 0.0, speed=1.0)
    end = path(simulator, state, 100)[-1, 0]
    assert (1 - end[VELOCITY]) / end[TIME] == pytest.approx(friction * GRAVITY, rel=0.03)


@pytest.mark.parametrize("name", SHAPES)
def test_the_early_stop_agrees_with_rolling_to_rest(name):
    shape = SHAPES[name]
    early, patient = Simulator(shape), Simulator(shape, stop_early=False)
    states = early.throws(2000, np.random.default_rng(3))
    faces = early.settle(states)
    decided = states[:, TIME].copy()
    assert np.array_equal(patient.settle(states), faces)
    assert (states[:, TIME] - decided).mean() > 0.02
    flatness = -(three(states, UP) * (shape.normals @ early.axes)[faces]).sum(axis=1)
    assert np.degrees(np.arccos(flatness.clip(max=1))).max() < 1


def test_the_compiled_step_gives_the_bits_that_numpy_gives():
    simulator = Simulator(stored_die("classic").shape)
    states = path(simulator, simulator.throws(16, np.random.default_rng(4)), 100)[-1]
    lanes = np.ascontiguousarray(states.T)
    for _ in range(20):
        dice = physics.advance(kernel.load_dice(lanes), simulator.body.corners, simulator.constants)
        kernel.store_dice(lanes, dice)
        simulator.step(states)
    assert np.array_equal(lanes.T, states)
