"""Takes the paper from behind a picture: a plain white ground, or a photographed sheet."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fab.render.pictures.morphology import dilate, erode, fill_dips, find_holes

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool]

# Levels out of 255. A pixel is white if every channel is at least `_WHITE`.
_WHITE = 238
_OPAQUE = 250
_OFF_WHITE = 215
_DIMMEST_PAPER = 110
_DARKEST_SHADOW = 128
_SAME_COLOUR = 40
# The most that a shadow changes over three pixels.
_SOFT_STEP = 6
# On a photographed sheet, grain and noise stay above this once the lighting is evened out.
_GRAIN = 222
# Paper's weakest channel is at least this share of its strongest, even under a warm lamp.
_LEAST_NEUTRAL = 0.7
# The lighting is measured at this many pixels across, where it changes by less than this share.
_LIGHTING_PIXELS = 128
_SHADOW_STEP = 0.07
_LEAST_BORDER_SHARE = 0.6
# A mark narrower than this share of a photo is dust.
_DUST = 0.005


def is_on_white(image: Image.Image) -> bool:
    """Return whether what shows is an opaque rectangle with white at its edge, and no flag."""
    shown = image.crop(image.getchannel("A").getbbox())
    # The outermost pixels of a drawn rectangle are only partly covered.
    pixels = np.asarray(shown)[1:-1, 1:-1]
    if not pixels.size or pixels[..., 3].min() < _OPAQUE:
        return False
    return bool((_border(darkest_channel(pixels)) >= _WHITE).any()) and not _is_flag(pixels)


def remove_white(image: Image.Image) -> Image.Image:
    """Make the white around a picture clear, and a shadow on it see-through.

    White that the picture encloses stays.
    """
    pixels = np.array(image)
    darkest = darkest_channel(pixels)
    white = (darkest >= _WHITE) | (pixels[..., 3] == 0)
    shadow = ~white & _is_soft_grey(pixels)
    drawn = ~(white | shadow)
    around = ~(drawn | find_holes(drawn))
    # The pixels along the edge are part white, which would show as a halo on a colour.
    fringe = dilate(around, 3) & ~around
    pixels[fringe] = _white_to_alpha(pixels, fringe)
    pixels[around] = 0
    shadow &= around
    pixels[shadow, 3] = 255 - darkest[shadow]
    return Image.fromarray(pixels)


def whiten_paper(image: Image.Image, enough_pixels: int) -> Image.Image:
    """If this is a drawing on off-white or unevenly lit paper, make the paper white.

    Args:
        enough_pixels: How many pixels across it may be reduced to, to save time.
    """
    small = image.reduce(math.ceil(max(image.size) / _LIGHTING_PIXELS))
    lighting = _measure_lighting(np.asarray(small))
    if lighting is None:
        return image
    image = image.reduce(max(1, max(image.size) // enough_pixels))
    paper = Image.fromarray(lighting).resize(image.size, Image.Resampling.BILINEAR)
    lit = np.asarray(image)[..., :3] * np.float32(255) / np.maximum(np.asarray(paper), 1)
    pixels = lit.clip(0, 255).astype(np.uint8)
    marks, _ = ndimage.label(darkest_channel(pixels) < _GRAIN, np.ones((3, 3)))
    kept = np.bincount(marks.ravel()) > (_DUST * max(image.size)) ** 2
    kept[0] = False
    pixels[~kept[marks]] = 255
    return Image.fromarray(pixels).convert("RGBA")


def _is_flag(pixels: Pixels) -> bool:
    """Return whether it is all stripes, or has colour in every corner. Its white is then meant."""
    is_striped = any(np.ptp(pixels, axis=axis).max() < _SAME_COLOUR for axis in (0, 1))
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1], :3]
    is_coloured = np.ptp(corners, axis=1) >= _SAME_COLOUR
    has_white_corner = (corners.min(axis=1) >= _WHITE).any()
    if is_striped:
        return bool(darkest_channel(pixels).min() < _OFF_WHITE)
    return bool(is_coloured.any() and not has_white_corner)


def _is_soft_grey(pixels: Pixels) -> Mask:
    """Return where the picture is a light grey with no edge, as in a drop shadow."""
    darkest = darkest_channel(pixels)
    lightest = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    steps = dilate(lightest, 3) - erode(darkest, 3)
    return np.asarray((steps <= _SOFT_STEP) & (darkest >= _DARKEST_SHADOW))


def _measure_lighting(pixels: Pixels) -> Pixels | None:
    """Return the colour that bare paper has at each pixel, or None if there is none to whiten."""
    if pixels[..., 3].min() < _OPAQUE:
        return None
    edge = _border(pixels[..., :3])
    usual = np.median(edge, axis=0)
    if usual.min() < max(_DIMMEST_PAPER, _LEAST_NEUTRAL * usual.max()):
        return None
    # No photo is perfectly even. An even ground is part of a design, unless it is off-white.
    is_even = (np.abs(edge - usual).max(axis=1) <= 1).mean() > _LEAST_BORDER_SHARE
    if is_even and not _OFF_WHITE <= usual.min() < 254:
        return None
    without_lines = fill_dips(pixels[..., :3], 3)
    steps = (dilate(without_lines, 3) - erode(without_lines, 3)).max(axis=2)
    patches, _ = ndimage.label(steps < _SHADOW_STEP * without_lines.max(axis=2))
    shares = np.bincount(_border(patches), minlength=2)[1:] / len(edge)
    if shares.max() < _LEAST_BORDER_SHARE:
        return None
    paper = patches == 1 + shares.argmax()
    if np.percentile(darkest_channel(without_lines)[paper], 2) < _DIMMEST_PAPER / 2:
        return None
    _, nearest = ndimage.distance_transform_edt(~paper, return_indices=True)
    lighting = without_lines[tuple(nearest)].astype(float)
    smooth: Pixels = ndimage.gaussian_filter(lighting, (1, 1, 0)).round().astype(np.uint8)
    return smooth


def _white_to_alpha(pixels: Pixels, fringe: Mask) -> Pixels:
    """Return the fringe's pixels as their darkest neighbours' colour, partly see-through."""
    darkest = darkest_channel(pixels)
    ink = 255.0 - erode(np.where(pixels[..., 3], darkest, 255), 3)[fringe]
    cover = ((255.0 - darkest[fringe]) / np.maximum(ink, 1)).clip(0.01, 1)[:, None]
    colours = 255 - (255 - pixels[fringe][:, :3]) / cover
    return np.hstack([colours, cover * pixels[fringe][:, 3:]]).round().clip(0, 255).astype(np.uint8)


def darkest_channel(pixels: Pixels) -> Pixels:
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _border(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
