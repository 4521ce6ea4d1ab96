"""A single-line font of digits, one unit high. Nearly every digit is scored as one path."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fab.geometry.flat import Point
from fab.render.text.lettering import centre_on_origin, reads_upside_down

_WIDTH = 0.6
_PITCH = 0.8
_UNDERLINE = -0.18
_DEGREES_PER_CHORD = 10


def _arc(centre: Point, radii: Point, start: float, end: float) -> list[Point]:
    """Return points on an ellipse, from `start` to `end` in degrees anticlockwise."""
    steps = round(abs(end - start) / _DEGREES_PER_CHORD)
    angles = np.radians(np.linspace(start, end, steps + 1))
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * radii + centre
    return [(x, y) for x, y in points.round(6).tolist()]


_SIX = [*_arc((0.5, 0.4), (0.5, 0.6), 90, 170), *_arc((0.3, 0.3), (0.3, 0.3), 180, 540)]
_DIGITS: dict[str, list[list[Point]]] = {
    "0": [_arc((0.3, 0.5), (0.3, 0.5), 0, 360)],
    # A 1 with a foot is no 7 when it lands askew.
    "1": [[(0.08, 0.78), (0.32, 1), (0.32, 0)], [(0.08, 0), (0.56, 0)]],
    "2": [[*_arc((0.29, 0.72), (0.28, 0.28), 165, -40), (0, 0), (0.6, 0)]],
    "3": [
        [
            *_arc((0.28, 0.765), (0.27, 0.235), 155, -90),
            *_arc((0.28, 0.265), (0.32, 0.265), 80, -155),
        ]
    ],
    "4": [[(0.47, 0), (0.47, 1), (0, 0.28), (0.64, 0.28)]],
    "5": [[(0.55, 1), (0.1, 1), *_arc((0.28, 0.32), (0.32, 0.32), 135, -145)]],
    "6": [_SIX],
    "7": [[(0, 1), (0.6, 1), (0.2, 0)]],
    "8": [[*_arc((0.3, 0.77), (0.25, 0.23), -90, 270), *_arc((0.3, 0.27), (0.3, 0.27), 80, -270)]],
    "9": [[(_WIDTH - x, 1 - y) for x, y in _SIX]],
    "-": [[(0.1, 0.5), (0.6, 0.5)]],
}


def numeral(value: int) -> BaseGeometry:
    """Return the number centred on the origin, and underlined if it could be read upside down."""
    text = str(value)
    lines = [
        [(x + place * _PITCH, y) for x, y in line]
        for place, digit in enumerate(text)
        for line in _DIGITS[digit]
    ]
    if reads_upside_down(str(abs(value))):
        start, end = _PITCH * (value < 0), (len(text) - 1) * _PITCH + _WIDTH
        lines.append([(start, _UNDERLINE), (end, _UNDERLINE)])
    return centre_on_origin(shapely.MultiLineString(lines))
