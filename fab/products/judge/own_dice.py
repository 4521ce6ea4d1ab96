"""fab's own dice, where several faces make one side: known again by their shape."""

from __future__ import annotations

import json
from dataclasses import dataclass

import numpy as np

from fab.errors import InputError
from fab.geometry.arrays import Ints
from fab.geometry.likeness import nearest_ways, turn_on_to
from fab.products.judge.die import JudgedDie
from fab.products.judge.spec import JudgeSpec
from fab.reading.files import read_bytes
from fab.reading.stored_dice import Regions, StoredDie, stored_dice
from fab.sources import Source

_LARGEST_REPORT = 5_000_000
_FEWEST_POSES = 12  # fewer would fit part of a shape by luck


@dataclass(frozen=True)
class OwnDie:
    """A stored shape. `regions` is None where fab cannot know how it was numbered.

    faces: (poses,) the face that is read in each pose, from 0, or -1 if it lies on none.
    assumed: whether the regions are those stored with the shape, and not from the die's report.
    """

    name: str
    faces: Ints
    regions: Regions | None
    assumed: bool

    @property
    def sides(self) -> Ints:
        """(poses,) the side that each pose shows, from 0, or -1."""
        side_of = {face: side for side, faces in enumerate(self.regions or ()) for face in faces}
        return np.array([side_of.get(face, -1) for face in self.faces.tolist()])


def recognise(die: JudgedDie, spec: JudgeSpec) -> OwnDie | None:
    firm = die.poses.downs[~die.poses.perches]
    for stored in stored_dice() if len(die.poses) >= _FEWEST_POSES else ():
        turn = turn_on_to(stored.shape, die.hull, firm)
        if turn is not None:
            under = nearest_ways(die.poses.downs @ turn, stored.shape.normals)
            faces = np.where(under < 0, -1, stored.shape.shown[under])
            return OwnDie(stored.name, faces, _regions(stored, spec), spec.regions is None)
    if spec.regions:
        raise InputError(
            "this die is not one of fab's stored shapes, so fab cannot tell which face is which: "
            "leave this out. A tuned die's own report has its chances",
            key="regions",
        )
    return None


def _regions(stored: StoredDie, spec: JudgeSpec) -> Regions | None:
    if spec.regions:
        regions = _read_regions(spec.regions, stored.shape.face_count)
        if spec.sides not in (None, len(regions)):
            message = f"the report is of a die with {len(regions)} sides: leave this out"
            raise InputError(message, key="sides")
        return regions
    if spec.sides is None and len(stored.groupings) == 1:
        return next(iter(stored.groupings.values()))
    return stored.groupings.get(spec.sides or 0)


def _read_regions(path: Source, face_count: int) -> Regions:
    try:
        listed = json.loads(read_bytes(path, _LARGEST_REPORT))["regions"]
        regions = tuple(tuple(face - 1 for face in faces) for faces in listed)
        sound = sorted(sum(regions, ())) == list(range(face_count)) and all(regions)
    except (ValueError, KeyError, TypeError, RecursionError):
        sound = False
    if not sound or len(regions) < 2:
        raise InputError(
            f"this has no regions for the die's {face_count} faces: give the report.json that "
            "lies beside its die.stl",
            file=path,
        )
    return regions
