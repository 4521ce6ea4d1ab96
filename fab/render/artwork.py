"""A user's SVG or PNG as shapes: colours to paint or print, and one ink to engrave.

art = load_picture(source, "logo").fit(30, 20)
Part(..., engrave=art.engrave)        # or score=outlined(art.engrave)
"""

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
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.geometry.flat import polygons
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

    engrave: filled shapes, for one ink.
    paint: the same picture in flat colours.
    warnings: what the file held that is not drawn.
    """

    engrave: BaseGeometry
    paint: Paint
    bitmap: Bitmap | None = None
    warnings: tuple[str, ...] = ()

    @property
    def hull(self) -> BaseGeometry:
        """The convex patch that it takes."""
        shapes = [self.engrave, *(shape for shape, _ in self.paint)]
        return shapely.GeometryCollection(shapes).convex_hull

    def fit(self, width: float, height: float) -> Artwork:
        """As large as a box on the origin allows."""
        left, bottom, right, top = self.hull.bounds
        scale = min(width / (right - left), height / (top - bottom))
        return self.placed(scale, -scale * (left + right) / 2, -scale * (bottom + top) / 2)

    def fit_circle(self, diameter: float) -> Artwork:
        """As large as a circle on the origin allows."""
        hull = self.hull
        x, y = shapely.minimum_bounding_circle(hull).centroid.coords[0]
        scale = diameter / 2 / shapely.minimum_bounding_radius(hull)
        return self.placed(scale, -scale * x, -scale * y)

    def placed(self, scale: float = 1, x: float = 0, y: float = 0, degrees: float = 0) -> Artwork:
        """Scaled, then moved, then turned anticlockwise about the origin."""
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
    """An SVG or a PNG, cropped to what it shows. Errors blame the config key `key`."""
    from fab.inputs.pictures import PlainSvg, read_picture

    name = f"the picture {quoted(source.name)}"
    left_out: tuple[str, ...] = ()
    try:
        found = read_picture(source)
        if isinstance(found, PlainSvg):
            from fab.render.svg_shapes import painted

            art, left_out = _from_shapes(painted(found)), found.left_out
        else:
            art = _from_pixels(found)
    except ValueError as error:
        raise InputError(f"{name} {error}", key=key) from None
    except InputError as error:
        raise InputError(f"{quoted(source)}: {error.problems[0].message}", key=key) from None
    omission = f"fab leaves out {' and '.join(left_out)}"
    if art is None or art.engrave.is_empty:
        advice = omission if left_out else "choose another"
        raise InputError(f"{name} has nothing to draw: {advice}", key=key)
    return replace(art.fit(1, 1), warnings=(f"in {name}, {omission}.",) if left_out else ())


def line_drawing(ink: BaseGeometry) -> Artwork:
    """An outline, such as an emoji, as a picture: white inside, so that it shows on any colour."""
    inside = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(ink)])
    return Artwork(ink, ((inside, WHITE), (ink, INK))).fit(1, 1)


def _from_pixels(image: Image) -> Artwork | None:
    if not find_spec("vtracer"):
        raise ValueError("needs vtracer, which this Python lacks: use an SVG, or an older Python")
    from fab.render import tracing

    if (cropped := tracing.cut_out(image)) is None:
        return None
    x, y = (side / max(cropped.size) / 2 for side in cropped.size)
    ink = tracing.in_ink(cropped, _DARK, _LINE)
    bitmap = Bitmap(cropped, shapely.MultiPoint([(-x, -y), (x, -y), (-x, y)]))
    return Artwork(_tidied(ink), tracing.in_colour(cropped), bitmap)


def _from_shapes(paint: Paint) -> Artwork | None:
    if paint and _is_page(*paint[0], paint[1:]):
        paint = paint[1:]
    if not paint:
        return None
    left, bottom, right, top = shapely.total_bounds([shape for shape, _ in paint])
    scale = 1 / max(right - left, top - bottom)
    centring = (scale, 0, 0, scale, -scale * (left + right) / 2, -scale * (bottom + top) / 2)
    paint = tuple(
        (_tidied(affinity.affine_transform(shape, centring)), colour) for shape, colour in paint
    )
    return Artwork(_tidied(_in_ink(paint)), paint)


def _is_page(shape: BaseGeometry, colour: str, above: Paint) -> bool:
    """Whether this is only a white sheet behind the rest."""
    sheet = luminance(colour) > _WHITE and shape.area > 0.999 * shape.envelope.area
    return sheet and bool(above) and all(shape.envelope.covers(other) for other, _ in above)


def _in_ink(paint: Paint) -> BaseGeometry:
    """Dark colours solid, and a line around each of the others. A lone colour is all solid."""
    patches: dict[str, list[BaseGeometry]] = {}
    shapes = shapely.STRtree([shape for shape, _ in paint])
    for layer, (shape, colour) in enumerate(paint):
        touching = np.sort(shapes.query(shape, "intersects"))
        above = shapely.union_all(shapes.geometries[touching[touching > layer]])
        patches.setdefault(colour, []).append(shape.difference(above))
    seen = {colour: _tidied(shapely.union_all(parts)) for colour, parts in patches.items()}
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


def _tidied(shape: BaseGeometry) -> BaseGeometry:
    """Valid polygons, without the crumbs that overlays leave."""
    parts = polygons(shapely.make_valid(shape.simplify(_DETAIL)))
    return shapely.MultiPolygon([part for part in parts if part.area > _DETAIL * part.length / 2])
