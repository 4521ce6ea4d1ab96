"""Finds nontransitive cycles of every length among a set of dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.die import AnyDie
from fab.probability.dice.tournament import Cycle, Tournament

# Every cycle is visited unless that takes more steps than this. That allows about a dozen dice.
MOST_STEPS = 400_000
MOST_DICE_ENUMERATED = 30
_TRIED_AT_ONCE = 32


@dataclass(frozen=True)
class Cycles:
    """The cycles in a set of dice.

    Attributes:
        examples: One cycle of each length that was found, shortest first.
        counts: How many cycles have each length, or None if they are too many to count. If they
            were counted, each example is the strongest of its length.
    """

    examples: list[Cycle]
    counts: dict[int, int] | None


def find_cycles(tournament: Tournament[AnyDie]) -> Cycles:
    """Count every cycle if that is quick, and otherwise find an example of each length."""
    dice = trim_graph(tournament.beats).tolist()
    if len(dice) <= MOST_DICE_ENUMERATED and (found := _enumerate_cycles(tournament, dice)):
        return found
    return Cycles([tournament.cycle(order) for order in _grow_cycles(tournament, dice)], None)


def trim_graph(edges: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Return the vertices that remain once all sources and sinks are removed, again and again.

    No cycle is lost. `edges` is the adjacency matrix of a directed graph.
    """
    kept = np.arange(len(edges))
    while not (both := edges.any(axis=0) & edges.any(axis=1)).all():
        edges, kept = edges[both][:, both], kept[both]
    return kept


def _enumerate_cycles(tournament: Tournament[AnyDie], dice: list[int]) -> Cycles | None:
    """Visit every cycle by depth-first backtracking (Tiernan 1970), or give up with None."""
    strength, beats = tournament.strength, tournament.beats
    links = {a: {b: float(strength[a, b]) for b in dice if beats[a, b]} for a in dice}
    counts: Counter[int] = Counter()
    best: dict[int, tuple[float, float, tuple[int, ...]]] = {}
    paths: list[tuple[tuple[int, ...], float, float]] = [((die,), 1, 0) for die in dice]
    for _ in range(MOST_STEPS):
        if not paths:
            examples = [tournament.cycle(best[length][2]) for length in sorted(best)]
            return Cycles(examples, dict(sorted(counts.items())))
        path, weakest, total = paths.pop()
        for die, link in links[path[-1]].items():
            if die == path[0]:
                counts[len(path)] += 1
                found = (min(weakest, link), total + link, path)
                best[len(path)] = max(found, best.get(len(path), found))
            elif die > path[0] and die not in path:
                paths.append(((*path, die), min(weakest, link), total + link))
    return None


def _grow_cycles(tournament: Tournament[AnyDie], dice: list[int]) -> Iterator[list[int]]:
    """Yield ever longer cycles, grown from a short one as in the proof of Moon's theorem (1966)."""
    triples = tournament.strongest_triples(1)
    order: list[int] | None = list(triples[0].dice) if triples else _any_cycle(tournament, dice)
    while order:
        yield order
        outside = sorted(set(dice) - set(order))
        longer = _insert_die(tournament, order, outside)
        order = longer or _replace_one_with_two(tournament, order, outside)


def _any_cycle(tournament: Tournament[AnyDie], dice: list[int]) -> list[int]:
    """Follow wins until a die repeats. Every one of `dice` must beat another of them."""
    path = dice[:1]
    while (following := next(d for d in dice if tournament.beats[path[-1], d])) not in path:
        path.append(following)
    return path[path.index(following) :]


def _insert_die(
    tournament: Tournament[AnyDie], order: list[int], outside: list[int]
) -> list[int] | None:
    """Lengthen the cycle by putting a die from `outside` between two neighbours."""
    for start in range(0, len(outside), _TRIED_AT_ONCE):
        tried = outside[start : start + _TRIED_AT_ONCE]
        weaker = np.minimum(
            tournament.strength[np.ix_(order, tried)],
            tournament.strength[np.ix_(tried, order[1:] + order[:1])].T,
        )
        if weaker.max() > 0.5:
            place, die = divmod(int(weaker.argmax()), len(tried))
            return [*order[: place + 1], tried[die], *order[place + 1 :]]
    return None


def _replace_one_with_two(
    tournament: Tournament[AnyDie], order: list[int], outside: list[int]
) -> list[int] | None:
    """Lengthen the cycle by putting two dice from `outside` in the place of one."""
    others = np.array(outside, dtype=np.intp)
    for place in range(len(order)):
        rest = order[place + 1 :] + order[:place]
        firsts = others[tournament.beats[rest[-1], others]]
        seconds = others[tournament.beats[others, rest[0]]]
        for first, second in np.argwhere(tournament.beats[np.ix_(firsts, seconds)])[:1]:
            return [*rest, int(firsts[first]), int(seconds[second])]
    return None
