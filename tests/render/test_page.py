from fractions import Fraction
from xml.etree import ElementTree

import pytest
import shapely
import svgelements

from fab.core.language import use_language
from fab.geometry.flat import as_circle, circle, rectangle
from fab.render.charts import Axis, Series, chart
from fab.render.figure import Drawing, path_data
from fab.render.page import p_value, percent

NASTY = '</svg><b>&"'


def test_rounding_never_makes_a_chance_look_certain_or_impossible():
    chances = (0, Fraction(1, 10**9), Fraction(423, 1000), 1 - Fraction(1, 10**9), 1)
    assert list(map(percent, chances)) == ["0.0%", "<0.1%", "42.3%", ">99.9%", "100.0%"]


@pytest.mark.parametrize(
    ("p", "shown"),
    [
        (0.0, "p < 0.001"),
        (3.05e-05, "p < 0.001"),
        (0.001, "p = 0.001"),
        (0.0068, "p = 0.007"),
        (0.04999, "p = 0.049"),
        (0.05, "p = 0.05"),
        (0.235, "p = 0.24"),
        (1.0, "p > 0.99"),
    ],
)
def test_a_p_value_is_never_zero_nor_has_an_exponent_nor_crosses_the_line(p, shown):
    assert p_value(p) == shown


def test_text_stays_text_in_drawings_and_charts():
    drawing = Drawing()
    drawing.text(NASTY, (0, 0), 5)
    plotted = chart([Series([0], [1], NASTY, "bars")], Axis(names=[NASTY]), Axis(NASTY), NASTY)
    for picture, times in ((drawing.svg(NASTY), 1), (plotted, 3)):
        root = ElementTree.fromstring(picture)
        assert [text.text for text in root.iter("text")].count(NASTY) == times
        assert root.get("aria-label") == NASTY


def test_a_chart_has_the_numbers_of_its_language():
    with use_language("de"):
        drawn = chart([Series([0, 4000], [0, 0.02])], Axis(), Axis(percent=True), "")
    assert {"1.000", "0,5\u00a0%"} <= {t.text for t in ElementTree.fromstring(drawn).iter("text")}


def test_only_a_title_that_would_be_cut_off_is_made_smaller():
    title = "Wahrscheinlichkeit, dass das Spiel noch nicht zu Ende ist"
    root = ElementTree.fromstring(chart([Series([0, 1], [0, 1])], Axis(title), Axis(title), ""))
    across, up = (text.get("font-size") for text in root.iter("text") if text.text == title)
    assert across is None and 9 < float(up) < 11


def test_a_drawing_has_y_up():
    assert svgelements.Path(path_data(shapely.box(1, 2, 4, 8))).bbox() == (1, -8, 4, -2)


def test_bars_are_as_high_as_their_values():
    root = ElementTree.fromstring(chart([Series([1, 2], [1, 3], "", "bars")], Axis(), Axis(), ""))
    bars = svgelements.Path(list(root.iter("path"))[-1].get("d"))
    low, high = (step.length() for step in bars if isinstance(step, svgelements.Line))
    assert high / low == pytest.approx(3, rel=0.01)


def test_a_circle_is_known_again_after_moving_but_not_after_cutting():
    moved = shapely.affinity.rotate(circle(22, (10, 0)), 90, origin=(0, 0))
    centre, radius = as_circle(moved.exterior)
    assert (*centre, radius) == pytest.approx((0, 10, 11))
    assert as_circle(moved.difference(rectangle(2, 2)).exterior) is None
    assert as_circle(rectangle(20, 20, corner=3).exterior) is None
