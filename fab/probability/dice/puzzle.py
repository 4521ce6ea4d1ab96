"""The dice that students are asked to beat, with the answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fab.probability.dice.contest import Contest, Die, contest
from fab.probability.dice.partitions import Pool
from fab.probability.dice.tournament import League

PUZZLE_DICE = 10
# The aim: no one die answers more puzzles than this. The twenty dice of sum 14 just allow it.
MOST_ANSWERED = 6

_SAMPLE = 600
_ROUNDS = 4
# How much worse it is for a die to answer one puzzle more.
_STEEPNESS = 8.0


@dataclass(frozen=True)
class Puzzle:
    """A die, how many dice beat it, and the best of those, if there is one."""

    die: Die
    beaten_by: int
    reply: Die | None

    @property
    def result(self) -> Contest | None:
        """The contest as the reply sees it."""
        return None if self.reply is None else contest(self.reply, self.die)


def chosen(league: League[Die], circle: Sequence[int] = ()) -> list[int]:
    """Ten dice, from the one that most dice beat to the one that fewest do.

    The circle is among them. The rest start at even steps of difficulty, and are then swapped
    so that no one die answers many of the ten, and so that their best answers differ.
    """
    worst = league.strength.max(axis=0)
    order = sorted(range(len(league.dice)), key=lambda d: (-league.beaten_by[d], -worst[d]))
    if len(order) <= PUZZLE_DICE:
        return order
    rank = np.argsort(order)
    fixed = list(dict.fromkeys([*circle, order[-1], order[0]]))[:PUZZLE_DICE]
    aims = np.linspace(0, len(order) - 1, PUZZLE_DICE - len(fixed) + 2)[1:-1]
    replies = league.strength.argmax(axis=0)
    unbeaten = np.array(league.beaten_by) == 0
    free: list[int] = []
    for aim in aims.tolist() * _ROUNDS:
        # Once the ten are full, the longest standing of the free dice gives up its place.
        free = free[len(free) == len(aims) :]
        others = fixed + free
        answered = league.beats[:, others].sum(axis=1)
        busy = answered >= MOST_ANSWERED
        crowding = _STEEPNESS ** answered[busy] @ league.beats[busy]
        taken, repeats = np.isin(rank, rank[others]), np.isin(replies, replies[others])
        # The last of these counts most.
        free.append(int(np.lexsort((abs(rank - aim), repeats, crowding, unbeaten, taken))[0]))
    return sorted(fixed + free, key=rank.__getitem__)


def from_league(league: League[Die], dice: Sequence[Die]) -> list[Puzzle]:
    """These dice of the league, each with its best reply there."""
    found = []
    for die in dice:
        position = league.dice.index(die)
        reply = league.best_reply(position)
        answer = None if reply is None else league.dice[reply]
        found.append(Puzzle(die, league.beaten_by[position], answer))
    return found


def from_pool(pool: Pool, dice: Sequence[Die] = ()) -> list[Puzzle]:
    """For a sum with too many dice to list. They are picked from a sample, but counted exactly."""
    found = []
    for die in dice or _sampled(pool):
        count = pool.count_beating(die)
        found.append(Puzzle(die, count, pool.best_reply(die) if count else None))
    return found if dice else sorted(found, key=lambda puzzle: -puzzle.beaten_by)


def _sampled(pool: Pool) -> list[Die]:
    league = League(pool.sample(_SAMPLE))
    circle = [die for triple in league.strongest_triples(1) for die in triple.dice]
    return [league.dice[die] for die in chosen(league, circle)]


def completing_die(league: League[Die], dice: Sequence[int]) -> int | None:
    """The die that makes the strongest circle with two of these, if any makes one."""
    strength, own = league.strength, list(dice)
    # weakest[x, a, b]: of the links x > a > b > x.
    weakest = np.minimum(strength[:, own, None], strength[own].T[:, None, :])
    weakest = np.minimum(weakest, strength[np.ix_(own, own)]).max(axis=(1, 2))
    return int(weakest.argmax()) if weakest.max() > 0.5 else None
