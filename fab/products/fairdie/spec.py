"""The settings of `fab fairdie`."""

from fractions import Fraction
from pathlib import PurePath
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.export.paper.config_keys import PaperKeys
from fab.geometry.shape import Shape
from fab.grouping.settings import Exact, Genetic
from fab.inputs.config.fields import (
    InputFile,
    Label,
    Seed,
    Switch,
    choice,
    input_file,
    label,
    length,
    one_or_more,
    whole,
)
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, Spec, key, normalise_key
from fab.inputs.tallies import keys
from fab.inputs.tallies.die_names import POOLED
from fab.inputs.tallies.layout import Settings
from fab.printing.config_keys import LARGEST_DIE, FaceToFace, PrintKeys
from fab.probability.dice.odds import DieOdds, chances_by_label, odds_value
from fab.products.fairdie import messages
from fab.products.fairdie.side_counts import MOST_SIDES, PERCENTILE, SIDE_COUNTS
from fab.simulation.throw import SURFACES

USUAL_SIDES = 7
TABLETOP_SIDES = (4, 6, 8, 10, PERCENTILE, 12, 20)
SHAPES = ("classic", "steady", "steady-1", "symmetric")
SHAPE_KEYS = ("universal", "shape", "random_shape", "mesh")
MOST_ROLL_FILES = 100
MOST_SIMULATED = 100_000_000


def _given_keys(keys: dict[str, Any]) -> dict[str, Any]:
    """Return the stored keys that are in use, by their normal names."""
    unset = ("no", "false", "none", "[]")
    return {normalise_key(k): value for k, value in keys.items() if str(value).lower() not in unset}


Region = Annotated[tuple[Annotated[int, whole(1, 200)], ...], one_or_more(",")]


class Simulation(Spec):
    surface: Annotated[str | None, choice(*SURFACES)] = key(
        None,
        "Table",
        "One table to group the faces of a classic or own shape for. Default: the worst of all "
        "four, or wood for the classic shape. Every die is judged with each throw on all four.",
    )
    rolls: Annotated[int | None, whole(100, MOST_SIMULATED)] = key(
        None,
        "Rolls to group on",
        "Rolls to group on, shared among the tables, without a roll file. Default: those stored "
        "for fab's shapes; otherwise 400,000, or fewer for over 36 faces.",
    )
    fresh_rolls: Annotated[int | None, whole(10_000, MOST_SIMULATED)] = key(
        None,
        "Rolls to judge by",
        "Further rolls of each throw on each table, by which the die is judged. Default: those "
        "stored for fab's shapes; otherwise 50,000, or fewer for over 36 faces.",
    )
    variations: Annotated[str, choice("predict", "roll")] = key(
        "predict",
        "Print faults",
        "How to find what the faults of a print do to the odds. Rolling is slower.",
        Option("--variations", "predict|roll"),
    )


class RandomShape(Spec):
    shorthand = "seed"

    seed: Seed = key(..., "Seed of the shape", "Each seed gives another shape of 36 triangles.")
    size: Annotated[float, length(20, 200)] = key("40 mm", "Size", "The greatest distance across.")


class FairDieSpec(LanguageKey, PaperKeys, PrintKeys):
    sides: Annotated[tuple[int, ...] | None, SIDE_COUNTS] = key(
        None,
        "Sides",
        "How many results the die has. For a set, a range such as 3-12 or a list such as 4,6,8. "
        "100 is a pair of d10s. Default: one for each label, or 7.",
        Option("--sides", "K"),
        basic=True,
    )
    set: Annotated[str | None, choice("tabletop")] = key(
        None,
        "Set",
        "The d4, d6, d8, d10, d100, d12 and d20 of tabletop games, in their usual shapes and "
        "sizes, with rounded edges. `sides` picks some of them.",
        Option("--set", "tabletop", clears=("sides", "shape")),
        basic=True,
    )
    shape: Annotated[str | None, choice(*SHAPES)] = key(
        None,
        "Shape",
        "Steady is irregular, and nearly fair with any throw on any table. Symmetric is exactly "
        "fair if it prints true. Classic and steady-1 are older irregular shapes, and less fair. "
        "Default: the shape that the rolls are of, or else steady up to 20 sides and symmetric "
        "above.",
        Option("--shape", "|".join(SHAPES), clears=("mesh", "random-shape", "regions")),
        basic=True,
    )
    size: Annotated[float | None, length(10, LARGEST_DIE)] = key(
        None,
        "Size",
        "The greatest distance across the die, from corner to corner. Default: 40 mm, or more if "
        "the labels need it, or that of your own shape.",
        Option("--size", "LENGTH", clears=("face-to-face",)),
        basic=True,
    )
    face_to_face: FaceToFace = key(
        None,
        "Face to face",
        "The size as players give it, in place of `size`: how high the die stands on a table. A "
        "usual d6 is 16 mm, and the other dice of the tabletop set keep in proportion to it.",
        Option("--face-to-face", "LENGTH", clears=("size",)),
        basic=True,
    )
    labels: Annotated[tuple[Label, ...], Field(max_length=MOST_SIDES), one_or_more(",")] = key(
        [],
        "Labels",
        "What the sides show, such as Mon,Tue,Wed. A label written twice comes up twice as "
        "often. Default: 1, 2, 3 and so on.",
        Option("--labels", "LIST"),
        basic=True,
    )
    odds: Annotated[DieOdds | None, odds_value] = key(
        None,
        "Odds",
        "Sides of unequal chance: dice to match in one throw, such as 2d6, or a weight for each "
        "side, such as 1,1,2,4. Default: equal chances.",
        Option("--odds", "ODDS", clears=("sides",)),
        basic=True,
    )
    roll_again: Switch = key(
        "no",
        "Roll-again faces",
        "Give a symmetric die a rounder solid, which a print spoils less. Its spare faces show ↻, "
        "for “roll again”. With no `shape`, dice of over 20 sides have them anyway.",
        Option("--roll-again", clears=("shape",)),
    )
    universal: Switch = key(
        "no",
        "Universal die",
        "One die with its faces numbered 1 to 36, and a pocket card that reads it as any die "
        "from a d2 to a d12.",
        Option("--universal", clears=("sides", "shape")),
    )
    pictures: Annotated[tuple[InputFile, ...], Field(max_length=MOST_SIDES), one_or_more()] = key(
        [],
        "Pictures",
        "An SVG, PNG, JPEG or WebP for each side, in place of its label. Bold, simple ones print "
        "best. Without `labels`, the sides are named after the files.",
        Option("--picture", "FILE", repeats=True),
    )
    mesh: Annotated[Source | None, input_file] = key(
        None,
        "Your own shape",
        "A solid of your own as a 3D model, with flat faces, no dents and no numerals.",
        Option("--mesh", "FILE", clears=("shape", "random-shape")),
    )
    random_shape: RandomShape | None = key(None, "Random shape", "A new shape, from a seed.")
    rolls: Annotated[tuple[InputFile, ...], Field(max_length=MOST_ROLL_FILES), one_or_more()] = key(
        [],
        "Rolls",
        "Files of rolls of this shape, which add up. Default: simulated rolls.",
        Option("--rolls", "FILE", repeats=True),
    )
    layout: keys.LayoutName = keys.layout_key()
    columns: keys.ColumnNames = keys.columns_key()
    sheet: keys.SheetName = keys.sheet_key()
    encoding: keys.EncodingName = keys.encoding_key()
    regions: Annotated[tuple[Region, ...], Field(max_length=MOST_SIDES)] = key(
        [],
        "Regions",
        "Each side's face numbers, as a report lists them, in place of a search. With `rolls`, "
        "they are kept unless the rolls show that others would be fairer. Give their `shape` too.",
    )
    seed: Seed = key(
        0,
        "Seed",
        "Another number gives other simulated rolls and another genetic search.",
        Option("--seed", "N"),
    )
    search: Annotated[str, choice("both", "genetic", "exact")] = key(
        "both",
        "Search",
        "Which searches to run. The better grouping is kept.",
        Option("--search", "genetic|exact"),
    )
    scattered: Switch = key(
        "no",
        "Scattered faces",
        "Let a side's faces lie apart, for a fairer die.",
        Option("--scattered"),
    )
    tune: Switch = key(
        "no",
        "Tune",
        "Move the corners a little, until the odds are right on every table. It takes minutes.",
        Option("--tune"),
    )
    calibrate: Switch = key(
        "no",
        "Calibration die",
        "Give each face its own number, and write a tally sheet, to test how a print rolls.",
        Option("--calibrate"),
    )
    genetic: Genetic = key({}, "Genetic search", "The search that breeds groupings of the faces.")
    exact: Exact = key({}, "Exact search", "The search that proves a grouping the best.")
    simulation: Simulation = key({}, "Simulation", "How the die is rolled in the computer.")

    @property
    def roll_settings(self) -> Settings:
        """How to read the files in `rolls`."""
        return Settings(self.layout, self.columns, POOLED, self.sheet, self.encoding)

    @property
    def side_counts(self) -> tuple[int, ...] | None:
        """Each die's number of sides, or None where no key says."""
        listed = self.odds.sides if self.odds else len(self.labels or self.pictures or self.regions)
        return self.sides or ((listed,) if listed else None)

    @property
    def is_tabletop(self) -> bool:
        """Whether the dice are of the tabletop set."""
        return bool(self.set) or PERCENTILE in (self.sides or ())

    @property
    def is_sized(self) -> bool:
        """Whether a key decides how large the die is."""
        return bool(self._given("size", "face_to_face", "mesh", "random_shape", "rolls"))

    def size_of(self, shape: Shape) -> float | None:
        """Return the greatest distance across that this shape is to have, if a key says."""
        return shape.size_at(self.face_to_face, self.round) if self.face_to_face else self.size

    @property
    def symmetric_remedies(self) -> list[Remedy]:
        """The remedy `shape: symmetric`, unless another key rules it out."""
        others = ("universal", "mesh", "random_shape", "rolls", "regions", "tune", "scattered")
        return [] if self._given(*others) else [Remedy("shape", "symmetric")]

    @property
    def tuning_remedies(self) -> list[Remedy]:
        """The remedy `tune: yes`, unless another key rules it out."""
        ruled_out = self._given("universal", "regions") or len(self.sides or ()) > 1
        return [] if ruled_out else [Remedy("tune", "yes")]

    def labels_for(self, sides: int) -> tuple[str, ...]:
        """Return a label for each side. Some may be the same."""
        files = tuple(label.read(PurePath(picture.name).stem) for picture in self.pictures)
        numbers = self.odds.labels if self.odds else tuple(str(side + 1) for side in range(sides))
        return self.labels or files or numbers

    def odds_for(self, sides: int) -> dict[str, Fraction]:
        """Return the chance that each result is meant to have, by its label."""
        return chances_by_label(self.labels_for(sides), self.odds)

    def pictures_for(self, sides: int) -> tuple[Source, ...]:
        """Return a picture for each result, or none."""
        return tuple(dict(zip(self.labels_for(sides), self.pictures, strict=False)).values())

    @classmethod
    def from_format_1(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Add `shape: classic`, which was format 1's default, if no key or roll file gives one."""
        named = _given_keys(keys).keys() & map(normalise_key, (*SHAPE_KEYS, "rolls"))
        return keys if named else keys | {"shape": "classic"}

    @classmethod
    def from_format_2(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Name the first steady dice, which `steady` and the default then meant."""
        given = _given_keys(keys)
        if normalise_key(str(given.get("shape", ""))) == "steady":
            return keys | {name: "steady-1" for name in keys if normalise_key(name) == "shape"}
        named = given.keys() & map(normalise_key, (*SHAPE_KEYS, "rolls", "regions", "set"))
        return keys if named else keys | {"shape": "steady-1"}

    def stored_keys(self) -> dict[str, Any]:
        """Name the shape, so that the die stays the same whatever the default becomes."""
        from fab.products.fairdie.label_fit import choose_legible_blanks

        if self._given(*SHAPE_KEYS) or self.is_tabletop:
            return {}
        first, *others = choose_legible_blanks(self).values()
        named = first.kind in SHAPES and all(other.kind == first.kind for other in others)
        stored = {"shape": first.kind} if named else {}
        if named and any(blank.spare for blank in (first, *others)):
            stored["roll-again"] = "yes"
        if first.fitted_to and not self.is_sized:
            stored["size"] = f"{first.shape.size:.0f} mm"
        return stored

    @model_validator(mode="after")
    def _tabletop_is_ready_made(self) -> Self:
        if not self.is_tabletop:
            return self
        cause = "set" if self.set else "sides"
        changes = self._given(
            *("labels", "pictures", "odds", "universal", "mesh", "random_shape", "rolls"),
            *("regions", "tune", "scattered", "calibrate", "roll_again"),
            *(() if self.shape == "symmetric" else ("shape",)),
        )
        if changes:
            raise InvalidValueError(messages.TABLETOP_IS_FIXED(), changes[0], cause)
        if others := [sides for sides in self.sides or () if sides not in TABLETOP_SIDES]:
            problem = messages.NOT_IN_THE_SET(sides=others[0], choices=sorted(TABLETOP_SIDES))
            raise InvalidValueError(problem, "sides")
        return self

    @model_validator(mode="after")
    def _one_design(self) -> Self:
        shapes = self._given(*SHAPE_KEYS)
        if len(shapes) > 1:
            raise InvalidValueError(messages.TWO_SHAPES(), *shapes)
        if self.size and self.face_to_face:
            raise InvalidValueError(messages.TWO_SIZES(), "face_to_face", "size")
        own = self._given("labels", "pictures", "odds", "tune", "calibrate", "regions")
        if own and self.universal:
            raise InvalidValueError(messages.UNIVERSAL_IS_FIXED(), own[0], "universal")
        if own and len(self.sides or ()) > 1:
            raise InvalidValueError(messages.NOT_FOR_A_SET(), own[0], "sides")
        if self.shape == "symmetric" and (changes := self._given("tune", "scattered", "regions")):
            raise InvalidValueError(messages.SYMMETRIC_IS_FIXED(), changes[0], "shape")
        irregular = self._given("universal", "mesh", "random_shape", "tune", "scattered", "regions")
        if self.roll_again and (irregular or self.shape not in (None, "symmetric")):
            problem = messages.ROLL_AGAIN_IS_SYMMETRIC()
            raise InvalidValueError(problem, "roll_again", (irregular or ["shape"])[0])
        if self.regions and self.tune:
            raise InvalidValueError(messages.TUNING_CHOOSES_REGIONS(), "regions", "tune")
        return self

    @model_validator(mode="after")
    def _one_for_each_side(self) -> Self:
        if len(self.labels) == 1:
            raise InvalidValueError(messages.ONE_LABEL(), "labels")
        if len(self.pictures) == 1:
            raise InvalidValueError(messages.ONE_PICTURE(), "pictures")
        if len(self.regions) == 1 or not all(self.regions):
            raise InvalidValueError(messages.ONE_REGION(), "regions")
        if not self.side_counts or self.is_tabletop:
            return self
        sides, counter = self.side_counts[0], "odds" if self.odds and not self.sides else "sides"
        if self.odds and self.odds.sides != sides:
            problem = messages.ODDS_FOR_OTHER_SIDES(count=self.odds.sides, sides=sides)
            raise InvalidValueError(problem, "odds", "sides")
        if sides > MOST_SIDES:
            raise InvalidValueError(messages.TOO_MANY_SIDES(sides=sides, most=MOST_SIDES), "odds")
        lists = {"labels": messages.WRONG_LABEL_COUNT, "pictures": messages.WRONG_PICTURE_COUNT}
        for name, message in lists.items():
            if (count := len(getattr(self, name))) and count != sides:
                raise InvalidValueError(message(count=count, sides=sides), name, counter)
        try:
            labels = self.labels_for(sides)
        except ValueError:
            raise InvalidValueError(messages.BAD_PICTURE_NAME(), "pictures") from None
        results = len(set(labels))
        if results == 1:
            raise InvalidValueError(
                messages.SIDES_ALL_ALIKE(), "labels" if self.labels else "pictures"
            )
        if self.regions and len(self.regions) != results:
            problem = messages.WRONG_REGION_COUNT(count=len(self.regions), results=results)
            raise InvalidValueError(problem, "regions", counter)
        if len(set(zip(labels, self.pictures, strict=False))) > results:
            raise InvalidValueError(messages.PICTURES_SHARE_A_NAME(), "pictures")
        return self

    def _given(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name)]
