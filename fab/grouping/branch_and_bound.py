"""The exact search's compiled loop: depth-first branch and bound (Land and Doig 1960).

It grows every connected region around one face, closes it where its count suits the bound, and goes
on from the smallest piece that is left. A branch ends as soon as the leftover pieces cannot hold
the remaining regions.

A set of faces, or of sides, is the bits of one integer. The search keeps its own stack, so it can
stop after any step, hand a grouping or a Ctrl-C to Python, and go on under a tighter bound.

Regions grow by the first column of counts. Each one that closes must suit the other columns too.
"""

import numpy as np

from fab.core.jit import helper
from fab.core.machine_code import compile_standalone
from fab.geometry.arrays import Ints

MOST_FACES = 63

# The tables have an entry for each bit: the faces TOUCHING a face; a side's WIDTH, and the sides
# ALIKE in width; a face's ROLLS, times the unit of the widths, with a further row for each further
# column of counts. The narrower sides have the lower bits.
TOUCHING, WIDTH, ALIKE, ROLLS = range(4)
# Row n of the plan is for the region that is grown while n others are still to come. The FREE faces
# must make the OPEN sides. Some level of the grouping is known to be at most LEAST, and some at
# least MOST. The region is for one SIDE, and then for each of the UNTRIED; it ends up as CHOSEN.
FREE, FREE_COUNT, OPEN, OPEN_WIDTH, LEAST, MOST, UNTRIED, SIDE, CHOSEN = range(9)
# The width of that side, the extremes among the others, and whether the side is a RARE one.
OWN_WIDTH, NARROWEST, WIDEST, RARE, PLAN_SIZE = range(9, 14)
# After those, a row has the free count, the least and the most of each further column of counts.
_PER_COLUMN = 3
# A frame of the stack is a REGION so far, with its row of the plan. It may take its CANDIDATES
# next, and never the BANNED, which an earlier branch took.
OTHERS, REGION, COUNT, CANDIDATES, BANNED, FRAME_SIZE = range(6)
DEPTH, STEPS = range(2)

# Few regions suit a side whose share is under so many faces. Such sides go first, and are tried
# from every face; after them, a region starts from one face and is tried for every side.
_RARE_FACES = 1.5

_DE_BRUIJN = 0x03F79D71B4CB0A89


@helper
def slot(bit: int) -> int:
    """Return a bit's column in the lookup tables, by a de Bruijn hash (Leiserson et al. 1998)."""
    return (bit * _DE_BRUIJN >> 58) & 63


@helper
def _flood_fill(start: int, free: int, tables: Ints) -> tuple[int, int, int]:
    """Return the free faces that `start` can reach, their count of rolls, and how many they are."""
    piece = waiting = start
    count = size = 0
    while waiting:
        bit = waiting & -waiting
        count += tables[ROLLS, slot(bit)]
        size += 1
        reached = tables[TOUCHING, slot(bit)] & free & ~piece
        piece |= reached
        waiting = (waiting ^ bit) | reached
    return piece, count, size


@helper
def _most_constrained_face(piece: int, tables: Ints) -> int:
    """Return the face with the fewest free neighbours, and of those the heaviest."""
    best, fewest, heaviest = 0, MOST_FACES, -1
    waiting = piece
    while waiting:
        bit = waiting & -waiting
        waiting ^= bit
        around, ways = tables[TOUCHING, slot(bit)] & piece, 0
        while around:
            around &= around - 1
            ways += 1
        if ways < fewest or (ways == fewest and tables[ROLLS, slot(bit)] > heaviest):
            best, fewest, heaviest = bit, ways, tables[ROLLS, slot(bit)]
    return best


@helper
def _try_next_side(others: int, plan: Ints, tables: Ints) -> None:
    """Aim the region at the narrowest side that is untried. Sides of one width are tried once."""
    side = plan[others, UNTRIED] & -plan[others, UNTRIED]
    plan[others, UNTRIED] &= ~tables[ALIKE, slot(side)]
    plan[others, SIDE], plan[others, OWN_WIDTH] = side, tables[WIDTH, slot(side)]
    rest = plan[others, OPEN] ^ side
    plan[others, NARROWEST] = tables[WIDTH, slot(rest & -rest)]
    while rest & (rest - 1):
        rest &= rest - 1
    plan[others, WIDEST] = tables[WIDTH, slot(rest)]


@helper
def _suits_other_columns(region: int, others: int, bound: int, plan: Ints, tables: Ints) -> bool:
    """Return whether closing the region keeps them in bounds, and fill in the plan's next row."""
    width = plan[others, OWN_WIDTH]
    rest_width = plan[others, OPEN_WIDTH] - width
    for row in range(ROLLS + 1, len(tables)):
        count, waiting = 0, region
        while waiting:
            count += tables[row, slot(waiting & -waiting)]
            waiting &= waiting - 1
        at = PLAN_SIZE + _PER_COLUMN * (row - ROLLS - 1)
        rest = plan[others, at] - count
        least = min(plan[others, at + 1], count // width, rest // rest_width)
        most = max(plan[others, at + 2], -(-count // width), -(-rest // rest_width))
        if most - least > bound:
            return False
        plan[others - 1, at], plan[others - 1, at + 1], plan[others - 1, at + 2] = rest, least, most
    return True


@compile_standalone
def depth_first_search(
    tables: Ints, plan: Ints, stack: Ints, position: Ints, bound: int, pause: int
) -> bool:
    """Search on, and return whether `plan` holds a grouping whose spread is within `bound`.

    Args:
        tables: The lookup tables, with a column for each `slot`.
        plan, stack: From `initial_state`. They are updated in place.
        position: The DEPTH in the stack, which is -1 at the end, and the STEPS so far.
        bound: The greatest spread to accept, in rolls.
        pause: The step at which to return, with or without a grouping.
    """
    depth, steps, found = position[DEPTH], position[STEPS], False
    while depth >= 0 and steps < pause and not found:
        steps += 1
        others, candidates = stack[depth, OTHERS], stack[depth, CANDIDATES]
        least, most, banned = plan[others, LEAST], plan[others, MOST], stack[depth, BANNED]
        grown = stack[depth, REGION]
        if not grown and plan[others, UNTRIED]:
            _try_next_side(others, plan, tables)
            if not candidates:  # start again from the same face
                candidates, banned = banned, 0
        if candidates == 0 or most - least > bound:
            depth -= 1
            continue
        bit = candidates & -candidates
        stack[depth, CANDIDATES] = candidates ^ bit
        stack[depth, BANNED] = banned | bit
        count, width = stack[depth, COUNT] + tables[ROLLS, slot(bit)], plan[others, OWN_WIDTH]
        rest_count, rest_width = plan[others, FREE_COUNT] - count, plan[others, OPEN_WIDTH] - width
        low, high = most - bound, least + bound
        if count > high * width:
            continue
        level = -(-count // width)
        if rest_count < rest_width * max(low, level - bound):
            continue
        region = grown | bit
        rest = plan[others, FREE] & ~region
        narrowest, widest = plan[others, NARROWEST], plan[others, WIDEST]

        # A banned face goes to another region, so its piece must be able to hold one.
        waiting, room = banned, others
        while waiting and room >= 0:
            piece, held, size = _flood_fill(waiting & -waiting, rest, tables)
            waiting &= ~piece
            room = room - 1 if held >= low * narrowest else -1
        if room < 0:
            continue
        depth += 1
        stack[depth, OTHERS], stack[depth, REGION], stack[depth, COUNT] = others, region, count
        beside = tables[TOUCHING, slot(bit)] | (candidates if grown else 0)
        stack[depth, CANDIDATES] = beside & rest & ~banned
        stack[depth, BANNED] = banned

        # The region may end here if the pieces that it leaves can hold the other regions.
        if count < low * width:
            continue
        least = min(least, count // width, rest_count // rest_width)
        most = max(most, level, -(-rest_count // rest_width))
        waiting, needed, possible, smallest, smallest_size = rest, 0, 0, 0, MOST_FACES
        while waiting and most - least <= bound:
            piece, held, size = _flood_fill(waiting & -waiting, rest, tables)
            waiting &= ~piece
            fewest = max(1, -(-held // max(1, (least + bound) * widest)))
            utmost = min(size, held // ((most - bound) * narrowest)) if most > bound else size
            needed += fewest if fewest <= utmost else others + 1
            possible += utmost
            least = min(least, held // (fewest * narrowest))
            most = max(most, -(-held // (max(1, utmost) * widest)))
            if size < smallest_size:
                smallest, smallest_size = piece, size
        if most - least > bound or not needed <= others <= possible:
            continue
        if not _suits_other_columns(region, others, bound, plan, tables):
            continue
        plan[others, CHOSEN], sides = region, plan[others, OPEN] ^ plan[others, SIDE]
        others -= 1
        plan[others, LEAST], plan[others, MOST] = least, most
        if others == 0:
            plan[0, CHOSEN], plan[0, SIDE], found = rest, sides, True
            continue
        plan[others, FREE], plan[others, FREE_COUNT] = rest, rest_count
        plan[others, OPEN], plan[others, OPEN_WIDTH] = sides, rest_width
        if plan[others, RARE]:
            # Sides of one width come in the order of their lowest faces, or they would come twice.
            banned = rest & (region & -region) - 1 if narrowest == width else 0
            plan[others, UNTRIED], candidates = sides & -sides, rest & ~banned
            if not candidates:
                continue
        else:
            plan[others, UNTRIED], candidates, banned = (
                sides,
                _most_constrained_face(smallest, tables),
                0,
            )
        depth += 1
        stack[depth, OTHERS], stack[depth, CANDIDATES] = others, candidates
        stack[depth, REGION], stack[depth, COUNT], stack[depth, BANNED] = 0, 0, banned
    position[DEPTH], position[STEPS] = depth, steps
    return found


def initial_state(columns: Ints, widths: Ints) -> tuple[Ints, Ints]:
    """Return the plan and the stack that start a search, with every face free."""
    counts, further = columns[0], columns[1:].sum(axis=1)
    faces, sides = len(counts), len(widths)
    total, width = int(counts.sum()), int(widths.sum())
    every_face, every_side = (1 << faces) - 1, (1 << sides) - 1
    loads = (total, width), (counts.max(), widths.max())
    plan = np.zeros((sides, PLAN_SIZE + _PER_COLUMN * len(further)), np.int64)
    plan[-1, PLAN_SIZE:] = np.column_stack([further, further // width, further // width]).ravel()
    plan[:, RARE] = np.sort((widths * faces < _RARE_FACES * width) & (widths < widths.max()))
    plan[-1, [FREE, FREE_COUNT, OPEN, OPEN_WIDTH]] = every_face, total, every_side, width
    plan[-1, [LEAST, MOST]] = total // width, max(-(-count // room) for count, room in loads)
    stack = np.zeros((faces + sides + 1, FRAME_SIZE), np.int64)
    stack[0, OTHERS] = sides - 1
    if plan[-1, RARE]:
        plan[-1, UNTRIED], stack[0, CANDIDATES] = 1, every_face
    else:
        plan[-1, UNTRIED], stack[0, CANDIDATES] = every_side, 1 << int(counts.argmax())
    return plan, stack
