"""Divides a disc that is larger than a page into a round centre and parts of rings that each fit.

Lengths are in mm. Angles are degrees clockwise from the top, as on a dial.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.flat import NOTHING, circle

# What a seam costs, in sheets, where it leaves the lines given: in the clear, and through a label.
_OFF_LINE_COST = 1.5
_THROUGH_LABEL_COST = 4.0
# In degrees: between the places where a seam may go, and between the corners of an arc.
_FINEST_STEP = 2.0
_ARC_STEP = 0.75
_WIDEST_TILE = 180.0
# Upright and sideways come first, so that a tile lies askew only if it must.
_ROTATIONS = np.array([0, 90, *range(2, 180, 2)], dtype=float)
# How far the seams between rings may move to miss the labels, as shares of a ring's depth.
_SHIFTS = (0.0, -0.15, 0.15, -0.3, 0.3)


@dataclass(frozen=True)
class RingTile:
    """Part of a ring, between two radii and two angles. The centre is whole, and its `inner` is 0.

    Attributes:
        tabs: Strips along its inner and clockwise edges, to lie under its neighbours.
        turn: The anticlockwise rotation at which it fits on the page.
    """

    inner: float
    outer: float
    start: float
    end: float
    shape: Polygon
    tabs: BaseGeometry = NOTHING
    turn: float = 0.0

    @property
    def outline(self) -> BaseGeometry:
        return self.shape.union(self.tabs)

    def turned(self, shape: BaseGeometry) -> BaseGeometry:
        return affinity.rotate(shape, self.turn, (0, 0))


@dataclass(frozen=True)
class Tiler:
    """Divides a disc of this radius for pages of this printable size.

    Attributes:
        tab: How wide the glue tabs are, or 0 for tiles that butt together.
        lines: The angles at which a seam does not show. There is always a seam at 0.
        labels: What a seam should not cross.
    """

    radius: float
    sheet: tuple[float, float]
    tab: float
    lines: Sequence[float]
    labels: Sequence[BaseGeometry]

    def tiles(self, centre: float) -> list[RingTile]:
        """Return the tiles, outward and clockwise. The centre has this radius if that fits."""
        largest = min(self.sheet) / 2
        centre = self.radius if self.radius <= largest else min(centre, largest)
        first = RingTile(0, centre, 0, 360, circle(2 * centre))
        if centre == self.radius:
            return [first]
        fewest = math.ceil((self.radius - centre + self.tab) / max(self.sheet))
        labels = shapely.STRtree(shapely.convex_hull(self.labels))
        plans = (self._plan_rings(radii, labels) for radii in self._ring_options(centre, fewest))
        _, spans = min(plans, key=lambda plan: plan[0])
        return [first, *(self._make_tile(*span) for span in spans)]

    def _ring_options(self, centre: float, fewest: int) -> list[list[float]]:
        """Return ways to divide the disc outside the centre into rings, as lists of radii."""
        ways = []
        for count in range(fewest, fewest + 3):
            depth = (self.radius - centre) / count
            for shift in _SHIFTS if count > 1 else _SHIFTS[:1]:
                between = (centre + (ring + shift) * depth for ring in range(1, count))
                ways.append([centre, *between, self.radius])
        return ways

    def _plan_rings(
        self, radii: list[float], labels: shapely.STRtree
    ) -> tuple[float, list[tuple[float, float, float, float]]]:
        """Return the cost of these rings, and each tile's radii and angles."""
        cost, spans = 0.0, []
        for inner, outer in itertools.pairwise(radii):
            ring_cost, cuts = self._cut_ring(inner, outer, labels)
            crossed = len(labels.query(circle(2 * inner).exterior, "intersects"))
            cost += ring_cost + _THROUGH_LABEL_COST * crossed + _OFF_LINE_COST * (inner > radii[0])
            spans += [(inner, outer, start, end) for start, end in itertools.pairwise(cuts)]
        return cost, spans

    def _cut_ring(
        self, inner: float, outer: float, labels: shapely.STRtree
    ) -> tuple[float, list[float]]:
        """Find the cheapest seams of one ring by dynamic programming: their cost and angles."""
        widest = self._widest_span(inner, outer)
        angles = np.union1d(np.arange(0, 360, _FINEST_STEP), [*self.lines, 360])
        seams = shapely.linestrings(_unit_vectors(angles)[:, None] * [[inner], [outer]])
        seam_costs = np.full(len(angles), 1 + _OFF_LINE_COST)
        seam_costs[labels.query(seams, "intersects")[0]] = 1 + _THROUGH_LABEL_COST
        seam_costs[np.isin(angles, [*self.lines, 360])] = 1
        costs, before = np.zeros(len(angles)), np.zeros(len(angles), dtype=int)
        for end in range(1, len(angles)):
            first = int(np.searchsorted(angles, angles[end] - widest))
            if first == end:
                return math.inf, []
            # Of cuts that cost the same, the evenest leave no sliver.
            evenness = ((angles[end] - angles[first:end]) / 360) ** 2 / 10
            options = costs[first:end] + evenness
            before[end] = first + options.argmin()
            costs[end] = options.min() + seam_costs[end]
        cuts = [len(angles) - 1]
        while cuts[-1]:
            cuts.append(before[cuts[-1]])
        return float(costs[-1]), angles[cuts[::-1]].tolist()

    def _widest_span(self, inner: float, outer: float) -> float:
        """Find, by bisection, the greatest angle of a tile that fits on the page."""
        low, high = 0.0, _WIDEST_TILE
        while high - low > _FINEST_STEP / 8:
            span = (low + high) / 2
            fits = self._fitting_rotation(inner, outer, span) is not None
            low, high = (span, high) if fits else (low, span)
        return low

    def _fitting_rotation(self, inner: float, outer: float, span: float) -> float | None:
        """Return the rotation at which a tile centred on the top fits the page, if any."""
        parts = self._tile_and_tabs(inner, outer, -span / 2, span / 2)
        hull = shapely.get_coordinates(shapely.GeometryCollection(parts).convex_hull)
        turned = (hull @ (1, 1j)) * np.exp(1j * np.radians(_ROTATIONS))[:, None]
        width, height = self.sheet
        fitting = (np.ptp(turned.real, axis=1) <= width) & (np.ptp(turned.imag, axis=1) <= height)
        return float(_ROTATIONS[fitting.argmax()]) if fitting.any() else None

    def _make_tile(self, inner: float, outer: float, start: float, end: float) -> RingTile:
        shape, *strips = self._tile_and_tabs(inner, outer, start, end)
        turn = (self._fitting_rotation(inner, outer, end - start) or 0) + (start + end) / 2
        tabs = shapely.union_all(strips).difference(shape) if strips else NOTHING
        return RingTile(inner, outer, start, end, shape, tabs, turn)

    def _tile_and_tabs(self, inner: float, outer: float, start: float, end: float) -> list[Polygon]:
        """Return a tile and any tabs, which overlap it a little and miss its corners."""
        shape = _annular_sector(inner, outer, start, end)
        if not self.tab:
            return [shape]
        # Drawn for a seam straight up, with bevelled ends.
        side = Polygon(
            [
                (-0.01, inner),
                (self.tab, inner + self.tab / 2),
                (self.tab, outer - 1.5 * self.tab),
                (-0.01, outer - self.tab),
            ]
        )
        under = _annular_sector(inner - self.tab, inner + 0.1, start, end)
        return [shape, affinity.rotate(side, -end, (0, 0)), under]


def _unit_vectors(angles: Floats) -> Floats:
    """Return the directions (n, 2) of these angles."""
    return np.column_stack([np.sin(np.radians(angles)), np.cos(np.radians(angles))])


def _annular_sector(inner: float, outer: float, start: float, end: float) -> Polygon:
    arc = _unit_vectors(np.linspace(start, end, int((end - start) / _ARC_STEP) + 2))
    return shapely.polygons(np.vstack([outer * arc, inner * arc[::-1]]))
