"""Builds the coupon's sheet, and the page that turns its readings into settings."""

import json
import math
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.units import parse_length
from fab.core.wording import _
from fab.export.laser.job import lay_out
from fab.export.laser.parts import Part
from fab.export.laser.pictures import draw_part
from fab.export.laser.spec import Material
from fab.parts.plate_pocket import PLAYS
from fab.products.coupon.gauges import ROW, TILE, TILES, Gauge, make_gauges, make_parts
from fab.products.coupon.spec import CouponSpec
from fab.products.model import Model
from fab.render.figure import Drawing
from fab.render.page import render

_PIXELS_PER_MM = 4
# What calipers and rulers show, as a config may spell it.
_UNITS = (
    *("mm", "millimetre", "millimetres", "millimeter", "millimeters"),
    *("cm", "centimetre", "centimetres", "centimeter", "centimeters"),
    *("in", "in.", "inch", "inches", '"', "”", "“", "''", "’’"),
)


@dataclass(frozen=True)
class CouponModel(Model):
    """The coupon's gauges, and all the parts that are cut for it."""

    spec: CouponSpec
    gauges: list[Gauge]
    pieces: list[Part]

    @property
    def picture(self) -> Markup:
        return _draw_parts(_("The pieces of the coupon"), self.pieces)

    @property
    def reading_form(self) -> dict[str, Any]:
        """The report's fields for the readings, and its script's data, for the app."""
        fields = render("products/coupon/readings.html", **_readings_context(self))
        return {"fields": fields, "drawn": _script_data(self.spec)}


def design(spec: CouponSpec, progress: Progress) -> CouponModel:
    gauges = make_gauges(spec)
    return CouponModel(spec, gauges, make_parts(spec, gauges))


def export(model: CouponModel, progress: Progress) -> Result:
    spec = model.spec
    job = lay_out(model.pieces, spec, progress)
    page = render(
        "products/coupon/report.html",
        title=_("Fit coupon"),
        warnings=job.warnings,
        job=job,
        drawn=_script_data(spec) | {"command": job.coupon_command},
        **_readings_context(model),
    )
    if any(gauge.name == "pocket" for gauge in model.gauges):
        lead = _("A test piece for kerf, slot, peg, bearing and pocket.")
    else:
        lead = _("A test piece for kerf, slot, peg and bearing.")
    summary = [
        lead,
        *job.cutting,
        _("Cut it with the power and speed that you will use for the parts. Then measure it."),
    ]
    return make_result(f"coupon{job.suffix}", summary, page, job.data, job.files, job.warnings)


def _readings_context(model: CouponModel) -> dict[str, Any]:
    """Return the values that `readings.html` needs."""
    return {
        "spec": model.spec,
        "gauges": {gauge.name: gauge for gauge in model.gauges},
        "pictures": {
            name: _draw_parts(title, [part for part in model.pieces if part.name == name])
            for name, title in {part.name: part.shown_name for part in model.pieces}.items()
        },
        "tiles": TILES,
        "row": ROW,
    }


def _script_data(spec: CouponSpec) -> dict[str, Any]:
    """Return what the page's sums need. `given` holds the settings that a blank reading keeps."""
    material = spec.material
    keys = Material.model_json_schema()["properties"]
    given = material.model_dump(mode="json", exclude_unset=True)
    given["name"] = json.dumps(material.name, ensure_ascii=False)
    return {
        "kerf": material.kerf,
        "thickness": material.thickness,
        "least_play": PLAYS[0],
        "most_play": PLAYS[1],
        "row": ROW,
        "tiles": TILES,
        "peg": spec.pegs.diameter,
        "units": {unit: parse_length(f"1 {unit}", 0, math.inf) for unit in _UNITS},
        "given": [(name.replace("_", "-"), given[name]) for name in keys if name in given],
        "ranges": {
            name.replace("_", "-"): (key["minimum"], key["maximum"])
            for name, key in keys.items()
            if "minimum" in key
        },
    }


def _draw_parts(name: str, pieces: list[Part]) -> Markup:
    """Draw the parts one below another, with the copies of a tile side by side."""
    drawing = Drawing()
    top = widest = 0.0
    for part in pieces:
        left, low, right, high = part.shape.bounds
        for copy in range(part.copies):
            draw_part(drawing, part, (copy * TILE - left, top - high))
        top -= high - low + 2
        widest = max(widest, (right - left) * part.copies)
    return drawing.svg(name, margin=0.005, width=round(widest * _PIXELS_PER_MM))
