"""Tests whether a roll depends on the one before.

The rolls are compared with the same rolls shuffled, so a die that is merely biased passes.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from fab.geometry.arrays import Ints
from fab.probability.statistics.goodness_of_fit import FEWEST_EXPECTED

FEWEST_ROLLS = 20

_MOST_EXACT = 400
# Below this variance the number of repeats is too lumpy for the normal curve.
_LEAST_VARIANCE = 10


@dataclass(frozen=True)
class Pair:
    """How often one result came straight after another, and how often it would in a shuffle."""

    first: int
    second: int
    count: int
    expected: float


@dataclass(frozen=True)
class Independence:
    """The result of testing the order of some rolls.

    Attributes:
        repeats: How many rolls equal the one before.
        pair: The most surprising pair, if the test of pairs gave the smaller p-value.
    """

    p_value: float
    repeats: int
    expected_repeats: float
    pair: Pair | None


def independence_test(rolls: Ints) -> Independence | None:
    """Test the order of the rolls, which are numbered from 0.

    This combines two tests: a runs test for several kinds of result (Mood, 1940), which counts the
    repeats, and a chi-squared test of which result follows which (Anderson and Goodman, 1957).

    Returns:
        None if the rolls are too few or too alike to test.
    """
    counts = np.bincount(rolls)
    if len(rolls) < FEWEST_ROLLS or np.count_nonzero(counts) < 2:
        return None
    repeats = int(np.count_nonzero(rolls[1:] == rolls[:-1]))
    mean, variance = repeat_moments(counts.tolist())
    if len(rolls) <= _MOST_EXACT:
        chances = repeat_chances(counts.tolist())
        tail = min(sum(chances[: repeats + 1]), sum(chances[repeats:]))
    elif variance >= _LEAST_VARIANCE:
        tail = float(special.ndtr((0.5 - abs(repeats - mean)) / math.sqrt(variance)))
    else:
        return None
    p_value, pair = min(1.0, 2 * tail), None
    if pairs := _pairs_test(rolls, counts):
        pair = pairs[1] if pairs[0] < p_value else None
        least = min(p_value, pairs[0])
        p_value = least * (2 - least)  # Šidák's correction for two tests
    return Independence(p_value, repeats, mean, pair)


def repeat_moments(counts: list[int]) -> tuple[float, float]:
    """Return the mean and the variance of the number of repeats, over all shuffles."""
    rolls = sum(counts)
    twos, threes = (sum(math.perm(count, run) for count in counts) for run in (2, 3))
    mean = twos / rolls
    return mean, (twos * (rolls - 3) + twos * mean - 2 * threes) / (rolls * (rolls - 1))


def repeat_chances(counts: list[int]) -> list[float]:
    """Return the chance of 0, 1, 2... repeats in a shuffle, by inclusion and exclusion."""
    rolls, cuts = sum(counts), np.array([1], object)
    for count in filter(None, counts):
        # Lah's numbers: the ways to gather one result's rolls into so many runs.
        runs = [math.comb(count - 1, n - 1) * math.perm(count, count - n) for n in range(1, count)]
        cuts = np.convolve(cuts, np.array([0, *runs, 1], object))
    # With t repeats glued in place, rolls - t runs are left to shuffle. Horner's rule then puts
    # x - 1 for x, which turns "these t and perhaps more" into "exactly so many".
    shuffles = np.array([0], object)
    for left in range(1, rolls + 1):
        shuffles = np.append([0], shuffles) - np.append(shuffles, [0])
        shuffles[0] += cuts[left] * math.factorial(left)
    every = math.factorial(rolls)
    return [ways / every for ways in shuffles[:rolls]]


def _pairs_test(rolls: Ints, counts: Ints) -> tuple[float, Pair] | None:
    """Return the p-value of the table of what follows what, and its most surprising pair.

    Only results that are common enough for the chi-squared curve take part.
    """
    common = np.flatnonzero(counts.astype(float) ** 2 >= FEWEST_EXPECTED * len(rolls))
    if len(common) < 3:  # with two, the repeats say it all
        return None
    kinds = len(counts)
    table = np.bincount(rolls[:-1] * kinds + rolls[1:], minlength=kinds**2).reshape(kinds, kinds)
    table = table[np.ix_(common, common)]
    if not (table.any(axis=0).all() and table.any(axis=1).all()):
        return None
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    terms = (table - expected) ** 2 / expected
    at = np.unravel_index(terms.argmax(), table.shape)
    first, second = (int(common[index]) for index in at)
    p_value = float(special.chdtrc((len(common) - 1) ** 2, terms.sum()))
    return p_value, Pair(first, second, int(table[at]), float(expected[at]))
