from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from fab.core.progress import silent
from fab.probability.dice.search import exhaustive, ordering
from fab.probability.dice.search.annealing import anneal
from fab.probability.dice.search.best_cycle import find_set
from fab.probability.dice.search.limits import SetLimits, weakest_link
from fab.probability.dice.tournament import League


def by_matrix_powers(size, faces, top, total=None):
    """The best weakest link, as the highest floor whose graph has a closed walk of that size."""
    dice = combinations_with_replacement(range(1, top + 1), faces)
    strength = League([die for die in dice if total in (None, sum(die))]).strength
    for floor in np.unique(strength[strength > 0.5])[::-1]:
        if np.linalg.matrix_power((strength >= floor).astype(float), size).trace():
            return F(floor).limit_denominator(faces**2)
    return None


def check(limits, ring):
    assert len(set(ring)) == limits.dice
    for die in ring:
        assert len(die) == limits.faces and list(die) == sorted(die)
        assert limits.low <= die[0] and die[-1] <= (limits.high or die[-1])
        assert limits.total in (None, sum(die))
    assert limits.ties or not any(set(a) & set(b) for a, b in combinations(ring, 2))


@pytest.mark.parametrize("ties", [True, False])
@pytest.mark.parametrize(("size", "best"), [(3, F(7, 12)), (4, F(2, 3)), (5, F(2, 3))])
def test_six_faces_are_proved(size, best, ties):
    found = find_set(limits := SetLimits(size, ties=ties))
    check(limits, found.ring)
    assert (found.weakest, found.proven) == (best, True)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize(("faces", "top"), [(3, 9), (4, 8)])
def test_trying_every_order_agrees_with_trying_every_die(size, faces, top):
    ring, whole = ordering.best_ordering(SetLimits(size, faces))
    assert (weakest_link(ring), whole) == (by_matrix_powers(size, faces, top), True)


def test_ties_can_strengthen_a_ring():
    assert find_set(SetLimits(3, 4)).weakest == F(4, 7)
    assert find_set(SetLimits(3, 4, ties=False)).weakest == F(9, 16)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize(("top", "total"), [(3, None), (4, None), (9, 13), (9, 14), (6, 21)])
def test_limits_agree_with_matrix_powers(size, top, total):
    found = find_set(limits := SetLimits(size, high=top, total=total))
    assert (found.weakest, found.proven) == (by_matrix_powers(size, 6, top, total), True)
    if found.ring:
        check(limits, found.ring)


@pytest.mark.parametrize(("size", "top"), [(3, 4), (3, 5), (4, 5), (4, 6)])
def test_no_ties_agrees_with_brute_force(size, top):
    dice = list(combinations_with_replacement(range(1, top + 1), 3))
    rings = [(die,) for die in dice]
    for _ in range(size - 1):
        rings = [(*r, die) for r in rings for die in dice if set(sum(r, ())).isdisjoint(die)]
    best = max(map(weakest_link, rings))
    found = find_set(SetLimits(size, 3, high=top, ties=False))
    assert (found.weakest, found.proven) == (best if best > F(1, 2) else None, True)


@pytest.mark.slow
def test_a_sum_too_large_to_list_is_proved_by_the_bound():
    found = find_set(limits := SetLimits(4, low=-3, total=100, ties=False))
    check(limits, found.ring)
    assert (found.weakest, found.proven) == (F(2, 3), True)


def test_annealing_keeps_to_a_range():
    ring = anneal(limits := SetLimits(3, high=5), silent)
    check(limits, ring)
    assert weakest_link(ring) == by_matrix_powers(3, 6, 5)


@pytest.mark.slow
def test_a_search_that_is_cut_short_claims_no_proof(monkeypatch):
    monkeypatch.setattr(ordering, "MOST_STEPS", 10)
    monkeypatch.setattr(exhaustive, "MOST_STEPS", 10)
    found = find_set(SetLimits(4, high=7))
    assert (found.weakest, found.proven, found.bound) == (F(2, 3), False, None)
