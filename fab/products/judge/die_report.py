"""What the report.json of `fab fairdie` says of a die: its regions, labels and odds."""

from __future__ import annotations

import json
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.geometry.arrays import Floats, Regions
from fab.geometry.shape import Shape
from fab.inputs.files import read_bytes
from fab.inputs.meshes.convex import load_shape

_LARGEST_REPORT = 5_000_000


@dataclass(frozen=True)
class Sides:
    """For each side: its faces, from 0, what it shows, and the chance that it is meant to have."""

    regions: Regions
    labels: tuple[str, ...]
    odds: Floats

    @classmethod
    def even(cls, regions: Regions) -> Sides:
        count = len(regions)
        return cls(regions, tuple(str(n + 1) for n in range(count)), np.full(count, 1 / count))

    @property
    def face_count(self) -> int:
        return sum(map(len, self.regions))


@dataclass(frozen=True)
class DieReport:
    """`blank` is the shape.stl beside the report. An upload has none."""

    sides: Sides
    symmetric: bool
    blank: Shape | None


def read_report(path: Source, side_count: int | None) -> DieReport:
    """`side_count` picks one die from the report of a set, or of the universal die."""
    try:
        report = json.loads(read_bytes(path, _LARGEST_REPORT))
        dice = {len(die["regions"]): die for die in report.get("dice", [report])}
        sides = _sides(dice[_chosen(sorted(dice), side_count)])
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        message = "this has no regions of a die: give the report.json that came with it"
        raise InputError(message, file=path) from None
    symmetric = report.get("shape") == "symmetric"
    beside = path.with_name("shape.stl") if isinstance(path, Path) and not symmetric else None
    return DieReport(sides, symmetric, load_shape(beside) if beside and beside.is_file() else None)


def _chosen(counts: list[int], wanted: int | None) -> int:
    if len(counts) == 1 and wanted not in (None, counts[0]):
        message = f"the report is of a die with {counts[0]} sides: leave this out"
        raise InputError(message, key="sides")
    if len(counts) > 1 and wanted not in counts:
        message = f"the report is of dice with {counts[0]} to {counts[-1]} sides: say which this is"
        raise InputError(message, key="sides")
    return wanted or counts[0]


def _sides(die: dict[str, Any]) -> Sides:
    """A report from before there were labels and odds has even sides."""
    even = Sides.even(tuple(tuple(face - 1 for face in faces) for faces in die["regions"]))
    labels = tuple(map(str, die.get("labels", even.labels)))
    odds = np.array([float(Fraction(chance)) for chance in die.get("odds", even.odds)])
    whole = sorted(sum(even.regions, ())) == list(range(even.face_count)) and all(even.regions)
    shares = (odds > 0).all() and np.isclose(odds.sum(), 1)
    if not (whole and shares and len(labels) == len(odds) == len(even.regions) > 1):
        raise ValueError
    return Sides(even.regions, labels, odds)
