import io
import itertools

import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold

from fab.export.solid.engrave import Mark, engrave, engrave_cad, straight_cutter
from fab.geometry.assembly import Placement
from fab.geometry.flat import NOTHING, rectangle
from fab.geometry.mesh import stl_bytes
from fab.render.text.lettering import Typeface

CUBE = np.array(list(itertools.product((-10.0, 10.0), repeat=3)))
TOP = Placement((0, 0, 10))
SIDE = Placement((10, 0, 0), (0, 1, 0), (0, 0, 1))
EIGHT = Typeface().numeral("8", 12)
MARKS = [Mark(EIGHT, TOP), Mark(rectangle(4, 6, (3, 0)), SIDE)]


def read_back(marks, depth=0.6):
    cutters = [mark.placed(straight_cutter(mark, depth)) for mark in marks]
    mesh, _ = engrave(Manifold.hull_points(CUBE), cutters)
    return trimesh.load(io.BytesIO(stl_bytes(mesh)), "stl")


def test_each_mark_takes_away_its_area_times_the_depth():
    solid = read_back([*MARKS, Mark(NOTHING, TOP)])
    assert solid.is_volume and solid.body_count == 1 and solid.euler_number == 2
    assert 8000 - solid.volume == pytest.approx(0.6 * (EIGHT.area + 24), rel=1e-3)
    floor = solid.vertices[np.isclose(solid.vertices[:, 0], 9.4)]
    assert [*floor.min(axis=0)[1:], *floor.max(axis=0)[1:]] == pytest.approx([1, -3, 5, 3], 1e-3)


def test_outlines_that_meet_in_a_point_stay_watertight():
    chequers = shapely.union_all([shapely.box(0, 0, 3, 3), shapely.box(-3, -3, 0, 0)])
    solid = read_back([Mark(chequers, TOP)])
    assert solid.is_watertight and solid.euler_number == 2


def test_a_tunnel_is_refused():
    with pytest.raises(ValueError, match="cut through"):
        read_back([Mark(rectangle(4, 4), TOP)], 25)


@pytest.mark.slow
def test_the_cad_solid_has_the_same_volume(need):
    cube = need.module("cadquery").Workplane().box(20, 20, 20).val()
    solid = engrave_cad(cube, [(mark, 0.6) for mark in MARKS])
    assert solid.isValid() and len(solid.Solids()) == 1
    assert 8000 - solid.Volume() == pytest.approx(0.6 * (EIGHT.area + 24), rel=1e-3)
