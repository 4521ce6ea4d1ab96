"""The folder in output/ that each run writes to."""

import hashlib
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import fab as library
from fab.cli.main import execute
from fab.products import PRODUCTS

DICE = "dice: {A: [1, 2], B: [0, 4]}"


@pytest.fixture
def run(tmp_path, monkeypatch, root):
    """`run("wheel chores.yaml")` gives the name of the one new folder, or None if there is none."""
    shutil.copytree(root / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)

    def command(line):
        before = set(Path().glob("output/*"))
        assert execute(shlex.split(line) if isinstance(line, str) else line) == 0
        (new,) = set(Path().glob("output/*")) - before or [None]
        return new and new.name

    return command


def write(name, text=DICE):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.slow
def test_no_run_replaces_another(run):
    write("7a.csv", "Ada\nBen\n"), write("7b.csv", "Cy\nDi\n")
    write("plates.yaml", "sum: 14\nstudents: 2")
    write("recut.yaml", "squares: 5")
    wanted = {
        "wheel configs/wheel.yaml": "wheel",
        "wheel configs/wheel.yaml --card": "wheel-card",
        "wheel configs/chores.yaml": "chores",
        "wheel configs/chores.yaml --only face": "chores-face",
        "wheel configs/chores.yaml --mount flat": "chores-flat",
        "wheel configs/new-face.yaml --only face": "new-face-face",
        "wheel --names 7a.csv --card": "wheel-7a-card",
        "wheel --names 7b.csv": "wheel-7b",
        "wheel configs/class-picker.yaml": "class-picker",
        "wheel configs/class-picker.yaml --names 7a.csv": "class-picker-7a",
        "coupon configs/my-laser.yaml": "my-laser",
        "wheel configs/my-laser.yaml --names 7a.csv": "my-laser-wheel-7a",
        "board configs/my-laser.yaml": "my-laser-board",
        "plates configs/plates-14.yaml": "plates-14",
        "plates configs/plates-14.yaml --core paper": "plates-14-paper",
        "plates plates.yaml": "plates",
        "dice configs/plates-14.yaml": "plates-14-dice",
        "dice": "dice",
        "dice configs/nrich.yaml": "nrich",
        "plates configs/efron.yaml": "efron-plates",
        "dice --find 3": "dice-find-3",
        "dice output/dice-find-3/found.yaml": "dice-find-3-found",
        "board recut.yaml": "recut",
    }
    assert {line: run(line) for line in wanted} == wanted
    assert run("board recut.yaml --kerf 0.1") is None
    assert run("plates --sum 14") is None
    write("recut.yaml", "squares: 5\nonly: token")
    assert run("board recut.yaml") == "recut-5-only-token"


def test_a_product_declares_only_keys_that_it_has():
    for product in PRODUCTS.values():
        declared = {*product.own_keys, *product.variant_keys, product.naming_file} - {None}
        assert product.own_keys and declared <= set(product.spec.model_fields), product.name


def test_any_name_makes_one_safe_folder_of_its_own(run):
    long = "骰" * 70
    stems = ["a b", "a-b", "a&b", "CON", "nul.old", "com¹", "...", "-x", "🎲", "🎡", "पासा"]
    stems += ["Année 7 (new).", "$(x); 'y'", f"{long}1", f"{long}2"]
    files = [write(f"{stem}.yaml") for stem in stems] + [write("a-b.yml")]
    names = [run(["dice", f"./{file}"]) for file in files]
    assert len({name.casefold() for name in names}) == len(files)
    assert {"a-b", "पासा", "Année-7-new"} < set(names)
    for name in names:
        assert not re.search(r"""[\s<>:"/\\|?*$&;'()]|^[.-]|\.$""", name)
        assert name.split(".")[0].lower() not in ("con", "nul", "com1", "com¹")
        assert len(name.encode()) < 70


def test_configs_of_one_name_in_two_folders_keep_apart(run):
    files = [write(f"{folder}/efron.yaml") for folder in ("7a", "7b", "configs")]
    assert [run(["dice", file]) for file in files] == ["7a-efron", "7b-efron", "efron"]
    assert run(["dice", write("7a/alone.yaml")]) == "alone"


def test_python_follows_the_same_rule(run):
    assert library.build("dice", "configs/efron.yaml").save() == Path("output/efron")
    assert run("dice configs/efron.yaml") is None
    assert library.build("dice", ("../..\\my dice.yaml", DICE.encode())).name == "my-dice"
    assert library.build("dice", {"sum": 8}).name == "dice-sum-8"


@pytest.mark.slow
def test_a_calibration_die_s_command_names_its_own_folder(run, capsys):
    for name in ("red", "blue"):
        write(f"{name}.yaml", "sides: 6\nshape: symmetric")
        folder = Path("output", run(f"fairdie {name}.yaml --calibrate"))
        assert folder.name.startswith(f"{name}-d6") and folder.name.endswith("-calibration")
        (line,) = re.findall("fab (fairdie .*check.yaml.*)", capsys.readouterr().out)
        checksums = json.loads((folder / "report.json").read_bytes())["checksums"]
        for page in ("report.html", "tally-sheet.html"):
            content = (folder / page).read_bytes()
            assert set(re.findall(r"output/[^/<]+/", content.decode())) == {
                f"output/{folder.name}/"
            }
            assert hashlib.sha256(content).hexdigest() == checksums[page]
        tally = folder / "tally.csv"
        tally.write_bytes(re.sub(rb"(?m)^(\d+,)", rb"\g<1>100", tally.read_bytes()))
        assert run(line) == folder.name.replace("-calibration", "-checked")
