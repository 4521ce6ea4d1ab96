"""Reads a class list, step by step: its layout, its columns, its rows, and then their names."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from fab.core.errors import InputError, InvalidValueError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.inputs.class_lists import layout, messages, rows
from fab.inputs.class_lists.accents import ask_about_accents
from fab.inputs.class_lists.labels import Labels, settle_remarks
from fab.inputs.class_lists.name_columns import find_name_columns
from fab.inputs.class_lists.roster import Choices, Roster
from fab.inputs.class_lists.saved_wheel import read_saved_wheel
from fab.inputs.class_lists.weight_column import EQUAL_CHANCES, find_weight_column
from fab.inputs.config import fields, weights
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.table import Dialect, cell_at

T = TypeVar("T")

_MOST_SHOWN = 6


@dataclass(frozen=True)
class Name:
    """One name for the wheel, with its weight and its line in the file."""

    label: str
    weight: Fraction
    line: int

    def as_sector(self) -> dict[str, Any]:
        """Return it as an item of a wheel's `sectors`."""
        weight = weights.weight.write(self.weight)
        return {"label": self.label} | ({} if weight == "1" else {"weight": weight})


@dataclass(frozen=True)
class Names:
    """The names in a class list, and how they were found.

    Attributes:
        summary: Lines to show the user, which are never written to a file.
        columns, weights: The columns of the names and of the weights, counted from 0.
    """

    entries: tuple[Name, ...]
    warnings: tuple[Problem, ...]
    summary: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()
    weights: int | None = None


def read_names(path: Source, choices: Choices | None = None, encoding: str | None = None) -> Names:
    """Read a class list. Raise a question if `choices` leaves open how."""
    chosen = choices or Choices()
    return read_roster(path, chosen, encoding, lambda roster: _interpret(roster, chosen.remarks))


def read_roster(
    path: Source, choices: Choices, encoding: str | None, interpret: Callable[[Roster], T]
) -> T:
    """Return what `interpret` makes of a list's header and the rows under it."""

    def lay_out(roster: Roster) -> T:
        layout.lay_out(roster)
        return interpret(roster)

    dialect = Dialect(encoding=encoding, private=True, sheet=choices.sheet)
    if not path.name.lower().endswith(".wheel"):
        return read_table(path, lambda table: lay_out(Roster(table, choices)), dialect)
    saved = Roster(read_saved_wheel(path, dialect), choices)
    saved.settled = True
    return lay_out(saved)


def _interpret(roster: Roster, remarks: str | None) -> Names:
    table = roster.table
    ask_about_accents(table, roster.header)
    layout.choose_table(roster)
    if not roster.settled:
        rows.drop_totals_and_titles(roster)
    if not roster.rows:
        raise table.fault(messages.NO_NAMES())
    columns = find_name_columns(roster)
    ask_about_accents(table, [cell_at(cells, n) for _, cells in roster.rows for n in columns])
    rows.skip_by_name(roster, columns)
    for line, cells in roster.rows:
        for column in columns:
            table.check_cell(line, column, cell_at(cells, column))
    labels = rows.read_labels(roster, columns)
    if not roster.settled:
        rows.ask_about_doubts(roster, labels, columns)
    rows.drop_nameless(roster, labels, columns)
    if not roster.rows:
        raise table.fault(messages.NO_NAMES())
    labels = settle_remarks(table, rows.read_labels(roster, columns), remarks)
    weight = find_weight_column(roster, columns)
    entries = _parse_entries(roster, labels, weight)
    if not roster.settled:
        rows.warn_of_incomplete_rows(roster, labels, columns)
    _warn_of_entries(roster, entries, weight)
    summary = (_describe_reading(roster, entries, columns, weight), *table.notes)
    return Names(entries, tuple(table.warnings), tuple(map(str, summary)), tuple(columns), weight)


def _parse_entries(roster: Roster, labels: Labels, weight: int | None) -> tuple[Name, ...]:
    entries, problems = [], []
    for line, cells in roster.rows:
        figure = "" if weight is None else cell_at(cells, weight)
        roster.table.check_cell(line, weight or 0, figure)
        key, advice = "name", None
        try:
            name = fields.label.read(labels[line])
            key, advice = "weight", messages.USE_EQUAL_CHANCES(remedy=EQUAL_CHANCES)
            entries.append(Name(name, weights.weight.read(figure or "1"), line))
        except InvalidValueError as error:
            problems.append(error.problem.then(advice).at(roster.table.path, line, key))
    if problems:
        raise InputError.of(problems)
    return tuple(entries)


def _warn_of_entries(roster: Roster, entries: tuple[Name, ...], weight: int | None) -> None:
    """Warn of repeated names, of a guessed encoding, and of weights that have no heading."""
    table = roster.table
    for label, times in Counter(entry.label for entry in entries).items():
        if times > 1:
            table.warn(messages.REPEATED_NAME(name=label, times=times))
    if warning := table.encoding_warning(" ".join(entry.label for entry in entries)):
        table.warn(warning)
    if weight is None or roster.header or roster.weight_column:
        return
    total = sum(entry.weight for entry in entries)
    chances = [messages.CHANCE(name=e.label, chance=float(e.weight / total)) for e in entries]
    message = messages.MANY_WEIGHTS_GUESSED if chances[_MOST_SHOWN:] else messages.WEIGHTS_GUESSED
    if any(isinstance(entry.weight, weights.Percentage) for entry in entries):
        message, chances = messages.PERCENTAGES_GUESSED, []
    weighted = Remedy("weight-column", str(weight + 1))
    advice = messages.CONFIRM_WEIGHTS(equal=EQUAL_CHANCES, weighted=weighted)
    table.warn(message(number=weight + 1, chances=chances[:_MOST_SHOWN]).then(advice))


def _describe_reading(
    roster: Roster, entries: tuple[Name, ...], columns: list[int], weight: int | None
) -> Problem:
    """Return the summary's line that says where the names and the weights came from."""
    read = (messages.READ_WITH_HEADER if roster.header else messages.READ_WITHOUT_HEADER)(
        count=len(entries),
        first=entries[0].label,
        last=entries[-1].label,
        columns=list(map(roster.title, columns)),
        line=roster.header_line,
    )
    odds = messages.EQUAL() if weight is None else messages.WEIGHTED(column=roster.title(weight))
    return read.then(odds).at(roster.table.path.name)
