"""Reads an .xlsx, .xls or .ods workbook as a spreadsheet program shows it."""

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.inputs.archives import is_zip, unpack
from fab.inputs.tables import messages
from fab.inputs.tables.workbook.sheet import MOST_CELLS, Sheet, TooManyCellsError

__all__ = ["Sheet", "is_workbook", "read_workbook"]

LARGEST_UNPACKED = 20_000_000

# The container of an .xls file, and of any workbook that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(content: bytes) -> bool:
    return is_zip(content) or content.startswith(_COMPOUND_FILE)


def read_workbook(content: bytes, path: Source) -> list[Sheet]:
    """Return the sheets that are not hidden, from the left. There is at least one."""
    parts = unpack(content, path, LARGEST_UNPACKED) if is_zip(content) else {}
    try:
        if not is_zip(content):
            from fab.inputs.tables.workbook.xls import read_xls

            sheets = read_xls(content)
        elif "xl/workbook.xml" in parts:
            from fab.inputs.tables.workbook.xlsx import read_xlsx

            sheets = read_xlsx(content, parts)
        elif parts.get("mimetype", b"").startswith(_ODS_TYPE):
            from fab.inputs.tables.workbook.ods import read_ods

            sheets = read_ods(parts["content.xml"])
        else:
            sheets = None
    except TooManyCellsError:
        raise InputError(messages.TOO_MANY_CELLS(most=MOST_CELLS), file=path) from None
    except Exception:  # each library passes on whatever its parser raises
        raise InputError(messages.DAMAGED_WORKBOOK(), file=path) from None
    if sheets is None:
        raise InputError(messages.NOT_A_WORKBOOK(), file=path)
    return sheets or [Sheet("")]
