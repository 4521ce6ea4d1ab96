"""Reads an uploaded class list into rows and columns, for the user to tick."""

from typing import Any

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.tables import messages
from fab.inputs.tables.names import Choices, read_names
from fab.inputs.tables.reader import read_table
from fab.inputs.tables.roster import Roster
from fab.inputs.tables.table import Dialect, Table


def describe_class_list(upload: Upload, choices: Choices, encoding: str | None) -> dict[str, Any]:
    """Return its rows even where fab cannot tell the names, for that is when they are needed."""
    grid = read_table(upload, _read_grid, Dialect(encoding=encoding))
    try:
        names = read_names(upload, choices, encoding)
    except InputError:  # the design's own build reports it
        return grid | {"names": None}
    return grid | {
        "names": [{"line": name.line, "label": name.label} for name in names.entries],
        "nameColumns": [column + 1 for column in names.columns],
        "weightColumn": None if names.weights is None else names.weights + 1,
    }


def _read_grid(table: Table) -> dict[str, Any]:
    roster = Roster(table)
    roster.turn_upright()
    rows = roster.rows
    if not rows:
        raise InputError(messages.NO_NAMES(), file=table.path)
    roster.take_header(set(), numbered=True)
    return {
        "columns": max(len(cells) for _, cells in rows),
        "header": roster.header,
        "rows": [{"line": n, "cells": cells} for n, cells in rows if n > roster.header_line],
    }
