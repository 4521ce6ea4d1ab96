"""Builds `fab board`: the board's sheet, and the odds of the game on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import _
from fab.export.laser.job import lay_out
from fab.export.laser.parts import Part
from fab.export.laser.pictures import draw_parts
from fab.geometry.assembly import Slab
from fab.probability.dice.contest import EVEN, Contest, contest
from fab.probability.dice.die import format_die
from fab.probability.dice.gamblers_ruin import GamblersRuin, gamblers_ruin, odds_table
from fab.probability.dice.notation import is_notation
from fab.products.board.spec import BoardSpec
from fab.products.model import Model
from fab.render.charts import Axis, Series, chart
from fab.render.page import render, round_half_up
from fab.teaching.board.design import RULES
from fab.teaching.board.laser import board_parts
from fab.teaching.wording import fraction, with_percent

_CHART_STEPS = 100


@dataclass(frozen=True)
class BoardModel(Model):
    """A board, and the game on it.

    Attributes:
        rolls: The contest of the two players' dice, if any were given.
        chance: Player 1's chance to win a roll, with ties rerolled.
        parts: The board's lengths, and then the token.
    """

    spec: BoardSpec
    rolls: Contest | None
    chance: Fraction
    game: GamblersRuin
    parts: list[Part]

    @property
    def odds(self) -> Mapping[str, Fraction]:
        chances = {1: self.game.win, 2: 1 - self.game.win}
        return {_("Player {number} wins", number=n): chance for n, chance in chances.items()}

    @property
    def slabs(self) -> Sequence[Slab]:
        return [slab for part in self.parts for slab in part.slabs()]

    @property
    def odds_note(self) -> str:
        return _("The chance of winning the whole game.")

    @property
    def picture(self) -> Markup:
        return draw_parts(self.parts[:-1], _("The board"))


def design(spec: BoardSpec, progress: Progress) -> BoardModel:
    rolls = contest(*spec.dice.values()) if spec.dice else None
    chance = rolls.strength if rolls else EVEN if spec.chance is None else spec.chance
    parts = board_parts(spec.squares, spec)
    return BoardModel(spec, rolls, chance, gamblers_ruin(spec.squares, chance), parts)


def export(model: BoardModel, progress: Progress) -> Result:
    spec, rolls, game = model.spec, model.rolls, model.game
    job = lay_out(model.parts, spec, progress)
    lines = _summary(model)
    page = render(
        "products/board/report.html",
        title=_("A tug-of-war board of {squares} squares", squares=spec.squares),
        warnings=job.warnings,
        lines=lines,
        parts=model.parts,
        job=job,
        flat=draw_parts,
        rules=_(RULES),
        steps=spec.squares // 2,
        odds=odds_table(spec.squares),
        chart=_chart(spec.squares, model.chance, game),
    )
    data: dict[str, object] = {
        "squares": spec.squares,
        "chance": model.chance,
        "win": float(game.win),
        "expected_rolls": float(game.expected_rolls),
    }
    if rolls:
        data["tie"] = rolls.tie
        data["expected_rolls_with_ties"] = float(game.rolls_with_ties(rolls.tie))
    # A board has no slots, so the advice to measure the stock does not apply.
    summary = [*lines, *job.cutting]
    name = f"board-{spec.squares}{job.suffix}"
    return make_result(name, summary, page, data | job.data, job.files, job.warnings)


def _summary(model: BoardModel) -> list[str]:
    spec, rolls, game = model.spec, model.rolls, model.game
    odds = [
        _(
            "Player 1 wins a roll with chance {chance}, ties rerolled.",
            chance=with_percent(model.chance),
        ),
        _(
            "On {squares} squares player 1 wins the game with chance {first}, and player 2 with "
            "{second}.",
            squares=spec.squares,
            first=with_percent(game.win),
            second=with_percent(1 - game.win),
        ),
    ]
    length = round_half_up(game.expected_rolls, 2)
    if not (spec.dice and rolls):
        return [
            *odds,
            _("A game lasts {rolls:.2f} rolls on average, ties not counted.", rolls=length),
        ]
    first, second = (
        name if is_notation(name) else format_die(die) for name, die in spec.dice.items()
    )
    return [
        _(
            "Player 1 rolls {first} and player 2 rolls {second}: win {win}, tie {tie}, "
            "loss {loss}.",
            first=first,
            second=second,
            win=fraction(rolls.win),
            tie=fraction(rolls.tie),
            loss=fraction(rolls.loss),
        ),
        *odds,
        _(
            "A game lasts {rolls:.2f} rolls on average, ties not counted, and {with_ties:.2f} with "
            "tied rolls counted.",
            rolls=length,
            with_ties=round_half_up(game.rolls_with_ties(rolls.tie), 2),
        ),
    ]


def _chart(squares: int, chance: Fraction, game: GamblersRuin) -> Markup:
    chances = [Fraction(step, _CHART_STEPS) for step in range(_CHART_STEPS + 1)]
    wins = [float(gamblers_ruin(squares, each).win) for each in chances]
    series = [
        Series(list(map(float, chances)), wins, _("a game on {squares} squares", squares=squares)),
        Series([0, 1], [0, 1], _("a single roll"), "dashed"),
        Series([float(chance)], [float(game.win)], _("this game"), "points"),
    ]
    across = Axis(_("Player 1's chance to win a roll, ties rerolled"), percent=True, limits=(0, 1))
    up = Axis(_("Player 1's chance to win"), percent=True, limits=(0, 1))
    return chart(series, across, up, _("The chance of winning the game against that of one roll"))
