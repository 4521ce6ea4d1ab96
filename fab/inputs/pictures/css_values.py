"""Rewrites CSS values in the older forms that resvg reads, and refuses those that have none."""

import math
from collections.abc import Mapping
from typing import Any

import tinycss2
from tinycss2 import color4

from fab.inputs.pictures import messages
from fab.inputs.pictures.cascade import refuse_feature
from fab.inputs.pictures.errors import PictureError

Tokens = list[Any]

_MOST_TOKENS = 2_000
_UNITS = ("px", "pt", "pc", "mm", "cm", "in", "em", "ex", "deg", "rad", "grad", "turn")
_DEGREES = {"deg": 1, "rad": 180 / math.pi, "grad": 0.9, "turn": 360}
_PIXELS = {"px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_FILTERS = (
    *("blur", "brightness", "contrast", "drop-shadow", "grayscale", "hue-rotate", "invert"),
    *("opacity", "saturate", "sepia"),
)
_TRANSFORMS = {
    "matrix": "matrix({})",
    "translate": "translate({})",
    "translatex": "translate({} 0)",
    "translatey": "translate(0 {})",
    "scale": "scale({})",
    "scalex": "scale({} 1)",
    "scaley": "scale(1 {})",
    "rotate": "rotate({})",
    "rotatez": "rotate({})",
    "skewx": "skewX({})",
    "skewy": "skewY({})",
}
_PAINT_KEYWORDS = ("none", "context-fill", "context-stroke")
_MIXED_CASE = {
    word.lower(): word
    for word in ("sRGB", "linearRGB", "crispEdges", "geometricPrecision", "optimizeSpeed")
}
# How the names of the system's own colours end, such as CanvasText and ButtonFace.
_SYSTEM_COLOURS = ("text", "face", "border", "canvas", "field", "highlight", "mark", "color")


def significant(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def substitute_variables(tokens: Tokens, variables: Mapping[str, Tokens]) -> Tokens | None:
    """Return the value with each `var()` filled in, or None if one has no value."""
    steps = 0

    def expand(tokens: Tokens, within: tuple[str, ...]) -> str | None:
        nonlocal steps
        if (steps := steps + len(tokens)) > _MOST_TOKENS:
            raise PictureError(messages.TOO_INTRICATE)
        parts = []
        for token in tokens:
            if token.type != "function":
                part = token.serialize()
            elif token.lower_name != "var":
                inner = expand(token.arguments, within)
                part = None if inner is None else f"{token.name}({inner})"
            else:
                first, *rest = significant(token.arguments) or [token]
                name, part = first.serialize(), None
                if name in variables and name not in within:
                    part = expand(variables[name], (*within, name))
                if part is None and rest:
                    part = expand(token.arguments[token.arguments.index(rest[0]) + 1 :], within)
            if part is None:
                return None
            parts.append(part)
        return "".join(parts)

    text = expand(tokens, ())
    return None if text is None else significant(tinycss2.parse_component_value_list(text))


def write_paint(tokens: Tokens) -> str | None:
    """Return a colour or a link to a gradient, or None if a browser would ignore the value."""
    parts = []
    for token in tokens:
        word = token.lower_value if token.type == "ident" else ""
        if token.type == "function" and token.lower_name == "icc-color":
            continue
        if word.endswith(_SYSTEM_COLOURS) and word != "currentcolor":
            raise refuse_feature(token.value)
        part = word if word in _PAINT_KEYWORDS else _write_link(token) or _write_colour(token)
        if part is None:
            return None
        parts.append(part)
    return " ".join(parts) or None


def write_plain(tokens: Tokens) -> str:
    """Return a value made of keywords, lengths, links and filter functions."""
    parts = []
    for token in tokens:
        if link := _write_link(token):
            parts.append(link)
        elif token.type == "function" and token.lower_name in _FILTERS:
            arguments = significant(token.arguments)
            inner = (_write_colour(each) or write_plain([each]) for each in arguments)
            parts.append(f"{token.lower_name}({' '.join(inner)})")
        elif token.type == "dimension" and token.lower_unit == "rem":
            parts.append(f"{to_pixels(token.serialize())}px")
        elif token.type == "function" or getattr(token, "lower_unit", "px") not in _UNITS:
            raise refuse_feature(token.serialize())
        elif token.type == "ident":
            parts.append(_MIXED_CASE.get(token.lower_value, token.lower_value))
        else:
            parts.append(token.serialize().lower())
    return " ".join(parts).replace(" ,", ",")


def write_transform(tokens: Tokens) -> str | None:
    """Return a CSS transform as SVG's attribute, or None if a browser would ignore it."""
    steps = []
    for token in tokens:
        if token.type != "function":
            return "" if token.serialize().lower() == "none" else None
        if token.lower_name not in _TRANSFORMS:
            raise refuse_feature(token.serialize())
        needs_unit = not token.lower_name.startswith(("scale", "matrix"))
        numbers = []
        for each in significant(token.arguments):
            if each.type == "number":
                if needs_unit and each.value:
                    return None
                numbers.append(each.value)
            elif each.type == "dimension" and each.lower_unit in _DEGREES | _PIXELS:
                numbers.append(each.value * (_DEGREES | _PIXELS)[each.lower_unit])
            elif each != ",":
                raise refuse_feature(token.serialize())
        steps.append(_TRANSFORMS[token.lower_name].format(" ".join(map(str, numbers))))
    return " ".join(steps)


def to_pixels(length: str) -> float | None:
    """Return an absolute length in CSS pixels, or None for any other."""
    token = tinycss2.parse_one_component_value(length)
    if token.type == "number":
        return float(token.value)
    units = _PIXELS | {"em": 16, "rem": 16, "ex": 8}
    if token.type == "dimension" and token.lower_unit in units:
        return float(token.value * units[token.lower_unit])
    return None


def _write_link(token: Any) -> str | None:
    if token.type == "url":
        return f"url({token.value})"
    if token.type == "function" and token.lower_name == "url":
        strings = (each.value for each in token.arguments if each.type == "string")
        return f"url({next(strings, '')})"
    return None


def _write_colour(token: Any) -> str | None:
    if token.type == "function" and token.lower_name == "light-dark":
        on_light_page = significant(token.arguments)[:1]
        return write_paint(on_light_page)
    try:
        colour = color4.parse_color(token)
    except (ValueError, ArithmeticError):
        colour = None
    if colour is None:
        if token.type == "function":
            raise refuse_feature(token.serialize())
        return None
    if isinstance(colour, str):
        return "currentColor"
    if colour.space in ("srgb", "hsl", "hwb"):
        channels = list(colour.to("srgb").coordinates)
    else:
        from coloraide import Color

        space = "xyz-d65" if colour.space == "xyz" else colour.space
        coordinates = [each or 0 for each in colour.coordinates]
        channels = Color(space, coordinates).convert("srgb").coords()
    # Browsers clip a colour that the screen cannot show.
    levels = (min(1, max(0, each or 0)) for each in (*channels, colour.alpha))
    return "#" + bytes(round(255 * level) for level in levels).hex()
