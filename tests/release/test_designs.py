"""Designs and reports in format 1, as commit 420329f stored them, still give their die."""

import json
from pathlib import Path

import pytest

from fab.app.open_design import open_design
from fab.app.save_design import save_design
from fab.core.sources import Upload

FOLDER = Path(__file__).parent / "stored" / "written" / "format-1"
NAMES = ["fairdie.yaml", "report.json"]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_command_makes_the_classic_die_again(name, fab):
    then, now = json.loads((FOLDER / "report.json").read_bytes()), fab("fairdie", FOLDER / name)
    assert (now.report["shape"], now.report["regions"]) == ("classic", then["regions"])
    assert now.report["checksums"]["shape.stl"] == then["checksums"]["shape.stl"]


@pytest.mark.parametrize("name", NAMES)
def test_the_app_opens_it_as_the_classic_die(name):
    found = open_design([Upload(name, (FOLDER / name).read_bytes())], None)
    assert (found["product"], found["config"]["shape"]) == ("fairdie", "classic")


@pytest.mark.parametrize(
    ("config", "shape"),
    [({"sides": "7"}, "steady"), ({"sides": "30"}, "symmetric"), ({"sides": "19-22"}, None)],
)
def test_a_design_that_is_saved_now_names_its_shape_and_is_not_migrated(config, shape):
    assert open_design([save_design("fairdie", config, [])], None)["config"].get("shape") == shape


def test_a_roll_config_with_the_key_fine_still_opens(fab):
    plain = fab("roll", "--count", 200).report["counts"]
    assert fab("roll", config="count: 200\nfine: yes").report["counts"] == plain
