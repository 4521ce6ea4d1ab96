"""Meshes as they come, against the volume and centre of mass that a formula gives."""

import random
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from manifold3d import Manifold

from fab.core.errors import InputError
from fab.core.progress import silent
from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.geometry.mesh import Mesh
from fab.inputs.meshes.dice import read_dice
from fab.products.judge.build import design
from fab.products.judge.die import JudgedDie
from fab.products.judge.spec import JudgeSpec
from problems import codes, refused

CUBE = 16**3


def read_solid(file, size=None):
    [die], left_out = read_dice(file, size)
    solid = die.join()
    return replace(solid, warnings=(*solid.warnings, *left_out))


def measure(file, size=None):
    """The solid, its volume, and how far along x its centre of mass is from its box's middle."""
    solid = read_solid(file, size)
    body = trimesh.Trimesh(solid.mesh.vertices, solid.mesh.triangles, process=False)
    return solid, pytest.approx((body.volume, body.center_mass[0]), abs=1e-3)


def without(mesh, triangles):
    return Mesh(mesh.vertices, np.delete(mesh.triangles, triangles, axis=0))


@pytest.mark.parametrize("inverted", [False, True])
def test_a_sealed_hollow_is_empty_even_if_the_whole_mesh_is_inside_out(made, inverted):
    outer, inner = made.box(), made.box(6, 6, 6).translate((3, 0, 0))
    parts = (made.inside_out(outer), inner) if inverted else (outer, made.inside_out(inner))
    solid, mass = measure(made.stl(*parts))
    assert mass == (CUBE - 216, -3 * 216 / (CUBE - 216))
    assert (solid.hollows, solid.warnings) == (1, ())


@pytest.mark.parametrize("side", [6, 5.8])
def test_a_part_sealed_inside_may_be_a_weight(made, side):
    hollow, weight = (made.box(n, n, n).translate((4, 0, 0)) for n in (6, side))
    assert codes(read_solid(made.stl(made.box() - hollow, weight)).warnings) == ["sealed-part"]


def test_a_weight_inside_a_hollow_counts(made):
    file = made.stl(made.box(), made.inside_out(made.box(12, 12, 12)), made.box(4, 4, 4))
    assert measure(file)[1] == (CUBE - 12**3 + 4**3, 0)


@pytest.mark.parametrize("inverted", [False, True])
def test_shells_that_overlap_count_once(made, inverted):
    knob = made.box(8, 4, 4).translate((6, 0, 0))
    solid, mass = measure(made.stl(made.box(), made.inside_out(knob) if inverted else knob))
    assert mass == (CUBE + 32, 9 * 32 / (CUBE + 32) - 1)
    assert codes(solid.warnings) == ["part-inside-out"] * inverted + ["parts-overlap"]


def test_an_inner_shell_that_faces_outward_is_solid_and_says_so(made):
    solid, mass = measure(made.stl(made.box(), made.box(6, 6, 6).translate((3, 0, 0))))
    assert mass == (CUBE, 0)
    assert codes(solid.warnings) == ["parts-overlap"]


def test_inlays_and_halves_that_fit_exactly_make_one_solid(made):
    body = made.pipped(made.box())
    left, right = made.box().split_by_plane((1, 0, 0), 3)
    for parts in ((body, made.box() - body), (left, right), (made.box(), made.box())):
        solid, mass = measure(made.stl(*parts))
        assert (mass, solid.warnings) == ((CUBE, 0), ())


def test_a_speck_is_left_out(made):
    solid, mass = measure(made.stl(made.box(), made.box(1, 1, 1).translate((90, 0, 0))), 16)
    assert mass == (CUBE, 0)
    assert codes(solid.warnings) == ["specks-left-out"]


def test_a_stray_triangle_does_not_widen_the_die(made):
    stray = Mesh(np.array([(30.0, 0, 0), (31, 0, 0), (30, 1, 0)]), np.array([[0, 1, 2]]))
    assert measure(made.stl(made.box(), stray), 16)[1] == (CUBE, 0)


@pytest.mark.slow
@given(st.integers(0, 2**32 - 1))
def test_flipped_doubled_and_missing_triangles_change_nothing(seed):
    chance = np.random.default_rng(seed)
    box = trimesh.creation.box((16, 16, 16)).subdivide().subdivide()
    faces = chance.permutation(box.faces)
    # Only triangles amid a face go: a hole across an edge is filled a little short.
    amid = np.flatnonzero(np.sort(np.abs(box.vertices[faces]))[:, :, 1].max(axis=1) < 8)
    faces = np.delete(faces, chance.choice(amid, 3, replace=False), axis=0)
    flipped = chance.random(len(faces)) < chance.random()
    faces[flipped] = faces[flipped, ::-1]
    damaged = trimesh.Trimesh(box.vertices, np.vstack([faces, faces[:5]]), process=False)
    solid, mass = measure(Upload("die.stl", damaged.export(file_type="stl")))
    assert mass == (CUBE, 0)
    assert codes(solid.warnings) == ["holes-filled"]


def test_a_seam_with_a_vertex_on_one_side_only_is_mended(made):
    mesh = made.mesh_of(made.box())
    a, b, c = mesh.triangles[0]
    vertices = np.vstack([mesh.vertices, mesh.vertices[[a, b]].mean(axis=0)])
    split = Mesh(vertices, np.vstack([mesh.triangles[1:], (a, 8, c), (8, b, c)]))
    assert measure(made.stl(split))[1] == (CUBE, 0)


def test_corners_that_only_rounding_keeps_apart_are_joined(made):
    mesh = made.mesh_of(made.box())
    corners = mesh.vertices[mesh.triangles.ravel()]
    corners += np.random.default_rng(0).uniform(-3e-6, 3e-6, corners.shape)
    assert read_solid(made.stl(Mesh(corners, np.arange(36).reshape(-1, 3)))).warnings == ()


def test_a_mesh_whose_volume_cannot_be_known_is_refused(made):
    cube, ball = made.mesh_of(made.box()), made.mesh_of(Manifold.sphere(10, 32))
    for mesh, gone in ((cube, cube.normals[:, 2] > 0.5), (ball, ball.normals[:, 2] > 0)):
        with refused("open-mesh", count=1):
            read_solid(made.stl(without(mesh, np.flatnonzero(gone))))
    with refused("no-volume"):
        read_solid(made.stl(without(cube, np.flatnonzero(cube.normals[:, 2] < 0.5))))


def test_a_size_is_the_longest_side_of_the_box(made):
    assert measure(made.stl(made.box(1, 2, 4)), 20)[1] == (5 * 10 * 20, 0)


def test_a_die_in_another_unit_is_told_what_to_give(samples):
    file = samples / "inputs" / "die-metres.stl"
    with refused("wrong-mesh-size") as found:
        read_solid(file)
    size = found[0].values["size"]
    assert size == pytest.approx(1000 * found[0].values["across"], rel=0.01)
    assert found[0].remedies == (Remedy("size", f"{size:.3g} mm"), Remedy("size", "16 mm"))


def test_too_many_triangles_are_refused(made, monkeypatch):
    monkeypatch.setattr("fab.inputs.meshes.dice.MOST_TRIANGLES", 11)
    box = trimesh.creation.box((16, 16, 16))
    for content in (made.stl(made.box()).content, box.export(file_type="3mf")):
        with refused("too-many-triangles", most=11):
            read_solid(Upload("die", content))


def test_a_bored_cube_has_the_mass_of_the_formula(made):
    file = made.stl(made.bored_cube(512))
    die = JudgedDie.of(read_solid(file))
    bore = np.pi * 4**2 * 16
    shift = -3 * bore / (CUBE - bore)
    about_z = (CUBE * 16**2 / 6 - bore * (4**2 / 2 + 3**2)) / (CUBE - bore) - shift**2
    assert die.offset == pytest.approx([shift, 0, 0], abs=1e-4)
    assert (die.inertia[2, 2], die.fill) == pytest.approx((about_z, 1 - bore / CUBE), rel=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj"])
def test_a_damaged_file_gives_a_die_or_a_message(kind):
    content = trimesh.creation.icosphere(1, 10).export(file_type=kind)
    content = content.encode() if isinstance(content, str) else content
    ends = set()
    for seed in range(40):
        chance = random.Random(seed)
        at = chance.randrange(len(content))
        splinter = chance.choice([b"9", b"-", b"\0\0\0\0", b"e9", b"\n", b"\x7f"])
        file = Upload("die", content[:at] + splinter + content[at + len(splinter) :])
        try:
            ends.add(design(JudgeSpec(mesh=file), silent).candidates[0].die.volume > 0)
        except InputError as error:
            ends.add(str(error.problems[0].file))
    assert ends == {True, "die"}
