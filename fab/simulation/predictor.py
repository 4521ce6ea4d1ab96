"""Predicts each face's chance in a millisecond, with a small network fitted to simulated rolls.

It is a message-passing network (Gilmer et al. 2017) on the face graph. A face starts from its solid
angle, and three rounds of messages across the edges bring in the faces up to three steps away.
`benchmarks/fit_predictor.py` fits the weights.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.simulation.face_measures import FaceEdges, basin_shares, solid_angles
from fab.simulation.throw import SURFACES

ROUNDS = 3
WEIGHTS_FILE = "predictor.json"
# Keep logarithms finite for slivers and for faces that barely stand.
_LEAST_SHARE = 1e-3
_LEAST_TILT = 0.03
_USUAL_HEIGHT = 17.0  # mm, of the centre of a 40 mm die

Weights = list[Floats]  # a layer for the edges and one for the faces in each round, then the output


@dataclass(frozen=True)
class Features:
    """The network's inputs for one die, or for many joined, all of about the same size."""

    faces: Floats  # (f, n)
    edges: Floats  # (r, m)
    near: Ints  # (r,) the face that an edge belongs to,
    far: Ints  # and the one beyond it
    share: Floats  # (r,) of its face's perimeter
    prior: Floats  # (f,) the chances before the network has its say


def extract_features(shape: Shape, rounding: float = 0.0) -> Features:
    """Measure a shape for the network. `rounding` is the radius of its edges, in mm."""
    shape = shape.inset(rounding)
    edges = FaceEdges.of(shape)
    count = shape.face_count
    pitch = np.sqrt(4 * np.pi / count)  # the angle that a typical face spans
    solid, prior = solid_angles(edges), basin_shares(shape, edges)
    level = np.log(shape.heights)
    height = np.exp(solid @ level)
    level -= solid @ level
    length = edges.end - edges.start
    share = length / edges.total(length)[edges.face]
    tilt = np.arctan2(edges.margin, edges.height) / pitch
    steep = np.log(np.maximum(tilt, 0) + _LEAST_TILT)
    start, end = np.arctan2([edges.start, edges.end], edges.crest) / pitch
    corners = np.log(np.hypot([edges.start, edges.end], edges.crest) / edges.height).mean(axis=0)
    inertia = (edges.direction @ shape.inertia * edges.direction).sum(axis=1)
    far = edges.face[edges.twin]
    edge_columns = [
        4 * tilt,
        4 * tilt[edges.twin],
        steep,
        steep[edges.twin],
        2 * (end - start),
        np.hypot(2 * (end + start), 0.5),
        np.arcsinh(20 * (level[far] - level[edges.face]) / pitch**2),
        np.arcsinh(4 * corners / pitch**2),
        5 * np.log(3 * inertia / np.trace(shape.inertia)),
        np.log(inertia / edges.crest**2),
    ]
    # A die that spins like a top on a slick surface has axes that it prefers.
    momentum = 3 * shape.normals @ shape.inertia / np.trace(shape.inertia)
    upright = (momentum * shape.normals).sum(axis=1)
    face_columns = [
        10 * np.log(upright),
        np.hypot(15 * np.linalg.norm(np.cross(momentum, shape.normals), axis=1), 0.2),
        2 * np.log(solid * count + _LEAST_SHARE),
        np.where(shape.stable, np.log((prior + 1e-12) / (solid + 1e-12)), -1),
        np.arcsinh(20 * level / pitch**2),
        5 * level,
        2 * edges.total(share * steep),
        np.log(shape.barriers / shape.heights / pitch**2 + _LEAST_TILT**2) / 2,
        np.full(count, np.log(pitch)),
        np.full(count, np.arcsinh(20 * np.sqrt(solid @ level**2) / pitch**2)),
        np.full(count, np.log((height + rounding) / _USUAL_HEIGHT)),
        np.full(count, 6 * rounding / (height + rounding)),
    ]
    by_face, by_edge = np.column_stack(face_columns), np.column_stack(edge_columns)
    return Features(by_face, by_edge, edges.face, far, share, prior)


def forward(weights: Weights, die: Features) -> list[tuple[Floats, Floats]]:
    """Run the network, and return each layer's input and output.

    The last output is the (f, surfaces) logs of the factors on the prior chances.
    """
    layers: list[tuple[Floats, Floats]] = []

    def layer(*parts: Floats) -> Floats:
        given, matrix = np.hstack(parts), weights[len(layers)]
        made = given @ matrix[1:] + matrix[0]
        layers.append((given, made if len(layers) == len(weights) - 1 else np.tanh(made)))
        return layers[-1][1]

    state = die.faces
    for _ in range(ROUNDS):
        messages = layer(state[die.near], state[die.far], die.edges)
        state = layer(sum_by_face(die.near, messages * die.share[:, None]), state)
    layer(state, die.faces)
    return layers


def sum_by_face(faces: Ints, values: Floats) -> Floats:
    """Return the sums of the rows of `values` that belong to each face, (f, n)."""
    width = values.shape[1]
    cells = faces[:, None] * width + np.arange(width)
    return np.bincount(cells.ravel(), values.ravel()).reshape(-1, width).astype(values.dtype)


@cache
def stored_weights() -> Weights:
    text = (files("fab") / "data" / WEIGHTS_FILE).read_text(encoding="utf-8")
    return [np.array(matrix) for matrix in json.loads(text)]


def resting_chances(shape: Shape, rounding: float = 0.0) -> Floats:
    """Predict the chance of coming to lie on each face, (surfaces, f). `rounding` is in mm."""
    die = extract_features(shape, rounding)
    odds = forward(stored_weights(), die)[-1][1].T
    chances = die.prior * np.exp(odds - odds.max(axis=1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def predict_surfaces(shape: Shape, rounding: float = 0.0) -> Floats:
    """Predict the chance that each face is read, (surfaces, f)."""
    return resting_chances(shape, rounding)[:, shape.shown]


def predict(shape: Shape, surface: str = "wood") -> Floats:
    """Predict the chance that each face is read on one of the named surfaces, (f,)."""
    return np.asarray(predict_surfaces(shape)[list(SURFACES).index(surface)])
