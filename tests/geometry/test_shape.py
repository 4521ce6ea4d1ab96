import hashlib

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from fab.geometry.random_shape import hull, inradii, random_shape
from fab.geometry.shape import Shape
from fab.inputs.meshes.convex import load_shape
from fab.inputs.stored_dice import stored_die
from problems import refused


def shape_of(mesh):
    return Shape.from_mesh(mesh.vertices, mesh.faces)


def mesh_of(shape):
    return trimesh.Trimesh(shape.vertices, shape.triangles, process=False)


def placed(mesh, seed, distance):
    random = np.random.default_rng(seed)
    turned = Rotation.random(None, random).apply(np.array(mesh.vertices))
    return trimesh.Trimesh(turned + random.normal(0, distance, 3), mesh.faces, process=False)


def test_a_box_has_its_textbook_measures():
    box = shape_of(trimesh.creation.box((10, 20, 30)).apply_translation((5, 6, 7)))
    assert box.face_count == 6
    assert box.centre == pytest.approx((5, 6, 7))
    assert box.inertia == pytest.approx(np.diag([1300, 1000, 500]) / 12)
    assert sorted(box.areas) == pytest.approx([200, 200, 300, 300, 600, 600])
    assert box.dihedrals == pytest.approx([90] * 12)
    assert sorted(box.heights + box.barriers) == pytest.approx(np.sqrt([125] * 4 + [250] * 2))
    assert (box.read, box.symmetric) == ("top", True)
    assert box.normals[box.shown] == pytest.approx(-box.normals)


def test_the_mass_of_an_irregular_solid_agrees_with_trimesh():
    shape = hull(np.random.default_rng(1).normal(3, 10, (30, 3)))
    mesh = mesh_of(shape)
    assert shape.centre == pytest.approx(mesh.center_mass)
    assert shape.inertia == pytest.approx(mesh.moment_inertia / mesh.volume)
    assert (shape.read, shape.symmetric) == ("bottom", False)


def test_stable_faces_are_those_that_trimesh_finds():
    shape = hull(np.random.default_rng(2).normal(0, 10, (30, 3)))
    poses, chances = mesh_of(shape).compute_stable_poses()
    found = {int((shape.normals @ pose[2, :3]).argmin()) for pose in poses[chances > 0]}
    assert found == set(np.flatnonzero(shape.stable))
    assert len(found) < shape.face_count


@pytest.mark.parametrize("distance", [0, 300, 5000])
def test_coplanar_triangles_make_one_face_wherever_the_mesh_sits(distance):
    mesh = placed(trimesh.creation.box((16, 16, 16)).subdivide().subdivide(), 3, distance)
    shape = Shape.from_mesh(mesh.vertices.astype(np.float32), mesh.faces)
    assert [len(polygon) for polygon in shape.polygons] == [4] * 6
    assert list(dict.fromkeys(shape.triangle_faces.tolist())) == [0, 1, 2, 3, 4, 5]
    for polygon, normal in zip(shape.polygons, shape.normals, strict=True):
        a, b, c, _ = shape.vertices[list(polygon)]
        assert np.cross(b - a, c - b) @ normal == pytest.approx(256, rel=1e-3)


def test_a_dent_is_refused():
    mesh = trimesh.creation.icosphere(1, 20)
    mesh.vertices[0] *= 0.8
    with refused("not-convex"):
        shape_of(mesh)


def test_the_limit_is_200_faces():
    assert shape_of(trimesh.creation.cylinder(20, 20, sections=198)).face_count == 200
    with refused("too-many-faces", most=200):
        shape_of(trimesh.creation.cylinder(20, 20, sections=199))


@pytest.mark.parametrize("suffix", ["stl", "obj", "3mf"])
def test_the_fingerprint_survives_moving_turning_and_saving(suffix, tmp_path):
    for seed in range(5):
        path = tmp_path / f"{seed}.{suffix}"
        placed(mesh_of(stored_die("classic").shape), seed, 200).export(path)
        assert load_shape(path).fingerprint == stored_die("classic").shape.fingerprint


def test_a_fingerprint_still_matches_after_coarse_rounding():
    for seed in range(20):
        mesh = placed(mesh_of(stored_die("classic").shape), seed, 50)
        rounded = Shape.from_mesh(mesh.vertices.round(3), mesh.faces)
        assert rounded.matches(stored_die("classic").shape.fingerprint)


def test_the_fingerprint_tells_other_shapes_and_other_numberings():
    shape = stored_die("classic").shape
    nudged = shape.vertices.copy()
    nudged += np.random.default_rng(0).normal(0, 0.005, nudged.shape)
    others = [(nudged, shape.triangles), (shape.vertices * 1.01, shape.triangles)]
    for face in range(1, 36):
        swapped = shape.triangles.copy()
        swapped[[0, face]] = swapped[[face, 0]]
        others.append((shape.vertices, swapped))
    assert not any(Shape.from_mesh(*other).matches(shape.fingerprint) for other in others)
    assert not shape.matches("36-nonsense")


@pytest.mark.parametrize("size", [5.5, 23.45, 300])
def test_a_fingerprint_tells_the_size_of_its_own_shape_only(size):
    shape = stored_die("classic").shape
    fingerprint = shape.scaled(size).fingerprint
    assert shape.size_for(fingerprint) == pytest.approx(size, rel=1e-4)
    assert stored_die("steady-set").shape.size_for(fingerprint) is None


def test_fingerprints_never_change():
    box = hull(np.array([(x, y, z) for x in (0, 10) for y in (0, 20) for z in (0, 30)], float))
    assert box.fingerprint == "6-e7dad345560c"


def test_the_classic_shape_never_changes():
    shape = stored_die("classic").shape
    stored = repr((shape.vertices.tolist(), shape.triangles.tolist())).encode()
    assert hashlib.sha256(stored).hexdigest()[:16] == "47f18502d2d869c3"
    assert shape.fingerprint == "36-491b372563a1"


@pytest.mark.parametrize("seed", [None, 0, 1, 2])
def test_the_default_and_random_shapes_are_fit_to_play(seed):
    shape = stored_die("classic").shape if seed is None else random_shape(seed)
    mesh = mesh_of(shape)
    assert mesh.is_convex and mesh.is_volume
    assert (len(mesh.faces), shape.face_count, shape.read) == (36, 36, "top")
    assert np.degrees(mesh.face_adjacency_angles).min() >= 12
    assert len(mesh.compute_stable_poses()[1]) == 36
    assert shape.size == pytest.approx(40, abs=0.01)
    assert inradii(shape).min() >= 4
    assert len(set(mesh.area_faces.round(4))) == 18


def test_a_seed_names_one_random_shape():
    assert np.array_equal(random_shape(5).vertices, random_shape(5).vertices)
    assert not random_shape(6).matches(random_shape(5).fingerprint)


def test_files_as_people_save_them(samples):
    even = load_shape(samples / "dice" / "even.stl")
    assert load_shape(samples / "inputs" / "die-moved.stl").fingerprint == even.fingerprint
    assert load_shape(samples / "inputs" / "die-cube.stl").face_count == 6
    assert (even.read, load_shape(samples / "dice" / "lopsided.stl").read) == ("top", "bottom")
