"""The settings of `fab board`."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.inputs.config.fields import exact
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, key
from fab.probability.dice.contest import contest
from fab.products.board import messages
from fab.teaching.board.config_keys import BoardKeys
from fab.teaching.dice_config_keys import NamedDice, dice_arguments


class BoardSpec(LanguageKey, BoardKeys):
    """The board alone, and the odds of the game on it."""

    chance: Annotated[Fraction | None, exact(0, 1)] = key(
        None,
        "Chance of a roll",
        "The chance that player 1 wins a roll, ties rerolled. Default: 1/2.",
        Option("--chance", "P", clears=("dice",)),
        basic=True,
    )
    dice: NamedDice | None = key(
        None,
        "Dice",
        "Player 1's die and player 2's, as faces or like 2d6, in place of `chance`.",
        dice_arguments("chance"),
        basic=True,
    )

    @model_validator(mode="after")
    def _check_dice(self) -> Self:
        if self.dice is None:
            return self
        if self.chance is not None:
            raise InvalidValueError(messages.CHANCE_WITH_DICE(), "chance", "dice")
        if len(self.dice) != 2:
            raise InvalidValueError(messages.NOT_TWO_DICE(count=len(self.dice)), "dice")
        if contest(*self.dice.values()).rerolled is None:
            raise InvalidValueError(messages.ALWAYS_A_TIE(), "dice")
        return self
