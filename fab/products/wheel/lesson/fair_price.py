"""The homework's third level: the prizes to expect, and a fair price."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from fab.core.wording import _, ngettext
from fab.inputs.config.money import Notation
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.lesson.questions import (
    Answer,
    Question,
    format_decimal,
    format_exact,
    list_mistakes,
)
from fab.products.wheel.lesson.spinner import Spinner
from fab.products.wheel.lesson.tree import add_paths

# What prizes are worth where the design does not say, in the order in which they are listed.
_MADE_UP_VALUES = (2, 5, 1, 4, 3, 6)
_MARK_UP = Fraction(5, 4)


@dataclass(frozen=True)
class FairPrice:
    """The questions on a stall at which this many `games` are played."""

    game: GameReport
    spinner: Spinner
    games: int

    @cached_property
    def has_own_prices(self) -> bool:
        prices, prizes = self.game.prices, self.spinner.prizes
        all_priced = all(len(r.labels) == 1 and r.labels[0] in prices for r in prizes)
        return all_priced and any(self.game.notation.round(x.amount) for x in prices.values())

    @property
    def notation(self) -> Notation:
        return self.game.notation if self.has_own_prices else Notation()

    @cached_property
    def values(self) -> dict[str, Fraction]:
        """What each prize is worth, exactly as the sheet shows it."""
        prizes = self.spinner.prizes
        if self.has_own_prices:
            prices = self.game.prices
            return {r.name: self.notation.round(prices[r.labels[0]].amount) for r in prizes}
        values = list(_MADE_UP_VALUES[: len(prizes)])
        if stocks := self.game.spec.stocks:
            prizes = sorted(prizes, key=lambda result: -stocks.get(result.labels[0], 0))
            values.sort()
        return {result.name: Fraction(value) for result, value in zip(prizes, values, strict=True)}

    @cached_property
    def fair(self) -> Fraction:
        """The expected value of a game's prizes."""
        won = self.spinner.odds.expected
        return sum((won[name] * value for name, value in self.values.items()), Fraction(0))

    @cached_property
    def ticket(self) -> Fraction:
        """The design's ticket if it goes with the prices, or else a round one that pays."""
        if self.has_own_prices and self.game.stall:
            return self.notation.round(self.game.stall.ticket)
        step = 10 * self.notation.unit if self.has_own_prices else Fraction(1)
        return step * math.ceil(_MARK_UP * self.fair / step)

    def format_value(self, amount: Fraction) -> str:
        """Write a prize's value, or the ticket."""
        if self.has_own_prices:
            return self.format_money(amount)
        return ngettext("{count} token", "{count} tokens", int(amount))

    def format_money(self, amount: Fraction) -> str:
        rounded = self.notation.round(amount)
        text = "−" * (rounded < 0) + self.notation.format(abs(amount))
        if self.has_own_prices:
            return text
        # A decimal takes the form of 0 if it is under 2, which in French is the singular.
        count = 0 if abs(rounded) < 2 else 2
        return ngettext("{amount} token", "{amount} tokens", count, amount=text)

    @property
    def questions(self) -> list[Question]:
        last = self._spins() if self.spinner.longest_game > 1 else self._three_games()
        return [self._per_game(), self._per_day(), self._fair_price(), self._profit(), last]

    def _per_game(self) -> Question:
        spinner = self.spinner
        if not spinner.plays_on:
            answers = [
                add_paths(
                    spinner, [path for path in spinner.paths if r.name in path.prizes], r.name
                )
                for r in spinner.prizes
            ]
            return Question(_("For each prize, find the probability that a game wins it."), answers)
        played = sum(spinner.odds.reach, Fraction(0))
        answers = []
        for name, mean in spinner.odds.expected.items():
            working = _(
                "{turns} turns played × {chance}", turns=str(played), chance=str(mean / played)
            )
            answers.append(Answer(format_exact(mean), working, name))
        name = spinner.prizes[0].name
        cause = _("For “{name}”, the pupil gives the probability of at least one.", name=name)
        mistakes = list_mistakes(spinner.odds.expected[name], {cause: spinner.odds.prizes[name]})
        text = _("For each prize, find the expected number that one game wins.")
        return Question(text, answers, mistakes)

    def _per_day(self) -> Question:
        odds, games, name = self.spinner.odds, self.games, self.spinner.prizes[0].name
        answers = [
            Answer(format_decimal(games * mean), f"{games} × {mean}", name)
            for name, mean in odds.expected.items()
        ]
        cause = _("For “{name}”, the pupil uses the probability on one spin.", name=name)
        wrong = {cause: games * odds.per_spin[name]}
        return Question(
            _(
                "The stall has {games:,} games in a day. For each prize, find the expected number "
                "won in the day. It need not be a whole number.",
                games=games,
            ),
            answers,
            list_mistakes(games * odds.expected[name], wrong, format_decimal),
        )

    def _fair_price(self) -> Question:
        odds, values = self.spinner.odds, self.values
        terms = (f"{mean} × {self.format_value(values[x])}" for x, mean in odds.expected.items())
        one_spin = sum((odds.per_spin[x] * value for x, value in values.items()), Fraction(0))
        causes = {
            _("The pupil averages the prizes’ values, with no probabilities."): (
                sum(values.values(), Fraction(0)) / len(values)
            ),
            _("The pupil uses the probabilities on one spin."): one_spin,
        }
        return Question(
            _(
                "The fair price of a game is the expected value of the prizes that it wins. Find "
                "it."
            ),
            [Answer(self.format_money(self.fair), " + ".join(terms))],
            list_mistakes(self.fair, causes, self.format_money),
        )

    def _profit(self) -> Question:
        ticket, takings = self.format_value(self.ticket), self.games * self.ticket
        profit = takings - self.games * self.fair
        working = _(
            "{games} × ({ticket} − the fair price, not rounded)", games=self.games, ticket=ticket
        )
        causes = {
            _("The pupil forgets to pay for the prizes."): takings,
            _("The pupil rounds the fair price first."): (
                takings - self.games * self.notation.round(self.fair)
            ),
        }
        return Question(
            _(
                "The stall charges {ticket} for a game, and pays the value of each prize that is "
                "won. Find its expected profit from {games:,} games. A loss is negative.",
                ticket=ticket,
                games=self.games,
            ),
            [Answer(self.format_money(profit), working)],
            list_mistakes(profit, causes, self.format_money),
        )

    def _spins(self) -> Question:
        odds = self.spinner.odds
        terms = (f"{spins} × {chance}" for spins, chance in odds.spins.items())
        lengths = Fraction(sum(map(int, odds.spins)), len(odds.spins))
        return Question(
            _("Find the expected number of spins in one game."),
            [Answer(format_exact(odds.mean_spins), " + ".join(terms))],
            list_mistakes(
                odds.mean_spins, {_("The pupil averages the possible lengths of a game."): lengths}
            ),
        )

    def _three_games(self) -> Question:
        name = self.spinner.prizes[0].name
        chance = self.spinner.odds.prizes[name]
        right = 1 - (1 - chance) ** 3
        return Question(
            _(
                "You play three games. Find the probability that at least one of them wins "
                "“{name}”.",
                name=name,
            ),
            [Answer(format_exact(right), f"1 − ({1 - chance})³")],
            list_mistakes(right, {_("The pupil adds the three games’ probabilities."): 3 * chance}),
        )
