"""A die's report gives the command that tests its print."""

import shlex

import pytest

from fab.products import PRODUCTS
from fab.products.fairdie.check_command import fab_check_command


@pytest.mark.parametrize(
    "keys",
    [
        {"sides": 7},
        {"odds": "2d6"},
        {"odds": "1, 1.5, 2, 4"},
        {"odds": "10%,1,2", "labels": ["Go home", "It's £5 & more", "Zoë"]},
        {"labels": ["-", "-", "0", "+"]},
    ],
)
def test_rolls_in_the_dies_own_odds_fit_exactly(fab, tmp_path, monkeypatch, keys):
    spec, _ = PRODUCTS["fairdie"].read(keys)
    sides = spec.side_counts[0]
    counts = {label: int(chance * 21_420) for label, chance in spec.odds_for(sides).items()}
    rows = "".join(f"{label},{count}\n" for label, count in counts.items())
    (tmp_path / "my-rolls.csv").write_text(f"side,count\n{rows}", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    run = fab(*shlex.split(fab_check_command(spec, sides))[1:])
    assert (run.report["counts"], run.report["p_value"]) == (counts, 1)
    assert run.stdout.startswith("The die looks fair")


@pytest.mark.parametrize("label", ["Doe, J.", "$5"])
def test_no_command_is_given_that_would_change_a_label(label):
    spec, _ = PRODUCTS["fairdie"].read({"labels": [label, "Ann"]})
    assert fab_check_command(spec, 2) is None
