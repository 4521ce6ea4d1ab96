import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Polygon, affinity

from fab.export.laser.parts import Part, Stock
from fab.export.laser.spec import LaserSpec
from fab.geometry.flat import circle, rectangle

PLY = Stock("plywood", 3)
SIDES = st.floats(12, 90)


@st.composite
def shapes(draw):
    a, b = draw(SIDES), draw(SIDES)
    kinds = [
        rectangle(a, b),
        circle(a),
        circle(a + 3) - circle(a - 3),
        Polygon([(0, 0), (a, 0), (a / 2, a)]),
        rectangle(a, b) - rectangle(a, b, (4, 4)),
        rectangle(a, b) - rectangle(a - 8, b, (0, 4)),
    ]
    shape = draw(st.sampled_from(kinds))
    turnable = shapely.minimum_bounding_radius(shape) < 46
    return affinity.rotate(shape, draw(st.floats(0, 360)) * turnable, (17, -40))


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(st.tuples(shapes(), st.integers(1, 12)), min_size=1, max_size=6),
    st.integers(100, 700),
    st.integers(100, 500),
    st.sampled_from([0, 0.15, 0.4]),
)
def test_every_copy_is_cut_once_and_keeps_its_distance(cut, wanted, width, height, kerf):
    parts = [Part("part", shape, PLY, copies=copies) for shape, copies in wanted]
    sheets = cut(parts, bed=f"{width}x{height}", material={"kerf": kerf})
    areas = sorted(part.area for sheet in sheets for part in sheet.parts(kerf))
    expected = sorted(shape.area for shape, copies in wanted for _ in range(copies))
    assert areas == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("bed", ["495x279", "300x200", "24 x 24 in", "101.3x777.7"])
@pytest.mark.parametrize("turn", [0, 90])
def test_the_largest_part_fits(cut, bed, turn):
    width, height = LaserSpec.model_validate({"bed": bed}).largest_part
    kite = Polygon([(0, 0), (width, 20), (width - 20, height), (10, height - 30)])
    shapes = [affinity.rotate(shape, turn) for shape in (rectangle(width, height), kite)]
    assert len(cut([Part("part", shape, PLY) for shape in shapes], bed=bed)) == 2


def test_a_long_strip_goes_corner_to_corner(cut):
    (sheet,) = cut([Part("strip", rectangle(325, 12), PLY)], bed="300x200")
    assert sheet.parts(0.2)[0].area == pytest.approx(325 * 12, abs=0.5)


def test_wedges_lie_head_to_tail(cut):
    # By their boxes only two of these would go on a sheet.
    wedge = Polygon([(0, 0), (100, 0), (50, 185)])
    assert len(cut([Part("wedge", wedge, PLY, copies=8)], bed="300x200")) == 2


def test_small_parts_go_in_the_corners_and_the_hole_of_a_ring(cut):
    ring = Part("ring", circle(290) - circle(150), PLY)
    washers = Part("washer", circle(42) - circle(8), PLY, copies=8)
    (sheet,) = cut([washers, ring], bed="300x300")
    # `cut` has checked that a washer in the ring's hole is cut before that hole.
    assert max(map(len, sheet.around)) == 3


def test_many_equal_parts_fill_whole_sheets_at_the_exact_pitch(job):
    parts = [
        Part("wall", rectangle(70, 45), PLY, copies=30),
        Part("plate", rectangle(20, 20, corner=2), PLY, copies=660),
    ]
    sheets = job(parts, machine="glowforge").data["sheets"]
    full = int(490 // 21.2) * int(274 // 21.2)
    plates = [sheet["parts"]["plate"] for sheet in sheets if "plate" in sheet["parts"]]
    assert plates == [full, full, 660 - 2 * full]
    assert len(sheets) == 4


def test_many_round_parts_are_staggered(job):
    (first, *_) = job([Part("token", circle(30), PLY, copies=400)], bed="495x279").data["sheets"]
    assert first["parts"]["token"] > (490 // 31.2) * (274 // 31.2)


def test_stocks_never_share_a_sheet(job):
    stocks = [PLY, Stock("plywood", 6), Stock("acrylic", 3), PLY]
    sheets = job([Part("tile", rectangle(20, 20), stock) for stock in stocks]).data["sheets"]
    assert [(s["material"], s["thickness"], s["parts"]["tile"]) for s in sheets] == [
        ("plywood", 3, 2),
        ("plywood", 6, 1),
        ("acrylic", 3, 1),
    ]


def test_a_small_job_needs_only_an_offcut(job):
    (sheet,) = job([Part("plate", rectangle(32, 32), PLY, copies=22)]).data["sheets"]
    assert max(sheet["used"]) < 250
