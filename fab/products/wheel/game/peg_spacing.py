"""Where the pegs stand. Each takes the same energy from the wheel, so even gaps keep the odds."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import numpy as np

from fab.core.errors import InputError
from fab.core.units import mm
from fab.core.wording import quoted
from fab.inputs.config.fields import length, whole
from fab.inputs.config.spec import Option, Spec, key
from fab.probability.wheel.sector_order import arrange, gaps_needed
from fab.probability.wheel.sectors import Sector, Wedge, weighed

if TYPE_CHECKING:
    from fab.products.wheel.game.spec import PlaySpec

# Where pegs cannot be even, more of them are not worth sawing for a smaller gain than this.
_AS_EVEN = 1.01
MOST_PEGS = 400
_MOST_WEIGHTS_SHOWN = 12


class Pegs(Spec):
    """The dowels around the rim."""

    diameter: Annotated[float, length(2, 13)] = key(
        "1/4 in", "Peg diameter", "How thick the dowel for the pegs is, as measured."
    )
    per_sector: Annotated[int, whole(1, 50)] = key(
        1,
        "Pegs to a sector",
        "The fewest pegs that the narrowest sector has. Wider sectors get more, as far apart.",
    )
    count: Annotated[int | None, whole(2, MOST_PEGS)] = key(
        None,
        "Number of pegs",
        "Exactly this many pegs, evenly spaced, as on a wheel that you have built. Gaps that the "
        "sectors do not fill become free spins, so the odds stay exact. Default: the fewest.",
        Option("--pegs", "N"),
    )


@dataclass(frozen=True)
class PegCircle:
    """The circle that the pegs stand on, and the least `gap` between two of them, in mm.

    disc_for: the diameter of a disc whose pegs stand at this radius, or None if there is none.
    """

    radius: float
    gap: float
    disc_for: Callable[[float], float | None]


def peg_places(spec: PlaySpec, room: PegCircle) -> list[Fraction]:
    """Each peg's place as a part of a turn, rising from 0. One stands on every boundary."""
    closest = math.asin(min(1, (spec.pegs.diameter + room.gap) / (2 * room.radius))) / math.pi
    if count := spec.peg_count:
        if count * closest > 1:
            raise _too_close(spec, Fraction(1, count), closest, room)
        return [Fraction(index, count) for index in range(count)]
    shares = [wedge.share for wedge in spec.wedges]
    if min(shares) / spec.pegs.per_sector < closest:
        raise _too_close(spec, min(shares) / spec.pegs.per_sector, closest, room)
    counts = _gap_counts(shares, spec.pegs.per_sector, closest)
    return [
        wedge.start + index * wedge.share / count
        for wedge, count in zip(spec.wedges, counts, strict=True)
        for index in range(count)
    ]


def _gap_counts(shares: Sequence[Fraction], fewest: int, closest: float) -> list[int]:
    """How many gaps each sector has: all of one size if they fit, else as nearly so as may be."""
    total = math.lcm(*(share.denominator for share in shares))
    total *= math.ceil(fewest / (total * min(shares)))
    if total * closest <= 1:
        return [int(share * total) for share in shares]
    widths = np.array(shares, dtype=float)
    most = np.maximum(fewest, widths // closest)
    totals = np.arange(len(shares), int(1 / closest) + 1)
    tries = np.clip(np.round(totals[:, None] * widths), fewest, most)
    gaps = widths / tries
    ratios = gaps.max(axis=1) / gaps.min(axis=1)
    best = np.argmax(ratios <= _AS_EVEN * ratios.min())
    return [int(count) for count in tries[best]]


def _too_close(spec: PlaySpec, step: Fraction, closest: float, room: PegCircle) -> InputError:
    """`step` is the least part of a turn from one peg to the next."""
    radius, gap = room.radius, room.gap
    peg, narrowest = spec.pegs.diameter, step * spec.pegs.per_sector
    pitch = 2 * radius * math.sin(math.pi * step)
    message = (
        f"pegs of {mm(peg)} would stand {mm(pitch, 1)} apart, centre to centre, and the flapper "
        f"and the wood need {mm(gap, 1)} between them: "
    )
    if spec.peg_count:
        ways = [f"set `pegs.count` to {int(1 / closest)} or less"]
    elif narrowest >= closest:
        return InputError(
            f"{message}write at most {int(narrowest / closest)}", key="pegs.per_sector"
        )
    else:
        ways = _wider_sectors(spec, int(1 / closest / spec.pegs.per_sector))
    if pitch - gap >= 2:
        ways.append(f"set `pegs.diameter` to {mm(math.floor(10 * (pitch - gap)) / 10)} or less")
    if enough := room.disc_for((peg + gap) / (2 * math.sin(math.pi * step))):
        ways.append(f"set `diameter` to {mm(enough)} or more")
    return InputError(message + ", or ".join(ways), key="pegs")


def _wider_sectors(spec: PlaySpec, most: int) -> list[str]:
    """How to change the sectors for a wheel with room for `most` of the same width."""
    listed = [wedge.share for wedge in weighed(spec.entries)]
    ways = []
    if len(listed) < len(spec.wedges):
        if min(listed) * most >= 1:
            ways.append("remove `order: opposite`, which halves the sectors")
        most //= 2
    if len(set(listed)) > 1 and len(listed) <= most:
        return [*ways, f"make each weight at least 1/{most} of the total"]
    return [*ways, f"use at most {most} sectors"]


def check_fit(spec: PlaySpec, wished: Sequence[Wedge], pegs: int) -> None:
    """Refuse `wished` wedges that cannot keep their odds on this many pegs, and say what can."""
    opposite = spec.order == "opposite"
    needed = gaps_needed(wished)
    if needed <= pegs:
        narrowest = min(wedge.share for wedge in wished) * (pegs - pegs % needed)
        if narrowest < spec.pegs.per_sector:
            message = f"on {pegs} pegs the narrowest sector has {narrowest}: write at most that"
            raise InputError(message, key="pegs.per_sector")
        return
    ways = []
    if opposite and gaps_needed(arrange(weighed(spec.entries))) <= pegs:
        ways.append("remove `order: opposite`, which halves the sectors")
    room = pegs // 2 if opposite else pegs
    count = sum(sector.count for sector in spec.entries)
    if count > room:
        ways.append(f"use at most {room} sectors of equal weight, not {count}")
    else:
        ways.append(_weights_to_write(spec.entries, room))
    if needed <= MOST_PEGS:
        ways.append(f"build a wheel with {needed} pegs")
    message = f"these sectors need {needed:,} even pegs for exact odds, not {pegs}: "
    raise InputError(message + ", or ".join(ways), key="pegs.count")


def _weights_to_write(sectors: Sequence[Sector], gaps: int) -> str:
    if len(sectors) > _MOST_WEIGHTS_SHOWN:
        return f"use whole weights that add up to {gaps} or less"
    nearest = zip(sectors, _whole_weights(sectors, gaps), strict=True)
    listed = ", ".join(f"{quoted(sector.name)} {weight}" for sector, weight in nearest)
    return f"use the nearest weights that fit ({listed})"


def _whole_weights(sectors: Sequence[Sector], gaps: int) -> list[int]:
    """The whole weights, adding up to `gaps` or less, whose worst share is nearest the wish."""
    counts = np.array([sector.count for sector in sectors])
    wished = np.array([wedge.share for wedge in weighed(sectors)], float)[counts.cumsum() - 1]
    tries = np.maximum(1, np.round(np.arange(gaps + 1)[:, None] * wished))
    tries = tries[tries @ counts <= gaps]
    errors = np.abs(np.log(tries / (tries @ counts)[:, None] / wished)).max(axis=1)
    return [int(weight) for weight in tries[errors.argmin()]]
