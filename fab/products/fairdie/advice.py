"""What to tell the maker about a die, in words."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fab.chance.grouping import fairness
from fab.chance.grouping.branching import MOST_FACES
from fab.chance.grouping.fairness import GOOD_ENOUGH
from fab.drawing.page import percent
from fab.errors import InputError
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.evidence import Evidence
from fab.products.fairdie.numbering import faces_named
from fab.products.fairdie.spec import FairDieSpec

# Rolls are far too few if this many times as many are needed.
_FAR = 10


def source(evidence: Evidence) -> str:
    """`100,000 simulated rolls`."""
    rolls = evidence.rolls
    kind = "simulated" if rolls.simulated else "tallied"
    if rolls.total is None:
        return f"shares of {kind} rolls, scaled to {int(rolls.counts.sum()):,}"
    return f"{rolls.total:,} {kind} rolls"


def verdict(die: FairDie) -> str:
    """One sentence on the worst side."""
    worst, bound = percent(die.estimate.worst), die.estimate.worst_bound
    if bound is None:
        return (
            f"On the shares that it was fitted to, which flatter it, the worst side is {worst} off."
        )
    basis = "Allowing for the luck in these rolls,"
    if die.evidence.judged_afresh:
        basis = f"On {int(die.evidence.fresh.sum()):,} fresh simulated rolls"
    return (
        f"{basis} the worst side is about {worst} off its fair share "
        f"(under {percent(bound)}, with 95% confidence)."
    )


def regrouping(evidence: Evidence) -> str | None:
    """For a real tally: whether to trust it over the simulation."""
    if evidence.rolls.simulated or evidence.agreement is None:
        return None
    if evidence.contradicts:
        return (
            f"Your rolls contradict the simulation (p < {fairness.CONTRADICTION:g}), so "
            "regroup: paint the die by this guide."
        )
    return (
        f"Your rolls agree with the simulation (p = {evidence.agreement:.2g}), so there is no "
        "cause to regroup: paint by the guide that came with the calibration die, or run again "
        "without --rolls."
    )


def shared_warnings(spec: FairDieSpec, evidence: Evidence) -> Iterator[str]:
    """About the shape and its rolls, whatever the number of sides."""
    yield from evidence.rolls.warnings
    if len(unstable := np.flatnonzero(~evidence.shape.stable)):
        yield f"the die cannot rest on {faces_named(unstable)}"
    if spec.tune and spec.rolls:
        yield "tuning changes the shape, so the tuned die rests on simulation, not on your rolls"


def warnings(die: FairDie) -> Iterator[str]:
    yield from _fairness_warnings(die)
    if die.spec.search == "exact" and "genetic" in die.search.found:
        cause = "ran out of steps (raise exact.steps)"
        if die.shape.face_count > MOST_FACES:
            cause = f"takes up to {MOST_FACES} faces"
        yield f"the exact search {cause}, so the genetic search stood in"


def _fairness_warnings(die: FairDie) -> Iterator[str]:
    total, worst = die.evidence.rolls.total, die.estimate.worst
    face_graph = die.evidence.face_graph(die.sides)
    fitted = np.abs(
        fairness.errors(face_graph.totals(die.grouping.owners) / face_graph.counts.sum())
    )
    noise = fairness.noise(die.sides, total) if total and not die.tuning else 0
    # More rolls are no help where the faces are too coarse to make use of them.
    too_few = noise > max(GOOD_ENOUGH, float(fitted.max()) / 2)
    if total and too_few:
        needed = fairness.rolls_needed(die.sides)
        yield (
            f"{total:,} rolls are {'far ' * (needed > _FAR * total)}too few for a d{die.sides}: "
            f"luck alone puts the worst side about {percent(noise, 0)} off, and it takes about "
            f"{needed:,} rolls to bring that to {GOOD_ENOUGH:.0%}"
        )
    if worst > GOOD_ENOUGH:
        off = f"{percent(worst)} off its fair share"
        remedy = "use more rolls, or " * too_few + _remedy(die)
        yield f"the worst side of the d{die.sides} is about {off}: {remedy}"


def _remedy(die: FairDie) -> str:
    from fab.chance.grouping.tuning import check_tunable

    if die.tuning:
        return "tuning fell short, so try another --seed, or a shape with more faces"
    try:
        check_tunable(die.evidence.shape, die.sides)
    except InputError:
        return "try other --sides or another shape, since --tune cannot mend this one"
    return "try --tune, which moves the corners to even it out"
