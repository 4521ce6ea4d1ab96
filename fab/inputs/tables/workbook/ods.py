"""Reads an OpenDocument .ods workbook from its XML, since no library gives its hidden rows.

The elements are those of OpenDocument 1.3, part 3, section 9.
"""

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fab.inputs.tables.workbook.sheet import (
    LAST_COLUMN,
    LAST_ROW,
    MOST_CELLS,
    Sheet,
    TooManyCellsError,
    date_text,
    number_text,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_ods(xml: bytes) -> list[Sheet]:
    """Return the visible sheets of a workbook's `content.xml`."""
    root = ElementTree.fromstring(xml)
    hiding = f"{_STYLE}table-properties[@{_TABLE}display='false']"
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if style.find(hiding) is not None
    }
    struck_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        for text in style.iterfind(f"{_STYLE}text-properties")
        if text.get(f"{_STYLE}text-line-through-style", "none") != "none"
    }
    tables = root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    shown = (table for table in tables if table.get(f"{_TABLE}style-name") not in hidden_styles)
    return [_read_sheet(table, struck_styles) for table in shown]


def _read_sheet(table: Element, struck_styles: set[str | None]) -> Sheet:
    sheet, hidden_columns = Sheet(table.get(f"{_TABLE}name", "")), set[int]()
    for span, column in _spans(table.iter(f"{_TABLE}table-column"), "columns"):
        if _is_hidden(column):
            hidden_columns.update(range(span.start, min(span.stop, LAST_COLUMN)))
    for span, row in _spans(table.iter(f"{_TABLE}table-row"), "rows"):
        if cells := _read_cells(row):
            if span.stop > LAST_ROW or len(span) * len(cells) > MOST_CELLS:
                raise TooManyCellsError
            struck = [
                columns.start
                for columns, cell in _spans(iter(row), "columns")
                if len(cell) and cell.get(f"{_TABLE}style-name", "") in struck_styles
            ]
            for index in span:
                sheet.struck.update((index + 1, column) for column in struck)
                sheet.add_row(index + 1, cells, _is_hidden(row), hidden_columns)
    return sheet


def _spans(elements: Iterator[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """Yield each element with the rows or columns that it stands for, from 0."""
    start = 0
    for element in elements:
        span = range(start, start + max(1, int(element.get(f"{_TABLE}number-{kind}-repeated", 1))))
        yield span, element
        start = span.stop


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _read_cells(row: Element) -> list[str | None]:
    cells: list[str | None] = []
    for span, cell in _spans(iter(row), "columns"):
        # A covered cell lies under a merged one.
        if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)) != "":
            if span.stop > LAST_COLUMN:
                raise TooManyCellsError
            cells += [""] * (span.start - len(cells)) + [text] * len(span)
    return cells


def _text(cell: Element) -> str | None:
    """Return a cell's text, or None for a formula that has no saved value."""
    kind, paragraphs = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    shown = "\n".join(map(_paragraph_text, paragraphs))
    # A formula that failed may keep the type of a number, and show its error.
    if kind in ("float", "currency", "percentage") and not shown.startswith(("#", "Err:")):
        number = number_text(float(cell.attrib[f"{_OFFICE}value"]), kind == "percentage")
        return number + "%" * (shown.endswith("%") and kind != "percentage")
    if kind == "date":
        return date_text(cell.attrib[f"{_OFFICE}date-value"].replace("T", " "))
    if f"{_TABLE}formula" in cell.attrib and not kind and not paragraphs:
        return None
    return shown


def _paragraph_text(element: Element) -> str:
    inner = (_paragraph_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag, element.text or "") + "".join(inner)
