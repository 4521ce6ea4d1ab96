"""Draws the charts on a die's page."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from fab.core.wording import _, pgettext
from fab.grouping import fairness
from fab.probability.statistics.chi_square import LEVEL
from fab.products.fairdie.fairness_assessment import Assessment
from fab.products.fairdie.search import SearchResults
from fab.render.charts import Axis, Series, chart
from fab.render.colours import GREY, INK, PALETTE
from fab.simulation.conditions import table_name
from fab.simulation.throw import SURFACES, THROWS

_BINS = 10
_LEAST_REACH = 0.01
_LOG_RANGE = 30  # costs that span more than this factor get a log scale
_MOST_POINTS = 500


def errors_chart(assessment: Assessment) -> Markup:
    """Plot each side's error: a dot for each throw, in the colour of its surface."""
    labels = assessment.die.labels
    places = np.arange(len(labels))
    shifts = np.linspace(-0.21, 0.21, len(SURFACES))
    series = [Series([-0.5, len(labels) - 0.5], [0, 0], style="dashed", colour=GREY)]
    by_surface = assessment.errors.reshape(len(THROWS), len(SURFACES), -1).transpose(1, 0, 2)
    for name, errors, shift, colour in zip(SURFACES, by_surface, shifts, PALETTE, strict=False):
        across = np.tile(places + shift, len(THROWS))
        series.append(Series(across, errors.ravel(), table_name(name), "points", colour))
    room = max(2, 60 // len(labels))
    names = [text if len(text) <= room else text[: room - 1] + "…" for text in labels]
    reach = 1.15 * max(float(np.abs(assessment.errors).max()), _LEAST_REACH)
    up = Axis(_("Off its share"), percent=True, limits=(-reach, reach))
    sides = Axis(pgettext("number that a die shows", "Side"), names=names)
    return chart(series, sides, up, _("Each side's error on each table"), 560, 280)


def game_histograms(assessment: Assessment) -> list[tuple[str, Markup, float]]:
    """Return a name, a histogram of p-values and the share caught, for this die and others."""
    die = assessment.die
    dice = [
        (_("This die, at its worst"), assessment.at_its_worst, PALETTE[0]),
        (_("A perfect die"), die.shares[None], GREY),
    ]
    if not die.roll_data.blank.exact:
        naive = Assessment(
            replace(die, grouping=die.face_graph.unoptimised()), assessment.condition_rolls
        )
        dice.append((_("Unoptimised grouping"), naive.at_its_worst, PALETTE[1]))
    random, shares = np.random.default_rng(die.spec.seed), die.grouping.shares
    p_values = [fairness.game_p_values(samples, random, shares) for _name, samples, _colour in dice]
    heights = [np.histogram(values, _BINS, (0, 1))[0] for values in p_values]
    across = Axis(_("p-value"), limits=(0, 1))
    up = Axis(_("Games"), limits=(0, 1.05 * np.max(heights)))
    found = []
    for (name, _samples, colour), values, height in zip(dice, p_values, heights, strict=True):
        bars = Series((np.arange(_BINS) + 0.5) / _BINS, height, style="bars", colour=colour)
        picture = chart([bars], across, up, _("{die}: p-values", die=name), 300, 210)
        found.append((name, picture, float((values < LEVEL).mean())))
    return found


def costs_chart(search: SearchResults) -> Markup | None:
    """Plot the genetic search's costs by generation, if it ran."""
    evolution, exact = search.evolution, search.found.get("exact")
    if not evolution:
        return None
    last = max(len(evolution.best_costs), 2)  # a line needs two points
    shown = np.unique(np.geomspace(1, last, _MOST_POINTS).round().astype(int))
    series = [
        Series(shown, np.maximum(costs, 1).take(shown - 1, mode="clip"), name)
        for name, costs in (
            (pgettext("cost", "Best"), evolution.best_costs),
            (_("Median"), evolution.median_costs),
        )
    ]
    if exact:
        series.append(
            Series([1, last], [max(exact.spread, 1)] * 2, _("Exact search"), "dashed", INK)
        )
    top = max(*evolution.median_costs, 1)
    up = Axis(_("Cost, in rolls"), whole=True, limits=(0, 1.05 * top))
    if top > _LOG_RANGE * max(min(evolution.best_costs), 1):
        up = Axis(_("Cost, in rolls"), log=True)
    return chart(series, Axis(_("Generation"), log=True), up, _("The cost by generation"))
