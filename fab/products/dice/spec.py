"""The settings of `fab dice`."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.inputs.config.fields import Switch, whole
from fab.inputs.config.spec import Option, key
from fab.probability.dice.contest import rolled
from fab.probability.dice.notation import MOST_ROLLED, check_size
from fab.probability.dice.partitions import CUBE, Pool
from fab.probability.dice.search.limits import SetLimits
from fab.probability.dice.totals import AnyDie, DiceSum
from fab.teaching.dice_keys import DEFAULT_SUM, DiceKeys, NamedDice, Sum, dice_words

MOST_FACES_FOUND = 20
# Where dice are added up: how many rolls are compared, and their possible totals between them.
MOST_SUMS = 200
MOST_TOTALS_IN_ALL = 10_000


class DiceSpec(DiceKeys):
    """Dice to compare, or the limits of a set to design. The keys of `fab plates` are ignored."""

    takes_sums = True

    dice: NamedDice | None = key(
        None,
        "Dice",
        "The dice to compare, like `red: [1, 1, 6, 6, 8, 8]` or `sword: 2d6+1`. Without them: "
        "every die of the sum.",
        dice_words("puzzle"),
        basic=True,
    )
    sum: Sum = key(
        None,
        "Sum of the faces",
        "Compare every six-faced die with this sum, or find the best replies among them to the "
        f"`dice`. Default, without `dice`: {DEFAULT_SUM}.",
        Option("--sum", "N"),
        basic=True,
    )
    times: Annotated[int, whole(1, MOST_ROLLED)] = key(
        1,
        "Dice of each",
        "Roll this many of each die and add them up. The report says which winners that changes.",
        Option("--times", "N"),
        basic=True,
    )
    find: Annotated[int | None, whole(3, 5)] = key(
        None,
        "Find a set",
        "Design this many dice that beat each other in a circle, within the sum and the range "
        "of faces.",
        Option("--find", "N", clears=("dice", "puzzle")),
        basic=True,
    )
    faces: Annotated[int, whole(3, MOST_FACES_FOUND)] = key(
        CUBE, "Faces", "With `find`: how many faces each die has.", Option("--faces", "N")
    )
    ties: Switch = key(
        "yes",
        "Allow ties",
        "With `find`: whether two dice may share a number.",
        Option("--no-ties", sets="no"),
    )

    @cached_property
    def limits(self) -> SetLimits | None:
        if self.find is None:
            return None
        return SetLimits(self.find, self.faces, self.min_face, self.max_face, self.sum, self.ties)

    @cached_property
    def pool(self) -> Pool:
        return (self.limits and self.limits.pool) or super().pool

    @property
    def uses_sum(self) -> bool:
        return super().uses_sum if self.find is None else self.sum is not None

    @model_validator(mode="after")
    def _check_find(self) -> Self:
        for name in ("dice", "puzzle"):
            if self.find and getattr(self, name):
                raise InvalidValueError(
                    f"a search designs its own dice: leave out the {name}.", "find", name
                )
        for name in ("faces", "ties"):
            if not self.find and name in self.model_fields_set:
                raise InvalidValueError(
                    "this only limits a search: set `find` to 3, 4 or 5, or remove it", name
                )
        if len(self.dice or ()) == 1 and self.sum is None:
            message = "give a second die to compare this one with, or a sum for its best reply"
            raise InvalidValueError(message, "dice")
        return self

    @model_validator(mode="after")
    def _check_totals(self) -> Self:
        if self.times > 1 and self.find:
            message = "a search designs dice to roll one at a time: find them first, then compare."
            raise InvalidValueError(message, "times", "find")
        if self.times == 1 and len(self.named) == len(self.dice or ()):
            return self
        keys = ("dice" if self.dice else "sum", *["times"] * (self.times > 1))
        if (count := len(self.dice or ()) or self.pool.count) > MOST_SUMS:
            message = f"where dice are added up, compare up to {MOST_SUMS}, not {count:,}."
            raise InvalidValueError(message, *keys)
        dice: list[AnyDie] = [*(self.dice.values() if self.dice else self.pool.dice())]
        sums = [roll for die in dice if isinstance(roll := rolled(die, self.times), DiceSum)]
        try:
            for roll in sums:
                check_size(roll)
        except ValueError as error:
            raise InvalidValueError(f"{error}.", *keys) from None
        if (totals := sum(roll.most_totals for roll in sums)) > MOST_TOTALS_IN_ALL:
            message = f"these rolls can have {totals:,} totals between them, and the limit is "
            raise InvalidValueError(
                f"{message}{MOST_TOTALS_IN_ALL:,}: compare fewer at once.", *keys
            )
        return self
