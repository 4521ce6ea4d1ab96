"""Files that hold several dice, or a die and something else."""

import subprocess

import lxml.html
import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

import fab
from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.geometry.mesh import Mesh, concatenate
from fab.inputs.archives import pack
from fab.inputs.meshes.dice import read_dice
from problems import codes, refused


def read(file, size=None):
    """Each die's volume by its name, and the codes of the warnings."""
    dice, warnings = read_dice(file, size)
    return {die.name: round(die.join().mesh.signed_volumes.sum()) for die in dice}, codes(warnings)


def scene_file(made, kind, **solids):
    scene = trimesh.Scene()
    for name, solid in solids.items():
        mesh = made.mesh_of(solid)
        vertices = mesh.vertices / (1000 if kind == "glb" else 1)
        scene.add_geometry(trimesh.Trimesh(vertices, mesh.triangles), name, name)
    content = scene.export(file_type=kind)
    return Upload(f"set.{kind}", content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("kind", ["glb", "obj", "3mf"])
def test_dice_are_named_by_their_objects_and_keep_their_inlays(made, kind):
    body = made.pipped(made.box())
    small = made.box(10, 10, 10).translate((20, 0, 0))
    file = scene_file(made, kind, small=small, pips=made.box() - body, big=body)
    assert read(file) == ({"small": 1000, "big": 4096}, [])
    assert read(file, 32)[0] == {"small": 8000, "big": 32768}


def test_a_bambu_project_gives_its_names(made):
    file = scene_file(made, "3mf", a=made.box(), b=made.box(9, 9, 9).translate((30, 0, 0)))
    members = trimesh.util.decompress(file.content, "zip")
    names = "".join(
        f'<object id="{n}"><metadata key="name" value="d{n}.stl"/>'
        '<part id="1"><metadata key="name" value="part"/></part></object>'
        for n in (1, 2)
    )
    settings = {"Metadata/model_settings.config": f"<config>{names}</config>".encode()}
    project = pack({name: member.read() for name, member in members.items()} | settings)
    assert read(Upload("set.3mf", project))[0] == {"d1": 4096, "d2": 729}


@pytest.mark.slow
def test_a_project_that_prusaslicer_wrote_gives_its_name_and_copies(made, need, tmp_path):
    (tmp_path / "red.stl").write_bytes(made.stl(made.box()).content)
    command = [need.program("prusa-slicer"), "--duplicate", "2", "--export-3mf", "-o", "set.3mf"]
    subprocess.run([*command, "red.stl"], cwd=tmp_path, check=True, capture_output=True)
    assert read(tmp_path / "set.3mf")[0] == {"red (1)": 4096, "red (2)": 4096}


def test_a_raft_a_ground_plane_and_a_label_are_no_dice_but_a_coin_is(made):
    dice = made.box(), made.box(10, 10, 10).translate((20, 0, -3))
    volumes = {"Die 1": 4096, "Die 2": 1000}
    raft = made.box(90, 60, 2).translate((0, 0, -8.9))
    label = made.box(30, 8, 1).translate((0, 30, 0))
    for other in (raft, label):
        assert read(made.stl(*dice, other)) == (volumes, ["not-dice-left-out"])
    corners = np.array([(-99, -99, -8.0), (99, -99, -8), (99, 99, -8), (-99, 99, -8)])
    ground = Mesh(corners, np.array([(0, 1, 2), (0, 2, 3)]))
    assert read(made.stl(*dice, ground)) == (volumes, [])
    coin = Manifold.cylinder(2, 12, 12, 48).translate((0, 40, 0))
    assert read(made.stl(*dice, coin)) == (volumes | {"Die 3": round(coin.volume())}, [])


def test_supports_and_dice_in_one_place_are_refused(made):
    pillars = [made.box(1, 1, 6).translate((x, y, -10.8)) for x in (-6, 6) for y in (-6, 6)]
    for raft in ([], [made.box(24, 24, 1).translate((0, 0, -14))]):
        with refused("has-supports"):
            read(made.stl(made.box(), *pillars, *raft))
    with refused("stacked-objects"):
        read(scene_file(made, "obj", d6=made.box(), d8=Manifold.sphere(12, 4)))


def test_raised_pips_are_no_supports(made):
    pips = [made.box(2, 2, 2).translate(8 * way) for way in (*np.eye(3), *-np.eye(3))]
    assert read(made.stl(made.box(), *pips)) == ({"Die 1": 4096 + 24}, [])


def test_a_zip_is_judged_without_its_faulty_files(made):
    files = {"a/d6.stl": made.stl(made.box()).content, "a/bad.stl": b"\0" * 20}
    files["a/small.stl"] = made.stl(made.box(9, 9, 9)).content
    assert read(Upload("set.zip", pack(files))) == ({"d6": 4096, "small": 729}, ["damaged-mesh"])


def test_only_the_same_shape_is_a_copy(made):
    solids = [made.pipped(made.box()), made.pipped(made.box()).rotate((10, 20, 30))]
    solids += [made.box(), made.box(16, 15.9, 16.1)]
    meshes = [made.mesh_of(solid.translate((40 * n, 0, 0))) for n, solid in enumerate(solids)]
    dice, _ = read_dice(made.stl(concatenate(meshes)))
    copies = [(a, b) for a in range(4) for b in range(a) if dice[a].is_copy_of(dice[b])]
    assert copies == [(1, 0)]


@pytest.mark.slow
def test_each_die_gets_the_verdict_that_it_would_get_alone(made, monkeypatch):
    monkeypatch.setattr("fab.products.judge.report.PICTURE_SIZE", 40)
    solids = {
        "red": made.box(),
        "<b>long": made.box(16, 16, 22).translate((30, 0, 0)),
        "blue": made.box().rotate((0, 0, 30)).translate((60, 0, 0)),
        "d8": Manifold.sphere(12, 4).translate((90, 0, 0)),
    }
    file = scene_file(made, "glb", **solids)
    keys = {"mesh": (file.name, file.content), "count": 300}
    result = fab.build("judge", keys)
    dice = result.data["dice"]
    assert [(die["name"], die["copy_of"], die["verdict"]) for die in dice] == [
        ("red", None, "fair"),
        ("<b>long", None, "unfair"),
        ("blue", "red", "fair"),
        ("d8", None, "fair"),
    ]
    assert result.data["verdict"] == "unfair"
    page = lxml.html.fromstring(result.files["report.html"])
    lines = page.find_class("overview")
    assert [line.findtext(".//b") for line in lines] == ["red, blue", "<b>long", "d8"]
    assert all(line.find("img") is not None for line in lines)

    alone = fab.build("judge", keys | {"die": "2", "sides": 6}).data
    assert all(alone[key] == dice[1][key] for key in dice[1].keys() - {"name", "copy_of"})
    with refused("choose-die") as found:
        fab.build("judge", keys | {"sides": 6})
    assert (found[0].values["names"], found[0].remedies) == (list(solids), (Remedy("die", "red"),))
    with refused("no-such-die"):
        fab.build("judge", keys | {"die": "d9"})
