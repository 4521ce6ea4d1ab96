"""Reads a `.wheel` file that Wheel of Names saved, as a table of names and weights."""

from pydantic import BaseModel, Field, ValidationError

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.inputs.class_lists import messages
from fab.inputs.files import read_bytes
from fab.inputs.tables.reader import LARGEST_FILE
from fab.inputs.tables.table import Dialect, Table
from fab.inputs.text import decode


class _Entry(BaseModel, coerce_numbers_to_str=True):
    text: str = ""
    weight: float = 1
    enabled: bool = True


class _Wheel(BaseModel):
    entries: list[_Entry]
    allow_duplicates: bool = Field(True, alias="allowDuplicates")


def read_saved_wheel(path: Source, dialect: Dialect) -> Table:
    """Return a header on line 1, and then a row for each entry that the wheel shows."""
    text = decode(read_bytes(path, LARGEST_FILE), path, "utf-8").text
    try:
        wheel = _Wheel.model_validate_json(text)
    except ValidationError:
        raise InputError(messages.NOT_A_SAVED_WHEEL(), file=path) from None
    table, seen = Table(path, dialect, [(1, ["name", "weight"])]), set()
    for line, entry in enumerate(wheel.entries, 2):
        if entry.enabled and entry.weight and (wheel.allow_duplicates or entry.text not in seen):
            table.rows.append((line, [entry.text.strip(), f"{entry.weight:.12g}"]))
            seen.add(entry.text)
    if hidden := len(wheel.entries) + 1 - len(table.rows):
        table.notes.append(messages.HIDDEN_ENTRIES(count=hidden))
    return table
