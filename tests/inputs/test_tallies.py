import random
import re

import openpyxl
import pytest

from fab.core.errors import InputError
from fab.inputs.tables import delimited, reader
from fab.inputs.tables.write_csv import csv_bytes
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
from problems import codes, refused
from roll_layouts import settings_of

DIE = Outcomes("face", 6)
WHEEL = Outcomes("sector", 4, ["Small", "Lose a Spin", "Zoë", "=1+1"])
COUNTS = (1204, 980, 1000, 37, 2500, 12)
LOG = [3, 1, 6, 6, 2, 5, 4, 1, 1, 3, 6, 2, 5, 5, 5, 1, 2, 6]
WORDS = ("one", "two", "three", "four", "five", "six")
LOG_COUNTS = (4, 3, 2, 1, 4, 4)


def rows(pattern, counts=COUNTS, first=1):
    return "".join(pattern.format(f=f, c=c) + "\n" for f, c in enumerate(counts, first))


def joined(values, mark=","):
    return mark.join(map(str, values)) + "\n"


CLEAN = "face,count\n" + rows("{f},{c}")


@pytest.fixture
def read(tmp_path):
    def read(content, outcomes=DIE):
        path = tmp_path / "rolls.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tally(path, outcomes)

    return read


TALLIES = {
    "clean": CLEAN,
    "no header": rows("{f},{c}"),
    "semicolons, points for thousands": "Face;Count\n" + rows("{f};{c:,}").replace(",", "."),
    "tabs, commas for thousands": "FACE\tCOUNT\n" + rows("{f}\t{c:,}"),
    "quoted thousands": "face,count\n" + rows('"{f}","{c:,}"'),
    "unquoted thousands": "face,count\n" + rows("{f},{c:,}"),
    "spaces for thousands": rows("{f};{c:,}").replace(",", "\u202f"),
    "apostrophes for thousands": rows("{f};{c:,}").replace(",", "'"),
    "decimal places": "face;count\n" + rows("{f},0;{c},00"),
    "three decimal places": "face,count\n" + rows("{f},{c}.000"),
    "spaces": "face count\n" + rows("{f:<4} {c:>6}"),
    "colons": rows("{f}: {c}"),
    "named faces": rows("Face {f},{c}"),
    "markdown": "| face | count |\n|---|---|\n" + rows("| {f} | {c} |"),
    "count first": "Count,Side\n" + rows("{c},{f}"),
    "count first, no header": rows("{c},{f}"),
    "unknown language": "Ściana;Liczba\n" + rows("{f};{c}"),
    "rolls as the count": "Face number,Number of rolls\n" + rows("{f},{c}"),
    "roll as the face": "roll,frequency\n" + rows("{f},{c}"),
    "index column": ",face,count\n" + rows("1{f},{f},{c}"),
    "extra columns": "who,face,count,share,cumulative count\n" + rows("Ann,{f},{c},0.1,7"),
    "title and total": "Dice, class 5\nYear,2026\n,\n" + CLEAN + ",\nTotal,5733\nby Ann\n",
    "total with no label": CLEAN + ",5733\n",
    "comments": "# a, b; c\nface,count\n" + rows("{f},{c} # ok, 2"),
    "shifted in the sheet": ",,\n,face,count\n" + rows(",{f},{c}"),
    "excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "across": "face," + joined(range(1, 7)) + "count," + joined(COUNTS),
    "across, no header": joined(range(1, 7), ";") + joined(COUNTS, ";"),
    "across with a total": "Side,1,2,3,4,5,6,Total\nRolls," + joined([*COUNTS, 5733]),
    "across in blocks": "face,1,2,3\ncount,1204,980,1000\nface,4,5,6\ncount,37,2500,12\n",
    "across, among other rows": "Face,1,2,3,4,5,6\nTally,||,|,|,|,|,|\nExpected,9,9,9,9,9,9\nGot,"
    + joined(COUNTS),
    "blocks side by side": "face,count,,face,count\n1,1204,,4,37\n2,980,,5,2500\n3,1000,,6,12\n",
    "beside a prediction": "Face,Predicted frequency,Actual\n" + rows("{f},95{f},{c}"),
    "unknown heading beside shares": "Face,How many,%\n"
    + "".join(f"{f},{c},{c / 5733:.0%}\n" for f, c in enumerate(COUNTS, 1)),
    "a hash for the count": "Face,#\n" + rows("{f},{c}"),
    "french": "Résultat;Effectif\n" + rows("{f};{c}") + "Somme;5733\nMoyenne;955,5\n",
    "equals signs": rows("{f}={c}"),
    "dashes": rows("{f} - {c} times"),
    "counts alone": "count\n" + rows("{c}"),
    "shares and a total": "face,share\n"
    + rows("{f},{c:.6f}", [c / 5733 for c in COUNTS])
    + "Total,5733\n",
    "percent and a title": "5.733 rolls\nface;%\n"
    + rows("{f};{c:.4%}", [c / 5733 for c in COUNTS]).replace(".", ","),
    "faces in words": "".join(f"{f},{c}\n" for f, c in zip(WORDS, COUNTS, strict=True)),
    "a hash in a heading": "Face,# of rolls\n" + rows("{f},{c}"),
    "a form's questions": "Name,Period,"
    + joined(f"How many {face}s?" for face in range(1, 7))
    + "Ann,2,"
    + joined(COUNTS),
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows": ("Würfel\n" + CLEAN).replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
}


@pytest.mark.parametrize("form", TALLIES)
def test_every_form_of_a_tally_gives_the_same_counts(read, form):
    tally = read(TALLIES[form])
    assert (tally.counts, tally.total, tally.warnings) == (COUNTS, 5733, ())


LOGS = {
    "bare": rows("{c}", LOG),
    "headed": "# first batch\nRolls\n" + rows("{c}", LOG),
    "with a total": "face\n" + rows("{c}", LOG) + "Total,18\n",
    "numbered": "Roll,Result\n" + rows("{f},{c}", LOG),
    "numbered under a hash": "#,face\n" + rows("{f},{c}", LOG),
    "numbered, no header": rows("{f},{c}", LOG),
    "with names and dates": "who;when;face\n" + rows("Ann;2026-01-0{c} 10:30;{c}", LOG),
    "numbered on the right": rows("{c},{f}", LOG),
    "with dates in words": rows("{f} March 2026,{c}", LOG),
    "spaces": joined(LOG[:7], " ") + joined(LOG[7:], " "),
    "commas": joined(LOG),
    "commas and spaces": joined(LOG[:9], ", ") + joined(LOG[9:], " "),
    "grid under a title": "Results, kitchen\n" + "".join(joined(LOG[i::3]) for i in range(3)),
    "a row to a child": "".join(f"Group {i}," + joined(LOG[i::3]) for i in range(3)),
    "numbered grid": "Turn no,Roll 1,Roll 2\n"
    + "".join(f"{i + 1}," + joined(LOG[i::9]) for i in range(9)),
    "labelled lines": "".join(f"{who}: " + joined(LOG[i::2], ", ") for i, who in enumerate("AB")),
    "numbered lines": "".join(f"{i + 1}: " + joined(LOG[i::3], ", ") for i in range(3)),
    "a label above its lines": "Ann:\n"
    + joined(LOG[:6])
    + joined(LOG[6:9])
    + "Bo:\n"
    + joined(LOG[9:]),
    "several rolls to a cell": "Name;Rolls\n"
    + "".join("Ann;" + joined(LOG[i::2], " ") for i in (0, 1)),
    "sentences": rows("Ann rolled a {c}", LOG),
    "digits alone": joined(LOG, ""),
    "a numbered list": rows("{f}. {c}", LOG),
    "two files joined": "face\n" + rows("{c}", LOG[:9]) + "face\n" + rows("{c}", LOG[9:]),
}


@pytest.mark.parametrize("form", LOGS)
def test_every_form_of_a_log_gives_the_same_counts(read, form):
    tally = read(LOGS[form])
    assert (tally.counts, tally.total, tally.warnings) == (LOG_COUNTS, 18, ())


@pytest.mark.parametrize(
    "text",
    [
        "Red 3 4 5 6 1\nBlue 1 2 3 3 2",
        "Red 3, 4, 5, 6, 1\nBlue 1, 2, 3, 3, 2",
        "Ann rolled 3 4 5 6 1\nBo rolled 1 2 3 3 2",
        "Results 3, 4, 5, 6, 1, 1, 2, 3, 3, 2",
        "Ann: 3, 4, 5, 6 and 1\nBo: 1, 2, 3, 3 and 2",
        "太郎：3, 4, 5, 6, 1\n花子：1, 2, 3, 3, 2",
        "[3, 4, 5, 6, 1]\n[1, 2, 3, 3, 2]",
        "Ann: 3, 4, 5\nMin: 6, 1, 1\nSuma: 2, 3, 3, 2",
        "Ann,3\nMin,4\nMax,5\nSuma,6\nAnn,1\nMin,1\nMax,2\nSuma,3\nAnn,3\nMin,2",
        "Name,Result\n" + rows("Ann,{c}", "3456112332") + "Mode,3\nMin,1\nMax,6",
        "".join(
            f"{1 + n % 5} {'May' if n < 5 else 'June'},{c}\n" for n, c in enumerate("3456112332")
        ),
        "Week 3\nAnn,3,4,5,6,1\nBo,1,2,3,3,2",
        "Class: 5\nGroup 1: 3, 4, 5, 6, 1\nGroup 2: 1, 2, 3, 3, 2",
    ],
)
def test_no_roll_is_lost_to_a_label_and_none_is_made_of_one(read, text):
    assert read(text).counts == (2, 2, 3, 1, 1, 1)


@pytest.mark.parametrize(("mark", "between"), [(": ", ", "), (",", ","), (" ", " "), (" ", ", ")])
def test_a_first_line_with_one_roll_is_asked_about(read, tmp_path, mark, between):
    text = f"Ann{mark}3\n" + "".join(who + mark + joined(LOG, between) for who in ("Bo", "Eli"))
    with refused("title-or-roll", line=1) as found:
        read(text)
    (answer,) = found[0].question.answers
    assert read_tally(tmp_path / "rolls.csv", DIE, settings_of(answer)).total == 37
    assert read(f"# {text}").total == 36


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Face 1,Face 2", "{},{}"),
        ("Cara 1;Cara 2", "{};{}"),
        ("Name,Side 1,Side 2", "Ann,{},{}"),
        ("One,Two", "{},{}"),
    ],
)
def test_headings_that_may_name_two_dice_or_two_faces_are_asked_about(
    read, tmp_path, header, pattern
):
    pairs = zip(LOG[::2], LOG[1::2], strict=True)
    with refused("ambiguous-columns") as found:
        read("\n".join([header, *(pattern.format(*pair) for pair in pairs)]))
    tally, log, *_ = map(settings_of, found[0].question.answers)
    assert read_tally(tmp_path / "rolls.csv", DIE, log).counts == LOG_COUNTS
    as_counts = (sum(LOG[::2]), sum(LOG[1::2]), 0, 0, 0, 0)
    assert read_tally(tmp_path / "rolls.csv", DIE, tally).counts == as_counts


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Ann-3, 4, 5, 6\nBo-1, 2, 2, 4", "Ann-3"),
        ("Player 3, 4, 5, 6\nDealer 1, 2, 2, 4", "Player 3"),
        ("3, 4, 5, 6, 1 (Ann)\n1, 2, 2, 4, 5 (Bo)", "1 (Ann)"),
        ("Ann: 3, 4, 5, 6 (total 18)\n" * 9, "6 (total 18)"),
        ("Bo: 1 2 2 4\nAnn: 3 x 5\nCy: 1 2 2 4", "Ann: 3"),
        ("3 - 4 - 5 - 6\n1 - 2 - 2 - 4", "3 - 4 - 5"),
        ("Ann: 3 4 5 6 (very lucky)\nBo: 1 2 2 4", "Ann: 3 4 5 6"),
        ("1: 3, 2: 5, 3: 2, 4: 4, 5: 1, 6: 5", "2: 5"),
        ("1=3, 2=5, 3=2, 4=4, 5=1, 6=5", "2=5"),
    ],
)
def test_a_cell_that_mixes_rolls_and_text_is_named(read, text, cell):
    with pytest.raises(InputError, match=re.escape(f"'{cell}")):
        read(text)


@pytest.mark.parametrize(
    ("title", "pattern"),
    [
        ("", "{c}"),
        ("Ann:\n", "{c}"),
        ("Roll;Result\n", "{f};{c}"),
        ('"Roll","Result"\n', '"{f}","{c}"'),
        ("Die,Result\n", "1,{c}"),
        ("Roll,Result,Roll,Result\n", "{f},{c},{f},{c}"),
    ],
)
def test_a_long_log_is_read_in_batches_to_its_end(read, monkeypatch, title, pattern):
    monkeypatch.setattr(delimited, "_HELD_LINES", 300)
    monkeypatch.setattr(delimited, "_BATCH_CHARACTERS", 100)
    log = random.Random(1).choices(range(1, 7), k=1000)
    assert read(title + rows(pattern, log)).dice[0].order == log * pattern.count("{c}")
    for slip in (0, 7):
        with refused("no-such-result", number=slip) as found:
            read(title + rows(pattern, [*log[:899], slip, *log[900:]]))
        assert found[0].line == 900 + bool(title)


def test_a_tally_is_never_cut_short(read, monkeypatch):
    monkeypatch.setattr(delimited, "_HELD_LINES", 300)
    with refused("tally-too-long"):
        read("face,count\n" + rows("{f},{c}") * 60)


@pytest.mark.parametrize("pattern", ["{c}\n", "{f},{c}\n", "{c} ", "{c},"])
def test_a_log_is_read_past_the_rows_that_settle_its_layout(read, pattern):
    log = random.Random(1).choices(range(1, 7), k=5000)
    text = "".join(pattern.format(f=f, c=c) for f, c in enumerate(log, 1))
    assert read(text).counts == tuple(map(log.count, range(1, 7)))


@pytest.mark.parametrize(
    ("text", "line", "code", "values"),
    [
        (CLEAN.replace("980", "98O"), 3, "not-a-count", {"text": "98O"}),
        (CLEAN.replace("980", "-980"), 3, "not-a-count", {"text": "-980"}),
        (CLEAN.replace("980", "98.5"), 3, "not-a-count", {"text": "98.5"}),
        (CLEAN.replace("980", "#REF!"), 3, "not-a-count", {"text": "#REF!"}),
        (CLEAN.replace("980", ""), 3, "count-missing", {"results": ["face 2"]}),
        (CLEAN.replace("2,980", ",980"), 3, "count-without-result", {}),
        (CLEAN.replace("2,980", "1,980"), 3, "repeated-result", {"first": 2, "second": 3}),
        (CLEAN.replace("6,12\n", ""), None, "count-missing", {"results": ["face 6"]}),
        (CLEAN + "7,1\n", 8, "no-such-result", {"number": 7, "size": 6}),
        (CLEAN + "0,1\n", 8, "no-such-result", {"number": 0}),
        (CLEAN + "Total,5000\n", 8, "wrong-total", {"rolls": 5733}),
        ("face,count\n" + rows("{f},"), 2, "no-counts", {}),
        ("Face,Chance,Results\n" + rows("{f},1/6,{c}"), None, "ambiguous-counts", {}),
        ("Throw,Number\n" + rows("{f},{c}", LOG[:6]), None, "ambiguous-columns", {}),
        ("Mon,3\nTue,1\nWed,2\nThu,6\nFri,2\nSat,4\n", None, "ambiguous-columns", {}),
        (rows("{f},{c},{c}"), None, "ambiguous-counts", {}),
        ("face;count\n" + rows("{f};2.000"), 2, "ambiguous-number", {"small": 2, "large": 2000}),
        (rows("{f};{c}", ["16.500"] * 5 + ["17.500"]), 1, "count-or-percentage", {}),
        ("face,share\n" + rows("{f},0.1234"), 2, "shares-do-not-add-up", {"total": 0.7404}),
        ("l\n" + rows("{c}", LOG) + "9\n", 20, "no-such-result", {"number": 9}),
        ("2O\n" + rows("{c}", LOG), 1, "not-a-result", {"text": "2O"}),
        ("1\n2\noops\n4\n", 3, "not-a-result", {"text": "oops"}),
        ("1\n0\n2\n", 2, "no-such-result", {"number": 0}),
        ("face\n1\n2\n3,4\n5\n5\n6\n", 4, "extra-rolls", {}),
        ('face,count\n1,"2\n2,3\n', 2, "open-quote", {}),
        ("face,count\n" + rows("{f},0"), None, "rolls-out-of-range", {"rolls": 0}),
        ("face,count\n" + rows("{f},9000000000"), None, "rolls-out-of-range", {"most": 10**10}),
        ("", None, "no-rolls", {}),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r" + bytes(range(256)), None, "not-text", {}),
        (b"\xd0\xcf\x11\xe0", None, "damaged-workbook", {}),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(read, text, line, code, values):
    with refused(code, **values) as found:
        read(text)
    assert found[0].line == line
    assert ("add-one" in codes(found[0].sequel)) == (values == {"number": 0})


@pytest.mark.parametrize(
    ("text", "counts", "code", "values"),
    [
        (rows("{f},{c}", first=0), COUNTS, "counts-from-zero", {}),
        (
            rows("{c}", [n - 1 for n in LOG * 5]),
            tuple(5 * n for n in LOG_COUNTS),
            "counts-from-zero",
            {},
        ),
        (
            "face,count\n1,2\n2,1\n4,1\n5,3\n6,1\n",
            (2, 1, 0, 1, 3, 1),
            "taken-as-zero",
            {"results": ["face 3"]},
        ),
        ("face\nNaN\n" + rows("{c}", LOG), LOG_COUNTS, "taken-for-title", {"line": 2}),
        (CLEAN + "Chi-squared,3.2\n", COUNTS, "taken-for-note", {"line": 8}),
        (rows("{c}", LOG) + "the end\n", LOG_COUNTS, "taken-for-note", {"line": 19}),
    ],
)
def test_a_guess_that_is_safe_is_still_said(read, text, counts, code, values):
    tally = read(text)
    assert tally.counts == counts
    assert tally.warnings[0].code == code and values.items() <= tally.warnings[0].values.items()


@pytest.mark.parametrize("pattern", ["{f},{c}", "{f}: {c}"])
def test_tally_marks_are_counted_unless_a_gate_is_in_doubt(read, pattern):
    marks = ["|", "|||", "卌", "卌 ||", "////", "IIIII II"]
    assert read(rows(pattern, marks)).counts == (1, 3, 5, 7, 4, 7)
    with refused("not-a-count", text="|||| ||"):
        read(rows(pattern, [*marks[:5], "|||| ||"]))


def test_shares_without_a_total_have_no_total(read):
    tally = read(rows("{f},{c}", [0.1, 0.2, 0.3, 0.15, 0.15, 0.1]))
    assert tally.total is None
    assert tally.counts == (100_000, 200_000, 300_000, 150_000, 150_000, 100_000)


def test_whole_tallies_one_under_another_add_up(read):
    assert read(CLEAN + CLEAN).counts == tuple(2 * count for count in COUNTS)


@pytest.mark.parametrize(
    "text",
    [
        "label,count\nSmall,3\nLose a Spin,1\nZoë,2\n'=1+1,1\n",
        "Fair day\n\nsmall;3\nLOSE  A SPIN;1\nZoe\u0308;2\n=1+1;1\nTotal;7\n",
        "Small: 3\nLose a Spin: 1\nZoë 2\n=1+1 1\n",
        "Small,Lose a Spin,Zoë,=1+1\n3,1,2,1\n",
        "result\nSmall\nZoë\nSmall\nLose a Spin\n=1+1\nZoë\nSmall\n",
        "Spin,Prize\n1,Small\n2,Zoë\n3,Small\n4,Lose a Spin\n5,=1+1\n6,Zoë\n7,Small\n",
        "1,Small\n2,Zoë\n3,Small\n4,Lose a Spin\n5,=1+1\n6,Zoë\n7,Small\n",
        "Small, Zoë, Small, Lose a Spin\n=1+1, Zoë, Small\n",
    ],
)
def test_spins_are_read_by_label(read, text):
    assert read(text, WHEEL).counts == (3, 1, 2, 1)


@pytest.mark.parametrize("label", ["#win", "---", "-", "$1,000", "Prize", "Kid's", "Max", "0"])
@pytest.mark.parametrize("pattern", ["{0}\nTea\n{0}\n", "label,count\n{0},2\nTea,1\n"])
def test_no_label_is_taken_for_punctuation_or_a_heading(read, label, pattern):
    wheel = Outcomes("sector", 2, [label, "Tea"])
    assert read(pattern.format(label.replace("'", "’")), wheel).counts == (2, 1)


def test_sectors_that_share_a_label_may_have_a_row_each(read):
    wheel = Outcomes("sector", 2, ["Tea", "Cake"])
    assert read("Sector,Label,Count\n1,Tea,3\n2,Cake,2\n3,Tea,4\n", wheel).counts == (7, 2)


def test_a_misspelt_label_gets_the_nearest(read):
    with refused("unknown-label", text="Smal", nearest="Small") as found:
        read("Smal\nZoë\nSmall\n", WHEEL)
    assert found[0].line == 1


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_from_the_one_sheet_that_holds_rolls(tmp_path):
    tally = [["Class 5"], [], ["Face", "Count"], *([f, float(c)] for f, c in enumerate(COUNTS, 1))]
    path = workbook(tmp_path / "a.xlsx", notes=[["Roll on felt"]], rolls=tally, empty=[])
    assert read_tally(path, DIE).counts == COUNTS
    with refused("several-sheets", names=["monday", "friday"]):
        read_tally(workbook(path, monday=tally, friday=tally), DIE)
    with refused("no-such-result", number=7) as found:
        read_tally(workbook(path, rolls=[*tally, [7, 1]]), DIE)
    assert found[0].line == 10


@pytest.mark.parametrize(
    ("module", "limit", "code"),
    [(reader, "LARGEST_FILE", "file-too-large"), (delimited, "MOST_LINES", "too-many-lines")],
)
def test_a_table_past_a_limit_is_refused(read, monkeypatch, module, limit, code):
    monkeypatch.setattr(module, limit, 1000)
    with refused(code):
        read("1\n" * 1001)


def test_no_cell_of_a_written_table_starts_a_formula():
    written = csv_bytes([["=1+1", "@x", "-2+3", -2, "a,b", "Zoë"]], ["a,=1\n=2"])
    assert written.decode("utf-8-sig") == "# a, =1 =2\n'=1+1,'@x,'-2+3,-2,\"a,b\",Zoë\n"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (TALLIES["beside a prediction"], "a tally, with counts in 'Actual'"),
        (TALLIES["no header"], "a tally, with counts in column 2"),
        (LOGS["numbered"], "a log, from 'Result'"),
        (LOGS["commas"], "a log, from every column"),
    ],
)
def test_the_reading_is_told(read, text, reading):
    assert read(text).reading == f"rolls.csv was read as {reading}."


def test_quotes_in_a_comment_open_no_cell_but_a_cell_may_run_over_lines(read):
    text = '# a,"b\nface,count,note\n1,1204,"on felt,\n\nthen wood"\n' + rows(
        "{f},{c}", COUNTS[1:], 2
    )
    assert read(text).counts == COUNTS
    with refused("no-such-result", number=7) as found:
        read(text + "7,1\n")
    assert found[0].line == 11


@pytest.mark.slow
def test_accents_are_doubted_only_among_labels(read):
    assert read(("Würfel\n" + CLEAN).encode("cp1252")).warnings == ()
    (warning,) = read("Zoë\nSmall\nZoë\n".encode("cp1252"), WHEEL).warnings
    assert warning.values["words"] == ["Zoë"] and warning.remedies[0].key == "encoding"
