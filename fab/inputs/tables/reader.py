"""Opens a text file or a workbook as a table, and chooses among a workbook's sheets."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fab.core.errors import InputError
from fab.core.numerals import fold_text
from fab.core.problem import Problem
from fab.core.question import Answer, Question
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.inputs.files import read_bytes
from fab.inputs.tables import messages
from fab.inputs.tables.delimited import check_length, split_text, tidy_rows
from fab.inputs.tables.table import Dialect, Table, cell_name
from fab.inputs.tables.workbook import Sheet, is_workbook, read_workbook
from fab.inputs.text import decode

T = TypeVar("T")

LARGEST_FILE = 50_000_000
SHEET_HELP = "Which sheet of a workbook to read: its name, or its number from the left."

# A sheet that is refused with one of these holds nothing of the kind, and so cannot be meant.
_NOTHING_THERE = ("no-names", "no-rolls", "no-fingerprint")
_MOST_SHEETS_OFFERED = 30
# School systems export web pages as .xls, and a Mac's text editor saves rich text.
_MARKUP = re.compile(r"\s*+(<(\?xml|!doctype|html|head|meta|style|table)[\s>]|\{\\rtf)", re.I)


def read_table(path: Source, interpret: Callable[[Table], T], dialect: Dialect) -> T:
    """Read a CSV file, a text file or a workbook, and return what `interpret` makes of it."""
    content = read_bytes(path, LARGEST_FILE)
    if is_workbook(content):
        return _interpret_workbook(read_workbook(content, path), path, interpret, dialect)
    check_length(content, path)
    decoded = decode(content, path, dialect.encoding)
    if _MARKUP.match(decoded.text):
        raise InputError(messages.NOT_A_WORKBOOK(), file=path)
    table = Table(path, dialect, guessed_encoding=decoded.guess, other_encodings=decoded.runners_up)
    table.rows = split_text(decoded.text, table)
    if dialect.numbers or not (warning := table.encoding_warning(decoded.text)):
        return interpret(table)
    if not dialect.private:
        table.warn(warning)
    try:
        return interpret(table)
    except InputError as error:
        raise InputError.of([*error.problems, warning.at(path)]) from None


def _interpret_workbook(
    sheets: list[Sheet], path: Source, interpret: Callable[[Table], T], dialect: Dialect
) -> T:
    """Interpret the sheet that the user chose, or else the only one that could be meant."""
    if dialect.sheet:
        return interpret(_sheet_table(_named_sheet(sheets, dialect.sheet, path), path, dialect))
    filled = [sheet for sheet in sheets if sheet.rows] or sheets[:1]
    results: list[tuple[Sheet, T | InputError]] = []
    for sheet in filled:
        try:
            table = _sheet_table(sheet, path, dialect)
            if len(filled) > 1:
                table.notes.append(messages.ONE_SHEET_READ(sheets=len(filled), name=sheet.name))
            results.append((sheet, interpret(table)))
        except InputError as error:
            results.append((sheet, error))
    possible = [(sheet, result) for sheet, result in results if not _holds_nothing(result)]
    if len(possible) > 1:
        meant = [sheet for sheet, _ in possible]
        raise _ask_for_sheet(messages.SEVERAL_SHEETS(names=[s.name for s in meant]), meant, path)
    _, result = (possible or results)[0]
    if isinstance(result, InputError):
        raise result
    return result


def _holds_nothing(result: object) -> bool:
    return isinstance(result, InputError) and result.problems[0].code in _NOTHING_THERE


def _named_sheet(sheets: list[Sheet], name: str, path: Source) -> Sheet:
    """Return the sheet of this name, in any letter case, or else of this number."""
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known = by_number | {fold_text(s.name): s for s in sheets} | {s.name: s for s in sheets}
    if sheet := known.get(name) or known.get(fold_text(name)):
        return sheet
    raise _ask_for_sheet(messages.NO_SUCH_SHEET(name=name), sheets, path)


def _ask_for_sheet(question: Problem, sheets: list[Sheet], path: Source) -> InputError:
    answers = []
    for sheet in sheets[:_MOST_SHEETS_OFFERED]:
        start = [cell for _, cells in sheet.rows[:3] for cell in cells if cell][:3]
        reading = messages.READ_SHEET(name=sheet.name, count=len(sheet.rows), start=start)
        answers.append(Answer(reading, (Remedy("sheet", sheet.name),)))
    return InputError(replace(question, question=Question((), tuple(answers))), file=path)


def _sheet_table(sheet: Sheet, path: Source, dialect: Dialect) -> Table:
    table = Table(path, dialect, struck=sheet.struck)
    if sheet.unsaved:
        line, column = sheet.unsaved
        raise table.fault(messages.UNSAVED_FORMULA(cell=cell_name(line, column)), line)
    table.rows = list(tidy_rows(sheet.rows, table))
    if sheet.hidden_rows:
        table.notes.append(messages.HIDDEN_ROWS(count=sheet.hidden_rows))
    if sheet.hidden_columns:
        table.notes.append(messages.HIDDEN_COLUMNS(count=len(sheet.hidden_columns)))
    return table
