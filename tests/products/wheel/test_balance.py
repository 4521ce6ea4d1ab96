"""What the report says of a heavy side, and whether its balance test keeps its promise."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fab.products.wheel.game.balance import BalanceReport, Rotor, choose_test
from fab.products.wheel.game.peg_spacing import PegCircle, peg_places
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.game.spec import GameSpec
from fab.render.page import _environment

ROTOR = Rotor(600, 0.016, 228.6, (), upright=True, finest_trim=0.2, flapper=0.01)
SECTORS = ["<Tiny>", {"label": "Miss", "count": 9, "effect": "nothing"}]


def balance(sectors=SECTORS, order="spread", **rotor):
    spec = GameSpec(sectors=sectors, order=order)
    pegs = [float(360 * place) for place in peg_places(spec, PegCircle(60, 5, round))]
    return BalanceReport(GameReport(spec), replace(ROTOR, pegs=pegs, **rotor))


def page(found):
    macros = _environment("en").get_template("products/wheel/game/balance.html").module
    return macros.effects(found) + macros.test(found)


def test_one_gram_on_the_18_inch_wheel():
    found = balance()
    assert found.data["balance"]["one_gram"]["<Tiny>"] == pytest.approx(
        {"least": 0.078, "most": 0.122}, abs=0.0005
    )
    assert "<Tiny> by 7% to 22% of itself" in found.summary[0]
    assert "`order: opposite` or `mount: flat`" in found.summary[1]
    assert "&lt;Tiny&gt; is sensitive" in page(found)
    assert "<Tiny>" not in page(found)
    assert found.error_when_passed <= 0.1
    assert found.warnings == []


@pytest.mark.parametrize("change", [{"order": "opposite"}, {"upright": False}])
def test_opposite_sectors_and_a_flat_wheel_have_no_bias(change):
    found = balance(**change)
    assert found.data["balance"]["one_gram"]["<Tiny>"] == {"least": 0.1, "most": 0.1}
    assert "sensitive" not in page(found)
    assert "mount: flat" not in " ".join(found.summary)
    assert "Pass mark" in page(found)
    assert found.warnings == []


def test_a_wheel_that_the_test_is_too_coarse_for_gets_a_warning():
    (warning,) = balance(["Tea", "Cake", "Jam"], radius=750, inertia=2).warnings
    assert warning.code == "hard-to-balance"
    assert [remedy.value for remedy in warning.remedies] == ["opposite", "flat"]


@pytest.mark.parametrize("upright", [True, False])
def test_uneven_pegs_are_owned_up_to(upright):
    sectors = [{"label": "a", "weight": "4.7%"}, "b"]
    assert "not evenly spaced" in page(balance(sectors, upright=upright))
    assert "not evenly spaced" not in page(balance(upright=upright))


@pytest.mark.parametrize(("sectors", "toothpicks"), [("ab", True), ("abc", False)])
def test_two_pegs_are_too_few_to_hang_strips_on(sectors, toothpicks):
    assert ("toothpicks" in page(balance(list(sectors)))) == toothpicks


@pytest.mark.parametrize("radius", [60, 150, 228.6, 305])
def test_the_pass_mark_is_no_finer_than_half_of_what_starts_the_bearings(radius):
    starting = 0.002 / (9.81e-3 * radius / 1000)
    assert starting / 2 <= balance(radius=radius).data["balance"]["pass_mark"] < starting + 0.7


@given(st.floats(0.2, 1), st.floats(1.5, 3), st.integers(3, 40))
def test_a_wheel_over_the_pass_mark_fails_the_test(allowed, drag, pegs):
    test = choose_test(allowed, drag, pegs)
    step = math.tau * test.pegs_apart / pegs

    def count(grams, heavy, hanger):
        """Strips until the wheel turns. Angles are clockwise from the top."""
        strip = test.strip_grams * math.sin(hanger)
        torques = (abs(grams * math.sin(heavy) + strips * strip) for strips in range(99))
        return next(strips for strips, torque in enumerate(torques) if torque > drag)

    def passes(grams, heavy):
        return all(
            abs(count(grams, at, step) - count(grams, at, -step)) <= test.strips
            for at in (heavy, heavy - step)
        )

    for heavy in map(math.radians, range(0, 360, 10)):
        assert passes(0.02, heavy)
        assert not passes(1.001 * test.grams, heavy)


def test_a_prize_in_two_stages_is_off_at_both():
    spec = GameSpec(sectors=[{"label": "Teddy", "stock": 5}], game={"players": 200})
    pegs = [360 * index / spec.peg_count for index in range(spec.peg_count)]
    found = BalanceReport(GameReport(spec), replace(ROTOR, pegs=pegs))
    found = replace(found, rotor=replace(found.rotor, flapper=found.friction[0].flapper))
    exact = float(found.game.prizes["Teddy"])
    gained = found.data["balance"]["one_gram"]["Teddy"]["most"] ** 2 / exact - 1
    assert f"to {gained:.0%} of itself" in found.summary[0]
    assert f"winning it can move by {gained:.0%}" in page(found)
    assert gained * found.test.grams == pytest.approx(found.error_when_passed, rel=0.1)
