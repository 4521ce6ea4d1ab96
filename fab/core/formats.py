"""Writes numbers, percentages and lists for people, as the language in use writes them.

What fab or another program reads back, such as a config's value, is written by `numerals.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from fab.core.language import ENGLISH, current_language
from fab.core.numerals import format_number

_PERCENTAGE = re.compile(r"([\d.,]+)%")


def number(value: Fraction | float, spec: str = "") -> str:
    """Write a number by a format spec such as `,.2f` or `.0%`, or else with no needless zeros."""
    plain = float(value) if isinstance(value, Fraction) else value
    return localise(format(plain, spec) if spec else format_number(value))


def localise(figures: str) -> str:
    """Turn figures from English into the language in use: `1,234.5%` becomes `1.234,5 %`."""
    code = current_language()
    if code == ENGLISH:
        return figures
    marks, before, after = _number_symbols(code)
    return _PERCENTAGE.sub(rf"{before}\1{after}", figures).translate(marks)


def join_list(items: Iterable[object], word: str = "and") -> str:
    """Write `a, b and c` or `a, b or c`. With the word `list`, write `a, b, c`."""
    texts = list(map(str, items))
    code = current_language()
    if word == "list" or len(texts) < 2:
        return ", ".join(texts)
    if code == ENGLISH:
        return f"{', '.join(texts[:-1])} {word} {texts[-1]}"
    from babel.lists import format_list

    return format_list(texts, "standard" if word == "and" else "or", code)


@cache
def _number_symbols(code: str) -> tuple[dict[int, str], str, str]:
    """Return a table from English marks to a language's, and what stands around a percentage."""
    from babel import Locale
    from babel.numbers import get_decimal_symbol, get_group_symbol

    marks = {ord("."): get_decimal_symbol(code), ord(","): get_group_symbol(code)}
    pattern = Locale.parse(code).percent_formats[None]
    return marks, pattern.prefix[0], pattern.suffix[0]
