"""The homework's first level: predict, spin, tally and chart."""

import math

from fab.core.wording import _, pgettext
from fab.products.wheel.lesson.questions import Answer, Mistake, Question
from fab.products.wheel.lesson.spinner import Spinner

_FEWEST_SPINS = 20


def count_spins(spinner: Spinner) -> int:
    """Return how often a pupil spins: where it can be, a whole number of times for each sector."""
    if not spinner.sectors:
        return _FEWEST_SPINS
    return spinner.parts * math.ceil(_FEWEST_SPINS / spinner.parts)


def counting_questions(spinner: Spinner) -> list[Question]:
    """Return the questions. The table goes below the third, and the chart below the fourth."""
    spins = count_spins(spinner)
    likeliest = max(spinner.results, key=lambda result: result.parts)
    return [
        _best_chance(spinner),
        _prediction(spinner),
        Question(
            _(
                "Spin {spins} times. Make a tally mark for each spin, and then write the totals.",
                spins=spins,
            ),
            [Answer(_("The totals vary, but must add up to {spins}.", spins=spins))],
            has_blanks=False,
        ),
        Question(
            _("Make a bar chart of your totals. Colour one square for each spin."),
            [Answer(_("Each bar is as long as its total."))],
            has_blanks=False,
        ),
        _next_spin(likeliest.name),
    ]


def _best_chance(spinner: Spinner) -> Question:
    most = max(result.parts for result in spinner.results)
    names = [result.name for result in spinner.results if result.parts == most]
    text = _("Which result has the best chance on one spin? If some share it, write them all.")
    working = _("The best chance is {most} out of {parts}.", most=most, parts=spinner.parts)
    mistake = Mistake(
        pgettext("results", "all of them"),
        _("The pupil counts the names, and not the room they take."),
    )
    mistakes = [mistake] if len(names) < len(spinner.results) else []
    return Question(text, [Answer(", ".join(names), working)], mistakes)


def _prediction(spinner: Spinner) -> Question:
    if spinner.sectors:
        spins = count_spins(spinner)
        text = _(
            "Count each result’s sectors, and write that in the table. Then predict its total in "
            "{spins} spins, if every sector came up equally often.",
            spins=spins,
        )
    else:
        spins = 2 * spinner.parts
        text = _(
            "In the table, predict each result’s total in {spins} spins, if each of the {parts} "
            "parts came up equally often.",
            spins=spins,
            parts=spinner.parts,
        )
    answers = []
    for result in spinner.results:
        chance = spinner.over_parts(spinner.chance(result))
        working = _("{chance} of {spins}", chance=chance, spins=spins)
        answers.append(Answer(str(result.parts * spins // spinner.parts), working, result.name))
    even, left = divmod(spins, len(spinner.results))
    mistakes = []
    if len({result.parts for result in spinner.results}) > 1:
        value = _("about {spins} each", spins=even) if left else _("{spins} each", spins=even)
        mistakes.append(Mistake(value, _("The pupil shares the spins equally among the results.")))
    return Question(text, answers, mistakes, has_blanks=False)


def _next_spin(name: str) -> Question:
    text = _(
        "A friend’s last three spins all landed on “{name}”. Is its chance on the next spin "
        "smaller than before, the same, or larger?",
        name=name,
    )
    answer = Answer(pgettext("a chance", "the same"), _("The spinner does not remember."))
    mistakes = [
        Mistake(pgettext("a chance", "smaller"), _("The pupil thinks that the others are due.")),
        Mistake(pgettext("a chance", "larger"), _("The pupil thinks that it is on a lucky run.")),
    ]
    return Question(text, [answer], mistakes)
