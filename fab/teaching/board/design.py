"""What the laser-cut and the paper board share: the rules, the symbols and the joints."""

import itertools
import math

from shapely import LineString, Polygon

from fab.core.wording import N_, _, pgettext
from fab.geometry.flat import polar

USUAL_SQUARES = 9
RULES = N_(
    "Put the token on START. Both players roll, and whoever rolls higher pulls the token one "
    "square toward their own end. After a tie, roll again. The first to get the token home wins."
)


def start_word() -> str:
    return pgettext("on the board", "START")


def goal_words() -> tuple[str, str]:
    """Return what stands above a player's number at their end of the board, and what below."""
    above, _number, below = _("PLAYER {number} WINS").partition("{number}")
    return above.strip(), below.strip()


def split_evenly(squares: int, most: int) -> list[range]:
    """Split a board into the fewest lengths of up to `most` squares, as even as can be.

    Each length is the range of its squares, numbered from 0 at the start in the middle.
    """
    count = math.ceil(squares / most)
    joints = [index * squares // count - squares // 2 for index in range(count + 1)]
    return [range(start, end) for start, end in itertools.pairwise(joints)]


def chevron(direction: int) -> Polygon:
    """Return an arrowhead that points right for 1, and left for -1."""
    tip = 2.5 * direction
    return LineString([(-tip, -5), (tip, 0), (-tip, 5)]).buffer(1.2, quad_segs=4)


def star(token: float) -> Polygon:
    """Return the star for a token that is this many mm wide."""
    radius = 0.36 * token
    return Polygon([polar(radius * (1, 0.45)[tip % 2], 90 + 36 * tip) for tip in range(10)])
