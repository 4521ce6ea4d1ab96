"""Rolls in many layouts give the right counts, or a question that offers them."""

import pytest

from roll_layouts import FORMS, make_sample, read_sample

SEEDS = range(15 * len(FORMS))


@pytest.mark.slow
@pytest.mark.parametrize("tricky", [False, True], ids=["ordinary", "tricky"])
def test_no_layout_is_misread(tmp_path, tricky):
    questions = 0
    for seed in SEEDS:
        sample = make_sample(seed, tricky)
        asked, readings = read_sample(sample, tmp_path / "rolls.csv")
        assert sample.counts in readings, (seed, sample.text)
        questions += asked
    assert questions > 0 if tricky else questions < 0.05 * len(SEEDS)
