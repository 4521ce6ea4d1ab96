"""The parts of a disc that is too large for the bed: its numbered pieces and their backers."""

from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.wording import pgettext
from fab.export.laser.parts import Part
from fab.export.laser.split import MARK_SIZE, fit_label
from fab.export.laser.split_joints import clip_engraving, clip_score, cut_at_seams
from fab.geometry.flat import NOTHING, Point
from fab.products.wheel.coordinates import facing_back, mirrored, point_on_disc
from fab.products.wheel.disc.backers import radial_backers, round_backers
from fab.products.wheel.disc.seams import Seams
from fab.products.wheel.fits import Fits, open_seams
from fab.products.wheel.part_titles import with_titles
from fab.render.text.lettering import Typeface

# From the outer edge of a piece to the middle of its number.
_MARK_INSET = 4.0


def cut_pieces(whole: Part, seams: Seams) -> tuple[Part, ...]:
    """Cut the disc along its seams, and number the pieces."""
    shapes = open_seams(cut_at_seams(whole.shape, seams.lines), Fits.of(seams.spec.material).edge)
    outlines = shapely.STRtree([Polygon(shape.exterior) for shape in shapes])

    def piece(name: str, inside: Point) -> Part:
        shape = shapes[outlines.query_nearest(shapely.Point(inside))[0]]
        engrave, score = clip_engraving(shape, whole.engrave), clip_score(shape, whole.score)
        return replace(whole, name=name, shape=shape, engrave=engrave, score=score, key="bed")

    # The centre shows which of its knobs goes into piece 1.
    first = seams.rings[0]
    key = seams.round_knobs(0)[0]
    head = first.inner + seams.knob.neck
    pieces = [_add_number(piece("disc centre", (0, 0)), 1, head, [key])]
    for ring in seams.rings:
        for start, end in ring.spans:
            number = len(pieces)
            middle = point_on_disc((ring.inner + ring.outer) / 2, (start + end) / 2)
            angles = [start + share * (end - start) for share in (0.5, 0.15, 0.85, 0.3, 0.7)]
            part = piece(f"disc {number}", middle)
            pieces.append(_add_number(part, number, ring.outer - _MARK_INSET, angles))
    return tuple(with_titles(pieces))


def _add_number(piece: Part, number: int, radius: float, angles: list[float]) -> Part:
    """Return the piece with a small number at the first of these angles that is bare."""
    upright = affinity.translate(Typeface().numeral(str(number), MARK_SIZE), 0, radius)
    places = [affinity.rotate(upright, -angle, (0, 0)) for angle in angles]
    inside = [place for place in places if piece.shape.contains(place)] or places
    bare = (place for place in inside if not piece.engrave.dwithin(place, 1.0))
    return replace(piece, engrave=piece.engrave.union(next(bare, inside[0])))


def make_backers(seams: Seams, hub: float, height: float) -> tuple[Part, ...]:
    """Make the backers outside the radius `hub`. A radial one names the pieces that it joins."""
    stock = seams.spec.material.stock
    # The end of each one's name, its mark, and its outline.
    plates: list[tuple[str, str, Polygon]] = []
    first = 1
    for index, ring in enumerate(seams.rings):
        if ring.inner > hub:
            mark = pgettext("mark on a backer", "arc {number}", number=index)
            plates += [(f"arc {index}", mark, plate) for plate in round_backers(seams, ring)]
        moment = seams.pegs.moment / stock.thickness * (ring is seams.rings[-1])
        count = len(ring.seams)
        for seam, plate in enumerate(radial_backers(seams, ring, hub, moment)):
            joined = f"{first + seam}-{first + (seam - 1) % count}"
            plates.append((joined, joined, plate))
        first += count
    parts = []
    for text, mark, plate in plates:
        shape = mirrored(plate)
        centre_line = NOTHING if text.startswith("arc") else _centre_line(shape)
        engrave = fit_label(mark, shape.difference(centre_line.buffer(1)))
        place = facing_back(0, height)
        parts.append(Part(f"backer {text}", shape, stock, engrave, centre_line, 1, (place,), "bed"))
    return tuple(with_titles(parts))


def _centre_line(plate: Polygon) -> BaseGeometry:
    """Return the line to score on a backer, which the maker lays along the seam."""
    far = 10 * np.array(plate.centroid.coords[0])
    return clip_score(plate, shapely.LineString([(0, 0), far]))
