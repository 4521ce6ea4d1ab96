"""The best ring when faces may be any numbers, which is also a bound under any limits.

Only the order of the faces matters, so they are dealt out from the lowest number up. A face that
is dealt loses to every face that the next die has yet to be dealt. Once one die has all its faces,
the ring is cut open, and the rest are dealt at no loss.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from operator import le

from fab.probability.dice.search.limits import DiceRing, SetLimits, weakest_link

MOST_STEPS = 500_000

# How many faces of each die get one number.
Deal = tuple[int, ...]


class _OutOfStepsError(Exception):
    pass


def best_ordering(limits: SetLimits) -> tuple[DiceRing, bool]:
    """The best ring found, with no regard to range or sum, and whether none is better."""
    ring, search = _staircase(limits), _Search(limits)
    try:
        while better := search.above(weakest_link(ring)):
            ring = better
    except _OutOfStepsError:
        return ring, False
    return ring, True


def _single(limits: SetLimits, die: int, faces: int) -> Deal:
    return tuple(faces * (other == die) for other in range(limits.dice))


def _staircase(limits: SetLimits) -> DiceRing:
    """Dice like Efron's, with as few losses on each link as dealing round the ring allows."""
    tries = (
        (losses, first) for losses in count(1) for first in range(losses // limits.faces, 0, -1)
    )
    return next(filter(None, (_climb(limits, *each) for each in tries)))


def _climb(limits: SetLimits, losses: int, first: int) -> DiceRing | None:
    """Deal `first` faces to the last die, then to each die before it all that it can afford."""
    left, budget = [limits.faces] * limits.dice, [losses] * limits.dice
    deals: list[Deal] = []
    die, faces = limits.dice - 1, first
    while faces:
        deals.append(_single(limits, die, faces))
        left[die] -= faces
        budget[die] -= faces * left[(die + 1) % limits.dice]
        if not left[die]:
            return _dealt(limits, deals)
        die, waiting = (die - 1) % limits.dice, left[die]
        faces = min(left[die], budget[die] // waiting)
    return None


def _dealt(limits: SetLimits, deals: Sequence[Deal]) -> DiceRing:
    """The dice from deals that complete one of them."""
    left = [limits.faces - sum(column) for column in zip(*deals, strict=True)]
    after = ((left.index(0) - step) % limits.dice for step in range(1, limits.dice))
    dice: list[list[int]] = [[] for _ in left]
    number, before = limits.low - 1, None
    for deal in filter(any, [*deals, *(_single(limits, die, left[die]) for die in after)]):
        takers = [die for die, faces in enumerate(deal) if faces]
        number += len(takers) > 1 or takers != before
        before = takers
        for die in takers:
            dice[die] += [number] * deal[die]
    return tuple(map(tuple, dice))


class _Search:
    """Looks through every order for a ring whose links all exceed a floor.

    A link exceeds p/q while q x losses + (q - p) x ties stays under (q - p) x rolls.
    """

    def __init__(self, limits: SetLimits) -> None:
        self.limits = limits
        self.steps = 0

    def above(self, floor: Fraction) -> DiceRing | None:
        self.loss, self.tie = floor.denominator, floor.denominator - floor.numerator
        # For each count of faces left to deal, the budgets that were not enough.
        self.seen: dict[Deal, list[Deal]] = {}
        size, faces = self.limits.dice, self.limits.faces
        deals = self.extend((faces,) * size, (self.tie * faces**2 - 1,) * size)
        return None if deals is None else _dealt(self.limits, deals)

    def extend(self, left: Deal, budget: Deal) -> list[Deal] | None:
        if 0 in left:
            return []
        # The ring looks the same from every die.
        turn = min(range(len(left)), key=lambda i: left[i:] + left[:i])
        failed = self.seen.setdefault(left[turn:] + left[:turn], [])
        turned = budget[turn:] + budget[:turn]
        self.steps += 1 + len(failed) // 4
        if self.steps > MOST_STEPS:
            raise _OutOfStepsError
        if any(all(map(le, turned, other)) for other in failed):
            return None
        for deal, spent in self.deals(left, budget):
            rest = self.extend(_less(left, deal), _less(budget, spent))
            if rest is not None:
                return [deal, *rest]
        failed[:] = [turned, *(other for other in failed if not all(map(le, other, turned)))]
        return None

    def deals(self, left: Deal, budget: Deal) -> Iterator[tuple[Deal, Deal]]:
        """Each affordable deal, with its cost to each link.

        A number that only some dice share can be split so that each beats the next, which is no
        worse. So a number goes to one die or to all.
        """
        for die in range(len(left)):
            cost = self.loss * left[(die + 1) % len(left)]
            if cost <= budget[die]:
                yield _single(self.limits, die, 1), _single(self.limits, die, cost)
        if self.limits.ties:
            for first in range(1, left[0] + 1):
                yield from self.shared((first,), (), left, budget)

    def shared(
        self, deal: Deal, spent: Deal, left: Deal, budget: Deal
    ) -> Iterator[tuple[Deal, Deal]]:
        link, closing = len(spent), len(deal) == len(left)
        waiting = left[(link + 1) % len(left)]
        for faces in deal[:1] if closing else range(waiting, 0, -1):
            self.steps += 1
            cost = deal[-1] * (self.loss * (waiting - faces) + self.tie * faces)
            if cost > budget[link]:
                return
            if closing:
                yield deal, (*spent, cost)
            else:
                yield from self.shared((*deal, faces), (*spent, cost), left, budget)


def _less(first: Deal, second: Deal) -> Deal:
    return tuple(a - b for a, b in zip(first, second, strict=True))
