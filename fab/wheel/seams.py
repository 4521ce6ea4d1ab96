"""Where a disc that is larger than the bed is cut: a centre, and rings of pieces around it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import LineString

from fab.core.errors import InputError
from fab.core.geometry import Floats, circle
from fab.core.units import mm
from fab.laser.poses import fits
from fab.laser.split_joints import Knob, divide, spread
from fab.wheel.frame import arc, on_dial
from fab.wheel.hub import Hub
from fab.wheel.pegs import PegRing
from fab.wheel.spec import WheelSpec

# The inner and outer radius of a ring of pieces, and the most degrees that one may span.
Band = tuple[float, float, float]

MOST_PIECES = 120
_MOST_RINGS = 8
# A centre larger than the medallion shortens the pieces around it, but its seam shows.
_LARGE_CENTRE_COST = 1.3
# The wood between a seam and the peg that it jogs around.
_PEG_WEB = 5.0
# Bridges cannot balance a ring whose seams are all on one side, and only wide ones if nearly so.
_WIDEST_PIECE = 150.0
# A seam across a sector costs this many along a line.
_OFF_LINE_COST = 2.4
_ANGLE_STEP = 2.0
_MOST_STARTS = 5
_KNOB_SPACING = 110.0
# The nester tries angles half a degree apart.
_SLACK = 1.5
# Seams run this far past what they meet, so that they surely cross it.
_OVERSHOOT = 0.05


@dataclass(frozen=True)
class Ring:
    """The pieces between two radii. `seams` are angles on the dial, rising from under 360."""

    inner: float
    outer: float
    seams: tuple[float, ...]

    @property
    def spans(self) -> list[tuple[float, float]]:
        return list(itertools.pairwise([*self.seams, self.seams[0] + 360]))


@dataclass(frozen=True)
class Seams:
    spec: WheelSpec
    pegs: PegRing
    knob: Knob
    rings: tuple[Ring, ...]

    @property
    def lap(self) -> float:
        return lap(self.knob)

    @property
    def lines(self) -> list[LineString]:
        lines = [self._radial(ring, angle) for ring in self.rings for angle in ring.seams]
        return lines + [self._round(index) for index in range(len(self.rings))]

    def round_knobs(self, index: int) -> list[float]:
        """The angles of the knobs on a ring's inner edge, clear of the seams that end there."""
        ring = self.rings[index]
        ends = {*ring.seams, *(self.rings[index - 1].seams if index else ())}
        ordered = sorted(angle % 360 for angle in ends)
        angles = []
        for start, end in itertools.pairwise([*ordered, ordered[0] + 360]):
            length = math.radians(end - start) * ring.inner
            if length >= self.knob.pitch:
                angles += spread(start, end, max(1, round(length / _KNOB_SPACING)))
        return angles

    def _round(self, index: int) -> LineString:
        radius, start = self.rings[index].inner, self.rings[index].seams[0]
        points = arc(radius, start, start + 360, math.degrees(math.sqrt(0.08 / radius)))
        points[-1] = points[0]
        path = LineString(points)
        along = [(angle - start) % 360 / 360 * path.length for angle in self.round_knobs(index)]
        return self.knob.along(path, along)

    def _radial(self, ring: Ring, angle: float) -> LineString:
        start = ring.inner - _OVERSHOOT
        tail = [on_dial(ring.outer + _OVERSHOOT, angle)]
        straight = ring.outer
        if ring is self.rings[-1]:
            leave = self._between_pegs(angle)
            web = _peg_web(self.spec)
            turn = self.pegs.radius - self.pegs.diameter / 2 - web / 2
            straight = turn - 1.5 * web
            stops = ((straight, angle), (turn, leave), (ring.outer + _OVERSHOOT, leave))
            tail = [on_dial(*stop) for stop in stops]
        first, last = ring.inner + self.knob.depth + self.knob.web, straight
        count = max(1, min(round((last - first) / 70), 4))
        # Where there is no room, the knobs on the inner edge hold the pieces alone.
        radii = spread(first, last, count) if last - first >= self.knob.pitch else []
        path = LineString([on_dial(start, angle), *tail])
        return self.knob.along(path, [radius - start for radius in radii])

    def _between_pegs(self, angle: float) -> float:
        """The nearest angle at which a seam passes the pegs with wood to spare."""
        pegs = self.pegs
        index = int(np.searchsorted(pegs.angles, angle % 360 + 1e-6)) - 1
        past, gap = angle % 360 - pegs.angles[index], pegs.gaps[index]
        clear = min(gap / 2, math.degrees(_jog(self.spec) / pegs.radius))
        return angle + float(np.clip(past, clear, gap - clear)) - past


def lap(knob: Knob) -> float:
    """How far a backer reaches past a round seam."""
    return knob.depth + 2 * knob.web


def _peg_web(spec: WheelSpec) -> float:
    return max(_PEG_WEB, 1.5 * spec.material.stock.thinnest_web)


def _jog(spec: WheelSpec) -> float:
    return spec.pegs.diameter / 2 + _peg_web(spec)


def plan_seams(spec: WheelSpec, pegs: PegRing, hub: Hub, medallion: float) -> Seams:
    """The fewest pieces. Where it can be, the centre is the medallion, which hides its seam."""
    room, knob = spec.largest_part, Knob.for_stock(spec.material.thickness)
    least = hub.pin_reach + knob.web
    # The first hub ring backs the centre's seam, and must itself fit the bed.
    most = min(min(room) / 2, pegs.radius - pegs.trim_radius - 1) - lap(knob)
    lines = [float(360 * wedge.start) for wedge in spec.wedges]
    # Knobs and jogs often lie within a piece's bounds, so first try leaving no room for them.
    for spare in (0.0, max(knob.depth, _jog(spec))) if most >= least else ():
        bands = _bands(min(max(medallion, least), most), most, spec, knob, spare)
        rings = tuple(
            Ring(inner, outer, _angles(lines, _narrowest(inner, knob), widest, halves=pegs.even))
            for inner, outer, widest in bands
        )
        seams = Seams(spec, pegs, knob, rings)
        if rings and all(fits(piece, room) for piece in divide(circle(spec.diameter), seams.lines)):
            return seams
    raise InputError(
        f"a {mm(spec.diameter)} disc cannot be made from pieces of {mm(room[0], 0)} x "
        f"{mm(room[1], 0)}: use a larger bed, or a smaller `diameter`",
        key="bed",
    )


def _bands(centre: float, largest: float, spec: WheelSpec, knob: Knob, spare: float) -> list[Band]:
    """The rings that take the fewest pieces; none if there would be too many."""
    choices = [(centre, 1.0)]
    if largest < 1.6 * centre:
        choices.append((largest, _LARGE_CENTRE_COST))
    plans: list[tuple[float, list[Band]]] = [(MOST_PIECES, [])]
    for (radius, cost), count in itertools.product(choices, range(1, _MOST_RINGS + 1)):
        edges = itertools.pairwise(np.linspace(radius, spec.radius, count + 1).tolist())
        bands = [(*edge, _widest(*edge, spec, knob, spare)) for edge in edges]
        if all(widest >= _narrowest(inner, knob) + 2 * _ANGLE_STEP for inner, _, widest in bands):
            plans.append((cost * sum(math.ceil(360 / band[2]) for band in bands), bands))
    return min(plans)[1]


def _narrowest(inner: float, knob: Knob) -> float:
    """The fewest degrees that a piece needs for a socket in its inner edge."""
    return math.degrees((knob.pitch + 1) / inner)


def _widest(inner: float, outer: float, spec: WheelSpec, knob: Knob, spare: float) -> float:
    """The most degrees that a piece between these radii can span, with `spare` on each side."""
    room, spans = spec.largest_part, np.arange(1.0, 180.5, 0.5)
    sin, cos = np.sin(np.radians(spans / 2)), np.cos(np.radians(spans / 2))
    reach = outer if outer >= spec.radius else outer + knob.depth
    across = 2 * (reach * sin + spare * cos) + _SLACK
    deep = reach - inner * cos + spare * sin + _SLACK
    fitting = (np.maximum(across, deep) <= max(room)) & (np.minimum(across, deep) <= min(room))
    return float(spans[np.logical_and.accumulate(fitting)].max(initial=0.0))


def _angles(
    lines: Sequence[float], narrowest: float, widest: float, *, halves: bool
) -> tuple[float, ...]:
    """The cheapest seams around one ring: few, on sector lines, and evenly spaced."""
    if halves and widest >= 180:
        for line in lines:
            if any(math.isclose(other - line, 180) for other in lines):
                return line, line + 180
    widest = min(widest, _WIDEST_PIECE)
    tries = (_cheapest(np.array(lines), start, narrowest, widest) for start in lines[:_MOST_STARTS])
    return min(tries, key=lambda found: round(found[0], 6))[1]


def _cheapest(
    lines: Floats, start: float, narrowest: float, widest: float
) -> tuple[float, tuple[float, ...]]:
    """The shortest path from the sector line `start` once around the dial, and its cost."""
    on_line = (lines - start) % 360
    places = np.unique(np.round([*on_line, *np.arange(0, 360, _ANGLE_STEP), 360], 9))
    costs = np.where(np.isin(places % 360, on_line.round(9)), 1, _OFF_LINE_COST)
    best, previous = np.zeros(len(places)), np.zeros(len(places), int)
    for index in range(1, len(places)):
        spans = places[index] - places[:index]
        totals = best[:index] + 0.5 * (spans / widest) ** 2
        totals[(spans < narrowest) | (spans > widest + 1e-9)] = np.inf
        previous[index] = totals.argmin()
        best[index] = totals.min() + costs[index]
    path = [int(previous[-1])]
    while path[-1]:
        path.append(int(previous[path[-1]]))
    return float(best[-1]), tuple(sorted(((start + places[path]) % 360).tolist()))
