"""Finds the best cycle when faces may be any numbers. That is also a bound under any constraints.

Only the order of the faces matters, so they are dealt out from the lowest number up. A face that
is dealt loses to every face that the next die has yet to be dealt. Once one die has all its faces,
the rest can be dealt at no loss. The search is a branch and bound (Land and Doig 1960) that
remembers the states that failed, and skips any state that one of them dominates.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from operator import le

from fab.probability.dice.search.constraints import Constraints, DiceCycle, weakest_link

MOST_STEPS = 500_000

# How many faces of each die get one number.
Deal = tuple[int, ...]


class _OutOfStepsError(Exception):
    pass


def best_ordering(constraints: Constraints) -> tuple[DiceCycle, bool]:
    """Return the best cycle found, ignoring range and sum, and whether it is proved the best."""
    cycle, search = _greedy_cycle(constraints), _OrderSearch(constraints)
    try:
        while better := search.find_above(weakest_link(cycle)):
            cycle = better
    except _OutOfStepsError:
        return cycle, False
    return cycle, True


def _deal_to_one(constraints: Constraints, die: int, faces: int) -> Deal:
    """Return the deal that gives `faces` faces to one die and none to the others."""
    return tuple(faces * (other == die) for other in range(constraints.dice))


def _greedy_cycle(constraints: Constraints) -> DiceCycle:
    """Return a first cycle like Efron's dice, with as few losses as greedy dealing allows."""
    tries = (
        (losses, first)
        for losses in count(1)
        for first in range(losses // constraints.faces, 0, -1)
    )
    return next(filter(None, (_deal_greedily(constraints, *each) for each in tries)))


def _deal_greedily(constraints: Constraints, losses: int, first: int) -> DiceCycle | None:
    """Deal `first` faces to the last die, then to each die before it all that it can afford."""
    left, budget = [constraints.faces] * constraints.dice, [losses] * constraints.dice
    deals: list[Deal] = []
    die, faces = constraints.dice - 1, first
    while faces:
        deals.append(_deal_to_one(constraints, die, faces))
        left[die] -= faces
        budget[die] -= faces * left[(die + 1) % constraints.dice]
        if not left[die]:
            return _dice_from_deals(constraints, deals)
        die, waiting = (die - 1) % constraints.dice, left[die]
        faces = min(left[die], budget[die] // waiting)
    return None


def _dice_from_deals(constraints: Constraints, deals: Sequence[Deal]) -> DiceCycle:
    """Number the faces in the order of the deals, which must complete at least one die."""
    left = [constraints.faces - sum(column) for column in zip(*deals, strict=True)]
    after = ((left.index(0) - step) % constraints.dice for step in range(1, constraints.dice))
    dice: list[list[int]] = [[] for _ in left]
    number, before = constraints.low - 1, None
    for deal in filter(
        any, [*deals, *(_deal_to_one(constraints, die, left[die]) for die in after)]
    ):
        takers = [die for die, faces in enumerate(deal) if faces]
        number += len(takers) > 1 or takers != before
        before = takers
        for die in takers:
            dice[die] += [number] * deal[die]
    return tuple(map(tuple, dice))


class _OrderSearch:
    """Searches every order of the faces for a cycle whose links all exceed a threshold.

    A link exceeds p/q while q x losses + (q - p) x ties stays under (q - p) x rolls. That sum is
    the link's budget.
    """

    def __init__(self, constraints: Constraints) -> None:
        self.constraints = constraints
        self.steps = 0

    def find_above(self, threshold: Fraction) -> DiceCycle | None:
        self.loss, self.tie = threshold.denominator, threshold.denominator - threshold.numerator
        # For each count of faces left to deal, the budgets that were not enough.
        self.seen: dict[Deal, list[Deal]] = {}
        size, faces = self.constraints.dice, self.constraints.faces
        deals = self.extend((faces,) * size, (self.tie * faces**2 - 1,) * size)
        return None if deals is None else _dice_from_deals(self.constraints, deals)

    def extend(self, left: Deal, budget: Deal) -> list[Deal] | None:
        """Return deals that complete a die, given each die's faces left and each link's budget."""
        if 0 in left:
            return []
        # The cycle looks the same from every die.
        turn = min(range(len(left)), key=lambda i: left[i:] + left[:i])
        failed = self.seen.setdefault(left[turn:] + left[:turn], [])
        turned = budget[turn:] + budget[:turn]
        self.steps += 1 + len(failed) // 4
        if self.steps > MOST_STEPS:
            raise _OutOfStepsError
        if any(all(map(le, turned, other)) for other in failed):
            return None
        for deal, spent in self.affordable_deals(left, budget):
            rest = self.extend(_subtract(left, deal), _subtract(budget, spent))
            if rest is not None:
                return [deal, *rest]
        failed[:] = [turned, *(other for other in failed if not all(map(le, other, turned)))]
        return None

    def affordable_deals(self, left: Deal, budget: Deal) -> Iterator[tuple[Deal, Deal]]:
        """Yield each deal that fits the budget, with its cost to each link.

        A number that only some dice share can be split so that each beats the next, which is no
        worse. So a number goes to one die or to all.
        """
        for die in range(len(left)):
            cost = self.loss * left[(die + 1) % len(left)]
            if cost <= budget[die]:
                yield (
                    _deal_to_one(self.constraints, die, 1),
                    _deal_to_one(self.constraints, die, cost),
                )
        if self.constraints.ties:
            for first in range(1, left[0] + 1):
                yield from self.shared_deals((first,), (), left, budget)

    def shared_deals(
        self, deal: Deal, spent: Deal, left: Deal, budget: Deal
    ) -> Iterator[tuple[Deal, Deal]]:
        """Yield the affordable deals of one number to all the dice that start with `deal`."""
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
                yield from self.shared_deals((*deal, faces), (*spent, cost), left, budget)


def _subtract(first: Deal, second: Deal) -> Deal:
    return tuple(a - b for a, b in zip(first, second, strict=True))
