import numpy as np
import pytest
import trimesh

from fab.export.solid.threemf import Slicing, three_mf_bytes
from fab.geometry.mesh import Mesh, stl_bytes
from fab.inputs.archives import pack, unpack
from fab.inputs.meshes.convex import read_mesh
from problems import refused

DIE = trimesh.creation.icosahedron().apply_scale((10, 11, 12))
CUBE = trimesh.creation.box((16, 16, 16))


@pytest.fixture
def read(tmp_path):
    def read(content):
        if isinstance(content, trimesh.Trimesh):
            content = content.export(file_type="stl")
        (tmp_path / "die").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_mesh(tmp_path / "die")

    return read


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj", "3mf"])
@pytest.mark.parametrize("offset", [0, 2000])
def test_every_format_keeps_the_triangles_in_order(read, kind, offset):
    moved = DIE.copy().apply_translation([offset] * 3)
    mesh = read(moved.export(file_type=kind))
    assert len(mesh.vertices) == 12
    assert mesh.vertices[mesh.triangles] == pytest.approx(moved.triangles, abs=1e-3)


def test_a_binary_stl_may_start_with_the_word_solid_and_be_padded(read):
    assert len(read(b"solid" + DIE.export(file_type="stl")[5:] + bytes(7)).triangles) == 20


def test_an_obj_keeps_its_order_across_materials_and_polygons(read):
    mesh = read(
        "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nv 10 10 15\nusemtl b\nf 1/1 2/1 5/1\n"
        "usemtl a\nf 4 3 2 1\nusemtl b\nf 2//1 3//1 -1//1\nf 3 4 5 # side\nf 4 1 5\n"
    )
    heights = mesh.vertices[mesh.triangles][:, :, 2].max(axis=1)
    assert heights.tolist() == [15, 0, 0, 15, 15, 15]


def test_a_3mf_in_inches_is_converted(read):
    written = three_mf_bytes(Mesh(CUBE.vertices / 16, CUBE.faces), "cube", Slicing())
    members = unpack(written, "", 10**6)
    mesh = read(pack({n: data.replace(b"millimeter", b"inch") for n, data in members.items()}))
    assert np.ptp(mesh.vertices, axis=0) == pytest.approx([25.4] * 3)


@pytest.mark.parametrize("flipped", [slice(None), slice(3, 7)])
def test_triangles_that_face_inward_are_turned(read, flipped):
    faces = DIE.faces.copy()
    faces[flipped] = faces[flipped, ::-1]
    mesh = read(stl_bytes(Mesh(DIE.vertices, faces)))
    body = trimesh.Trimesh(mesh.vertices, mesh.triangles)
    assert body.volume == pytest.approx(DIE.volume)
    assert body.triangles_center == pytest.approx(DIE.triangles_center, abs=1e-5)


@pytest.mark.parametrize(
    ("content", "code", "values"),
    [
        (trimesh.Trimesh(DIE.vertices, DIE.faces[1:]), "open-mesh", {"edges": 3}),
        (trimesh.Trimesh(DIE.vertices, DIE.faces[:3]), "open-mesh", {}),
        (DIE + DIE.copy().apply_translation((50, 0, 0)), "several-bodies", {"bodies": 2}),
        (DIE + DIE.copy().apply_scale(0.5), "hollow-mesh", {}),
        (DIE + DIE, "doubled-faces", {}),
        (trimesh.creation.torus(10, 3), "not-convex", {}),
        (DIE.copy().apply_scale(0.001), "wrong-mesh-size", {"factor": 1000}),
        (DIE.copy().apply_scale(1 / 25.4), "wrong-mesh-size", {"factor": 25.4}),
        (trimesh.creation.icosphere(5, 20), "too-many-triangles", {"most": 10_000}),
        (DIE.export(file_type="stl")[:-20], "damaged-mesh", {}),
        ("face,count\n1,2\n", "unreadable-mesh", {}),
        ("", "unreadable-mesh", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_mesh_is_told_what_is_wrong(read, content, code, values):
    with refused(code, **values) as found:
        read(content)
    assert found[0].file.name == "die"


def test_a_bad_line_of_an_obj_is_named(read):
    with refused("bad-obj-line", text="f 1 2 3") as found:
        read("v 0 0 0\nv 1 0 0\nf 1 2 3\n")
    assert found[0].line == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(".", ","),
        lambda text: text.upper(),
        lambda text: text.partition("endsolid")[0],
        lambda text: text.replace("solid", "solid Würfel vertex 1", 1),
    ],
)
def test_an_ascii_stl_is_read_however_its_exporter_wrote_it(tmp_path, change):
    box = trimesh.creation.box((10.5, 20.25, 30))
    (tmp_path / "a.stl").write_text(change(box.export(file_type="stl_ascii")), encoding="utf-8")
    mesh = read_mesh(tmp_path / "a.stl")
    assert mesh.vertices[mesh.triangles] == pytest.approx(box.triangles)


def test_faces_are_counted_by_the_way_they_face_not_by_triangles(tmp_path):
    DIE.subdivide().subdivide().export(tmp_path / "die.stl")
    assert len(read_mesh(tmp_path / "die.stl", most_faces=20).triangles) == 320
    with refused("too-many-faces", most=19):
        read_mesh(tmp_path / "die.stl", most_faces=19)
