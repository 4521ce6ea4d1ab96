"""Makes the pages and the data of report.json, for a die or a set of dice."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.wording import _, pgettext
from fab.geometry.symmetric_dice import symmetric_name
from fab.grouping import fairness
from fab.printing import pictures
from fab.products.fairdie import advice, charts, names
from fab.products.fairdie.check_command import fab_check_command
from fab.products.fairdie.fairness_assessment import Assessment
from fab.render.page import render
from fab.render.readers import with_code
from fab.simulation import conditions, spindles

# The first letter of a warning, unless that starts with a file's name, which keeps its case.
_FIRST_LETTER = re.compile(r"^[^\W\d_](?=[^\W\d_]*[ ’])")


@dataclass(frozen=True)
class SideRow:
    """One row of the table of sides. Its faces count from 1."""

    label: str
    colour: str
    faces: list[int]
    chance: float
    bounds: tuple[float, float] | None


def side_rows(assessment: Assessment) -> list[SideRow]:
    die, estimate, rows = assessment.die, assessment.estimate, []
    for side, faces in enumerate(die.grouping.regions):
        bounds = None
        if estimate.low is not None and estimate.high is not None:
            bounds = float(estimate.low[side]), float(estimate.high[side])
        numbers, chance = [face + 1 for face in faces], float(estimate.chances[side])
        rows.append(SideRow(die.labels[side], die.printed.colours[side], numbers, chance, bounds))
    return rows


def report_data(assessment: Assessment) -> dict[str, Any]:
    """Return one die's keys of report.json."""
    die, rows = assessment.die, side_rows(assessment)
    searches, odds = die.search.found if die.search else {}, die.spec.odds_for(die.sides)
    rows, spare = rows[: len(odds)], rows[len(odds) :]
    standing = 1 - sum(side.chance for side in spare)  # the share of the rolls that count
    bounds = [np.divide(side.bounds or (), standing).round(6).tolist() for side in rows]
    return {
        "regions": [side.faces for side in rows],
        "spread": die.grouping.spread,
        "proven": die.grouping.proven,
        "searches": {name: found and found.spread for name, found in searches.items()},
        "kept": die.kept,
        "labels": list(odds),
        "odds": list(odds.values()),
        "roll_again": [face for side in spare for face in side.faces],
        "chances": [round(side.chance / standing, 6) for side in rows],
        "bounds": rows[0].bounds and bounds,
        "worst": round(assessment.estimate.worst, 6),
        "conditions": worst_conditions([assessment]),
        "limit": assessment.limit,
        "rolls_to_notice": assessment.rolls_to_notice,
    }


def worst_conditions(assessments: Sequence[Assessment]) -> dict[str, float]:
    """Return, for each condition, the error of the worst side of any of the dice."""
    keys = assessments[0].conditions
    return {key: round(max(each.conditions[key] for each in assessments), 6) for key in keys}


def render_page_and_guide(
    assessment: Assessment, warnings: Sequence[Problem], printing: Markup, command: str
) -> tuple[str, str]:
    """Return the report and the painting guide. `command` checks a calibration die's tally."""
    die, printed = assessment.die, assessment.die.printed
    name = names.die_name(die)
    if die.spec.calibrate:
        title = _("Calibration die for a {name}", name=name)
    else:
        title = pgettext("title of a die's page", "A {name}", name=name)
    regions = [
        pictures.draw_net(printed, faces, _("The faces that show {label}", label=label), False)
        for label, faces in zip(die.labels, die.grouping.regions, strict=True)
        if not die.roll_data.blank.exact
    ]
    net = pictures.draw_net(printed, range(die.roll_data.shape.face_count), _("The die unfolded"))
    shared = {"assessment": assessment, "die": die, "sides": side_rows(assessment), "net": net}
    page = render(
        "products/fairdie/report.html",
        **shared,
        **_page_context(title, warnings),
        portrait=pictures.draw_painted(printed),
        solid=die.roll_data.blank.exact and symmetric_name(max(die.roll_data.blank.groupings)),
        short_rolls=spindles.is_spindle(die.roll_data.shape) and spindles.ROLLS,
        regions=regions,
        printing=printing,
        command=command,
        check_command=fab_check_command(die.spec, die.sides),
        errors_chart=None if assessment.exact else charts.errors_chart(assessment),
        games=charts.game_histograms(assessment),
        costs_chart=die.search and charts.costs_chart(die.search),
    )
    frame = _page_context(_("Painting guide: d{sides}", sides=die.sides), ())
    return page, render("products/fairdie/guide.html", **shared, **frame)


def render_set_page(assessments: Sequence[Assessment], warnings: Sequence[Problem]) -> str:
    first, last = assessments[0].die, assessments[-1].die
    title = _(
        "A set of {count} dice, d{first} to d{last}",
        count=len(assessments),
        first=first.sides,
        last=last.sides,
    )
    return render(
        "products/fairdie/set.html",
        **_page_context(title, warnings),
        all=assessments,
        one_shape=first.roll_data is last.roll_data,
        portraits=[pictures.draw_painted(each.die.printed) for each in assessments],
    )


def render_universal_page(
    assessments: Sequence[Assessment], warnings: Sequence[Problem], printing: Markup
) -> str:
    return render(
        "products/fairdie/universal.html",
        **_page_context(_("The universal die"), warnings),
        all=assessments,
        portrait=pictures.draw_painted(assessments[0].die.printed),
        printing=printing,
    )


def _page_context(title: str, warnings: Sequence[Problem]) -> dict[str, Any]:
    texts = (str(warning).removesuffix(".") + "." for warning in warnings)
    sentences = [_FIRST_LETTER.sub(lambda letter: letter[0].upper(), text) for text in texts]
    return {
        "title": title,
        "warnings": list(map(with_code, sentences)),
        "advice": advice,
        "conditions": conditions,
        "fairness": fairness,
        "names": names,
    }
