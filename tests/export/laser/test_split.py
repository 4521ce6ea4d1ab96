import itertools
import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, affinity, box

from fab.export.laser.parts import Part, Stock
from fab.export.laser.split import fits, split_assembly, split_part
from fab.export.laser.split_joints import Knob
from fab.geometry.assembly import Placement
from fab.geometry.flat import as_circle, circle
from fab.render.text.lettering import Typeface
from problems import refused

PLY = Stock("plywood", 6.0)
KNOB = Knob.for_stock(6.0)
ROOM = (290, 190)


def plank(length, width, **keys):
    holes = [circle(8, (x, width / 2)) for x in np.arange(30, length - 20, 97)]
    shape = box(0, 0, length, width).difference(shapely.union_all(holes))
    return Part("plank", shape, PLY, placements=(Placement(),), **keys)


def locked(one, other):
    """Whether no push in the plane draws the pieces apart."""
    pushes = ((math.cos(a), math.sin(a)) for a in np.arange(0, math.tau, math.tau / 24))
    return all(affinity.translate(one, *push).intersection(other).area > 0.1 for push in pushes)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.floats(300, 1300), st.floats(30, 420), st.sampled_from([ROOM, (480, 270), (200, 400)]))
def test_pieces_fit_the_bed_cover_the_part_lock_and_are_bridged(length, width, room):
    part = plank(length, width)
    found = split_part(part, room, KNOB)
    shapes = [piece.shape for piece in found.pieces]
    assert all(fits(each.shape, room) for each in found.parts)
    assert sum(shape.area for shape in shapes) == pytest.approx(part.shape.area)
    assert shapely.union_all(shapes).symmetric_difference(part.shape).area < 1e-3
    holes = [as_circle(ring) for shape in shapes for ring in shape.interiors]
    assert [radius for _, radius in holes] == pytest.approx([4] * len(part.shape.interiors))

    plates = [bridge.shape for bridge in found.bridges]
    assert all(part.shape.contains(plate) for plate in plates)
    assert not any(a.intersects(b) for a, b in itertools.combinations(plates, 2))
    joined = {0}
    for _ in shapes:
        for (i, one), (j, other) in itertools.permutations(enumerate(shapes), 2):
            if i in joined and j not in joined and one.intersects(other) and locked(one, other):
                holds = [min(p.intersection(s).area for s in (one, other)) for p in plates]
                joined |= {j} if max(holds) > 100 else set()
    assert len(joined) == len(shapes)


def test_a_part_that_fits_is_left_alone():
    part = plank(180, 280)
    (found,) = split_assembly([part], ROOM, KNOB)
    assert found.parts == (part,)


def test_a_long_part_takes_the_fewest_pieces_and_they_are_marked():
    found = split_part(plank(800, 40), ROOM, KNOB)
    assert [piece.name for piece in found.pieces] == ["plank 1", "plank 2", "plank 3"]
    assert [bridge.name for bridge in found.bridges] == ["plank bridge 1-2", "plank bridge 2-3"]
    for part in found.parts:
        assert part.shape.contains(part.engrave)
        letters = Typeface().line(part.name.replace("bridge ", ""), 3)
        assert part.engrave.area == pytest.approx(letters.area)


def test_engraving_is_shared_out_and_no_score_runs_along_a_cut():
    words = affinity.translate(Typeface().line("Wonderful wheel", 40), 250, 100)
    grid = shapely.MultiLineString([[(x, 5), (x, 145)] for x in np.arange(200, 300, 0.5)])
    found = split_part(Part("sign", box(0, 0, 500, 150), PLY, words, grid), ROOM, KNOB)
    engraved = shapely.union_all([piece.engrave for piece in found.pieces])
    assert words.difference(engraved).area < 1e-6
    for piece in found.pieces:
        assert piece.score.distance(piece.shape.boundary) > 0.5
    assert sum(piece.score.length for piece in found.pieces) > 0.95 * grid.length


def test_bridges_keep_clear_of_a_part_that_stands_against_them():
    fin = Part(
        "fin", box(0, -50, 60, 0), PLY, placements=(Placement((247, 0, 0), (0, 1, 0), (0, 0, 1)),)
    )
    part = Part("plank", box(0, 0, 500, 60), PLY, placements=(Placement(),))
    taken = box(247, 0, 253, 60)
    assert split_part(part, ROOM, KNOB).bridges[0].shape.intersects(taken)
    (bridge,) = split_assembly([part, fin], ROOM, KNOB)[0].bridges
    assert bridge.shape.distance(taken) > 1
    assert bridge.placements[0].origin == (0, 0, -6)


def test_a_part_with_no_sound_place_for_a_seam_is_refused():
    with refused("no-place-for-seam", part="wand") as found:
        split_part(Part("wand", box(0, 0, 500, 10), PLY), ROOM, KNOB)
    assert found[0].key == "bed"


@pytest.mark.parametrize("mill", [3.175, 6.35, 10])
def test_an_end_mill_can_cut_both_halves_of_a_knob(mill):
    seam = Knob.for_stock(12, mill).along(LineString([(-99, 0), (99, 0)]), [99])
    for side in (-99, 99):
        piece = shapely.Polygon([*seam.coords, (99, side), (-99, side)])
        uncut = piece.buffer(mill / 2).buffer(-mill / 2).difference(piece)
        assert uncut.buffer(-0.03).is_empty


def test_pieces_come_off_the_written_sheets_at_true_size(cut):
    part = plank(700, 120)
    found = split_part(part, (293, 193), KNOB)
    sheets = cut(list(found.pieces), bed="300x200", material={"kerf": 0.3})
    areas = [piece.area for sheet in sheets for piece in sheet.parts(0.3)]
    assert sum(areas) == pytest.approx(part.shape.area, rel=2e-4)
