"""Labels that say what they do."""

import pytest

import fab as library


def built(*sectors, **keys):
    return library.build("wheel", {"card": True, "sectors": list(sectors), **keys})


@pytest.mark.parametrize(
    ("label", "tea"),
    [
        # Three turns, on a wheel that is half Tea.
        ("Spin Again", "7/8"),
        ("  SPIN   again! ", "7/8"),
        ("no\nprize", "7/8"),
        ("No Luck 🙁", "7/8"),
        ("lose a spin", "3/4"),
        ("Lose a Turn!!", "3/4"),
        ("Free-Spin", "1"),
    ],
)
def test_a_label_does_what_it_says(label, tea):
    data = built("Tea", label, game={"turns": 3}).data
    assert data["odds"]["prizes"] == {"Tea": tea}
    assert list(data["bring"]) == ["Tea"]


@pytest.mark.parametrize(
    "sectors",
    [
        [{"label": "Free Spin", "effect": "prize"}],
        [{"label": "Free Spin", "price": 0}],
        ["Free Spin", {"label": "Free Spin", "price": 2}],
        ["Free Spin", {"label": "Free Spin", "effect": "prize"}],
        ["Free Spin Class"],
    ],
)
def test_a_prize_may_have_such_a_label(sectors):
    odds = built("Tea", *sectors).data["odds"]
    assert (len(odds["prizes"]), odds["none"]) == (2, "0")


def test_an_effect_wins_over_the_label():
    odds = built("Tea", {"label": "Spin Again", "effect": "free-spin"}).data["odds"]
    assert odds["prizes"] == {"Tea": "1"}


def test_with_stock_only_what_has_one_is_a_prize():
    data = built({"label": "Free Spin", "stock": 40}, "No Prize", game={"players": 200}).data
    assert list(data["bring"]) == ["Free Spin"]
    assert {sector["label"] for sector in data["sectors"]} == {"Free Spin", "No Prize"}


def test_a_list_of_names_follows_the_same_rule():
    names = ("class.csv", b"Ada\nBen\nfree spin\n")
    odds = library.build("wheel", {"card": True, "names": names}).data["odds"]
    assert odds["prizes"] == {"Ada": "1/2", "Ben": "1/2"}


def test_a_wheel_may_have_no_prize_but_must_end(fab):
    assert built("No Prize", "Spin Again").data["odds"]["none"] == "1"
    assert fab("wheel", config="sectors: [Free Spin, free spin]").refused("endless-game")
