"""Dice as players write them: `2d6`, `d20+3`, `4d6kh3`."""

import re

from fab.core.wording import quoted
from fab.probability.dice.totals import AnyDie, DiceSum, Handful

MOST_SIDES = 1000
LARGEST_MODIFIER = 999
# These three keep any one sum to about a second's work.
MOST_ROLLED = 100
MOST_TOTALS = 2000
MOST_SIDES_SORTED = 500

_NAMED_SIDES = {"%": tuple(range(1, 101)), "f": (-1, 0, 1)}
_START = re.compile(r"[-+\d ]*d ?(\d|%|f(?![a-ce-jl-z]))|\d+ ?d", re.IGNORECASE | re.ASCII)
_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<modifier>\d{1,9})|(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%|f)"
    r"(?:(?P<rule>[kd][hl]?)(?P<ruled>\d{0,9}))?)",
    re.ASCII,
)
_LONGEST = 200


def is_notation(text: str) -> bool:
    """Whether the text starts as notation does, even if there is a slip further on."""
    return bool(_START.match(text))


def read_notation(text: str) -> AnyDie:
    """One die, such as `d6+1`, comes back as its faces. Raises ValueError."""
    if len(text) > _LONGEST:
        raise ValueError(f"write a die's notation in up to {_LONGEST} characters")
    notation = re.sub(r" ?([+-]) ?", r"\1", text.lower())
    if re.search("[,; ]", notation):
        raise ValueError(
            f"{quoted(text)} is not one roll: write it with no spaces, like 2d6+1d4. To compare "
            "rolls, give each on its own"
        )
    handfuls, modifier = [], 0
    for word in re.split("(?<=.)(?=[+-])", notation):
        if not (term := _TERM.fullmatch(word)):
            raise ValueError(
                f"fab cannot read {quoted(word)} as dice: write them like 2d6, d20+3, 4d6kh3 "
                "(keep the highest three) or 2d20kl1 (keep the lowest). Dice that are rerolled, "
                "explode or are multiplied are not supported"
            )
        if term["modifier"]:
            modifier += int(word)
        else:
            handful = _handful(term)
            handfuls.append(handful.negated if term["sign"] == "-" else handful)
    if abs(modifier) > LARGEST_MODIFIER:
        raise ValueError(f"add or take away up to {LARGEST_MODIFIER}, not {abs(modifier):,}")
    found = DiceSum(notation.replace("df", "dF"), tuple(handfuls), modifier)
    if found.count == 1:
        return tuple(face + modifier for face in handfuls[0].faces)
    check_size(found)
    return found


def check_size(dice: DiceSum) -> None:
    """Raises ValueError if the sum would take too long to work out."""
    name = quoted(dice.notation)
    if dice.count > MOST_ROLLED:
        raise ValueError(f"{name} rolls {dice.count:,} dice: roll up to {MOST_ROLLED}")
    if dice.most_totals > MOST_TOTALS:
        raise ValueError(
            f"{name} can have {dice.most_totals:,} totals, and the limit is {MOST_TOTALS:,}: roll "
            "fewer dice, or smaller ones"
        )
    for handful in dice.handfuls:
        if handful.kept < handful.count and handful.count * len(handful.faces) > MOST_SIDES_SORTED:
            raise ValueError(
                f"{name} is too large: dice of which only some are kept may have "
                f"{MOST_SIDES_SORTED} sides between them, as 25d20 has"
            )


def _handful(term: re.Match[str]) -> Handful:
    word, count = quoted(term[0].lstrip("+-")), int(term["count"] or 1)
    if not count:
        raise ValueError(f"{word} rolls no dice: roll at least one")
    if not (faces := _NAMED_SIDES.get(term["sides"])):
        if not 1 <= int(term["sides"]) <= MOST_SIDES:
            raise ValueError(f"{word} is no die: a die has 1 to {MOST_SIDES:,} sides")
        faces = tuple(range(1, int(term["sides"]) + 1))
    if not (rule := term["rule"]):
        return Handful(faces, count, count)
    ruled = int(term["ruled"] or 1)
    kept = ruled if rule.startswith("k") else count - ruled
    if not 1 <= kept <= count:
        raise ValueError(f"{word} must keep from 1 to all {count} of its dice")
    return Handful(faces, count, kept, highest=rule in ("k", "kh", "d", "dl"))
