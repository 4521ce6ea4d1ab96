"""Finds how a die rolls with every throw on every table, and what the faults of a print do to that.

Arrays of (conditions, f) are in the order of `CONDITIONS`, and those of (surfaces, f) in that of
`SURFACES`. Both are by the face that is read. The keys of tables, throws and faults are English in
every file; their names and titles here are what people see.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from fab.core.progress import Progress, silent
from fab.core.wording import _, pgettext
from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.simulation.predictor import resting_chances
from fab.simulation.throw import CONDITIONS, SURFACES, THROWS, Throw

if TYPE_CHECKING:
    from fab.simulation.simulator import Stream

SHORTFALL = 0.2  # mm that a print lacks in height
WORN_RADIUS = 0.5  # mm that the nozzle and wear add to the radius of every edge


def table_name(surface: str) -> str:
    """Return a table's shown name. A sentence puts it in quotes, so that it needs no grammar."""
    return {
        "wood": pgettext("table to roll on", "wood"),
        "felt": pgettext("table to roll on", "felt"),
        "glass": pgettext("table to roll on", "glass"),
        "hard": pgettext("table to roll on", "hard"),
    }[surface]


def table_title(surface: str) -> str:
    """Return a table's name as the heading of a row or a column."""
    return {
        "wood": pgettext("table to roll on", "Wood"),
        "felt": pgettext("table to roll on", "Felt"),
        "glass": pgettext("table to roll on", "Glass"),
        "hard": pgettext("table to roll on", "Hard"),
    }[surface]


def throw_name(throw: str) -> str:
    """Return a throw's shown name. A sentence puts it in quotes, so that it needs no grammar."""
    return {
        "usual": pgettext("way to throw", "usual"),
        "gentle": pgettext("way to throw", "gentle"),
        "drop": pgettext("way to throw", "drop"),
        "bowl": pgettext("way to throw", "bowl"),
    }[throw]


def throw_title(throw: str) -> str:
    """Return the heading of a row of figures for that throw."""
    return {
        "usual": _("The usual throw"),
        "gentle": _("Rolled gently"),
        "drop": pgettext("way to throw", "Dropped"),
        "bowl": pgettext("way to throw", "Bowled"),
    }[throw]


def fault_title(fault: str, on_tip: bool = False) -> str:
    """Return the heading for a key of `fault_factors`. `on_tip` is for a die printed on its tip."""
    if fault == "rounded":
        return _("Worn edges")
    if on_tip:
        return _("Printed {fault:mm} out of round", fault=SHORTFALL)
    return _("Printed {fault:mm} short", fault=SHORTFALL)


def describe_conditions() -> str:
    """Say what each table and throw is."""
    return _(
        "Wood, felt, glass and hard (a slick, lively surface that fits published rolls best) are "
        "simulated tables. The usual throw is from 10 cm up, with a spin. A gentle one is from "
        "just above the table, a drop is from 25 cm with no spin, and a bowl is low and fast."
    )


def describe_rolling(condition: str) -> str:
    """Return the progress text for a key of `CONDITIONS`."""
    surface, *throw = condition.split("-")
    if not throw:
        return _("Rolling on {table}", table=table_name(surface))
    return _("Rolling on {table} ({throw})", table=table_name(surface), throw=throw_name(*throw))


def roll_in_conditions(
    shape: Shape,
    count: int,
    seed: int = 0,
    stream: Stream | None = None,
    rounding: float = 0.0,
    progress: Progress = silent,
    conditions: Mapping[str, Throw] = CONDITIONS,
) -> Ints:
    """Simulate `count` rolls in each condition, and return the (conditions, f) counts.

    Args:
        stream: Default: FRESH, which no search sees.
        rounding: The radius of the edges, in mm.
    """
    # Imported here, so that a stored die need not wait for numba.
    from fab.simulation.simulator import Stream, roll

    stream = Stream.FRESH if stream is None else stream
    counts = []
    for place, (name, throw) in enumerate(conditions.items()):

        def report(done: int, total: int, place: int = place, name: str = name) -> None:
            progress(describe_rolling(name), (place + done / total) / len(conditions))

        own_seed = seed * len(conditions) + place
        counts.append(roll(shape, count, own_seed, throw, None, report, stream, rounding).counts)
    return np.array(counts)


def roll_on_surfaces(
    shape: Shape,
    count: int,
    seed: int = 0,
    stream: Stream | None = None,
    rounding: float = 0.0,
    progress: Progress = silent,
) -> Ints:
    """Roll as `roll_in_conditions` does, but with the usual throw only: (surfaces, f)."""
    return roll_in_conditions(shape, count, seed, stream, rounding, progress, SURFACES)


def for_every_throw(by_surface: Floats) -> Floats:
    """Repeat (surfaces, f) predictions as (conditions, f): the predictor knows only one throw."""
    return np.tile(by_surface, (len(THROWS), 1))


def chance_factors(
    shape: Shape, altered: Shape, rounding: float = 0.0, before: float = 0.0
) -> Floats:
    """Predict the factor on each face's chance, (conditions, f), if the die is altered.

    Args:
        altered: The same faces, scaled or moved a little. It is read as `shape` is.
        rounding, before: The radius of the edges of `altered` and of `shape`, in mm.
    """
    factors = resting_chances(altered, rounding) / np.maximum(resting_chances(shape, before), 1e-12)
    return for_every_throw(factors[:, shape.shown])


def short_print(shape: Shape, bed_face: int) -> Shape:
    """Return the shape as it is printed on that face, SHORTFALL short in height."""
    up = -shape.normals[bed_face]
    levels = shape.vertices @ up
    sunk = SHORTFALL * (levels - levels.min()) / np.ptp(levels)
    return shape.moved(shape.vertices - np.outer(sunk, up))


def fault_factors(shape: Shape, bed_face: int, rounding: float = 0.0) -> dict[str, Floats]:
    """Predict the (conditions, f) factor on each face's chance, for `short` and for `rounded`."""
    return {
        "short": chance_factors(shape, short_print(shape, bed_face), rounding, rounding),
        "rounded": chance_factors(shape, shape, rounding + WORN_RADIUS, rounding),
    }
