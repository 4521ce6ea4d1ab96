"""Has resvg draw part of an SVG's page as pixels, in the bundled fonts."""

import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from lxml import etree
from PIL import Image

from fab.inputs.files import DATA
from fab.inputs.pictures.errors import PictureError
from fab.inputs.pictures.messages import TOO_INTRICATE
from fab.inputs.pictures.svg import NAMESPACE, Svg
from fab.render import messages
from fab.render.text.font import Font

# Left, top, right and bottom, with y down.
Box = tuple[float, float, float, float]

# The browser window that a drawing of no stated size is shown in.
WINDOW = (1000.0, 1000.0)

_FONTS = DATA / "fonts"
_FAMILIES = ("Fira Sans", "DejaVu Sans", "Noto Emoji")
_PROGRAM = Path(__file__).with_name("resvg_process.py")
_SECONDS = 6
_SECONDS_PER_MEGAPIXEL = 12


def draw_svg(svg: Svg, box: Box, size: tuple[int, int]) -> Image.Image:
    """Return a box of the page as RGBA pixels. Raises PictureError if resvg cannot draw it."""
    seconds = _SECONDS + _SECONDS_PER_MEGAPIXEL * size[0] * size[1] / 1e6
    command: list[str | Path] = [
        sys.executable,
        "-I" if sys.flags.isolated else "-P",  # a bundle ignores any other Python's settings
        _PROGRAM,
        _FONTS,
        *sorted(_FONTS.glob("*.ttf")),
    ]
    try:
        run = subprocess.run(
            command, input=_frame(svg, box, size), capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise PictureError(TOO_INTRICATE) from None
    if b"ModuleNotFoundError" in run.stderr:
        raise ModuleNotFoundError(name="resvg_py")
    if not run.stdout:
        raise PictureError(TOO_INTRICATE if run.returncode else messages.UNREADABLE_SHAPE)
    return Image.open(BytesIO(run.stdout)).convert("RGBA")


def keep_only_text(svg: Svg) -> Svg:
    """Return a copy in which nothing but the text shows."""
    root = deepcopy(svg.root)
    root.attrib.pop("background-color", None)
    root.set("visibility", "hidden")
    for text in root.iter("text"):
        text.set("visibility", text.get("visibility", "visible"))
    return replace(svg, root=root)


def find_replaced_fonts(svg: Svg) -> list[str]:
    """Return the fonts that its text names and fab lacks. Raises PictureError for a letter."""
    if not svg.findings.text:
        return []
    fonts = [Font(path) for path in _FONTS.glob("*.ttf")]
    letters = dict.fromkeys("".join(svg.findings.text.values()))
    if missing := [each for each in letters if not any(font.covers(each) for font in fonts)]:
        raise PictureError(messages.MISSING_GLYPH, letters="".join(missing[:10]))
    return [name for name in svg.findings.text if name not in _FAMILIES]


def _frame(svg: Svg, box: Box, size: tuple[int, int]) -> bytes:
    """Return an SVG that shows the box. The page goes inside it whole, to keep its percentages."""
    left, top, right, bottom = box
    frame = etree.Element("svg", xmlns=NAMESPACE, width=str(size[0]), height=str(size[1]))
    frame.set("viewBox", f"{left} {top} {right - left} {bottom - top}")
    frame.set("preserveAspectRatio", "none")
    page = deepcopy(svg.root)
    width, height = map(str, svg.size or WINDOW)
    page.attrib.update({"x": "0", "y": "0", "width": width, "height": height})
    page.set("overflow", "visible")
    if colour := page.attrib.pop("background-color", None):
        etree.SubElement(frame, "rect", width=width, height=height, fill=colour)
    # These work on the page as a whole, and a browser turns a page about its middle.
    whole = etree.SubElement(frame, "g")
    if transform := page.attrib.pop("transform", None):
        x, y = float(width) / 2, float(height) / 2
        whole.set("transform", f"translate({x} {y}) {transform} translate({-x} {-y})")
    whole.set("opacity", page.attrib.pop("opacity", "1"))
    whole.append(page)
    return bytes(etree.tostring(frame))
