"""The student sheet of the lesson "Beat that die"."""

from fab.core.wording import _, pgettext
from fab.probability.dice.die import Die, format_die
from fab.probability.dice.fixed_sum import CUBE_FACES
from fab.teaching.board.design import RULES
from fab.teaching.handout import (
    Blanks,
    Block,
    Boxes,
    Cell,
    Copies,
    Grid,
    Handout,
    Heading,
    Illustrated,
    NumberedList,
    Page,
    Paragraph,
    Table,
)
from fab.teaching.lesson import MATCH_ROLLS, Lesson
from fab.teaching.wording import join_dice, score_headings, sentences, shorten

_MATCHES_TALLIED = 3
_LARGEST_GRID = 12
_LONGEST_FACE_LIST = 70

_EXAMPLE = ((2, 2, 2, 5, 5, 5), (1, 2, 3, 4, 5, 6))


def make_student_sheet(lesson: Lesson) -> Handout:
    front: list[Block] = [
        Blanks({pgettext("of a pupil", "Name"): 90, _("Date"): 40}),
        Illustrated(_instructions(lesson), _example_grid()),
        _puzzle_table(lesson),
        Heading(_("Think about it")),
        NumberedList(_questions(lesson), room_to_write=True),
    ]
    cells = 1 + min(max(map(len, lesson.dice)), _LARGEST_GRID)
    score = Blanks(dict.fromkeys((pgettext("of a puzzle", "No."), *_grid_letters()), 4))
    back: list[Block] = [
        Paragraph(
            _(
                "Take a die each, roll them {rolls} times, and tally every roll. The same "
                "rolls play one game of tug-of-war. If it is not over by then, the player who is "
                "ahead wins it.",
                rolls=MATCH_ROLLS,
            )
        ),
        Paragraph(_(RULES)),
        _tally_table(),
        NumberedList(_questions_about_the_match(lesson), room_to_write=True, start=4),
        Heading(_("Grids: my faces down the side, theirs along the top")),
        Copies(Grid([[""] * cells] * cells, 33), score, rows=3, columns=4),
    ]
    pages = [Page(_("Beat that die"), front), Page(_("Play and tally"), back)]
    return Handout(_("Student sheet"), pages)


def _grid_letters() -> tuple[str, str, str]:
    return (
        pgettext("win, in a grid", "W"),
        pgettext("tie, in a grid", "T"),
        pgettext("loss, in a grid", "L"),
    )


def _instructions(lesson: Lesson) -> list[Paragraph]:
    rules = _(
        "Two players each roll a die, and the higher number wins. Your die beats theirs if, out of "
        "all the ways that the two can land, it wins more than it loses."
    )
    win, tie, loss = _grid_letters()
    method = _(
        "Check with a grid: your faces down the side, theirs along the top. Mark each square {win} "
        "(you win), {tie} (a tie) or {loss} (you lose). In this example 2,2,2,5,5,5 has 15 wins, 6 "
        "ties and 15 losses against an ordinary die, so neither beats the other. If you are sure "
        "that a die cannot be beaten, cross out its row.",
        win=win,
        tie=tie,
        loss=loss,
    )
    return [Paragraph(rules), Paragraph(_task(lesson), bold=True), Paragraph(method)]


def _task(lesson: Lesson) -> str:
    if lesson.keys.named:
        return _("For each die below, find another die of the set that beats it.")
    dice = lesson.keys.fixed_sum
    low, high = dice.low, dice.high
    return sentences(
        _("For each die below, design a die that beats it."),
        _("Your six numbers must add up to {total}.", total=dice.total),
        _("Use whole numbers from {low} up, and repeat any you like.", low=low)
        if high is None
        else _(
            "Use whole numbers from {low} to {high}, and repeat any you like.", low=low, high=high
        ),
    )


def _puzzle_table(lesson: Lesson) -> Table:
    mine = Blanks({"": 32}) if lesson.keys.named else Boxes([""] * CUBE_FACES)
    score = Blanks({"": 12})
    rows: list[list[Cell]] = [
        [str(number), _faces_cell(lesson, die), mine, score, score, score]
        for number, die in enumerate(lesson.dice, 1)
    ]
    return Table("puzzles", ["", _("Their die"), _("My die"), *score_headings()], rows)


def _faces_cell(lesson: Lesson, die: Die) -> Cell:
    if len(die) > CUBE_FACES:
        return f"{lesson.label(die)}: {shorten(format_die(die), _LONGEST_FACE_LIST)}"
    return Boxes(list(map(str, die)), lesson.label(die) if lesson.keys.named else "")


def _questions(lesson: Lesson) -> list[str]:
    if lesson.cycle:
        hint = _(
            "Find {count} of the dice above that go round in a circle.", count=len(lesson.cycle)
        )
    else:
        dice = join_dice(map(lesson.numbered_label, lesson.outside_cycle), "and")
        hint = _("Try {dice}.", dice=dice)
    return [
        _("Is there a die in the set that no other die in the set beats? How could you be sure?")
        if lesson.keys.named
        else _(
            "Of all the dice that you may design, is there one that none beats? How could you "
            "be sure?"
        ),
        sentences(
            _(
                "If one die beats a second, and the second beats a third, must the first beat the "
                "third?"
            ),
            hint,
        ),
        _(
            "The second player to choose a die sees the first one’s. Would you choose first or "
            "second? Why?"
        ),
    ]


def _tally_table() -> Table:
    die, marks, short = Blanks({"": 22}), Blanks({"": 24}), Blanks({"": 16})
    rows: list[list[Cell]] = [
        [str(number + 1), die, die, marks, short, marks, short]
        for number in range(_MATCHES_TALLIED)
    ]
    players = [pgettext("of two dice", "Match"), _("My die"), _("Their die")]
    results = [_("I win"), pgettext("equal rolls", "Tie"), _("They win"), _("Game won by")]
    return Table("tally", players + results, rows)


def _questions_about_the_match(lesson: Lesson) -> list[str]:
    first, second = lesson.match.first, lesson.match.second
    return [
        _(
            "Die no. {first} on the front plays die no. {second}. After a tie both roll again, "
            "until one is higher. Use a grid to find the exact chance that no. {first} wins.",
            first=first,
            second=second,
        ),
        _(
            "The same two dice play tug-of-war on a board of {squares} squares, to the end. "
            "Is no. {first}’s chance of winning smaller than in question 4, the same, or larger?",
            squares=lesson.squares,
            first=first,
        ),
    ]


def _example_grid() -> Grid:
    mine, theirs = _EXAMPLE
    win, tie, loss = _grid_letters()
    rows = [[str(a), *(win if a > b else tie if a == b else loss for b in theirs)] for a in mine]
    return Grid([["", *map(str, theirs)], *rows], 42)
