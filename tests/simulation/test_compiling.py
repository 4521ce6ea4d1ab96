"""Compiled loops are kept for later runs, and compiling is announced."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LOOP = """
from fab.core.jit import helper
from fab.core.machine_code import compile_standalone

@helper
def scaled(value, factor):
    return value * factor + OFFSET

@compile_standalone
def scale(values, factor):
    for row in range(len(values)):
        values[row, 1] = scaled(values[row, 0], factor)
    return factor > 2
"""
SCRIPT = """
import sys, numpy, loop
from fab.core.jit import report_compiling

tasks, values = set(), numpy.arange(12).reshape(3, 4)[::2]
with report_compiling(lambda task, done: tasks.add(task)):
    answers = loop.scale(values, 2), loop.scale(values, 5)
print(*answers, *values[:, 1], "numba" in sys.modules, *tasks)
"""


@pytest.fixture
def run(root, tmp_path):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "PYTHON"))}
    environment |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPATH": str(root)}
    command = [sys.executable, "-B", "-c", SCRIPT]
    (tmp_path / "loop.py").write_text(LOOP.replace("OFFSET", "1"))
    return lambda **more: subprocess.check_output(
        command, cwd=tmp_path, env=environment | more, text=True
    )


def test_a_standalone_loop_needs_numba_only_until_it_is_cached(run, tmp_path):
    assert run() == "False True 1 41 True Compiling, once\n"
    assert run() == "False True 1 41 False\n"
    (cached,) = tmp_path.glob("__pycache__/*.o")
    cached.write_bytes(cached.read_bytes()[:-100])
    assert run() == "False True 1 41 True Compiling, once\n"
    (tmp_path / "loop.py").write_text(LOOP.replace("OFFSET", "2"))
    assert run() == "False True 2 42 True Compiling, once\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is moved the Linux way")
def test_compiled_code_is_cached_where_the_package_is_read_only(run, tmp_path):
    # Not even root can write inside a file.
    (tmp_path / "__pycache__").touch()
    assert run() == "False True 1 41 True Compiling, once\n"
    assert run() == "False True 1 41 True\n"
    assert list((tmp_path / "cache").rglob("*.nbi"))


def test_a_named_cache_spares_a_read_only_package_numba(run, tmp_path):
    (tmp_path / "__pycache__").touch()
    cache = str(tmp_path / "named")
    assert run(NUMBA_CACHE_DIR=cache) == "False True 1 41 True Compiling, once\n"
    assert run(NUMBA_CACHE_DIR=cache) == "False True 1 41 False\n"
