"""Today's fab against record.yaml, which holds what the release (commit c1abd5e) offered.

Only the command line and the schemas are used, so that the modules stay free to change;
tuning alone is cut short from inside.
In stored/, configs/ and data/ are as it shipped them, written/ is as it wrote it (with the tally
filled in), and own/ holds further inputs that it accepted.
"""

import fnmatch
import functools
import json
import re
from pathlib import Path

import numpy as np
import pytest
import trimesh
import yaml

from fab.cli.main import execute
from fab.grouping.tuning import tuner

RECORD = yaml.safe_load((Path(__file__).parent / "record.yaml").read_bytes())
NEEDS_CAD = re.compile("--step|--core printed")


def has_key(value, path):
    """Whether the report has this key. Under *, every item must, and there must be one."""
    if not path:
        return True
    if path[0] != "*":
        return isinstance(value, dict) and path[0] in value and has_key(value[path[0]], path[1:])
    items = list(value.values()) if isinstance(value, dict) else value
    return bool(items) and all(has_key(item, path[1:]) for item in items)


def at(value, path):
    for key in path.split("."):
        value = value[int(key) if isinstance(value, list) else key]
    return value


def same(old, new):
    """Equal, but for keys that have been added since and the last bits of a float."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and same(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(same, old, new))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def config_keys(node, schema, prefix=""):
    if "$ref" in node:
        yield from config_keys(at(schema, node["$ref"][2:].replace("/", ".")), schema, prefix)
    for key, inner in node.get("properties", {}).items():
        yield prefix + key
        yield from config_keys(inner, schema, f"{prefix}{key}.")
    for inner in (*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("allOf", ())):
        yield from config_keys(inner, schema, prefix)
    if node.get("items"):
        yield from config_keys(node["items"], schema, prefix)


def timed(line):
    slow = line.startswith(("fairdie", "roll")) or NEEDS_CAD.search(line)
    return pytest.param(line, marks=[pytest.mark.slow] if slow else [])


@pytest.mark.slow
@pytest.mark.parametrize("line", list(map(timed, RECORD["runs"])))
def test_a_run_keeps_its_folder_files_keys_and_meaning(line, stored, need, monkeypatch):
    monkeypatch.setattr(tuner, "tune", functools.partial(tuner.tune, effort=0.02))
    then = RECORD["runs"][line]
    if NEEDS_CAD.search(line):
        need.module("cadquery")
    assert execute(line.split()) == 0
    assert [path.name for path in (stored / "output").iterdir()] == [then["folder"]]
    folder = stored / "output" / then["folder"]
    report = json.loads((folder / "report.json").read_bytes())
    assert report["format"] == 1
    files = [name for name in report["files"] if (folder / name).is_file()]
    assert [name for name in then.get("files", ()) if not fnmatch.filter(files, name)] == []
    assert [key for key in then.get("keys", ()) if not has_key(report, key.split("."))] == []
    for key, value in then.get("values", {}).items():
        assert same(value, at(report, key)), f"{key} was {value}, and is {at(report, key)}"


@pytest.mark.parametrize("command", RECORD["options"])
def test_help_lists_every_option(command, capsys):
    assert execute([command, "-h"]) == 0
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(listed) >= {"--help", *RECORD["options"][command]}


def test_version(capsys):
    assert execute(["--version"]) == 0
    assert re.match(r"fab, version \d", capsys.readouterr().out)


@pytest.mark.parametrize("command", RECORD["config keys"])
def test_the_schema_has_every_config_key(command, root):
    schema = json.loads((root / "docs" / "schema" / f"{command}.json").read_bytes())
    assert set(config_keys(schema, schema)) >= set(RECORD["config keys"][command])


@pytest.mark.parametrize("name", RECORD["machines"])
def test_a_machine_keeps_its_bed_colour_and_formats(name, fab):
    then, run = RECORD["machines"][name], fab("board", "--squares", 3, "--machine", name)
    sheet = run.report["sheets"][0]
    # Ponoko sells no sheet of the default size, so the release's files for it were wrong.
    corrected = {"ponoko": [790, 384]}.get(name)
    assert sheet["size"] == pytest.approx(corrected or then["bed"] or [609.6, 609.6])
    assert [Path(file).suffix[1:] for file in sheet["files"]] == then["formats"]
    # Cuts come last, so that nothing has dropped out before it is marked.
    drawing = (run.folder / sheet["files"][0]).read_text(encoding="utf-8")
    assert re.findall(r'stroke="(#\w+)"', drawing)[-1] == then["cut"]


def test_init_copies_every_example(fab, stored):
    run = fab("init")
    shipped = [path for top in ("configs", "data") for path in Path(top).iterdir()]
    assert shipped
    assert [path for path in shipped if not (run.folder / path).is_file()] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "shape"),
    [("own/quick.yaml --shape classic", "shape.stl"), ("own/random.yaml", "random-shape.stl")],
)
def test_a_shape_keeps_its_corners_and_face_numbers(line, shape, fab, stored):
    run = fab("fairdie", *line.split())
    assert run.status == 0, run.stderr
    then, now = trimesh.load(f"written/{shape}"), trimesh.load(run.folder / "shape.stl")
    np.testing.assert_allclose(now.triangles, then.triangles, atol=1e-4)


def test_a_roll_file_still_names_its_shape(fab, stored):
    assert "another shape" in fab("fairdie", "--rolls", "written/random-rolls.csv").refusal


def test_a_rerun_replaces_the_old_output_and_nothing_else(fab, stored):
    folder = stored / "written" / "board-3"
    (folder / "notes.txt").write_text("mine")
    report = fab("board", "--squares", 5, "--format", "pdf", out=folder).report
    assert report["squares"] == 5
    assert not (folder / "sheet-01.svg").exists()
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_rerun_spares_an_old_sheet_that_was_edited(fab, stored):
    sheet = stored / "written" / "board-3" / "sheet-01.svg"
    edited = sheet.read_bytes() + b"<!-- mine -->"
    sheet.write_bytes(edited)
    run = fab("board", out=sheet.parent)
    assert run.status == 2 and sheet.name in run.stderr
    assert sheet.read_bytes() == edited
