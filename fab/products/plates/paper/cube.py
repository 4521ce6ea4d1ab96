"""The card cube: two identical strips, each bent into a U, that close around each other.

A strip's long edges are folded back as lips before it is bent. The bends then lock the lips flat
and pinch them shut at each edge of the cube, so every face is a pocket with no slit and no glue
in it: two lips hold a card down, and two creases stop it from sliding out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from fab.geometry.assembly import Placement, Slab, Substance, Vector
from fab.geometry.flat import rectangle
from fab.render.colours import INK

CARD_STOCK = Substance("card", 800)
# Of card that weighs 160 g/m².
THICKNESS = 0.2
# A strip is this many cards long and wide, so that strips and cards share their cuts.
STRIP_CELLS = (4, 1.5)
# Of the lips on the tabs, which take the glue.
TAB_COLOUR = "#d5d8dc"

# How much wider a pocket is than a card, so that one cut by a child still goes in.
_PLAY = 2.5
# How much narrower a folded strip is than the cube, so that its tabs tuck into the other.
_TUCK = 1.0
_WHITE = "#fbfaf7"


@dataclass(frozen=True)
class CardCube:
    """The cube's dimensions in mm, and its shape at each step of folding.

    A flat strip is centred on the origin, and lies along x.

    Attributes:
        card: The side of a number card.
    """

    card: float

    @property
    def pocket(self) -> float:
        """The distance between the folds of the two lips."""
        return self.card + _PLAY

    @property
    def size(self) -> float:
        """The side of the cube, from one bend to the next."""
        return self.pocket + _TUCK

    @property
    def strip(self) -> tuple[float, float]:
        """The length and the width of a flat strip."""
        return STRIP_CELLS[0] * self.card, STRIP_CELLS[1] * self.card

    @property
    def lip(self) -> float:
        """The width of a lip."""
        return (self.strip[1] - self.pocket) / 2

    @property
    def tab(self) -> float:
        """The length of the glue tab at each end of a strip."""
        return (self.strip[0] - 3 * self.size) / 2

    @property
    def window(self) -> float:
        """The middle of a card that shows between the lips, however far the card slides."""
        return self.pocket - 2 * self.lip - _PLAY

    @property
    def lip_middles(self) -> tuple[float, float]:
        """The y of the middle of each lip, on the flat strip."""
        return -(self.pocket + self.lip) / 2, (self.pocket + self.lip) / 2

    @property
    def folds(self) -> MultiLineString:
        x, y = (side / 2 for side in self.strip)
        lips = [[(-x, way * self.pocket / 2), (x, way * self.pocket / 2)] for way in (-1, 1)]
        bends = [[(at * self.size, -y), (at * self.size, y)] for at in (-1.5, -0.5, 0.5, 1.5)]
        return MultiLineString(lips + bends)

    def straight(self, colour: str) -> list[Slab]:
        """Return a strip with its lips folded, lying lips up."""
        steps = (-1.5 * self.size - self.tab / 2, -self.size, 0, self.size)
        places = [Placement((x, 0, 0)) for x in (*steps, -steps[0])]
        return self._panels(places, colour)

    def bent(self, colour: str, upper: bool = False, lids_open: bool = False) -> list[Slab]:
        """Return a strip in its place in the cube. The lower one's ends may lie open."""
        half, under = self.size / 2, self.size / 2 - 3 * THICKNESS
        reach = half - self.tab / 2
        if lids_open:
            lid = Placement((self.size, 0, -half), (-1, 0, 0))
            tab = Placement((3 * half, 0, self.tab / 2 - half), (0, 0, -1))
        else:
            lid = Placement((half, 0, 0), (0, 0, -1))
            tab = Placement((reach, 0, under))
        places = [_opposite(tab), _opposite(lid), Placement((0, 0, -half), (-1, 0, 0)), lid, tab]
        return self._panels(list(map(_upturned, places)) if upper else places, colour)

    def cards(self, faces: Sequence[BaseGeometry]) -> list[Slab]:
        """Return a card in each pocket, for up to six faces: the top, front and right first."""
        out = self.size / 2 + THICKNESS
        seen = [
            Placement((0, 0, out)),
            Placement((0, -out, 0), (1, 0, 0), (0, 0, 1)),
            Placement((out, 0, 0), (0, 1, 0), (0, 0, 1)),
        ]
        places = [*seen, Placement((0, 0, -out), (-1, 0, 0)), *map(_opposite, seen[1:])]
        square = rectangle(self.card, self.card)
        return [
            Slab("card", square, THICKNESS, place, _WHITE, ((face, INK),), CARD_STOCK)
            for face, place in zip(faces, places, strict=False)
        ]

    def closed(self, colour: str) -> list[Slab]:
        """Return both strips, glued into a cube."""
        return self.bent(colour) + self.bent(colour, upper=True)

    def _panels(self, places: list[Placement], colour: str) -> list[Slab]:
        """Return a tab, three faces and a tab, each with its two lips. The places face outward."""
        slabs = []
        for index, place in enumerate(places):
            is_tab = index in (0, len(places) - 1)
            length = self.tab if is_tab else self.size
            panel = _slab("tab" if is_tab else "face", rectangle(length, self.pocket), place)
            # On a face there is room for a card under the lips.
            above = place.moved(place.normal * THICKNESS * (1 if is_tab else 2))
            middle = (self.pocket - self.lip) / 2
            lips = (rectangle(length, self.lip, (0, y)) for y in (-middle, middle))
            shade = TAB_COLOUR if is_tab else colour
            slabs += [panel, *(_slab("lip", lip, above, shade) for lip in lips)]
        return slabs


def _slab(name: str, shape: Polygon, place: Placement, colour: str = _WHITE) -> Slab:
    return Slab(name, shape, THICKNESS, place, colour, substance=CARD_STOCK)


def _rotate(place: Placement, rotation: list[Vector]) -> Placement:
    origin, x, y = (np.array([place.origin, place.x, place.y]) @ np.array(rotation)).tolist()
    return Placement(tuple(origin), tuple(x), tuple(y))


def _opposite(place: Placement) -> Placement:
    """Return the placement after half a turn about z."""
    return _rotate(place, [(-1, 0, 0), (0, -1, 0), (0, 0, 1)])


def _upturned(place: Placement) -> Placement:
    """Return the placement on the upper strip that matches one on the lower."""
    return _rotate(place, [(0, 1, 0), (1, 0, 0), (0, 0, -1)])
