"""Sorts a class list's rows into its header, its titles and totals, and its pupils."""

import itertools
import json
import re
from collections.abc import Iterable

from fab.core.numerals import fold_text, is_number, parse_numbers
from fab.core.problem import Problem
from fab.core.wording import Remedy, fill
from fab.inputs.tables import messages
from fab.inputs.tables.headings import (
    EVERYDAY_WORDS,
    NAMES,
    PEOPLE,
    SURNAMES,
    is_generic,
    is_name_heading,
    weight_columns,
)
from fab.inputs.tables.personal_data import without_addresses, without_codes
from fab.inputs.tables.table import ERROR_CELL, TOTALS, Row, Table, cell_at, column_title, words

MOST_ROWS = 1000
KEEP_ALL_ROWS = Remedy("skip", "none")
# Text that needs no quotes in a config.
PLAIN_ITEM = re.compile(r"\w[\w .()/-]*")

_TITLE_NOTE = "Left out as a title: {rows:list}."
_TITLE_ROWS = 20
_TITLE_WORDS = words("class klasse classe list liste klassenliste roster grade year names students")
_TITLE_WORDS |= words("table tabelle tableau")
# These words for a total are also given names.
_TOTALS_OR_NAMES = {"sum", "suma"}
_TITLE_OR_TOTAL_WORDS = (
    (TOTALS - _TOTALS_OR_NAMES) | _TITLE_WORDS | words("average durchschnitt moyenne printed")
)
# A year, or a class such as 5B.
_DATED = re.compile(r"\b(19|20)\d\d\b|\b\d\d?[A-Za-z]$")


class Roster:
    """A class list's header and the rows under it, which narrow down to the pupils.

    Attributes:
        header_line: The header's line, or 0 if there is none.
        notes: Lines for the summary, which account for every row that was dropped. They are only
            shown, so unlike warnings they may quote any cell.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.rows = table, list(itertools.islice(table.rows, MOST_ROWS + 1))
        if max([len(self.rows), *(len(cells) for _, cells in self.rows)]) > MOST_ROWS:
            raise table.fault(messages.LIST_TOO_LARGE(most=MOST_ROWS))
        self.header: list[str] = []
        self.header_line = 0
        self.notes: list[str] = []
        self._skipped_lines: list[int] = []
        comments = [row for row in self.rows if _is_comment(row[1])]
        self._leave_out(comments, "Left out as a comment: {rows:list}.")

    def column(self, index: int) -> list[str]:
        """Return the filled cells of a column."""
        return [cell for _, cells in self.rows if (cell := cell_at(cells, index))]

    def title(self, index: int) -> Problem:
        """Return how an error or the summary refers to a column."""
        return column_title(self.header, index)

    @property
    def public_header(self) -> list[str]:
        """The headings that a warning may quote, with blanks for the others."""
        return [cell if is_generic(cell) else "" for cell in self.header]

    def _leave_out(self, rows: list[Row], note: str, warning: Problem | None = None) -> None:
        """Drop any rows, and fill `note` with them. A guess should come with a `warning`."""
        self.rows = [row for row in self.rows if row not in rows]
        if rows:
            self.notes.append(fill(note, {"rows": quote_rows(rows)}))
        if rows and warning:
            self.table.warn(warning)

    def skip(self, rows: list[Row], note: str, warning: Problem | None = None) -> None:
        """Drop rows that any later remedy for `skip` must leave out too."""
        self._skipped_lines += line_numbers(rows)
        self._leave_out(rows, note, warning)

    def skip_remedy(self, rows: list[Row]) -> Remedy:
        """Return the setting that leaves out these rows, and those that were skipped before."""
        return list_remedy("skip", sorted({*self._skipped_lines, *line_numbers(rows)}))

    def drop_nameless(self, rows: list[Row]) -> None:
        """Drop rows that have no name, with a warning."""
        warning = messages.NAMELESS_LEFT_OUT(**line_values(rows))
        self._leave_out(rows, "Left out as having no name: {rows:list}.", warning)

    def turn_upright(self) -> None:
        """Transpose a list that runs across the page, so that it runs down."""
        across = [cells for _, cells in self.rows[-2:]]
        firsts = [cells[0] for cells in across]
        if weight_columns(firsts) == [1] and is_name_heading(firsts[0]):
            self._leave_out(self.rows[:-2], _TITLE_NOTE)
        elif len(across) != 1 or is_number(across[0][-1]) or _header_score(across[0], set())[1]:
            return
        columns = itertools.zip_longest(*across, fillvalue="")
        self.rows = [(self.rows[0][0], list(cells)) for cells in columns if any(cells)]

    def take_header(self, chosen: set[str], numbered: bool) -> None:
        """Find the header, if there is one, and drop the rows above it.

        Args:
            chosen: The headings that the user named.
            numbered: Whether the user chose the columns, so that the list needs no header.
        """
        scores = [_header_score(cells, chosen) for _, cells in self.rows[:_TITLE_ROWS]]
        if not any(best := max(scores, default=(0, 0, False))):
            return
        at = scores.index(best)
        (line, cells), above = self.rows[at], self.rows[:at]
        possible_names = [row for row in above if not _is_title(row[1])]
        nameable = EVERYDAY_WORDS | (PEOPLE if len(cells) == 1 else SURNAMES)
        everyday = [cell for cell in cells if is_name_heading(cell) and words(cell) <= nameable]
        like_next = all(
            _cell_kinds(cells) == _cell_kinds(row) for _, row in self.rows[at + 1 : at + 2]
        )
        if best == (0, 1, False) and everyday and like_next:  # such as Tom Child
            if numbered:
                return
            as_name = list_remedy("name-columns", range(1, len(cells) + 1))
            if any(len(row) >= len(cells) for _, row in possible_names):
                as_heading = list_remedy("name-columns", everyday)
                problem = messages.HEADING_OR_NAME(
                    text=", ".join(cells), as_heading=as_heading, as_name=as_name
                )
                raise self.table.fault(problem, line)
            if len(cells) > 1:
                self.notes.append(f"Taken for the header: {quote_rows([(line, cells)])[0]}.")
                self.table.warn(messages.HEADER_GUESSED(line=line, remedy=as_name))
        self.header_line, self.header, self.rows = line, cells, self.rows[at + 1 :]
        warning = messages.TITLE_LEFT_OUT(**line_values(possible_names))
        self._leave_out(possible_names, _TITLE_NOTE, warning.then(messages.MOVE_BELOW_HEADER()))
        self._leave_out([row for row in above if row not in possible_names], _TITLE_NOTE)
        repeats = [row for row in self.rows if row[1] == cells]
        self._leave_out(repeats, "Left out as the header again: {rows:list}.")

    def drop_totals_and_titles(self) -> None:
        """Drop the rows that are plainly no names, and refuse a first row that may be a title."""
        advice = messages.CHOOSE_ROWS(remedy=KEEP_ALL_ROWS)
        totals = [row for row in self.rows if self.is_total(row)]
        warning = messages.TOTAL_LEFT_OUT(**line_values(totals))
        self.skip(totals, "Left out as a total: {rows:list}.", warning.then(advice))
        while self._may_have_title() and _is_title(self.rows[0][1]):
            if 2 * sum(_is_title(cells) for _, cells in self.rows) >= len(self.rows):
                break  # `Table 1`, `Table 2`
            warning = messages.TITLE_LEFT_OUT(**line_values(self.rows[:1]))
            self.skip(self.rows[:1], _TITLE_NOTE, warning.then(advice))
        self._refuse_second_table()
        if self._may_have_title():
            line, cells = self.rows[0]
            gaps = [b[0] > a[0] + 1 for a, b in itertools.pairwise(self.rows)]
            first, *rest = (
                " ".join(without_codes(cell) for cell in row if not is_number(cell))
                for _, row in self.rows
            )
            dated = _DATED.search(first) and not re.search(r"\d", "".join(rest))
            shorter = all(len(other) > len(cells) for _, other in self.rows[1:])
            if dated or shorter or (len(gaps) > 2 and gaps[0] and not any(gaps[1:])):
                problem = messages.TITLE_OR_NAME(
                    text=", ".join(cells), skip=self.skip_remedy(self.rows[:1]), keep=KEEP_ALL_ROWS
                )
                raise self.table.fault(problem, line)

    def _refuse_second_table(self) -> None:
        """Refuse a second table, whose title and header would pass for names."""
        for at, (line, cells) in enumerate(self.rows if self.header else []):
            if at and len(cells) > 1 and _header_score(cells, set())[2]:
                start = at - (len(self.rows[at - 1][1]) == 1)
                remedy = self.skip_remedy(self.rows[start:])
                raise self.table.fault(messages.SECOND_TABLE(remedy=remedy), line)

    def refuse_titles(self, columns: list[int]) -> None:
        """Refuse rows such as `Class average`, which could be titles or names."""
        titles = [row for row in self.rows if _is_title_or_total(join_cells(row[1], columns))]
        if 0 < 2 * len(titles) < len(self.rows):  # but not `Table 1`, `Table 2`
            problem = messages.TITLES_OR_NAMES(
                rows=quote_rows(titles), skip=self.skip_remedy(titles), keep=KEEP_ALL_ROWS
            )
            raise self.table.fault(problem)

    def warn_of_title_words(self, columns: list[int], already_warned: list[Row]) -> None:
        """Warn of names with a word of a title or a total, such as `Table tennis`."""
        suspects = [
            row for row in self.rows if words(join_cells(row[1], columns)) & _TITLE_OR_TOTAL_WORDS
        ]
        suspects += [
            row for row in self.rows[-1:] if join_cells(row[1], columns).lower() in _TOTALS_OR_NAMES
        ]
        suspects = [row for row in suspects if row not in already_warned]
        if 0 < 2 * len(suspects) <= len(self.rows):  # but not `Table 1`, `Table 2`
            kept = quote_names(suspects, columns)
            self.table.warn(messages.KEPT_AS_NAME(rows=kept, remedy=self.skip_remedy(suspects)))

    def _may_have_title(self) -> bool:
        """Return whether the first row could be a title."""
        return not self.header and len(self.rows) > 2 and not is_number(self.rows[0][1][-1])

    def is_total(self, row: Row) -> bool:
        """Return whether a row is a total, as `Total,25` and `25 students` are.

        Suma is a pupil, unless she comes last and her figure is the sum of the others.
        """
        text = " ".join(row[1]).strip()
        found = words(text)
        figures = [n for word in text.split() for n in parse_numbers(word.rstrip("%"))]
        says_total = bool(found & TOTALS - _TOTALS_OR_NAMES)
        if row is not self.rows[-1]:
            return says_total and bool(figures) and found <= TOTALS | PEOPLE
        if found and found <= _TOTALS_OR_NAMES:
            added = sum(n for _, cells in self.rows[:-1] for n in parse_numbers(cells[-1])[:1])
            return (added or len(self.rows) - 1) in figures
        if says_total:
            return bool(figures) or found <= TOTALS
        return bool(found) and found <= PEOPLE and text[0].isdigit()


def join_cells(cells: list[str], columns: Iterable[int]) -> str:
    """Return a row's cells in these columns, with spaces between."""
    return " ".join(filter(None, (cell_at(cells, column) for column in columns)))


def quote_rows(rows: list[Row]) -> list[Problem]:
    """Return every cell of each row, and its line, for an error or the summary."""
    return [messages.ROW(text=", ".join(filter(None, cells)), line=line) for line, cells in rows]


def quote_names(rows: list[Row], columns: list[int]) -> list[Problem]:
    """Return only the name in each row, and its line, for a warning about rows on the wheel."""
    return quote_rows([(line, [join_cells(cells, columns)]) for line, cells in rows])


def line_numbers(rows: list[Row]) -> list[int]:
    """Return the rows' distinct lines. In a list that ran across the page, they share one."""
    return list(dict.fromkeys(line for line, _ in rows))


def line_values(rows: list[Row]) -> dict[str, object]:
    """Return the values of a message that lists the rows' lines."""
    lines = line_numbers(rows)
    return {"lines": lines, "count": len(lines)}


def list_remedy(key: str, items: Iterable[object]) -> Remedy:
    """Return the remedy that sets a key to one item or to a list of them."""
    texts = ["".join(filter(str.isprintable, " ".join(str(item).split()))) for item in items]
    # The reader takes these quotes off again if they reach it from an option or the app.
    typed = [
        text if PLAIN_ITEM.fullmatch(text) else json.dumps(text, ensure_ascii=False)
        for text in texts
    ]
    return Remedy(key, typed[0] if len(typed) == 1 else tuple(typed))


def _header_score(cells: list[str], chosen: set[str]) -> tuple[int, int, bool]:
    """Score a row as a header, so that the likeliest sorts last.

    Returns:
        How many of its cells the user named, how many are known headings, and whether one of
        those is a word for "name".
    """
    known = [c for c in cells if is_name_heading(c) or (len(cells) > 1 and weight_columns([c]))]
    if any(map(is_number, cells)) or (len(cells) == 1 and words(cells[0]) <= EVERYDAY_WORDS):
        known = []
    return (
        len(chosen & set(map(fold_text, cells))),
        len(known),
        any(words(c) & NAMES for c in known),
    )


def _cell_kinds(cells: list[str]) -> list[bool]:
    """Return which cells hold a digit or an address."""
    return [bool(re.search(r"[\d@]", cell)) for cell in cells]


def _is_comment(cells: list[str]) -> bool:
    """Return whether a row starts with a comment, as `#1 fan` and the heading `#` do not."""
    heading = cells[0] == "#" and len(cells) > 1
    return bool(re.match(r"#(?!\d)", cells[0])) and not heading and not ERROR_CELL.match(cells[0])


def _is_title_or_total(name: str) -> bool:
    """Return whether a name has only the words of a title or a total, or is a footer."""
    found = words(re.sub(r"\b\d\w*", "", name))
    return bool(found) and (found <= _TITLE_OR_TOTAL_WORDS or name.lower().startswith("printed on"))


def _is_title(cells: list[str]) -> bool:
    return bool(words(without_addresses(" ".join(cells))) & _TITLE_WORDS) or cells[-1].endswith(":")
