"""Reads a tally or a log of rolls into a count for each result."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from fab.core.errors import InputError
from fab.core.numerals import is_number
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.table import Dialect, Row, Table, cell_at, is_total
from fab.inputs.tallies import messages
from fab.inputs.tallies.counts import MOST_ROLLS, Cell, Counts, read_counts
from fab.inputs.tallies.die_names import DieNameTracker, shorten_names
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.log import Log, read_log
from fab.inputs.tallies.outcomes import BLANKS, Outcomes, could_be_words
from fab.inputs.tallies.several_dice import find_dice
from fab.inputs.tallies.surfaces import find_surfaces

# The layout is judged from this many cells, and only a log goes on for longer.
_HEAD_CELLS = 4000
_WIDEST_HEAD = 500
# With this many rolls for each outcome, one that is absent did not just fail to come up.
_ENOUGH_ROLLS = 10
_MOST_LISTED = 6
_D10_LABELS = Remedy("labels", tuple("0123456789"))

CommentCheck = Callable[[list[str]], None]
LayoutFinder = Callable[[list[Row], Table, Outcomes], Layout]


@dataclass(frozen=True)
class DieRolls:
    """The rolls of one die.

    Attributes:
        total: The number of rolls, or None for shares of an unknown number.
        order: The results as they came, if the file is a log.
        first: The number of the first result in `order`: 0 or 1.
    """

    name: str
    counts: tuple[int, ...]
    total: int | None
    order: Sequence[int] = ()
    first: int = 1


@dataclass(frozen=True)
class Tally:
    """The rolls in one file.

    Attributes:
        counts: How often each result came up, over all the dice.
        total: The number of rolls, or None for shares of an unknown number.
        notes: The file's comments and titles.
        reading: A line for the summary that says how the file was read.
        dice: Each die's rolls. There is one, with no name, unless they were told apart.
        says_totals: The results are headed as sums.
    """

    counts: tuple[int, ...]
    total: int | None
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]
    reading: str
    dice: tuple[DieRolls, ...]
    says_totals: bool


def read_tally(
    path: Source, outcomes: Outcomes, check_comments: CommentCheck | None = None
) -> Tally:
    """Read the rolls of one die. If it has a column for each surface, so does `Tally.dice`.

    `check_comments` is given the first comments, and may refuse the file before its rows are read.
    """
    interpret = partial(_interpret, outcomes, find_surfaces, check_comments)
    return read_table(path, interpret, _dialect(outcomes))


def read_dice(
    path: Source,
    outcomes: Outcomes,
    by: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Tally:
    """Read the rolls of one die or several. `by` is the column that names them, if none says so."""
    interpret = partial(_interpret, outcomes, partial(find_dice, by=by), None)
    return read_table(path, interpret, replace(_dialect(outcomes, encoding), sheet=sheet))


def _dialect(outcomes: Outcomes, encoding: str | None = None) -> Dialect:
    # Among labels, `Team #1` is text.
    comment = r"^#(?!\d)|\s#(\s|$)" if outcomes.labels else "#"
    return Dialect(not outcomes.has_words, comment, frozenset(outcomes.labels), encoding)


def _interpret(
    outcomes: Outcomes, find: LayoutFinder, check_comments: CommentCheck | None, table: Table
) -> Tally:
    """Find the table's layout from its first rows, and then read all of it."""
    rows = iter(table.rows)
    rows = _resplit_labels(rows, outcomes) if outcomes.has_words else rows
    head, cells = [], 0
    for row in rows:
        head.append(row)
        cells += len(row[1])
        if cells > _HEAD_CELLS:
            break
    if check_comments:
        check_comments(table.comments)
    layout = find([(line, cells[:_WIDEST_HEAD]) for line, cells in head], table, outcomes)
    if layout.count is None:
        body = itertools.chain(head[len(layout.titles) :], rows)
        dice = _count_logs(read_log(body, layout, table, outcomes), table, outcomes)
    else:
        rest = itertools.islice(rows, 0 if layout.across else _HEAD_CELLS)
        dice = _read_tallies([*layout.rows, *rest], layout, table, outcomes)
        if beyond := next(rows, None):
            raise table.fault(messages.TALLY_TOO_LONG(), beyond[0])
    counts = tuple(map(sum, zip(*(die.counts for die in dice), strict=True)))
    if not 0 < (rolls := sum(counts)) <= MOST_ROLLS:
        raise table.fault(messages.ROLLS_OUT_OF_RANGE(rolls=rolls, most=MOST_ROLLS))
    dice = [die for die in dice if any(die.counts)]
    names = shorten_names([die.name for die in dice]) if dice[1:] else [""]
    above = layout.header or (layout.titles[-1][1] if layout.titles else ())
    return Tally(
        counts,
        None if any(die.total is None for die in dice) else rolls,
        (*table.comments, *(" ".join(cells) for _, cells in layout.titles)),
        tuple(table.warnings),
        " ".join([layout.describe(table.path.name), *map(str, table.notes)]),
        tuple(replace(die, name=name) for die, name in zip(dice, names, strict=True)),
        layout.face is not None and is_total(cell_at(above, layout.face)),
    )


def _count_logs(log: Log, table: Table, outcomes: Outcomes) -> list[DieRolls]:
    """Count each die's rolls in a log."""
    times = {name: Counter(rolls) for name, rolls in log.rolls.items()}
    rolls, zeros = sum(map(len, log.rolls.values())), sum(each[0] for each in times.values())
    certain = rolls >= _ENOUGH_ROLLS * outcomes.size and zeros >= 3
    start = _first_number(log.lines, certain, table, outcomes)
    every = range(start, start + outcomes.size)
    return [
        DieRolls(name, tuple(times[name][n] for n in every), len(order), order, start)
        for name, order in log.rolls.items()
    ]


def _read_tallies(
    rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes
) -> list[DieRolls]:
    """Read each die's rows and column as a tally of its own."""
    assert layout.count is not None
    names, parts = DieNameTracker(layout, table), defaultdict[tuple[str, int], list[Row]](list)
    for line, cells in rows:
        if not layout.names or not (cells == layout.header or is_total(cells[0])):
            for column, heading in (layout.dice or {layout.count: ""}).items():
                parts[names.name_for(line, cells, heading), column].append((line, cells))
    dice = []
    for (name, column), part in parts.items():
        found = _read_counts_of_die(part, replace(layout, count=column), table, outcomes)
        dice.append(DieRolls(name, tuple(found.counts), found.total))
    return dice


def _resplit_labels(rows: Iterator[Row], outcomes: Outcomes) -> Iterator[Row]:
    """Split the rows again so as to leave whole any labels that hold spaces or commas."""
    commas = any("," in label for label in outcomes.labels)
    for line, cells in rows:
        if len(cells) == 1 and not outcomes.is_result(cells[0]):
            *label, last = cells[0].split()
            named = " ".join(label).rstrip(":= ")
            if outcomes.is_result(named) and is_number(last):
                cells = [named, last]
            elif label and all(map(outcomes.is_result, [*label, last])):
                cells = [*label, last]
        elif commas:
            for end, mark in itertools.product((len(cells), len(cells) - 1), (", ", ",")):
                if end > 1 and outcomes.is_result(whole := mark.join(cells[:end])):
                    cells = [whole, *cells[end:]]
                    break
        yield line, cells


def _first_number(lines: dict[int, int], certain: bool, table: Table, outcomes: Outcomes) -> int:
    """Return 0 or 1: the number from which the file counts its results.

    Args:
        lines: The first line of each number in the file.
        certain: Whether there is enough to show that a 0 is no slip.
    """
    if 0 not in lines:
        return 1
    # A d10 is numbered 0 to 9.
    is_d10 = outcomes.kind == "side" and outcomes.size == 10
    advice = messages.KEEP_D10_NUMBERS(remedy=_D10_LABELS) if is_d10 else None
    if outcomes.size in lines or not certain:
        raise table.fault(outcomes.unknown_result("0").then(messages.ADD_ONE(), advice), lines[0])
    table.warn(messages.COUNTS_FROM_ZERO().then(advice))
    return 0


def _read_counts_of_die(
    rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes
) -> Counts:
    """Read one die's count of each result."""
    entries, totals = _read_entries(rows, layout, table, outcomes)
    lines = {number: line for number, (line, _) in reversed(entries)}
    first = _first_number(lines, len(lines) == outcomes.size, table, outcomes)
    # Whole tallies one under another add up, as do sectors that share a label. Else it is a slip.
    if len(set((times := Counter(number for number, _ in entries)).values())) > 1:
        repeated = times.most_common(1)[0][0]
        *_, earlier, later = (line for number, (line, _) in entries if number == repeated)
        values = {"result": outcomes.describe(repeated), "first": earlier, "second": later}
        if not (outcomes.labels and layout.says_counts):
            raise table.fault(messages.RESULT_REPEATED(**values), later)
        table.warn(messages.REPEATS_ADDED(**values))
    if not (filled := [(number, cell) for number, cell in entries if cell[1] not in BLANKS]):
        raise table.fault(messages.BLANK_COUNTS(), rows[0][0])
    found = read_counts([cell for _, cell in filled], totals, layout, table)
    counts = Counter[int]()
    for (number, _), count in zip(filled, found.counts, strict=True):
        counts[number] += count
    every = range(first, first + outcomes.size)
    if absent := [number for number in every if number not in counts]:
        results, more = list(map(outcomes.describe, absent[:_MOST_LISTED])), absent[_MOST_LISTED:]
        if counts.total() >= _ENOUGH_ROLLS * len(counts):
            error = messages.MANY_COUNTS_MISSING if more else messages.COUNT_MISSING
            raise table.fault(error(results=results), lines.get(absent[0]))
        warning = messages.MANY_TAKEN_AS_ZERO if more else messages.TAKEN_AS_ZERO
        table.warn(warning(results=results))
    return Counts([counts[number] for number in every], found.total)


def _read_entries(
    rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes
) -> tuple[list[tuple[int, Cell]], list[Cell]]:
    """Return each row's result with its count's cell, and the cells of any totals."""
    assert layout.face is not None and layout.count is not None
    entries, totals, problems = [], [], []
    width = len(layout.header) or min((len(c) for _, c in rows if len(c) > 1), default=2)
    named = [line for line, cells in rows if outcomes.is_result(cell_at(cells, layout.face))]
    last_entry = max(named, default=0)
    complete = len(named) >= outcomes.size and not outcomes.labels
    for line, cells in rows:
        face, count = cell_at(cells, layout.face), cell_at(cells, layout.count)
        # The separator may have cut an unquoted `1,604` or `0,012` in the last column.
        cut = table.separator in (",", " ") and layout.count == width - 1
        if cut and all(piece.rstrip("%").isdecimal() for piece in cells[layout.count :]):
            count = table.separator.join(cells[layout.count :])
        is_note = complete and line > last_entry and could_be_words(face)
        if outcomes.is_result(face):
            entries.append((outcomes.number(face) or 0, (line, count)))
        elif not is_number(count) and not outcomes.is_data(face):
            continue
        elif outcomes.of_totals and is_number(face) and count in ("0", *BLANKS):
            continue  # a class's chart for two dice often has a row for 1
        elif not face and line < last_entry:
            problems.append(messages.COUNT_WITHOUT_RESULT().at(table.path, line))
        elif not face or outcomes.is_summary(cells):
            if is_number(count) and (not face or any(map(is_total, cells))):
                totals.append((line, count))
        elif is_note and not outcomes.is_data(face):
            table.warn(messages.TAKEN_FOR_NOTE(line=line, text=face))
        else:
            problems.append(outcomes.unknown_result(face).at(table.path, line))
    if problems:
        raise InputError.of(problems)
    return entries, totals
