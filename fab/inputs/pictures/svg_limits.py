"""Refuses an SVG that would be too much work to draw, before any of it is drawn."""

import re
from collections import Counter

from lxml import etree

from fab.inputs.pictures import messages
from fab.inputs.pictures.errors import PictureError

MOST_PARTS = 10_000
# These count a part again each time that it is used.
_MOST = {"numbers": 400_000, "letters": 20_000, "filter passes": 300}
_DEEPEST = 100
_NUMBER = re.compile(r"\d*\.\d+|\d+")
_LINK = re.compile(r"url\(#([^)]*)\)")
_DRAWN_ONLY_IF_USED = ("defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter")


def check_work(root: etree._Element) -> None:
    """Raise PictureError if the drawing is too large once every reference is written out."""
    by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
    known: dict[etree._Element, Counter[str]] = {}

    def count(element: etree._Element, depth: int) -> Counter[str]:
        if depth > _DEEPEST:  # as in any loop of references
            raise PictureError(messages.TOO_INTRICATE)
        if element in known:
            return known[element]
        work = _own_work(element)
        parts = [child for child in element if child.tag not in _DRAWN_ONLY_IF_USED]
        for part in parts:
            work += count(part, depth + 1)
        for name, value in element.items():
            links = [value[1:]] if name == "href" and value[:1] == "#" else _LINK.findall(value)
            for target in (by_id[link] for link in links if link in by_id):
                if not target.tag.endswith("Gradient"):
                    work += count(target, depth + 1)
        if work["parts"] > MOST_PARTS:
            raise PictureError(messages.TOO_MANY_PARTS, most=MOST_PARTS)
        if any(work[kind] > most for kind, most in _MOST.items()):
            raise PictureError(messages.TOO_INTRICATE)
        known[element] = work
        return work

    count(root, 0)


def _own_work(element: etree._Element) -> Counter[str]:
    work = Counter(parts=1)
    work["numbers"] = len(_NUMBER.findall(element.get("d") or element.get("points", "")))
    work["letters"] = len((element.text or "").strip()) + len((element.tail or "").strip())
    work["filter passes"] = element.get("filter", "").count("(")
    if element.tag.startswith("fe"):
        octaves = _NUMBER.findall(element.get("numOctaves", "1"))
        kernel = len(_NUMBER.findall(element.get("kernelMatrix", ""))) // 9
        work["filter passes"] += int(min(1e6, max([1, kernel, *map(float, octaves)])))
    return work
