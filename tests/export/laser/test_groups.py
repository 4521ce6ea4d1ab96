"""A part can be picked out of a sheet: by its group in the SVG, or by name with `only`."""

import pytest
import shapely
from shapely import LineString

from fab.export.laser.parts import Part, Stock
from fab.geometry.flat import circle, rectangle
from problems import refused

PLY = Stock("plywood", 3)
MARKS = rectangle(4, 4, (0, 10)), LineString([(-4, -10), (4, -10)])
PARTS = [
    Part("ring", circle(180) - circle(150), PLY),
    Part('6 <"washer">', circle(42) - circle(8), PLY, *MARKS, copies=2),
    Part("Hub cap", rectangle(104, 190), PLY, *MARKS),
]
WASHERS = {"part-6-washer.1": "esc", "part-6-washer.2": "esc"}


def test_each_part_is_one_group_with_its_marks_after_the_parts_in_its_holes(cut):
    (sheet,) = cut(PARTS, bed="296x200")
    groups = {name: order for name, order in sheet.groups.items() if "scale" not in name}
    assert groups == {"Hub-cap.1": "esc", "ring.1": "c", **WASHERS}
    assert max(map(len, sheet.around)) == 3
    for fill in sheet.fills[-3:]:
        assert shapely.contains(sheet.paths, fill).sum() == 1


def test_meerk40t_gets_a_part_and_those_in_its_holes_as_one_path(cut):
    (sheet,) = cut(PARTS, bed="296x200", machine="meerk40t")
    assert (sheet.groups["ring.1"], sheet.groups["Hub-cap.1"]) == ("eessc", "esc")
    assert not WASHERS.keys() & sheet.groups.keys()


@pytest.mark.parametrize(
    ("only", "parts", "suffix"),
    [
        ("hub-CAP", {"Hub cap": 1}, "-only-hub-cap"),
        ("6 washer", {'6 <"washer">': 1}, "-only-6-washer"),
        ("ring, ring,Hub cap", {"ring": 2, "Hub cap": 1}, "-only-hub-cap-ring"),
    ],
)
def test_only_cuts_one_copy_for_each_mention(job, only, parts, suffix):
    made = job(PARTS, only=only)
    assert [sheet["parts"] for sheet in made.data["sheets"]] == [parts]
    assert made.suffix == suffix


def test_an_unknown_part_gets_the_list_of_parts(job):
    with refused("unknown-part", name="hub", parts=[part.name for part in PARTS]) as found:
        job(PARTS, only="hub")
    assert found[0].key == "only"


def test_the_option_may_be_repeated_or_hold_a_list(fab):
    run = fab("coupon", "--only", "kerf tile,kerf tile", "--only", "peg gauge")
    assert run.report["sheets"][0]["parts"] == {"kerf tile": 2, "peg gauge": 1}
