"""Writes a sheet as PDF: one page the size of the sheet, with hairline cuts and no fonts."""

import io
import math
from typing import Any

import numpy as np
from reportlab.pdfgen.canvas import Canvas

from fab.export.laser.machines import HAIRLINE, Profile
from fab.export.laser.sheet import Circle, OpenPath, Path, Sheet
from fab.export.pdf import POINTS_PER_MM, add_polyline, new_canvas

# PDF has no circles. The usual four Bézier curves would stray 0.06 mm on an 18 in disc.
_CURVES_PER_CIRCLE = 12


def write_sheet(sheet: Sheet, profile: Profile) -> bytes:
    """Return the file. It is drawn in points, unscaled, so that drivers see true line widths."""
    file, toolpaths = io.BytesIO(), sheet.toolpaths
    canvas = new_canvas(file, sheet.name)
    canvas.setPageSize((sheet.size[0] * POINTS_PER_MM, sheet.size[1] * POINTS_PER_MM))
    canvas.setLineJoin(1)
    canvas.setFillColor(profile.engrave)
    for rings in toolpaths.fills:
        canvas.drawPath(_pdf_path(canvas, *rings), stroke=0, fill=1)
    for paths, colour, width in (
        (toolpaths.scores, profile.score, profile.score_width or HAIRLINE),
        (toolpaths.cuts, profile.cut, HAIRLINE),
    ):
        canvas.setLineWidth(width * POINTS_PER_MM)
        canvas.setStrokeColor(colour)
        for path in paths:
            canvas.drawPath(_pdf_path(canvas, path))
    canvas.save()
    return file.getvalue()


def _pdf_path(canvas: Canvas, *paths: Path) -> Any:
    drawn = canvas.beginPath()
    for path in paths:
        if isinstance(path, Circle):
            _add_circle(drawn, path)
        elif isinstance(path, OpenPath):
            add_polyline(drawn, path.points * POINTS_PER_MM, closed=False)
        else:
            add_polyline(drawn, path * POINTS_PER_MM, closed=True)
    return drawn


def _add_circle(drawn: Any, circle: Circle) -> None:
    """Add a circle as cubic Bézier curves, whose control points are found as complex numbers."""
    ends = circle.radius * np.exp(1j * np.linspace(0, math.tau, _CURVES_PER_CIRCLE + 1))
    handles = 1j * ends * 4 / 3 * math.tan(math.tau / _CURVES_PER_CIRCLE / 4)
    curves = np.column_stack([(ends + handles)[:-1], (ends - handles)[1:], ends[1:]])
    coordinates = ((curves + complex(*circle.centre)) * POINTS_PER_MM).view(float).tolist()
    drawn.moveTo(*coordinates[-1][-2:])
    for curve in coordinates:
        drawn.curveTo(*curve)
    drawn.close()
