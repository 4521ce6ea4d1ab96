"""Each fault that ruins a sheet is made on purpose, and must be refused by name."""

from dataclasses import replace

import pytest
from shapely import LineString, Polygon

from fab.core.errors import InputError
from fab.export.laser import layout
from fab.export.laser.occupancy_grid import Spot
from fab.export.laser.parts import Part, Router, Stock
from fab.geometry.flat import circle, rectangle

PLY = Stock("plywood", 6)
SQUARE = rectangle(60, 60)


def holed(*holes):
    return Polygon(SQUARE.exterior, [hole.exterior for hole in holes])


FAULTS = {
    "open": (LineString([(0, 0), (50, 0), (50, 50)]), "closed outline"),
    "nothing": (Polygon(), "closed outline"),
    "in two": (SQUARE - rectangle(5, 80), "not one piece"),
    "bow tie": (Polygon([(0, 0), (50, 50), (50, 0), (0, 50)]), "cross"),
    "hole over the edge": (holed(circle(10, (28, 0))), "cross"),
    "holes that cross": (holed(circle(10), circle(10, (5, 0))), "cross"),
    "hole twice": (holed(circle(10), circle(10)), "twice"),
    "holes with one side": (holed(rectangle(10, 10), rectangle(10, 10, (10, 0))), "twice"),
    "hole by the edge": (holed(circle(10, (23.5, 0))), "web under 1.8 mm"),
    "hole by a hole": (holed(circle(10), circle(10, (11.5, 0))), "web"),
    "neck": (SQUARE - rectangle(9, 60, (0, 30.7)) - rectangle(9, 60, (0, -30.7)), "web"),
    "finger": (SQUARE | rectangle(1.5, 40, (0, 30)), "web"),
    "neck in a ring": (SQUARE - circle(20) - rectangle(9, 20, (0, 21.2)), "web"),
}


def refusal(job, parts, **keys):
    with pytest.raises(InputError) as caught:
        job(parts, **keys)
    return caught.value.problems


@pytest.mark.parametrize(("shape", "words"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_part_is_named_with_its_key(job, shape, words):
    parts = [Part("sound", SQUARE, PLY), Part("hub", shape, PLY, key="bearing")]
    (problem,) = refusal(job, parts)
    assert words in problem.message
    assert "'hub'" in problem.message
    assert problem.key == "bearing"


def test_a_web_that_is_too_thin_for_thick_stock_passes_in_thin(cut):
    shape, _ = FAULTS["hole by the edge"]
    assert len(cut([Part("hub", shape, Stock("plywood", 3))])[0].cuts) == 2


def test_a_web_at_the_limit_and_a_sharp_tip_pass(cut):
    parts = [
        Part("ring", circle(40) - circle(40 - 2 * PLY.thinnest_web), PLY),
        Part("wedge", Polygon([(0, 0), (100, -20), (100, 20)]), PLY),
    ]
    assert len(cut(parts)[0].paths) == 2


def test_a_slot_narrower_than_the_kerf_blames_the_kerf(job):
    part = Part("comb", SQUARE - rectangle(0.5, 20), PLY)
    (problem,) = refusal(job, [part], material={"kerf": 0.6})
    assert (problem.key, "'comb'" in problem.message) == ("material.kerf", True)


@pytest.mark.parametrize("slit", [rectangle(0.21, 20), rectangle(0.21, 40, (0, 30))])
def test_a_slit_whose_two_sides_the_kerf_brings_together(job, slit):
    (problem,) = refusal(job, [Part("comb", SQUARE - slit, PLY)])
    assert (problem.key, "cut twice" in problem.message) == ("material.kerf", True)


def test_a_part_larger_than_the_bed_gives_both_sizes(job):
    (problem,) = refusal(job, [Part("disc", circle(300), PLY)], machine="k40")
    assert problem.key == "bed"
    assert "'disc' is 300 x 300 mm, and the bed takes 294 x 194 mm" in problem.message


@pytest.mark.parametrize(
    "marks", [{"engrave": circle(10, (28, 0))}, {"score": LineString([(0, 0), (40, 0)])}]
)
def test_marks_may_not_run_onto_a_neighbour(job, marks):
    (problem,) = refusal(job, [Part("plain", SQUARE, PLY), Part("sign", SQUARE, PLY, **marks)])
    assert "'sign' has lettering or a line that runs off it" in problem.message


def test_a_slot_that_the_mill_cannot_enter(job):
    stock = Stock("plywood", 12, Router(6.35, (600, 600)))
    (problem,) = refusal(job, [Part("foot", SQUARE - circle(5), stock)])
    assert "too narrow for a 6.35 mm end mill" in problem.message


@pytest.mark.parametrize(
    ("across", "words"),
    [(30, "overlaps 'b'"), (60.2, "would share a cut with 'b'"), (560, "'b' leaves the bed")],
)
def test_a_wrong_layout_is_caught_before_it_is_written(job, monkeypatch, across, words):
    nest = layout.nest

    def misplaced(*arguments):
        spots = [(0, Spot(0, 31, -31)), (0, Spot(0, 31 + across, -31))]
        return [replace(nest(*arguments)[0], spots=spots)]

    monkeypatch.setattr(layout, "nest", misplaced)
    (problem,) = refusal(job, [Part("a", SQUARE, PLY), Part("b", SQUARE, PLY)])
    assert words in problem.message
    assert "sheet-01" in problem.message
    assert problem.key == "bed"
