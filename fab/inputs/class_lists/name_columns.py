"""Finds the columns that make up the names in a class list, or asks which they are."""

import itertools
import re
from dataclasses import replace

from fab.core.errors import InputError
from fab.core.numerals import fold_text
from fab.core.question import Answer
from fab.core.wording import Remedy
from fab.inputs.class_lists import headings, messages
from fab.inputs.class_lists.labels import is_text
from fab.inputs.class_lists.layout import EACH_CELL, heads_data
from fab.inputs.class_lists.personal_data import without_addresses
from fab.inputs.class_lists.roster import Roster, column_remedy, join_cells, list_remedy
from fab.inputs.tables.forms import Reading, ask, choose_reading
from fab.inputs.tables.table import cell_at, column_title, words

_MOST_OFFERED = 6
_KEY = "name-columns"


def find_column(roster: Roster, key: str, item: str) -> int:
    """Return the index of the column that an item of `key` names, by heading or by number."""
    if item in (header := list(map(fold_text, roster.header))):
        return header.index(item)
    if item.isdecimal() and int(item) - 1 in roster.filled_columns():
        return int(item) - 1
    first = roster.header or roster.rows[0][1]
    known = [messages.COLUMN_CHOICE(number=n, heading=c) for n, c in enumerate(first[:30], 1) if c]
    raise roster.table.fault(messages.NO_SUCH_COLUMN(name=item, key=key, columns=known))


def text_columns(roster: Roster) -> list[int]:
    """Return the columns in which most cells could be names."""
    cells = {i: roster.column(i) for i in roster.filled_columns()}
    return [i for i in cells if 2 * sum(map(is_text, cells[i])) > len(cells[i])]


def find_name_columns(roster: Roster) -> list[int]:
    """Return the columns that make up a name, in spoken order."""
    if roster.name_columns:
        return list(dict.fromkeys(find_column(roster, _KEY, item) for item in roster.name_columns))
    texts = text_columns(roster)
    return _by_heading(roster, texts) if len(roster.header) > 1 else _by_content(roster, texts)


def column_answer(roster: Roster, columns: list[int], header: list[str] | None = None) -> Answer:
    """Return the answer that picks these columns. With `header`, it makes that row the header."""
    names = (join_cells(cells, columns) for _, cells in roster.rows if cells != header)
    message = messages.NAMES_UNDER_HEADER if header else messages.NAMES_FROM
    titles = [column_title(header or roster.header, i) for i in columns]
    reading = message(columns=titles, names=list(filter(None, names))[:2])
    setting = column_remedy(_KEY, columns, header or roster.header)
    if header:
        setting = list_remedy(_KEY, [header[i] for i in columns])
    return Answer(reading, (setting,), columns=tuple(columns) if len(columns) == 1 else ())


def _by_heading(roster: Roster, texts: list[int]) -> list[int]:
    header = roster.header
    # A column headed `Student` may hold their numbers.
    others = (
        i for i in roster.filled_columns() if not headings.is_name_or_count(cell_at(header, i))
    )
    found = _headed_names(roster, texts) or _headed_names(roster, list(others))
    if not found and len(header) == 2 and any(map(headings.is_weight, header)):
        found = [[int(headings.is_weight(header[0]))]]
    likely = [i for i in texts if headings.is_name_like(cell_at(header, i))]
    # Surnames alone are no names, if a column such as `Chosen name` may hold the rest.
    surnames = any(words(header[way[0]]) & headings.FAMILY for way in found if len(way) == 1)
    if not found or (surnames and len(likely) > 1):
        offered = dict.fromkeys([*likely, *(texts or roster.filled_columns())])
        raise _ask_for_columns(roster, list(offered))
    readings = [
        Reading([join_cells(cells, each) for _, cells in roster.rows], column_answer(roster, each))
        for each in found[:_MOST_OFFERED]
    ]
    answers = [reading.answer for reading in readings]
    wide = [line for line, cells in roster.rows if len(cells) > len(header)]
    if wide and roster.table.separator == ",":
        raise ask(roster.table, messages.ROW_TOO_WIDE(line=wide[0]), answers)
    if len(found) > 1 and len({header[i] for way in found for i in way}) == 1:
        # One list may go on in the next block of columns.
        numbers = [way[0] + 1 for way in found]
        together = Answer(messages.ALL_TABLES(), (list_remedy(_KEY, [EACH_CELL, *numbers]),))
        raise ask(roster.table, messages.WHICH_NAME_COLUMNS(), [*answers, together])
    choose_reading(roster.table, readings, messages.WHICH_NAME_COLUMNS())
    _warn_of_other_names(roster, texts, found[0])
    return found[0]


def _headed_names(roster: Roster, among: list[int]) -> list[list[int]]:
    """Return each way to make a name from the headings: a given and a family name, or a whole."""
    given, family, whole = [], [], []
    for i in among:
        if not (found := headings.name_words(cell_at(roster.header, i))):
            continue
        if bool(found & headings.GIVEN) == bool(found & headings.FAMILY):
            whole.append(i)
        elif found & headings.GIVEN:
            given.append(i)
        else:
            family.append(i)

    def without(word: str, columns: list[int]) -> list[int]:
        return [i for i in columns if word not in words(roster.header[i])]

    whole = without("kind", whole) or whole  # a child in German, but beside `Name` it is English
    if without("preferred", whole):
        given, family = without("preferred", given), without("preferred", family)
    # Beside only one part, a heading such as `Name` or `Nom` stands for the other.
    parts = [given, family or whole] if given else [whole, family]
    parts = [without("preferred", part) or part for part in parts if part]
    parts = [without("legal", part) or part for part in parts]
    ways = [list(way) for way in itertools.islice(itertools.product(*parts), _MOST_OFFERED) if way]
    if len(parts) == 2 and len(parts[1]) == 2:  # two surnames, as in Spanish
        ways.insert(0, [parts[0][0], *parts[1]])
    # Beside `Name`, a bare `First` or `Family` may be a choice or a house.
    bare = any(words(roster.header[i]) <= headings.EVERYDAY for i in given + family)
    if bare and whole and not (given and family):
        ways.append(whole[:1])
    return [_without_repeats(roster, way) for way in ways]


def _without_repeats(roster: Roster, columns: list[int]) -> list[int]:
    """Drop a column that the fullest mostly holds already, as `Full name` holds `First name`."""
    fullest = max(columns, key=lambda i: len("".join(roster.column(i))))
    return [
        i
        for i in columns
        if i == fullest or 2 * _rows_added_to(roster, i, [fullest]) > len(roster.column(i))
    ]


def _rows_added_to(roster: Roster, column: int, others: list[int]) -> int:
    """Count the rows in which a column has a word that the others lack."""
    pairs = ((cell_at(cells, column), join_cells(cells, others)) for _, cells in roster.rows)
    return sum(not words(part) <= words(whole) for part, whole in pairs)


def _warn_of_other_names(roster: Roster, texts: list[int], columns: list[int]) -> None:
    for i in texts:
        heading = cell_at(roster.header, i)
        if headings.is_name_like(heading) and _rows_added_to(roster, i, columns):
            before = columns[:1] if words(heading) & {"middle", *headings.FAMILY} else []
            after = [] if words(heading) & headings.FAMILY else columns[1:]
            remedy = column_remedy(_KEY, [*before, i, *after], roster.public_header)
            title = column_title(roster.public_header, i)
            roster.table.warn(messages.NAME_COLUMN_UNUSED(column=title, remedy=remedy))


def _by_content(roster: Roster, texts: list[int]) -> list[int]:
    """Return the one column of text in a list that has no row of known headings."""
    if unknown_header(roster):
        raise _ask_for_columns(roster, texts or [0])
    if len(texts) < 2:
        return texts or [0]
    if texts == [0, 1] and _are_surnames_first(roster):
        roster.rows = [
            (line, [", ".join(cells[:2]), "", *cells[2:]]) for line, cells in roster.rows
        ]
        roster.table.warn(messages.COMMA_IN_NAME(remedy=Remedy(_KEY, ("2", "1"))))
        return [0]
    raise _ask_for_columns(roster, texts)


def unknown_header(roster: Roster) -> list[str]:
    """Return the first row of several cells, if it has words where the rest have numbers."""
    wide = [row for row in roster.rows if len(row[1]) > 1]
    return wide[0][1] if wide and not roster.header and heads_data(wide[0][1], wide[1:]) else []


def _are_surnames_first(roster: Roster) -> bool:
    """Return whether the rows are typed like `Doe, Jo`, and not like `Eli Dunn, left`."""
    pairs = [cells[:2] for _, cells in roster.rows if len(cells) > 1]
    given = [without_addresses(name) for _, name in pairs]
    initials = all(re.fullmatch(r"(?:\w\. ?)+", name) for name in given)
    names = all(name[:1].isupper() and not re.search(r"\d", name) for name in given)
    throughout = len(pairs) >= max(2, len(roster.rows) - 1) and 2 * len(set(given)) > len(pairs)
    surnames = 2 * sum(" " not in family.strip("•-*.0123456789 ") for family, _ in pairs)
    typed = roster.table.separator == "," and roster.table.spaced
    return typed and (initials or (names and throughout and surnames >= len(pairs)))


def _ask_for_columns(roster: Roster, texts: list[int]) -> InputError:
    # A column with only a value or two, such as the class, holds no names by itself.
    most_alike = min(2, len(roster.rows) // 2)
    varied = [i for i in texts if len(set(roster.column(i))) > most_alike] or texts
    ways = [[i] for i in varied[:_MOST_OFFERED]]
    if len(varied) > 1:
        ways = [varied[:2], varied[1::-1], *ways]
    elif len(texts) > 1:
        ways.append(texts[:2])
    answers = [column_answer(roster, way) for way in ways]
    wide = [cells for _, cells in roster.rows if len(cells) > 1]
    if not roster.header and len(wide) > 1:
        first = wide[0]
        usable = [way for way in ways if all(words(cell_at(first, i)) for i in way)]
        headed = [column_answer(roster, way, first) for way in usable]
        likelier, others = (headed, answers) if unknown_header(roster) else (answers, headed)
        # A click on a column stands for the likelier of its two answers.
        answers = [*likelier, *(replace(answer, columns=()) for answer in others)]
    if len(texts) > 1:
        answers.append(Answer(messages.EACH_CELL_A_NAME(), (Remedy(_KEY, EACH_CELL),)))
    return ask(roster.table, messages.WHICH_NAME_COLUMNS(), answers)
