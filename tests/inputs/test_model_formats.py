"""Every format gives the same box, in mm. What fab cannot read is named."""

import io
import json
import struct

import numpy as np
import pytest
import trimesh

from fab.core.sources import Upload
from fab.inputs.archives import pack
from fab.inputs.meshes.convex import load_shape, read_mesh
from problems import refused

BOX = trimesh.creation.box((10, 20, 30))
IN_METRES = BOX.copy().apply_scale(0.001)


def saved(mesh, kind, **options):
    content = mesh.export(file_type=kind, **options)
    return content.encode() if isinstance(content, str) else content


def assert_is_box(name, content):
    mesh = read_mesh(Upload(name, content))
    assert np.ptp(mesh.vertices, axis=0) == pytest.approx([10, 20, 30], rel=1e-5)
    assert mesh.signed_volumes.sum() == pytest.approx(6000, rel=1e-5)


@pytest.mark.parametrize("kind", ["stl", "obj", "3mf", "ply", "off", "glb", "dae"])
def test_a_format_is_told_by_its_content_and_read_in_its_unit(kind):
    content = saved(IN_METRES if kind in ("glb", "dae") else BOX, kind)
    assert_is_box("die", content)
    extras = {"__MACOSX/._die.stl": b"\0\5", "images/die.png": b"\x89PNG", "die.step": b""}
    assert_is_box("die.zip", pack({f"files/DIE.{kind.upper()}": content, **extras}))


def test_a_collada_file_has_its_own_unit():
    import collada

    document = collada.Collada(io.BytesIO(saved(BOX.copy().apply_scale(1 / 25.4), "dae")))
    document.assetInfo.unitname, document.assetInfo.unitmeter = "inch", 0.0254
    document.write(content := io.BytesIO())
    assert_is_box("die.dae", content.getvalue())


def test_nested_transforms_apply():
    scene = trimesh.Scene()
    scene.graph.update("outer", matrix=np.diag([0.01, 0.01, -0.01, 1]))
    stretch = np.diag([1.0, 2, 3, 1])
    scene.add_geometry(trimesh.creation.box(), parent_node_name="outer", transform=stretch)
    assert_is_box("die.glb", saved(scene, "glb"))


@pytest.mark.parametrize("kind", ["ply", "off"])
def test_faces_may_be_polygons_of_any_size(kind):
    turns = np.arange(5) * 2 * np.pi / 5
    points = [f"{9 * np.cos(a)} {9 * np.sin(a)} {z}" for z in (0, 12) for a in turns]
    faces = [f"4 {n} {(n + 1) % 5} {(n + 1) % 5 + 5} {n + 5}" for n in range(5)]
    header = {
        "off": "# a prism\nOFF\n10 7 0",
        "ply": "ply\nformat ascii 1.0\nelement vertex 10\nproperty double x\nproperty double y\n"
        "property double z\nelement face 7\nproperty list uchar int vertex_indices\nend_header",
    }[kind]
    text = "\n".join([header, *points, *faces, "5 4 3 2 1 0", "5 5 6 7 8 9", ""])
    assert load_shape(Upload("die", text.encode())).face_count == 7


@pytest.mark.parametrize(("order", "word"), [("<", "little"), (">", "big")])
def test_a_binary_ply_may_mix_polygons_and_hold_colours(order, word):
    header = (
        f"ply\nformat binary_{word}_endian 1.0\nelement vertex 5\nproperty float x\n"
        "property float y\nproperty float z\nproperty uchar red\nelement face 5\n"
        "property list uchar uint vertex_indices\nproperty short flags\nend_header\n"
    )
    points = [(0, 0, 0), (10, 0, 0), (10, 10, 0), (0, 10, 0), (5, 5, 9)]
    faces = [(3, 2, 1, 0), *((n, (n + 1) % 4, 4) for n in range(4))]
    body = [struct.pack(f"{order}3fB", *point, 7) for point in points]
    body += [struct.pack(f"{order}B{len(face)}Ih", len(face), *face, 7) for face in faces]
    pyramid = read_mesh(Upload("die", header.encode() + b"".join(body)))
    assert pyramid.signed_volumes.sum() == pytest.approx(10 * 10 * 9 / 3)


def test_xaml_is_in_metres():
    points, faces = (" ".join(map(str, rows.ravel())) for rows in (IN_METRES.vertices, BOX.faces))
    shape = f'<MeshGeometry3D Positions="{points}" Normals="{points}" TriangleIndices="{faces}"/>'
    text = f'<Viewport3D xmlns="x"><GeometryModel3D>{shape}</GeometryModel3D></Viewport3D>'
    assert_is_box("die.xaml", text.encode())


def test_a_gltf_buffer_is_embedded_or_zipped_with_it_but_never_opened(tmp_path):
    assert_is_box("die.gltf", saved(IN_METRES, "gltf", embed_buffers=True)["model.gltf"])
    files = saved(IN_METRES, "gltf")
    assert_is_box("die.zip", pack({f"die/{name}": data for name, data in files.items()}))
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with refused("separate-buffer"):
        read_mesh(tmp_path / "model.gltf")


DRACO = {"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}


@pytest.mark.parametrize(
    ("name", "content", "values"),
    [
        ("die", b"ISO-10303-21;\nHEADER;", {"format": "STEP"}),
        ("die.stl", b"Kaydara FBX Binary  \0", {"format": "FBX"}),
        ("die.blend", b"\x28\xb5\x2f\xfd\0\0", {"format": "Blender"}),
        ("die.SCAD", b"v = 3;\ncube(16);", {"format": "OpenSCAD"}),
        ("die", b"; sliced\n\n;layer\nG28\n", {"format": "G-code"}),
        ("die.3mf", pack({"3D/3dmodel.model": b"", "plate_1.gcode": b""}), {"format": "G-code"}),
        ("die.f3d", pack({"a": b""}), {"format": "Fusion"}),
        ("die", b"\x89PNG\r\n\x1a\n\0", {"format": "picture"}),
        ("die.stl", b"<!DOCTYPE html>", {"format": "web page"}),
        ("die.gltf", json.dumps(DRACO).encode(), {"feature": "Draco compression"}),
        ("die.ply", saved(trimesh.PointCloud(BOX.vertices), "ply"), {}),
        ("die.c4d", b"XC4D\0\0\1", {"suffix": ".c4d"}),
    ],
    ids=range(12),
)
def test_a_format_that_fab_cannot_read_is_named(name, content, values):
    with refused("other-format", **values):
        read_mesh(Upload(name, content))


def test_an_archive_must_hold_one_blank():
    with refused("no-models", format="STEP"):
        read_mesh(Upload("die.zip", pack({"die.png": b"", "die.step": b""})))
    with refused("still-zipped", count=2):
        read_mesh(Upload("die.zip", pack({"a.stl": b"", "b.stl": b""})))


@pytest.mark.parametrize("kind", ["glb", "ply", "off", "dae"])
def test_a_file_that_is_cut_short_is_refused(kind):
    content = saved(BOX, kind)
    with refused("unreadable-mesh"):
        read_mesh(Upload("die", content[: len(content) // 2]))
