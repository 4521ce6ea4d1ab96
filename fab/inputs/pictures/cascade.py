"""Finds the CSS declarations that apply to each element of an SVG.

resvg knows few selectors and no media queries, so the cascade is worked out before it draws.
"""

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2
from lxml import etree

from fab.inputs.pictures import messages
from fab.inputs.pictures.errors import PictureError

# A property's name, and its value as tinycss2's tokens.
Declaration = tuple[str, list[Any]]

_MOST_SELECTORS = 5_000
_MOST_STEPS = 2_000_000
# Making an element's wrapper takes about as long as this many tests of a selector.
_STEPS_TO_WRAP = 10
_IGNORED_RULES = ("charset", "font-face", "import", "namespace", "page")
# draw.io asks whether the browser knows this way of writing a colour.
_COLOUR_TEST = re.compile(r"\s*\(color:\s*light-dark\([^()]*\)\)\s*")
# How a light screen answers.
_MEDIA = {
    "all": True,
    "screen": True,
    "onlyscreen": True,
    "print": False,
    "(prefers-color-scheme:light)": True,
    "(prefers-color-scheme:dark)": False,
    "(prefers-reduced-motion:no-preference)": True,
    "(prefers-reduced-motion:reduce)": False,
    "(prefers-reduced-motion)": False,
    "(forced-colors:active)": False,
}


def refuse_feature(feature: str) -> PictureError:
    """Return the error for something that a browser draws and fab cannot."""
    return PictureError(messages.UNSUPPORTED, feature=" ".join(feature.split())[:60])


def match_styles(root: etree._Element) -> dict[etree._Element, list[Declaration]]:
    """Return each element's declarations, from style sheets and its own, the strongest first."""
    matcher = _read_style_sheets(root)
    steps = 0

    def spend(count: int) -> None:
        nonlocal steps
        steps += count
        if steps > _MOST_STEPS:
            raise PictureError(messages.TOO_INTRICATE)

    class CountingWrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
        """Counts a selector's steps through the tree, which grow as a power of its length."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            spend(_STEPS_TO_WRAP)
            super().__init__(*arguments, **options)

        @property
        def ancestors(self) -> Any:
            spend(len(found := super().ancestors))
            return found

        @property
        def previous_siblings(self) -> Any:
            spend(len(found := super().previous_siblings))
            return found

    styles = {}
    for wrapper in CountingWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        by_tag = matcher.lower_local_name_selectors.get(wrapper.local_name.lower(), ())
        by_class = (matcher.class_selectors.get(name, ()) for name in wrapper.classes)
        spend(len(matcher.other_selectors) + len(by_tag) + sum(map(len, by_class)))
        matches = matcher.match(wrapper)
        found = [each for _, _, pseudo, block in matches if not pseudo for each in block]
        found += _parse_block(element.get("style", ""))
        spend(len(found))
        found.sort(key=lambda each: each.important)
        styles[element] = [
            (each.name if each.name.startswith("--") else each.lower_name, each.value)
            for each in reversed(found)
        ]
    return styles


def _read_style_sheets(root: etree._Element) -> Any:
    matcher = cssselect2.Matcher()
    for sheet in root.iter("style"):
        if not _media_applies(sheet.get("media") or "all"):
            continue
        for rule in _rules(tinycss2.parse_stylesheet("".join(sheet.itertext()), True, True)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, NotImplementedError, SyntaxError):
                raise refuse_feature(tinycss2.serialize(rule.prelude)) from None
            block = _parse_block(rule.content)
            for selector in selectors:
                matcher.add_selector(selector, block)
            if matcher.order > _MOST_SELECTORS:
                raise PictureError(messages.TOO_INTRICATE)
    return matcher


def _rules(rules: list[Any]) -> Iterator[Any]:
    """Yield the style rules that are in force."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            keyword = rule.lower_at_keyword
            condition = tinycss2.serialize(rule.prelude)
            inner = _rules(tinycss2.parse_rule_list(rule.content or [], True, True))
            if keyword == "media":
                if _media_applies(condition):
                    yield from inner
            elif keyword == "supports" and _COLOUR_TEST.fullmatch(condition):
                yield from inner
            elif keyword not in _IGNORED_RULES and not keyword.endswith("keyframes"):
                raise refuse_feature(f"@{keyword}")


def _media_applies(queries: str) -> bool:
    def holds(query: str) -> bool:
        answers = [_MEDIA.get("".join(term.split())) for term in query.split(" and ")]
        if None in answers and False not in answers:
            raise refuse_feature(f"@media {query}")
        return all(answers)

    return any(map(holds, queries.lower().split(",")))


def _parse_block(block: Any) -> list[Any]:
    found = tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True)
    for nested in found:
        if nested.type in ("qualified-rule", "at-rule"):
            raise refuse_feature(nested.serialize())
    return [each for each in found if each.type == "declaration"]
