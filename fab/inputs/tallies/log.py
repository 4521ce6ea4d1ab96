"""Reads a log's rolls, in the order that they were written, for each die that it names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from fab.core.numerals import is_number
from fab.inputs.tables.table import Row, Table, cell_at, is_total
from fab.inputs.tallies import messages
from fab.inputs.tallies.counts import Cell, check_totals
from fab.inputs.tallies.die_names import DieNameTracker
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.outcomes import BLANKS, Outcomes, could_be_words


@dataclass
class Log:
    """The rolls in a log.

    Attributes:
        rolls: The results' numbers, by the name of the die.
        lines: The line on which each number first appears.
    """

    rolls: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    lines: dict[int, int] = field(default_factory=dict)


def read_log(rows: Iterable[Row], layout: Layout, table: Table, outcomes: Outcomes) -> Log:
    """Read the rows in one pass, and parse each distinct cell only once."""
    log, numbers, totals = Log(), dict[str, int](), list[Cell]()
    names, column = DieNameTracker(layout, table), layout.face
    width = max(len(layout.header), (column or 0) + 1)
    lone = column is not None and not layout.names
    is_result = cache(outcomes.is_result)
    for line, cells in _without_notes(rows, totals, layout, table, outcomes):
        if lone and len(cells) == width and (roll := cells[column or 0]) in numbers:
            log.rolls[""].append(numbers[roll])  # the bulk of a long log
            continue
        if (column is not None or layout.dice) and any(map(is_result, cells[width:])):
            raise table.fault(messages.EXTRA_ROLLS(), line)
        for heading, roll in _rolls_in(cells, layout, outcomes):
            if roll not in numbers and is_result(roll):
                numbers[roll] = outcomes.number(roll) or 0
                log.lines.setdefault(numbers[roll], line)
            if roll in numbers:
                log.rolls[names.name_for(line, cells, heading)].append(numbers[roll])
            elif roll not in BLANKS:
                raise table.fault(outcomes.unknown_result(roll), line)
    if not (layout.dice or layout.names):  # else a total may be of one die, or of all
        check_totals(len(log.rolls[""]), totals, table)
    return log


def _rolls_in(cells: list[str], layout: Layout, outcomes: Outcomes) -> list[tuple[str, str]]:
    """Return a row's rolls, each paired with the name of its column's die."""
    if layout.added:
        dice = [cell_at(cells, column) for column in layout.dice]
        whole = all(die.isdecimal() and len(die) < 10 for die in dice)
        if whole:
            return [("", str(sum(map(int, dice))))]
        return [("", " + ".join(dice))] if any(dice) else []
    if layout.dice:
        return [(name, cell_at(cells, column)) for column, name in layout.dice.items()]
    if layout.face is not None:
        return [("", cell_at(cells, layout.face))]
    rolls = cells[layout.margin :]
    if not outcomes.has_words:  # spaces and commas may both part the rolls
        rolls = re.split(r"[\s,;]+", " ".join(rolls))
    return [("", roll) for roll in rolls]


def _without_notes(
    rows: Iterable[Row], totals: list[Cell], layout: Layout, table: Table, outcomes: Outcomes
) -> Iterator[Row]:
    """Yield all but repeated headers, summaries and a last note. Add totals to `totals`."""
    is_result, is_word = cache(outcomes.is_result), cache(could_be_words)
    prose: Cell | None = None  # it may end a log; if rolls follow, it may have been meant as one
    among_names = could_be_words(layout.rows[0][1][0]) and len(layout.rows[0][1]) > 1
    rolled = False
    for line, cells in rows:
        first = cells[0] or next(filter(None, cells))
        if not first.isdecimal() and is_word(first):
            if cells == layout.header or outcomes.is_summary(cells, among_names):
                totals += [(line, cells[-1])] if is_total(first) and is_number(cells[-1]) else []
                continue
            if not outcomes.has_words and not any(map(is_result, cells)) and not layout.added:
                prose = prose or (line, " ".join(cells))
                continue
        if prose:
            raise table.fault(
                outcomes.unknown_result(prose[1]).then(messages.MARK_NOTES()), prose[0]
            )
        rolled = True
        yield line, cells
    if prose and not rolled:
        raise table.fault(outcomes.unknown_result(prose[1]), prose[0])
    if prose:
        table.warn(messages.TAKEN_FOR_NOTE(line=prose[0], text=prose[1]))
