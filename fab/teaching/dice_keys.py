"""The config keys that say which dice are meant. `fab dice` and `fab plates` share them."""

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
from fab.core.numerals import tidy
from fab.core.wording import quoted
from fab.inputs.config.fields import Label, whole
from fab.inputs.config.spec import Option, Spec, key
from fab.probability.dice.contest import Die, NamedDie, letters, written
from fab.probability.dice.notation import is_notation, read_notation
from fab.probability.dice.partitions import CUBE, Pool
from fab.probability.dice.puzzle import PUZZLE_DICE
from fab.probability.dice.totals import AnyDie, DiceSum

DEFAULT_SUM = 14
LARGEST_SUM = 1000
LOWEST_FACE = -999
HIGHEST_FACE = 9999
LOWEST_MIN_FACE = -100
MOST_FACES = 1000
MOST_DICE = 600

_LONGEST_NAME = 30
_LIKE = "like 1,1,6,6,8,8"
# A die, even one with a slip in it, as against the name of a file.
_DIE = re.compile(r".*=.*|[^a-z]*|[^/\\]*,[^./\\]*", re.IGNORECASE | re.DOTALL)
_FACE = re.compile(r"[+-]?(0|[1-9]\d{0,8})", re.ASCII)


def read_die(typed: Any) -> Die:
    """A die from `1,1,6,6,8,8`, `1 1 6 6 8 8` or a list. Raises ValueError."""
    if isinstance(typed, list | tuple) and all(isinstance(x, str | int) for x in typed):
        typed = ",".join(map(str, typed))
    if not isinstance(typed, str | int) or not (text := tidy(str(typed)).strip("[](){},; ")):
        raise ValueError(f"write the die's faces, {_LIKE}")
    faces = re.split(r" ?[,;] ?| ", text)
    if len(faces) > MOST_FACES:
        raise ValueError(f"a die has up to {MOST_FACES:,} faces, not {len(faces):,}")
    for face in faces:
        if not face:
            raise ValueError(f"{quoted(typed)} has two commas in a row: add the face or drop one")
        if not _FACE.fullmatch(face) or not LOWEST_FACE <= int(face) <= HIGHEST_FACE:
            raise ValueError(
                f"{quoted(face)} is not a face: write whole numbers from {LOWEST_FACE} to "
                f"{HIGHEST_FACE} with commas between them, {_LIKE}"
            )
    return tuple(sorted(map(int, faces)))


def read_any_die(typed: Any) -> AnyDie:
    """A die from its faces, or from notation such as `2d6+1`. Raises ValueError."""
    if isinstance(typed, list | tuple) and len(typed) == 1:
        typed = typed[0] if _in_notation(typed[0]) else typed
    die = read_notation(tidy(typed)) if _in_notation(typed) else typed
    return die if isinstance(die, DiceSum) else read_die(die)


def _in_notation(typed: Any) -> bool:
    return isinstance(typed, str) and is_notation(tidy(typed))


_DIE_SCHEMA = WithJsonSchema(
    {
        "type": ["array", "string", "integer"],
        "x-kind": "die",
        "items": {"type": "integer", "minimum": LOWEST_FACE, "maximum": HIGHEST_FACE},
        "maxItems": MOST_FACES,
    }
)
Faces = Annotated[Die, PlainValidator(read_die), PlainSerializer(written), _DIE_SCHEMA]
FacesOrNotation = Annotated[
    AnyDie, PlainValidator(read_any_die), PlainSerializer(written), _DIE_SCHEMA
]


def _with_names(dice: Any) -> Any:
    """A list of dice as a mapping: an item is `{name: faces}`, `name=faces` or just faces.

    A die with no name is called by its notation, or else by a letter.
    """
    if not isinstance(dice, list | tuple):
        return dice
    named = {}
    for position, die in enumerate(dice):
        name, faces = letters(position), die
        if isinstance(die, dict) and len(die) == 1:
            ((name, faces),) = die.items()
        elif isinstance(die, dict) and set(die) == {"name", "faces"}:
            name, faces = die["name"], die["faces"]
        elif isinstance(die, str) and "=" in die:
            name, _, faces = die.rpartition("=")
        elif _in_notation(die) and len(die) <= _LONGEST_NAME:
            name = f"{die} ({name})" if dice.count(die) > 1 else die
        if (name := str(name).strip()) in named:
            raise ValueError(f"two dice are called {quoted(name)}: rename one")
        named[name] = faces
    return named


def _not_too_many(dice: Any) -> Any:
    if isinstance(dice, dict | list) and len(dice) > MOST_DICE:
        raise ValueError(f"give up to {MOST_DICE} dice, not {len(dice):,}")
    return dice


def _not_empty(dice: dict[str, AnyDie]) -> dict[str, AnyDie]:
    if not dice:
        raise ValueError(f"give each die a name and faces, {_LIKE}")
    return dice


NamedDice = Annotated[
    dict[Label, FacesOrNotation],
    AfterValidator(_not_empty),
    BeforeValidator(
        lambda dice: _with_names(_not_too_many(dice)),
        json_schema_input_type=dict[str, Faces] | list[Any],
    ),
]


Sum = Annotated[int | None, whole(CUBE * LOWEST_MIN_FACE, LARGEST_SUM)]


def dice_words(*clears: str) -> Option:
    """Dice as the bare words of a command."""
    return Option("DICE", repeats=True, clears=clears, claims=_is_die)


def _is_die(word: str) -> bool:
    """A config may be called `d6`, or lie in a folder `d20/`."""
    if _in_notation(word) and not re.search(r"[./\\]", word):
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
    def named(self) -> list[NamedDie]:
        """The named dice that have faces, as all of a kit's do. Empty for every die of a sum."""
        dice = (self.dice or {}).items()
        return [NamedDie(name, die) for name, die in dice if not isinstance(die, DiceSum)]

    @cached_property
    def pool(self) -> Pool:
        total = DEFAULT_SUM if self.sum is None else self.sum
        return Pool(total, self.min_face, self.max_face)

    @property
    def uses_sum(self) -> bool:
        return self.sum is not None or not self.dice

    @model_validator(mode="after")
    def _check_single_dice(self) -> Self:
        for name, die in (self.dice or {}).items():
            if isinstance(die, DiceSum) and not self.takes_sums:
                message = (
                    f"{die.notation} adds up several dice, and a kit builds one at a time: write "
                    f"the faces of each, {_LIKE}. `fab dice` compares any dice."
                )
                raise InvalidValueError(message, f"dice.{name}")
        return self

    @model_validator(mode="after")
    def _check_sum(self) -> Self:
        if self.max_face is not None and self.max_face < self.min_face:
            message = f"no face is at least {self.min_face} and at most {self.max_face}."
            raise InvalidValueError(message, "max_face", "min_face")
        if self.uses_sum:
            _check_pool(self.pool)
        if self.puzzle and self.dice:
            message = "named dice are their own puzzle: remove the puzzle or the dice."
            raise InvalidValueError(message, "puzzle", "dice")
        for index, die in enumerate(self.puzzle):
            if die not in self.pool:
                message = (
                    f"{written(die)} is not a six-faced die of {self.pool.description}: "
                    "change it, or remove the puzzle to have one chosen."
                )
                raise InvalidValueError(message, f"puzzle.{index}", "sum")
        return self


def _check_pool(pool: Pool) -> None:
    if pool.spare < 0:
        message = (
            f"{pool.faces} faces of at least {pool.low} add up to {pool.faces * pool.low} or more, "
            f"not {pool.total}: raise the sum or lower the smallest face."
        )
        raise InvalidValueError(message, "sum", "min_face")
    if pool.faces * pool.top < pool.total:
        message = (
            f"{pool.faces} faces of at most {pool.top} add up to {pool.faces * pool.top} or less, "
            f"not {pool.total}: lower the sum or raise the largest face."
        )
        raise InvalidValueError(message, "sum", "max_face")
