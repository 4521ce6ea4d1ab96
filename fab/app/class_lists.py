"""An uploaded class list as rows and columns, for the user to tick."""

from typing import Any

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.tables.names import Choices, Names, read_names
from fab.inputs.tables.roster import Roster
from fab.inputs.tables.rows import Dialect, Table, read_table


def class_list(upload: Upload, choices: Choices, encoding: str | None) -> dict[str, Any]:
    """Its rows are given even where fab cannot tell the names: that is when they are needed."""
    names, problem = Names((), ()), None
    grid = read_table(upload, _grid, Dialect(encoding=encoding))
    try:
        names = read_names(upload, choices, encoding)
    except InputError as error:
        problem = str(error)
    return grid | {
        "names": [{"line": name.line, "label": name.label} for name in names.entries],
        "nameColumns": [column + 1 for column in names.columns],
        "weightColumn": None if names.weights is None else names.weights + 1,
        "problem": problem,
    }


def _grid(table: Table) -> dict[str, Any]:
    roster = Roster(table)
    roster.turn_upright()
    rows = roster.rows
    if not rows:
        raise table.fault("there are no names here: write one to a line")
    roster.take_header(set(), numbered=True)
    return {
        "columns": max(len(cells) for _, cells in rows),
        "header": roster.header,
        "rows": [{"line": n, "cells": cells} for n, cells in rows if n > roster.header_line],
    }
