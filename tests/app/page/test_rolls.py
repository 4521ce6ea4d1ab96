"""Rolls that need a question, or name their own formulas, in the app's check."""

import json

import pytest

pytestmark = pytest.mark.slow


def test_a_question_is_answered_by_clicking(user, samples):
    user.visit("fair-rolls")
    user.fill("Sides", "20")
    user.fill(
        "Type or paste: Rolls or spins", (samples / "inputs/check-numbered-20.csv").read_text()
    )
    answer = user.page.get_by_role("button", name="A log")
    answer.wait_for()
    answer.click()
    assert user.download()[1]["rolls"] == 20


def test_a_log_of_formulas_needs_no_sides(user, samples):
    user.visit("fair-rolls")
    user.pick("Formulas in my log")
    user.fill("Type or paste: Rolls or spins", (samples / "inputs/check-formulas.csv").read_text())
    report = user.download()[1]
    assert [die["rolls"] for die in report["dice"]] == [200, 200, 200]
    assert "sides" not in user.config


TYPED = "Type or paste: Rolls or spins"
NUMBERED = "".join(f"{n},{roll}\n" for n, roll in enumerate([3, 5, 2, 4, 1, 5], 1))


def answered(user):
    user.visit("fair-rolls")
    user.fill(TYPED, NUMBERED)
    user.page.get_by_role("button", name="A log").click()
    user.settled()


def test_an_answer_outlasts_more_rolls_but_not_another_table(user):
    answered(user)
    user.fill(TYPED, NUMBERED + "7,2\n")
    assert user.config["layout"] == "log"
    user.fill(TYPED, "face,count\n1,4\n2,4\n3,6\n4,5\n5,6\n6,")
    user.page.keyboard.type("5")
    assert not {"layout", "columns"} & set(user.config)
    user.unfold("About the file")
    assert user.field("Columns to read").input_value() == ""
    assert user.download()[1]["rolls"] == 30


def test_an_answer_goes_with_its_file_and_comes_back_with_undo(user, samples):
    answered(user)
    user.field("Or choose a file").set_input_files(samples / "inputs/check-by-player.txt")
    user.page.get_by_text("check-by-player.txt", exact=True).wait_for()
    assert user.download()[1]["rolls"] == 60
    user.page.locator("#undo").click()
    assert user.config["layout"] == "log"


def test_a_printed_dies_report_keeps_its_answer_for_the_file_that_it_names(user, tmp_path):
    settings = {"sides": 7, "rolls": ["a.csv"], "layout": "log", "columns": ["Ann", "2"]}
    report = {"format": 2, "files": [], "product": "fairdie", "settings": settings}
    (tmp_path / "report.json").write_text(json.dumps(report))
    user.visit("any-die")
    user.open(tmp_path / "report.json")
    user.settled("problems")
    for name, is_kept in (("a.csv", True), ("b.csv", False)):
        (tmp_path / name).write_text("no rolls")
        user.field("Rolls: file 1").set_input_files(tmp_path / name)
        user.form.get_by_text(name, exact=True).wait_for(state="attached")
        assert ("layout" in user.config, "columns" in user.config) == (is_kept, is_kept)
