"""The printed board, as pypdf reads it back."""

import io

import pypdf
import pytest

from fab.export.paper.sizes import printable
from fab.teaching.board.paper import SQUARE, board_lengths, board_pdf


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("squares", "copies", "count"), [(9, 4, 2), (3, 1, 1), (21, 2, 2)])
def test_every_board_has_a_start_two_goals_and_its_rules(paper, squares, copies, count):
    pages = pypdf.PdfReader(io.BytesIO(board_pdf(squares, copies, paper))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert len(pages) == count
    assert text.count("WINS") == 2 * copies == 2 * text.count("roll again")
    assert text.count("Glue under") == copies * (squares // 9 if squares > 9 else 0)


@pytest.mark.parametrize("squares", range(3, 52, 2))
def test_the_lengths_hold_every_square_once_and_fit_the_page(squares):
    lengths = board_lengths(squares)
    steps = [step for length in lengths for step in length]
    assert steps == list(range(-(squares // 2), squares // 2 + 1))
    longest = max(map(len, lengths)) + (len(lengths) > 1)
    assert longest * SQUARE <= printable("Letter", landscape=True)[0]
