"""The settings of `fab dice`."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.wording import Remedy
from fab.inputs.config.fields import Switch, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, key
from fab.printing.config_keys import FaceToFace, Numerals
from fab.probability.dice.die import AnyDie, DiceSum, sum_of
from fab.probability.dice.fixed_sum import CUBE_FACES, FixedSumDice
from fab.probability.dice.notation import MOST_ROLLED, check_size
from fab.probability.dice.search.constraints import Constraints
from fab.products.dice import messages
from fab.teaching.dice_config_keys import DEFAULT_SUM, DiceKeys, NamedDice, Sum, dice_arguments

MOST_FACES_FOUND = 20
# Where dice are added up: how many rolls are compared, and their possible totals between them.
MOST_SUMS = 200
MOST_TOTALS_IN_ALL = 10_000


class DiceSpec(LanguageKey, DiceKeys):
    """Dice to compare, or the limits of a set to design. The keys of `fab plates` are ignored."""

    takes_sums = True

    dice: NamedDice | None = key(
        None,
        "Dice",
        "The dice to compare, like `red: [1, 1, 6, 6, 8, 8]` or `sword: 2d6+1`. Without them: "
        "every die of the sum.",
        dice_arguments("puzzle"),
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
        CUBE_FACES, "Faces", "With `find`: how many faces each die has.", Option("--faces", "N")
    )
    ties: Switch = key(
        "yes",
        "Allow ties",
        "With `find`: whether two dice may share a number.",
        Option("--no-ties", sets="no"),
    )
    solid: Switch = key(
        "no",
        "Solid dice",
        "Also write the dice as files for a 3D printer, each in one piece and in its own colour.",
        Option("--solid"),
        basic=True,
    )
    face_to_face: FaceToFace = key(
        None,
        "Face to face",
        "With `solid`: how high a die stands on a table. Default: 16 mm for a cube. Dice of other "
        "shapes keep in proportion.",
        Option("--face-to-face", "LENGTH"),
    )
    pips: Switch = key(
        "no", "Pips", "With `solid`: show 0 to 12 as spots, not numerals.", Option("--pips")
    )
    numerals: Numerals = key({}, "Numerals", "With `solid`: the size and depth of the numerals.")

    @cached_property
    def constraints(self) -> Constraints | None:
        """What the search must keep to, or None if there is no search."""
        if self.find is None:
            return None
        return Constraints(self.find, self.faces, self.min_face, self.max_face, self.sum, self.ties)

    @cached_property
    def fixed_sum(self) -> FixedSumDice:
        return (self.constraints and self.constraints.fixed_sum) or super().fixed_sum

    @property
    def uses_sum(self) -> bool:
        return super().uses_sum if self.find is None else self.sum is not None

    @model_validator(mode="after")
    def _check_search(self) -> Self:
        if self.find and self.dice:
            raise InvalidValueError(messages.SEARCH_WITH_DICE(), "find", "dice")
        if self.find and self.puzzle:
            raise InvalidValueError(messages.SEARCH_WITH_PUZZLE(), "find", "puzzle")
        if self.find and self.times > 1:
            problem = messages.SEARCH_WITH_TIMES(remedy=Remedy("times", "1"))
            raise InvalidValueError(problem, "times", "find")
        for name in ("faces", "ties"):
            if not self.find and name in self.model_fields_set:
                raise InvalidValueError(messages.NEEDS_A_SEARCH(), name)
        for name in ("face_to_face", "pips"):
            if getattr(self, name) and not self.solid:
                raise InvalidValueError(messages.NEEDS_SOLID(remedy=Remedy("solid", "yes")), name)
        if len(self.dice or ()) == 1 and self.sum is None:
            raise InvalidValueError(messages.ONLY_ONE_DIE(), "dice")
        return self

    @model_validator(mode="after")
    def _check_totals(self) -> Self:
        """Refuse sums of dice that would take too long to compare."""
        if self.times == 1 and len(self.named) == len(self.dice or ()):
            return self
        keys = ["dice" if self.dice else "sum", *(["times"] if self.times > 1 else [])]
        if (count := len(self.dice or ()) or self.fixed_sum.count) > MOST_SUMS:
            raise InvalidValueError(messages.TOO_MANY_SUMS(most=MOST_SUMS, count=count), *keys)
        dice: list[AnyDie] = [*(self.dice.values() if self.dice else self.fixed_sum.dice())]
        sums = [roll for die in dice if isinstance(roll := sum_of(die, self.times), DiceSum)]
        for roll in sums:
            check_size(roll, *keys)
        if (totals := sum(roll.most_totals for roll in sums)) > MOST_TOTALS_IN_ALL:
            problem = messages.TOO_MANY_TOTALS(count=totals, most=MOST_TOTALS_IN_ALL)
            raise InvalidValueError(problem, *keys)
        return self
