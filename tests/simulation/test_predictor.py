import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from fab.geometry.random_shape import hull
from fab.geometry.shape import Shape
from fab.inputs.meshes.convex import load_shape
from fab.inputs.stored_dice import stored_die
from fab.simulation.conditions import chance_factors, roll_on_surfaces
from fab.simulation.face_measures import (
    FaceEdges,
    pool_opposites,
    simple_guesses,
    solid_angles,
    total_variation,
)
from fab.simulation.predictor import extract_features, predict, predict_surfaces
from fab.simulation.simulator import roll
from fab.simulation.throw import SURFACES


def test_solid_angles_of_a_box_follow_the_formula():
    box = hull(trimesh.creation.box((10, 20, 30)).vertices)
    on_end = np.arcsin(10 * 20 / np.sqrt((10**2 + 30**2) * (20**2 + 30**2))) / np.pi
    assert solid_angles(FaceEdges.of(box))[box.areas.argmin()] == pytest.approx(on_end)


def test_solid_angles_fill_the_sphere_even_where_faces_cannot_stand():
    rock = hull(np.random.default_rng(0).normal(0, 8, (25, 3)))
    assert solid_angles(FaceEdges.of(rock)).sum() == pytest.approx(1)
    assert not predict(rock)[~rock.stable].any()
    assert predict(rock).sum() == pytest.approx(1)


def test_the_prediction_ignores_placing_and_mirroring_and_follows_renumbering():
    shape = stored_die("classic").shape
    order = np.random.default_rng(0).permutation(36)
    points = Rotation.from_rotvec((1, 2, 3)).apply(shape.vertices * (1, 1, -1)) + 50
    other = Shape.from_mesh(points, shape.triangles[order, ::-1])
    assert predict(other) == pytest.approx(predict(shape)[order])


@pytest.mark.slow
def test_the_error_on_generated_dice_that_the_fit_never_saw(benchmark_module):
    generated = benchmark_module("generated")
    errors = []
    for seed, kind in enumerate(generated.KINDS, 20_000):
        shape = generated.any_die(seed, kind)
        for predicted, counts in zip(
            predict_surfaces(shape), roll_on_surfaces(shape, 8_000), strict=True
        ):
            errors.append(total_variation(predicted, pool_opposites(shape, counts)))
    assert np.mean(errors) <= 0.04


@pytest.mark.parametrize("name", ["even", "uneven", "lopsided"])
def test_the_error_against_an_independent_simulator(samples, name):
    shape = load_shape(samples / "dice" / f"{name}.stl")
    counts = np.loadtxt(samples / "dice" / f"{name}.csv", delimiter=",", skiprows=2)[:, 1]
    assert total_variation(predict(shape), counts) <= 0.04
    assert total_variation(simple_guesses(shape)["solid angle"], counts) > 0.08


@pytest.mark.slow
@pytest.mark.parametrize("table", ["glass", "hard"])
def test_it_knows_a_lively_table_from_wood(table):
    shape = stored_die("classic").shape
    counts = pool_opposites(shape, roll(shape, 60_000, throw=SURFACES[table]).counts)
    on_it, on_wood = (total_variation(predict(shape, s), counts) for s in (table, "wood"))
    assert on_it < min(on_wood, 0.025)


@pytest.mark.slow
@pytest.mark.parametrize(("scale", "rounding"), [((1, 1, 0.97), 0), ((1, 1, 1), 3)])
def test_it_foresees_what_a_short_print_and_round_edges_do(scale, rounding):
    shape = stored_die("classic").shape
    altered = shape.moved(shape.vertices * scale)
    table = list(SURFACES).index("hard")
    before = pool_opposites(shape, stored_die("classic").counts[table])
    after = pool_opposites(
        shape, roll(altered, 200_000, throw=SURFACES["hard"], rounding=rounding).counts
    )
    foreseen = before * chance_factors(shape, altered, rounding)[table]
    assert total_variation(foreseen, after) < total_variation(before, after) / 2


@pytest.mark.slow
def test_the_fit_follows_its_true_gradient_and_learns(benchmark_module):
    fitting, generated = benchmark_module("fit_predictor"), benchmark_module("generated")
    shapes = [generated.any_die(seed) for seed in range(3)]
    tallies = [1000 * predict_surfaces(shape).T[shape.shown] for shape in shapes]
    each = [extract_features(shape) for shape in shapes]
    dice = fitting.concatenate_dice(each)
    data = dice, np.repeat(range(3), [s.face_count for s in shapes]), np.vstack(tallies)
    start = fitting.initial_weights(dice)
    loss, gradients = fitting.loss_and_gradient(start, *data)
    for layer, gradient in enumerate(gradients):
        stepped = [w + 1e-8 * gradient if i == layer else w for i, w in enumerate(start)]
        rise = fitting.loss_and_gradient(stepped, *data)[0] - loss
        assert rise == pytest.approx(1e-8 * (gradient**2).sum(), rel=0.01)
    assert fitting.loss_and_gradient(fitting.fit(each, tallies, 150), *data)[0] < loss / 5
