"""Files as people save and mistype them, through the whole command."""

import pytest

from fab.cli.main import execute
from fab.core.errors import InputError
from fab.inputs.config.loading import load
from fab.inputs.meshes.convex import load_shape
from fab.inputs.roll_files import read_rolls
from fab.products.wheel.spec import WheelSpec

QUICK = ("--sides", 7, "--search", "exact")


@pytest.fixture(scope="module")
def inputs(samples):
    return samples / "inputs"


@pytest.fixture(scope="module")
def fairdie(fab, samples, inputs):
    def fairdie(rolls, mesh=samples / "dice" / "even.stl"):
        return fab("fairdie", *QUICK, "--mesh", mesh, "--rolls", inputs / rolls)

    return fairdie


@pytest.fixture(scope="module")
def clean(fairdie):
    return fairdie("rolls-clean.csv").report


def grouping(report):
    return report["regions"], report["spread"]


@pytest.mark.parametrize(
    "name",
    [
        *("rolls-no-header.csv", "rolls-excel.csv", "rolls-unicode.txt", "rolls-across.csv"),
        *("rolls-log.csv", "rolls-numbered-log.csv", "rolls-run-together.txt"),
    ],
)
def test_the_same_rolls_in_another_form(samples, inputs, name):
    lines = (inputs / "rolls-clean.csv").read_text().split()[1:]
    rolls = read_rolls([inputs / name], load_shape(samples / "dice" / "even.stl"))
    assert rolls.counts.tolist() == [int(line.split(",")[1]) for line in lines]
    assert (rolls.total, rolls.warnings) == (1500, ())


@pytest.mark.slow
def test_faces_from_zero(fairdie, clean):
    run = fairdie("rolls-from-zero.csv")
    assert grouping(run.report) == grouping(clean)
    assert "count from 0" in run.stderr


@pytest.mark.slow
def test_shares(fairdie):
    assert (
        "without the number of rolls there are no error bounds"
        in fairdie("rolls-shares.csv").report["warnings"][0]
    )


@pytest.mark.slow
def test_few_rolls(fairdie):
    assert any(
        "60 rolls" in w and "too few" in w for w in fairdie("rolls-few.csv").report["warnings"]
    )


@pytest.mark.slow
def test_a_moved_die_keeps_its_face_numbers(fairdie, inputs, clean):
    assert grouping(fairdie("rolls-clean.csv", inputs / "die-moved.stl").report) == grouping(clean)


@pytest.mark.slow
def test_a_cube_has_six_faces(fab, inputs):
    report = fab("fairdie", "--sides", 6, "--mesh", inputs / "die-cube.stl").report
    assert sorted(report["regions"]) == [[n] for n in range(1, 7)]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rolls-face-37.csv", ["face 37", "line 38", "has 36"]),
        ("rolls-typo.csv", ["4O", "line 10"]),
        ("wheel-misspelt.yaml", ["diamter", "line 1", "Did you mean diameter"]),
        ("wheel-twice.yaml", ["diameter", "lines 1 and 3"]),
        ("wheel-bare-18.yaml", ["18 mm is too small", "18 in"]),
        ("wheel-kerf-inches.yaml", ["kerf", "0.2 mm"]),
        ("wheel-negative.yaml", ["diameter", "count", "weight"]),
        ("wheel-no-glyph.yaml", ["抹茶", "line 1", "font:"]),
        ("die-metres.stl", ["0.04 mm across", "metres", "scale it by 1000"]),
        ("die-holed.stl", ["not closed"]),
    ],
)
def test_refusals(fab, fairdie, inputs, name, words):
    run = {
        "rolls": lambda: fairdie(name),
        "wheel": lambda: fab("wheel", inputs / name),
        "die": lambda: fab("fairdie", "--mesh", inputs / name),
    }[name.partition("-")[0]]()
    assert [word for word in (name, *words) if word not in run.refusal] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("labels", ["Yes", "No", "on", "1:30", "010", "1.50", "null", "Zoë", "Ωmega", "Привет"]),
        ("markup", ['<b>&"', "</script>", "=1+1", "../x"]),
        ("notepad", ["Tea", "Coffee", "Milk"]),
    ],
)
def test_labels_come_out_as_typed(fab, inputs, name, labels):
    run = fab("wheel", inputs / f"wheel-{name}.yaml")
    assert [sector["label"] for sector in run.report["sectors"]] == labels
    assert '<b>&"' not in (run.folder / "report.html").read_text(encoding="utf-8")


def test_a_config_from_notepad(inputs):
    spec, _ = load(WheelSpec, inputs / "wheel-notepad.yaml")
    assert (spec.diameter, spec.material.thickness) == (457.2, 6.35)


@pytest.mark.slow
def test_a_class_list(fab, inputs):
    sectors = fab("wheel", "--names", inputs / "names-class.csv").report["sectors"]
    degrees = {sector["label"]: sector["degrees"] for sector in sectors}
    assert degrees == {"Zoë": 144, "Doe, J.": 72, "O'Neil": 72, "Łukasz": 72}


def class_list(inputs, name, **keys):
    spec, _ = load(WheelSpec, {"names": inputs / f"names-{name}.csv", **keys})
    return {entry.label: entry.weight for entry in spec.entries}, " ".join(
        map(str, spec.name_list.warnings)
    )


@pytest.mark.parametrize(
    ("name", "weights", "words"),
    [
        ("suma", {"Anna": 1, "Suma": 2, "Bob": 1, "Cy": 1}, []),
        ("absences", {"Anna": 1, "Ben": 1}, ["`weight-column: Absence Count`"]),
        ("hash", {"Anna": 1, "Ben": 1, "Cara": 1}, []),
        ("spanish", {"Ana Cruz Gil": 1, "Ana Mora Paz": 1, "Luis Rey Sol": 1}, []),
        ("cp1250", {"Łukasz": 1, "Małgorzata": 1, "Dvořák": 1}, ["Łukasz", "Dvořák", "`encoding`"]),
        ("ages", {"Anna": 9, "Ben": 10, "Cara": 11}, ["Anna 30.0%", "`weight-column: none`"]),
        ("preferred", {"Margaret Arden": 1, "Thomas Boyle": 1, "Ana Cruz": 1}, ["Preferred Name"]),
    ],
)
def test_class_lists(inputs, name, weights, words):
    found, warnings = class_list(inputs, name)
    assert found == weights
    assert [word for word in words if word not in warnings] == []
    assert bool(warnings) == bool(words)


@pytest.mark.parametrize(
    ("name", "words", "options", "first", "count"),
    [
        ("gradebook", ["Points Possible", "skip: [3, 8]"], ["--skip", "3,8"], "Arden, Mia", 4),
        (
            "blank",
            ["lines 3 and 4", "name-columns: identifier"],
            ["--name-columns", "identifier"],
            "Mia Arden",
            5,
        ),
        ("two-columns", ["Which columns are the name?"], ["--name-columns", "1,2"], "Anna Lee", 6),
    ],
)
@pytest.mark.slow
def test_a_class_list_in_doubt_is_refused_and_then_settled(
    fab, inputs, name, words, options, first, count
):
    command = ("wheel", "--names", inputs / f"names-{name}.csv")
    refusal = fab(*command).refusal
    assert [word for word in words if word not in refusal] == []
    run = fab(*command, *options)
    assert len(run.report["sectors"]) == count
    assert f"{count} names, '{first}' to" in run.stdout


def test_the_keys_of_a_class_list(inputs):
    assert class_list(inputs, "ages", **{"weight-column": "none"}) == (
        {"Anna": 1, "Ben": 1, "Cara": 1},
        "",
    )
    assert "`name-columns: [Preferred Name, Last Name]`" in class_list(inputs, "preferred")[1]
    called = class_list(inputs, "preferred", name_columns=["Preferred Name", "Last Name"])
    assert list(called[0]) == ["Mia Arden", "Tom Boyle", "Cruz"]
    assert "'Preferred Name', but not 'Cruz' (line 4)" in called[1]
    assert "£ukasz" in class_list(inputs, "cp1250", encoding="windows-1252")[0]
    assert len(class_list(inputs, "gradebook", skip=["Points Possible", "Student, Test"])[0]) == 4
    with pytest.raises(InputError, match="'base64' is not an encoding"):
        class_list(inputs, "cp1250", encoding="base64")


@pytest.mark.slow
def test_a_config_that_is_not_unicode_shows_its_accents(fab, tmp_path):
    (tmp_path / "old.yaml").write_bytes("sectors: [Hélène, Søren, Tea]\n".encode("cp1252"))
    run = fab("wheel", tmp_path / "old.yaml")
    assert {sector["label"] for sector in run.report["sectors"]} == {"Hélène", "Søren", "Tea"}
    assert (
        "'Hélène', 'Søren'. If that is wrong, save the file as UTF-8" in run.report["warnings"][0]
    )
    assert fab("wheel", out=run.folder).status == 0


@pytest.mark.parametrize(("command", "flag"), [("wheel", "--names"), ("fairdie", "--rolls")])
def test_a_table_in_the_place_of_a_config_is_given_its_option(samples, capsys, command, flag):
    assert execute([command, str(samples / "inputs" / "names-suma.csv")]) == 2
    assert f"put {flag} before it" in capsys.readouterr().err
