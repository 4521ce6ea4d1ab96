"""How a blank rolls under every condition: on each table, and with each fault of a print."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.chance.rolling import conditions
from fab.chance.rolling.throw import TABLES
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.evidence import alteration, fresh_rolls, require_rest
from fab.progress import Progress, stages

# What a symmetric die's equal chances count as, beside a tally.
_AS_GOOD_AS_EXACT = 10**6


@dataclass(frozen=True)
class Survey:
    """Every array is (tables, f).

    counts: simulated rolls that had no part in making the die; equal ones, if it is symmetric.
    faults: for `short` and `rounded`, the factor on each face's chance.
    """

    counts: Ints
    faults: dict[str, Floats]


def surveyed(die: FairDie, progress: Progress) -> Survey:
    """It rolls only where no rolls are at hand, or the settings ask for it."""
    spec, blank, lying = die.spec, die.evidence.blank, die.printed.shape
    by_rolling = spec.simulation.variations == "roll"
    perfect, shortened, worn = stages(progress, 1, by_rolling, by_rolling)

    def rolled(shape: Shape, rounding: float, stage: Progress) -> Ints:
        count = fresh_rolls(spec, shape)
        found = conditions.survey(shape, count, spec.seed, rounding=rounding, progress=stage)
        require_rest(int(found.sum(axis=1).min()), count)
        return found

    counts = die.evidence.fresh
    altered = by_rolling and alteration(spec, blank) is not None
    if blank.exact:
        counts = np.full((len(TABLES), lying.face_count), _AS_GOOD_AS_EXACT)
    elif counts is None or (blank.stored and (spec.simulation.fresh_rolls or altered)):
        counts = rolled(blank.shape, spec.round, perfect)
    if not by_rolling:
        return Survey(counts, conditions.print_faults(lying, _bed_face(lying), spec.round))
    misprints = {
        "short": rolled(conditions.shortened(lying, _bed_face(lying)), spec.round, shortened),
        "rounded": rolled(blank.shape, spec.round + conditions.WORN_RADIUS, worn),
    }
    return Survey(counts, {name: c / np.maximum(counts, 1) for name, c in misprints.items()})


def unaltered(die: FairDie, survey: Survey) -> Survey | None:
    """The survey of the same blank at its own size and with sharp edges, if this one is not so."""
    blank, lying = die.evidence.blank, die.printed.shape
    if (factors := alteration(die.spec, blank)) is None:
        return None
    counts = np.rint(survey.counts / np.maximum(factors, 1e-6)).astype(np.int64)
    return Survey(counts, conditions.print_faults(blank.original, _bed_face(lying)))


def _bed_face(lying: Shape) -> int:
    return int(lying.normals[:, 2].argmin())
