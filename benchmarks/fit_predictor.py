"""Fit the instant predictor to simulated rolls of generated dice, and store its weights.

python benchmarks/fit_predictor.py
"""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from generated import any_die

from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.simulation import predictor
from fab.simulation.conditions import roll_on_surfaces
from fab.simulation.face_measures import pool_opposites
from fab.simulation.predictor import ROUNDS, Features, Weights, sum_by_face
from fab.simulation.simulator import Stream
from fab.simulation.throw import SURFACES

SEEDS = range(1600)  # the dice that judge the fit have others
ROLLS = 4096  # on each table
SCALED, SCALES = 0.25, (0.4, 2.0)  # the share of dice of another size, and its range
ROUNDED, WIDEST_RADIUS = 0.3, 0.25  # and with rounded edges; as a share of the least height
HIDDEN = 32
EPOCHS, BATCH = 200, 8
RATE, DECAY, BETAS = 0.004, 0.015, (0.9, 0.995)
GRADIENT_LIMIT = 10_000.0
CONTRAST = 1.0  # the further weight on how the tables differ
TARGET = Path(__file__).resolve().parent.parent / "fab" / "data" / predictor.WEIGHTS_FILE


def example(seed: int) -> tuple[Shape, float]:
    """A die, and the radius of its edges."""
    shape, random = any_die(seed), np.random.default_rng([seed, 1])
    if random.random() < SCALED:
        shape = shape.moved(shape.vertices * np.exp(random.uniform(*np.log(SCALES))))
    rounding = random.uniform(0, WIDEST_RADIUS) * shape.heights.min()
    core = shape.inset(rounding)
    sound = core.dihedrals.min() > 0 and (core.areas > shape.areas / 3).all()
    return shape, rounding if sound and random.random() < ROUNDED else 0.0


def tally(shape: Shape, rounding: float, seed: int) -> Floats:
    """(f, tables) rolls that ended lying on each face."""
    counts = roll_on_surfaces(shape, ROLLS, seed, Stream.FITTING, rounding)
    return np.column_stack([pool_opposites(shape, row)[shape.shown] for row in counts])


def concatenate_dice(dice: list[Features]) -> Features:
    starts = np.cumsum([0] + [len(die.faces) for die in dice])
    near, far = np.hstack([[d.near + s, d.far + s] for d, s in zip(dice, starts, strict=False)])
    faces, edges, share, prior = (
        np.concatenate([getattr(die, name) for die in dice]).astype(np.float32)
        for name in ("faces", "edges", "share", "prior")
    )
    return Features(faces, edges, near, far, share, prior)


def initial_weights(dice: Features) -> Weights:
    state, sizes = dice.faces.shape[1], []
    for _ in range(ROUNDS):
        sizes += [(2 * state + dice.edges.shape[1], HIDDEN), (HIDDEN + state, HIDDEN)]
        state = HIDDEN
    sizes.append((HIDDEN + dice.faces.shape[1], len(SURFACES)))
    random = np.random.default_rng(0)
    return [random.normal(0, 0.3 / np.sqrt(rows), (rows + 1, columns)) for rows, columns in sizes]


def loss_and_gradient(
    weights: Weights, dice: Features, owners: np.ndarray, counts: Floats
) -> tuple[float, Weights]:
    """The negative log-likelihood of the counts, and its gradient by backpropagation."""
    layers = predictor.forward(weights, dice)
    odds = dice.prior[:, None] * np.exp(layers[-1][1].astype(np.float64)) + 1e-30
    expected = odds * (sum_by_face(owners, counts) / sum_by_face(owners, odds))[owners]
    loss = float((counts * np.log((counts + 1e-30) / expected)).sum())
    # Rolling corrects a face's chance more easily than how it differs from table to table.
    shared = (expected + 1e-30) * (counts.sum(axis=1) / (expected + 1e-30).sum(axis=1))[:, None]
    loss += CONTRAST * float((counts * np.log((counts + 1e-30) / (shared + 1e-30))).sum())
    pull = expected - counts + CONTRAST * (shared - counts)
    pull -= expected * (sum_by_face(owners, pull) / sum_by_face(owners, counts))[owners]
    gradients: Weights = []

    def back(slope: Floats) -> Floats:
        index = len(layers) - 1 - len(gradients)
        given, made = layers[index]
        slope = slope * (1 - made**2) if gradients else slope
        gradients.insert(0, np.vstack([slope.sum(axis=0), given.T @ slope]))
        return slope @ weights[index][1:].T

    state = back(pull.astype(np.float32))[:, :HIDDEN]
    for _ in range(ROUNDS):
        heard, state = np.hsplit(back(state), [HIDDEN])
        width = state.shape[1]
        near, far, _ = np.hsplit(back(heard[dice.near] * dice.share[:, None]), [width, 2 * width])
        state = state + sum_by_face(dice.near, near) + sum_by_face(dice.far, far)
    return loss, gradients


def fit(dice: list[Features], tallies: list[Floats], epochs: int = EPOCHS) -> Weights:
    """Adam, on a few dice at a time, at a rate that falls to nothing."""
    random = np.random.default_rng(0)
    weights = [matrix.astype(np.float32) for matrix in initial_weights(dice[0])]
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(len(dice)), -(-len(dice) // BATCH))
    ]
    for step, batch in enumerate(batches, 1):
        owners = np.repeat(np.arange(len(batch)), [len(tallies[die]) for die in batch])
        counts = np.vstack([tallies[die] for die in batch])
        _, gradients = loss_and_gradient(
            weights, concatenate_dice([dice[die] for die in batch]), owners, counts
        )
        rate = RATE * (1 - step / len(batches)) * float(np.sqrt(1 - BETAS[1] ** step))
        # One odd die must not throw the rest off.
        clip = min(1, GRADIENT_LIMIT / np.sqrt(sum((gradient**2).sum() for gradient in gradients)))
        for matrix, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
            mean += (1 - BETAS[0]) * (clip * gradient - mean)
            square += (1 - BETAS[1]) * ((clip * gradient) ** 2 - square)
            matrix -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * matrix)
    return [matrix.astype(np.float64) for matrix in weights]


def store(weights: Weights) -> None:
    matrices = (",\n".join(json.dumps(row) for row in m.round(5).tolist()) for m in weights)
    TARGET.write_text("[[\n" + "\n], [\n".join(matrices) + "\n]]\n", encoding="utf-8")


if __name__ == "__main__":
    examples = [example(seed) for seed in SEEDS]
    tallies = [tally(*die, seed) for die, seed in zip(examples, SEEDS, strict=True)]
    store(fit([predictor.extract_features(*die) for die in examples], tallies))
    print(f"Fitted to {len(examples)} dice; wrote fab/data/{TARGET.name}")
