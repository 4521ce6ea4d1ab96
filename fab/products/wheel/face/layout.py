"""Lays out the front of the disc: sector lines, labels, the title, and the colours to paint."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.wording import Remedy
from fab.export.laser.parts import BURNT
from fab.geometry.arrays import Floats
from fab.geometry.flat import NOTHING, circle, polygons
from fab.products.wheel import messages
from fab.products.wheel.face.bounds import FaceBounds
from fab.products.wheel.face.labels import SectorContent, fit_contents
from fab.products.wheel.shapes import ring_sector, spoke, tube
from fab.products.wheel.spec import WheelSpec
from fab.render.artwork import Artwork, load_picture
from fab.render.colours import Paint, text_colour_on
from fab.render.text.lettering import require_readable, scale_shape, to_outlines

RIM = "#27405f"
MEDALLION = "#fbf3e0"

# Shares of the disc's radius.
_MEDALLION_SHARE = 0.24
_TITLE_BAND = 0.145
_DETAIL = 1 / 2000
_NARROWEST_LABEL_BAND = 12.0
# The labels' band is a little over a third of the diameter.
_DIAMETER_PER_BAND = 2.7
# The title's half height, as a share of its band.
_TITLE_REACH = 0.34
_LONGEST_TITLE = math.radians(330)
# The logo's size, as a share of the hub cap's diameter.
_LOGO_SHARE = 0.82


@dataclass(frozen=True)
class Face:
    """All that the front of the disc shows.

    Attributes:
        medallion: The radius of the plain centre, where the sectors begin.
        dividers: The lines between the sectors and around them.
        backgrounds, label_paint: The colours of the sectors, and of the words on them.
        logo: The picture for the hub cap.
    """

    spec: WheelSpec
    bounds: FaceBounds
    medallion: float
    contents: tuple[SectorContent, ...]
    title: BaseGeometry
    dividers: BaseGeometry
    backgrounds: Paint
    label_paint: Paint
    logo: Artwork | None

    @property
    def field(self) -> float:
        """The radius at which the sectors end."""
        return self.bounds.rim

    @property
    def pictures(self) -> list[Artwork]:
        return [content.picture for content in self.contents if content.picture]

    @property
    def warnings(self) -> list[Problem]:
        pictures = [*self.pictures, *filter(None, [self.logo])]
        left_out = dict.fromkeys(warning for picture in pictures for warning in picture.warnings)
        return [*self.spec.typeface.warnings, *left_out]

    @property
    def arrows(self) -> tuple[Polygon, ...]:
        """Arrows toward the first peg: the hub cap hides one, and the rim's lip any other."""
        bounds = self.bounds
        inner = _arrow(0.78 * bounds.hub, 0.96 * bounds.hub)
        return (inner, _arrow(bounds.rim + 0.5, bounds.paper)) if bounds.has_lip else (inner,)

    @cached_property
    def labels(self) -> tuple[BaseGeometry, ...]:
        """Each sector's words and picture, in one ink."""
        return tuple(content.engrave for content in self.contents)

    @cached_property
    def paint(self) -> Paint:
        """The whole face in colour, with no more detail than a picture shows."""
        detail = self.field * _DETAIL
        dividers = self.dividers.simplify(detail).buffer(4 * detail, quad_segs=1)
        layers = [*self.backgrounds, (dividers, BURNT), *self.label_paint]
        for picture in self.pictures:
            layers += picture.paint
            if self.spec.face == "engraved" and not self.spec.card:
                layers.append((picture.engrave, BURNT))
        return tuple((_simplified(shape, detail), colour) for shape, colour in layers)

    @property
    def lettered(self) -> BaseGeometry:
        """The patches of the wood that the labels take, which seams should keep out of."""
        labels = self.labels if self.spec.face == "engraved" else ()
        return shapely.MultiPolygon([label.convex_hull for label in labels])

    @property
    def engrave(self) -> BaseGeometry:
        """All that is engraved on the disc."""
        return NOTHING if self._scored else self._artwork

    @cached_property
    def lines(self) -> BaseGeometry:
        """All that is scored on the disc."""
        if self.spec.face == "paper":
            return NOTHING
        outlines = to_outlines(self._artwork).geoms if self._scored else ()
        return shapely.MultiLineString([*self.dividers.geoms, *outlines])

    @property
    def cap(self) -> BaseGeometry:
        """What to engrave on the hub cap."""
        return self.logo.engrave if self.logo and not self._scored else NOTHING

    @property
    def cap_lines(self) -> BaseGeometry:
        """What to score on the hub cap."""
        return to_outlines(self.logo.engrave) if self.logo and self._scored else NOTHING

    @property
    def cap_paint(self) -> Paint:
        return self.logo.paint if self.logo else ()

    @property
    def _scored(self) -> bool:
        return self.spec.lettering == "scored"

    @property
    def _artwork(self) -> BaseGeometry:
        shapes = (*self.labels, self.title) if self.spec.face == "engraved" else ()
        return shapely.MultiPolygon([letter for shape in shapes for letter in polygons(shape)])


def lay_out_face(spec: WheelSpec, bounds: FaceBounds, diameter: float | None = None) -> Face:
    """Lay out the face of the wheel, or of a disc of another `diameter`."""
    diameter = diameter or spec.diameter
    radius, field = diameter / 2, bounds.rim
    least = bounds.hub + (_TITLE_BAND * radius if spec.title else 3.0)
    medallion = max(least, _MEDALLION_SHARE * radius)
    if field - medallion < _NARROWEST_LABEL_BAND:
        shortfall = _NARROWEST_LABEL_BAND + medallion - field
        enough = math.ceil(diameter + _DIAMETER_PER_BAND * shortfall)
        problem = messages.NO_ROOM_FOR_LABELS(diameter=enough, remedy=Remedy("", f"{enough} mm"))
        raise InputError(problem, key="diameter")
    wedges = spec.wedges
    shown = fit_contents(spec, medallion, field, radius)
    title = _title(spec, bounds.hub, medallion)
    dividers = [spoke(medallion, field, wedge.span[0]) for wedge in wedges]
    dividers += [circle(2 * medallion).exterior, circle(2 * field).exterior]
    backgrounds = [(tube(diameter, 2 * field), RIM), (circle(2 * medallion), MEDALLION)]
    backgrounds += [(ring_sector(medallion, field, *wedge.span), wedge.colour) for wedge in wedges]
    label_paint = [
        (each.words, text_colour_on(wedge.colour))
        for each, wedge in zip(shown, wedges, strict=True)
    ]
    logo_size = 2 * _LOGO_SHARE * bounds.hub
    logo = load_picture(spec.logo, "logo", logo_size) if spec.logo else None
    return Face(
        spec=spec,
        bounds=bounds,
        medallion=medallion,
        contents=shown,
        title=title,
        dividers=shapely.MultiLineString([line.coords for line in dividers]),
        backgrounds=tuple(backgrounds),
        label_paint=(*label_paint, (title, BURNT)),
        logo=logo and logo.fit_circle(logo_size),
    )


# A change to a wheel leaves most of its sectors as they were.
@lru_cache(maxsize=512)
def _simplified(shape: BaseGeometry, detail: float) -> BaseGeometry:
    return shape.simplify(detail)


def _arrow(base: float, tip: float) -> Polygon:
    half = 0.6 * (tip - base)
    return Polygon([(0, tip), (-half, base), (half, base)])


def _title(spec: WheelSpec, inner: float, outer: float) -> BaseGeometry:
    """Return the title, bent around the hub with its middle at the top."""
    if not spec.title:
        return NOTHING
    line = spec.typeface.line(spec.title, key="title")
    left, bottom, right, top = line.bounds
    middle, reach = (inner + outer) / 2, max(top, -bottom)
    size = min(
        _TITLE_REACH * (outer - inner) / max(reach, 0.7), _LONGEST_TITLE * middle / (right - left)
    )
    require_readable(spec.title, size, key="title")

    def bend(points: Floats) -> Floats:
        angles, radii = points[:, 0] / middle, middle + points[:, 1]
        return np.column_stack([radii * np.sin(angles), radii * np.cos(angles)])

    return shapely.transform(scale_shape(line, size).segmentize(middle / 40), bend).buffer(0)
