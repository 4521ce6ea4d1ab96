"""A table's cells as text, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from fab.core.errors import InputError
from fab.core.language import typed_words
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import Remedy, _
from fab.inputs.tables import messages
from fab.inputs.text import DecodedText
from fab.inputs.vocabulary import any_of, spellings

TOTALS = spellings(typed_words("total | totals | sum")) | {"totaal", "totale"}
AND = any_of(typed_words("and"))
# What a spreadsheet shows for a formula that failed, in any language: #N/A, #REF!, Err:502.
ERROR_CELL = re.compile(r"(#(N/A|NV|N/D|DIV/0!|¡DIV/0!|[¡¿]?[A-Z]+[!?])|Err:\d{3})$")

# A line number and its cells, trimmed, with no empty ones at the end.
Row = tuple[int, list[str]]

_NUMBER_SIGN = re.compile(r"\bn\.? ?[°º]", re.IGNORECASE)
_USUAL_ENCODINGS = ("windows-1252", "windows-1250", "mac-roman")


@dataclass(frozen=True)
class Dialect:
    """What one kind of table may hold, and what the user has said of its file.

    Attributes:
        numbers: It holds only numbers, so spaces may separate cells and accents do not matter.
        comment: A pattern for what starts a comment inside a cell.
        verbatim: Cells that are never a comment or a ruled line.
        encoding: The encoding that the user stated, if any.
        private: It is a class list, so warnings quote neither its name nor its text.
        sheet: The workbook's sheet that the user chose, by its name or its number from 1.
    """

    numbers: bool = False
    comment: str | None = None
    verbatim: Collection[str] = ()
    encoding: str | None = None
    private: bool = False
    sheet: str | None = None


@dataclass
class Table:
    """A text file or one sheet of a workbook, with the warnings about it so far.

    Attributes:
        rows: The rows that are neither blank nor hidden.
        rest: The text below `rows`, if a long log goes on in plain numbers. See `split_rest`.
        separator: What parts the cells of a text file. Empty in a workbook.
        other_encodings: Those that are nearly as likely as `guessed_encoding`.
        spaced: Whether a space follows its commas, as in typed text but not in an export.
        struck: The line and the column of each cell of a workbook that is struck through.
        notes: Lines for the summary, which say what was hidden and which sheet was read.
    """

    path: Source
    dialect: Dialect
    rows: list[Row] = field(default_factory=list)
    separator: str = ""
    guessed_encoding: str = ""
    other_encodings: tuple[str, ...] = ()
    spaced: bool = False
    struck: set[tuple[int, int]] = field(default_factory=set)
    rest: str = ""
    comments: list[str] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def fault(self, problem: Problem, line: int | None = None) -> InputError:
        """Return an error that is placed in this file, for the caller to raise."""
        return InputError(problem, file=self.path, line=line)

    def warn(self, problem: Problem) -> None:
        """Add a warning about this file, unless it has been given already."""
        # A class list's file name may tell whose class it is.
        warning = problem.at(_("the class list") if self.dialect.private else self.path.name)
        if warning not in self.warnings:
            self.warnings.append(warning)

    def check_cell(self, line: int, column: int, cell: str) -> None:
        """Refuse a cell that is needed, if it shows a spreadsheet's error. Columns count from 0."""
        if ERROR_CELL.match(cell):
            raise self.fault(messages.ERROR_CELL(cell=cell_name(line, column), text=cell), line)

    def encoding_warning(self, text: str) -> Problem | None:
        """Return a warning that shows the words of `text` that depend on a guessed encoding."""
        warning = DecodedText(text, self.guessed_encoding).warning
        others = [Remedy("encoding", e) for e in _USUAL_ENCODINGS if e != self.guessed_encoding]
        return warning.then(messages.SET_ENCODING(remedies=others)) if warning else None


def cell_name(line: int, column: int) -> str:
    """Return a spreadsheet's name for a cell, such as B2. Columns count from 0."""
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{line}"


def words(heading: str) -> set[str]:
    """Return the words of a heading, without its case and punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", heading[:200]))
    found = set(re.findall(r"[^\W\d_]+|[%#]", spell_number_sign(spaced).casefold()))
    # `n` alone heads a count, but `n/a` does not.
    return {word for word in found if len(found) == 1 or len(word) > 1 or word in "%#"}


def spell_number_sign(heading: str) -> str:
    """Write `N°` and `N.º` as `no.`, so that they are not taken for the `n` of a count."""
    return _NUMBER_SIGN.sub("no.", heading)


def is_total(cell: str) -> bool:
    """Return whether a cell holds a word for a total."""
    return bool(words(cell) & TOTALS)


def cell_at(cells: Sequence[str], column: int) -> str:
    """Return a row's cell, or empty text if the row ends before it."""
    return cells[column] if column < len(cells) else ""


def column_title(header: Sequence[str], column: int) -> Problem:
    """Return how a message refers to a column: by its heading, or else by its number."""
    if heading := cell_at(header, column):
        return messages.HEADED_COLUMN(heading=heading)
    return messages.NUMBERED_COLUMN(number=column + 1)
