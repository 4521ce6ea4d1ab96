"""Pictures on a printed die."""

import io

import numpy as np
import pytest
import trimesh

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
    surface = die.area_faces[np.isin(die.triangles.round(3), (0, 30)).all(axis=1).any(axis=1)].sum()
    assert 6 * 30**2 - surface == pytest.approx(3 * (12 * 12 + 12 * 4), rel=0.01)


def test_there_is_a_picture_for_each_side(fab, pictures):
    problem = fab("fairdie", *pictures, "--sides", 7).refused("wrong-count")
    assert (problem.values["count"], problem.values["sides"]) == (2, 7)
    assert fab("fairdie", *pictures[:2]).refused("too-few-sides").key == "--picture"
