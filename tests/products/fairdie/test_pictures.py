"""Pictures on a printed die."""

import io

import pytest
import shapely
import trimesh

from fab.geometry.random_shape import random_shape
from fab.products.fairdie.numbering import NARROWEST_GROOVE, Inscription, number_faces
from fab.products.fairdie.print_keys import Numerals

SHAPES = {"square": '<rect width="9" height="9"/>', "bar": '<rect width="9" height="3"/>'}


@pytest.fixture
def pictures(tmp_path):
    options = []
    for name, shape in SHAPES.items():
        (tmp_path / f"{name}.svg").write_text(f"<svg>{shape}</svg>")
        options += ["--picture", tmp_path / f"{name}.svg"]
    return options


@pytest.mark.slow
def test_each_side_is_engraved_with_its_picture(fab, pictures, tmp_path):
    trimesh.creation.box((30, 30, 30)).export(tmp_path / "cube.stl")
    (tmp_path / "rolls.csv").write_text("face,count\n" + "".join(f"{n},99\n" for n in range(1, 7)))
    config = "numerals: {size: 12, depth: 1}\nsearch: exact\nsimulation: {fresh-rolls: 10000}"
    files = "--mesh", tmp_path / "cube.stl", "--rolls", tmp_path / "rolls.csv"
    run = fab("fairdie", *pictures, *files, config=config)
    assert run.report["labels"] == ["square", "bar"]
    die = trimesh.load(io.BytesIO((run.folder / "die.stl").read_bytes()), "stl")
    assert die.is_watertight
    assert 30**3 - die.volume == pytest.approx(3 * (12 * 12 + 12 * 4), rel=0.01)


def test_a_hairline_is_widened_for_the_nozzle():
    ring = shapely.Point(0, 0).buffer(0.5).exterior.buffer(0.002)
    shape = random_shape(1, 40)
    for mark in number_faces(shape, [Inscription([ring], True)] * 36, Numerals()):
        assert 2 * mark.shape.area / mark.shape.length == pytest.approx(NARROWEST_GROOVE, abs=0.02)
        assert shapely.minimum_bounding_radius(mark.shape) < 0.503 * mark.size


def test_there_is_a_picture_for_each_side(fab, pictures):
    assert "2 pictures for 7 sides" in fab("fairdie", *pictures, "--sides", 7).refusal
    assert "for each side" in fab("fairdie", *pictures[:2]).refusal
