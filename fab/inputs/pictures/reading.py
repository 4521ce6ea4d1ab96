"""Reads a picture of any format. Nothing that it names is opened or run."""

from PIL import Image

from fab.inputs.pictures import messages
from fab.inputs.pictures.bitmaps import read_bitmap
from fab.inputs.pictures.errors import PictureError
from fab.inputs.pictures.formats import BITMAPS, identify_format
from fab.inputs.pictures.svg import Svg, read_svg


def read_picture(content: bytes) -> Svg | Image.Image:
    """Return an SVG that is safe to draw, or a bitmap's RGBA pixels. Raises PictureError."""
    kind = identify_format(content)
    if kind is None:
        return read_svg(content)
    if kind not in BITMAPS:
        raise PictureError(messages.OTHER_FORMAT, format=kind)
    return read_bitmap(content, kind)
