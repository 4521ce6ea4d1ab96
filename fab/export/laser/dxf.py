"""Sheets as DXF: millimetres, a layer for each operation, and true circles."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fab.export.laser.machines import Profile
from fab.export.laser.sheet import Circle, Cut, OpenCut, Sheet

if TYPE_CHECKING:
    from ezdxf.layouts.layout import Modelspace

_PLACES = 4
_BLACK_OR_WHITE = 7
# A value stands on the line after its group code. The date is New Year 2000, as a Julian day.
_STAMPS = {
    r"(\$TDU?(?:CREATE|UPDATE)\n 40\n).*": "2451545.0",
    r"(\$(?:FINGERPRINT|VERSION)GUID\n  2\n).*": "{00000000-0000-0000-0000-000000000000}",
    r"(\n  1\n)\d\S* @ .*": "0.0 @ 2000-01-01T00:00:00.000000+00:00",
}


def dxf_bytes(sheet: Sheet, profile: Profile) -> bytes:
    from ezdxf import units
    from ezdxf.filemanagement import new

    document = new("R2004", units=units.MM)
    space, toolpaths = document.modelspace(), sheet.toolpaths
    space.reset_extents((0, 0, 0), (*sheet.size, 0))
    document.set_modelspace_vport(max(sheet.size), (sheet.size[0] / 2, sheet.size[1] / 2))
    colours = {"ENGRAVE": profile.engrave, "SCORE": profile.score, "CUT": profile.cut}
    for name, colour in colours.items():
        rgb = int(colour[1:], 16)
        document.layers.add(name, color=_nearest_index(rgb), true_color=rgb)
    # Engravings are closed outlines, which laser programs fill; a hatch is less widely read.
    _add(space, "ENGRAVE", (ring for rings in toolpaths.fills for ring in rings))
    _add(space, "SCORE", toolpaths.scores, closed=False)
    _add(space, "SCORE", toolpaths.scored_rings)
    _add(space, "CUT", toolpaths.cuts)
    # Left to itself, ezdxf lists these in the order of a set.
    for kind in sorted(document.entitydb.dxf_types_in_use()):
        document.classes.add_class(kind)
    text = io.StringIO()
    document.write(text)
    return document.encode(_undated(text.getvalue()))


def _add(space: Modelspace, layer: str, paths: Iterable[Cut], *, closed: bool = True) -> None:
    for path in paths:
        if isinstance(path, OpenCut):
            _add(space, layer, [path.points], closed=False)
        elif isinstance(path, Circle):
            centre = [round(value, _PLACES) for value in path.centre]
            space.add_circle(centre, round(path.radius, _PLACES), dxfattribs={"layer": layer})
        else:
            polyline = space.add_lwpolyline((), close=closed, dxfattribs={"layer": layer})
            # Added one by one, points take quadratic time.
            polyline.lwpoints.set([(x, y, 0, 0, 0) for x, y in path.round(_PLACES).tolist()])


def _undated(text: str) -> str:
    """Without the times and the random identifiers that ezdxf stamps on a file."""
    for stamp, fixed in _STAMPS.items():
        text = re.sub(stamp, rf"\g<1>{fixed}", text)
    return text


def _nearest_index(rgb: int) -> int:
    """The closest of AutoCAD's numbered colours, for programs that read no others."""
    from ezdxf.colors import aci2rgb, int2rgb

    def distance(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(aci2rgb(index), int2rgb(rgb), strict=True))

    return min(range(1, 256), key=distance) if rgb else _BLACK_OR_WHITE
