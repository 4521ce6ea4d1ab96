"""Make the stored dice, with their rolls: the steady shapes, and the universal die.

python benchmarks/make_shapes.py FOLDER [NAME ...]     such as steady-7; default: all of them

People print these dice, so those in fab/data/shapes never change: compare, and do not replace.
"""

from __future__ import annotations

import argparse
import json
import zlib
from pathlib import Path

import numpy as np
import steady_set
import universal
from generated import any_die, wide
from stored_dice import side_errors

from fab.geometry.arrays import Ints, Regions
from fab.geometry.random_shape import hull
from fab.geometry.shape import Shape
from fab.grouping.face_graph import regions_of
from fab.grouping.tuning.tuner import Tuner
from fab.grouping.tuning.vertex_optimiser import Candidate, TuningTarget
from fab.inputs.stored_dice import (
    CLASSIC,
    STEADY_SET,
    UNIVERSAL,
    steady_name,
    steady_sides,
    stored_die,
)
from fab.simulation.conditions import fault_factors, roll_on_surfaces
from fab.simulation.throw import SURFACES

ROOM = 0.093  # for a numeral: a circle 7.4 mm across on a 40 mm die
# How many shapes each heat starts with; each gets two turns of grouping and moving. Twin regions
# make an even number of sides easier than an odd one, until a side has only two faces.
STAGES, HARD_STAGES, HARD_SIDES = (2, 1), (8, 3, 1), (9, 11, 13, 15, 17, 18, 19, 20)
# Rolls on each table, in each round of tuning and then of the finished die. Under this many sides,
# fewer are as sure.
ROUND_ROLLS, FRESH_ROLLS, MANY_SIDES = (30_000, 50_000, 80_000, 120_000, 220_000), 400_000, 8
# Drafts within this are equals, and the one that print faults move least is the better.
GOOD, FAULT_WEIGHT = 0.004, 0.1
DECIMALS = 3


def rank(candidate: Candidate, target: TuningTarget) -> float:
    shape, membership = candidate.shape, target.membership(candidate.groupings)
    chances = membership.astype(bool) / membership.astype(bool).sum(
        axis=0
    )  # near enough, for a shift
    shifts = [
        max(np.abs((factor - 1) @ chances).max() for factor in fault_factors(shape, bed).values())
        for bed in range(shape.face_count // 2)
    ]
    return max(candidate.cost, GOOD) + FAULT_WEIGHT * float(np.mean(shifts))


def steady(sides: int, seed: int) -> Candidate:
    target = TuningTarget((np.full(sides, 1 / sides),), ROOM)
    stages = HARD_STAGES if sides in HARD_SIDES else STAGES
    tuners = [Tuner(any_die(start, wide), target, start) for start in range(seed, seed + stages[0])]
    for places in stages:
        tuners = sorted(tuners[:places], key=lambda tuner: rank(tuner.regroup(2), target))
    return tuners[0].refine([enough(rolls, sides) for rolls in ROUND_ROLLS])


def enough(rolls: int, sides: int) -> int:
    return rolls * min(sides, MANY_SIDES) // MANY_SIDES


def numbered(shape: Shape, owners: Ints) -> Regions:
    """Each side's faces, with high and low numbers spread evenly round the die."""
    regions = regions_of(owners)
    middles = np.array([shape.areas[list(faces)] @ shape.normals[list(faces)] for faces in regions])
    orders = np.random.default_rng(0).permuted(np.tile(range(len(regions)), (5000, 1)), axis=1)
    imbalances = np.linalg.norm(np.arange(len(regions)) @ middles[orders], axis=1)
    return tuple(regions[side] for side in orders[imbalances.round(3).argmin()])


def make(name: str) -> dict[str, list | dict]:
    seed, shape, groupings, candidate = (
        zlib.crc32(name.encode()),
        stored_die(CLASSIC).shape,
        [],
        None,
    )
    if name == UNIVERSAL:
        candidate, rolls = universal.tuned(ROOM, seed), universal.FRESH_ROLLS
    elif name == STEADY_SET:
        candidate, rolls = steady_set.tuned(ROOM, seed), steady_set.FRESH_ROLLS
    elif name == CLASSIC:
        rolls = FRESH_ROLLS
    else:
        sides = int(name.removeprefix("steady-"))
        candidate, rolls = steady(sides, seed), enough(FRESH_ROLLS, sides)
    if candidate:
        shape = hull(candidate.shape.vertices.round(DECIMALS))
        former = (shape.normals @ candidate.shape.normals.T).argmax(axis=1)
        groupings = [numbered(shape, owners[former]) for owners in candidate.groupings]
    counts = roll_on_surfaces(shape, rolls, seed)
    for regions in groupings:
        worst = np.abs(side_errors(shape, counts, regions)).max(axis=1)
        print(f"{name}, d{len(regions)}:", *(f"{error:.2%}" for error in worst), flush=True)
    return {
        "vertices": shape.vertices.tolist(),
        "triangles": shape.triangles.tolist(),
        "groupings": [[[face + 1 for face in faces] for faces in each] for each in groupings],
        "rolls": dict(zip(SURFACES, counts.tolist(), strict=True)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "names",
        nargs="*",
        default=[*map(steady_name, steady_sides()), STEADY_SET, UNIVERSAL, CLASSIC],
    )
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.names:
        lines = (f'"{key}": {json.dumps(value)}' for key, value in make(name).items())
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        (options.folder / f"{name}.json").write_text(text, encoding="utf-8")
