"""Cycles of every length among a set of dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fab.probability.dice.totals import AnyDie
from fab.probability.dice.tournament import Cycle, League

# Every cycle is visited unless that takes more steps than this. That allows about a dozen dice.
MOST_STEPS = 400_000
MOST_DICE_WALKED = 30
_TRIED_AT_ONCE = 32


@dataclass(frozen=True)
class Cycles:
    """One cycle of each length. If `counts` is known, each is the strongest and none is missed."""

    examples: list[Cycle]
    counts: dict[int, int] | None


def cycles(league: League[AnyDie]) -> Cycles:
    inside = _able_to_cycle(league)
    if len(inside) <= MOST_DICE_WALKED and (found := _all_cycles(league, inside)):
        return found
    return Cycles([league.cycle(ring) for ring in _grown(league, inside)], None)


def _able_to_cycle(league: League[AnyDie]) -> list[int]:
    """What is left after dropping, again and again, dice that beat none or lose to none."""
    left = np.arange(len(league.dice))
    while True:
        beats = league.beats[np.ix_(left, left)]
        both = beats.any(axis=0) & beats.any(axis=1)
        if both.all():
            return [int(die) for die in left]
        left = left[both]


def _all_cycles(league: League[AnyDie], dice: list[int]) -> Cycles | None:
    links = {a: {b: float(league.strength[a, b]) for b in dice if league.beats[a, b]} for a in dice}
    counts: Counter[int] = Counter()
    best: dict[int, tuple[float, float, tuple[int, ...]]] = {}
    paths: list[tuple[tuple[int, ...], float, float]] = [((die,), 1, 0) for die in dice]
    for _ in range(MOST_STEPS):
        if not paths:
            examples = [league.cycle(best[length][2]) for length in sorted(best)]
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


def _grown(league: League[AnyDie], dice: list[int]) -> Iterator[list[int]]:
    """Ever longer cycles, grown from a short one as in the proof of Moon's theorem."""
    triples = league.strongest_triples(1)
    ring: list[int] | None = list(triples[0].dice) if triples else _any_cycle(league, dice)
    while ring:
        yield ring
        outside = sorted(set(dice) - set(ring))
        ring = _with_one_more(league, ring, outside) or _with_two_for_one(league, ring, outside)


def _any_cycle(league: League[AnyDie], dice: list[int]) -> list[int]:
    path = dice[:1]
    while (following := next(d for d in dice if league.beats[path[-1], d])) not in path:
        path.append(following)
    return path[path.index(following) :]


def _with_one_more(league: League[AnyDie], ring: list[int], outside: list[int]) -> list[int] | None:
    for start in range(0, len(outside), _TRIED_AT_ONCE):
        tried = outside[start : start + _TRIED_AT_ONCE]
        weaker = np.minimum(
            league.strength[np.ix_(ring, tried)],
            league.strength[np.ix_(tried, ring[1:] + ring[:1])].T,
        )
        if weaker.max() > 0.5:
            place, die = divmod(int(weaker.argmax()), len(tried))
            return [*ring[: place + 1], tried[die], *ring[place + 1 :]]
    return None


def _with_two_for_one(
    league: League[AnyDie], ring: list[int], outside: list[int]
) -> list[int] | None:
    others = np.array(outside, dtype=np.intp)
    for place in range(len(ring)):
        rest = ring[place + 1 :] + ring[:place]
        firsts = others[league.beats[rest[-1], others]]
        seconds = others[league.beats[others, rest[0]]]
        for first, second in np.argwhere(league.beats[np.ix_(firsts, seconds)])[:1]:
            return [*rest, int(firsts[first]), int(seconds[second])]
    return None
