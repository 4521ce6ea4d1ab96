"""The one road from a picture's bytes to its shapes: read, crop, draw as pixels, and trace."""

from dataclasses import dataclass
from functools import lru_cache

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.problem import Problem
from fab.geometry.flat import NOTHING, polygons
from fab.inputs.pictures.reading import read_picture
from fab.inputs.pictures.svg import Svg
from fab.render.colours import Paint
from fab.render.pictures.cropping import CroppedPicture, crop_picture
from fab.render.pictures.flat_colours import trace_colours
from fab.render.pictures.svg_drawing import find_replaced_fonts
from fab.render.pictures.tracing import trace_hull, trace_ink

# A smaller bitmap is enlarged to this, so that its outlines come out smooth.
FEWEST_PIXELS = 600
# Paper shows twice the detail that is traced.
_PRINTED_TO_TRACED = 2


@dataclass(frozen=True)
class Tracing:
    """A picture's shapes, with y up, and the origin at the bottom left of its cropped box.

    Attributes:
        left_out: A sentence for each kind of thing in it that is not drawn.
        replaced_fonts: The fonts that its text names and fab lacks.
        simplified: Whether it was too busy to trace in full.
    """

    picture: CroppedPicture | None
    ink: BaseGeometry
    paint: Paint
    left_out: tuple[Problem, ...]
    replaced_fonts: tuple[str, ...] = ()
    simplified: bool = False


# The app designs again at each change, mostly with the same pictures.
@lru_cache(maxsize=32)
def trace_picture(content: bytes, pixels: int) -> Tracing:
    """Trace a picture at up to this many pixels across. Raises PictureError if it cannot."""
    source = read_picture(content)
    left_out = tuple(each() for each in source.findings.left_out) if isinstance(source, Svg) else ()
    fonts = find_replaced_fonts(source) if isinstance(source, Svg) else []
    if not (picture := crop_picture(source, _PRINTED_TO_TRACED * pixels)):
        return Tracing(None, NOTHING, (), left_out)
    pixels = max(FEWEST_PIXELS, round(min(pixels, picture.own_pixels)))
    image = picture.draw(pixels)
    softness = max(1, pixels / picture.own_pixels)
    ink, simplified = trace_ink(image, softness, noisy=not isinstance(source, Svg))
    # The colours are traced more coarsely, and must not make the picture seem larger.
    hull = shapely.GeometryCollection([ink, trace_hull(image)]).convex_hull
    width, height = picture.size
    placing = (width / image.width, 0, 0, -height / image.height, 0, height)

    def place(shape: BaseGeometry) -> BaseGeometry:
        return affinity.affine_transform(shapely.MultiPolygon(polygons(shape)), placing)

    patches = ((place(shape & hull), colour) for shape, colour in trace_colours(image))
    paint = tuple((shape, colour) for shape, colour in patches if not shape.is_empty)
    return Tracing(picture, place(ink), paint, left_out, tuple(fonts), simplified)
