"""Which way parts lie, measured on the written sheets."""

import math

import numpy as np
import pytest
import shapely
from shapely import affinity

from fab.export.laser.parts import Part, Stock
from fab.export.laser.spec import LaserSpec
from fab.geometry.flat import rectangle

PLY = Stock("plywood", 3)


def direction(strip):
    """Of a strip's long side, in whole degrees under 180."""
    sides = np.diff(shapely.get_coordinates(shapely.oriented_envelope(strip)), axis=0)
    x, y = max(sides, key=lambda side: math.hypot(*side))
    return round(math.degrees(math.atan2(y, x))) % 180


@pytest.mark.parametrize(
    ("bed", "grain", "runs"),
    [
        ("300x200", "along", 0),
        ("200x300", "along", 90),
        ("300x200", "across", 90),
        ("250x250", "along", 0),
        ("250x250", "across", 90),
    ],
)
@pytest.mark.parametrize(("drawn", "copies"), [(0, 3), (30, 3), (90, 100)])
def test_a_strip_lies_along_the_grain(cut, bed, grain, runs, drawn, copies):
    strip = Part("strip", affinity.rotate(rectangle(60, 9), drawn), PLY, copies=copies, grain=drawn)
    sheets = cut([strip], bed=bed, material={"grain": grain})
    assert [direction(path) for sheet in sheets for path in sheet.paths] == [runs] * copies


def test_parts_of_one_shape_may_differ_in_grain(cut):
    parts = [Part("strip", rectangle(60, 9), PLY, grain=grain) for grain in (0, 90)]
    assert sorted(map(direction, cut(parts)[0].paths)) == [0, 90]


@pytest.mark.parametrize("grain", ["along", "across", "none"])
@pytest.mark.parametrize("bed", ["300x200", "200x300"])
def test_the_largest_part_along_the_grain_fits(job, bed, grain):
    keys = {"bed": bed, "material": {"grain": grain}}
    along, across = LaserSpec.model_validate(keys).largest_along_grain
    assert (along > across) == (grain != "across")
    made = job([Part("slab", rectangle(along, across), PLY, grain=0)], **keys)
    assert not made.warnings
    assert ("grain" in made.materials[0]) == (grain != "none")


def test_a_part_that_fits_only_off_the_grain_is_turned_least_and_named(job, read):
    parts = [Part("mast", rectangle(200, 4), PLY, grain=0)]
    made = job(parts, bed="300x200", material={"grain": "across"})
    (warning,) = made.warnings
    assert (warning.code, warning.values["part"]) == ("off-grain", "mast")
    # 200.2 cos a + 4.2 sin a is 194 at 15.5 degrees.
    assert abs(direction(read(made.files["sheet-01.svg"]).paths[0]) - 90) in (15, 16)
    assert round(warning.values["degrees"]) == 16
