"""Writes the lines that `fab fairdie` prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from fab.core.formats import number
from fab.core.wording import N_, _, pgettext
from fab.printing.face_lists import list_faces
from fab.products.fairdie import advice, names, report
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.fairness_assessment import Assessment
from fab.render.page import percent
from fab.simulation.conditions import table_name


def summarise_die(assessment: Assessment) -> list[str]:
    die = assessment.die
    return _paragraphs(
        [
            advice.describe_identified_shape(die),
            advice.headline([assessment], "summary"),
            advice.describe_print_faults([assessment]),
            advice.explain_off(assessment.worst or assessment.worst_printed),
            advice.explain_roll_again([die]),
            advice.describe_limit(assessment),
            advice.describe_size_and_rounding([assessment]),
            advice.advise_on_regrouping(assessment),
            advice.suggest_shape([assessment]),
        ],
        [_sides_heading(assessment), *_sides(assessment)],
        [_searches(die), advice.describe_basis(assessment), *_readings(die)],
    )


def summarise_set(assessments: Sequence[Assessment], place: str) -> list[str]:
    """Return the lines for several dice. `place` is "set" or "universal"."""
    worst = max(assessments, key=lambda each: each.worst_printed)
    return _paragraphs(
        [
            advice.describe_identified_shape(worst.die),
            advice.headline(assessments, place),
            advice.describe_print_faults(assessments),
            advice.explain_off(worst.worst_printed),
            advice.explain_roll_again([each.die for each in assessments]),
            advice.describe_size_and_rounding(assessments),
            *advice.advise_on_regrouping_set(assessments),
            advice.suggest_shape(assessments),
        ],
        _set_table(assessments),
        [advice.describe_basis(worst), *_readings(worst.die)],
    )


def _set_table(assessments: Sequence[Assessment]) -> list[str]:
    limit = pgettext("limit of fairness", "limit")
    rows = [("", _("perfect print"), _("misprinted"), _("rolls to notice"), limit)]
    rows += [
        (
            names.short_name(each.die.sides),
            advice.percent_range(each.best, each.worst),
            percent(each.worst_printed),
            number(each.rolls_to_notice, ",") if each.rolls_to_notice else _("never"),
            names.limit_name(each.limit),
        )
        for each in assessments
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "  {:<4} {:>{widths[1]}}  {:>{widths[2]}}  {:>{widths[3]}}  {}"
    return [line.format(*row, widths=widths) for row in rows]


def _paragraphs(*paragraphs: Iterable[str]) -> list[str]:
    kept = (["", *(line for line in lines if line)] for lines in paragraphs)
    return [line for lines in kept for line in lines][1:]


def _sides_heading(assessment: Assessment) -> str:
    shape = assessment.die.roll_data.shape
    if shape.read == "top":
        reading = _("It has {faces} faces; read the top one.", faces=shape.face_count)
    else:
        reading = _("It has {faces} faces; read the bottom one.", faces=shape.face_count)
    if assessment.exact and assessment.die.roll_data.blank.spare:
        heading = _("Each side's chance, before you roll again:")
    elif assessment.exact:
        heading = _("Each side's chance:")
    elif assessment.uses_fresh_rolls:
        heading = _(
            "Each side's chance with the usual throw, on the “{table}” table:",
            table=table_name(assessment.main_surface),
        )
    else:
        heading = _("Each side's chance by your rolls:")
    return f"{reading} {heading}"


def _sides(assessment: Assessment) -> Iterable[str]:
    die = assessment.die
    width = max(map(len, die.labels))
    for side, share in zip(report.side_rows(assessment), die.odds.values(), strict=True):
        cells = [f"{share!s:>5}" if assessment.exact else number(side.chance, "6.2%")]
        if side.bounds and not assessment.exact:
            cells.append(_("({low:6.2%} to {high:6.2%})", low=side.bounds[0], high=side.bounds[1]))
        if not (die.even or assessment.exact):
            cells.append(pgettext("the chance meant", "for {share:6.2%}", share=float(share)))
        yield "  ".join(["", side.label.rjust(width), *cells, list_faces(side.faces)])


def _searches(die: FairDie) -> str:
    if not die.search:
        return ""
    spreads = [
        f"{names.search_name(name)} {number(found.spread, ',')}"
        if found
        else _("{search} gave up", search=names.search_name(name))
        for name, found in die.search.found.items()
    ]
    if die.tuning:
        return _(
            "Before tuning it was up to {before} off. Spread then: {spreads:list}.",
            before=percent(die.tuning.worst_before),
            spreads=spreads,
        )
    if len(die.roll_data.columns) > 1:
        text = N_("Worst spread ({rolls}): {spreads:list}.")
    else:
        text = N_("Spread ({rolls}): {spreads:list}.")
    results = _(text, rolls=names.rolls_name(die.roll_data), spreads=spreads)
    if die.kept == "stored":
        kept = N_("Kept the stored grouping, which is the fairer on other rolls.")
    elif die.grouping.proven:
        kept = N_("Kept the {search} grouping, proven the best.")
    else:
        kept = N_("Kept the {search} grouping, not proven the best.")
    return f"{results} {_(kept, search=names.search_name(die.kept))}"


def _readings(die: FairDie) -> Sequence[str]:
    """Return the lines that say how the user's roll files were read."""
    return die.roll_data.rolls.readings if die.roll_data.given and die.roll_data.rolls else ()
