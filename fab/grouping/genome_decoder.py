"""The genetic search's compiled loop, which turns a weight on every edge into regions.

It is the algorithm of Kruskal (1956) with a cap on a region's count, and then a local search. While
a genome is decoded, a region goes by the number of one face, its root in a union-find forest.
"""

from fab.core.jit import helper
from fab.core.machine_code import compile_standalone
from fab.geometry.arrays import Ints

# Rows of the scratch table, which has a column for each face.
PARENT, TOTAL, WIDTH, QUEUE, SEEN, NUMBER, SCRATCH_ROWS = range(7)


@helper
def _find_root(face: int, scratch: Ints) -> int:
    while scratch[PARENT, face] != face:
        face = scratch[PARENT, face]
    return face


@helper
def _partition(order: Ints, edges: Ints, capacity: int, excess: int, scratch: Ints) -> None:
    """Join faces across the heaviest edges first, within `capacity`, `excess` times."""
    for edge in order:
        if not excess:
            break
        a, b = _find_root(edges[edge, 0], scratch), _find_root(edges[edge, 1], scratch)
        if a != b and scratch[TOTAL, a] + scratch[TOTAL, b] <= capacity:
            scratch[PARENT, b] = a
            scratch[TOTAL, a] += scratch[TOTAL, b]
            excess -= 1
    # What is left over joins lightest to lightest, touching or not: a region in pieces.
    for _ in range(excess):
        a = b = -1
        for face in range(scratch.shape[1]):
            if scratch[PARENT, face] != face:
                continue
            if a < 0 or scratch[TOTAL, face] < scratch[TOTAL, a]:
                a, b = face, a
            elif b < 0 or scratch[TOTAL, face] < scratch[TOTAL, b]:
                b = face
        scratch[PARENT, b] = a
        scratch[TOTAL, a] += scratch[TOTAL, b]


@helper
def _assign_widths(widths: Ints, scratch: Ints) -> None:
    """Give each region the width of a side: the heavier the region, the wider."""
    dealt = 0
    for root in range(scratch.shape[1]):
        if scratch[PARENT, root] == root:
            place = dealt
            while place and scratch[TOTAL, scratch[QUEUE, place - 1]] > scratch[TOTAL, root]:
                scratch[QUEUE, place] = scratch[QUEUE, place - 1]
                place -= 1
            scratch[QUEUE, place] = root
            dealt += 1
    for place in range(dealt):
        scratch[WIDTH, scratch[QUEUE, place]] = widths[place]


@helper
def _mark_piece(start: int, owners: Ints, adjacency: Ints, scratch: Ints, mark: int) -> int:
    """Put `mark` on the piece of a region that holds `start`, and count its faces."""
    scratch[QUEUE, 0] = start
    scratch[SEEN, start] = mark
    done, size = 0, 1
    while done < size:
        face = scratch[QUEUE, done]
        done += 1
        for place in range(adjacency[face, 0]):
            other = adjacency[face, place + 1]
            if owners[other] == owners[start] and scratch[SEEN, other] != mark:
                scratch[QUEUE, size] = other
                scratch[SEEN, other] = mark
                size += 1
    return size


@helper
def _balance_regions(
    order: Ints, edges: Ints, adjacency: Ints, counts: Ints, owners: Ints, scratch: Ints
) -> None:
    """Move faces across borders while that evens two regions and splits neither."""
    mark, moved = 0, True
    while moved:
        moved = False
        for place in range(2 * len(order)):
            edge, end = order[place >> 1], place & 1
            face = edges[edge, end]
            giver, taker = owners[face], owners[edges[edge, 1 - end]]
            if giver == taker:
                continue
            count, held = counts[face], scratch[TOTAL, giver]
            # The levels end up closer if the giver's is still the higher half way through.
            giver_level = (2 * held - count) * scratch[WIDTH, taker]
            taker_level = (2 * scratch[TOTAL, taker] + count) * scratch[WIDTH, giver]
            if giver_level <= taker_level or not 0 < count < held:
                continue
            mark += 2
            size = _mark_piece(face, owners, adjacency, scratch, mark - 1)
            owners[face] = taker
            if (
                size > 1
                and _mark_piece(scratch[QUEUE, 1], owners, adjacency, scratch, mark) < size - 1
            ):
                owners[face] = giver
                continue
            scratch[TOTAL, giver] -= count
            scratch[TOTAL, taker] += count
            moved = True


@compile_standalone
def decode(
    orders: Ints,
    edges: Ints,
    adjacency: Ints,
    counts: Ints,
    capacity: int,
    widths: Ints,
    scratch: Ints,
    owners: Ints,
    totals: Ints,
    pieces: Ints,
) -> None:
    """Decode each genome, and fill in `owners`, `totals` and `pieces`.

    Args:
        orders: (n, e) each genome's edges, the heaviest first.
        edges: (e, 2) the faces that each edge joins.
        adjacency: Each face's number of neighbours, and then the neighbours.
        counts: (f,) each face's rolls.
        capacity: The most rolls in a region that is joined across an edge.
        widths: The sides' shares, the narrowest first.
        scratch: (SCRATCH_ROWS, f) working memory.
        owners: (n, f) receives each face's region.
        totals: (n, sides) zeros, which receive each region's rolls.
        pieces: (n,) zeros, which receive the number of connected pieces.
    """
    faces, sides = len(counts), len(widths)
    for genome in range(len(orders)):
        order, own = orders[genome], owners[genome]
        for face in range(faces):
            scratch[PARENT, face] = face
            scratch[TOTAL, face] = counts[face]
            scratch[SEEN, face] = scratch[NUMBER, face] = -1
        _partition(order, edges, capacity, faces - sides, scratch)
        for face in range(faces):
            own[face] = _find_root(face, scratch)
        _assign_widths(widths, scratch)
        _balance_regions(order, edges, adjacency, counts, own, scratch)
        unused = faces - faces  # a mark that levelling never uses; a literal 0 compiles twice
        for face in range(faces):
            if scratch[SEEN, face] != unused:
                _mark_piece(face, own, adjacency, scratch, unused)
                pieces[genome] += 1
        # Regions are numbered by their lowest faces, so that equal groupings look equal.
        numbered = 0
        for face in range(faces):
            if scratch[NUMBER, own[face]] < 0:
                scratch[NUMBER, own[face]] = numbered
                numbered += 1
            own[face] = scratch[NUMBER, own[face]]
            totals[genome, own[face]] += counts[face]
