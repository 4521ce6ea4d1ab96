"""The kit for a 3D printer, read back by trimesh, cadquery and PrusaSlicer."""

import re
import subprocess
import sys

import numpy as np
import pytest
import trimesh

import fab as library
from problems import codes

pytestmark = pytest.mark.slow
OPTIONS = ("--core", "printed", "--thickness", "3.2")


@pytest.fixture(scope="module")
def printed(fab):
    return fab("plates", *OPTIONS)


@pytest.mark.parametrize(("name", "count"), [("core", 8), ("plates", 22)])
def test_every_piece_lies_flat_on_a_small_bed_and_nothing_overhangs(printed, name, count):
    stl = trimesh.load(printed.folder / f"{name}.stl")
    assert stl.is_watertight and stl.body_count == count
    assert (stl.bounds[0] >= 0).all() and (stl.bounds[1] <= 180).all()
    downward = stl.triangles[stl.face_normals[:, 2] < -0.01]
    assert np.abs(downward[:, :, 2]).max() == 0
    as_3mf = trimesh.load_mesh(printed.folder / f"{name}.3mf")
    assert as_3mf.volume == pytest.approx(stl.volume, 1e-5)


def test_one_change_of_filament_colours_every_number(printed):
    assert "above 2.6 mm" in printed.stdout
    for plate in trimesh.load(printed.folder / "plates.stl").split():
        assert np.unique(plate.vertices[:, 2]) == pytest.approx([0, 2.6, 3.2], abs=1e-5)
        assert plate.extents[:2] == pytest.approx(32, abs=1e-4)


def test_the_kit_needs_no_laser_but_still_offers_plates_in_wood(printed):
    assert {"boards.pdf", "sheet-01.svg"} <= set(printed.report["files"])
    assert not any("wall" in sheet["parts"] for sheet in printed.report["sheets"])


def test_the_step_file_holds_the_same_core(printed, need):
    step = need.module("cadquery").importers.importStep(str(printed.folder / "core.step"))
    volumes = [body.Volume() for body in step.solids().vals() if body.isValid()]
    assert len(volumes) == 8
    assert sum(volumes) == pytest.approx(trimesh.load(printed.folder / "core.stl").volume, 1e-4)


def test_it_says_what_is_left_out_without_cadquery_or_a_laser(monkeypatch):
    monkeypatch.setitem(sys.modules, "cadquery", None)
    keys = {"core": "printed", "students": 2, "marks": True, "economy": True}
    result = library.build("plates", keys | {"tray": True, "only": "plate 1"})
    assert codes(result.problems) == ["no-step-file", "tray-not-printed", "only-not-printed"]
    meshes = [name for name in result.files if name.endswith((".stl", ".step"))]
    assert meshes == ["core.stl", "plates-2.stl", "plates.stl"]
    page = result.files["report.html"].decode()
    assert "Tray comb (to cut on a laser)" in page and "blank plate" not in page


@pytest.mark.parametrize(("name", "most_minutes"), [("core.3mf", 120), ("plates.3mf", 600)])
def test_prusaslicer_slices_it_solid_with_no_supports(printed, need, tmp_path, name, most_minutes):
    out = tmp_path / "out.gcode"
    command = [need.program("prusa-slicer"), "--datadir", tmp_path, "-g", "--support-material"]
    subprocess.run([*command, printed.folder / name, "-o", out], capture_output=True, check=True)
    gcode = out.read_text(encoding="utf-8")
    assert "; support_material = 1" in gcode and ";TYPE:Support" not in gcode
    used = float(re.search(r"filament used \[cm3\] = ([\d.]+)", gcode)[1])
    assert 1000 * used == pytest.approx(trimesh.load_mesh(printed.folder / name).volume, rel=0.07)
    hours, minutes = re.search(r"time \(normal mode\) = (?:(\d+)h )?(\d+)m", gcode).groups(0)
    assert 60 * int(hours) + int(minutes) < most_minutes


def test_another_process_writes_the_same_bytes(printed, tmp_path):
    command = [sys.executable, "-m", "fab", "plates", *OPTIONS, "--out", tmp_path / "out"]
    subprocess.run(command, check=True)
    for name in printed.report["files"]:
        assert (tmp_path / "out" / name).read_bytes() == (printed.folder / name).read_bytes(), name
