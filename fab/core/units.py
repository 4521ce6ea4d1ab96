"""Lengths: read with any unit, kept in millimetres."""

import re
from fractions import Fraction

from fab.core.errors import quoted
from fab.core.numerals import decimal_readings, shown, tidy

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
    """Millimetres, from `low` to `high`. Raises ValueError, saying what to write."""
    number, unit = _split(text)
    unit = unit or "mm"
    numbers = decimal_readings(number)

    def fitting(unit: str) -> list[float]:
        lengths = (float(n * Fraction(_MILLIMETRES[unit])) for n in numbers)
        return [length for length in lengths if low - 1e-9 <= length <= high + 1e-9]

    if len(fitting(unit)) == 1:
        return fitting(unit)[0]
    if fitting(unit):
        small, large = (f"{shown(n)} {unit}" for n in numbers)
        raise ValueError(f"{quoted(text)} could mean two things: write {small} or {large}")
    fault = "small" if numbers[0] * Fraction(_MILLIMETRES[unit]) < low else "large"
    others = ("in",) if "/" in number else ("mm", "in", "cm")
    meant = [f"{number} {other}" for other in others if fitting(other)]
    question = f" Did you mean {' or '.join(meant)}?" if meant else ""
    raise ValueError(
        f"{number} {unit} is too {fault}: write {shown(low)} to {shown(high)} mm.{question}"
    )


def parse_size(text: str, low: float, high: float) -> tuple[float, float]:
    """Width and height from `495x279` or `24 x 12 in`, where one unit serves for both."""
    sides = re.split(r"[x×*]|by", tidy(text).lower())
    if len(sides) != 2:
        raise ValueError(f"{quoted(text)} is not a size: write one like 495 x 279 mm or 24 x 12 in")
    (width, width_unit), (height, height_unit) = map(_split, sides)
    return (
        parse_length(f"{width} {width_unit or height_unit}", low, high),
        parse_length(f"{height} {height_unit or width_unit}", low, high),
    )


def _split(text: str) -> tuple[str, str]:
    match = _NUMBER_AND_UNIT.fullmatch(tidy(text[:100]).lower())
    if not match or not decimal_readings(match[1]) or (match[2] and match[2] not in _UNITS):
        raise ValueError(f"{quoted(text)} is not a length: write one like 6 mm, 45.7 cm or 1/4 in")
    return match[1], _UNITS.get(match[2], "")


def mm(length: float, places: int = 2) -> str:
    """`457.2 mm`."""
    return f"{shown(round(length, places))} mm"


def inches(length: float) -> str:
    """`1 1/4 in`, to the nearest sixteenth."""
    whole, part = divmod(Fraction(round(length / INCH * 16), 16), 1)
    return " ".join(str(n) for n in (whole, part) if n) + " in" if whole or part else "0 in"


def as_typed(*lengths: float) -> tuple[str, ...]:
    """Their exact figures and then their unit: inches, if all are whole sixteenths."""
    sixteenths = [round(length / INCH * 16) for length in lengths]
    exact = [float(n * Fraction(_MILLIMETRES["in"]) / 16) for n in sixteenths]
    if exact == list(lengths) and min(lengths) > 0:
        return (*(inches(length).removesuffix(" in") for length in lengths), "in")
    return (*(str(length).removesuffix(".0") for length in lengths), "mm")
