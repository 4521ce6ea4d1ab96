"""Parts lying flat, as pictures for a page."""

from collections.abc import Sequence

from markupsafe import Markup
from shapely import affinity

from fab.export.laser.parts import BURNT, Part
from fab.geometry.flat import PLYWOOD
from fab.render.figure import Drawing


def flat(
    parts: Sequence[Part], label: str, colour: str = PLYWOOD, scale: float = 2.0, gap: float = 0.0
) -> Markup:
    """Parts as they are drawn, at `scale` pixels to the millimetre, each `gap` further right."""
    drawing = Drawing()
    for index, part in enumerate(parts):
        shape, engrave, score = (
            affinity.translate(layer.simplify(0.03), index * gap)
            for layer in (part.shape, part.engrave, part.score)
        )
        drawing.shape(shape, colour, BURNT, 0.8)
        drawing.shape(engrave, BURNT)
        drawing.shape(score, stroke=BURNT, pixels=0.6)
    width = parts[-1].shape.bounds[2] - parts[0].shape.bounds[0] + gap * (len(parts) - 1)
    return drawing.svg(label, width=round(scale * width))
