"""Designs a wheel from the prizes in hand: each is as wide as its stock can bear for a day.

Widths are counted in gaps, each of which is the space between two evenly spaced pegs.
"""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from fab.core.wording import pgettext
from fab.probability.wheel.odds import propagate
from fab.probability.wheel.prize_demand import (
    chance_all_last,
    is_enough,
    stock_needed,
    wins_playing_on,
)
from fab.probability.wheel.sector_order import Order, filler_wedge
from fab.probability.wheel.sectors import Sector, Wedge

FEWEST_PEGS, MOST_PEGS = 12, 40
# A prize is cut into sectors of about this many gaps, so that its words have room, but no more
# sectors than a player takes in at a glance.
_GAPS_TO_A_SECTOR = 2
_MOST_SECTORS_EACH = 6


@dataclass(frozen=True)
class GapAllocation:
    """How a wheel's gaps are shared out among its prizes.

    Attributes:
        gaps: How many there are in all.
        prizes: How many each prize has.
        twice: The prizes that are won only by landing on them twice in a row.
        full: Whether the prizes leave no gap to spare.
        given: How many of each prize a game wins, on average.
    """

    gaps: int
    prizes: Mapping[str, int]
    twice: frozenset[str]
    full: bool
    given: Mapping[str, float]


@dataclass(frozen=True)
class StockPlanner:
    """Shares out the gaps among sectors whose prizes all have a stock, for a day of `players`.

    With `opposite`, gaps are counted on one half of the wheel, which the other half repeats.
    Each prize lasts on 95% of days; with `together`, they all do so on the same days.
    """

    sectors: Sequence[Sector]
    order: Order
    players: int
    turns: int
    prize_ends_game: bool
    together: bool = False

    @property
    def repeats(self) -> int:
        return 2 if self.order == "opposite" else 1

    @cached_property
    def stocks(self) -> dict[str, int]:
        return {sector.name: sector.stock for sector in self.sectors if sector.stock}

    def _least_gaps(self, sector: Sector) -> int:
        """Return the fewest gaps that a sector must have."""
        return math.ceil(sector.count / self.repeats)

    def _least_gaps_for(self, *effects: str) -> int:
        return sum(self._least_gaps(s) for s in self.sectors if s.applied_effect in effects)

    @cached_property
    def fewest_gaps(self) -> int:
        return sum(map(self._least_gaps, self.sectors))

    def best(self, sizes: Sequence[int]) -> GapAllocation | None:
        """Return the allocation that gives most away, with one of these numbers of gaps.

        As few prizes as can be take two stages, the scarcest first. Of equals, the first is chosen.
        """
        for scarce in sorted({0, *self.stocks.values()}):
            twice = frozenset(label for label, stock in self.stocks.items() if stock <= scarce)
            if found := [
                allocation for gaps in sizes if (allocation := self._share_out(gaps, twice))
            ]:
                return max(found, key=self._score)
        return None

    def _score(self, allocation: GapAllocation) -> tuple[bool, float]:
        """Score an allocation by the prizes that it gives away.

        A full wheel is scored by its least used stock, or a plentiful prize would squeeze a scarce
        one.
        """
        if allocation.full:
            return True, round(min(won / self.stocks[x] for x, won in allocation.given.items()), 12)
        return False, round(sum(allocation.given.values()), 12)

    def _share_out(self, gaps: int, twice: frozenset[str]) -> GapAllocation | None:
        """Start each prize with all that it could bear, and take gaps away until all is well."""
        if gaps < self.fewest_gaps:
            return None
        room = gaps - self.fewest_gaps + len(self.stocks)
        live = gaps - self._least_gaps_for("free-spin")
        skip = self._least_gaps_for("lose-turn") / live
        stages = {label: 1 + (label in twice) for label in self.stocks}
        widths = range(1, room - len(self.stocks) + 2)

        def widest(label: str) -> int:
            def needs(width: int) -> int:
                return self._stock_needed((width / live) ** stages[label], skip)

            return bisect_right(widths, self.stocks[label], key=needs)

        own = {label: widest(label) for label in self.stocks}
        while all(own.values()):
            rates = {x: (own[x] / live) ** stages[x] for x in own}
            played = self._mean_turns(sum(rates.values()), skip)
            tries = played if self.prize_ends_game else 1
            over = [x for x in own if self._stock_needed(rates[x] * tries, skip) > self.stocks[x]]
            if not over and sum(own.values()) <= room:
                given = {label: played * rate for label, rate in rates.items()}
                if not self.together or is_enough(self._chance_to_last(rates, played, skip)):
                    return GapAllocation(gaps, own, twice, sum(own.values()) == room, given)
                # The prize that is likeliest to run out gives way, if it has a gap to give.
                risks = {x: 1 - self._chance_to_last({x: rates[x]}, played, skip) for x in own}
                over = [max(own, key=lambda x: (own[x] > 1, risks[x]))]
            # On a crowded wheel, the prize whose stock goes fastest gives way.
            wide = (x for x in own if own[x] > 1)
            for label in over or [max(wide, key=lambda x: rates[x] / self.stocks[x])]:
                own[label] -= 1
        return None

    def _chance_to_last(self, rates: Mapping[str, float], played: float, skip: float) -> float:
        """Return the chance that all these prizes last, from each one's chance in a turn."""
        win = sum(rates.values())
        if self.prize_ends_game:
            game = wins_playing_on(min(win * played, 1), 0, 1)
        else:
            game = wins_playing_on(win, skip, self.turns)
        stocks = [self.stocks[label] for label in rates]
        return chance_all_last(game, self.players, list(rates.values()), stocks)

    def _mean_turns(self, win: float, skip: float) -> float:
        """Return how many turns a game plays, on average."""
        step = max(0.0, 1 - skip - (win if self.prize_ends_game else 0))
        return sum(propagate(self.turns, step, skip)[: self.turns])

    def _stock_needed(self, chance: float, skip: float) -> int:
        """Return the stock for a prize with this chance: in a game if it ends one, or a turn."""
        if self.prize_ends_game:
            return _stock_for(min(chance, 1), 0, 1, self.players)
        return _stock_for(chance, skip, self.turns, self.players)

    def least_stock(self, gaps: int) -> int:
        """Return a stock that surely lasts for a prize with one gap and two stages."""
        live = gaps - self._least_gaps_for("free-spin")
        skip = self._least_gaps_for("lose-turn") / live
        tries = self._mean_turns(0, skip) if self.prize_ends_game else 1
        return self._stock_needed(min(1 - skip * (not self.prize_ends_game), tries / live**2), skip)

    def wedges(self, allocation: GapAllocation) -> list[Wedge]:
        """Return the wedges of the whole wheel, for `arrange`, with losing ones between them."""
        pieces: list[tuple[Wedge, int]] = []
        losers = []
        for sector in self.sectors:
            wedge = replace(sector.wedge(Fraction(0)), twice=sector.name in allocation.twice)
            if sector.stock:
                gaps = allocation.prizes[sector.name]
                count = min(math.ceil(gaps / _GAPS_TO_A_SECTOR), _MOST_SECTORS_EACH)
                count = 1 if self.order == "fixed" else count
                pieces += [(wedge, width) for width in _even_parts(gaps, count)]
            elif sector.applied_effect == "nothing":
                losers += [wedge] * self._least_gaps(sector)
            else:
                pieces += [(wedge, 1)] * self._least_gaps(sector)
        if rest := allocation.gaps - sum(width for _, width in pieces):
            taken = [sector.name for sector in self.sectors]
            losers = losers or [filler_wedge(pgettext("on a sector", "No luck"), "nothing", taken)]
            widths = _even_parts(rest, min(rest, max(len(pieces), len(losers))))
            lost = [(losers[index % len(losers)], width) for index, width in enumerate(widths)]
            pieces = _interleave(pieces, lost)
        gap = Fraction(1, allocation.gaps * self.repeats)
        return [replace(wedge, share=width * gap) for wedge, width in pieces] * self.repeats


@lru_cache(maxsize=4096)
def _stock_for(hit: float, skip: float, turns: int, players: int) -> int:
    """Return the stock that lasts. It is cached, as a search asks for the same few many times."""
    return stock_needed(wins_playing_on(hit, skip, turns), players)


def _even_parts(total: int, count: int) -> list[int]:
    return [total * (index + 1) // count - total * index // count for index in range(count)]


def _interleave(
    pieces: list[tuple[Wedge, int]], lost: list[tuple[Wedge, int]]
) -> list[tuple[Wedge, int]]:
    """Merge two lists, each in its own order and spread evenly through the other."""
    places = [
        (Fraction(index, len(kind)), piece)
        for kind in (pieces, lost)
        for index, piece in enumerate(kind)
    ]
    return [piece for _, piece in sorted(places, key=lambda place: place[0])]
