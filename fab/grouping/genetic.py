"""The genetic search for a fair grouping, with random keys for genes (Bean 1994).

A genome is a weight for each edge of the face graph. Each decoded grouping is improved by a local
search and written back into its genome, which makes this a memetic algorithm (Moscato 1989).
"""

from __future__ import annotations

import statistics
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fab.core.progress import Progress, silent
from fab.core.wording import _
from fab.geometry.arrays import Floats, Ints
from fab.grouping.face_graph import FaceGraph, Grouping
from fab.grouping.genome_decoder import SCRATCH_ROWS, decode
from fab.grouping.settings import Genetic

# The decoder lets a region pass the widest side's share by this much of the heaviest face.
_SLACK = 0.75
# The share of children that have two parents.
_CROSSOVER_RATE = 0.5
# Weights run from 0 to 2. A decoded genome has those under 1 on its borders.
_MOST_WEIGHT = 2.0


@dataclass(frozen=True)
class GeneticResult:
    """The best grouping into connected regions, and the costs after each generation."""

    grouping: Grouping
    best_costs: tuple[float, ...]
    median_costs: tuple[float, ...]


class Population(NamedTuple):
    """A set of genomes, with the grouping and the cost of each."""

    genes: Floats  # (n, e)
    owners: Ints  # (n, f) regions by their lowest faces, not yet matched to sides
    extra_pieces: Ints  # (n,) pieces beyond one to a region
    costs: Floats  # (n,) in rolls

    def subset(self, members: Ints) -> Population:
        genes, owners, extra_pieces, costs = self
        return Population(genes[members], owners[members], extra_pieces[members], costs[members])

    def concatenate(self, other: Population) -> Population:
        return Population._make(np.concatenate(pair) for pair in zip(self, other, strict=True))


class Decoder:
    """Turns genomes into groupings by a weighted partition of the face graph, and costs them.

    The cost is the spread, plus `penalty` times the greatest spread for each extra piece.
    """

    def __init__(self, face_graph: FaceGraph, penalty: float) -> None:
        self.face_graph = face_graph
        total, heaviest = int(face_graph.counts.sum()), int(face_graph.counts.max())
        self.widths = np.sort(face_graph.widths)
        widest = total * int(self.widths[-1]) / int(self.widths.sum())
        self.capacity = int(max(heaviest, widest + _SLACK * heaviest))
        self.penalty = penalty * face_graph.greatest_spread
        graph = face_graph.graph
        self.adjacency = np.zeros((len(graph), 1 + max(d for _, d in graph.degree)), np.int64)
        for face, others in graph.adjacency():
            self.adjacency[face, : 1 + len(others)] = len(others), *others

    def __call__(self, genes: Floats) -> Population:
        face_graph, widths = self.face_graph, self.widths
        counts, edges, sides = face_graph.counts, face_graph.neighbours, face_graph.sides
        owners = np.empty((len(genes), len(counts)), np.int64)
        totals, pieces = np.zeros((len(genes), sides), np.int64), np.zeros(len(genes), np.int64)
        scratch = np.empty((SCRATCH_ROWS, len(counts)), np.int64)
        orders = np.ascontiguousarray(np.argsort(-genes), np.int64)
        faces = edges, self.adjacency, counts
        decode(orders, *faces, self.capacity, widths, scratch, owners, totals, pieces)
        matches = np.argsort(totals, kind="stable")[:, face_graph.ranks]
        totals = np.take_along_axis(totals, matches, axis=1)
        members = (owners[:, :, None] == matches[:, None]).astype(float)
        spreads = face_graph.spreads((face_graph.columns @ members).astype(np.int64))
        # Under one roll, so it only ranks equal spreads: by how even the other regions are.
        misses = np.abs(totals * widths.sum() - counts.sum() * face_graph.widths)
        unevenness = misses.sum(axis=1) / (widths.sum() * counts.sum() + 1)
        costs = spreads + self.penalty * (pieces - sides) + unevenness / 2
        # What levelling learnt is written back, so that children inherit it.
        inside = owners[:, edges[:, 0]] == owners[:, edges[:, 1]]
        return Population(genes - np.floor(genes) + inside, owners, pieces - sides, costs)


def select(population: Population, count: int) -> Population:
    """Return the `count` cheapest, the best first (truncation selection). Copies are dropped."""
    ranked = np.argsort(population.costs, kind="stable")[::-1]
    # Each grouping as a string of bytes. Of its copies, the dict keeps the last: the cheapest.
    groupings = population.owners[ranked].astype(np.uint8).view(f"V{population.owners.shape[1]}")
    cheapest = dict(zip(groupings.ravel().tolist(), range(len(ranked)), strict=True))
    return population.subset(ranked[sorted(cheapest.values(), reverse=True)[:count]])


def crossover(face_graph: FaceGraph, parents: Population, count: int, random: Generator) -> Floats:
    """Return children with one parent's genes, but for the other's regions around one face."""
    mothers, fathers = random.integers(len(parents.genes), size=(2, count))
    radii = random.integers(face_graph.distances.max() // 2 + 1, size=(count, 1))
    near = face_graph.distances[random.integers(len(face_graph.counts), size=count)] <= radii
    near &= random.random((count, 1)) < _CROSSOVER_RATE
    regions = 1 << parents.owners[fathers]
    taken = (regions & np.bitwise_or.reduce(regions * near, axis=1, keepdims=True)) > 0
    first, second = face_graph.neighbours.T
    fatherly = taken[:, first] | taken[:, second]
    return np.asarray(np.where(fatherly, parents.genes[fathers], parents.genes[mothers]))


def mutate(genes: Floats, rate: float, random: Generator) -> Floats:
    """Redraw each weight with the chance `rate`."""
    draws = random.random(genes.shape)
    return np.asarray(np.where(draws < rate, _MOST_WEIGHT * random.random(genes.shape), genes))


def genetic_search(
    face_graph: FaceGraph,
    settings: Genetic,
    seed: int,
    progress: Progress = silent,
    optimum: int = -1,
) -> GeneticResult:
    """Breed groupings. Each generation replaces its worse half by crossover and mutation.

    Args:
        optimum: A spread that is proven the least, if one is. The search stops on reaching it.
    """
    random = np.random.default_rng(seed)
    decoder = Decoder(face_graph, settings.penalty)
    population = decoder(
        _MOST_WEIGHT * random.random((settings.population, len(face_graph.neighbours)))
    )
    best, least = face_graph.unoptimised(), np.inf
    best_costs, median_costs = [], []
    for generation in range(settings.generations):
        progress(_("Genetic search"), generation / settings.generations)
        parents = select(population, settings.population // 2)
        genes = crossover(face_graph, parents, settings.population - len(parents.genes), random)
        population = parents.concatenate(decoder(mutate(genes, settings.mutation, random)))
        whole = np.where(population.extra_pieces == 0, population.costs, np.inf)
        if whole.min() < least:
            owners, least = population.owners[whole.argmin()], whole.min()
            found = face_graph.to_grouping(face_graph.assign_sides(owners))
            best = min(found, best, key=lambda grouping: grouping.spread)
        best_costs.append(float(population.costs.min() // 1))
        median_costs.append(statistics.median(population.costs.tolist()) // 1)
        if best_costs[-1] == best.spread == optimum:
            break
    return GeneticResult(best, tuple(best_costs), tuple(median_costs))
