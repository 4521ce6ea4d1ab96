"""Copies an SVG into one that resvg draws as a browser would, and that names no other file.

The copy has no scripts, style sheets or outside links. Embedded pictures are decoded and written
afresh, so that nothing in them goes unchecked.
"""

import base64
import binascii
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from urllib.parse import unquote_to_bytes

import tinycss2
from lxml import etree

from fab.core.problem import Message
from fab.core.wording import _
from fab.inputs.pictures import messages
from fab.inputs.pictures.bitmaps import MOST_PIXELS, read_bitmap
from fab.inputs.pictures.cascade import match_styles, refuse_feature
from fab.inputs.pictures.css_values import Tokens, to_pixels
from fab.inputs.pictures.errors import PictureError
from fab.inputs.pictures.formats import BITMAPS, identify_format
from fab.inputs.pictures.properties import (
    STYLE_ONLY,
    inherit_properties,
    resolve_properties,
    uses_variables,
)
from fab.inputs.pictures.svg_limits import MOST_PARTS, check_work

NAMESPACE = "http://www.w3.org/2000/svg"
LARGEST_SVG = 10_000_000
# Without the pictures and fonts that it embeds.
LARGEST_MARKUP = 2_000_000

_MOST_EMBEDDED_SVGS = 50
_BASE64 = re.compile(rb";base64,(?:[\w+/=\s]|&#\w+;)++")
# Any scale or matrix, other than one that only moves a shape.
_SCALING = re.compile(r"scale|matrix\((?!1[ ,]+0[ ,]+0[ ,]+1[ ,])")
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_TEXT = {"text", "tspan", "textPath"}
_GRAPHICS = {*_SHAPES, "svg", "g", "use", "image", "text"}
_KEPT = {
    *_GRAPHICS,
    *_TEXT,
    *("a", "switch", "defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter"),
    *("linearGradient", "radialGradient", "stop"),
}
_CONDITIONS = {"systemLanguage", "requiredExtensions"}
_ANIMATIONS = ("animate", "animateTransform", "animateMotion", "set")


@dataclass
class Findings:
    """What came up in copying an SVG and those that it embeds.

    Attributes:
        left_out: A sentence for each kind of thing that is not drawn.
        text: By the name of its font, the text that is shown.
        pixels, parts, svgs: Running totals, for the limits.
    """

    left_out: dict[Message, None] = field(default_factory=dict)
    text: dict[str, str] = field(default_factory=dict)
    pixels: int = 0
    parts: int = 0
    svgs: int = 0


@dataclass(frozen=True)
class Svg:
    """An SVG that is safe to draw.

    Attributes:
        root: Its `svg` element. Tags have no namespace.
        size: The width and height of its page in CSS pixels, if it states them.
    """

    root: etree._Element
    size: tuple[float, float] | None
    findings: Findings


def read_svg(content: bytes, findings: Findings | None = None) -> Svg:
    """Return the safe copy. Raises PictureError if it is damaged, too large or cannot be drawn."""
    findings = findings or Findings()
    original = _parse(content)
    findings.parts += sum(1 for _ in original.iter())
    if findings.parts > MOST_PARTS:
        raise PictureError(messages.TOO_MANY_PARTS, most=MOST_PARTS)
    try:
        root = _Copier(original, findings).copy_all()
    except RecursionError:
        raise PictureError(messages.TOO_INTRICATE) from None
    except ValueError:  # CSS can escape characters that XML cannot hold
        raise PictureError(messages.DAMAGED_PICTURE, format="SVG") from None
    check_work(root)
    return Svg(root, _page_size(root), findings)


def _parse(content: bytes) -> etree._Element:
    """Return the document, with SVG's own tags bare of their namespace."""
    if b"<" not in content.lstrip()[:200]:
        raise PictureError(messages.NOT_A_PICTURE)
    for size, most in ((content, LARGEST_SVG), (_BASE64.sub(b"", content), LARGEST_MARKUP)):
        if len(size) > most:
            raise PictureError(messages.SVG_TOO_LARGE, megabytes=most // 10**6)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if re.search(rb"<(!doctype )?html", content[:200], re.IGNORECASE):
            raise PictureError(messages.NOT_A_PICTURE) from None
        raise PictureError(messages.DAMAGED_SVG, line=error.lineno) from None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    if root.tag != "svg":
        raise PictureError(messages.NOT_A_PICTURE)
    return root


def _page_size(root: etree._Element) -> tuple[float, float] | None:
    width, height = (to_pixels(root.get(name, "")) or 0 for name in ("width", "height"))
    stated = (width, height) if 0 < width < math.inf and 0 < height < math.inf else None
    if not (written := root.get("viewBox", "").replace(",", " ").split()):
        return stated
    try:
        _, _, width, height = map(float, written)
    except ValueError:
        width = height = 0
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise PictureError(messages.EMPTY_VIEW_BOX)
    return stated or (width, height)


class _Copier:
    """Copies the elements that are drawn, with their styles as attributes."""

    def __init__(self, original: etree._Element, findings: Findings) -> None:
        self._original, self._findings = original, findings
        self._styles = match_styles(original)
        self._by_id = {each.get("id"): each for each in reversed(list(original.iter()))}
        self._variables: dict[etree._Element, Mapping[str, Tokens]] = {}

    def copy_all(self) -> etree._Element:
        root = self._copy(self._original, {}, {}, shown=True)
        self._check_used_variables()
        return root

    def _copy(
        self,
        old: etree._Element,
        variables: Mapping[str, Tokens],
        inherited: Mapping[str, str],
        shown: bool,
    ) -> etree._Element:
        styles = self._styles[old]
        if own := {name: value for name, value in reversed(styles) if name.startswith("--")}:
            variables = {**variables, **own}
        self._variables[old] = variables
        attributes = resolve_properties(old, styles, variables)
        inherited = inherit_properties(inherited, attributes)
        shown = shown and attributes.get("display") != "none"
        if shown:
            _check_drawable(old, attributes, inherited)
        if any(name in ("animation", "animation-name") for name, _ in styles):
            self._findings.left_out[messages.ANIMATION_LEFT_OUT] = None
        new = self._make_element(old, attributes)
        has_text = old.tag in _TEXT or (old.tag == "a" and old.getparent().tag in _TEXT)
        text = (old.text or "") + "".join(child.tail or "" for child in old)
        if has_text and shown and text.strip():
            font = inherited.get("font-family", "serif")
            self._findings.text[font] = self._findings.text.get(font, "") + text
        new.text = old.text if has_text else None
        for child in old:
            if child.tag in _KEPT or child.tag.startswith("fe"):
                new.append(self._copy(child, variables, inherited, shown))
                # A switch shows only the first child whose conditions hold.
                if old.tag == "switch" and _CONDITIONS.isdisjoint(child.keys()):
                    shown = False
            else:
                self._leave_out(child)
            if has_text and len(new):
                new[-1].tail = (new[-1].tail or "") + (child.tail or "")
            elif has_text:
                new.text = (new.text or "") + (child.tail or "")
        return new

    def _make_element(self, old: etree._Element, attributes: dict[str, str]) -> etree._Element:
        attributes.pop("href", None)
        # Browsers ignore this. draw.io uses it to show a complaint in any other program.
        attributes.pop("requiredFeatures", None)
        new = etree.Element(old.tag, attributes)
        if style := [f"{name}:{attributes[name]}" for name in STYLE_ONLY if name in attributes]:
            new.set("style", ";".join(style))
        if space := old.get(_XML_SPACE):
            new.set(_XML_SPACE, space)
        if any(re.search(r"url\((?!#)", value) for value in attributes.values()):
            self._findings.left_out[messages.LINK_LEFT_OUT] = None
        link = _link_of(old)
        if not link or old.tag == "a":
            return new
        if link.lower().startswith("data:") and old.tag in ("image", "feImage"):
            new.set("href", self._embed(link))
        elif not link.startswith("#"):
            self._findings.left_out[messages.LINK_LEFT_OUT] = None
        elif self._may_follow(old.tag, link[1:]):
            new.set("href", link)
        return new

    def _may_follow(self, tag: str, name: str) -> bool:
        """Return whether resvg will take `#name` for an element, and never for a file's name."""
        if tag == "image" or name not in self._by_id:
            return False
        return tag != "feImage" or (self._by_id[name].tag in _GRAPHICS and ".." not in name)

    def _embed(self, link: str) -> str:
        """Return a `data:` link to a checked copy of the picture in another."""
        header, _, data = link.partition(",")
        content = unquote_to_bytes(data)
        try:
            if header.lower().endswith("base64"):
                content = base64.b64decode(content + b"==")
        except binascii.Error:
            raise PictureError(messages.UNREADABLE_EMBEDDED) from None
        kind, findings = identify_format(content), self._findings
        if kind in BITMAPS:
            image = read_bitmap(content, kind)
            findings.pixels += image.width * image.height
            if findings.pixels > MOST_PIXELS:
                raise PictureError(messages.TOO_MANY_PIXELS, millions=MOST_PIXELS // 10**6)
            image.save(file := BytesIO(), "PNG", compress_level=1)
            return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
        if kind or b"<svg" not in content:
            raise PictureError(messages.UNREADABLE_EMBEDDED)
        findings.svgs += 1
        if findings.svgs > _MOST_EMBEDDED_SVGS:
            raise PictureError(messages.TOO_INTRICATE)
        inner = read_svg(content, findings).root
        # resvg draws no text or picture inside an embedded SVG.
        if inner.xpath("//image[@href] | //text[normalize-space()]"):
            raise PictureError(messages.UNREADABLE_EMBEDDED)
        inner.set("xmlns", NAMESPACE)
        return "data:image/svg+xml;base64," + base64.b64encode(etree.tostring(inner)).decode()

    def _leave_out(self, element: etree._Element) -> None:
        if element.tag in _ANIMATIONS:
            self._findings.left_out[messages.ANIMATION_LEFT_OUT] = None
        elif element.tag == "foreignObject" and element.getparent().tag != "switch":
            self._findings.left_out[messages.HTML_LEFT_OUT] = None

    def _check_used_variables(self) -> None:
        """Refuse a `use` that gives its own variables to what it shows, which is styled once."""
        targets = set()
        for use in self._original.iter("use"):
            target = self._by_id.get(_link_of(use)[1:])
            if target is None or use not in self._variables:
                continue
            if self._variables[use] != self._variables.get(target.getparent(), {}):
                targets.add(target)
        for part in {part for target in targets for part in target.iter()}:
            values = [tokens for _, tokens in self._styles[part]]
            values += map(tinycss2.parse_component_value_list, part.values())
            if any(map(uses_variables, values)):
                raise refuse_feature(_("var() inside <use>"))


def _link_of(element: etree._Element) -> str:
    return str(element.get("href", element.get(_XLINK_HREF, ""))).strip()


def _check_drawable(
    element: etree._Element, own: Mapping[str, str], inherited: Mapping[str, str]
) -> None:
    """Refuse what resvg ignores, but only where that would show."""
    if own.get("transform") and own.get("transform-box", "view-box") != "view-box":
        raise refuse_feature("transform-box")
    if inherited.get("stroke", "none") == "none" or inherited.get("stroke-width") == "0":
        return
    if "pathLength" in own and inherited.get("stroke-dasharray", "none") != "none":
        raise refuse_feature("pathLength")
    if own.get("vector-effect") == "non-scaling-stroke":
        transforms = (each.get("transform", "") for each in (element, *element.iterancestors()))
        if _SCALING.search(" ".join(transforms)):
            raise refuse_feature("non-scaling-stroke")
