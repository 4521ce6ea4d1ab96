"""Draws the contest of two dice: its sample space as a grid, and its probability tree."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from markupsafe import Markup

from fab.core.wording import _, pgettext
from fab.probability.dice.contest import weighted_contest
from fab.probability.dice.die import AnyDie, Die, outcome_counts, roll_count
from fab.render.colours import GREY, INK, text_colour_on, tint
from fab.render.figure import element, svg
from fab.teaching.wording import fraction, shorten

TIE_COLOUR = "#e4e6e9"
MOST_CELLS_ACROSS = 20
MOST_FIRST_BRANCHES = 12
MOST_LEAVES = 16

_SHARED_BRANCHES = 5
_CELL = 30
_BANDS_SIZE = 240
# A thinner band would not show.
_THINNEST_BAND = 0.01
_ROW = 21
_LONGEST_NAME = 18


@dataclass(frozen=True)
class Player:
    """A die with the name and the colour that the pages give it."""

    name: str
    faces: AnyDie
    colour: str

    @property
    def short_name(self) -> str:
        return shorten(self.name, _LONGEST_NAME)

    @property
    def pale_colour(self) -> str:
        return tint(self.colour, 0.42)


def svg_text(words: object, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    """Return a text element that is centred vertically on `y`."""
    return element("text", str(words), x=x, y=y, dy=".35em", text_anchor=anchor, **more)


def draw_grid(first: Player, second: Player) -> Markup:
    """Draw every roll, with a row for each face of `first` and a column for each of `second`."""
    rows, columns = _faces_to_list(first.faces), _faces_to_list(second.faces)
    small = rows and columns
    marks, width, height = (
        _draw_cells(first, second, rows, columns) if small else _draw_bands(first, second)
    )
    marks.append(svg_text(second.short_name, width / 2, -_CELL - 14, font_weight="bold"))
    turned = f"translate({-_CELL - 19} {height / 2:g}) rotate(-90)"
    marks.append(svg_text(first.short_name, 0, 0, font_weight="bold", transform=turned))
    box = (-_CELL - 30, -_CELL - 24, width + _CELL + 34, height + _CELL + 28)
    label = _("Every roll of {first} against {second}", first=first.name, second=second.name)
    return svg(marks, box, label, width=box[2], font_size=13, fill=INK, class_="grid")


def _faces_to_list(die: AnyDie) -> Die:
    """Return the faces if they are few enough to have a cell each, and otherwise none."""
    return die if isinstance(die, tuple) and len(die) <= MOST_CELLS_ACROSS else ()


def _draw_cells(
    first: Player, second: Player, rows: Die, columns: Die
) -> tuple[list[Markup], float, float]:
    """Draw a cell for each pair of faces. Return the elements, the width and the height."""

    def cell(row: float, column: float, fill: str, words: object, **more: object) -> Markup:
        x, y = column * _CELL, row * _CELL
        box = element("rect", x=x, y=y, width=_CELL, height=_CELL, fill=fill, stroke="#fff")
        size = 10 if len(str(words)) > 3 else None
        return box + svg_text(words, x + _CELL / 2, y + _CELL / 2, "middle", font_size=size, **more)

    def heading(row: float, column: float, die: Player, face: int) -> Markup:
        ink = svg_text(
            face, (column + 0.5) * _CELL, (row + 0.5) * _CELL, fill=text_colour_on(die.colour)
        )
        return cell(row, column, die.colour, "") + ink

    marks = [heading(-1.1, column, second, face) for column, face in enumerate(columns)]
    for row, mine in enumerate(rows):
        marks.append(heading(row, -1.1, first, mine))
        for column, theirs in enumerate(columns):
            sign = ">" if mine > theirs else "=" if mine == theirs else "<"
            fill = {">": first.pale_colour, "=": TIE_COLOUR, "<": second.pale_colour}[sign]
            marks.append(cell(row, column, fill, sign))
    return marks, _CELL * len(columns), _CELL * len(rows)


def _draw_bands(first: Player, second: Player) -> tuple[list[Markup], float, float]:
    """Draw a mosaic plot, where each outcome has a band as wide as its chance."""
    rows, columns = _band_edges(first.faces), _band_edges(second.faces)
    marks, theirs = [], outcome_counts(second.faces)
    for mine, (top, bottom) in rows.items():
        if bottom - top < _THINNEST_BAND:
            continue
        result = weighted_contest({mine: 1}, theirs)
        x = 0.0
        parts = (
            (result.win, first.pale_colour),
            (result.tie, TIE_COLOUR),
            (result.loss, second.pale_colour),
        )
        for chance, fill in parts:
            if width := float(chance * _BANDS_SIZE):
                y, height = round(top, 2), round(bottom, 2) - round(top, 2)
                marks.append(element("rect", x=x, y=y, width=width, height=height, fill=fill))
            x += width
    marks = [element("g", Markup().join(marks), shape_rendering="crispEdges")]
    for edges, across in ((rows, True), (columns, False)):
        marks += _band_labels(edges, across)
    return marks, _BANDS_SIZE, _BANDS_SIZE


def _band_edges(die: AnyDie) -> dict[int, tuple[float, float]]:
    """Return where the band of each outcome starts and ends."""
    tally, rolls = outcome_counts(die), roll_count(die)
    ends = [_BANDS_SIZE * count / rolls for count in accumulate(tally.values())]
    return dict(zip(tally, zip([0.0, *ends], ends, strict=False), strict=True))


def _band_labels(edges: dict[int, tuple[float, float]], rows: bool) -> list[Markup]:
    """Draw as many outcomes as have room, and lines between the bands if they are few."""
    marks, clear = [], -float(_BANDS_SIZE)
    for number, (start, end) in edges.items():
        middle, room = (start + end) / 2, 13 if rows else 4 + 7 * len(str(number))
        if end - start >= _THINNEST_BAND and middle - room / 2 >= clear:
            place = (-5, middle, "end") if rows else (middle, -12, "middle")
            marks.append(svg_text(number, *place, font_size=11))
            clear = middle + room / 2
        if len(edges) <= 2 * MOST_CELLS_ACROSS:
            rule = f"M0 {end:.2f}H{_BANDS_SIZE}" if rows else f"M{end:.2f} 0V{_BANDS_SIZE}"
            marks.append(element("path", d=rule, stroke="#fff", stroke_width=0.6))
    return marks


@dataclass(frozen=True)
class Branch:
    """A branch of the tree. `sign` is 1 if the first die wins, 0 for a tie and -1 if it loses."""

    words: str
    chance: Fraction
    sign: int = 0
    children: tuple["Branch", ...] = ()

    @property
    def width(self) -> int:
        return 12 + 7 * len(self.words)


def tree_branches(first: AnyDie, second: AnyDie) -> list[Branch]:
    """Return the tree of two rolls. Outcomes share a branch where they are too many to read."""
    mine, theirs = outcome_counts(first), outcome_counts(second)
    runs = _group_outcomes(mine)
    in_full = len(runs) == len(mine) and len(mine) * len(theirs) <= MOST_LEAVES
    found = []
    for run in runs:
        part = {value: mine[value] for value in run}
        if in_full:
            children = [
                Branch(str(x), Fraction(count, roll_count(second)), (run[0] > x) - (run[0] < x))
                for x, count in theirs.items()
            ]
        else:
            result = weighted_contest(part, theirs)
            ends = (
                (pgettext("than the first roll", "less"), result.win, 1),
                (pgettext("as the first roll", "same"), result.tie, 0),
                (pgettext("than the first roll", "more"), result.loss, -1),
            )
            children = [Branch(*end) for end in ends if end[1]]
        low, high = run[0], run[-1]
        words = (
            str(low)
            if low == high
            else pgettext("range of rolls", "{low} to {high}", low=low, high=high)
        )
        chance = Fraction(sum(part.values()), roll_count(first))
        found.append(Branch(words, chance, children=tuple(children)))
    return found


def _group_outcomes(tally: Mapping[int, int]) -> list[list[int]]:
    """Return the outcomes singly or, if they are too many, in runs of about equal chance."""
    if len(tally) <= MOST_FIRST_BRANCHES:
        return [[number] for number in tally]
    runs: dict[int, list[int]] = {}
    rolls = sum(tally.values())
    for number, before in zip(tally, accumulate(tally.values(), initial=0), strict=False):
        runs.setdefault(_SHARED_BRANCHES * before // rolls, []).append(number)
    return list(runs.values())


def draw_tree(first: Player, second: Player) -> Markup:
    """Draw the first roll and then the second, with a chance and a winner at each leaf."""
    branches = tree_branches(first.faces, second.faces)
    fork, leaf = 130, 280
    end = leaf + max(28, *(child.width // 2 + 4 for each in branches for child in each.children))
    heading = _("chance, winner")
    marks = [svg_text(first.short_name, fork, -14, font_weight="bold")]
    marks.append(svg_text(second.short_name, leaf, -14, font_weight="bold"))
    marks.append(svg_text(heading, end, -14, "start", font_weight="bold", dx=28))
    gap = _ROW / 2
    height = sum(len(branch.children) * _ROW + gap for branch in branches) - gap
    top, widest = 0.0, 0
    for branch in branches:
        middle = top + len(branch.children) * _ROW / 2
        for index, child in enumerate(branch.children):
            y = top + (index + 0.5) * _ROW
            marks += _draw_branch(child, (fork + branch.width / 2, middle), (leaf, y), second)
            winner = {1: first, -1: second}.get(child.sign)
            outcome = winner.short_name if winner else pgettext("equal rolls", "tie")
            words = f"{fraction(branch.chance * child.chance)}  {outcome}"
            fill = winner.pale_colour if winner else TIE_COLOUR
            marks.append(element("rect", x=end, y=y - 8, width=22, height=16, rx=3, fill=fill))
            marks.append(svg_text(words, end + 28, y, "start", style="white-space: pre"))
            widest = max(widest, len(words))
        marks += _draw_branch(branch, (4, height / 2), (fork, middle), first)
        top += len(branch.children) * _ROW + gap
    box = (0, -26, end + 32 + 7.6 * max(widest, len(heading)), height + 30)
    label = _("Tree diagram of {first} against {second}", first=first.name, second=second.name)
    return svg(marks, box, label, width=box[2], font_size=12, fill=INK, class_="tree")


def _draw_branch(
    branch: Branch, start: tuple[float, float], end: tuple[float, float], die: Player
) -> list[Markup]:
    left = end[0] - branch.width / 2
    x, y = (a + 0.68 * (b - a) for a, b in zip(start, (left, end[1]), strict=True))
    box = {"x": left, "y": end[1] - 9, "width": branch.width, "height": 18, "rx": 4}
    halo = {"stroke": "#fff", "stroke_width": 5, "paint_order": "stroke", "font_size": 11}
    return [
        element("line", x1=start[0], y1=start[1], x2=left, y2=end[1], stroke=GREY),
        svg_text(fraction(branch.chance), x, y, "middle", **halo),
        element("rect", **box, fill=die.colour, stroke="#0004"),
        svg_text(branch.words, *end, fill=text_colour_on(die.colour)),
    ]
