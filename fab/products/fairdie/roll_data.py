"""Gathers a blank's rolls: counts to group its faces on, and fresh ones to assess it by.

Whatever rolls a die imports the simulator itself, so that a stored die need not wait for numba.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.core.wording import _
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.grouping import fairness
from fab.grouping.face_graph import FaceGraph
from fab.inputs.roll_files import Rolls, Run, read_rolls, rolls_bytes
from fab.inputs.stored_dice import CLASSIC, CLASSIC_ROLLS, CLASSIC_SURFACE
from fab.products.fairdie import messages
from fab.products.fairdie.blank import Blank
from fab.products.fairdie.spec import USUAL_SIDES, FairDieSpec
from fab.simulation import conditions
from fab.simulation.throw import CONDITIONS, SURFACES

USUAL_ROLLS, USUAL_FRESH_ROLLS, USUAL_FACES = 400_000, 50_000, 36
_PART_TO_GROUP_ON = 1 / 2  # of the stored rolls; the rest stay fresh


@dataclass(frozen=True)
class RollData:
    """A blank and its rolls.

    Attributes:
        rolls: Those to group on. A symmetric blank needs none.
        given: Whether they are the user's.
        file: A roll file of them, if they are not.
        fresh: (conditions, f) simulated rolls that no search sees, if any are at hand.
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
        """The counts on each surface that the rolls were made on, (c, f)."""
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


def gather_rolls(
    spec: FairDieSpec, blank: Blank, given: Rolls | None, searched: bool, progress: Progress
) -> RollData:
    """Return the user's rolls, or else stored or simulated ones.

    Args:
        given: The user's rolls, if any.
        searched: Whether a search needs rolls, which then cannot serve as fresh ones.
    """
    settings, shape, fresh = spec.simulation, blank.shape, stored_counts(spec, blank)
    if given or blank.exact:
        return RollData(blank, given, bool(given), fresh=fresh)
    if fresh is not None and blank.kind != CLASSIC and not (searched and settings.rolls):
        columns = fresh
        if searched:
            columns = np.random.default_rng(spec.seed).binomial(fresh, _PART_TO_GROUP_ON)
            columns, fresh = columns[blank.conditions], fresh - columns
        return RollData(blank, Rolls(columns, int(columns.sum()), True), fresh=fresh)
    if blank.kind == CLASSIC and not settings.rolls and settings.surface in (None, CLASSIC_SURFACE):
        rolls, file = read_rolls([CLASSIC_ROLLS], blank.original), CLASSIC_ROLLS.read_bytes()
    else:
        rolls, file = _roll_for_grouping(spec, shape, progress)
    return RollData(blank, rolls, file=file, fresh=fresh)


def size_and_rounding_factors(spec: FairDieSpec, blank: Blank) -> Floats | None:
    """Return what `size` and `round` do to each chance, (conditions, f), if either is in use."""
    if blank.shape is blank.original and not spec.round:
        return None
    if blank.exact:
        return np.ones((len(CONDITIONS), blank.shape.face_count))
    return conditions.chance_factors(blank.original, blank.shape, spec.round)


def fresh_roll_count(spec: FairDieSpec, shape: Shape) -> int:
    """Return how many rolls to simulate in each condition, to assess the die by."""
    return spec.simulation.fresh_rolls or _scale_for_faces(USUAL_FRESH_ROLLS, shape)


def simulated_rolls(
    spec: FairDieSpec, shape: Shape, columns: Ints, stream: str = "", lost: int = 0
) -> tuple[Rolls, bytes]:
    """Return rolls that this run simulated, and their file.

    Args:
        columns: A row of counts for each condition or surface, or one for `simulation.surface`.
        stream: A word that tells these rolls from others of the same seed.
        lost: How many more never settled.
    """
    if len(columns) == len(CONDITIONS):
        headings, throw = list(CONDITIONS), "each throw on each table"
    elif surface := spec.simulation.surface:
        headings, throw = ["count"], str(SURFACES[surface])
    else:
        headings, throw = list(SURFACES), "the usual throw on each table"
    run = Run(spec.seed, throw + f", edges rounded {spec.round:g} mm" * bool(spec.round), stream)
    file = rolls_bytes(shape, dict(zip(headings, columns, strict=True)), run, lost)
    return Rolls(columns, int(columns.sum()), True), file


def require_settled(settled: int, thrown: int) -> None:
    """Refuse a shape that settles in fewer than half of its rolls."""
    if settled < thrown / 2:
        raise InputError(messages.NEVER_RESTS(), key="mesh")


def stored_counts(spec: FairDieSpec, blank: Blank) -> Ints | None:
    """Return the blank's stored rolls, (conditions, f), as `size` and `round` would change them."""
    if not blank.stored:
        return None
    counts, factors = blank.stored.counts, size_and_rounding_factors(spec, blank)
    return counts if factors is None else np.rint(counts * factors).astype(np.int64)


def _scale_for_faces(count: int, shape: Shape) -> int:
    """Return fewer rolls for a shape with many faces, since each takes longer."""
    return fairness.round_up_two_figures(count * USUAL_FACES / max(shape.face_count, USUAL_FACES))


def _roll_for_grouping(spec: FairDieSpec, shape: Shape, progress: Progress) -> tuple[Rolls, bytes]:
    from fab.simulation.simulator import Stream, roll

    def report(done: int, count: int) -> None:
        progress(_("Rolling"), done / count)

    needed = fairness.rolls_needed(spec.side_counts[-1] if spec.side_counts else USUAL_SIDES)
    count = spec.simulation.rolls or max(_scale_for_faces(USUAL_ROLLS, shape), needed)
    if surface := spec.simulation.surface:
        rolled = roll(shape, count, spec.seed, SURFACES[surface], None, report, rounding=spec.round)
        columns = rolled.counts[None]
    else:
        count = -(-count // len(SURFACES))
        columns = conditions.roll_on_surfaces(
            shape, count, spec.seed, Stream.USER, spec.round, progress
        )
    require_settled(int(columns.sum(axis=1).min()), count)
    return simulated_rolls(spec, shape, columns, lost=count * len(columns) - int(columns.sum()))
