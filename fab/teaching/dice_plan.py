"""The plan of the lesson "Beat that die"."""

from fab.core.wording import _, pgettext
from fab.teaching.lesson import MATCH_ROLLS, Lesson, Match
from fab.teaching.plan import LessonPlan, Step
from fab.teaching.wording import sentences, with_percent


def plan_lesson(lesson: Lesson, has_kit: bool) -> LessonPlan:
    """Plan a lesson in which students play dice, count their chances, and try to rank them."""
    if lesson.keys.named:
        hint = _("Give them two dice to choose between, in place of the whole set.")
    else:
        hint = _("Let them start from the other die, and move one spot at a time.")
    return LessonPlan(
        _("Beat that die: lesson plan"),
        aim=_(
            "Students estimate a chance by rolling, count it exactly on a grid, and find that "
            "dice can beat each other in a circle."
        ),
        prepare=sentences(
            _(
                "Print a student sheet for everyone, on both sides, and the teacher’s key for "
                "yourself. Open the projector page."
            ),
            _("Give out the kit: a die each, and a board for each pair.") if has_kit else "",
            _(
                "The projector has dice and a board too. For each pair with no dice, choose theirs "
                "there and press “Roll {rolls} for a table”.",
                rolls=MATCH_ROLLS,
            ),
        ),
        steps=[_choose(lesson), _play(), _pool(lesson.match), _count(), _rank(lesson)],
        exit_question=_(
            "One die has the faces 1,1,1,1,9,9 and another has 2,2,2,2,2,2. Which beats "
            "which? Use a fraction to say why."
        ),
        exit_answer=_(
            "The die of 2s. It wins whenever the other shows a 1, which is 24 of the 36 "
            "rolls, or 2/3, although its total is smaller."
        ),
        support=sentences(
            _(
                "Write the faces on a grid for them, and have them shade the wins, one "
                "row at a time."
            ),
            hint,
        ),
        extension=_(
            "Set questions 1, 3 and 5, and ask for the reason behind 5. Then ask for three "
            "dice of their own that beat each other in a circle."
        ),
    )


def _choose(lesson: Lesson) -> Step:
    if lesson.keys.named:
        choosing = _("Show the dice. Each student picks the one that they think is best.")
    else:
        choosing = _(
            "Show the die {die}, whose faces add up to {total}. Each student designs the best one "
            "that they can, with the same sum.",
            die=lesson.label(lesson.puzzles[0].die),
            total=lesson.keys.fixed_sum.total,
        )
    return Step(
        5,
        pgettext("step of a lesson", "Choose"),
        choosing,
        _("Is there a best die? What would it look like?"),
        _("“The one with the biggest number.” Write the guesses up, and leave them."),
    )


def _play() -> Step:
    return Step(
        10,
        pgettext("step of a lesson", "Play"),
        _(
            "Pairs roll their dice {rolls} times, and tally on the back of the sheet. The "
            "same rolls move the token on the tug-of-war board.",
            rolls=MATCH_ROLLS,
        ),
        _("Did the winner have the better die, or the better luck?"),
        _(
            "“I won, so mine is better.” A die with a {chance:.0%} chance still wins "
            "fewer than half "
            "of twenty untied rolls about one time in four.",
            chance=0.55,
        ),
    )


def _pool(match: Match) -> Step:
    return Step(
        8,
        pgettext("step of a lesson", "Pool"),
        _(
            "Everyone now plays no. {first} against no. {second}. Choose those on the "
            "projector, with no. {first} on the left, and type in each table’s tally. Then "
            "roll 1,000 times.",
            first=match.first,
            second=match.second,
        ),
        _("Which do you trust more: your table’s share of the wins, or the class’s?"),
        _(
            "Tables will disagree. The share of no. {first} settles near {chance}, ties left out.",
            first=match.first,
            chance=with_percent(match.score.strength),
        ),
    )


def _count() -> Step:
    return Step(
        13,
        pgettext("step of a lesson", "Count"),
        _(
            "Work the example grid together. Students answer question 4 with a grid of their own. "
            "Tick “Show the exact chance” to check it. Then they start the puzzles."
        ),
        _("Why is each square of the grid as likely as any other?"),
        _(
            "Some will list a repeated number only once. Each face needs its own row, and a huge "
            "face still wins only that row."
        ),
    )


def _rank(lesson: Lesson) -> Step:
    if lesson.numbers_in_cycle:
        ranking = _(
            "Share out pairs of the puzzle dice, to check with a grid. Draw an arrow from each "
            "winner to its loser, and ask the class to rank the dice. Be sure that "
            "{numbers:and} all meet: their arrows make the circle.",
            numbers=lesson.numbers_in_cycle,
        )
    else:
        ranking = _(
            "Share out the dice of question 2, to check with a grid. Draw an arrow from each "
            "winner to its loser, and ask the class to rank them: the arrows make a circle."
        )
    return Step(
        9,
        pgettext("step of a lesson", "Rank"),
        sentences(ranking, _("On the projector, “Count every roll” draws a pair’s arrow.")),
        _(
            "If one die beats a second, and the second beats a third, must the first beat "
            "the third?"
        ),
        _(
            "“Of course”, and then “we counted wrong”. Recount, and compare it with rock, paper, "
            "scissors."
        ),
    )
