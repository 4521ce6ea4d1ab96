import pytest

import fab


@pytest.fixture
def made(benchmark_module):
    """benchmarks/dice_meshes.py"""
    return benchmark_module("dice_meshes")


@pytest.fixture
def judge(made):
    """`judge(solid, sides=6)` builds in memory, from a solid saved as STL."""

    def build(*parts, count=500, **keys):
        file = made.stl(*parts)
        return fab.build("judge", {"mesh": (file.name, file.content), "count": count, **keys})

    return build
