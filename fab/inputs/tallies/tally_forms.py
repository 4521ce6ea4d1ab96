"""The forms of a tally: down the page, and across it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from fab.core.numerals import is_number
from fab.core.wording import _, pgettext
from fab.inputs.tables.table import Row, Table, cell_at, is_total, words
from fab.inputs.tallies.columns import Column, is_beyond_luck, is_sum, with_role
from fab.inputs.tallies.grid import TITLE_ROWS, WIDEST, Grid, first_cell, set_aside_summaries
from fab.inputs.tallies.headings import (
    SURFACE_NAMES,
    TALLY_MARKS,
    Role,
    are_series,
    role_of,
    says_simulated,
)
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.log_forms import FEW_ROWS
from fab.inputs.tallies.outcomes import PLURALS, Outcomes, is_strokes

_SAYS_RESULTS = (Role.RESULT, Role.TOTAL, Role.DIE_NAME)
_NEVER_RESULTS = (Role.DERIVED, Role.SHARE, Role.COUNT, Role.MODIFIER)
_NEVER_COUNTS = (Role.DERIVED, Role.MODIFIER, Role.DIE_NAME)
_MAY_NAME_A_DIE = (Role.UNKNOWN, Role.DIE, Role.UNRELATED)
_ABOUT_A_FACE = re.compile(rf"\D*\b(\d+|{'|'.join(PLURALS)})(['’]?s)?\b\D*")
_MOST_ROWS = 2000
_MOST_OFFERED = 6
# Shares rounded to whole per cents still follow their counts this closely.
_ROUNDING = 0.02


def find_tallies(grid: Grid) -> list[Layout]:
    """Return the ways to read a grid as a tally down the page, if there are any."""
    if len(grid.columns) == 1 and grid.columns[0].role in (Role.COUNT, Role.SHARE):
        if len(grid.body) != grid.outcomes.size or grid.outcomes.labels:
            return []
        body = [(line, [str(face), cells[-1]]) for face, (line, cells) in enumerate(grid.body, 1)]
        totals = [(line, ["", cells[-1]]) for line, cells in grid.totals]
        header, shown = ["face", grid.columns[0].heading], pgettext("a tally's heading", "face")
        grid = replace(grid, header=header, body=body, totals=totals, stand_ins={"face": shown})
    if not (results := _results_column(grid)):
        return []
    layouts = choose_counts(grid, results)
    if layouts and is_headed_as_tally(layouts[0]):
        return layouts
    figures = [column for column in grid.columns if column.data_share >= 0.5]
    if not layouts or _is_headed_as_log(layouts[0]):
        return []
    if grid.outcomes.has_words and any(c.mostly_results for c in figures if c is not results):
        return []
    if results.lists_every_result:
        return layouts
    repeats = len(results.results) - len(set(results.results))
    if grid.outcomes.has_words:
        is_short = len(grid.body) <= FEW_ROWS * grid.outcomes.size
        return [
            replace(each, in_doubt=each.in_doubt or repeats > 0) for each in layouts if is_short
        ]
    in_order = results.results == sorted(results.results) and len(results.results) > 2
    if len(figures) == 2 and results.misfits <= 1 and repeats <= in_order:
        return [replace(each, in_doubt=each.in_doubt or not in_order) for each in layouts]
    return []


def is_headed_as_tally(layout: Layout) -> bool:
    """Return whether the headings leave no doubt that this is a tally."""
    results, counts = layout.results, layout.columns[0]
    assert results
    once_each = len(set(results.filled)) == len(results.filled)
    if counts.role in (Role.COUNT, Role.SHARE):
        return once_each or not counts.numbers_rows
    listed = results.lists_every_result or (once_each and results.counts_up)
    headed = (
        results.role in _SAYS_RESULTS
        or counts.role is Role.TOTAL
        or bool(words(counts.heading) & TALLY_MARKS)
    )
    return (listed or (once_each and counts.role is Role.ROLLS)) and headed


def _is_headed_as_log(layout: Layout) -> bool:
    """Return whether the would-be results number the rolls, or the would-be counts are rolls."""
    assert layout.results
    if layout.results.outcomes.has_words:
        return False
    if layout.results.role is Role.UNRELATED:
        return True
    says_rolls = with_role(layout.columns, Role.RESULT, Role.ROLL)
    dice = with_role(layout.columns, Role.DIE)
    numbered = layout.results.role in (Role.ROLL, Role.ROW_NUMBER, Role.DIE, Role.RESULT)
    return any(c.mostly_results for c in says_rolls) or (
        numbered and bool(dice) and all(c.holds_results for c in dice)
    )


def _results_column(grid: Grid) -> Column | None:
    """Return the column that is likeliest to list the results."""
    counted = bool(with_role(grid.columns, Role.COUNT, Role.SHARE))
    possible = [c for c in grid.columns if c.role not in _NEVER_RESULTS]
    possible = [c for c in possible if c.mostly_results or (counted and c.role is Role.RESULT)]
    if not grid.header:
        possible = [c for c in possible if c in grid.columns[:2] or grid.outcomes.has_words]

    def rank(column: Column) -> tuple[bool, ...]:
        headed = column.role is Role.RESULT and column.mostly_results
        listed = column.lists_every_result
        return (
            counted and headed,
            listed,
            column.counts_up,
            headed,
            column.role is not Role.UNRELATED,
        )

    return max(possible, key=rank, default=None)


def choose_counts(grid: Grid, results: Column) -> list[Layout]:
    """Return a layout for each choice of the counts beside these results."""
    beside = [c for c in grid.columns if c is not results and c.holds_counts]
    if not grid.lines:
        beside = [c for c in beside if c.data_share >= 0.5 or c.role is Role.COUNT]
        beside = [c for c in beside if not _is_other_column(c, results, grid)]
    beside = [c for c in beside if c.role is not Role.DERIVED]
    shares = [c for c in beside if c.role is Role.SHARE or "%" in "".join(c.filled)]
    plain = [c for c in beside if c not in shares]
    plain = [c for c in plain if any(map(is_number, c.filled))] or plain  # numbers before strokes
    sums = [c for c in plain if is_sum(c, plain)][-1:]
    plain = [c for c in plain if c not in sums]
    headed = with_role(plain, Role.COUNT) or with_role(plain, Role.ROLLS)
    counts = headed or [c for c in plain if c.role is not Role.TOTAL] or plain
    possible = [c for c in plain if c in counts or _could_be_a_die(c, counts[0], results)]
    if possible != counts or (len(counts) > 1 and not (sums or _are_dice(counts, grid))):
        choices = [possible, counts, *([c] for c in plain[:_MOST_OFFERED])]
        return [Layout(grid, choice, results, in_doubt=True) for choice in choices]
    if len(counts) == 1 and shares and not headed:
        if not all(value.is_integer() for value in counts[0].values):
            counts = []
        elif not any(_shares_match(counts[0], share) for share in shares):
            return [Layout(grid, [c], results) for c in (*counts, *shares)]
    return (
        [Layout(grid, counts, results)] if counts else [Layout(grid, [c], results) for c in shares]
    )


def _is_other_column(column: Column, results: Column, grid: Grid) -> bool:
    """Return whether a column of numbers beside the results is plainly not their counts."""
    if column.role in (Role.COUNT, Role.SHARE):
        return False
    before = column.index < results.index
    numbering = before and column.numbers_rows
    sparse = not column.heading and 4 * len(column.filled) <= len(grid.body)
    cut_off = bool(grid.header) and column.index >= len(grid.header)
    is_index = before and column.role is Role.ROW_NUMBER
    # `Period` tells tallies apart, but in a single tally `Player` or `Class` may head counts.
    tells_apart = before or len(set(results.filled)) < len(results.filled)
    unrelated = column.role is Role.UNRELATED and (tells_apart or len(set(column.values)) == 1)
    return column.role in _NEVER_COUNTS or unrelated or numbering or sparse or cut_off or is_index


def _could_be_a_die(column: Column, counts: Column, results: Column) -> bool:
    """Return whether a column beside the counts could be more counts, not worked out from them."""
    values = column.values
    products = [face * n for face, n in zip(results.values, counts.values, strict=True)]
    worked_out = values in (counts.values, list(accumulate(counts.values)), products)
    are_counts = len(set(values)) > 1 and all(n >= 0 and n.is_integer() for n in values)
    return column.role in _MAY_NAME_A_DIE and are_counts and not worked_out


def _are_dice(columns: Sequence[Column], grid: Grid) -> bool:
    """Return whether several columns are sure to be counts, each of a die or a surface."""
    headings = [column.heading for column in columns]
    if are_series(headings) or are_surfaces(headings, grid.comments):
        return True
    if any(len(set(column.values)) == 1 for column in columns) and len(grid.body) > 3:
        return False  # the same for every result, as expected counts are
    return bool(grid.lines) or (all(headings) and len({sum(c.values) for c in columns}) == 1)


def are_surfaces(headings: Sequence[str], comments: Sequence[str]) -> bool:
    """Return whether columns are the surfaces on which one die was rolled."""
    return says_simulated(comments) or bool(words(" ".join(headings)) & SURFACE_NAMES)


def _shares_match(counts: Column, shares: Column) -> bool:
    """Return whether the shares were worked out from these counts."""
    rolls, whole = sum(counts.values), sum(shares.values)
    pairs = zip(counts.values, shares.values, strict=True)
    return rolls * whole > 0 and all(abs(n / rolls - p / whole) < _ROUNDING for n, p in pairs)


def transpose(table: Table, rows: list[Row], outcomes: Outcomes) -> Grid | None:
    """Return a tally across the page as one that runs down it, if the table could be one."""
    if len(rows) > _MOST_ROWS:
        return None
    rows = [_number_faces(row, outcomes) for row in rows[:TITLE_ROWS]] + rows[TITLE_ROWS:]
    for top, (_line, cells) in enumerate(rows[:-1][:TITLE_ROWS]):
        if _lists_results(rows, top, outcomes):
            break
        if outcomes.is_data(first_cell(cells)) or sum(map(outcomes.is_data, cells[:WIDEST])) > 2:
            return None
    else:
        return None
    corner = rows[top][1][0]
    later = range(top + 1, len(rows) - 1) if corner and not outcomes.is_data(corner) else ()
    tops = [at for at in later if rows[at][1][0] == corner and _lists_results(rows, at, outcomes)]
    lines: dict[str, int] = {}
    turned: list[tuple[int, str, dict[str, str]]] = []
    for start, end in pairwise([top, *tops, len(rows)]):
        line, above = rows[start]
        places = [at for at, cell in enumerate(above) if outcomes.is_data(cell)]
        margin = places[0]
        places += [at for at, cell in enumerate(above) if at > margin and is_total(cell)]
        named = _name_rows(rows[start + 1 : end], margin)
        lines = {name: n for name, (n, _) in named.items()} | lines
        # A number past the last result is the total.
        for at in [*places, len(above)]:
            counts = {name: cell_at(cells, at) for name, (_, cells) in named.items()}
            if at < len(above) or any(map(is_number, counts.values())):
                turned.append((line, cell_at(above, at) or "Total", counts))
    body = [(n, [result, *(of.get(name, "") for name in lines)]) for n, result, of in turned]
    grid = Grid(
        table, outcomes, rows[:top], ["", *lines], body, lines=[rows[top][0], *lines.values()]
    )
    grid.stand_ins = {name: _with_line_translated(name) for name in lines}
    return set_aside_summaries(grid)


def _with_line_translated(name: str) -> str:
    return re.sub(r"\bline (\d+)$", lambda line: _("line {number}", number=line[1]), name)


def _number_faces(row: Row, outcomes: Outcomes) -> Row:
    """Shorten headings that ask about every face, as `How many 3s?` and `Rolled 3` do."""
    line, cells = row
    faces = {}
    for at, cell in enumerate(cells[:WIDEST]):
        found = _ABOUT_A_FACE.fullmatch(cell.casefold())
        if found and (found[2] or role_of(cell) in (Role.RESULT, Role.COUNT, Role.ROLLS)):
            faces[at] = found[1] + (found[2] or "")
    if len(set(filter(outcomes.is_result, faces.values()))) < outcomes.size:
        return row
    return line, [faces.get(at, cell) for at, cell in enumerate(cells)]


def with_faces_above(grid: Grid) -> Grid | None:
    """Return rows such as `Ann: 3, 4, 2, 5, 1, 5` as tallies, if they are more like counts."""
    size = grid.outcomes.size
    if grid.header or grid.outcomes.labels or not 3 < size == len(grid.columns) - 1:
        return None
    names, *counts = grid.columns
    if names.data_share or any(len(cells) != size + 1 for _, cells in grid.body):
        return None
    sums = [sum(row) for row in zip(*(column.values for column in counts), strict=True)]
    equal_sums = len(set(sums)) == 1 < len(sums)
    if not equal_sums and not any(column.misfits or 0 in column.results for column in counts):
        return None
    faces = (grid.body[0][0], ["face", *(str(face + 1) for face in range(size))])
    return transpose(grid.table, [*grid.titles, faces, *grid.body], grid.outcomes)


def _name_rows(rows: list[Row], margin: int) -> dict[str, Row]:
    """Return the rows by the words in their margins, or by their lines where those repeat."""
    named: dict[str, Row] = {}
    for line, cells in rows:
        worded = [cell for cell in cells[:margin] if any(map(str.isalpha, cell))]
        name = " ".join(worded or cells[:margin]).strip(": ")
        named[name if name and name not in named else f"{name} line {line}".strip()] = line, cells
    return named


def _lists_results(rows: list[Row], index: int, outcomes: Outcomes) -> bool:
    """Return whether a row lists results, with counts in the row below."""
    cells, below = rows[index][1][:WIDEST], rows[index + 1][1]
    listed = {at: cell for at, cell in enumerate(cells) if outcomes.is_data(cell)}
    row = Column(index, "", list(listed.values()), outcomes)
    under = [cell_at(below, at) for at in listed]
    counted = sum(is_number(cell) or is_strokes(cell) or not cell for cell in under)
    if cells == below or not 2 <= len(set(row.results)) == len(row.results) < 2 * counted:
        return False
    if not any(map(is_number, listed.values())):
        return any(under)
    if row.misfits > 1:
        return False
    if role_of(cells[0]) is Role.RESULT and row.results == sorted(row.results):
        return cells[0] != below[0] and not any(map(str.isdigit, cells[0]))
    has_corner = min(listed) > 0 and (not cells[0] or role_of(cells[0]) is not Role.UNKNOWN)
    unlike_rolls = not all(map(outcomes.is_result, under)) and not outcomes.is_result(under[0])
    in_order = row.counts_up and (has_corner or is_beyond_luck(len(listed), outcomes))
    alone = index == len(rows) - 2 and len(listed) > 2
    return row.lists_every_result and (in_order or unlike_rolls or alone)
