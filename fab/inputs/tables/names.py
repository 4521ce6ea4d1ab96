"""Class lists. Every row becomes a name, or is named in the summary, a warning or a fault.

Warnings go into the files that fab writes. They quote only names that are on the wheel, and
headings that any list may have. The summary and faults are only shown, and may quote any cell.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from fab.core.errors import InputError
from fab.core.numerals import is_number, loosely
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.inputs.config import fields, weights
from fab.inputs.tables import headings, personal_data
from fab.inputs.tables.roster import Roster, joined, listed, named, on_lines, setting
from fab.inputs.tables.rows import Dialect, Table, cell_at, column_title, read_table, words

_BULLET = re.compile(r"^[-–•*]\s+")
_MOST_SHOWN = 6


@dataclass(frozen=True)
class Choices:
    """The keys that settle a list. Columns go by heading or number, and rows by name or line."""

    name_columns: tuple[str, ...] = ()
    weight_column: str | None = None
    skip: tuple[str, ...] = ()


@dataclass(frozen=True)
class Name:
    label: str
    weight: Fraction
    line: int


@dataclass(frozen=True)
class Names:
    """`columns` make up the names, and `weights` is the weights' column. Both count from 0."""

    entries: tuple[Name, ...]
    warnings: tuple[str, ...]
    summary: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()
    weights: int | None = None


def read_names(path: Source, choices: Choices | None = None, encoding: str | None = None) -> Names:
    dialect = Dialect(encoding=encoding, private=True)
    return read_table(path, lambda table: _interpret(table, choices or Choices()), dialect)


def _interpret(table: Table, choices: Choices) -> Names:
    roster = Roster(table)
    wanted, skip = _items(choices.name_columns, roster), _items(choices.skip, roster)
    lines = [item for item in skip if item.isdecimal()]
    # Once the user has chosen the rows, there is nothing left to guess about them.
    settled = bool(lines) or "none" in skip
    _skip(lines, roster, [])
    roster.turn_upright()
    chosen = {c for c in (*wanted, loosely(choices.weight_column or "none")) if not c.isdecimal()}
    roster.take_header(chosen - {"none"}, numbered=bool(wanted))
    weight = _weight_column(choices.weight_column, roster)
    columns = list(dict.fromkeys(_chosen("name-columns", item, roster) for item in wanted))
    if not columns and len(roster.header) > 1:
        columns = _name_columns(roster, weight)
    _skip([item for item in skip if item not in (*lines, "none")], roster, columns)
    if not settled:
        roster.drop_totals_and_titles()
    odds = "Chances are equal" if weight is None else f"Weights are from {roster.title(weight)}"
    source = " + ".join(map(roster.title, columns or range(len(roster.header)))) or "the lines"
    taken = tuple(columns)
    if not columns:
        columns, weight = [0], _split_lines(roster, weight, guess=not choices.weight_column)
    _drop_nameless(roster, columns, weight, lines)
    _keep_names_alone(roster, columns, lines)
    if not settled:
        _check_odd_rows(roster, columns, weight)
    entries = _entries(roster, columns, weight)
    if doubt := table.doubt_accents(" ".join(entry.label for entry in entries)):
        table.warn(doubt)
    if weight is not None and not roster.header and not choices.weight_column:
        odds = f"Weights are from column {weight + 1}"
        table.warn(
            f"column {weight + 1} has no heading, and was taken for weights{_chances(entries)}. "
            f"For equal chances write `weight-column: none`, or else `weight-column: {weight + 1}`"
        )
    header = f"the header on line {roster.header_line}" if roster.header else "no header"
    reading = (
        f"{table.path.name}: {len(entries)} names, {quoted(entries[0].label)} to "
        f"{quoted(entries[-1].label)}, from {source}, with {header}. {odds}."
    )
    return Names(entries, tuple(table.warnings), (reading, *roster.notes), taken, weight)


def _items(typed: Iterable[str], roster: Roster) -> list[str]:
    """An option's `3,8` is two items, but `Student, Test` is one if the list has it."""
    cells = {loosely(c) for _, row in roster.rows for c in (*row, ", ".join(row)) if words(c)}
    parts = ([t] if t in cells else t.strip("[]").split(",") for t in map(loosely, typed))
    return [item for part in itertools.chain(*parts) if (item := part.strip(' "'))]


def _skip(items: list[str], roster: Roster, columns: list[int]) -> None:
    if not items:
        return
    keys = [
        {str(line)} | {s for s in _spellings(cells, columns, name) if not s.isdecimal()}
        for (line, cells), name in zip(roster.rows, _bare_names(roster, columns), strict=True)
    ]
    if unmatched := [item for item in items if not any(item in found for found in keys)]:
        roster.notes.append(f"No row matches {', '.join(map(quoted, unmatched))}.")
        roster.table.warn("`skip` has an item that matches no row: check it")
    rows = zip(roster.rows, keys, strict=True)
    roster.leave_out([row for row, found in rows if found & set(items)], "asked")


def _spellings(cells: list[str], columns: list[int], name: str) -> set[str]:
    """The ways in which a user may speak of a row."""
    typed = (*cells, ", ".join(cells), joined(cells, columns), name)
    bare = (_BULLET.sub("", personal_data.without_codes(text)) for text in typed)
    return set(map(loosely, (*typed, *bare)))


def _bare_names(roster: Roster, columns: list[int]) -> list[str]:
    """Each row's name, without any address or ID."""
    ids = [i for i in _usual(roster, None) if i not in columns and _holds_ids(roster, i)]
    rows = [cells for _, cells in roster.rows]
    names = [joined(cells, columns) for cells in rows]
    return personal_data.without_details(
        names, [[cell_at(cells, i) for i in ids] for cells in rows]
    )


def _chosen(key: str, item: str, roster: Roster) -> int:
    if item in (header := list(map(loosely, roster.header))):
        return header.index(item)
    if item.isdecimal() and int(item) > 0 and roster.column(int(item) - 1):
        return int(item) - 1
    first = roster.header or next((cells for _, cells in roster.rows), [])
    known = ", ".join(f"{n} for {quoted(cell)}" for n, cell in enumerate(first[:30], 1) if cell)
    raise roster.table.fault(f"there is no column {quoted(item)}: give `{key}` one of {known}")


def _line(key: str, columns: Iterable[int], header: list[str]) -> str:
    """The line to type, with the headings where they are distinct."""
    distinct = {i: cell for i, cell in enumerate(header) if header.count(cell) == 1}
    return setting(key, (distinct.get(i) or i + 1 for i in columns))


def _weight_column(typed: str | None, roster: Roster) -> int | None:
    if item := loosely(typed or ""):
        return None if item == "none" else _chosen("weight-column", item, roster)
    if len(found := headings.weight_columns(roster.header)) > 1:
        lines = " or ".join(_line("weight-column", [i], roster.header) for i in found)
        raise roster.table.fault(f"several columns could be the weights: write {lines}")
    for i, heading in enumerate([] if found else roster.header):
        likely = len(roster.header) == 2 or headings.weight_columns(list(words(heading)))
        figures = any(map(is_number, roster.column(i))) and not headings.heads_names(heading)
        if likely and figures and not _holds_ids(roster, i):
            title = column_title(roster.common_header, i)
            line = _line("weight-column", [i], roster.common_header)
            roster.table.warn(f"{title} is ignored: if it sets the odds, write {line}")
    return next(iter(found), None)


def _name_columns(roster: Roster, weight: int | None) -> list[int]:
    def news(column: int, others: list[int]) -> int:
        """In how many rows a column adds to the others, as `First name` does not to `Full name`."""
        pairs = ((cell_at(cells, column), joined(cells, others)) for _, cells in roster.rows)
        return sum(not words(part) <= words(whole) or len(part) == 1 for part, whole in pairs)

    for row in roster.rows:
        if len(row[1]) > len(roster.header) and not roster.is_total(row):
            advice = f"put text that holds {quoted(roster.table.separator)} in double quotes"
            raise roster.table.fault(f"this row has more cells than the header: {advice}", row[0])
    others = [i for i in range(len(roster.header)) if i != weight and roster.column(i)]
    # A column headed `Student` may hold their numbers.
    coded = [i for i in others if all(map(personal_data.is_detail, roster.column(i)))]
    worded = ["" if i in coded else cell for i, cell in enumerate(roster.header)]
    parts = headings.name_parts(worded) or headings.name_parts(roster.header) or [others or [0]]
    if unsure := next((part for part in parts if len(part) > 1), None):
        lines = " or ".join(_line("name-columns", [i], roster.header) for i in unsure[:_MOST_SHOWN])
        raise roster.table.fault(f"which columns are the name? Write {lines}, or list several")
    columns = [part[0] for part in parts]
    fullest = max(columns, key=lambda i: len("".join(roster.column(i))))
    columns = [i for i in columns if i == fullest or 2 * news(i, [fullest]) > len(roster.column(i))]
    for i in others:
        if headings.is_name_like(worded[i]) and news(i, columns):
            found = words(roster.header[i])
            before = columns[:1] if found & {"middle", *headings.FAMILY} else []
            swapped = [*before, i, *([] if found & headings.FAMILY else columns[1:])]
            title = column_title(roster.common_header, i)
            line = _line("name-columns", swapped, roster.common_header)
            advice = f"To use it, write a line like {line}"
            roster.table.warn(f"{title} is left out of the names. {advice}")
    return columns


def _split_lines(roster: Roster, weight: int | None, guess: bool) -> int | None:
    """With no columns to go by, a row is perhaps its number, a name, and perhaps a weight.

    Moves the names to the first column, and returns the weights' column.
    """
    table, split, place = roster.table, [], weight
    weighted = any(len(cells) > 1 and is_number(cells[-1]) for _, cells in roster.rows)
    first = next((cells for _, cells in roster.rows if len(cells) > 1), [""])
    likeliest = [*filter(headings.is_name_like, first), *first][:1]
    ask = "Which columns are the name? Write a line like `name-columns: [1, 2]`"
    headed = f" or, if they have headings, {setting('name-columns', likeliest)}"
    for line, whole in roster.rows:
        cells = [cell for i, cell in enumerate(whole) if cell and i != weight] or [""]
        figure = "" if weight is None else cell_at(whole, weight)
        if roster.header:  # what stands past an empty cell is a remark
            cells = list(itertools.takewhile(bool, whole)) or cells
        elif len(cells) > 1 and is_number(cells[0]) and not is_number(cells[1]):
            cells = cells[1:]
        if weight is None and not roster.header and len(cells) > 1 and is_number(cells[-1]):
            last = cells.pop()
            figure, place = (last, len(whole) - 1) if guess else ("", None)
        cells = [cell for cell in cells if not personal_data.is_detail(cell)] or cells[:1]
        if len(cells) > 1 and (weighted or not _is_one_name(cells, table)):
            several = f"{quoted(', '.join(cells))} is more than one cell"
            quote = ". If it is one name, put it in double quotes" * (table.separator == ",")
            raise table.fault(f"{several}{quote}. {ask}{headed}", line)
        if len(cells) > 1:
            table.warn(f"each row with a comma was taken for one name, like 'Doe, J.'. {ask}")
        split.append((line, ", ".join(cells), figure))
    column = place or 1
    roster.rows = [(line, [name, *[""] * (column - 1), figure]) for line, name, figure in split]
    return None if place is None else column


def _is_one_name(cells: list[str], table: Table) -> bool:
    """`Doe, J.` is. `Mia Arden,Asthma` and `Eli Dunn, left` are a name and something else."""
    if len(cells) > 2 or table.separator != ",":
        return False
    family, given = map(personal_data.without_addresses, cells)
    remark = re.search(r"\d", given) or (given.islower() and not family.islower())
    return not remark and (table.spaced or " " not in family)


def _holds_ids(roster: Roster, column: int) -> bool:
    cells = roster.column(column)
    coded = all(re.search(r"@|\d{4}", cell) for cell in cells)
    headed = bool(words(cell_at(roster.header, column)) & headings.IDS)
    return len(set(cells)) == len(cells) and (coded or headed)


def _usual(roster: Roster, weight: int | None) -> list[int]:
    """The columns that at least half of the rows fill, but for the weights."""
    filled = Counter(i for _, cells in roster.rows for i, cell in enumerate(cells) if cell)
    return [i for i in sorted(filled) if i != weight and 2 * filled[i] >= max(4, len(roster.rows))]


def _drop_nameless(roster: Roster, columns: list[int], weight: int | None, skip: list[str]) -> None:
    """A row with no name is somebody all the same if it has a weight, or words of its own."""
    nameless = [row for row in roster.rows if not joined(row[1], columns).strip("-")]
    others = {i: roster.column(i) for i in _usual(roster, weight) if i not in columns}
    own = [i for i, c in others.items() if len(set(c)) == len(c) and not any(map(is_number, c))]
    weighed = [] if weight is None else [weight]
    if lost := [n for n, c in nameless if joined(c, own) or is_number(joined(c, weighed))]:
        fullest = sorted(own, key=lambda i: -len(others[i]))[:1]
        lines = [_line("name-columns", [i], roster.header) for i in fullest]
        lines.append(setting("skip", skip + lost))
        advice = f"fill that in, or write {' or '.join(lines)}"
        raise roster.table.fault(f"there is no name on {on_lines(lost)}: {advice}")
    roster.leave_out(nameless, "having no name", "Fill in any name that is missing")


def _keep_names_alone(roster: Roster, columns: list[int], skip: list[str]) -> None:
    """Takes out of the names' cells any address or ID. An address cannot stand for a name."""
    changed = []
    for column in columns:
        for (line, cells), name in zip(roster.rows, _bare_names(roster, [column]), strict=True):
            if name != cell_at(cells, column):
                cells[column] = name
                changed.append(line)
    if lost := [line for line, cells in roster.rows if not joined(cells, columns)]:
        advice = f"write the name there, or else {setting('skip', skip + lost)}"
        raise roster.table.fault(f"there is an address and no name on {on_lines(lost)}: {advice}")
    if changed:
        roster.notes.append(f"Addresses and IDs were taken off {len(set(changed))} of the names.")


def _check_odd_rows(roster: Roster, columns: list[int], weight: int | None) -> None:
    """A new pupil may lack an email, and gets a warning. `Points Possible` lacks more."""
    roster.refuse_titles(columns)
    usual = _usual(roster, weight)
    ids = [i for i in usual if _holds_ids(roster, i)]
    expected = [i for i in usual if i in ids + columns]
    if odd := [row for row in roster.rows if not all(cell_at(row[1], i) for i in expected)]:
        lacking = [i for i in expected if len(roster.column(i)) < len(roster.rows)]
        advice = (
            f"To leave out what is not a pupil, write {setting('skip', [n for n, _ in odd])}; "
            "to keep every row, `skip: none`"
        )
        unidentified = [cells for _, cells in odd if not joined(cells, ids)]
        if any(sum(not cell_at(cells, i) for i in expected) > 1 for cells in unidentified):
            titles = ", ".join(map(roster.title, lacking))
            raise roster.table.fault(f"most rows have {titles}, but not {listed(odd)}. {advice}")
        titles = ", ".join(column_title(roster.common_header, i) for i in lacking)
        roster.table.warn(f"most rows have {titles}, but not {named(odd, columns)}. {advice}")
    roster.question_strays(columns, odd)


def _entries(roster: Roster, columns: list[int], weight: int | None) -> tuple[Name, ...]:
    table, entries, problems = roster.table, [], []
    bullet = all(_BULLET.match(joined(cells, columns)) for _, cells in roster.rows)
    for line, cells in roster.rows:
        key, advice = "name", ""
        try:
            name = fields.label.read(joined(cells, columns)[1 if bullet else 0 :])
            key, advice = "weight", ". For equal chances, write `weight-column: none`"
            figure = "" if weight is None else cell_at(cells, weight)
            entries.append(Name(name, weights.weight.read(figure or "1"), line))
        except ValueError as error:
            problems.append(Problem(f"{error}{advice}", table.path, line, key))
    if problems:
        raise InputError.of(problems)
    if not entries:
        raise table.fault("there are no names here: write one to a line")
    for label, times in Counter(entry.label for entry in entries).items():
        if times > 1:
            table.warn(f"{quoted(label)} is listed {times} times, and gets a sector for each")
    return tuple(entries)


def _chances(entries: tuple[Name, ...]) -> str:
    if any(isinstance(entry.weight, weights.Percentage) for entry in entries):
        return ", as percentages of the wheel"
    total = sum(entry.weight for entry in entries)
    shown = [f"{entry.label} {float(entry.weight / total):.1%}" for entry in entries]
    return f": {', '.join(shown[:_MOST_SHOWN])}" + " and so on" * (len(shown) > _MOST_SHOWN)
