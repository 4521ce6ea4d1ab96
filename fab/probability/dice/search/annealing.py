"""Finds a good cycle among dice too many to list, by simulated annealing.

The method is that of Kirkpatrick, Gelatt and Vecchi (1983). Many chains run at once, as one array.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from fab.core.progress import Progress
from fab.core.wording import _
from fab.probability.dice.contest import EVEN
from fab.probability.dice.search.constraints import Constraints, DiceCycle, weakest_link

CHAINS = 160
STEPS = 2500
# Temperatures, and the cost of a shared number where ties are barred, in rolls won.
_HOT, _COLD = 0.7, 0.06
_TIE_COST = 0.6
# The mean link counts a little, so that a cycle can improve while its weakest link stays put.
_MEAN_WEIGHT = 0.5
# How often a face moves to any number, rather than next to another face.
_JUMP_CHANCE = 0.15

Chains = NDArray[np.int16]


def anneal(constraints: Constraints, progress: Progress) -> DiceCycle | None:
    """Return the best cycle that the chains meet, if any is nontransitive. The seed is fixed."""
    random = np.random.default_rng(0)
    fixed_sum = constraints.fixed_sum
    start = fixed_sum.sample(CHAINS) if fixed_sum else [(constraints.low,) * constraints.faces]
    # (dice, faces, chains): sums over the first two axes are then quick.
    picks = random.integers(len(start), size=(constraints.dice, CHAINS))
    chains = np.ascontiguousarray(np.array(start, dtype=np.int16)[picks].transpose(0, 2, 1))
    scores = np.full(CHAINS, -np.inf)
    best, record = None, 0.5
    for step, temperature in enumerate(np.geomspace(_HOT, _COLD, STEPS) / constraints.faces**2):
        if step % 100 == 0:
            progress(_("Trying sets of dice"), step / STEPS)
        proposed = _propose(constraints, chains, step % constraints.dice, random)
        new, weakest = _score(constraints, proposed)
        if weakest.max() > record:
            best, record = proposed[..., weakest.argmax()], weakest.max()
        accepted = new >= scores + temperature * np.log(1 - random.random(CHAINS))
        chains, scores = np.where(accepted, proposed, chains), np.where(accepted, new, scores)
    if best is None:
        return None
    cycle = tuple(tuple(sorted(die)) for die in best.tolist())
    return cycle if weakest_link(cycle) > EVEN else None


def _propose(
    constraints: Constraints, chains: Chains, die: int, random: np.random.Generator
) -> Chains:
    """Move one face of `die` next to some other face. With a fixed sum, a second compensates."""
    low, high = constraints.low, constraints.max_face
    every = np.arange(CHAINS)
    first = random.integers(constraints.faces, size=CHAINS)
    flat = chains.reshape(-1, CHAINS)
    target = flat[random.integers(len(flat), size=CHAINS), every] + random.integers(-1, 2, CHAINS)
    anywhere = random.integers(low, high + 1, CHAINS)
    target = np.clip(np.where(random.random(CHAINS) < _JUMP_CHANCE, anywhere, target), low, high)
    moved = chains.copy()
    if constraints.total is not None:
        second = (first + random.integers(1, constraints.faces, CHAINS)) % constraints.faces
        both = chains[die, first, every] + chains[die, second, every]
        target = np.clip(target, both - high, both - low)
        moved[die, second, every] = both - target
    moved[die, first, every] = target
    return moved


def _score(
    constraints: Constraints, chains: Chains
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each chain's objective, and its weakest link, which is 0 if it has a barred tie."""
    mine, theirs = chains[:, :, None], np.roll(chains, -1, axis=0)[:, None]
    wins = (mine > theirs).sum(axis=(1, 2), dtype=np.int16)
    decided = wins + (mine < theirs).sum(axis=(1, 2), dtype=np.int16)
    links = wins / np.maximum(decided, 1)
    weakest = links.min(axis=0)
    score = (1 - _MEAN_WEIGHT) * weakest + _MEAN_WEIGHT * links.mean(axis=0)
    if constraints.ties:
        return score, weakest
    shared = sum(
        (a[:, None] == b[None]).sum(axis=(0, 1), dtype=np.int16) for a, b in combinations(chains, 2)
    )
    return score - _TIE_COST * shared / constraints.faces**2, np.where(shared, 0, weakest)
