"""Says which shells make a die, and which are no part of any: a base, a label or a speck."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from manifold3d import Manifold

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.geometry.arrays import Floats
from fab.inputs.meshes import messages
from fab.inputs.meshes.shells import Shell, unite

TOUCHING_GAP = 0.01  # of the size: parts that stand closer to a die's hull belong to it
# A loose body is a speck if it has less than these shares of the largest die's volume and size.
SPECK_VOLUME, SPECK_SIZE = 0.005, 0.2
# A body is thin if its thickness is less than this share of its length,
_THIN = 0.2
# or than this, where it also has gaps as a letter has.
_THIN_WITH_GAPS = 0.4
_FULL = 0.8  # a body that fills this share of its hull has no gaps
_BASE_OVERHANG = 1.1  # a base is at least this many times as long as whatever stands on it
_WIDEST_COIN = 3  # times the largest other die
_SUPPORT_REACH = 1.3  # supports reach out of the die's hull, scaled by this, as numerals do not
_SUPPORT_FILL = 0.4  # and fill less than this share of the room that they add to the hull
# An object is no inlay if it has this share of the die's volume,
_LEAST_STACKED = 0.05
# and stands in the die's place if the share of it that lies inside the die is between these.
_STACKED_OVERLAP = (0.5, 0.99)
_SAME_SHAPE = 1e-4  # of the size


@dataclass(frozen=True, eq=False)
class Group:
    """Shells that touch or hold each other, the largest first."""

    shells: list[Shell]

    @cached_property
    def points(self) -> Floats:
        return np.concatenate([shell.mesh.vertices for shell in self.shells])

    @cached_property
    def extent(self) -> float:
        """The longest side of its box."""
        return float(np.ptp(self.points, axis=0).max())

    @property
    def volume(self) -> float:
        return sum(shell.volume for shell in self.shells)

    @cached_property
    def hull(self) -> Any:
        return Manifold.hull_points(self.points)

    @cached_property
    def _aligned(self) -> Floats:
        """Its points about their middle, on their principal axes, the thinnest first."""
        _, axes = np.linalg.eigh(np.cov(self.points.T))
        points = self.points @ axes
        return np.asarray(points - (points.min(axis=0) + points.max(axis=0)) / 2)

    @property
    def thickness(self) -> float:
        return float(np.ptp(self._aligned, axis=0).min())

    @cached_property
    def is_thin(self) -> bool:
        ratio = self.thickness / float(np.ptp(self._aligned, axis=0).max())
        return ratio < _THIN or (ratio < _THIN_WITH_GAPS and not self.is_full)

    @property
    def is_full(self) -> bool:
        return bool(self.volume > _FULL * self.hull.volume())

    @property
    def is_disc(self) -> bool:
        radius = np.linalg.norm(self._aligned[:, 1:], axis=1).max()
        return bool(
            self.is_full and self.hull.volume() > _FULL * np.pi * radius**2 * self.thickness
        )

    @cached_property
    def signature(self) -> Floats:
        """Lengths that stay the same when it is moved, turned or mirrored."""
        points = self.points - self.points.mean(axis=0)
        spreads = np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(points.T))))
        distances = np.sort(np.linalg.norm(points, axis=1))
        solid = sum(s.volume for s in self.shells if s.inverted == self.shells[0].inverted)
        return np.concatenate([spreads, [np.cbrt(solid)], distances])


def is_same_shape(first: Floats, second: Floats) -> bool:
    """Return whether two signatures are those of copies of one die."""
    return len(first) == len(second) and np.abs(first - second).max() < _SAME_SHAPE * first[-1]


def find_dice(shells: list[Shell]) -> tuple[list[Group], list[Problem]]:
    """Return the dice, in the file's order, and warnings about what is left out."""
    groups, bases = _group_without_bases(shells)
    if len(groups) > 1 and (thick := [group for group in groups if not group.is_thin]):
        largest = max(thick, key=lambda group: group.volume)
    else:
        largest, thick = groups[0], groups
    specks = [
        group
        for group in groups
        if group.volume < SPECK_VOLUME * largest.volume
        and group.extent < SPECK_SIZE * largest.extent
    ]
    coins = [
        group
        for group in groups
        if group not in thick and group.is_disc and group.extent < _WIDEST_COIN * largest.extent
    ]
    dice = [group for group in (*thick, *coins) if group not in specks]
    warnings = [messages.SPECKS(count=len(specks))] if specks else []
    if others := bases + len(groups) - len(dice) - len(specks):
        warnings.append(messages.NOT_DICE(count=others))
    return sorted(dice, key=lambda group: group.shells[0].place), warnings


def _group_without_bases(shells: list[Shell]) -> tuple[list[Group], int]:
    """Return the groups, and how many bases were taken from under them."""
    groups, bases = [], 0
    while shells:
        group = _gather(shells)
        if base := _find_base(group):
            shells, bases = [shell for shell in shells if shell is not base], bases + 1
        else:
            groups.append(group)
            shells = [shell for shell in shells if shell not in group.shells]
    return groups, bases


def _gather(shells: list[Shell]) -> Group:
    """Return the first shell, with those that touch it or lie within it."""
    group, loose = Group(shells[:1]), shells[1:]
    reach = TOUCHING_GAP * group.extent
    while loose:
        low, high = group.points.min(axis=0) - reach, group.points.max(axis=0) + reach
        close = (s for s in loose if (s.bounds[0] < high).all() and (s.bounds[1] > low).all())
        near = [shell for shell in close if group.hull.min_gap(shell.body, reach) < reach]
        if not near:
            break
        group = Group(group.shells + near)
        loose = [shell for shell in loose if shell not in near]
    return group


def _find_base(group: Group) -> Shell | None:
    """Return the raft or the ground on which the rest of the group stands, if there is one."""
    if len(group.shells) == 1:
        return None
    parts = [Group([shell]) for shell in group.shells]
    widest, *others = sorted(parts, key=lambda part: -part.extent)
    # A coin's relief is thinner than the coin, and a die's plates are as wide as each other.
    is_base = (
        widest.extent > _BASE_OVERHANG * others[0].extent
        and widest.is_thin
        and any(part.thickness > 2 * widest.thickness for part in others)
    )
    return widest.shells[0] if is_base else None


def check_group(group: Group) -> None:
    """Refuse a group that may be more than a die: one on supports, or several in one place."""
    main, *others = group.shells
    least, most = _STACKED_OVERLAP
    for shell in others:
        is_large = shell.owner != main.owner and shell.volume > _LEAST_STACKED * main.volume
        if is_large and least < (shell.body ^ main.body).volume() / shell.volume < most:
            raise InputError(messages.STACKED_OBJECTS())
    if others and _has_supports(group):
        raise InputError(messages.SUPPORTS())


def _has_supports(group: Group) -> bool:
    """Return whether sparse parts stand far out from a body that could be a die by itself."""
    die = Group(group.shells[:1])
    if die.is_thin or not die.is_full:
        return False
    middle = die.points.mean(axis=0)
    margin = die.hull.translate(-middle).scale([_SUPPORT_REACH] * 3).translate(middle)
    if (group.hull - margin).is_empty():
        return False
    parts = unite([shell.body for shell in group.shells[1:]])
    room = group.hull.volume() - die.hull.volume()
    return bool((parts - die.hull).volume() < _SUPPORT_FILL * room)
