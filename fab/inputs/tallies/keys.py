"""The config keys that say how to read a file of rolls."""

from typing import Annotated, Any

from fab.inputs.config.fields import Label, choice, label, one_or_more
from fab.inputs.config.spec import Option, key
from fab.inputs.tables.reader import SHEET_HELP
from fab.inputs.text import ENCODING_HELP, encoding_name

LayoutName = Annotated[str | None, choice("tally", "across", "log")]
ColumnNames = Annotated[tuple[Label, ...], one_or_more(",")]
SheetName = Annotated[str | None, label]
EncodingName = Annotated[str | None, encoding_name]


def layout_key() -> Any:
    return key(
        None,
        "Layout of the rolls",
        "How the file is laid out, if fab asks: a tally has a result and its count on each row, "
        "across has the results along one row, and a log lists every roll.",
        Option("--layout", "FORM"),
    )


def columns_key() -> Any:
    return key(
        (),
        "Columns to read",
        "Which columns to read, by heading or number, if fab asks: a log's rolls, or a tally's "
        "results and then its counts. 2-5 is a range.",
        Option("--columns", "LIST"),
    )


def sheet_key() -> Any:
    return key(None, "Sheet", SHEET_HELP, Option("--sheet", "NAME"))


def encoding_key() -> Any:
    return key(None, "Encoding", ENCODING_HELP, Option("--encoding", "NAME"))
