"""Corrects the predictor near one shape, from simulated rolls of that shape and others like it."""

from __future__ import annotations

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.simulation.face_measures import pool_opposites
from fab.simulation.predictor import predict_surfaces
from fab.simulation.throw import SURFACES

# The predictor's usual error for a face: a part that lasts, and a part that changes as the corners
# move, all of them together, by about this share of the die's size.
_CONSTANT_ERROR, _VARYING_ERROR, _LENGTH_SCALE = 0.025, 0.045, 0.04
# It errs alike on surfaces whose slickness, one over the friction, differs by less than this.
_SLICKNESS_SCALE = 4.0


class PredictorCorrection:
    """A Gaussian process regression of each face's log error (Rasmussen and Williams 2006).

    Its kernel is a constant plus a squared exponential in the corners' places, times an exponential
    in the surfaces' slickness. The noise is that of the counts.
    """

    def __init__(self, rounding: float) -> None:
        self._rounding = rounding
        slickness = np.array([1 / throw.friction for throw in SURFACES.values()])
        self._surface_covariance = np.exp(
            -np.abs(slickness[:, None] - slickness) / _SLICKNESS_SCALE
        )
        self._points: list[Floats] = []
        self._residuals: list[Floats] = []
        self._variances: list[Floats] = []
        self._weights = np.zeros(0)

    def update(self, shape: Shape, counts: Ints) -> None:
        """Refit the regression with these further (surfaces, f) rolls of a shape."""
        rolled = np.array([pool_opposites(shape, row) for row in counts]) + 1
        predicted = predict_surfaces(shape, self._rounding) * counts.sum(axis=1, keepdims=True) + 1
        self._points.append(_coordinates(shape))
        self._residuals.append(np.log(rolled / predicted))
        self._variances.append(1 / rolled / (2 if shape.symmetric else 1))
        expected = np.kron(
            [self._covariance(point) for point in self._points], self._surface_covariance
        )
        noise = np.eye(len(expected)) * np.vstack(self._variances).T[..., None]
        weights = np.linalg.solve(expected + noise, np.vstack(self._residuals).T[..., None])
        self._weights = self._surface_covariance @ weights.T.reshape(
            len(self._points), *rolled.shape
        )

    def factors(self, shape: Shape) -> Floats | float:
        """Return each face's true chance over its predicted one, (surfaces, f)."""
        if not self._points:
            return 1.0
        return np.exp(np.tensordot(self._covariance(_coordinates(shape)), self._weights, 1))

    def _covariance(self, point: Floats) -> Floats:
        distances = np.linalg.norm(np.array(self._points) - point, axis=1) / _LENGTH_SCALE
        return np.asarray(_CONSTANT_ERROR**2 + _VARYING_ERROR**2 * np.exp(-(distances**2) / 2))


def _coordinates(shape: Shape) -> Floats:
    return (shape.vertices - shape.centre).ravel() / shape.size
