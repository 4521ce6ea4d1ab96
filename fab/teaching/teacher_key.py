"""The teacher's key to the student sheet of the lesson "Beat that die"."""

from collections.abc import Sequence
from itertools import pairwise

from fab.core.formats import number
from fab.core.wording import _, semicolon
from fab.probability.dice.contest import contest
from fab.probability.dice.die import Die, format_die
from fab.probability.dice.gamblers_ruin import gamblers_ruin
from fab.render.page import percent
from fab.teaching.handout import (
    Block,
    Handout,
    Heading,
    NumberedList,
    Page,
    Paragraph,
    Table,
)
from fab.teaching.lesson import MOST_LINKS_SHOWN, Lesson
from fab.teaching.wording import (
    face_range,
    join_dice,
    score_headings,
    sentences,
    with_percent,
)

_MOST_UNBEATEN_SHOWN = 4
_MOST_DICE_MARKED = 32


def make_teacher_key(lesson: Lesson) -> Handout:
    unbeaten, first_or_second = _answers_about_unbeaten_dice(lesson)
    front: list[Block] = [
        Paragraph(_introduction(lesson)),
        _answer_table(lesson),
        Heading(_("Think about it")),
        NumberedList([unbeaten, _answer_about_cycles(lesson), first_or_second]),
        Heading(_("Play and tally")),
        NumberedList(_answers_about_the_match(lesson), start=4),
    ]
    pages = [Page(_("Beat that die: teacher's key"), front)]
    if (
        lesson.tournament
        and not lesson.keys.named
        and len(lesson.tournament.dice) <= _MOST_DICE_MARKED
    ):
        pages.append(_marking_page(lesson, lesson.tournament.dice))
    return Handout(_("Teacher's key"), pages)


def _introduction(lesson: Lesson) -> str:
    dice = lesson.keys.fixed_sum
    if lesson.keys.named:
        size = _("The set has {count} dice.", count=len(lesson.keys.named))
    else:
        size = _("There are {count:,} dice of sum {total}.", count=dice.count, total=dice.total)
        size = sentences(size, face_range(dice))
    return sentences(
        size,
        _(
            "An answer is right if its grid has more wins than losses, so many puzzles have "
            "several. The table gives the best."
        ),
        _(
            "The puzzles were picked from a sample, so there may be harder ones; their counts and "
            "answers are exact."
        )
        if lesson.tournament is None and not lesson.keys.puzzle
        else "",
    )


def _answer_table(lesson: Lesson) -> Table:
    rows = []
    for position, each in enumerate(lesson.puzzles, 1):
        answer = [_("Nothing beats it.")]
        if each.reply and (score := each.score):
            counts = map(str, (score.wins, score.ties, score.losses))
            chance = f"{score.strength} ({percent(score.strength, 0)})"
            answer = [lesson.label(each.reply), *counts, chance]
        rows.append([str(position), lesson.label(each.die), number(each.beaten_by, ","), *answer])
    headings = ["", _("Their die"), _("Right answers"), _("Best answer"), *score_headings()]
    return Table("answers", [*headings, _("Chance, ties rerolled")], rows, numeric=(2, 4, 5, 6, 7))


def _answers_about_unbeaten_dice(lesson: Lesson) -> tuple[str, str]:
    """Return the answers to the first question and the last."""
    if lesson.tournament is None:
        return (
            _(
                "There are too many dice to try them all, so this is left open. One winning reply "
                "is enough to rule a die out."
            ),
            _(
                "Second: that player can look for a winning reply, and never needs to do worse "
                "than an even match."
            ),
        )
    unbeaten = [lesson.label(lesson.tournament.dice[die]) for die in lesson.tournament.unbeaten]
    if not unbeaten:
        return (
            _("No. To be sure, show a winning reply to each die; the report lists them."),
            _("Second: whatever the first player takes, some die beats it."),
        )
    names = join_dice(unbeaten[:_MOST_UNBEATEN_SHOWN], "or")
    if len(unbeaten) > _MOST_UNBEATEN_SHOWN:
        answer = _("Yes: nothing beats {dice}, among others.", dice=names)
    else:
        answer = _("Yes: nothing beats {dice}.", dice=names)
    return (
        sentences(answer, _("To be sure, try every other die against it.")),
        _(
            "Choosing first is safe with an unbeaten die. With any other, the second player can "
            "take the advantage."
        ),
    )


def _answer_about_cycles(lesson: Lesson) -> str:
    cycle, links = lesson.cycle or lesson.outside_cycle, []
    for winner, loser in pairwise([*cycle, cycle[0]]):
        score = contest(winner, loser)
        links.append(
            _(
                "{winner} beats {loser} by {wins} to {losses}",
                winner=lesson.numbered_label(winner),
                loser=lesson.label(loser),
                wins=score.wins,
                losses=score.losses,
            )
        )
    return sentences(
        _("No: “beats” does not pass along as “is taller than” does."),
        f"{semicolon().join(links[:MOST_LINKS_SHOWN])}.",
        _("The rest of the circle goes on in the same way.") if links[MOST_LINKS_SHOWN:] else "",
        _("Any other true circle is right too.")
        if lesson.cycle
        else _("The puzzle dice alone hold no such circle."),
    )


def _answers_about_the_match(lesson: Lesson) -> list[str]:
    score = lesson.match.score
    if score.rerolled is None:
        return [_("These dice always tie, so there is no such chance."), _("No game ever ends.")]
    game = gamblers_ruin(lesson.squares, score.rerolled).win
    if game == score.rerolled:
        change = _("The same: {chance}.", chance=with_percent(game))
    else:
        change = _(
            "Larger: {chance}. Over many rolls a small edge grows, since luck evens out.",
            chance=with_percent(game),
        )
    count = _(
        "It wins {wins:,} ways, ties {ties:,} and loses {losses:,}, so the chance is {wins:,} out "
        "of {untied:,}, or {chance}.",
        wins=score.wins,
        ties=score.ties,
        losses=score.losses,
        untied=score.wins + score.losses,
        chance=with_percent(score.rerolled),
    )
    return [count, change]


def _marking_page(lesson: Lesson, choices: Sequence[Die]) -> Page:
    """Return a page that scores every die that a student may choose against every puzzle."""
    advice = Paragraph(
        _(
            "Find the student's die on the left and the puzzle along the top. A score of wins to "
            "losses means that the answer is right."
        )
    )
    rows = []
    for die in choices:
        scores = (contest(die, theirs) for theirs in lesson.dice)
        cells = (f"{score.wins}:{score.losses}" if score.beats else "" for score in scores)
        rows.append([format_die(die), *cells])
    headings = [_("Student's die"), *(str(n + 1) for n in range(len(lesson.dice)))]
    table = Table("marking", headings, rows, ruled=True)
    return Page(_("Marking: every right answer"), [advice, table])
