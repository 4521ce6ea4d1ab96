"""The errors and warnings about tables and class lists.

Warnings go into reports. Of a class list they hold only line numbers, the names on the wheel, and
headings that any list may have. In the app, a list's rows and columns are chosen by ticking them.
"""

from fab.core.problem import Message

# How other messages refer to a row or a column

ROW = Message("row", "{text:quoted} (line {line})")
NUMBERED_COLUMN = Message("column", "column {number}")
HEADED_COLUMN = Message("column", "{heading:quoted}")
COLUMN_CHOICE = Message("column", "{number} for {heading:quoted}")

# Any table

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

# A class list's rows

LIST_TOO_LARGE = Message(
    "class-list-too-large", "this list is over the limit of {most:,} rows or columns"
)
NO_NAMES = Message("no-names", "there are no names here: write one to a line")
HEADING_OR_NAME = Message(
    "heading-or-name",
    "{text:quoted} could be a heading or a name. Which columns are the name? Write {as_heading} "
    "if it is a heading, or else {as_name}",
    form="{text:quoted} could be a heading or a name. Tick the columns that make up the name.",
)
HEADER_GUESSED = Message(
    "header-guessed",
    "line {line} was taken for the header, but could be a name. Which columns are the name? If it "
    "is one, write {remedy}",
    form="line {line} was taken for the header, but could be a name. If it is one, tick the "
    "columns that make up the name.",
)
TITLE_OR_NAME = Message(
    "title-or-name",
    "{text:quoted} could be a title or a name: write {skip} or {keep}",
    form="{text:quoted} could be a title or a name: if it is a title, untick its row",
)
TITLES_OR_NAMES = Message(
    "title-or-name",
    "{rows:list} could be a title or a name: write {skip} or {keep}",
    form="{rows:list} could be a title or a name: untick each row that is a title",
)
SECOND_TABLE = Message(
    "second-table",
    "this is the header of a second table: keep one to a file, or write {remedy} for the first "
    "alone",
    form="this is the header of a second table: keep one to a file, or untick that table's rows",
)
TITLE_LEFT_OUT = Message(
    "title-left-out",
    "left out as a title: lines {lines:and}.",
    singular="left out as a title: line {lines:and}.",
)
TOTAL_LEFT_OUT = Message(
    "total-left-out",
    "left out as a total: lines {lines:and}.",
    singular="left out as a total: line {lines:and}.",
)
NAMELESS_LEFT_OUT = Message(
    "nameless-row-left-out",
    "left out as having no name: lines {lines:and}. Fill in any name that is missing",
    singular="left out as having no name: line {lines:and}. Fill in any name that is missing",
)
MOVE_BELOW_HEADER = Message("move-below-header", "Move any name below the header")
CHOOSE_ROWS = Message(
    "choose-rows",
    "To choose the rows yourself, write {remedy}, or give `skip` line numbers",
    form="Tick or untick the rows to choose them yourself.",
)
KEPT_AS_NAME = Message(
    "kept-as-name",
    "kept as a name: {rows:list}. If that is wrong, write {remedy}",
    form="kept as a name: {rows:list}. If that is wrong, untick the row.",
)
SKIP_UNMATCHED = Message("skip-unmatched", "`skip` has an item that matches no row: check it")
INCOMPLETE_ROWS = Message(
    "incomplete-rows",
    "most rows have {columns:list}, but not {rows:list}. To leave out what is not a pupil, write "
    "{skip}; to keep every row, {keep}",
    form="most rows have {columns:list}, but not {rows:list}. Untick each row that is not a pupil.",
)
NAME_MISSING = Message(
    "name-missing",
    "there is no name on lines {lines:and}: fill that in, or write {remedies:or}",
    singular="there is no name on line {lines:and}: fill that in, or write {remedies:or}",
    form="some rows have no name (line {lines:list}): fill that in, tick the column that holds "
    "the names, or untick those rows",
)
ADDRESS_WITHOUT_NAME = Message(
    "address-without-name",
    "there is an address and no name on lines {lines:and}: write the name there, or else {remedy}",
    singular="there is an address and no name on line {lines:and}: write the name there, or else "
    "{remedy}",
    form="some rows have an address and no name (line {lines:list}): write the name there, or "
    "untick those rows",
)
REPEATED_NAME = Message(
    "repeated-name", "{name:quoted} is listed {times} times, and gets a sector for each"
)

# A class list's columns

NO_SUCH_COLUMN = Message(
    "no-such-column",
    "there is no column {name:quoted}: give `{key}` one of {columns:list}",
    form="there is no column {name:quoted}: choose the columns again",
)
ROW_TOO_WIDE = Message(
    "row-too-wide",
    "this row has more cells than the header: put text that holds {separator:quoted} in double "
    "quotes",
)
AMBIGUOUS_NAME_COLUMNS = Message(
    "ambiguous-name-columns",
    "which columns are the name? Write {remedies:or}, or list several",
    form="tick the columns that make up the name",
)
NAME_COLUMN_UNUSED = Message(
    "name-column-unused",
    "{column} is left out of the names. To use it, write a line like {remedy}",
    form="{column} is left out of the names. To use it, tick its column.",
)
SEVERAL_CELLS = Message("several-cells", "{text:quoted} is more than one cell.")
QUOTE_THE_NAME = Message("quote-the-name", "If it is one name, put it in double quotes.")
CHOOSE_NAME_COLUMNS = Message(
    "choose-name-columns",
    "Which columns are the name? Write a line like {numbered} or, if they have headings, {headed}",
    form="Tick the columns that make up the name.",
)
COMMA_IN_NAME = Message(
    "comma-in-name",
    "each row with a comma was taken for one name, like 'Doe, J.'. Which columns are the name? "
    "Write a line like {remedy}",
    form="each row with a comma was taken for one name, like 'Doe, J.'. If that is wrong, tick "
    "the columns that make up the name.",
)

# A class list's weights

AMBIGUOUS_WEIGHT_COLUMN = Message(
    "ambiguous-weight-column",
    "several columns could be the weights: write {remedies:or}",
    form="several columns could be the weights: choose one under “Chances”",
)
COLUMN_IGNORED = Message(
    "column-ignored",
    "{column} is ignored: if it sets the odds, write {remedy}",
    form="{column} is ignored: if it sets the odds, choose it under “Chances”",
)
CHANCE = Message("chance", "{name} {chance:.1%}")
WEIGHTS_GUESSED = Message(
    "weights-guessed", "column {number} has no heading, and was taken for weights: {chances:list}."
)
MANY_WEIGHTS_GUESSED = Message(
    "weights-guessed",
    "column {number} has no heading, and was taken for weights: {chances:list} and so on.",
)
PERCENTAGES_GUESSED = Message(
    "weights-guessed",
    "column {number} has no heading, and was taken for weights, as percentages of the wheel.",
)
CONFIRM_WEIGHTS = Message(
    "confirm-weights",
    "For equal chances write {equal}, or else {weighted}",
    form="For equal chances, set “Chances” to “The same for everyone”.",
)
USE_EQUAL_CHANCES = Message(
    "use-equal-chances",
    "For equal chances, write {remedy}",
    form="For equal chances, set “Chances” to “The same for everyone”.",
)
