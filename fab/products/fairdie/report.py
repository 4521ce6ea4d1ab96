"""The pages and the data that describe a die, or a set of them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from fab.core.problem import Problem
from fab.geometry.symmetric_dice import symmetric_name
from fab.grouping import fairness
from fab.products.fairdie import advice, charts, pictures
from fab.products.fairdie.fairness_assessment import Judgement
from fab.products.fairdie.spec import FairDieSpec
from fab.render.page import render
from fab.simulation import conditions, spindles


@dataclass(frozen=True)
class Side:
    label: str
    colour: str
    faces: list[int]
    chance: float
    bounds: tuple[float, float] | None


def sides(judged: Judgement) -> list[Side]:
    die, estimate, rows = judged.die, judged.estimate, []
    for side, faces in enumerate(die.grouping.regions):
        bounds = None
        if estimate.low is not None and estimate.high is not None:
            bounds = float(estimate.low[side]), float(estimate.high[side])
        numbers, chance = [face + 1 for face in faces], float(estimate.chances[side])
        rows.append(Side(die.labels[side], die.printed.colours[side], numbers, chance, bounds))
    return rows


def data(judged: Judgement) -> dict[str, Any]:
    """The keys of report.json."""
    die, rows = judged.die, sides(judged)
    searches = die.search.found if die.search else {}
    return {
        "regions": [side.faces for side in rows],
        "spread": die.grouping.spread,
        "proven": die.grouping.proven,
        "searches": {name: found and found.spread for name, found in searches.items()},
        "kept": die.kept,
        "labels": list(die.labels),
        "odds": list(die.odds.values()),
        "chances": [round(side.chance, 6) for side in rows],
        "bounds": rows[0].bounds and [np.round(side.bounds or (), 6).tolist() for side in rows],
        "worst": round(judged.estimate.worst, 6),
        "conditions": worst_conditions([judged]),
        "limit": judged.limit,
        "rolls_to_notice": judged.rolls_to_notice,
    }


def worst_conditions(judged: Sequence[Judgement]) -> dict[str, float]:
    """In each condition, the error of the worst side of any of the dice."""
    names = judged[0].conditions
    return {name: round(max(each.conditions[name] for each in judged), 6) for name in names}


def page_and_guide(
    judged: Judgement, warnings: Sequence[Problem], printing: Markup, command: str
) -> tuple[str, str]:
    """The report and the painting guide. `command` checks the tally of a calibration die."""
    die, printed = judged.die, judged.die.printed
    name = advice.die_name(die)
    title = f"Calibration die for a {name}" if die.spec.calibrate else f"A {name}"
    regions = [
        pictures.unfolded(printed, faces, f"The faces that show {label}", False)
        for label, faces in zip(die.labels, die.grouping.regions, strict=True)
        if not die.evidence.blank.exact
    ]
    net = pictures.unfolded(printed, range(die.evidence.shape.face_count), "The die unfolded")
    shared = {"judged": judged, "die": die, "sides": sides(judged), "net": net}
    page = render(
        "products/fairdie/report.html",
        **shared,
        **_frame(title, warnings),
        portrait=pictures.portrait(printed),
        solid=die.evidence.blank.exact and symmetric_name(max(die.evidence.blank.groupings)),
        short_rolls=spindles.rolls_like_a_wheel(die.evidence.shape) and spindles.ROLLS,
        regions=regions,
        printing=printing,
        command=command,
        check_command=check_command(die.spec, die.sides),
        errors_chart=None if judged.exact else charts.errors_chart(judged),
        games=charts.games(judged),
        costs_chart=die.search and charts.costs_chart(die.search),
    )
    frame = _frame(f"Painting guide: d{die.sides}", ())
    return page, render("products/fairdie/guide.html", **shared, **frame)


def check_command(spec: FairDieSpec, sides: int) -> str | None:
    """What tests rolls of the finished die. None if a label has a comma, which no flag can hold."""
    labels, options = spec.labels_for(sides), {}
    if any("," in label for label in labels):
        return None
    if spec.odds:
        options["--odds"] = str(spec.odds).replace(", ", ",")
    if labels != tuple(str(side + 1) for side in range(sides)):
        options["--labels"] = ",".join(labels)
    words = [word for option in (options or {"--sides": str(sides)}).items() for word in option]
    return shlex.join(["fab", "check", "my-rolls.csv", *words])


def set_page(judged: Sequence[Judgement], warnings: Sequence[Problem]) -> str:
    first, last = judged[0].die, judged[-1].die
    return render(
        "products/fairdie/set.html",
        **_frame(f"A set of dice, d{first.sides} to d{last.sides}", warnings),
        all=judged,
        one_shape=first.evidence is last.evidence,
        portraits=[pictures.portrait(each.die.printed) for each in judged],
    )


def universal_page(
    judged: Sequence[Judgement], warnings: Sequence[Problem], printing: Markup
) -> str:
    return render(
        "products/fairdie/universal.html",
        **_frame("The universal die", warnings),
        all=judged,
        portrait=pictures.portrait(judged[0].die.printed),
        printing=printing,
    )


def _frame(title: str, warnings: Sequence[Problem]) -> dict[str, Any]:
    # A warning that starts with a file's name keeps its case.
    texts = (str(warning).removesuffix(".") + "." for warning in warnings)
    sentences = [re.sub(r"^[a-z]+ ", lambda word: word[0].title(), text) for text in texts]
    return {
        "title": title,
        "warnings": list(map(_coded, sentences)),
        "advice": advice,
        "coded": _coded,
        "conditions": conditions,
        "fairness": fairness,
    }


def _coded(text: str) -> Markup:
    """What is in backticks, as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
