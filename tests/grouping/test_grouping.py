import csv
import functools
import itertools
import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
import trimesh

from fab.geometry.random_shape import hull, spread_points
from fab.grouping.exact import exact_search, fairest_groupings
from fab.grouping.face_graph import FaceGraph
from fab.grouping.genetic import Decoder, genetic_search
from fab.grouping.scattered import scattered_search
from fab.grouping.settings import Genetic
from fab.inputs.stored_dice import stored_die
from fab.probability.dice.odds import read_odds
from fab.products.fairdie.search import run_searches
from fab.products.fairdie.spec import FairDieSpec

QUICK = Genetic(population=60, generations=30)


def solid(corners, seed=0):
    """A solid of 2 * corners - 4 triangles."""
    return hull(20 * spread_points(corners, np.random.default_rng(seed), twinned=False))


def made_up(corners, sides, seed=0, most=5000, shares=None):
    shape = solid(corners, seed)
    counts = np.random.default_rng(seed).integers(most // 5, most, shape.face_count)
    return FaceGraph.of(counts, shape.neighbours, sides, shares)


def spread_by_definition(problem, totals):
    shares = problem.shares or [Fraction(1, problem.sides)] * problem.sides
    levels = [
        (int(count) * share.denominator, share.numerator * problem.sides)
        for count, share in zip(totals, shares, strict=True)
    ]
    return max(-(-over // under) for over, under in levels) - min(
        over // under for over, under in levels
    )


def spread_of(problem, grouping, contiguous=True):
    """Checks a grouping from scratch."""
    assert len(grouping.regions) == problem.sides and all(grouping.regions)
    assert sorted(itertools.chain(*grouping.regions)) == list(range(len(problem.counts)))
    if contiguous:
        graph = nx.Graph(problem.neighbours.tolist())
        assert all(nx.is_connected(graph.subgraph(faces)) for faces in grouping.regions)
    totals = np.array([problem.columns[:, faces].sum(axis=1) for faces in grouping.regions]).T
    assert grouping.spread == max(spread_by_definition(problem, row) for row in totals)
    return grouping.spread


def every_grouping(problem, contiguous=True):
    """By brute force: the spread and the owners of each."""

    def grow(owners):
        if len(owners) == len(problem.counts):
            yield from [np.array(owners)] * (max(owners) == problem.sides - 1)
            return
        for region in range(min(max(owners) + 2, problem.sides)):
            yield from grow([*owners, region])

    graph = nx.Graph(problem.neighbours.tolist())
    connected = functools.cache(lambda faces: nx.is_connected(graph.subgraph(faces)))
    for owners in grow([0]):
        regions = (tuple(np.flatnonzero(owners == region)) for region in range(problem.sides))
        if not contiguous or all(map(connected, regions)):
            yield max(int(np.ptp(np.bincount(owners, row))) for row in problem.columns), owners


@pytest.fixture(scope="module")
def known(samples):
    """The reference problems and their best spreads, with the face graph from trimesh."""
    with (samples / "dice" / "best.csv").open() as file:
        rows = list(csv.DictReader(file))
    cases = []
    for name in ("even", "uneven", "lopsided"):
        pairs = trimesh.load(samples / "dice" / f"{name}.stl").face_adjacency
        counts = np.loadtxt(samples / "dice" / f"{name}.csv", int, delimiter=",", skiprows=2)[:, 1]
        cases += [(FaceGraph.of(counts, pairs, int(row["sides"])), int(row[name])) for row in rows]
    assert len(cases) == 57
    return cases


@pytest.mark.slow
def test_the_exact_search_proves_every_known_best(known):
    for problem, best in known:
        found = exact_search(problem)
        assert (spread_of(problem, found), found.proven) == (best, True)


@pytest.mark.slow
def test_the_genetic_search_comes_close_in_nine_cases_of_ten(known):
    # An eighth of the usual generations; benchmarks/grouping.py runs them all.
    near = [
        spread_of(problem, genetic_search(problem, Genetic(generations=60), 0).grouping) - best
        for problem, best in known[::2]
    ]
    assert min(near) == 0
    assert np.mean(np.array(near) <= 200) >= 0.9


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(14))
def test_the_searches_agree_with_brute_force(seed):
    # Small counts bring ties, and faces that never show.
    problem = made_up(6, 2 + seed % 7, seed, most=(4, 5000)[seed % 2])
    ranked = sorted(
        (spread, problem.total_distance(owners)) for spread, owners in every_grouping(problem)
    )
    found = exact_search(problem)
    assert found.proven
    assert (spread_of(problem, found), problem.total_distance(found.owners)) == ranked[0]
    assert [g.spread for g in fairest_groupings(problem, 5)] == [spread for spread, _ in ranked[:5]]

    least = min(spread for spread, _ in every_grouping(problem, contiguous=False))
    loose = scattered_search(problem, problem.unoptimised(), 10**6)
    assert (spread_of(problem, loose, contiguous=False), loose.proven) == (least, True)
    assert problem.least_spread <= least


def on_tables(sides, seed, shares=None):
    """Counts on two to four tables, which differ in their chances and their numbers of rolls."""
    one, random = made_up(6, sides, seed, most=(6, 5000)[seed % 2]), np.random.default_rng(seed)
    tables = 2 + seed % 3
    scales = random.uniform(0.6, 1.4, (tables, 8)) * random.uniform(1, 2, (tables, 1))
    return FaceGraph.of(one.counts * scales, one.neighbours, sides, shares)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_search_minimises_the_worst_table(seed):
    problem = on_tables(2 + seed % 5, seed)
    ranked = sorted(spread for spread, _ in every_grouping(problem))
    found = exact_search(problem)
    assert (spread_of(problem, found), found.proven) == (ranked[0], True)
    assert [spread_of(problem, grouping) for grouping in fairest_groupings(problem, 9)] == ranked[
        :9
    ]
    assert spread_of(problem, genetic_search(problem, QUICK, 0).grouping) <= ranked[2]

    least = min(spread for spread, _ in every_grouping(problem, contiguous=False))
    loose = scattered_search(problem, problem.unoptimised(), 10**6)
    assert (spread_of(problem, loose, contiguous=False), loose.proven) == (least, True)
    assert problem.least_spread <= least


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_unequal_shares_on_several_tables_agree_with_brute_force(seed):
    problem = on_tables(3, seed, (1, 2 + seed, 9))
    least = min(
        max(
            spread_by_definition(problem, np.bincount(owners, row)[deal]) for row in problem.columns
        )
        for _, owners in every_grouping(problem)
        for deal in map(list, itertools.permutations(range(3)))
    )
    found = exact_search(problem)
    assert (spread_of(problem, found), found.proven) == (least, True)


@pytest.mark.slow
def test_pooling_the_tables_is_not_enough():
    die = stored_die("classic")
    problem = FaceGraph.of(die.counts, die.shape.neighbours, 7)
    pooled = exact_search(FaceGraph.of(die.counts.sum(axis=0), die.shape.neighbours, 7))
    assert spread_of(problem, exact_search(problem)) < problem.spread(pooled.owners)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_unequal_shares_agree_with_brute_force(seed):
    sides, random = 2 + seed % 3, np.random.default_rng(seed)
    weights = [1, *random.integers(1, (4, 40)[seed % 4 == 0], sides - 2).tolist(), 2 + seed // 3]
    problem = made_up(6, sides, seed, (4, 5000)[seed % 2], random.permutation(weights).tolist())

    orders = itertools.permutations(range(sides))
    deals = {frozenset(zip(deal, problem.shares, strict=True)): deal for deal in orders}

    def every_spread(contiguous):
        """Each way to deal each grouping's regions to the sides, counting alike sides as one."""
        for _, owners in every_grouping(problem, contiguous):
            totals = np.bincount(owners, problem.counts)
            for deal in deals.values():
                yield spread_by_definition(problem, totals[list(deal)])

    ranked, found = sorted(every_spread(True)), exact_search(problem)
    assert (spread_of(problem, found), found.proven) == (ranked[0], True)
    assert [spread_of(problem, grouping) for grouping in fairest_groupings(problem, 30)] == ranked[
        :30
    ]
    assert spread_of(problem, genetic_search(problem, QUICK, 0).grouping) >= ranked[0]

    least = min(every_spread(False))
    loose = scattered_search(problem, problem.unoptimised(), 10**6)
    assert (spread_of(problem, loose, contiguous=False), loose.proven) == (least, True)
    assert problem.least_spread <= least


@pytest.mark.slow
@pytest.mark.parametrize("odds", ["2d6", "4,1,2,1", "3d3"])
def test_every_search_honours_unequal_shares(odds):
    shares = read_odds(odds).chances
    problem = made_up(20, len(shares), shares=shares)
    best, bred = exact_search(problem), genetic_search(problem, Genetic(generations=100), 0)
    assert best.proven and best.shares == shares
    level = problem.counts.sum() / problem.sides
    assert 0 <= spread_of(problem, bred.grouping) - spread_of(problem, best) < 0.06 * level
    assert bred.best_costs[-1] == bred.grouping.spread < spread_of(problem, problem.unoptimised())
    assert spread_of(problem, scattered_search(problem, best, 1), contiguous=False) <= best.spread


def test_equal_faces_make_two_dice_exactly():
    two_dice = read_odds("2d6").chances
    found = exact_search(FaceGraph.of([550] * 36, solid(20).neighbours, 11, two_dice))
    assert [len(faces) for faces in found.regions] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert (found.spread, found.proven) == (0, True)


def test_shares_that_are_all_alike_change_nothing():
    assert exact_search(made_up(20, 7, shares=[1 / 7] * 7)) == exact_search(made_up(20, 7))


def test_shares_with_a_huge_denominator_do_not_overflow():
    problem = made_up(8, 3, most=10**7, shares=[0.1, math.pi / 10, 0.6])
    found = exact_search(problem)
    exact = spread_by_definition(problem, problem.totals(found.owners))
    assert found.spread == pytest.approx(exact, abs=1e-4 * problem.counts.sum() / 3)


@pytest.mark.parametrize("shares", [[1, 2], [1, 0, 2]])
def test_there_is_a_share_for_each_side(shares):
    with pytest.raises(ValueError, match="3 regions need 3 shares"):
        made_up(6, 3, shares=shares)


def test_of_equal_groupings_the_compact_one_is_kept():
    problem = FaceGraph.of([100] * 20, trimesh.creation.icosahedron().face_adjacency, 4)
    found = exact_search(problem)
    ties = [problem.total_distance(grouping.owners) for grouping in fairest_groupings(problem, 400)]
    assert found.spread == 0
    assert problem.total_distance(found.owners) == min(ties) < max(ties)


def test_out_of_steps_nothing_is_called_proven():
    problem = made_up(20, 7)
    best = exact_search(problem).spread
    results = [exact_search(problem, steps) for steps in np.geomspace(1, 1e6, 100).astype(int)]
    assert results[0] is None and results[-1].proven
    unproven = [found for found in results if found and not found.proven]
    assert unproven and all(spread_of(problem, found) >= best for found in unproven)
    assert {found.spread for found in results if found and found.proven} == {best}


def test_a_long_search_can_be_interrupted():
    def interrupt(task, done):
        assert done < 1e-3
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        exact_search(made_up(32, 2, most=10**12), 10**9, interrupt)


@pytest.mark.slow
@pytest.mark.parametrize("sides", range(2, 21))
def test_every_number_of_sides_gets_regions_in_one_piece(sides):
    problem = made_up(20, sides)
    evolution = genetic_search(problem, QUICK, 0)
    assert spread_of(problem, evolution.grouping) == evolution.best_costs[-1]
    assert list(evolution.best_costs) == sorted(evolution.best_costs, reverse=True)
    assert evolution.grouping.spread < spread_of(problem, problem.unoptimised())


def test_the_cost_is_the_spread_plus_a_penalty_for_each_stray_piece():
    problem = made_up(20, 12)
    genes = np.random.default_rng(0).random((300, len(problem.neighbours)))
    population = Decoder(problem, penalty=2)(genes)
    assert 0 < (population.extra_pieces > 0).mean() < 1
    for owners, cost in zip(population.owners, population.costs, strict=True):
        inside = problem.neighbours[np.equal(*owners[problem.neighbours.T])]
        graph = nx.empty_graph(36)
        graph.add_edges_from(inside.tolist())
        extra_pieces = nx.number_connected_components(graph) - 12
        spread = np.ptp(np.bincount(owners, problem.counts))
        assert int(cost) == spread + 2 * problem.counts.sum() * extra_pieces


def test_a_decoded_genome_breeds_true():
    problem = made_up(20, 7)
    decoder = Decoder(problem, penalty=1)
    first = decoder(np.random.default_rng(0).random((100, len(problem.neighbours))))
    best = first.subset(np.argsort(first.costs)[:20])
    assert (decoder(best.genes).owners == best.owners).all()


def test_without_a_penalty_the_result_is_still_in_one_piece():
    problem = made_up(20, 15)
    settings = Genetic(population=60, generations=30, penalty=0)
    assert spread_of(problem, genetic_search(problem, settings, 0).grouping) > 0


def test_the_seed_alone_decides_the_genetic_result():
    problem = made_up(20, 5)
    first, again, other = (genetic_search(problem, QUICK, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_two_hundred_faces_fall_to_the_genetic_search():
    problem = made_up(102, 10, most=1000)
    spec = FairDieSpec(search="exact", genetic={"population": 60, "generations": 60})
    found = run_searches(problem, spec)
    assert found.found["exact"] is None and found.kept == "genetic"
    assert spread_of(problem, found.grouping) < 0.03 * problem.counts.sum() / 10
    loose = scattered_search(problem, found.grouping, 1)
    assert spread_of(problem, loose, contiguous=False) <= 2


def test_the_genetic_search_stops_at_a_proven_optimum():
    problem = made_up(8, 3)
    optimum = exact_search(problem).spread
    whole, stopped = (genetic_search(problem, QUICK, 0, optimum=n) for n in (-1, optimum))
    assert stopped.grouping.spread == optimum
    assert stopped.best_costs == whole.best_costs[: whole.best_costs.index(optimum) + 1]
    assert len(stopped.best_costs) < len(whole.best_costs)
