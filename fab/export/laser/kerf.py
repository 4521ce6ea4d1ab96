"""Kerf compensation, which turns a part's true shape into the path of the beam."""

import shapely
from shapely import LinearRing, Polygon

from fab.geometry.flat import as_circle, circle

# A right angle stays sharp; a sharper corner is bevelled, within one kerf of the part.
_MITRE_LIMIT = 1.5
# Points that matter less than this are dropped, so that rounding cannot fold an edge back.
_DETAIL = 0.002
# The tip of a notch may be this many kerfs from the beam's path before the notch counts as lost.
_NOTCH_KERFS = 10


def beam_path(shape: Polygon, kerf: float) -> Polygon | None:
    """Move the outline out by half the kerf and each hole in. Return None if an opening closes."""
    outline = _offset(shape.exterior, kerf / 2)
    holes = [_offset(hole, -kerf / 2) for hole in shape.interiors]
    if outline is None or any(hole is None for hole in holes):
        return None
    return Polygon(outline, holes)


def _offset(ring: LinearRing, distance: float) -> LinearRing | None:
    """Move a ring out by `distance`, or return None if it vanishes, splits or loses a notch."""
    if found := as_circle(ring):
        centre, radius = found
        radius += distance
        return circle(2 * radius, centre).exterior if radius > _DETAIL else None
    moved = shapely.polygons(ring).buffer(distance, join_style="mitre", mitre_limit=_MITRE_LIMIT)
    if not isinstance(moved, Polygon) or moved.is_empty or moved.interiors:
        return None
    path = moved.simplify(_DETAIL).exterior
    shapely.prepare(path)
    corners = shapely.points(shapely.get_coordinates(ring))
    reach = 2 * (_NOTCH_KERFS * abs(distance) + _DETAIL)
    return path if shapely.dwithin(path, corners, reach).all() else None
