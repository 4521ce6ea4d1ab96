"""Gives each die a colour: the one that it is named for, in any language, or else a spare one."""

from PIL import ImageColor

from fab.core.language import typed_words
from fab.probability.dice.die import AnyDie
from fab.render.colours import PALETTE
from fab.teaching.contest_pictures import Player

# These shades print well beside the others.
_SHADES = {"red": "#d6382c", "blue": "#0072b2", "green": "#00845f", "yellow": "#f0c419"}


def assign_colours(dice: list[tuple[str, AnyDie]]) -> list[Player]:
    english = english_colour_names()
    own = [_colour_called(english.get(name.casefold(), name.casefold())) for name, _ in dice]
    spare = [colour for colour in PALETTE if colour not in own] or list(PALETTE)
    return [
        Player(name, faces, colour or spare[own[:index].count(None) % len(spare)])
        for index, ((name, faces), colour) in enumerate(zip(dice, own, strict=True))
    ]


def english_colour_names() -> dict[str, str]:
    """Return the CSS name of each everyday colour, by its names in every language."""
    colours = (
        *(typed_words("red"), typed_words("blue"), typed_words("green"), typed_words("yellow")),
        *(typed_words("orange"), typed_words("purple"), typed_words("violet"), typed_words("pink")),
        *(typed_words("black"), typed_words("white"), typed_words("grey"), typed_words("brown")),
        *(typed_words("olive"), typed_words("magenta"), typed_words("cyan")),
        *(typed_words("turquoise"), typed_words("gold"), typed_words("silver")),
    )
    return {name.casefold(): names[0] for names in colours for name in names}


def _colour_called(name: str) -> str | None:
    if name not in ImageColor.colormap:
        return None
    return _SHADES.get(name) or "#" + bytes(ImageColor.getrgb(name)).hex()
