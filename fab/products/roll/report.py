"""Draws the page of `fab roll`: each face's chance, and how well its geometry predicts it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.wording import _, ngettext, pgettext
from fab.geometry.arrays import Floats
from fab.geometry.shape import Shape
from fab.probability.statistics.intervals import binomial_interval
from fab.products.roll.spec import RollSpec
from fab.render.charts import Axis, Series, chart
from fab.render.colours import INK, PALETTE, text_colour_on, tint
from fab.render.figure import Drawing
from fab.render.page import render
from fab.simulation.conditions import table_name
from fab.simulation.face_measures import FaceEdges, solid_angles
from fab.simulation.throw import nearest_surface

if TYPE_CHECKING:
    from fab.simulation.simulator import RollCounts

_PALEST = 0.08


def render_page(
    spec: RollSpec,
    shape: Shape,
    rolled: RollCounts,
    guesses: dict[str, Floats],
    errors: dict[str, float],
    lead: str,
    warnings: Sequence[Problem],
) -> str:
    chances, settled = rolled.chances, max(int(rolled.counts.sum()), 1)
    low, high = binomial_interval(rolled.counts, settled)
    edges = FaceEdges.of(shape)
    # A face is read because the die lies on its opposite, so it is that one's measures that count.
    resting = (
        shape.areas,
        solid_angles(edges),
        shape.areas * shape.heights / 3,
        shape.barriers,
    )
    columns = (rolled.counts, chances, low, high, guesses["predictor"])
    largest = 1.05 * max(chances.max(), *(guess.max() for guess in guesses.values()))
    return render(
        "products/roll/report.html",
        title=_("Simulated rolls"),
        lead=lead,
        warnings=warnings,
        spec=spec,
        shape=shape,
        settling=describe_settling(rolled.unsettled),
        table=table_name(nearest_surface(spec.condition)),
        net=draw_net(shape, chances),
        bars=_bars(chances, low, high),
        plots=[(n, errors[n], _scatter(n, guesses[n], chances, largest)) for n in errors],
        noise=float(np.sqrt(chances * (1 - chances) / (2 * np.pi * settled)).sum()),
        even_error=float(np.abs(chances - 1 / len(chances)).sum() / 2),
        rows=list(zip(*columns, *(values[shape.shown] for values in resting), strict=True)),
    )


def describe_settling(unsettled: int) -> str:
    if not unsettled:
        return _("Every roll settled.")
    return ngettext("{count:,} roll never settled.", "{count:,} rolls never settled.", unsettled)


def _bars(chances: Floats, low: Floats, high: Floats) -> Markup:
    faces = np.arange(1, len(chances) + 1)
    series = [Series(faces, chances, style="bars", low=low, high=high)]
    x, y = Axis(pgettext("of a die", "Face"), whole=True), Axis(_("Share of rolls"), percent=True)
    return chart(series, x, y, _("Each face's share of the rolls"), 900, 280)


def _scatter(name: str, guess: Floats, chances: Floats, largest: float) -> Markup:
    colour = PALETTE[name == "predictor"]
    series = [
        Series([0, largest], [0, largest], style="dashed", colour="#9aa1a9"),
        Series(guess, chances, style="points", colour=colour),
    ]
    title = {
        "area": _("Share of area"),
        "solid angle": _("Share of solid angle"),
        "volume": _("Share of volume"),
        "lowest barrier": _("Share of lowest barrier"),
        "mean barrier": _("Share of mean barrier"),
        "predictor": _("Predicted chance"),
    }[name]
    x, y = (Axis(text, percent=True, limits=(0, largest)) for text in (title, _("Rolled chance")))
    return chart(series, x, y, _("Rolled chance against “{axis}”", axis=title), 300, 280)


def draw_net(shape: Shape, chances: Floats) -> Markup:
    """Draw the die's net, with its face numbers. The likelier a face is, the darker."""
    from fab.render import net

    drawing, left = Drawing(), 0.0
    strengths = _PALEST + (1 - _PALEST) * chances / max(chances.max(), 1e-9)
    for piece in net.unfold(shape, np.zeros(len(chances), np.int64), range(len(chances))):
        for face, corners in piece.items():
            outline, colour = net.polygon(corners + left), tint(PALETTE[0], strengths[face])
            drawing.shape(outline, colour, INK, 0.8)
            room = min(outline.exterior.distance(outline.centroid), 0.1 * shape.size)
            drawing.text(
                str(face + 1), outline.centroid.coords[0], 1.1 * room, text_colour_on(colour)
            )
        left += net.extent(piece)[0] + 0.05 * shape.size
    return drawing.svg(_("The die unfolded, with its face numbers"))
