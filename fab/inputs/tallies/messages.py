"""The errors and warnings about tallies, logs and roll files."""

from fab.core.problem import Message
from fab.core.wording import Remedy

D10_LABELS = Remedy("labels", tuple("0123456789"))

# How other messages refer to results

FACE = Message("result", "face {number}")
SIDE = Message("result", "side {number}")
LABEL = Message("result", "{label:quoted}")
MORE = Message("more", "{count} more")

# Results that cannot come up

NO_SUCH_FACE = Message(
    "no-such-result", "there is no face {number}: the die has {size}, numbered from 1"
)
NO_SUCH_SIDE = Message(
    "no-such-result", "there is no side {number}: the die has {size}, numbered from 1"
)
NOT_A_FACE = Message("not-a-result", "{text:quoted} is not a face number: write 1 to {size}")
NOT_A_SIDE = Message("not-a-result", "{text:quoted} is not a side number: write 1 to {size}")
UNKNOWN_SIDE = Message("unknown-label", "{text:quoted} is not the label of any side.")
UNKNOWN_SECTOR = Message("unknown-label", "{text:quoted} is not the label of any sector.")
NEAREST_LABEL = Message("did-you-mean", "Did you mean {nearest:quoted}?")
NOT_A_TOTAL = Message(
    "not-a-total",
    "{text:quoted} is not a total of these dice, which give {low} to {high}. Where each die has a "
    "column, head them `die 1`, `die 2` and so on",
)
MARK_NOTES = Message("mark-notes", "Start a note with #, and put a colon after a name")
ADD_ONE = Message("add-one", "If this file counts from 0, add 1 to every result")
COUNTS_FROM_ZERO = Message(
    "counts-from-zero", "the results count from 0 here, so 0 was read as 1, and so on"
)
KEEP_D10_NUMBERS = Message(
    "keep-d10-numbers", "To keep a d10's own numbers, set `labels` to 0,1,2,3,4,5,6,7,8,9"
)

# The layout

NO_ROLLS = Message(
    "no-rolls",
    "there are no rolls here: write the header `{heading},count` and a row for each result, or "
    "one result to a line",
)
NO_COUNTS = Message("no-counts", "this lists the results, but no counts: write one beside each")
TALLY_TOO_LONG = Message("tally-too-long", "this tally is too long: keep a row to a result")
EXTRA_ROLLS = Message("extra-rolls", "this row has more rolls than the others: write one")
TAKEN_FOR_TITLE = Message("taken-for-title", "line {line}, {text:quoted}, was taken for a title")
TAKEN_FOR_NOTE = Message("taken-for-note", "line {line}, {text:quoted}, was taken for a note")
NO_SUCH_COLUMN = Message(
    "no-such-column",
    "there is no column {name:quoted} to use for this: give a heading, or a number from the left",
)
NOT_THIS_LAYOUT = Message(
    "not-this-layout",
    "this is not laid out as {layout:quoted}, which needs results and their counts: leave "
    "`layout` out, or give both in `columns`",
)

# Questions, and their answers

WHICH_LAYOUT = Message("ambiguous-columns", "is this a tally of counts, or a log of single rolls?")
WHICH_ROLLS = Message("ambiguous-columns", "which columns hold the rolls?")
WHICH_COUNTS = Message("ambiguous-counts", "which of these are the counts?")
TITLE_OR_ROLL = Message(
    "title-or-roll", "is line {line}, {text:quoted}, a roll? If it is a title, start it with #"
)
OTHER_READING_FAILS = Message("other-reading", "Read another way, it has a fault: {reason}")
AS_TALLY = Message("as-tally", "A tally: results in {results:and}, and counts in {counts:and}.")
AS_TALLY_ACROSS = Message("as-tally", "A tally: results along the top, and counts in {counts:and}.")
AS_LOG = Message("as-log", "A log: each cell of {rolls:and} is one result.")

# Formulas

NO_FORMULAS = Message(
    "die-or-wheel",
    "say what was played: give either `sides`, `labels` or `odds` for a die, or `wheel`. Only a "
    "log with a column of formulas, such as 1d20, needs none of them",
)
NO_FORMULA = Message("no-formula", "this roll has no formula: write one, such as 1d20")
FORMULAS_LEFT_OUT = Message(
    "formulas-left-out",
    "fab cannot work out the odds of {formulas:quoted list}, so {count:,} rows were left out",
    singular="fab cannot work out the odds of {formulas:quoted list}, so 1 row was left out",
)
NOT_FROM_FORMULA = Message("not-a-total", "{formula:quoted} cannot give {text:quoted}")
TOO_MANY_FORMULAS = Message("too-many-dice", "there are over {most} formulas: keep those to test")

# Several dice

ROLLS_POOLED = Message(
    "rolls-pooled",
    "all the rolls were taken for one die's. If {column} tells different dice apart, write "
    "{remedy}",
    form="all the rolls were taken for one die's. If {column} tells different dice apart, set "
    "`by` to that column",
)
DIE_NAME_REPEATED = Message(
    "die-name-repeated", "rows that name no die were taken for the one named above them"
)

# Counts and shares

NOT_A_COUNT = Message(
    "not-a-count", "{text:quoted} is not a count: write a whole number, 0 or more"
)
COUNT_OR_PERCENTAGE = Message(
    "count-or-percentage",
    "{text:quoted} could be a count or a percentage: head the column `count` or `percent`",
)
AMBIGUOUS_COUNT = Message(
    "ambiguous-number", "{text:quoted} could mean {small} or {large}: write plain counts"
)
BLANK_COUNTS = Message("no-counts", "the counts are all blank: fill them in")
COUNT_WITHOUT_RESULT = Message("count-without-result", "this count has no result: add it")
RESULT_REPEATED = Message(
    "repeated-result", "{result} is listed twice, on lines {first} and {second}: keep one"
)
REPEATS_ADDED = Message(
    "repeats-added",
    "{result} is listed twice, on lines {first} and {second}, and its counts were added",
)
COUNT_MISSING = Message(
    "count-missing", "there is no count for {results:and}: add it, as 0 if it never came up"
)
TAKEN_AS_ZERO = Message("taken-as-zero", "there is no count for {results:and}, which is taken as 0")
WRONG_TOTAL = Message(
    "wrong-total",
    "this total says {text:quoted}, but the rows hold {rolls:,} rolls: mend the row that is wrong "
    "or missing, or delete the total",
)
ROLLS_OUT_OF_RANGE = Message(
    "rolls-out-of-range", "this holds {rolls:,} rolls: fab takes 1 to {most:,}"
)
SHARES_DO_NOT_ADD_UP = Message(
    "shares-do-not-add-up", "the shares add up to {total:number}, not to 1 or 100%"
)
SHARES_OF_NOTHING = Message(
    "rolls-out-of-range", "shares of {rolls} rolls mean nothing: give the true number of rolls"
)
COARSE_SHARES = Message(
    "coarse-shares", "the shares are rounded more coarsely than the rolls scatter: give the counts"
)

# Roll files

NO_FINGERPRINT = Message("no-fingerprint", "this names no shape")
OTHER_FINGERPRINT = Message(
    "other-shape",
    "these rolls are of another shape (fingerprint {found}, not {expected}): give the shape that "
    "was rolled as `mesh`, or simulate this one with `fab roll`",
)
TOO_FEW_FACES = Message(
    "other-shape",
    "these rolls stop at face {highest} of {faces}, so they are of another shape: give the shape "
    "that was rolled as `mesh`, or simulate this one with `fab roll`. To test a finished die's "
    "numbers, use `fab check`",
)
OTHER_SIZE = Message(
    "other-size", "these rolls are of a die {rolled:mm} across, and this one is {size:mm}"
)
SAME_RUN = Message(
    "same-run",
    "this is the same run as {other}, and would count its rolls twice: leave one out, or roll "
    "again with another `seed`",
)
TOO_MANY_ROLLS = Message("rolls-out-of-range", "these add up to over the limit of {most:,} rolls")
TOO_MANY_SURFACES = Message("too-many-surfaces", "these are of {count} tables: keep {most} at most")
SHARES_CANNOT_BE_ADDED = Message(
    "total-needed",
    "shares cannot be added to other files without the number of rolls: add a line such as "
    "`# 1500 rolls`",
)
TOTAL_UNKNOWN = Message(
    "total-unknown",
    "without the number of rolls there are no error bounds; add a line such as `# 1500 rolls`",
)
TOTAL_CHANGED = Message(
    "total-changed", "fab wrote {written:,} rolls here, and now there are {rolls:,}"
)
SIMULATED_AND_REAL = Message(
    "simulated-and-real", "simulated rolls were added to real ones, and may hide what those show"
)
