"""What is engraved on a plate: a numeral, pips or a picture, and perhaps a caption.

Each shape is centred on the plate, whose `side` is in mm.
"""

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from fab.geometry.flat import NOTHING, Point, circle, rectangle
from fab.products.plates import single_line_digits
from fab.render.artwork import Artwork
from fab.render.text.lettering import Typeface, centre_on_origin, scale_shape

# Shares of the plate's side.
_NUMERAL_HEIGHT = 0.48
_NUMERAL_WIDTH = 0.8
_PIP_REACH = 0.235
_PIP = 0.17
_CROWDED_PIP = 0.13
_CAPTION_WIDTH = 0.82
_CAPTION_LETTER = 0.095
_CAPTION_DROP = 0.4
_PICTURE = 0.78
_CAPTIONED_PICTURE = 0.62
# In mm: room for accents and tails at the smallest readable size.
_CAPTION_HEIGHT = 3.65
# As shares of a digit's height.
_MINUS = (0.5, 0.16)

_CENTRE = ((0.0, 0.0),)
_DIAGONAL = ((-1.0, -1.0), (1.0, 1.0))
_CORNERS = (*_DIAGONAL, (-1.0, 1.0), (1.0, -1.0))
_SIX = (*_CORNERS, (-1.0, 0.0), (1.0, 0.0))
_EIGHT = (*_SIX, (0.0, -1.0), (0.0, 1.0))
_TWO_FOURS = tuple((x, y) for x in (-1.1, 1.1) for y in (-1.1, -1.1 / 3, 1.1 / 3, 1.1))
_TEN = (*_TWO_FOURS, (0.0, -1.1), (0.0, 1.1))
# As on dominoes, from the blank to twelve.
_PIPS: tuple[tuple[Point, ...], ...] = (
    (),
    _CENTRE,
    _DIAGONAL,
    _DIAGONAL + _CENTRE,
    _CORNERS,
    _CORNERS + _CENTRE,
    _SIX,
    _SIX + _CENTRE,
    _EIGHT,
    _EIGHT + _CENTRE,
    _TEN,
    _TEN + _CENTRE,
    (*_TEN, (0.0, -1.1 / 3), (0.0, 1.1 / 3)),
)
MOST_PIPS = len(_PIPS) - 1


def numeral(value: int, side: float, typeface: Typeface) -> BaseGeometry:
    """Return the number, underlined if it could be read upside down, and smaller if it is long."""
    shape = typeface.numeral(str(abs(value)), key="font")
    if value < 0:
        left, _, _, top = shape.bounds
        width, height = _MINUS
        shape = centre_on_origin(
            shape.union(rectangle(width, height, (left - width / 2 - height, top - 0.5)))
        )
    return _fit_numeral(shape, side)


def scored_numeral(value: int, side: float) -> BaseGeometry:
    """Return the number in single lines, which a laser draws in one pass."""
    return _fit_numeral(single_line_digits.numeral(value), side)


def _fit_numeral(shape: BaseGeometry, side: float) -> BaseGeometry:
    left, _, right, _ = shape.bounds
    return scale_shape(shape, side * min(_NUMERAL_HEIGHT, _NUMERAL_WIDTH / (right - left)))


def picture(art: Artwork, side: float, captioned: bool) -> BaseGeometry:
    """Return the picture at a size that clears the hooks, and any caption."""
    height = _CAPTIONED_PICTURE if captioned else _PICTURE
    return art.fit(side * _PICTURE, side * height).engrave


def pips(value: int, side: float) -> BaseGeometry:
    """Return the number as spots, from 0 to `MOST_PIPS`."""
    diameter, reach = side * (_PIP if value < 10 else _CROWDED_PIP), side * _PIP_REACH
    spots = [circle(diameter, (x * reach, y * reach)) for x, y in _PIPS[value]]
    return shapely.MultiPolygon(spots) if spots else NOTHING


def caption(text: str, side: float, typeface: Typeface, key: str) -> BaseGeometry:
    """Return small lettering along the bottom edge. An error names the config key `key`."""
    width, largest = side * _CAPTION_WIDTH, side * _CAPTION_LETTER
    lettering = typeface.fit(text, width, _CAPTION_HEIGHT, largest=largest, key=key)
    return affinity.translate(lettering.shape, 0, -side * _CAPTION_DROP)
