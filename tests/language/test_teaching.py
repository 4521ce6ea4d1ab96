"""The dice, their lesson and the board, in other languages."""

import io
from itertools import pairwise

import pypdf
import pytest
import shapely

import fab
from fab.core.language import languages, use_language
from fab.export.paper.printout import Printout
from fab.products.board.spec import BoardSpec
from fab.teaching import handout_pdf
from fab.teaching.board.laser import SQUARE, board_parts
from fab.teaching.board.paper import board_pdf
from fab.teaching.comparison import Comparison
from fab.teaching.dice_config_keys import DiceKeys
from fab.teaching.handout import Copies
from fab.teaching.handout_pdf import add_handout
from fab.teaching.student_sheet import make_student_sheet
from fab.teaching.teacher_key import make_teacher_key
from made_up_language import CODE, english_in, texts_of_pdf

TRIO = ["1,1,6,6,8,8", "3,3,5,5,7,7", "2,2,4,4,9,9"]
GRIME = ["4,4,4,4,4,9", "2,2,2,7,7,7", "0,5,5,5,5,5", "3,3,3,3,8,8", "1,1,6,6,6,6"]
NO_CIRCLE = {"sum": 14, "puzzle": ["1,1,1,1,1,9", "1,1,1,3,4,4", "1,1,3,3,3,3"]}


@pytest.mark.parametrize(
    "config",
    [
        {"dice": TRIO},
        {"dice": GRIME, "times": 2},
        {"dice": ["2d6", "1d12", "3d20"]},
        {"dice": ["2,2", "2,2"]},
        {"sum": 6},
        {"sum": 15, "max-face": 8},
        NO_CIRCLE,
        {"find": 3, "ties": False},
        pytest.param({"sum": 21}, marks=pytest.mark.slow),
        pytest.param({"sum": 60}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_dice_have_no_english_left(made_up, config):
    assert made_up.english_left("dice", config) == []


@pytest.mark.parametrize("config", [{"chance": 0.55}, {"squares": 25, "dice": TRIO[:2]}], ids=str)
def test_the_board_has_no_english_left(made_up, config):
    assert made_up.english_left("board", config) == []


def handouts_pdf(keys, paper):
    lesson, printout = Comparison(DiceKeys(**keys)).lesson, Printout(paper, "1")
    add_handout(printout, make_student_sheet(lesson))
    add_handout(printout, make_teacher_key(lesson))
    return printout.pdf()


def test_the_paper_board_and_handouts_have_no_english_left(made_up):
    with use_language(CODE):
        for pdf in (board_pdf(17, 1, "A4"), handouts_pdf({"sum": 14}, "A4")):
            assert english_in(texts_of_pdf(pdf)) == []


@pytest.mark.slow
def test_the_projector_has_no_english_left_as_it_is_used(made_up, browser):
    page = browser.new_page()
    page.set_content(made_up.build("dice", {"dice": TRIO}).files["projector.html"].decode())
    texts = [page.inner_text("body")]
    for name in ("add-tally", "add-die", "roll-once", "roll-many", "roll-table", "show-exact"):
        page.click(f"#{name}")
        texts.append(page.inner_text("body"))
    for left, right in pairwise((0, 1, 2, 0)):
        page.select_option("#die-0", index=left)
        page.select_option("#die-1", index=right)
        page.click("#count")
    texts.append(page.inner_text("body"))
    assert page.inner_text("#circle") and not {"W", "T", "L"} & set(page.inner_text("#grid"))
    page.close()
    assert english_in(line for text in texts for line in text.splitlines()) == []


@pytest.mark.parametrize(
    "names", [("Rot", "GRÜN", "weiß"), ("rojo", "verde", "blanco"), ("rouge", "vert", "blanc")]
)
def test_a_die_gets_the_colour_that_it_is_named_for_in_any_language(names):
    def colours(names):
        players = Comparison(DiceKeys(dice=dict(zip(names, TRIO, strict=True)))).players
        return [player.colour for player in players]

    assert colours(names) == colours(("red", "green", "white"))


def test_german_notation_is_read_in_any_language():
    german, english = (
        fab.build("dice", {"dice": {"A": first, "B": second}}).files["report.json"]
        for first, second in (("2W6", "W12+1"), ("2d6", "d12+1"))
    )
    assert german == english


@pytest.mark.parametrize("language", ["de", "fr"])
def test_found_dice_are_read_back(language, tmp_path):
    found = fab.build("dice", {"find": 3, "language": language})
    (config := tmp_path / "found.yaml").write_bytes(found.files["found.yaml"])
    assert fab.build("dice", config).data["dice"] == found.data["dice"]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("squares", [3, 9, 51])
def test_the_boards_words_stay_on_their_squares(language, squares):
    spec = BoardSpec()
    with use_language(language):
        parts = board_parts(squares, spec)
    engraving = shapely.union_all([part.engrave for part in parts[:-1]])
    lines = [(index - squares / 2) * SQUARE for index in range(squares + 1)]
    borders = shapely.MultiLineString([[(x, -50), (x, 50)] for x in lines])
    assert engraving.distance(borders) > 2


# The sum's page of marks is the longest key, and ten long names make the widest tables.
LESSONS = [
    {"sum": 15, "max_face": 9},
    {"dice": {f"Grandmother’s die {n}": f"{n},{n},{n},6,{12 - n},{20 - n}" for n in range(10)}},
]


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("keys", LESSONS, ids=["sum", "named"])
def test_the_lessons_pages_print_on_as_many_sheets_in_every_language(browser, language, keys):
    with use_language(language):
        files = Comparison(DiceKeys(**keys), squares=9).lesson_files
    counts = {"student-sheet": 2, "teacher-key": 1 + ("sum" in keys), "lesson-plan": 1}
    page = browser.new_page()
    for name, count in counts.items():
        page.set_content(files[f"{name}.html"].decode())
        for paper in ("A4", "Letter"):
            printed = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert len(printed) == count, (name, paper)
        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
    page.close()


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("keys", LESSONS, ids=["sum", "named"])
def test_the_handouts_end_above_the_foot_of_a_pdfs_page(monkeypatch, language, keys):
    draw = handout_pdf._draw_block

    def draw_and_check(printout, block, top):
        if isinstance(block, Copies):
            assert top / block.rows > block.picture.size + 8
        below = draw(printout, block, top)
        assert below >= 0
        return below

    monkeypatch.setattr(handout_pdf, "_draw_block", draw_and_check)
    with use_language(language):
        for paper in ("A4", "Letter"):
            handouts_pdf(keys, paper)
