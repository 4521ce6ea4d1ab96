"""The one renderer, against rays that are cast by formula."""

import io

import numpy as np
import pytest
import trimesh
from PIL import Image

from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import circle, rectangle
from fab.geometry.mesh import Mesh
from fab.render.raster import SAMPLES, Camera, draw_slabs, rasterise_mesh
from fab.render.view import View

UPRIGHT = Placement((0, 5, 100), (1, 0, 0), (0, 0, 1))


@pytest.mark.parametrize("order", [1, -1])
def test_nearer_parts_hide_farther_ones_but_not_through_holes(order):
    washer = circle(40).difference(circle(22))
    red = Slab("front", washer, 6, UPRIGHT, "#ff0000", ((circle(4, (0, 15)), "#00ff00"),))
    blue = Slab("back", rectangle(60, 60), 6, UPRIGHT.moved((0, 20, 0)), "#0000ff")
    picture = draw_slabs([red, blue][::order], View(0, 0), 200)
    pixels = np.asarray(Image.open(io.BytesIO(picture.png)))
    places = picture.pixels([(15, 0, 100), (0, 0, 115), (0, 0, 100), (25, 0, 100)]).astype(int)
    assert [pixels[y, x].argmax() for x, y in places] == [0, 1, 2, 2]


def test_a_ball_far_from_the_origin_has_its_depth_and_no_cracks():
    centre = np.array([900.0, -7000, 300])
    ball = trimesh.creation.icosphere(4, 10)
    mesh = Mesh(np.array(ball.vertices) + centre, np.array(ball.faces))
    camera = Camera.over_table(mesh.vertices, View(), 100)
    raster = rasterise_mesh(camera, mesh, mesh.normals)
    (x, y, z), radius = camera.project(centre), 10 * camera.scale * SAMPLES
    rows, columns = np.indices(raster.depth.shape) + 0.5
    off_centre = np.hypot(columns - x, rows - y)
    inside = off_centre < 0.95 * radius
    assert (raster.nearest[off_centre > radius] == -1).all()
    expected = z + np.sqrt(radius**2 - off_centre[inside] ** 2)
    assert np.abs(raster.depth[inside] - expected).max() < 0.005 * radius
