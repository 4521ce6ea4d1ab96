"""Prints the stall's poster: its title, price, prizes and rules, in letters to read from afar.

Lengths are mm, and the size of text is the height of its capitals. What does not fit on a page
goes on the next, and is not made smaller.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from fab.core.errors import InputError
from fab.core.wording import N_, _, ngettext, pgettext
from fab.export.paper.artwork import print_artwork
from fab.export.paper.printout import Printout
from fab.export.paper.sizes import FOOT
from fab.geometry.flat import circle, rectangle
from fab.products.wheel.face.layout import RIM, Face
from fab.products.wheel.stall.money import Stall
from fab.render.artwork import Artwork
from fab.render.colours import INK, WHITE, tint
from fab.render.page import percent
from fab.render.text.writing_systems import split_off_emoji

# From three metres this is ten minutes of arc: twice the height that normal sight can just read.
SMALLEST_TEXT = 8.8

_TITLE = 18.0
_PRICE = 23.0
_TURNS = 11.0
_LEADING = 1.5
# The room below a line for the tail of a p, as a share of its size.
_DESCENT = 0.42
_PICTURE = 16.0
_GAP = 4.0
# The most that spare room may add between two strips.
_WIDEST_SPACING = 9.0
_RULES = {
    "spin-again": N_("“{label}” uses one turn."),
    "free-spin": N_("“{label}” uses no turn."),
    "lose-turn": N_("“{label}” uses this turn and the next."),
}


@dataclass(frozen=True)
class _Strip:
    """A part of the poster, as wide as the page. `draw` draws it below the origin."""

    height: float
    draw: Callable[[], None]


def poster_pdf(stall: Stall, face: Face) -> bytes:
    """Return the poster, on as many pages as its prizes and rules need."""
    game, spec = stall.game, face.spec
    printout = Printout(spec.paper, game.title, spec.typeface)
    room = printout.height + FOOT
    offer = [_banner(printout, game.title), *_price(printout, stall)]
    heading, *rows = _prizes(printout, stall, face)
    chances = [heading, *rows]
    rules = [_text(printout, rule, bold=False) for rule in _rules(stall)]
    together = [*offer, *chances, _Strip(_GAP / 2, lambda: None), *rules]
    rules_heading = _banner(printout, _("The rules"))
    if _height(together) <= room:
        pages = [together]
    elif _height([*offer, *chances]) <= room:
        pages = [[*offer, *chances]]
        pages += _paginate([rules_heading], rules, rules_heading, room) if rules else []
    elif rules:
        pages = _paginate(offer, rules, rules_heading, room)
        pages += _paginate([heading], rows, heading, room)
    else:
        pages = _paginate([*offer, heading], rows, heading, room)
    for strips in pages:
        printout.new_page(footer=False)
        top = printout.height
        spacing = min((room - _height(strips)) / len(strips), _WIDEST_SPACING)
        for strip in strips:
            with printout.placed((0, top)):
                strip.draw()
            top -= strip.height + spacing
    return printout.pdf()


def _rules(stall: Stall) -> Iterator[str]:
    """Yield what a player cannot tell from the price and the prizes."""
    odds = stall.game.odds
    if odds.turns > 1 and odds.win:
        yield _("A prize ends your game.") if odds.prize_ends_game else _("Every turn can win.")
    for label, effect in odds.effects.items():
        if label in odds.twice:
            yield _(
                "“{label}” gives an extra spin, which counts only if it is “{label}” too.",
                label=label,
            )
        elif effect != "free-spin" and effect in _RULES and odds.turns == 1:
            yield _("“{label}” ends your game.", label=label)
        elif effect in _RULES:
            yield _(_RULES[effect], label=label)


def _height(strips: list[_Strip]) -> float:
    return sum(strip.height for strip in strips)


def _paginate(
    first: list[_Strip], strips: list[_Strip], heading: _Strip, room: float
) -> list[list[_Strip]]:
    """Go on from a page that holds `first`. Each further page starts with the heading."""
    pages = [list(first)]
    for strip in strips:
        if _height(pages[-1]) + strip.height > room:
            pages.append([heading])
        pages[-1].append(strip)
    return pages


def _text(
    printout: Printout,
    text: str,
    size: float = SMALLEST_TEXT,
    colour: str = INK,
    *,
    bold: bool = True,
) -> _Strip:
    """Return a strip of centred lines."""
    width = printout.width - 2 * _GAP
    lines = printout.wrapped(text, width, size, bold=bold)
    pitch = size + max((_LEADING - 1) * min(size, _TURNS), _DESCENT * size)

    def draw() -> None:
        for index, line in enumerate(lines):
            at = (printout.width / 2, -size - index * pitch)
            printout.text(line, at, size, align="centre", bold=bold, colour=colour, within=width)

    return _Strip(len(lines) * pitch, draw)


def _banner(printout: Printout, title: str) -> _Strip:
    """Return a title in white on a dark band. A long one is smaller, and then wraps."""
    fitting = (printout.width - 4 * _GAP) / printout.text_width(title, 1, bold=True)
    words = _text(printout, title, max(min(fitting, _TITLE), _TURNS), WHITE)
    height = words.height + 1.5 * _GAP

    def draw() -> None:
        centre = (printout.width / 2, -height / 2)
        printout.fill(rectangle(printout.width, height, centre, corner=_GAP), RIM)
        with printout.placed((0, -1.5 * _GAP)):
            words.draw()

    return _Strip(height + 1.5 * _GAP, draw)


def _price(printout: Printout, stall: Stall) -> list[_Strip]:
    odds = stall.game.odds
    may_end_early = odds.turns > 1 and (odds.skip or (odds.prize_ends_game and odds.win))
    price = stall.ticket_text if stall.ticket else pgettext("price", "Free")
    try:
        printout.text_width(price, bold=True)
    except InputError:
        # No font has the currency's sign. Players know what money they pay in.
        price = replace(stall.game.notation, before="", after="").format(stall.ticket)
    if may_end_early:
        turns = _("for up to {turns} turns", turns=odds.turns)
    else:
        turns = ngettext("for {count} turn", "for {count} turns", odds.turns)
    return [_text(printout, price, _PRICE), _text(printout, turns, _TURNS)]


def _prizes(printout: Printout, stall: Stall, face: Face) -> Iterator[_Strip]:
    """Yield a heading, and a row for each prize and for none."""
    game = stall.game
    several = not game.odds.prize_ends_game and game.odds.turns > 1
    heading = _("Chance of one or more") if several else _("Your chance in a game")
    yield _text(printout, heading, colour=RIM)
    shown = {w.label: (w, each) for w, each in zip(face.spec.wedges, face.contents, strict=True)}
    for label, chance in game.prizes.items():
        wedge, content = shown[label]
        picture = content.picture and content.picture.placed(degrees=wedge.middle)

        draw_picture = partial(_print_picture, printout, picture, wedge.colour)
        words = label if wedge.picture else split_off_emoji(label)[0]
        yield _row(printout, "" if wedge.picture_only else words, chance, draw_picture)
    if game.odds.none:
        yield _row(printout, _("No prize"), game.odds.none, lambda: None)


def _print_picture(printout: Printout, picture: Artwork | None, colour: str) -> None:
    """Print a prize's picture on the origin, or else a spot of its sector's colour."""
    if picture:
        print_artwork(printout, picture.fit(_PICTURE, _PICTURE))
    else:
        printout.fill(circle(0.7 * _PICTURE), colour)
        printout.stroke(circle(0.7 * _PICTURE), INK, 0.5)


def _row(
    printout: Printout, words: str, chance: Fraction, draw_picture: Callable[[], None]
) -> _Strip:
    size, left, figure = SMALLEST_TEXT, _PICTURE + 1.5 * _GAP, percent(chance)
    right = printout.width - _GAP / 2
    width = right - left - printout.text_width(figure, size, bold=True) - _GAP
    lines = printout.wrapped(words, width, size, bold=True)
    pitch = _LEADING * size
    height = max(_PICTURE, len(lines) * pitch) + 1

    def draw() -> None:
        middle = -height / 2
        band = rectangle(printout.width, height, (printout.width / 2, middle), corner=_GAP / 2)
        printout.fill(band, tint(RIM, 0.1))
        with printout.placed(((_PICTURE + _GAP) / 2, middle)):
            draw_picture()
        for index, line in enumerate(lines):
            baseline = middle - size / 2 + ((len(lines) - 1) / 2 - index) * pitch
            printout.text(line, (left, baseline), size, bold=True, within=width)
        printout.text(figure, (right, middle - size / 2), size, align="right", bold=True)

    return _Strip(height + 1, draw)
