"""Draws the game's state diagram, its charts, and the balance test."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from markupsafe import Markup

from fab.core.wording import _, pgettext
from fab.probability.wheel.odds import Odds
from fab.probability.wheel.simulation import RunningTotal
from fab.render.charts import Axis, Series, chart
from fab.render.colours import GREY, INK, PALETTE, rgb, tint
from fab.render.figure import element, svg
from fab.render.page import percent

MOST_COLUMNS = 6
_LEAST_SPAN = 0.02
MOST_CURVES = 5

_PITCH = 170
_HALF_WIDTH, _HALF_HEIGHT = 46, 23
_ROW = 112
_FONT = 13
# A longer name is set smaller, to stay in its box.
_LETTERS_IN_A_BOX = 13
# A second stage has a row of its own, between the columns.
_TWO_STAGE_PITCH = 250
_LONGEST_DENOMINATOR = 10_000
_TURN, _LOSE, _PRIZE, _FREE = (PALETTE[index] for index in (0, 5, 2, 3))


def _shown(chance: Fraction) -> str:
    return str(chance) if chance.denominator <= _LONGEST_DENOMINATOR else percent(chance)


def _text(words: str, x: float, y: float, **more: object) -> Markup:
    return element("text", words, x=x, y=y, dy=".35em", text_anchor="middle", **more)


def _state(x: float, y: float, name: str, chance: Fraction | None, colour: str) -> Markup:
    corner = {"x": x - _HALF_WIDTH, "y": y - _HALF_HEIGHT, "rx": 9}
    size = {"width": 2 * _HALF_WIDTH, "height": 2 * _HALF_HEIGHT}
    box = element("rect", **corner, **size, fill=tint(colour, 0.18), stroke=colour)
    font = _FONT * _LETTERS_IN_A_BOX / len(name) if len(name) > _LETTERS_IN_A_BOX else None
    if chance is None:
        return box + _text(name, x, y, font_size=font)
    heading = _text(name, x, y - 9, font_weight="bold", font_size=font)
    return box + heading + _text(_shown(chance), x, y + 9)


def _arrow(path: str, colour: str, words: str, x: float, y: float) -> Markup:
    line = element(
        "path", d=path, fill="none", stroke=colour, stroke_width=1.8, marker_end="url(#game-arrow)"
    )
    return line + _text(words, x, y, font_size=12)


def _spacing(odds: Odds) -> tuple[int, int]:
    """Return the distance from one column to the next, and from the turns down to the prizes."""
    return (_TWO_STAGE_PITCH, 2 * _ROW) if odds.twice else (_PITCH, _ROW)


def state_diagram(odds: Odds) -> Markup:
    """Draw a column for each turn. All turns are alike, so a long game shows only its ends."""
    pitch, prize_row = _spacing(odds)
    turns: list[int | None] = list(range(odds.turns))
    if odds.turns > MOST_COLUMNS:
        turns = [0, 1, 2, None, odds.turns - 1]
    head = element("path", d="M0 0L6 3L0 6z", fill=INK)
    size = {"markerWidth": 6, "markerHeight": 6, "refX": 6, "refY": 3, "orient": "auto"}
    marks = [element("marker", head, id="game-arrow", **size)]
    for column, turn in enumerate(turns):
        if turn is None:
            between = _("Turns 4 to {last}", last=odds.turns - 1)
            marks.append(_state(column * pitch, 0, between, None, GREY))
            onward = f"M{column * pitch + _HALF_WIDTH} 0h{pitch - 2 * _HALF_WIDTH}"
            marks.append(_arrow(onward, GREY, "…", (column + 0.5) * pitch, -11))
        else:
            marks += _column(odds, turn, column * pitch)
    ends = odds.prize_ends_game
    name, chance = (_("No prize"), odds.none) if ends else (_("Game over"), None)
    marks.append(_state(len(turns) * pitch, 0, name, chance, GREY))
    left = -_HALF_WIDTH - (56 if odds.free else 4)
    top = -100 if odds.skip and odds.turns > 1 else -_HALF_HEIGHT - 8
    bottom = prize_row + _HALF_HEIGHT + 4
    box = (left, top, len(turns) * pitch + _HALF_WIDTH + 4 - left, bottom - top)
    return svg(marks, box, _("The game's state diagram"), width=box[2], font_size=_FONT, fill=INK)


def _beside(path: str, colour: str, chance: Fraction, x: float, y: float) -> Markup:
    """Draw an arrow whose chance is written to the right of this point."""
    return _arrow(path, colour, _shown(chance), x + 7 + 3.5 * len(_shown(chance)), y)


def _column(odds: Odds, turn: int, x: int) -> list[Markup]:
    pitch, prize_row = _spacing(odds)
    marks = [_state(x, 0, _("Turn {number}", number=turn + 1), odds.reach[turn], _TURN)]
    right, following = x + _HALF_WIDTH, x + pitch - _HALF_WIDTH
    last = turn == odds.turns - 1
    lose = odds.share("lose-turn")
    if plain := odds.share("nothing", "spin-again") + (lose if last else 0):
        marks.append(_arrow(f"M{right} 0H{following}", _TURN, _shown(plain), x + pitch / 2, -11))
    if lose and not last:
        path = f"M{x + 18} {-_HALF_HEIGHT}q{pitch - 18} -104 {2 * pitch - 36} 0"
        words = _("lose a turn: {chance}", chance=_shown(lose))
        marks.append(_arrow(path, _LOSE, words, x + pitch, -86))
    if odds.free:
        path = f"M{x - 22} {_HALF_HEIGHT}c0 34 -58 22 -24 -7"
        marks.append(_arrow(path, _FREE, _("free: {chance}", chance=_shown(odds.free)), x - 52, 55))
    if at_once := odds.share("prize") - odds.second * (1 - odds.free):
        path = f"M{x} {_HALF_HEIGHT}V{prize_row - _HALF_HEIGHT}"
        marks.append(_beside(path, _PRIZE, at_once, x, prize_row / 2))
    if odds.twice:
        marks += _second_stage(odds, turn, x)
    if odds.win:
        marks.append(_state(x, prize_row, _("A prize"), odds.reach[turn] * odds.win, _PRIZE))
    if odds.win and not odds.prize_ends_game:
        up = x + pitch - 14
        path = f"M{right} {prize_row}C{up} {prize_row} {up} {prize_row - 32} {up} {_HALF_HEIGHT}"
        marks.append(_arrow(path, _PRIZE, _("play on"), right + 30, prize_row + 11))
    return marks


def _second_stage(odds: Odds, turn: int, x: int) -> list[Markup]:
    middle = x + 105
    top, bottom = _ROW - _HALF_HEIGHT, _ROW + _HALF_HEIGHT
    reached = f"M{x + 30} {_HALF_HEIGHT}L{middle - 25} {top}"
    won = f"M{middle - 25} {bottom}L{x + 30} {2 * _ROW - _HALF_HEIGHT}"
    missed = f"M{middle + 10} {top}Q{middle + 20} 10 {x + _TWO_STAGE_PITCH - _HALF_WIDTH} 10"
    return [
        _state(
            middle,
            _ROW,
            pgettext("in a small box", "Second spin"),
            odds.reach[turn] * odds.second,
            _FREE,
        ),
        _beside(reached, _FREE, odds.second * (1 - odds.free), x + 50, 46),
        _beside(won, _PRIZE, odds.second_wins, x + 58, _ROW + 58),
        _beside(missed, _TURN, 1 - odds.second_wins, middle + 14, 76),
    ]


def spins_chart(odds: Odds) -> Markup:
    """Chart the chance of each number of spins in a game."""
    exact = {int(count): float(p) for count, p in odds.spins.items() if count.isdigit()}
    bars = Series(list(exact), list(exact.values()), style="bars")
    across, up = Axis(_("Spins in a game"), whole=True), Axis(_("Chance"), percent=True)
    return chart([bars], across, up, _("The chance of each number of spins"), height=220)


def convergence(odds: Odds, paints: Mapping[str, str], tallies: Sequence[RunningTotal]) -> Markup:
    """Chart the simulated share of the likeliest results, with the exact chances dashed."""
    games = [tally.games for tally in tallies]
    prizes = {label: odds.prizes[label] for label in paints if label in odds.prizes}
    likeliest = sorted(prizes, key=lambda label: -prizes[label])[:MOST_CURVES]
    # A curve is a darker shade of its sector, unless that would leave two alike.
    shades = ["#" + bytes(int(0.8 * c) for c in rgb(paints[x])).hex() for x in likeliest]
    colours = shades if len(set(shades)) == len(shades) else PALETTE
    curves = [
        (label, prizes[label], [tally.winners[label] for tally in tallies], colour)
        for label, colour in zip(likeliest, colours, strict=False)
    ]
    if odds.none:
        curves.append((_("no prize"), odds.none, [tally.none for tally in tallies], INK))
    series = []
    for name, exact, counts, colour in curves:
        seen = [count / played for count, played in zip(counts, games, strict=True)]
        series.append(Series(games, seen, name, colour=colour))
        series.append(Series([games[0], games[-1]], [float(exact)] * 2, "", "dashed", colour))
    shown = np.concatenate([each.y for each in series])
    low, high = float(shown.min()), float(shown.max())
    # Where every game ends alike, an axis that fitted the curves would blow up a millionth.
    limits = (max(0, low - _LEAST_SPAN), min(1, high + _LEAST_SPAN))
    up = Axis(
        _("Share of games"), percent=True, limits=limits if high - low < _LEAST_SPAN else None
    )
    across = Axis(_("Simulated games"), log=True)
    return chart(series, across, up, _("Simulated shares settling on the exact odds"))


def balance_test() -> Markup:
    """Draw a peg at the top, and paper strips over a peg on the right and then on the left."""
    radius, peg, apart = 70, 60, 230
    marks = []
    for x, side, words in ((0, 1, _("Count on the right")), (apart, -1, _("Then on the left"))):
        marks.append(element("circle", cx=x, cy=0, r=radius, fill="#f1dfc3", stroke=INK))
        marks.append(element("circle", cx=x, cy=0, r=7, fill=GREY))
        for x_way, y_way in ((0, 1), (1, 0), (-1, 0)):
            marks.append(element("circle", cx=x + peg * x_way, cy=peg * y_way, r=4, fill=GREY))
        at = x + side * peg
        for half in (11, 8, 5):
            fold = f"M{at - half - 3} 42L{at - half} 0a{half} {half} 0 0 1 {2 * half} 0l3 42"
            marks.append(element("path", d=fold, fill="none", stroke=_TURN, stroke_width=1.4))
        marks.append(element("circle", cx=x, cy=-peg, r=4.5, fill=_LOSE))
        marks.append(_text(words, x, radius + 16))
    box = (-radius - 10, -radius - 4, apart + 2 * radius + 20, 2 * radius + 32)
    title = _("Paper strips hung over a peg on each side of the wheel")
    return svg(marks, box, title, width=box[2], font_size=_FONT, fill=INK)
