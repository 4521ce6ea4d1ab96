"""The findings in plain words."""

from __future__ import annotations

import math

import numpy as np

from fab.core.wording import quoted
from fab.products.judge.die import JudgedDie
from fab.products.judge.findings import Findings, Numbering
from fab.products.judge.own_dice import OwnDie
from fab.products.judge.verdict import PLAIN, Ruling
from fab.render.page import counted, percent
from fab.simulation.throw import PATIENCE, SURFACES

COARSE = 0.01  # of the radius: a simplified hull that is off by more earns a warning
_WORTH_SAYING = 0.0005  # of the rolls

SYMMETRIC_FACES = (
    "On a symmetric die, each face is compared as a side. Its results share those faces out, so "
    "none is further off its odds than the worst face is."
)


def headline(found: Findings, own: OwnDie | None) -> str:
    """The verdict, and its reason."""
    ways = counted(len(found.basins), "way")
    if len(found.basins) == 1:
        return "Not a die: like a ball or an egg, it has no separate sides to come to rest on."
    if found.numbering is Numbering.TOO_FEW:
        return (
            f"Not a die of {found.side_count} sides: it comes to rest in only {ways} that can be "
            "told apart."
        )
    if found.numbering is Numbering.UNKNOWN and own:
        return (
            f"No verdict yet: this is fab's {own.assumed} shape, on which several faces make one "
            "side. Give the report.json that came with it as `regions`."
        )
    if found.numbering is Numbering.UNKNOWN:
        return (
            f"No verdict: it rests in {ways}, so several must share each of {found.side_count} "
            "numbers, and fab cannot read numerals. Add up the chances of the poses that show "
            "each number."
        )
    sides, (least, most) = found.sides, found.sides.bias
    noun = "pose" if found.numbering is Numbering.REPEATED else "side"
    every = f"{len(sides.groups)} {noun}s"
    if sides.symmetric:
        return (
            f"Fair. Its {every} are alike in shape and in balance, so they are equally likely "
            "on any table."
        )
    if found.verdict is Ruling.UNKNOWN:
        shown = f"cannot rule out a bias of {_up(most)}" if most < 1 else "show nothing"
        return f"No verdict: so few rolls {shown}. Raise `count` to {_enough(found):,} or more."
    differ = "differ" if np.ptp(sides.fair) == 0 else "differ from their odds"
    if found.verdict is Ruling.FAIR and least:
        return (
            f"Fair within {_up(most)}. Its {every} {differ} a little, but by far less than anyone "
            "could notice in play."
        )
    if found.verdict is Ruling.FAIR:
        return (
            f"Fair within {_up(most)}. Its {every} {differ} by no more than the simulation's own "
            f"noise, and none is off its fair chance by more than {_up(most)} of that chance."
        )
    size = f"Allowing for noise, the worst {noun} is off by {_down(least)} to {_up(most)}."
    if found.verdict is Ruling.UNFAIR:
        return f"Not fair. {_worst(found, own)} {size}"
    opening = "Nearly fair."
    if most > PLAIN:
        opening = "Not quite fair, and more rolls would show whether that matters."
    return f"{opening} {_worst(found, own)} {size}"


def _enough(found: Findings) -> int:
    """Rolls that would bring a fair die's bound to half of PLAIN, rounded up to one figure."""
    rolls = found.rolls * (found.sides.bias[1] / (PLAIN / 2)) ** 2
    step = 10 ** math.floor(math.log10(rolls))
    return int(math.ceil(rolls / step) * step)


def _worst(found: Findings, own: OwnDie | None) -> str:
    """The outcome whose bias is surest. Its figure is of all tables if no one table shows it."""
    sides, proven = found.sides, found.sides.proven_bias
    rows = proven[:-1] if proven[:-1].any() else proven
    table, side = np.unravel_index(rows.argmax(), rows.shape)
    on_one = table < len(SURFACES)
    share = sides.shares[table, side] if on_one else sides.shares[:, side].mean()
    where = f"On {table_name(list(SURFACES)[table])}" if on_one else "Over all the tables"
    if own and own.sides:
        name = f"side {quoted(own.sides.labels[side])}"
    else:
        name = f"pose {pose_name(int(np.flatnonzero(found.side_of == side)[0]))}"
    fair = percent(float(sides.fair[side]))
    return f"{where}, {name} has a chance of {percent(float(share))}, where {fair} is fair."


def table_name(name: str) -> str:
    return "a hard table" if name == "hard" else name


def pose_name(place: int) -> str:
    """A, B, ..., Z, AA: a number would be taken for the die's own."""
    before, letter = divmod(place, 26)
    return (pose_name(before - 1) if before else "") + chr(ord("A") + letter)


def remarks(die: JudgedDie, found: Findings, own: OwnDie | None) -> list[str]:
    """What else a user must know to read the verdict rightly."""
    said = []
    if own and found.numbering is Numbering.REGIONS:
        added = f"Its {len(found.basins)} poses are added up into {found.side_count} sides"
        said.append(
            f"This is fab's {own.assumed} shape. {added}, which should be equally likely. If it "
            "has other odds, or was numbered in another way, give its report.json as `regions`."
            if own.assumed
            else f"{added}, which are compared with the odds in its report."
        )
    if found.numbering is Numbering.REPEATED:
        said.append(
            f"That holds for {found.side_count} sides if each number is on "
            f"{len(found.sides.groups) // found.side_count} poses. Uneven poses may still add up "
            "to even sides: fab cannot read numerals."
        )
    if found.compared and found.rerolled.max() > _WORTH_SAYING:
        said.append(
            f"In {_span(found.rerolled.min(), found.rerolled.max())} of rolls, depending on the "
            "table, it lands on none of its sides. The verdict takes those as rolled again."
        )
    if likely := _likely_sides(die, found):
        said.append(
            f"It may be meant to have only {likely} results, and to be rolled again if it lands "
            f"in another way. If so, set `sides` to {likely}."
        )
    if curved := np.flatnonzero(die.poses.curved[found.basins] & (found.side_of >= 0)).tolist():
        names = ", ".join(map(pose_name, curved))
        said.append(
            f"In pose{'s' * (len(curved) > 1)} {names} it lies on a curve, and can stop anywhere "
            "along it. If that curve is really many narrow sides, set `sides` to say how many the "
            "die has."
        )
    return said


def _likely_sides(die: JudgedDie, found: Findings) -> int:
    """How many sides an unfair die seems meant to have, if fewer, as a long die has; else 0."""
    if found.numbering is not Numbering.ONE_EACH or found.verdict is not Ruling.UNFAIR:
        return 0
    if die.even_faces > 2:
        return die.even_faces if die.even_faces < found.side_count else 0
    shares = np.sort(found.sides.shares.mean(axis=0))[::-1]
    likely = int((shares > 0.8 * shares[0]).sum())
    return likely if 2 <= likely < len(shares) and shares[likely] < shares[0] / 3 else 0


def warnings(die: JudgedDie, found: Findings, hull_error: float) -> list[str]:
    said = list(die.solid.warnings)
    thrown = found.rolls * len(SURFACES)
    unsettled = thrown - int(found.settled.sum())
    if unsettled > _WORTH_SAYING * thrown:
        said.append(
            f"{unsettled:,} of {counted(thrown, 'roll')} had not settled after {PATIENCE:g} "
            "simulated seconds, and are left out of the chances"
        )
    if hull_error > COARSE * die.hull.radius and len(found.basins) > 1:
        said.append(
            f"this die is so round that the simplified hull lies up to {hull_error:.2f} mm inside "
            "it, which may shift the chances by more than the bounds say"
        )
    return said


def _span(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys((percent(float(low)), percent(float(high)))))


def _up(share: float) -> str:
    """A bound is rounded away from what it bounds."""
    return f"{math.ceil(share * 1000) / 10:g}%" if share < 0.1 else f"{math.ceil(share * 100):,}%"


def _down(share: float) -> str:
    return f"{math.floor(share * 1000) / 10:g}%" if share < 0.1 else f"{math.floor(share * 100):,}%"
