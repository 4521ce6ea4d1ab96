"""The launchers, the set-up script and the bundles' zips. `make try-linux` runs a whole bundle."""

import ast
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import fab as library
from install import set_up
from install.bundle.archive import LONGEST_PATH, find_unfit_names, write_archive
from install.bundle.sheets import measure_gap

unix = pytest.mark.skipif(os.name == "nt", reason="runs a shell script")


def launch(script, path, **environment):
    return subprocess.run(
        [script],
        env={"PATH": str(path), **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def test_an_old_python_can_parse_the_set_up_script(root):
    source = (root / "install/set_up.py").read_text("utf-8")
    assert ast.parse(source, feature_version=(3, 6)).body
    assert "__future__" not in source


@unix
@pytest.mark.parametrize("launcher", ["start-fab-linux.sh", "start-fab-mac.command"])
def test_with_no_python_a_launcher_says_where_to_get_one(root, tmp_path, launcher):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    done = launch(root / launcher, tmp_path)
    assert done.returncode == 1 and "python.org" in done.stderr


@unix
def test_with_no_terminal_a_bundles_failure_is_opened_as_a_file(root, tmp_path):
    for name, script in {
        "python/bin/python3": '[ "$3" = -S ] || { echo out of cheese >&2; exit 3; }',
        "xdg-open": 'cat "$1"',
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "xdg-open").chmod(0o755)  # the launcher must mend its Python's mode itself
    launcher = shutil.copy(root / "install/bundle/files/start-fab", tmp_path)
    done = launch(launcher, f"{tmp_path}:{os.defpath}", DISPLAY=":none", TMPDIR=str(tmp_path))
    assert done.returncode == 1 and "out of cheese" in done.stdout


def test_a_launcher_sets_up_again_only_when_the_requirements_change(tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(set_up, "run_steps", runs.append)
    monkeypatch.setattr(set_up, "is_working", lambda venv: True)
    for _ in range(2):
        set_up.set_up_for_app(tmp_path)
    monkeypatch.setattr(set_up, "hash_requirements", lambda: "changed")
    set_up.set_up_for_app(tmp_path)
    assert [len(steps) for steps in runs] == [3, 1]


def test_a_failed_step_shows_its_output_and_its_advice():
    command = [sys.executable, "-c", "raise SystemExit('no route')"]
    with pytest.raises(SystemExit, match=r"no route\s+Plug it in"):
        set_up.run_steps([("Optional", command, None), ("Fetching", command, "Plug it in")])


def test_a_zip_has_the_same_bytes_whenever_it_is_made_and_holds_no_link(tmp_path):
    folder = tmp_path / "fab"
    folder.mkdir()
    (folder / "start").write_text("go")
    (folder / "link").symlink_to("start")
    write_archive(folder, [folder / "start"], tmp_path / "a.zip")
    os.utime(folder / "start", (1e9, 1e9))
    write_archive(folder, [folder / "start"], tmp_path / "b.zip")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        modes = {entry.filename: entry.external_attr >> 16 for entry in archive.infolist()}
    assert modes == {"fab/link": 0o100644, "fab/start": 0o100755}


def test_names_that_windows_or_a_stick_would_refuse_are_found():
    unfit = ["x" * (LONGEST_PATH + 1), "a:b", "dot./file", "README"]
    assert find_unfit_names([*unfit, "readme", "numpy.libs/.dylibs/é.so"]) == unfit


def test_the_gap_between_sheets_is_in_mm_whatever_the_order_of_their_paths():
    sheet = '<path d="M0.000,0.000 L9.000,0.000 L9.000,5.000 Z M1.000,7.000 L2.000,7.000"/>'
    other = '<path d="M1.000,7.250 L2.000,7.000"/><path d="M9.000,5.000 L0.000,0.000 L9.0,0.0 Z"/>'
    assert measure_gap(sheet, other) == pytest.approx(0.25)


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="cadquery may have no wheel")
def test_without_cadquery_a_step_file_is_said_to_need_the_full_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "cadquery", None)
    with pytest.raises(library.InputError) as raised:
        library.build("wheel", {"sectors": ["A", "B"], "step": True})
    (problem,) = raised.value.problems
    assert [each.code for each in (problem, *problem.sequel)] == [
        "missing-library",
        "use-full-install",
    ]
