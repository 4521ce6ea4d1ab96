"""Formats chances, names and limits for the reports and the lesson."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from fab.core.formats import join_list
from fab.core.wording import _, pgettext
from fab.probability.dice.fixed_sum import FixedSumDice
from fab.render.page import percent

# Sums of many dice give larger denominators than this.
LARGEST_SHOWN = 10**9


def fraction(chance: Fraction) -> str:
    """Return `5/9`, or a percentage if the fraction is too long to read."""
    return percent(chance, 2) if chance.denominator > LARGEST_SHOWN else str(chance)


def with_percent(chance: Fraction) -> str:
    """Return `5/9 (55.6%)`, or the percentage alone if the fraction is too long to read."""
    if chance.denominator > LARGEST_SHOWN:
        return percent(chance, 2)
    return f"{chance} ({percent(chance)})"


def shorten(name: str, longest: int) -> str:
    """Cut the middle out of a long name, since similar names often differ at the end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[1 - half :]}"


def face_range(dice: FixedSumDice) -> str:
    """Return a sentence that gives the range of the faces, or nothing for the usual range."""
    if dice.high is not None:
        return _("Faces run from {low} to {high}.", low=dice.low, high=dice.high)
    return "" if dice.low == 1 else _("Faces start at {low}.", low=dice.low)


def score_headings() -> list[str]:
    return [
        pgettext("count of rolls", "Wins"),
        pgettext("count of rolls", "Ties"),
        pgettext("count of rolls", "Losses"),
    ]


def join_dice(labels: Iterable[str], word: str) -> str:
    """Put `and` or `or` between every two dice, since faces have commas of their own."""
    return reduce(lambda before, label: join_list((before, label), word), labels)


def sentences(*parts: str) -> str:
    """Join whole sentences into a paragraph, and skip the empty ones."""
    return " ".join(filter(None, parts))
