"""Finds the rows of a class list that may not be pupils. It decides nothing: the user is asked."""

import itertools
import re
from collections import Counter
from collections.abc import Callable

from fab.core.language import typed_words
from fab.core.numerals import fold_text, is_number
from fab.inputs.class_lists import headings
from fab.inputs.class_lists.labels import Labels, is_marked, without_remark
from fab.inputs.class_lists.name_columns import unknown_header
from fab.inputs.class_lists.roster import Roster, join_cells
from fab.inputs.tables.table import TOTALS, Row, cell_at, words
from fab.inputs.vocabulary import any_of, spellings

CLASS_WORDS = spellings(typed_words("class | list | roster | grade | year | names | students"))
# These words for a total are also given names.
TOTALS_OR_NAMES = {"sum", "suma"}

_TITLE_WORDS = CLASS_WORDS | (TOTALS - TOTALS_OR_NAMES) | (headings.PEOPLE - headings.EVERYDAY)
_TITLE_WORDS |= spellings(
    typed_words(
        "name | group | team | table | period | section | room | form | set | row | term "
        "| week | school | boys | girls"
    )
)
_TITLE_WORDS |= spellings(
    typed_words(
        "register | attendance | absent | count | possible | average | averages | mean | "
        "median | printed | generated | exported | updated | tbc | known"
    )
)
_TITLE_WORDS |= spellings(typed_words("mr | mrs | ms | miss | dr | teacher | tutor | notetaker"))
_NOT_IN_CLASS = spellings(
    typed_words(
        "withdrawn | withdrew | left | leaver | inactive | dropped | transferred | "
        "suspended | moved | unenrolled | archived | teacher | organizer | organiser | "
        "host"
    )
)
_PAGE = any_of(typed_words("page"))
# A year, a date, a class such as 5B or 5.º, or a page's number.
_DATED = re.compile(rf"\b(19|20)\d\d\b|\d[./]\d\d?[./]\d|\b\d\d?(\.?º|[A-Za-z]\b)|^(?i:{_PAGE}) \d")
# A line of a template that nobody has filled in, or a formula's 0 for an empty cell.
_PLACEHOLDER = re.compile(r"(?:\d+[.)])?[ _.…?0-]*")
_ONE_WORD = re.compile(r"^\S+$")
_PROSE = re.compile(r" [a-z]+ [a-z]{4}")


def find_doubts(roster: Roster, labels: Labels, columns: list[int]) -> list[list[Row]]:
    """Return the named rows that are in doubt, in groups that share a reason."""
    rows = [row for row in roster.rows if labels[row[0]]]
    names = {line: without_remark(label) for line, label in labels.items()}
    headlines = _worded_as_titles(rows, labels) + _unlike_the_rest(roster, rows, names)
    unknown = unknown_header(roster)
    groups = [
        [row for row in rows if row[0] < roster.header_line],
        [row for row in rows if row[1] == unknown],
        headlines + _placeholders(rows, labels) + _sparse(roster, rows, columns),
        [row for row in rows[-1:] if _counts_marks(roster, row[1])],
        [row for row in rows if any((row[0], i) in roster.table.struck for i in columns)],
        *_not_in_class(roster, rows, labels),
        _repeats(roster, rows, names, columns),
    ]
    group_of = {line: n for n, group in reversed(list(enumerate(groups))) for line, _ in group}
    found = ([row for row in rows if group_of.get(row[0]) == n] for n in range(len(groups)))
    return list(filter(None, found))


def _few(rows: list[Row], test: Callable[[Row], object]) -> list[Row]:
    """Return the rows that pass a test, unless most do, as in `Table 1`, `Table 2`."""
    found = list(filter(test, rows))
    return found if 2 * len(found) <= len(rows) else []


def _worded_as_titles(rows: list[Row], labels: Labels) -> list[Row]:
    def has_title_word(row: Row) -> bool:
        label = labels[row[0]]
        return "#" not in label and bool(words(without_remark(label)) & _TITLE_WORDS)

    # Lines such as `TA: Sam Fox` may open a list. Further down, a colon starts a remark.
    opening = list(itertools.takewhile(lambda row: ": " in labels[row[0]], rows))
    return [
        *_few(rows, has_title_word),
        *_few(rows, lambda row: labels[row[0]].endswith(":")),
        *_few(rows, lambda row: row in opening),
        *_few(rows, lambda row: _DATED.search(without_remark(labels[row[0]]))),
    ]


def _placeholders(rows: list[Row], labels: Labels) -> list[Row]:
    has_names = any(map(words, labels.values()))
    return [row for row in rows if has_names and _PLACEHOLDER.fullmatch(labels[row[0]])]


def _counts_marks(roster: Roster, cells: list[str]) -> bool:
    """Return whether a row has the only number in a column of marks, as under a register."""
    columns = (roster.column(i) for i, cell in enumerate(cells) if i and is_number(cell))
    return any(len(column) > 2 and sum(map(is_number, column)) == 1 for column in columns)


def _unlike_the_rest(roster: Roster, rows: list[Row], names: Labels) -> list[Row]:
    """Return the rows that look like headings in a typed list, whatever their words."""
    found = [
        *_few(rows, lambda row: not is_marked(row[1][0])),
        *_few(rows, lambda row: "@" not in row[1][0]),
        *_few(rows, lambda row: names[row[0]].isupper() and len(names[row[0]]) > 3),
    ]
    for odd in (_ONE_WORD, _PROSE):
        if len(alone := [row for row in rows if odd.search(names[row[0]])]) == 1 and len(rows) > 4:
            found += alone

    def traits(row: Row) -> set[tuple[str, int]]:
        name = names[row[0]]
        return {
            ("cells", 0 if roster.header else sum(map(bool, row[1]))),
            ("words", min(len(name.split()), 3)),
            ("digits", any(map(str.isdigit, name))),
            ("plural", name.isalpha() and name.endswith("s")),
        }

    # The first row, and one after a blank line, may be a heading of those below it.
    lines = {line for line, _ in roster.table.rows}
    openers = [row for row in rows if row is rows[0] or row[0] - 1 not in lines]
    usual = [traits(row) for row in rows if row not in openers]
    for row in openers:
        unusual = len(usual) > 2 and not traits(row) <= set().union(*usual)
        apart = len(usual) > 1 and row[0] + 1 not in lines and row is rows[0] and not roster.header
        if (unusual or apart) and not is_marked(row[1][0]):
            found.append(row)
    return [row for row in found if len(row[1]) == 1 or not roster.header]


def usual_columns(roster: Roster) -> list[int]:
    """Return the columns that at least half of the rows fill."""
    least = max(4, len(roster.rows)) / 2
    return [i for i in roster.filled_columns() if len(roster.column(i)) >= least]


def id_columns(roster: Roster) -> list[int]:
    """Return the usual columns that hold IDs or addresses, a different one in each row."""

    def holds_ids(cells: list[str], heading: str) -> bool:
        coded = all(re.search(r"@|\d{4}", cell) for cell in cells)
        return len(set(cells)) == len(cells) and (coded or bool(words(heading) & headings.IDS))

    usual = usual_columns(roster)
    return [i for i in usual if holds_ids(roster.column(i), cell_at(roster.header, i))]


def _sparse(roster: Roster, rows: list[Row], columns: list[int]) -> list[Row]:
    """Return the rows with no ID that lack several usual cells, as `Points Possible` does."""
    ids, usual = id_columns(roster), usual_columns(roster)
    expected = [i for i in usual if i in ids or i in columns]

    def is_sparse(cells: list[str]) -> bool:
        only_name = sum(map(bool, cells)) == 1 and len(usual) > 2
        return only_name or sum(not cell_at(cells, i) for i in expected) > 1

    return [row for row in rows if not join_cells(row[1], ids) and is_sparse(row[1])]


def _repeats(roster: Roster, rows: list[Row], names: Labels, columns: list[int]) -> list[Row]:
    """Return the rows of an export whose name came before, as when someone joins twice."""
    others = [cell_at(roster.header, i) for i in roster.filled_columns() if i not in columns]
    if all(map(headings.is_weight, others)):
        return []
    first_lines = {fold_text(names[line]): line for line, _ in reversed(rows)}
    return [row for row in rows if first_lines[fold_text(names[row[0]])] != row[0]]


def _not_in_class(roster: Roster, rows: list[Row], labels: Labels) -> list[list[Row]]:
    """Return the rows that say `withdrawn` or the like, and those of an unusual status or role."""

    def says_so(row: Row) -> bool:
        said = words(" ".join(cell for cell in row[1] if "@" not in cell))
        return bool((said - words(without_remark(labels[row[0]]))) & _NOT_IN_CLASS)

    gone = list(filter(says_so, rows))
    groups = [gone if len(gone) < len(rows) else []]
    for i, heading in enumerate(roster.header):
        if words(heading) & headings.STATUS:
            values = {row[0]: cell_at(row[1], i).casefold() for row in rows if row not in groups[0]}
            for usual, _ in Counter(values.values()).most_common(1):
                groups.append([row for row in rows if values.get(row[0], usual) != usual])
    return groups
