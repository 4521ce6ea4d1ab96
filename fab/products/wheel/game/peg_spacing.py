"""Where the pegs stand. Each takes the same energy from the wheel, so even gaps keep the odds."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import numpy as np

from fab.core.errors import InputError
from fab.core.numerals import format_number
from fab.core.problem import Problem
from fab.core.wording import Remedy
from fab.inputs.config.fields import length, whole
from fab.inputs.config.spec import Option, Spec, key
from fab.probability.wheel.sector_order import arrange, gaps_needed
from fab.probability.wheel.sectors import Sector, Wedge, wedges_by_weight
from fab.products.wheel import messages

if TYPE_CHECKING:
    from fab.products.wheel.game.spec import GameSpec

# Where pegs cannot be even, more of them are not worth sawing for a smaller gain than this.
_AS_EVEN = 1.01
MOST_PEGS = 400
_THINNEST_PEG = 2
_MOST_WEIGHTS_SHOWN = 12


class Pegs(Spec):
    """The dowels around the rim."""

    diameter: Annotated[float, length(_THINNEST_PEG, 13)] = key(
        "1/4 in",
        "Peg diameter",
        "How thick the dowel for the pegs is. Left out, it is 6 mm on a wheel whose diameter "
        "is not in inches.",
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
    """The room that there is for the pegs, in mm.

    Attributes:
        radius: That of the circle that they stand on.
        gap: The least between two of them.
        disc_for: Gives the diameter of a disc whose pegs stand at a radius, or None if none does.
    """

    radius: float
    gap: float
    disc_for: Callable[[float], float | None]


def peg_places(spec: GameSpec, room: PegCircle) -> list[Fraction]:
    """Return each peg's place as a part of a turn, rising from 0. One is on every boundary."""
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
    """Return how many gaps each sector has: all of one size if they fit, or else nearly so.

    Args:
        shares: Each sector's width, in turns.
        fewest: The fewest gaps to a sector.
        closest: The least distance from one peg to the next, in turns.
    """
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


def _too_close(spec: GameSpec, step: Fraction, closest: float, room: PegCircle) -> InputError:
    """Return the error for pegs that stand too close, with every way to mend it.

    Args:
        step: The least distance from one peg to the next, in turns.
        closest: The least that would do, in turns.
    """
    peg, gap, narrowest = spec.pegs.diameter, room.gap, step * spec.pegs.per_sector
    pitch = 2 * room.radius * math.sin(math.pi * step)
    problem = messages.PEGS_TOO_CLOSE(peg=peg, pitch=round(pitch, 1), gap=round(gap, 1))
    if spec.peg_count:
        problem = problem.then(_fewer_pegs(spec, int(1 / closest)))
    elif narrowest >= closest:
        most = int(narrowest / closest)
        advice = messages.FEWER_PEGS_PER_SECTOR(
            most=most, remedy=Remedy("pegs.per-sector", str(most))
        )
        return InputError(problem.then(advice), key="pegs.per_sector")
    else:
        problem = problem.then(*_wider_sectors(spec, int(1 / closest / spec.pegs.per_sector)))
    if (thickest := math.floor(10 * (pitch - gap)) / 10) >= _THINNEST_PEG:
        remedy = Remedy("pegs.diameter", f"{format_number(thickest)} mm")
        problem = problem.then(messages.OR_THINNER_PEGS(thickest=thickest, remedy=remedy))
    if diameter := room.disc_for((peg + gap) / (2 * math.sin(math.pi * step))):
        remedy = Remedy("diameter", f"{format_number(round(diameter, 2))} mm")
        problem = problem.then(messages.OR_LARGER_DISC(diameter=diameter, remedy=remedy))
    return InputError(problem, key="pegs")


def _fewer_pegs(spec: GameSpec, most: int) -> Problem:
    """Advise at most this many pegs. It has a remedy if the sectors surely fit on them."""
    needed = gaps_needed(arrange(wedges_by_weight(spec.entries), spec.order)) * spec.pegs.per_sector
    if spec.stocks or needed > most:
        return messages.FEWER_PEGS(most=most)
    return messages.FEWER_PEGS(most=most, remedy=Remedy("pegs.count", str(most - most % needed)))


def _wider_sectors(spec: GameSpec, most: int) -> list[Problem]:
    """Advise how to change the sectors, for a wheel with room for `most` of the same width."""
    listed = [wedge.share for wedge in wedges_by_weight(spec.entries)]
    halved = len(listed) < len(spec.wedges)
    room = most // 2 if halved else most
    if len(set(listed)) > 1 and len(listed) <= room:
        advice = [messages.LARGER_WEIGHTS(most=room)]
    else:
        advice = [messages.FEWER_SECTORS(most=room)]
    if halved and min(listed) * most >= 1:
        advice.append(messages.OR_NOT_OPPOSITE(remedy=Remedy("order", "spread")))
    return advice


def check_fit(spec: GameSpec, wanted: Sequence[Wedge], pegs: int) -> None:
    """Refuse `wished` wedges that cannot keep their odds on this many pegs, and say what can."""
    needed = gaps_needed(wanted)
    if needed <= pegs:
        most = int(min(wedge.share for wedge in wanted) * (pegs - pegs % needed))
        if most < spec.pegs.per_sector:
            problem = messages.SECTOR_TOO_NARROW(
                pegs=pegs, most=most, remedy=Remedy("pegs.per-sector", str(most))
            )
            raise InputError(problem, key="pegs.per_sector")
        return
    opposite = spec.order == "opposite"
    advice = [_weights_that_fit(spec.entries, pegs // 2 if opposite else pegs)]
    if opposite and gaps_needed(wedges_by_weight(spec.entries)) <= pegs:
        advice.append(messages.OR_NOT_OPPOSITE(remedy=Remedy("order", "spread")))
    if needed <= MOST_PEGS:
        advice.append(messages.OR_MORE_PEGS(needed=needed, remedy=Remedy("", str(needed))))
    problem = messages.TOO_FEW_PEGS(needed=needed, pegs=pegs)
    raise InputError(problem.then(*advice), key="pegs.count")


def _weights_that_fit(sectors: Sequence[Sector], gaps: int) -> Problem:
    """Advise how to fit the sectors on this many gaps between pegs."""
    count = sum(sector.count for sector in sectors)
    if count > gaps:
        return messages.FEWER_EQUAL_SECTORS(most=gaps, count=count)
    if len(sectors) > _MOST_WEIGHTS_SHOWN:
        return messages.WHOLE_WEIGHTS(most=gaps)
    labels = [sector.name for sector in sectors]
    return messages.NEAREST_WEIGHTS(labels=labels, weights=_whole_weights(sectors, gaps))


def _whole_weights(sectors: Sequence[Sector], gaps: int) -> list[int]:
    """Return whole weights that total at most `gaps`, and keep the worst share nearest."""
    counts = np.array([sector.count for sector in sectors])
    wanted = np.array([wedge.share for wedge in wedges_by_weight(sectors)], float)[
        counts.cumsum() - 1
    ]
    tries = np.maximum(1, np.round(np.arange(gaps + 1)[:, None] * wanted))
    tries = tries[tries @ counts <= gaps]
    errors = np.abs(np.log(tries / (tries @ counts)[:, None] / wanted)).max(axis=1)
    return [int(weight) for weight in tries[errors.argmin()]]
