"""Draws a homework sheet's spinner and its probability tree. Lengths are mm, with y down."""

import math
from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from fab.core.wording import N_, _
from fab.probability.wheel.odds import GamePath
from fab.products.wheel.lesson.spinner import Spinner, text_width
from fab.render.colours import WHITE, tint
from fab.render.figure import element, svg

_BLACK = "#000"
_LETTER_WIDTH = 0.64
_LARGEST_TEXT, _SMALLEST_TEXT = 4.5, 2.2

_TREE_WIDTH, _TREE_HEIGHT = 180, 110
_TREE_TEXT = 3.1
_WIDEST_ROW = 12
_BRANCH_BOX, _PATH_BOX = 14, 27
_SHORTEST_BRANCH = 6
_HEADINGS = (N_("First spin"), N_("Second spin"), N_("Third spin"))


def draw_spinner(spinner: Spinner, radius: float) -> Markup:
    """Draw the spinner in pale colours, with its names along the radius."""
    colours = {result.name: tint(result.colour, 0.3) for result in spinner.results}
    sectors = [(name, 1) for name in spinner.sectors]
    marks, names, start = [], [], 0.0
    outer, longest = 0.94 * radius, _LETTER_WIDTH * spinner.widest_name
    for name, parts in sectors or [(result.name, result.parts) for result in spinner.results]:
        angle = math.tau * parts / spinner.parts
        first, last = (_on_circle(radius, each) for each in (start, start + angle))
        outline = f"M0 0L{first}A{radius} {radius} 0 {int(angle > math.pi)} 1 {last}Z"
        marks.append(element("path", d=outline, fill=colours[name], stroke=_BLACK))
        # The text is no taller than the sector is wide at its inner end.
        fitting = min(outer * angle / (1 + longest * angle), 0.75 * radius / longest)
        size = max(min(fitting, _LARGEST_TEXT), _SMALLEST_TEXT)
        names.append(_name(name, outer, start + angle / 2, size))
        start += angle
    marks.append(element("circle", r=radius, fill="none", stroke=_BLACK, stroke_width=0.6))
    marks.append(element("circle", r=1.1, stroke=WHITE, stroke_width=0.6))
    box = (-radius - 1, -radius - 1, 2 * radius + 2, 2 * radius + 2)
    return svg(marks + names, box, _("The spinner"), width=f"{box[2]}mm", stroke_width=0.25)


def draw_tree(spinner: Spinner, paths: Sequence[GamePath], *, filled: bool) -> Markup:
    """Draw a tree with a box for each branch's chance and each path's, empty unless `filled`."""
    spins = max(len(path.labels) for path in paths)
    row = min(_TREE_HEIGHT / len(paths), _WIDEST_ROW)
    last_box = _TREE_WIDTH - _PATH_BOX - 0.5
    column = (last_box - 4) / spins
    room = column - _BRANCH_BOX - 1
    widest = _LETTER_WIDTH * max(text_width(x) for p in paths for x in p.labels)
    name_size = min(_TREE_TEXT, (room - _SHORTEST_BRANCH) / widest)
    branch = room - name_size * widest
    marks = []

    def box(x: float, y: float, width: float, chance: str) -> None:
        height = min(row - 0.7, 8)
        size = {"width": width, "height": height, "rx": 1}
        marks.append(element("rect", x=x, y=y - height / 2, **size, fill=WHITE, stroke=_BLACK))
        if filled:
            marks.append(_text(chance, x + width / 2, y, "middle", font_size=2.9))

    def draw_branches(alike: list[GamePath], spin: int, top: float, start: float) -> None:
        """Draw what follows `spin` spins, from x = `start`, for paths that agree so far."""
        middle = top + row * len(alike) / 2
        if len(alike[0].labels) == spin:
            leader = f"M{start:.1f} {middle:.1f}H{last_box}"
            marks.append(element("path", d=leader, stroke=_BLACK, stroke_dasharray="0.3 1.2"))
            box(last_box, middle, _PATH_BOX, spinner.over_parts(alike[0].chance, spin))
            return
        x = 1 + spin * column + branch
        for name, group in groupby(alike, key=lambda path: path.labels[spin]):
            onward = list(group)
            y = top + row * len(onward) / 2
            fork = f"M{start:.1f} {middle:.1f}H{max(start, x - branch):.1f}L{x:.1f} {y:.1f}"
            marks.append(element("path", d=fork, fill="none", stroke=_BLACK))
            box(x, y, _BRANCH_BOX, spinner.over_parts(onward[0].factors[spin]))
            left = x + _BRANCH_BOX + 1
            marks.append(_text(name, left, y, "start", font_size=name_size))
            right = left + _LETTER_WIDTH * name_size * text_width(name) + 1
            draw_branches(onward, spin + 1, top, right)
            top += row * len(onward)

    draw_branches(list(paths), 0, 0, 1)
    for spin, heading in enumerate(_HEADINGS[:spins]):
        marks.append(_text(_(heading), 1 + spin * column + branch, -3, "start", font_weight="bold"))
    marks.append(_text(_("Whole path"), last_box + _PATH_BOX / 2, -3, "middle", font_weight="bold"))
    view = (0, -6, _TREE_WIDTH, row * len(paths) + 6)
    size = {"width": f"{_TREE_WIDTH}mm", "font_size": _TREE_TEXT, "stroke_width": 0.25}
    return svg(marks, view, _("The probability tree"), class_="tree", **size)


def _name(name: str, outer: float, angle: float, size: float) -> Markup:
    """Write a letter upright, or a word along the radius and never upside down."""
    if len(name) == 1:
        place = f"translate({_on_circle(outer - size / 2, angle)})"
        return _text(name, 0, 0, "middle", transform=place, font_size=size)
    side, anchor = (1, "end") if angle <= math.pi else (-1, "start")
    turn = f"rotate({math.degrees(angle) - 90 * side:.2f})"
    return _text(name, side * outer, 0, anchor, transform=turn, font_size=size)


def _on_circle(radius: float, angle: float) -> str:
    """Return the point at this angle, in radians clockwise from the top."""
    return f"{radius * math.sin(angle):.2f} {-radius * math.cos(angle):.2f}"


def _text(words: str, x: float, y: float, anchor: str, **more: object) -> Markup:
    return element("text", words, x=x, y=y, dy=".35em", text_anchor=anchor, **more)
