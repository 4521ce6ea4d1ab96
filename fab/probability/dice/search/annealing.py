"""A good ring among dice too many to list, by simulated annealing of many rings at once."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from fab.core.progress import Progress
from fab.probability.dice.contest import EVEN
from fab.probability.dice.search.limits import DiceRing, SetLimits, weakest_link

RINGS = 160
STEPS = 2500
# Temperatures, and the cost of a shared number where ties are barred, in rolls won.
_HOT, _COLD = 0.7, 0.06
_TIE_COST = 0.6
# The mean link counts a little, so that a ring can improve while its weakest link stays put.
_MEAN_WEIGHT = 0.5

FaceLists = NDArray[np.int16]


def anneal(limits: SetLimits, progress: Progress) -> DiceRing | None:
    """The best ring met, if any is nontransitive. Seeded, so always the same."""
    random = np.random.default_rng(0)
    start = limits.pool.sample(RINGS) if limits.pool else [(limits.low,) * limits.faces]
    # (dice, faces, rings): sums over the first two axes are then quick.
    picks = random.integers(len(start), size=(limits.dice, RINGS))
    rings = np.ascontiguousarray(np.array(start, dtype=np.int16)[picks].transpose(0, 2, 1))
    scores = np.full(RINGS, -np.inf)
    best, record = None, 0.5
    for step, heat in enumerate(np.geomspace(_HOT, _COLD, STEPS) / limits.faces**2):
        if step % 100 == 0:
            progress("Trying sets of dice", step / STEPS)
        tried = _moved(limits, rings, step % limits.dice, random)
        new, weakest = _scored(limits, tried)
        if weakest.max() > record:
            best, record = tried[..., weakest.argmax()], weakest.max()
        taken = new >= scores + heat * np.log(1 - random.random(RINGS))
        rings, scores = np.where(taken, tried, rings), np.where(taken, new, scores)
    if best is None:
        return None
    ring = tuple(tuple(sorted(die)) for die in best.tolist())
    return ring if weakest_link(ring) > EVEN else None


def _moved(limits: SetLimits, rings: FaceLists, die: int, random: np.random.Generator) -> FaceLists:
    """One face of `die` moves next to some other face; with a sum, a second makes up for it."""
    every = np.arange(RINGS)
    first = random.integers(limits.faces, size=RINGS)
    flat = rings.reshape(-1, RINGS)
    target = flat[random.integers(len(flat), size=RINGS), every] + random.integers(-1, 2, RINGS)
    anywhere = random.integers(limits.low, limits.top + 1, RINGS)
    target = np.clip(
        np.where(random.random(RINGS) < 0.15, anywhere, target), limits.low, limits.top
    )
    moved = rings.copy()
    if limits.total is not None:
        second = (first + random.integers(1, limits.faces, RINGS)) % limits.faces
        both = rings[die, first, every] + rings[die, second, every]
        target = np.clip(target, both - limits.top, both - limits.low)
        moved[die, second, every] = both - target
    moved[die, first, every] = target
    return moved


def _scored(limits: SetLimits, rings: FaceLists) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """What the annealing climbs, and the weakest link, which is 0 for a ring that is barred."""
    mine, theirs = rings[:, :, None], np.roll(rings, -1, axis=0)[:, None]
    wins = (mine > theirs).sum(axis=(1, 2), dtype=np.int16)
    decided = wins + (mine < theirs).sum(axis=(1, 2), dtype=np.int16)
    links = wins / np.maximum(decided, 1)
    weakest = links.min(axis=0)
    score = (1 - _MEAN_WEIGHT) * weakest + _MEAN_WEIGHT * links.mean(axis=0)
    if limits.ties:
        return score, weakest
    shared = sum(
        (a[:, None] == b[None]).sum(axis=(0, 1), dtype=np.int16) for a, b in combinations(rings, 2)
    )
    return score - _TIE_COST * shared / limits.faces**2, np.where(shared, 0, weakest)
