"""Works out a game's exact odds, as a Markov chain whose state is the turn about to be played.

A free spin returns to the same state, so a turn ends on one of the other sectors, in proportion
to their shares. That sums the endless paths in one step. A prize in two stages adds a second spin
to the same turn, which wins it by landing there again, and otherwise wins nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import lcm, prod
from typing import TypeVar

from fab.core.wording import N_, _
from fab.probability.wheel.sectors import TURNS_USED, Effect, Wedge, shares

N = TypeVar("N", int, float, Fraction)

MOST_PATHS = 120
# With free spins, the list of game lengths ends where the rest is this rare, or at this length,
# or where its fractions would near the most digits that Python prints.
RARE_TAIL = Fraction(1, 1_000_000)
LONGEST_LISTED = 1000
MOST_DIGITS = 4000
# A second stage that lands elsewhere. A path holds it in English, since report.json lists paths.
_MISS = N_("not {label}")


@dataclass(frozen=True)
class GamePath:
    """One way for a game to go. Free spins are left out, as they change nothing.

    Attributes:
        labels: What each spin lands on.
        factors: The chance of each spin.
    """

    labels: tuple[str, ...] = ()
    prizes: tuple[str, ...] = ()
    factors: tuple[Fraction, ...] = ()

    @property
    def chance(self) -> Fraction:
        return prod(self.factors, start=Fraction(1))

    def then(self, more: "GamePath") -> "GamePath":
        return GamePath(
            self.labels + more.labels, self.prizes + more.prizes, self.factors + more.factors
        )


@dataclass(frozen=True)
class Odds:
    """The exact odds of a game on these wedges, of which at least one must use up a turn."""

    wedges: Sequence[Wedge]
    turns: int
    prize_ends_game: bool = True

    @cached_property
    def effects(self) -> dict[str, Effect]:
        return {wedge.label: wedge.effect for wedge in self.wedges}

    @cached_property
    def per_spin(self) -> dict[str, Fraction]:
        """Each label's chance on one spin."""
        return shares(self.wedges)

    def share(self, *effects: Effect) -> Fraction:
        """Return the chance that one spin has one of these effects."""
        return sum((w.share for w in self.wedges if w.effect in effects), Fraction(0))

    @cached_property
    def free(self) -> Fraction:
        """The chance of a free spin."""
        return self.share("free-spin")

    @cached_property
    def twice(self) -> dict[str, Fraction]:
        """The prizes in two stages, and the chance of each stage, free spins aside."""
        return {w.label: self.per_spin[w.label] / (1 - self.free) for w in self.wedges if w.twice}

    @cached_property
    def moves(self) -> list[tuple[Effect, GamePath]]:
        """Every way that one turn can go, and what it does."""
        found: list[tuple[Effect, GamePath]] = []
        for label, effect in self.effects.items():
            if effect == "free-spin":
                continue
            chance = self.per_spin[label] / (1 - self.free)
            if label in self.twice:
                found.append(("prize", GamePath((label, label), (label,), (chance, chance))))
                missed = (label, _MISS.format(label=label))
                found.append(("nothing", GamePath(missed, (), (chance, 1 - chance))))
            else:
                found.append(
                    (effect, GamePath((label,), (label,) * (effect == "prize"), (chance,)))
                )
        return found

    @cached_property
    def per_turn(self) -> dict[str, Fraction]:
        """The chance that a turn wins each prize."""
        return {move.prizes[0]: move.chance for _effect, move in self.moves if move.prizes}

    @cached_property
    def second(self) -> Fraction:
        """The chance that a turn has a second stage."""
        return sum(self.twice.values(), Fraction(0))

    @cached_property
    def second_wins(self) -> Fraction:
        """The chance that a second stage, once reached, wins."""
        return sum(p * p for p in self.twice.values()) / self.second if self.twice else Fraction(0)

    @cached_property
    def skip(self) -> Fraction:
        """The chance that a turn takes the next one with it."""
        return self.share("lose-turn") / (1 - self.free)

    @cached_property
    def win(self) -> Fraction:
        """The chance that a turn wins some prize."""
        return sum(self.per_turn.values(), Fraction(0))

    @cached_property
    def step(self) -> Fraction:
        """The chance that a turn leads to the next."""
        return 1 - self.skip - (self.win if self.prize_ends_game else 0)

    @cached_property
    def reach(self) -> list[Fraction]:
        """The chance that each turn is played."""
        return propagate(self.turns, self.step, self.skip)[: self.turns]

    @cached_property
    def expected(self) -> dict[str, Fraction]:
        """The mean number of each prize that a game wins."""
        played = sum(self.reach)
        return {label: played * chance for label, chance in self.per_turn.items()}

    @cached_property
    def prizes(self) -> dict[str, Fraction]:
        """The chance that a game wins each prize, at least once."""
        if self.prize_ends_game:
            return self.expected
        without = cache(self._without)
        return {label: 1 - without(self.per_turn[label]) for label in self.expected}

    @cached_property
    def none(self) -> Fraction:
        """The chance that a game wins no prize."""
        return self._without(self.win)

    def _without(self, avoided: Fraction) -> Fraction:
        """Return the chance to play every turn without an event that has this chance in each."""
        return sum(
            propagate(self.turns, 1 - self.skip - avoided, self.skip)[self.turns :], Fraction(0)
        )

    @cached_property
    def mean_spins(self) -> Fraction:
        return sum(self.reach) * (1 + self.second) / (1 - self.free)

    @cached_property
    def spins(self) -> dict[str, Fraction]:
        """The chance of each length of game. With free spins the last key is like `12+`."""
        late = 1 - self.second_wins * self.prize_ends_game
        ways = [self.step - self.second * late, self.skip, self.second, late]
        moves = [self.free, *(way * (1 - self.free) for way in ways)]
        # Whole numbers over one denominator, since reducing each step's fractions is the slow part.
        base = lcm(*(move.denominator for move in moves))
        stay, step, skip, enter, leave = (int(move * base) for move in moves)
        longest = min(LONGEST_LISTED, MOST_DIGITS // len(str(base)))
        # For each turn, the games that are at its first stage, and at its second.
        first, second = [1] + [0] * (self.turns - 1), [0] * self.turns
        found: dict[str, Fraction] = {}
        left, spin = Fraction(1), 1
        while left and not (self.free and (left < RARE_TAIL or spin == longest)):
            before = zip(first, [0, *first], [0, 0, *first], [0, *second], strict=False)
            second = [a * enter + b * stay for a, b in zip(first, second, strict=True)]
            first = [a * stay + b * step + c * skip + d * leave for a, b, c, d in before]
            still = Fraction(sum(first) + sum(second), base**spin)
            if still != left:
                found[str(spin)] = left - still
            left, spin = still, spin + 1
        return found | ({f"{spin}+": left} if left else {})

    @cached_property
    def path_count(self) -> int:
        """How many different runs of labels a game can be, free spins aside."""
        effects = [effect for effect, _move in self.moves]
        stops = effects.count("prize") if self.prize_ends_game else 0
        skips = effects.count("lose-turn")
        ways = propagate(self.turns, len(effects) - stops - skips, skips)
        return stops * sum(ways[: self.turns]) + sum(ways[self.turns :])

    @property
    def outcomes(self) -> int | None:
        """How many ways a game can go, or None if free spins make them endless."""
        return None if self.free else self.path_count

    @cached_property
    def paths(self) -> list[GamePath] | None:
        """Every path, the shortest first, unless there are too many to read."""
        if self.path_count > MOST_PATHS:
            return None
        return sorted(self._paths(0, GamePath()), key=lambda p: len(p.labels))

    @property
    def shown_paths(self) -> list[GamePath]:
        """The same paths, in the language in use."""
        misses = {_MISS.format(label=label): _(_MISS, label=label) for label in self.twice}
        return [
            replace(path, labels=tuple(misses.get(label, label) for label in path.labels))
            for path in self.paths or ()
        ]

    def _paths(self, turn: int, so_far: GamePath) -> Iterator[GamePath]:
        if turn >= self.turns or (so_far.prizes and self.prize_ends_game):
            yield so_far
            return
        for effect, move in self.moves:
            yield from self._paths(turn + TURNS_USED[effect], so_far.then(move))


def propagate(turns: int, step: N, skip: N) -> list[N]:
    """Return the weight that reaches each turn, and then each of the two places past the last.

    Args:
        step, skip: The weight of going on by one turn, and by two: chances, or counts of ways.
    """
    reached = [step * 0 + (turn == 0) for turn in range(turns + 2)]
    for turn in range(turns):
        reached[turn + 1] += reached[turn] * step
        reached[turn + 2] += reached[turn] * skip
    return reached
