"""Estimates how fair a grouping is, how sure that is, and whether a player could tell.

A side's error is its chance over its share, less 1. Without `shares`, they are equal.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.grouping.face_graph import FaceGraph, Grouping, Shares
from fab.probability.statistics.chi_square import chi_square_tail, detectable_noncentrality

MISS = 0.05  # how often a bound may be wrong
GAMES = ROLLS_PER_GAME = 1000
# A die whose worst side is further off than this is worth more rolls, or tuning.
TOLERANCE = 0.02
# A tally contradicts the simulation below this p-value. With 36 faces that is about where the
# simulation's error passes the tally's own noise, so that regrouping starts to pay.
SIGNIFICANCE_LEVEL = 0.001
_DRAWS = 4000


@dataclass(frozen=True)
class Estimate:
    """Each side's chance, and how uncertain it is.

    Attributes:
        samples: (n, sides) chances that the die may really have.
        low, high: 95% bounds, unless the number of rolls is unknown.
        standard_errors: Of chances that come from fresh simulated rolls.
        shares: The chances that the sides are meant to have.
    """

    chances: Floats
    samples: Floats
    low: Floats | None = None
    high: Floats | None = None
    standard_errors: Floats | float = 0.0
    shares: Shares = ()

    @property
    def worst(self) -> float:
        """The error to expect of the worst side."""
        return float(np.abs(relative_errors(self.samples, self.shares)).max(axis=1).mean())


def rolls_to_notice(side_errors: Floats, shares: Floats) -> int | None:
    """Return the rolls with which a chi-square test would catch a die, or None if it is exact.

    Args:
        side_errors: (conditions, n, sides) samples of the errors. The worst condition counts.
        shares: (sides,) the chances that the sides are meant to have.
    """
    effect = float((side_errors**2 @ shares).mean(axis=1).max())
    return (
        round_up_two_figures(detectable_noncentrality(len(shares) - 1) / effect)
        if effect > 1e-12
        else None
    )


def relative_errors(chances: Floats, shares: Shares = ()) -> Floats:
    """Return each side's chance over its share, less 1."""
    return np.asarray(chances * _inverse_shares(chances.shape[-1], shares) - 1)


def _inverse_shares(sides: int, shares: Shares) -> Floats:
    """Return the rolls in which each side is meant to come up once, (sides,)."""
    return (
        np.array([float(1 / share) for share in shares]) if shares else np.full(sides, 1.0 * sides)
    )


def _weighted_squares(chances: Floats, shares: Shares) -> Floats:
    """Return squared errors, weighted by share. Each roll adds their mean to chi-square."""
    sides = chances.shape[-1]
    return np.asarray(
        relative_errors(chances, shares) ** 2 * (sides / _inverse_shares(sides, shares))
    )


def round_up_two_figures(number: float) -> int:
    """Round up to two significant figures."""
    unit = 10 ** max(0, int(math.log10(max(number, 1))) - 1)
    return int(math.ceil(number / unit) * unit)


def membership_matrix(grouping: Grouping) -> Floats:
    """Return the (f, sides) matrix that turns the faces' chances into the sides'."""
    return np.eye(len(grouping.regions))[grouping.owners]


def estimate_from_shares(grouping: Grouping, counts: Ints) -> Estimate:
    """Estimate the chances from each face's share of an unknown number of rolls."""
    chances = counts @ membership_matrix(grouping) / counts.sum()
    return Estimate(chances, chances[None], shares=grouping.shares)


def estimate_from_fresh_rolls(shape: Shape, grouping: Grouping, counts: Ints) -> Estimate:
    """Estimate the chances from many simulated rolls that had no part in the grouping."""
    credit = membership_matrix(grouping)
    if shape.symmetric:  # opposite faces are equally likely, so a roll counts half for each
        credit = (credit + credit[shape.shown]) / 2
    faces = counts / counts.sum()
    chances = faces @ credit
    deviations = np.sqrt(faces @ (credit - chances) ** 2 / counts.sum())
    # With half rolls a side's count is not binomial, so the bounds are the normal ones.
    reach = NormalDist().inv_cdf(1 - MISS / 2) * deviations
    low, high = np.maximum(chances - reach, 0), chances + reach
    return Estimate(chances, chances[None], low, high, deviations, grouping.shares)


def estimate_from_fitted_rolls(
    face_graph: FaceGraph, grouping: Grouping, scattered: bool
) -> Estimate:
    """Estimate the chances from the rolls that the grouping was fitted to.

    The bounds hold at once for every region that any search could have chosen, so the choice cannot
    flatter them: the 5% is shared among all of those regions (a weighted Bonferroni correction).
    The samples are from the Dirichlet posterior, under the prior of Jeffreys (1946).
    """
    # SciPy is slow to load, and simulated rolls need none of it.
    from fab.probability.statistics.intervals import binomial_interval

    hits, total = face_graph.totals(grouping.owners), int(face_graph.counts.sum())
    misses = [_miss_for_region(face_graph, len(faces), scattered) for faces in grouping.regions]
    low, high = binomial_interval(hits, total, misses)
    samples = np.random.default_rng(0).dirichlet(hits + 0.5, _DRAWS)
    return Estimate(hits / total, samples, low, high, shares=face_graph.shares)


def _miss_for_region(face_graph: FaceGraph, size: int, scattered: bool) -> float:
    """Return one region's part of the 5%. Sizes near what some side needs get the most."""
    faces = len(face_graph.counts)
    needed = faces / np.unique(_inverse_shares(face_graph.sides, face_graph.shares))
    weights = (0.5 ** np.abs(np.arange(1, faces + 1) - needed[:, None])).sum(axis=0)
    regions = math.comb(faces, size)
    if not scattered:
        regions = min(regions, connected_sets_bound(face_graph, size))
    return float(MISS * weights[size - 1] / weights.sum() / float(regions))


def connected_sets_bound(face_graph: FaceGraph, size: int) -> int:
    """Return an upper bound on the connected sets of `size` faces, by counting subtrees."""
    degree = max(3, *(degree for _, degree in face_graph.graph.degree))
    subtrees = degree * math.comb((degree - 1) * size, size - 1) // ((degree - 2) * size + 2)
    return int(len(face_graph.counts) * subtrees // size)


def sampling_error(sides: int, rolls: int, shares: Shares = ()) -> float:
    """Return the worst side's expected error, for a die grouped perfectly on so many rolls."""
    draws = np.random.default_rng(0).standard_normal((_DRAWS, sides))
    roots = np.sqrt(sides / _inverse_shares(sides, shares))
    worst = np.abs(draws / roots - (draws * roots).mean(axis=1, keepdims=True)).max(axis=1).mean()
    return float(worst * math.sqrt(sides / rolls))


def rolls_needed(sides: int, error: float = TOLERANCE, shares: Shares = ()) -> int:
    """Return the rolls that bring the sampling error down to `error`."""
    return round_up_two_figures((sampling_error(sides, 1, shares) / error) ** 2)


def homogeneity_p_value(first: Ints, second: Ints) -> float:
    """Return the p-value of Pearson's chi-square test that two tallies come from one die."""
    table = np.array([first, second], dtype=float)[:, first + second > 0]
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    statistic = ((table - expected) ** 2 / expected).sum()
    return float(chi_square_tail(statistic, max(1, table.shape[1] - 1)))


def game_p_values(samples: Floats, random: np.random.Generator, shares: Shares = ()) -> Floats:
    """Simulate GAMES games, and return the p-value of a chi-square test after each.

    Args:
        samples: (n, sides) chances that the die may have. Each game draws one row.
    """
    sides = samples.shape[1]
    chances = samples[random.integers(len(samples), size=GAMES)]
    counts = random.multinomial(ROLLS_PER_GAME, chances / chances.sum(axis=1, keepdims=True))
    statistics = ROLLS_PER_GAME * _weighted_squares(counts / ROLLS_PER_GAME, shares).mean(axis=1)
    return chi_square_tail(statistics, sides - 1)
