"""The simulator's speed beside pybullet's, and the evidence that its rolls are right.

python benchmarks/rolling.py            speed and agreement, about a minute
python benchmarks/rolling.py --full     more rolls, and pybullet's counts; about half an hour
"""

from __future__ import annotations

import sys
import time
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import blocks
import numpy as np

from fab.geometry.shape import Shape
from fab.inputs.meshes.convex import load_shape
from fab.inputs.roll_files import read_rolls
from fab.inputs.stored_dice import stored_die
from fab.simulation.face_measures import pool_opposites, simple_guesses, total_variation
from fab.simulation.simulator import roll
from fab.simulation.throw import REFERENCE, SURFACES

FULL = "--full" in sys.argv
REFERENCE_DICE = Path(__file__).resolve().parents[1] / "tests" / "data" / "dice"
HAS_PEER = find_spec("pybullet") is not None


def table(header: str, rows: list[str]) -> None:
    lines = [header, " | ".join(["---"] * (header.count("|") + 1)), *rows]
    print("\n".join(f"| {line} |" for line in lines) + "\n", flush=True)


def rate(roller, shape: Shape, count: int) -> float:
    roller(shape, 10)  # compiling and loading are not rolling
    start = time.process_time()
    roller(shape, count)
    return count / (time.process_time() - start)


def speed() -> None:
    shape = stored_die("classic").shape
    ours = rate(lambda die, count: roll(die, count, jobs=1), shape, 200_000)
    theirs = "not installed | "
    if HAS_PEER:
        import peer

        measured = rate(peer.roll, shape, 2000)
        theirs = f"{measured:,.0f} | {ours / measured:.0f}"
    table("Rolls per CPU-second: fab | pybullet | ratio", [f"{ours:,.0f} | {theirs}"])


def agreement() -> None:
    rows = []
    for path in sorted(REFERENCE_DICE.glob("*.stl")):
        shape = load_shape(path)
        theirs = read_rolls([path.with_suffix(".csv")], shape).counts
        ours = roll(shape, 100_000).counts
        pairs = [(ours, theirs), (ours, roll(shape, 100_000, seed=1).counts)]
        if FULL and HAS_PEER:
            import peer

            bullet = peer.roll(shape, 100_000)
            fine = roll(shape, 100_000, throw=replace(REFERENCE, step=REFERENCE.step / 2)).counts
            pairs += [(ours, bullet), (fine, bullet), (theirs, bullet)]
        rows.append(" | ".join([path.stem, *(f"{total_variation(*p):.4f}" for p in pairs)]))
    header = "Total variation, 100,000 rolls each | fab, reference counts | fab, another seed"
    if FULL and HAS_PEER:
        header += " | fab, pybullet | fab at 0.5 ms, pybullet | reference counts, pybullet"
    if rows:
        table(header, rows)


def halving() -> None:
    shape, count = stored_die("classic").shape, 400_000 if FULL else 80_000
    rows = []
    for name, usual in SURFACES.items():
        others = usual, replace(usual, step=usual.step / 2)
        base = pool_opposites(shape, roll(shape, count, 0, usual).counts)
        counts = (pool_opposites(shape, roll(shape, count, 1, throw).counts) for throw in others)
        rows.append(" | ".join([name, *(f"{total_variation(base, c):.4f}" for c in counts)]))
    columns = "another seed | half the step"
    table(f"Total variation, {count:,} rolls of the classic die | {columns}", rows)


def steel_blocks() -> None:
    real, ours = np.array(list(blocks.MEASURED.values())), blocks.simulated(20_000)
    shapes = map(blocks.block, blocks.MEASURED)
    plain = np.array([blocks.on_square(s, simple_guesses(s)["solid angle"]) for s in shapes])
    rows = [
        " | ".join(
            [name, *(f"{share:.3f}" for share in shares), f"{abs(shares - real).mean():.3f}"]
        )
        for name, shares in (("real", real), ("fab", ours), ("solid angle", plain))
    ]
    ratios = " | ".join(map(str, blocks.MEASURED))
    table(f"Share on a square face, by length over side | {ratios} | mean error", rows)


if __name__ == "__main__":
    speed()
    agreement()
    halving()
    steel_blocks()
