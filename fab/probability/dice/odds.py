"""Reads the `odds` key, such as `2d6` or `1,1,2,4`: how likely each side of a die should be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from fab.core.errors import InvalidValueError
from fab.inputs.config.fields import ValueType, exact
from fab.probability.dice import messages
from fab.probability.dice.die import outcome_counts
from fab.probability.dice.notation import MOST_TOTALS, is_notation, read_notation

MOST_WEIGHTS = MOST_TOTALS
LEAST_WEIGHT, GREATEST_WEIGHT = 0.000001, 1_000_000

_WEIGHT = exact(LEAST_WEIGHT, GREATEST_WEIGHT)


@dataclass(frozen=True)
class DieOdds:
    """The chance of each of two or more sides.

    Attributes:
        text: What `read_odds` reads back as these odds.
        chances: They are exact, above 0, and add up to 1.
        labels: What the sides show by default: the totals of the dice, or 1, 2, 3 and so on.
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
    """Parse dice notation, or weights with commas, colons or semicolons between them."""
    if is_notation(text):
        return _from_notation(text)
    if ";" in text:
        return _from_weights(text.removesuffix(";").split(";"))
    if re.search(r"\d,\d", text) and ", " in text:
        raise InvalidValueError(messages.AMBIGUOUS_COMMAS(text=text))
    return _from_weights(re.split("[,:]", text.removesuffix(",")))


def chances_by_label(labels: Sequence[str], odds: DieOdds | None = None) -> dict[str, Fraction]:
    """Return each label's chance, in order of first appearance. Repeated labels add up.

    Args:
        labels: One for each side. With none, those of `odds` are used.
        odds: Without them, the sides are equally likely.

    Raises:
        InvalidValueError: The labels do not fit the odds, or leave fewer than two results.
    """
    if odds:
        labels, chances = labels or odds.labels, odds.chances
        if len(labels) != odds.sides:
            raise InvalidValueError(
                messages.WRONG_LABEL_COUNT(odds=odds.text, sides=odds.sides, count=len(labels))
            )
    else:
        chances = tuple(Fraction(1, len(labels)) for _ in labels)
    results = dict.fromkeys(labels, Fraction())
    for label, chance in zip(labels, chances, strict=True):
        results[label] += chance
    if len(results) < 2:
        raise InvalidValueError(messages.TOO_FEW_LABELS())
    return results


def _from_notation(text: str) -> DieOdds:
    counts = outcome_counts(read_notation(text))
    if len(counts) < 2:
        raise InvalidValueError(messages.ONE_TOTAL(text=text))
    rolls = sum(counts.values())
    return DieOdds(
        text, tuple(Fraction(n, rolls) for n in counts.values()), tuple(map(str, counts))
    )


def _from_list(items: list[str]) -> DieOdds:
    return read_odds(items[0]) if len(items) == 1 else _from_weights(items)


def _from_weights(items: list[str]) -> DieOdds:
    """Give each percentage its share, and divide what is left among the plain weights."""
    if len(items) < 2:
        raise InvalidValueError(messages.NOT_ODDS(text="".join(items)))
    if len(items) > MOST_WEIGHTS:
        raise InvalidValueError(messages.TOO_MANY_WEIGHTS(most=MOST_WEIGHTS, count=len(items)))
    items = [item.strip() for item in items]
    weights = [(_read_weight(n, item), item.endswith("%")) for n, item in enumerate(items, 1)]
    percentages = sum(weight for weight, is_share in weights if is_share)
    plain = sum(weight for weight, is_share in weights if not is_share)
    if plain and percentages >= 1:
        raise InvalidValueError(messages.NOTHING_LEFT(total=100 * percentages))
    if not plain and percentages != 1:
        raise InvalidValueError(messages.NOT_100_PERCENT(total=100 * percentages))
    return DieOdds(
        ", ".join(
            f"{_WEIGHT.write(100 * w)}%" if pc else str(_WEIGHT.write(w)) for w, pc in weights
        ),
        tuple(w if is_share else w * (1 - percentages) / plain for w, is_share in weights),
        tuple(str(side + 1) for side in range(len(weights))),
    )


def _read_weight(position: int, text: str) -> Fraction:
    if text == "0":
        raise InvalidValueError(messages.ZERO_WEIGHT(position=position))
    try:
        weight: Fraction = _WEIGHT.read(text)
    except InvalidValueError as error:
        # Its remedies would replace the whole list, so they are passed on as plain values.
        if readings := [remedy.value for remedy in error.problem.remedies]:
            problem = messages.AMBIGUOUS_WEIGHT(position=position, text=text, readings=readings)
        else:
            problem = messages.BAD_WEIGHT(position=position, **error.problem.arguments)
        raise InvalidValueError(problem) from None
    return weight


# Use as `Annotated[DieOdds | None, odds_value]`.
odds_value = ValueType(
    read_odds,
    {"type": ["string", "array"], "x-kind": "text", "maxItems": MOST_WEIGHTS},
    read_list=_from_list,
)
