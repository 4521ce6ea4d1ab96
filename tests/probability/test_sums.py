from collections import Counter
from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement, permutations

import icepool
import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fab.probability.dice import cycles, puzzle
from fab.probability.dice.contest import contest
from fab.probability.dice.fixed_sum import FixedSumDice
from fab.probability.dice.gamblers_ruin import gamblers_ruin
from fab.probability.dice.tournament import Tournament

any_die = st.lists(st.integers(-5, 12), min_size=1, max_size=20).map(lambda x: tuple(sorted(x)))
pools = st.builds(
    lambda spare, low, room: FixedSumDice(6 * low + spare, low, room and low + room),
    st.integers(0, 18),
    st.integers(-2, 3),
    st.none() | st.integers(3, 8),
)


def die(digits):
    return tuple(map(int, digits))


def links(*digits):
    ring = [die(each) for each in digits]
    return [contest(a, b).rerolled for a, b in zip(ring, ring[1:] + ring[:1], strict=True)]


@pytest.mark.parametrize(
    ("fixed_sum", "count", "plates"),
    [
        (FixedSumDice(14), 20, [5, 5, 4, 2, 2, 1, 1, 1, 1]),
        (FixedSumDice(15), 26, [5, 5, 4, 3, 2, 1, 1, 1, 1, 1]),
        (FixedSumDice(9, 0), 26, [5, 5, 4, 3, 2, 1, 1, 1, 1, 1]),
        (FixedSumDice(30, 1, 9), 151, [3, 3, 4, 4, 6, 4, 4, 3, 3]),
    ],
)
def test_known_counts_and_plates(fixed_sum, count, plates):
    assert fixed_sum.count == len(fixed_sum.dice()) == count
    assert fixed_sum.fewest_plates() == dict(enumerate(plates, fixed_sum.low))


def test_sum_30():
    assert (FixedSumDice(30).count, sum(FixedSumDice(30).fewest_plates().values())) == (532, 60)


@pytest.mark.parametrize(
    ("fixed_sum", "triples", "unbeaten"),
    [
        (FixedSumDice(14), 6, [die("112334")]),
        (FixedSumDice(15), 20, []),
        (FixedSumDice(9, 0), 20, []),
    ],
)
def test_known_triples_and_unbeaten(fixed_sum, triples, unbeaten):
    tournament = Tournament(fixed_sum.dice())
    assert tournament.triple_count == triples
    assert [tournament.dice[each] for each in tournament.unbeaten] == unbeaten


def test_14_is_the_smallest_sum_with_a_triple():
    assert [Tournament(FixedSumDice(total).dice()).triple_count for total in range(6, 15)] == [
        0
    ] * 8 + [6]


def test_the_strongest_triples_of_14():
    tournament = Tournament(FixedSumDice(14).dice())
    first, second, third, *rest = tournament.strongest_triples(50)
    assert first.weakest == second.weakest == F(7, 13) > third.weakest
    assert {tournament.dice[d] for d in first.dice} == {die("113333"), die("122225"), die("111344")}
    assert links("113333", "122225", "111344") == [F(10, 17), F(6, 11), F(7, 13)]
    assert rest[-1].weakest == F(15, 29) < F(19, 36)


def test_sum_15():
    tournament = Tournament(FixedSumDice(15).dice())
    (best,) = tournament.strongest_triples(1)
    assert [tournament.dice[d] for d in best.dice] == [die("111444"), die("113334"), die("222225")]
    assert best.links == (F(5, 9), F(5, 9), F(7, 12))
    slimmest = tournament.slimmest_loser
    assert tournament.dice[slimmest] == die("112344")
    assert tournament.contest(tournament.best_reply(slimmest), slimmest).rerolled == F(14, 27)


def test_puzzles_run_from_easy_to_unbeatable():
    tournament = Tournament(FixedSumDice(14).dice())
    found = puzzle.solve_by_tournament(
        tournament, [tournament.dice[die] for die in puzzle.choose_dice(tournament)]
    )
    assert len({each.die for each in found}) == 10
    assert (found[0].die, found[-1].die, found[-1].reply) == (die("111119"), die("112334"), None)
    counts = [each.beaten_by for each in found]
    assert counts == sorted(counts, reverse=True)


def test_puzzles_of_a_sum_too_large_to_list_have_exact_answers():
    fixed_sum = FixedSumDice(44)
    dice, found = fixed_sum.dice(), puzzle.solve_by_counting(fixed_sum)
    assert len({each.die for each in found}) == 10
    for each in found:
        assert each.die in fixed_sum and each.reply in fixed_sum and each.score.beats
        assert each.beaten_by == sum(contest(other, each.die).beats for other in dice)
    assert found[0].beaten_by == len(dice) - 1 > 10 * found[-1].beaten_by / 2


@given(pools)
def test_counting_agrees_with_listing(fixed_sum):
    numbers = range(fixed_sum.low, fixed_sum.max_face + 1)
    if fixed_sum.max_face - fixed_sum.low < 9:
        every = combinations_with_replacement(numbers, 6)
        assert fixed_sum.dice() == [each for each in every if sum(each) == fixed_sum.total]
    dice, most = fixed_sum.dice(), Counter()
    for each in dice:
        most |= Counter(each)
    assert (fixed_sum.count, fixed_sum.fewest_plates()) == (len(dice), most)
    assert set(fixed_sum.sample(20)) <= set(dice)


@given(pools, st.lists(st.integers(-3, 12), min_size=6, max_size=6).map(sorted).map(tuple))
def test_replies_without_listing(fixed_sum, theirs):
    results = [contest(each, theirs) for each in fixed_sum.dice()]
    reply = fixed_sum.best_reply(theirs)
    assert reply in fixed_sum.dice()
    assert contest(reply, theirs).strength == max(result.strength for result in results)
    assert fixed_sum.count_beating(theirs) == sum(result.beats for result in results)


@given(st.lists(any_die, min_size=2, max_size=4))
def test_random_dice_agree_with_icepool(dice):
    tournament = Tournament(dice)
    for a, b in permutations(range(len(dice)), 2):
        result, lead = tournament.contest(a, b), icepool.Die(dice[a]) - icepool.Die(dice[b])
        assert result == contest(dice[a], dice[b])
        assert result.win == lead.probability(">", 0)
        assert result.tie == lead.probability(0)
        assert result.loss == lead.probability("<", 0)
        if result.tie < 1:
            assert result.rerolled == lead.reroll([0], depth="inf").probability(">", 0)
        else:
            assert result.rerolled is None


@pytest.mark.parametrize(
    "fixed_sum", [FixedSumDice(18), FixedSumDice(21, 1, 6), FixedSumDice(19, 1, 7)]
)
def test_triples_agree_with_brute_force(fixed_sum):
    dice = fixed_sum.dice()
    chance = {(a, b): contest(a, b).strength for a, b in permutations(dice, 2)}
    found = []
    for a, *rest in combinations(dice, 3):
        for b, c in (rest, rest[::-1]):
            ring = (chance[a, b], chance[b, c], chance[c, a])
            if min(ring) > F(1, 2):
                found.append((-min(ring), -sum(ring), a, b, c))
    tournament = Tournament(dice)
    assert tournament.triple_count == len(found) > 50
    strongest = [tuple(dice[d] for d in cycle.dice) for cycle in tournament.strongest_triples(50)]
    assert strongest == [row[2:] for row in sorted(found)[:50]]


@given(st.lists(st.sampled_from(FixedSumDice(30, 1, 9).dice()), min_size=3, max_size=8))
def test_cycles_agree_with_networkx(dice):
    tournament = Tournament(dice)
    every = [
        tournament.cycle(ring)
        for ring in networkx.simple_cycles(networkx.DiGraph(tournament.beats))
    ]
    found = cycles.find_cycles(tournament)
    assert found.counts == Counter(len(cycle.dice) for cycle in every)
    for example in found.examples:
        alike = [cycle for cycle in every if len(cycle.dice) == len(example.dice)]
        assert example in alike
        assert example.weakest == max(cycle.weakest for cycle in alike)


def test_large_sets_get_a_true_cycle_of_each_length():
    dice = FixedSumDice(20).dice()
    found = cycles.find_cycles(Tournament(dice))
    assert found.counts is None
    assert [len(cycle.dice) for cycle in found.examples] == list(range(3, len(found.examples) + 3))
    assert len(found.examples) > 60
    for cycle in found.examples:
        assert len(set(cycle.dice)) == len(cycle.dice)
        assert all(
            contest(dice[cycle.dice[i - 1]], dice[d]).beats for i, d in enumerate(cycle.dice)
        )


def test_a_large_set_with_no_triple_still_shows_its_cycle():
    square = [die("1134"), die("0046"), die("2223"), die("0234")]
    tournament = Tournament(
        [tuple(x + 10 * shift for x in each) for shift in range(8) for each in square]
    )
    assert tournament.triple_count == 0
    assert [len(cycle.dice) for cycle in cycles.find_cycles(tournament).examples] == [4]


def test_the_board_of_nine_squares():
    chances = [".5", ".51", ".52", ".53", ".54", ".55", ".6", ".65", ".7", ".8", ".9"]
    walks = [gamblers_ruin(9, F(chance)) for chance in chances]
    rolls = [16, 15.97, 15.87, 15.72, 15.51, 15.24, 13.40, 11.27, 9.35, 6.61, 5.00]
    assert [round(float(each.expected_rolls), 2) for each in walks] == rolls
    wins = [0.5, 0.54, 0.58, 0.62, 0.66, 0.69, 0.84, 0.92, 0.97, 1, 1]
    assert [round(float(each.win), 2) for each in walks] == wins


def test_the_board_at_its_extremes():
    assert (gamblers_ruin(7, F(0)).win, gamblers_ruin(7, F(0)).expected_rolls) == (0, 3)
    assert (gamblers_ruin(7, F(1)).win, gamblers_ruin(7, F(1)).expected_rolls) == (1, 3)
    assert (gamblers_ruin(3, F(2, 7)).win, gamblers_ruin(3, F(2, 7)).rolls_with_ties(F(1, 6))) == (
        F(2, 7),
        F(6, 5),
    )
