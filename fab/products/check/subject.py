"""What was played, what came up, and the chances that it is tested against."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from fab.core.errors import InputError
from fab.core.wording import quoted
from fab.geometry.arrays import Floats, Ints
from fab.inputs.roll_files import fingerprint_in
from fab.inputs.stored_dice import StoredDie, known_shapes
from fab.inputs.tallies.die_names import stated_sides
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import DieRolls, Tally, read_dice
from fab.inputs.tallies.several_dice import POOLED
from fab.probability.dice.notation import is_notation
from fab.probability.dice.odds import chances_by_label
from fab.probability.statistics.goodness_of_fit import FEWEST_EXPECTED, weigh
from fab.probability.statistics.power import LEVEL
from fab.probability.wheel.sectors import shares
from fab.products import PRODUCTS
from fab.products.check.spec import MOST_DICE, CheckSpec

# Size, the print and even the simulator's step each shift a face's chance by a few per cent, as
# luck does in this many rolls. Trusted any further, a simulation would fail every long tally.
_TRUSTED_ROLLS = 20_000


@dataclass(frozen=True)
class Subject:
    """A wheel or a die, and each result's chance.

    unknown_shape: the file counts the faces of a shape that is not one of fab's.
    table: the one that the chances were simulated on, if they were.
    """

    name: str
    act: str
    outcomes: Outcomes
    chances: Mapping[str, Fraction]
    unknown_shape: bool = False
    table: str | None = None

    @property
    def floats(self) -> Floats:
        return np.array(list(self.chances.values()), dtype=float)

    @property
    def fewest_rolls(self) -> int:
        """With fewer, all but a gross bias stays hidden."""
        return math.ceil(FEWEST_EXPECTED / min(self.chances.values()))

    def worth(self, rolls: int) -> float:
        """Simulated chances are not exact, so each roll says a little less."""
        return _TRUSTED_ROLLS / (_TRUSTED_ROLLS + rolls) if self.table else 1.0


def read_subject(spec: CheckSpec) -> tuple[Subject, Tally]:
    subject = _wheel(spec) if spec.wheel else _die(spec)
    fingerprint = None if spec.wheel or spec.odds or spec.labels else fingerprint_in(spec.tally)
    faces = int(fingerprint.split("-")[0][:9]) if fingerprint else None
    try:
        tally = read_dice(spec.tally, subject.outcomes, spec.by, spec.encoding)
    except InputError:
        if faces in (None, spec.sides):
            raise
        raise InputError(
            f"this counts the {faces} faces of a shape, not a die's {spec.sides} sides: group "
            f"them with `fab fairdie --sides {spec.sides} --rolls`, or set `sides` to {faces} to "
            "test the faces",
            file=spec.tally,
        ) from None
    if tally.total is None:
        message = f"shares alone cannot be tested: add a line such as `# 200 {subject.act}s`"
        raise InputError(message, file=spec.tally)
    _refuse_other_dice(tally, subject, spec)
    if fingerprint and faces == spec.sides:
        subject = _as_shape(subject, tally, fingerprint)
    if tally.dice[1:] and (spec.by or "").casefold() == POOLED:
        tally = _pooled(tally)
    elif len(tally.dice) > MOST_DICE:
        many = f"{len(tally.dice):,} dice are over the limit of {MOST_DICE}, so they were pooled"
        tally = replace(_pooled(tally), warnings=(*tally.warnings, many))
    return subject, tally


def _die(spec: CheckSpec) -> Subject:
    numbers = tuple(str(side + 1) for side in range(spec.sides or 0))
    chances = chances_by_label(spec.labels or (() if spec.odds else numbers), spec.odds)
    labels = list(chances)
    if not spec.labels and labels == [str(side + 1) for side in range(len(labels))]:
        outcomes = Outcomes("side", len(labels))
    elif not spec.labels and spec.odds and is_notation(spec.odds.text):
        outcomes = Outcomes("total", len(labels), labels, of_totals=True)
    else:
        outcomes = Outcomes("side", len(labels), labels)
    return Subject("die", "roll", outcomes, chances)


def _wheel(spec: CheckSpec) -> Subject:
    wheel: Any = PRODUCTS["wheel"].read(spec.wheel)[0]
    chances = shares(wheel.wedges)
    if len(chances) < 2:
        message = "every sector has the same label, so there is nothing to test"
        raise InputError(message, key="wheel")
    return Subject("wheel", "spin", Outcomes("sector", len(chances), list(chances)), chances)


def _as_shape(subject: Subject, tally: Tally, fingerprint: str) -> Subject:
    """For a count of a shape's faces. A symmetric die's are equally likely, like any die's."""
    known = next(known_shapes(fingerprint), None)
    if not (known and known.stored):
        return replace(subject, unknown_shape=not known)
    return _as_simulated(subject, known.stored, tally)


def _as_simulated(subject: Subject, stored: StoredDie, tally: Tally) -> Subject:
    """With the shape's chances on the table that suits the rolls best, as theirs is not known."""
    from fab.simulation.throw import SURFACES

    tables = []
    for table, counts in zip(SURFACES, np.maximum(stored.counts, 1).tolist(), strict=True):
        chances = (Fraction(count, sum(counts)) for count in counts)
        by_face = dict(zip(subject.chances, chances, strict=True))
        tables.append(replace(subject, chances=by_face, table=table))
    seen = np.array(tally.counts)
    return max(tables, key=lambda on: _likeness(seen, on))


def _likeness(seen: Ints, subject: Subject) -> tuple[float, float]:
    fit = weigh(seen, subject.floats, subject.worth(int(seen.sum())))
    return fit.p_value, -fit.statistic


def _refuse_other_dice(tally: Tally, subject: Subject, spec: CheckSpec) -> None:
    """A d6 among d20s, or totals of two dice, would pass for a very biased die."""
    if subject.outcomes.labels:
        return
    sides, chances = subject.outcomes.size, subject.floats
    for die in tally.dice:
        own, rolls = stated_sides(die.name) or sides, sum(die.counts)
        if own < sides and not any(die.counts[own:]) and chances[:own].sum() ** rolls < LEVEL:
            raise InputError(
                f"{quoted(die.name)} never shows more than {own}, so it has not {sides} sides: "
                "keep each kind of die in a file of its own",
                file=spec.tally,
            )
    if tally.says_totals and not tally.counts[0] and (1 - chances[0]) ** sum(tally.counts) < LEVEL:
        raise InputError(
            "these are headed as totals, and none is 1. For the totals of several dice, give "
            "`odds`, such as 2d6, in place of `sides`. For one die, head the column `result`",
            file=spec.tally,
        )


def _pooled(tally: Tally) -> Tally:
    order = list(chain.from_iterable(die.order for die in tally.dice))
    one = DieRolls("", tally.counts, tally.total, order, tally.dice[0].first)
    return replace(tally, dice=(one,), reading=f"{tally.reading} All were taken for one die's.")
