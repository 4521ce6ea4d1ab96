"""One wheel after another, as in a preview: what is kept between them changes nothing."""

import subprocess
import sys

import pytest

from fab.products import PRODUCTS
from problems import refused

WHEEL = PRODUCTS["wheel"]
CONFIG = "{sectors: [%s, Big cake, '6'], machine: k40, diameter: 12 in, header: %s}"


@pytest.mark.slow
def test_a_wheel_is_the_same_after_others_as_in_a_fresh_process(tmp_path):
    config = tmp_path / "wheel.yaml"
    for words in (("Tea", "Fair"), ("Jam", "Fete"), ("A long walk", "Fete")):
        config.write_text(CONFIG % words)
        files = WHEEL.build(config).files
    command = [sys.executable, "-m", "fab", "wheel", config, "--out", tmp_path / "out"]
    subprocess.run(command, check=True, capture_output=True)
    [report] = tmp_path.rglob("report.html")
    assert files == {name: (report.parent / name).read_bytes() for name in files}


def test_the_picture_and_odds_do_not_wait_for_the_splitting():
    config = {"sectors": ["A", "B"], "diameter": "40 in", "bed": "100 x 100"}
    model = WHEEL.design(WHEEL.read(config)[0])
    assert "<svg" in model.picture and sum(model.odds.values()) == 1 and model.spinner
    with refused("bed-too-small"):
        _ = model.slabs
