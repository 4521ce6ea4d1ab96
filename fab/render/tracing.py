"""Traces a bitmap into polygons: in flat colours for a preview, and in one ink for a laser."""

import math
from io import BytesIO

import numpy as np
import shapely
import vtracer  # type: ignore[import-untyped]
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.inputs.pictures import sanitise_svg
from fab.render.colours import LUMINANCE, Paint
from fab.render.svg_shapes import flatten_svg

# The longer side, in pixels, at which a picture is traced: a pixel is about a laser's kerf.
_INK_PIXELS = 600
_COLOUR_PIXELS = 300
# Levels out of 255. Anything lighter than `_PAPER` in every channel is white.
_PAPER = 238
_SOLID = 128
_EDGE_CONTRAST = 45
_GAMMA = 2.2
# Side of the smallest speck that is kept, in pixels. A busy picture is tried with larger ones.
_SPECKS = (4, 8, 16, 32)
_LONGEST_TRACE = 250_000


def remove_background(image: Image.Image) -> Image.Image | None:
    """Make the white around a picture clear, and crop it. Return None if nothing is left."""
    pixels = np.array(image)
    if pixels[..., 3].min() >= _SOLID:
        white = pixels[..., :3].min(axis=2) >= _PAPER
        border = np.pad(np.zeros_like(white), 1, constant_values=True)
        around = ndimage.binary_propagation(border, mask=np.pad(white, 1, constant_values=True))
        around = around[1:-1, 1:-1]
        # The pixels along the edge are part white, which would show as a halo on a colour.
        fringe = ndimage.binary_dilation(around, np.ones((3, 3)))
        pixels[fringe] = _white_to_alpha(pixels[fringe])
        pixels[around, 3] = 0
    box = Image.fromarray(pixels[..., 3] >= _SOLID).getbbox()
    return Image.fromarray(pixels).crop(box) if box else None


def _white_to_alpha(pixels: Floats) -> Floats:
    """Return the most see-through pixels (n, 4) that look the same on white."""
    white = pixels[:, :3].min(axis=1, keepdims=True).astype(float)
    colours = 255 * (pixels[:, :3] - white) / np.maximum(255 - white, 1)
    return np.hstack([colours, 255 - white]).round()


def trace_colours(image: Image.Image) -> Paint:
    """Return flat colours, centred on the origin, with the longer side as 1."""
    pixels = np.array(_resize(image, _COLOUR_PIXELS))
    pixels[..., 3] = 255 * (pixels[..., 3] >= _SOLID)
    return _trace(Image.fromarray(pixels), "color", _COLOUR_PIXELS)


def trace_ink(image: Image.Image, dark: float, line: float) -> BaseGeometry:
    """Return what to engrave, placed as by `trace_colours`.

    Args:
        dark: The luminance below which a colour is solid.
        line: The width of the lines where other colours meet, as a share of the longer side.
    """
    width = round(line * _INK_PIXELS)
    pixels = np.array(ImageOps.expand(_resize(image, _INK_PIXELS), width), dtype=float)
    solid = pixels[..., 3] >= _SOLID
    ink = solid
    if solid.any() and not _is_one_colour(pixels[solid][:, :3]):
        opacity = pixels[..., 3:] / 255
        colours = pixels[..., :3] * opacity + 255 * (1 - opacity)
        ink = (colours / 255) ** _GAMMA @ LUMINANCE < dark
        # An enlarged picture's edges are as soft as its own pixels are wide.
        soft = max(1, round(_INK_PIXELS / max(image.size)))
        reach = 2 * soft + 1
        layers = np.dstack([colours, pixels[..., 3]])
        steps = ndimage.morphological_gradient(layers, (reach, reach, 1)).max(axis=2)
        # A dark shape shows its own edge.
        edges = (steps > _EDGE_CONTRAST) & ~_dilate(ink, 3 * soft + 1)
        ink |= _dilate(edges, width / 2 - soft - 1)
    drawn = _trace(Image.fromarray(~ink).convert("RGBA"), "binary", _INK_PIXELS)
    return shapely.union_all([shape for shape, _ in drawn])


def _is_one_colour(colours: Floats) -> bool:
    low, high = np.percentile(colours, (0.5, 99.5), axis=0)
    return bool((high - low).max() < _EDGE_CONTRAST)


def _dilate(mask: NDArray[np.bool], pixels: float) -> NDArray[np.bool]:
    return ndimage.distance_transform_edt(~mask) <= max(pixels, 0) if mask.any() else mask


def _resize(image: Image.Image, longest: int) -> Image.Image:
    width, height = (max(1, round(side * longest / max(image.size))) for side in image.size)
    return image.resize((width, height), Image.Resampling.BICUBIC)


def _trace(image: Image.Image, mode: str, unit: int) -> Paint:
    """Trace with vtracer, centred on the origin, with `unit` pixels to a length of 1."""
    # vtracer heeds transparency only where there is plenty of it along the edges.
    margin = (0, 0, 0, 0) if mode == "color" else "white"
    image = ImageOps.expand(image, 2, margin)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    for speck in _SPECKS:
        # By position: format, colours, layering, curves, speck, bits, step between colours.
        drawing = vtracer.convert_raw_image_to_svg(
            file.getvalue(), "png", mode, "stacked", "spline", speck, 6, 24, 60, 4.0, 10, 45, 1
        )
        if len(drawing) < _LONGEST_TRACE:
            break
    centring = (1, 0, 0, 1, -image.width / 2, image.height / 2)
    return tuple(
        (affinity.affine_transform(shape, [term / unit for term in centring]), colour)
        for shape, colour in flatten_svg(sanitise_svg(drawing.encode()), most_length=math.inf)
    )
