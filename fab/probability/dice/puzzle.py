"""Chooses the dice that students are asked to beat, and works out the answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fab.probability.dice.contest import Contest, contest
from fab.probability.dice.die import Die
from fab.probability.dice.fixed_sum import FixedSumDice
from fab.probability.dice.tournament import Tournament

PUZZLE_DICE = 10
# The aim: no one die answers more puzzles than this. The twenty dice of sum 14 just allow it.
MOST_ANSWERED = 6

_SAMPLE_SIZE = 600
_ROUNDS = 4
# How much worse it is for a die to answer one puzzle more.
_CROWDING_PENALTY = 8.0


@dataclass(frozen=True)
class Puzzle:
    """A die to beat, how many dice beat it, and the best of those if there is one."""

    die: Die
    beaten_by: int
    reply: Die | None

    @property
    def score(self) -> Contest | None:
        """The reply's wins, ties and losses against the die."""
        return None if self.reply is None else contest(self.reply, self.die)


def choose_dice(tournament: Tournament[Die], cycle: Sequence[int] = ()) -> list[int]:
    """Return the indices of ten dice, from the easiest to beat to the hardest.

    The dice of `cycle` are among them. The rest start at even steps of difficulty. A greedy local
    search then swaps them, so that no one die answers many of the ten and the best answers differ.
    """
    worst = tournament.strength.max(axis=0)
    order = sorted(range(len(tournament.dice)), key=lambda d: (-tournament.beaten_by[d], -worst[d]))
    if len(order) <= PUZZLE_DICE:
        return order
    rank = np.argsort(order)
    fixed = list(dict.fromkeys([*cycle, order[-1], order[0]]))[:PUZZLE_DICE]
    targets = np.linspace(0, len(order) - 1, PUZZLE_DICE - len(fixed) + 2)[1:-1]
    replies = tournament.strength.argmax(axis=0)
    unbeaten = np.array(tournament.beaten_by) == 0
    free: list[int] = []
    for target in targets.tolist() * _ROUNDS:
        # Once the ten are full, the longest standing of the free dice gives up its place.
        free = free[len(free) == len(targets) :]
        others = fixed + free
        answered = tournament.beats[:, others].sum(axis=1)
        busy = answered >= MOST_ANSWERED
        crowding = _CROWDING_PENALTY ** answered[busy] @ tournament.beats[busy]
        taken, repeats = np.isin(rank, rank[others]), np.isin(replies, replies[others])
        # lexsort sorts by its last key first.
        free.append(int(np.lexsort((abs(rank - target), repeats, crowding, unbeaten, taken))[0]))
    return sorted(fixed + free, key=rank.__getitem__)


def solve_by_tournament(tournament: Tournament[Die], dice: Sequence[Die]) -> list[Puzzle]:
    """Look up the answers for these dice, which must be in the tournament."""
    found = []
    for die in dice:
        position = tournament.dice.index(die)
        reply = tournament.best_reply(position)
        answer = None if reply is None else tournament.dice[reply]
        found.append(Puzzle(die, tournament.beaten_by[position], answer))
    return found


def solve_by_counting(fixed_sum: FixedSumDice, dice: Sequence[Die] = ()) -> list[Puzzle]:
    """Work out exact answers for a sum that has too many dice to list.

    Without `dice`, the puzzles are chosen from a sample.
    """
    found = []
    for die in dice or _choose_from_sample(fixed_sum):
        count = fixed_sum.count_beating(die)
        found.append(Puzzle(die, count, fixed_sum.best_reply(die) if count else None))
    return found if dice else sorted(found, key=lambda puzzle: -puzzle.beaten_by)


def _choose_from_sample(fixed_sum: FixedSumDice) -> list[Die]:
    tournament = Tournament(fixed_sum.sample(_SAMPLE_SIZE))
    cycle = [die for triple in tournament.strongest_triples(1) for die in triple.dice]
    return [tournament.dice[die] for die in choose_dice(tournament, cycle)]


def completing_die(tournament: Tournament[Die], dice: Sequence[int]) -> int | None:
    """Return the die that makes the strongest cycle with two of these, if any makes one."""
    strength, own = tournament.strength, list(dice)
    # weakest[x, a, b]: of the links x > a > b > x.
    weakest = np.minimum(strength[:, own, None], strength[own].T[:, None, :])
    weakest = np.minimum(weakest, strength[np.ix_(own, own)]).max(axis=(1, 2))
    return int(weakest.argmax()) if weakest.max() > 0.5 else None
