"""Rolls a mesh of any size in every condition, by way of a simplified hull, and counts poses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from fab.core.progress import Progress, silent
from fab.core.wording import _
from fab.geometry.arrays import Ints
from fab.simulation import kernel
from fab.simulation.conditions import describe_rolling
from fab.simulation.imbalance import RolledMass
from fab.simulation.simulator import MOST_CORNERS, RigidBody, Simulator, count_faces
from fab.simulation.stable_poses import HeightMap, Poses
from fab.simulation.throw import CONDITIONS, Throw

_TOLERANCE = 2e-4  # of the radius: a hull is simplified no closer than this
_BATCH = 500

# The usual number of rolls in each condition is the most of these that fit the budget.
_USUAL_COUNTS = (300, 500, 1000, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 50_000)
# Work is counted in tests of one corner, never by the clock, so that every machine rolls alike.
_WORK_BUDGET = 1.2e11
_WORK_OF_A_STEP = 300  # besides its corners
_TRIAL_ROLLS = 32


@dataclass(frozen=True)
class SimplifiedBody:
    """The simplified body that the simulator rolls in a die's place.

    Attributes:
        owners: (f,) the pose that each of the body's facets leads to.
        error: How far, in mm, the die's own hull stands out from those facets.
    """

    body: RigidBody
    owners: Ints
    pose_count: int
    error: float

    @classmethod
    def of(cls, poses: Poses, mass: RolledMass, most: int = MOST_CORNERS) -> SimplifiedBody:
        """Simplify the hull to `most` corners, but keep the facet that each pose rests on."""
        full = poses.height_map.hull
        firmest = np.argsort(-poses.barrier_shares, kind="stable")
        firmest = firmest[~(poses.precarious | poses.curved)[firmest]][: most // 4]
        kept = full.facets[poses.lowest_facets[firmest]].ravel()
        hull, error = full.simplify(kept, most, _TOLERANCE * full.radius)
        hull = hull.centred_on(mass.shift)
        height_map = HeightMap.of(hull)
        minima = height_map.local_minima()
        owners = poses.pose_of[full.facets_under(minima.downs)][minima.pose_of]
        simple = Poses(height_map, np.unique(owners, return_inverse=True)[1])
        # Only the bottom of a firm pose counts as a place of rest. Higher up, a die that is slowly
        # toppling would pass for one that has stopped.
        stable = height_map.facet_heights <= simple.rest_heights[simple.pose_of] * (1 + 1e-9)
        stable &= ~poses.precarious[owners]
        # The simulator knows the flat face that a die is over, but not which of its facets. So no
        # roll is decided over a face that two poses share.
        faces = hull.faces
        stable = (np.bincount(faces, stable) > 0)[faces]
        first = np.unique(faces, return_index=True)[1]
        shared = (np.bincount(faces, owners != owners[first][faces]) > 0)[faces]
        body = RigidBody(
            corners=hull.corners,
            normals=hull.normals,
            heights=hull.heights,
            stable=stable,
            trembles=stable,
            crests=np.where(shared, -np.inf, simple.escape_heights[simple.pose_of]),
            inertia=mass.inertia,
        )
        return cls(body, owners, len(poses), error)

    def usual_count(self) -> int:
        """Return as many rolls to a condition as take 10 to 20 s on two cores, judged by a few."""
        steps = 0.0
        for throw in CONDITIONS.values():
            simulator = Simulator(self.body, throw)
            states = simulator.throws(_TRIAL_ROLLS, np.random.default_rng(0))
            simulator.settle(states)
            steps += float(states[:, kernel.TIME].mean(dtype=np.float64)) / throw.step
        affordable = _WORK_BUDGET / (steps * (_WORK_OF_A_STEP + len(self.body.corners)))
        return max((n for n in _USUAL_COUNTS if n <= affordable), default=_USUAL_COUNTS[0])

    def roll(self, count: int, seed: int, throw: Throw, progress: Progress = silent) -> Ints:
        """Return how many of `count` rolls ended in each pose. The rest never settled."""
        rolled = count_faces(
            Simulator(self.body, throw),
            count,
            seed,
            progress=lambda done, total: progress(_("Rolling"), done / total),
            batch_size=_BATCH,
        )
        return np.bincount(self.owners, rolled.counts, self.pose_count).astype(np.int64)

    def survey(
        self,
        count: int,
        seed: int = 0,
        progress: Progress = silent,
        conditions: Mapping[str, Throw] = CONDITIONS,
    ) -> Ints:
        """Return the counts (conditions, poses), from independent throws."""
        counts = []
        for place, (name, throw) in enumerate(conditions.items()):

            def report(text: str, done: float, place: int = place, name: str = name) -> None:
                progress(describe_rolling(name), (place + done) / len(conditions))

            counts.append(self.roll(count, seed * len(conditions) + place, throw, report))
        return np.array(counts)
