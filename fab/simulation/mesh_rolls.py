"""Rolls a die of any fineness on every table, and counts its poses."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.core.progress import Progress, silent
from fab.geometry.arrays import Ints
from fab.simulation import kernel
from fab.simulation.imbalance import Imbalance
from fab.simulation.simulator import MOST_CORNERS, RigidBody, Simulator, count_faces
from fab.simulation.stable_poses import Basins, Terrain
from fab.simulation.throw import SURFACES, Throw

FINE_ENOUGH = 2e-4  # of the radius: a hull is simplified no closer than this
BATCH = 500

# The usual number of rolls on each table is the most of these that fit into WORK.
USUAL_COUNTS = (1000, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 50_000, 100_000)
# Work is counted in looks at one corner, never by the clock, so that every machine rolls alike.
WORK = 1.2e11
WORK_OF_A_STEP = 300  # besides its corners
TRIAL_ROLLS = 64


@dataclass(frozen=True)
class StandIn:
    """What the simulator rolls in a die's place.

    owners: (f,) the pose that each of the body's faces leads to.
    error: how far, in mm, the die's own hull stands out from those faces.
    """

    body: RigidBody
    owners: Ints
    pose_count: int
    error: float

    @classmethod
    def of(cls, poses: Basins, mass: Imbalance, most: int = MOST_CORNERS) -> StandIn:
        """The hull with at most `most` corners, and the facet that each pose rests on unmoved."""
        true = poses.terrain.hull
        firmest = np.argsort(-poses.depths, kind="stable")
        firmest = firmest[~(poses.perches | poses.curved)[firmest]][: most // 4]
        kept = true.facets[poses.lowest[firmest]].ravel()
        hull, error = true.simplified(kept, most, FINE_ENOUGH * true.radius)
        hull = hull.about(mass.shift)
        terrain = Terrain.of(hull)
        dips = terrain.dips()
        owners = poses.owners[true.facets_under(dips.downs)][dips.owners]
        basins = Basins(terrain, np.unique(owners, return_inverse=True)[1])
        # Only the floor of a firm pose counts as a place of rest. Higher up, a die that is slowly
        # toppling would pass for one that has stopped.
        stable = terrain.floors <= basins.floors[basins.owners] * (1 + 1e-9)
        stable &= ~poses.perches[owners]
        # The simulator knows the flat face that a die is over, but not which of its facets. So no
        # roll is decided over a face that two basins share.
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
            crests=np.where(shared, -np.inf, basins.crests[basins.owners]),
            inertia=mass.inertia,
        )
        return cls(body, owners, len(poses), error)

    def usual_count(self) -> int:
        """As many rolls on each table as take 10 to 20 s on two cores, judged by a few."""
        steps = 0.0
        for throw in SURFACES.values():
            simulator = Simulator(self.body, throw)
            states = simulator.throws(TRIAL_ROLLS, np.random.default_rng(0))
            simulator.settle(states)
            steps += float(states[:, kernel.TIME].mean(dtype=np.float64)) / throw.step
        affordable = WORK / (steps * (WORK_OF_A_STEP + len(self.body.corners)))
        return max((n for n in USUAL_COUNTS if n <= affordable), default=USUAL_COUNTS[0])

    def roll(self, count: int, seed: int, throw: Throw, progress: Progress = silent) -> Ints:
        """(poses,) how many of `count` rolls ended in each. The rest never settled."""
        rolled = count_faces(
            Simulator(self.body, throw),
            count,
            seed,
            progress=lambda done, _: progress("Rolling", done / count),
            batch_size=BATCH,
        )
        return np.bincount(self.owners, rolled.counts, self.pose_count).astype(np.int64)

    def survey(self, count: int, seed: int = 0, progress: Progress = silent) -> Ints:
        """(tables, poses) the counts on each of SURFACES, from throws that are independent."""
        counts = []
        for place, (name, throw) in enumerate(SURFACES.items()):

            def report(_: str, done: float, place: int = place, name: str = name) -> None:
                progress(f"Rolling on {name}", (place + done) / len(SURFACES))

            counts.append(self.roll(count, seed * len(SURFACES) + place, throw, report))
        return np.array(counts)
