"""What the command prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from fab.products.fairdie import advice, report
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.face_lists import list_faces
from fab.products.fairdie.fairness_assessment import Judgement
from fab.render.page import percent


def of_die(judged: Judgement) -> list[str]:
    die = judged.die
    return _paragraphs(
        [
            advice.describe_identified_shape(die),
            advice.headline([judged], "summary"),
            advice.describe_print_faults([judged]),
            advice.describe_limit(judged),
            advice.describe_size_and_rounding([judged]),
            advice.advise_on_regrouping(judged),
            advice.suggest_shape([judged]),
        ],
        [_sides_heading(judged), *_sides(judged)],
        [_searches(die), advice.describe_basis(judged), *_readings(die)],
    )


def of_set(judged: Sequence[Judgement], place: str) -> list[str]:
    """`subject` is like `These 10 dice are`."""
    rows = [("", "by the table", "misprinted", "rolls to notice", "limit")]
    rows += [
        (
            f"d{each.die.sides}",
            advice.percent_range(each.best, each.worst),
            percent(each.worst_printed),
            f"{each.rolls_to_notice:,}" if each.rolls_to_notice else "never",
            advice.LIMITS[each.limit],
        )
        for each in judged
    ]
    worst = max(judged, key=lambda each: each.worst_printed)
    return _paragraphs(
        [
            advice.describe_identified_shape(worst.die),
            advice.headline(judged, place),
            advice.describe_print_faults(judged),
            advice.describe_size_and_rounding(judged),
            *advice.advise_on_regrouping_set(judged),
            advice.suggest_shape(judged),
        ],
        ["  {:<4}{:>13}{:>12}{:>17}  {}".format(*row) for row in rows],
        [advice.describe_basis(worst), *_readings(worst.die)],
    )


def _paragraphs(*paragraphs: Iterable[str]) -> list[str]:
    kept = (["", *(line for line in lines if line)] for lines in paragraphs)
    return [line for lines in kept for line in lines][1:]


def _sides_heading(judged: Judgement) -> str:
    shape = judged.die.evidence.shape
    if shape.read == "top":
        reading = f"It has {shape.face_count} faces; read the top one."
    else:
        reading = f"It has {shape.face_count} faces; read the bottom one."
    if judged.exact:
        return f"{reading} Each side's chance:"
    if judged.afresh:
        return f"{reading} Each side's chance on {judged.die.spec.simulation.table}:"
    return f"{reading} Each side's chance by your rolls:"


def _sides(judged: Judgement) -> Iterable[str]:
    die = judged.die
    width = max(map(len, die.labels))
    for side, share in zip(report.sides(judged), die.odds.values(), strict=True):
        if judged.exact:
            chance = f"{share!s:>5}"
        else:
            chance = f"{side.chance:6.2%}"
            chance += "  ({:6.2%} to {:6.2%})".format(*side.bounds) if side.bounds else ""
            chance += "" if die.even else f"  for {float(share):6.2%}"
        yield f"  {side.label:>{width}}  {chance}  {list_faces(side.faces)}"


def _searches(die: FairDie) -> str:
    if not die.search:
        return ""
    found = die.search.found.items()
    spreads = ", ".join(f"{name} {f'{g.spread:,}' if g else 'gave up'}" for name, g in found)
    if die.tuning:
        before = percent(die.tuning.worst_before)
        return f"Before tuning it was up to {before} off. Spread then: {spreads}."
    rolls = advice.rolls_name(die.evidence)
    if len(die.evidence.columns) > 1:
        results = f"Spread on the worst table, in {rolls}: {spreads}."
    else:
        results = f"Spread in {rolls}: {spreads}."
    if die.kept == "stored":
        return f"{results} Kept the stored grouping, which is the fairer over all four tables."
    if die.grouping.proven:
        return f"{results} Kept the {die.kept} grouping, proven the best."
    return f"{results} Kept the {die.kept} grouping, not proven the best."


def _readings(die: FairDie) -> Sequence[str]:
    """Of the user's own roll files."""
    return die.evidence.rolls.readings if die.evidence.given and die.evidence.rolls else ()
