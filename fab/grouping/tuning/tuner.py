"""Changes a die's shape until its sides have their shares with every throw on every table.

The predictor says how to group the faces and where to move the corners. Simulation then shows how
far off it was for each face, and the next move allows for that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress, silent, stages
from fab.core.wording import Remedy, _
from fab.geometry.arrays import Floats, Ints, Regions
from fab.geometry.random_shape import LEAST_DIHEDRAL, LEAST_MARGIN, inradii
from fab.geometry.shape import Shape
from fab.grouping import messages
from fab.grouping.face_graph import regions_of
from fab.grouping.tuning.genetic import choose_grouping
from fab.grouping.tuning.predictor_correction import PredictorCorrection
from fab.grouping.tuning.vertex_optimiser import (
    BORDER_ANGLE,
    Candidate,
    TuningTarget,
    VertexOptimiser,
)
from fab.simulation.conditions import roll_in_conditions
from fab.simulation.simulator import Stream

MOST_SIDES = 20
# Rolls in each condition for each side, in each round and then of the finished shape. A side's
# error from luck alone goes with the root of the sides over the rolls.
ROUND_ROLLS = (1_000, 3_000, 8_000)
FINAL_ROLLS = 16_000
_ITERATIONS = 5  # of breeding groupings and moving the corners
_OPTIMISER_STEPS = 4
_USUAL_FACES = 36  # with more, each turn costs more, so there are fewer
_SHRINKAGE = 0.9  # what is left at least of the smallest face's room for a numeral
_BORDER_SHARE = 0.8  # of its usual angle, which is what a shape of many faces can keep at borders
_WORST_ACCEPTABLE = 0.25  # a worst side that is no die at all
# What a move costs while only the predictor guides it, and in the first and last rounds of rolling.
# A long move finds the predictor's errors, above all with the throws that it does not know.
_FIRST_MOVE_COST, _MOVE_COSTS = 0.15, (0.9, 2.2)


@dataclass(frozen=True)
class TunedDie:
    """The outcome of tuning."""

    shape: Shape  # about its centre of mass, with the same face numbers, as exact as an STL
    regions: Regions  # in the order of the shares
    counts: Ints  # (conditions, f) fresh rolls of `shape`, which played no part in the tuning
    moved: float  # mm, the farthest that a corner went


class Tuner:
    """Holds the current shape and regions, and what rolling has shown of the predictor's errors."""

    def __init__(
        self,
        shape: Shape,
        target: TuningTarget,
        seed: int | Sequence[int],
        correction: PredictorCorrection | None = None,
    ) -> None:
        self.target, self._shape = target, shape
        self._random = np.random.default_rng(seed)
        self._groupings: tuple[Ints, ...] = ()
        self._correction = correction or PredictorCorrection(target.rounding)

    def group(self, optimiser: VertexOptimiser) -> list[Ints]:
        """Return each face's side, for each of the target's dice."""
        return [
            choose_grouping(
                optimiser, self._groupings[0] if self._groupings else None, self._random
            )
        ]

    def roll(self, shape: Shape, count: int, seed: int, progress: Progress) -> Ints:
        """Return the (conditions, f) rolls that correct the predictor."""
        return roll_in_conditions(shape, count, seed, Stream.TUNING, self.target.rounding, progress)

    def regroup(self, iterations: int, move_cost: float = _FIRST_MOVE_COST) -> Candidate:
        """Group the faces and move the corners by turns, and keep the best candidate."""
        candidates = []
        for _iteration in range(iterations):
            optimiser = VertexOptimiser(self._shape, self.target, self._correction, move_cost)
            candidates.append(
                self._keep(optimiser.optimise(self.group(optimiser), _OPTIMISER_STEPS))
            )
        return self._keep(min(candidates, key=lambda candidate: candidate.cost))

    def refine(
        self, rolls: Sequence[int], progress: Progress = silent, iterations: int = 1
    ) -> Candidate:
        """Roll and move once for each count in `rolls`, with ever smaller moves.

        The later half of the rounds keep the regions: others would fit the luck of the rolls, and
        need a move that no roll has checked.
        """
        move_costs = np.geomspace(*_MOVE_COSTS, len(rolls))
        rounds = zip(rolls, stages(progress, *rolls), move_costs, strict=True)
        for done, (count, stage, cost) in enumerate(rounds):
            counts = self.roll(self._shape, count, int(self._random.integers(2**32)), stage)
            self._correction.update(self._shape, counts)
            if done < len(rolls) / 2:
                candidate = self.regroup(iterations, cost)
            else:
                optimiser = VertexOptimiser(self._shape, self.target, self._correction, cost)
                candidate = self._keep(optimiser.optimise(self._groupings, _OPTIMISER_STEPS))
        return candidate

    def _keep(self, candidate: Candidate) -> Candidate:
        self._shape, self._groupings = candidate.shape, candidate.groupings
        return candidate


def why_untunable(shape: Shape, sides: int) -> Problem | None:
    """Return what keeps this shape from being tuned, if anything does."""
    if not 2 <= sides <= (most := min(MOST_SIDES, shape.face_count)):
        return messages.UNTUNABLE_SIDES(most=most)
    if len(shape.triangles) > shape.face_count:
        return messages.UNTUNABLE_FACES()
    if not shape.stable.all():
        return messages.UNTUNABLE_UNSTABLE(face=shape.stable.argmin() + 1)
    if shape.read == "top" and not shape.symmetric:
        return messages.UNTUNABLE_OPPOSITES()
    return None


def check_tunable(shape: Shape, sides: int) -> None:
    """Refuse a shape that cannot be tuned, before any long work."""
    if problem := why_untunable(shape, sides):
        advice = messages.LEAVE_OUT_TUNE(remedy=Remedy("tune", "no"))
        raise InputError(problem.then(advice), key="tune")


def tune(
    shape: Shape,
    shares: Sequence[float] | Floats,
    seed: int = 0,
    scattered: bool = False,
    progress: Progress = silent,
    effort: float = 1.0,
    rounding: float = 0.0,
) -> TunedDie:
    """Group the faces and move the corners, until each side has its share.

    Args:
        shares: Each side's wanted chance.
        scattered: Whether a side's faces may lie apart.
        effort: Scales the number of rolls. Its root scales the search.
        rounding: The radius of the edges, in mm.
    """
    check_tunable(shape, len(shares))
    wanted = np.array(shares, dtype=float)
    tuner = Tuner(shape, _target_for(shape, wanted, scattered, rounding), seed)
    sides = min(1 / wanted.min(), MOST_SIDES)
    plan = [math.ceil(effort * sides * rolls) for rolls in (*ROUND_ROLLS, FINAL_ROLLS)]
    iterations = math.ceil(
        _ITERATIONS * math.sqrt(effort) * min(1, _USUAL_FACES / shape.face_count)
    )
    grouping, refining, judging = stages(progress, plan[1], sum(plan[:-1]), plan[-1])

    for iteration in range(iterations):
        grouping(_("Choosing the regions"), iteration / iterations)
        _check_feasible(tuner.regroup(1), iteration == iterations - 1)
    candidate = tuner.refine(plan[:-1], refining)
    _check_feasible(candidate, True)

    tuned = Shape.from_mesh(candidate.shape.vertices.astype(np.float32), shape.triangles)
    moved = np.linalg.norm(tuned.vertices - (shape.vertices - shape.centre), axis=1).max()
    fresh = roll_in_conditions(tuned, plan[-1], seed, Stream.TUNED, rounding, judging)
    return TunedDie(tuned, regions_of(candidate.groupings[0]), fresh, float(moved))


def _target_for(shape: Shape, shares: Floats, scattered: bool, rounding: float) -> TuningTarget:
    """Return the limits of a steady die, or as near to them as this shape is."""
    return TuningTarget(
        (shares,),
        room=_SHRINKAGE * float(inradii(shape).min()) / shape.size,
        margin=min(LEAST_MARGIN, float(shape.margins.min()) / shape.size),
        angle=min(LEAST_DIHEDRAL, float(shape.dihedrals.min())),
        border=min(BORDER_ANGLE, _BORDER_SHARE * float(np.median(shape.dihedrals))),
        scattered=scattered,
        rounding=rounding,
    )


def _check_feasible(candidate: Candidate, finished: bool) -> None:
    broken = candidate.shape.dihedrals.min() <= 0 or not candidate.shape.stable.all()
    if broken or (finished and candidate.worst > _WORST_ACCEPTABLE):
        raise InputError(messages.TUNING_FAILED(sides=candidate.errors.shape[1]), key="tune")
