"""The verdict on counts that are drawn from known chances."""

import numpy as np
import pytest

from fab.products.judge.verdict import Ruling, TableCounts


def drawn(chances, rolls, seed=0):
    return np.random.default_rng(seed).multinomial(rolls, chances / np.sum(chances), 4)


def one_off(sides, bias):
    return np.array([1 + bias] + [1 - bias / (sides - 1)] * (sides - 1))


@pytest.mark.slow
@pytest.mark.parametrize("sides", [2, 6, 20])
def test_noise_is_taken_for_bias_once_in_a_hundred_at_most(sides):
    found = [TableCounts.plain(drawn(np.ones(sides), 20_000, seed)) for seed in range(600)]
    assert sum(counts.bias[0] > 0 for counts in found) <= 10
    assert Ruling.UNFAIR not in {counts.verdict for counts in found}


@pytest.mark.parametrize("factor", [1, 5])
def test_the_bounds_hold_the_true_bias(factor):
    for seed in range(50):
        counts = drawn(one_off(6, 0.03 * factor), 50_000, seed)
        least, most = TableCounts(counts, np.arange(6), np.full(6, factor)).bias
        assert least <= 0.03 <= most < 0.04 + 0.08 / factor


@pytest.mark.parametrize(
    ("bias", "rolls", "verdict"),
    [
        (0, 50, Ruling.UNKNOWN),
        (0.08, 1000, Ruling.UNKNOWN),
        (0, 20_000, Ruling.FAIR),
        (0.01, 10**7, Ruling.FAIR),
        (0.04, 10**6, Ruling.NEARLY_FAIR),
        (0.2, 5000, Ruling.UNFAIR),
        (-1, 100, Ruling.UNFAIR),
    ],
)
def test_the_verdict_follows_the_size_of_the_bias(bias, rolls, verdict):
    assert TableCounts.plain(drawn(one_off(6, bias), rolls)).verdict is verdict


@pytest.mark.parametrize("rolls", [300, 1000, 3000, 10_000])
def test_a_plainly_loaded_die_is_not_called_fair_however_short_the_run(rolls):
    for seed in range(30):
        assert TableCounts.plain(drawn(one_off(20, 0.11), rolls, seed)).verdict is not Ruling.FAIR


def test_symmetry_is_not_believed_against_the_counts():
    def pooled(bias):
        counts = drawn(one_off(6, bias), 20_000)
        return TableCounts(counts, np.zeros(6, int), np.ones(6, int)).checked()

    assert pooled(0).shares == pytest.approx(np.full((4, 6), 1 / 6))
    assert pooled(0.2).verdict is Ruling.UNFAIR
