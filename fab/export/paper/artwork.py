"""Draws a user's picture on a printout."""

import io
import math

import shapely

from fab.export.paper.printout import Printout
from fab.render.artwork import Artwork


def print_artwork(printout: Printout, picture: Artwork) -> None:
    """Draw a picture in colour, where it has been placed. A PNG keeps its own pixels."""
    if not picture.bitmap:
        for shape, colour in picture.paint:
            printout.fill(shape, colour)
        return
    corner, right, top = shapely.get_coordinates(picture.bitmap.corners)
    across, up = right - corner, top - corner
    file = io.BytesIO()
    picture.bitmap.pixels.save(file, "PNG", compress_level=0)
    with printout.placed((corner[0], corner[1]), math.degrees(math.atan2(across[1], across[0]))):
        printout.image(file.getvalue(), (0, 0, math.hypot(*across), math.hypot(*up)))
