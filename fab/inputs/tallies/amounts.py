"""A tally's column of counts or shares, and the total that it is checked against."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from fab.core.errors import InputError
from fab.core.numerals import readings, shown
from fab.core.problem import Problem
from fab.core.wording import quoted
from fab.inputs.tables.rows import Table
from fab.inputs.tallies.layout import Layout

MOST_ROLLS = 10**10
# Shares of an unknown number of rolls are counted out of this many.
SHARE_SCALE = 1_000_000
# Shares that all round the same way miss their sum by exactly the limit.
_SLACK = 1.001

_WHOLE = r"\d{1,3}(?:[.,' \xa0\u202f]\d{3})+|\d{1,12}"
_STATED_TOTAL = re.compile(
    rf"(?<![\d.,])({_WHOLE}) (?:\w+ )?(?:rolls|throws|spins|würfe|lancers)\b"
    rf"|\b(?:total|rolls|throws|spins|n)[\s:=,;]+({_WHOLE})(?![\d%]|[.,]\d)",
    re.IGNORECASE,
)

Cell = tuple[int, str]


@dataclass(frozen=True)
class Amounts:
    """`total` is None for shares of an unknown number of rolls."""

    counts: list[int]
    total: int | None


def stated_total(notes: Iterable[str]) -> int | None:
    """The number of rolls that titles and comments give, as in `1,500 rolls` or `n = 1500`."""
    found = {"".join(match) for note in notes for match in _STATED_TOTAL.findall(note[:1000])}
    totals = {int(re.sub(r"\D", "", text)) for text in found}
    return totals.pop() if len(totals) == 1 else None


def read_amounts(cells: list[Cell], totals: list[Cell], layout: Layout, table: Table) -> Amounts:
    """Counts from a column's `cells`, and from the `totals` below it."""
    options = [[n for n in readings(text.removesuffix("%")) if n >= 0] for _, text in cells]
    _refuse([cell for cell, found in zip(cells, options, strict=True) if not found], table)
    decimals = [found[0] for found in options]
    wholes = [[int(n) for n in found if n.denominator == 1] for found in options]
    rounding = sum(_last_place(text) for _, text in cells) / 2
    added = float(sum(decimals))
    whole = next((w for w in (1, 100) if abs(added - w) <= min(rounding * _SLACK, w / 10)), None)
    marked = layout.says_shares or any(text.endswith("%") for _, text in cells)
    if all(wholes) and not marked:
        counts = _counts(cells, wholes, table)
        if whole and counts != decimals and not (layout.says_counts or totals):
            advice = "could be a count or a percentage: head the column `count` or `percent`"
            raise table.fault(f"{quoted(cells[0][1])} {advice}", cells[0][0])
        check_totals(sum(counts), totals, table)
        return Amounts(counts, sum(counts))
    if not whole and not marked:
        _refuse([cell for cell, found in zip(cells, wholes, strict=True) if not found], table)
    if not whole:
        raise table.fault(f"the shares add up to {shown(added)}, not to 1 or 100%", cells[0][0])
    notes = [*table.comments, *(" ".join(title) for _, title in layout.titles), *layout.header]
    below = [n for _, text in totals for n in readings(text)[-1:] if abs(n - whole) > whole / 10]
    total = int(below[0]) if below else stated_total(notes)
    if total is not None and total <= 0:
        raise table.fault(f"shares of {total} rolls mean nothing: give the true number of rolls")
    if total and rounding / len(cells) / whole > 0.5 / (total * len(cells)) ** 0.5:
        table.warn("the shares are rounded more coarsely than the rolls scatter: give the counts")
    return Amounts(_apportion(decimals, total or SHARE_SCALE), total)


def _counts(cells: list[Cell], wholes: list[list[int]], table: Table) -> list[int]:
    """`2.000` is two or two thousand. The rows that can be read only one way say which."""
    clear = [text for (_, text), found in zip(cells, wholes, strict=True) if len(found) == 1]
    if not clear:
        small, large = wholes[0]
        message = f"{quoted(cells[0][1])} could mean {small} or {large}: write plain counts"
        raise table.fault(message, cells[0][0])
    decimal_places = all(text.endswith((".000", ",000")) for text in clear)
    return [found[0 if decimal_places else -1] for found in wholes]


def check_totals(counted: int, totals: list[Cell], table: Table) -> None:
    for line, text in totals[-1:]:
        earlier = sum(readings(other)[-1] for _, other in totals[:-1] if readings(other))
        if not any(counted in (n, n + earlier) for n in readings(text)):
            raise table.fault(
                f"this total says {quoted(text)}, but the rows hold {counted:,} rolls: mend the "
                "row that is wrong or missing, or delete the total",
                line,
            )


def _refuse(cells: list[Cell], table: Table) -> None:
    if cells:
        advice = "is not a count: write a whole number, 0 or more"
        raise InputError.of(Problem(f"{quoted(t)} {advice}", table.path, n) for n, t in cells)


def _last_place(text: str) -> float:
    """How finely a share was written, allowing a little for sums of binary fractions."""
    places = re.search(r"[.,](\d+)", text)
    return 0.1 ** min(len(places[1]), 6) if places else 1.0


def _apportion(shares: list[Fraction], total: int) -> list[int]:
    """Whole numbers in these proportions that add up to `total`, by largest remainder."""
    scale = total / sum(shares, Fraction())
    counts = [int(share * scale) for share in shares]
    neediest = sorted(range(len(shares)), key=lambda i: counts[i] - shares[i] * scale)
    for index in neediest[: total - sum(counts)]:
        counts[index] += 1
    return counts
