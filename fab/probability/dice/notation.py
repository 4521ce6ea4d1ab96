"""Reads dice notation as players write it: `2d6`, `d20+3`, `4d6kh3`, `3W6`, `d66`."""

import re

from fab.core.errors import InvalidValueError
from fab.probability.dice import messages
from fab.probability.dice.die import AnyDie, DicePool, DiceSum

MOST_SIDES = 1000
LARGEST_MODIFIER = 999
# These three keep any one sum to about a second's work.
MOST_ROLLED = 100
MOST_TOTALS = 2000
MOST_SIDES_IN_POOL = 500

_NAMED_SIDES = {"%": tuple(range(1, 101)), "f": (-1, 0, 1)}
# Two d6 read as tens and units. With a count, as in 1d66, it is a die of 66 sides.
_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_START = re.compile(r"[-+\d ]*(d ?(\d|%|f(?![a-ce-jl-z]))|w[\d%])|\d+ ?d", re.IGNORECASE | re.ASCII)
_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<modifier>\d{1,9})|(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%|f)"
    r"(?:(?P<rule>[kd][hl]?)(?P<rule_count>\d{0,9}))?)",
    re.ASCII,
)
_LONGEST_NOTATION = 200


def is_notation(text: str) -> bool:
    """Return whether the text starts as notation does, even if there is a mistake further on."""
    return bool(_START.match(text))


def read_notation(text: str) -> AnyDie:
    """Parse dice notation. A single die, such as `d6+1`, comes back as its faces.

    Raises:
        InvalidValueError: The text is not notation, or would take too long to work out.
    """
    if len(text) > _LONGEST_NOTATION:
        raise InvalidValueError(messages.NOTATION_TOO_LONG(most=_LONGEST_NOTATION))
    notation = re.sub(r" ?([+-]) ?", r"\1", text.lower())
    notation = re.sub(r"w(?=[\d%])", "d", notation)  # W is for Würfel
    if re.search("[,; ]", notation):
        raise InvalidValueError(messages.SEVERAL_ROLLS(text=text))
    pools, modifier = [], 0
    for word in re.split("(?<=.)(?=[+-])", notation):
        if not (term := _TERM.fullmatch(word)):
            raise InvalidValueError(messages.BAD_NOTATION(text=word))
        if term["modifier"]:
            modifier += int(word)
        else:
            pool = _read_pool(term)
            pools.append(pool.negate() if term["sign"] == "-" else pool)
    if abs(modifier) > LARGEST_MODIFIER:
        raise InvalidValueError(
            messages.MODIFIER_TOO_LARGE(most=LARGEST_MODIFIER, size=abs(modifier))
        )
    found = DiceSum(notation.replace("df", "dF"), tuple(pools), modifier)
    if found.count == 1:
        return tuple(face + modifier for face in pools[0].faces)
    check_size(found)
    return found


def check_size(dice: DiceSum, *keys: str) -> None:
    """Raise InvalidValueError, naming these config keys, if the sum is too slow to work out."""
    text = dice.notation
    if dice.count > MOST_ROLLED:
        raise InvalidValueError(
            messages.TOO_MANY_ROLLED(text=text, count=dice.count, most=MOST_ROLLED), *keys
        )
    if dice.most_totals > MOST_TOTALS:
        raise InvalidValueError(
            messages.TOO_MANY_TOTALS(text=text, count=dice.most_totals, most=MOST_TOTALS), *keys
        )
    for pool in dice.pools:
        if pool.kept < pool.count and pool.count * len(pool.faces) > MOST_SIDES_IN_POOL:
            raise InvalidValueError(
                messages.POOL_TOO_LARGE(text=text, most=MOST_SIDES_IN_POOL), *keys
            )


def _read_pool(term: re.Match[str]) -> DicePool:
    """Return the dice of one term. Its rule keeps (`k`) or drops (`d`) the highest or lowest."""
    word, count = term[0].lstrip("+-"), int(term["count"] or 1)
    if not count:
        raise InvalidValueError(messages.NO_DICE_ROLLED(text=word))
    is_d66 = term["sides"] == "66" and not term["count"]
    if not (faces := _D66 if is_d66 else _NAMED_SIDES.get(term["sides"])):
        if not 1 <= int(term["sides"]) <= MOST_SIDES:
            raise InvalidValueError(messages.BAD_SIDES(text=word, most=MOST_SIDES))
        faces = tuple(range(1, int(term["sides"]) + 1))
    if not (rule := term["rule"]):
        return DicePool(faces, count, count)
    rule_count = int(term["rule_count"] or 1)
    kept = rule_count if rule.startswith("k") else count - rule_count
    if not 1 <= kept <= count:
        raise InvalidValueError(messages.BAD_KEEP(text=word, count=count))
    return DicePool(faces, count, kept, highest=rule in ("k", "kh", "d", "dl"))
