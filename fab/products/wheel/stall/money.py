"""What a stall should charge, what it lays out, and what it can expect to make."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fab.core.wording import _, ngettext
from fab.probability.wheel.day_cost import DayCost, day_cost
from fab.probability.wheel.odds import Odds
from fab.probability.wheel.prize_demand import all_last, leftover

if TYPE_CHECKING:
    from fab.products.wheel.game.report import GameReport

# A suggested price is a multiple of at least this many pence or cents.
_SMALLEST_COIN = 5
# The odds are worked out again without each prize, for up to this many.
_MOST_PRIZES_COSTED = 16


@dataclass(frozen=True)
class Stall:
    """The money of a game that has a ticket, a sum to raise, or both."""

    game: GameReport

    @property
    def players(self) -> int:
        return self.game.spec.game.players

    @property
    def target(self) -> Fraction | None:
        target = self.game.spec.game.target
        return target.amount if target else None

    @cached_property
    def ticket(self) -> Fraction:
        """The config's ticket, or else the suggested one."""
        own = self.game.spec.game.ticket
        return own.amount if own else self.suggested_ticket or Fraction(0)

    @property
    def ticket_text(self) -> str:
        own = self.game.spec.game.ticket
        return self.game.format_price(own) if own else self.game.format_money(self.ticket)

    @cached_property
    def _prices(self) -> dict[str, Fraction]:
        return {label: price.amount for label, price in self.game.prices.items()}

    @cached_property
    def costs(self) -> DayCost:
        return day_cost(self.game.odds, self.players, self._prices)

    @cached_property
    def stock(self) -> dict[str, int]:
        """The prizes to bring: those in hand, or else enough of each for 95% of days."""
        return self.game.spec.stocks or {x: need.enough for x, need in self.game.supplies.items()}

    @property
    def outlay(self) -> Fraction:
        """The price of the prizes to bring."""
        return sum((self.stock[x] * price for x, price in self._prices.items()), Fraction(0))

    @property
    def break_even(self) -> Fraction:
        """The ticket at which the expected profit is 0."""
        return self.game.cost / self.players

    @property
    def takings(self) -> Fraction:
        return self.players * self.ticket

    @property
    def profit(self) -> Fraction:
        return self.takings - self.game.cost

    @property
    def bad_day(self) -> Fraction:
        """The greatest profit that at least 95% of days reach."""
        return self.takings - self.costs.bad_day

    @property
    def tickets_to_repay(self) -> int | None:
        """How many tickets pay for the outlay. None if they are free."""
        return math.ceil(self.outlay / self.ticket) if self.ticket else None

    @cached_property
    def suggested_ticket(self) -> Fraction | None:
        """A round price that raises the sum on 95% of days, even if no prize can be returned."""
        if self.target is None:
            return None
        least = (self.target + max(self.outlay, self.costs.bad_day)) / self.players
        # Two significant figures are enough for a price.
        second_figure = Fraction(10) ** (math.floor(math.log10(least or 1)) - 1)
        step = max(second_figure, _SMALLEST_COIN * self.game.notation.unit)
        return math.ceil(least / step) * step

    @property
    def ticket_for_average_day(self) -> Fraction:
        """The ticket at which the expected profit is the sum to raise."""
        return self.break_even + (self.target or Fraction(0)) / self.players

    @property
    def chance_of_target(self) -> float | None:
        return None if self.target is None else self.costs.chance_within(self.takings - self.target)

    @property
    def chance_all_last(self) -> float:
        return round(all_last(self.game.odds, self.players, self.stock), 9)

    def chance_to_last(self, label: str) -> float:
        return round(leftover(self.game.odds, self.players, label, self.stock[label]).lasts, 9)

    @cached_property
    def break_even_one_short(self) -> Fraction | None:
        """The most that a game can cost with one prize gone. None if the prizes are very many."""
        if len(self.game.prizes) > _MOST_PRIZES_COSTED:
            return None
        return max(filter(None, map(self.break_even_without, self.game.prizes)), default=None)

    def break_even_without(self, label: str) -> Fraction | None:
        """Return what a game costs once a prize is a free spin. None if it would never end."""
        odds = self.game.odds
        wedges = [
            replace(wedge, effect="free-spin", twice=False) if wedge.label == label else wedge
            for wedge in odds.wedges
        ]
        if all(wedge.effect == "free-spin" for wedge in wedges):
            return None
        won = Odds(wedges, odds.turns, odds.prize_ends_game).expected
        return sum((mean * self._prices.get(x, 0) for x, mean in won.items()), Fraction(0))

    def format_least(self, price: Fraction) -> str:
        """Write a price, rounded up so that it is still enough."""
        unit = self.game.notation.unit
        return self.game.format_money(math.ceil(price / unit) * unit)

    def format_profit(self, profit: Fraction) -> str:
        """Write a profit to stand by itself, outside any sentence."""
        amount = self.game.format_money(abs(profit))
        return _("a loss of {amount}", amount=amount) if profit < 0 else amount

    @property
    def data(self) -> dict[str, Any]:
        """The key `stall` of `report.json`."""
        return {
            "break_even": self.break_even,
            "outlay": self.outlay,
            "bad_day": self.bad_day,
            "ticket": self.ticket,
            "suggested_ticket": self.suggested_ticket,
            "chance_of_target": self.chance_of_target,
        }

    @property
    def advice(self) -> str:
        """What to charge, if there is a sum to raise."""
        if self.target is None or self.suggested_ticket is None:
            return ""
        target, ticket = map(self.game.format_money, (self.target, self.suggested_ticket))
        return _(
            "To raise {target} on 95% of days, charge {ticket} for a ticket.",
            target=target,
            ticket=ticket,
        )

    @property
    def summary(self) -> list[str]:
        money, turns = self.game.format_money, self.game.odds.turns
        lines = [self.advice] if self.advice else []
        if not self.outlay:  # with no prices, every day makes the same
            offer = ngettext(
                "A ticket at {ticket} buys {count} turn.",
                "A ticket at {ticket} buys {count} turns.",
                turns,
                ticket=self.ticket_text,
            )
            return [*lines, offer]
        offer = ngettext(
            "A ticket at {ticket} buys {count} turn, and one at {least} breaks even.",
            "A ticket at {ticket} buys {count} turns, and one at {least} breaks even.",
            turns,
            ticket=self.ticket_text,
            least=self.format_least(self.break_even),
        )
        outlay = _("The prizes to bring cost {amount} in all.", amount=money(self.outlay))
        return [*lines, offer, outlay, self._bad_day_line]

    @property
    def _bad_day_line(self) -> str:
        amount = self.game.format_money(abs(self.bad_day))
        if self.bad_day < 0:
            return _(
                "A bad day makes a loss of {amount}, and 95% of days do that well or better.",
                amount=amount,
            )
        return _("A bad day makes {amount}, and 95% of days do that well or better.", amount=amount)
