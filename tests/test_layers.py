"""Imports point down the floors."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from fab.products import PRODUCTS

SOURCE = Path(__file__).resolve().parent.parent / "fab"
# Each floor, and the floors that it may stand on.
BELOW = {
    "geometry": set(),
    "reading": {"geometry"},
    "drawing": {"reading", "geometry"},
    "chance": {"reading", "geometry"},
    "making": {"drawing", "reading", "geometry"},
    "lesson": {"making", "chance", "drawing", "reading", "geometry"},
    "products": {"lesson", "making", "chance", "drawing", "reading", "geometry"},
    "app": {"products", "making", "drawing", "reading", "geometry"},
    "cli": {"app", "products", "reading"},
}


def packages(folder):
    return sorted(path.parent.name for path in folder.glob("*/__init__.py"))


def nodes(folder):
    for path in folder.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported(folder):
    for node in nodes(folder):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.slow
@pytest.mark.parametrize("floor", packages(SOURCE))
def test_a_floor_imports_only_from_below(floor):
    used = {name.split(".")[1] for name in imported(SOURCE / floor) if name.startswith("fab.")}
    assert used.intersection(BELOW) <= {floor, *BELOW[floor]}


@pytest.mark.slow
@pytest.mark.parametrize("name", PRODUCTS)
def test_no_product_or_door_imports_another_product(name):
    others = [SOURCE / "products" / other for other in PRODUCTS if other != name]
    inside = f"fab.products.{name}."
    for folder in (*others, SOURCE / "cli", SOURCE / "app"):
        assert not [used for used in imported(folder) if f"{used}.".startswith(inside)]


def test_every_product_is_on_the_list():
    assert packages(SOURCE / "products") == sorted(PRODUCTS)


@pytest.mark.slow
def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in nodes(SOURCE) if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1 and name[0] != "_"] == []


@pytest.mark.slow
@pytest.mark.parametrize("floor", [name for name in packages(SOURCE) if name != "cli"])
def test_only_the_command_line_prints(floor):
    assert not [name for name in imported(SOURCE / floor) if name.startswith(("click", "rich"))]
    assert not [node for node in nodes(SOURCE / floor) if getattr(node, "id", "") == "print"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic", "shapely", "rich"}),
        (["wheel"], {"cadquery", "numba", "scipy", "trimesh", "ezdxf"}),
        (["plates"], {"cadquery", "numba", "scipy", "trimesh", "ezdxf"}),
        (["fairdie", "--sides", "3"], {"cadquery"}),
    ],
)
def test_heavy_libraries_load_only_when_used(tmp_path, arguments, unwanted):
    script = (
        "import sys; from fab.cli.main import execute; "
        f"assert execute({arguments}) == 0; print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert unwanted.intersection(printed.splitlines()[-1].split()) == set()
