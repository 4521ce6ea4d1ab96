"""What is known of how a blank rolls: counts to group on, and fresh ones to judge by.

Whatever rolls a die imports the simulator itself, so that a stored die need not wait for numba.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.grouping import fairness
from fab.grouping.face_graph import FaceGraph
from fab.inputs.roll_files import Rolls, Run, read_rolls, rolls_bytes
from fab.inputs.stored_dice import CLASSIC, CLASSIC_ROLLS
from fab.products.fairdie import messages
from fab.products.fairdie.blank import Blank
from fab.products.fairdie.spec import USUAL_SIDES, FairDieSpec
from fab.simulation import conditions
from fab.simulation.throw import SURFACES

USUAL_ROLLS, USUAL_FRESH_ROLLS, USUAL_FACES = 400_000, 100_000, 36
_PART_TO_GROUP_ON = 1 / 2  # of the stored rolls; the rest stay fresh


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
    def columns(self) -> Ints:
        """(c, f) the counts on each table that the rolls were made on."""
        return self.rolls.columns if self.rolls else np.ones((1, self.shape.face_count), np.int64)

    @property
    def counts(self) -> Ints:
        return np.asarray(self.columns.sum(axis=0))

    @property
    def total(self) -> int | None:
        return self.rolls.total if self.rolls else None

    @property
    def tallied(self) -> bool:
        """Whether the rolls are of a real die."""
        return self.rolls is not None and not self.rolls.simulated

    def face_graph(self, shares: Sequence[Fraction]) -> FaceGraph:
        return FaceGraph.of(self.columns, self.shape.neighbours, len(shares), shares)


def gather(
    spec: FairDieSpec, blank: Blank, given: Rolls | None, searched: bool, progress: Progress
) -> Evidence:
    """With no rolls `given`, simulated ones stand in. `searched`: whether a search needs them."""
    settings, shape, fresh = spec.simulation, blank.shape, stored_counts(spec, blank)
    if given or blank.exact:
        return Evidence(blank, given, bool(given), fresh=fresh)
    if fresh is not None and blank.kind != CLASSIC and not (searched and settings.rolls):
        columns = fresh
        if searched:
            columns = np.random.default_rng(spec.seed).binomial(fresh, _PART_TO_GROUP_ON)
            fresh = fresh - columns
        return Evidence(blank, Rolls(columns, int(columns.sum()), True), fresh=fresh)
    if blank.kind == CLASSIC and not settings.rolls and settings.table == "wood":
        rolls, file = read_rolls([CLASSIC_ROLLS], blank.original), CLASSIC_ROLLS.read_bytes()
    else:
        rolls, file = _rolled_to_group_on(spec, shape, progress)
    return Evidence(blank, rolls, file=file, fresh=fresh)


def usual_table(spec: FairDieSpec) -> int:
    """The place of `simulation.surface` among the tables."""
    return list(SURFACES).index(spec.simulation.table)


def alteration(spec: FairDieSpec, blank: Blank) -> Floats | None:
    """(tables, f) what `size` and `round` do to each face's chance, if either is in use."""
    if blank.shape is blank.original and not spec.round:
        return None
    if blank.exact:
        return np.ones((len(SURFACES), blank.shape.face_count))
    return conditions.change(blank.original, blank.shape, spec.round)


def fresh_rolls(spec: FairDieSpec, shape: Shape) -> int:
    """How many rolls to simulate on each table."""
    return spec.simulation.fresh_rolls or _in_usual_time(USUAL_FRESH_ROLLS, shape)


def simulated_rolls(
    spec: FairDieSpec, shape: Shape, columns: Ints, stream: str = "", lost: int = 0
) -> tuple[Rolls, bytes]:
    """Rolls that this run simulated, and their file. `lost` more never settled.

    `columns` has a row for each table, or one for `simulation.surface`.
    """
    if len(columns) == 1:
        headings, throw = ["count"], str(SURFACES[spec.simulation.table])
    else:
        headings, throw = list(SURFACES), "the usual throw on each table"
    run = Run(spec.seed, throw + f", edges rounded {spec.round:g} mm" * bool(spec.round), stream)
    file = rolls_bytes(shape, dict(zip(headings, columns, strict=True)), run, lost)
    return Rolls(columns, int(columns.sum()), True), file


def require_rest(settled: int, thrown: int) -> None:
    if settled < thrown / 2:
        raise InputError(messages.NEVER_RESTS(), key="mesh")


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
    from fab.simulation.simulator import Stream, roll

    def report(done: int, count: int) -> None:
        progress("Rolling", done / count)

    needed = fairness.rolls_needed(spec.side_counts[-1] if spec.side_counts else USUAL_SIDES)
    count = spec.simulation.rolls or max(_in_usual_time(USUAL_ROLLS, shape), needed)
    if surface := spec.simulation.surface:
        rolled = roll(shape, count, spec.seed, SURFACES[surface], None, report, rounding=spec.round)
        columns = rolled.counts[None]
    else:
        count = -(-count // len(SURFACES))
        columns = conditions.survey(shape, count, spec.seed, Stream.USER, spec.round, progress)
    require_rest(int(columns.sum(axis=1).min()), count)
    return simulated_rolls(spec, shape, columns, lost=count * len(columns) - int(columns.sum()))
