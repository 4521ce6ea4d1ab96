"""Loads a user's SVG or PNG as shapes: colours to paint or print, and one ink to engrave."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.geometry.flat import polygons
from fab.render import messages
from fab.render.colours import INK, WHITE, Paint, luminance

if TYPE_CHECKING:
    from PIL.Image import Image

# Luminances: a darker colour is engraved solid. Red, green and all lighter ones are outlined.
_DARK = 0.1
_WHITE = 0.9
# Shares of the picture's longer side: the width of an outline, and the finest detail that is kept.
_LINE = 0.018
_DETAIL = 0.0004


@dataclass(frozen=True)
class Bitmap:
    """A PNG's own pixels, for paper. `corners` are its bottom left, bottom right and top left."""

    pixels: Image
    corners: shapely.MultiPoint


@dataclass(frozen=True)
class Artwork:
    """A picture with y up. As loaded, it is centred on the origin and its longer side is 1.

    Attributes:
        engrave: Filled shapes, for one ink.
        paint: The same picture in flat colours.
        warnings: What the file held that is not drawn.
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


def load_picture(source: Source, key: str) -> Artwork:
    """Load an SVG or a PNG, cropped to what it shows. Errors name the config key `key`."""
    from fab.inputs.pictures import PictureError, SanitisedSvg, read_picture

    name = source.name
    left_out: tuple[Problem, ...] = ()
    try:
        found = read_picture(source)
        if isinstance(found, SanitisedSvg):
            from fab.render.svg_shapes import flatten_svg

            art, left_out = _from_shapes(flatten_svg(found)), found.left_out
        elif find_spec("vtracer"):
            art = _from_pixels(found)
        else:
            raise PictureError(messages.NO_TRACER)
    except PictureError as error:
        raise InputError(error.message(name=name, **error.values), key=key) from None
    except InputError as error:
        # With no file of its own, the error is given the line of the config that names the picture.
        reason = replace(error.problems[0], file=None)
        raise InputError(messages.CANNOT_OPEN(path=source, reason=reason), key=key) from None
    if art is None or art.engrave.is_empty:
        empty = messages.ALL_LEFT_OUT if left_out else messages.EMPTY_PICTURE
        raise InputError(empty(name=name).then(*left_out), key=key)
    warnings = (messages.PART_LEFT_OUT(name=name).then(*left_out),) if left_out else ()
    return replace(art.fit(1, 1), warnings=warnings)


def line_drawing(ink: BaseGeometry) -> Artwork:
    """Make a picture of an outline such as an emoji, white inside, to show on any colour."""
    inside = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(ink)])
    return Artwork(ink, ((inside, WHITE), (ink, INK))).fit(1, 1)


def _from_pixels(image: Image) -> Artwork | None:
    from fab.render import tracing

    if (cropped := tracing.remove_background(image)) is None:
        return None
    x, y = (side / max(cropped.size) / 2 for side in cropped.size)
    ink = tracing.trace_ink(cropped, _DARK, _LINE)
    bitmap = Bitmap(cropped, shapely.MultiPoint([(-x, -y), (x, -y), (-x, y)]))
    return Artwork(_tidy(ink), tracing.trace_colours(cropped), bitmap)


def _from_shapes(paint: Paint) -> Artwork | None:
    if paint and _is_background(*paint[0], paint[1:]):
        paint = paint[1:]
    if not paint:
        return None
    left, bottom, right, top = shapely.total_bounds([shape for shape, _ in paint])
    scale = 1 / max(right - left, top - bottom)
    centring = (scale, 0, 0, scale, -scale * (left + right) / 2, -scale * (bottom + top) / 2)
    paint = tuple(
        (_tidy(affinity.affine_transform(shape, centring)), colour) for shape, colour in paint
    )
    return Artwork(_tidy(_to_one_ink(paint)), paint)


def _is_background(shape: BaseGeometry, colour: str, above: Paint) -> bool:
    """Return whether this is only a white sheet behind the rest."""
    sheet = luminance(colour) > _WHITE and shape.area > 0.999 * shape.envelope.area
    return sheet and bool(above) and all(shape.envelope.covers(other) for other, _ in above)


def _to_one_ink(paint: Paint) -> BaseGeometry:
    """Return dark colours solid, and a line around each other. A lone colour is all solid."""
    patches: dict[str, list[BaseGeometry]] = {}
    shapes = shapely.STRtree([shape for shape, _ in paint])
    for layer, (shape, colour) in enumerate(paint):
        touching = np.sort(shapes.query(shape, "intersects"))
        above = shapely.union_all(shapes.geometries[touching[touching > layer]])
        patches.setdefault(colour, []).append(shape.difference(above))
    seen = {colour: _tidy(shapely.union_all(parts)) for colour, parts in patches.items()}
    seen = {colour: shape for colour, shape in seen.items() if not shape.is_empty}
    if len(seen) == 1:
        return shapely.union_all(shapes.geometries)
    darks = [shape for colour, shape in seen.items() if luminance(colour) < _DARK]
    dark = shapely.union_all(darks)
    edges = [shape.boundary for colour, shape in seen.items() if luminance(colour) >= _DARK]
    # A dark shape shows its own edge.
    lines = shapely.MultiLineString([line for edge in edges for line in shapely.get_parts(edge)])
    lines = shapely.get_parts(lines.difference(dark.buffer(4 * _DETAIL)))
    return shapely.union_all([dark, *shapely.buffer(lines, _LINE / 2, quad_segs=4)])


def _tidy(shape: BaseGeometry) -> BaseGeometry:
    """Return valid polygons, without the slivers that overlays leave."""
    parts = polygons(shapely.make_valid(shape.simplify(_DETAIL)))
    return shapely.MultiPolygon([part for part in parts if part.area > _DETAIL * part.length / 2])
