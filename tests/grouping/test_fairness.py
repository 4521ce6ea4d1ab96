import networkx as nx
import numpy as np
import pytest
from scipy import special, stats

from fab.geometry.random_shape import hull, random_shape, spread_points
from fab.grouping import fairness
from fab.grouping.exact import exact_search
from fab.grouping.face_graph import FaceGraph
from fab.grouping.scattered import scattered_search
from fab.probability.dice.odds import read_odds
from fab.probability.statistics.chi_square import chi_square_tail, detectable_noncentrality

PAIRED = random_shape(1)
LOPSIDED = hull(20 * spread_points(20, np.random.default_rng(0), twinned=False))


def true_chances(shape, unevenness=0.3):
    weights = np.exp(np.random.default_rng(0).normal(0, unevenness, shape.face_count))
    weights = weights + weights[shape.shown]
    return weights / weights.sum()


def rolls_to_notice(chances, shares):
    return fairness.rolls_to_notice((chances / shares - 1)[None, None], shares)


def problem_of(shape, counts, sides=7):
    return FaceGraph.of(counts, shape.neighbours, sides)


@pytest.mark.parametrize("shape", [PAIRED, LOPSIDED], ids=["pooled", "not pooled"])
def test_bounds_from_fresh_rolls_cover_the_truth_95_times_in_100(shape):
    random, faces = np.random.default_rng(1), true_chances(shape)
    grouping = exact_search(problem_of(shape, random.multinomial(10_000, faces)))
    truth = faces @ fairness.membership_matrix(grouping)
    tallies = random.multinomial(10_000, faces, 2000)
    estimates = [fairness.estimate_from_fresh_rolls(shape, grouping, counts) for counts in tallies]
    covered = np.mean([(e.low <= truth) & (truth <= e.high) for e in estimates], axis=0)
    assert covered == pytest.approx([0.95] * 7, abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rolls", "unevenness", "scattered"),
    [(60, 0.3, False), (1500, 0.3, False), (10_000, 0, False), (10_000, 0, True)],
)
def test_bounds_from_the_fitted_tally_cover_all_sides_at_once(rolls, unevenness, scattered):
    # Equal faces are the hard case: the search hides the side with six among the unlucky ones.
    random, faces = np.random.default_rng(2), true_chances(PAIRED, unevenness)
    honest, naive = [], []
    for counts in random.multinomial(rolls, faces, 60):
        problem = problem_of(PAIRED, counts)
        grouping = exact_search(problem, 10**4) or problem.unoptimised()
        if scattered:
            grouping = scattered_search(problem, grouping, 1)
        truth = faces @ fairness.membership_matrix(grouping)
        estimate = fairness.estimate_from_fitted_rolls(problem, grouping, scattered)
        honest.append(((estimate.low <= truth) & (truth <= estimate.high)).all())
        deviations = np.sqrt(estimate.chances * (1 - estimate.chances) / rolls)
        naive.append((np.abs(estimate.chances - truth) <= 1.96 * deviations).all())
    assert np.mean(honest) >= 0.95 > np.mean(naive)


@pytest.mark.parametrize(("rolls", "about"), [(1500, 0.10), (10_000, 0.04)])
def test_the_worst_side_of_a_tally_is_estimated_without_flattery(rolls, about):
    random, faces = np.random.default_rng(3), true_chances(PAIRED)
    true, told, fitted = [], [], []
    for counts in random.multinomial(rolls, faces, 80):
        problem = problem_of(PAIRED, counts)
        grouping = exact_search(problem)
        estimate = fairness.estimate_from_fitted_rolls(problem, grouping, False)
        true.append(np.abs(faces @ fairness.membership_matrix(grouping) * 7 - 1).max())
        told.append(estimate.worst)
        fitted.append(np.abs(fairness.relative_errors(estimate.chances)).max())
    assert np.mean(told) == pytest.approx(np.mean(true), rel=0.15)
    assert np.mean(fitted) < np.mean(true) / 2
    assert fairness.sampling_error(7, rolls) == pytest.approx(about, rel=0.1)


def test_the_rolls_needed_bring_the_noise_to_two_percent():
    rolls = fairness.rolls_needed(11)
    shares = np.random.default_rng(0).multinomial(rolls, [1 / 11] * 11, 2000) / rolls
    assert np.abs(shares * 11 - 1).max(axis=1).mean() == pytest.approx(0.02, rel=0.06)


def test_no_connected_set_goes_uncounted():
    problem = problem_of(PAIRED, [1] * 36)
    graph = nx.Graph(PAIRED.neighbours.tolist())
    sets = {frozenset([face]) for face in graph}
    for size in range(1, 9):
        assert len(sets) <= fairness.connected_sets_bound(problem, size) < 3 * len(sets)
        sets = {s | {other} for s in sets for other in nx.node_boundary(graph, s)}


def test_the_rolls_to_notice_catch_the_die_four_times_in_five():
    chances = np.array([1.05, 0.97, 1, 1, 0.96, 1.02, 1]) / 7
    rolls = rolls_to_notice(chances, np.full(7, 1 / 7))
    games = np.random.default_rng(0).multinomial(rolls, chances, 3000)
    assert (stats.chisquare(games, axis=1).pvalue < 0.05).mean() == pytest.approx(0.81, abs=0.03)
    fair = np.full(4, 0.25)
    assert rolls_to_notice(fair, fair) is None


def test_a_lucky_sample_does_not_promise_a_perfect_die():
    counts = np.full(36, 1000)
    estimate = fairness.estimate_from_fresh_rolls(
        PAIRED, exact_search(problem_of(PAIRED, counts, 4)), counts
    )
    assert estimate.worst == pytest.approx(0)
    rolls = rolls_to_notice(0.25 + estimate.standard_errors, np.full(4, 0.25))
    assert counts.sum() < rolls < 20 * counts.sum()


def test_a_fair_die_has_flat_p_values_and_a_loaded_one_small_ones():
    random = np.random.default_rng(0)
    fair = fairness.game_p_values(np.full((1, 7), 1 / 7), random)
    loaded = fairness.game_p_values(np.array([[1.5, 0.5, 1, 1, 1, 1, 1]]) / 7, random)
    assert len(fair) == 1000 and stats.kstest(fair, "uniform").pvalue > 0.01
    assert loaded.max() < 0.05


LOOT = read_odds("1,6,2,3").chances
WANTED = np.array(LOOT, dtype=float)


def test_unequal_sides_are_judged_against_their_own_shares():
    random, faces = np.random.default_rng(4), true_chances(PAIRED)
    problem = FaceGraph.of(random.multinomial(20_000, faces), PAIRED.neighbours, 4, LOOT)
    grouping = exact_search(problem)
    true_errors = faces @ fairness.membership_matrix(grouping) / WANTED - 1
    worst = np.abs(true_errors).max()
    assert fairness.estimate_from_shares(grouping, 1e9 * faces).worst == pytest.approx(worst)
    estimate = fairness.estimate_from_fitted_rolls(problem, grouping, False)
    low, high = fairness.relative_errors(np.array([estimate.low, estimate.high]), LOOT)
    assert ((low > -0.15) & (low < true_errors) & (true_errors < high) & (high < 0.15)).all()


def test_a_rare_side_needs_more_rolls():
    rolls = fairness.rolls_needed(4, shares=LOOT)
    found = np.random.default_rng(0).multinomial(rolls, WANTED, 2000) / rolls
    assert np.abs(found / WANTED - 1).max(axis=1).mean() == pytest.approx(0.02, rel=0.06)
    assert rolls > fairness.rolls_needed(4)


def test_unequal_sides_are_noticed_and_played_against_their_shares():
    random, chances = np.random.default_rng(0), WANTED + np.array([0.01, -0.01, 0, 0])
    rolls = rolls_to_notice(chances, WANTED)
    tests = stats.chisquare(random.multinomial(rolls, chances, 3000), rolls * WANTED, axis=1)
    assert (tests.pvalue < 0.05).mean() == pytest.approx(0.8, abs=0.03)
    assert stats.kstest(fairness.game_p_values(WANTED[None], random, LOOT), "uniform").pvalue > 0.01


def test_agreement_is_the_chi_square_test_of_two_tallies():
    first, second = np.array([30, 0, 52, 18]), np.array([280, 0, 470, 250])
    expected = stats.chi2_contingency([first[first > 0], second[second > 0]]).pvalue
    assert fairness.homogeneity_p_value(first, second) == pytest.approx(expected)


def test_the_chi_square_sums_agree_with_scipy():
    statistics = np.array([0, 1e-9, 0.5, 7, 60, 300, 1e7])
    for freedom in (*range(1, 61), 199, 236):
        expected = special.chdtrc(freedom, statistics)
        assert chi_square_tail(statistics, freedom) == pytest.approx(expected, rel=1e-9)
    for freedom in range(1, 60):
        expected = special.chndtrinc(special.chdtri(freedom, 0.05), freedom, 0.2)
        assert detectable_noncentrality(freedom) == pytest.approx(expected, rel=1e-6)
