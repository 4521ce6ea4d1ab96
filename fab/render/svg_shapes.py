"""An SVG's fills and strokes, as polygons in flat colours."""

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
from fab.inputs.pictures import PlainSvg
from fab.render.colours import WHITE, Paint, mix
from fab.render.contours import FlatteningPen, filled

MOST_SEGMENTS = 20_000
# All its lines end to end, in widths of the picture. Their crossings grow as the square of this.
MOST_LINE = 120
# How far a flattened curve may stray, as a share of its own shape's size.
_FLATNESS = 0.0005
_FAINTEST = 0.05
_CAPS = {"round": "round", "square": "square"}
_JOINS = {"round": "round", "bevel": "bevel"}
_TOO_INTRICATE = "is too intricate: simplify it, or save it as a PNG"


class _Intricate(ValueError):
    pass


def painted(drawing: PlainSvg, most_line: float = MOST_LINE) -> Paint:
    """In the file's units, with y up. Raises ValueError, saying what to do, if it cannot."""
    try:
        with np.errstate(all="raise", under="ignore"):
            return _painted(drawing, most_line)
    except _Intricate:
        raise
    # svgelements has no error of its own: a bad number fails wherever it is first used.
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        shapely.errors.GEOSException,
    ):
        raise ValueError("has a shape that fab cannot read: save it again, or as a PNG") from None


def _painted(drawing: PlainSvg, most_line: float) -> Paint:
    root = svg.SVG.parse(BytesIO(drawing.content), reify=False, on_error="raise")
    page = []
    if drawing.page:
        left, top, width, height = drawing.page
        page = [shapely.box(left, top, left + width, top + height)]
    shown = list(_shown(root, root, page, 1.0))
    if sum(len(shape.segments(False)) for shape, _, _ in shown) > MOST_SEGMENTS:
        raise _Intricate(_TOO_INTRICATE)
    outlines = [_contours(shape) for shape, _, _ in shown]
    _check_length([shape for shape, _, _ in shown], outlines, most_line)
    layers: list[tuple[BaseGeometry, str]] = []
    for (shape, clips, opacity), contours in zip(shown, outlines, strict=True):
        for part, draw in (("fill", _fill), ("stroke", _stroke)):
            colour, strength = _colour(shape, part, drawing)
            if strength * opacity < _FAINTEST:
                continue
            area = _placed(draw(shape, contours), shape.transform)
            if found := polygons(shapely.intersection_all([area, *clips])):
                area = shapely.MultiPolygon(found)
                layers.append((area, _seen(colour, strength * opacity, area, layers)))
    return tuple((affinity.scale(area, 1, -1, origin=(0, 0)), colour) for area, colour in layers)


def _shown(
    element: Any, root: Any, clips: list[BaseGeometry], opacity: float
) -> Iterator[tuple[Any, list[BaseGeometry], float]]:
    """Each visible shape, with the clips and the opacity that its groups give it."""
    own = element.values.get("attributes", {})
    opacity *= _share(own.get("opacity", "1"))
    clip = root.objects.get(_link(own.get("clip-path", "")))
    if isinstance(clip, svg.ClipPath):
        if clip.values.get("clipPathUnits") == "objectBoundingBox":
            raise ValueError("a clip in shares of its shape")
        shapes = list(_shapes_in(clip))
        outlines = [_contours(part) for part in shapes]
        _check_length(shapes, outlines, MOST_LINE)
        window = shapely.union_all(
            [
                _placed(_fill(part, contours, "clip-rule"), part.transform)
                for part, contours in zip(shapes, outlines, strict=True)
            ]
        )
        clips = [*clips, _placed(window, svg.Matrix(element.values.get("transform", "")))]
    if isinstance(element, svg.Group):
        for child in element:
            yield from _shown(child, root, clips, opacity)
    elif isinstance(element, svg.Shape) and element.values.get("visibility") != "hidden":
        yield element, clips, opacity


def _shapes_in(group: Any) -> Iterator[Any]:
    for child in group:
        if isinstance(child, svg.Group):
            yield from _shapes_in(child)
        elif isinstance(child, svg.Shape):
            yield child


def _contours(shape: Any) -> list[Floats]:
    """Before its transform, where a stroke has one width. A closed one ends where it starts."""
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


def _check_length(shapes: list[Any], outlines: list[list[Floats]], most_line: float) -> None:
    lines = shapely.GeometryCollection(
        [
            _moved(shapely.MultiLineString(contours), shape.transform)
            for shape, contours in zip(shapes, outlines, strict=True)
        ]
    )
    left, bottom, right, top = lines.bounds
    if lines.length and lines.length / max(right - left, top - bottom) > most_line:
        raise _Intricate(_TOO_INTRICATE)


def _fill(shape: Any, contours: list[Floats], rule: str = "fill-rule") -> BaseGeometry:
    return filled(contours, even_odd=shape.values.get(rule) == "evenodd")


def _stroke(shape: Any, contours: list[Floats]) -> BaseGeometry:
    strokes = shapely.buffer(
        [shapely.LineString(contour) for contour in contours],
        shape.stroke_width / 2,
        cap_style=_CAPS.get(shape.values.get("stroke-linecap"), "flat"),
        join_style=_JOINS.get(shape.values.get("stroke-linejoin"), "mitre"),
        mitre_limit=float(shape.values.get("stroke-miterlimit", 4)),
    )
    return shapely.union_all(strokes)


def _moved(shape: BaseGeometry, m: Any) -> BaseGeometry:
    return affinity.affine_transform(shape, (m.a, m.c, m.b, m.d, m.e, m.f))


def _placed(area: BaseGeometry, matrix: Any) -> BaseGeometry:
    return shapely.make_valid(_moved(area, matrix))


def _colour(shape: Any, part: str, drawing: PlainSvg) -> tuple[str, float]:
    """The colour and opacity of its fill or stroke. A gradient gives the mean of its stops."""
    written = str(shape.values.get(part, "none")).strip()
    stops = [] if written == "none" else [(written, "1")]
    if written.startswith("url"):
        stops = drawing.gradients.get(_link(written), [])
    colours = [(svg.Color(colour), _share(opacity)) for colour, opacity in stops]
    weights = [colour.opacity * opacity for colour, opacity in colours]
    if not sum(weights):
        return WHITE, 0.0
    mean = np.average([(c.red, c.green, c.blue) for c, _ in colours], axis=0, weights=weights)
    opacity = sum(weights) / len(weights) * _share(shape.values.get(f"{part}-opacity", "1"))
    return "#" + bytes(round(value) for value in mean).hex(), opacity


def _seen(
    colour: str, opacity: float, area: BaseGeometry, beneath: list[tuple[BaseGeometry, str]]
) -> str:
    """A see-through colour, mixed with whatever lies under the middle of its shape."""
    if opacity >= 1:
        return colour
    middle = area.representative_point()
    ground = next((under for shape, under in reversed(beneath) if shape.contains(middle)), WHITE)
    return mix(colour, ground, opacity)


def _share(written: str) -> float:
    """An opacity: `0.5` or `50%`."""
    text = str(written).strip()
    value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    return min(1.0, max(0.0, value))


def _link(written: str) -> str:
    """The id in `url(#id)`."""
    found = re.match(r"""url\(\s*['"]?#([^'")\s]+)""", written)
    return found[1] if found else ""
