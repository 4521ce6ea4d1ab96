"""Reads a class list into names and weights.

Every row becomes a name, or is accounted for in the summary, a warning or an error.

Warnings go into the files that fab writes. They quote only names that are on the wheel, and
headings that any list may have. The summary and errors are only shown, and may quote any cell.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from fab.core.errors import InputError, InvalidValueError
from fab.core.numerals import fold_text, is_number
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import Remedy, fill
from fab.inputs.config import fields, weights
from fab.inputs.tables import headings, messages, personal_data
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.roster import (
    KEEP_ALL_ROWS,
    PLAIN_ITEM,
    Roster,
    join_cells,
    line_values,
    list_remedy,
    quote_names,
    quote_rows,
)
from fab.inputs.tables.table import Dialect, Table, cell_at, column_title, words

_BULLET = re.compile(r"^[-–•*]\s+")
_MOST_SHOWN = 6
_EQUAL_CHANCES = Remedy("weight-column", "none")
_FIRST_TWO_COLUMNS = Remedy("name-columns", ("1", "2"))


@dataclass(frozen=True)
class Choices:
    """The user's settings for a list. Columns go by heading or number, rows by name or line."""

    name_columns: tuple[str, ...] = ()
    weight_column: str | None = None
    skip: tuple[str, ...] = ()
    sheet: str | None = None


@dataclass(frozen=True)
class Name:
    """One name for the wheel, with its weight and its line in the file."""

    label: str
    weight: Fraction
    line: int


@dataclass(frozen=True)
class Names:
    """The names in a class list, and how they were found.

    Attributes:
        summary: Lines to show the user, which are never written to a file.
        columns: The columns that make up the names, counted from 0. Empty if whole lines do.
        weights: The weights' column, counted from 0.
    """

    entries: tuple[Name, ...]
    warnings: tuple[Problem, ...]
    summary: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()
    weights: int | None = None


def read_names(path: Source, choices: Choices | None = None, encoding: str | None = None) -> Names:
    """Read a class list, guessing whatever `choices` leaves open."""
    choices = choices or Choices()
    dialect = Dialect(encoding=encoding, private=True, sheet=choices.sheet)
    return read_table(path, lambda table: _interpret(table, choices), dialect)


def _interpret(table: Table, choices: Choices) -> Names:
    listing = Roster(table)
    wanted, skip = _split_items(choices.name_columns, listing), _split_items(choices.skip, listing)
    lines = [item for item in skip if item.isdecimal()]
    # Once the user has chosen the rows, there is nothing left to guess about them.
    settled = bool(lines) or "none" in skip
    _skip_rows(lines, listing, [])
    listing.turn_upright()
    chosen = {c for c in (*wanted, fold_text(choices.weight_column or "none")) if not c.isdecimal()}
    listing.take_header(chosen - {"none"}, numbered=bool(wanted))
    weight = _find_weight_column(choices.weight_column, listing)
    columns = list(dict.fromkeys(_find_column("name-columns", item, listing) for item in wanted))
    if not columns and len(listing.header) > 1:
        columns = _guess_name_columns(listing, weight)
    _skip_rows([item for item in skip if item not in (*lines, "none")], listing, columns)
    if not settled:
        listing.drop_totals_and_titles()
    name_columns, weights_chosen = tuple(columns), weight is not None
    if not columns:
        columns, weight = [0], _split_lines(listing, weight, guess=not choices.weight_column)
    _drop_nameless(listing, columns, weight)
    _strip_personal_data(listing, columns)
    if not settled:
        _check_incomplete_rows(listing, columns, weight)
    entries = _parse_entries(listing, columns, weight)
    if warning := table.encoding_warning(" ".join(entry.label for entry in entries)):
        table.warn(warning)
    if weight is not None and not weights_chosen:
        table.warn(_guessed_weights_warning(entries, weight))
    summary = (
        _describe_reading(listing, entries, name_columns, weight),
        *listing.notes,
        *map(str, table.notes),
    )
    return Names(entries, tuple(table.warnings), summary, name_columns, weight)


def _describe_reading(
    listing: Roster, entries: tuple[Name, ...], columns: tuple[int, ...], weight: int | None
) -> str:
    """Return the summary's line that says where the names and the weights came from."""
    if listing.header:
        names = (
            "{count} names, {first:quoted} to {last:quoted}, from {columns}, with the header on "
            "line {line}."
        )
    elif columns:
        names = "{count} names, {first:quoted} to {last:quoted}, from {columns}, with no header."
    else:
        names = "{count} names, {first:quoted} to {last:quoted}, from the lines, with no header."
    values = {
        "count": len(entries),
        "first": entries[0].label,
        "last": entries[-1].label,
        "columns": " + ".join(str(listing.title(column)) for column in columns or [0]),
        "line": listing.header_line,
    }
    odds = "Chances are equal." if weight is None else f"Weights are from {listing.title(weight)}."
    return f"{listing.table.path.name}: {fill(names, values)} {odds}"


def _split_items(typed: Iterable[str], listing: Roster) -> list[str]:
    """Split a setting into items. `3,8` is two, but `Student, Test` is one if a row has it."""
    cells = {fold_text(c) for _, row in listing.rows for c in (*row, ", ".join(row)) if words(c)}
    texts = map(fold_text, typed)
    parts = ([t] if t.strip('"') in cells else t.strip("[]").split(",") for t in texts)
    return [item for part in itertools.chain(*parts) if (item := part.strip(' "'))]


def _skip_rows(items: list[str], listing: Roster, columns: list[int]) -> None:
    """Drop the rows that the user listed, by line or by name."""
    if not items:
        return
    keys = [
        {str(line)} | {s for s in _spellings(cells, columns, name) if not s.isdecimal()}
        for (line, cells), name in zip(listing.rows, _bare_names(listing, columns), strict=True)
    ]
    if unmatched := [item for item in items if not any(item in found for found in keys)]:
        listing.notes.append(fill("No row matches {items:quoted list}.", {"items": unmatched}))
        listing.table.warn(messages.SKIP_UNMATCHED())
    rows = [row for row, found in zip(listing.rows, keys, strict=True) if found & set(items)]
    listing.skip(rows, "Left out as asked: {rows:list}.")


def _spellings(cells: list[str], columns: list[int], name: str) -> set[str]:
    """Return the ways in which a user may refer to a row."""
    typed = (*cells, ", ".join(cells), join_cells(cells, columns), name)
    bare = (_BULLET.sub("", personal_data.without_codes(text)) for text in typed)
    return set(map(fold_text, (*typed, *bare)))


def _bare_names(listing: Roster, columns: list[int]) -> list[str]:
    """Return each row's name, without any address or ID."""
    ids = [i for i in _filled_columns(listing, None) if i not in columns and _holds_ids(listing, i)]
    rows = [cells for _, cells in listing.rows]
    names = [join_cells(cells, columns) for cells in rows]
    return personal_data.without_personal_data(
        names, [[cell_at(cells, i) for i in ids] for cells in rows]
    )


def _find_column(key: str, item: str, listing: Roster) -> int:
    """Return the index of the column that an item of `key` names, by heading or by number."""
    if item in (header := list(map(fold_text, listing.header))):
        return header.index(item)
    if item.isdecimal() and int(item) > 0 and listing.column(int(item) - 1):
        return int(item) - 1
    first = listing.header or next((cells for _, cells in listing.rows), [])
    known = [messages.COLUMN_CHOICE(number=n, heading=c) for n, c in enumerate(first[:30], 1) if c]
    raise listing.table.fault(messages.NO_SUCH_COLUMN(name=item, key=key, columns=known))


def _column_remedy(key: str, columns: Iterable[int], header: list[str]) -> Remedy:
    """Return the setting that picks columns: by heading if that is distinct and easy to type."""
    usable = {
        i: c for i, c in enumerate(header) if header.count(c) == 1 and PLAIN_ITEM.fullmatch(c)
    }
    return list_remedy(key, (usable.get(i, i + 1) for i in columns))


def _find_weight_column(typed: str | None, listing: Roster) -> int | None:
    """Return the weights' column: the one that the user typed, or one headed so."""
    if item := fold_text(typed or ""):
        return None if item == "none" else _find_column("weight-column", item, listing)
    if len(found := headings.weight_columns(listing.header)) > 1:
        remedies = [_column_remedy("weight-column", [i], listing.header) for i in found]
        raise listing.table.fault(messages.AMBIGUOUS_WEIGHT_COLUMN(remedies=remedies))
    for i, heading in enumerate([] if found else listing.header):
        likely = len(listing.header) == 2 or headings.weight_columns(list(words(heading)))
        figures = any(map(is_number, listing.column(i))) and not headings.is_name_heading(heading)
        if likely and figures and not _holds_ids(listing, i):
            title = column_title(listing.public_header, i)
            remedy = _column_remedy("weight-column", [i], listing.public_header)
            listing.table.warn(messages.COLUMN_IGNORED(column=title, remedy=remedy))
    return next(iter(found), None)


def _guess_name_columns(listing: Roster, weight: int | None) -> list[int]:
    """Guess from the header which columns make up the name."""

    def rows_added(column: int, others: list[int]) -> int:
        """Count the rows where a column adds to the others: `First name` does not to `Name`."""
        pairs = ((cell_at(cells, column), join_cells(cells, others)) for _, cells in listing.rows)
        return sum(not words(part) <= words(whole) or len(part) == 1 for part, whole in pairs)

    for row in listing.rows:
        if len(row[1]) > len(listing.header) and not listing.is_total(row):
            problem = messages.ROW_TOO_WIDE(separator=listing.table.separator)
            raise listing.table.fault(problem, row[0])
    others = [i for i in range(len(listing.header)) if i != weight and listing.column(i)]
    # A column headed `Student` may hold their numbers.
    coded = [i for i in others if all(map(personal_data.is_personal_data, listing.column(i)))]
    worded = ["" if i in coded else cell for i, cell in enumerate(listing.header)]
    parts = headings.name_parts(worded) or headings.name_parts(listing.header) or [others or [0]]
    if ambiguous := next((part for part in parts if len(part) > 1), None):
        remedies = [_column_remedy("name-columns", [i], listing.header) for i in ambiguous]
        raise listing.table.fault(messages.AMBIGUOUS_NAME_COLUMNS(remedies=remedies[:_MOST_SHOWN]))
    columns = [part[0] for part in parts]
    fullest = max(columns, key=lambda i: len("".join(listing.column(i))))
    columns = [
        i for i in columns if i == fullest or 2 * rows_added(i, [fullest]) > len(listing.column(i))
    ]
    for i in others:
        if headings.is_name_like(worded[i]) and rows_added(i, columns):
            found = words(listing.header[i])
            before = columns[:1] if found & {"middle", *headings.FAMILY} else []
            swapped = [*before, i, *([] if found & headings.FAMILY else columns[1:])]
            title = column_title(listing.public_header, i)
            remedy = _column_remedy("name-columns", swapped, listing.public_header)
            listing.table.warn(messages.NAME_COLUMN_UNUSED(column=title, remedy=remedy))
    return columns


def _split_lines(listing: Roster, weight: int | None, guess: bool) -> int | None:
    """Read each row as an optional number, a name, and an optional weight.

    This is for a list with no name columns to go by. The names are moved to the first column.

    Args:
        listing: The list, whose rows are changed.
        weight: The weights' column, if it is known.
        guess: Whether a number at the end of a row may be taken for its weight.

    Returns:
        The weights' column.
    """
    table, split, place = listing.table, [], weight
    weighted = any(len(cells) > 1 and is_number(cells[-1]) for _, cells in listing.rows)
    first = next((cells for _, cells in listing.rows if len(cells) > 1), [""])
    likeliest = [*filter(headings.is_name_like, first), *first][:1]
    ask = messages.CHOOSE_NAME_COLUMNS(
        numbered=_FIRST_TWO_COLUMNS, headed=list_remedy("name-columns", likeliest)
    )
    for line, whole in listing.rows:
        cells = [cell for i, cell in enumerate(whole) if cell and i != weight] or [""]
        figure = "" if weight is None else cell_at(whole, weight)
        if listing.header:  # what stands past an empty cell is a remark
            cells = list(itertools.takewhile(bool, whole)) or cells
        elif len(cells) > 1 and is_number(cells[0]) and not is_number(cells[1]):
            cells = cells[1:]
        if weight is None and not listing.header and len(cells) > 1 and is_number(cells[-1]):
            last = cells.pop()
            figure, place = (last, len(whole) - 1) if guess else ("", None)
        cells = [cell for cell in cells if not personal_data.is_personal_data(cell)] or cells[:1]
        if len(cells) > 1 and (weighted or not _is_one_name(cells, table)):
            quote = messages.QUOTE_THE_NAME() if table.separator == "," else None
            raise table.fault(messages.SEVERAL_CELLS(text=", ".join(cells)).then(quote, ask), line)
        if len(cells) > 1:
            table.warn(messages.COMMA_IN_NAME(remedy=_FIRST_TWO_COLUMNS))
        split.append((line, ", ".join(cells), figure))
    column = place or 1
    listing.rows = [(line, [name, *[""] * (column - 1), figure]) for line, name, figure in split]
    return None if place is None else column


def _is_one_name(cells: list[str], table: Table) -> bool:
    """Return whether cells are one name, as `Doe, J.` is and `Eli Dunn, left` is not."""
    if len(cells) > 2 or table.separator != ",":
        return False
    family, given = map(personal_data.without_addresses, cells)
    remark = re.search(r"\d", given) or (given.islower() and not family.islower())
    return not remark and (table.spaced or " " not in family)


def _holds_ids(listing: Roster, column: int) -> bool:
    """Return whether a column's cells all differ, and look or are headed like IDs."""
    cells = listing.column(column)
    coded = all(re.search(r"@|\d{4}", cell) for cell in cells)
    headed = bool(words(cell_at(listing.header, column)) & headings.IDS)
    return len(set(cells)) == len(cells) and (coded or headed)


def _filled_columns(listing: Roster, weight: int | None) -> list[int]:
    """Return the columns that at least half of the rows fill, apart from the weights."""
    filled = Counter(i for _, cells in listing.rows for i, cell in enumerate(cells) if cell)
    return [i for i in sorted(filled) if i != weight and 2 * filled[i] >= max(4, len(listing.rows))]


def _drop_nameless(listing: Roster, columns: list[int], weight: int | None) -> None:
    """Drop rows with no name. Refuse one with a weight or its own text: it is a pupil."""
    nameless = [row for row in listing.rows if not join_cells(row[1], columns).strip("-")]
    others = {i: listing.column(i) for i in _filled_columns(listing, weight) if i not in columns}
    own = [i for i, c in others.items() if len(set(c)) == len(c) and not any(map(is_number, c))]
    weight_columns = [] if weight is None else [weight]
    if lost := [
        (n, c)
        for n, c in nameless
        if join_cells(c, own) or is_number(join_cells(c, weight_columns))
    ]:
        fullest = sorted(own, key=lambda i: -len(others[i]))[:1]
        remedies = [_column_remedy("name-columns", [i], listing.header) for i in fullest]
        remedies.append(listing.skip_remedy(lost))
        raise listing.table.fault(messages.NAME_MISSING(**line_values(lost), remedies=remedies))
    listing.drop_nameless(nameless)


def _strip_personal_data(listing: Roster, columns: list[int]) -> None:
    """Take addresses and IDs out of the names. Refuse a name that is only an address."""
    changed = []
    for column in columns:
        for (line, cells), name in zip(listing.rows, _bare_names(listing, [column]), strict=True):
            if name != cell_at(cells, column):
                cells[column] = name
                changed.append(line)
    if lost := [row for row in listing.rows if not join_cells(row[1], columns)]:
        problem = messages.ADDRESS_WITHOUT_NAME(
            **line_values(lost), remedy=listing.skip_remedy(lost)
        )
        raise listing.table.fault(problem)
    if changed:
        listing.notes.append(f"Addresses and IDs were taken off {len(set(changed))} of the names.")


def _check_incomplete_rows(listing: Roster, columns: list[int], weight: int | None) -> None:
    """Warn of a row that lacks one usual cell, such as an email. Refuse one lacking more."""
    listing.refuse_titles(columns)
    usual = _filled_columns(listing, weight)
    ids = [i for i in usual if _holds_ids(listing, i)]
    expected = [i for i in usual if i in ids + columns]
    if incomplete := [row for row in listing.rows if not all(cell_at(row[1], i) for i in expected)]:
        lacking = [i for i in expected if len(listing.column(i)) < len(listing.rows)]
        report = partial(
            messages.INCOMPLETE_ROWS, skip=listing.skip_remedy(incomplete), keep=KEEP_ALL_ROWS
        )
        unidentified = [cells for _, cells in incomplete if not join_cells(cells, ids)]
        if any(sum(not cell_at(cells, i) for i in expected) > 1 for cells in unidentified):
            titles = list(map(listing.title, lacking))
            raise listing.table.fault(report(columns=titles, rows=quote_rows(incomplete)))
        titles = [column_title(listing.public_header, i) for i in lacking]
        listing.table.warn(report(columns=titles, rows=quote_names(incomplete, columns)))
    listing.warn_of_title_words(columns, incomplete)


def _parse_entries(listing: Roster, columns: list[int], weight: int | None) -> tuple[Name, ...]:
    """Parse each row's name and weight."""
    table, entries, problems = listing.table, [], []
    bullet = all(_BULLET.match(join_cells(cells, columns)) for _, cells in listing.rows)
    for line, cells in listing.rows:
        key, advice = "name", None
        try:
            name = fields.label.read(join_cells(cells, columns)[1 if bullet else 0 :])
            key, advice = "weight", messages.USE_EQUAL_CHANCES(remedy=_EQUAL_CHANCES)
            figure = "" if weight is None else cell_at(cells, weight)
            entries.append(Name(name, weights.weight.read(figure or "1"), line))
        except InvalidValueError as error:
            problems.append(error.problem.then(advice).at(table.path, line, key))
    if problems:
        raise InputError.of(problems)
    if not entries:
        raise table.fault(messages.NO_NAMES())
    for label, times in Counter(entry.label for entry in entries).items():
        if times > 1:
            table.warn(messages.REPEATED_NAME(name=label, times=times))
    return tuple(entries)


def _guessed_weights_warning(entries: tuple[Name, ...], column: int) -> Problem:
    """Return the warning that a column with no heading was taken for weights."""
    number = column + 1
    advice = messages.CONFIRM_WEIGHTS(
        equal=_EQUAL_CHANCES, weighted=Remedy("weight-column", str(number))
    )
    if any(isinstance(entry.weight, weights.Percentage) for entry in entries):
        return messages.PERCENTAGES_GUESSED(number=number).then(advice)
    total = sum(entry.weight for entry in entries)
    chances = [messages.CHANCE(name=e.label, chance=float(e.weight / total)) for e in entries]
    warning = messages.MANY_WEIGHTS_GUESSED if chances[_MOST_SHOWN:] else messages.WEIGHTS_GUESSED
    return warning(number=number, chances=chances[:_MOST_SHOWN]).then(advice)
