"""Tests whether counts fit the chances that they should have."""

import itertools
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from scipy import special, stats

from fab.geometry.arrays import Floats, Ints
from fab.probability.statistics.chi_square import LEVEL

# Below this expected count the chi-squared curve is a poor guide.
FEWEST_EXPECTED = 5
SIMULATED_TALLIES = 100_000

_MOST_ENUMERATED = 1_000_000
_BATCH = 10_000
_TOO_EVEN = 0.0005


@dataclass(frozen=True)
class GoodnessOfFit:
    """Pearson's statistic, its p-value, and how the p-value was found."""

    statistic: float
    p_value: float
    method: Literal["chi-squared", "exact", "simulated"]


def chi_squared_test(counts: Ints, chances: Floats, roll_weight: float = 1.0) -> GoodnessOfFit:
    """Run the chi-squared test of Pearson (1900).

    Where an expected count is too small for the chi-squared curve, the p-value comes from every
    possible tally, or if those are too many, from simulated ones (Hope, 1968).

    Args:
        counts: How often each result came up.
        chances: The chance that each should have.
        roll_weight: How much each roll counts for. If the chances were themselves estimated from
            m rolls, and there are n here, it is m / (m + n).
    """
    rolls, kinds = int(counts.sum()), len(counts)
    statistic = float(_pearson_statistic(counts, rolls * chances))
    if rolls * chances.min() >= FEWEST_EXPECTED:
        p_value = float(special.chdtrc(kinds - 1, statistic * roll_weight))
        return GoodnessOfFit(statistic, p_value, "chi-squared")
    least = statistic * (1 - 1e-9)
    if math.comb(rolls + kinds - 1, kinds - 1) * kinds <= _MOST_ENUMERATED:
        tallies = _every_tally(rolls, kinds)
        as_far = tallies[_pearson_statistic(tallies, rolls * chances) >= least]
        chance = stats.multinomial.pmf(as_far, rolls, chances).sum()
        return GoodnessOfFit(statistic, min(1.0, float(chance)), "exact")
    hits = np.count_nonzero(_simulate_statistics(rolls, tuple(chances)) >= least)
    return GoodnessOfFit(statistic, (int(hits) + 1) / (SIMULATED_TALLIES + 1), "simulated")


# A class's dice are each rolled equally often.
@lru_cache(maxsize=4)
def _simulate_statistics(rolls: int, chances: tuple[float, ...]) -> Floats:
    """Return Pearson's statistic for each of many random tallies with these chances."""
    random, expected = np.random.default_rng(0), rolls * np.array(chances)
    batches = (
        random.multinomial(rolls, chances, _BATCH) for _ in range(SIMULATED_TALLIES // _BATCH)
    )
    return np.concatenate([_pearson_statistic(tallies, expected) for tallies in batches])


def _pearson_statistic(counts: Ints, expected: Floats) -> Floats:
    return np.asarray(((counts - expected) ** 2 / expected).sum(axis=-1))


def _every_tally(rolls: int, kinds: int) -> Ints:
    """Return every way to share the rolls among the results, by stars and bars."""
    dividers = np.array(list(itertools.combinations(range(rolls + kinds - 1), kinds - 1)))
    return np.diff(dividers, axis=1, prepend=-1, append=rolls + kinds - 1) - 1


def is_too_even(counts: Ints, chances: Floats) -> bool:
    """Return whether luck seldom comes so close to the odds. A coin's 25 and 25 is usual."""
    fit = chi_squared_test(counts, chances)
    just_so = stats.multinomial.pmf(counts, counts.sum(), chances)
    return bool(fit.method == "chi-squared" and 1 - fit.p_value + just_so < _TOO_EVEN)


def usual_ranges(rolls: int, chances: Floats) -> list[tuple[int, int]]:
    """Return the range in which each count falls at least 19 times in 20."""
    ends = stats.binom.interval(1 - LEVEL, rolls, chances)
    return [(int(low), int(high)) for low, high in zip(*ends, strict=True)]


def streak_chance(rolls: int, chance: float, length: int = 3) -> float:
    """Return the chance that a result comes up `length` times running in the rolls.

    This is a Markov chain whose state is the length of the current streak.
    """
    step = np.zeros((length + 1, length + 1))
    step[:length, 0] = 1 - chance
    step[range(length), range(1, length + 1)] = chance
    step[length, length] = 1
    return min(1.0, float(np.linalg.matrix_power(step, rolls)[0, length]))
