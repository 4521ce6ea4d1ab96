"""What goes on the faces: numerals, colours, and the unfolded guide."""

import itertools

import numpy as np
import pytest
import shapely
import trimesh

from fab.chance.grouping.faces import FaceGraph
from fab.drawing import net
from fab.drawing.colours import PALETTE
from fab.geometry.flat import polygons
from fab.geometry.random_shape import hull, inradii, random_shape
from fab.geometry.shape import Shape
from fab.products.fairdie import colouring, numbering, printed
from fab.products.fairdie.print_keys import Numerals
from fab.products.fairdie.spec import FairDieSpec

DIE = random_shape(1)
BOX = trimesh.creation.box((20, 20, 20))
CUBE = Shape.from_mesh(BOX.vertices, BOX.faces)
ROUGH = hull(np.random.default_rng(1).normal(0, 8, (60, 3)))


def numerals(shape, text, largest=None):
    shown = numbering.written([text] * shape.face_count, FairDieSpec())
    return numbering.number_faces(shape, shown, Numerals(size=largest))


def owners(shape, sides):
    return FaceGraph.of([1] * shape.face_count, shape.neighbours, sides).unoptimised().owners


@pytest.mark.parametrize("text", ["1", "6", "20", "Wed"])
def test_a_numeral_is_centred_and_as_large_as_its_face_allows(text):
    for face, numeral in enumerate(numerals(DIE, text)):
        place = numeral.placement
        assert place.normal == pytest.approx(DIE.normals[face])  # or it would read mirrored
        corners = DIE.vertices[list(DIE.polygons[face])] - place.origin
        assert corners @ place.normal == pytest.approx(0, abs=1e-9)
        outline = shapely.Polygon(corners @ np.array([place.x, place.y]).T)
        radius = inradii(DIE)[face]
        assert outline.exterior.distance(shapely.Point(0, 0)) == pytest.approx(radius)
        left, bottom, right, top = numeral.shape.bounds
        assert (left + right, bottom + top) == pytest.approx((0, 0), abs=0.03)
        assert outline.contains(numeral.shape)
        assert 0.5 < outline.exterior.distance(numeral.shape) < 0.15 * radius + 0.4


def test_the_size_can_be_capped():
    for numeral in numerals(CUBE, "H", largest=5):
        assert numeral.shape.bounds[3] - numeral.shape.bounds[1] == pytest.approx(5, abs=0.02)


def test_six_and_nine_are_marked():
    strokes = {text: len(polygons(numerals(CUBE, text)[0].shape)) for text in "56789"}
    assert strokes == {"5": 1, "6": 2, "7": 1, "8": 1, "9": 2}


def test_a_face_with_no_room_is_left_blank():
    marks = numerals(ROUGH, "20")
    assert {numeral.shape.is_empty for numeral in marks} == {True, False}
    assert all(numeral.shape.is_empty == (numeral.size == 0) for numeral in marks)


def test_a_slab_is_printed_lying_flat():
    slab = trimesh.creation.box((8, 30, 20), trimesh.transformations.euler_matrix(1, 2, 3))
    laid = printed.on_the_bed(Shape.from_mesh(slab.vertices, slab.faces))
    assert laid.vertices.min(axis=0) == pytest.approx(0)
    assert laid.vertices[:, 2].max() == pytest.approx(8)
    assert laid.volume == pytest.approx(8 * 30 * 20)


@pytest.mark.parametrize("sides", range(2, 21))
def test_neighbours_differ_in_colour_for_every_kind_of_vision(sides):
    touching = colouring.borders(owners(DIE, sides), DIE.neighbours)
    chosen = np.array([PALETTE.index(colour) for colour in colouring.colour_regions(touching)])
    assert len(set(chosen)) == sides
    assert colouring.differences()[*chosen[touching.T]].min() > 15
    extruders = np.array(colouring.extruders(touching))
    assert set(extruders) == set(range(1, min(sides, 15) + 1))
    assert np.not_equal(*extruders[touching.T]).all()


def test_colours_that_only_the_colour_blind_confuse_count_as_alike():
    orange, olive, blue = map(PALETTE.index, ("#d55e00", "#117733", "#0072b2"))
    assert colouring.differences()[orange, olive] < 30 < colouring.differences()[orange, blue]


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
