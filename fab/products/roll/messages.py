"""The errors and warnings of `fab roll`."""

from fab.core.problem import Message

TWO_SHAPES = Message("conflicting-keys", "a die has one shape: leave one out.")
UNSETTLED_ROLLS = Message(
    "unsettled-rolls",
    "{unsettled:,} of {count:,} rolls had not settled after {seconds:g} simulated seconds, and no "
    "face has them in its count",
    singular="the roll had not settled after {seconds:g} simulated seconds, and no face has it in "
    "its count",
)
UNREADABLE_FACES = Message(
    "unstable-faces",
    "{count:,} faces can never be read, because the die would tip over: {faces:list}",
    singular="1 face can never be read, because the die would tip over: {faces:list}",
)
LONG_STEP = Message(
    "long-time-step", "steps of {seconds:g} s or more bias the counts; {remedy} is the default"
)
