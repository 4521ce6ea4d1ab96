"""Says what to do about a checked die or wheel, to suit its fault."""

from collections.abc import Iterator

from fab.core.wording import _, ngettext, pgettext
from fab.probability.statistics.bias import rolls_needed
from fab.probability.statistics.combined_tests import Significance
from fab.products.check.conclusions import LARGE_BIAS, SLIGHT_BIAS
from fab.products.check.hypothesis import Hypothesis
from fab.products.check.model import CheckedDie

# The bounds on bias that more rolls might aim for.
GOALS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01)


def advise(die: CheckedDie) -> Iterator[str]:
    """Yield the paragraphs that say what to do about one die."""
    tests, hypothesis = die.tests, die.hypothesis
    if tests.order_significance:
        yield _pattern_advice(hypothesis)
    elif not tests.fit_significance:
        yield _reassurance(die)
    elif hypothesis.surface:
        yield _(
            "A print and a table always differ a little from the simulation. Give this file to "
            "`fab fairdie --rolls`, which says whether grouping the faces anew would help."
        )
    elif tests.bias.most < SLIGHT_BIAS:
        yield _slight_fault_advice(hypothesis, tests.rolls)
    elif tests.fit_significance == Significance.WEAK:
        yield _doubt_advice(hypothesis, max(tests.rolls, hypothesis.fewest_rolls))
    else:
        yield f"{_fitness_for_use(die)} {_effect_on_a_game(die)}"
        yield _repair_advice(hypothesis)


def _pattern_advice(hypothesis: Hypothesis) -> str:
    if hypothesis.is_wheel:
        return _(
            "Spin it two full turns each time, write down every spin as it comes, and check again. "
            "Gentle spins repeat too often, and lists that people make up too seldom. While there "
            "is a pattern, the test of the counts cannot be trusted."
        )
    return _(
        "Shake it in a cup each time, write down every roll as it comes, and check again. "
        "Gentle rolls repeat too often, and lists that people make up too seldom. While there "
        "is a pattern, the test of the counts cannot be trusted."
    )


def _reassurance(die: CheckedDie) -> str:
    """Return the advice for a die that passed."""
    goal = next((goal for goal in GOALS if goal < 0.8 * die.tests.bias.most), None)
    if not goal:
        return _("Nothing needs mending, and more testing is not worth the time.")
    advice = (
        _("Keep going, and check again.")
        if die.is_inconclusive
        else _("Nothing here calls for mending.")
    )
    return f"{advice} {_effort_to_show(die.hypothesis, goal)}"


def _effort_to_show(hypothesis: Hypothesis, goal: float) -> str:
    needed = int(float(f"{rolls_needed(goal, hypothesis.chance_array):.2g}"))
    if hypothesis.is_wheel:
        return _(
            "To show that no result is off by more than {goal:.0%} usually takes about {count:,} "
            "spins.",
            goal=goal,
            count=needed,
        )
    return _(
        "To show that no result is off by more than {goal:.0%} usually takes about {count:,} "
        "rolls.",
        goal=goal,
        count=needed,
    )


def _slight_fault_advice(hypothesis: Hypothesis, count: int) -> str:
    if hypothesis.is_wheel:
        return _("Keep using it. It took {count:,} spins to show so small a fault.", count=count)
    return _("Keep using it. It took {count:,} rolls to show so small a fault.", count=count)


def _doubt_advice(hypothesis: Hypothesis, count: int) -> str:
    if hypothesis.is_wheel:
        return _(
            "Change nothing yet. Make {count:,} new spins, and check those on their own.",
            count=count,
        )
    return _(
        "Change nothing yet. Make {count:,} new rolls, and check those on their own.", count=count
    )


def _fitness_for_use(die: CheckedDie) -> str:
    bias, wheel = die.tests.bias, die.hypothesis.is_wheel
    if bias.least > LARGE_BIAS:
        return (
            pgettext("wheel", "Do not use it where fairness matters.")
            if wheel
            else pgettext("die", "Do not use it where fairness matters.")
        )
    if bias.most < LARGE_BIAS:
        return _("It will do for a friendly game, but not for prizes or a lesson on chance.")
    return (
        pgettext("wheel", "Set it aside if you have another: the fault may be large.")
        if wheel
        else pgettext("die", "Set it aside if you have another: the fault may be large.")
    )


def _effect_on_a_game(die: CheckedDie) -> str:
    rolls, worst = die.tests.rolls, die.farthest
    game = 100 if worst.chance > 0.04 else 1000 if worst.chance > 0.004 else max(rolls, 100)
    count = round(game * worst.count / rolls)
    values = {"total": game, "label": worst.label, "fair": round(game * worst.chance)}
    if die.hypothesis.is_wheel:
        return ngettext(
            "In {total:,} spins, expect {label} about {count:,} time, where {fair:,} would be "
            "fair.",
            "In {total:,} spins, expect {label} about {count:,} times, where {fair:,} would be "
            "fair.",
            count,
            **values,
        )
    return ngettext(
        "In {total:,} rolls, expect {label} about {count:,} time, where {fair:,} would be fair.",
        "In {total:,} rolls, expect {label} about {count:,} times, where {fair:,} would be fair.",
        count,
        **values,
    )


def _repair_advice(hypothesis: Hypothesis) -> str:
    """Return how to look for the cause of a bias."""
    if hypothesis.is_wheel:
        return _(
            "An upright wheel stops with its light side up. Lift the flapper, see which side "
            "sinks, and add trim weights opposite. Then look for a bent peg, and check again."
        )
    return _(
        "Measure it across each pair of faces, and look for a chip or a rough face. A printed die "
        "should be solid inside, with no ridge where it lay on the print bed."
    )
