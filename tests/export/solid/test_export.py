import io
import math
import sys

import numpy as np
import pytest
from PIL import Image

from fab.core.errors import InputError
from fab.export.solid import cad
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import circle, rectangle
from fab.render.raster import draw_slabs
from fab.render.view import View

UPRIGHT = Placement((0, 5, 100), (1, 0, 0), (0, 0, 1))
WASHER = Slab("washer <1>", circle(40).difference(circle(22)), 6, UPRIGHT)


def test_a_step_file_holds_true_cylinders_in_their_place(need, tmp_path):
    cq = need.module("cadquery")
    first, again = (cad.step_bytes([(WASHER.name, cad.extrude(WASHER))], "hub") for _ in "12")
    assert first == again
    (tmp_path / "hub.step").write_bytes(first)
    solid = cq.importers.importStep(str(tmp_path / "hub.step")).val()
    assert solid.Volume() == pytest.approx(math.pi * (20**2 - 11**2) * 6, rel=1e-9)
    assert solid.Center().toTuple() == pytest.approx((0, 2, 100))


def test_if_cadquery_does_not_load_the_user_is_told_what_to_install(monkeypatch, tmp_path):
    (tmp_path / "cadquery.py").write_text('raise ImportError("libGL.so.1")', encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cadquery", raising=False)
    with pytest.raises(InputError, match="apt-get install libgl1"):
        cad.extrude(WASHER)


@pytest.mark.parametrize("order", [1, -1])
def test_nearer_parts_hide_farther_ones_but_not_through_holes(order):
    red = Slab("front", WASHER.shape, 6, UPRIGHT, "#ff0000", ((circle(4, (0, 15)), "#00ff00"),))
    blue = Slab("back", rectangle(60, 60), 6, UPRIGHT.moved((0, 20, 0)), "#0000ff")
    picture = draw_slabs([red, blue][::order], View(0, 0), 200)
    pixels = np.asarray(Image.open(io.BytesIO(picture.png)))
    places = picture.pixels([(15, 0, 100), (0, 0, 115), (0, 0, 100), (25, 0, 100)]).astype(int)
    assert [pixels[y, x].argmax() for x, y in places] == [0, 1, 2, 2]
