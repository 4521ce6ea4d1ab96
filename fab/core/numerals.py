"""Numbers as people type them: fractions, decimal commas and thousands marks."""

import re
import unicodedata
from fractions import Fraction

_LONGEST = 40
_GLYPH_FRACTION = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(r"(?:(\d+)[ -]+)?(\d+) ?/ ?(\d+)", re.ASCII)
_DECIMAL = re.compile(r"(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(
    r"([1-9]\d{0,2}([.,_ '’])(?:\d{2}\2)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII
)


def normalise_text(text: str) -> str:
    """Replace the signs and spaces of word processors and phones by plain ones."""
    text = _GLYPH_FRACTION.sub(lambda glyph: " " + glyph[0], text.replace("″", '"'))
    text = unicodedata.normalize("NFKC", text)
    return " ".join(text.translate({0x2044: "/", 0x2212: "-", 0x2013: "-"}).split())


def fold_text(text: str) -> str:
    """Return text without the differences that do not matter when two people type it."""
    return normalise_text(text).casefold().replace("’", "'")


def parse_numbers(text: str) -> list[Fraction]:
    """List every number that `text` could mean: none, one, or two (`1,500`), the smaller first."""
    text = normalise_text(text)
    if len(text) > _LONGEST:
        return []
    sign = -1 if text.startswith("-") else 1
    text = text[1:].lstrip() if text.startswith(("-", "+")) else text
    found = []
    if (match := _FRACTION.fullmatch(text)) and int(match[3]):
        found.append(int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    if _DECIMAL.fullmatch(text):
        found.append(Fraction(text.replace(",", ".")))
    if match := _GROUPED.fullmatch(text):
        found.append(Fraction(f"{match[1].replace(match[2], '')}.{match[3] or 0}"))
    return [sign * number for number in found]


def parse_decimals(text: str) -> list[Fraction]:
    """List the numbers that `text` could mean, where a lone point is a decimal point."""
    found = parse_numbers(text)
    return found[:1] if "." in text else found


def format_number(number: Fraction | float) -> str:
    """Write a number for a message, with no exponent and no needless zeros."""
    return f"{float(number):.6f}".rstrip("0").rstrip(".")


def is_number(text: str) -> bool:
    return bool(parse_numbers(text.removesuffix("%")))
