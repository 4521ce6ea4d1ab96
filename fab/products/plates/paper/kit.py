"""What the paper kit holds, and where on its pages each piece lies."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from shapely.geometry.base import BaseGeometry

from fab.export.paper.sizes import printable
from fab.geometry.assembly import Slab
from fab.probability.dice.contest import letters
from fab.probability.dice.partitions import CUBE
from fab.products.plates import faces
from fab.products.plates.paper.cube import STRIP_CELLS, CardCube
from fab.products.plates.spec import PlatesSpec
from fab.render.colours import PALETTE
from fab.render.lettering import scaled
from fab.teaching.comparison import Comparison

# A column and a row, counted in cards from the top left of a page.
Cell = tuple[int, int]

CUBE_COLUMNS, CUBE_ROWS = STRIP_CELLS[0], round(2 * STRIP_CELLS[1])
# Shares of the side of the square that a number is to fill.
_NUMERAL_HEIGHT = 0.76
_NUMERAL_WIDTH = 0.96
_PIPS_SPREAD = 1.45


@dataclass(frozen=True)
class Bundle:
    """One cube and the numbers that go with it. `label` says whose they are, or is empty."""

    label: str
    colour: str
    numbers: list[int]


@dataclass
class CardPage:
    """Cubes by their top left cell, and cards. A card with no number is a spare."""

    cubes: list[tuple[Cell, Bundle]] = field(default_factory=list)
    cards: list[tuple[Cell, Bundle, int | None]] = field(default_factory=list)


@dataclass(frozen=True)
class PaperKit:
    spec: PlatesSpec
    comparison: Comparison

    @cached_property
    def cube(self) -> CardCube:
        return CardCube(self.spec.plate_size)

    def bundles(self, number: int = 0) -> Iterator[Bundle]:
        """Those of one set: one for a sum, or one for each named die."""
        spec = self.spec
        for index, (name, counts) in enumerate(spec.groups.items()):
            colour = PALETTE[number % len(PALETTE) if spec.marks else 0]
            label = f"{name} {letters(number) if spec.marks else ''}".strip()
            yield Bundle(
                "" if spec.marks is False else label,
                self.comparison.players[index].colour if name else colour,
                sorted(Counter(counts).elements()),
            )

    @property
    def all_bundles(self) -> list[Bundle]:
        return [bundle for number in range(self.spec.set_count) for bundle in self.bundles(number)]

    @cached_property
    def pages(self) -> list[CardPage]:
        """A bundle starts a new page unless all of it fits, so that a page can be handed out."""
        columns, rows = (int(side // self.cube.card) for side in printable(self.spec.paper))
        pages: list[CardPage] = []
        top = rows
        for bundle in self.all_bundles:
            cells = CUBE_COLUMNS * CUBE_ROWS + len(bundle.numbers)
            needed = max(CUBE_ROWS, math.ceil(cells / columns))
            if top + needed > rows:
                pages.append(CardPage())
                top = 0
            pages[-1].cubes.append(((0, top), bundle))
            numbers = iter(bundle.numbers)
            for row in range(needed):
                if top == rows:
                    pages.append(CardPage())
                    top = 0
                for column in range(CUBE_COLUMNS if row < CUBE_ROWS else 0, columns):
                    pages[-1].cards.append(((column, top), bundle, next(numbers, None)))
                top += 1
        return pages

    def face(self, value: int, room: float) -> BaseGeometry:
        """A numeral or pips, centred in a square of side `room`."""
        return scaled(self._faces[value], room)

    @cached_property
    def _faces(self) -> dict[int, BaseGeometry]:
        if self.spec.style == "pips":
            # Pips are drawn large and shrunk, so that they are round.
            return {v: scaled(faces.pips(v, 20), _PIPS_SPREAD / 20) for v in self.spec.plates}
        # A 1 with a foot is no 7 when it lands askew.
        typeface = replace(self.spec.typeface, tabular=True)
        _, foot, _, head = faces.numeral(1, 1, typeface).bounds
        found = {}
        for value in self.spec.plates:
            shape = faces.numeral(value, 1, typeface)
            left, bottom, right, top = shape.bounds
            fits = _NUMERAL_WIDTH / max(right - left, top - bottom)
            found[value] = scaled(shape, min(_NUMERAL_HEIGHT / (head - foot), fits))
        return found

    @property
    def example(self) -> list[Slab]:
        """One die with its cards in, for pictures."""
        if self.spec.named:
            die = self.spec.named[0].faces
        else:
            die = max(self.spec.pool.sample(CUBE), key=lambda die: len(set(die)))
        counts = Counter(reversed(die * (CUBE // len(die))))
        numbers = [value for turn in range(CUBE) for value in counts if counts[value] > turn]
        shown = [self.face(value, self.cube.window) for value in numbers]
        return self.cube.closed(next(self.bundles()).colour) + self.cube.cards(shown)
