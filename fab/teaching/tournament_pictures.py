"""Draws which die beats which: as a directed graph for a few dice, and as a matrix for many."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np
from markupsafe import Markup

from fab.core.wording import _
from fab.probability.dice.die import AnyDie, format_die
from fab.probability.dice.tournament import Tournament
from fab.render.colours import INK, PALETTE, rgb, text_colour_on
from fab.render.figure import element, svg
from fab.render.page import percent
from fab.teaching.contest_pictures import Player, svg_text
from fab.teaching.wording import shorten

MOST_LABELLED = 6
CYCLE_COLOUR = PALETTE[5]
WIN_COLOUR, LOSS_COLOUR = PALETTE[:2]

_LONGEST_CAPTION = 24
# A fraction with a larger denominator would run into its neighbours.
_LONGEST_LABEL = 200
_MATRIX_PIXELS = 600


def draw_graph(
    tournament: Tournament[AnyDie], players: Mapping[int, Player], cycle: Sequence[int]
) -> Markup:
    """Draw the players in a circle, with an arrow from each winner. `cycle` is drawn bold."""
    few = len(players) <= MOST_LABELLED
    radius, dot = (125, 17) if few else (max(170, 9 * len(players)), 7)
    turn = {die: math.tau * i / len(players) - math.pi / 2 for i, die in enumerate(players)}
    if len(players) == 2:
        turn, radius = dict(zip(players, (math.pi, 0), strict=True)), 70
    at = {die: complex(math.cos(angle), math.sin(angle)) * radius for die, angle in turn.items()}
    bold = set(zip(cycle, [*cycle[1:], *cycle[:1]], strict=True))
    arrows = sorted(
        (p for p in permutations(players, 2) if tournament.beats[p]), key=bold.__contains__
    )
    marks, chances = [], []
    for winner, loser in arrows:
        strong = (winner, loser) in bold
        colour = CYCLE_COLOUR if strong else "#6d757e" if few else "#b4bac1"
        marks += _draw_arrow(
            at[winner], at[loser], dot, colour, 3 if strong else 1.4 if few else 0.7
        )
        if few or (strong and len(cycle) <= MOST_LABELLED):
            spot = at[winner] + (0.5 if strong or len(players) <= 3 else 0.26) * (
                at[loser] - at[winner]
            )
            halo = {"stroke": "#fff", "stroke_width": 6, "paint_order": "stroke"}
            exact = tournament.contest(winner, loser).strength
            chance = exact if exact.denominator <= _LONGEST_LABEL else percent(exact)
            chances.append(
                svg_text(chance, spot.real, spot.imag, "middle", font_weight="bold", **halo)
            )
    longest = 0
    for die, player in players.items():
        lines = list(dict.fromkeys([player.name, format_die(player.faces)]))[: 2 if few else 1]
        lines = [shorten(line, _LONGEST_CAPTION) for line in lines]
        marks += _draw_node(at[die], dot, player, lines)
        longest = max(longest, *map(len, lines))
    top, bottom = (pick(spot.imag for spot in at.values()) for pick in (min, max))
    side, margin = radius + dot + 14 + 7.5 * longest, dot + 44
    box = (-side, top - margin, 2 * side, bottom - top + 2 * margin)
    return svg(marks + chances, box, _("Who beats whom"), width=box[2], font_size=13, fill=INK)


def _draw_arrow(
    start: complex, end: complex, dot: float, colour: str, width: float
) -> list[Markup]:
    along = (end - start) / abs(end - start)
    tip = end - along * (dot + (2 if width > 1 else 14))
    base = tip - along * (7 + 2.5 * width)
    wing = along * 1j * (2 + 1.3 * width)
    head = " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in (tip, base + wing, base - wing))
    line = f"M{start.real:.1f} {start.imag:.1f}L{base.real:.1f} {base.imag:.1f}"
    return [
        element("path", d=line, stroke=colour, stroke_width=width),
        element("polygon", points=head, fill=colour),
    ]


def _draw_node(at: complex, dot: float, player: Player, lines: list[str]) -> list[Markup]:
    out = at / abs(at)
    marks = [element("circle", cx=at.real, cy=at.imag, r=dot, fill=player.colour, stroke="#0005")]
    if len(lines) > 1 and player.name[:1].isalpha():
        initial = player.name[:1].upper()
        marks.append(svg_text(initial, at.real, at.imag, fill=text_colour_on(player.colour)))
    anchor = "middle" if abs(out.real) < 0.05 else "start" if out.real > 0 else "end"
    spot = at + out * (dot + 7)
    y = spot.imag + 8 * len(lines) * out.imag**3 - 8 * (len(lines) - 1)
    for index, line in enumerate(lines):
        weight = "bold" if index < len(lines) - 1 else None
        marks.append(svg_text(line, spot.real, y + 16 * index, anchor, font_weight=weight))
    return marks


def matrix_image(tournament: Tournament[AnyDie]) -> str:
    """Return a PNG's data URI, with a pixel for each pair. The dice that fewest beat are first."""
    from PIL import Image

    order = np.argsort(tournament.beaten_by, kind="stable")
    order = order[:: -(-len(order) // _MATRIX_PIXELS)]
    beats = tournament.beats[np.ix_(order, order)]
    image = Image.fromarray((beats + 2 * beats.T).astype(np.uint8))
    image.putpalette([int(c) for x in ("#ffffff", WIN_COLOUR, LOSS_COLOUR) for c in rgb(x)])
    image.save(file := io.BytesIO(), "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
