"""Plays games spin by spin, as a check on the exact odds. It shares no rule with their solver."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from fab.probability.wheel.sectors import Wedge


@dataclass(frozen=True)
class RunningTotal:
    """How many of the first `games` won each prize, how many won none, and their spins."""

    games: int
    winners: Counter[str]
    none: int
    spins: int


def simulate_games(
    wedges: Sequence[Wedge], turns: int, prize_ends_game: bool, seed: int
) -> Iterator[tuple[list[str], int]]:
    """Yield the prizes won and the spins taken in one game after another, without end."""
    angle = Random(seed).random
    starts = [float(wedge.start) for wedge in wedges]
    while True:
        won, spins, turns_left = [], 0, turns
        chasing = None
        while turns_left > 0:
            wedge = wedges[bisect_right(starts, angle()) - 1]
            spins += 1
            if wedge.effect == "free-spin":
                continue
            if chasing is None and wedge.twice:
                chasing = wedge.label
                continue
            missed, chasing = chasing not in (None, wedge.label), None
            if missed:
                turns_left -= 1
                continue
            turns_left -= 2 if wedge.effect == "lose-turn" else 1
            if wedge.effect == "prize":
                won.append(wedge.label)
                if prize_ends_game:
                    break
        yield won, spins


def running_tallies(
    games: Iterator[tuple[list[str], int]], stops: Sequence[int]
) -> list[RunningTotal]:
    """Return the totals after each of the ascending numbers of games in `stops`."""
    winners: Counter[str] = Counter()
    played = none = spins = 0
    tallies = []
    for stop in stops:
        while played < stop:
            won, taken = next(games)
            for label in dict.fromkeys(won):
                winners[label] += 1
            played, none, spins = played + 1, none + (not won), spins + taken
        tallies.append(RunningTotal(played, winners.copy(), none, spins))
    return tallies
