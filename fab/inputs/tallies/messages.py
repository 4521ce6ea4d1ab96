"""The errors and warnings about tallies, logs and roll files."""

from fab.core.problem import Message

# How other messages refer to results

FACE = Message("result", "face {number}")
SIDE = Message("result", "side {number}")
LABEL = Message("result", "{label:quoted}")
MORE_COLUMNS = Message("more-columns", "{count} more")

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
MARK_NOTES = Message("mark-notes", "If this is a note, start it with #")
HEAD_THE_ROLLS = Message(
    "head-the-rolls", "If these headings number the rolls, write `roll 1`, `roll 2` and so on"
)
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
AMBIGUOUS_COLUMNS = Message(
    "ambiguous-columns",
    "these columns could be read in more than one way: head them `{heading}` and `count`, or head "
    "each column of rolls `result`",
)
AMBIGUOUS_COUNTS = Message(
    "ambiguous-counts",
    "{headings:quoted and} could each be the counts: head the right one `count`, or add them up "
    "under `total`",
)
SEVERAL_COUNT_ROWS = Message(
    "ambiguous-counts",
    "there is more than one row of counts under the results: add them up in a row `total`",
)
ONLY_DERIVED_FIGURES = Message("no-counts", "these figures are not what came up: add the counts")
TOO_MANY_COLUMNS = Message(
    "too-many-surfaces", "there are {count} columns of counts: keep {most} at most"
)
TALLY_TOO_LONG = Message("tally-too-long", "this tally is too long: keep a row to a result")
EXTRA_ROLLS = Message("extra-rolls", "this row has more rolls than the others: write one")
TAKEN_FOR_TITLE = Message("taken-for-title", "line {line}, {text:quoted}, was taken for a title")
TAKEN_FOR_NOTE = Message("taken-for-note", "line {line}, {text:quoted}, was taken for a note")
COLUMNS_TAKEN_FOR_ROLLS = Message(
    "taken-for-rolls", "every column under line {line} was taken for rolls"
)
LINE_TAKEN_FOR_ROLLS = Message(
    "taken-for-rolls", "line {line} was taken for rolls: delete it if it is a header"
)

# Several dice

NO_DICE_COLUMN = Message(
    "no-such-column",
    "`by` is {name:quoted}, and no such column names the dice: give the heading of a column "
    "beside the rolls, or its number from the left",
)
ROLLS_POOLED = Message(
    "rolls-pooled",
    "all the rolls were taken for one die's. If {column} tells different dice apart, write "
    "{remedy}",
    form="all the rolls were taken for one die's. If {column} tells different dice apart, set "
    "`by` to that column",
)
TAKEN_FOR_DICE = Message(
    "taken-for-dice",
    "every column of {headings:quoted list} was taken for a die: delete any that is not one",
)
MANY_TAKEN_FOR_DICE = Message(
    "taken-for-dice",
    "every column of {headings:quoted list} and more was taken for a die: delete any that is not "
    "one",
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
    "count-missing", "there is no count for {results:list}: add it, as 0 if it never came up"
)
MANY_COUNTS_MISSING = Message(
    "count-missing",
    "there is no count for {results:list} and more: add it, as 0 if it never came up",
)
TAKEN_AS_ZERO = Message(
    "taken-as-zero", "there is no count for {results:list}, which is taken as 0"
)
MANY_TAKEN_AS_ZERO = Message(
    "taken-as-zero", "there is no count for {results:list} and more, which is taken as 0"
)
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
