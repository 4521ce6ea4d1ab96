"""Which rows of a class list are its header, its titles and totals, and its pupils."""

import itertools
import json
import re
from collections.abc import Iterable

from fab.core.numerals import is_number, loosely, readings
from fab.core.wording import quoted
from fab.inputs.tables.headings import (
    EVERYDAY,
    NAMES,
    PEOPLE,
    SURNAMES,
    heads_names,
    is_common,
    weight_columns,
)
from fab.inputs.tables.personal_data import without_addresses, without_codes
from fab.inputs.tables.rows import ERROR_CELL, TOTALS, Row, Table, cell_at, column_title, words

MOST_ROWS = 1000

_TITLE_ROWS = 20
_TITLES = words("class klasse classe list liste klassenliste roster grade year names students")
_TITLES |= words("table tabelle tableau")
_ALSO_NAMES = {"sum", "suma"}
_STRAYS = (TOTALS - _ALSO_NAMES) | _TITLES | words("average durchschnitt moyenne printed")
# A year, or a class such as 5B.
_DATED = re.compile(r"\b(19|20)\d\d\b|\b\d\d?[A-Za-z]$")


class Roster:
    """A list's `header` and the `rows` under it. Only `leave_out` drops a row, and it says so.

    Warnings go into files, so they give a row's line and never its cells. `notes` are for the
    summary, which is only shown.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.rows = table, list(itertools.islice(table.rows, MOST_ROWS + 1))
        if max([len(self.rows), *(len(cells) for _, cells in self.rows)]) > MOST_ROWS:
            raise table.fault(f"this list is over the limit of {MOST_ROWS:,} rows or columns")
        self.header: list[str] = []
        self.header_line = 0
        self.notes: list[str] = []
        self.leave_out([row for row in self.rows if _is_comment(row[1])], "a comment")

    def column(self, index: int) -> list[str]:
        """Its filled cells."""
        return [cell for _, cells in self.rows if (cell := cell_at(cells, index))]

    def title(self, index: int) -> str:
        return column_title(self.header, index)

    @property
    def common_header(self) -> list[str]:
        """The headings that a warning may quote, and blanks for the others."""
        return [cell if is_common(cell) else "" for cell in self.header]

    def leave_out(self, rows: list[Row], why: str, advice: str = "") -> None:
        """The summary tells of it. With `advice` it is a guess, and gets a warning too."""
        self.rows = [row for row in self.rows if row not in rows]
        if rows:
            self.notes.append(f"Left out as {why}: {listed(rows)}.")
        if rows and advice:
            self.table.warn(f"left out as {why}: {on_lines(n for n, _ in rows)}. {advice}")

    def turn_upright(self) -> None:
        """A list that runs across the page is turned to run down it."""
        across = [cells for _, cells in self.rows[-2:]]
        firsts = [cells[0] for cells in across]
        if weight_columns(firsts) == [1] and heads_names(firsts[0]):
            self.leave_out(self.rows[:-2], "a title")
        elif len(across) != 1 or is_number(across[0][-1]) or _merit(across[0], set())[1]:
            return
        columns = itertools.zip_longest(*across, fillvalue="")
        self.rows = [(self.rows[0][0], list(cells)) for cells in columns if any(cells)]

    def take_header(self, chosen: set[str], numbered: bool) -> None:
        """`chosen` are the headings that the user named. `numbered` columns need none."""
        merits = [_merit(cells, chosen) for _, cells in self.rows[:_TITLE_ROWS]]
        if not any(best := max(merits, default=(0, 0, False))):
            return
        at = merits.index(best)
        (line, cells), above = self.rows[at], self.rows[:at]
        doubtful = [row for row in above if not _is_title(row[1])]
        nameable = EVERYDAY | (PEOPLE if len(cells) == 1 else SURNAMES)
        everyday = [cell for cell in cells if heads_names(cell) and words(cell) <= nameable]
        like_next = all(_shape(cells) == _shape(row) for _, row in self.rows[at + 1 : at + 2])
        if best == (0, 1, False) and everyday and like_next:  # such as Tom Child
            if numbered:
                return
            numbers = setting("name-columns", range(1, len(cells) + 1))
            if any(len(row) >= len(cells) for _, row in doubtful):
                raise self.table.fault(
                    f"{quoted(', '.join(cells))} could be a heading or a name. Which columns are "
                    f"the name? Write {setting('name-columns', everyday)} if it is a heading, or "
                    f"else {numbers}",
                    line,
                )
            if len(cells) > 1:
                self.notes.append(f"Taken for the header: {listed([(line, cells)])}.")
                self.table.warn(
                    f"line {line} was taken for the header, but could be a name. Which columns "
                    f"are the name? If it is one, write {numbers}"
                )
        self.header_line, self.header, self.rows = line, cells, self.rows[at + 1 :]
        self.leave_out(doubtful, "a title", "Move any name below the header")
        self.leave_out([row for row in above if row not in doubtful], "a title")
        self.leave_out([row for row in self.rows if row[1] == cells], "the header again")

    def drop_totals_and_titles(self) -> None:
        keep = "To choose the rows yourself, write `skip: none`, or give `skip` line numbers"
        self.leave_out([row for row in self.rows if self.is_total(row)], "a total", keep)
        while self.may_have_title() and _is_title(self.rows[0][1]):
            if 2 * sum(_is_title(cells) for _, cells in self.rows) >= len(self.rows):
                break  # `Table 1`, `Table 2`
            self.leave_out(self.rows[:1], "a title", keep)
        self._refuse_second_table()
        if self.may_have_title():
            line, cells = self.rows[0]
            doubt = f"could be a title or a name: write `skip: {line}` or `skip: none`"
            gaps = [b[0] > a[0] + 1 for a, b in itertools.pairwise(self.rows)]
            first, *rest = (
                " ".join(without_codes(cell) for cell in row if not is_number(cell))
                for _, row in self.rows
            )
            dated = _DATED.search(first) and not re.search(r"\d", "".join(rest))
            shorter = all(len(other) > len(cells) for _, other in self.rows[1:])
            if dated or shorter or (len(gaps) > 2 and gaps[0] and not any(gaps[1:])):
                raise self.table.fault(f"{quoted(', '.join(cells))} {doubt}", line)

    def _refuse_second_table(self) -> None:
        """Its title and its header would pass for names."""
        for at, (line, cells) in enumerate(self.rows if self.header else []):
            if at and len(cells) > 1 and _merit(cells, set())[2]:
                start = at - (len(self.rows[at - 1][1]) == 1)
                skip = setting("skip", [n for n, _ in self.rows[start:]])
                advice = f"keep one to a file, or write {skip} for the first alone"
                raise self.table.fault(f"this is the header of a second table: {advice}", line)

    def refuse_titles(self, columns: list[int]) -> None:
        """`Class average` and a second class's title could be labels, so the user must say."""
        titles = [row for row in self.rows if _is_stray(joined(row[1], columns))]
        if 0 < 2 * len(titles) < len(self.rows):  # but not `Table 1`, `Table 2`
            skip = setting("skip", [line for line, _ in titles])
            doubt = f"could be a title or a name: write {skip} or `skip: none`"
            raise self.table.fault(f"{listed(titles)} {doubt}")

    def question_strays(self, columns: list[int], questioned: list[Row]) -> None:
        """`Table tennis` and Suma stay, though they have a word of a title or a total."""
        strays = [row for row in self.rows if words(joined(row[1], columns)) & _STRAYS]
        strays += [row for row in self.rows[-1:] if joined(row[1], columns).lower() in _ALSO_NAMES]
        strays = [row for row in strays if row not in questioned]
        if 0 < 2 * len(strays) <= len(self.rows):  # but not `Table 1`, `Table 2`
            skip = setting("skip", [line for line, _ in strays])
            kept = named(strays, columns)
            self.table.warn(f"kept as a name: {kept}. If that is wrong, write {skip}")

    def may_have_title(self) -> bool:
        return not self.header and len(self.rows) > 2 and not is_number(self.rows[0][1][-1])

    def is_total(self, row: Row) -> bool:
        """`Total,25` and `25 students` are. Suma is a pupil, unless she comes last and adds up."""
        text = " ".join(row[1]).strip()
        found = words(text)
        figures = [n for word in text.split() for n in readings(word.rstrip("%"))]
        says_total = bool(found & TOTALS - _ALSO_NAMES)
        if row is not self.rows[-1]:
            return says_total and bool(figures) and found <= TOTALS | PEOPLE
        if found and found <= _ALSO_NAMES:
            added = sum(n for _, cells in self.rows[:-1] for n in readings(cells[-1])[:1])
            return (added or len(self.rows) - 1) in figures
        if says_total:
            return bool(figures) or found <= TOTALS
        return bool(found) and found <= PEOPLE and text[0].isdigit()


def joined(cells: list[str], columns: Iterable[int]) -> str:
    return " ".join(filter(None, (cell_at(cells, column) for column in columns)))


def listed(rows: list[Row]) -> str:
    return ", ".join(f"{quoted(', '.join(filter(None, c)), 40)} (line {n})" for n, c in rows)


def named(rows: list[Row], columns: list[int]) -> str:
    """For a warning about rows that go on the wheel: their names, and no other cell."""
    return listed([(line, [joined(cells, columns)]) for line, cells in rows])


def on_lines(lines: Iterable[int]) -> str:
    *others, last = dict.fromkeys(lines)
    return f"lines {', '.join(map(str, others))} and {last}" if others else f"line {last}"


def setting(key: str, values: Iterable[object]) -> str:
    """The line to type in a config."""
    items = ["".join(filter(str.isprintable, " ".join(str(value).split()))) for value in values]
    safe = [
        v if re.fullmatch(r"\w[\w .()/-]*", v) else json.dumps(v, ensure_ascii=False) for v in items
    ]
    return f"`{key}: {safe[0]}`" if len(safe) == 1 else f"`{key}: [{', '.join(safe)}]`"


def _merit(cells: list[str], chosen: set[str]) -> tuple[int, int, bool]:
    """How much a row looks like the header."""
    known = [c for c in cells if heads_names(c) or (len(cells) > 1 and weight_columns([c]))]
    if any(map(is_number, cells)) or (len(cells) == 1 and words(cells[0]) <= EVERYDAY):
        known = []
    return len(chosen & set(map(loosely, cells))), len(known), any(words(c) & NAMES for c in known)


def _shape(cells: list[str]) -> list[bool]:
    return [bool(re.search(r"[\d@]", cell)) for cell in cells]


def _is_comment(cells: list[str]) -> bool:
    """Only a line that starts with one: not `#1 fan`, nor the heading `#`."""
    heading = cells[0] == "#" and len(cells) > 1
    return bool(re.match(r"#(?!\d)", cells[0])) and not heading and not ERROR_CELL.match(cells[0])


def _is_stray(name: str) -> bool:
    """Whether it has only the words of a title or a total, or is a page's footer."""
    found = words(re.sub(r"\b\d\w*", "", name))
    return bool(found) and (found <= _STRAYS or name.lower().startswith("printed on"))


def _is_title(cells: list[str]) -> bool:
    return bool(words(without_addresses(" ".join(cells))) & _TITLES) or cells[-1].endswith(":")
