"""The config keys that say which dice are meant: named ones, or every die with some sum."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from fab.core.errors import InvalidValueError
from fab.core.numerals import normalise_text
from fab.core.wording import Remedy
from fab.inputs.config.fields import Label, whole
from fab.inputs.config.spec import Option, Spec, key
from fab.probability.dice.die import AnyDie, DiceSum, Die, format_die, letter_name
from fab.probability.dice.fixed_sum import CUBE_FACES, FixedSumDice
from fab.probability.dice.notation import is_notation, read_notation
from fab.probability.dice.puzzle import PUZZLE_DICE
from fab.teaching import messages

DEFAULT_SUM = 14
LARGEST_SUM = 1000
LOWEST_FACE = -999
HIGHEST_FACE = 9999
LOWEST_MIN_FACE = -100
MOST_FACES = 1000
MOST_DICE = 600

_LONGEST_NAME = 30
# A die, even one with a slip in it, as against the name of a file.
_DIE = re.compile(r".*=.*|[^a-z]*|[^/\\]*,[^./\\]*", re.IGNORECASE | re.DOTALL)
_FACE = re.compile(r"[+-]?(0|[1-9]\d{0,8})", re.ASCII)


def read_die(typed: Any) -> Die:
    """Parse a die from `1,1,6,6,8,8`, `1 1 6 6 8 8` or a list."""
    if isinstance(typed, list | tuple) and all(isinstance(x, str | int) for x in typed):
        typed = ",".join(map(str, typed))
    if not isinstance(typed, str | int) or not (
        text := normalise_text(str(typed)).strip("[](){},; ")
    ):
        raise InvalidValueError(messages.NO_FACES())
    faces = re.split(r" ?[,;] ?| ", text)
    if len(faces) > MOST_FACES:
        raise InvalidValueError(messages.TOO_MANY_FACES(most=MOST_FACES, count=len(faces)))
    for face in faces:
        if not face:
            raise InvalidValueError(messages.MISSING_FACE(text=typed))
        if not _FACE.fullmatch(face) or not LOWEST_FACE <= int(face) <= HIGHEST_FACE:
            raise InvalidValueError(
                messages.BAD_FACE(text=face, low=LOWEST_FACE, high=HIGHEST_FACE)
            )
    return tuple(sorted(map(int, faces)))


def read_any_die(typed: Any) -> AnyDie:
    """Parse a die from its faces, or from notation such as `2d6+1`."""
    if isinstance(typed, list | tuple) and len(typed) == 1:
        typed = typed[0] if _is_notation(typed[0]) else typed
    die = read_notation(normalise_text(typed)) if _is_notation(typed) else typed
    return die if isinstance(die, DiceSum) else read_die(die)


def _is_notation(typed: Any) -> bool:
    return isinstance(typed, str) and is_notation(normalise_text(typed))


_DIE_SCHEMA = WithJsonSchema(
    {
        "type": ["array", "string", "integer"],
        "x-kind": "die",
        "items": {"type": "integer", "minimum": LOWEST_FACE, "maximum": HIGHEST_FACE},
        "maxItems": MOST_FACES,
    }
)
Faces = Annotated[Die, PlainValidator(read_die), PlainSerializer(format_die), _DIE_SCHEMA]
FacesOrNotation = Annotated[
    AnyDie, PlainValidator(read_any_die), PlainSerializer(format_die), _DIE_SCHEMA
]


def _name_dice(dice: Any) -> Any:
    """Turn a list of dice into a mapping. An item is `{name: faces}`, `name=faces` or just faces.

    A die with no name is called by its notation, or else by a letter.
    """
    if not isinstance(dice, list | tuple):
        return dice
    named = {}
    for position, die in enumerate(dice):
        name, faces = letter_name(position), die
        if isinstance(die, dict) and len(die) == 1:
            ((name, faces),) = die.items()
        elif isinstance(die, dict) and set(die) == {"name", "faces"}:
            name, faces = die["name"], die["faces"]
        elif isinstance(die, str) and "=" in die:
            name, _, faces = die.rpartition("=")
        elif _is_notation(die) and len(die) <= _LONGEST_NAME:
            name = f"{die} ({name})" if dice.count(die) > 1 else die
        if (name := str(name).strip()) in named:
            raise InvalidValueError(messages.REPEATED_NAME(name=name))
        named[name] = faces
    return named


def _check_dice_count(dice: Any) -> Any:
    if isinstance(dice, dict | list) and len(dice) > MOST_DICE:
        raise InvalidValueError(messages.TOO_MANY_DICE(most=MOST_DICE, count=len(dice)))
    return dice


def _check_not_empty(dice: dict[str, AnyDie]) -> dict[str, AnyDie]:
    if not dice:
        raise InvalidValueError(messages.NO_DICE())
    return dice


NamedDice = Annotated[
    dict[Label, FacesOrNotation],
    AfterValidator(_check_not_empty),
    BeforeValidator(
        lambda dice: _name_dice(_check_dice_count(dice)),
        json_schema_input_type=dict[str, Faces] | list[Any],
    ),
]


Sum = Annotated[int | None, whole(CUBE_FACES * LOWEST_MIN_FACE, LARGEST_SUM)]


def dice_arguments(*clears: str) -> Option:
    """Return the option that takes dice as a command's arguments, in place of these keys."""
    return Option("DICE", repeats=True, clears=clears, claims=_is_die)


def _is_die(word: str) -> bool:
    """Tell a die from a config's path. A config may be called `d6`, or lie in a folder `d20/`."""
    if _is_notation(word) and not re.search(r"[./\\]", word):
        return len(word) > _LONGEST_NAME or not Path(word).is_file()
    return bool(_DIE.fullmatch(word))


class DiceKeys(Spec):
    """Named dice, or every die with a sum."""

    # Whether a die may be a sum of several, such as 2d6. No kit can build one.
    takes_sums: ClassVar[bool] = False

    dice: NamedDice | None = key(
        None,
        "Dice",
        "Named dice, like `red: [1, 1, 6, 6, 8, 8]`. Without them: every die of the sum.",
        basic=True,
    )
    sum: Sum = key(
        None,
        "Sum of the faces",
        f"What the faces of each die add up to. Default, without `dice`: {DEFAULT_SUM}.",
        Option("--sum", "N", clears=("dice", "puzzle")),
        basic=True,
    )
    min_face: Annotated[int, whole(LOWEST_MIN_FACE, LARGEST_SUM)] = key(
        1,
        "Smallest face",
        "The smallest number that a face may have, where fab chooses the dice.",
        Option("--min-face", "N"),
    )
    max_face: Annotated[int | None, whole(LOWEST_MIN_FACE, HIGHEST_FACE)] = key(
        None,
        "Largest face",
        "The largest number that a face may have, where fab chooses the dice. Default: no limit.",
        Option("--max-face", "N"),
    )
    puzzle: Annotated[tuple[Faces, ...], Field(max_length=PUZZLE_DICE)] = key(
        (),
        "Puzzle dice",
        "The dice to beat on the student sheet. Default: ten, from easy to hard, some of which "
        "beat each other in a circle.",
    )

    @cached_property
    def named(self) -> dict[str, Die]:
        """The named dice, less any sums of several. It is empty for every die of a sum."""
        dice = (self.dice or {}).items()
        return {name: die for name, die in dice if not isinstance(die, DiceSum)}

    @cached_property
    def fixed_sum(self) -> FixedSumDice:
        """Every six-faced die with the config's sum and range of faces."""
        total = DEFAULT_SUM if self.sum is None else self.sum
        return FixedSumDice(total, self.min_face, self.max_face)

    @property
    def uses_sum(self) -> bool:
        """Whether `fixed_sum` plays any part."""
        return self.sum is not None or not self.dice

    @model_validator(mode="after")
    def _check_single_dice(self) -> Self:
        for name, die in (self.dice or {}).items():
            if isinstance(die, DiceSum) and not self.takes_sums:
                problem = messages.NOT_A_SINGLE_DIE(notation=die.notation)
                raise InvalidValueError(problem, f"dice.{name}")
        return self

    @model_validator(mode="after")
    def _check_sum(self) -> Self:
        low, high, total = self.min_face, self.max_face, self.fixed_sum.total
        if high is not None and high < low:
            problem = messages.EMPTY_RANGE(low=low, high=high)
            raise InvalidValueError(problem, "max_face", "min_face")
        if self.uses_sum:
            _check_sum_is_possible(self.fixed_sum)
        if self.puzzle and self.dice:
            raise InvalidValueError(messages.PUZZLE_WITH_DICE(), "puzzle", "dice")
        for index, die in enumerate(self.puzzle):
            if die not in self.fixed_sum:
                problem = messages.BAD_PUZZLE_DIE(
                    die=format_die(die), total=total, low=low, high=self.fixed_sum.max_face
                )
                raise InvalidValueError(problem, f"puzzle.{index}", "sum")
        return self


def _check_sum_is_possible(dice: FixedSumDice) -> None:
    faces, total, low, high = dice.faces, dice.total, dice.low, dice.max_face
    if total < (least := faces * low):
        remedies = [Remedy("sum", str(least))] if least <= LARGEST_SUM else []
        problem = messages.SUM_TOO_SMALL(
            faces=faces, low=low, least=least, total=total, remedies=remedies
        )
        raise InvalidValueError(problem, "sum", "min_face")
    if total > (most := faces * high):
        problem = messages.SUM_TOO_LARGE(
            faces=faces, high=high, most=most, total=total, remedy=Remedy("sum", str(most))
        )
        raise InvalidValueError(problem, "sum", "max_face")
