"""A round-robin tournament, in which every die of a set meets every other."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from fab.probability.dice.contest import Contest, contest
from fab.probability.dice.die import AnyDie, outcome_counts, roll_count

# Floats only shortlist triples. Sums that agree to this many places count as level.
_PLACES = 11
# Single floats multiply far faster than whole numbers, and count exactly up to the square of this.
_MOST_ROLLS_IN_FLOATS = 2**12

DieKind = TypeVar("DieKind", bound=AnyDie, covariant=True)


@dataclass(frozen=True)
class Cycle:
    """A nontransitive cycle: each die beats the next, and the last beats the first.

    Attributes:
        dice: Their indices in a tournament.
        scores: Each die's wins and losses against the next.
    """

    dice: tuple[int, ...]
    scores: tuple[tuple[int, int], ...]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Each die, with the one that it beats."""
        return list(pairwise(self.dice + self.dice[:1]))

    @property
    def links(self) -> tuple[Fraction, ...]:
        """Each die's chance against the next, with ties rerolled."""
        return tuple(Fraction(wins, wins + losses) for wins, losses in self.scores)

    @property
    def weakest(self) -> Fraction:
        """The least of `links`. Cross-multiplying spares a long cycle many slow Fractions."""
        wins, losses = self.scores[0]
        for won, lost in self.scores:
            if won * losses < wins * lost:
                wins, losses = won, lost
        return Fraction(wins, wins + losses)

    @property
    def sort_key(self) -> tuple[Fraction, Fraction, tuple[int, ...]]:
        """This sorts the strongest cycle first: by its weakest link, then by its links' sum."""
        return -self.weakest, -sum(self.links, Fraction(0)), self.dice


@dataclass(frozen=True)
class Tournament(Generic[DieKind]):
    """The results of every pair of dice. A die is known by its index in `dice`.

    Attributes:
        played: (n, n): which pairs meet, if not all do. The other pairs count as level.
    """

    dice: Sequence[DieKind]
    played: NDArray[np.bool_] | None = None

    @cached_property
    def rolls(self) -> list[int]:
        """How many equally likely rolls each die has."""
        return list(map(roll_count, self.dice))

    @cached_property
    def wins(self) -> NDArray[Any]:
        """(n, n): how many pairs of rolls the row's die wins against the column's, exactly."""
        small = max(self.rolls, default=0) <= _MOST_ROLLS_IN_FLOATS
        wins = self._wins_by_matrix_product() if small else self._wins_pair_by_pair()
        return wins if self.played is None else wins * self.played

    def _wins_by_matrix_product(self) -> NDArray[np.int32]:
        tallies = list(map(outcome_counts, self.dice))
        column = {total: i for i, total in enumerate(sorted(set().union(*tallies)))}
        counts = np.zeros((len(self.dice), len(column)), dtype=np.float32)
        for row, tally in zip(counts, tallies, strict=True):
            row[[column[total] for total in tally]] = list(tally.values())
        return np.asarray(counts @ (counts.cumsum(axis=1) - counts).T, dtype=np.int32)

    def _wins_pair_by_pair(self) -> NDArray[np.object_]:
        wins = np.zeros((len(self.dice), len(self.dice)), dtype=object)
        for a, b in combinations(range(len(self.dice)), 2):
            result = contest(self.dice[a], self.dice[b])
            wins[a, b], wins[b, a] = result.wins, result.losses
        return wins

    @cached_property
    def beats(self) -> NDArray[np.bool_]:
        """(n, n): whether the row's die wins more rolls than it loses against the column's."""
        return self.wins > self.wins.T

    @cached_property
    def strength(self) -> NDArray[np.float64]:
        """(n, n): the row's chance with ties rerolled, for ranking. Equal fractions stay equal."""
        decided = self.wins + self.wins.T
        share = np.where(decided > 0, self.wins / np.maximum(decided, 1), 0.5).astype(float)
        # Among many dice an edge may be too slim for a float, and must still count as a win.
        return np.where(self.beats & (share == 0.5), np.nextafter(0.5, 1), share)

    def contest(self, first: int, second: int) -> Contest:
        """Return the wins, ties and losses of one die against another."""
        wins, losses = int(self.wins[first, second]), int(self.wins[second, first])
        return Contest(wins, self.rolls[first] * self.rolls[second] - wins - losses, losses)

    def cycle(self, dice: Sequence[int]) -> Cycle:
        """Return the cycle through these dice, rotated to start at the lowest index."""
        order = [int(die) for die in dice]
        start = order.index(min(order))
        order = order[start:] + order[:start]
        following = order[1:] + order[:1]
        wins, losses = self.wins[order, following].tolist(), self.wins[following, order].tolist()
        return Cycle(tuple(order), tuple(zip(wins, losses, strict=True)))

    @cached_property
    def beaten_by(self) -> list[int]:
        """How many of the dice beat each."""
        return [int(count) for count in self.beats.sum(axis=0)]

    @property
    def unbeaten(self) -> list[int]:
        """The dice that no other die beats."""
        return [die for die, count in enumerate(self.beaten_by) if not count]

    def best_reply(self, die: int) -> int | None:
        """Return the die with the best chance against `die`, ties rerolled, if any beats it."""
        reply = int(self.strength[:, die].argmax())
        if self.wins.dtype == object:  # chances may differ by less than a float can show
            reply = max(range(len(self.dice)), key=lambda other: self.contest(other, die).strength)
        return reply if self.beats[reply, die] else None

    @cached_property
    def slimmest_loser(self) -> int | None:
        """Of the dice that can be beaten, the one against which the best reply does worst."""
        worst = np.where(self.beats.any(axis=0), self.strength.max(axis=0), np.inf)
        return int(worst.argmin()) if self.beats.any() else None

    @cached_property
    def triple_count(self) -> int:
        """How many cycles of three dice there are: a third of the trace of `beats` cubed."""
        beats = self.beats.astype(np.float32)
        return int((beats @ beats).sum(where=self.beats.T, dtype=np.float64)) // 3

    def strongest_triples(self, most: int) -> list[Cycle]:
        """Return up to `most` cycles of three dice, the strongest first."""
        strength = self.strength
        kept = np.zeros((0, 5))  # weakest link and sum, both negated, then the three dice
        floor = np.nextafter(0.5, 1)
        for first in range(len(self.dice)):
            later = first + 1
            seconds = later + np.flatnonzero(strength[first, later:] >= floor)
            thirds = later + np.flatnonzero(strength[later:, first] >= floor)
            rows, columns = np.nonzero(strength[np.ix_(seconds, thirds)] >= floor)
            if not len(rows):
                continue
            b, c = seconds[rows], thirds[columns]
            links = np.array([strength[first, b], strength[b, c], strength[c, first]])
            ranks = -links.min(axis=0), -links.sum(axis=0).round(_PLACES)
            kept = np.vstack([kept, np.column_stack([*ranks, np.full_like(b, first), b, c])])
            kept = kept[np.lexsort((kept[:, 1], kept[:, 0]))[:most]]
            if len(kept) == most:
                floor = -kept[-1, 0]
        return sorted(
            (self.cycle(row[2:].tolist()) for row in kept), key=lambda cycle: cycle.sort_key
        )
