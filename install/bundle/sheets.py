"""Measures how far apart two laser sheets are."""

import re

import shapely

_POINT = re.compile(r"(?<=[ML ])(-?[\d.]+),(-?[\d.]+)")


def measure_gap(sheet: str, other: str) -> float:
    """Return the farthest, in mm, that a corner on either sheet is from the other's paths."""
    return float(shapely.hausdorff_distance(_read_paths(sheet), _read_paths(other)))


def _read_paths(sheet: str) -> shapely.MultiLineString:
    """An arc is taken as the line between its ends."""
    lines = []
    for path in re.findall(r'(?<=[" ])M[\d-][^M"]*', sheet):
        points = [(float(x), float(y)) for x, y in _POINT.findall(path)]
        lines.append(points + points[:1] if "Z" in path else points)
    return shapely.MultiLineString(lines)
