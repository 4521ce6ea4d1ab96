"""Tries each form on a table, and returns the layouts that fit it and the user's settings."""

from collections.abc import Sequence
from dataclasses import replace

from fab.core.numerals import is_number
from fab.inputs.tables.forms import ask
from fab.inputs.tables.table import Row
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import with_role
from fab.inputs.tallies.grid import Grid
from fab.inputs.tallies.headings import Role, role_of
from fab.inputs.tallies.layout import Layout, Settings, find_columns
from fab.inputs.tallies.log_forms import FEW_ROWS, find_logs, head_by_numbers
from fab.inputs.tallies.tally_forms import (
    choose_counts,
    find_tallies,
    is_headed_as_tally,
    transpose,
    with_faces_above,
)


def find_layouts(grid: Grid, rows: list[Row], settings: Settings) -> list[Layout]:
    """Return at least one layout. If none fits, reading it will name the cell at fault."""
    table = grid.table
    turned = transpose(table, rows, grid.outcomes)
    across = choose_counts(turned, turned.columns[0]) if turned else []
    if not turned and (turned := with_faces_above(grid)):
        across = [Layout(turned, turned.columns[1:], turned.columns[0], in_doubt=True)]
    if not across and not any(c.data_share or grid.outcomes.has_words for c in grid.columns):
        line = grid.body[0][0] if grid.body else None
        raise table.fault(messages.NO_ROLLS(heading=grid.outcomes.kind), line)
    down = find_tallies(grid)
    logs = find_logs(head_by_numbers(grid)) if grid.columns else []
    if not (across or down or settings.layout == "log"):
        _refuse_empty_tally(logs[0])
    fitting = _fitting(across, down, logs, grid)
    if not (settings.layout or settings.columns):
        if grid.may_start_with_title and fitting == logs:
            line, cells = grid.body[0]
            question = messages.TITLE_OR_ROLL(line=line, text=" ".join(cells))
            raise ask(table, question, [log.answer() for log in logs])
        return fitting
    form = settings.layout or fitting[0].form
    of_form = {"across": across, "tally": down, "log": logs}[form]
    if settings.columns and (of_form or form == "tally"):
        return [stated_layout(of_form[0].grid if of_form else grid, form, settings.columns)]
    if not of_form:
        raise table.fault(messages.NOT_THIS_LAYOUT(layout=form))
    return of_form if of_form[1:] else [replace(of_form[0], in_doubt=False)]


def stated_layout(grid: Grid, form: str, names: Sequence[str]) -> Layout:
    """Return the layout that `layout` and `columns` give."""
    columns = find_columns(grid, names, "columns")
    if form == "log":
        return Layout(grid, columns)
    if len(columns) < 2:
        raise grid.table.fault(messages.NOT_THIS_LAYOUT(layout=form))
    return Layout(grid, columns[1:], columns[0])


def _fitting(
    across: list[Layout], down: list[Layout], logs: list[Layout], grid: Grid
) -> list[Layout]:
    """Return the tallies, the logs, or both if neither the headings nor the cells rule one out."""
    could_be_log = bool(logs) and all(
        not column.misfits and 0 not in column.results for column in logs[0].columns
    )
    if across:
        is_sure = not across[0].in_doubt and (not could_be_log or _is_headed_across(across[0]))
        return across if is_sure else across + logs
    if not down:
        return logs
    if is_headed_as_tally(down[0]):
        # A sheet may keep a log beside its tally.
        longest = max(len(c.results) for c in logs[0].columns)
        return down + logs if longest > 2 * len(down[0].columns[0].filled) + 2 else down
    if grid.outcomes.has_words:
        return down + logs if down[0].in_doubt else down
    return down + logs if could_be_log or down[0].in_doubt else down


def _is_headed_across(layout: Layout) -> bool:
    """Return whether the top row is sure to list results, rather than to number the rolls."""
    assert layout.results
    grid = layout.grid
    corner = next(cells[0] for line, cells in grid.table.rows if line == grid.lines[0])
    is_heading = not grid.outcomes.is_data(corner)
    if is_heading and role_of(corner) in (Role.RESULT, Role.DIE_NAME, Role.TOTAL):
        return True
    is_bare = is_number(corner) and len(grid.lines) == 2 and layout.results.counts_up
    # `Face 1,Face 2` may as well head what two dice showed.
    worded = not any(map(is_number, layout.results.filled))
    is_short = len(grid.lines) <= FEW_ROWS * grid.outcomes.size
    is_whole = layout.results.lists_every_result and is_short
    return is_bare or (worded and is_whole) or bool(with_role(layout.columns, Role.COUNT))


def _refuse_empty_tally(log: Layout) -> None:
    """Refuse a list of the results with no counts, which would pass for one roll of each."""
    grid = log.grid
    headed = any(role_of(heading) is Role.COUNT for heading in grid.header[1:])
    for column in grid.columns:
        listed = column.results == list(range(1, grid.outcomes.size + 1))
        alone = sum(c.data_share > 0 for c in grid.columns) == 1
        if listed and alone and (grid.outcomes.size > 3 or headed):
            raise grid.table.fault(messages.NO_COUNTS(), grid.body[0][0])
