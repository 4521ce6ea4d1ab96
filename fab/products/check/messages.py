"""The errors and warnings of `fab check`."""

from fab.core.problem import Message

# The keys

DIE_OR_WHEEL = Message(
    "die-or-wheel",
    "give either `sides`, `labels` or `odds` for a die, or `wheel`, but not both",
)
TOO_MANY_RESULTS = Message(
    "too-many-results", "this gives {count:,} results, and fab checks up to {most}"
)
ODDS_DO_NOT_FIT = Message(
    "sides-do-not-fit", "{count} chances do not fit {sides} sides: leave `sides` out"
)
LABELS_DO_NOT_FIT = Message(
    "sides-do-not-fit", "{count} labels do not fit {sides} sides: leave `sides` out"
)
ONE_LABEL = Message("one-label", "every sector has the same label, so there is nothing to test")

# The file

FACES_NOT_SIDES = Message(
    "faces-not-sides",
    "this counts the {faces} faces of a shape, not a die's {sides} sides: give it to `fab fairdie` "
    "to group them, or set `sides` to {faces} to test the faces",
    terminal="this counts the {faces} faces of a shape, not a die's {sides} sides: group them "
    "with `fab fairdie --sides {sides} --rolls`, or set `sides` to {faces} to test the faces",
)
UNKNOWN_SHAPE = Message(
    "unknown-shape",
    "this counts the faces of a shape whose chances fab has not stored. They are uneven, which "
    "need be no fault: give the file to `fab fairdie`, with the shape that was rolled. If they "
    "are meant to be equally likely, delete the fingerprint's line",
    terminal="this counts the faces of a shape whose chances fab has not stored. They are uneven, "
    "which need be no fault: give the file to `fab fairdie --rolls`, with the shape that was "
    "rolled. If they are meant to be equally likely, delete the fingerprint's line",
)
ROLLS_NEEDED = Message(
    "total-needed", "shares alone cannot be tested: add a line such as `# 200 rolls`"
)
SPINS_NEEDED = Message(
    "total-needed", "shares alone cannot be tested: add a line such as `# 200 spins`"
)
SMALLER_DIE = Message(
    "smaller-die",
    "{name:quoted} never shows more than {highest}, so it has not {sides} sides: keep each kind "
    "of die in a file of its own",
)
TOTALS_OF_DICE = Message(
    "headed-as-totals",
    "these are headed as totals, and none is 1. For the totals of several dice, give `odds`, such "
    "as 2d6, in place of `sides`. For one die, head the column `result`",
)

# Warnings

PERHAPS_SMALLER_DIE = Message(
    "smaller-die",
    "nothing over {highest} came up, and the die was tested as one with {sides} sides: make sure "
    "that is right",
)
PERHAPS_TOTALS = Message(
    "headed-as-totals",
    "these are headed as totals: if they are of several dice, give `odds`, such as 2d6",
)
TOO_MANY_DICE = Message(
    "too-many-dice", "{count:,} dice are over the limit of {most}, so they were pooled"
)
SIMULATED_ROLLS = Message(
    "simulated-rolls", "these rolls are simulated, and say nothing sure of a real one"
)
SIMULATED_SPINS = Message(
    "simulated-rolls", "these spins are simulated, and say nothing sure of a real one"
)
FEW_ROLLS = Message(
    "few-rolls",
    "with only {count:,} rolls, all but a gross bias stays hidden: make at least {least:,}",
    singular="with only 1 roll, all but a gross bias stays hidden: make at least {least:,}",
)
FEW_SPINS = Message(
    "few-rolls",
    "with only {count:,} spins, all but a gross bias stays hidden: make at least {least:,}",
    singular="with only 1 spin, all but a gross bias stays hidden: make at least {least:,}",
)
FEW_ROLLS_OF = Message(
    "few-rolls",
    "{count} formulas have so few rolls that all but a gross bias stays hidden, among them "
    "{names:list}",
    singular="{names:list} has so few rolls that all but a gross bias stays hidden",
)
FOR_EACH_DIE = Message("for-each", "Each die needs that many.")
FOR_EACH_WHEEL = Message("for-each", "Each wheel needs that many.")
