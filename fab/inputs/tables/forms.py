"""Chooses among the ways to read a table, and asks the user where there are several.

A reader tries each of its documented forms on the table. A form that accounts for every cell gives
a Reading. If all the readings agree, that is the result; if not, the user is asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.question import Answer, Question
from fab.inputs.tables.table import Table, cell_at

T = TypeVar("T")

_FIRST_ROWS = 6
_MOST_ROWS = 12
_FIRST_COLUMNS = 8
_MOST_COLUMNS = 30
_LONGEST_CELL = 120


@dataclass(frozen=True)
class Reading(Generic[T]):
    """What a table means in one form, and the answer that would choose it."""

    meaning: T
    answer: Answer


def choose_reading(table: Table, readings: Sequence[Reading[T]], question: Problem) -> T:
    """Return the meaning on which all the readings agree, or else raise the question."""
    distinct: list[Reading[T]] = []
    for reading in readings:
        if all(reading.meaning != other.meaning for other in distinct):
            distinct.append(reading)
    if len(distinct) > 1:
        raise ask(table, question, [reading.answer for reading in distinct])
    return distinct[0].meaning


def ask(table: Table, question: Problem, answers: Sequence[Answer]) -> InputError:
    """Return a question for the caller to raise. It shows the first rows, and those in doubt."""
    pointed = {line for answer in answers for line in answer.lines}
    later = (row for row in table.rows[_FIRST_ROWS:] if row[0] in pointed)
    rows = [*table.rows[:_FIRST_ROWS], *later][:_MOST_ROWS]
    needed = max((column + 1 for answer in answers for column in answer.columns), default=0)
    widest = max((len(cells) for _, cells in rows), default=0)
    columns = range(min(widest, max(_FIRST_COLUMNS, needed), _MOST_COLUMNS))
    shown = tuple(
        (line, tuple(cell_at(cells, column)[:_LONGEST_CELL] for column in columns))
        for line, cells in rows
    )
    asked = replace(question, question=Question(shown, tuple(answers)))
    return table.fault(asked, min(pointed, default=None))
