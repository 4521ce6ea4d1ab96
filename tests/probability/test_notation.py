"""Notation and sums of dice, against lists of every roll."""

from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fab.probability.dice.contest import contest
from fab.probability.dice.die import format_die, mean, outcome_counts, sum_of
from fab.probability.dice.notation import read_notation
from fab.probability.dice.reversal import Reversal
from fab.probability.dice.tournament import Tournament

RULES = {
    "": lambda roll, n: roll,
    "kh": lambda roll, n: roll[-n:],
    "k": lambda roll, n: roll[-n:],
    "kl": lambda roll, n: roll[:n],
    "dl": lambda roll, n: roll[n:],
    "dh": lambda roll, n: roll[:-n],
}
small_dice = st.lists(st.integers(-3, 9), min_size=1, max_size=4).map(sorted).map(tuple)


@st.composite
def terms(draw):
    """A term's text, and the total of every one of its rolls."""
    sign, sides = draw(st.sampled_from("+-")), draw(st.sampled_from(["1", "2", "3", "6", "F"]))
    count = draw(st.integers(1, 3))
    rule = draw(st.sampled_from(list(RULES))) if count > 1 else ""
    n = draw(st.integers(1, count - 1)) if rule else ""
    faces = (-1, 0, 1) if sides == "F" else range(1, int(sides) + 1)
    totals = [sum(RULES[rule](sorted(roll), n)) for roll in product(faces, repeat=count)]
    return f"{sign}{count}d{sides}{rule}{n}", [x if sign == "+" else -x for x in totals]


def signs(first, second):
    found = Counter((a > b) - (a < b) for a in first for b in second)
    return found[1], found[0], found[-1]


def every_sum(die, times):
    return list(map(sum, product(die, repeat=times)))


@pytest.mark.slow
@given(st.lists(terms(), min_size=1, max_size=2), st.integers(-5, 5))
def test_notation_gives_the_totals_of_every_roll(parts, modifier):
    die = read_notation("".join(text for text, _ in parts) + f"{modifier:+}")
    totals = Counter(sum(roll) + modifier for roll in product(*(rolls for _, rolls in parts)))
    assert list(outcome_counts(die).items()) == sorted(totals.items())
    if not isinstance(die, tuple):
        assert len(totals) <= die.most_totals
        assert read_notation(format_die(die)) == die


@pytest.mark.parametrize(
    ("text", "average"),
    [
        ("4d6kh3", F(15869, 1296)),
        ("4d6d1", F(15869, 1296)),
        ("4D6DL1", F(15869, 1296)),
        ("2d20kh", F(553, 40)),
        ("2d20kl1", F(287, 40)),
        ("d%", F(101, 2)),
        ("3 + 2d6 - d4", F(15, 2)),
        ("100d6", 350),
    ],
)
def test_known_means(text, average):
    assert mean(read_notation(text)) == average


@pytest.mark.slow
@given(st.lists(small_dice, min_size=2, max_size=4), st.integers(2, 3))
def test_several_of_each_agree_with_every_roll(dice, times):
    tournament = Tournament([sum_of(die, times) for die in dice])
    turned = []
    for a, b in permutations(range(len(dice)), 2):
        wins, ties, losses = signs(every_sum(dice[a], times), every_sum(dice[b], times))
        for result in (tournament.contest(a, b), contest(tournament.dice[a], tournament.dice[b])):
            assert (result.wins, result.ties, result.losses) == (wins, ties, losses)
        won, _, lost = signs(dice[a], dice[b])
        turned += [(a, b)] * (won > lost and wins < losses)
    assert Reversal(Tournament(dice), tournament).pairs == turned


def test_several_of_a_sum_keep_and_add_for_each():
    one = [max(roll) + 1 for roll in product(range(1, 5), repeat=2)]
    assert outcome_counts(sum_of(read_notation("2d4kh1+1"), 3)) == Counter(every_sum(one, 3))


def test_counts_stay_exact_far_beyond_what_a_float_holds():
    # Only when all 90 coins show 2 does the first roll reach 180, and then it wins outright.
    tournament = Tournament([read_notation("90d2"), (179,), read_notation("90d2kh89+2"), (180,)])
    assert tournament.contest(0, 1).win == F(1, 2**90)
    # The lowest coin is a 2 only when all are, so the third roll is the first plus one but then.
    assert tournament.contest(2, 3).tie == F(91, 2**90)
    assert tournament.best_reply(0) == 3
    slim = Tournament([read_notation("90d2kl1"), read_notation("91d2kl1")])
    assert slim.beats[0, 1] and slim.best_reply(1) == 0 and slim.unbeaten == [0]


def test_d66_is_two_digits_unless_it_has_a_count():
    assert read_notation("d66") == tuple(int(a + b) for a, b in product("123456", repeat=2))
    assert read_notation("1d66") == tuple(range(1, 67))


def test_w_is_d():
    assert read_notation("3W6+w66") == read_notation("3d6+d66")
