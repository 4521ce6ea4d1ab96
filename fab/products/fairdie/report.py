"""The pages and the data that describe a die, or a set of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.chance.grouping import fairness
from fab.chance.grouping.branching import MOST_FACES
from fab.chance.grouping.faces import FaceGraph
from fab.chance.grouping.genetic import genetic_search
from fab.chance.grouping.settings import Genetic
from fab.chance.power import LEVEL
from fab.drawing.charts import Axis, Series, chart
from fab.drawing.colours import GREY, INK, PALETTE
from fab.drawing.page import render
from fab.products.fairdie import advice, pictures
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.variations import Variation

_BINS = 10
_LEAST_REACH = 0.01
_LOG_RANGE = 30  # costs that span more than this factor get a log scale
_MOST_POINTS = 500
_TALLY_SIZES = (1_500, 10_000, 100_000)
SECONDS_PER_ROLL = 4


@dataclass(frozen=True)
class Side:
    label: str
    colour: str
    faces: list[int]
    chance: float
    error: float
    bounds: tuple[float, float] | None


def sides(die: FairDie) -> list[Side]:
    estimate, rows = die.estimate, []
    for side, faces in enumerate(die.grouping.regions):
        bounds = None
        if estimate.low is not None and estimate.high is not None:
            bounds = float(estimate.low[side]), float(estimate.high[side])
        chance, error = float(estimate.chances[side]), float(estimate.errors[side])
        numbers = [face + 1 for face in faces]
        rows.append(Side(die.labels[side], die.colours[side], numbers, chance, error, bounds))
    return rows


def data(die: FairDie) -> dict[str, Any]:
    """The keys of report.json."""
    rows, estimate = sides(die), die.estimate
    return {
        "regions": [side.faces for side in rows],
        "spread": die.grouping.spread,
        "proven": die.grouping.proven,
        "searches": {name: found and found.spread for name, found in die.search.found.items()},
        "kept": die.kept,
        "labels": list(die.labels),
        "chances": [round(side.chance, 6) for side in rows],
        "bounds": rows[0].bounds and [np.round(side.bounds or (), 6).tolist() for side in rows],
        "worst": round(estimate.worst, 6),
        "rolls_to_notice": estimate.rolls_to_notice,
    }


def page(
    die: FairDie,
    variations: Sequence[Variation],
    files: Sequence[str],
    warnings: Sequence[str],
    printing: Markup,
) -> str:
    views = {name: pictures.view(die.printed, view, 440) for name, view in pictures.VIEWS.items()}
    regions = [
        (
            pictures.view(die.printed, pictures.facing(die.printed, region), 240, region),
            pictures.unfolded(
                die.printed, faces, f"The faces that show {die.labels[region]}", False
            ),
        )
        for region, faces in enumerate(die.grouping.regions)
    ]
    title = f"A d{die.sides} with {die.shape.face_count} faces"
    return render(
        "products/fairdie/report.html",
        **_context(die, f"Calibration die for a d{die.sides}" if die.spec.calibrate else title),
        warnings=_sentences(warnings),
        views=views,
        regions=regions,
        files=files,
        printing=printing,
        errors_chart=_errors_chart(die),
        games=_games(die),
        effects=[(v.name, *v.effect(die.grouping, die.estimate.chances)) for v in variations],
        costs_chart=_costs_chart(die),
        most_exact_faces=MOST_FACES,
    )


def guide(die: FairDie) -> str:
    return render(
        "products/fairdie/guide.html", **_context(die, f"Painting guide: d{die.sides}"), warnings=()
    )


def tally_sheet(die: FairDie) -> str:
    needed = fairness.rolls_needed(die.sides)
    plans = [
        (rolls, fairness.noise(die.sides, rolls), rolls * SECONDS_PER_ROLL / 3600)
        for rolls in sorted({*_TALLY_SIZES, needed})
    ]
    context = {"die": die, "plans": plans, "needed": needed, "seconds": SECONDS_PER_ROLL}
    return render("products/fairdie/tally.html", title="Tally sheet", warnings=(), **context)


def set_page(dice: Sequence[FairDie], warnings: Sequence[str]) -> str:
    return render(
        "products/fairdie/set.html",
        title=f"d{dice[0].sides} to d{dice[-1].sides} from one shape",
        warnings=_sentences(warnings),
        dice=[(die, pictures.portrait(die.printed)) for die in dice],
        evidence=dice[0].evidence,
        advice=advice,
    )


def _sentences(warnings: Sequence[str]) -> list[str]:
    # One that starts with a file's name keeps its case.
    return [re.sub(r"^[a-z]+ ", lambda word: word[0].title(), text) + "." for text in warnings]


def _context(die: FairDie, title: str) -> dict[str, Any]:
    return {
        "title": title,
        "die": die,
        "sides": sides(die),
        "advice": advice,
        "fairness": fairness,
        "net": pictures.unfolded(die.printed, range(die.shape.face_count), "The die unfolded"),
    }


def _errors_chart(die: FairDie) -> Markup:
    estimate, places = die.estimate, np.arange(die.sides)
    low, high = (None if b is None else fairness.errors(b) for b in (estimate.low, estimate.high))
    series = [
        Series([-0.5, die.sides - 0.5], [0, 0], style="dashed", colour=GREY),
        Series(places, estimate.errors, style="points", colour=INK, low=low, high=high),
    ]
    room = 60 // die.sides
    names = [text if len(text) <= room else text[: room - 1] + "…" for text in die.labels]
    reach = 1.15 * max(estimate.worst_bound or estimate.worst, _LEAST_REACH)
    up = Axis("Off its fair share", percent=True, limits=(-reach, reach))
    return chart(series, Axis("Side", names=names), up, "Each side's error, with its bounds")


def _games(die: FairDie) -> list[tuple[str, Markup, float]]:
    """For this die and two others: a name, a histogram of p-values, and the share caught."""
    alike = FaceGraph.of([1] * die.shape.face_count, die.shape.neighbours, die.sides)
    naive = genetic_search(alike, Genetic(generations=5), die.spec.seed).grouping
    dice = (
        ("This die", die.estimate.plausible, PALETTE[0]),
        ("A perfect die", np.full((1, die.sides), 1 / die.sides), GREY),
        ("Unoptimised grouping", die.evidence.estimate(naive).plausible, PALETTE[1]),
    )
    random = np.random.default_rng(die.spec.seed)
    p_values = [fairness.game_p_values(plausible, random) for _, plausible, _ in dice]
    heights = [np.histogram(values, _BINS, (0, 1))[0] for values in p_values]
    across, up = Axis("p-value", limits=(0, 1)), Axis("Games", limits=(0, 1.05 * np.max(heights)))
    games = []
    for (name, _, colour), values, height in zip(dice, p_values, heights, strict=True):
        bars = Series((np.arange(_BINS) + 0.5) / _BINS, height, style="bars", colour=colour)
        picture = chart([bars], across, up, f"{name}: p-values", 300, 210)
        games.append((name, picture, float((values < LEVEL).mean())))
    return games


def _costs_chart(die: FairDie) -> Markup | None:
    evolution, exact = die.search.evolution, die.search.found.get("exact")
    if not evolution:
        return None
    last = len(evolution.best_costs)
    shown = np.unique(np.geomspace(1, last, _MOST_POINTS).round().astype(int))
    series = [
        Series(shown, np.maximum(costs, 1)[shown - 1], name)
        for name, costs in (("Best", evolution.best_costs), ("Median", evolution.median_costs))
    ]
    if exact:
        series.append(Series([1, last], [max(exact.spread, 1)] * 2, "Exact search", "dashed", INK))
    top = max(*evolution.median_costs, 1)
    up = Axis("Cost, in rolls", whole=True, limits=(0, 1.05 * top))
    if top > _LOG_RANGE * max(min(evolution.best_costs), 1):
        up = Axis("Cost, in rolls", log=True)
    return chart(series, Axis("Generation", log=True), up, "The cost by generation")
