import math
import sys

import pytest

from fab.export.solid import cad
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import circle
from problems import refused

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
    with refused("cadquery-did-not-load", reason="libGL.so.1"):
        cad.extrude(WASHER)
