"""Finds which way a class list runs, where its header is, and whether it holds several tables."""

import itertools
import re
from collections.abc import Iterator

from fab.core.numerals import fold_text, is_number
from fab.core.question import Answer
from fab.inputs.class_lists import headings, messages
from fab.inputs.class_lists.labels import is_marked
from fab.inputs.class_lists.personal_data import without_addresses
from fab.inputs.class_lists.roster import MOST_ROWS, Roster, lines_of, list_remedy, quote_rows
from fab.inputs.tables.forms import ask
from fab.inputs.tables.table import AND, ERROR_CELL, Row, cell_at, words

# As `name-columns`, this says that each cell is a name, in all columns or in those that follow it.
EACH_CELL = "each"

_HEADER_WITHIN = 30
# More rows than this above a header, and as wide as it, may be pupils who were sorted above it.
_MOST_TITLES = 2
_MOST_TABLES_OFFERED = 12
_AND = re.compile(rf"(?:^| )(?:{AND}|&) ")
_FULL_STOP = re.compile(r"(?<=\w{3})\.$")
_TITLE = re.compile(r"^([^(<:]+:) ")
_DATA = re.compile(r"[\d@]")


def lay_out(roster: Roster) -> None:
    """Leave the roster with its header and the rows under it, less the lines that `skip` gives."""
    comments = [row for row in roster.rows if _is_comment(row[1])]
    roster.leave_out(comments, messages.COMMENTS)
    if across := _turn_upright(roster):
        if len(across) > MOST_ROWS:
            raise roster.table.fault(messages.LIST_TOO_LARGE(most=MOST_ROWS))
        typed = dict(roster.table.rows)
        struck = {cell_at(typed.get(line, []), column) for line, column in roster.table.struck}
        roster.rows = roster.table.rows = list(enumerate(across, 1))
        roster.table.struck = {(line, 0) for line, cells in roster.rows if cells[0] in struck}
    for span, lines in roster.ranges.items():
        roster.rows = [row for row in roster.rows if row[0] not in lines]
        roster.table.notes.append(messages.RANGE_SKIPPED(lines=span))
    roster.skip_rows([row for row in roster.rows if str(row[0]) in roster.skip], messages.SKIPPED)
    _take_header(roster)


def _is_comment(cells: list[str]) -> bool:
    """Return whether a row starts with a comment, as `#1 fan` and the heading `#` do not."""
    heading = cells[0] == "#" and len(cells) > 1
    return bool(re.match(r"#(?!\d)", cells[0])) and not heading and not ERROR_CELL.match(cells[0])


def _turn_upright(roster: Roster) -> list[list[str]]:
    """Return the rows of a list that runs across the page, or none if it runs down."""
    rows = [cells for _, cells in roster.rows]
    every = [cell for cells in rows for cell in cells if cell]
    if roster.name_columns[:1] == [EACH_CELL]:
        if chosen := [int(item) - 1 for item in roster.name_columns if item.isdecimal()]:
            rows = [[cell_at(cells, column) for column in chosen] for cells in rows]
        roster.name_columns = []
        return [[cell] for cell in _split_rows(rows) if not is_number(cell)]
    firsts = [cells[0] for cells in rows[-2:]]
    if len(firsts) == 2 and headings.name_words(firsts[0]) and headings.is_weight(firsts[1]):
        roster.leave_out(roster.rows[:-2], messages.TITLES)
        return [list(pair) for pair in itertools.zip_longest(*rows[-2:], fillvalue="") if any(pair)]
    one_line = len(rows) == 1 and not is_number(every[-1]) and len(_known_headings(every)) < 2
    recipients = all(without_addresses(cell) not in ("", cell) for cell in every)
    is_across = len(every) > len(rows) and (one_line or recipients)
    return [[cell] for cell in _split_rows(rows)] if is_across else []


def _split_rows(rows: list[list[str]]) -> Iterator[str]:
    """Yield the parts of each row, which may be a sentence: `Owls: Mia, Tom and Ana.`"""
    for row in rows:
        cells = list(filter(None, row))
        if len(cells) > 1 and not any(map(_AND.search, cells[:-1])):
            cells[-1:] = _AND.split(_FULL_STOP.sub("", cells[-1]))
        if "".join(cells).count(":") == 1 and not is_marked(cells[0]):
            cells[:1] = _TITLE.split(cells[0])
        yield from filter(None, cells)


def _known_headings(cells: list[str]) -> list[str]:
    return [
        cell
        for cell in cells
        if (headings.is_name_like(cell) or headings.is_weight(cell) or words(cell) & headings.IDS)
        and not _DATA.search(cell)
    ]


def _says_name(cells: list[str]) -> bool:
    """Return whether a row has a heading such as `Name` or `Surname`, which nobody is called."""
    found = (headings.name_words(cell) for cell in _known_headings(cells))
    return any(each - headings.EVERYDAY - headings.PEOPLE for each in found)


def heads_data(cells: list[str], below: list[Row]) -> bool:
    """Return whether a row has only words, above some column of numbers or addresses."""
    if any(is_number(cell) or "@" in cell for cell in cells):
        return False
    for i, cell in enumerate(cells):
        data = [bool(_DATA.search(text)) for _, row in below if (text := cell_at(row, i))]
        if cell and not _DATA.search(cell) and data and all(data):
            return True
    return False


def _is_header(rows: list[Row], at: int) -> bool:
    cells = rows[at][1]
    known = _known_headings(cells)
    if _says_name(cells) or not known or any(map(is_number, cells)):
        return _says_name(cells)
    people = [found for found in map(headings.name_words, known) if found & headings.PEOPLE]
    plain = any(found - headings.EVERYDAY for found in people)
    if len(cells) == 1:
        return at <= _MOST_TITLES if plain else at == 0 and bool(people)
    widest_yet = all(len(above) < len(cells) for _, above in rows[:at])
    return len(known) > 1 or (widest_yet and (plain or heads_data(cells, rows[at + 1 :])))


def _heads_names(rows: list[Row]) -> bool:
    """Return whether the first row heads names, which `Participants` above `25` does not."""
    header, below = rows[0][1], rows[:2][-1][1]
    named = [i for i, cell in enumerate(header) if headings.name_words(cell)]
    return _says_name(header) or any(not is_number(cell_at(below, i)) for i in named)


def _take_header(roster: Roster) -> None:
    """Take the row with the headings that the user named, or else the first with known ones."""
    rows, top = roster.rows, range(min(len(roster.rows), _HEADER_WITHIN))
    chosen = {item for item in (*roster.name_columns, roster.weight_column) if words(item)}
    named = [at for at in top if (chosen - {"none"}) & set(map(fold_text, rows[at][1]))]
    found = named or [at for at in top if _is_header(rows, at)]
    # A heading that is merged across columns stands over the true ones.
    found = [at for at in found if all(rows[at][1]) or at + 1 not in found]
    if not found:
        return
    at = max(found, key=lambda at: (len(rows[at][1]) > 1, _heads_names(rows[at:])))
    roster.header_line, roster.header = rows[at]
    roster.rows = rows[:at] + rows[at + 1 :]
    alike = [row for row in rows[:at] if len(row[1]) == len(roster.header)]
    # In a list that was copied from a page, `Student` may stand under every name.
    is_sure = _says_name(roster.header) or all(cells != roster.header for _, cells in roster.rows)
    if (is_sure and len(alike) <= _MOST_TITLES) or len(alike) < at:
        warning = messages.ABOVE_HEADER if alike or at > _MOST_TITLES else None
        roster.leave_out(rows[:at], messages.TITLES, warning)


def choose_table(roster: Roster) -> None:
    """Ask which table is meant if there are several, and drop a header that is only repeated."""
    rows, header = roster.rows, roster.header
    tables: list[list[Row]] = [[(roster.header_line, header)]]
    openings: list[list[Row]] = []
    for row in rows if header and not roster.settled else []:
        titled = len(tables[-1]) > 1 and len(tables[-1][-1][1]) == 1 < len(header)
        if len(row[1]) > 1 and _says_name(row[1]) and (titled or row[1] != header):
            openings.append([tables[-1].pop(), row] if titled else [row])
            tables.append(list(openings[-1]))
        else:
            tables[-1].append(row)
    if not openings:
        roster.leave_out([row for row in rows if row[1] == header], messages.HEADER_AGAIN)
        return
    answers = []
    for table in tables[:_MOST_TABLES_OFFERED]:
        lines = lines_of(table)
        reading = messages.ONE_TABLE(start=quote_rows(table)[0], last=lines[-1])
        others = [_span(other) for other in tables if other is not table]
        answers.append(Answer(reading, (list_remedy("skip", roster.skip + others),), lines=lines))
    if all(opening[-1][1] == header for opening in openings):
        together = list_remedy("skip", [*roster.skip, *map(_span, openings)])
        answers.append(Answer(messages.ALL_TABLES(), (together,)))
    raise ask(roster.table, messages.SEVERAL_TABLES(count=len(tables)), answers)


def _span(rows: list[Row]) -> str:
    return f"{min(lines_of(rows))}-{max(lines_of(rows))}"
