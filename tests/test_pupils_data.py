"""Of a class list, only the names on the wheel and their weights reach any file.

Every other cell here holds a mark, which is searched for in all that fab writes.
"""

import base64
import csv
import io
import json
import random
import re
import zipfile
import zlib

import openpyxl
import pytest

import fab as api
from fab.app.open_design import open_design
from fab.app.save_design import save_design
from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.archives import pack
from fab.products import PRODUCTS
from fab.products.wheel.game.report import GameReport
from problems import refused

# No drawing or checksum holds these by chance.
MARKS = re.compile(rb"zqx|qzj|2016-0\d-17|17/0\d/2016", re.IGNORECASE)
ROSTER = """Zqxowls,Mrs Zqxlee
Name,Pupil ID,Born,Email,Weight,Zqxcarer name
Mia Arden <zqxmia@x.org>,QZJ88041,2016-01-17,zqxmia@x.org,2,Zoë Zqxa
Tom Boyle (QZJ88141),QZJ88141,2016-02-17,,1,Al Zqxb
# Zqxcy has left
Eli Zqxdunn,QZJ88341,2016-04-17,zqxeli@x.org,1,Bo Zqxc
Chloé Cruz,QZJ88241,2016-03-17,zqxchloe@x.org,10%,Di Zqxd
Flo Egan,QZJ88441,2016-05-17,zqxflo@x.org,1/3,Ed Zqxe
Total zqx,5
""".encode("cp1252")
CHOSEN = {"Mia Arden": 194.4, "Tom Boyle": 97.2, "Chloé Cruz": 36, "Flo Egan": 32.4}
WEIGHTS = {"weight-column": "Weight"}
SKIP = ["Eli Zqxdunn", "Zqxnobody"]


def layers(content):
    """The bytes, and all that is packed or encoded in them."""
    yield content
    yield content.replace(b"\0", b"")  # UTF-16
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from layers(archive.read(name))
    for stream in re.findall(rb"(?s)stream\r?\n(.*?)endstream", content):
        if stream.rstrip().endswith(b"~>"):
            stream = base64.a85decode(stream.strip(), adobe=True)
        if stream.startswith(b"x"):
            yield from layers(zlib.decompressobj().decompress(stream))
    for encoded in re.findall(rb";base64,([\w+/=]+)", content):
        yield from layers(base64.b64decode(encoded))


def marks_in(files):
    """Compressed and encoded bytes spell anything in time, so only runs of text are searched."""
    found = set()
    for name, content in files.items():
        for layer in layers(name.encode() + b"\n"), layers(content):
            for data in layer:
                plain = re.sub(rb"(?s);base64,[\w+/=]+|stream\r?\n.*?endstream", b"", data)
                if not plain.startswith((b"PK\x03\x04", b"\x89PNG")):
                    found |= {(name, mark) for mark in MARKS.findall(plain)}
    return found


def test_the_search_sees_into_zips_streams_and_data_addresses():
    stream = b"stream\n" + zlib.compress("Zqx".encode("utf-16-be") * 9) + b"\nendstream"
    page = b'<img src="data:application/pdf;base64,' + base64.b64encode(stream) + b'">'
    assert marks_in({"a.zip": pack({"b.html": page})}) == {("a.zip", b"Zqx")}


def without_reports(files):
    return {name: content for name, content in files.items() if not name.startswith("report.")}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--card"],
        ["--only", "face"],
        ["--face", "paper"],
        ["--face", "paper", "--only", "face"],
    ],
    ids=" ".join,
)
def test_a_wheel_holds_the_names_alone_and_its_report_makes_it_again(fab, tmp_path, options):
    (roster := tmp_path / "zqx.csv").write_bytes(ROSTER)
    skips = [word for name in SKIP for word in ("--skip", name)]
    formats = ["--format", "svg,dxf,pdf", "--diameter", "8 in"]
    run = fab("wheel", "--names", roster, *skips, "--weight-column", "Weight", *formats, *options)
    assert {s["label"]: s["degrees"] for s in run.report["sectors"]} == pytest.approx(CHOSEN)
    files = {path.name: path.read_bytes() for path in run.folder.iterdir()}
    assert marks_in(files) == set()
    assert "Eli Zqxdunn" in run.stdout and not MARKS.search(run.stderr.encode())
    assert not MARKS.search(repr([(p.values, p.remedies) for p in run.problems]).encode())
    assert "Chloé" in run.stderr and len(run.report["warnings"]) >= 5

    roster.unlink()
    again = fab("wheel", run.folder / "report.json")
    for key in ("sectors", "odds", "settings"):
        assert again.report[key] == run.report[key]
    remade = {path.name: path.read_bytes() for path in again.folder.iterdir()}
    assert without_reports(remade) == without_reports(files)


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"game": {"turns": 2}}, {"order": "opposite"}])
def test_a_saved_design_gives_the_same_bytes_as_its_list(more):
    names = Upload("class.csv", b"name,weight\nNo,1\n010,2\nSpin Again,1\n")
    for upload in (names, Upload("class.txt", b"Ann\nBo\nlabel: Cy\n")):
        config = {"names": upload, "remarks": "keep", "card": "yes", "diameter": "6 in", **more}
        file = save_design("wheel", config, [])
        assert file.name == "wheel.yaml"
        assert api.build("wheel", file).files == api.build("wheel", config).files


@pytest.mark.slow
def test_a_check_of_a_wheel_holds_nothing_of_its_list(fab, tmp_path):
    wheel = f"# Zqxcy is away\nnames: zqx.csv\nskip: {SKIP}\nweight-column: 5\n".encode()
    spins = "\n".join(list(CHOSEN) * 9).encode()
    for name, content in {"zqx.csv": ROSTER, "wheel.yaml": wheel, "spins.txt": spins}.items():
        (tmp_path / name).write_bytes(content)
    run = fab("check", tmp_path / "spins.txt", "--wheel", tmp_path / "wheel.yaml")
    assert run.report["rolls"] == 36
    files = {path.name: path.read_bytes() for path in run.folder.iterdir()}

    config = {"tally": Upload("spins.txt", spins), "wheel": Upload("wheel.yaml", wheel)}
    file = save_design("check", config, [Upload("zqx.csv", ROSTER)])
    assert marks_in(files | {file.name: file.content}) == set()
    again = open_design([file], None)
    assert (again["product"], again["missing"]) == ("check", [])
    assert api.build("check", again["config"]).files == files


@pytest.mark.parametrize(
    "mistake",
    [{"diameter": "18"}, {"diamter": "18 in"}, {"logo": "lost.svg"}, {"pegs": {"count": 3}}],
)
def test_a_design_with_a_mistake_is_saved_with_it_and_without_the_list(mistake):
    file = save_design(
        "wheel", {"Names": Upload("zqx.csv", ROSTER), "skip": SKIP, **WEIGHTS, **mistake}, []
    )
    assert marks_in({file.name: file.content}) == set()
    config = open_design([file], None)["config"]
    assert [sector["label"] for sector in config["sectors"]] == list(CHOSEN)
    assert set(mistake) <= set(config)


@pytest.mark.parametrize(
    ("config", "code"),
    [
        ({"names": Upload("a.csv", b"Ann;Lee;red\nBo;Ng;blue\n")}, "ambiguous-name-columns"),
        ({"names": "lost.csv", "skip": "Eli"}, "upload-missing"),
    ],
)
def test_a_design_whose_names_are_unknown_is_not_saved(config, code):
    with refused(code):
        save_design("wheel", config, [])


def test_a_design_with_both_a_list_and_sectors_is_not_saved():
    with pytest.raises(InputError, match="not both"):
        save_design("wheel", {"names": Upload("a.csv", b"Ann\nBo\n"), "sectors": ["Tea"]}, [])


def test_the_keys_of_a_list_that_has_gone_are_not_stored():
    config = {"sectors": ["Ann", "Bo"], "skip": "Zqxeli", "sheet": "Zqx", "remarks": "drop"}
    assert "skip" not in PRODUCTS["wheel"].read(config)[0].as_recorded()
    assert save_design("wheel", config, []).content.decode().splitlines() == [
        "# A design from fab, format 3. Open this in `fab app`, or make it with:",
        "#   fab wheel wheel.yaml",
        "",
        "sectors:",
        "- Ann",
        "- Bo",
    ]


PUPILS = ["Mia Arden", "Tom Boyle", "Chloé Cruz", "Flo O'Egan", "Suma Rao", "Zoë Ng-Li", "Jo King"]
CELLS = {
    "Pupil ID": "QZJ88{n}41",
    "Born": "2016-0{n}-17",
    "DOB": "17/0{n}/2016",
    "Email": "zqx{n}@students.example.org",
    "Carer name": "Renée Zqx{letter}",
    "Zqx notes": "zqx allergy",
    "Zqx count": "{n}",
}
GLUED = ["{name}"] * 4 + [
    "{name} <zqx{n}@x.org>",
    "zqx{n}@x.org ({name})",
    "{name} - zqx.{n}@x.co.uk",
    "{name} (QZJ88{n}41)",
    "QZJ88{n}41 {name}",
]


def marked_list(chance):
    """A list, its keys, and the names that belong on the wheel."""
    pupils = chance.sample(PUPILS, chance.randint(3, len(PUPILS)))
    everyone = [*pupils, "Éli Zqxdunn"] if chance.random() < 0.6 else pupils[:]
    chance.shuffle(everyone)
    keys = chance.choice([{"skip": ["Éli Zqxdunn"]}, {"skip": ["Éli Zqxdunn", "Zqxnobody"]}])
    headed, glued = chance.random() < 0.7, chance.choice(GLUED)
    cells = {"Name": glued} | dict(chance.sample(list(CELLS.items()), chance.randrange(4)))
    if chance.random() < 0.4:
        cells["Weight"] = "{weight}"
    header = chance.sample(list(cells), len(cells)) if headed else list(cells)
    if headed and "Weight" in cells:
        keys |= WEIGHTS
    rows = []
    for n, name in enumerate(everyone, 1):
        weight = chance.choice(["1", "2", "1.125", "1/3", "2.5%"] if headed else ["1", "2"])
        row = [cells[h].format(name=name, n=n, letter=chr(96 + n), weight=weight) for h in header]
        lost = chance.choice(header) if chance.random() < 0.1 else None
        rows.append(
            [c if h != lost or h == "Name" else "" for h, c in zip(header, row, strict=True)]
        )
    titles = [["Class Zqx"], ["Zqx 2026"], ["# zqx"], *[["Mrs Zqx", "zqx@x.org"]] * headed]
    above = chance.sample(titles, chance.randrange(2))
    below = chance.sample([["Total zqx", "7"], ["# Zqxcy has left"]], chance.randrange(2))
    return as_file([*above, *[header] * headed, *rows, *below], chance), keys, pupils


def as_file(rows, chance):
    if chance.random() < 0.2:
        book, content = openpyxl.Workbook(), io.BytesIO()
        book.active.title = "Zqx"
        for row in rows:
            book.active.append(row)
        book.create_sheet("Zqx notes").append(["Name"])
        book.save(content)
        return Upload("zqx.xlsx", content.getvalue())
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",,;\t")).writerows(rows)
    return Upload("zqx.csv", text.getvalue().encode(chance.choice(["utf-8", "utf-16", "cp1252"])))


def with_accents_settled(config):
    try:
        PRODUCTS["wheel"].read(config)
    except InputError as error:
        if error.problems[0].kind.code == "ambiguous-accents":
            return config | {"encoding": "windows-1252"}
    return config


@pytest.mark.slow
def test_no_list_gives_up_more_than_its_names():
    read = 0
    for seed in range(240):
        names, keys, pupils = marked_list(random.Random(seed))
        config = with_accents_settled({"names": names, **keys})
        try:
            spec = PRODUCTS["wheel"].read(config)[0]
        except InputError:
            continue
        read += 1
        file = save_design("wheel", config, [])
        play, recorded = GameReport(spec), spec.as_recorded()
        as_data = [(warning.values, warning.remedies) for warning in spec.name_list.warnings]
        told = json.dumps([play.warnings, as_data, play.data, recorded], default=str)
        assert marks_in({"report": told.encode(), file.name: file.content}) == set(), seed
        assert len(spec.entries) == len(pupils), seed
        for stored in (file, recorded):
            assert PRODUCTS["wheel"].read(stored)[0].wedges == spec.wedges, seed
    assert read > 160
