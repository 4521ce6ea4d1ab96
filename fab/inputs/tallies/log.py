"""Reads a log: each die's rolls, in the order that they were written."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from fab.core.errors import InputError
from fab.core.numerals import is_number
from fab.inputs.tables.table import Row, Table
from fab.inputs.tallies import messages
from fab.inputs.tallies.counts import check_totals
from fab.inputs.tallies.die_names import name_rows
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
    _refuse_stray_rolls(layout, table)
    parts = {"": grid.body}
    if layout.names:
        parts = defaultdict(list)
        for name, row in zip(name_rows(layout, table), grid.body, strict=True):
            parts[name].append(row)
    orders = {
        f"{name}\t{heading}": _parse(cells, rows, layout, table)
        for name, rows in parts.items()
        for heading, cells in _cells_by_die(rows, layout).items()
    }
    times = {name: Counter(order) for name, order in orders.items()}
    every = sum(times.values(), Counter())
    ends = [number for number in (0, outcomes.size) if every[0] and every[number]]
    lines = {number: _first_line(number, layout) for number in ends}
    certain = every.total() >= ENOUGH_ROLLS * outcomes.size and every[0] >= 3
    first = first_number(lines, certain, table, outcomes)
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


def _parse(cells: list[str], rows: list[Row], layout: Layout, table: Table) -> list[int]:
    """Return the numbers of the results in these cells, which come from these rows."""
    outcomes, numbers = layout.grid.outcomes, dict[str, list[int]]()
    for cell in dict.fromkeys(cells):
        rolls = outcomes.split_rolls(cell)
        wrong = [roll for roll in dict.fromkeys(rolls) if not outcomes.is_result(roll)]
        if wrong and cell not in BLANKS:
            raise _cell_fault(cell, wrong[0], rows, layout, table)
        numbers[cell] = [] if wrong else [outcomes.number(roll) or 0 for roll in rolls]
    return [number for cell in cells for number in numbers[cell]]


def _cell_fault(cell: str, roll: str, rows: list[Row], layout: Layout, table: Table) -> InputError:
    """Return the error for the first row that has this cell among its rolls."""
    line, cells = next(
        row
        for row in rows
        if cell in row[1] or are_parts(layout.columns)
        if any(cell in own for own in _cells_by_die([row], layout).values())
    )
    if cell in cells:
        table.check_cell(line, cells.index(cell), cell)
    advice = (
        messages.MARK_NOTES() if could_be_words(roll) and not layout.grid.outcomes.labels else None
    )
    return table.fault(layout.grid.outcomes.unknown_result(roll).then(advice), line)


def _first_line(number: int, layout: Layout) -> int:
    """Return the first line that has this result among its rolls."""
    outcomes = layout.grid.outcomes
    for row in layout.grid.body:
        cells = set(chain.from_iterable(_cells_by_die([row], layout).values()))
        if any(number in map(outcomes.number, outcomes.split_rolls(cell)) for cell in cells):
            break
    return row[0]


def _refuse_stray_rolls(layout: Layout, table: Table) -> None:
    """Refuse a result in a column that has no heading, or was empty where the layout was judged."""
    grid = layout.grid
    if _runs_on(layout):
        return
    known = {c.index for c in grid.columns if c.heading or not grid.header or c in layout.columns}
    known |= {c.index for c in grid.columns if c.index < layout.columns[0].index}
    full = next(at for at in range(WIDEST + 1) if at not in known)
    for line, cells in [row for row in grid.body if len(row[1]) > full]:
        stray = (cell for at, cell in enumerate(cells) if cell and at not in known)
        if any(map(grid.outcomes.is_result, stray)):
            raise table.fault(messages.EXTRA_ROLLS(), line)


def _check_total(grid: Grid, order: list[int], table: Table) -> None:
    """Refuse a total that is neither the number of the rolls nor their sum."""
    totals = [(line, cells[-1]) for line, cells in grid.totals if is_number(cells[-1])]
    if totals and not grid.outcomes.labels and totals[-1][1] != str(sum(order)):
        check_totals(len(order), totals, table)
