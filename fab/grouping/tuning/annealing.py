"""The tuner's compiled loop: anneals groupings for the error that a move of the corners leaves.

With every chance linear in the move, that error is a least-squares residual. Each side on each
table is a row: its slopes, and last its error. The rows' products add up to a square matrix, and
eliminating the moves from it leaves the residual in its last corner.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fab.core.jit import compiled, helper
from fab.geometry.arrays import Floats, Ints

_LONGEST_CHAIN = 3


class Landscape(NamedTuple):
    """What a grouping's cost is made from."""

    rows: Floats  # (f, tables, moves + 1) each face's slopes, and then its chance
    scales: Floats  # (sides,) one over each side's share
    moving: Floats  # (moves + 1, moves + 1) what the moves cost by themselves
    faults: Floats  # (f, n) what print faults do to each face's chance, weighed
    borders: Floats  # (f, f) the cost of a border between two faces
    around: Ints  # each face's number of neighbours, and then the neighbours
    opposite: Ints  # (f,) each face's twin, or itself


@helper
def _add_side(
    square: Floats, land: Landscape, owners: Ints, side: int, sign: float, row: Floats
) -> float:
    """Add a side's rows to `square`, or take them away. Gives its cost in faults and borders."""
    last, other_costs = len(row) - 1, 0.0
    for table in range(land.rows.shape[1]):
        for column in range(last + 1):
            row[column] = 0.0
        for face in range(len(owners)):
            if owners[face] == side:
                for column in range(last + 1):
                    row[column] += land.rows[face, table, column] * land.scales[side]
        row[last] -= 1
        for line in range(last + 1):
            factor = sign * row[line]
            for column in range(line + 1):
                square[line, column] += factor * row[column]
    for fault in range(land.faults.shape[1]):
        shift = 0.0
        for face in range(len(owners)):
            if owners[face] == side:
                shift += land.faults[face, fault] * land.scales[side]
        other_costs += shift * shift
    for face in range(len(owners)):
        if owners[face] == side:
            for other in range(len(owners)):
                if owners[other] != side:
                    other_costs += land.borders[face, other] / 2
    return sign * other_costs


@helper
def _residual(square: Floats, work: Floats, row: Floats) -> float:
    size = len(square)
    for line in range(size):
        for column in range(line + 1):
            work[line, column] = square[line, column]
    for pivot in range(size - 1):
        for line in range(pivot + 1, size):
            row[line] = work[line, pivot]
        for line in range(pivot + 1, size):
            factor = row[line] / work[pivot, pivot]
            for column in range(pivot + 1, line + 1):
                work[line, column] -= factor * row[column]
    return float(work[size - 1, size - 1])


@helper
def _in_one_piece(owners: Ints, side: int, around: Ints, queue: Ints) -> bool:
    """Whether the side has a face, and can be crossed without leaving it."""
    size = 0
    for face in range(len(owners)):
        if owners[face] == side:
            queue[size] = face
            size += 1
    reached, done = 1, 0
    while done < reached < size:
        for place in range(reached, size):
            for neighbour in range(around[queue[done], 0]):
                if around[queue[done], neighbour + 1] == queue[place]:
                    queue[place], queue[reached] = queue[reached], queue[place]
                    reached += 1
                    break
        done += 1
    return reached == size


@helper
def _propose(owners: Ints, land: Landscape, random: Generator) -> None:
    """A side takes a face beside it, then perhaps the loser takes one, and so on.

    Half the time the same happens on the far side of the die: twin regions are equal on any table.
    """
    mirrored, taker = random.random() < 0.5, -1
    for _ in range(1 + int(random.random() * _LONGEST_CHAIN)):
        for _try in range(2 * len(owners)):
            own = int(random.random() * len(owners))
            face = land.around[own, 1 + int(random.random() * land.around[own, 0])]
            if owners[own] != owners[face] and (taker < 0 or owners[own] == taker):
                taker, owners[face] = owners[face], owners[own]
                if mirrored:
                    owners[land.opposite[face]] = owners[land.opposite[own]]
                break


@compiled
def polish(
    population: Ints, land: Landscape, temperatures: Floats, random: Generator, costs: Floats
) -> None:
    """Replace each grouping (n, f) by the cheapest that its annealing meets, and set its cost.

    `temperatures` has one for each step, on the logarithm of the cost.
    """
    sides, size = len(land.scales), len(land.moving)
    work, row = np.empty((size, size)), np.empty(size)
    queue, changed = np.empty(population.shape[1], np.int64), np.empty(sides, np.bool_)
    for member in range(len(population)):
        owners, square, extra = population[member].copy(), land.moving.copy(), 0.0
        for side in range(sides):
            extra += _add_side(square, land, owners, side, 1.0, row)
        cost = costs[member] = _residual(square, work, row) + extra
        for temperature in temperatures:
            offered = owners.copy()
            _propose(offered, land, random)
            for side in range(sides):
                changed[side] = False
            for face in range(len(owners)):
                if offered[face] != owners[face]:
                    changed[offered[face]] = changed[owners[face]] = True
            whole = True
            for side in range(sides):
                if whole and changed[side]:
                    whole = _in_one_piece(offered, side, land.around, queue)
            if not whole:
                continue
            new_square, new_extra = square.copy(), extra
            for side in range(sides):
                if changed[side]:
                    new_extra += _add_side(new_square, land, owners, side, -1.0, row)
                    new_extra += _add_side(new_square, land, offered, side, 1.0, row)
            offer = _residual(new_square, work, row) + new_extra
            if offer * (1 - random.random()) ** temperature <= cost:
                owners, square, extra, cost = offered, new_square, new_extra, offer
                if cost < costs[member]:
                    costs[member] = cost
                    for face in range(len(owners)):
                        population[member, face] = owners[face]
