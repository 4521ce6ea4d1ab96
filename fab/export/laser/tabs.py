"""Adds holding tabs: short breaks in an outline that keep a part in its sheet until pushed out.

A site is the middle of a tab, and `gap` is the length of cut that a tab leaves out, in mm.
"""

from functools import lru_cache

import numpy as np
import shapely
from shapely import LinearRing, LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from fab.export.laser.common_cuts import SHEET, CutGraph, Edge
from fab.geometry.arrays import Floats
from fab.geometry.flat import polygons

_FEWEST_TABS, _MOST_TABS = 2, 4
_MM_PER_TAB = 250.0
# A tab keeps this far from a corner, where it would tear the wood.
_CORNER_CLEARANCE = 1.5
# Wood that is narrower than this, such as a spring, could snap as its part is pushed out.
_LEAST_WIDTH = 2.8
# A stretch is straight if its chord is this share of its length.
_STRAIGHT = 0.98
_ON_LINE = 0.01
_SAMPLES = 200


@lru_cache(maxsize=64)
def break_ring(ring: LinearRing, gap: float) -> list[Floats]:
    """Choose the tabs of an outline, and return the lines from each to the next."""
    sites = _outline_sites(Polygon(ring), gap)
    first, *others, last = break_line(shapely.get_coordinates(ring), sites, gap)
    return [*others, np.concatenate([last, first[1:]])]


def _fragile_zone(part: Polygon) -> BaseGeometry:
    """Return where no tab should be: thin arms, what hangs from them, and slits beside them."""
    half = _LEAST_WIDTH / 2
    cores = polygons(part.buffer(-half, join_style="mitre"))
    if not cores:
        return Polygon()
    body = max(cores, key=lambda core: core.area).buffer(half + 0.1, join_style="mitre")
    closed = part.buffer(half, quad_segs=4).buffer(-half - 0.1, quad_segs=4)
    fragile = part.difference(body).union(closed.difference(part))
    return fragile.buffer(2 * _ON_LINE, join_style="mitre")


def _outline_sites(outline: Polygon, gap: float) -> Floats:
    """Spread sites round an outline, off thin arms and corners and, if possible, out of slots."""
    ring = outline.exterior
    count = int(np.clip(np.ceil(ring.length / _MM_PER_TAB), _FEWEST_TABS, _MOST_TABS))
    along = (np.arange(count * _SAMPLES) + 0.5) / (count * _SAMPLES) * ring.length
    reach = gap / 2 + _CORNER_CLEARANCE
    before, points, after = (
        shapely.line_interpolate_point(ring, (along + step) % ring.length)
        for step in (-reach, 0, reach)
    )
    at_corner = shapely.distance(before, after) < _STRAIGHT * 2 * reach
    in_recess = ~shapely.dwithin(outline.convex_hull.boundary, points, _ON_LINE)
    # Each tab has a stretch of its own, and keeps to the middle of it.
    off_middle = np.abs(np.linspace(-1, 1, _SAMPLES))
    fragile = shapely.intersects(_fragile_zone(outline), points)
    cost = (8 * fragile + 4 * at_corner + 2 * in_recess).reshape(count, _SAMPLES) + off_middle
    cost[:, off_middle > 0.8] = np.inf
    best = points.reshape(count, -1)[np.arange(count), cost.argmin(axis=1)]
    return np.asarray(shapely.get_coordinates(best))


def shared_cut_sites(graph: CutGraph, parts: list[Polygon], gap: float) -> Floats:
    """Choose sites that tie every part to the sheet, if need be through its neighbours.

    A breadth-first search from the sheet gives each part its shortest chain of tabs.
    """
    beside: dict[int, list[Edge]] = {}
    lengths = {edge: LineString(edge.points).length for edge in graph.edges}
    fragile = shapely.union_all([_fragile_zone(part) for part in parts])
    shapely.prepare(fragile)
    sites = {edge: _sites_on(edge, gap, fragile) for edge in lengths if lengths[edge] > 2 * gap}
    weak = {edge: shapely.intersects_xy(fragile, sites[edge]).any() for edge in sites}
    for edge in sorted(sites, key=lambda edge: (weak[edge], -lengths[edge])):
        for face in edge.faces:
            beside.setdefault(face, []).append(edge)
    # Each face's edge on the shortest way to the sheet, and the face beyond that edge.
    way_out: dict[int, tuple[Edge, int]] = {}
    reached = [SHEET]
    for last_resort in (False, True):
        for face in reached:
            for edge in (each for each in beside.get(face, ()) if last_resort or not weak[each]):
                for other in edge.faces - {face, SHEET} - way_out.keys():
                    way_out[other] = edge, face
                    reached.append(other)
    inside = shapely.point_on_surface(parts)
    wanted = sorted(set(shapely.STRtree(graph.faces).query(inside, "within")[1].tolist()))
    tabbed: dict[Edge, None] = {}
    for face in wanted:
        while face in way_out:
            edge, face = way_out[face]
            tabbed[edge] = None
    for face in wanted:
        edges = beside.get(face, [])
        own = [edge for edge in edges if edge in tabbed]
        spare = [edge for edge in edges if edge not in tabbed]
        if len(own) == 1 and spare and weak[spare[0]]:
            sites[own[0]] = _sites_on(own[0], gap, fragile, _FEWEST_TABS)
        elif len(own) < _FEWEST_TABS:
            tabbed |= dict.fromkeys(spare[:1])
    return np.concatenate([np.empty((0, 2)), *(sites[edge] for edge in tabbed)])


def _sites_on(edge: Edge, gap: float, fragile: BaseGeometry, count: int = 1) -> Floats:
    """Spread sites along an edge's longest sturdy straight or, on a curve, the whole edge."""
    if edge.points[0] == edge.points[-1]:
        return _outline_sites(Polygon(edge.points), gap)
    points = np.array(edge.points)
    steps = np.hypot(*np.diff(points, axis=0).T)
    steps[shapely.intersects_xy(fragile, (points[:-1] + points[1:]) / 2)] = 0
    longest = int(steps.argmax())
    line = LineString(
        points[longest : longest + 2] if steps[longest] > gap + _CORNER_CLEARANCE else points
    )
    shares = (np.arange(count) + 0.5) / count
    return np.asarray(shapely.get_coordinates(line.interpolate(shares, normalized=True)))


def break_line(points: Floats, sites: Floats, gap: float) -> list[Floats]:
    """Return the pieces of a line that are left between the sites that lie on it."""
    line, tabs = LineString(points), shapely.points(sites)
    at = np.sort(shapely.line_locate_point(line, tabs[shapely.dwithin(line, tabs, _ON_LINE)]))
    starts, ends = [0, *(at + gap / 2)], [*(at - gap / 2), line.length]
    pieces = [substring(line, a, b) for a, b in zip(starts, ends, strict=True) if b > a]
    return [shapely.get_coordinates(piece) for piece in pieces]
