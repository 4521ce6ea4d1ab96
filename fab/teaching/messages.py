"""The errors and warnings about the dice and the board that a config describes."""

from fab.core.problem import Message

# Dice

NO_FACES = Message("no-faces", "write the die's faces, like 1,1,6,6,8,8")
TOO_MANY_FACES = Message("too-many-faces", "a die has up to {most:,} faces, not {count:,}")
MISSING_FACE = Message(
    "missing-face", "{text:quoted} has two commas in a row: add the face or drop one"
)
BAD_FACE = Message(
    "bad-face",
    "{text:quoted} is not a face: write whole numbers from {low} to {high} with commas between "
    "them, like 1,1,6,6,8,8",
)
REPEATED_NAME = Message("repeated-name", "two dice are called {name:quoted}: rename one")
TOO_MANY_DICE = Message("too-many-dice", "give up to {most} dice, not {count:,}")
NO_DICE = Message("no-dice", "give each die a name and faces, like 1,1,6,6,8,8")
NOT_A_SINGLE_DIE = Message(
    "not-a-single-die",
    "{notation} adds up several dice, and a kit builds one at a time: write the faces of each, "
    "like 1,1,6,6,8,8. `fab dice` compares any dice.",
)
ONE_FACED_DIE = Message(
    "one-faced-die",
    "A die here has one face. If that is a slip, leave out the spaces: 1,1,6,6,8,8 or 2d6+3.",
)

# The sum

EMPTY_RANGE = Message("empty-face-range", "no face is at least {low} and at most {high}.")
SUM_TOO_SMALL = Message(
    "sum-too-small",
    "{faces} faces of at least {low} add up to {least} or more, not {total}: raise the sum or "
    "lower the smallest face.",
)
SUM_TOO_LARGE = Message(
    "sum-too-large",
    "{faces} faces of at most {high} add up to {most} or less, not {total}: lower the sum or "
    "raise the largest face.",
)
SUM_NOT_USED = Message(
    "sum-not-used",
    "The sum is not used: best replies of a sum are found only against single dice of up to "
    "{most} faces.",
)

# The puzzle

PUZZLE_WITH_DICE = Message(
    "puzzle-with-dice", "named dice are their own puzzle: remove the puzzle or the dice."
)
BAD_PUZZLE_DIE = Message(
    "bad-puzzle-die",
    "{die} is not a six-faced die of sum {total} with faces from {low} to {high}: change it, or "
    "remove the puzzle to have one chosen.",
)
PUZZLE_HAS_NO_CYCLE = Message(
    "puzzle-has-no-cycle",
    "The puzzle's {count} dice hold no circle, so the student sheet names one in its second "
    "question. To let students find it for themselves, put {missing:and} in the puzzle, or leave "
    "the puzzle out to have one chosen.",
    singular="The puzzle's 1 die holds no circle, so the student sheet names one in its second "
    "question. To let students find it for themselves, put {missing:and} in the puzzle, or leave "
    "the puzzle out to have one chosen.",
)

# The board

EVEN_SQUARES = Message("even-squares", "the token starts in the middle, so write {nearest:or}")
