"""Every reader meets damaged files with a result or a clear error, never a traceback."""

import io
import random

import openpyxl
import pytest
import trimesh

from fab.core.errors import InputError
from fab.inputs.class_lists.reader import read_names
from fab.inputs.config.loading import load
from fab.inputs.meshes.convex import load_shape
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
from fab.products.fairdie.spec import FairDieSpec
from fab.products.plates.spec import PlatesSpec
from fab.products.wheel.spec import WheelSpec

SPLINTERS = [
    *(bytes([byte]) for byte in b",;\t\n\r\"'#:-[]{}&*!|>%0 .e/\\?\0\xff"),
    *(b"9" * 30, b"9" * 5000, b"1e99", b"nan", b"Total", b"face", b"count", b"name", b"<<: "),
    *(text.encode() for text in ("²", "٣", "½", "\u2028", '"\\ud800"', '"\\0"')),
]


def damaged(content, seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        end = at + chance.choice([0, 0, 1, 1, 3, 12, 10**6])
        copied = content[chance.randrange(len(content) + 1) :][: chance.randrange(30)]
        content = content[:at] + chance.choice([b"", copied, *SPLINTERS]) + content[end:]
    return content


def survives(read, content, path, tries):
    path.write_bytes(content)
    read(path)
    refusals = []
    for seed in range(tries):
        path.write_bytes(damaged(content, seed))
        try:
            read(path)
        except InputError as error:
            refusals += error.problems
    return refusals and all(p.file and p.message.isprintable() for p in refusals)


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("face", "count"), (1, 20), (2, 30), (3, 25), (4, 25)]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "Dice\nface,count\n1,20\n2,30\n3,25\n4,25\nTotal,100\n",
        "face;1;2;3;4\ncount;20;30;25;25\n",
        "# 100 rolls\n1\t0,20\n2\t0,30\n3\t0,25\n4\t0,25\n",
        "roll,face\n1,4\n2,4\n3,1\n4,2\n5,3\n6,1\n7,1\n",
        "1 4 2 2 3\n4 1 1\n",
    ],
)
@pytest.mark.parametrize("labels", [(), ("1", "2", "3", "4")])
def test_tallies(tmp_path, text, labels):
    outcomes = Outcomes("face", 4, labels)
    assert survives(lambda path: read_tally(path, outcomes), text.encode(), tmp_path / "t", 200)


def test_workbooks(tmp_path):
    die = Outcomes("face", 4)
    assert survives(lambda path: read_tally(path, die), workbook(), tmp_path / "t.xlsx", 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ['Class\n\nName,Weight\nZoë,2\n"Doe, J.",\n', "Ann;1,5\nBob\nCy\n", "Ann, Bob, Cy"]
)
def test_class_lists(tmp_path, text):
    assert survives(read_names, text.encode(), tmp_path / "class.csv", 200)


@pytest.mark.parametrize(
    ("model", "example"),
    [(WheelSpec, "wheel"), (WheelSpec, "chores"), (PlatesSpec, "nrich"), (FairDieSpec, "fairdie")],
)
def test_configs(root, tmp_path, model, example):
    lines = (root / "configs" / f"{example}.yaml").read_bytes().splitlines()
    content = b"\n".join(filter(None, (line.partition(b"# ")[0].rstrip() for line in lines)))
    assert survives(lambda path: load(model, path), content, tmp_path / "c.yaml", 150)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "3mf"])
def test_meshes(tmp_path, kind):
    content = trimesh.creation.box((16, 17, 18)).export(file_type=kind)
    content = content.encode() if isinstance(content, str) else content
    assert survives(load_shape, content, tmp_path / "die", 150)
