"""A class list's header and rows, with the user's settings and what has been left out so far."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from fab.core.numerals import fold_text
from fab.core.problem import Message, Problem
from fab.core.wording import Remedy
from fab.inputs.class_lists import headings, messages
from fab.inputs.tables.table import Row, Table, cell_at, column_title, words

MOST_ROWS = 1000

# Text that needs no quotes in a config.
_PLAIN_ITEM = re.compile(r"\w[\w .()/-]*")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")


@dataclass(frozen=True)
class Choices:
    """The user's settings for a list, as they were typed."""

    name_columns: tuple[str, ...] = ()
    weight_column: str | None = None
    skip: tuple[str, ...] = ()
    sheet: str | None = None
    remarks: str | None = None


class Roster:
    """A class list, whose rows narrow down to the pupils.

    Attributes:
        name_columns, weight_column, skip: The user's settings, split into items in lower case.
        ranges: The lines that each item of `skip` such as `8-20` cuts out.
        settled: Whether the user has chosen the rows, so that none is in doubt.
        header_line: The header's line, or 0 if there is none.
    """

    def __init__(self, table: Table, choices: Choices) -> None:
        if len(table.rows) > MOST_ROWS or any(len(cells) > MOST_ROWS for _, cells in table.rows):
            raise table.fault(messages.LIST_TOO_LARGE(most=MOST_ROWS))
        self.table, self.rows = table, table.rows
        self.name_columns = self._split_items(choices.name_columns)
        self.weight_column = fold_text(choices.weight_column or "")
        self.skip = self._split_items(choices.skip)
        spans = filter(None, map(_RANGE.fullmatch, self.skip))
        self.ranges = {span[0]: range(int(span[1]), int(span[2]) + 1) for span in spans}
        self.settled = any(item.isdecimal() or item == "none" for item in self.skip)
        self.header: list[str] = []
        self.header_line = 0
        self._skipped: set[int] = set()

    def _split_items(self, typed: Iterable[str]) -> list[str]:
        """Split a setting: `3,8` is two items, but `Student, Test` is one if a row has it."""
        texts = (text for _, cells in self.rows for text in (*cells, ", ".join(cells)))
        known = {fold_text(text) for text in texts if "," in text and words(text)}
        items: list[str] = []
        for text in map(fold_text, typed):
            parts = next(csv.reader([text.strip("[]")], skipinitialspace=True))
            items += [text] if text in known else filter(None, map(str.strip, parts))
        return items

    def column(self, index: int) -> list[str]:
        """Return the filled cells of a column."""
        return [cell for _, cells in self.rows if (cell := cell_at(cells, index))]

    def filled_columns(self) -> list[int]:
        return sorted({i for _, cells in self.rows for i, cell in enumerate(cells) if cell})

    def title(self, index: int) -> Problem:
        """Return how an error or the summary refers to a column."""
        return column_title(self.header, index)

    @property
    def public_header(self) -> list[str]:
        """The headings that a warning may quote, with blanks for the others."""
        return [cell if headings.is_generic(cell) else "" for cell in self.header]

    def leave_out(self, rows: list[Row], note: Message, warning: Message | None = None) -> None:
        """Drop any rows. The summary's note quotes them, and a warning gives only their lines."""
        if not rows:
            return
        lines = lines_of(rows)
        self.rows = [row for row in self.rows if row[0] not in lines]
        self.table.notes.append(note(rows=quote_rows(rows)))
        if warning:
            self.table.warn(warning(lines=lines, count=len(lines)))

    def skip_rows(self, rows: list[Row], note: Message, warning: Message | None = None) -> None:
        """Drop rows that any later setting of `skip` must leave out too."""
        self._skipped.update(lines_of(rows))
        self.leave_out(rows, note, warning)

    def skip_remedy(self, rows: Iterable[Row]) -> Remedy:
        """Return the setting that leaves out these rows and those skipped before, and no others."""
        lines = sorted(self._skipped.union(lines_of(rows)))
        return list_remedy("skip", [*self.ranges, *(map(str, lines) if lines else ["none"])])


def lines_of(rows: Iterable[Row]) -> tuple[int, ...]:
    return tuple(line for line, _ in rows)


def join_cells(cells: list[str], columns: Iterable[int]) -> str:
    """Return a row's cells in these columns, with spaces between."""
    return " ".join(filter(None, (cell_at(cells, column) for column in columns)))


def quote_rows(rows: Iterable[Row]) -> list[Problem]:
    return [messages.ROW(text=", ".join(filter(None, cells)), line=line) for line, cells in rows]


def list_remedy(key: str, items: Iterable[object]) -> Remedy:
    """Return the remedy that sets a key to one item or to a list of them."""
    typed = [
        text if _PLAIN_ITEM.fullmatch(text) else json.dumps(text, ensure_ascii=False)
        for text in map(str, items)
    ]
    return Remedy(key, typed[0] if len(typed) == 1 else tuple(typed))


def column_remedy(key: str, columns: Iterable[int], header: list[str]) -> Remedy:
    """Return the setting that picks columns: by heading if that is distinct and easy to type."""
    folded = list(map(fold_text, header))
    usable = {
        i: cell
        for i, cell in enumerate(header)
        if _PLAIN_ITEM.fullmatch(cell) and words(cell) and folded.count(folded[i]) == 1
    }
    return list_remedy(key, (usable.get(i, i + 1) for i in columns))
