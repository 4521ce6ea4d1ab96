"""Moving a die's corners until its sides have their shares on every table, on the predictor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

from fab.geometry.arrays import Floats, Ints
from fab.geometry.random_shape import LEAST_DIHEDRAL, LEAST_MARGIN, inradii
from fab.geometry.shape import Shape
from fab.grouping.tuning.predictor_correction import Correction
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
class Aim:
    """What a shape is tuned for.

    shares: for each die that is read from it, each side's wanted chance.
    room: the least radius of a circle on any face, which holds a numeral, as a share of the size.
    margin: how far inside every face the centre of mass stands at least, likewise.
    angle, border: the least degrees between neighbours of one side, and of different sides.
    rounding: the radius of its edges, in mm.
    calm: the cost of each face's chance differing from table to table, whatever its region.
    """

    shares: tuple[Floats, ...]
    room: float
    margin: float = LEAST_MARGIN
    angle: float = LEAST_DIHEDRAL
    border: float = BORDER_ANGLE
    scattered: bool = False
    rounding: float = 0.0
    calm: float = 0.0

    def members(self, groupings: Sequence[Ints]) -> Floats:
        """(f, sides of all the dice), so that `chances @ members - 1` are the sides' errors."""
        pairs = zip(self.shares, groupings, strict=True)
        return np.hstack([np.diag(1 / shares)[owners] for shares, owners in pairs])


@dataclass(frozen=True)
class Draft:
    """A shape and its regions, and what the corrected predictor expects of them."""

    shape: Shape
    groupings: tuple[Ints, ...]  # for each die, each face's side
    chances: Floats  # (tables, f)
    errors: Floats  # (tables, sides of all the dice)
    shortfall: float  # the most by which it passes a limit, as a share of that limit

    @property
    def worst(self) -> float:
        return float(np.abs(self.errors).max())

    @property
    def cost(self) -> float:
        """For ranking drafts: one that passes a limit is far behind."""
        return self.worst + _LIMIT_COST * self.shortfall


class Nudger:
    """Moves the corners of a die of triangles. On a symmetric die, twins move oppositely.

    A move, as a share of the size, costs as much as sides that are off by `move_cost` times it.
    """

    def __init__(self, shape: Shape, aim: Aim, correction: Correction, move_cost: float) -> None:
        self.shape, self.aim, self.move_cost, self._correction = shape, aim, move_cost, correction
        self._start, self._directions = _freedom(shape)
        self.still = np.zeros(self._directions.shape[-1])

    def moved(self, move: Floats) -> Shape:
        """The shape with its corners moved, and its size kept."""
        points = self._start + self._directions @ move
        size = np.linalg.norm(points[:, None] - points, axis=2).max()
        return self.shape.moved(points * (self.shape.size / size))

    def chances(self, shape: Shape) -> Floats:
        """(tables, f) by the face that is read."""
        chances = resting_chances(shape, self.aim.rounding)[:, self.shape.shown]
        chances *= self._correction.factors(shape)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def slopes(self) -> Floats:
        """(tables, f, moves) how each chance changes with each move."""
        moves = _DIFFERENCE * np.vstack([self.still, np.eye(len(self.still))])
        chances = np.stack([self.chances(self.moved(move)) for move in moves], axis=2)
        return (chances[..., 1:] - chances[..., :1]) / _DIFFERENCE

    def level(self, groupings: Sequence[Ints], steps: int) -> Draft:
        """The move that leaves the least error, within the limits; `steps` bounds the work."""
        members, floors = self.aim.members(groupings), self._floors(groupings)

        def observe(move: Floats) -> tuple[Shape, Floats, Floats]:
            shape = self.moved(move)
            limited = np.concatenate([shape.dihedrals, FaceEdges.of(shape).margin, inradii(shape)])
            return shape, self.chances(shape), limited / floors

        def costs(move: Floats) -> Floats:
            _, chances, slack = observe(move)
            errors = chances @ members - 1
            weighed = errors.ravel() * np.hypot(1, errors.ravel() / _TOLERATED)
            passed = _LIMIT_COST * np.minimum(slack - _HEADROOM, 0)
            parts = [weighed / np.sqrt(errors.size), passed, self.move_cost * move]
            if self.aim.calm:
                parts.append(self.aim.calm * (chances - chances.mean(axis=0)).ravel())
            return np.concatenate(parts)

        move = least_squares(costs, self.still, x_scale=0.01, ftol=0.003, max_nfev=steps).x
        shape, chances, slack = observe(move)
        errors = chances @ members - 1
        return Draft(shape, tuple(groupings), chances, errors, max(0.0, 1 - float(slack.min())))

    def _floors(self, groupings: Sequence[Ints]) -> Floats:
        """The least angle at each edge, margin inside each edge, and room on each face."""
        shape, aim = self.shape, self.aim
        first, second = shape.neighbours.T
        borders = np.any([owners[first] != owners[second] for owners in groupings], axis=0)
        return np.concatenate(
            [
                np.where(borders, aim.border, aim.angle),
                np.full(2 * len(shape.edges), aim.margin * shape.size),
                np.full(shape.face_count, aim.room * shape.size),
            ]
        )


def _freedom(shape: Shape) -> tuple[Floats, Floats]:
    """(v, 3) vertices about the centre of mass, and (v, 3, n) the ways that they may move."""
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
