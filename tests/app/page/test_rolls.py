"""Rolls that need a question, or name their own formulas, in the app's check."""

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
