"""Reads the finished dice in a file, as people download it: one, a set, or a zip of models."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.units import INCH
from fab.core.wording import Remedy, _
from fab.inputs.files import bare_name
from fab.inputs.meshes import messages
from fab.inputs.meshes.formats import MODEL_SUFFIXES, Limits, UnreadModel, errors_in, list_models

if TYPE_CHECKING:
    from fab.inputs.meshes.grouping import Group
    from fab.inputs.meshes.solid import SolidDie

LARGEST_FILE = 320_000_000  # a million triangles as ASCII STL
MOST_TRIANGLES = 1_000_000
SMALLEST, LARGEST = 4.0, 300.0  # mm, the longest side of the box around a die

_LONGEST_NAME = 60
# What programs call an object that nobody has named.
_DEFAULT_NAME = re.compile(r"((geometry|gltf|id|mesh|node|object)[ _]?)?[\d_]*", re.IGNORECASE)
_NAME_ENDING = re.compile(rf"(\.({'|'.join(MODEL_SUFFIXES)})|-mesh)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class FoundDie:
    """One die of a file, whose shells are not yet joined.

    Attributes:
        name: Its object's or its file's, with a number where that is needed to tell it apart.
        scale: What brings it to the size that was asked for, if any was.
    """

    name: str
    group: Group
    scale: float | None

    def is_copy_of(self, other: FoundDie) -> bool:
        from fab.inputs.meshes.grouping import is_same_shape

        first, second = (die.group.signature * (die.scale or 1) for die in (self, other))
        return is_same_shape(first, second)

    def join(self) -> SolidDie:
        """Return it as one solid. Raises InputError if it cannot be one, or has no likely size."""
        from fab.inputs.meshes.grouping import check_group
        from fab.inputs.meshes.solid import join_shells

        check_group(self.group)
        solid = join_shells(self.group.shells, self.scale or 1)
        if self.scale is None and not SMALLEST <= solid.mesh.extent <= LARGEST:
            raise InputError(_size_error(solid.mesh.extent))
        return solid


def read_dice(path: Source, size: float | None = None) -> tuple[list[FoundDie], list[Problem]]:
    """Return the dice in a file, in its order, and warnings about what is left out.

    Args:
        size: The longest side of the box around each model's largest die, in mm, if it is to be
            scaled. The other dice of that model keep in proportion.
    """
    limits = Limits(LARGEST_FILE, MOST_TRIANGLES, messages.TOO_MANY_TRIANGLES)
    dice: list[FoundDie] = []
    warnings: list[Problem] = []
    faults: list[Problem] = []
    with errors_in(path):
        models = list_models(path, limits)
    for model in models:
        try:
            found, left_out = _read_model(model, limits, size)
        except InputError as error:
            faults.append(error.problems[0].at(model.member))
        else:
            dice += found
            warnings += [warning.at(model.member) for warning in left_out]
    if not dice:
        member = models[0].member
        raise InputError(faults[0], file=f"{path}, {member}" if member else path)
    return _number_names(dice), [fault.then(messages.LEFT_OUT()) for fault in faults] + warnings


def _read_model(
    unread: UnreadModel, limits: Limits, size: float | None
) -> tuple[list[FoundDie], list[Problem]]:
    model = unread.read(limits)
    # trimesh is slow to load, and a file that cannot be read need not wait for it.
    from fab.inputs.meshes.grouping import find_dice
    from fab.inputs.meshes.shells import split_shells

    groups, warnings = find_dice(split_shells(model))
    scale = size / max(group.extent for group in groups) if size else None
    file_name = _clean_name(unread.member)
    dice = []
    for group in groups:
        name = _clean_name(model.names[group.shells[0].owner])
        if _DEFAULT_NAME.fullmatch(name) or len(groups) == 1 or len(model.names) == 1:
            name = file_name
        dice.append(FoundDie(name, group, scale))
    return dice, warnings


def _clean_name(name: str) -> str:
    """Return a name without folders, a suffix, or what a page or a summary cannot show."""
    shown = "".join(c if c.isprintable() and c != "`" else " " for c in bare_name(name))
    return _NAME_ENDING.sub("", " ".join(shown.split()))[:_LONGEST_NAME]


def _number_names(dice: list[FoundDie]) -> list[FoundDie]:
    """Give its place in the list to each die that has no name, or shares one."""
    uses = Counter(die.name.casefold() for die in dice)
    named = []
    for number, die in enumerate(dice, 1):
        if not die.name:
            die = replace(die, name=_("Die {number}", number=number))
        elif uses[die.name.casefold()] > 1:
            die = replace(die, name=f"{die.name} ({number})")
        named.append(die)
    return named


def _size_error(across: float) -> Problem:
    """Return the error for a die of this size, with what it would be in other units."""
    units = (
        (messages.IF_IN_METRES, 1000.0),
        (messages.IF_IN_MILLIMETRES, 0.001),
        (messages.IF_IN_CENTIMETRES, 10.0),
        (messages.IF_IN_INCHES, INCH),
    )
    guesses = [
        guess(size=across * scale, remedy=Remedy("size", f"{across * scale:.3g} mm"))
        for guess, scale in units
        if SMALLEST <= across * scale <= LARGEST
    ]
    problem = messages.WRONG_SIZE(across=float(f"{across:.3g}"), smallest=SMALLEST, largest=LARGEST)
    return problem.then(*guesses, messages.GIVE_SIZE(remedy=Remedy("size", "16 mm")))
