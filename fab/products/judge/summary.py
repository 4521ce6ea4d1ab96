"""The sentences and warnings of `fab judge`, for the command line and the page."""

from __future__ import annotations

import math

import numpy as np

from fab.core.formats import localise
from fab.core.problem import Problem
from fab.core.wording import N_, _, ngettext, pgettext
from fab.geometry.arrays import Floats
from fab.grouping.fairness import round_up_two_figures
from fab.probability.statistics.bias import rolls_needed
from fab.products.judge import messages
from fab.products.judge.analysis import Numbering, RollAnalysis
from fab.products.judge.die import JudgedDie
from fab.products.judge.fairness import (
    BEST_FIT,
    NOTICEABLE,
    SIMULATOR_ERROR,
    Fairness,
    worst_of,
)
from fab.products.judge.recognition import RecognisedDie
from fab.render.page import percent
from fab.simulation.conditions import table_name
from fab.simulation.throw import CONDITIONS, SURFACES, THROWS, TIME_LIMIT

_COARSE = 0.01  # of the radius: a simplified hull that is off by more earns a warning
_WORTH_SAYING = 0.0005  # of the rolls

SYMMETRIC_FACES = N_(
    "On a symmetric die, each face is compared as a side. Its results share those faces out, so "
    "none is further off its odds than the worst face is."
)

ODDS_BY_RANK = N_(
    "fab cannot read numerals, so it takes the likeliest side to be the one that is meant to be, "
    "and so on down."
)

SET_CLOSING = N_(
    "To set `sides` for one of them, choose it with `die`. These rolls are simulated: only rolling "
    "a real die can show that it is fair."
)
_SET_ANSWERS = {
    Fairness.FAIR: N_("All {count} dice are fair."),
    Fairness.NEARLY_FAIR: N_("All {count} dice are fair, or nearly so."),
    Fairness.UNKNOWN: N_("fab cannot tell whether all {count} dice are fair."),
    Fairness.UNFAIR: N_("These {count} dice are not all fair."),
}

_ANSWERS = {
    Fairness.FAIR: N_("This die is fair: no side is over {most} off its chance."),
    Fairness.NEARLY_FAIR: N_("This die is nearly fair: no side is over {most} off its chance."),
    Fairness.UNKNOWN: N_("Only real rolls can tell whether this die is fair."),
    Fairness.UNFAIR: N_(
        "This die is not fair: with the worst table and throw, a side is at least "
        "{least} off its chance."
    ),
}
# An irregular die's upper bound assumes that the simulator errs less on a die that is more even.
_IRREGULAR_ANSWERS = _ANSWERS | {
    Fairness.FAIR: N_("This die is fair in simulation: no side is over {most} off its chance."),
    Fairness.NEARLY_FAIR: N_(
        "This die is nearly fair in simulation: no side is over {most} off its chance."
    ),
    Fairness.UNFAIR: N_("This die is not fair: a side is at least {least} off its chance."),
}

# Sentences by what is compared: equal sides, sides with odds of their own, or poses.
_ALIKE = {
    "sides": N_("This die is fair: its {count} sides are alike in shape and in balance."),
    "poses": N_(
        "This die is fair: the {count} ways that it lands are alike in shape and in balance."
    ),
}
_NEGLIGIBLE = {
    "sides": N_(
        "Its {count} sides differ a little, but by far less than anyone could notice in play."
    ),
    "poses": N_(
        "Its {count} poses differ a little, but by far less than anyone could notice in play."
    ),
    "odds": N_(
        "Its {count} sides differ from their odds a little, but by far less than anyone could "
        "notice in play."
    ),
}
_ONLY_NOISE = {
    "sides": N_("Its {count} sides differ by no more than the simulation's own noise."),
    "poses": N_("Its {count} poses differ by no more than the simulation's own noise."),
    "odds": N_(
        "Its {count} sides differ from their odds by no more than the simulation's own noise."
    ),
}
# By the throw.
_WORST_SIDE = {
    "usual": N_(
        "With the usual throw on the {table} table, side {name:quoted} has a chance of "
        "{share}, where {fair} is fair."
    ),
    "gentle": N_(
        "Rolled gently on the {table} table, side {name:quoted} has a chance of {share}, "
        "where {fair} is fair."
    ),
    "drop": N_(
        "Dropped on the {table} table, side {name:quoted} has a chance of {share}, where "
        "{fair} is fair."
    ),
    "bowl": N_(
        "Bowled along the {table} table, side {name:quoted} has a chance of {share}, where "
        "{fair} is fair."
    ),
    "all": N_("On average, side {name:quoted} has a chance of {share}, where {fair} is fair."),
}
_WORST_POSE = {
    "usual": N_(
        "With the usual throw on the {table} table, pose {name} has a chance of "
        "{share}, where {fair} is fair."
    ),
    "gentle": N_(
        "Rolled gently on the {table} table, pose {name} has a chance of {share}, "
        "where {fair} is fair."
    ),
    "drop": N_(
        "Dropped on the {table} table, pose {name} has a chance of {share}, where {fair} is fair."
    ),
    "bowl": N_(
        "Bowled along the {table} table, pose {name} has a chance of {share}, where {fair} is fair."
    ),
    "all": N_("On average, pose {name} has a chance of {share}, where {fair} is fair."),
}


def state_set_verdict(verdicts: list[Fairness]) -> list[str]:
    """Return a sentence that says whether several dice are fair, and any count of each verdict."""
    answer = _(_SET_ANSWERS[worst_of(verdicts)], count=len(verdicts))
    counts = [_count_grade(grade, verdicts.count(grade)) for grade in Fairness if grade in verdicts]
    if not counts[1:]:
        return [answer]
    return [answer, _("{count} dice: {verdicts:list}.", count=len(verdicts), verdicts=counts)]


def _count_grade(grade: Fairness, count: int) -> str:
    return {
        Fairness.FAIR: ngettext("{count} fair", "{count} fair", count),
        Fairness.NEARLY_FAIR: ngettext("{count} nearly fair", "{count} nearly fair", count),
        Fairness.UNFAIR: ngettext("{count} not fair", "{count} not fair", count),
        Fairness.UNKNOWN: ngettext("{count} with no verdict", "{count} with no verdict", count),
    }[grade]


def state_verdict(analysis: RollAnalysis, known: RecognisedDie | None) -> list[str]:
    """Return one sentence that says whether the die is fair, and then any reasons."""
    poses, sides = len(analysis.pose_ids), analysis.side_count
    if poses == 1:
        return [_("This is not a die: like a ball or an egg, it has no separate sides to rest on.")]
    if analysis.numbering is Numbering.TOO_FEW:
        return [
            _(
                "This is not a die of {sides} sides: it comes to rest in only {poses} ways that "
                "can be told apart.",
                sides=sides,
                poses=poses,
            )
        ]
    if analysis.numbering is not Numbering.UNKNOWN:
        return _describe_bias(analysis, known)
    if known and len(known.side_counts) > 1:
        reason = _(
            "This is fab's {shape} shape, which makes dice of {fewest} to {most} sides. Set "
            "`sides` to say which this is, or give the report.json that came with it as `regions`.",
            shape=known.stored_name,
            fewest=known.side_counts[0],
            most=known.side_counts[-1],
        )
    elif known:
        reason = _(
            "This is fab's {shape} shape, on which several faces make one side. Give the "
            "report.json that came with it as `regions`.",
            shape=known.stored_name,
        )
    else:
        reason = _(
            "It rests in {poses} ways, so several must share each of {sides} numbers, and fab "
            "cannot read numerals. Add up the chances of the poses that show each number.",
            poses=poses,
            sides=sides,
        )
    return [_("Whether this die is fair depends on how it is numbered."), reason]


def _describe_bias(analysis: RollAnalysis, known: RecognisedDie | None) -> list[str]:
    """Return the verdict on a die whose sides can be compared, and its reasons."""
    sides, (least, most) = analysis.sides, analysis.sides.bias
    compared = "poses" if analysis.numbering is Numbering.REPEATED else "sides"
    values = {"count": len(sides.groups), "least": _percent_down(least), "most": _percent_up(most)}
    if sides.symmetric:
        return [_(_ALIKE[compared], **values)]
    simulated = sides.simulated_bias[0]
    # More simulated rolls would not help a die that is off by less than the simulator may be.
    needs_real_rolls = not sides.regular and simulated > 0
    if analysis.verdict is Fairness.UNKNOWN and not needs_real_rolls:
        return [
            _("These simulated rolls are too few to tell whether this die is fair."),
            _("Raise `count` to {rolls:,} or more.", rolls=_simulated_rolls_needed(analysis)),
        ]
    if analysis.verdict is Fairness.FAIR or not simulated:
        reasons = _NEGLIGIBLE if simulated else _ONLY_NOISE
        reason = _(reasons["odds" if np.ptp(sides.fair) else compared], **values)
    else:
        reason = _describe_worst(analysis, known)
    if sides.regular:
        return [_(_ANSWERS[analysis.verdict], **values), reason]
    answer = _(_IRREGULAR_ANSWERS[analysis.verdict], **values)
    return [answer, reason, _describe_simulator_error(analysis)]


def _describe_simulator_error(analysis: RollAnalysis) -> str:
    """Say how far to trust the simulation of an irregular die, and what would settle it."""
    error = _(
        "Its sides differ in shape, and real rolls of such dice have been up to {error:.0%} of a "
        "fair share from fab's hard table, which fits them best.",
        error=SIMULATOR_ERROR,
    )
    if analysis.verdict is Fairness.UNFAIR:
        sequel = _("This die is further off than that.")
    else:
        sequel = _(
            "About {rolls:,} real rolls would show if it is fair within {bias:.0%}.",
            rolls=round_up_two_figures(rolls_needed(NOTICEABLE, analysis.sides.fair)),
            bias=NOTICEABLE,
        )
    return f"{error} {sequel}"


def _simulated_rolls_needed(analysis: RollAnalysis) -> int:
    """Return the rolls that would bound a fair die by half of NOTICEABLE, to one figure."""
    rolls = analysis.rolls * (analysis.sides.bias[1] / (NOTICEABLE / 2)) ** 2
    step = 10 ** math.floor(math.log10(rolls))
    return int(math.ceil(rolls / step) * step)


def _describe_worst(analysis: RollAnalysis, known: RecognisedDie | None) -> str:
    """Describe the outcome whose bias is surest: on average, if no one condition shows it.

    An irregular die is described in the condition that real rolls fit best, if that shows a bias.
    """
    sides, proven = analysis.sides, analysis.sides.proven_bias
    row = int(proven[:-1].max(axis=1).argmax()) if proven[:-1].any() else len(CONDITIONS)
    if not sides.regular and proven[BEST_FIT].any():
        row = BEST_FIT
    side = int(proven[row].argmax())
    throw, table = divmod(row, len(SURFACES))
    shares = np.append(sides.shares[:, side], sides.shares[:, side].mean())
    if known and known.sides:
        sentences, name = _WORST_SIDE, known.sides.labels[side]
    else:
        sentences, name = _WORST_POSE, pose_name(int(np.flatnonzero(analysis.side_of == side)[0]))
    worst = _(
        sentences[[*THROWS, "all"][throw]],
        table=table_name(list(SURFACES)[table]),
        name=name,
        share=percent(float(shares[row])),
        fair=percent(float(sides.fair[side])),
    )
    overall = _("Over all the tables and throws, it has {shares}.", shares=_percent_range(shares))
    return f"{worst} {overall}"


def pose_name(place: int) -> str:
    """Return A, B, ..., Z, AA and so on: a number would be taken for the die's own."""
    before, letter = divmod(place, 26)
    return (pose_name(before - 1) if before else "") + chr(ord("A") + letter)


def remarks(die: JudgedDie, analysis: RollAnalysis, known: RecognisedDie | None) -> list[str]:
    """Return what else a user must know to read the verdict rightly."""
    lines = []
    if known and analysis.numbering is Numbering.REGIONS:
        poses, sides = len(analysis.pose_ids), analysis.side_count
        lines.append(
            _(
                "This is fab's {shape} shape. Its {poses} poses are added up into {sides} sides, "
                "which should be equally likely. If it has other odds, or was numbered in another "
                "way, give its report.json as `regions`.",
                shape=known.stored_name,
                poses=poses,
                sides=sides,
            )
            if known.stored_name
            else _(
                "Its {poses} poses are added up into {sides} sides, which are compared with the "
                "odds in its report.",
                poses=poses,
                sides=sides,
            )
        )
    if analysis.numbering is Numbering.REPEATED:
        lines.append(
            _(
                "That holds for {sides} sides if each number is on {poses} poses. Uneven poses may "
                "still add up to even sides: fab cannot read numerals.",
                sides=analysis.side_count,
                poses=len(analysis.sides.groups) // analysis.side_count,
            )
        )
    if analysis.compared and analysis.numbering is not Numbering.REGIONS:
        for side in np.flatnonzero(np.bincount(analysis.side_of[analysis.side_of >= 0]) > 1):
            names = list(map(pose_name, np.flatnonzero(analysis.side_of == side).tolist()))
            lines.append(
                _(
                    "Poses {names:and} are taken as one side, since the die rocks between them.",
                    names=names,
                )
            )
    if analysis.compared and analysis.rerolled.max() > _WORTH_SAYING:
        lines.append(
            _(
                "In {shares} of rolls, depending on the table and the throw, it lands on none of "
                "its sides. The verdict takes those as rolled again.",
                shares=_percent_range(analysis.rerolled),
            )
        )
    if likely := _guess_side_count(die, analysis):
        lines.append(
            _(
                "It may be meant to have only {sides} results, and to be rolled again if it lands "
                "in another way. If so, set `sides` to {sides}.",
                sides=likely,
            )
        )
    if curved := np.flatnonzero(
        die.poses.curved[analysis.pose_ids] & (analysis.side_of >= 0)
    ).tolist():
        opening = ngettext(
            "In pose {names:list} it lies on a curve, and can stop anywhere along it.",
            "In poses {names:list} it lies on a curve, and can stop anywhere along it.",
            len(curved),
            names=list(map(pose_name, curved)),
        )
        advice = _(
            "If that curve is really many narrow sides, set `sides` to say how many the die has."
        )
        lines.append(f"{opening} {advice}")
    return lines


def _guess_side_count(die: JudgedDie, analysis: RollAnalysis) -> int:
    """Return how many sides an uneven die seems meant to have, if fewer than its poses, or 0."""
    uneven = analysis.compared and analysis.sides.simulated_bias[0] > NOTICEABLE
    if analysis.numbering is not Numbering.ONE_EACH or not uneven or np.ptp(analysis.sides.fair):
        return 0
    if die.even_faces > 2:
        return die.even_faces if die.even_faces < analysis.side_count else 0
    shares = np.sort(analysis.sides.shares.mean(axis=0))[::-1]
    likely = int((shares > 0.8 * shares[0]).sum())
    return likely if 2 <= likely < len(shares) and shares[likely] < shares[0] / 3 else 0


def figures(die: JudgedDie, analysis: RollAnalysis) -> list[str]:
    """Return the closing lines of the summary: the poses, the balance and the rolls."""
    chances = analysis.chances[BEST_FIT]
    poses = ngettext(
        "{count} pose, at {shares} on a hard table.",
        "{count} poses, at {shares} each on a hard table.",
        len(chances),
        shares=_percent_range(chances),
    )
    balance = _(
        "The centre of mass is {offset:.3f} mm off the middle.", offset=np.linalg.norm(die.offset)
    )
    rolls = ngettext(
        "From {count:,} simulated roll with each of 4 throws on each of 4 tables.",
        "From {count:,} simulated rolls with each of 4 throws on each of 4 tables.",
        analysis.rolls,
    )
    caution = _("Only rolling a real die can show that it is fair.")
    return [f"{poses} {balance}", f"{rolls} {caution}"]


def warnings(die: JudgedDie, analysis: RollAnalysis, hull_error: float) -> list[Problem]:
    """Return the warnings about the mesh and about the simulation."""
    problems = list(die.solid.warnings)
    thrown = analysis.rolls * len(CONDITIONS)
    unsettled = thrown - int(analysis.settled.sum())
    if unsettled > _WORTH_SAYING * thrown:
        problems.append(messages.UNSETTLED(unsettled=unsettled, rolls=thrown, seconds=TIME_LIMIT))
    if hull_error > _COARSE * die.hull.radius and len(analysis.pose_ids) > 1:
        problems.append(messages.COARSE_HULL(error=hull_error))
    return problems


def _percent_range(shares: Floats) -> str:
    low, high = percent(float(shares.min())), percent(float(shares.max()))
    return low if low == high else pgettext("bounds", "{low} to {high}", low=low, high=high)


def _percent_up(share: float) -> str:
    """Format an upper bound, rounded up."""
    return localise(
        f"{math.ceil(share * 1000) / 10:g}%" if share < 0.1 else f"{math.ceil(share * 100):,}%"
    )


def _percent_down(share: float) -> str:
    """Format a lower bound, rounded down."""
    return localise(
        f"{math.floor(share * 1000) / 10:g}%" if share < 0.1 else f"{math.floor(share * 100):,}%"
    )
