"""Reads an Excel .xlsx workbook, with openpyxl."""

import datetime
import io
import re
import warnings
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import coordinate_to_tuple

from fab.inputs.tables.workbook.sheet import (
    LAST_COLUMN,
    LAST_ROW,
    Sheet,
    cell_number_text,
    date_text,
)

_YES = ("1", "true")
_HAS_MARKS = re.compile(rb"hidden=.(1|true)|<(\w+:)?f[ >/]")


@dataclass
class _Marks:
    """What openpyxl's streaming reader leaves out. Lines count from 1, and columns from 0."""

    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    unsaved: set[tuple[int, int]] = field(default_factory=set)


def read_xlsx(content: bytes, parts: dict[str, bytes]) -> list[Sheet]:
    """Return the visible sheets. `parts` are the members of its archive."""
    # A script that cannot work formulas out saves 0 for each, and asks Excel to do so on opening.
    uncalculated = bool(re.search(rb"fullCalcOnLoad=.(1|true)", parts["xl/workbook.xml"]))
    may_be_struck = b"strike" in parts.get("xl/styles.xml", b"")
    sheets = []
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for source in book.worksheets:
            if source.sheet_state == "visible":
                marks = _find_marks(parts[source._worksheet_path], uncalculated)
                sheets.append(_read_sheet(source, marks, may_be_struck))
    return sheets


def _read_sheet(source: Any, marks: _Marks, may_be_struck: bool) -> Sheet:
    sheet = Sheet(source.title)
    source.reset_dimensions()  # some programs state them wrongly
    for line, row in zip(range(1, LAST_ROW + 1), source.iter_rows(), strict=False):
        if row:
            cells = [None if (line, n) in marks.unsaved else _text(c) for n, c in enumerate(row)]
            sheet.add_row(line, cells, line in marks.hidden_lines, marks.hidden_columns)
        if may_be_struck:
            sheet.struck.update((line, n) for n, c in enumerate(row) if c.value and c.font.strike)
    return sheet


def _text(cell: Any) -> str:
    if type(cell.value) in (int, float):
        return cell_number_text(cell.value, cell.number_format)
    if isinstance(cell.value, datetime.datetime):
        return date_text(cell.value)
    return "" if cell.value is None else str(cell.value)


def _find_marks(xml: bytes, uncalculated: bool) -> _Marks:
    marks, line = _Marks(), 0
    if not _HAS_MARKS.search(xml):
        return marks
    root = ElementTree.fromstring(xml)
    for span in root.iterfind("{*}cols/{*}col"):
        if span.get("hidden") in _YES:
            first, last = int(span.attrib["min"]), min(int(span.attrib["max"]), LAST_COLUMN)
            marks.hidden_columns.update(range(max(first, 1) - 1, last))
    for row in root.iterfind("{*}sheetData/{*}row"):
        line, column = int(row.get("r", line + 1)), 0
        if row.get("hidden") in _YES:
            marks.hidden_lines.add(line)
        for cell in row:
            column = coordinate_to_tuple(name)[1] if (name := cell.get("r")) else column + 1
            if cell.find("{*}f") is not None and _is_unsaved(cell, uncalculated):
                marks.unsaved.add((line, column - 1))
    return marks


def _is_unsaved(cell: ElementTree.Element, uncalculated: bool) -> bool:
    value = cell.findtext("{*}v")
    # The type `str` says that the formula gave text, which may be empty.
    return (not value and cell.get("t") != "str") or (uncalculated and value == "0")
