"""Files as people save and mistype them, through the whole command."""

import pytest

from fab.cli.main import execute
from fab.core.wording import Remedy
from fab.inputs.class_lists.reader import read_names
from fab.inputs.config.loading import load
from fab.inputs.meshes.convex import load_shape
from fab.inputs.roll_files import read_rolls
from fab.products.wheel.spec import WheelSpec
from problems import codes, refused

QUICK = ("--sides", 7, "--search", "exact")


@pytest.fixture(scope="module")
def inputs(samples):
    return samples / "inputs"


@pytest.fixture(scope="module")
def fairdie(fab, samples, inputs):
    def fairdie(rolls):
        mesh = samples / "dice" / "even.stl"
        return fab("fairdie", *QUICK, "--mesh", mesh, "--rolls", inputs / rolls)

    return fairdie


@pytest.fixture(scope="module")
def shape(samples):
    return load_shape(samples / "dice" / "even.stl")


@pytest.fixture(scope="module")
def clean_counts(inputs):
    lines = (inputs / "rolls-clean.csv").read_text().split()[1:]
    return [int(line.split(",")[1]) for line in lines]


@pytest.mark.parametrize(
    "name",
    [
        *("rolls-no-header.csv", "rolls-excel.csv", "rolls-unicode.txt", "rolls-across.csv"),
        *("rolls-log.csv", "rolls-numbered-log.csv", "rolls-run-together.txt"),
    ],
)
def test_the_same_rolls_in_another_form(shape, inputs, clean_counts, name):
    rolls = read_rolls([inputs / name], shape)
    assert (rolls.counts.tolist(), rolls.total, rolls.warnings) == (clean_counts, 1500, ())


def test_faces_from_zero(shape, inputs, clean_counts):
    rolls = read_rolls([inputs / "rolls-from-zero.csv"], shape)
    assert (rolls.counts.tolist(), codes(rolls.warnings)) == (clean_counts, ["counts-from-zero"])


def test_shares(shape, inputs):
    rolls = read_rolls([inputs / "rolls-shares.csv"], shape)
    assert (rolls.total, codes(rolls.warnings)) == (None, ["total-unknown"])


def test_a_moved_die_keeps_its_face_numbers(shape, inputs):
    moved = load_shape(inputs / "die-moved.stl")
    assert moved.areas == pytest.approx(shape.areas, rel=1e-4)
    assert moved.shown.tolist() == shape.shown.tolist()
    assert sorted(moved.neighbours.tolist()) == sorted(shape.neighbours.tolist())


@pytest.mark.slow
def test_a_cube_has_six_faces(fab, inputs):
    config = "simulation: {rolls: 2000, fresh-rolls: 10000}"
    report = fab("fairdie", "--sides", 6, "--mesh", inputs / "die-cube.stl", config=config).report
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
    sectors = fab("wheel", "--card", "--names", inputs / "names-class.csv").report["sectors"]
    degrees = {sector["label"]: sector["degrees"] for sector in sectors}
    assert degrees == {"Zoë": 144, "Doe, J.": 72, "O'Neil": 72, "Łukasz": 72}


def class_list(inputs, name, **keys):
    spec, _ = load(WheelSpec, {"names": inputs / f"names-{name}.csv", **keys})
    return {entry.label: entry.weight for entry in spec.entries}, spec.name_list.warnings


@pytest.mark.parametrize(
    ("name", "weights", "code", "remedy"),
    [
        ("suma", {"Anna": 1, "Suma": 2, "Bob": 1, "Cy": 1}, None, None),
        ("hash", {"Anna": 1, "Ben": 1, "Cara": 1}, None, None),
        ("spanish", {"Ana Cruz Gil": 1, "Ana Mora Paz": 1, "Luis Rey Sol": 1}, None, None),
        (
            "absences",
            {"Anna": 1, "Ben": 1},
            "column-ignored",
            Remedy("weight-column", "Absence Count"),
        ),
        (
            "cp1250",
            {"Łukasz": 1, "Małgorzata": 1, "Dvořák": 1},
            "encoding-guessed",
            Remedy("encoding", "windows-1252"),
        ),
        (
            "ages",
            {"Anna": 9, "Ben": 10, "Cara": 11},
            "weights-guessed",
            Remedy("weight-column", "none"),
        ),
        (
            "preferred",
            {"Margaret Arden": 1, "Thomas Boyle": 1, "Ana Cruz": 1},
            "name-column-unused",
            Remedy("name-columns", ("Preferred Name", "Last Name")),
        ),
    ],
)
def test_class_lists(inputs, name, weights, code, remedy):
    found, warnings = class_list(inputs, name)
    assert (found, codes(warnings)) == (weights, [code] if code else [])
    assert all(remedy in warning.remedies for warning in warnings)


@pytest.mark.parametrize(
    ("name", "code", "remedy", "first", "count"),
    [
        ("gradebook", "pupils-or-not", Remedy("skip", ("3", "8")), "Arden, Mia", 4),
        ("blank", "name-missing", Remedy("name-columns", "identifier"), "Mia Arden", 5),
        (
            "two-columns",
            "ambiguous-name-columns",
            Remedy("name-columns", ("1", "2")),
            "Anna Lee",
            6,
        ),
    ],
)
@pytest.mark.slow
def test_a_class_list_in_doubt_is_refused_and_then_settled(
    fab, inputs, name, code, remedy, first, count
):
    command = ("wheel", "--card", "--names", inputs / f"names-{name}.csv")
    assert remedy in fab(*command).refused(code).remedies
    value = remedy.value if isinstance(remedy.value, str) else ",".join(remedy.value)
    run = fab(*command, f"--{remedy.key}", value)
    assert len(run.report["sectors"]) == count
    assert f"{count} names, '{first}' to" in run.stdout


FIVE = dict.fromkeys(["Mia Arden", "Tom Boyle", "Ana Cruz", "Eli Dunn", "Flo Egan"], 1)


@pytest.mark.parametrize(
    ("file", "question", "keys", "expected"),
    [
        ("title.txt", "pupils-or-not", {"skip": "1"}, FIVE),
        ("emails.txt", None, {}, FIVE),
        ("body-weight.csv", "ambiguous-weight-column", {"weight-column": "none"}, FIVE),
        ("private.csv", None, {"skip": "Eli Dunn"}, {n: 1 for n in FIVE if n != "Eli Dunn"}),
        ("meeting.csv", "several-tables", {"skip": "14-20"}, FIVE),
        ("saved.wheel", None, {}, FIVE),
        ("filtered.xlsx", None, {}, {"Mia Arden": 1, "Ana Cruz": 1, "Flo Egan": 1}),
        ("two-sheets.xlsx", "several-sheets", {"sheet": "Pupils"}, FIVE),
    ],
)
def test_exported_class_lists(inputs, file, question, keys, expected):
    config = {"names": inputs / f"names-{file}"}
    if question:
        with refused(question) as found:
            load(WheelSpec, config)[0].entries  # noqa: B018
        assert Remedy(*next(iter(keys.items()))) in found[0].remedies
    spec, _ = load(WheelSpec, config | keys)
    assert [(entry.label, entry.weight) for entry in spec.entries] == list(expected.items())
    stored = str([spec.as_recorded(), spec.name_list.warnings])
    assert not any(
        text in stored for text in ("@", "QX88", "2016-", "Pupils", *FIVE - expected.keys())
    )


def test_a_workbook_of_names_is_read_as_it_is_shown(inputs):
    assert "2 hidden" in " ".join(read_names(inputs / "names-filtered.xlsx").summary)
    with refused("unsaved-formula", cell="B2"):
        read_names(inputs / "names-formulas.xlsx")
    with refused("error-cell", text="#N/A"):
        read_names(inputs / "names-errors.xlsx")


@pytest.mark.slow
def test_a_table_in_place_of_a_config_is_the_class_list(fab, inputs):
    sectors = fab("wheel", inputs / "names-percent.xlsx", "--card").report["sectors"]
    degrees = {sector["label"]: sector["degrees"] for sector in sectors}
    assert degrees.pop("Mia Arden") == 36 and list(degrees.values()) == [108] * 3


def test_the_keys_of_a_class_list(inputs):
    assert class_list(inputs, "ages", **{"weight-column": "none"}) == (
        {"Anna": 1, "Ben": 1, "Cara": 1},
        (),
    )
    assert class_list(inputs, "ages")[1][0].values["chances"][0] == "Anna 30.0%"
    called = class_list(inputs, "preferred", name_columns=["Preferred Name", "Last Name"])
    assert list(called[0]) == ["Mia Arden", "Tom Boyle", "Cruz"]
    assert called[1][0].values == {"columns": ["'Preferred Name'"], "rows": ["'Cruz' (line 4)"]}
    assert "£ukasz" in class_list(inputs, "cp1250", encoding="windows-1252")[0]
    assert len(class_list(inputs, "gradebook", skip=["Points Possible", "Student, Test"])[0]) == 4
    with refused("unknown-encoding", name="base64"):
        class_list(inputs, "cp1250", encoding="base64")


@pytest.mark.slow
def test_a_config_that_is_not_unicode_shows_its_accents(fab, tmp_path):
    (tmp_path / "old.yaml").write_bytes("sectors: [Hélène, Søren, Tea]\n".encode("cp1252"))
    run = fab("wheel", tmp_path / "old.yaml", "--card")
    assert {sector["label"] for sector in run.report["sectors"]} == {"Hélène", "Søren", "Tea"}
    assert (run.codes[0], run.problems[0].values["words"]) == (
        "encoding-guessed",
        ["Hélène", "Søren"],
    )
    assert fab("wheel", "--card", out=run.folder).status == 0


def test_rolls_in_the_place_of_a_config_are_given_their_option(inputs, capsys):
    assert execute(["fairdie", str(inputs / "rolls-clean.csv")]) == 2
    assert "put --rolls before it" in capsys.readouterr().err
