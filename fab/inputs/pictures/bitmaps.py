"""Decodes a bitmap as a browser shows it: upright, in sRGB, and at its first frame."""

import struct
import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms, ImageOps

from fab.inputs.pictures import messages
from fab.inputs.pictures.errors import PictureError

MOST_PIXELS = 25_000_000
# A JPEG can be decoded at a fraction of its size, and phones save large ones.
MOST_JPEG_PIXELS = 65_000_000
KEPT_PIXELS = 4500
_HALVED_FROM = 6000

DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error)


def read_bitmap(content: bytes, kind: str) -> Image.Image:
    """Return RGBA pixels with no metadata. `kind` is one of `formats.BITMAPS`."""
    most = MOST_JPEG_PIXELS if kind == "JPEG" else MOST_PIXELS
    too_large = PictureError(messages.TOO_MANY_PIXELS, millions=most // 10**6)
    try:
        # Pillow warns of large pictures and of damaged EXIF data.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=[kind.upper()])
            if image.width * image.height > most:
                raise too_large
            if max(image.size) > _HALVED_FROM:
                image.draft(None, (max(1, image.width // 2), max(1, image.height // 2)))
            pixels = _to_srgb(ImageOps.exif_transpose(image) or image)
    except Image.DecompressionBombError:
        raise too_large from None
    except DECODING_ERRORS:
        raise PictureError(messages.DAMAGED_PICTURE, format=kind) from None
    pixels.thumbnail((KEPT_PIXELS, KEPT_PIXELS), Image.Resampling.LANCZOS)
    pixels.info.clear()
    return pixels


def _to_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = _to_eight_bits(image)
    plain = image.convert("RGBA")
    if not profile:
        return plain
    mode = {"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L"}.get(image.mode, "RGB")
    colours = image if mode == "CMYK" else plain.convert(mode)
    try:
        transform = ImageCms.buildTransform(
            BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        return plain  # browsers too ignore a profile that does not fit
    converted = transform.apply(colours)
    converted.putalpha(plain.getchannel("A"))
    return converted


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale 16-bit greys, which Pillow's own conversion would clip."""
    greys = np.asarray(image)
    alpha = 255 * (greys != image.info.get("transparency", -1))
    return Image.fromarray(np.dstack([greys >> 8, alpha]).astype(np.uint8))
