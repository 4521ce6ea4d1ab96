"""A wheel from the prizes in hand: each gets as many of its even gaps as its stock can bear."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from fab.probability.wheel.odds import walk
from fab.probability.wheel.prize_demand import enough, wins_playing_on
from fab.probability.wheel.sector_order import Order, filler
from fab.probability.wheel.sectors import Sector, Wedge

FEWEST_PEGS, MOST_PEGS = 12, 40
LOSING = "No luck"
# A prize is cut into sectors of about this many gaps, so that its words have room, but no more
# sectors than a player takes in at a glance.
_GAPS_TO_A_SECTOR = 2
_MOST_SECTORS_EACH = 6


@dataclass(frozen=True)
class Ration:
    """Of a wheel's `gaps`, how many each prize has, and which must be landed on `twice`.

    full: whether the prizes leave no gap to spare.
    given: how many of each prize a game wins, on average.
    """

    gaps: int
    prizes: Mapping[str, int]
    twice: frozenset[str]
    full: bool
    given: Mapping[str, float]


@dataclass(frozen=True)
class Stall:
    """Sectors whose prizes all have a stock, and the day that the stock must last.

    With `opposite`, gaps are counted on one half of the wheel, which the other half repeats.
    """

    sectors: Sequence[Sector]
    order: Order
    players: int
    turns: int
    prize_ends_game: bool

    @property
    def repeats(self) -> int:
        return 2 if self.order == "opposite" else 1

    @cached_property
    def stocks(self) -> dict[str, int]:
        return {sector.name: sector.stock for sector in self.sectors if sector.stock}

    def _kept(self, sector: Sector) -> int:
        """The gaps of a sector that is no prize, before the losing ones take up the rest."""
        return math.ceil(sector.count / self.repeats)

    def _kept_for(self, *effects: str) -> int:
        return sum(self._kept(s) for s in self.sectors if s.applied_effect in effects)

    @cached_property
    def fewest_gaps(self) -> int:
        return sum(map(self._kept, self.sectors))

    def best(self, sizes: Sequence[int]) -> Ration | None:
        """The wheel with one of these numbers of gaps that gives most away; of equals, the first.

        As few prizes as can be take two stages, the scarcest first.
        """
        for scarce in sorted({0, *self.stocks.values()}):
            twice = frozenset(label for label, stock in self.stocks.items() if stock <= scarce)
            if found := [ration for gaps in sizes if (ration := self._share_out(gaps, twice))]:
                return max(found, key=self._merit)
        return None

    def _merit(self, ration: Ration) -> tuple[bool, float]:
        """On a full wheel, counting prizes alone would squeeze a scarce one for a plentiful one."""
        if ration.full:
            return True, round(min(won / self.stocks[x] for x, won in ration.given.items()), 12)
        return False, round(sum(ration.given.values()), 12)

    def _share_out(self, gaps: int, twice: frozenset[str]) -> Ration | None:
        """Start each prize with all that it could bear, and take gaps away until all is well."""
        if gaps < self.fewest_gaps:
            return None
        room = gaps - self.fewest_gaps + len(self.stocks)
        live = gaps - self._kept_for("free-spin")
        skip = self._kept_for("lose-turn") / live
        stages = {label: 1 + (label in twice) for label in self.stocks}
        widths = range(1, room - len(self.stocks) + 2)

        def widest(label: str) -> int:
            def needs(width: int) -> int:
                return self._needs((width / live) ** stages[label], skip)

            return bisect_right(widths, self.stocks[label], key=needs)

        own = {label: widest(label) for label in self.stocks}
        while all(own.values()):
            rates = {x: (own[x] / live) ** stages[x] for x in own}
            played = self._played(sum(rates.values()), skip)
            tries = played if self.prize_ends_game else 1
            over = [x for x in own if self._needs(rates[x] * tries, skip) > self.stocks[x]]
            if not over and sum(own.values()) <= room:
                given = {label: played * rate for label, rate in rates.items()}
                return Ration(gaps, own, twice, sum(own.values()) == room, given)
            # On a crowded wheel, the prize whose stock goes fastest gives way.
            wide = (x for x in own if own[x] > 1)
            for label in over or [max(wide, key=lambda x: rates[x] / self.stocks[x])]:
                own[label] -= 1
        return None

    def _played(self, win: float, skip: float) -> float:
        """The turns that a game plays, on average."""
        step = max(0.0, 1 - skip - (win if self.prize_ends_game else 0))
        return sum(walk(self.turns, step, skip)[: self.turns])

    def _needs(self, chance: float, skip: float) -> int:
        """The stock for a prize with this chance: in a game if it ends the game, else in a turn."""
        if self.prize_ends_game:
            return _stock_for(min(chance, 1), 0, 1, self.players)
        return _stock_for(chance, skip, self.turns, self.players)

    def least_stock(self, gaps: int) -> int:
        """A stock that surely lasts for a prize with one of this many gaps, and two stages."""
        live = gaps - self._kept_for("free-spin")
        skip = self._kept_for("lose-turn") / live
        tries = self._played(0, skip) if self.prize_ends_game else 1
        return self._needs(min(1 - skip * (not self.prize_ends_game), tries / live**2), skip)

    def wedges(self, ration: Ration) -> list[Wedge]:
        """The sectors of the whole wheel, for `arrange`, with losing ones to go between them."""
        pieces: list[tuple[Wedge, int]] = []
        losers = []
        for sector in self.sectors:
            wedge = replace(sector.wedge(Fraction(0)), twice=sector.name in ration.twice)
            if sector.stock:
                gaps = ration.prizes[sector.name]
                count = min(math.ceil(gaps / _GAPS_TO_A_SECTOR), _MOST_SECTORS_EACH)
                count = 1 if self.order == "fixed" else count
                pieces += [(wedge, width) for width in _even_parts(gaps, count)]
            elif sector.applied_effect == "nothing":
                losers += [wedge] * self._kept(sector)
            else:
                pieces += [(wedge, 1)] * self._kept(sector)
        if rest := ration.gaps - sum(width for _, width in pieces):
            losers = losers or [filler(LOSING, "nothing", [s.name for s in self.sectors])]
            widths = _even_parts(rest, min(rest, max(len(pieces), len(losers))))
            lost = [(losers[index % len(losers)], width) for index, width in enumerate(widths)]
            pieces = _dealt_between(pieces, lost)
        gap = Fraction(1, ration.gaps * self.repeats)
        return [replace(wedge, share=width * gap) for wedge, width in pieces] * self.repeats


@lru_cache(maxsize=4096)
def _stock_for(hit: float, skip: float, turns: int, players: int) -> int:
    """Prizes of one width have one chance, so a search asks for the same few again and again."""
    return enough(wins_playing_on(hit, skip, turns), players)


def _even_parts(total: int, count: int) -> list[int]:
    return [total * (index + 1) // count - total * index // count for index in range(count)]


def _dealt_between(
    pieces: list[tuple[Wedge, int]], lost: list[tuple[Wedge, int]]
) -> list[tuple[Wedge, int]]:
    """Both lists in their own order, each spread evenly through the other."""
    places = [
        (Fraction(index, len(kind)), piece)
        for kind in (pieces, lost)
        for index, piece in enumerate(kind)
    ]
    return [piece for _, piece in sorted(places, key=lambda place: place[0])]
