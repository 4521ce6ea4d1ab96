"""Line drawings, against rays cast at the same parts."""

import io

import numpy as np
import pytest
import shapely
from PIL import Image
from shapely import box

from fab.geometry.assembly import Placement, Slab
from fab.render.line_drawing import Illustrator
from fab.render.view import View

RED, GREEN = "#ff0000", "#00ff00"
WALL = Slab("wall", box(-40, -40, 40, 40) - box(-15, -3, 15, 3), 6, Placement(y=(0, 0, 1)), RED)
SHELF = Slab("shelf", box(-15, -45, 15, 45), 6, Placement((0, 0, -3)), GREEN)


def nearest(slabs, origin, way):
    """The first slab that a ray meets, found by stepping along it."""
    points = origin - np.arange(-150, 150, 0.25)[:, None] * way
    hits = []
    for slab in slabs:
        place = slab.placement
        x, y, z = np.array([place.x, place.y, place.normal]) @ (points - place.origin).T
        inside = (z >= 0) & (z <= slab.thickness) & shapely.contains_xy(slab.shape, x, y)
        hits.append(inside.argmax() if inside.any() else np.inf)
    return slabs[np.argmin(hits)] if min(hits) < np.inf else None


@pytest.mark.slow
@pytest.mark.parametrize("view", [View(30, 20), View(140, 35), View(-60, -25)])
def test_a_part_through_a_hole_hides_and_is_hidden_as_a_ray_finds(browser, view):
    picture = Illustrator("p").whole([WALL, SHELF], view, "A shelf through a wall")
    page = browser.new_page()
    page.set_content(f"<style>svg {{width: 400px}}</style>{picture}")
    left, top, width, _ = page.eval_on_selector("svg", "s => s.getAttribute('viewBox')").split()
    pixels = np.asarray(Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("RGB"))
    page.close()
    (right, up, eye), scale, agree = view.axes, float(width) / 400, []
    for row, column in np.random.default_rng(0).integers(0, pixels.shape[:2], (400, 2)):
        # The picture is drawn in tenths of a millimetre.
        at = ((float(left) + column * scale) * right - (float(top) + row * scale) * up) / 10
        red, green, blue = pixels[row, column]
        drawn = None if blue > 128 else WALL if red > green else SHELF
        agree.append(drawn is nearest([WALL, SHELF], at, eye))
    # The rest fall on lines.
    assert np.mean(agree) > 0.96


def test_a_part_is_drawn_once_however_many_pictures_show_it():
    pen = Illustrator("p")
    first, second = (pen.step([WALL], [(SHELF, (0, -90, 0))], View(), "A step") for _ in range(2))
    assert (first.count("<g id"), second.count("<g id")) == (2, 0)
    assert second.count("<use") == 2
