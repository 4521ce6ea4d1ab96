"""Fits a wheel to a homework sheet, and varies it for the other versions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, pairwise
from random import Random
from string import ascii_uppercase

from fab.core.wording import _
from fab.probability.wheel.sectors import Effect, Wedge, shares
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.lesson.spinner import MOST_SPINS, Result, Spinner, text_width
from fab.render.colours import PALETTE

MOST_RESULTS = 6
# Up to this many parts are drawn as sectors to count. Past the second figure they are rounded.
MOST_SECTORS, MOST_PARTS = 40, 360

_ROUNDED_PARTS = 100
_WIDEST_NAME = 16
# The other versions' spinners have these numbers of sectors, the easiest to work with first.
_SECTOR_COUNTS = (10, 12, 20, 8, 15, 16, 25, 24)
_DRAWS_OF_EACH = 100


def fit_spinner(game: GameReport) -> Spinner:
    """Return the wheel with as many of its own results, and then of its turns, as fit a sheet."""
    wedges = [wedge for wedge in game.spec.wedges if wedge.effect != "free-spin"]
    by_label = shares(wedges)
    labels = [label for label in game.colours if label in by_label]
    is_game = not game.picker and game.odds.win > 0 and len(labels) > 1
    if len(labels) == 1:
        numbered = enumerate(game.spec.wedges, 1)
        wedges = [replace(w, label=_("sector {number}", number=n)) for n, w in numbered]
        labels = [wedge.label for wedge in wedges]
    if not is_game:
        wedges = [replace(wedge, effect="prize", twice=False) for wedge in wedges]
    turns, ends = game.odds.turns if is_game else 1, game.odds.prize_ends_game

    def candidates() -> Iterator[Spinner]:
        merged = [replace(wedge, twice=False) for wedge in wedges]
        choices = [(merged, _group_labels(wedges, labels, ends or turns == 1))]
        if len(labels) <= MOST_RESULTS:
            choices.insert(0, (wedges, [(label,) for label in labels]))
        for kept, groups in choices:
            results, sectors, is_rounded = _divide_into_parts(kept, groups, game.spec.picks_names)
            fewest = 1 if any(result.twice for result in results) else min(turns, 2)
            for fewer in range(min(turns, MOST_SPINS), fewest - 1, -1):
                yield Spinner(results, sectors, fewer, ends, is_game, is_rounded)

    return next(spinner for spinner in candidates() if spinner.fits_a_tree)


def vary_spinner(spinner: Spinner, seed: int) -> Iterator[Spinner]:
    """Yield the spinner, and then others with the same results and rules but different chances."""
    yield spinner
    random, seen = Random(seed), {tuple(map(spinner.chance, spinner.results))}
    for draw in count():
        total = _SECTOR_COUNTS[draw // _DRAWS_OF_EACH % len(_SECTOR_COUNTS)]
        cuts = sorted(random.sample(range(1, total), len(spinner.results) - 1))
        parts = [end - start for start, end in pairwise([0, *cuts, total])]
        if (chances := tuple(Fraction(each, total) for each in parts)) not in seen:
            seen.add(chances)
            results = [replace(r, parts=n) for r, n in zip(spinner.results, parts, strict=True)]
            yield replace(spinner, results=tuple(results), sectors=_spread_sectors(results))


def _group_labels(
    wedges: Sequence[Wedge], labels: Sequence[str], one_prize_at_most: bool
) -> list[tuple[str, ...]]:
    """Put the prizes in two or three groups of unequal size, and the rest by what they do."""
    effects = {wedge.label: wedge.effect for wedge in wedges}

    def having(*wanted: Effect) -> tuple[str, ...]:
        return tuple(label for label in labels if effects[label] in wanted)

    prizes = having("prize")
    cuts = {0, len(prizes) // 2, len(prizes)}
    if one_prize_at_most:
        cuts.add(len(prizes) - max(1, len(prizes) // 6))
    groups = [prizes[start:end] for start, end in pairwise(sorted(cuts))]
    return [*groups, *filter(None, [having("nothing", "spin-again"), having("lose-turn")])]


def _divide_into_parts(
    wedges: Sequence[Wedge], groups: Sequence[tuple[str, ...]], hide_labels: bool
) -> tuple[tuple[Result, ...], tuple[str, ...], bool]:
    """Return a result for each group of labels, the sectors, and whether they are rounded."""
    whole, by_label = sum(wedge.share for wedge in wedges), shares(wedges)
    chances = [Fraction(sum(by_label[x] for x in group), whole) for group in groups]
    in_order = math.lcm(*((wedge.share / whole).denominator for wedge in wedges))
    total = in_order if in_order <= MOST_PARTS else math.lcm(*(c.denominator for c in chances))
    is_rounded = total > MOST_PARTS
    lettered = hide_labels or any(len(g) > 1 or text_width(g[0]) > _WIDEST_NAME for g in groups)
    total = _ROUNDED_PARTS if is_rounded else total
    sizes = [max(1, round(chance * total)) for chance in chances]
    sizes[sizes.index(max(sizes))] += total - sum(sizes)
    results = []
    for index, (group, parts) in enumerate(zip(groups, sizes, strict=True)):
        first = next(wedge for wedge in wedges if wedge.label == group[0])
        name = ascii_uppercase[index] if lettered else first.label
        colour = PALETTE[index] if len(group) > 1 else first.colour
        results.append(Result(name, group, parts, first.effect, first.twice, colour))
    if total > MOST_SECTORS:
        return tuple(results), (), is_rounded
    if total != in_order:
        return tuple(results), _spread_sectors(results), False
    names = {label: result.name for result in results for label in result.labels}
    sectors = (names[w.label] for w in wedges for _part in range(int(total * w.share / whole)))
    return tuple(results), tuple(sectors), False


def _spread_sectors(results: Sequence[Result]) -> tuple[str, ...]:
    """Return the names of the sectors, with each result's spread evenly around."""
    places = [(Fraction(n, r.parts), r.name) for r in results for n in range(r.parts)]
    return tuple(name for _place, name in sorted(places, key=lambda place: place[0]))
