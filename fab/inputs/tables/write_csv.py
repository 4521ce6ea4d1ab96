"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(rows: Iterable[Sequence[object]], comments: Iterable[str] = ()) -> bytes:
    """Return a CSV file in which no text can run as a spreadsheet formula."""
    text = io.StringIO()
    # A separator in a comment would start a new cell, and that cell could be a formula.
    text.writelines(f"# {re.sub(r'[,;](?=[=+@-])', ', ', ' '.join(c.split()))}\n" for c in comments)
    inert = (
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row]
        for row in rows
    )
    csv.writer(text, lineterminator="\n").writerows(inert)
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
