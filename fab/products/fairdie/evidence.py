"""What is known of how a blank rolls: counts to group on, and fresh ones to judge by.

Whatever rolls a die imports the simulator itself, so that a stored die need not wait for numba.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fab.chance.grouping import fairness
from fab.chance.grouping.faces import FaceGraph
from fab.chance.rolling import conditions
from fab.chance.rolling.throw import REFERENCE, SURFACES, TABLES, Throw
from fab.errors import InputError
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.products.fairdie.blank import Blank
from fab.products.fairdie.spec import USUAL_SIDES, FairDieSpec
from fab.progress import Progress
from fab.reading.files import examples
from fab.reading.rolls import Rolls, Run, read_rolls, rolls_bytes
from fab.reading.stored_dice import CLASSIC

USUAL_ROLLS, USUAL_FRESH_ROLLS, USUAL_FACES = 400_000, 100_000, 36
# Of the stored rolls; the rest stay fresh. `hard` is unlike the others, so it counts as all three.
_PART_TO_GROUP_ON = {"wood": 1 / 6, "felt": 1 / 6, "glass": 1 / 6, "hard": 1 / 2}


@dataclass(frozen=True)
class Evidence:
    """A blank and its rolls.

    rolls: to group on. A symmetric blank needs none.
    given: whether they are the user's.
    file: holds rolls that no user gave.
    fresh: (tables, f) simulated rolls at hand that no search sees.
    """

    blank: Blank
    rolls: Rolls | None
    given: bool = False
    file: bytes | None = None
    fresh: Ints | None = None

    @property
    def shape(self) -> Shape:
        return self.blank.shape

    @property
    def counts(self) -> Ints:
        return self.rolls.counts if self.rolls else np.ones(self.shape.face_count, np.int64)

    @property
    def total(self) -> int | None:
        return self.rolls.total if self.rolls else None

    @property
    def tallied(self) -> bool:
        """Whether the rolls are of a real die."""
        return self.rolls is not None and not self.rolls.simulated

    def face_graph(self, shares: Sequence[Fraction]) -> FaceGraph:
        return FaceGraph.of(self.counts, self.shape.neighbours, len(shares), shares)


def gather(
    spec: FairDieSpec, blank: Blank, given: Rolls | None, searched: bool, progress: Progress
) -> Evidence:
    """With no rolls `given`, simulated ones stand in. `searched`: whether a search needs them."""
    settings, shape, fresh = spec.simulation, blank.shape, stored_counts(spec, blank)
    if given or blank.exact:
        return Evidence(blank, given, bool(given), fresh=fresh)
    if fresh is not None and blank.kind != CLASSIC and not (searched and settings.rolls):
        counts = fresh[usual_table(spec)]
        if searched:
            parts = [[_PART_TO_GROUP_ON[table]] for table in TABLES]
            taken = np.random.default_rng(spec.seed).binomial(fresh, parts)
            counts, fresh = taken.sum(axis=0), fresh - taken
        return Evidence(blank, Rolls(counts, int(counts.sum()), True, (), ()), fresh=fresh)
    if blank.kind == CLASSIC and not settings.rolls and SURFACES[settings.surface] == REFERENCE:
        path = examples() / "data" / "rolls.csv"
        rolls, file = read_rolls([path], blank.original), path.read_bytes()
    else:
        rolls, file = _rolled_to_group_on(spec, shape, progress)
    return Evidence(blank, rolls, file=file, fresh=fresh)


def usual_table(spec: FairDieSpec) -> int:
    """The place of `simulation.surface` among the tables."""
    return list(TABLES).index(spec.simulation.surface)


def alteration(spec: FairDieSpec, blank: Blank) -> Floats | None:
    """(tables, f) what `size` and `round` do to each face's chance, if either is in use."""
    if blank.shape is blank.original and not spec.round:
        return None
    if blank.exact:
        return np.ones((len(TABLES), blank.shape.face_count))
    return conditions.change(blank.original, blank.shape, spec.round)


def fresh_rolls(spec: FairDieSpec, shape: Shape) -> int:
    """How many rolls to simulate on each table."""
    return spec.simulation.fresh_rolls or _in_usual_time(USUAL_FRESH_ROLLS, shape)


def simulated_rolls(
    spec: FairDieSpec, shape: Shape, counts: Ints, throw: Throw, stream: str = "", lost: int = 0
) -> tuple[Rolls, bytes]:
    """Rolls that this run simulated, and their file. `lost` more never settled."""
    run = Run(
        spec.seed, str(throw) + f", edges rounded {spec.round:g} mm" * bool(spec.round), stream
    )
    rolls = Rolls(counts, int(counts.sum()), True, (spec.seed,), ())
    return rolls, rolls_bytes(shape, counts, run, lost)


def require_rest(settled: int, thrown: int) -> None:
    if settled < thrown / 2:
        raise InputError("this shape hardly ever comes to rest: give it larger faces", key="mesh")


def stored_counts(spec: FairDieSpec, blank: Blank) -> Ints | None:
    """(tables, f) the rolls that come with the blank, as `size` and `round` would change them."""
    if not blank.stored:
        return None
    counts, factors = blank.stored.counts, alteration(spec, blank)
    return counts if factors is None else np.rint(counts * factors).astype(np.int64)


def _in_usual_time(count: int, shape: Shape) -> int:
    """Fewer rolls of a shape with many faces, since each takes longer."""
    return fairness.roughly(count * USUAL_FACES / max(shape.face_count, USUAL_FACES))


def _rolled_to_group_on(spec: FairDieSpec, shape: Shape, progress: Progress) -> tuple[Rolls, bytes]:
    from fab.chance.rolling.simulator import roll

    def report(done: int, count: int) -> None:
        progress("Rolling", done / count)

    needed = fairness.rolls_needed(spec.side_counts[-1] if spec.side_counts else USUAL_SIDES)
    count = spec.simulation.rolls or max(_in_usual_time(USUAL_ROLLS, shape), needed)
    throw = SURFACES[spec.simulation.surface]
    rolled = roll(shape, count, spec.seed, throw, progress=report, rounding=spec.round)
    require_rest(count - rolled.unsettled, count)
    return simulated_rolls(spec, shape, rolled.counts, throw, lost=rolled.unsettled)
