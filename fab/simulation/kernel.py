"""The simulator's compiled loop, which rolls a die in each SIMD lane until its face is decided."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fab.core.jit import compiled
from fab.simulation.physics import Constants, Dice, Motion, Vector, advance, energy, inlined
from fab.simulation.simd import WIDTH, Lanes, States, load, minimum, store, where

# A die's state as a row of numbers. Up, east, the velocity and the spin take three each.
HEIGHT, UP, EAST, VELOCITY, SPIN, TIME, ENERGY, STATE_SIZE = 0, 1, 4, 7, 10, 13, 14, 15
STEPS_PER_CHECK = 16
UNSETTLED = -1
_MOVING = -2
_IDLE = -1


class Body(NamedTuple):
    """A shape in the form that the loop reads, on its principal axes."""

    corners: States  # (3, c)
    poles: States  # (f, 3) each face's normal over its height
    escape_energies: (
        States  # (f,) a die over this face with less energy than this stays in its basin
    )


@inlined
def load_dice(state: States) -> Dice:
    up = load(state, UP), load(state, UP + 1), load(state, UP + 2)
    east = load(state, EAST), load(state, EAST + 1), load(state, EAST + 2)
    spin = load(state, SPIN), load(state, SPIN + 1), load(state, SPIN + 2)
    velocity = load(state, VELOCITY), load(state, VELOCITY + 1), load(state, VELOCITY + 2)
    motion = Motion(velocity[0], velocity[1], velocity[2], spin)
    return Dice(load(state, HEIGHT), up, east, motion, load(state, TIME))


@inlined
def store_dice(state: States, dice: Dice) -> None:
    velocity = dice.motion.east, dice.motion.north, dice.motion.up
    for axis in range(3):
        store(state, UP + axis, dice.up[axis])
        store(state, EAST + axis, dice.east[axis])
        store(state, VELOCITY + axis, velocity[axis])
        store(state, SPIN + axis, dice.motion.spin[axis])
    store(state, HEIGHT, dice.height)
    store(state, TIME, dice.time)
    store(state, ENERGY, energy(dice))


@inlined
def _face_under(poles: States, up: Vector) -> Lanes:
    """Return the face that a plumb line from the centre of mass passes through."""
    under = nearest = minimum(abs(up[0]), 0.0)
    for face in range(len(poles)):
        nearness = up[0] * poles[face, 0] + up[1] * poles[face, 1] + up[2] * poles[face, 2]
        under = where(nearness < nearest, face, under)
        nearest = minimum(nearness, nearest)
    return under


@inlined
def _outcome(state: States, lane: int, under: int, body: Body, time_limit: float) -> int:
    """Return the face that a die has too little energy to leave, or UNSETTLED, or _MOVING."""
    if state[ENERGY, lane] < body.escape_energies[under]:
        return under
    return _MOVING if state[TIME, lane] < time_limit else UNSETTLED


Settle = Callable[[States, Body, Constants, float, int, NDArray[np.int64], NDArray[np.bool_]], None]


@cache
def settle_loop() -> Settle:
    """Return the compiled loop."""
    # numba would notice changes to this file only, but it also keys on what a function encloses.
    sources = (files(__package__) / name for name in ("simd.py", "physics.py"))
    version = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()

    def settle(
        throws: States,
        body: Body,
        constants: Constants,
        time_limit: float,
        steps_per_check: int,
        faces: NDArray[np.int64],
        cancelled: NDArray[np.bool_],
    ) -> None:
        """Roll each throw, leaving its last state in its place and its resting face in `faces`."""
        _ = version
        state = np.empty((STATE_SIZE, WIDTH), np.float32)
        under = np.empty((1, WIDTH), np.float32)
        rolling = np.empty(WIDTH, np.int64)
        for lane in range(WIDTH):
            rolling[lane] = _IDLE
        started = finished = 0
        while finished < len(throws) and not cancelled[0]:
            for lane in range(WIDTH):
                if rolling[lane] == _IDLE:
                    # With no throw left a lane repeats the last, unwatched.
                    for row in range(STATE_SIZE):
                        state[row, lane] = throws[min(started, len(throws) - 1), row]
                    if started < len(throws):
                        rolling[lane] = started
                        started += 1
            dice = load_dice(state)
            for _step in range(steps_per_check):
                dice = advance(dice, body.corners, constants)
            store_dice(state, dice)
            store(under, 0, _face_under(body.poles, dice.up))
            for lane in range(WIDTH):
                outcome = _outcome(state, lane, int(under[0, lane]), body, time_limit)
                if rolling[lane] != _IDLE and outcome != _MOVING:
                    faces[rolling[lane]] = outcome
                    for row in range(STATE_SIZE):
                        throws[rolling[lane], row] = state[row, lane]
                    rolling[lane] = _IDLE
                    finished += 1

    return compiled(settle)
