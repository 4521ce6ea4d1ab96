"""Reads a tally's column of counts or shares, and checks it against any total."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from fab.core.errors import InputError
from fab.core.language import typed_words
from fab.core.numerals import parse_numbers
from fab.inputs.tables.table import Table
from fab.inputs.tallies import messages
from fab.inputs.tallies.headings import Role
from fab.inputs.tallies.outcomes import is_strokes
from fab.inputs.vocabulary import any_of

MOST_ROLLS = 10**10
# Shares of an unknown number of rolls are counted out of this many.
SHARE_SCALE = 1_000_000
# Shares that all round the same way miss their sum by exactly the limit.
_ROUNDING_TOLERANCE = 1.001

_WHOLE = r"\d{1,3}(?:[.,' \xa0\u202f]\d{3})+|\d{1,12}"
_ROLLS = any_of(typed_words("rolls | throws | spins"))
_IN_ALL = any_of(typed_words("total"))
_STATED_TOTAL = re.compile(
    rf"(?<![\d.,])({_WHOLE}) (?:\w+ )?{_ROLLS}\b"
    rf"|\b(?:{_IN_ALL}|{_ROLLS}|n)[\s:=,;]+({_WHOLE})(?![\d%]|[.,]\d)",
    re.IGNORECASE,
)

# A line number and the text of one cell.
Cell = tuple[int, str]


@dataclass(frozen=True)
class Counts:
    """Counts, and the number of rolls: None if they stand for shares of an unknown number."""

    counts: list[int]
    total: int | None


def stated_total(notes: Iterable[str]) -> int | None:
    """Return the number of rolls that titles and comments give, as in `n = 1500`."""
    found = {"".join(match) for note in notes for match in _STATED_TOTAL.findall(note[:1000])}
    totals = {int(re.sub(r"\D", "", text)) for text in found}
    return totals.pop() if len(totals) == 1 else None


def read_counts(
    cells: list[Cell], totals: list[Cell], role: Role, notes: list[str], table: Table
) -> Counts:
    """Return the counts in a column's `cells`, which may be written as shares.

    `totals` are the column's cells in the rows of totals, `role` is its heading's, and `notes`
    may state the number of rolls.
    """
    cells = [(line, _count_strokes(text)) for line, text in cells]
    options = [[n for n in parse_numbers(text.removesuffix("%")) if n >= 0] for _, text in cells]
    _refuse_counts([cell for cell, found in zip(cells, options, strict=True) if not found], table)
    decimals = [found[0] for found in options]
    wholes = [[int(n) for n in found if n.denominator == 1] for found in options]
    rounding = sum(_last_place(text) for _, text in cells) / 2
    added = float(sum(decimals))
    whole = next(
        (w for w in (1, 100) if abs(added - w) <= min(rounding * _ROUNDING_TOLERANCE, w / 10)), None
    )
    marked = role is Role.SHARE or any(text.endswith("%") for _, text in cells)
    if all(wholes) and not marked:
        counts = _resolve_thousands(cells, wholes, table)
        if (
            whole
            and counts != decimals
            and not (role in (Role.COUNT, Role.ROLLS, Role.TOTAL) or totals)
        ):
            raise table.fault(messages.COUNT_OR_PERCENTAGE(text=cells[0][1]), cells[0][0])
        check_totals(sum(counts), totals, table)
        return Counts(counts, sum(counts))
    if not whole and not marked:
        _refuse_counts(
            [cell for cell, found in zip(cells, wholes, strict=True) if not found], table
        )
    if not whole:
        raise table.fault(messages.SHARES_DO_NOT_ADD_UP(total=added), cells[0][0])
    below = [
        n for _, text in totals for n in parse_numbers(text)[-1:] if abs(n - whole) > whole / 10
    ]
    total = int(below[0]) if below else stated_total(notes)
    if total is not None and total <= 0:
        raise table.fault(messages.SHARES_OF_NOTHING(rolls=total))
    if total and rounding / len(cells) / whole > 0.5 / (total * len(cells)) ** 0.5:
        table.warn(messages.COARSE_SHARES())
    return Counts(_apportion(decimals, total or SHARE_SCALE), total)


def _count_strokes(text: str) -> str:
    """Return tally marks as a number. `|||| ||` stays as it is: its gate may mean four or five."""
    groups = text.split()
    if not (is_strokes(text) or text == "l") or any(len(group) == 4 for group in groups[:-1]):
        return text
    return str(len("".join(groups)) + 4 * text.count("卌"))


def _resolve_thousands(cells: list[Cell], wholes: list[list[int]], table: Table) -> list[int]:
    """Settle whether `2.000` is two or two thousand, by the rows that are not in doubt."""
    clear = [text for (_, text), found in zip(cells, wholes, strict=True) if len(found) == 1]
    if not clear:
        small, large = wholes[0]
        problem = messages.AMBIGUOUS_COUNT(text=cells[0][1], small=small, large=large)
        raise table.fault(problem, cells[0][0])
    decimal_places = all(text.endswith((".000", ",000")) for text in clear)
    return [found[0 if decimal_places else -1] for found in wholes]


def check_totals(counted: int, totals: list[Cell], table: Table) -> None:
    """Refuse a last total that is not the number `counted`, even with earlier subtotals."""
    for line, text in totals[-1:]:
        earlier = sum(parse_numbers(other)[-1] for _, other in totals[:-1] if parse_numbers(other))
        if not any(counted in (n, n + earlier) for n in parse_numbers(text)):
            raise table.fault(messages.WRONG_TOTAL(text=text, rolls=counted), line)


def _refuse_counts(cells: list[Cell], table: Table) -> None:
    if cells:
        problems = (messages.NOT_A_COUNT(text=text).at(table.path, line) for line, text in cells)
        raise InputError.of(problems)


def _last_place(text: str) -> float:
    """Return the value of a share's last decimal place, but no less than a millionth."""
    places = re.search(r"[.,](\d+)", text)
    return 0.1 ** min(len(places[1]), 6) if places else 1.0


def _apportion(shares: list[Fraction], total: int) -> list[int]:
    """Return whole numbers in these proportions that add up to `total`.

    This is the largest remainder method (Hamilton, 1792).
    """
    scale = total / sum(shares, Fraction())
    counts = [int(share * scale) for share in shares]
    neediest = sorted(range(len(shares)), key=lambda i: counts[i] - shares[i] * scale)
    for index in neediest[: total - sum(counts)]:
        counts[index] += 1
    return counts
