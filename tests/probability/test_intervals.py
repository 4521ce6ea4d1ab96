import pytest
from scipy import stats

from fab.probability.statistics.intervals import binomial_interval


@pytest.mark.parametrize("miss", [0.05, 1e-4])
def test_the_bounds_are_those_of_the_exact_binomial_test(miss):
    counts = [0, 1, 17, 39, 40]
    for hits, *bounds in zip(counts, *binomial_interval(counts, 40, miss), strict=True):
        assert bounds == pytest.approx(list(stats.binomtest(hits, 40).proportion_ci(1 - miss)))
