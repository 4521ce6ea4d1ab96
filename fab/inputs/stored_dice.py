"""The dice that come with fab. People print them and count their rolls, so none ever changes."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from fab.geometry.arrays import Ints, Regions
from fab.geometry.shape import Shape
from fab.geometry.symmetric_dice import SYMMETRIC_SIDES, symmetric_die, symmetric_faces
from fab.inputs.files import DATA

FOLDER = DATA / "shapes"
CLASSIC, UNIVERSAL = "classic", "universal"
# One steady shape with regions for every die from a d3 to a d12. data/rolls.csv is of it.
STEADY_SET = "steady-set"
# The rolls that decide the classic die's regions.
CLASSIC_ROLLS = FOLDER / "classic.csv"


@dataclass(frozen=True)
class StoredDie:
    """A shape, the regions that it was made for, and how it rolls.

    Attributes:
        name: `classic`, `universal`, `steady-set`, or like `steady-7`.
        groupings: By the number of sides, each side's faces, from 0. The classic has none.
        counts: (surfaces, f) simulated rolls that had no part in choosing the shape or regions.
    """

    name: str
    shape: Shape
    groupings: dict[int, Regions]
    counts: Ints


@dataclass(frozen=True)
class KnownShape:
    """One of fab's shapes, as a fingerprint names it.

    Attributes:
        shape: At its usual size.
        size: The size at which it has that fingerprint, in mm.
        stored: None for a symmetric die.
    """

    shape: Shape
    size: float
    groupings: dict[int, Regions]
    stored: StoredDie | None


def steady_name(sides: int) -> str:
    return f"steady-{sides}"


def steady_sides() -> list[int]:
    """Return the numbers of sides that have a steady shape."""
    return sorted(int(path.stem.split("-")[1]) for path in FOLDER.glob("steady-[0-9]*.json"))


@cache
def stored_die(name: str) -> StoredDie:
    stored = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    groupings = {
        len(regions): tuple(tuple(face - 1 for face in faces) for faces in regions)
        for regions in stored["groupings"]
    }
    shape = Shape.from_mesh(stored["vertices"], stored["triangles"])
    return StoredDie(name, shape, groupings, np.array(list(stored["rolls"].values())))


def stored_dice() -> Iterator[StoredDie]:
    return map(stored_die, (CLASSIC, UNIVERSAL, STEADY_SET, *map(steady_name, steady_sides())))


def known_shapes(fingerprint: str) -> Iterator[KnownShape]:
    """Yield each of fab's shapes that has this fingerprint at some size, the stored ones first.

    Symmetric dice that share a solid may share a fingerprint. The one with most sides is first.
    """
    for die in stored_dice():
        if size := die.shape.size_for(fingerprint):
            yield KnownShape(die.shape, size, die.groupings, die)
    for sides in reversed(SYMMETRIC_SIDES):
        if fingerprint.startswith(f"{symmetric_faces(sides)}-"):
            shape, regions = symmetric_die(sides)
            if size := shape.size_for(fingerprint):
                yield KnownShape(shape, size, {sides: regions}, None)
