"""Sheets as PDF: one page the size of the sheet, with hairline cuts and no fonts."""

import math
import zlib

import numpy as np

from fab.core.units import INCH
from fab.export.laser.machines import HAIRLINE, Profile
from fab.export.laser.sheet import Circle, Cut, OpenCut, Sheet
from fab.geometry.arrays import Floats

_POINTS_PER_MM = 72 / INCH
# PDF has no circles. The usual four curves would stray 0.06 mm on an 18 in disc.
_CURVES = 12


def pdf_bytes(sheet: Sheet, profile: Profile) -> bytes:
    toolpaths = sheet.toolpaths
    steps = [f"1 j {_rgb(profile.engrave)} rg"]
    steps += [" ".join(_path(ring) + " h" for ring in rings) + " f*" for rings in toolpaths.fills]
    steps.append(_pen(profile.score, profile.score_width or HAIRLINE))
    steps += [_path(line) + " S" for line in toolpaths.scores]
    steps += [_path(ring) + " h S" for ring in toolpaths.scored_rings]
    steps.append(_pen(profile.cut, HAIRLINE))
    steps += map(_cut, toolpaths.cuts)
    content = zlib.compress("\n".join(steps).encode())
    width, height = (side * _POINTS_PER_MM for side in sheet.size)
    return _document(
        b"<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %.3f %.3f] /Resources << >> "
        b"/Contents 4 0 R >>" % (width, height),
        b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(content), content),
    )


def _pen(colour: str, width: float) -> str:
    return f"{width * _POINTS_PER_MM:.3f} w {_rgb(colour)} RG"


def _cut(cut: Cut) -> str:
    if isinstance(cut, OpenCut):
        return _path(cut.points) + " S"
    return (_circle(cut) if isinstance(cut, Circle) else _path(cut)) + " h S"


def _rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.4g}" for channel in bytes.fromhex(colour[1:]))


def _numbers(points: Floats) -> tuple[float, ...]:
    return tuple((points * _POINTS_PER_MM).ravel().tolist())


def _path(points: Floats) -> str:
    return ("%.3f %.3f m" + " %.3f %.3f l" * (len(points) - 1)) % _numbers(points)


def _circle(circle: Circle) -> str:
    ends = circle.radius * np.exp(1j * np.linspace(0, math.tau, _CURVES + 1))
    handles = 1j * ends * 4 / 3 * math.tan(math.tau / _CURVES / 4)
    curves = np.column_stack([(ends + handles)[:-1], (ends - handles)[1:], ends[1:]])
    points = np.concatenate([ends[:1], curves.ravel()]) + complex(*circle.centre)
    pattern = "%.3f %.3f m" + (" %.3f" * 6 + " c") * _CURVES
    return pattern % _numbers(np.column_stack([points.real, points.imag]))


def _document(*objects: bytes) -> bytes:
    """Numbered objects, the first of them the catalogue, and the table of where each begins."""
    body = b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return body + table + trailer % (len(objects) + 1, len(body))
