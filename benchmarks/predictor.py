"""The instant predictor's error on generated dice that it was not fitted to.

python benchmarks/predictor.py
"""

from __future__ import annotations

import numpy as np
from generated import KINDS, any_die

from fab.simulation.conditions import roll_on_surfaces
from fab.simulation.face_measures import pool_opposites, simple_guesses, total_variation
from fab.simulation.predictor import predict_surfaces

SEEDS = range(10_000, 10_003)  # for each kind; the fit uses seeds below 10,000
ROLLS = 20_000  # on each table


def errors(seed: int, kind) -> dict[str, float]:
    shape = any_die(seed, kind)
    counts = [pool_opposites(shape, row) for row in roll_on_surfaces(shape, ROLLS, seed)]
    simple = {"equal": np.ones(shape.face_count)} | simple_guesses(shape)
    guesses = {name: [guess] * len(counts) for name, guess in simple.items()}
    guesses["predictor"] = predict_surfaces(shape)
    return {name: np.mean([*map(total_variation, each, counts)]) for name, each in guesses.items()}


if __name__ == "__main__":
    for place, kind in enumerate(KINDS):
        found = [errors(seed, kind) for seed in SEEDS]
        if place == 0:
            print(f"| Mean total variation | {' | '.join(found[0])} | its worst die |")
            print("|---" * (len(found[0]) + 2) + "|")
        means = " | ".join(f"{np.mean([die[name] for die in found]):.3f}" for name in found[0])
        worst = max(die["predictor"] for die in found)
        print(f"| {kind.__doc__.partition('.')[0]} | {means} | {worst:.3f} |", flush=True)
