"""Moves a die's corners so that the predictor gives its sides their shares on every surface."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

from fab.geometry.arrays import Floats, Ints
from fab.geometry.random_shape import LEAST_DIHEDRAL, LEAST_MARGIN, inradii
from fab.geometry.shape import Shape
from fab.grouping.tuning.predictor_correction import PredictorCorrection
from fab.simulation.face_measures import FaceEdges
from fab.simulation.predictor import resting_chances

# Degrees between neighbours of different sides, so that only one numeral looks to be on top.
BORDER_ANGLE = 21.0
# A side that is further off than this weighs more than its square, for the worst one's sake.
_TOLERATED = 0.01
_LIMIT_COST = 1.5  # of passing a limit, for each share of it
_HEADROOM = 1.008  # the search leans on a limit, so it aims a little inside
_DIFFERENCE = 1e-6


@dataclass(frozen=True)
class TuningTarget:
    """The chances that a shape is tuned for, and the limits that it must keep.

    Attributes:
        shares: For each die that is read from it, each side's wanted chance.
        room: The least radius of a circle for a numeral on any face, as a share of the size.
        margin: How far inside every face the centre of mass stands at least, likewise.
        angle, border: The least degrees between neighbours of one side, and of different sides.
        rounding: The radius of its edges, in mm.
        surface_penalty: The cost of each face's chance differing from surface to surface.
    """

    shares: tuple[Floats, ...]
    room: float
    margin: float = LEAST_MARGIN
    angle: float = LEAST_DIHEDRAL
    border: float = BORDER_ANGLE
    scattered: bool = False
    rounding: float = 0.0
    surface_penalty: float = 0.0

    def membership(self, groupings: Sequence[Ints]) -> Floats:
        """Return the (f, sides of all the dice) matrix M for which `chances @ M - 1` are errors."""
        pairs = zip(self.shares, groupings, strict=True)
        return np.hstack([np.diag(1 / shares)[owners] for shares, owners in pairs])


@dataclass(frozen=True)
class Candidate:
    """A shape and its regions, and what the corrected predictor expects of them."""

    shape: Shape
    groupings: tuple[Ints, ...]  # for each die, each face's side
    chances: Floats  # (surfaces, f)
    errors: Floats  # (surfaces, sides of all the dice)
    shortfall: float  # the most by which it passes a limit, as a share of that limit

    @property
    def worst(self) -> float:
        return float(np.abs(self.errors).max())

    @property
    def cost(self) -> float:
        """The figure by which candidates are ranked. One that passes a limit is far behind."""
        return self.worst + _LIMIT_COST * self.shortfall


class VertexOptimiser:
    """Moves the corners of a die of triangles. On a symmetric die, twins move oppositely.

    A move, as a share of the size, costs as much as sides that are off by `move_cost` times it.
    """

    def __init__(
        self, shape: Shape, target: TuningTarget, correction: PredictorCorrection, move_cost: float
    ) -> None:
        self.shape, self.target, self.move_cost, self._correction = (
            shape,
            target,
            move_cost,
            correction,
        )
        self._start, self._directions = _move_basis(shape)
        self.zero_move = np.zeros(self._directions.shape[-1])

    def apply_move(self, move: Floats) -> Shape:
        """Return the shape with its corners moved, and its size kept."""
        points = self._start + self._directions @ move
        size = np.linalg.norm(points[:, None] - points, axis=2).max()
        return self.shape.moved(points * (self.shape.size / size))

    def chances(self, shape: Shape) -> Floats:
        """Return the corrected chance that each face is read, (surfaces, f)."""
        chances = resting_chances(shape, self.target.rounding)[:, self.shape.shown]
        chances *= self._correction.factors(shape)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def slopes(self) -> Floats:
        """Return the Jacobian of the chances, (surfaces, f, moves), by finite differences."""
        moves = _DIFFERENCE * np.vstack([self.zero_move, np.eye(len(self.zero_move))])
        chances = np.stack([self.chances(self.apply_move(move)) for move in moves], axis=2)
        return (chances[..., 1:] - chances[..., :1]) / _DIFFERENCE

    def optimise(self, groupings: Sequence[Ints], steps: int) -> Candidate:
        """Find the move that leaves the least error, in at most `steps` evaluations.

        This is trust-region least squares (Branch, Coleman and Li 1999), with the limits as
        penalties.
        """
        membership, limits = self.target.membership(groupings), self._lower_limits(groupings)

        def observe(move: Floats) -> tuple[Shape, Floats, Floats]:
            shape = self.apply_move(move)
            limited = np.concatenate([shape.dihedrals, FaceEdges.of(shape).margin, inradii(shape)])
            return shape, self.chances(shape), limited / limits

        def costs(move: Floats) -> Floats:
            _, chances, slack = observe(move)
            errors = chances @ membership - 1
            weighted = errors.ravel() * np.hypot(1, errors.ravel() / _TOLERATED)
            passed = _LIMIT_COST * np.minimum(slack - _HEADROOM, 0)
            parts = [weighted / np.sqrt(errors.size), passed, self.move_cost * move]
            if self.target.surface_penalty:
                parts.append(self.target.surface_penalty * (chances - chances.mean(axis=0)).ravel())
            return np.concatenate(parts)

        move = least_squares(costs, self.zero_move, x_scale=0.01, ftol=0.003, max_nfev=steps).x
        shape, chances, slack = observe(move)
        errors = chances @ membership - 1
        return Candidate(shape, tuple(groupings), chances, errors, max(0.0, 1 - float(slack.min())))

    def _lower_limits(self, groupings: Sequence[Ints]) -> Floats:
        """Return the least angle at each edge, margin inside each edge, and room on each face."""
        shape, target = self.shape, self.target
        first, second = shape.neighbours.T
        borders = np.any([owners[first] != owners[second] for owners in groupings], axis=0)
        return np.concatenate(
            [
                np.where(borders, target.border, target.angle),
                np.full(2 * len(shape.edges), target.margin * shape.size),
                np.full(shape.face_count, target.room * shape.size),
            ]
        )


def _move_basis(shape: Shape) -> tuple[Floats, Floats]:
    """Return the (v, 3) vertices about the centre of mass, and a (v, 3, n) basis of their moves."""
    points = shape.vertices - shape.centre
    ways = np.eye(len(points))
    if shape.symmetric:
        twins = np.linalg.norm(points[:, None] + points, axis=2).argmin(axis=1)
        points = (points - points[twins]) / 2
        ways = (ways - ways[twins])[:, twins > np.arange(len(points))]
    directions = np.kron(ways, np.eye(3))
    # Turning or growing the whole die changes nothing, so those ways are left out.
    idle = np.array([points, *np.cross(np.eye(3)[:, None], points)]).reshape(4, -1) @ directions
    directions = shape.size * directions @ np.linalg.svd(idle)[2][len(idle) :].T
    return points, directions.reshape(len(points), 3, -1)
