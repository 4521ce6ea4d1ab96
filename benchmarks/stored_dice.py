"""Each stored die's worst side on each table, beside the classic shape's.

python benchmarks/stored_dice.py                  from the fresh rolls that are stored with each
python benchmarks/stored_dice.py --rolls 200000   rolled again, so many on each table
python benchmarks/stored_dice.py --peer 40000     the steady d7 in pybullet
"""

from __future__ import annotations

import argparse
from pathlib import Path

import make_rolls
import numpy as np

from fab.geometry.arrays import Floats, Ints, Regions
from fab.geometry.shape import Shape
from fab.grouping.exact import exact_search
from fab.grouping.face_graph import FaceGraph, owners_of
from fab.inputs.roll_files import read_rolls
from fab.inputs.stored_dice import (
    CLASSIC,
    CLASSIC_ROLLS,
    STEADY_SET,
    UNIVERSAL,
    steady_name,
    steady_sides,
    stored_die,
)
from fab.simulation.conditions import roll_on_surfaces
from fab.simulation.face_measures import pool_opposites, total_variation
from fab.simulation.throw import SURFACES


def side_errors(shape: Shape, counts: Ints, regions: Regions) -> Floats:
    """(tables, sides) each side's chance over its fair share, less 1."""
    chances = np.array([pool_opposites(shape, row) / row.sum() for row in counts])
    return chances @ np.eye(len(regions))[owners_of(regions)] * len(regions) - 1


def searched(name: str, rolls: Path, sides: int) -> Regions:
    shape = stored_die(name).shape
    columns = read_rolls([rolls], shape).columns
    return exact_search(FaceGraph.of(columns, shape.neighbours, sides)).regions


def least_border(shape: Shape, regions: Regions) -> float:
    first, second = owners_of(regions)[shape.neighbours.T]
    return float(shape.dihedrals[first != second].min())


def row(*cells) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(rolls: int | None) -> None:
    def counted(name: str) -> tuple[Shape, Ints]:
        die = stored_die(name)
        return die.shape, roll_on_surfaces(die.shape, rolls) if rolls else die.counts

    def cells(shape: Shape, counts: Ints, regions: Regions) -> list[str]:
        worst = np.abs(side_errors(shape, counts, regions)).max(axis=1)
        return [*(f"{100 * error:.1f}" for error in worst), f"{least_border(shape, regions):.0f}°"]

    classic, universal, one_shape = map(counted, (CLASSIC, UNIVERSAL, STEADY_SET))
    columns = [*SURFACES, "border"]
    row("Worst side, %", *(f"{die}: {c}" for die in ("steady", "classic") for c in columns))
    row(*["--:"] * (1 + 2 * len(columns)))
    for sides in steady_sides():
        name = steady_name(sides)
        steady = cells(*counted(name), stored_die(name).groupings[sides])
        row(f"d{sides}", *steady, *cells(*classic, searched(CLASSIC, CLASSIC_ROLLS, sides)))
    print()
    row("The universal die", *columns)
    row(*["--:"] * (1 + len(columns)))
    for sides, regions in stored_die(UNIVERSAL).groupings.items():
        row(f"d{sides}", *cells(*universal, regions))
    print()
    row("Grouped on data/rolls.csv", *columns)
    row(*["--:"] * (1 + len(columns)))
    for sides in stored_die(STEADY_SET).groupings:
        row(f"d{sides}", *cells(*one_shape, searched(STEADY_SET, make_rolls.FILE, sides)))


def in_pybullet(rolls: int) -> None:
    import peer

    die = stored_die(steady_name(7))
    row("pybullet", "worst side", "luck alone, for one side", "total variation from fab")
    row(*["--:"] * 4)
    for (name, throw), ours in zip(SURFACES.items(), die.counts, strict=True):
        theirs = peer.roll(die.shape, rolls, throw=throw)
        worst = np.abs(side_errors(die.shape, theirs[None], die.groupings[7])).max()
        apart = total_variation(pool_opposites(die.shape, theirs), pool_opposites(die.shape, ours))
        row(name, f"{worst:.1%}", f"{np.sqrt(6 / 2 / rolls):.1%}", f"{apart:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--rolls", type=int)
    parser.add_argument("--peer", type=int)
    options = parser.parse_args()
    if options.peer:
        in_pybullet(options.peer)
    else:
        compare(options.rolls)
