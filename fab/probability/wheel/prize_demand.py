"""Works out how many of each prize a day of games gives away."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fab.probability.wheel.odds import Odds

ENOUGH = 0.95
# A chance of exactly 95% must count as enough, whatever floating point makes of it.
_ROUNDING = 1e-10
# A day's count is worked out this many deviations, and this many whole games, either side of its
# mean. By Bernstein's inequality what lies outside is rarer than _ROUNDING.
_DEVIATIONS = 8
_GAMES = 20


@dataclass(frozen=True)
class PrizeDemand:
    """How many of a prize to bring.

    Attributes:
        expected: How many are won on an average day.
        enough: The stock that lasts on 95% of days.
        enough_for_all: With this of each prize, they all last together on 95% of days.
    """

    expected: Fraction
    enough: int
    enough_for_all: int


def prize_demands(odds: Odds, players: int) -> dict[str, PrizeDemand]:
    """Return how many of each prize to bring for this many games."""
    # Sharing the risk out among the prizes (Bonferroni) errs on the safe side.
    jointly = 1 - (1 - ENOUGH) / max(len(odds.expected), 1)

    @cache
    def needs(chance: Fraction) -> list[int]:
        return _quantiles(_game_wins(odds, chance), players, [ENOUGH, jointly])

    return {
        label: PrizeDemand(players * mean, *needs(odds.per_turn[label]))
        for label, mean in odds.expected.items()
    }


@dataclass(frozen=True)
class Leftover:
    """What is left of a stock: on average, and from `fewest` to `most` on nine days in ten.

    Attributes:
        lasts: The chance that no winner goes without.
    """

    mean: float
    fewest: int
    most: int
    lasts: float


def leftover(odds: Odds, players: int, label: str, stock: int) -> Leftover:
    """Return what is left of one prize's stock after this many games."""
    game = _game_wins(odds, odds.per_turn[label])
    totals, chances = _day_totals(game, players)
    slow, busy = _quantiles(game, players, [1 - ENOUGH, ENOUGH])
    mean = float(chances @ np.maximum(stock - totals, 0))
    lasts = min(1.0, float(chances[totals <= stock].sum()))
    return Leftover(mean, max(stock - busy, 0), max(stock - slow, 0), lasts)


def stock_needed(game: NDArray[np.float64], players: int) -> int:
    """Return the stock that lasts on 95% of days, from a game's chances to win 0, 1, 2, ..."""
    return _quantiles(game, players, [ENOUGH])[0]


def wins_playing_on(hit: float, skip: float, turns: int) -> NDArray[np.float64]:
    """Return the chance that a game wins 0, 1, 2, ... of a prize, if it never ends early.

    Args:
        hit, skip: The chances that a turn wins the prize, and that it loses the next turn.
    """
    counts = np.zeros((turns + 2, turns + 1))
    counts[0, 0] = 1
    for turn in range(turns):
        counts[turn + 1] += (1 - hit - skip) * counts[turn]
        counts[turn + 1, 1:] += hit * counts[turn, :-1]
        counts[turn + 2] += skip * counts[turn]
    return np.asarray(counts[turns:].sum(axis=0))


def _game_wins(odds: Odds, chance: Fraction) -> NDArray[np.float64]:
    """Return the chance that a game wins 0, 1, 2, ... of a prize with this chance in a turn."""
    if odds.prize_ends_game:
        won = float(chance * sum(odds.reach))
        return np.array([1 - won, won])
    return wins_playing_on(float(chance), float(odds.skip), odds.turns)


def _day_totals(
    game: NDArray[np.float64], players: int
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return the totals that all the players may win, and the chance of each.

    The games' distributions are convolved by the fast Fourier transform (Cooley and Tukey, 1965).
    """
    counts = np.arange(len(game))
    mean = game @ counts
    deviation = np.sqrt(players * abs(game @ (counts - mean) ** 2))
    margin = int(_DEVIATIONS * deviation) + _GAMES * len(game)
    lowest = max(int(players * mean) - margin, 0)
    size = 1 << (2 * margin).bit_length()
    # The transform gives totals modulo `size`; rolling puts `lowest` first.
    chances = np.roll(np.fft.irfft(np.fft.rfft(game, size) ** players, size), -lowest)
    return lowest + np.arange(size), chances


def _quantiles(game: NDArray[np.float64], players: int, levels: list[float]) -> list[int]:
    """Return the least totals over all players that are not exceeded with these chances."""
    totals, chances = _day_totals(game, players)
    below = np.cumsum(chances)
    return [int(totals[np.argmax(below >= level - _ROUNDING)]) for level in levels]
