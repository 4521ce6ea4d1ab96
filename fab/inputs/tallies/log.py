"""Reads a log: each die's rolls, in the order that they were written."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from fab.core.numerals import is_number
from fab.inputs.tables.delimited import split_rest
from fab.inputs.tables.table import Row, Table
from fab.inputs.tallies import messages
from fab.inputs.tallies.counts import check_totals
from fab.inputs.tallies.die_names import group_by_die
from fab.inputs.tallies.grid import WIDEST, Grid
from fab.inputs.tallies.headings import Role
from fab.inputs.tallies.layout import DieRolls, Layout
from fab.inputs.tallies.log_forms import are_parts
from fab.inputs.tallies.outcomes import BLANKS, could_be_words
from fab.inputs.tallies.tally import ENOUGH_ROLLS, first_number

_ONE_DIE = (Role.ROLL, Role.ROLLS, Role.RESULT)


def read_log(layout: Layout, table: Table) -> list[DieRolls]:
    """Read every row, and parse each distinct cell only once."""
    grid, outcomes = layout.grid, layout.grid.outcomes
    orders, numbers = defaultdict[str, list[int]](list), dict[str, list[int]]()
    zero_line = None
    for batch in chain([grid.body], split_rest(table)):
        _refuse_stray_rolls(batch, layout, table)
        for name, rows in group_by_die(batch, layout, table).items():
            for heading, cells in _cells_by_die(rows, layout).items():
                for cell in [cell for cell in dict.fromkeys(cells) if cell not in numbers]:
                    numbers[cell] = _parse(cell, rows, layout, table)
                    if not zero_line and 0 in numbers[cell]:
                        zero_line, _ = _find_row(cell, rows, layout)
                orders[f"{name}\t{heading}"] += chain.from_iterable(map(numbers.__getitem__, cells))
    times = {name: Counter(order) for name, order in orders.items()}
    every = sum(times.values(), Counter())
    plenty = every.total() >= ENOUGH_ROLLS * outcomes.size and every[0] >= 3
    first = first_number(zero_line, plenty and not every[outcomes.size], table, outcomes)
    if len(orders) == len(layout.columns) == 1:
        _check_total(grid, next(iter(orders.values())), table)
    results = range(first, first + outcomes.size)
    return [
        DieRolls(name, tuple(times[name][n] for n in results), len(order), order, first)
        for name, order in orders.items()
    ]


def _cells_by_die(rows: list[Row], layout: Layout) -> dict[str, list[str]]:
    """Return the cells of each die that has a column, or else of all the columns, row by row."""
    columns, places = layout.columns, [column.index for column in layout.columns]
    if _runs_on(layout):
        start = places[0]
        return {"": list(chain.from_iterable(cells[start:] for _, cells in rows))}
    by_column = [[c[at] if at < len(c) else "" for _, c in rows] for at in places]
    if len(columns) == 1:
        return {"": by_column[0]}
    if are_parts(columns):
        return {"": list(map(_add_up, zip(*by_column, strict=True)))}
    headings = [column.heading for column in columns]
    if all(c.role in _ONE_DIE for c in columns) or not any(headings):
        return {"": list(chain.from_iterable(zip(*by_column, strict=True)))}
    if len(set(headings)) < len(headings):
        headings = [f"{column.heading} {column.index + 1}" for column in columns]
    return dict(zip(headings, by_column, strict=True))


def _runs_on(layout: Layout) -> bool:
    """Return whether the rolls fill each row to its end, however long that is."""
    grid, columns = layout.grid, list(layout.columns)
    to_the_end = len(columns) > 1 and columns == grid.columns[-len(columns) :]
    return to_the_end and not grid.header and not are_parts(columns)


def _add_up(dice: Sequence[str]) -> str:
    if all(die.isdecimal() and len(die) < 10 for die in dice):
        return str(sum(map(int, dice)))
    return " + ".join(dice) if any(dice) else ""


def _parse(cell: str, rows: list[Row], layout: Layout, table: Table) -> list[int]:
    """Return the numbers of the results in a cell, which is among these rows' rolls."""
    outcomes = layout.grid.outcomes
    rolls = outcomes.split_rolls(cell)
    numbers = {roll: outcomes.number(roll) or 0 for roll in set(rolls) if outcomes.is_result(roll)}
    wrong = next((roll for roll in rolls if roll not in numbers), None)
    if wrong is None:
        return [numbers[roll] for roll in rolls]
    if cell in BLANKS or re.fullmatch(r"\D+:", cell):  # a name, as in `Ann:`
        return []
    line, cells = _find_row(cell, rows, layout)
    if cell in cells:
        table.check_cell(line, cells.index(cell), cell)
    advice = messages.MARK_NOTES() if could_be_words(wrong) and not outcomes.labels else None
    raise table.fault(outcomes.unknown_result(wrong).then(advice), line)


def _find_row(cell: str, rows: list[Row], layout: Layout) -> Row:
    """Return the first row that has this cell among its rolls."""
    likely = rows if are_parts(layout.columns) else (row for row in rows if cell in row[1])
    return next(row for row in likely if cell in chain(*_cells_by_die([row], layout).values()))


def _refuse_stray_rolls(rows: list[Row], layout: Layout, table: Table) -> None:
    """Refuse a result in a column that has no heading, or was empty where the layout was judged."""
    grid = layout.grid
    if _runs_on(layout):
        return
    known = {c.index for c in grid.columns if c.heading or not grid.header or c in layout.columns}
    known |= {c.index for c in grid.columns if c.index < layout.columns[0].index}
    full = next(at for at in range(WIDEST + 1) if at not in known)
    for line, cells in [row for row in rows if len(row[1]) > full]:
        stray = (cell for at, cell in enumerate(cells) if cell and at not in known)
        if any(map(grid.outcomes.is_result, stray)):
            raise table.fault(messages.EXTRA_ROLLS(), line)


def _check_total(grid: Grid, order: list[int], table: Table) -> None:
    """Refuse a total that is neither the number of the rolls nor their sum."""
    totals = [(line, cells[-1]) for line, cells in grid.totals if is_number(cells[-1])]
    if totals and not grid.outcomes.labels and totals[-1][1] != str(sum(order)):
        check_totals(len(order), totals, table)
