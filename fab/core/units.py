"""Reads and writes lengths, which are kept in millimetres."""

import re
from collections.abc import Callable
from fractions import Fraction

from fab.core import formats, messages
from fab.core.errors import InvalidValueError
from fab.core.numerals import format_number, normalise_text, parse_decimals, parse_numbers
from fab.core.wording import Remedy

INCH = 25.4

_SPELLINGS = {
    "mm": "mm millimetre millimetres millimeter millimeters",
    "cm": "cm centimetre centimetres centimeter centimeters",
    "m": "m metre metres meter meters",
    "in": "in in. inch inches \" ” “ '' ’’",
    "ft": "ft ft. foot feet",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_MILLIMETRES = {"mm": "1", "cm": "10", "m": "1000", "in": "25.4", "ft": "304.8"}
_NUMBER_AND_UNIT = re.compile(r"(.*\d\.?)[ -]?(\D*)")


def parse_length(text: str, low: float, high: float) -> float:
    """Read a length of `low` to `high` millimetres. Raises InvalidValueError."""
    return _parse(text, low, high, lambda meant: Remedy("", meant))


def _parse(text: str, low: float, high: float, suggestion: Callable[[str], Remedy | str]) -> float:
    number, unit = _split(text)
    unit = unit or "mm"
    numbers = parse_decimals(number)

    def fitting(unit: str, numbers: list[Fraction] = numbers) -> list[float]:
        lengths = (float(n * Fraction(_MILLIMETRES[unit])) for n in numbers)
        return [length for length in lengths if low - 1e-9 <= length <= high + 1e-9]

    if len(fitting(unit)) == 1:
        return fitting(unit)[0]
    if fitting(unit):
        readings = [suggestion(f"{format_number(n)} {unit}") for n in numbers]
        raise InvalidValueError(messages.AMBIGUOUS_NUMBER(text=text, readings=readings))
    too_small = numbers[0] * Fraction(_MILLIMETRES[unit]) < low
    message = messages.LENGTH_TOO_SMALL if too_small else messages.LENGTH_TOO_LARGE
    others = ("in",) if "/" in number else ("mm", "in", "cm")
    meant = [suggestion(f"{number} {other}") for other in others if fitting(other)]
    # Outside English, 1.200 is over a thousand.
    thousands = [n for n in parse_numbers(number)[len(numbers) :] if fitting(unit, [n])]
    meant += [suggestion(f"{format_number(n)} {unit}") for n in thousands]
    problem = message(length=f"{number} {unit}", low=low, high=high)
    raise InvalidValueError(problem.then(messages.DID_YOU_MEAN(meant=meant) if meant else None))


def parse_size(text: str, low: float, high: float) -> tuple[float, float]:
    """Read a width and a height from `495x279` or `24 x 12 in`, where one unit serves for both."""
    sides = re.split(r"[x×*]|by", normalise_text(text).lower())
    if len(sides) != 2:
        raise InvalidValueError(messages.NOT_A_SIZE(text=text))
    (width, width_unit), (height, height_unit) = map(_split, sides)
    # One side alone is no value for the key, so a suggestion is no remedy.
    return (
        _parse(f"{width} {width_unit or height_unit}", low, high, str),
        _parse(f"{height} {height_unit or width_unit}", low, high, str),
    )


def _split(text: str) -> tuple[str, str]:
    match = _NUMBER_AND_UNIT.fullmatch(normalise_text(text[:100]).lower())
    if not match or not parse_decimals(match[1]) or (match[2] and match[2] not in _UNITS):
        raise InvalidValueError(messages.NOT_A_LENGTH(text=text))
    return match[1], _UNITS.get(match[2], "")


def mm(length: float, places: int = 2) -> str:
    """Write a length for people, in millimetres and in the language in use: `457.2 mm`."""
    return f"{formats.number(round(length, places))} mm"


def inches(length: float) -> str:
    """Write millimetres as inches, `1 1/4 in`, to the nearest sixteenth."""
    whole, part = divmod(Fraction(round(length / INCH * 16), 16), 1)
    return " ".join(str(n) for n in (whole, part) if n) + " in" if whole or part else "0 in"


def format_exactly(*lengths: float) -> tuple[str, ...]:
    """Return their exact figures and then their unit: inches, if all are whole sixteenths."""
    sixteenths = [round(length / INCH * 16) for length in lengths]
    exact = [float(n * Fraction(_MILLIMETRES["in"]) / 16) for n in sixteenths]
    if exact == list(lengths) and min(lengths) > 0:
        return (*(inches(length).removesuffix(" in") for length in lengths), "in")
    return (*(str(length).removesuffix(".0") for length in lengths), "mm")
