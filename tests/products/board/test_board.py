"""`fab board`: its odds against known answers and a Markov chain, and its lengths reassembled."""

import itertools

import numpy as np
import pytest
import shapely
import svgelements
from shapely import affinity

from fab.products.board.spec import BoardSpec
from fab.teaching.board.laser import board_parts


@pytest.mark.parametrize(
    ("chance", "rolls", "win"),
    [("1/2", 16, 0.5), ("0.55", 15.24, 0.69), ("70%", 9.35, 0.97), ("0", 4, 0), ("1", 4, 1)],
)
def test_known_odds(fab, chance, rolls, win):
    report = fab("board", "--chance", chance).report
    assert (report["expected_rolls"], report["win"]) == pytest.approx((rolls, win), abs=0.005)


def test_two_dice_agree_with_a_markov_chain(fab):
    first, second = (-1, 1, 3, 3, 3, 3), (1, 2, 2, 5)
    report = fab("board", "--squares", 7, "-1,1,3,3,3,3", "1,2,2,5").report
    signs = np.sign(np.subtract.outer(first, second))
    win, tie, loss = ((signs == sign).mean() for sign in (1, 0, -1))
    stay = np.eye(5) * (1 - tie) - win * np.eye(5, k=1) - loss * np.eye(5, k=-1)
    visits = np.linalg.inv(stay)[2]
    assert report["win"] == pytest.approx(visits[-1] * win)
    assert report["expected_rolls_with_ties"] == pytest.approx(visits.sum())
    assert report["expected_rolls"] == pytest.approx(visits.sum() * (1 - tie))
    assert (report["tie"], report["chance"]) == ("1/24", "12/23")


def test_the_sheet_holds_a_strip_and_a_token(fab):
    run = fab("board", "--squares", 11, "--kerf", 0)
    svg = svgelements.SVG.parse(str(run.folder / "sheet-01.svg"), reify=False)
    shapes = list(svg.elements(lambda element: isinstance(element, svgelements.Shape)))
    cuts = [shape.bbox(transformed=False) for shape in shapes if shape.stroke.hex == "#ff0000"]
    sizes = sorted(sorted((right - left, bottom - top)) for left, top, right, bottom in cuts)
    assert np.array(sizes) == pytest.approx(np.array([[32, 32], [40, 11 * 32 + 4]]), abs=0.02)


@pytest.mark.parametrize("squares", [3, 9, 11, 25, 51])
@pytest.mark.parametrize("bed", ["100x100", "200x300", "495x279"])
def test_lengths_fit_the_bed_and_lock_into_the_whole_strip(squares, bed):
    spec = BoardSpec.model_validate({"bed": bed})
    lengths = [part.shape for part in board_parts(squares, spec)[:-1]]
    whole, _ = board_parts(squares, BoardSpec.model_validate({"bed": "2000x100"}))
    assert len(whole.score.geoms) == squares - 1
    assert shapely.union_all(lengths).symmetric_difference(whole.shape).area < 1e-6
    assert all(s.bounds[2] - s.bounds[0] <= max(spec.largest_part) for s in lengths)
    for left, right in itertools.pairwise(lengths):
        gripped = left.intersection(right)
        assert gripped.area > 0 and gripped.buffer(-spec.material.press_fit / 2).is_empty
        assert left.intersection(affinity.translate(right, 1)).area > 2


def test_the_usual_board_is_one_piece_on_a_k40_and_the_longest_can_be_cut(fab):
    (sheet,) = fab("board", "--machine", "k40").report["sheets"]
    assert sheet["parts"] == {"board": 1, "token": 1}
    sheets = fab("board", "--machine", "k40", "--squares", 51).report["sheets"]
    assert sum(sum(sheet["parts"].values()) for sheet in sheets) == 7 + 1


def test_a_kits_config_serves(fab):
    report = fab("board", config="sum: 15\nstudents: 4\nsquares: 5").report
    assert report["expected_rolls"] == 4


@pytest.mark.parametrize(
    ("arguments", "code", "values"),
    [
        (["--squares", 53], "bad-number", {"low": 3, "high": 51}),
        (["--chance", 55], "bad-number", {"low": 0, "high": 1}),
        (["1,2"], "not-two-dice", {"count": 1}),
        (["3,3", "3,3"], "always-a-tie", {}),
        (["1,2", "1,3", "--chance", 0.5], "chance-with-dice", {}),
    ],
)
def test_refusals(fab, arguments, code, values):
    assert values.items() <= fab("board", *arguments).refused(code).values.items()


def test_an_even_board_is_offered_its_odd_neighbours(fab):
    problem = fab("board", "--squares", 8).refused("even-squares")
    assert [remedy.value for remedy in problem.remedies] == ["7", "9"]
