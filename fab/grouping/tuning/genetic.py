"""Groupings that a small change of shape can make fair on every table.

They are seldom the fairest as they stand. On a symmetric die opposite faces rise and fall together,
so 36 faces have only 17 free chances, and the tables differ in ways that no small move undoes. This
is the genetic search with another cost: the error that is left after the best move.
"""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from fab.geometry.arrays import Floats, Ints
from fab.geometry.shape import Shape
from fab.grouping.face_graph import FaceGraph
from fab.grouping.genetic import Decoder, Population, cross, mutate
from fab.grouping.tuning.annealing import Landscape, polish
from fab.grouping.tuning.vertex_optimiser import Nudger
from fab.simulation.conditions import print_faults

_POPULATION, _GENERATIONS = 24, 3
_MUTATION = 0.05
_TEMPERATURES = np.geomspace(0.3, 0.04, 2500)  # for each child's annealing
# A side that a print fault moves by 1% costs as much as one that is 0.15% off on a table,
_FAULT_COST = 0.15
# and each degree that a border's angle must widen as much as every side 0.07% off.
_DEGREE_COST = 0.0007
_BEDS = 6  # faces that the die might be printed on, which stand for all
_COUNT_SCALE = 10**6


def breed(nudger: Nudger, former: Ints | None, random: Generator) -> Ints:
    """Each face's side. The `former` grouping joins the first generation."""
    shape, shares = nudger.shape, nudger.aim.shares[0]
    chances = nudger.chances(shape)
    counts = np.round(chances.mean(axis=0) * _COUNT_SCALE)
    face_graph = FaceGraph.of(counts, shape.neighbours, len(shares), shares)
    decoder = Decoder(face_graph, 0)
    land = _landscape(nudger, chances, decoder.around)
    stand_in = face_graph.unoptimised().owners if former is None else former

    def grown(genes: Floats) -> Population:
        _, owners, strays, _ = decoder(genes)
        if not nudger.aim.scattered:
            owners[strays > 0] = stand_in
        return polished(np.array([face_graph.matched(row) for row in owners]))

    def polished(owners: Ints) -> Population:
        costs = np.empty(len(owners))
        polish(owners, land, _TEMPERATURES, random, costs)
        inside = owners[:, shape.neighbours[:, 0]] == owners[:, shape.neighbours[:, 1]]
        return Population(random.random(inside.shape) + inside, owners, 0 * owners[:, 0], costs)

    population = grown(_first_genes(shape, land.opposite, random))
    population = population.plus(polished(np.array([stand_in])))
    for _ in range(_GENERATIONS):
        parents = _cheapest(population, _POPULATION // 2)
        genes = cross(face_graph, parents, _POPULATION // 2, random)
        population = polished(parents.owners).plus(grown(mutate(genes, _MUTATION, random)))
    return np.asarray(population.owners[population.costs.argmin()])


def _first_genes(shape: Shape, opposite: Ints, random: Generator) -> Floats:
    """Random weights. In every other genome an edge weighs the same as its twin."""
    places = {frozenset(pair): edge for edge, pair in enumerate(shape.neighbours.tolist())}
    twins = [places[frozenset(pair)] for pair in opposite[shape.neighbours].tolist()]
    genes = random.random((_POPULATION, len(twins)))
    genes[::2] = (genes[::2] + genes[::2, twins]) / 2
    return genes


def _landscape(nudger: Nudger, chances: Floats, around: Ints) -> Landscape:
    shape, aim, shares = nudger.shape, nudger.aim, nudger.aim.shares[0]
    rows = np.dstack([nudger.slopes(), chances]).transpose(1, 0, 2).copy()
    faces, tables, columns = rows.shape
    # The errors are summed, not averaged, so everything else is scaled up to match.
    terms = tables * len(shares)
    moving = np.diag([terms * nudger.move_cost**2] * (columns - 1) + [1e-12])
    borders = np.zeros((faces, faces))
    widening = np.maximum(aim.border - shape.dihedrals, 0)
    borders[tuple(shape.neighbours.T)] = terms * (_DEGREE_COST * widening) ** 2
    faults = _fault_shifts(shape, chances.mean(axis=0), aim.rounding)
    faults = faults * _FAULT_COST * np.sqrt(tables / faults.shape[1])
    if aim.scattered:
        around = np.tile([faces, *range(faces)], (faces, 1))
    opposite = shape.shown if shape.symmetric else np.arange(faces)
    return Landscape(rows, 1 / shares, moving, faults, borders + borders.T, around, opposite)


def _cheapest(population: Population, count: int) -> Population:
    """Groupings of equal cost are one, whatever their sides' numbers."""
    _, firsts = np.unique(np.log(population.costs).round(6), return_index=True)
    return population.only(firsts[:count])


def _fault_shifts(shape: Shape, chances: Floats, rounding: float) -> Floats:
    """(f, n) what each print fault adds to each face's chance, for several faces on the bed."""
    beds = np.linspace(0, shape.face_count / 2, _BEDS, endpoint=False).astype(int)
    factors = [f for bed in beds for f in print_faults(shape, bed, rounding).values()]
    return np.column_stack([chances * (factor.mean(axis=0) - 1) for factor in factors])
