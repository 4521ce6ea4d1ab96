"""A question about a table is asked at a terminal, and is a refusal elsewhere."""

import io

import openpyxl
import pytest

from fab.core.question import Answer
from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.inputs.class_lists.messages import NO_NAMES
from fab.inputs.tables import messages
from fab.inputs.tables.forms import Reading, choose_reading
from fab.inputs.tables.table import Dialect, Table
from problems import refused


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def two_sheets(tmp_path):
    book = openpyxl.Workbook()
    for sheet, rolls in ((book.active, 12), (book.create_sheet("Friday"), 30)):
        for roll in range(rolls):
            sheet.append([roll * 5 % 6 + 1])
    book.save(tmp_path / "rolls.xlsx")
    return tmp_path / "rolls.xlsx"


def test_a_terminal_is_asked_until_it_gives_one_of_the_answers(fab, two_sheets, monkeypatch):
    monkeypatch.setattr("sys.stdin", Keyboard("7\n2\n"))
    run = fab("check", two_sheets, "--sides", 6)
    assert run.report["rolls"] == 30 and run.report["settings"]["sheet"] == "Friday"
    assert run.stderr.count("--sheet Friday") == 2


def test_with_no_terminal_it_is_refused_and_names_each_setting(fab, two_sheets, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    refusal = fab("check", two_sheets, "--sides", 6).refusal
    assert "--sheet Sheet" in refusal and "--sheet Friday" in refusal


def test_readings_that_agree_need_no_question_and_others_show_the_rows_in_doubt():
    table = Table(Upload("a.csv", b""), Dialect(), [(n, [f"row\x1b{n}"]) for n in range(1, 40)])
    answers = [Answer(NO_NAMES(), (Remedy("skip", n),), lines=(30,)) for n in "abc"]
    readings = list(map(Reading, [1, 1, 2], answers))
    assert choose_reading(table, readings[:2], messages.SEVERAL_SHEETS()) == 1
    with refused("several-sheets") as found:
        choose_reading(table, readings, messages.SEVERAL_SHEETS())
    assert found[0].remedies == (Remedy("skip", "a"), Remedy("skip", "c"))
    assert [line for line, _ in found[0].question.rows] == [1, 2, 3, 4, 5, 6, 30]
    assert "30 | row\\x1b30" in str(found[0])
