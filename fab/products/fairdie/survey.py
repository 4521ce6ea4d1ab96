"""How a blank rolls under every condition: on each table, and with each fault of a print."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.core.progress import Progress, silent, stages
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.roll_data import alteration, fresh_rolls, require_rest
from fab.simulation import conditions, spindles
from fab.simulation.throw import SURFACES

# What a symmetric die's equal chances count as, beside a tally.
_AS_GOOD_AS_EXACT = 10**6
# The predictor does not know what a greater change of size does, so such a die is rolled again.
_NEAR_SCALES = (0.6, 1.4)


@dataclass(frozen=True)
class Survey:
    """Every array is (tables, f).

    counts: simulated rolls that had no part in making the die; equal ones, if it is symmetric.
    faults: for `short` and `rounded`, the factor on each face's chance.
    unaltered: if `size` or `round` changed the blank, its survey without them.
    """

    counts: Ints
    faults: dict[str, Floats]
    unaltered: Survey | None = None


def surveyed(die: FairDie, progress: Progress) -> Survey:
    """It rolls only where no rolls are at hand, the predictor fails, or the settings ask for it."""
    spec, blank, bed_face = die.spec, die.evidence.blank, die.printed.bed_face
    by_rolling = spec.simulation.variations == "roll"
    perfect, shortened, worn = stages(progress, 1, by_rolling or blank.exact, by_rolling)

    def rolled(shape: Shape, rounding: float, stage: Progress) -> Ints:
        count = fresh_rolls(spec, shape)
        found = conditions.survey(shape, count, spec.seed, rounding=rounding, progress=stage)
        require_rest(int(found.sum(axis=1).min()), count)
        return found

    def estimated(shape: Shape, rounding: float, stage: Progress) -> dict[str, Floats]:
        faults = conditions.print_faults(shape, bed_face, rounding)
        if spindles.rolls_like_a_wheel(shape):
            faults["short"] = spindles.short_factors(shape, bed_face, spec.seed, rounding, stage)
        return faults

    counts, factors = die.evidence.fresh, alteration(spec, blank)
    near = _NEAR_SCALES[0] <= blank.shape.size / blank.original.size <= _NEAR_SCALES[1]
    reroll = spec.simulation.fresh_rolls or not near or (by_rolling and factors is not None)
    if blank.exact:
        counts = np.full((len(SURFACES), blank.shape.face_count), _AS_GOOD_AS_EXACT)
    elif counts is None or (blank.stored and reroll):
        counts = rolled(blank.shape, spec.round, perfect)
    if by_rolling:
        misprints = {
            "short": rolled(conditions.shortened(blank.shape, bed_face), spec.round, shortened),
            "rounded": rolled(blank.shape, spec.round + conditions.WORN_RADIUS, worn),
        }
        faults = {name: found / np.maximum(counts, 1) for name, found in misprints.items()}
    else:
        faults = estimated(blank.shape, spec.round, shortened)
    if factors is None:
        return Survey(counts, faults)
    plain = blank.stored.counts if blank.stored else np.rint(counts / np.maximum(factors, 1e-6))
    before = Survey(plain.astype(np.int64), estimated(blank.original, 0.0, silent))
    return Survey(counts, faults, before)
