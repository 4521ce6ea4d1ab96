"""From a tally or a log of rolls to a count for each outcome."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from fab.core.errors import InputError
from fab.core.numerals import is_number
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import quoted
from fab.inputs.tables.rows import Dialect, Row, Table, cell_at, is_total, read_table
from fab.inputs.tallies.amounts import MOST_ROLLS, Amounts, Cell, read_amounts
from fab.inputs.tallies.conditions import find_conditions
from fab.inputs.tallies.dice import find_dice
from fab.inputs.tallies.layout import Layout
from fab.inputs.tallies.log import Log, read_log
from fab.inputs.tallies.naming import Namer, shortened
from fab.inputs.tallies.outcomes import BLANKS, Outcomes, could_be_words

# The layout is judged from this many cells, and only a log goes on for longer.
_HEAD_CELLS = 4000
_WIDEST_HEAD = 500
# With this many rolls for each outcome, one that is absent did not just fail to come up.
_PLENTY = 10

Vet = Callable[[list[str]], None]
Finder = Callable[[list[Row], Table, Outcomes], Layout]


@dataclass(frozen=True)
class DieRolls:
    """What one die gave. A log keeps its `order`, in which the outcomes count from `first`."""

    name: str
    counts: tuple[int, ...]
    total: int | None
    order: Sequence[int] = ()
    first: int = 1


@dataclass(frozen=True)
class Tally:
    """`total` is None where the file gives shares, but not of how many rolls.

    dice: what each die gave. One, with no name, unless they were told apart.
    says_totals: the results are headed as sums.
    """

    counts: tuple[int, ...]
    total: int | None
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    reading: str
    dice: tuple[DieRolls, ...]
    says_totals: bool


def read_tally(
    path: Source, outcomes: Outcomes, vet: Vet | None = None, encoding: str | None = None
) -> Tally:
    """The rolls of one die. Where it has a column for each table, `dice` has one for each.

    `vet` sees the comments, and may refuse the file before its rows.
    """
    return _read(path, outcomes, encoding, partial(_interpret, outcomes, find_conditions, vet))


def read_dice(
    path: Source, outcomes: Outcomes, by: str | None = None, encoding: str | None = None
) -> Tally:
    """The rolls of one die or several. `by` is the column that names them, if no heading says."""
    return _read(
        path, outcomes, encoding, partial(_interpret, outcomes, partial(find_dice, by=by), None)
    )


def _read(
    path: Source, outcomes: Outcomes, encoding: str | None, interpret: Callable[[Table], Tally]
) -> Tally:
    # Among labels, `Team #1` is text.
    comment = r"^#(?!\d)|\s#(\s|$)" if outcomes.labels else "#"
    dialect = Dialect(not outcomes.worded, comment, frozenset(outcomes.labels), encoding)
    return read_table(path, interpret, dialect)


def _interpret(outcomes: Outcomes, find: Finder, vet: Vet | None, table: Table) -> Tally:
    rows = _spread(table.rows, outcomes) if outcomes.worded else table.rows
    head, cells = [], 0
    for row in rows:
        head.append(row)
        cells += len(row[1])
        if cells > _HEAD_CELLS:
            break
    if vet:
        vet(table.comments)
    layout = find([(line, cells[:_WIDEST_HEAD]) for line, cells in head], table, outcomes)
    if layout.count is None:
        body = itertools.chain(head[len(layout.titles) :], rows)
        dice = _logs(read_log(body, layout, table, outcomes), table, outcomes)
    else:
        rest = itertools.islice(rows, 0 if layout.across else _HEAD_CELLS)
        dice = _tallies([*layout.rows, *rest], layout, table, outcomes)
        if beyond := next(rows, None):
            raise table.fault(f"this tally is too long: keep a row to a {outcomes.noun}", beyond[0])
    counts = tuple(map(sum, zip(*(die.counts for die in dice), strict=True)))
    if not 0 < (rolls := sum(counts)) <= MOST_ROLLS:
        raise table.fault(f"this holds {rolls:,} rolls: fab takes 1 to {MOST_ROLLS:,}")
    dice = [die for die in dice if any(die.counts)]
    names = shortened([die.name for die in dice]) if dice[1:] else [""]
    above = layout.header or (layout.titles[-1][1] if layout.titles else ())
    return Tally(
        counts,
        None if any(die.total is None for die in dice) else rolls,
        (*table.comments, *(" ".join(cells) for _, cells in layout.titles)),
        tuple(map(str, table.warnings)),
        f"{table.path.name} was read as {layout.reading}.",
        tuple(replace(die, name=name) for die, name in zip(dice, names, strict=True)),
        layout.face is not None and is_total(cell_at(above, layout.face)),
    )


def _logs(log: Log, table: Table, outcomes: Outcomes) -> list[DieRolls]:
    times = {name: Counter(rolls) for name, rolls in log.rolls.items()}
    rolls, zeros = sum(map(len, log.rolls.values())), sum(each[0] for each in times.values())
    certain = rolls >= _PLENTY * outcomes.size and zeros >= 3
    start = _first_number(log.lines, certain, table, outcomes)
    every = range(start, start + outcomes.size)
    return [
        DieRolls(name, tuple(times[name][n] for n in every), len(order), order, start)
        for name, order in log.rolls.items()
    ]


def _tallies(rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes) -> list[DieRolls]:
    """Each die's rows and column are a tally like any other."""
    assert layout.count is not None
    names, parts = Namer(layout, table), defaultdict[tuple[str, int], list[Row]](list)
    for line, cells in rows:
        if not layout.names or not (cells == layout.header or is_total(cells[0])):
            for column, heading in (layout.dice or {layout.count: ""}).items():
                parts[names.of(line, cells, heading), column].append((line, cells))
    dice = []
    for (name, column), part in parts.items():
        amounts = _tally(part, replace(layout, count=column), table, outcomes)
        dice.append(DieRolls(name, tuple(amounts.counts), amounts.total))
    return dice


def _spread(rows: Iterator[Row], outcomes: Outcomes) -> Iterator[Row]:
    """Labels hold spaces and commas, so a line is cut only where that leaves a label whole."""
    commas = any("," in label for label in outcomes.labels)
    for line, cells in rows:
        if len(cells) == 1 and not outcomes.holds(cells[0]):
            *label, last = cells[0].split()
            named = " ".join(label).rstrip(":= ")
            if outcomes.holds(named) and is_number(last):
                cells = [named, last]
            elif label and all(map(outcomes.holds, [*label, last])):
                cells = [*label, last]
        elif commas:
            for end, mark in itertools.product((len(cells), len(cells) - 1), (", ", ",")):
                if end > 1 and outcomes.holds(whole := mark.join(cells[:end])):
                    cells = [whole, *cells[end:]]
                    break
        yield line, cells


def _first_number(lines: dict[int, int], certain: bool, table: Table, outcomes: Outcomes) -> int:
    """Whether the file counts from 0 or from 1, given the first line of each number in it."""
    if 0 not in lines:
        return 1
    noun = outcomes.noun
    # A d10 is numbered 0 to 9.
    is_d10 = noun == "side" and outcomes.size == 10
    own = ". To keep a d10's own numbers, set `labels` to 0,1,2,3,4,5,6,7,8,9" * is_d10
    if outcomes.size in lines or not certain:
        advice = f"If this file counts from 0, add 1 to every {noun}"
        raise table.fault(f"{outcomes.objection('0')}. {advice}{own}", lines[0])
    table.warn(f"the {noun}s count from 0 here, so {noun} 0 was read as {noun} 1, and so on{own}")
    return 0


def _tally(rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes) -> Amounts:
    entries, totals = _entries(rows, layout, table, outcomes)
    lines = {number: line for number, (line, _) in reversed(entries)}
    first = _first_number(lines, len(lines) == outcomes.size, table, outcomes)
    # Whole tallies one under another add up, as do sectors that share a label. Else it is a slip.
    if len(set((times := Counter(number for number, _ in entries)).values())) > 1:
        repeated = times.most_common(1)[0][0]
        *_, earlier, later = (line for number, (line, _) in entries if number == repeated)
        twice = f"{outcomes.name(repeated)} is listed twice, on lines {earlier} and {later}"
        if not (outcomes.labels and layout.says_counts):
            raise table.fault(f"{twice}: keep one", later)
        table.warn(f"{twice}, and its counts were added")
    if not (filled := [(number, cell) for number, cell in entries if cell[1] not in BLANKS]):
        raise table.fault("the counts are all blank: fill them in", rows[0][0])
    amounts = read_amounts([cell for _, cell in filled], totals, layout, table)
    counts = Counter[int]()
    for (number, _), count in zip(filled, amounts.counts, strict=True):
        counts[number] += count
    every = range(first, first + outcomes.size)
    if absent := [number for number in every if number not in counts]:
        names = ", ".join(map(outcomes.name, absent[:6])) + " and more" * (len(absent) > 6)
        if counts.total() >= _PLENTY * len(counts):
            message = f"there is no count for {names}: add it, as 0 if it never came up"
            raise table.fault(message, lines.get(absent[0]))
        table.warn(f"there is no count for {names}, which is taken as 0")
    return Amounts([counts[number] for number in every], amounts.total)


def _entries(
    rows: list[Row], layout: Layout, table: Table, outcomes: Outcomes
) -> tuple[list[tuple[int, Cell]], list[Cell]]:
    """Each row's number and count, and the totals."""
    assert layout.face is not None and layout.count is not None
    entries, totals, problems = [], [], []
    width = len(layout.header) or min((len(c) for _, c in rows if len(c) > 1), default=2)
    named = [line for line, cells in rows if outcomes.holds(cell_at(cells, layout.face))]
    last_entry = max(named, default=0)
    complete = len(named) >= outcomes.size and not outcomes.labels
    for line, cells in rows:
        face, count = cell_at(cells, layout.face), cell_at(cells, layout.count)
        # The separator may have cut an unquoted `1,604` or `0,012` in the last column.
        cut = table.separator in ", " and layout.count == width - 1
        if cut and all(piece.rstrip("%").isdecimal() for piece in cells[layout.count :]):
            count = table.separator.join(cells[layout.count :])
        is_note = complete and line > last_entry and could_be_words(face)
        if outcomes.holds(face):
            entries.append((outcomes.number(face) or 0, (line, count)))
        elif not is_number(count) and not outcomes.is_data(face):
            continue
        elif outcomes.of_totals and is_number(face) and count in ("0", *BLANKS):
            continue  # a class's chart for two dice often has a row for 1
        elif not face and line < last_entry:
            problems.append(Problem(f"this count has no {outcomes.noun}: add it", table.path, line))
        elif not face or outcomes.is_summary(cells):
            if is_number(count) and (not face or any(map(is_total, cells))):
                totals.append((line, count))
        elif is_note and not outcomes.is_data(face):
            table.warn(f"line {line}, {quoted(face)}, was taken for a note")
        else:
            problems.append(Problem(outcomes.objection(face), table.path, line))
    if problems:
        raise InputError.of(problems)
    return entries, totals
