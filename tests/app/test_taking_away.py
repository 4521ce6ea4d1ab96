"""What the app makes is what the command makes, and what it saves opens again."""

import io
import json
import zipfile

import pytest

import fab as api
from fab.app.open_design import open_design
from fab.app.save_design import save_design
from fab.core.sources import Upload
from fab.inputs.archives import pack
from problems import refused

pytestmark = pytest.mark.slow

CLASS = (
    b"First name,Last name,Email\nAda,King,a@x.test\nBen,Oak,b@x.test\nZo\xc3\xab,Elm,z@x.test\n"
)


def written(run):
    assert run.status == 0, run.stderr
    files = (path for path in run.folder.rglob("*") if path.is_file())
    return {path.relative_to(run.folder).as_posix(): path.read_bytes() for path in files}


def saved_and_run(caller, fab, folder, product, config, beside=()):
    """The saved file, and what the command line makes of it."""
    design = {"product": product, "config": config, "beside": list(beside)}
    content = caller.http.post("/api/save", json=design).content
    zipfile.ZipFile(io.BytesIO(content)).extractall(folder)
    return content, written(fab(product, folder / f"{product}.yaml"))


def test_the_three_doors_give_the_same_bytes(caller, fab):
    config = {"squares": 7, "chance": "55%", "material": {"thickness": "1/8 in"}}
    command = written(fab("board", "--squares", 7, "--chance", "0.55", "--thickness", "3.175"))
    assert caller.files("board", config) == command == api.build("board", config).files
    report = json.loads(command["report.json"])
    assert (report["product"], report["settings"]["chance"]) == ("board", "0.55")


def test_single_files_are_those_of_the_zip(caller):
    build = caller.make("board", {})["result"]["build"]
    for name, content in caller.files("board", {}).items():
        assert caller.http.get(f"/api/builds/{build}/{name}").content == content


def test_saved_settings_run_from_the_command_line_and_open_as_they_were(
    caller, fab, root, tmp_path
):
    cat, sun = ((root / "configs" / "pictures" / f).read_bytes() for f in ("cat.svg", "sun.svg"))
    sectors = [
        {"label": "No", "picture": caller.upload("my picture.svg", cat)},
        {"label": "#1: 'a', \"b\"\nnext", "picture": caller.upload("my picture.svg", sun)},
        {"label": "010", "weight": "20%"},
    ]
    config = {"diameter": "15,5 cm", "card": "yes", "sectors": sectors}
    content, command = saved_and_run(caller, fab, tmp_path, "wheel", config)
    assert caller.files("wheel", config) == command
    assert str(tmp_path).encode() not in command["report.json"]
    again = caller.open({"wheel-settings.zip": content})
    assert (again["product"], again["config"], again["missing"]) == ("wheel", config, [])


def test_a_file_named_inside_another_is_saved_too_but_no_class_list_is(caller, fab, tmp_path):
    keys = b"names: lists/class.csv\nname-columns: First name\nmaterial: stock/ply.yaml\n"
    wheel = caller.upload("Class picker", keys)
    config = {"tally": caller.upload("spins.txt", "Ada\nBen\nZoë\n".encode() * 9), "wheel": wheel}
    files = {"ply.yaml": b"thickness: 5.6\n", "class.csv": CLASS, "other.csv": b"Private\n"}
    beside = [caller.upload(name, content) for name, content in files.items()]
    content, command = saved_and_run(caller, fab, tmp_path, "check", config, beside)
    assert caller.files("check", config, beside) == command
    assert not list(tmp_path.rglob("*.csv"))
    assert caller.open({"check-settings.zip": content})["beside"] == beside[:1]


def test_a_report_opens_again_with_no_class_list(caller):
    names = caller.upload("class.csv", CLASS)
    files = caller.files("wheel", {"names": names, "card": True, "diameter": "6 in"})
    for given in ({"report.json": files["report.json"]}, {"wheel.zip": pack(files)}):
        again = caller.open(given)
        assert again["missing"] == []
        assert caller.files("wheel", again["config"]) == files


def test_a_report_that_names_a_class_list_asks_for_it(caller):
    settings = {"names": "class.csv", "skip": ["Ben Oak"], "card": True, "diameter": "6 in"}
    report = json.dumps({"product": "wheel", "settings": settings}).encode()
    again, names = caller.open({"report.json": report}), caller.upload("class.csv", CLASS)
    assert again["missing"] == [{"key": "names", "name": "class.csv"}]
    # Another list of that name is not taken for it.
    [problem] = caller.make("wheel", again["config"], [names])["problems"]
    assert (problem["key"], "'class.csv'" in problem["text"]) == ("names", True)
    design = {"product": "wheel", "config": again["config"], "beside": [names]}
    refusal = caller.http.post("/api/save", json=design).json()["problems"]
    assert [each["code"] for each in refusal] == ["cannot-save", problem["code"]]
    whole = caller.open({"report.json": report, "class.csv": CLASS})
    assert caller.files("wheel", whole["config"]) == caller.files(
        "wheel", settings | {"names": names}
    )


def test_every_example_opens_as_the_product_that_its_comment_names(root):
    folder = root / "configs"
    others = [Upload(path.name, path.read_bytes()) for path in folder.rglob("*.*")]
    others += [Upload(path.name, path.read_bytes()) for path in (root / "data").rglob("*.*")]
    others = [file for file in others if not file.name.endswith(".yaml")]
    for path in folder.glob("*.yaml"):
        found = open_design([Upload(path.name, path.read_bytes()), *others], None)
        assert f"fab {found['product']} " in path.read_text(encoding="utf-8")
        assert all(file["name"].endswith(".yaml") for file in found["missing"]), path.name


def test_keys_are_spelt_as_in_the_form_and_a_material_is_opened():
    config = Upload("a.yaml", b"Sectors: [{Label: A, color: red}, B]\nmaterial: stock/ply.yaml\n")
    found = open_design([config, Upload("ply.yaml", b"material:\n  Thickness: 5.6\n")], None)
    assert found["product"] == "wheel"
    assert found["config"] == {
        "sectors": [{"label": "A", "colour": "red"}, "B"],
        "material": {"thickness": "5.6"},
    }


def test_keys_that_suit_several_products_go_to_the_one_in_view():
    config = Upload("a.yaml", b"sum: 15\n")
    assert [open_design([config], name)["product"] for name in ("dice", "plates")] == [
        "dice",
        "plates",
    ]
    assert open_design([save_design("dice", {"sum": 15}, [])], "plates")["product"] == "dice"


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("report.json", b'{"format": 1, "files": []}', "old-report"),
        ("report.json", b"[1", "not-a-report"),
        ("report.json", b'{"product": "wheel", "settings": {"diameter": NaN}}', "not-a-report"),
        ("report.json", rb'{"product": "wheel", "settings": {"title": "\ud800"}}', "not-a-report"),
        ("class.csv", CLASS, "no-design"),
        ("a.yaml", b"colours: [red]\n", "foreign-config"),
        ("a.yaml", b"sum: [1\n", "open-bracket"),
        ("a.zip", b"PK\x03\x04", "damaged-archive"),
        ("a.zip", pack({"a.yaml": b"sum: 9", "b.yaml": b"sum: 8"}), "several-designs"),
    ],
)
def test_what_cannot_be_opened_says_why(name, content, code):
    with refused(code):
        open_design([Upload(name, content)], None)


def test_problems_come_with_their_keys(caller):
    config = {"diameter": "18", "sectors": ["Tea", {"label": "Cake", "count": "many"}]}
    keys = [problem["key"] for problem in caller.make("wheel", config)["problems"]]
    assert sorted(keys) == ["diameter", "sectors.1.count"]
    names = caller.upload("class.csv", b"name,weight\nAda,1\nBen,lots\n")
    [problem] = caller.make("wheel", {"names": names})["problems"]
    assert (problem["key"], "class.csv, line 3" in problem["text"]) == ("names", True)


def test_a_remedy_is_offered_unless_its_key_is_inside_an_uploaded_file(caller):
    [problem] = caller.make("board", {"material": {"thickness": "0.25"}})["problems"]
    assert ("material.thickness", "0.25 in") in [
        (s["key"], s["value"]) for remedy in problem["remedies"] for s in remedy["settings"]
    ]
    stock = caller.upload("ply.yaml", b"thickness: 0.25\n")
    [problem] = caller.make("board", {"material": stock})["problems"]
    assert (problem["key"], problem["remedies"]) == ("material", [])


def test_a_class_list_shows_its_rows_even_when_its_names_are_in_doubt(caller):
    def read(content, **choices):
        asked = {"file": caller.upload("class.csv", content), **choices}
        return caller.http.post("/api/class-list", json=asked).json()

    found = read(b"Class 4b\n\n" + CLASS)
    assert (found["header"], found["nameColumns"]) == (["First name", "Last name", "Email"], [1, 2])
    assert found["rows"][0] == {"line": 4, "cells": ["Ada", "King", "a@x.test"]}
    chosen = read(CLASS, columns=[2], skip=[3])
    assert [name["label"] for name in chosen["names"]] == ["King", "Elm"]
    doubtful = read(b"Ada;King;red\nBen;Oak;blue\n")
    assert (doubtful["names"], doubtful["columns"], len(doubtful["rows"])) == (None, 3, 2)


def test_a_config_opens_with_its_ticks_and_colours_in_any_language():
    text = "card: Ja\nsectors: [{label: Rot, colour: Rot}, {label: oui, colour: Bleu foncé}]"
    config = open_design([Upload("rad.yaml", text.encode())], None)["config"]
    assert config["card"] == "yes"
    assert config["sectors"] == [
        {"label": "Rot", "colour": "red"},
        {"label": "oui", "colour": "darkblue"},
    ]
