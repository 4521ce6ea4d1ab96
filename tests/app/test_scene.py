"""The shapes that the browser draws are those of the model."""

import base64
from types import SimpleNamespace

import numpy as np
import pytest
import trimesh

from fab.app.gallery import jobs_of
from fab.app.previews import describe_result
from fab.app.scene import build_scene
from fab.app.style import FormStyle
from fab.geometry.mesh import Mesh
from fab.products import PRODUCTS

pytestmark = pytest.mark.slow


def designed(name, config):
    return PRODUCTS[name].design(PRODUCTS[name].read(config)[0])


def numbers(packed, *shape):
    return np.frombuffer(base64.b64decode(packed), "<f4").reshape(-1, *shape).astype(float)


def area(shape):
    a, b, c = numbers(shape["triangles"], 3, 2).transpose(1, 2, 0)
    return np.abs((b - a)[0] * (c - a)[1] - (b - a)[1] * (c - a)[0]).sum() / 2


@pytest.mark.parametrize(
    ("name", "config"), [("wheel", None), ("plates", {}), ("plates", {"core": "paper"})]
)
def test_the_triangles_cover_each_part_and_its_paint(name, config):
    model = designed(name, config)
    drawn = build_scene(model)
    for slab, part in zip(model.slabs, drawn["parts"], strict=True):
        # An outline may stray by a fifth of a millimetre.
        slack = 0.2 * slab.shape.length
        assert area(drawn["shapes"][part["shape"]]) == pytest.approx(slab.shape.area, abs=slack)
        for (shape, _), (number, _) in zip(slab.paint, part["paint"], strict=True):
            assert area(drawn["shapes"][number]) == pytest.approx(shape.area, rel=0.01)


def test_exploded_plates_leave_along_their_own_normals():
    model = designed("plates", {})
    for slab, part in zip(model.slabs[-6:], build_scene(model)["parts"][-6:], strict=True):
        move = np.array(part["move"])
        assert move @ slab.placement.normal > max(10, 0.95 * np.linalg.norm(move))


def test_a_printed_dies_faces_enclose_its_volume():
    model = designed("fairdie", {"shape": "symmetric", "sides": "7"})
    drawn = build_scene(model)
    corners = np.concatenate([facet.rings[0] for facet in model.facets])
    cones = [
        area(drawn["shapes"][part["shape"]]) * np.dot(*part["place"][2:]) / 3
        for part in drawn["parts"]
    ]
    assert sum(cones) == pytest.approx(trimesh.convex.convex_hull(corners).volume, rel=0.01)
    assert any(part["paint"] for part in drawn["parts"]) and not drawn["explodes"]


def test_a_mesh_has_lines_on_its_creases_alone():
    box = trimesh.creation.box((2, 3, 4))
    [shape] = build_scene(SimpleNamespace(mesh=Mesh(box.vertices, box.faces)))["shapes"]
    starts, ends = numbers(shape["creases"], 2, 3).transpose(1, 0, 2)
    assert sorted(np.linalg.norm(ends - starts, axis=1)) == [2] * 4 + [3] * 4 + [4] * 4


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("wheel", {"sectors": ["a", "b"], "only": "face"}),
        ("plates", {"format": "dxf"}),
        ("board", {}),
        ("coupon", {}),
    ],
)
def test_each_sheet_has_a_picture(name, config):
    style = FormStyle(name, jobs_of(name)[0])
    pictures = describe_result(PRODUCTS[name].build(config), style)["sheets"]
    assert pictures and all("<use" in picture for picture in pictures)


def test_the_parts_that_turn_come_first_and_share_the_axle():
    drawn = build_scene(PRODUCTS["wheel"].design(PRODUCTS["wheel"].read()[0]))
    origins = [part["place"][3] for part in drawn["parts"]]
    assert 1 < drawn["turning"] < len(origins)
    assert {(x, z) for x, _, z in origins[: drawn["turning"]]} == {(0, origins[0][2])}
