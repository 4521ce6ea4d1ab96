"""Finds the part of a picture that shows, and draws it at any size, whatever its format."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from fab.inputs.pictures.svg import Svg
from fab.render.pictures.background import is_on_white, remove_white, whiten_paper
from fab.render.pictures.svg_drawing import WINDOW, Box, draw_svg, keep_only_text

_PROBE_PIXELS = 400
_MOST_PROBES = 4
# The least opacity that shows, out of 255.
_FAINTEST = 8
# A drawing of no stated size may reach this many windows' widths.
_REACHES = (2, 20, 200)
# How far text may reach past each side of a picture, as a share of its width.
_TEXT_OVERRUN = 0.25


@dataclass(frozen=True, eq=False)
class CroppedPicture:
    """A box of an SVG's page or of a bitmap.

    Attributes:
        on_white: Whether a white background is still to be made clear.
    """

    source: Svg | Image.Image
    box: Box
    on_white: bool = False

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    @property
    def own_pixels(self) -> float:
        """How many pixels of detail it has along its longer side."""
        return math.inf if isinstance(self.source, Svg) else max(self.size)

    def draw(self, longest: int) -> Image.Image:
        """Return it as RGBA, with this many pixels along its longer side."""
        width, height = (max(1, round(side * longest / max(self.size))) for side in self.size)
        if isinstance(self.source, Svg):
            image = draw_svg(self.source, self.box, (width, height))
        else:
            image = self.source.resize((width, height), Image.Resampling.BICUBIC, self.box)
        return remove_white(image) if self.on_white else image


def crop_picture(source: Svg | Image.Image, most_pixels: int) -> CroppedPicture | None:
    """Return the picture without its background and margins, or None if nothing is left.

    Args:
        most_pixels: How many pixels across are worth keeping of a bitmap.
    """
    return _crop_svg(source) if isinstance(source, Svg) else _crop_bitmap(source, most_pixels)


def _crop_bitmap(image: Image.Image, most_pixels: int) -> CroppedPicture | None:
    image = whiten_paper(image, most_pixels)
    if is_on_white(image):
        image = remove_white(image)
    if not (shown := image.getchannel("A").point(lambda alpha: alpha >= _FAINTEST).getbbox()):
        return None
    image = image.crop(shown)
    image.thumbnail((most_pixels, most_pixels), Image.Resampling.LANCZOS)
    return CroppedPicture(image, (0, 0, *image.size))


def _crop_svg(svg: Svg) -> CroppedPicture | None:
    picture, probe = _probe_page(svg)
    # A small drawing on a large page takes several looks, each closer than the last.
    for _ in range(_MOST_PROBES):
        shown = probe.getchannel("A").getbbox()
        # From afar, any white shape looks like a rectangle.
        is_close = shown and max(shown[2] - shown[0], shown[3] - shown[1]) > _PROBE_PIXELS / 4
        if is_close and not picture.on_white and is_on_white(probe):
            picture = replace(picture, on_white=True)
            shown = remove_white(probe).getchannel("A").getbbox()
        if not shown:
            return None
        wider, picture = picture, replace(picture, box=_narrow(picture, probe.size, shown))
        if max(picture.size) > max(wider.size) / 3:
            break
        probe = picture.draw(_PROBE_PIXELS)
    return _widen_for_text(picture, svg) if svg.findings.text and svg.size else picture


def _widen_for_text(picture: CroppedPicture, svg: Svg) -> CroppedPicture:
    """Take in the ends of lines of text that run off the page, as they can in another font."""
    left, top, right, bottom = picture.box
    margin = _TEXT_OVERRUN * (right - left)
    text = CroppedPicture(keep_only_text(svg), (left - margin, top, right + margin, bottom))
    probe = text.draw(_PROBE_PIXELS)
    shown = np.asarray(probe.getchannel("A")) > 0
    outside = round(probe.width * margin / text.size[0])
    lines = shown[shown[:, outside : probe.width - outside].any(axis=1)]
    if not len(columns := np.flatnonzero(lines.any(axis=0))):
        return picture
    start, _, end, _ = _narrow(text, probe.size, (columns[0], 0, columns[-1] + 1, 0))
    return replace(picture, box=(min(left, float(start)), top, max(right, float(end)), bottom))


def _probe_page(svg: Svg) -> tuple[CroppedPicture, Image.Image]:
    """Return the whole page, and a small drawing of it."""
    reaches = [(reach * WINDOW[0], reach * WINDOW[1]) for reach in _REACHES]
    for size in [svg.size] if svg.size else reaches:
        picture = CroppedPicture(svg, (0, 0, *size))
        probe = picture.draw(_PROBE_PIXELS)
        shown = probe.getchannel("A").getbbox()
        if shown and max(shown) < _PROBE_PIXELS:
            break
    return picture, probe


def _narrow(picture: CroppedPicture, size: tuple[int, int], shown: Box) -> Box:
    """Return the box of the page that holds the `shown` pixels of a probe of this size."""
    left, top, right, bottom = picture.box
    across, down = picture.size[0] / size[0], picture.size[1] / size[1]
    # A sharp tip can be too faint to show in a probe.
    margin = 3
    return (
        max(left, left + (shown[0] - margin) * across),
        max(top, top + (shown[1] - margin) * down),
        min(right, left + (shown[2] + margin) * across),
        min(bottom, top + (shown[3] + margin) * down),
    )
