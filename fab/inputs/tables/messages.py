"""The errors, questions and notes about any table."""

from fab.core.problem import Message

# How other messages refer to a column

NUMBERED_COLUMN = Message("column", "column {number}")
HEADED_COLUMN = Message("column", "{heading:quoted}")

# Files and sheets

NOT_A_WORKBOOK = Message(
    "not-a-workbook", "fab cannot read this kind of file: save it as .xlsx, .ods or CSV"
)
DAMAGED_WORKBOOK = Message(
    "damaged-workbook",
    "this workbook is damaged, or has a password: save it again as .xlsx, with no password",
)
TOO_MANY_CELLS = Message("too-many-cells", "this workbook has a sheet of over {most:,} cells")
SEVERAL_SHEETS = Message("several-sheets", "which sheet is meant?")
NO_SUCH_SHEET = Message("no-such-sheet", "there is no sheet {name:quoted}. Which is meant?")
READ_SHEET = Message(
    "read-sheet",
    "The sheet {name:quoted}, which has {count:,} rows: {start:quoted list}",
    singular="The sheet {name:quoted}, which has one row: {start:quoted list}",
)
ONE_SHEET_READ = Message(
    "one-sheet-read", "The sheet {name:quoted} was read: of {sheets}, no other could be meant."
)
HIDDEN_ROWS = Message(
    "hidden-rows",
    "{count:,} hidden or filtered rows were left out.",
    singular="1 hidden or filtered row was left out.",
)
HIDDEN_COLUMNS = Message(
    "hidden-columns",
    "{count:,} hidden columns were left out.",
    singular="1 hidden column was left out.",
)
UNSAVED_FORMULA = Message(
    "unsaved-formula",
    "cell {cell} has a formula with no saved value: open the file in a spreadsheet program, and "
    "save it again",
)
ERROR_CELL = Message("error-cell", "cell {cell} shows the error {text}: mend it, or empty it")
TOO_MANY_LINES = Message("too-many-lines", "this file is over the limit of {most:,} lines")
OPEN_QUOTE = Message("open-quote", 'a quote (") opens here and never closes')
SET_ENCODING = Message(
    "set-encoding",
    "If that is wrong, set `encoding` to windows-1252, windows-1250 or mac-roman, or save it as "
    "UTF-8",
)
