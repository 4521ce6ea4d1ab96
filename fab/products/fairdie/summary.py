"""What the command prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from fab.products.fairdie import advice, report
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.fairness_assessment import Judgement
from fab.products.fairdie.printing.numeral_layout import faces_named
from fab.render.page import percent


def of_die(judged: Judgement) -> list[str]:
    die, shape = judged.die, judged.die.evidence.shape
    where = f" on {die.spec.simulation.table}" if judged.afresh else " by your rolls"
    return _paragraphs(
        [
            advice.shape_by_fit(die),
            advice.headline([judged], f"This {advice.name(die)} is"),
            advice.what_printing_adds([judged]),
            advice.limit(judged),
            advice.alteration([judged]),
            advice.regrouping(judged),
            advice.choices([judged]),
        ],
        [
            f"It has {shape.face_count} faces; read the {shape.read} one. "
            f"Each side's chance{where * (not judged.exact)}:",
            *_sides(judged),
        ],
        [_searches(die), advice.basis(judged), *_readings(die)],
    )


def of_set(judged: Sequence[Judgement], subject: str) -> list[str]:
    """`subject` is like `These 10 dice are`."""
    rows = [("", "by the table", "misprinted", "rolls to notice", "limit")]
    rows += [
        (
            f"d{each.die.sides}",
            advice.span(each.best, each.worst),
            percent(each.worst_printed),
            f"{each.rolls_to_notice:,}" if each.rolls_to_notice else "never",
            advice.LIMITS[each.limit],
        )
        for each in judged
    ]
    worst = max(judged, key=lambda each: each.worst_printed)
    return _paragraphs(
        [
            advice.shape_by_fit(worst.die),
            advice.headline(judged, subject),
            advice.what_printing_adds(judged),
            advice.alteration(judged),
            *advice.news_of_rolls(judged),
            advice.choices(judged),
        ],
        ["  {:<4}{:>13}{:>12}{:>17}  {}".format(*row) for row in rows],
        [advice.basis(worst), *_readings(worst.die)],
    )


def _paragraphs(*paragraphs: Iterable[str]) -> list[str]:
    kept = (["", *(line for line in lines if line)] for lines in paragraphs)
    return [line for lines in kept for line in lines][1:]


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
        yield f"  {side.label:>{width}}  {chance}  {faces_named(f - 1 for f in side.faces)}"


def _searches(die: FairDie) -> str:
    if not die.search:
        return ""
    found = die.search.found.items()
    spreads = ", ".join(f"{name} {f'{g.spread:,}' if g else 'gave up'}" for name, g in found)
    if die.tuning:
        before = percent(die.tuning.worst_before)
        return f"Before tuning it was up to {before} off. Spread then: {spreads}."
    reason = "proven the best" if die.grouping.proven else "not proven the best"
    if die.kept == "stored":
        reason = "which is the fairer over all four tables"
    where = "Spread on the worst table, in" if len(die.evidence.columns) > 1 else "Spread in"
    return (
        f"{where} {advice.source(die.evidence)}: {spreads}. Kept the {die.kept} grouping, {reason}."
    )


def _readings(die: FairDie) -> Sequence[str]:
    """Of the user's own roll files."""
    return die.evidence.rolls.readings if die.evidence.given and die.evidence.rolls else ()
