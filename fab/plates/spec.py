"""The settings of `fab plates` and `fab board`."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, model_validator

from fab.core.errors import quoted
from fab.core.fields import choice, exact, length, switch, whole
from fab.core.spec import Spec, canonical, conflict, key
from fab.laser.pocket import PLATE_SIZE, THICKNESSES
from fab.laser.spec import LaserSpec, Material
from fab.plates.faces import MOST_PIPS
from fab.plates.maths.dice import contest
from fab.plates.maths.keys import DiceKeys, NamedDice
from fab.plates.maths.sums import CUBE

MOST_STUDENTS = 500
MOST_PLATES = 12_000
MOST_CORES = 600
MOST_SQUARES = 51


def _odd(squares: int) -> int:
    if squares % 2 == 0:
        raise ValueError(f"the token starts in the middle, so write {squares - 1} or {squares + 1}")
    return squares


Squares = Annotated[int, whole(3, MOST_SQUARES), AfterValidator(_odd)]


class KitMaterial(Material):
    """The one stock that plates, cores and boards are cut from."""

    thickness: Annotated[float, length(*THICKNESSES)] = key("3 mm", "As measured with calipers.")


class _Cut(LaserSpec):
    material: KitMaterial = key({}, "The stock, or the name of a YAML file that describes it.")
    squares: Squares = key(9, "How many squares the board has: an odd number.")


class PlatesSpec(_Cut, DiceKeys):
    """A kit of face plates, cores and boards."""

    students: Annotated[int, whole(1, MOST_STUDENTS)] = key(
        1, "How many sets to make. Each pair of students gets a board."
    )
    core: Annotated[str, choice("laser", "printed")] = key(
        "laser", "How the cube that holds the plates is made. Plates are always laser-cut."
    )
    style: Annotated[str, choice("numerals", "pips")] = key(
        "numerals", f"How a plate shows its number. Pips run from a blank for 0 up to {MOST_PIPS}."
    )
    marks: Annotated[bool | None, switch] = key(
        None,
        "`yes` engraves a letter for each student's set on its plates. Named dice also carry "
        "their names, unless this is `no`.",
    )
    plate_size: Annotated[float, length(28, 45)] = key(
        f"{PLATE_SIZE:g} mm", "The side of a face plate. In 3 mm stock the die is 15 mm larger."
    )

    @cached_property
    def groups(self) -> dict[str, dict[int, int]]:
        """One student's plates, counted by number: for each named die, or for the sum under ""."""
        named = {die.name: Counter(die.faces * (CUBE // len(die.faces))) for die in self.named}
        return {**named} or {"": self.pool.fewest_plates()}

    @cached_property
    def plates(self) -> dict[int, int]:
        """How many plates of each number one student has, in rising order."""
        total: Counter[int] = Counter()
        for group in self.groups.values():
            total.update(group)
        return dict(sorted(total.items()))

    @property
    def plate_count(self) -> int:
        return self.students * sum(self.plates.values())

    @property
    def core_count(self) -> int:
        return self.students * len(self.groups)

    @property
    def board_count(self) -> int:
        return (self.students + 1) // 2

    @model_validator(mode="after")
    def _check_kit(self) -> Self:
        for die in self.named:
            if CUBE % len(die.faces):
                message = (
                    f"{quoted(die.name)} has {len(die.faces)} faces, and a core has six: give it "
                    "six, or one, two or three to be repeated. `fab dice` compares any dice."
                )
                raise conflict(message, f"dice.{die.name}")
        source = "dice" if self.named else "sum"
        sizes = ((self.plate_count, MOST_PLATES, "plates"), (self.core_count, MOST_CORES, "cores"))
        for count, most, things in sizes:
            if count > most:
                message = f"the kit would have {count:,} {things}, and the limit is {most:,}"
                raise conflict(f"{message}: make it for fewer students.", "students", source)
        beyond = [value for value in self.plates if not 0 <= value <= MOST_PIPS]
        if self.style == "pips" and beyond:
            message = f"pips show 0 to {MOST_PIPS}, and this kit has a face of {beyond[0]}"
            raise conflict(f"{message}: use numerals, or keep the faces in range.", "style", source)
        return self


class BoardSpec(_Cut):
    """The board alone, and the odds of the game on it."""

    chance: Annotated[Fraction | None, exact(0, 1)] = key(
        None, "The chance that player 1 wins a roll, ties rerolled. Default: 1/2."
    )
    dice: NamedDice | None = key(None, "Player 1's die and player 2's, in place of `chance`.")

    @model_validator(mode="before")
    @classmethod
    def _drop_kit_keys(cls, data: Any) -> Any:
        return without_kit_keys(data, cls)

    @model_validator(mode="after")
    def _check_dice(self) -> Self:
        if self.dice is None:
            return self
        if self.chance is not None:
            raise conflict("the dice settle the chance: give one or the other.", "chance", "dice")
        if len(self.dice) != 2:
            raise conflict(f"give two dice, one for each player, not {len(self.dice)}.", "dice")
        if contest(*self.dice.values()).rerolled is None:
            message = "these dice tie on every roll, so the token never moves: change a face."
            raise conflict(message, "dice")
        return self


def without_kit_keys(data: Any, model: type[Spec]) -> Any:
    """A config less the keys that only `fab plates` takes, so that it serves `model` too."""
    if not isinstance(data, dict):
        return data
    kit = set(map(canonical, PlatesSpec.model_fields)) - set(map(canonical, model.model_fields))
    return {name: value for name, value in data.items() if canonical(name) not in kit}
