"""How likely each side of a die is meant to be: the value of an `odds` key, such as `2d6`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from fab.core.numerals import shown
from fab.core.wording import quoted
from fab.inputs.config.fields import Typed, exact
from fab.probability.dice.notation import MOST_TOTALS, is_notation, read_notation
from fab.probability.dice.totals import DiceSum

MOST_WEIGHTS = MOST_TOTALS
LEAST_WEIGHT, GREATEST_WEIGHT = 0.000001, 1_000_000

_WEIGHT = exact(LEAST_WEIGHT, GREATEST_WEIGHT)
_EXAMPLES = "dice like 2d6, or a weight for each side like 1,1,2,4"


@dataclass(frozen=True)
class DieOdds:
    """Two or more sides, each with its chance.

    text: what reads back as these odds.
    chances: exact, above 0, and 1 in all.
    labels: what the sides show unless the user says: the totals of dice, rising, or 1, 2, 3.
    """

    text: str
    chances: tuple[Fraction, ...]
    labels: tuple[str, ...]

    @property
    def sides(self) -> int:
        return len(self.chances)

    def __str__(self) -> str:
        return self.text


def read_odds(text: str) -> DieOdds:
    """From dice notation, or weights with commas, colons or semicolons. Raises ValueError."""
    if is_notation(text):
        return _of_dice(text)
    if ";" in text:
        return _of_weights(text.removesuffix(";").split(";"))
    if re.search(r"\d,\d", text) and ", " in text:
        raise ValueError(
            f"in {quoted(text)}, some commas could be decimal marks: write decimals with a point, "
            "like 1.5, 2.5, or a space after every comma"
        )
    return _of_weights(re.split("[,:]", text.removesuffix(",")))


def chances_by_label(labels: Sequence[str], odds: DieOdds | None = None) -> dict[str, Fraction]:
    """Each result's chance, in order of first appearance. Sides with one label are one result.

    Args:
        labels: One for each side. With none, those of `odds` are used.
        odds: Without them, the sides are equally likely.

    Raises:
        ValueError: The labels do not fit the odds, or leave fewer than two results.
    """
    if odds:
        labels, chances = labels or odds.labels, odds.chances
        if len(labels) != odds.sides:
            raise ValueError(
                f"{quoted(odds)} gives {odds.sides} chances, so write {odds.sides} labels, not "
                f"{len(labels)}"
            )
    else:
        chances = tuple(Fraction(1, len(labels)) for _ in labels)
    results = dict.fromkeys(labels, Fraction())
    for label, chance in zip(labels, chances, strict=True):
        results[label] += chance
    if len(results) < 2:
        raise ValueError("write at least two different labels, with commas between them")
    return results


def _of_dice(text: str) -> DieOdds:
    dice = read_notation(text)
    ways = dice.ways if isinstance(dice, DiceSum) else Counter(dice)
    if len(ways) < 2:
        raise ValueError(f"{quoted(text)} always gives the same total: write {_EXAMPLES}")
    rolls = sum(ways.values())
    return DieOdds(text, tuple(Fraction(n, rolls) for n in ways.values()), tuple(map(str, ways)))


def _of_list(items: list[str]) -> DieOdds:
    return read_odds(items[0]) if len(items) == 1 else _of_weights(items)


def _of_weights(items: list[str]) -> DieOdds:
    """As on a wheel, a percentage is that share, and plain weights divide what is left."""
    if len(items) < 2:
        raise ValueError(f"write {_EXAMPLES}, not {quoted(''.join(items))}")
    if len(items) > MOST_WEIGHTS:
        raise ValueError(f"write up to {MOST_WEIGHTS:,} weights, not {len(items):,}")
    items = [item.strip() for item in items]
    weights = [(_weight(n, item), item.endswith("%")) for n, item in enumerate(items, 1)]
    promised = sum(weight for weight, is_share in weights if is_share)
    plain = sum(weight for weight, is_share in weights if not is_share)
    total = f"the percentages add up to {shown(100 * promised)}%"
    if plain and promised >= 1:
        raise ValueError(f"{total}, which leaves nothing for the other sides: lower them")
    if not plain and promised != 1:
        raise ValueError(
            f"{total}: make that 100%, or leave out the % signs to use them as weights"
        )
    return DieOdds(
        ", ".join(
            f"{_WEIGHT.write(100 * w)}%" if pc else str(_WEIGHT.write(w)) for w, pc in weights
        ),
        tuple(w if is_share else w * (1 - promised) / plain for w, is_share in weights),
        tuple(str(side + 1) for side in range(len(weights))),
    )


def _weight(position: int, text: str) -> Fraction:
    if text == "0":
        raise ValueError(
            f"weight {position} is 0: leave out a side that never comes up, and write decimals "
            "with a point, like 0.5"
        )
    try:
        weight: Fraction = _WEIGHT.read(text)
    except ValueError as error:
        raise ValueError(f"for weight {position}, {error}") from None
    return weight


# Use as `Annotated[DieOdds | None, odds_value]`.
odds_value = Typed(
    read_odds,
    {"type": ["string", "array"], "x-kind": "text", "maxItems": MOST_WEIGHTS},
    read_list=_of_list,
)
