"""A class list in any layout gives the right wheel or a question, and never another wheel."""

import pytest

from class_list_layouts import ordinary, outcome, tricky

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("write", "most_asked"), [(ordinary, 0.05), (tricky, 1)])
def test_a_list_is_read_rightly_or_some_answer_makes_it_so(write, most_asked):
    outcomes = {seed: outcome(write, seed) for seed in range(200)}
    assert {seed: how for seed, how in outcomes.items() if how not in ("right", "asked")} == {}
    assert list(outcomes.values()).count("asked") < most_asked * len(outcomes)
