"""Splits typed lines, such as `Ann: 6, 2, 5` and `Tea 14`, into a label and its figures."""

import re
from functools import cache, partial

from fab.core.language import typed_words
from fab.core.numerals import is_number
from fab.inputs.tables.table import Row
from fab.inputs.tallies.headings import Role, role_of
from fab.inputs.tallies.outcomes import Outcomes, is_strokes
from fab.inputs.vocabulary import any_of

_DAYS = any_of(typed_words("mon | tue | wed | thu | fri | sat | sun | today | yesterday"))
_TIMES = any_of(typed_words("time | times"))
# Each gives a label and its figures. The colon of a time, as in 10:30, ends no label.
_LABELS = (
    re.compile(rf"(.*\S)(?:\s*[=：→]| ?->|(?<!\d):|:(?!\d\d\b)| [-–x×] )\s*(\S.*?)(?: {_TIMES})?"),
    re.compile(r"(\d+)[.)]\s+(.+)"),
    re.compile(rf"((?!{_DAYS})[^\W\d]+ \d\d?):([^:]+)", re.IGNORECASE),
)
# `3:14` on a line of its own is no time.
_PAIR = re.compile(r"(\d+):(\d+)")
_YEAR = re.compile(r" 20\d\d$")
# A number after one of these words is part of the label, as in `Group 1`.
_NUMBERED = (Role.UNRELATED, Role.ROLL, Role.ROW_NUMBER, Role.DIE_NAME)
_LONGEST_LABELLED = 2000
_MOST_NAME_WORDS = 3


def split_labels(rows: list[Row], outcomes: Outcomes, unmarked: bool = False) -> list[Row]:
    """Return the rows with each label in a cell of its own, and ending in a colon if it was marked.

    With `unmarked`, even the `Ann 6` of `Ann 6, 2, 5` is split, though no colon says so.
    """
    split = cache(partial(_split_cell, outcomes))
    if any("," in label for label in outcomes.labels):
        rows = [(line, _join_label(cells, outcomes)) for line, cells in rows]
    worded = find_worded(rows)
    result = list(rows) if worded else rows
    for at in worded:
        line, cells = rows[at]
        at_spaces = len(cells) == 1 or (unmarked and not _YEAR.search(cells[0]))
        if len(cells) == 1 and (pair := _PAIR.fullmatch(cells[0])):
            result[at] = line, list(pair.groups())
        elif len(parts := split(cells[0], at_spaces)) > 1:
            label, *figures = *parts, *cells[1:]
            # The 1 of `1: 6, 2, 5, 3` numbers the line.
            is_line = label.endswith(":") and label[:-1].isdecimal()
            if is_line or outcomes.is_result(label.removesuffix(":")):
                label = f"line {label}" if is_line and figures[3:] else label.removesuffix(":")
            result[at] = line, [label, *figures]
    return result


def find_worded(rows: list[Row]) -> list[int]:
    """Return the indices of the rows that do not start with a plain number."""
    return [at for at, row in enumerate(rows) if not row[1][0].isdecimal()]


def _split_cell(outcomes: Outcomes, cell: str, at_spaces: bool) -> list[str]:
    if not re.search(r"[\s:=：→]", cell) or outcomes.is_result(cell) or is_number(cell):
        return [cell]
    if cell.endswith(":"):
        return [cell]
    if len(cell) < _LONGEST_LABELLED:
        found = next(filter(None, (pattern.fullmatch(cell) for pattern in _LABELS)), None)
        if found and outcomes.is_data(found[2]):
            return [f"{found[1]}:", *outcomes.split_rolls(found[2])]
    pieces = cell.split()
    if not at_spaces or not pieces:
        return [cell]
    if is_strokes(rest := " ".join(pieces[1:])):
        return [pieces[0], rest]
    if outcomes.has_words and not outcomes.is_result(pieces[0]):
        for start in range(1, min(len(pieces), _MOST_NAME_WORDS + 1)):
            if outcomes.is_result(rest := " ".join(pieces[start:])) and not is_number(rest):
                return [" ".join(pieces[:start]), rest]
    is_data, start = cache(outcomes.is_data), len(pieces)
    while start and is_data(pieces[start - 1]):
        start -= 1
    label = " ".join(pieces[:start])
    is_numbered = start == 1 and role_of(label) in _NUMBERED and not outcomes.is_result(label)
    if label and (is_numbered or outcomes.is_result(" ".join(pieces[: start + 1]))):
        start += not label.endswith(":")
    return [" ".join(pieces[:start]), *pieces[start:]] if start else pieces


def _join_label(cells: list[str], outcomes: Outcomes) -> list[str]:
    """Put together a label that was cut at its comma."""
    for end in (len(cells), len(cells) - 1):
        for mark in (", ", ","):
            if end > 1 and outcomes.is_result(whole := mark.join(cells[:end])):
                return [whole, *cells[end:]]
    return cells
