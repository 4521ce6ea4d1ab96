"""Gives each die a colour: the one that it is named for, in any language, or else a spare one."""

from PIL import ImageColor

from fab.inputs.config.colour_names import CSS_NAMES
from fab.probability.dice.die import AnyDie
from fab.render.colours import PALETTE
from fab.teaching.contest_pictures import Player

# These shades print well beside the others.
_SHADES = {"red": "#d6382c", "blue": "#0072b2", "green": "#00845f", "yellow": "#f0c419"}


def assign_colours(dice: list[tuple[str, AnyDie]]) -> list[Player]:
    own = [_colour_called(name.casefold().replace(" ", "")) for name, _ in dice]
    spare = [colour for colour in PALETTE if colour not in own] or list(PALETTE)
    return [
        Player(name, faces, colour or spare[own[:index].count(None) % len(spare)])
        for index, ((name, faces), colour) in enumerate(zip(dice, own, strict=True))
    ]


def _colour_called(name: str) -> str | None:
    name = CSS_NAMES.get(name, name)
    if name not in ImageColor.colormap:
        return None
    return _SHADES.get(name) or "#" + bytes(ImageColor.getrgb(name)).hex()
