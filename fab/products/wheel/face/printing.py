"""Prints the face in colour as `face.pdf`, at true size, in pieces that each fit a page."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.wording import _, pgettext
from fab.export.paper.artwork import print_artwork
from fab.export.paper.printout import Printout
from fab.export.paper.tiling import RingTile
from fab.geometry.flat import circle, polygons
from fab.products.wheel.coordinates import point_on_disc
from fab.products.wheel.face.layout import MEDALLION, Face
from fab.products.wheel.shapes import ring_sector, spoke
from fab.render.colours import GREY, INK, WHITE

# The colour runs on this far over a tab, so that a careless join shows no white.
_BLEED = 1.2
_RULE_SHARE = 1 / 300
_TICK = 1.8
_TAB_TEXT = 2.4
_NUMBER = 3.0
_GAP = 5.0


def face_pdf(face: Face, tiles: Sequence[RingTile]) -> bytes:
    """Return the PDF, with piece n on page n."""
    spec = face.spec
    printout = Printout(spec.paper, spec.title or _("Wheel face"), spec.typeface)
    for number, tile in enumerate(tiles, 1):
        count = len(tiles)
        printout.new_page(
            _("Piece {number} of {count}", number=number, count=count)
            if number > 1
            else _("Piece 1 of {count}: the centre", count=count)
        )
        with printout.placed(page_origin(tile, printout.width, printout.height), tile.turn):
            _print_tile(printout, face, tile, tiles)
        if number == 1:
            end = _print_steps(printout, printout.height - 2 * tile.outer - _GAP, count, face)
            cap_left = _print_cap(printout, face, printout.height - end + _GAP)
    if cap_left:
        printout.new_page(_("For the hub cap"))
        _print_cap(printout, face, 0)
    return printout.pdf()


def page_origin(tile: RingTile, width: float, height: float) -> tuple[float, float]:
    """Return where the axle lies on a tile's page. The tile is at the top, in the middle."""
    left, _bottom, right, top = tile.turned(tile.outline).bounds
    return (width - left - right) / 2, height - top


def print_face(printout: Printout, face: Face, within: BaseGeometry) -> None:
    """Print as much of the face as falls `within` a shape, with its centre on the origin."""
    edge = face.bounds.paper
    layers = [(ring_sector(0, edge + 1, *wedge.span), wedge.colour) for wedge in face.spec.wedges]
    layers.append((circle(2 * face.medallion), MEDALLION))
    rules = [spoke(face.medallion, edge, wedge.span[0]) for wedge in face.spec.wedges]
    rules.append(circle(2 * face.medallion).exterior)
    with printout.clipped(within):
        blank = face.spec.face == "blank"
        for shape, colour in layers if blank else (*layers, *face.label_paint):
            if shape.intersects(within):
                printout.fill(shape, colour)
        for picture in () if blank else face.pictures:
            if picture.hull.intersects(within):
                print_artwork(printout, picture)
        printout.stroke(shapely.GeometryCollection(rules), INK, _RULE_SHARE * edge)


def _print_tile(printout: Printout, face: Face, tile: RingTile, tiles: Sequence[RingTile]) -> None:
    outline = tile.outline
    print_face(printout, face, tile.shape.buffer(_BLEED).intersection(outline))
    with printout.clipped(outline):
        printout.stroke(joining_marks(tiles), INK, 0.35)
        for arrow in face.arrows:
            printout.fill(arrow, INK)
        for hole in face.bounds.holes:
            printout.fill(hole, WHITE)
            printout.stroke(hole, INK, 0.2)
    printout.stroke(outline, INK, 0.2)
    bare = tile.tabs.difference(tile.shape.buffer(_BLEED))
    for number, other in enumerate(tiles, 1):
        text = pgettext("on a paper tab", "under {number}", number=number)
        for tab in polygons(bare.intersection(other.shape)):
            _name_tab(printout, tab, text, sideways=other.inner == tile.inner)
    if tile.inner:
        _number_piece(printout, tile, tiles.index(tile) + 1)


def joining_marks(tiles: Sequence[RingTile]) -> BaseGeometry:
    """Return short ticks across every seam, whose halves meet when two pieces lie true."""
    ticks = []
    for tile in tiles[1:]:
        for share in (0.15, 0.85):
            radius = tile.inner + share * (tile.outer - tile.inner)
            tick = shapely.LineString([(-_TICK, radius), (_TICK, radius)])
            ticks.append(affinity.rotate(tick, -tile.start, (0, 0)))
        for angle in (tile.start, (tile.start + tile.end) / 2):
            ticks.append(spoke(tile.inner - _TICK, tile.inner + _TICK, angle))
    return shapely.MultiLineString(ticks)


def _name_tab(printout: Printout, tab: Polygon, text: str, sideways: bool) -> None:
    """Print on a tab which piece it goes under, if there is room."""
    if tab.area < 3 * _TAB_TEXT * printout.text_width(text, _TAB_TEXT):
        return
    corners = shapely.get_coordinates(tab)
    x, y = tab.centroid.coords[0]
    angle = float(np.degrees(np.arctan2(x, y)))
    radii = np.hypot(*corners.T)
    at = (x, y) if sideways else point_on_disc((radii.min() + radii.max()) / 2, angle)
    with printout.placed(at, 90 * sideways - angle):
        printout.text(text, (0, -_TAB_TEXT / 2), _TAB_TEXT, align="centre", colour=GREY)


def _number_piece(printout: Printout, tile: RingTile, number: int) -> None:
    """Print a piece's number on its side tab, where it stays once the piece is cut out."""
    radius = tile.inner + 0.22 * (tile.outer - tile.inner)
    text = pgettext("on a paper tab", "piece {number}", number=number)
    with printout.placed((0, 0), 90 - tile.end):
        printout.text(text, (radius, -_BLEED - 1.5 * _NUMBER), _NUMBER, align="centre", bold=True)


def _print_steps(printout: Printout, top: float, pieces: int, face: Face) -> float:
    """Print the steps down from the y `top`, and return the y at which they end."""
    steps = [_("Check the bar at the foot of this page with a ruler.")]
    if pieces > 1:
        steps += [
            _("Cut out each piece along its outline, with its white tabs. Cut out the holes."),
            _("Glue each tab under the piece that it names, so that the ticks meet."),
            _("The arrow on this piece points along the first edge of piece 2."),
        ]
    else:
        steps.append(_("Cut out the face along its outline, and cut out the holes."))
    steps.append(
        _("Lay the face on the wheel with both arrows pointing the same way. Use no glue there.")
        if face.bounds.has_lip
        else _("Lay the face on the wheel with its lines pointing at pegs, and tape its edge down.")
    )
    for number, step in enumerate(steps, 1):
        top = printout.paragraph(f"{number}. {step}", (0, top), printout.width)
    return top


def _print_cap(printout: Printout, face: Face, taken: float) -> bool:
    """Print any logo below the top `taken` mm. Return True if it needs another page instead."""
    radius = face.bounds.hub
    if not face.logo:
        return False
    if taken + 2 * radius > printout.height:
        return True
    with printout.placed((radius, printout.height - taken - radius)):
        printout.fill(circle(2 * radius), MEDALLION)
        print_artwork(printout, face.logo)
        printout.stroke(circle(2 * radius), INK, 0.2)
        printout.text(_("For the hub cap, if you want it in colour."), (radius + _GAP, 0))
    return False
