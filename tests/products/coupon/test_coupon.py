"""The coupon is cut by a make-believe laser, measured, and must give that laser's numbers back."""

import math

import ezdxf
import pytest
import shapely
import yaml
from shapely import Polygon

from fab.export.laser.spec import Material
from fab.parts.plate_pocket import Pocket


def cuts(run):
    """The diameters of the round cuts, and the other cuts as polygons."""
    assert run.status == 0, run.stderr
    space = ezdxf.readfile(run.folder / "sheet-01.dxf").modelspace()
    diameters = sorted(2 * circle.dxf.radius for circle in space.query("CIRCLE"))
    return diameters, [Polygon(e.get_points("xy")) for e in space.query('LWPOLYLINE[layer=="CUT"]')]


def is_strip(outline):
    left, bottom, right, top = outline.bounds
    return min(right - left, top - bottom) < 30


def slot_widths(outlines):
    notches = shapely.get_parts(
        [outline.convex_hull - outline for outline in outlines if is_strip(outline)]
    )
    return sorted(n.area / 9 for n in notches if n.area > 5 and n.area > 0.99 * n.envelope.area)


@pytest.fixture(scope="module")
def coupon(built):
    return built("coupon", "--format", "dxf")


def test_it_is_small(coupon):
    (sheet,) = coupon.report["sheets"]
    assert max(sheet["used"]) <= 210
    assert min(sheet["used"]) <= 150


def test_unmeasured_quarter_inch_ply_finds_a_slot_however_thin_it_is(coupon):
    widths = [width + 0.2 for width in slot_widths(cuts(coupon)[1])]
    assert widths == pytest.approx([5.1 + step / 10 for step in range(18)], abs=0.005)


@pytest.mark.slow
def test_measured_stock_needs_fewer_slots_and_the_ladders_follow_the_settings(fab):
    config = (
        "material: {thickness: 5.55, kerf: 0, press-fit: 0.2}\nbearing: R4\npegs: {diameter: 5}"
    )
    diameters, outlines = cuts(fab("coupon", "--format", "dxf", config=config))
    assert pytest.approx(slot_widths(outlines)[3], abs=0.11) == 5.7
    assert len(slot_widths(outlines)) <= 9
    assert diameters[4] == pytest.approx(5 - 0.2)
    assert diameters[-3] == pytest.approx(15.875 - 0.05)


def test_a_pocket_is_the_one_that_the_dice_use(fab):
    _, outlines = cuts(fab("coupon", "--format", "dxf", "--thickness", "3", "--kerf", "0"))
    pocket = Pocket.cut_from(Material.model_validate({"thickness": 3, "kerf": 0}), 32)
    slot = 3.3 * (math.hypot(32, 3) + 0.3)
    for area in (slot, 32**2, pocket.rib.shape.area):
        assert sum(abs(outline.area - area) < 0.2 for outline in outlines) == 1


@pytest.mark.slow
@pytest.mark.parametrize("thickness", [1, 1.5, 8, 20])
@pytest.mark.parametrize(("bed", "kerf"), [("100x100", 0.2), ("300x200", 1)])
def test_it_can_be_cut_in_any_stock_on_any_bed(fab, thickness, bed, kerf):
    run = fab("coupon", "--thickness", thickness, "--bed", bed, "--kerf", kerf)
    names = {name for sheet in run.report["sheets"] for name in sheet["parts"]}
    assert {"kerf tile", "slot gauge", "peg gauge", "bearing gauge"} <= names
    assert ("pocket gauge" in names) == (1.5 <= thickness <= 8)


def test_the_page_turns_readings_into_the_settings_of_the_real_laser(fab, coupon, browser):
    kerf, thickness = 0.3, 5.55
    diameters, outlines = cuts(coupon)
    tiles = [tile.area**0.5 - kerf for tile in outlines if 4 * 14.5 < tile.length < 4 * 15.5]
    assert len(tiles) == 5

    def best(openings, wanted):
        return min(range(len(openings)), key=lambda index: abs(openings[index] + kerf - wanted))

    page = browser.new_page()
    page.goto((coupon.folder / "report.html").as_uri())
    page.fill("#thickness", "5,55")
    page.fill("#row", f"{sum(tiles):.2f}")
    # The first choice in each list is blank, and round holes are listed from the largest.
    page.select_option("#slot", index=1 + best(slot_widths(outlines), thickness + 0.25))
    page.select_option("#peg", index=1 + best(diameters[8::-1], 6.35 - 0.1))
    page.select_option("#bearing", index=1 + best(diameters[:8:-1], 22 - 0.1))
    settings = page.inner_text("#settings")
    assert yaml.safe_load(settings)["material"] == {
        "name": "plywood",
        "thickness": "5.55 mm",
        "kerf": "0.3 mm",
        "slip-fit": "0.25 mm",
        "press-fit": "0.1 mm",
        "bearing-fit": "0.1 mm",
    }
    assert fab("coupon", config=settings).report["cutting"]["kerf"] == kerf
    assert page.is_hidden("#doubt")
    page.fill("#row", "2.95")
    assert "millimetres" in page.inner_text("#doubt")
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kerf", "thickness", "number", "fit"),
    [
        (0.25, 3.1, "0.30", 0.35),
        (0.2, 3.25, "0.45", 0.3),
        (0.2, 3.1, "0.15", 0.2),
        (0.3, 3.1, "0.45", 0.5),
    ],
)
def test_plate_fit_is_the_room_that_the_chosen_slot_really_had(
    built, browser, kerf, thickness, number, fit
):
    """A wider beam adds to the room, and thicker stock takes from it. Dice need 0.2 to 0.5 mm."""
    page = browser.new_page()
    page.goto((built("coupon", "--thickness", 3.1).folder / "report.html").as_uri())
    page.fill("#thickness", str(thickness))
    page.fill("#row", f"{5 * (15.2 - kerf):.2f}")
    page.select_option("#pocket", number)
    assert yaml.safe_load(page.inner_text("#settings"))["material"]["plate-fit"] == f"{fit} mm"
    page.close()
