"""The forms of a log: rolls under headings, and rolls with no header."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fab.core.wording import pgettext
from fab.inputs.tables.table import cell_at
from fab.inputs.tallies.columns import Column, is_beyond_luck, is_sum, with_role
from fab.inputs.tallies.grid import TITLE_ROWS, WIDEST, Grid, set_aside_summaries
from fab.inputs.tallies.headings import Role, are_series, role_of
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.outcomes import could_be_words

_SAYS_ROLLS = (Role.RESULT, Role.ROLL, Role.ROLLS, Role.DIE)
_NEVER_ROLLS = (Role.DERIVED, Role.SHARE, Role.MODIFIER, Role.UNRELATED)
_CORNERS = (Role.UNRELATED, Role.ROLL, Role.ROW_NUMBER, Role.DIE_NAME)
# A number at the edge of a label that is no part of a word, a date or a time.
_LAST_NUMBER = re.compile(r"(?<![\w/.])(?<!\d[-:])\d+$|(?<=: )\d+(?=[ :])")
_FIRST_NUMBER = re.compile(r"^\d+(?=[\s=(]|:\D)")
_MOST_OFFERED = 6
# With up to this many rows for each result, a column of numbers beside them may be counts.
FEW_ROWS = 4


def find_logs(grid: Grid) -> list[Layout]:
    """Return the ways to read a grid as a log, the fullest first. There is always one."""
    return _under_headings(grid) if grid.header else _with_no_header(grid)


def head_by_numbers(grid: Grid) -> Grid:
    """Return the grid with a row such as `Name,1,2,3` or `Face 1,Face 2` as its header."""
    if grid.header or len(grid.body) < 2:
        return grid
    cells = grid.body[0][1][:WIDEST]
    numbers = [cell for cell in cells if cell.isdecimal()]
    if _spells_out_numbers(cells, grid):
        return set_aside_summaries(replace(grid, header=cells, body=grid.body[1:]))
    if cells == grid.body[1][1] or numbers != [str(n + 1) for n in range(max(len(numbers), 2))]:
        return grid
    has_corner = role_of(cells[0]) in _CORNERS and not re.search(r"[\d:]", cells[0])
    if not (
        has_corner or (not cells[0] and numbers[2:]) or is_beyond_luck(len(numbers), grid.outcomes)
    ):
        return grid
    header = [f"Roll {cell}" if cell.isdecimal() else cell or "Name" for cell in cells]
    body = [row for row in grid.body[1:] if row[1] != cells or not has_corner]
    shown = {f"Roll {n}": pgettext("a tally's heading", "Roll {number}", number=n) for n in numbers}
    shown |= {} if all(cells) else {"Name": pgettext("a tally's heading", "Name")}
    headed = set_aside_summaries(replace(grid, header=header, body=body, stand_ins=shown))
    return replace(headed, notes=grid.notes) if headed.body else grid


def _spells_out_numbers(cells: list[str], grid: Grid) -> bool:
    """Return whether a row counts from 1 in words, above a row of plain figures."""
    outcomes, below = grid.outcomes, grid.body[1][1]
    worded = [at for at, cell in enumerate(cells) if outcomes.is_data(cell)]
    counts_up = [outcomes.number(cells[at]) for at in worded] == list(range(1, len(worded) + 1))
    unlike = (could_be_words(cells[at]) and cell_at(below, at).isdecimal() for at in worded)
    return not outcomes.labels and len(worded) > 1 and counts_up and all(unlike)


def _under_headings(grid: Grid) -> list[Layout]:
    figures = [c for c in grid.columns if c.data_share >= 0.5 and c.index < len(grid.header)]
    kept = [c for c in figures if c.role not in _NEVER_ROLLS and not c.numbers_rows]
    if not kept:
        # `Day` may head a die's own labels.
        guesses = [c for c in figures if c.holds_results and not c.numbers_rows]
        unsure = not grid.outcomes.has_words
        last = with_role(grid.columns, *_SAYS_ROLLS)[-1:] or grid.columns[-1:]
        return [Layout(grid, [c], in_doubt=unsure) for c in guesses or last]
    modifiers = with_role(figures, Role.MODIFIER)
    sums = [c for c in kept if c.role is Role.TOTAL or _is_worked_out(c, kept, modifiers)]
    if grid.outcomes.of_totals and len(sums) == 1 and not modifiers:
        return [Layout(grid, sums)]
    kept = [c for c in kept if c not in sums] or kept
    sure = [c for c in with_role(kept, *_SAYS_ROLLS) if c.mostly_results or c.role is Role.DIE]
    if sure:  # beside `Blue die`, `Die` may head rolls
        named = [c for c in kept if sure != with_role(sure, Role.DIE) or _is_unlike_rolls(c)]
        kept = [c for c in kept if c not in with_role(named, Role.DIE_NAME)]
    else:  # beside `Dealer`, `Player` heads rolls
        people = [c for c in with_role(figures, Role.UNRELATED) if c.holds_results]
        kept = [c for c in figures if c in kept or (c in people and not _is_unlike_rolls(c))]
    if are_parts(kept):
        return [Layout(grid, kept)]
    series = [c for c in kept if are_series([c.heading, kept[-1].heading])]
    series = series if series[1:] else []
    rolls = [c for c in kept if c in sure or c in series or c.holds_results]
    others = [c for c in kept if c not in rolls]
    if not rolls:
        return [Layout(grid, [min(kept, key=lambda column: column.misfits)])]
    is_short = len(grid.body) <= FEW_ROWS * grid.outcomes.size
    unexplained = any(c.mostly_results or is_short or not sure for c in others)
    added_up = any(is_sum(total, rolls) for total in sums)
    if len(rolls) == 1 or added_up or are_series(c.heading for c in rolls):
        return [Layout(grid, rolls, in_doubt=unexplained)]
    return _alternatives(grid, rolls, sure or series)


def _is_worked_out(column: Column, columns: list[Column], modifiers: list[Column]) -> bool:
    """Return whether a column is the sum of the others, or one of them plus its modifier."""
    modified = (is_sum(column, [c, *modifiers]) for c in columns if c.values != column.values)
    return is_sum(column, columns) or (bool(modifiers) and any(modified))


def _with_no_header(grid: Grid) -> list[Layout]:
    """Read every cell as a roll, but for labels, row numbers and sums at the ends of the rows."""
    columns = list(grid.columns)
    while columns[1:] and (_is_labels(columns[0]) or columns[0].numbers_rows):
        del columns[0]
    if columns[1:] and columns[-1].numbers_rows and columns[-1].misfits:
        del columns[-1]
    while columns[1:] and _is_labels(columns[-1], before_rolls=False):
        del columns[-1]
    if is_sum(columns[-1], columns):
        columns = columns[-1:] if grid.outcomes.of_totals else columns[:-1]
    if len(columns) == 1:
        # Six rows that each have a name and a number could be the tally of a die with labels.
        one_each = len(grid.body) == grid.outcomes.size == len(set(grid.columns[0].filled))
        first = grid.columns[0]
        named = _is_labels(first) and not (are_series(first.filled) or grid.outcomes.has_words)
        return [Layout(grid, columns, in_doubt=one_each and named)]
    if len(grid.body) == 1 or are_parts(columns):
        return [Layout(grid, columns)]
    usual = [c for c in columns if not _is_unlike_rolls(c)]
    if columns[0].counts_from_one:
        usual = [c for c in usual if c is not columns[0]]
    if usual == columns and (len(columns) > 2 or grid.outcomes.has_words):
        return [Layout(grid, columns)]
    return _alternatives(grid, columns, usual)


def _is_labels(column: Column, before_rolls: bool = True) -> bool:
    """Return whether a column holds names, dates or remarks, rather than a mistyped roll."""
    if column.data_share or _hides_rolls(column, before_rolls):
        return False
    few = len(column.filled) < 3
    mistyped = (len(cell) < 3 and any(map(str.isdigit, cell)) for cell in column.filled)
    misspelt = map(column.outcomes.is_near_label, column.filled[:TITLE_ROWS])
    return not (few and (any(mistyped) or any(misspelt)))


def _hides_rolls(column: Column, before_rolls: bool) -> bool:
    """Return whether rolls may have been typed into labels, as in `Ann-3` or `6 (Bo)`."""
    outcomes, edge = column.outcomes, _LAST_NUMBER if before_rolls else _FIRST_NUMBER
    numbered = [c for c in column.filled if any(map(outcomes.is_result, edge.findall(c)))]
    if before_rolls and numbered[1:] and are_series(numbered):
        return False  # `Group 1`, `Group 2`
    return bool(numbered) or any(map(outcomes.contains_rolls, set(column.filled)))


def _is_unlike_rolls(column: Column) -> bool:
    """Return whether a column of a grid could as well number the groups, or be something else."""
    size, rows = column.outcomes.size, len(column.filled)
    few_values = rows >= 4 * size and len(set(column.results)) <= size // 2
    in_order = column.is_sorted and not column.outcomes.has_words
    return few_values or in_order or (rows > 1 and column.misfits == rows)


def _alternatives(grid: Grid, columns: list[Column], likeliest: list[Column]) -> list[Layout]:
    """Return the layouts to ask about: all of the columns, the likeliest, or any one."""
    if any(c.misfits for c in columns) and all(c.holds_results for c in columns):
        return [Layout(grid, columns)]  # reading it names the slip
    singles = [[c] for c in columns] if len(columns) <= _MOST_OFFERED else []
    choices = [columns, likeliest, columns[:-1] if grid.header else columns[1:], *singles]
    return [Layout(grid, choice, in_doubt=True) for choice in choices if choice]


def are_parts(columns: Sequence[Column]) -> bool:
    """Return whether the columns are dice to add up, rather than each holding totals."""
    outcomes = columns[0].outcomes
    if len(columns) < 2 or not outcomes.of_totals:
        return False
    sums = [sum(row) for row in zip(*(c.values for c in columns), strict=True) if all(row)]
    fitting = sum(outcomes.is_result(f"{total:.0f}") for total in sums)
    like_dice = all(c.misfits for c in columns) or are_series(c.heading or "d" for c in columns)
    return like_dice and fitting > 0.95 * len(sums)
