"""Pictures of one contest: the sample space as a grid, and the tree diagram."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from markupsafe import Markup

from fab.probability.dice.contest import Die, roll_count, ways, weighted_contest
from fab.probability.dice.totals import AnyDie
from fab.render.colours import GREY, INK, ink_on, tint
from fab.render.figure import element, svg
from fab.teaching.wording import fraction

TIE_COLOUR = "#e4e6e9"
MOST_CELLS_ACROSS = 20
MOST_FIRST_BRANCHES = 12
MOST_LEAVES = 16

_SHARED_BRANCHES = 5
_CELL = 30
_WHOLE = 240
# A thinner band would not show.
_THINNEST_BAND = 0.01
_ROW = 21
_LONGEST_NAME = 18


@dataclass(frozen=True)
class Player:
    """A die as the pages show it."""

    name: str
    faces: AnyDie
    colour: str

    @property
    def short(self) -> str:
        return clipped(self.name, _LONGEST_NAME)

    @property
    def pale(self) -> str:
        return tint(self.colour, 0.42)


def clipped(name: str, longest: int) -> str:
    """Long names lose their middle, since like names often differ at the end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[1 - half :]}"


def text(words: object, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    """Text that is centred up and down on `y`."""
    return element("text", str(words), x=x, y=y, dy=".35em", text_anchor=anchor, **more)


def grid(first: Player, second: Player) -> Markup:
    """Every roll: a row for each face of `first`, and a column for each of `second`."""
    rows, columns = _listed(first.faces), _listed(second.faces)
    small = rows and columns
    marks, width, height = _cells(first, second, rows, columns) if small else _bands(first, second)
    marks.append(text(second.short, width / 2, -_CELL - 14, font_weight="bold"))
    turned = f"translate({-_CELL - 19} {height / 2:g}) rotate(-90)"
    marks.append(text(first.short, 0, 0, font_weight="bold", transform=turned))
    box = (-_CELL - 30, -_CELL - 24, width + _CELL + 34, height + _CELL + 28)
    label = f"Every roll of {first.name} against {second.name}"
    return svg(marks, box, label, width=box[2], font_size=13, fill=INK, class_="grid")


def _listed(die: AnyDie) -> Die:
    """The faces, if there are few enough for a cell each."""
    return die if isinstance(die, tuple) and len(die) <= MOST_CELLS_ACROSS else ()


def _cells(
    first: Player, second: Player, rows: Die, columns: Die
) -> tuple[list[Markup], float, float]:
    def cell(row: float, column: float, fill: str, words: object, **more: object) -> Markup:
        x, y = column * _CELL, row * _CELL
        box = element("rect", x=x, y=y, width=_CELL, height=_CELL, fill=fill, stroke="#fff")
        size = 10 if len(str(words)) > 3 else None
        return box + text(words, x + _CELL / 2, y + _CELL / 2, "middle", font_size=size, **more)

    def heading(row: float, column: float, die: Player, face: int) -> Markup:
        ink = text(face, (column + 0.5) * _CELL, (row + 0.5) * _CELL, fill=ink_on(die.colour))
        return cell(row, column, die.colour, "") + ink

    marks = [heading(-1.1, column, second, face) for column, face in enumerate(columns)]
    for row, mine in enumerate(rows):
        marks.append(heading(row, -1.1, first, mine))
        for column, theirs in enumerate(columns):
            sign = ">" if mine > theirs else "=" if mine == theirs else "<"
            fill = {">": first.pale, "=": TIE_COLOUR, "<": second.pale}[sign]
            marks.append(cell(row, column, fill, sign))
    return marks, _CELL * len(columns), _CELL * len(rows)


def _bands(first: Player, second: Player) -> tuple[list[Markup], float, float]:
    """For sums, and dice of many faces: each number has a band as wide as its chance."""
    rows, columns = _edges(first.faces), _edges(second.faces)
    marks, theirs = [], ways(second.faces)
    for mine, (top, bottom) in rows.items():
        if bottom - top < _THINNEST_BAND:
            continue
        result = weighted_contest({mine: 1}, theirs)
        x = 0.0
        parts = (result.win, first.pale), (result.tie, TIE_COLOUR), (result.loss, second.pale)
        for chance, fill in parts:
            if width := float(chance * _WHOLE):
                y, height = round(top, 2), round(bottom, 2) - round(top, 2)
                marks.append(element("rect", x=x, y=y, width=width, height=height, fill=fill))
            x += width
    marks = [element("g", Markup().join(marks), shape_rendering="crispEdges")]
    for edges, across in ((rows, True), (columns, False)):
        marks += _band_labels(edges, across)
    return marks, _WHOLE, _WHOLE


def _edges(die: AnyDie) -> dict[int, tuple[float, float]]:
    """Where the band of each number starts and ends."""
    tally, rolls = ways(die), roll_count(die)
    ends = [_WHOLE * count / rolls for count in accumulate(tally.values())]
    return dict(zip(tally, zip([0.0, *ends], ends, strict=False), strict=True))


def _band_labels(edges: dict[int, tuple[float, float]], rows: bool) -> list[Markup]:
    """As many of the numbers as have room, and rules between bands that are wide enough."""
    marks, clear = [], -float(_WHOLE)
    for number, (start, end) in edges.items():
        middle, room = (start + end) / 2, 13 if rows else 4 + 7 * len(str(number))
        if end - start >= _THINNEST_BAND and middle - room / 2 >= clear:
            place = (-5, middle, "end") if rows else (middle, -12, "middle")
            marks.append(text(number, *place, font_size=11))
            clear = middle + room / 2
        if len(edges) <= 2 * MOST_CELLS_ACROSS:
            rule = f"M0 {end:.2f}H{_WHOLE}" if rows else f"M{end:.2f} 0V{_WHOLE}"
            marks.append(element("path", d=rule, stroke="#fff", stroke_width=0.6))
    return marks


@dataclass(frozen=True)
class Branch:
    """`sign` is 1 where the first die wins, 0 for a tie and -1 where it loses."""

    words: str
    chance: Fraction
    sign: int = 0
    twigs: tuple["Branch", ...] = ()

    @property
    def width(self) -> int:
        return 12 + 7 * len(self.words)


def branches(first: AnyDie, second: AnyDie) -> list[Branch]:
    """The tree of two rolls. Numbers share a branch where one each would be too many to read."""
    mine, theirs = ways(first), ways(second)
    runs = _runs(mine)
    in_full = len(runs) == len(mine) and len(mine) * len(theirs) <= MOST_LEAVES
    found = []
    for run in runs:
        part = {value: mine[value] for value in run}
        if in_full:
            twigs = [
                Branch(str(x), Fraction(count, roll_count(second)), (run[0] > x) - (run[0] < x))
                for x, count in theirs.items()
            ]
        else:
            result = weighted_contest(part, theirs)
            ends = ("less", result.win, 1), ("same", result.tie, 0), ("more", result.loss, -1)
            twigs = [Branch(*end) for end in ends if end[1]]
        words = str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
        chance = Fraction(sum(part.values()), roll_count(first))
        found.append(Branch(words, chance, twigs=tuple(twigs)))
    return found


def _runs(tally: Mapping[int, int]) -> list[list[int]]:
    """The numbers one by one, or if they are too many, in runs of about equal chance."""
    if len(tally) <= MOST_FIRST_BRANCHES:
        return [[number] for number in tally]
    runs: dict[int, list[int]] = {}
    rolls = sum(tally.values())
    for number, before in zip(tally, accumulate(tally.values(), initial=0), strict=False):
        runs.setdefault(_SHARED_BRANCHES * before // rolls, []).append(number)
    return list(runs.values())


def tree(first: Player, second: Player) -> Markup:
    """The first die is rolled, then the second; each leaf has its chance and its winner."""
    limbs = branches(first.faces, second.faces)
    fork, leaf, end = 130, 280, 308
    marks = [text(first.short, fork, -14, font_weight="bold")]
    marks.append(text(second.short, leaf, -14, font_weight="bold"))
    marks.append(text("chance, winner", end, -14, "start", font_weight="bold", dx=28))
    gap = _ROW / 2
    height = sum(len(limb.twigs) * _ROW + gap for limb in limbs) - gap
    top, widest = 0.0, 0
    for limb in limbs:
        middle = top + len(limb.twigs) * _ROW / 2
        for index, twig in enumerate(limb.twigs):
            y = top + (index + 0.5) * _ROW
            marks += _twig(twig, (fork + limb.width / 2, middle), (leaf, y), second)
            winner = {1: first, -1: second}.get(twig.sign)
            words = f"{fraction(limb.chance * twig.chance)}  {winner.short if winner else 'tie'}"
            fill = winner.pale if winner else TIE_COLOUR
            marks.append(element("rect", x=end, y=y - 8, width=22, height=16, rx=3, fill=fill))
            marks.append(text(words, end + 28, y, "start", style="white-space: pre"))
            widest = max(widest, len(words))
        marks += _twig(limb, (4, height / 2), (fork, middle), first)
        top += len(limb.twigs) * _ROW + gap
    box = (0, -26, end + 32 + 7.6 * max(widest, 14), height + 30)
    label = f"Tree diagram of {first.name} against {second.name}"
    return svg(marks, box, label, width=box[2], font_size=12, fill=INK, class_="tree")


def _twig(
    branch: Branch, start: tuple[float, float], end: tuple[float, float], die: Player
) -> list[Markup]:
    left = end[0] - branch.width / 2
    x, y = (a + 0.68 * (b - a) for a, b in zip(start, (left, end[1]), strict=True))
    box = {"x": left, "y": end[1] - 9, "width": branch.width, "height": 18, "rx": 4}
    halo = {"stroke": "#fff", "stroke_width": 5, "paint_order": "stroke", "font_size": 11}
    return [
        element("line", x1=start[0], y1=start[1], x2=left, y2=end[1], stroke=GREY),
        text(fraction(branch.chance), x, y, "middle", **halo),
        element("rect", **box, fill=die.colour, stroke="#0004"),
        text(branch.words, *end, fill=ink_on(die.colour)),
    ]
