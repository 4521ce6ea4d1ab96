"""The dice in a slicer: no supports, an open numeral on the bed, and the report's estimates."""

import itertools
import re
import subprocess

import manifold3d
import numpy as np
import pytest
import shapely

pytestmark = pytest.mark.slow

HALF_A_LINE = 0.225


@pytest.fixture
def gcode(need, root, tmp_path):
    def sliced(name, content, *options):
        (tmp_path / name).write_bytes(content)
        command = [need.program("prusa-slicer"), "--datadir", tmp_path, "-g", "--load"]
        command += [root / "tests" / "data" / "printer.ini", *options, "-o", tmp_path / "die.gcode"]
        subprocess.run([*map(str, command), tmp_path / name], capture_output=True, check=True)
        return (tmp_path / "die.gcode").read_text()

    return sliced


def minutes(text):
    found = re.search(r"time \(normal mode\) = (?:(\d+)h )?(\d+)m", text)
    return 60 * int(found[1] or 0) + int(found[2])


def plastic(layer):
    """What a layer of G-code covers, in lines 0.45 mm wide."""
    moves = re.findall(r"^G1 X([\d.]+) Y([\d.]+)( E)?", layer, re.M)
    lines = [
        shapely.LineString([np.array(start[:2], float), np.array(end[:2], float)])
        for start, end in itertools.pairwise(moves)
        if end[2]
    ]
    return shapely.union_all(shapely.buffer(lines, HALF_A_LINE, quad_segs=2))


def jutting(mesh, layer):
    """The area that lies more than half a line beyond the layer below, where supports can reach."""
    solid = manifold3d.Manifold(
        manifold3d.Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64))
    )
    cuts = map(solid.slice, np.arange(0.41, 0.8 * mesh.bounds[1, 2], layer))
    return sum(
        (above - below.offset(HALF_A_LINE, manifold3d.JoinType.Round, 2, 32)).area()
        for below, above in itertools.pairwise(cuts)
    )


def test_only_a_die_that_asks_for_supports_has_a_layer_that_juts_out(each):
    assert (jutting(each.mesh, each.data["layer"]) > 1e-4) == each.data["supports"]


@pytest.mark.parametrize("kind", ["d7", "steady", "cube", "kites"])
def test_prusaslicer_adds_no_supports_and_agrees_with_the_report(made, gcode, kind):
    run = made(kind)
    text = gcode("die.stl", run.job.files["die.stl"], "--layer-height", run.data["layer"])
    assert "; support_material = 1" in text and ";TYPE:Support" not in text
    grams = float(re.search(r"filament used \[g\] = ([\d.]+)", text)[1])
    assert run.data["grams"] == pytest.approx(grams, rel=0.04)
    assert run.data["minutes"] == pytest.approx(minutes(text), rel=0.12)

    # The slicer has moved the middle of the die to the middle of its bed.
    numeral, move = run.die.numerals[run.die.bed_face], 100 - run.mesh.bounds.mean(axis=0)[:2]
    strokes = shapely.transform(numeral.shape, lambda p: numeral.placement.locate(p)[:, :2] + move)
    for layer in text.split(";LAYER_CHANGE")[1:3]:
        printed = plastic(layer)
        assert printed.intersection(strokes).area < 0.1 * strokes.area
        around = strokes.buffer(0.6).difference(strokes.buffer(0.25))
        assert printed.intersection(around).area > 0.7 * around.area


def test_prusaslicer_would_support_square_cuts(made, gcode, monkeypatch):
    """So the test above can fail."""
    from fab.making.solid.engrave import square
    from fab.products.fairdie import carving

    monkeypatch.setattr(carving, "pocket", lambda mark, depth, pitch: square(mark, depth))
    run = made("kites", size=16)
    assert ";TYPE:Support" in gcode("die.stl", run.job.files["die.stl"])


@pytest.mark.parametrize("filaments", [2, 4])
def test_prusaslicer_changes_filament_as_often_as_the_report_says(made, gcode, filaments):
    run = made("kites", size=18, filaments=filaments)
    printer = ("--nozzle-diameter", "0.4,0.4,0.4,0.4,0.4", "--single-extruder-multi-material")
    text = gcode("die.3mf", run.job.files["die.3mf"], *printer, "--support-material=0")
    tools = re.findall(r"^T(\d+)", text, re.M)
    assert set(tools) == set(map(str, range(filaments)))
    assert run.data["changes"] == pytest.approx(len(tools) - 1, rel=0.1)
