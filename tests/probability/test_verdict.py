"""False alarms and bounds, on seeded rolls whose truth is known."""

import itertools
from collections import Counter

import numpy as np
import pytest

from fab.probability.statistics import independence
from fab.probability.statistics.bias import measure_bias, rolls_needed
from fab.probability.statistics.combined_tests import Significance, run_tests

D6, D20 = np.full(6, 1 / 6), np.full(20, 1 / 20)
TWO_D6 = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]) / 36
RAFFLE = np.array([0.01, 0.09, 0.9])


def run_on_logs(logs, chances, ordered=True):
    tallies = [np.bincount(log, minlength=len(chances)) for log in logs]
    return run_tests(tallies, list(logs) if ordered else [None] * len(logs), [chances] * len(logs))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chances", "dice", "rolls", "ordered"),
    [
        (D6, 1, 120, False),
        (D6, 1, 60, True),
        (D6, 3, 500, True),
        (D20, 1, 60, False),
        (D20, 4, 200, False),
        (TWO_D6, 1, 1000, True),
        (RAFFLE, 1, 2000, True),
    ],
)
def test_one_fair_page_in_twenty_raises_an_alarm(chances, dice, rolls, ordered):
    pages = np.random.default_rng(1).choice(len(chances), (2000, dice, rolls), p=chances)
    results = (run_on_logs(logs, chances, ordered) for logs in pages)
    alarms = Counter(result.significance for result in results)
    # Three standard errors either side of 100, and well past the 2 that should be sure.
    assert 71 <= alarms[Significance.WEAK] + alarms[Significance.STRONG] <= 129
    assert alarms[Significance.STRONG] <= 8


@pytest.mark.slow
@pytest.mark.parametrize(("chances", "rolls"), [(D6, 100), (TWO_D6, 2000)])
def test_the_order_test_holds_its_level_however_biased_the_die(chances, rolls):
    logs = np.random.default_rng(2).choice(len(chances), (1000, rolls), p=chances)
    assert 20 <= sum(independence.independence_test(log).p_value < 0.05 for log in logs) <= 70


def test_the_chances_of_repeats_match_a_count_of_every_shuffle():
    shuffles = list(itertools.permutations("aaabbcc"))
    repeats = [sum(a == b for a, b in itertools.pairwise(shuffle)) for shuffle in shuffles]
    expected = np.bincount(repeats, minlength=7) / len(shuffles)
    assert independence.repeat_chances([3, 2, 0, 2]) == pytest.approx(expected)
    assert independence.repeat_moments([3, 2, 0, 2]) == pytest.approx(
        (np.mean(repeats), np.var(repeats))
    )


def test_a_list_that_avoids_repeats_is_caught():
    steps = np.random.default_rng(3).integers(1, 6, 60)
    found = independence.independence_test(np.cumsum(steps) % 6)
    assert found.repeats == 0 and found.p_value < 0.001


def test_one_result_that_leads_to_another_is_named():
    random = np.random.default_rng(4)
    log = random.integers(0, 6, 3000)
    for at in np.flatnonzero(random.random(2999) < 0.3):
        if log[at] == 0 and log[at + 1] != 0:
            log[at + 1] = 5
    found = independence.independence_test(log)
    assert (found.pair.first, found.pair.second) == (0, 5) and found.p_value < 0.001


@pytest.mark.slow
@pytest.mark.parametrize("rolls", [30, 3000])
@pytest.mark.parametrize(
    ("meant", "factors"),
    [
        (D6, [1] * 6),
        (D6, [1.5, *[0.9] * 5]),
        (D6, [0.5, *[1.1] * 5]),
        (D20, [1.2, 0.8] * 10),
        (RAFFLE, [1.9, 0.9, 1]),
    ],
)
def test_the_bounds_hold_the_true_bias_nineteen_times_in_twenty(meant, factors, rolls):
    truth, tallies = np.array(factors) - 1, np.random.default_rng(5)
    found = [measure_bias(n, meant) for n in tallies.multinomial(rolls, meant * factors, 1000)]
    assert np.mean([bias.least <= abs(truth).max() <= bias.most for bias in found]) >= 0.95
    each = np.mean([(bias.low <= truth) & (truth <= bias.high) for bias in found])
    assert 0.94 <= each <= (0.97 if rolls > 30 else 1)


@pytest.mark.parametrize("chances", [np.full(2, 0.5), D6, D20, TWO_D6])
def test_the_advised_rolls_usually_show_a_fair_die_within_the_goal(chances):
    tallies = np.random.default_rng(6).multinomial(rolls_needed(0.1, chances), chances, 400)
    assert 0.65 < np.mean([measure_bias(n, chances).most <= 0.1 for n in tallies]) < 0.9
