"""The errors in the settings of `fab board`."""

from fab.core.problem import Message

CHANCE_WITH_DICE = Message("chance-with-dice", "the dice settle the chance: give one or the other.")
NOT_TWO_DICE = Message("not-two-dice", "give two dice, one for each player, not {count}.")
ALWAYS_A_TIE = Message(
    "always-a-tie", "these dice tie on every roll, so the token never moves: change a face."
)
