"""What there is to say about named dice, or about every die of a sum."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any, cast

from markupsafe import Markup
from PIL import ImageColor

from fab.probability.dice.contest import Contest, Die, contest, mean, rolled, ways, written
from fab.probability.dice.cycles import Cycles, cycles
from fab.probability.dice.partitions import Pool
from fab.probability.dice.puzzle import Puzzle
from fab.probability.dice.reversal import Reversal
from fab.probability.dice.totals import AnyDie, DiceSum
from fab.probability.dice.tournament import Cycle, League
from fab.render.colours import PALETTE
from fab.render.page import counted, half_up
from fab.teaching import graph, pictures, wording
from fab.teaching.dice_keys import MOST_DICE, DiceKeys
from fab.teaching.pictures import Player
from fab.teaching.worksheet import Worksheet

MOST_LISTED = 2500
STRONGEST = 50
MOST_IN_GRAPH = 32
MOST_PAIRS_DRAWN = 66
MOST_IN_SUMMARY = 6
MOST_FACES_ANSWERED = 8

_TRIPLES_IN_GRAPH = 5
# Dice that are called by a colour keep it, in a shade that prints well beside the others.
_SHADES = {"red": "#d6382c", "blue": "#0072b2", "green": "#00845f", "yellow": "#f0c419"}


@dataclass(frozen=True)
class Comparison:
    """Give this to the macros in `lesson/maths.html`. `times` of each die are rolled and added."""

    keys: DiceKeys
    times: int = 1

    written = staticmethod(written)
    contest = staticmethod(contest)
    fraction = staticmethod(wording.fraction)
    half_up = staticmethod(half_up)
    largest_shown = wording.LARGEST_SHOWN
    grid = staticmethod(pictures.grid)
    tree = staticmethod(pictures.tree)

    @property
    def named(self) -> bool:
        return bool(self.keys.dice)

    @property
    def count(self) -> int:
        return len(self.keys.dice or ()) or self.keys.pool.count

    @property
    def listed(self) -> bool:
        return self.count <= MOST_LISTED

    @cached_property
    def given(self) -> dict[str, AnyDie]:
        """One of every die, by name; or none if there are too many to list."""
        if self.keys.dice or not self.listed:
            return self.keys.dice or {}
        return {written(die): die for die in self.keys.pool.dice()}

    @cached_property
    def players(self) -> list[Player]:
        """Every die as it is rolled."""
        dice = [(name, rolled(die, self.times)) for name, die in self.given.items()]
        return _coloured(dice) if self.named else [Player(*die, PALETTE[0]) for die in dice]

    @cached_property
    def league(self) -> League[AnyDie]:
        return League([player.faces for player in self.players])

    @cached_property
    def weighted(self) -> bool:
        """Whether any roll is a sum of several dice."""
        return self.times > 1 or any(isinstance(die, DiceSum) for die in self.given.values())

    @cached_property
    def once(self) -> "Comparison":
        """The same dice, with one of each rolled."""
        return self if self.times == 1 else Comparison(self.keys)

    @cached_property
    def reversal(self) -> Reversal | None:
        return None if self.times == 1 else Reversal(self.once.league, self.league)

    @cached_property
    def triples(self) -> list[Cycle]:
        return self.league.strongest_triples(STRONGEST) if self.listed else []

    @cached_property
    def cycles(self) -> Cycles | None:
        return cycles(self.league) if self.count <= MOST_DICE else None

    @cached_property
    def featured(self) -> Cycle | None:
        """The cycle to show first: through all of a few named dice, or else a shortest one."""
        if self.triples and not (self.named and self.count <= MOST_IN_SUMMARY):
            return self.triples[0]
        examples = self.cycles.examples if self.cycles else []
        return examples[-1 if self.count <= MOST_IN_SUMMARY else 0] if examples else None

    @property
    def odds(self) -> dict[str, Fraction]:
        """The contests that the report draws, with ties rerolled."""
        pairs = self.drawn_pairs if self.listed else []
        return {f"{a.name} against {b.name}": result.strength for a, b, result in pairs}

    def chain(self, cycle: Cycle, backward: bool = False) -> str:
        names = [self.players[die].name for die in (*cycle.dice, cycle.dice[0])]
        return " > ".join(names[::-1] if backward else names)

    def spread(self, die: AnyDie) -> tuple[int, str, int]:
        """The least roll, the mean and the greatest."""
        return min(ways(die)), f"{half_up(mean(die), 2):.2f}", max(ways(die))

    def reply(self, die: int) -> tuple[Player, Contest] | None:
        """The best reply within the set, and the contest as that reply sees it."""
        reply = self.league.best_reply(die)
        return None if reply is None else (self.players[reply], self.league.contest(reply, die))

    @cached_property
    def rivals(self) -> Pool | None:
        """For named dice: the sum that the config gives, or the one that they all share."""
        dice, keys = [die.faces for die in self.keys.named], self.keys
        if not dice or self.weighted or max(map(len, dice)) > MOST_FACES_ANSWERED:
            return None
        if keys.sum is not None:
            return keys.pool
        pool = Pool(sum(dice[0]), min(keys.min_face, min(dice)[0]), keys.max_face, len(dice[0]))
        return pool if all(die in pool for die in dice) else None

    @cached_property
    def rival_replies(self) -> list[tuple[Die, Contest] | None]:
        """The best reply to each named die among all dice of `rivals`."""
        if not self.rivals:
            return []
        dice = [die.faces for die in self.keys.named]
        best = {die: self.rivals.best_reply(die) for die in set(dice)}
        found = [(best[die], contest(best[die], die)) for die in dice]
        return [reply if reply[1].beats else None for reply in found]

    @cached_property
    def worksheet(self) -> Worksheet | None:
        """The lesson is about single dice with faces, and needs two to compare."""
        if self.times > 1:
            return self.once.worksheet
        if self.weighted or self.count < 2:
            return None
        league = cast(League[Die], self.league) if self.listed else None
        return Worksheet(self.keys, league, self.featured.dice if self.featured else ())

    @property
    def puzzles(self) -> list[Puzzle]:
        return self.worksheet.puzzles if self.worksheet else []

    @property
    def draws_every_pair(self) -> bool:
        return self.named and self.count * (self.count - 1) // 2 <= MOST_PAIRS_DRAWN

    @property
    def drawn_pairs(self) -> list[tuple[Player, Player, Contest]]:
        """The contests that get a grid and a tree, each with its winner first."""
        ring = self.featured.dice if self.featured else ()
        pairs = list(zip(ring, ring[1:] + ring[:1], strict=True))[:MOST_IN_SUMMARY]
        if self.draws_every_pair or not pairs:
            every = combinations(
                range(self.count) if self.draws_every_pair else self.ranking[:2], 2
            )
            others = ((b, a) if self.league.beats[b, a] else (a, b) for a, b in every)
            pairs = list(dict.fromkeys([*pairs, *others]))
        shown = dict(enumerate(self.players))
        if not self.named:
            dice = list(dict.fromkeys(die for pair in pairs for die in pair))
            fresh = _coloured([(shown[die].name, shown[die].faces) for die in dice])
            shown = dict(zip(dice, fresh, strict=True))
        return [(shown[a], shown[b], self.league.contest(a, b)) for a, b in pairs]

    @property
    def graph_is_whole(self) -> bool:
        return self.count <= MOST_IN_GRAPH

    @cached_property
    def ranking(self) -> list[int]:
        """The dice, starting with those that fewest beat."""
        return sorted(range(self.count), key=self.league.beaten_by.__getitem__)

    def graph(self) -> Markup:
        ring = self.featured.dice if self.featured else ()
        dice = self.ranking
        if not self.graph_is_whole:
            strongest = [die for cycle in self.triples[:_TRIPLES_IN_GRAPH] for die in cycle.dice]
            dice = sorted({*ring, *strongest}) or dice[:MOST_IN_GRAPH]
        if len(ring) == len(dice):
            dice = list(ring)
        return graph.graph(self.league, {die: self.players[die] for die in dice}, ring)

    def beats_map(self) -> str:
        return graph.beats_map(self.league)

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.named and any(len(die.faces) == 1 for die in self.keys.named):
            found.append(
                "A die here has one face. If that is a slip, leave out the spaces: 1,1,6,6,8,8 "
                "or 2d6+3."
            )
        if self.named and self.keys.sum is not None and not self.rivals:
            found.append(
                "The sum is not used: best replies of a sum are found only against single dice "
                f"of up to {MOST_FACES_ANSWERED} faces."
            )
        return found + (self.worksheet.warnings if self.worksheet else [])

    @property
    def data(self) -> dict[str, Any]:
        keys = ("dice", "cycles", "strongest", "unbeaten", "slimmest_loser")
        puzzle = {"puzzle": [found.die for found in self.puzzles]}
        if not self.listed:
            return {"dice_count": self.count, **dict.fromkeys(keys), **puzzle}
        given, slimmest = self.given.values(), self.league.slimmest_loser
        dice = [tuple(die.ways) if isinstance(die, DiceSum) else die for die in given]
        return {
            "dice_count": self.count,
            **({"names": [player.name for player in self.players]} if self.named else {}),
            "dice": dice,
            "cycles": self.league.triple_count,
            "strongest": [
                {"dice": [dice[die] for die in cycle.dice], "rerolled": cycle.links}
                for cycle in self.triples
            ],
            "unbeaten": [dice[die] for die in self.league.unbeaten],
            "slimmest_loser": None if slimmest is None else dice[slimmest],
            **puzzle,
            **self._weighted_data,
        }

    @property
    def _weighted_data(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if self.once.weighted:
            found["weights"] = [
                list(die.ways.values()) if isinstance(die, DiceSum) else [1] * len(die)
                for die in self.given.values()
            ]
        if self.reversal:
            found["times"] = self.times
            found["reversed_pairs"] = self.reversal.pairs
            found["reversed_cycles"] = [cycle.dice for cycle in self.reversal.cycles]
        return found

    @property
    def headline(self) -> str:
        dice = counted(self.count, "die", "dice")
        dice += "" if self.named else f" of {self.keys.pool.description}"
        dice += f", {self.times} of each added up" * (self.times > 1)
        if not self.listed:
            return f"{dice}: over {MOST_LISTED:,}, so they are not listed or compared."
        return f"{dice}, with {counted(self.league.triple_count, 'nontransitive triple')}."

    @property
    def summary(self) -> list[str]:
        if not self.listed:
            return [self.headline]
        lines = [self.headline]
        if cycle := self.featured:
            links = ", ".join(map(wording.fraction, cycle.links))
            lines.append(f"A cycle: {self.chain(cycle)}, with {links} (ties rerolled).")
        unbeaten = [self.players[die].name for die in self.league.unbeaten]
        more = len(unbeaten) - MOST_IN_SUMMARY
        names = "; ".join(unbeaten[:MOST_IN_SUMMARY]) + (f" and {more} more" if more > 0 else "")
        lines.append(f"Unbeaten: {names or 'none'}.")
        slimmest = self.league.slimmest_loser
        if not self.named and slimmest is not None and (reply := self.reply(slimmest)):
            lines.append(
                f"Slimmest loser: {self.players[slimmest].name}, with at most "
                f"{wording.with_percent(reply[1].strength)} against it, ties rerolled."
            )
        return lines + self.reversal_lines

    @property
    def reversal_lines(self) -> list[str]:
        """What rolling several of each die changes."""
        if not (reversal := self.reversal):
            return []
        each, pairs = f"{self.times} of each", self.count * (self.count - 1) // 2
        lines = [
            f"With {each} in place of one, the winner changes in {len(reversal.pairs):,} of "
            f"{counted(pairs, 'pair')}."
        ]
        short = [cycle for cycle in reversal.cycles if len(cycle.dice) <= MOST_IN_SUMMARY]
        for cycle in short[::-1] or reversal.cycles[:1]:
            lines.append(
                f"A cycle reverses: one of each gives {self.chain(cycle, backward=True)}, and "
                f"{each} gives {self.chain(cycle)}."
            )
        if not reversal.cycles:
            lines.append("No cycle reverses.")
        if (before := self.once.featured) and (kept := reversal.links_kept(before)):
            links = len(before.dice)
            fate = "still holds" if kept == links else f"keeps {kept} of its {links} links"
            lines.append(f"The cycle of single dice, {self.chain(before)}, {fate}.")
        return lines

    def lesson(self) -> dict[str, bytes]:
        """The student sheet and the teacher's key, by file name."""
        return self.worksheet.files if self.worksheet else {}


def _coloured(dice: list[tuple[str, AnyDie]]) -> list[Player]:
    own = [_own_colour(name.casefold()) for name, _ in dice]
    spare = [colour for colour in PALETTE if colour not in own] or list(PALETTE)
    return [
        Player(name, faces, colour or spare[own[:index].count(None) % len(spare)])
        for index, ((name, faces), colour) in enumerate(zip(dice, own, strict=True))
    ]


def _own_colour(name: str) -> str | None:
    if name not in ImageColor.colormap:
        return None
    return _SHADES.get(name) or "#" + bytes(ImageColor.getrgb(name)).hex()
