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
    "open": (LineString([(0, 0), (50, 0), (50, 50)]), "open-outline"),
    "nothing": (Polygon(), "open-outline"),
    "in two": (SQUARE - rectangle(5, 80), "open-outline"),
    "bow tie": (Polygon([(0, 0), (50, 50), (50, 0), (0, 50)]), "crossing-cuts"),
    "hole over the edge": (holed(circle(10, (28, 0))), "crossing-cuts"),
    "holes that cross": (holed(circle(10), circle(10, (5, 0))), "crossing-cuts"),
    "hole twice": (holed(circle(10), circle(10)), "double-cut"),
    "holes with one side": (holed(rectangle(10, 10), rectangle(10, 10, (10, 0))), "double-cut"),
    "hole by the edge": (holed(circle(10, (23.5, 0))), "thin-web"),
    "hole by a hole": (holed(circle(10), circle(10, (11.5, 0))), "thin-web"),
    "neck": (SQUARE - rectangle(9, 60, (0, 30.7)) - rectangle(9, 60, (0, -30.7)), "thin-web"),
    "finger": (SQUARE | rectangle(1.5, 40, (0, 30)), "thin-web"),
    "neck in a ring": (SQUARE - circle(20) - rectangle(9, 20, (0, 21.2)), "thin-web"),
}


def refusal(job, parts, **keys):
    with pytest.raises(InputError) as caught:
        job(parts, **keys)
    assert str(caught.value)
    return caught.value.problems


@pytest.mark.parametrize(("shape", "code"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_part_is_named_with_its_key(job, shape, code):
    parts = [Part("sound", SQUARE, PLY), Part("hub", shape, PLY, key="bearing")]
    (problem,) = refusal(job, parts)
    assert (problem.code, problem.values["part"], problem.key) == (code, "hub", "bearing")
    if code == "thin-web":
        assert problem.values["web"] == pytest.approx(1.8)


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
    assert (problem.code, problem.key) == ("narrower-than-kerf", "material.kerf")
    assert problem.values == {"part": "comb", "kerf": 0.6}


@pytest.mark.parametrize("slit", [rectangle(0.21, 20), rectangle(0.21, 40, (0, 30))])
def test_a_slit_whose_two_sides_the_kerf_brings_together(job, slit):
    (problem,) = refusal(job, [Part("comb", SQUARE - slit, PLY)])
    assert (problem.code, problem.key) == ("double-cut", "material.kerf")


def test_a_part_larger_than_the_bed_gives_both_sizes(job):
    (problem,) = refusal(job, [Part("disc", circle(300), PLY)], machine="k40")
    assert (problem.code, problem.key) == ("part-too-large", "bed")
    sizes = {"width": 300.2, "height": 300.2, "bed_width": 294, "bed_height": 194}
    assert problem.values == pytest.approx({"part": "disc", **sizes})


@pytest.mark.parametrize(
    "marks", [{"engrave": circle(10, (28, 0))}, {"score": LineString([(0, 0), (40, 0)])}]
)
def test_marks_may_not_run_onto_a_neighbour(job, marks):
    (problem,) = refusal(job, [Part("plain", SQUARE, PLY), Part("sign", SQUARE, PLY, **marks)])
    assert (problem.code, problem.values) == ("marks-off-part", {"part": "sign"})


def test_a_slot_that_the_mill_cannot_enter(job):
    stock = Stock("plywood", 12, Router(6.35, (600, 600)))
    (problem,) = refusal(job, [Part("foot", SQUARE - circle(5), stock)])
    assert (problem.code, problem.values["mill"]) == ("narrower-than-mill", 6.35)


@pytest.mark.parametrize(
    ("across", "code", "names"),
    [
        (30, "parts-overlap", {"part": "a", "other": "b"}),
        (60.2, "parts-too-close", {"part": "a", "other": "b"}),
        (560, "part-off-bed", {"part": "b"}),
    ],
)
def test_a_wrong_layout_is_caught_before_it_is_written(job, monkeypatch, across, code, names):
    nest = layout.nest

    def misplaced(*arguments):
        spots = [(0, Spot(0, 31, -31)), (0, Spot(0, 31 + across, -31))]
        return [replace(nest(*arguments)[0], spots=spots)]

    monkeypatch.setattr(layout, "nest", misplaced)
    (problem,) = refusal(job, [Part("a", SQUARE, PLY), Part("b", SQUARE, PLY)])
    assert (problem.code, problem.key) == (code, "bed")
    assert problem.values == {"sheet": "sheet-01", **names}
