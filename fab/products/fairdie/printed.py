"""The die as an object: its solid on the printer's bed, what its faces show, and its colours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fab.drawing.lettering import require_readable
from fab.errors import InputError
from fab.geometry.arrays import Ints
from fab.geometry.shape import Shape
from fab.making.solid import cad
from fab.products.fairdie.colouring import borders, colour_regions
from fab.products.fairdie.numbering import Inscription, Numeral, inscriptions, number_faces
from fab.products.fairdie.print_keys import PrintKeys
from fab.sources import Source

# A face prints cleanly until it leans this far from upright.
_OVERHANG = np.sin(np.radians(45))


@dataclass(frozen=True, eq=False)
class PrintedDie:
    """All that printing and pictures need to know of a die.

    blank: the solid with sharp edges, any way up.
    owners: (f,) each face's side, from 0.
    labels: each side's label.
    pictures: each side's picture, or none.
    numbered: whether each face shows its own number instead, with no colours and no groove.
    """

    keys: PrintKeys
    blank: Shape
    owners: Ints
    labels: Sequence[str]
    pictures: Sequence[Source] = ()
    numbered: bool = False

    @cached_property
    def shape(self) -> Shape:
        """The blank as it lies on the printer's bed."""
        return on_the_bed(self.blank)

    @cached_property
    def borders(self) -> Ints:
        return borders(self.owners, self.shape.neighbours)

    @cached_property
    def colours(self) -> list[str]:
        """Each side's colour, for paint and for pages."""
        return colour_regions(self.borders)

    @cached_property
    def inscriptions(self) -> list[Inscription]:
        """What each face shows."""
        if self.numbered:
            return inscriptions(self.keys, [str(face + 1) for face in range(len(self.owners))])
        by_side = inscriptions(self.keys, self.labels, self.pictures)
        return [by_side[side] for side in self.owners]

    @cached_property
    def numerals(self) -> list[Numeral]:
        """What is cut into each face."""
        return number_faces(self.shape, self.inscriptions, self.keys.numerals)


def check_printable(
    keys: PrintKeys, shape: Shape, labels: Sequence[str], pictures: Sequence[Source] = ()
) -> None:
    """Refuse what cannot be printed, before the faces are grouped."""
    if keys.numerals.depth > shape.heights.min() / 2:
        message = (
            f"this die is too thin for that: write {shape.heights.min() // 0.2 / 10:g} or less"
        )
        raise InputError(message, key="numerals.depth")
    shown = inscriptions(keys, labels, pictures)
    if pictures or list(labels) != [str(side + 1) for side in range(len(labels))]:
        key = "pictures" if pictures else "labels"
        for side, label in enumerate(labels):
            usual = float(np.median(_sizes(keys, shape, shown[side])))
            require_readable(label, usual, key=f"{key}.{side}")
    elif not any(_sizes(keys, shape, shown[-1])):
        raise InputError(f"no face has room for a {labels[-1]}: scale the shape up", key="mesh")
    if keys.step:
        cad.cadquery()


def _sizes(keys: PrintKeys, shape: Shape, shown: Inscription) -> list[float]:
    """How high this could be on each face."""
    numerals = number_faces(shape, [shown] * shape.face_count, keys.numerals)
    return [numeral.size for numeral in numerals]


def best_face(shape: Shape) -> int:
    """The stable face with the most area on the bed, for the least that overhangs around it."""
    overhang = np.maximum(shape.normals @ shape.normals.T - _OVERHANG, 0) / (1 - _OVERHANG)
    np.fill_diagonal(overhang, 0)
    scores = np.where(shape.stable, shape.areas - overhang @ shape.areas, -np.inf)
    return int(scores.round(2).argmax())


def on_the_bed(shape: Shape) -> Shape:
    """The shape lying on its best face, in the corner where x, y and z start."""
    face = best_face(shape)
    first, second = shape.vertices[list(shape.polygons[face][:2])]
    x, z = (second - first) / np.linalg.norm(second - first), -shape.normals[face]
    x -= (x @ z) * z
    points = (shape.vertices - shape.centre) @ np.column_stack([x, np.cross(z, x), z])
    return shape.moved(points - points[np.unique(shape.edges)].min(axis=0))
