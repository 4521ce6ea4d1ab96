"""Draws small pictures of sheets for a report."""

import numpy as np
import shapely
from markupsafe import Markup
from shapely.geometry.base import BaseGeometry

from fab.export.laser.parts import BURNT
from fab.export.laser.sheet import Cutout, Marks, Piece, Sheet, transform_points
from fab.geometry.arrays import Floats
from fab.geometry.flat import PLYWOOD
from fab.render.figure import path_data

# These three are shares of the picture's width. Finer detail cannot be seen.
_DETAIL = 1 / 3000
_LETTER_HEIGHT = 1 / 32
_GRAIN_PITCH = 1 / 60
# The area that a part needs for each letter of its name, in squares of the letters' height.
_AREA_PER_LETTER = 1.2
# It needs more if it is engraved, so that the name does not hide a small part's number.
_ENGRAVED_AREA_PER_LETTER = 8
_WASTE_COLOUR = "#f4f1ec"
_GRAIN_COLOUR = "#d3c5ae"


class SheetPreviews:
    """Draws the sheets of one page. Each shape is defined once, and its copies refer to that."""

    def __init__(self) -> None:
        self._ids: dict[Cutout | Marks, str] = {}

    def draw(self, sheet: Sheet) -> Markup:
        """Return inline SVG of the sheet, or of its used corner if an offcut will do."""
        width, height = sheet.used if sheet.is_offcut else sheet.size
        if sheet.is_offcut:
            # A narrow strip on its own would be blown up to fill the page.
            width = max(width, min(sheet.size[0], height))
        definitions: list[str] = []
        uses = []
        for piece in sheet.pieces:
            spot = piece.spot
            transform = f"translate({spot.x:.1f} {sheet.size[1] - spot.y:.1f})"
            transform += f"rotate({-spot.degrees:.1f})" if spot.degrees else ""
            name = self._define(piece, width * _DETAIL, definitions)
            uses.append(f'<use href="#{name}" transform="{transform}"/>')
        return Markup(
            f'<svg viewBox="0 0 {width:g} {height:g}" role="img" aria-label="{sheet.name}">'
            f"<defs>{''.join(definitions)}</defs>"
            f'<rect width="{width:g}" height="{height:g}" fill="{_WASTE_COLOUR}" stroke="#9aa1a9"/>'
            f"{_draw_grain(sheet, width, height)}"
            f'<g fill="{PLYWOOD}" fill-rule="evenodd" stroke="{BURNT}" '
            f'stroke-width="{width / 600:.2f}">{"".join(uses)}</g>'
            f"{_draw_names(sheet, width)}</svg>"
        )

    def _define(self, piece: Piece, detail: float, definitions: list[str]) -> str:
        """Return the id of a piece's picture, and add that to `definitions` if it is new."""
        cutout, marks = piece.cutout, piece.marks
        if cutout not in self._ids:
            self._ids[cutout] = f"cut{len(self._ids)}"
            outline = _coarse_path(cutout.path, detail)
            definitions.append(f'<path id="{self._ids[cutout]}" d="{outline}"/>')
        if not marks.fill and not marks.scores:
            return self._ids[cutout]
        if marks not in self._ids:
            self._ids[marks] = f"cut{len(self._ids)}"
            fill, scores = (
                _coarse_path(_join(each), detail) for each in (marks.fill, marks.scores)
            )
            definitions.append(
                f'<g id="{self._ids[marks]}"><use href="#{self._ids[cutout]}"/>'
                f'<path d="{fill}" fill="{BURNT}" stroke="none"/>'
                f'<path d="{scores}" fill="none" opacity=".5"/></g>'
            )
        return self._ids[marks]


def _join(lines: list[Floats]) -> BaseGeometry:
    if not lines:
        return shapely.MultiLineString()
    owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    return shapely.multilinestrings(shapely.linestrings(np.concatenate(lines), indices=owners))


def _coarse_path(shape: BaseGeometry, detail: float) -> str:
    """Return SVG path data without features under `detail` mm, rounded to keep the page small."""
    simple = shape.simplify(detail, preserve_topology=False)
    return path_data(shapely.transform(simple, lambda points: points.round(1)))


def _draw_grain(sheet: Sheet, width: float, height: float) -> str:
    """Draw streaks in the waste that run as the grain must."""
    if not sheet.grain_matters:
        return ""
    pitch = width * _GRAIN_PITCH
    if sheet.grain:
        streaks = "".join(f"M{x:.0f} 0v{height:.0f}" for x in np.arange(pitch, width, pitch))
    else:
        streaks = "".join(f"M0 {y:.0f}h{width:.0f}" for y in np.arange(pitch, height, pitch))
    return f'<path d="{streaks}" stroke="{_GRAIN_COLOUR}" stroke-width="{width / 500:.2f}"/>'


def _draw_names(sheet: Sheet, width: float) -> str:
    """Write each part's name once, if the part is large enough to carry it."""
    size = width * _LETTER_HEIGHT
    labels = []
    for name, piece in {piece.part.shown_name: piece for piece in sheet.pieces}.items():
        path = piece.cutout.path
        per_letter = _ENGRAVED_AREA_PER_LETTER if piece.marks.fill else _AREA_PER_LETTER
        if path.area > per_letter * len(name) * size**2:
            x, y = transform_points(_label_point(path, size), piece.spot).tolist()
            across = min(max(x, len(name) * size * 0.3), width - len(name) * size * 0.3)
            label = Markup('<text x="{:.0f}" y="{:.0f}">{}</text>')
            labels.append(label.format(across, sheet.size[1] - y + size / 3, name))
    return (
        f'<g font-size="{size:.1f}" text-anchor="middle" fill="#0b5f94" stroke="#fff" '
        f'stroke-width="{size / 4:.1f}" stroke-linejoin="round" paint-order="stroke">'
        f"{''.join(labels)}</g>"
    )


def _label_point(shape: BaseGeometry, tolerance: float) -> Floats:
    """Return the centroid or, if that is off the shape, the point farthest from its edges."""
    inside = shape.centroid
    if not shape.contains(inside):
        inside = shapely.maximum_inscribed_circle(
            shape.simplify(1, preserve_topology=False), tolerance
        )
    return np.asarray(shapely.get_coordinates(inside)[0])
