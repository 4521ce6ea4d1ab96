"""Draws a user's picture on a printout."""

from __future__ import annotations

import io
import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import shapely
from PIL import Image

from fab.core.errors import InputError
from fab.export.paper.printout import Printout
from fab.inputs.pictures.errors import PictureError
from fab.render.artwork import Artwork

if TYPE_CHECKING:
    from fab.render.pictures.cropping import CroppedPicture

_DOTS_PER_MM = 400 / 25.4
# Enough for 300 dots to the inch on the largest picture of the largest wheel.
_MOST_PIXELS = 4500


def print_artwork(printout: Printout, artwork: Artwork) -> None:
    """Draw a picture in its own colours, where it has been placed."""
    if not artwork.bitmap:
        for shape, colour in artwork.paint:
            printout.fill(shape, colour)
        return
    corner, right, top = shapely.get_coordinates(artwork.bitmap.corners)
    across, up = right - corner, top - corner
    width, height = math.hypot(*across), math.hypot(*up)
    picture = artwork.bitmap.picture
    pixels = min(max(width, height) * _DOTS_PER_MM, picture.own_pixels, _MOST_PIXELS)
    try:
        png = _draw_png(picture, max(1, round(pixels)))
    except PictureError as error:
        raise InputError(error.message(name=artwork.bitmap.name, **error.values)) from None
    with printout.placed((corner[0], corner[1]), math.degrees(math.atan2(across[1], across[0]))):
        printout.image(png, (0, 0, width, height))


# A picture is often on several sectors, and a sector on several pages.
@lru_cache(maxsize=16)
def _draw_png(picture: CroppedPicture, longest: int) -> bytes:
    pixels = np.array(picture.draw(longest))
    # Viewers blend colour apart from opacity, so clear pixels at an edge need the edge's colour.
    colours = pixels.view(np.uint32)[..., 0]
    clear = pixels[..., 3] == 0
    colours[clear] = 0
    for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
        np.copyto(colours, np.roll(colours, step, axis), where=colours == 0)
    pixels[clear, 3] = 0
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()
