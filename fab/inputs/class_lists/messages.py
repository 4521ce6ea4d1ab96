"""The errors, questions, warnings and summary of a class list.

Warnings go into reports, so they hold only line numbers, the names on the wheel, and headings that
any list may have. In the app, a list's rows and columns are chosen by ticking them.
"""

from fab.core.problem import Message

# How other messages refer to a row or a column

ROW = Message("row", "{text:quoted} (line {line})")
COLUMN_CHOICE = Message("column", "{number} for {heading:quoted}")

# Errors

LIST_TOO_LARGE = Message(
    "class-list-too-large", "this list is over the limit of {most:,} rows or columns"
)
NO_NAMES = Message("no-names", "there are no names here: write one to a line")
NO_SUCH_COLUMN = Message(
    "no-such-column",
    "there is no column {name:quoted}: give `{key}` one of {columns:list}",
    form="there is no column {name:quoted}: choose the columns again",
)
USE_EQUAL_CHANCES = Message(
    "use-equal-chances",
    "For equal chances, write {remedy}",
    form="For equal chances, set “Chances” to “The same for everyone”.",
)
NOT_A_SAVED_WHEEL = Message(
    "not-a-saved-wheel",
    "this is not one wheel as Wheel of Names saves it: copy its names into a text file, one to a "
    "line",
)

# Questions, each with its answers

WHICH_ACCENTS = Message(
    "ambiguous-accents", "this file's accents can be read in several ways. Which spelling is right?"
)
SPELT_AS = Message("spelt-as", "As in {words:quoted and}")

SEVERAL_TABLES = Message("several-tables", "this file holds {count} tables. Which is meant?")
ONE_TABLE = Message("one-table", "The one from {start} to line {last}")
ALL_TABLES = Message("all-tables", "All of them together")

WHICH_NAME_COLUMNS = Message("ambiguous-name-columns", "which columns are the name?")
ROW_TOO_WIDE = Message(
    "row-too-wide",
    "line {line} has more cells than the header. If a comma is part of a name, put that name in "
    "double quotes. If not, which columns are the name?",
)
NAMES_FROM = Message("names-from", "Names like {names:quoted and}, from {columns:and}")
NAMES_UNDER_HEADER = Message(
    "names-under-header", "Names like {names:quoted and}, under a header with {columns:and}"
)
EACH_CELL_A_NAME = Message("each-cell-a-name", "Each cell is a name of its own")

PUPILS_OR_NOT = Message(
    "pupils-or-not",
    "{count} rows could be titles, repeats or people who are not in the class. Do they belong on "
    "the wheel?",
    singular="{text:quoted} could be a title, a repeat or someone who is not in the class. Does it "
    "belong on the wheel?",
)
NAMESAKES_OR_NOT = Message(
    "pupils-or-not",
    "{count} rows repeat a name that is higher up. Are they other pupils with the same names?",
    singular="{text:quoted} is on the list twice. Are there two pupils with that name?",
)
NAME_MISSING = Message(
    "name-missing",
    "there is no name on lines {lines:and}. Fill that in, or say what is meant.",
    singular="there is no name on line {lines:and}. Fill that in, or say what is meant.",
)
ONLY_ADDRESSES = Message(
    "address-without-name", "there are addresses here, but no names: write a name before each"
)
SKIP_ROWS = Message("skip-rows", "Leave out {rows:and}")
SKIP_MANY_ROWS = Message("skip-rows", "Leave out {count} rows, starting with {rows:and}")
KEEP_ROWS = Message("keep-rows", "Keep them all", singular="Keep it")

REMARK_OR_NAME = Message("remark-or-name", "is all of {text:quoted} a name, to go on the wheel?")
DROP_REMARKS = Message("drop-remarks", "No: take such remarks off, as in {name:quoted}")
KEEP_REMARKS = Message("keep-remarks", "Yes: keep each name as it is typed")

WEIGHTS_OR_NOT = Message("ambiguous-weight-column", "does {columns:or} set the chances?")
SAME_CHANCES = Message("same-chances", "No: everyone has the same chance")
WEIGHTS_FROM = Message("weights-from", "Yes: {column} does, with weights like {weights:quoted and}")

# Warnings

TITLE_LEFT_OUT = Message(
    "title-left-out",
    "left out as a title: lines {lines:and}. To keep every row, write `skip: none`",
    singular="left out as a title: line {lines:and}. To keep every row, write `skip: none`",
    form="left out as a title: line {lines:list}. To keep a row, tick it.",
)
ABOVE_HEADER = Message(
    "title-left-out",
    "left out as a title: lines {lines:and}. Move any name below the header",
    singular="left out as a title: line {lines:and}. Move any name below the header",
)
TOTAL_LEFT_OUT = Message(
    "total-left-out",
    "left out as a total: lines {lines:and}. To keep every row, write `skip: none`",
    singular="left out as a total: line {lines:and}. To keep every row, write `skip: none`",
    form="left out as a total: line {lines:list}. To keep a row, tick it.",
)
INCOMPLETE_ROWS = Message(
    "incomplete-rows",
    "most rows have {columns:list}, but not {rows:list}. To leave out what is not a pupil, write "
    "{skip}",
    form="most rows have {columns:list}, but not {rows:list}. Untick each row that is not a pupil.",
)
NAMELESS_LEFT_OUT = Message(
    "nameless-row-left-out",
    "left out as having no name: lines {lines:and}. Fill in any name that is missing",
    singular="left out as having no name: line {lines:and}. Fill in any name that is missing",
)
SKIP_UNMATCHED = Message("skip-unmatched", "`skip` has an item that matches no row: check it")
REPEATED_NAME = Message(
    "repeated-name", "{name:quoted} is listed {times} times, and gets a sector for each"
)
NAME_COLUMN_UNUSED = Message(
    "name-column-unused",
    "{column} is left out of the names. To use it, write a line like {remedy}",
    form="{column} is left out of the names. To use it, tick its column.",
)
COMMA_IN_NAME = Message(
    "comma-in-name",
    "each row with a comma was taken for one name, like 'Doe, J.'. Which columns are the name? "
    "Write a line like {remedy}",
    form="each row with a comma was taken for one name, like 'Doe, J.'. If that is wrong, tick "
    "the columns that make up the name.",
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

# The summary

READ_WITH_HEADER = Message(
    "names-read",
    "{count} names, {first:quoted} to {last:quoted}, from {columns:and}, with the header on line "
    "{line}.",
)
READ_WITHOUT_HEADER = Message(
    "names-read",
    "{count} names, {first:quoted} to {last:quoted}, from {columns:and}, with no header.",
)
EQUAL = Message("equal-chances", "Chances are equal.")
WEIGHTED = Message("weighted-chances", "Weights are from {column}.")
COMMENTS = Message("left-out", "Left out as a comment: {rows:list}.")
TITLES = Message("left-out", "Left out as a title: {rows:list}.")
TOTALS = Message("left-out", "Left out as a total: {rows:list}.")
HEADER_AGAIN = Message("left-out", "Left out as the header again: {rows:list}.")
NAMELESS = Message("left-out", "Left out as having no name: {rows:list}.")
SKIPPED = Message("left-out", "Left out as asked: {rows:list}.")
RANGE_SKIPPED = Message("left-out", "Left out as asked: lines {lines}.")
NO_ROW_MATCHES = Message("no-row-matches", "No row matches {items:quoted list}.")
HIDDEN_ENTRIES = Message(
    "hidden-entries",
    "{count:,} entries that the saved wheel does not show were left out.",
    singular="1 entry that the saved wheel does not show was left out.",
)
