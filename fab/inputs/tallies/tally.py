"""Reads a tally: each die's count of each result."""

from collections import Counter

from fab.core.errors import InputError
from fab.core.numerals import is_number
from fab.inputs.tables.table import Row, Table, cell_at
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column
from fab.inputs.tallies.counts import Cell, read_counts
from fab.inputs.tallies.die_names import group_by_die
from fab.inputs.tallies.layout import DieRolls, Layout, abridge
from fab.inputs.tallies.outcomes import BLANKS, Outcomes

# With this many rolls for each result, one that is absent did not just fail to come up.
ENOUGH_ROLLS = 10

_MOST_ROWS = 30_000


def read_tallies(layout: Layout, table: Table) -> list[DieRolls]:
    """Read each die's rows of each column as a tally of its own."""
    body = layout.grid.body
    if len(body) > _MOST_ROWS or table.rest:
        raise table.fault(messages.TALLY_TOO_LONG(), body[: _MOST_ROWS + 1][-1][0])
    parts = group_by_die(body, layout, table)
    # With several dice one under another, a total may be of one or of all.
    totals = [] if len(parts) > 1 else layout.grid.totals
    header = layout.grid.shown_header
    titles = {c: cell_at(header, c.index) or c.index + 1 for c in layout.columns}
    return [
        _read_die(f"{name}\t{titles[column]}", rows, totals, column, layout, table)
        for name, rows in parts.items()
        for column in layout.columns
    ]


def _read_die(
    name: str, rows: list[Row], totals: list[Row], column: Column, layout: Layout, table: Table
) -> DieRolls:
    grid, outcomes = layout.grid, layout.grid.outcomes
    entries, sums = _read_entries(rows, column, layout, table)
    sums += [_count_cell(row, column, layout) for row in totals]
    lines = {number: line for number, (line, _) in reversed(entries)}
    first = first_number(lines.get(0), set(lines) == set(range(outcomes.size)), table, outcomes)
    # Whole tallies one under another add up, as do sectors that share a label. Else it is a slip.
    if len(set((times := Counter(number for number, _ in entries)).values())) > 1:
        repeated = times.most_common(1)[0][0]
        *_, earlier, later = (line for number, (line, _) in entries if number == repeated)
        values = {"result": outcomes.describe(repeated), "first": earlier, "second": later}
        if not outcomes.labels:
            raise table.fault(messages.RESULT_REPEATED(**values), later)
        table.warn(messages.REPEATS_ADDED(**values))
    if not (filled := [(number, cell) for number, cell in entries if cell[1] not in BLANKS]):
        raise table.fault(messages.BLANK_COUNTS(), rows[0][0])
    sums = sorted(cell for cell in sums if is_number(cell[1]))
    notes = [*grid.comments, *grid.header]
    found = read_counts([cell for _, cell in filled], sums, column.role, notes, table)
    counts = Counter[int]()
    for (number, _), count in zip(filled, found.counts, strict=True):
        counts[number] += count
    every = range(first, first + outcomes.size)
    if absent := [number for number in every if number not in counts]:
        results = abridge(list(map(outcomes.describe, absent)))
        if counts.total() >= ENOUGH_ROLLS * len(counts):
            raise table.fault(messages.COUNT_MISSING(results=results), lines.get(absent[0]))
        table.warn(messages.TAKEN_AS_ZERO(results=results))
    return DieRolls(name, tuple(counts[number] for number in every), found.total)


def _read_entries(
    rows: list[Row], column: Column, layout: Layout, table: Table
) -> tuple[list[tuple[int, Cell]], list[Cell]]:
    """Return each row's result with its count's cell, and any totals that have no label."""
    assert layout.results
    outcomes, at = layout.grid.outcomes, layout.results.index
    last = max((line for line, cells in rows if cell_at(cells, at)), default=0)
    entries, totals, problems = [], [], []
    for line, cells in rows:
        result, count = cell_at(cells, at), _count_cell((line, cells), column, layout)
        if outcomes.is_result(result):
            entries.append((outcomes.number(result) or 0, count))
        elif not is_number(count[1]) and not outcomes.is_data(result):
            continue  # a caption between two tallies
        elif outcomes.of_totals and is_number(result) and count[1] in ("0", *BLANKS):
            continue  # a class's chart for two dice often has a row for 1
        elif result:
            table.check_cell(line, at, result)
            problems.append(outcomes.unknown_result(result).at(table.path, line))
        elif line < last:
            problems.append(messages.COUNT_WITHOUT_RESULT().at(table.path, line))
        else:
            totals.append(count)
    if problems:
        raise InputError.of(problems)
    return entries, totals


def _count_cell(row: Row, column: Column, layout: Layout) -> Cell:
    (line, cells), grid = row, layout.grid
    if grid.lines:
        return grid.lines[column.index], cell_at(cells, column.index)
    # The separator may have cut an unquoted `1,604` or `0,012` in the last column.
    pieces, mark = cells[column.index :], grid.table.separator
    is_cut = column.index + 1 == len(grid.header) and mark in (",", " ")
    if is_cut and all(piece.rstrip("%").isdecimal() for piece in pieces):
        return line, mark.join(pieces)
    return line, cell_at(cells, column.index)


def first_number(zero_line: int | None, certain: bool, table: Table, outcomes: Outcomes) -> int:
    """Return 0 or 1: the number from which the file counts its results.

    Args:
        zero_line: The first line with a result of 0, if there is one.
        certain: Whether there is enough to show that a 0 is no slip.
    """
    if zero_line is None:
        return 1
    # A d10 is numbered 0 to 9.
    is_d10 = outcomes.kind == "side" and outcomes.size == 10
    advice = messages.KEEP_D10_NUMBERS(remedy=messages.D10_LABELS) if is_d10 else None
    if not certain:
        raise table.fault(outcomes.unknown_result("0").then(messages.ADD_ONE(), advice), zero_line)
    table.warn(messages.COUNTS_FROM_ZERO().then(advice))
    return 0
