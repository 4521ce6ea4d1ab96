"""Turns an SVG's fills and strokes into polygons in flat colours."""

import math
import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
import shapely
import svgelements as svg  # type: ignore[import-untyped]
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import polygons
from fab.inputs.pictures import PictureError, SanitisedSvg
from fab.render import messages
from fab.render.colours import WHITE, Paint, mix
from fab.render.contours import FlatteningPen, fill_contours

MOST_SEGMENTS = 20_000
# All its lines end to end, in widths of the picture. Their crossings grow as the square of this.
MOST_LENGTH = 120
# How far a flattened curve may stray, as a share of its own shape's size.
_FLATNESS = 0.0005
_FAINTEST = 0.05
_CAPS = {"round": "round", "square": "square"}
_JOINS = {"round": "round", "bevel": "bevel"}


def flatten_svg(drawing: SanitisedSvg, most_length: float = MOST_LENGTH) -> Paint:
    """Return the layers in the file's units, with y up. Raises PictureError if it cannot.

    Args:
        most_length: The limit on all its lines end to end, in widths of the picture.
    """
    try:
        with np.errstate(all="raise", under="ignore"):
            return _flatten(drawing, most_length)
    # svgelements has no error of its own: a bad number fails wherever it is first used.
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        shapely.errors.GEOSException,
    ):
        raise PictureError(messages.UNREADABLE_SHAPE) from None


def _flatten(drawing: SanitisedSvg, most_length: float) -> Paint:
    root = svg.SVG.parse(BytesIO(drawing.content), reify=False, on_error="raise")
    page = []
    if drawing.page:
        left, top, width, height = drawing.page
        page = [shapely.box(left, top, left + width, top + height)]
    shown = list(_visible_shapes(root, root, page, 1.0))
    if sum(len(shape.segments(False)) for shape, _, _ in shown) > MOST_SEGMENTS:
        raise PictureError(messages.TOO_INTRICATE)
    outlines = [_contours(shape) for shape, _, _ in shown]
    _check_length([shape for shape, _, _ in shown], outlines, most_length)
    layers: list[tuple[BaseGeometry, str]] = []
    for (shape, clips, opacity), contours in zip(shown, outlines, strict=True):
        for part, draw in (("fill", _fill), ("stroke", _stroke)):
            colour, strength = _colour(shape, part, drawing)
            if strength * opacity < _FAINTEST:
                continue
            area = _transform_area(draw(shape, contours), shape.transform)
            if found := polygons(shapely.intersection_all([area, *clips])):
                area = shapely.MultiPolygon(found)
                layers.append((area, _blend(colour, strength * opacity, area, layers)))
    return tuple((affinity.scale(area, 1, -1, origin=(0, 0)), colour) for area, colour in layers)


def _visible_shapes(
    element: Any, root: Any, clips: list[BaseGeometry], opacity: float
) -> Iterator[tuple[Any, list[BaseGeometry], float]]:
    """Yield each visible shape, with the clips and the opacity that its groups give it."""
    own = element.values.get("attributes", {})
    opacity *= _parse_opacity(own.get("opacity", "1"))
    clip = root.objects.get(_parse_link(own.get("clip-path", "")))
    if isinstance(clip, svg.ClipPath):
        if clip.values.get("clipPathUnits") == "objectBoundingBox":
            raise PictureError(messages.UNREADABLE_SHAPE)
        shapes = list(_shapes_in(clip))
        outlines = [_contours(part) for part in shapes]
        _check_length(shapes, outlines, MOST_LENGTH)
        window = shapely.union_all(
            [
                _transform_area(_fill(part, contours, "clip-rule"), part.transform)
                for part, contours in zip(shapes, outlines, strict=True)
            ]
        )
        clips = [*clips, _transform_area(window, svg.Matrix(element.values.get("transform", "")))]
    if isinstance(element, svg.Group):
        for child in element:
            yield from _visible_shapes(child, root, clips, opacity)
    elif isinstance(element, svg.Shape) and element.values.get("visibility") != "hidden":
        yield element, clips, opacity


def _shapes_in(group: Any) -> Iterator[Any]:
    for child in group:
        if isinstance(child, svg.Group):
            yield from _shapes_in(child)
        elif isinstance(child, svg.Shape):
            yield child


def _contours(shape: Any) -> list[Floats]:
    """Return a shape's lines before its transform. A closed one ends where it starts."""
    segments = shape.segments(False)
    ends = np.array([tuple(segment.end) for segment in segments], dtype=float).reshape(-1, 2)
    if not len(ends):
        return []
    handles = [tuple(s.control1) for s in segments if isinstance(s, svg.CubicBezier)]
    size = float(np.ptp(np.vstack([ends, *handles]), axis=0).max()) or 1.0
    pen = FlatteningPen(_FLATNESS * size)
    for segment in segments:
        if isinstance(segment, svg.Move):
            pen.moveTo(tuple(segment.end))
        elif isinstance(segment, svg.CubicBezier):
            pen.curveTo(tuple(segment.control1), tuple(segment.control2), tuple(segment.end))
        elif isinstance(segment, svg.QuadraticBezier):
            pen.curveTo(tuple(segment.control), tuple(segment.end))
        else:
            if isinstance(segment, svg.Arc):
                steps = math.ceil(abs(segment.sweep) / (4 * math.sqrt(_FLATNESS)))
                for x, y in segment.npoint(np.arange(1, steps) / max(steps, 1)).tolist():
                    pen.lineTo((x, y))
            pen.lineTo(tuple(segment.end))
    return [np.array(contour, dtype=float) for contour in pen.contours if len(contour) > 1]


def _check_length(shapes: list[Any], outlines: list[list[Floats]], most_length: float) -> None:
    lines = shapely.GeometryCollection(
        [
            _transform(shapely.MultiLineString(contours), shape.transform)
            for shape, contours in zip(shapes, outlines, strict=True)
        ]
    )
    left, bottom, right, top = lines.bounds
    if lines.length and lines.length / max(right - left, top - bottom) > most_length:
        raise PictureError(messages.TOO_INTRICATE)


def _fill(shape: Any, contours: list[Floats], rule: str = "fill-rule") -> BaseGeometry:
    return fill_contours(contours, even_odd=shape.values.get(rule) == "evenodd")


def _stroke(shape: Any, contours: list[Floats]) -> BaseGeometry:
    strokes = shapely.buffer(
        [shapely.LineString(contour) for contour in contours],
        shape.stroke_width / 2,
        cap_style=_CAPS.get(shape.values.get("stroke-linecap"), "flat"),
        join_style=_JOINS.get(shape.values.get("stroke-linejoin"), "mitre"),
        mitre_limit=float(shape.values.get("stroke-miterlimit", 4)),
    )
    return shapely.union_all(strokes)


def _transform(shape: BaseGeometry, m: Any) -> BaseGeometry:
    return affinity.affine_transform(shape, (m.a, m.c, m.b, m.d, m.e, m.f))


def _transform_area(area: BaseGeometry, matrix: Any) -> BaseGeometry:
    return shapely.make_valid(_transform(area, matrix))


def _colour(shape: Any, part: str, drawing: SanitisedSvg) -> tuple[str, float]:
    """Return the colour and opacity of its fill or stroke. A gradient gives its stops' mean."""
    written = str(shape.values.get(part, "none")).strip()
    stops = [] if written == "none" else [(written, "1")]
    if written.startswith("url"):
        stops = drawing.gradients.get(_parse_link(written), [])
    colours = [(svg.Color(colour), _parse_opacity(opacity)) for colour, opacity in stops]
    weights = [colour.opacity * opacity for colour, opacity in colours]
    if not sum(weights):
        return WHITE, 0.0
    mean = np.average([(c.red, c.green, c.blue) for c, _ in colours], axis=0, weights=weights)
    opacity = sum(weights) / len(weights) * _parse_opacity(shape.values.get(f"{part}-opacity", "1"))
    return "#" + bytes(round(value) for value in mean).hex(), opacity


def _blend(
    colour: str, opacity: float, area: BaseGeometry, beneath: list[tuple[BaseGeometry, str]]
) -> str:
    """Mix a see-through colour with whatever lies under the middle of its shape."""
    if opacity >= 1:
        return colour
    middle = area.representative_point()
    ground = next((under for shape, under in reversed(beneath) if shape.contains(middle)), WHITE)
    return mix(colour, ground, opacity)


def _parse_opacity(written: str) -> float:
    """Read `0.5` or `50%`."""
    text = str(written).strip()
    value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    return min(1.0, max(0.0, value))


def _parse_link(written: str) -> str:
    """Return the id in `url(#id)`."""
    found = re.match(r"""url\(\s*['"]?#([^'")\s]+)""", written)
    return found[1] if found else ""
