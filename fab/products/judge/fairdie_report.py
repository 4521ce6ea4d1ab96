"""Reads what the report.json of `fab fairdie` says of a die: its regions, labels and odds."""

from __future__ import annotations

import json
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.wording import Remedy, pgettext
from fab.geometry.arrays import Floats, Regions
from fab.geometry.shape import Shape
from fab.inputs.files import read_bytes
from fab.inputs.meshes.convex import load_shape
from fab.products.judge import messages

_LARGEST_REPORT = 5_000_000


@dataclass(frozen=True)
class Sides:
    """For each side: its faces, from 0, what it shows, and the chance that it is meant to have."""

    regions: Regions
    labels: tuple[str, ...]
    odds: Floats

    @classmethod
    def even(cls, regions: Regions) -> Sides:
        """Return equally likely sides, numbered from 1."""
        count = len(regions)
        return cls(regions, tuple(str(n + 1) for n in range(count)), np.full(count, 1 / count))

    @property
    def face_count(self) -> int:
        return sum(map(len, self.regions))


@dataclass(frozen=True)
class FairdieReport:
    """A die as its report gives it. `blank` is the shape.stl beside it: an upload has none."""

    sides: Sides
    symmetric: bool
    blank: Shape | None


def read_report(path: Source, side_count: int | None) -> FairdieReport:
    """Read a report. `side_count` picks one die of a set, or of the universal die."""
    try:
        report = json.loads(read_bytes(path, _LARGEST_REPORT))
        dice = {len(die["regions"]): die for die in report.get("dice", [report])}
        sides = _read_sides(dice[_choose_side_count(sorted(dice), side_count)])
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(messages.NO_REGIONS(), file=path) from None
    symmetric = report.get("shape") in ("symmetric", "tabletop")
    beside = path.with_name("shape.stl") if isinstance(path, Path) and not symmetric else None
    return FairdieReport(
        sides, symmetric, load_shape(beside) if beside and beside.is_file() else None
    )


def _choose_side_count(counts: list[int], wanted: int | None) -> int:
    if len(counts) == 1 and wanted not in (None, counts[0]):
        remedy = Remedy("sides", str(counts[0]))
        raise InputError(messages.OTHER_SIDES(sides=counts[0], remedy=remedy), key="sides")
    if len(counts) > 1 and wanted not in counts:
        raise InputError(messages.WHICH_DIE(fewest=counts[0], most=counts[-1]), key="sides")
    return wanted or counts[0]


def _read_sides(die: dict[str, Any]) -> Sides:
    """Return one die's sides, which are even if it gives no odds. Raises ValueError if unsound."""
    even = Sides.even(tuple(tuple(face - 1 for face in faces) for faces in die["regions"]))
    labels = tuple(map(str, die.get("labels", even.labels)))
    odds = np.array([float(Fraction(chance)) for chance in die.get("odds", even.odds)])
    if spare := tuple(face - 1 for face in die.get("roll_again", ())):
        again = len(spare) / (len(spare) + even.face_count)
        even = Sides.even((*even.regions, spare))
        labels = (*labels, pgettext("a side of a die", "roll again"))
        odds = np.append(odds * (1 - again), again)
    whole = sorted(sum(even.regions, ())) == list(range(even.face_count)) and all(even.regions)
    shares = (odds > 0).all() and np.isclose(odds.sum(), 1)
    if not (whole and shares and len(labels) == len(odds) == len(even.regions) > 1):
        raise ValueError
    return Sides(even.regions, labels, odds)
