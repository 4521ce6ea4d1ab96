"""Reads users' pictures: a PNG's pixels, or an SVG cut down to its shapes.

Nothing that a picture names is opened or run. Of an SVG, only the elements in `_KEPT` go further.
"""

import re
import warnings
from copy import deepcopy
from dataclasses import dataclass
from io import BytesIO

from lxml import etree
from PIL import Image

from fab.core.problem import Message, Problem
from fab.core.sources import Source
from fab.inputs.files import read_bytes
from fab.inputs.pictures import messages

LARGEST_PICTURE = 10_000_000
LARGEST_SVG = 2_000_000
MOST_PIXELS = 25_000_000
MOST_ELEMENTS = 3_000
# Enough for 200 dots to the inch on a picture 6 inches wide.
KEPT_PIXELS = 1200

_PNG = b"\x89PNG"
_SVG = "{http://www.w3.org/2000/svg}"
_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_DEEPEST = 100
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_GROUPS = {"svg", "g", "a", "switch"}
_GRADIENTS = {"linearGradient", "radialGradient"}
_KEPT = _SHAPES | _GROUPS
# What would show in a browser, but not here, and what to do about it.
_LEFT_OUT = {
    "text": messages.TEXT_LEFT_OUT(),
    "image": messages.BITMAP_LEFT_OUT(),
    **dict.fromkeys(("mask", "filter", "pattern", "marker"), messages.EFFECTS_LEFT_OUT()),
}


class PictureError(Exception):
    """A picture that cannot be used. Its message still lacks `name`, which the catcher knows."""

    def __init__(self, message: Message, **values: object) -> None:
        super().__init__(message.code)
        self.message, self.values = message, values


@dataclass(frozen=True)
class SanitisedSvg:
    """An SVG of shapes, groups and clips, with every `use` written out, in its own user units.

    Attributes:
        page: The left, top, width and height of its viewBox.
        gradients: By id, each stop's colour and opacity as written.
        left_out: A sentence for each kind of thing in it that cannot be drawn.
    """

    content: bytes
    page: tuple[float, ...] | None
    gradients: dict[str, list[tuple[str, str]]]
    left_out: tuple[Problem, ...]


def read_picture(source: Source) -> SanitisedSvg | Image.Image:
    """Return an SVG's shapes or a PNG's pixels, as RGBA. Raises PictureError for others."""
    content = read_bytes(source, LARGEST_PICTURE)
    return _read_png(content) if content.startswith(_PNG) else sanitise_svg(content)


def _read_png(content: bytes) -> Image.Image:
    too_large = PictureError(messages.TOO_MANY_PIXELS, millions=MOST_PIXELS // 10**6)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(BytesIO(content), formats=["PNG"])
        if image.width * image.height <= MOST_PIXELS:
            if image.mode.startswith("I"):
                # Pillow would clip 16-bit greys, not scale them.
                image = image.point(lambda grey: grey / 257)
            image = image.convert("RGBA")
            image.thumbnail((KEPT_PIXELS, KEPT_PIXELS), Image.Resampling.LANCZOS)
            image.info.clear()
            return image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise PictureError(messages.DAMAGED_PNG) from None
    raise too_large


def sanitise_svg(content: bytes) -> SanitisedSvg:
    """Copy what fab can draw of an SVG into a new one, with no scripts and no links."""
    root = _parse_svg(content)
    by_id = {element.get("id"): element for element in root.iter(etree.Element)}
    page = _view_box(root)
    plain = etree.Element("svg", root.attrib)
    for name in ("viewBox", "x", "y") + ("width", "height") * bool(page):
        plain.attrib.pop(name, None)
    if page:
        plain.attrib.update({"width": str(page[2]), "height": str(page[3])})
    # Styles hold for the whole file, but svgelements applies them only to what follows.
    for style in root.iter("style"):
        etree.SubElement(plain, "style").text = style.text
    copier = _Copier(by_id)
    definitions = etree.SubElement(plain, "defs")
    for clip in root.iter("clipPath"):
        copier.copy_children(clip, etree.SubElement(definitions, "clipPath", clip.attrib))
    copier.copy_children(root, plain)
    gradients = {
        name: _gradient_stops(found, by_id)
        for name, found in by_id.items()
        if found.tag in _GRADIENTS
    }
    left_out = dict.fromkeys(_LEFT_OUT[found.tag] for found in root.iter(*_LEFT_OUT))
    return SanitisedSvg(etree.tostring(plain), page, gradients, tuple(left_out))


def _parse_svg(content: bytes) -> etree._Element:
    """Return the document, with SVG's own tags bare of their namespace."""
    if b"<" not in content[:200] or content.startswith((b"\xff\xd8", b"%PDF", b"RIFF", b"GIF")):
        raise PictureError(messages.NOT_A_PICTURE)
    if len(content) > LARGEST_SVG:
        raise PictureError(messages.SVG_TOO_LARGE, megabytes=LARGEST_SVG // 10**6)
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise PictureError(messages.DAMAGED_SVG, line=error.lineno) from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.removeprefix(_SVG)
    if root.tag != "svg":
        raise PictureError(messages.NOT_A_PICTURE)
    return root


def _view_box(root: etree._Element) -> tuple[float, ...] | None:
    if not (written := root.get("viewBox", "").replace(",", " ").split()):
        return None
    try:
        left, top, width, height = map(float, written)
    except ValueError:
        width = height = 0
    if not (width > 0 and height > 0):
        raise PictureError(messages.EMPTY_VIEW_BOX)
    return left, top, width, height


def _link_target(
    element: etree._Element, by_id: dict[str, etree._Element]
) -> etree._Element | None:
    """Return what an element's link leads to, if that is in this same file."""
    link = next(filter(None, map(element.get, _LINKS)), "")
    return by_id.get(link[1:]) if link.startswith("#") else None


def _gradient_stops(
    gradient: etree._Element, by_id: dict[str, etree._Element]
) -> list[tuple[str, str]]:
    borrowed = _link_target(gradient, by_id)
    stops = gradient.findall("stop") or ([] if borrowed is None else borrowed.findall("stop"))
    styles = (
        {**stop.attrib, **dict(re.findall(r"([\w-]{1,20})\s*:([^;]+)", stop.get("style", "")))}
        for stop in stops
    )
    return [(s.get("stop-color", "black").strip(), s.get("stop-opacity", "1")) for s in styles]


class _Copier:
    """Copies what is drawn. It counts as it goes, since `use` can multiply a file without end."""

    def __init__(self, by_id: dict[str, etree._Element]) -> None:
        self._by_id = by_id
        self._count = 0

    def copy_children(self, old: etree._Element, new: etree._Element, depth: int = 0) -> None:
        for child in old:
            self._copy(child, new, depth + 1)

    def _copy(self, old: etree._Element, parent: etree._Element, depth: int) -> None:
        self._count += 1
        if self._count > MOST_ELEMENTS or depth > _DEEPEST:
            raise PictureError(messages.TOO_MANY_PARTS, most=MOST_ELEMENTS)
        attributes = {name: value for name, value in old.items() if name not in _LINKS}
        if old.tag == "use" and (used := _link_target(old, self._by_id)) is not None:
            place = etree.SubElement(parent, "g", attributes)
            shift = f" translate({old.get('x', 0)},{old.get('y', 0)})"
            place.set("transform", old.get("transform", "") + shift)
            size = {name: old.get(name) for name in ("width", "height") if old.get(name)}
            for name in ("x", "y", *size):
                place.attrib.pop(name, None)
            if used.tag == "symbol":
                used = deepcopy(used)
                used.tag = "svg"
                used.attrib.update(size)
            self._copy(used, place, depth + 1)
        elif old.tag in _KEPT:
            tag = "g" if old.tag in ("a", "switch") else old.tag
            self.copy_children(old, etree.SubElement(parent, tag, attributes), depth)
