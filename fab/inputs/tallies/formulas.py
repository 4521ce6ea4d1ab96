"""The form of a log in which a column says what was rolled, such as `1d20+5`."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from fab.inputs.tables.table import Row, Table, cell_at
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column, with_role
from fab.inputs.tallies.grid import Grid
from fab.inputs.tallies.headings import Role
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.outcomes import BLANKS, Outcomes

MOST_FORMULAS = 100

# A chat command, a label such as [STR] or (15), a comment, and marks for critical hits.
_DECORATION = re.compile(
    r"^.*:|^[/!.]\w+ |^(roll(s|ed|ing)?) |\[[^\[\]]*\]|\([\d\s,*~]*\)|#.*|c[sf][<>=]*\d+|[`\s]",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"[-+\d(]*[dw](\d|%|f\b)", re.IGNORECASE)
_LONGEST = 200
_MOST_LISTED = 6


@dataclass(frozen=True)
class Formula:
    """Dice notation, in one spelling for all that mean the same, and what it can give."""

    text: str
    outcomes: Outcomes


# Returns None for notation whose odds cannot be worked out.
FormulaParser = Callable[[str], Formula | None]


def notation_in(cell: str) -> str:
    """Return the dice notation in a cell, or empty text if it holds none."""
    text = _DECORATION.sub("", cell[:_LONGEST].strip(": ").removeprefix("[[").removesuffix("]]"))
    return text if _FORMULA.match(text) else ""


def formula_column(grid: Grid) -> Column | None:
    """Return the column that is mostly notation, if there is one. `D1` and `D2` name dice."""
    found = []
    for column in grid.columns:
        texts = list(map(cache(notation_in), column.filled))
        bare = {int(text[1:]) for text in texts if re.fullmatch(r"[dD]\d{1,3}", text)}
        numbered = 1 in bare or (any(n + 1 in bare for n in bare) and len(bare) == len(set(texts)))
        if 2 * sum(map(bool, texts)) > len(texts) and not numbered:
            found.append(column)
    # Beside `Die`, which holds d20, `Formula` has the modifier too.
    return max(found, key=lambda c: len(set(map(notation_in, set(c.filled)))), default=None)


def group_by_formula(
    grid: Grid, column: Column, parse: FormulaParser, table: Table
) -> list[tuple[Formula, list[Row]]]:
    """Return each formula with its rows, and warn of any whose odds are unknown."""
    by_notation, notation = defaultdict[str, list[Row]](list), cache(notation_in)
    for line, cells in grid.body:
        if not (cell := cell_at(cells, column.index)) and any(map(grid.outcomes.is_data, cells)):
            raise table.fault(messages.NO_FORMULA(), line)
        by_notation[notation(cell) or cell].append((line, cells))
        if len(by_notation) > 2 * MOST_FORMULAS:
            raise table.fault(messages.TOO_MANY_FORMULAS(most=MOST_FORMULAS), line)
    groups, unknown = dict[str, tuple[Formula, list[Row]]](), []
    for text, rows in by_notation.items():
        if formula := parse(text):
            groups.setdefault(formula.text, (formula, []))[1].extend(rows)
        elif text:
            unknown.append(text)
    if len(groups) > MOST_FORMULAS:
        raise table.fault(messages.TOO_MANY_FORMULAS(most=MOST_FORMULAS))
    if unknown:
        count = sum(len(by_notation[text]) for text in unknown)
        left_out = messages.FORMULAS_LEFT_OUT(formulas=unknown[:_MOST_LISTED], count=count)
        if not groups:
            raise table.fault(left_out, by_notation[unknown[0]][0][0])
        table.warn(left_out)
    return [(formula, sorted(rows)) for formula, rows in groups.values()]


def find_formula_logs(grid: Grid, formulas: Column) -> list[Layout]:
    """Return a layout for each column that could hold what the formulas gave."""
    figures = [c for c in grid.columns if c is not formulas and c.holds_counts]
    counts = with_role(figures, Role.COUNT)[:1]
    others = (Role.DERIVED, Role.SHARE, Role.MODIFIER, Role.UNRELATED, Role.ROW_NUMBER, Role.COUNT)
    figures = [c for c in figures if c.role not in others and c.data_share >= 0.5]
    figures = [c for c in figures if not c.numbers_rows] or figures
    headed = with_role(figures, Role.TOTAL) or with_role(figures, Role.RESULT)
    if counts:
        return [Layout(grid, counts, results) for results in headed or figures]
    return [Layout(grid, [column]) for column in headed or figures]


def narrow_to(layout: Layout, formula: Formula, rows: Sequence[Row], table: Table) -> Layout:
    """Return the layout of one formula's rows, or refuse a result that it cannot give."""
    outcomes = formula.outcomes
    possible = cache(
        lambda cell: cell in BLANKS or 0 < (outcomes.number(cell) or 0) <= outcomes.size
    )
    for line, cells in rows:
        for column in [layout.results] if layout.results else layout.columns:
            if not possible(cell := cell_at(cells, column.index)):
                table.check_cell(line, column.index, cell)
                raise table.fault(messages.NOT_FROM_FORMULA(formula=formula.text, text=cell), line)
    grid = replace(layout.grid, outcomes=formula.outcomes, body=list(rows), totals=[])
    grid.columns = layout.grid.columns
    return replace(layout, grid=grid)
