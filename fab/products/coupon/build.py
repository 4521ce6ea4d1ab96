"""The coupon's sheet, and the page that turns its readings into settings."""

import json
import math
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from shapely import affinity

from fab.core.progress import Progress
from fab.core.result import Result, finished
from fab.core.units import parse_length
from fab.export.laser.job import lay_out
from fab.export.laser.parts import BURNT, Part
from fab.export.laser.spec import Material
from fab.geometry.flat import PLYWOOD
from fab.parts.plate_pocket import PLAYS
from fab.products.coupon.gauges import ROW, TILE, TILES, Gauge, gauges, parts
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
    spec: CouponSpec
    ladders: list[Gauge]
    pieces: list[Part]

    @property
    def picture(self) -> Markup:
        return _picture("The pieces of the coupon", self.pieces)

    @property
    def reading_form(self) -> dict[str, Any]:
        """For the app: the report's fields for the readings, and what their sums need."""
        fields = render("products/coupon/readings.html", **_for_readings(self))
        return {"fields": fields, "drawn": _for_script(self.spec)}


def design(spec: CouponSpec, progress: Progress) -> CouponModel:
    ladders = gauges(spec)
    return CouponModel(spec, ladders, parts(spec, ladders))


def export(model: CouponModel, progress: Progress) -> Result:
    spec, ladders, pieces = model.spec, model.ladders, model.pieces
    job = lay_out(pieces, spec, progress)
    page = render(
        "products/coupon/report.html",
        title="Fit coupon",
        warnings=job.warnings,
        job=job,
        drawn=_for_script(spec) | {"command": job.coupon_command},
        **_for_readings(model),
    )
    tested = ", ".join(gauge.name for gauge in ladders[:-1])
    summary = [
        f"A test piece for kerf, {tested} and {ladders[-1].name}.",
        *job.cutting,
        "Cut it with the power and speed that you will use for the parts. The report then says "
        "which number goes in which key.",
    ]
    return finished(f"coupon{job.suffix}", summary, page, job.data, job.files, job.warnings)


def _for_readings(model: CouponModel) -> dict[str, Any]:
    return {
        "spec": model.spec,
        "gauges": {gauge.name: gauge for gauge in model.ladders},
        "pictures": {
            name: _picture(name, [part for part in model.pieces if part.name == name])
            for name in dict.fromkeys(part.name for part in model.pieces)
        },
        "tiles": TILES,
        "row": ROW,
    }


def _for_script(spec: CouponSpec) -> dict[str, Any]:
    """What the page needs for its sums. `given` holds the settings that a skipped reading keeps."""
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


def _picture(name: str, pieces: list[Part]) -> Markup:
    """Strips one below another, and the copies of a tile side by side."""
    drawing = Drawing()
    top = widest = 0.0
    for part in pieces:
        left, low, right, high = part.shape.bounds
        for copy in range(part.copies):
            move = copy * TILE - left, top - high
            drawing.shape(affinity.translate(part.shape, *move), PLYWOOD, BURNT)
            drawing.shape(affinity.translate(part.engrave, *move), BURNT)
        top -= high - low + 2
        widest = max(widest, (right - left) * part.copies)
    return drawing.svg(name, margin=0.005, width=round(widest * _PIXELS_PER_MM))
