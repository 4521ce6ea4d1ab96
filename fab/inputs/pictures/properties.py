"""Turns an element's CSS declarations into the plain attributes that resvg draws."""

from collections.abc import Iterator, Mapping

import tinycss2
from lxml import etree

from fab.inputs.pictures import css_values
from fab.inputs.pictures.cascade import Declaration, refuse_feature
from fab.inputs.pictures.css_values import Tokens, significant

_COLOURS = {
    *("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"),
    "background-color",
}
_INHERITED = {
    *("fill", "fill-opacity", "fill-rule", "clip-rule", "color", "paint-order", "visibility"),
    *("stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin"),
    *("stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset"),
    *("marker-start", "marker-mid", "marker-end", "color-interpolation-filters"),
    *("font-family", "font-size", "font-variant", "letter-spacing", "word-spacing"),
    *("text-anchor", "writing-mode", "dominant-baseline", "shape-rendering", "image-rendering"),
}
# resvg and browsers read these only from `style`.
STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning")
_NEVER_ATTRIBUTES = {*STYLE_ONLY, "background-color", "transform-box"}
_DRAWN = {
    *_COLOURS,
    *_INHERITED,
    *_NEVER_ATTRIBUTES,
    *("opacity", "stop-opacity", "flood-opacity", "display", "overflow", "vector-effect"),
    *("clip-path", "mask", "mask-type", "filter", "transform", "transform-origin"),
    *("text-decoration", "baseline-shift", "alignment-baseline"),
}
# The attributes that CSS can set too.
_GEOMETRY = {
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "image": ("x", "y", "width", "height"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "path": ("d",),
}
# These stay in a drawing's styles after its text has been turned into paths.
_ONLY_ON_TEXT = ("direction", "text-transform", "text-shadow")
# Browsers draw these and resvg does not. Each does nothing at one of the values in `_NO_EFFECT`.
_NOT_DRAWN = {
    *("rotate", "scale", "translate", "offset", "offset-path", "zoom", "all"),
    *("mask-image", "-webkit-mask", "-webkit-mask-image", "background-image", "border-radius"),
    *_ONLY_ON_TEXT,
}
_NO_EFFECT = ("none", "normal", "initial", "unset", "inherit", "ltr", "0", "0px", "1")
_INITIAL = {
    **dict.fromkeys(("fill", "color"), "black"),
    **dict.fromkeys(("fill-opacity", "stroke-opacity", "stroke-width"), "1"),
    **dict.fromkeys(("stroke", "stroke-dasharray"), "none"),
    "visibility": "visible",
    "font-family": "serif",
}
_FONT_SIZES = ("small", "medium", "large")


def resolve_properties(
    element: etree._Element, styles: list[Declaration], variables: Mapping[str, Tokens]
) -> dict[str, str]:
    """Return an element's attributes with its styles worked in. `styles` has the strongest first.

    Raises PictureError for a value that a browser would draw and resvg would not.
    """
    geometry = _GEOMETRY.get(element.tag, ())
    own = {name: value for name, value in element.items() if "{" not in name}
    # The attribute `transform` has its own syntax, which resvg reads.
    presented = [
        (name, tinycss2.parse_component_value_list(own.pop(name)))
        for name in list(own)
        if name in _DRAWN and name != "transform"
    ]
    presented = [each for each in presented if each[0] not in _NEVER_ATTRIBUTES]
    for name in geometry:
        if name != "d" and not own.get(name, "0")[-1:].isdigit():
            presented.append((name, tinycss2.parse_component_value_list(own.pop(name))))
    if "direction" in own:
        presented.append(("direction", tinycss2.parse_component_value_list(own["direction"])))
    resolved: dict[str, str] = {}
    for name, tokens in _to_longhands([*styles, *presented], variables):
        if name in resolved or not tokens:
            continue
        if name in _ONLY_ON_TEXT and not _holds_text(element):
            continue
        if name in _NOT_DRAWN:
            resolved[name] = ""
            if (text := tinycss2.serialize(tokens)).lower() not in _NO_EFFECT:
                raise refuse_feature(f"{name}: {text}")
        elif (name in _DRAWN or name in geometry) and (value := _write(name, tokens)) is not None:
            resolved[name] = value
    resolved = {name: value for name, value in resolved.items() if name not in _NOT_DRAWN}
    attributes = own | resolved | {"style": "", "class": ""}
    return {name: value for name, value in attributes.items() if value}


def inherit_properties(inherited: Mapping[str, str], own: Mapping[str, str]) -> dict[str, str]:
    """Return the inherited properties that are in force on an element."""
    passed_on = {n: v for n, v in own.items() if n in _INHERITED and v != "inherit"}
    return {**inherited, **passed_on}


def uses_variables(tokens: Tokens) -> bool:
    functions = (token for token in tokens if token.type == "function")
    return any(each.lower_name == "var" or uses_variables(each.arguments) for each in functions)


def _holds_text(element: etree._Element) -> bool:
    return next(element.iter("text", "tspan", "textPath", "use"), None) is not None


def _to_longhands(
    declarations: list[Declaration], variables: Mapping[str, Tokens]
) -> Iterator[Declaration]:
    """Yield declarations with variables filled in, and shorthands written out."""
    for name, tokens in declarations:
        if name.startswith("--"):
            continue
        if uses_variables(tokens):
            filled = css_values.substitute_variables(tokens, variables)
            tokens = filled or tinycss2.parse_component_value_list("unset")
        tokens = significant(tokens)
        if name == "marker":
            yield from ((f"marker-{place}", tokens) for place in ("start", "mid", "end"))
        elif name == "font":
            yield from _split_font(tokens)
        elif name == "background":
            if len(tokens) > 1:
                raise refuse_feature("background")
            yield "background-color", tokens
        else:
            yield name, tokens


def _split_font(tokens: Tokens) -> Iterator[Declaration]:
    """Yield the size and the family. The bundled fonts have one weight and no italics."""
    for at, token in enumerate(tokens):
        if token.type in ("dimension", "percentage") or token.serialize().endswith(_FONT_SIZES):
            family = tokens[at + 1 :]
            yield "font-size", [token]
            yield "font-family", family[2:] if family[:1] == ["/"] else family
            return


def _write(name: str, tokens: Tokens) -> str | None:
    """Return a value for resvg: empty for the default, and None if a browser would ignore it."""
    keyword = tokens[0].lower_value if tokens[0].type == "ident" else ""
    if keyword == "inherit":
        return keyword
    if keyword in ("unset", "revert") or (keyword == "initial" and name not in _INHERITED):
        return ""
    if keyword == "initial":
        if name not in _INITIAL:
            raise refuse_feature(f"{name}: initial")
        return _INITIAL[name]
    if name in _COLOURS:
        return css_values.write_paint(tokens)
    if name == "transform":
        return css_values.write_transform(tokens)
    if name == "font-family":
        first = tokens[: tokens.index(",")] if "," in tokens else tokens
        return " ".join(each.value for each in first if each.type in ("ident", "string"))
    if name == "d":
        path = significant(getattr(tokens[0], "arguments", []))
        return str(path[0].value) if path and path[0].type == "string" else ""
    return css_values.write_plain(tokens)
