"""Reads a tally or a log of rolls in the one layout that fits it, or asks which is meant."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.inputs.tables.forms import Reading, ask, choose_reading
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.table import Dialect, Table
from fab.inputs.tallies import formulas, messages
from fab.inputs.tallies.counts import MOST_ROLLS
from fab.inputs.tallies.die_names import shorten_names, with_names
from fab.inputs.tallies.forms import find_layouts, stated_layout
from fab.inputs.tallies.grid import Grid, make_grid
from fab.inputs.tallies.headings import Role
from fab.inputs.tallies.layout import NO_SETTINGS, DieRolls, Layout, Settings
from fab.inputs.tallies.lines import split_labels
from fab.inputs.tallies.log import read_log
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.tally import read_tallies

# Stands for the results of formulas until each row's own are known.
_ANY_NUMBER = Outcomes("side", 1000)

CommentCheck = Callable[[list[str]], None]
LayoutReader = Callable[[Layout, Table], tuple[Layout, list[DieRolls]]]


@dataclass(frozen=True)
class Tally:
    """The rolls in one file.

    Attributes:
        dice: Each die's rolls. There is one, with no name, unless they were told apart.
        notes: The file's comments and titles.
        reading: A line for the summary that says how the file was read.
        says_totals: The results are headed as sums.
    """

    dice: tuple[DieRolls, ...]
    notes: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    reading: str = ""
    says_totals: bool = False

    @property
    def counts(self) -> tuple[int, ...]:
        """How often each result came up, over all the dice. They must have the same results."""
        return tuple(map(sum, zip(*(die.counts for die in self.dice), strict=True)))

    @property
    def total(self) -> int | None:
        """The number of rolls, or None for shares of an unknown number."""
        totals = [die.total for die in self.dice]
        return None if None in totals else sum(filter(None, totals))

    def pooled(self) -> "Tally":
        """Return it with all its rolls as one die's."""
        order = list(chain.from_iterable(die.order for die in self.dice))
        return replace(
            self, dice=(DieRolls("", self.counts, self.total, order, self.dice[0].first),)
        )


def read_tally(
    path: Source,
    outcomes: Outcomes | None,
    settings: Settings = NO_SETTINGS,
    check_comments: CommentCheck | None = None,
    parse_formula: formulas.FormulaParser | None = None,
) -> Tally:
    """Read the rolls of one die or several.

    Args:
        outcomes: What can come up. With None, only a file that names its formulas has rolls.
        check_comments: May refuse the file by its comments, before its rows are read.
        parse_formula: Given this, a column of formulas says what can come up in each row.
    """
    known = outcomes or _ANY_NUMBER
    # Among labels, `Team #1` is text.
    comment = (
        r"^#(?!\d)|\s#(\s|$)" if known.labels else r"(?<![a-z] )#(?! of )|#(?= ?[^\d\s])(?! of )"
    )
    dialect = Dialect(
        not known.has_words,
        comment,
        frozenset(known.labels),
        settings.encoding,
        sheet=settings.sheet,
    )

    def interpret(table: Table) -> Tally:
        if check_comments:
            check_comments(table.comments)
        rows = split_labels(table.rows, known)
        grid = make_grid(table, rows, known)
        if parse_formula and (tally := _read_formulas(grid, outcomes, settings, parse_formula)):
            return tally
        if not outcomes:
            raise table.fault(messages.NO_FORMULAS())
        return _read_or_ask(find_layouts(grid, rows, settings), partial(_read, settings.by), table)

    with _collector_paused():
        return read_table(path, interpret, dialect)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Keep the garbage collector from searching a million new rows, which doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(by: str | None, layout: Layout, table: Table) -> tuple[Layout, list[DieRolls]]:
    layout = with_names(layout, by, table)
    return layout, (read_tallies if layout.results else read_log)(layout, table)


def _read_formulas(
    grid: Grid, stated: Outcomes | None, settings: Settings, parse: formulas.FormulaParser
) -> Tally | None:
    """Read a log formula by formula, unless it has none, or only that of the stated dice."""
    if grid.outcomes.has_words or not (column := formulas.formula_column(grid)):
        return None
    # A `rest` of plain numbers has no formulas.
    table = replace(grid.table, warnings=list(grid.table.warnings), rest="")
    groups = formulas.group_by_formula(grid, column, parse, table)
    if stated and len(groups) == 1 and table.warnings == grid.table.warnings:
        has_own_columns = sum(c.role is Role.DIE for c in grid.columns) > 1
        if has_own_columns or groups[0][0].outcomes == stated:
            return None

    def read(layout: Layout, table: Table) -> tuple[Layout, list[DieRolls]]:
        named = with_names(layout, settings.by, replace(table, warnings=[]))
        # A column headed `Dice` may hold what each die showed.
        names = [c for c in named.names if c is not column and (settings.by or not c.data_share)]
        layout = replace(named, names=names)
        dice = []
        for formula, rows in groups:
            own = formulas.narrow_to(layout, formula, rows, table)
            for die in (read_tallies if own.results else read_log)(own, table):
                dice.append(replace(die, name=f"{formula.text}\t{die.name}", formula=formula.text))
        return replace(layout, names=[column, *layout.names]), dice

    layouts = formulas.find_formula_logs(grid, column)
    if settings.columns:
        layouts = [stated_layout(grid, settings.layout or "log", settings.columns)]
    if not layouts:
        raise table.fault(messages.NO_ROLLS(heading="result"))
    return _read_or_ask(layouts, read, table)


def _read_or_ask(layouts: Sequence[Layout], read: LayoutReader, table: Table) -> Tally:
    """Return the rolls, if the layouts agree on them. Only those that can be read are offered."""
    readable: list[tuple[Layout, Tally]] = []
    failed: list[tuple[Layout, InputError]] = []
    for layout in layouts:
        own = replace(table, warnings=list(table.warnings))
        try:
            readable.append((layout, _summarise(*read(layout, own), own)))
        except InputError as error:
            failed.append((layout, error))
    if not readable:
        raise failed[0][1]
    readings = [Reading(tally.dice, layout.answer()) for layout, tally in readable]
    offered = [layout for layout, _ in readable]
    # The layout that was meant may be missing from the answers only for a mistyped cell.
    alike = [error for layout, error in failed if layout.form == offered[-1].form]
    choose_reading(table, readings, _question(offered, alike))
    if failed or all(layout.in_doubt for layout in layouts):
        raise ask(table, _question(layouts, [error for _, error in failed]), [readings[0].answer])
    return readable[0][1]


def _question(layouts: Sequence[Layout], errors: list[InputError]) -> Problem:
    """Return the question that chooses among the layouts, with why another cannot be read."""
    are_logs = {layout.form == "log" for layout in layouts}
    question = messages.WHICH_ROLLS if True in are_logs else messages.WHICH_COUNTS
    fault = messages.OTHER_READING_FAILS(reason=errors[0].problems[0].message) if errors else None
    return (messages.WHICH_LAYOUT if len(are_logs) > 1 else question)().then(fault)


def _summarise(layout: Layout, dice: list[DieRolls], table: Table) -> Tally:
    """Return the dice under their short names, with what there is to say about the reading."""
    if not 0 < (rolls := sum(sum(die.counts) for die in dice)) <= MOST_ROLLS:
        raise table.fault(messages.ROLLS_OUT_OF_RANGE(rolls=rolls, most=MOST_ROLLS))
    _warn_of_skipped_rows(layout, table)
    dice = [die for die in dice if any(die.counts)]
    names = shorten_names([die.name for die in dice]) if dice[1:] else [dice[0].formula]
    return Tally(
        tuple(replace(die, name=name) for die, name in zip(dice, names, strict=True)),
        tuple(layout.grid.comments),
        tuple(table.warnings),
        " ".join([layout.describe(), *map(str, table.notes)]),
        (layout.results or layout.columns[0]).role is Role.TOTAL,
    )


def _warn_of_skipped_rows(layout: Layout, table: Table) -> None:
    """Warn of a title or a note that might have been meant as a roll or a count."""
    grid, is_log = layout.grid, not layout.results
    for line, cells in grid.notes:
        if is_log or any(map(grid.outcomes.is_data, cells)):
            table.warn(messages.TAKEN_FOR_NOTE(line=line, text=" ".join(filter(None, cells))))
    for line, cells in grid.titles if is_log else ():
        is_just_above = line + 1 == grid.body[0][0] and (grid.header or grid.outcomes.has_words)
        if is_just_above or any(map(grid.outcomes.is_result, cells)):
            table.warn(messages.TAKEN_FOR_TITLE(line=line, text=" ".join(filter(None, cells))))
