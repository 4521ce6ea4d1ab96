"""fab's own dice, where several faces make one side: known again by their shape."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.core.errors import InputError
from fab.geometry.arrays import Ints
from fab.geometry.shape import Shape
from fab.geometry.symmetry import nearest_ways, turn_on_to
from fab.inputs.stored_dice import StoredDie, stored_dice
from fab.products.judge.die import JudgedDie
from fab.products.judge.die_report import DieReport, Sides

_FEWEST_POSES = 12  # fewer would fit part of a shape by luck


@dataclass(frozen=True)
class OwnDie:
    """A die whose faces fab can tell apart. `sides` is None if it cannot know how it was numbered.

    faces: (poses,) the face that is read in each pose, from 0, or -1 if it lies on none.
    assumed: the stored shape that it was taken for, or None if its report said how it is numbered.
    """

    faces: Ints
    sides: Sides | None
    assumed: str | None

    @property
    def side_of(self) -> Ints:
        """(poses,) the side that each pose shows, from 0, or -1."""
        regions = self.sides.regions if self.sides else ()
        side_of = {face: side for side, faces in enumerate(regions) for face in faces}
        return np.array([side_of.get(face, -1) for face in self.faces.tolist()])


def recognise(die: JudgedDie, side_count: int | None) -> OwnDie | None:
    """The die as one of the stored shapes, with the regions that it was made for."""
    for stored in _candidates(die):
        if (faces := _faces(die, stored.shape)) is not None:
            only = next(iter(stored.groupings)) if len(stored.groupings) == 1 else 0
            regions = stored.groupings.get(side_count or only)
            return OwnDie(faces, Sides.even(regions) if regions else None, stored.name)
    return None


def as_reported(die: JudgedDie, report: DieReport) -> OwnDie:
    shapes = [report.blank] if report.blank else [stored.shape for stored in _candidates(die)]
    for shape in shapes:
        faces = _faces(die, shape) if shape.face_count == report.sides.face_count else None
        if faces is not None:
            return OwnDie(faces, report.sides, None)
    if report.blank:
        message = "this report is of a die with another shape: give the one that came with this die"
    else:
        message = (
            f"this die is not one of fab's stored shapes with the report's "
            f"{report.sides.face_count} faces. For a tuned or own shape, use the command line, "
            "with the report still in its folder beside shape.stl"
        )
    raise InputError(message, key="regions")


def _candidates(die: JudgedDie) -> list[StoredDie]:
    return list(stored_dice()) if len(die.poses) >= _FEWEST_POSES else []


def _faces(die: JudgedDie, shape: Shape) -> Ints | None:
    turn = turn_on_to(shape, die.hull, die.poses.downs[~die.poses.perches])
    if turn is None:
        return None
    under = nearest_ways(die.poses.downs @ turn, shape.normals)
    return np.where(under < 0, -1, shape.shown[under])
