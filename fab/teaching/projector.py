"""The page for the projector, on which a class rolls its dice and pools its tallies."""

from fab.core.wording import _
from fab.probability.dice.die import Die, format_die
from fab.render.page import render
from fab.teaching.lesson import MATCH_ROLLS, Lesson

# Of a sum with more dice than this, the page lists the puzzles and their answers. It takes any
# other die that is typed in.
_MOST_LISTED = 600


def projector_page(lesson: Lesson) -> bytes:
    """Return the page, which needs no network and stores nothing."""
    keys, match = lesson.keys, lesson.match
    dice = list(lesson.dice)
    if lesson.tournament and len(lesson.tournament.dice) <= _MOST_LISTED:
        dice += lesson.tournament.dice
    else:
        dice += [each.reply for each in lesson.puzzles if each.reply]

    def describe(number: int, die: Die) -> dict[str, object]:
        label = lesson.label(die)
        on_sheet, is_unnamed = number <= len(lesson.puzzles), label == format_die(die)
        return {
            "faces": die,
            "name": _("No. {number}: {die}", number=number, die=label) if on_sheet else label,
            "short": _("No. {number}", number=number) if on_sheet and is_unnamed else label,
        }

    setup = {
        "dice": [describe(number, die) for number, die in enumerate(dict.fromkeys(dice), 1)],
        "match": [match.first - 1, match.second - 1],
        "squares": lesson.squares,
        "tableRolls": MATCH_ROLLS,
    }
    total = keys.fixed_sum.total
    title = _("Beat that die") if keys.named else _("Beat that die: sum {total}", total=total)
    return render("teaching/projector.html", title=title, warnings=(), setup=setup).encode()
