import numpy as np
import pytest
import trimesh

from fab.core.sources import Upload
from fab.inputs.archives import pack
from fab.inputs.meshes.convex import read_mesh
from fab.inputs.meshes.formats import Limits, UnreadModel
from fab.inputs.meshes.messages import TOO_MANY_TRIANGLES
from problems import refused

BOX = trimesh.creation.box((10, 20, 30))
MESH = (
    "<mesh><vertices>"
    + "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in BOX.vertices)
    + "</vertices><triangles>"
    + "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in BOX.faces)
    + "</triangles></mesh>"
)
ELSEWHERE = 'objectid="1" p:path="/3D/Objects/Die.model"'


def model(objects, items=""):
    return (
        '<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" '
        'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">'
        f"<resources>{objects}</resources><build>{items}</build></model>"
    ).encode()


def project(objects, items, **more):
    members = {
        "3D/3dmodel.model": model(objects, items),
        "3D/Objects/die.model": model(f'<object id="1">{MESH}</object>'),
    }
    return Upload("die.3mf", pack(members | more))


def test_an_item_may_point_into_another_model_file():
    mesh = read_mesh(project("", f"<item {ELSEWHERE}/>"))
    assert mesh.vertices[mesh.triangles] == pytest.approx(BOX.triangles)


def test_a_component_is_moved_first_and_a_mirror_image_stays_outward():
    moved = f'<component {ELSEWHERE} transform="1 0 0 0 1 0 0 0 1 100 0 0"/>'
    swapped = '<item objectid="1" transform="0 2 0 1 0 0 0 0 1 0 0 7"/>'
    file = project(f'<object id="1"><components>{moved}</components></object>', swapped)
    mesh = UnreadModel(file).read(Limits(10**6, 100, TOO_MANY_TRIANGLES)).mesh
    body = trimesh.Trimesh(mesh.vertices, mesh.triangles)
    assert body.bounds == pytest.approx(np.array([(-10, 190, -8), (10, 210, 22)]))
    assert body.volume == pytest.approx(2 * BOX.volume)


@pytest.mark.parametrize(
    ("objects", "items", "code"),
    [
        ("", '<item objectid="9"/>', "unreadable-mesh"),
        ("", '<item objectid="1" p:path="/3D/lost.model"/>', "unreadable-mesh"),
        ("", f'<item {ELSEWHERE} transform="1 0"/>', "unreadable-mesh"),
        ("", "", "unreadable-mesh"),
        ("<object", "", "unreadable-mesh"),
        ("", f"<item {ELSEWHERE}/>" * 900, "too-many-triangles"),
        (
            '<object id="1"><components><component objectid="1"/></components></object>',
            '<item objectid="1"/>',
            "several-bodies",
        ),
    ],
    ids=range(7),
)
def test_a_faulty_project_is_refused(objects, items, code):
    with refused(code):
        read_mesh(project(objects, items))


def test_a_cut_out_is_not_taken_for_a_solid():
    settings = {"Metadata/model_settings.config": b'<part id="2" subtype="negative_part"/>'}
    with refused("slicer-modifiers"):
        read_mesh(project("", f"<item {ELSEWHERE}/>", **settings))
