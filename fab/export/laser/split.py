"""Parts larger than the bed, cut into pieces that lock together under glued-on bridges."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.core.errors import InputError
from fab.core.units import mm
from fab.export.laser.parts import Part
from fab.export.laser.split_joints import Knob, divide, engraving_on, score_on, spread
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import NOTHING, polygons
from fab.render.lettering import Typeface

# The width and height of the largest rectangle that can be cut.
Room = tuple[float, float]

MARK_SIZE = 3.0
_STEP = 2.0
_KNOB_SPACING = 70.0
# How far a bridge reaches each way, in depths of a knob: at most, for a good hold, and at least.
_REACH = 3.5
_HOLDS = (2.8, 1.5)
# A bridge stands this far in from edges and other parts, so that it need not be glued exactly.
_INSET = 1.5
# A dent no deeper than this in the edge of a limb is a curve, and not a notch.
_DENT = 0.5
_TOUCHING = 1e-3


@dataclass(frozen=True)
class Split:
    """One part as it is cut. A part that fits is its own only piece, and has no bridges."""

    whole: Part
    pieces: tuple[Part, ...]
    bridges: tuple[Part, ...] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.pieces + self.bridges


def fits(shape: Polygon, room: Room) -> bool:
    """Whether the shape goes on the bed as it stands, or after a quarter turn."""
    left, bottom, right, top = shape.bounds
    short, long = sorted((right - left, top - bottom))
    return bool(short <= min(room) + 1e-6 and long <= max(room) + 1e-6)


def split_assembly(
    parts: Sequence[Part],
    room: Room,
    knob: Knob,
    *,
    others: Sequence[Slab] = (),
    on_top: Collection[str] = (),
) -> list[Split]:
    """Split each part that needs it, with bridges that keep clear of the rest of the assembly.

    Bridges go under a part, or on its engraved side if `on_top` names it.
    """
    if all(fits(part.shape, room) for part in parts):
        return [Split(part, (part,)) for part in parts]
    standing = [*others, *(slab for part in parts for slab in part.slabs())]
    splits = []
    for part in parts:
        if fits(part.shape, room):
            splits.append(Split(part, (part,)))
            continue
        thickness = part.stock.thickness
        height = thickness if part.name in on_top else -thickness
        layers = [place.moved(height * place.normal) for place in part.placements]
        taken = [f for at in layers for slab in standing for f in _footprint(slab, at, thickness)]
        splits.append(split(part, room, knob, shapely.union_all(taken), height))
        standing += [slab for bridge in splits[-1].bridges for slab in bridge.slabs()]
    return splits


def split(
    part: Part, room: Room, knob: Knob, taken: BaseGeometry = NOTHING, height: float | None = None
) -> Split:
    """Cut with straight, locking seams. Bridges lie at `height`, and keep out of `taken`.

    Pieces are marked with the part's name and a number, and bridges with the pieces they join.
    """
    free = part.shape.difference(taken).buffer(-_INSET, join_style="mitre")
    waiting, shapes = [part.shape], []
    plates: list[Polygon] = []
    while waiting:
        shape = waiting.pop(0)
        if fits(shape, room):
            shapes.append(shape)
            continue
        found = next(_cuts(shape, free, room, knob), None)
        if found is None:
            raise InputError(
                f"the {part.name} does not fit in {mm(room[0], 0)} x {mm(room[1], 0)}, and has no "
                "sound place for a seam: use a larger bed or thinner stock, or make it smaller",
                key=part.key if part.stock.router else "bed",
            )
        waiting[:0] = found[0]
        plates += found[1]
        free = free.difference(shapely.union_all(found[1]).buffer(_INSET, join_style="mitre"))
    lift = -part.stock.thickness if height is None else height
    # Bridges on the marked side get an outline to sit in.
    seats = [plate.exterior for plate in plates if lift > 0 and not part.stock.router]
    marked = replace(part, score=shapely.union_all([part.score, *seats]))
    pieces = [_piece(marked, shape, number, plates) for number, shape in enumerate(shapes, 1)]
    return Split(part, tuple(pieces), tuple(_bridge(part, p, shapes, lift) for p in plates))


def mark(text: str, within: BaseGeometry) -> BaseGeometry:
    """Small lettering in the roomiest spot of a shape, turned if need be; nothing if no room."""
    letters = Typeface().line(text, MARK_SIZE)
    if within.is_empty:
        return NOTHING
    x, y = shapely.maximum_inscribed_circle(within, MARK_SIZE / 3).coords[0]
    for turn in (0, 90):
        placed = affinity.translate(affinity.rotate(letters, turn, (0, 0)), x, y)
        if within.contains(placed.envelope.buffer(0.5)):
            return placed
    return NOTHING


def named(part: Part) -> Part:
    """With its name scored on it, or failing room for that, the number that ends its name."""
    name = mark(part.name, part.shape) or mark(part.name.split()[-1], part.shape)
    return replace(part, score=name.boundary) if name else part


def _piece(part: Part, shape: Polygon, number: int, plates: list[Polygon]) -> Part:
    engrave = engraving_on(shape, part.engrave)
    bare = shape.difference(shapely.union_all([*plates, engrave.envelope]))
    text = f"{part.name} {number}"
    marked = mark(text, bare) or mark(str(number), shape.difference(engrave))
    left, bottom, right, top = affinity.rotate(shape, -(part.grain or 0)).bounds
    return replace(
        part,
        name=text,
        # A piece that is broader than long is as strong either way round.
        grain=part.grain if right - left >= top - bottom else None,
        shape=shape,
        engrave=engrave.union(marked),
        score=score_on(shape, part.score),
    )


def _bridge(part: Part, plate: Polygon, shapes: list[Polygon], height: float) -> Part:
    joined = [str(number) for number, shape in enumerate(shapes, 1) if shape.intersects(plate)]
    text = "-".join(joined)
    return replace(
        part,
        name=f"{part.name} bridge {text}",
        shape=plate,
        engrave=mark(f"{part.name} {text}", plate) or mark(text, plate),
        score=NOTHING,
        placements=tuple(place.moved(height * place.normal) for place in part.placements),
    )


def _cuts(
    shape: Polygon, free: BaseGeometry, room: Room, knob: Knob
) -> Iterator[tuple[list[Polygon], list[Polygon]]]:
    """Each sound way to cut the shape once, best first: its pieces and its bridges."""
    left, bottom, right, top = shape.bounds
    width, height = right - left, top - bottom
    # A shape too broad both ways is cut to length first, and then into strips.
    to_length = max(width, height) > max(room)
    yield from _cuts_across(shape, free, room, knob, (height > width) == to_length)
    if not to_length:
        yield from _cuts_across(shape, free, room, knob, height > width)


def _cuts_across(
    shape: Polygon, free: BaseGeometry, room: Room, knob: Knob, upright: bool
) -> Iterator[tuple[list[Polygon], list[Polygon]]]:
    """The cuts across the x axis, or across the y axis of an `upright` shape."""
    if upright:
        shape, free = _transposed(shape), _transposed(free)
    start, low, end, high = shape.bounds
    usable = shape.intersection(free)
    # A start that is too broad for the bed one way goes on it the other way, if it is cut short.
    _, near, _, far = shapely.clip_by_rect(shape, start, low, start + min(room), high).bounds
    long = end - start > max(room)
    strides = [min(room)] * (not long or min(room) < far - near <= max(room)) + [max(room)] * long
    for x, hold in (place for stride in strides for place in _places(start, end, stride, knob)):
        seams = _seams(shape, x, knob)
        plates = [_plates(usable, seam, knob, hold, room) for seam in seams]
        if seams and all(plates):
            pieces = sorted(divide(shape, seams), key=lambda piece: piece.bounds)
            bridges = [plate for found in plates for plate in found]
            if upright:
                pieces, bridges = list(map(_transposed, pieces)), list(map(_transposed, bridges))
            yield pieces, bridges


def _transposed(shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points[:, ::-1])


def _places(start: float, end: float, longest: float, knob: Knob) -> list[tuple[float, float]]:
    """Places and holds for the first seam: fewest pieces, then firmest, then most even."""
    stride, least = longest - knob.depth, 2 * knob.depth

    def pieces_from(x: float) -> int:
        return math.ceil((end - x - knob.depth) / stride)

    even = start + (end - start - knob.depth) / pieces_from(start)
    places = np.arange(min(start + stride, end - least), start + least, -_STEP).tolist()
    tries = [(x, hold * knob.depth) for x in places for hold in _HOLDS]
    return sorted(tries, key=lambda at: (pieces_from(at[0]), -at[1], abs(at[0] - even)))


def _seams(shape: Polygon, x: float, knob: Knob) -> list[LineString]:
    """A seam down each limb that `x` crosses; none if it would come near a hole or a notch."""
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
        seams.append(knob.along(path, spread(high - ceiling, high - floor, count)))
    return seams


def _plates(
    usable: BaseGeometry, seam: LineString, knob: Knob, hold: float, room: Room
) -> list[Polygon]:
    """The bridges for one seam; none unless they reach `hold` past it on both sides."""
    x, bottom, _, top = seam.bounds
    middle, reach = x + knob.depth / 2, min(_REACH * knob.depth, min(room) / 2)
    ends = np.linspace(bottom, top, math.ceil((top - bottom) / max(room)) + 1)
    windows = shapely.box(middle - reach, ends[:-1] + _DENT, middle + reach, ends[1:] - _DENT)
    area = shapely.multipolygons(windows).intersection(usable)
    # Shrinking and growing again drops the slivers, and rounds the corners.
    stout = area.buffer(-0.8 * knob.web, join_style="mitre").buffer(0.8 * knob.web, quad_segs=4)
    return [
        plate
        for plate in polygons(stout)
        if plate.bounds[0] < middle - hold and plate.bounds[2] > middle + hold
    ]


def _footprint(slab: Slab, layer: Placement, thickness: float) -> list[Polygon]:
    """Where a slab, parallel to a layer or square to it, passes through that layer."""
    place, axes = slab.placement, np.array([layer.x, layer.y]).T
    rise = np.array([place.x, place.y]) @ layer.normal
    base = float(np.subtract(place.origin, layer.origin) @ layer.normal)

    def flattened(points: Floats, height: float = 0.0) -> Floats:
        return np.asarray((place.locate(points, height) - layer.origin) @ axes)

    if not rise.round(6).any():
        low, high = sorted((base, base + slab.thickness * float(place.normal @ layer.normal)))
        apart = high < _TOUCHING or low > thickness - _TOUCHING
        return [] if apart else [shapely.transform(slab.shape, flattened)]
    far = float(np.abs(slab.shape.bounds).sum()) * np.array([-rise[1], rise[0]])
    near, beyond = rise * (_TOUCHING - base), rise * (thickness - _TOUCHING - base)
    strip = Polygon([near - far, near + far, beyond + far, beyond - far])
    sections = map(shapely.get_coordinates, polygons(slab.shape.intersection(strip)))
    return [
        shapely.multipoints([*flattened(points), *flattened(points, slab.thickness)]).convex_hull
        for points in sections
    ]
