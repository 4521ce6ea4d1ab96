"""What the rolls say of a die: its poses, and which of them make its sides."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from fab.geometry.arrays import Floats, Ints
from fab.geometry.symmetry import alike_poses
from fab.products.judge.die import JudgedDie
from fab.products.judge.own_dice import OwnDie
from fab.products.judge.spec import MOST_POSES
from fab.products.judge.verdict import Ruling, TableCounts
from fab.simulation.throw import SURFACES

HEADLINE_TABLE = list(SURFACES).index("hard")
# A pose is not a side if it has less than this share of the likeliest one's chance,
RARE = 1 / 50
# or less than this where it is on a perch or a curve.
RARE_BALANCE = 1 / 6
COCKED = 0.005  # a perch that is rare, and under this chance on every table, is not even a pose
_FEW_REROLLS = 0.4  # a die that lands beside its sides more often has several poses to a side


class Numbering(Enum):
    """How poses make sides."""

    ONE_EACH = auto()  # the likeliest poses are the sides
    REPEATED = auto()  # each side is on equally many poses, so all the poses are compared
    REGIONS = auto()  # one of fab's dice, whose regions are known
    UNKNOWN = auto()  # several poses to a side, and nothing says which
    TOO_FEW = auto()  # fewer poses than sides


@dataclass(frozen=True)
class Findings:
    """Poses are in the order of the report, the likeliest first.

    basins: (p,) each pose's place among the die's basins.
    settled: (tables,) the rolls that came to rest, of `rolls`.
    sides: what is compared for fairness: the sides, or the poses that stand for them.
    side_of: (p,) each pose's place in `sides`, or -1.
    """

    rolls: int
    settled: Ints
    basins: Ints
    poses: TableCounts
    numbering: Numbering
    side_count: int
    sides: TableCounts
    side_of: Ints

    @property
    def chances(self) -> Floats:
        """(tables, p)"""
        return self.poses.chances(self.settled)

    @property
    def cocked(self) -> Floats:
        """(tables,) the share of rolls that ended in no pose."""
        return np.asarray((self.settled - self.poses.counts.sum(1)) / np.maximum(self.settled, 1))

    @property
    def rerolled(self) -> Floats:
        """(tables,) the share of rolls that ended on no side."""
        return np.asarray((self.settled - self.sides.counts.sum(1)) / np.maximum(self.settled, 1))

    @property
    def compared(self) -> bool:
        """Whether `sides` have chances that they ought to have."""
        return self.numbering not in (Numbering.UNKNOWN, Numbering.TOO_FEW)

    @property
    def verdict(self) -> Ruling:
        if not self.compared:
            return Ruling.UNKNOWN if self.numbering is Numbering.UNKNOWN else Ruling.UNFAIR
        return self.sides.verdict


def find(
    die: JudgedDie, counts: Ints, rolls: int, sides: int | None, own: OwnDie | None
) -> Findings:
    """`counts` is (tables, basins), of `rolls` on each table. `sides` is what the user asked."""
    settled = counts.sum(axis=1)
    basins = _poses(die, counts, own)
    flat = ~die.poses.curved[basins]
    groups = np.arange(len(basins)) + len(basins)
    # Sides of several poses need counts that are independent, and should be the sums of theirs.
    if not (own and own.sides):
        groups[flat] = alike_poses(die.hull, die.inertia, die.poses.downs[basins[flat]])
    factors = np.where(die.poses.perches[basins], 1, die.imbalance.factor)
    poses = TableCounts(counts[:, basins], groups, factors).checked()
    chances = poses.chances(settled)
    # Poses that are equally likely go by their directions, so that every run lists them alike.
    order = np.lexsort((*die.poses.downs[basins].round(3).T, -chances[HEADLINE_TABLE]))
    basins, poses, chances = basins[order], poses.chosen(order), chances[:, order]

    if own and own.sides:
        side_of, count = own.side_of[basins], len(own.sides.regions)
        added = poses.counts @ (side_of[:, None] == np.arange(count))
        by_side = TableCounts.plain(added, own.sides.odds)
        return Findings(rolls, settled, basins, poses, Numbering.REGIONS, count, by_side, side_of)
    mean = chances.mean(axis=0)
    least = np.where((die.poses.perches | die.poses.curved)[basins], RARE_BALANCE, RARE)
    # In a short run a pose may be rare by luck, so each has the benefit of the doubt.
    doubt = 3 * (np.sqrt(poses.counts.sum(axis=0)) + 1) / max(settled.sum(), 1)
    common = mean + np.where(least == RARE, doubt, 0) >= least * mean.max()
    numbering, count, chosen = _sides(mean, common, sides, die.even_faces, own is not None)
    side_of = np.full(len(basins), -1)
    side_of[chosen] = np.arange(len(chosen))
    return Findings(rolls, settled, basins, poses, numbering, count, poses.chosen(chosen), side_of)


def _poses(die: JudgedDie, counts: Ints, own: OwnDie | None) -> Ints:
    """The basins that are poses, the likeliest first: all but the perches that it hardly finds."""
    totals = counts.sum(axis=0)
    # One lucky roll in a short run does not make a pose.
    often = (counts - 2 * np.sqrt(counts) > COCKED * counts.sum(axis=1)[:, None]).any(axis=0)
    often |= totals - 2 * np.sqrt(totals) > RARE_BALANCE * totals.max()
    poses = np.flatnonzero(often | ~die.poses.perches | (own.faces >= 0 if own else False))
    return poses[np.argsort(-totals[poses], kind="stable")][:MOST_POSES]


def _sides(
    chances: Floats, common: NDArray[np.bool_], wanted: int | None, even: int, grouped: bool
) -> tuple[Numbering, int, Ints]:
    """How poses make sides, how many sides there are, and the poses that count.

    Equal faces, of which there are `even`, all count, however rare a load has made some.
    """
    ranked, usual = np.lexsort((-chances, ~common)), int(common.sum())
    count = wanted or max(usual, even, 2)
    rerolled = chances[ranked[count:]].sum()
    if len(chances) < count:
        return Numbering.TOO_FEW, count, np.sort(ranked)
    if grouped and wanted != len(chances):
        return Numbering.UNKNOWN, count, np.sort(ranked)
    if even > count and even % count == 0:
        if len(chances) < even:
            return Numbering.UNKNOWN, count, np.sort(ranked)
        return Numbering.REPEATED, count, np.sort(ranked[:even])
    if usual > count and usual % count == 0 and rerolled > _FEW_REROLLS:
        return Numbering.REPEATED, count, np.sort(ranked[:usual])
    if usual > count and rerolled > _FEW_REROLLS:
        return Numbering.UNKNOWN, count, np.sort(ranked)
    return Numbering.ONE_EACH, count, np.sort(ranked[:count])
