"""Typed logs, forms' responses and logs of formulas, from the file to the verdict."""

import csv
import shutil
from collections import Counter
from itertools import product

import pytest
from scipy import stats

import fab as api


def test_labelled_lines_keep_their_first_roll(fab, samples):
    path = samples / "inputs/check-by-player.txt"
    report = fab("check", path, "--sides", 6).report
    assert (report["rolls"], report["counts"]) == (
        60,
        Counter(filter(str.isdigit, path.read_text())),
    )


def test_a_forms_period_is_no_die(fab, samples):
    run = fab("check", samples / "inputs/check-form.csv", "--sides", 6)
    assert run.report["rolls"] == 120 and "dice" not in run.report and "'Period'" in run.stdout


def test_a_log_as_long_as_the_die_has_sides_is_asked_about(fab, samples, tmp_path):
    path = samples / "inputs/check-numbered-20.csv"
    question = fab("check", path, "--sides", 20).refused("ambiguous-columns").question
    rolls = []
    for answer in question.answers:
        settings = {setting.key: setting.value for setting in answer.settings}
        result = api.build("check", {"tally": path, "sides": 20, **settings})
        result.save(tmp_path / "saved")
        shutil.copy(path, tmp_path / "saved")
        assert (
            api.build("check", tmp_path / "saved/report.json").data["counts"]
            == result.data["counts"]
        )
        rolls.append(result.data["rolls"])
    assert rolls == [sum(int(line.split(",")[1]) for line in path.read_text().split()), 20]
    assert fab("check", path, "--sides", 20, "--layout", "log").report["rolls"] == 20


@pytest.mark.parametrize("options", [(), ("--sides", 6)])
def test_each_formula_is_tested_against_its_own_odds(fab, samples, options):
    path = samples / "inputs/check-formulas.csv"
    report, seen = (
        fab("check", path, *options).report,
        Counter(map(tuple, csv.reader(path.read_text().split()))),
    )
    ways = {"1d6": [1] * 6, "1d20": [1] * 20, "2d20kh": [2 * n - 1 for n in range(1, 21)]}
    assert (report["rolls"], report["verdict"]) == (600, "passed")
    assert {die["name"]: die["rolls"] for die in report["dice"]} == dict.fromkeys(ways, 200)
    for die in report["dice"]:
        own = ways[die["name"]]
        counts = [seen[die["name"], str(n + 1)] for n in range(len(own))]
        expected = [200 * n / sum(own) for n in own]
        assert list(die["counts"].values()) == counts
        # The rarest results of 2d20kh are too few for the curve, so its p is simulated.
        assert die["p_value"] == pytest.approx(stats.chisquare(counts, expected).pvalue, abs=0.03)


def test_a_d66_has_36_results(fab, samples):
    report = fab("check", samples / "inputs/check-d66.csv", "--odds", "d66").report
    assert list(report["counts"]) == ["".join(pair) for pair in product("123456", repeat=2)]
    assert (report["rolls"], report["verdict"]) == (720, "passed")


@pytest.mark.parametrize(
    "text",
    [
        "1d20+5 = 25\n3W6: 10\nd20 + 5 = 6\n3d6: 10\n",
        "@Ann: 1d20 (20) + 5 = 25\n@Bo: 3d6 (3 3 4) = 10\n@Ann: 1d20 (1) + 5 = 6\n3d6 = 10\n",
        'Player,Roll,Dice,Modifier,Total\nAnn,/r 1d20 + 5[STR],20,5,25\nBo,3d6,"3, 3, 4",0,10\n'
        'Ann,[[1d20cs>19+5]],1,5,6\nBo,3D6,"1, 3, 6",0,10\n',
        "Formula,Result,Count\n1d20+5,25,1\n1d20+5,6,1\n3d6,10,2\n",
    ],
)
def test_formulas_are_known_however_they_are_spelt(text):
    dice = api.build("check", {"tally": ("log.csv", text.encode())}).data["dice"]
    seen = [{result: n for result, n in die["counts"].items() if n} for die in dice]
    assert seen == [{"6": 1, "25": 1}, {"10": 2}]


def test_a_loaded_formula_fails_and_an_exploding_one_is_counted_out(fab, tmp_path):
    (path := tmp_path / "log.csv").write_text("d4,1\nd4,2\nd4,3\nd4,4\nd6,6\n1d6!,9\n" * 30)
    run = fab("check", path)
    assert [die["verdict"] for die in run.report["dice"]][1] == run.report["verdict"] == "failed"
    assert (run.codes, run.problems[0].values["count"]) == (["formulas-left-out"], 30)
