"""The game's part of a wheel's report: summary lines, `report.json` keys and page context."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fab.core import formats
from fab.core.problem import Problem
from fab.core.wording import N_, Remedy, _, ngettext, quote
from fab.inputs.config.money import Money, Notation, choose_notation
from fab.probability.wheel.odds import Odds
from fab.probability.wheel.prize_demand import (
    ENOUGH,
    Leftover,
    PrizeDemand,
    all_last,
    is_enough,
    leftover,
    prize_demands,
)
from fab.probability.wheel.sector_order import arrange, gaps_needed
from fab.probability.wheel.sectors import TURNS_USED, sum_weights, wedges_by_weight
from fab.probability.wheel.simulation import RunningTotal, running_tallies, simulate_games
from fab.products.wheel import messages
from fab.products.wheel.game import pictures
from fab.products.wheel.game.spec import GameSpec
from fab.products.wheel.stall.money import Stall
from fab.render.page import percent

LONGEST_FRACTION = 10**7
MOST_SUMMARY_ROWS = 36
MOST_NEEDS_SHOWN = 8
MOST_LABELS_NAMED = 5
WIDEST_SUMMARY_LABEL = 24
# The simulation plays up to this many games, or as many as take about this many spins.
SIMULATED_GAMES = 10_000
SIMULATED_SPINS = 100_000
FEWEST_SIMULATED_GAMES = 20

_POINTS_PLOTTED = 120
_EFFECTS = {
    "prize": N_("wins this prize"),
    "nothing": N_("nothing; uses the turn"),
    "spin-again": N_("uses the turn"),
    "free-spin": N_("uses no turn"),
    "lose-turn": N_("uses this turn and the next"),
}


def short_fraction(chance: Fraction) -> str:
    """Return the fraction as text, or nothing where it has too many digits to mean anything."""
    return str(chance) if chance.denominator <= LONGEST_FRACTION else ""


@dataclass(frozen=True)
class GameReport:
    """What a report says of the game. The macros in `odds.html` and `spinner.html` take one."""

    spec: GameSpec

    short_fraction = staticmethod(short_fraction)

    @cached_property
    def notation(self) -> Notation:
        return choose_notation(list(self.spec.amounts.values()))

    def format_money(self, amount: Fraction) -> str:
        """Write a sum in the way that the prices were typed."""
        return self.notation.format(amount)

    def format_price(self, price: Money) -> str:
        """Write a price or the ticket, which stays in pence or cents if it was typed so."""
        return price.typed if price.is_in_hundredths else self.format_money(price.amount)

    def effect(self, label: str) -> str:
        """Say what landing on a label does."""
        if label in self.odds.twice:
            return _("spin once more: land here again to win it")
        return _(_EFFECTS[self.odds.effects[label]])

    @cached_property
    def odds(self) -> Odds:
        return Odds(self.spec.wedges, self.spec.turns, self.spec.game.prize_ends_game)

    @cached_property
    def picker(self) -> bool:
        """Whether this wheel just picks a name or a chore, with no game and nothing to bring."""
        only_picks = self.odds.win == 1 and not self.spec.stocks
        return only_picks and not self.prices and "game" not in self.spec.model_fields_set

    @property
    def title(self) -> str:
        """The page's title: the config's own, or what kind of wheel this is."""
        if own := getattr(self.spec, "title", None):
            return str(own)
        if self.picker:
            return _("Name picker") if self.spec.picks_names else _("Picker wheel")
        return _("Prize wheel")

    @cached_property
    def colours(self) -> dict[str, str]:
        """Each label's colour, with the labels in the order of the config."""
        painted = {wedge.label: wedge.colour for wedge in reversed(self.spec.wedges)}
        return {sector.name: painted[sector.name] for sector in self.spec.entries} | painted

    @cached_property
    def prizes(self) -> dict[str, Fraction]:
        """The chance of each prize in a whole game, in the order of the config."""
        return {x: self.odds.prizes[x] for x in self.colours if x in self.odds.prizes}

    @property
    def prizes_note(self) -> str:
        if self.picker:
            return _("The chance of being picked.")
        return ngettext(
            "The chance of each prize in a game of {count} turn. The chance of no prize is {none}.",
            "The chance of each prize in a game of {count} turns. The chance of no prize is "
            "{none}.",
            self.spec.turns,
            none=percent(self.odds.none),
        )

    @property
    def sectors(self) -> list[tuple[str, Fraction]]:
        return [(wedge.label, wedge.share) for wedge in self.spec.wedges]

    @cached_property
    def prices(self) -> dict[str, Money]:
        priced = (s for s in self.spec.entries if s.applied_effect == "prize")
        return {sector.name: sector.price for sector in priced if sector.price is not None}

    @cached_property
    def supplies(self) -> dict[str, PrizeDemand]:
        """How many of each prize a day gives away."""
        found = prize_demands(self.odds, self.spec.game.players)
        return {label: found[label] for label in self.prizes}

    @cached_property
    def leftovers(self) -> dict[str, Leftover]:
        players, stocks = self.spec.game.players, self.spec.stocks
        return {x: leftover(self.odds, players, x, stock) for x, stock in stocks.items()}

    @cached_property
    def all_last(self) -> float | None:
        """The chance that no prize runs out, if the prizes have a stock."""
        stocks = self.spec.stocks
        return round(all_last(self.odds, self.spec.game.players, stocks), 9) if stocks else None

    @property
    def cost(self) -> Fraction:
        """The expected cost of a day's prizes."""
        costs = (self.supplies[x].expected * price.amount for x, price in self.prices.items())
        return sum(costs, Fraction(0))

    @cached_property
    def stall(self) -> Stall | None:
        """The stall's money, if there is a ticket or a sum to raise."""
        return Stall(self) if self.spec.game.ticket or self.spec.game.target else None

    @property
    def profit(self) -> Fraction | None:
        return self.stall.profit if self.stall else None

    @cached_property
    def tallies(self) -> list[RunningTotal]:
        """The simulation's running totals. There are none if free spins make games too long."""
        game = self.spec.game
        games = min(SIMULATED_GAMES, int(SIMULATED_SPINS / self.odds.mean_spins))
        if games < FEWEST_SIMULATED_GAMES:
            return []
        games = round(games, 1 - len(str(games)))
        steps = (step / _POINTS_PLOTTED for step in range(_POINTS_PLOTTED + 1))
        stops = sorted({round(10 * (games / 10) ** step) for step in steps})
        played = simulate_games(self.spec.wedges, self.spec.turns, game.prize_ends_game, game.seed)
        return running_tallies(played, stops)

    def convergence(self) -> Markup:
        return pictures.convergence(self.odds, self.colours, self.tallies)

    def diagram(self) -> Markup:
        return pictures.state_diagram(self.odds)

    def spins_chart(self) -> Markup:
        return pictures.spins_chart(self.odds)

    @property
    def spinner(self) -> dict[str, Any]:
        """The wheel and its rules, as `render/templates/spin-game.js` describes them."""
        labels, odds = list(self.colours), self.odds
        rows = self._picker_rows if self.picker else [(x, odds.per_spin[x]) for x in labels]
        return {
            "title": self.title,
            "labels": labels,
            "colours": list(self.colours.values()),
            "wedges": [
                [labels.index(w.label), float(w.start), float(w.share)] for w in self.spec.wedges
            ],
            "rows": [[labels.index(x), float(share), percent(share)] for x, share in rows],
            "turnsUsed": [TURNS_USED[odds.effects[label]] for label in labels],
            "isPrize": [label in self.prizes for label in labels],
            "twice": [label in odds.twice for label in labels],
            "turns": None if self.picker else odds.turns,
            "prizeEndsGame": odds.prize_ends_game,
            "gameChances": [percent(chance) for chance in (*self.prizes.values(), odds.none)],
            "picksNames": self.spec.picks_names,
        }

    @property
    def _picker_rows(self) -> list[tuple[str, Fraction]]:
        """Each entry's chance in one spin, so that two pupils with one name are told apart."""
        per_spin, entries = self.odds.per_spin, self.spec.entries
        widths = dict.fromkeys(per_spin, Fraction(0))
        for entry in entries:
            widths[entry.name] += entry.count * entry.weight
        listed = [(e.name, per_spin[e.name] * e.count * e.weight / widths[e.name]) for e in entries]
        return listed + [(label, per_spin[label]) for label in widths if not widths[label]]

    @property
    def warnings(self) -> list[Problem]:
        spec = self.spec
        found = list(spec.name_list.warnings)
        claimed, others = sum_weights(spec.entries)
        if claimed != 1 and not others:
            found.append(messages.PERCENTAGES_SCALED(percent=float(100 * claimed)))
        elif claimed >= 1 and others:
            found.append(messages.PERCENTAGES_AS_WEIGHTS(percent=float(100 * claimed)))
        if spec.stocks and "players" not in spec.game.model_fields_set:
            found.append(messages.PLAYERS_ASSUMED(players=spec.game.players))
        if self.all_last is not None and not is_enough(self.all_last):
            remedy = Remedy("game.all-last", "yes")
            found.append(messages.MAY_NOT_ALL_LAST(chance=percent(self.all_last, 2), remedy=remedy))
        if self.stall and spec.turns > 1 and "turns" not in spec.game.model_fields_set:
            remedies = [Remedy("game.turns", str(turns)) for turns in (1, spec.turns)]
            found.append(messages.TURNS_ASSUMED(turns=spec.turns, remedies=remedies))
        unpriced = [label for label in self.prizes if label not in self.prices]
        if unpriced and (self.prices or self.profit is not None):
            named, more = unpriced[:MOST_LABELS_NAMED], len(unpriced[MOST_LABELS_NAMED:])
            message = messages.NO_PRICE_FOR_MANY if more else messages.NO_PRICE
            found.append(message(labels=named, more=more))
        return found

    @property
    def data(self) -> dict[str, Any]:
        """The game's keys of `report.json`."""
        odds = self.odds
        paths = [{"path": p.labels, "chance": p.chance} for p in odds.paths or ()] or None
        bring: dict[str, dict[str, Any]] = {
            label: {"expected": need.expected, "stock": need.enough}
            for label, need in self.supplies.items()
        }
        for label, left in self.leftovers.items():
            bring[label]["left_over"] = round(left.mean, 2)
        return {
            "sectors": [{"label": w.label, "degrees": w.degrees} for w in self.spec.wedges],
            "odds": {
                "prizes": self.prizes,
                "none": odds.none,
                "spins": odds.spins,
                "outcomes": odds.outcomes,
                "mean_spins": odds.mean_spins,
                "paths": paths,
                "two_stage": list(odds.twice),
            },
            "bring": bring,
            "all_last": self.all_last,
            "profit": self.profit,
            "stall": self.stall and self.stall.data,
        }

    @property
    def summary(self) -> list[str]:
        return [*self.spec.name_list.summary, *self.notes, *self._chances]

    @property
    def notes(self) -> list[str]:
        """Sentences on what fab has done to the sectors that were listed."""
        spec = self.spec
        if spec.stocks:
            return [
                _(
                    "{label} takes two stages: land on it, then land on it again with one more "
                    "spin.",
                    label=label,
                )
                for label in self.odds.twice
            ]
        if not (pegs := spec.pegs.count):
            return []
        spare = pegs % gaps_needed(arrange(wedges_by_weight(spec.entries), spec.order))
        if not spare:
            return []
        return [
            ngettext(
                "Of the {pegs} gaps between pegs, {count} is a free spin, which keeps the odds "
                "exact.",
                "Of the {pegs} gaps between pegs, {count} are free spins, which keeps the odds "
                "exact.",
                spare,
                pegs=pegs,
            )
        ]

    @property
    def rules(self) -> list[str]:
        """Sentences on the rules that a player cannot tell from the face."""
        if self.picker:
            return []
        odds = self.odds
        if odds.prize_ends_game and odds.turns > 1:
            found = [_("A player has {turns} turns, and a prize ends the game.", turns=odds.turns)]
        else:
            found = [
                ngettext("A player has {count} turn.", "A player has {count} turns.", odds.turns)
            ]
        if odds.twice:
            labels = _quoted_list(list(odds.twice))
            found.append(_("{labels}: land on it twice in a row to win it.", labels=labels))
        return found

    @property
    def _chances(self) -> list[str]:
        if self.picker:
            return [_("The chance of being picked:"), *self._rows(list(self.prizes.items()))]
        odds = self.odds
        if odds.prize_ends_game:
            heading = ngettext(
                "The chance of each prize, in a game of {count} turn:",
                "The chance of each prize, in a game of {count} turns:",
                odds.turns,
            )
        else:
            heading = ngettext(
                "The chance of each prize at least once, in a game of {count} turn:",
                "The chance of each prize at least once, in a game of {count} turns:",
                odds.turns,
            )
        mean = float(odds.mean_spins)
        return [
            heading,
            *self._rows(list(self.prizes.items()), (_("no prize"), odds.none)),
            _("{outcomes}; {mean:,.2f} spins on average.", outcomes=self.outcomes, mean=mean),
            *(self._stock_lines if self.leftovers else self._bring_lines),
            *(self.stall.summary if self.stall else ()),
            *self._money_lines,
        ]

    @property
    def _stock_lines(self) -> list[str]:
        left = [
            _("{left:,.0f} of {stock:,} x {label}", left=self.leftovers[x].mean, stock=n, label=x)
            for x, n in self.spec.stocks.items()
        ]
        lines = [
            ngettext(
                "For {count:,} player, each prize lasts on {enough:.0%} of days or more. Left over "
                "on average: {left}.",
                "For {count:,} players, each prize lasts on {enough:.0%} of days or more. Left "
                "over on average: {left}.",
                self.spec.game.players,
                enough=ENOUGH,
                left=_short_list(left),
            )
        ]
        if self.all_last is not None and len(left) > 1:
            share = percent(self.all_last)
            lines.append(_("All the prizes last together on {share} of days.", share=share))
        return lines

    @property
    def _bring_lines(self) -> list[str]:
        needs = [f"{formats.number(need.enough, ',')} x {x}" for x, need in self.supplies.items()]
        if not needs:
            return []
        return [
            ngettext(
                "For {count:,} player, bring {needs}: each lasts on {enough:.0%} of days.",
                "For {count:,} players, bring {needs}: each lasts on {enough:.0%} of days.",
                self.spec.game.players,
                needs=_short_list(needs),
                enough=ENOUGH,
            )
        ]

    @property
    def _money_lines(self) -> list[str]:
        if self.profit is None:
            cost = _("Expected cost of the prizes: {amount}", amount=self.format_money(self.cost))
            return [_close(cost)] if self.prices else []
        amount = self.format_money(abs(self.profit))
        if self.profit < 0:
            return [_close(_("Expected loss: {amount}", amount=amount))]
        return [_close(_("Expected profit: {amount}", amount=amount))]

    @property
    def outcomes(self) -> str:
        """How many ways a game can go, in words."""
        count = self.odds.outcomes
        if count is None:
            return _("Free spins allow endlessly many outcomes")
        if count < 10**12:
            return ngettext("{count:,} outcome", "{count:,} outcomes", count)
        rounded = formats.number(count, ".1e").replace("e+", " x 10^")
        return _("About {number} outcomes", number=rounded)

    def _rows(self, chances: list[tuple[str, Fraction]], *last: tuple[str, Fraction]) -> list[str]:
        """Return the summary's table of chances, cut short if it is long, and then the `last`."""
        shown = [*chances[:MOST_SUMMARY_ROWS], *last]
        width = min(max(len(row[0]) for row in shown), WIDEST_SUMMARY_LABEL)
        figures = len(percent(1))
        rows = [
            f"  {label:<{width}}  {percent(chance):>{figures}}  {short_fraction(chance)}".rstrip()
            for label, chance in shown
        ]
        if more := len(chances[MOST_SUMMARY_ROWS:]):
            rows.insert(MOST_SUMMARY_ROWS, "  " + _("and {more} more, in the report", more=more))
        return rows


def _close(sentence: str) -> str:
    """Add a full stop, unless a sign such as `kr.` has brought one."""
    return sentence.removesuffix(".") + "."


def _short_list(needs: list[str]) -> str:
    """Return a list in words, cut short if it is long."""
    shown = ", ".join(needs[:MOST_NEEDS_SHOWN])
    return _("{prizes} and more", prizes=shown) if len(needs) > MOST_NEEDS_SHOWN else shown


def _quoted_list(labels: list[str]) -> str:
    """Return the first few labels in quotes, and how many more there are."""
    shown, more = ", ".join(map(quote, labels[:MOST_LABELS_NAMED])), labels[MOST_LABELS_NAMED:]
    return _("{prizes} and {more} more", prizes=shown, more=len(more)) if more else shown
