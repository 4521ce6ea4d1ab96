"""`fab dice` and `fab board` with notation, and with several of each die."""

from collections import Counter
from fractions import Fraction as F
from itertools import pairwise, product

import pytest
from lxml import html

from fab.probability.dice.notation import read_notation
from fab.products import PRODUCTS
from fab.teaching.contest_pictures import Player, draw_grid, tree_branches


def brute(first, second, times):
    mine, theirs = ([sum(roll) for roll in product(die, repeat=times)] for die in (first, second))
    found = Counter((a > b) - (a < b) for a in mine for b in theirs)
    return [F(found[sign], found.total()) for sign in (1, 0, -1)]


def test_two_d6_against_a_d12(fab):
    run = fab("dice", "2d6", "1d12")
    (pair,) = run.report["pairs"]
    assert [pair[key] for key in ("win", "tie", "loss")] == ["1/2", "1/12", "5/12"]
    assert run.report["names"] == ["2d6", "1d12"]
    assert run.report["dice"] == [list(range(2, 13)), list(range(1, 13))]
    assert run.report["weights"] == [[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], [1] * 12]
    assert run.report["unbeaten"] == run.report["dice"][:1]


def test_the_pictures_of_a_sum_are_weighted():
    first, second = Player("a", read_notation("2d6"), "#ff0000"), Player("b", (4, 9), "#0000ff")
    branches = tree_branches(first.faces, second.faces)
    won = sum(
        branch.chance * child.chance
        for branch in branches
        for child in branch.children
        if child.sign > 0
    )
    cells = html.fromstring(str(draw_grid(first, second))).xpath("//rect")
    areas = [
        (F(c.get("width")) * F(c.get("height")), c.get("fill") == first.pale_colour) for c in cells
    ]
    shaded = sum(area for area, wins in areas if wins) / sum(area for area, _ in areas)
    assert won == F(30 + 6, 72)
    assert float(shaded) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.slow
def test_two_of_grimes_dice_reverse_the_cycle_by_length_of_name(fab, root):
    run = fab("dice", root / "configs/grime.yaml", "--times", 2)
    dice, names = run.report["dice"], run.report["names"]
    for pair in run.report["pairs"]:
        chances = [F(pair[key]) for key in ("win", "tie", "loss")]
        assert chances == brute(dice[pair["a"]], dice[pair["b"]], 2)

    def links(order, times):
        ring = [dice[names.index(name)] for name in (*order, order[0])]
        return [brute(a, b, times)[0] > F(1, 2) for a, b in pairwise(ring)]

    by_length, by_letter = sorted(names, key=len), sorted(names)
    assert links(by_length, 1) == links(by_letter, 1) == [True] * 5
    assert (sum(links(by_length, 2)), sum(links(by_letter, 2))) == (0, 4)
    assert len(run.report["reversed_pairs"]) == 6
    assert len(run.report["reversed_cycles"][-1]) == 5
    for cycle in run.report["reversed_cycles"]:
        order = [names[die] for die in cycle]
        assert all(links(order, 2)) and all(links(order[::-1], 1))
    said = "reverses: one of each gives red > blue > olive > yellow > magenta > red"
    assert said in run.stdout
    assert said in html.parse(run.folder / "report.html").getroot().text_content()


def test_times_applies_to_the_default_trio(fab):
    run = fab("dice", "--times", 2)
    assert (run.report["names"], run.report["times"]) == (["red", "blue", "green"], 2)
    assert F(run.report["pairs"][0]["win"]) == brute(*run.report["dice"][:2], 2)[0]
    assert "No cycle reverses" in run.stdout


@pytest.mark.slow
def test_a_hundred_dice_are_exact_in_the_data_and_short_on_the_page(fab):
    run = fab("dice", "100d6", "100d6")
    (pair,) = run.report["pairs"]
    assert F(pair["win"]) == F(pair["loss"]) == (1 - F(pair["tie"])) / 2
    assert F(pair["tie"]) == F(sum(n * n for n in run.report["weights"][0]), 6**200)
    words = html.parse(run.folder / "report.html").getroot().itertext()
    assert max(len(word) for text in (*words, run.stdout) for word in text.split()[:40]) < 100


@pytest.mark.parametrize(
    "dice", ["[2d6 + 1, D4]", "{a: 2d6+1, b: [d4]}", "\n- a=2d6+1\n- {name: b, faces: 1d4}"]
)
def test_notation_in_a_config_reads_back_from_its_yaml(dice, tmp_path):
    (config := tmp_path / "dice.yaml").write_text(f"dice: {dice}\ntimes: 2")
    spec, _ = PRODUCTS["dice"].read(config)
    assert list(spec.dice.values()) == [read_notation("2d6+1"), (1, 2, 3, 4)]
    config.write_text(spec.as_yaml())
    assert PRODUCTS["dice"].read(config)[0] == spec


def test_a_config_may_be_called_like_a_die(fab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("d6", "d20.yaml", "dfile"):
        (tmp_path / name).write_text("sum: 8")
        assert fab("dice", name).report["dice_count"] == 2
    assert fab("dice", "d8", "d6").report["names"] == ["d8", "d6"]


def test_the_board_and_the_kit_take_notation(fab):
    report = fab("board", "2d6", "d12").report
    assert (report["chance"], report["tie"]) == ("6/11", "1/12")
    assert PRODUCTS["plates"].read({"dice": ["d3+1"]})[0].plates == {2: 2, 3: 2, 4: 2}
    fab("plates", config="dice: [2d6]").refused("not-a-single-die")


@pytest.mark.parametrize(
    ("arguments", "code", "values"),
    [
        (["2d", "d6"], "bad-notation", {}),
        (["d6!", "d6"], "bad-notation", {}),
        (["2d6+", "d6"], "bad-notation", {"text": "+"}),
        (["2d6,1d12"], "several-rolls", {}),
        (["0d6", "d6"], "no-dice-rolled", {}),
        (["d0", "d6"], "bad-side-count", {"most": 1000}),
        (["2d6kh3", "d6"], "bad-keep-count", {"count": 2}),
        (["2d6dl2", "d6"], "bad-keep-count", {"count": 2}),
        (["d6+5000", "d6"], "modifier-too-large", {"most": 999}),
        (["999999999d6", "d6"], "too-many-dice-rolled", {"most": 100}),
        (["100d100", "d6"], "too-many-totals", {"most": 2000}),
        (["50d20kh3", "d6"], "dice-pool-too-large", {"most": 500}),
        (["60d6", "d6", "--times", 2], "too-many-dice-rolled", {"count": 120}),
        (["20d100"] * 6, "too-many-totals", {"most": 10_000}),
        (["--sum", 30, "--times", 2], "too-many-dice", {"most": 200}),
        (["--find", 3, "--times", 2], "search-with-times", {}),
        (["--times", 0], "bad-number", {"low": 1, "high": 100}),
    ],
)
def test_refusals(fab, arguments, code, values):
    assert values.items() <= fab("dice", *arguments).refused(code).values.items()
