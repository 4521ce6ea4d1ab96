"""Imports point one way: cli, then products, then laser and solid, then core."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parent.parent / "fab"
RANKS = {"core": 0, "laser": 1, "solid": 1, "cli": 3}
PRODUCT = 2
PACKAGES = sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))


def nodes(package):
    for path in (SOURCE / package).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported(package):
    for node in nodes(package):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_only_from_below(package):
    used = {name.split(".")[1] for name in imported(package) if name.startswith("fab.")}
    others = used.intersection(PACKAGES) - {package}
    assert {n for n in others if RANKS.get(n, PRODUCT) >= RANKS.get(package, PRODUCT)} == set()


@pytest.mark.parametrize("package", [name for name in PACKAGES if name != "cli"])
def test_only_the_command_line_prints(package):
    assert not [name for name in imported(package) if name.startswith(("click", "rich"))]
    assert not [node for node in nodes(package) if getattr(node, "id", "") == "print"]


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
