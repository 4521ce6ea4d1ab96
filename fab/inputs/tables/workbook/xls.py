"""Reads an old Excel .xls workbook, with xlrd, which also gives its formats and hidden rows."""

import io
from typing import Any

import xlrd

from fab.inputs.tables.workbook.sheet import Sheet, cell_number_text, date_text


def read_xls(content: bytes) -> list[Sheet]:
    """Return the visible sheets."""
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [_read_sheet(source, book) for source in book.sheets() if not source.visibility]


def _read_sheet(source: Any, book: Any) -> Sheet:
    sheet = Sheet(source.name)
    hidden_rows = {index for index, row in source.rowinfo_map.items() if row.hidden}
    hidden_columns = {index for index, column in source.colinfo_map.items() if column.hidden}
    struck = {n for n, xf in enumerate(book.xf_list) if book.font_list[xf.font_index].struck_out}
    for index, row in enumerate(source.get_rows()):
        sheet.struck.update((index + 1, n) for n, cell in enumerate(row) if cell.xf_index in struck)
        sheet.add_row(
            index + 1, [_text(c, book) for c in row], index in hidden_rows, hidden_columns
        )
    return sheet


def _text(cell: Any, book: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            return cell_number_text(cell.value, number_format or "")
        case xlrd.XL_CELL_DATE:
            return date_text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    return str(cell.value)
