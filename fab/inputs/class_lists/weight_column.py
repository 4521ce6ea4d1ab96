"""Finds the column that sets the chances in a class list, or asks whether one does."""

import itertools

from fab.core.numerals import is_number
from fab.core.question import Answer
from fab.core.wording import Remedy
from fab.inputs.class_lists import headings, messages
from fab.inputs.class_lists.name_columns import find_column
from fab.inputs.class_lists.personal_data import is_personal_data
from fab.inputs.class_lists.roster import Roster, column_remedy
from fab.inputs.tables.forms import ask
from fab.inputs.tables.table import cell_at, column_title, words

_KEY = "weight-column"
_MOST_OFFERED = 6
EQUAL_CHANCES = Remedy(_KEY, "none")


def find_weight_column(roster: Roster, names: list[int]) -> int | None:
    """Return the weights' column, or None for equal chances."""
    if item := roster.weight_column:
        return None if item == "none" else find_column(roster, _KEY, item)
    others = [i for i in roster.filled_columns() if i not in names]
    figures = [i for i in others if _holds_figures(roster.column(i))]
    if len(roster.header) > 1:
        if len(others) == 1 and headings.is_weight(cell_at(roster.header, others[0])):
            return others[0]
        numeric = [i for i in others if any(map(is_number, roster.column(i)))]
        possible = [i for i in numeric if headings.is_weight_like(cell_at(roster.header, i))]
        for i in [] if possible else others:
            heading = cell_at(roster.header, i)
            beside = others == figures == [i] and i > names[0] and not words(heading) & headings.IDS
            if beside or headings.mentions_weight(heading):
                title = column_title(roster.public_header, i)
                remedy = column_remedy(_KEY, [i], roster.public_header)
                roster.table.warn(messages.COLUMN_IGNORED(column=title, remedy=remedy))
    else:
        possible = [i for i in figures if i > names[0] or not _is_numbering(roster.column(i))]
        after_name = len(possible) == 1 and possible[0] > names[0]
        if after_name and not roster.header and not roster.name_columns:
            return possible[0]
    _ask_unless_equal(roster, possible[:_MOST_OFFERED])
    return None


def _holds_figures(cells: list[str]) -> bool:
    """Return whether a column is mostly numbers, and not IDs."""
    ids = all(map(is_personal_data, cells)) and len(set(cells)) == len(cells) > 1
    return 2 * sum(map(is_number, cells)) >= len(cells) and not ids


def _is_numbering(cells: list[str]) -> bool:
    """Return whether numbers count upwards, perhaps starting again from 1 for each group."""
    numbers = [int(digits) for cell in cells if (digits := cell.rstrip(".")[:9]).isdecimal()]
    steps = itertools.pairwise(numbers)
    return numbers[:2] == [1, 2] and all(b > a or (b == 1 < a) for a, b in steps)


def _ask_unless_equal(roster: Roster, possible: list[int]) -> None:
    """Ask about the columns that could be weights, unless they give everyone 1."""
    possible = [i for i in possible if set(roster.column(i)) != {"1"}]
    answers = [Answer(messages.SAME_CHANCES(), (EQUAL_CHANCES,))]
    for i in possible:
        reading = messages.WEIGHTS_FROM(column=roster.title(i), weights=roster.column(i)[:3])
        answers.append(Answer(reading, (column_remedy(_KEY, [i], roster.header),), columns=(i,)))
    if possible:
        question = messages.WEIGHTS_OR_NOT(columns=list(map(roster.title, possible)))
        raise ask(roster.table, question, answers)
