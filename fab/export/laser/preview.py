"""Small pictures of sheets for a report. Each shape is drawn once, and its copies refer to it."""

import numpy as np
import shapely
from markupsafe import Markup
from shapely.geometry.base import BaseGeometry

from fab.export.laser.parts import BURNT
from fab.export.laser.sheet import Cutout, Marks, Piece, Sheet, moved
from fab.geometry.arrays import Floats
from fab.geometry.flat import PLYWOOD, rings

# Detail under this share of the sheet's width cannot be seen in the picture.
_DETAIL = 1 / 3000
_LETTER_HEIGHT = 1 / 32
# The area that a part needs for its name, in squares of the letters' height for each letter.
_ROOM = 1.2
_ROOM_OVER_MARKS = 8
_WASTE = "#f4f1ec"
_GRAIN = "#d3c5ae"
_GRAIN_PITCH = 1 / 60


class Previews:
    """Pictures for one page: a later one may use the shapes of an earlier one."""

    def __init__(self) -> None:
        self._known: dict[Cutout | Marks, str] = {}

    def picture(self, sheet: Sheet) -> Markup:
        width, height = sheet.used if sheet.is_offcut else sheet.size
        if sheet.is_offcut:
            # A narrow strip on its own would be blown up to fill the page.
            width = max(width, min(sheet.size[0], height))
        shapes: list[str] = []
        uses = []
        for piece in sheet.pieces:
            spot = piece.spot
            place = f"translate({spot.x:.1f} {spot.y:.1f})"
            place += f"rotate({spot.degrees:.1f})" if spot.degrees else ""
            name = self._name(piece, width * _DETAIL, shapes)
            uses.append(f'<use href="#{name}" transform="{place}"/>')
        return Markup(
            f'<svg viewBox="0 0 {width:g} {height:g}" role="img" aria-label="{sheet.name}">'
            f"<defs>{''.join(shapes)}</defs>"
            f'<rect width="{width:g}" height="{height:g}" fill="{_WASTE}" stroke="#9aa1a9"/>'
            f"{_grain(sheet, width, height)}"
            f'<g transform="matrix(1 0 0 -1 0 {sheet.size[1]:g})" fill="{PLYWOOD}" '
            f'fill-rule="evenodd" stroke="{BURNT}" stroke-width="{width / 600:.2f}">'
            f"{''.join(uses)}</g>"
            f"{_names(sheet, width)}</svg>"
        )

    def _name(self, piece: Piece, detail: float, shapes: list[str]) -> str:
        """The id of a piece's picture, which is added to `shapes` if it is new."""
        cutout, marks = piece.cutout, piece.marks
        if cutout not in self._known:
            self._known[cutout] = f"cut{len(self._known)}"
            outline = _data(rings(cutout.path.simplify(detail, preserve_topology=False)), "z")
            shapes.append(f'<path id="{self._known[cutout]}" d="{outline}"/>')
        if not marks.fill and not marks.scores:
            return self._known[cutout]
        if marks not in self._known:
            self._known[marks] = f"cut{len(self._known)}"
            fill, scores = (_thinned(lines, detail) for lines in (marks.fill, marks.scores))
            shapes.append(
                f'<g id="{self._known[marks]}"><use href="#{self._known[cutout]}"/>'
                + (f'<path d="{_data(fill, "z")}" fill="{BURNT}" stroke="none"/>' if fill else "")
                + (f'<path d="{_data(scores)}" fill="none" opacity=".5"/>' if scores else "")
                + "</g>"
            )
        return self._known[marks]


def _grain(sheet: Sheet, width: float, height: float) -> str:
    """Streaks in the waste, which run as the grain must."""
    if not sheet.minds_grain:
        return ""
    pitch = width * _GRAIN_PITCH
    if sheet.grain:
        streaks = (f"M{x:.0f} 0v{height:.0f}" for x in np.arange(pitch, width, pitch))
    else:
        streaks = (f"M0 {y:.0f}h{width:.0f}" for y in np.arange(pitch, height, pitch))
    return f'<path d="{"".join(streaks)}" stroke="{_GRAIN}" stroke-width="{width / 500:.2f}"/>'


def _thinned(lines: list[Floats], detail: float) -> list[Floats]:
    if not lines:
        return []
    owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    joined = shapely.linestrings(np.concatenate(lines), indices=owners)
    return list(
        map(shapely.get_coordinates, shapely.simplify(joined, detail, preserve_topology=False))
    )


def _data(lines: list[Floats], ending: str = "") -> str:
    return "".join(
        ("M" + "%.1f %.1f " * len(line)) % tuple(line.ravel().tolist()) + ending for line in lines
    )


def _names(sheet: Sheet, width: float) -> str:
    """Each part's name, once, on those parts that are large enough to carry it."""
    size = width * _LETTER_HEIGHT
    labels = []
    for name, piece in {piece.part.name: piece for piece in sheet.pieces}.items():
        path = piece.cutout.path
        # A name must not hide the number on a small part.
        if path.area > (_ROOM_OVER_MARKS if piece.marks.fill else _ROOM) * len(name) * size**2:
            x, y = moved(_middle(path, size), piece.spot).tolist()
            across = min(max(x, len(name) * size * 0.3), width - len(name) * size * 0.3)
            label = Markup('<text x="{:.0f}" y="{:.0f}">{}</text>')
            labels.append(label.format(across, sheet.size[1] - y + size / 3, name))
    return (
        f'<g font-size="{size:.1f}" text-anchor="middle" fill="#0b5f94" stroke="#fff" '
        f'stroke-width="{size / 4:.1f}" stroke-linejoin="round" paint-order="stroke">'
        f"{''.join(labels)}</g>"
    )


def _middle(shape: BaseGeometry, tolerance: float) -> Floats:
    inside = shape.centroid
    if not shape.contains(inside):
        inside = shapely.maximum_inscribed_circle(
            shape.simplify(1, preserve_topology=False), tolerance
        )
    return np.asarray(shapely.get_coordinates(inside)[0])
