"""One sheet of a workbook, and the text that stands for a cell's number or date."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from fab.inputs.tables.table import Row

# Of one sheet, with the empty cells that have others to their right.
MOST_CELLS = 5_000_000
# Where a sheet ends in Excel and LibreOffice, counted from 1.
LAST_COLUMN = 16_384
LAST_ROW = 1_048_576

# In a number format, these are shown as they are, so a % in them does not scale the number.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


class TooManyCellsError(Exception):
    """A sheet has more than MOST_CELLS."""


@dataclass
class Sheet:
    """The cells that a user sees.

    Attributes:
        rows: Those that are neither empty nor hidden. A cell of a hidden column is empty.
        hidden_rows: How many rows that hold something are hidden or filtered out.
        hidden_columns: The hidden columns that hold something, from 0.
        unsaved: The line and the column of the first formula that has no saved value.
        struck: The line and the column of each cell that is struck through.
    """

    name: str
    rows: list[Row] = field(default_factory=list)
    hidden_rows: int = 0
    hidden_columns: set[int] = field(default_factory=set)
    unsaved: tuple[int, int] | None = None
    struck: set[tuple[int, int]] = field(default_factory=set)
    _cells: int = 0

    def add_row(
        self, line: int, cells: list[str | None], hidden: bool, hidden_columns: Collection[int]
    ) -> None:
        """Add a row, in which None stands for a formula that has no saved value."""
        self._cells += len(cells)
        if self._cells > MOST_CELLS:
            raise TooManyCellsError
        filled = [column for column, cell in enumerate(cells) if cell != ""]
        if hidden:
            self.hidden_rows += bool(filled)
            return
        shown = [""] * len(cells)
        for column in filled:
            if column in hidden_columns:
                self.hidden_columns.add(column)
            elif (cell := cells[column]) is None:
                self.unsaved = self.unsaved or (line, column)
                shown[column] = "="
            else:
                shown[column] = cell
        if any(shown):
            self.rows.append((line, shown))


def date_text(moment: object) -> str:
    """Return a date as in `2026-03-01 09:30:00`, without the time if it has none."""
    return str(moment).removesuffix(" 00:00:00")


def number_text(value: float, percent: bool) -> str:
    """Return a number in full, however its cell rounds it, and as a percentage if it shows so."""
    text = f"{value * 100 if percent else value:.12f}".rstrip("0").rstrip(".")
    # With three places, 1.125 could be taken for a thousands mark.
    text += "0" * (text[-4:-3] == ".")
    return text + "%" * percent


def cell_number_text(value: float, number_format: str) -> str:
    """Return `number_text` for a cell with one of Excel's number formats."""
    if "%" not in number_format:
        return number_text(value, percent=False)
    if "%" in _LITERALS.sub("", number_format):
        return number_text(value, percent=True)
    return number_text(value, percent=False) + "%"
