"""Draws single parts, lying flat, as pictures for a page."""

from collections.abc import Sequence

from markupsafe import Markup
from shapely import affinity

from fab.export.laser.parts import BURNT, Part
from fab.geometry.flat import PLYWOOD, Point
from fab.render.figure import Drawing


def draw_part(drawing: Drawing, part: Part, offset: Point, colour: str = PLYWOOD) -> None:
    """Add a part to a drawing, with its engraving and scores, moved by `offset` in mm."""
    shape, engrave, score = (
        affinity.translate(layer.simplify(0.03), *offset)
        for layer in (part.shape, part.engrave, part.score)
    )
    drawing.shape(shape, colour, BURNT, 0.8)
    drawing.shape(engrave, BURNT)
    drawing.shape(score, stroke=BURNT, pixels=0.6)


def draw_parts(
    parts: Sequence[Part], label: str, colour: str = PLYWOOD, scale: float = 2.0, gap: float = 0.0
) -> Markup:
    """Return inline SVG of parts in the places where they are drawn.

    Args:
        label: What a screen reader says.
        scale: Pixels to the millimetre.
        gap: How much further right each part is moved than the one before, in mm.
    """
    drawing = Drawing()
    for index, part in enumerate(parts):
        draw_part(drawing, part, (index * gap, 0), colour)
    width = parts[-1].shape.bounds[2] - parts[0].shape.bounds[0] + gap * (len(parts) - 1)
    return drawing.svg(label, width=round(scale * width))
