"""How far off the predictor is near one shape, as rolling that shape and its neighbours shows."""

from __future__ import annotations

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.simulation.face_measures import pooled
from fab.simulation.predictor import predict_tables
from fab.simulation.throw import SURFACES

# The predictor's usual error for a face: a part that lasts, and a part that changes as the corners
# move, all of them together, by about this share of the die's size.
_LASTING, _CHANGING, _REACH = 0.025, 0.045, 0.04
# It errs alike on tables whose slickness, one over the friction, differs by less than this.
_ALIKE = 4.0


class Correction:
    """A Gaussian process for each face: what its rolls say, less what may be their luck."""

    def __init__(self, rounding: float) -> None:
        self._rounding = rounding
        slickness = np.array([1 / throw.friction for throw in SURFACES.values()])
        self._tables = np.exp(-np.abs(slickness[:, None] - slickness) / _ALIKE)
        self._places: list[Floats] = []
        self._misses: list[Floats] = []
        self._lucks: list[Floats] = []
        self._weights = np.zeros(0)

    def learn(self, shape: Shape, counts: Ints) -> None:
        """Take in (tables, f) rolls of this shape."""
        rolled = np.array([pooled(shape, row) for row in counts]) + 1
        predicted = predict_tables(shape, self._rounding) * counts.sum(axis=1, keepdims=True) + 1
        self._places.append(_place(shape))
        self._misses.append(np.log(rolled / predicted))
        self._lucks.append(1 / rolled / (2 if shape.symmetric else 1))
        expected = np.kron([self._likeness(place) for place in self._places], self._tables)
        luck = np.eye(len(expected)) * np.vstack(self._lucks).T[..., None]
        weights = np.linalg.solve(expected + luck, np.vstack(self._misses).T[..., None])
        self._weights = self._tables @ weights.T.reshape(len(self._places), *rolled.shape)

    def factors(self, shape: Shape) -> Floats | float:
        """(tables, f) each face's true chance over its predicted one."""
        if not self._places:
            return 1.0
        return np.exp(np.tensordot(self._likeness(_place(shape)), self._weights, 1))

    def _likeness(self, place: Floats) -> Floats:
        distances = np.linalg.norm(np.array(self._places) - place, axis=1) / _REACH
        return np.asarray(_LASTING**2 + _CHANGING**2 * np.exp(-(distances**2) / 2))


def _place(shape: Shape) -> Floats:
    return (shape.vertices - shape.centre).ravel() / shape.size
