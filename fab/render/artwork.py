"""A user's picture as shapes: colours to paint, one ink to engrave, and pixels to print."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.geometry.flat import polygons
from fab.inputs.files import read_bytes
from fab.inputs.pictures.errors import PictureError
from fab.render import messages
from fab.render.colours import INK, WHITE, Paint

if TYPE_CHECKING:
    from fab.render.pictures.cropping import CroppedPicture

LARGEST_PICTURE = 25_000_000

# Traced outlines are within about half a pixel of the true ones.
_PIXELS_PER_MM = 8
# Sizes are rounded up to this many pixels, so that a small change of size needs no new tracing.
_PIXEL_STEP = 50


@dataclass(frozen=True)
class Bitmap:
    """The picture itself, for paper. `corners` are its bottom left, bottom right and top left."""

    name: str
    picture: CroppedPicture
    corners: shapely.MultiPoint


@dataclass(frozen=True)
class Artwork:
    """A picture with y up. As loaded, it is centred on the origin and its longer side is 1.

    Attributes:
        engrave: Filled shapes, for one ink.
        paint: The same picture in flat colours.
        warnings: Where it differs from what a browser shows.
    """

    engrave: BaseGeometry
    paint: Paint
    bitmap: Bitmap | None = None
    warnings: tuple[Problem, ...] = ()

    @property
    def hull(self) -> BaseGeometry:
        """The convex hull of all that is drawn."""
        shapes = [self.engrave, *(shape for shape, _ in self.paint)]
        return shapely.GeometryCollection(shapes).convex_hull

    def fit(self, width: float, height: float) -> Artwork:
        """Return it as large as fits in a box that is centred on the origin."""
        left, bottom, right, top = self.hull.bounds
        scale = min(width / (right - left), height / (top - bottom))
        return self.placed(scale, -scale * (left + right) / 2, -scale * (bottom + top) / 2)

    def fit_circle(self, diameter: float) -> Artwork:
        """Return it as large as fits in a circle that is centred on the origin."""
        hull = self.hull
        x, y = shapely.minimum_bounding_circle(hull).centroid.coords[0]
        scale = diameter / 2 / shapely.minimum_bounding_radius(hull)
        return self.placed(scale, -scale * x, -scale * y)

    def placed(self, scale: float = 1, x: float = 0, y: float = 0, degrees: float = 0) -> Artwork:
        """Return it scaled, then moved, then turned anticlockwise about the origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turn = np.array([(cos, sin), (-sin, cos)])

        def moved(shape: BaseGeometry) -> BaseGeometry:
            return shapely.transform(shape, lambda points: (points * scale + (x, y)) @ turn)

        return replace(
            self,
            engrave=moved(self.engrave),
            paint=tuple((moved(shape), colour) for shape, colour in self.paint),
            bitmap=self.bitmap and replace(self.bitmap, corners=moved(self.bitmap.corners)),
        )


def load_picture(source: Source, key: str, largest: float = 75) -> Artwork:
    """Load a picture, cropped to what it shows.

    Args:
        key: The config key that errors name.
        largest: The most that it will measure across, in mm, which sets how finely it is traced.
    """
    from fab.render.pictures.picture_tracing import FEWEST_PIXELS, trace_picture

    name = source.name
    pixels = _PIXEL_STEP * math.ceil(largest * _PIXELS_PER_MM / _PIXEL_STEP)
    try:
        traced = trace_picture(read_bytes(source, LARGEST_PICTURE), max(pixels, FEWEST_PIXELS))
    except PictureError as error:
        raise InputError(error.message(name=name, **error.values), key=key) from None
    except InputError as error:
        # With no file of its own, the error is given the line of the config that names the picture.
        reason = replace(error.problems[0], file=None)
        raise InputError(messages.CANNOT_OPEN(path=source, reason=reason), key=key) from None
    if not traced.picture or traced.ink.is_empty:
        empty = messages.ALL_LEFT_OUT if traced.left_out else messages.EMPTY_PICTURE
        raise InputError(empty(name=name).then(*traced.left_out), key=key)
    warnings = [messages.FONT_REPLACED(name=name, font=font) for font in traced.replaced_fonts]
    if traced.left_out:
        warnings.append(messages.PART_LEFT_OUT(name=name).then(*traced.left_out))
    if traced.simplified:
        warnings.append(messages.DETAIL_LOST(name=name))
    width, height = traced.picture.size
    bitmap = Bitmap(name, traced.picture, shapely.MultiPoint([(0, 0), (width, 0), (0, height)]))
    return Artwork(traced.ink, traced.paint, bitmap, tuple(warnings)).fit(1, 1)


def line_drawing(ink: BaseGeometry) -> Artwork:
    """Make a picture of an outline such as an emoji, white inside, to show on any colour."""
    inside = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(ink)])
    return Artwork(ink, ((inside, WHITE), (ink, INK))).fit(1, 1)
