"""Puts wedges in order around the wheel, colours them, and fits them to its pegs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from typing import Literal

from fab.core.wording import pgettext
from fab.probability.wheel.sectors import Effect, Wedge

# Light enough for an engraved label to read on them.
PAINTS = ("#f2b84b", "#7cc4ee", "#5cc3a5", "#f4ec7b", "#dda1c3", "#ec9560", "#b3b7ee")
# For the sectors that fab adds, which should not draw the eye.
PLAIN_PAINT = "#eeece6"

Order = Literal["spread", "fixed", "opposite"]


def arrange(
    wedges: Sequence[Wedge], order: Order = "spread", pegs: int | None = None
) -> tuple[Wedge, ...]:
    """Return the wedges in their places, clockwise from the top.

    With `pegs`, every boundary falls on one of that many even pegs, and the gaps to spare become
    free spins. There must be at least `gaps_needed`, and an even number for `opposite`.
    """
    repeats = 2 if order == "opposite" else 1
    ring = _one_half(wedges) if order == "opposite" else list(wedges)
    if order != "fixed":
        counts = Counter(wedge.label for wedge in ring)
        waiting = {label: iter([w for w in ring if w.label == label]) for label in counts}
        ring = [next(waiting[label]) for label in _spread(counts)]
    colours = _colours(wedges, [wedge.label for wedge in ring])
    ring = [replace(wedge, colour=wedge.colour or colours[wedge.label]) for wedge in ring]
    if pegs:
        ring = _with_free_spins(ring, pegs // repeats, Fraction(1, pegs))
    ring *= repeats
    starts = accumulate((wedge.share for wedge in ring), initial=Fraction(0))
    return tuple(replace(wedge, start=start) for wedge, start in zip(ring, starts, strict=False))


def gaps_needed(wedges: Sequence[Wedge]) -> int:
    """Return the fewest even pegs that have one on every boundary."""
    return lcm(*(wedge.share.denominator for wedge in wedges))


def filler_wedge(label: str, effect: Effect, taken: Sequence[str]) -> Wedge:
    """Return a wedge for fab to add, under a label that is not `taken`. It has no width yet."""
    while label in taken:
        label += "!"
    return Wedge(label, effect, PLAIN_PAINT, Fraction(0), Fraction(0))


def _one_half(wedges: Sequence[Wedge]) -> list[Wedge]:
    """Return one of each pair of like wedges, and half of any that has no partner."""
    half = []
    for wedge, count in Counter(wedges).items():
        half += [wedge] * (count // 2) + [replace(wedge, share=wedge.share / 2)] * (count % 2)
    return half


def _with_free_spins(ring: list[Wedge], gaps: int, gap: Fraction) -> list[Wedge]:
    """Fit the wedges to whole gaps in proportion, and fill the rest with free spins.

    Args:
        gaps: How many gaps between pegs the ring covers.
        gap: The width of one, in turns.
    """
    whole = sum(wedge.share for wedge in ring)
    needed = lcm(*((wedge.share / whole).denominator for wedge in ring))
    spare = gaps % needed
    widths = [wedge.share / whole * (gaps - spare) for wedge in ring]
    # A spare gap goes after the wedge whose end is nearest to its evenly spaced place.
    ends = accumulate(widths, initial=Fraction(0))
    middles = [(start + end) / 2 for start, end in pairwise(ends)]
    places = (Fraction((gaps - spare) * (index + 1), spare) for index in range(spare))
    after = Counter((bisect_left(middles, place) - 1) % len(ring) for place in places)
    taken = [wedge.label for wedge in ring]
    added = filler_wedge(pgettext("on a sector", "Free spin"), "free-spin", taken)
    free = next((wedge for wedge in ring if wedge.effect == "free-spin"), added)
    fitted = []
    for index, (wedge, width) in enumerate(zip(ring, widths, strict=True)):
        fitted.append(replace(wedge, share=width * gap))
        if after[index]:
            fitted.append(replace(free, share=after[index] * gap))
    return fitted


def _spread(counts: Counter[str]) -> list[str]:
    """Order the labels: each comes when most overdue, unless that forces like neighbours."""
    total = counts.total()
    ((commonest, most),) = counts.most_common(1)
    if 2 * most > total:
        # Some must touch. The fewest do when no two of the other sectors are side by side.
        rest = total - most
        others = iter(_spread(counts - Counter({commonest: most})) if rest else ())
        return [
            next(others) if (slot + 1) * rest // total > slot * rest // total else commonest
            for slot in range(total)
        ]
    left = counts.copy()
    ring: list[str] = []
    for slot in range(1, total + 1):
        due = sorted(+left, key=lambda x: (counts[x] - left[x]) * total - slot * counts[x])
        ring.append(next(label for label in due if _may_follow(label, ring, left)))
        left[ring[-1]] -= 1
    return ring


def _may_follow(label: str, ring: list[str], left: Counter[str]) -> bool:
    """Return whether the ring can still close without like neighbours once `label` is added."""
    if ring and label == ring[-1]:
        return False
    ends = [label, ring[0] if ring else label]
    gap = left.total() - 1
    return all(
        count - (other == label) <= (gap - ends.count(other) + 1) // 2
        for other, count in left.items()
    )


def _colours(listed: Sequence[Wedge], ring: list[str]) -> dict[str, str]:
    """Give each label the least used colour that none of its neighbours has (greedy colouring)."""
    colours = {wedge.label: wedge.colour for wedge in reversed(listed) if wedge.colour}
    touching = list(zip(ring, ring[1:] + ring[:1], strict=True))
    for label in dict.fromkeys(wedge.label for wedge in listed):
        near = {colours.get(other) for pair in touching if label in pair for other in pair}
        used = Counter(colours.values())
        colours.setdefault(label, min(PAINTS, key=lambda paint: (paint in near, used[paint])))
    return colours
