from bisect import bisect_left
from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from fab.core.progress import silent
from fab.probability.dice.search import exhaustive, ordering
from fab.probability.dice.search.annealing import anneal
from fab.probability.dice.search.best_cycle import find_best_cycle
from fab.probability.dice.search.constraints import Constraints, weakest_link
from fab.probability.dice.tournament import Tournament


def by_matrix_powers(size, faces, top, total=None):
    """The best weakest link, as the highest floor whose graph has a closed walk of that size."""
    dice = combinations_with_replacement(range(1, top + 1), faces)
    strength = Tournament([die for die in dice if total in (None, sum(die))]).strength
    floors = np.unique(strength[strength > 0.5])

    def has_no_walk(floor):
        return not np.linalg.matrix_power((strength >= floor).astype(float), size).trace()

    count = bisect_left(floors, True, key=has_no_walk)
    return F(floors[count - 1]).limit_denominator(faces**2) if count else None


def check(constraints, cycle):
    assert len(set(cycle)) == constraints.dice
    for die in cycle:
        assert len(die) == constraints.faces and list(die) == sorted(die)
        assert constraints.low <= die[0] and die[-1] <= (constraints.high or die[-1])
        assert constraints.total in (None, sum(die))
    assert constraints.ties or not any(set(a) & set(b) for a, b in combinations(cycle, 2))


@pytest.mark.parametrize("ties", [True, False])
@pytest.mark.parametrize(("size", "best"), [(3, F(7, 12)), (4, F(2, 3)), (5, F(2, 3))])
def test_six_faces_are_proved(size, best, ties):
    found = find_best_cycle(constraints := Constraints(size, ties=ties))
    check(constraints, found.cycle)
    assert (found.weakest, found.proven) == (best, True)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize(("faces", "top"), [(3, 9), (4, 8)])
def test_trying_every_order_agrees_with_trying_every_die(size, faces, top):
    cycle, whole = ordering.best_ordering(Constraints(size, faces))
    assert (weakest_link(cycle), whole) == (by_matrix_powers(size, faces, top), True)


def test_ties_can_strengthen_a_cycle():
    assert find_best_cycle(Constraints(3, 4)).weakest == F(4, 7)
    assert find_best_cycle(Constraints(3, 4, ties=False)).weakest == F(9, 16)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize(("top", "total"), [(3, None), (4, None), (9, 13), (9, 14), (6, 21)])
def test_limits_agree_with_matrix_powers(size, top, total):
    found = find_best_cycle(constraints := Constraints(size, high=top, total=total))
    assert (found.weakest, found.proven) == (by_matrix_powers(size, 6, top, total), True)
    if found.cycle:
        check(constraints, found.cycle)


@pytest.mark.parametrize(("size", "top"), [(3, 4), (3, 5), (4, 5), (4, 6)])
def test_no_ties_agrees_with_brute_force(size, top):
    dice = list(combinations_with_replacement(range(1, top + 1), 3))
    cycles = [(die,) for die in dice]
    for _ in range(size - 1):
        cycles = [(*r, die) for r in cycles for die in dice if set(sum(r, ())).isdisjoint(die)]
    best = max(map(weakest_link, cycles))
    found = find_best_cycle(Constraints(size, 3, high=top, ties=False))
    assert (found.weakest, found.proven) == (best if best > F(1, 2) else None, True)


@pytest.mark.slow
def test_a_sum_too_large_to_list_is_proved_by_the_bound():
    found = find_best_cycle(constraints := Constraints(4, low=-3, total=100, ties=False))
    check(constraints, found.cycle)
    assert (found.weakest, found.proven) == (F(2, 3), True)


def test_annealing_keeps_to_a_range():
    cycle = anneal(constraints := Constraints(3, high=5), silent)
    check(constraints, cycle)
    assert weakest_link(cycle) == by_matrix_powers(3, 6, 5)


@pytest.mark.slow
def test_a_search_that_is_cut_short_claims_no_proof(monkeypatch):
    monkeypatch.setattr(ordering, "MOST_STEPS", 10)
    monkeypatch.setattr(exhaustive, "MOST_STEPS", 10)
    found = find_best_cycle(Constraints(4, high=7))
    assert (found.weakest, found.proven, found.bound) == (F(2, 3), False, None)
