import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon

from fab.export.laser.kerf import beam_path
from fab.export.laser.parts import Part, Stock
from fab.geometry.flat import circle, rectangle

PLY = Stock("plywood", 3)


def sides(shape):
    left, bottom, right, top = shape.bounds
    return sorted([right - left, top - bottom])


@pytest.mark.parametrize("kerf", [0, 0.08, 0.2, 1])
def test_outlines_grow_and_holes_shrink_by_one_kerf_across(cut, kerf):
    shape = rectangle(80, 50) - rectangle(20, 6, (-20, 0)) - circle(22, (20, 0))
    (sheet,) = cut([Part("plate", shape, PLY)], material={"kerf": kerf})
    slot, _, outline = sorted(sheet.cuts, key=shapely.area)
    assert sides(outline) == pytest.approx([50 + kerf, 80 + kerf], abs=0.002)
    assert sides(slot) == pytest.approx([6 - kerf, 20 - kerf], abs=0.002)
    assert [radius for *_, radius in sheet.circles] == pytest.approx([(22 - kerf) / 2], abs=1e-4)
    assert sheet.parts(kerf)[0].area == pytest.approx(4000 - 120 - math.pi * 121, abs=0.3)


@given(st.lists(st.floats(25, 60), min_size=3, max_size=14), st.floats(0.02, 1))
def test_the_beam_leaves_a_star_at_its_true_size(radii, kerf):
    step = math.tau / len(radii)
    star = Polygon([(r * math.cos(n * step), r * math.sin(n * step)) for n, r in enumerate(radii)])
    path = beam_path(star, kerf)
    assert path.is_valid
    assert path.exterior.distance(star) == pytest.approx(kerf / 2, abs=0.006)
    assert star.buffer(kerf).covers(path)


@pytest.mark.parametrize(
    "opening",
    [circle(0.15), rectangle(0.15, 10), rectangle(0.15, 30, (0, 10))],
    ids=["hole", "slot", "open slot"],
)
def test_an_opening_narrower_than_the_kerf_is_not_silently_lost(opening):
    shape = rectangle(40, 40) - opening
    assert beam_path(shape, 0.2) is None
    assert beam_path(shape, 0.1).area < 40.1**2
