"""Workbooks in three formats are read as a spreadsheet program shows them."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, style, table, text

from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.inputs.class_lists.messages import NO_NAMES
from fab.inputs.class_lists.reader import read_names
from fab.inputs.tables import messages
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.table import Dialect, cell_name
from fab.inputs.tables.workbook import sheet as sheets
from problems import codes, refused


class Percent(float):
    """A number in a cell that is formatted as a percentage."""


class Struck(str):
    """Text in a cell that is struck through."""


def xlsx(content, hidden_lines=(), hidden_columns=(), hidden_sheets=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in content.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden_sheets else "visible"
        for line, row in enumerate(rows, 1):
            sheet.row_dimensions[line].hidden = line in hidden_lines
            for column, value in enumerate(row):
                cell = sheet.cell(line, column + 1, value)
                if isinstance(value, Percent):
                    cell.number_format = "0%"
                if isinstance(value, Struck):
                    cell.font = openpyxl.styles.Font(strike=True)
        for column in hidden_columns:
            sheet.column_dimensions["ABC"[column]].hidden = True
    book.save(file)
    return file.getvalue()


def xls(content, hidden_lines=(), hidden_columns=(), hidden_sheets=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    formats = {Percent: "0%", datetime.date: "dd/mm/yy"}
    for name, rows in content.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden_sheets)
        for index, row in enumerate(rows):
            sheet.row(index).hidden = index + 1 in hidden_lines
            for column, value in enumerate(row):
                shown = xlwt.easyxf(num_format_str=formats.get(type(value), "General"))
                shown.font.struck_out = isinstance(value, Struck)
                sheet.write(index, column, value, shown)
        for column in hidden_columns:
            sheet.col(column).hidden = True
    book.save(file)
    return file.getvalue()


def ods_cell(value):
    if isinstance(value, datetime.date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, int | float):
        kind = "percentage" if isinstance(value, Percent) else "float"
        return table.TableCell(valuetype=kind, value=value)
    if value and value.startswith("="):
        return table.TableCell(formula=f"of:{value}")
    cell = table.TableCell(valuetype="string")
    if isinstance(value, Struck):
        cell.setAttribute("stylename", "struck")
    cell.addElement(text.P(text=value))
    return cell


def ods(content, hidden_lines=(), hidden_columns=(), hidden_sheets=(), repeats=1):
    book, file = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    hiding = style.Style(name="hiding", family="table")
    hiding.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(hiding)
    struck = style.Style(name="struck", family="table-cell")
    struck.addElement(style.TextProperties(textlinethroughstyle="solid"))
    book.automaticstyles.addElement(struck)
    for name, rows in content.items():
        sheet = table.Table(name=name, **({"stylename": hiding} if name in hidden_sheets else {}))
        for column in range(3):
            visibility = "collapse" if column in hidden_columns else "visible"
            sheet.addElement(table.TableColumn(visibility=visibility))
        for line, values in enumerate(rows, 1):
            visibility = "filter" if line in hidden_lines else "visible"
            row = table.TableRow(visibility=visibility, numberrowsrepeated=repeats)
            for value in values:
                row.addElement(ods_cell(value))
            # LibreOffice pads every row and every sheet out to its greatest size.
            row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
            sheet.addElement(row)
        sheet.addElement(table.TableRow(numberrowsrepeated=1_000_000))
        book.spreadsheet.addElement(sheet)
    book.save(file)
    return file.getvalue()


every_format = pytest.mark.parametrize("write", [xlsx, xls, ods])


def read(content, interpret=lambda table: table, **dialect):
    return read_table(Upload("book", content), interpret, Dialect(**dialect))


@every_format
def test_numbers_are_read_in_full_and_percentages_as_such(write):
    row = ["Zoë", 3, 2.0, 1.125, Percent(0.1), Percent(0.075), datetime.date(2015, 3, 9)]
    [(line, (*cells, date))] = read(write({"a": [[], row]})).rows
    assert (line, cells) == (2, ["Zoë", "3", "2", "1.1250", "10%", "7.5%"])
    assert date == "2015-03-09"


@pytest.mark.parametrize(
    ("number_format", "shown"), [("0.0%", "50%"), ('0"%"', "0.5%"), (r"0\%", "0.5%"), ("0", "0.5")]
)
def test_a_percent_sign_that_is_only_text_does_not_scale(number_format, shown):
    assert sheets.cell_number_text(0.5, number_format) == shown


@every_format
@pytest.mark.parametrize(
    "rows",
    [
        [["Set", "Name"], [Struck("a"), "Ann"], ["a", Struck("Bob")], ["b", "Cy"]],
        [["Ann", "Cy", Struck("Bob")]],
    ],
)
def test_a_name_that_is_struck_through_is_asked_about(write, rows):
    with refused("pupils-or-not", text="Bob", count=1):
        read_names(Upload("book", write({"a": rows})))


@every_format
def test_hidden_rows_and_columns_are_left_out_and_counted(write):
    rows = [["Name", "ID", "Age"], ["Mia", 7, 9], ["Tom", 8, 9], [], ["Ana", 9, 10]]
    found = read(write({"a": rows}, hidden_lines=(3, 4), hidden_columns=(1,)))
    assert found.rows == [(1, ["Name", "", "Age"]), (2, ["Mia", "", "9"]), (5, ["Ana", "", "10"])]
    assert [(note.code, note.values["count"]) for note in found.notes] == [
        ("hidden-rows", 1),
        ("hidden-columns", 1),
    ]


@every_format
def test_several_sheets_are_a_question_which_the_sheet_setting_answers(write):
    content = {"Staff": [["Ms Lee"]], "Old": [["Eli"]], "Empty": [], "1": [["Mia"]]}
    book = write(content, hidden_sheets=["Old"])
    with refused("several-sheets") as found:
        read(book)
    assert found[0].remedies == (Remedy("sheet", "Staff"), Remedy("sheet", "1"))
    chosen = [read(book, sheet=name).rows[0][1] for name in ("staff", "1", "3")]
    assert chosen == [["Ms Lee"], ["Mia"], ["Mia"]]
    with refused("no-such-sheet", name="Old"):
        read(book, sheet="Old")


def test_a_sheet_with_a_slip_in_it_is_not_passed_over_for_another():
    def interpret(found):
        problem = {"notes": NO_NAMES(), "slip": messages.OPEN_QUOTE()}
        if first := problem.get(found.rows[0][1][0]):
            raise found.fault(first)
        return found

    found = read(xlsx({"a": [["notes"]], "b": [["Mia"]]}), interpret)
    assert (found.rows, codes(found.notes)) == ([(1, ["Mia"])], ["one-sheet-read"])
    with refused("several-sheets", names=["b", "c"]):
        read(xlsx({"a": [["notes"]], "b": [["Mia"]], "c": [["slip"]]}), interpret)


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_formula_with_no_saved_value_is_named_unless_it_is_hidden(write):
    content = {"a": [["Name", "Weight"], ["Mia", "=1+1"]]}
    with refused("unsaved-formula", cell="B2"):
        read(write(content))
    assert read(write(content, hidden_columns=[1])).rows == [(1, ["Name"]), (2, ["Mia"])]


def with_saved_formula(cell, recalculate):
    """A workbook whose cell B1 has this XML."""
    source, file = zipfile.ZipFile(io.BytesIO(xlsx({"a": [["Mia", 77]]}))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            xml = source.read(name).replace(b'<c r="B1" t="n"><v>77</v></c>', cell)
            archive.writestr(
                name, xml if recalculate else xml.replace(b'OnLoad="1"', b'OnLoad="0"')
            )
    return file.getvalue()


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (b'<c r="B1"><f>1-1</f><v>0</v></c>', ["0"]),
        (b'<c r="B1" t="str"><f>""</f><v></v></c>', []),
        (b'<c r="B1" t="e"><f>NA()</f><v>#N/A</v></c>', ["#N/A"]),
    ],
)
def test_a_formula_is_read_as_its_saved_value(cell, shown):
    assert read(with_saved_formula(cell, recalculate=False)).rows == [(1, ["Mia", *shown])]


def test_the_zero_that_a_script_saves_for_a_formula_is_no_value():
    with refused("unsaved-formula", cell="B1"):
        read(with_saved_formula(b'<c r="B1"><f>1+1</f><v>0</v></c>', recalculate=True))


def test_an_error_cell_is_named():
    assert [cell_name(2, column) for column in (0, 25, 26, 702)] == ["A2", "Z2", "AA2", "AAA2"]
    with refused("error-cell", cell="C4", text="#DIV/0!"):
        read(b"Mia").check_cell(4, 2, "#DIV/0!")


def test_rows_that_are_stored_once_are_repeated_up_to_the_limit():
    assert read(ods({"a": [[6], [2]]}, repeats=2)).rows == list(enumerate(map(list, "6622"), 1))
    with refused("too-many-cells"):
        read(ods({"a": [[6] * 6]}, repeats=1_000_000))


@every_format
def test_a_sheet_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_CELLS", 5)
    with refused("too-many-cells"):
        read(write({"a": [[1, 2, 3]] * 2}))


def test_another_kind_of_file_is_not_called_damaged():
    document = io.BytesIO()
    opendocument.OpenDocumentText().save(document)
    with refused("not-a-workbook"):
        read(document.getvalue())
    with refused("damaged-workbook"):
        read(xls({"a": [[1]]})[:600])
