"""Pictures for report pages, as inline SVG. Files to cut are made in `fab.export`, never here."""

from functools import lru_cache

import numpy as np
import shapely
from markupsafe import Markup, escape
from shapely.geometry.base import BaseGeometry

from fab.geometry.flat import Point
from fab.render.colours import INK

_LETTER_WIDTH = 0.58


def element(name: str, content: str = "", /, **attributes: object) -> Markup:
    """Write a tag, with its text and attributes escaped. `font_size` becomes `font-size`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_short(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{pairs}>{escape(content)}</{name}>")


def _short(value: object) -> object:
    return f"{round(value, 2):g}" if isinstance(value, float) else value


def svg(
    content: list[Markup], box: tuple[float, float, float, float], label: str, **attributes: object
) -> Markup:
    """Write the outer tag. `box` is the viewBox, and `label` what a screen reader says."""
    view = " ".join(str(_short(float(value))) for value in box)
    body = Markup().join(content)
    return element("svg", body, viewBox=view, role="img", aria_label=label, **attributes)


# A page shows the same lettering in several pictures.
@lru_cache(maxsize=64)
def path_data(shape: BaseGeometry) -> str:
    """Return the `d` of a path for polygons or lines, with y turned to point down."""
    if shape.is_empty:
        return ""
    if isinstance(shape, shapely.GeometryCollection):
        return "".join(map(path_data, shape.geoms))
    closed = isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
    lines = shapely.get_rings(shapely.get_parts(shape)) if closed else shapely.get_parts(shape)
    numbers = (np.round(shapely.get_coordinates(lines) * (1, -1), 2) + 0.0).ravel().tolist()
    steps, start = [], 0
    for count in shapely.get_num_coordinates(lines).tolist():
        line = tuple(numbers[start : start + 2 * (count - closed)])
        steps.append("M" + " ".join(["%g"] * len(line)) % line + "Z" * closed)
        start += 2 * count
    return "".join(steps)


class Drawing:
    """Shapes and text with y up, in any unit. The picture grows to hold what is drawn."""

    def __init__(self) -> None:
        self._elements: list[Markup] = []
        self._bounds: list[tuple[float, float, float, float]] = []

    def shape(
        self,
        shape: BaseGeometry,
        fill: str = "none",
        stroke: str | None = None,
        pixels: float = 1.0,
        **attributes: object,
    ) -> None:
        """Add polygons or lines. A stroke is `pixels` wide on the page, whatever the scale."""
        if shape.is_empty:
            return
        if stroke:
            attributes |= {"stroke_width": pixels, "vector_effect": "non-scaling-stroke"}
        self._bounds.append(shape.bounds)
        self._elements.append(
            element("path", d=path_data(shape), fill=fill, stroke=stroke, **attributes)
        )

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        fill: str = INK,
        anchor: str = "middle",
        **attributes: object,
    ) -> None:
        """Add live text in the page's font, centred up and down on `at`."""
        x, y = map(float, at)
        width = _LETTER_WIDTH * size * len(text)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self._bounds.append((left, y - 0.6 * size, left + width, y + 0.6 * size))
        attributes |= {"font_size": float(size), "fill": fill, "text_anchor": anchor}
        self._elements.append(element("text", text, x=x, y=0.35 * size - y, **attributes))

    def svg(self, label: str, margin: float = 0.02, **attributes: object) -> Markup:
        """Write the picture, with a margin that is a share of its size. `width` sizes it."""
        bounds = np.array(self._bounds or [(0, 0, 1, 1)])
        (left, bottom), (right, top) = bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)
        pad = margin * max(right - left, top - bottom)
        box = (left - pad, -top - pad, right - left + 2 * pad, top - bottom + 2 * pad)
        attributes |= {"fill_rule": "evenodd", "stroke_linejoin": "round"}
        return svg(self._elements, box, label, **attributes)
