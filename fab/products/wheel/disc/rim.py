"""The rim: a ring on the front of the disc, which deepens the pegs' seats and ties the seams.

With a printed face, every layer but the first is wider, and the paper's edge tucks under that lip.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Polygon

from fab.core.errors import InputError
from fab.export.laser.parts import Part
from fab.export.laser.split import fits
from fab.geometry.arrays import Floats
from fab.geometry.flat import circle
from fab.products.wheel import messages
from fab.products.wheel.coordinates import facing_back, mirrored
from fab.products.wheel.disc.pegs import PegRing
from fab.products.wheel.part_titles import title_of, with_titles
from fab.products.wheel.shapes import drill, ring_sector
from fab.products.wheel.spec import WheelSpec

LIP = 6.0
# The wood inside the pegs, as a share of the disc's diameter, and in mm at the least.
_INSIDE_PEGS = 0.008
_LEAST_INSIDE = 3.0
# How far an arc reaches past a seam or a joint under it.
_LAP = 20.0
# Between the ends of two arcs, so that glue cannot hold them apart.
_JOINT = 0.1
# Arcs that are fewer or longer than this nest badly, and waste a sheet.
_FEWEST_ARCS = 3
_LONGEST_ARC = 480.0
# So do three deep arcs that each take more than this share of the bed's length.
_BED_SHARE = 0.85
_STEP = 0.25
_MOST_ARCS = 80


@dataclass(frozen=True)
class RimLayer:
    """One ring, the arcs that it is cut as, and the angles of the joints between them.

    The arcs run clockwise from the one at the top.
    """

    whole: Part
    arcs: tuple[Part, ...]
    joints: tuple[float, ...] = ()


def inner_radius(spec: WheelSpec, pegs: PegRing) -> float:
    """Return the radius of the inner edge of the rim's first layer."""
    web = max(_LEAST_INSIDE, _INSIDE_PEGS * spec.diameter, spec.material.stock.thinnest_web + 0.1)
    return pegs.radius - pegs.diameter / 2 - web


def make_rim(
    spec: WheelSpec, pegs: PegRing, seams: Sequence[float], height: float
) -> list[RimLayer]:
    """Make the rim's layers, from the disc outward. Each part's marked side faces the disc.

    Args:
        seams: The angles at which the disc's seams reach the rim.
        height: The axle's z.
    """
    stock, found, count = spec.material.stock, [], 0
    for layer in range(pegs.rim_layers):
        inner = inner_radius(spec, pegs) - (LIP if layer and spec.face == "paper" else 0)
        ring = drill(circle(spec.diameter), [circle(2 * inner), *pegs.holes])
        place = facing_back(-(layer + 2) * stock.thickness, height)
        whole = Part(
            "rim", mirrored(ring), stock, placements=(place,), key="diameter", title=title_of("rim")
        )
        # Only the layer that shows is worth a sheet of its own.
        if layer == pegs.rim_layers - 1 and fits(ring, spec.largest_part):
            found.append(RimLayer(whole, (whole,)))
            continue
        seams = _joints(spec, pegs, inner, seams)
        arcs = []
        for start, end in itertools.pairwise([seams[-1] - 360, *seams]):
            count += 1
            shape = mirrored(_arc(spec, pegs, inner, start, end))
            arcs.append(replace(whole, name=f"rim {count}", shape=shape, key="bed"))
        found.append(RimLayer(whole, tuple(with_titles(arcs)), tuple(seams)))
    return found


def _arc(spec: WheelSpec, pegs: PegRing, inner: float, start: float, end: float) -> Polygon:
    gap = math.degrees(_JOINT / 2 / pegs.radius)
    outline = ring_sector(inner, spec.radius, start + gap, end - gap, inner_step=1)
    holes = np.array(pegs.holes)
    return drill(outline, holes[shapely.intersects(outline, holes)])


def _joints(spec: WheelSpec, pegs: PegRing, inner: float, under: Sequence[float]) -> list[float]:
    """Return the rising angles of the fewest joints that miss the pegs and those `under` them."""
    between = np.add(pegs.angles, pegs.gaps / 2)
    places = np.unique(np.concatenate([np.arange(0, 360, _STEP), between]))
    mm_per_degree = math.radians(pegs.radius)
    beside_peg = pegs.diameter / 2 + spec.material.stock.thinnest_web + _JOINT
    # A joint keeps well away from a peg where the gap allows that.
    beside_peg = max(beside_peg, min(_LAP / 2, 0.45 * pegs.gaps.min() * mm_per_degree))
    allowed = _apart(places, pegs.angles) * mm_per_degree >= beside_peg
    allowed |= np.isin(places, between)
    if len(under):
        laps = _apart(places, under) * mm_per_degree
        allowed &= laps >= min(_LAP, laps[allowed].max() / 2)
    places = places[allowed]
    for count in range(_FEWEST_ARCS, _MOST_ARCS):
        even = np.linspace(0, 360 / count, 24, False)[:, None] + np.arange(count) * 360 / count
        nearest = np.clip(np.searchsorted(places, even), 0, len(places) - 1)
        tries = places[nearest]
        spans = np.diff(tries, axis=1, append=tries[:, :1] + 360)
        widest = spans.max(axis=1).round(6)
        best = int(widest.argmin())
        arc = ring_sector(inner, spec.radius, -widest[best] / 2, widest[best] / 2)
        short = widest[best] * mm_per_degree <= _LONGEST_ARC
        if count == _FEWEST_ARCS:
            short &= 2 * arc.bounds[2] <= _BED_SHARE * max(spec.largest_part)
        if short and spans[best].min() > 0 and fits(arc, spec.largest_part):
            return list(tries[best].tolist())
    raise InputError(messages.RIM_TOO_LARGE(), key="bed")


def _apart(places: Floats, others: Sequence[float]) -> Floats:
    """Return the degrees from each place to the nearest of the others."""
    return np.asarray(np.abs((places[:, None] - others + 180) % 360 - 180).min(axis=1))
