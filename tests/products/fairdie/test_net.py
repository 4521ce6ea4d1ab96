"""The die unfolded, for the painting guide."""

import itertools

import numpy as np
import pytest
import shapely
import trimesh

from fab.geometry.random_shape import hull, random_shape
from fab.geometry.shape import Shape
from fab.grouping.face_graph import FaceGraph
from fab.render import net

DIE = random_shape(1)
BOX = trimesh.creation.box((20, 20, 20))
CUBE = Shape.from_mesh(BOX.vertices, BOX.faces)
ROUGH = hull(np.random.default_rng(1).normal(0, 8, (60, 3)))


def owners(shape, sides):
    return FaceGraph.of([1] * shape.face_count, shape.neighbours, sides).unoptimised().owners


@pytest.mark.parametrize("shape", [DIE, CUBE, ROUGH], ids=["die", "cube", "rough"])
def test_the_net_folds_back_into_the_die(shape):
    pieces = net.unfold(shape, owners(shape, 5), range(shape.face_count))
    assert sorted(itertools.chain(*pieces)) == list(range(shape.face_count))
    assert len(pieces) == 1
    for piece in pieces:
        outlines = [net.polygon(corners) for corners in piece.values()]
        assert all(outline.exterior.is_ccw for outline in outlines)  # seen from outside
        assert [outline.area for outline in outlines] == pytest.approx(shape.areas[list(piece)])
        whole = shapely.union_all([outline.buffer(1e-6) for outline in outlines])
        assert whole.geom_type == "Polygon"
        assert whole.area == pytest.approx(shape.areas[list(piece)].sum(), rel=1e-3)
