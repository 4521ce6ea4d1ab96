"""Splits parts that are larger than the bed into pieces that lock together.

A seam has jigsaw knobs, and a bridge is a plate that is glued across it. Lengths are in mm.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.wording import _
from fab.export.laser import messages
from fab.export.laser.parts import Part
from fab.export.laser.rotations import Size
from fab.export.laser.split_joints import (
    Knob,
    clip_engraving,
    clip_score,
    cut_at_seams,
    even_positions,
)
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import NOTHING, polygons
from fab.render.text.lettering import Typeface

MARK_SIZE = 3.0
_SEAM_STEP = 2.0
_KNOB_SPACING = 70.0
# How far a bridge reaches past a seam, in depths of a knob. The larger least is tried first.
_MOST_OVERLAP = 3.5
_LEAST_OVERLAPS = (2.8, 1.5)
# A bridge stands this far in from edges and other parts, so that it need not be glued exactly.
_INSET = 1.5
# A dent no deeper than this in the edge of a limb is a curve, and not a notch.
_DENT = 0.5
_TOUCHING = 1e-3


@dataclass(frozen=True)
class Split:
    """A part with its pieces and bridges. One that fits is its own only piece."""

    whole: Part
    pieces: tuple[Part, ...]
    bridges: tuple[Part, ...] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.pieces + self.bridges


def fits(shape: Polygon, room: Size) -> bool:
    """Return whether the shape goes on the bed as it stands, or after a quarter turn."""
    left, bottom, right, top = shape.bounds
    short, long = sorted((right - left, top - bottom))
    return bool(short <= min(room) + 1e-6 and long <= max(room) + 1e-6)


def split_assembly(
    parts: Sequence[Part],
    room: Size,
    knob: Knob,
    *,
    others: Sequence[Slab] = (),
    on_top: Collection[str] = (),
) -> list[Split]:
    """Split each part that needs it, with bridges that keep clear of the rest of the assembly.

    Args:
        others: What else is in the assembly, such as hardware.
        on_top: The names of parts whose bridges go on the engraved side, not underneath.
    """
    if all(fits(part.shape, room) for part in parts):
        return [Split(part, (part,)) for part in parts]
    obstacles = [*others, *(slab for part in parts for slab in part.slabs())]
    splits = []
    for part in parts:
        if fits(part.shape, room):
            splits.append(Split(part, (part,)))
            continue
        thickness = part.stock.thickness
        height = thickness if part.name in on_top else -thickness
        layers = [place.moved(height * place.normal) for place in part.placements]
        taken = [
            f for at in layers for slab in obstacles for f in _cross_section(slab, at, thickness)
        ]
        splits.append(split_part(part, room, knob, shapely.union_all(taken), height))
        obstacles += [slab for bridge in splits[-1].bridges for slab in bridge.slabs()]
    return splits


def split_part(
    part: Part, room: Size, knob: Knob, taken: BaseGeometry = NOTHING, height: float | None = None
) -> Split:
    """Split one part along straight seams.

    Pieces are marked with the part's name and a number, and bridges with the pieces that they join.

    Args:
        taken: The area that bridges must keep out of, in the part's coordinates.
        height: How far the bridges lie above the part. By default they are just under it.
    """
    free = part.shape.difference(taken).buffer(-_INSET, join_style="mitre")
    waiting, shapes = [part.shape], []
    bridge_shapes: list[Polygon] = []
    while waiting:
        shape = waiting.pop(0)
        if fits(shape, room):
            shapes.append(shape)
            continue
        found = next(_candidate_cuts(shape, free, room, knob), None)
        if found is None:
            problem = messages.NO_PLACE_FOR_SEAM(
                part=part.shown_name, bed_width=room[0], bed_height=room[1]
            )
            raise InputError(problem, key=part.key if part.stock.router else "bed")
        waiting[:0] = found[0]
        bridge_shapes += found[1]
        free = free.difference(shapely.union_all(found[1]).buffer(_INSET, join_style="mitre"))
    lift = -part.stock.thickness if height is None else height
    # Bridges on the marked side get an outline to sit in.
    seats = [
        bridge_shape.exterior
        for bridge_shape in bridge_shapes
        if lift > 0 and not part.stock.router
    ]
    marked = replace(part, score=shapely.union_all([part.score, *seats]))
    pieces = [
        _make_piece(marked, shape, number, bridge_shapes) for number, shape in enumerate(shapes, 1)
    ]
    return Split(
        part, tuple(pieces), tuple(_make_bridge(part, p, shapes, lift) for p in bridge_shapes)
    )


def fit_label(text: str, within: BaseGeometry) -> BaseGeometry:
    """Return small lettering in the roomiest place in a shape, or nothing if it does not fit."""
    letters = Typeface().line(text, MARK_SIZE)
    if within.is_empty:
        return NOTHING
    x, y = shapely.maximum_inscribed_circle(within, MARK_SIZE / 3).coords[0]
    for turn in (0, 90):
        placed = affinity.translate(affinity.rotate(letters, turn, (0, 0)), x, y)
        if within.contains(placed.envelope.buffer(0.5)):
            return placed
    return NOTHING


def add_name_label(part: Part) -> Part:
    """Score a part's name on it or, if there is no room, the number that ends its name."""
    text = part.shown_name
    name = fit_label(text, part.shape) or fit_label(text.split()[-1], part.shape)
    lines = [*shapely.get_parts(part.score), *shapely.get_parts(name.boundary)]
    kept = [line for line in lines if not line.is_empty]
    return replace(part, score=shapely.MultiLineString(kept)) if name else part


def _make_piece(part: Part, shape: Polygon, number: int, bridge_shapes: list[Polygon]) -> Part:
    engrave = clip_engraving(shape, part.engrave)
    bare = shape.difference(shapely.union_all([*bridge_shapes, engrave.envelope]))
    text = f"{part.shown_name} {number}"
    marked = fit_label(text, bare) or fit_label(str(number), shape.difference(engrave))
    left, bottom, right, top = affinity.rotate(shape, -(part.grain or 0)).bounds
    return replace(
        part,
        name=f"{part.name} {number}",
        title=text,
        # A piece that is broader than long is as strong either way round.
        grain=part.grain if right - left >= top - bottom else None,
        shape=shape,
        engrave=engrave.union(marked),
        score=clip_score(shape, part.score),
    )


def _make_bridge(part: Part, bridge_shape: Polygon, shapes: list[Polygon], height: float) -> Part:
    joined = [
        str(number) for number, shape in enumerate(shapes, 1) if shape.intersects(bridge_shape)
    ]
    text = "-".join(joined)
    named = fit_label(f"{part.shown_name} {text}", bridge_shape)
    return replace(
        part,
        name=f"{part.name} bridge {text}",
        title=_("{part} bridge {pieces}", part=part.shown_name, pieces=text),
        shape=bridge_shape,
        engrave=named or fit_label(text, bridge_shape),
        score=NOTHING,
        placements=tuple(place.moved(height * place.normal) for place in part.placements),
    )


def _candidate_cuts(
    shape: Polygon, free: BaseGeometry, room: Size, knob: Knob
) -> Iterator[tuple[list[Polygon], list[Polygon]]]:
    """Yield the pieces and bridges of each sound way to cut the shape once, best first."""
    left, bottom, right, top = shape.bounds
    width, height = right - left, top - bottom
    # A shape too broad both ways is cut to length first, and then into strips.
    to_length = max(width, height) > max(room)
    yield from _candidate_cuts_across(shape, free, room, knob, (height > width) == to_length)
    if not to_length:
        yield from _candidate_cuts_across(shape, free, room, knob, height > width)


def _candidate_cuts_across(
    shape: Polygon, free: BaseGeometry, room: Size, knob: Knob, upright: bool
) -> Iterator[tuple[list[Polygon], list[Polygon]]]:
    """Yield the cuts across the x axis, or across the y axis if `upright`."""
    if upright:
        shape, free = _transpose(shape), _transpose(free)
    start, low, end, high = shape.bounds
    usable = shape.intersection(free)
    # A start that is too broad for the bed one way goes on it the other way, if it is cut short.
    _, near, _, far = shapely.clip_by_rect(shape, start, low, start + min(room), high).bounds
    long = end - start > max(room)
    strides = [min(room)] * (not long or min(room) < far - near <= max(room)) + [max(room)] * long
    for x, overlap in (
        place for stride in strides for place in _seam_positions(start, end, stride, knob)
    ):
        seams = _seams(shape, x, knob)
        bridge_shapes = [_bridge_shapes(usable, seam, knob, overlap, room) for seam in seams]
        if seams and all(bridge_shapes):
            pieces = sorted(cut_at_seams(shape, seams), key=lambda piece: piece.bounds)
            bridges = [bridge_shape for found in bridge_shapes for bridge_shape in found]
            if upright:
                pieces, bridges = list(map(_transpose, pieces)), list(map(_transpose, bridges))
            yield pieces, bridges


def _transpose(shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points[:, ::-1])


def _seam_positions(
    start: float, end: float, longest: float, knob: Knob
) -> list[tuple[float, float]]:
    """List (x, overlap) for the first seam: fewest pieces, then firmest, then most even."""
    stride, least = longest - knob.depth, 2 * knob.depth

    def pieces_from(x: float) -> int:
        return math.ceil((end - x - knob.depth) / stride)

    even = start + (end - start - knob.depth) / pieces_from(start)
    places = np.arange(min(start + stride, end - least), start + least, -_SEAM_STEP).tolist()
    tries = [(x, overlap * knob.depth) for x in places for overlap in _LEAST_OVERLAPS]
    return sorted(tries, key=lambda at: (pieces_from(at[0]), -at[1], abs(at[0] - even)))


def _seams(shape: Polygon, x: float, knob: Knob) -> list[LineString]:
    """Return a seam down each limb that `x` crosses, or none if one is near a hole or a notch."""
    _, bottom, _, top = shape.bounds
    band = shape.intersection(shapely.box(x - knob.web, bottom, x + knob.depth + knob.web, top))
    breadth = knob.depth + 2 * knob.web
    seams = []
    for limb in polygons(band):
        left, low, right, high = limb.bounds
        ends = [limb.intersection(LineString([(at, low), (at, high)])) for at in (left, right)]
        notched = limb.convex_hull.difference(limb.buffer(_DENT, join_style="mitre"))
        if not notched.is_empty or right - left < breadth - _TOUCHING or not all(ends):
            return []
        # Knobs stand on the stretch that the limb fills from one side of the band to the other.
        floor, ceiling = max(end.bounds[1] for end in ends), min(end.bounds[3] for end in ends)
        if ceiling - floor < knob.pitch:
            return []
        count = max(1, min(round((ceiling - floor) / _KNOB_SPACING), 4))
        path = LineString([(x, high + _TOUCHING), (x, low - _TOUCHING)])
        seams.append(knob.along(path, even_positions(high - ceiling, high - floor, count)))
    return seams


def _bridge_shapes(
    usable: BaseGeometry, seam: LineString, knob: Knob, overlap: float, room: Size
) -> list[Polygon]:
    """Return the bridges for one seam that reach `overlap` past it on both sides."""
    x, bottom, _, top = seam.bounds
    middle, reach = x + knob.depth / 2, min(_MOST_OVERLAP * knob.depth, min(room) / 2)
    ends = np.linspace(bottom, top, math.ceil((top - bottom) / max(room)) + 1)
    windows = shapely.box(middle - reach, ends[:-1] + _DENT, middle + reach, ends[1:] - _DENT)
    area = shapely.multipolygons(windows).intersection(usable)
    # Shrinking and growing again drops the slivers, and rounds the corners.
    stout = area.buffer(-0.8 * knob.web, join_style="mitre").buffer(0.8 * knob.web, quad_segs=4)
    return [
        bridge_shape
        for bridge_shape in polygons(stout)
        if bridge_shape.bounds[0] < middle - overlap and bridge_shape.bounds[2] > middle + overlap
    ]


def _cross_section(slab: Slab, layer: Placement, thickness: float) -> list[Polygon]:
    """Return where a slab, parallel to a layer or square to it, passes through that layer."""
    place, axes = slab.placement, np.array([layer.x, layer.y]).T
    rise = np.array([place.x, place.y]) @ layer.normal
    base = float(np.subtract(place.origin, layer.origin) @ layer.normal)

    def project(points: Floats, height: float = 0.0) -> Floats:
        return np.asarray((place.locate(points, height) - layer.origin) @ axes)

    if not rise.round(6).any():
        low, high = sorted((base, base + slab.thickness * float(place.normal @ layer.normal)))
        apart = high < _TOUCHING or low > thickness - _TOUCHING
        return [] if apart else [shapely.transform(slab.shape, project)]
    far = float(np.abs(slab.shape.bounds).sum()) * np.array([-rise[1], rise[0]])
    near, beyond = rise * (_TOUCHING - base), rise * (thickness - _TOUCHING - base)
    strip = Polygon([near - far, near + far, beyond + far, beyond - far])
    sections = map(shapely.get_coordinates, polygons(slab.shape.intersection(strip)))
    return [
        shapely.multipoints([*project(points), *project(points, slab.thickness)]).convex_hull
        for points in sections
    ]
