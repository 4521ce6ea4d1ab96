"""The `odds` key: notation and weights, against known chances."""

from fractions import Fraction as F
from typing import Annotated

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fab.inputs.config.loading import load
from fab.inputs.config.python_values import to_config
from fab.inputs.config.spec import Spec, key
from fab.probability.dice.odds import DieOdds, chances_by_label, odds_value, read_odds
from problems import refused


class Asked(Spec):
    odds: Annotated[DieOdds | None, odds_value] = key(None, "Odds", "Each side's chance.")


def loaded(value):
    return load(Asked, to_config({"odds": value}))[0]


@pytest.mark.parametrize(
    ("value", "ways", "first"),
    [
        ("2d6", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 2),
        (["2D6"], [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 2),
        ("4dF", [1, 4, 10, 16, 19, 16, 10, 4, 1], -4),
        ("4d6kh3", [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21], 3),
        ("d4+2", [1, 1, 1, 1], 3),
        ("1,1,2,4", [1, 1, 2, 4], 1),
        ("1, 1, 2, 4,", [1, 1, 2, 4], 1),
        ([1, 1, 2, 4], [1, 1, 2, 4], 1),
        ("3:1", [3, 1], 1),
        ("0.1,0.2,0.7", [1, 2, 7], 1),
        ("0,5; 1,5", [1, 3], 1),
        (["0,5", "1/3"], [3, 2], 1),
        ("1/2,1/3,1/6", [3, 2, 1], 1),
        ("12.5%, 37.5 %, 50%", [1, 3, 4], 1),
        ("10%,1,2", [1, 3, 6], 1),
    ],
)
def test_odds_are_exact_and_read_back(value, ways, first):
    spec = loaded(value)
    assert spec.odds.chances == tuple(F(n, sum(ways)) for n in ways)
    assert spec.odds.labels == tuple(str(first + n) for n in range(len(ways)))
    assert loaded(yaml.safe_load(spec.as_yaml())["odds"]) == spec


@given(st.lists(st.fractions(F(1, 1000), 5000, max_denominator=1000), min_size=2, max_size=8))
def test_any_weights_read_back(weights):
    odds = read_odds(",".join(map(str, weights)))
    assert odds.chances == tuple(weight / sum(weights) for weight in weights)
    assert read_odds(odds.text) == odds


@pytest.mark.parametrize(
    ("value", "code", "values"),
    [
        ("6", "not-odds", {"text": "6"}),
        ("fair", "not-odds", {}),
        ([], "not-odds", {}),
        ("3d1", "one-total", {}),
        ("2d6!", "bad-notation", {}),
        ("0,5,0,5", "zero-weight", {"position": 1}),
        ("1,5, 2,5", "ambiguous-comma", {}),
        ("1,-2", "bad-number", {"position": 2, "text": "-2"}),
        ("1,,2", "bad-number", {"position": 2}),
        ([1, None], "bad-number", {"position": 2}),
        ("2; 1,500", "ambiguous-number", {"position": 2}),
        ([1, [2]], "expected-plain-list", {}),
        ("33%,33%,33%", "percentages-not-100", {"total": "99"}),
        ("60%,40%,1", "percentages-leave-nothing", {}),
        pytest.param("1," * 2001, "list-too-long", {"most": 2000}, id="long"),
    ],
)
def test_what_does_not_fit_is_explained(value, code, values):
    with refused(code, **values):
        loaded(value)


def test_repeated_labels_are_one_result():
    assert chances_by_label("++--00") == {"+": F(1, 3), "-": F(1, 3), "0": F(1, 3)}
    merged = chances_by_label(["miss", "hit", "miss"], read_odds("1,2,4"))
    assert list(merged.items()) == [("miss", F(5, 7)), ("hit", F(2, 7))]
    assert chances_by_label((), read_odds("2d2")) == {"2": F(1, 4), "3": F(1, 2), "4": F(1, 4)}


def test_labels_must_fit():
    with refused("wrong-label-count", sides=11, count=2):
        chances_by_label("ab", read_odds("2d6"))
    for labels in ("aa", ""):
        with refused("too-few-labels"):
            chances_by_label(labels)
