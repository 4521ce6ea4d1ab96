"""Poses, the simplified hull, and the early stop."""

import numpy as np
import pytest
from manifold3d import Manifold
from scipy import stats

from fab.geometry.hull import Hull
from fab.geometry.symmetry import group_symmetric_poses
from fab.inputs.meshes.dice import read_dice
from fab.inputs.stored_dice import stored_die
from fab.products.judge.die import JudgedDie
from fab.simulation.imbalance import RolledMass
from fab.simulation.mesh_rolls import SimplifiedBody
from fab.simulation.simulator import Simulator
from fab.simulation.stable_poses import HeightMap
from fab.simulation.throw import SURFACES


@pytest.fixture
def die_of(made):
    def read(solid):
        file = made.stl(solid.rotate((10, 20, 30)).translate((100, 50, 0)))
        return JudgedDie.of(read_dice(file)[0][0].join())

    return read


def unmagnified(die, most=512):
    return SimplifiedBody.of(die.poses, RolledMass(1, np.zeros(3), die.inertia), most)


@pytest.mark.parametrize(
    ("make", "flat", "curved"),
    [
        (lambda made: made.box().refine(5), 6, 0),
        (lambda made: made.rounded_box((16, 16, 16), 2, 12), 6, 0),
        (lambda made: made.pipped(made.rounded_box((16, 16, 16), 2, 64)), 6, 0),
        (lambda made: made.pipped(made.ball_cut_cube(96)), 6, 0),
        (lambda made: made.rounded(made.icosahedron(), 1, 32), 20, 0),
        (lambda made: Manifold.cylinder(20, 10, 10, 30), 32, 0),
        (lambda made: Manifold.cylinder(20, 10, 10, 64), 2, 1),
        (lambda made: Manifold.cylinder(20, 10, 0, 64), 1, 1),
        (lambda made: Manifold.cylinder(2, 12, 12, 64), 2, 0),
        (lambda made: Manifold.sphere(10, 64), 0, 1),
    ],
)
def test_the_firm_poses_are_those_that_a_person_would_count(made, die_of, make, flat, curved):
    poses = die_of(make(made)).poses
    firm = poses.curved[~poses.precarious]
    assert ((~firm).sum(), firm.sum()) == (flat, curved)


def test_the_barrier_of_a_rounded_cube_is_the_whole_ridge(made, die_of):
    poses = die_of(made.rounded_box((16, 16, 16), 2, 96)).poses
    assert poses.rest_heights[~poses.precarious] == pytest.approx([8] * 6, abs=1e-4)
    assert poses.escape_heights[~poses.precarious] == pytest.approx([6 * 2**0.5 + 2] * 6, abs=0.005)


def test_on_a_sharp_die_the_basins_are_its_faces():
    shape = stored_die("classic").shape
    poses = HeightMap.of(Hull.from_points(shape.corners)).find_poses()
    faces = (poses.downs @ shape.normals.T).argmax(axis=1)
    assert sorted(faces) == list(range(36))
    assert poses.escape_heights == pytest.approx((shape.heights + shape.barriers)[faces])


def test_a_simpler_hull_keeps_the_faces_and_its_stated_error(made, die_of):
    die = die_of(made.pipped(made.rounded_box((16, 16, 14), 2, 96)))
    proxy = unmagnified(die, 200)
    body, downs = proxy.body, die.poses.downs[~die.poses.precarious]
    assert len(body.corners) <= 200
    assert (body.corners @ downs.T).max(axis=0) == pytest.approx(die.hull.support(downs), abs=1e-9)
    outside = (die.hull.corners @ body.normals.T - body.heights).max()
    assert outside == pytest.approx(proxy.error)
    assert 0 < proxy.error < 0.08


@pytest.mark.slow
def test_simplifying_leaves_a_symmetric_die_even(made, die_of):
    die = die_of(made.rounded_box((16, 16, 16), 2, 128))
    counts = unmagnified(die).survey(3000).sum(axis=0)[~die.poses.precarious]
    assert counts.sum() > 0.995 * 12_000
    assert stats.chisquare(counts).pvalue > 0.01


@pytest.mark.slow
@pytest.mark.parametrize("table", ["felt", "hard"])
def test_stopping_early_gives_the_pose_of_rolling_to_rest(made, die_of, table):
    proxy = unmagnified(die_of(made.pipped(made.rounded_box((16, 16, 13), 3, 64))))
    early = Simulator(proxy.body, SURFACES[table])
    patient = Simulator(proxy.body, SURFACES[table], stop_early=False)
    throws = early.throws(100, np.random.default_rng(0))
    decided, rested = early.settle(throws.copy()), patient.settle(throws)
    assert (rested >= 0).mean() > 0.95
    assert (proxy.owners[decided] == proxy.owners[rested])[rested >= 0].all()


def test_no_roll_is_decided_over_a_face_that_tips_two_ways():
    """Hulls of points on a coarse grid have many large faces that cannot be rested on."""
    split = 0
    for seed in range(40):
        points = np.random.default_rng(seed).integers(-2, 3, (14, 3)) * (12.0, 4, 4)
        poses = HeightMap.of(Hull.from_points(points - points.mean(axis=0))).find_poses()
        proxy = SimplifiedBody.of(poses, RolledMass(1, np.zeros(3), np.eye(3)))
        body, owners = proxy.body, proxy.owners
        rivals = ((body.normals @ body.normals.T > 1 - 1e-12) & (owners[:, None] != owners)).any(1)
        assert ((body.crests == -np.inf) == rivals).all()
        split += rivals.any()
    assert split


@pytest.mark.parametrize(
    ("make", "sizes"),
    [
        (lambda made: made.box(), [6]),
        (lambda made: made.box(16, 16, 16.02), [2, 4]),
        (lambda made: made.bored_cube(), [1, 1, 2, 2]),
        # The same outside and the same centre of mass: only the inertia differs.
        (lambda made: made.box() - made.box(4, 4, 12), [2, 4]),
        (lambda made: made.box().trim_by_plane((1, 1, 1), -13.5), [3, 3]),
        (lambda made: Manifold.cylinder(2, 12, 12, 65), [2]),
    ],
)
def test_symmetry_joins_only_poses_that_must_be_equal(made, die_of, make, sizes):
    die = die_of(make(made))
    groups = group_symmetric_poses(die.hull, die.inertia, die.poses.downs[~die.poses.precarious])
    assert sorted(np.bincount(groups)) == sizes


def test_only_a_small_imbalance_in_a_symmetric_outside_is_magnified(made, die_of):
    bubble = made.box(2, 2, 2).translate((5, 0, 0))
    die = die_of(made.box() - bubble)
    assert die.imbalance.factor == 10
    assert np.linalg.norm(die.offset + die.imbalance.shift) == pytest.approx(10 * 5 * 8 / 4088)
    assert die_of(made.box(16, 16, 15.9) - bubble).imbalance.factor == 1
    assert die_of(made.bored_cube()).imbalance.factor == 1
