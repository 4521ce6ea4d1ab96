"""The settings of `fab fairdie`."""

import re
from pathlib import PurePath
from typing import Annotated, Self

from pydantic import Field, model_validator

from fab.chance.grouping.settings import Exact, Genetic
from fab.chance.rolling.throw import SURFACES
from fab.errors import quoted
from fab.products.fairdie.print_keys import PrintKeys
from fab.reading.config.fields import (
    InputFile,
    Label,
    Seed,
    Switch,
    Typed,
    bounded,
    choice,
    input_file,
    label,
    length,
    one_or_more,
    whole,
)
from fab.reading.config.spec import Option, Spec, conflict, key
from fab.sources import Source

FEWEST_SIDES, MOST_SIDES, USUAL_SIDES = 2, 20, 7
MOST_ROLL_FILES = 100
MOST_SIMULATED = 100_000_000


def _read_sides(text: str) -> range:
    found = re.fullmatch(r"d?(\d{1,9})(?: *(?:-|–|to) *d?(\d{1,9}))?", text.lower(), re.ASCII)
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not FEWEST_SIDES <= first <= last <= MOST_SIDES:
        raise ValueError(
            f"write a whole number from {FEWEST_SIDES} to {MOST_SIDES}, or a range like 3-12, "
            f"not {quoted(text)}"
        )
    return range(first, last + 1)


_SIDES = Typed(
    _read_sides,
    bounded("whole", FEWEST_SIDES, MOST_SIDES) | {"x-kind": "range"},
    lambda sides: sides[0] if len(sides) == 1 else f"{sides[0]}-{sides[-1]}",
)


class Simulation(Spec):
    surface: Annotated[str, choice(*SURFACES)] = key("wood", "Table", "What the die is rolled on.")
    rolls: Annotated[int | None, whole(100, MOST_SIMULATED)] = key(
        None,
        "Rolls to group on",
        "Rolls to group on, without a roll file. Default: those stored for the default shape on "
        "wood; otherwise 400,000, or fewer for over 36 faces.",
    )
    fresh_rolls: Annotated[int | None, whole(10_000, MOST_SIMULATED)] = key(
        None,
        "Rolls to judge by",
        "Further rolls, on which the grouping is judged. Default: 200,000, or fewer for over 36 "
        "faces.",
    )
    variations: Annotated[str, choice("predict", "roll")] = key(
        "predict",
        "Other tables and misprints",
        "How to find what other surfaces and print errors do. Rolling takes minutes.",
        Option("--variations", "predict|roll"),
    )


class RandomShape(Spec):
    shorthand = "seed"

    seed: Seed = key(..., "Seed of the shape", "Each seed gives another shape of 36 triangles.")
    size: Annotated[float, length(20, 200)] = key("40 mm", "Size", "The greatest distance across.")


class FairDieSpec(PrintKeys):
    sides: Annotated[range | None, _SIDES] = key(
        None,
        "Sides",
        "How many results the die has, or a range such as 3-12 for a set. Default: one for "
        "each label, or 7.",
        Option("--sides", "K"),
        basic=True,
    )
    labels: Annotated[tuple[Label, ...], Field(max_length=MOST_SIDES), one_or_more(",")] = key(
        [],
        "Labels",
        "What the sides show, such as Mon,Tue,Wed. Default: 1, 2, 3 and so on.",
        Option("--labels", "LIST"),
        basic=True,
    )
    pictures: Annotated[tuple[InputFile, ...], Field(max_length=MOST_SIDES), one_or_more()] = key(
        [],
        "Pictures",
        "An SVG or PNG file for each side, to show in place of its label. Bold, simple ones print "
        "best. Without `labels`, the sides are named after the files.",
        Option("--picture", "FILE", repeats=True),
    )
    mesh: Annotated[Source | None, input_file] = key(
        None,
        "Shape",
        "A convex blank as STL, OBJ or 3MF. Default: fab's own shape of 36 faces.",
        Option("--mesh", "FILE", clears=("random-shape",)),
    )
    random_shape: RandomShape | None = key(None, "Random shape", "A new shape, from a seed.")
    rolls: Annotated[tuple[InputFile, ...], Field(max_length=MOST_ROLL_FILES), one_or_more()] = key(
        [],
        "Rolls",
        "Files of rolls of this shape, which add up. Default: simulated rolls.",
        Option("--rolls", "FILE", repeats=True),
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
        "Move the corners a little, until the sides are equally likely. It takes minutes.",
        Option("--tune"),
    )
    calibrate: Switch = key(
        "no",
        "Calibration die",
        "Number every face instead, and write a tally sheet.",
        Option("--calibrate"),
    )
    genetic: Genetic = key({}, "Genetic search", "The search that breeds groupings of the faces.")
    exact: Exact = key({}, "Exact search", "The search that proves a grouping the best.")
    simulation: Simulation = key({}, "Simulation", "How the die is rolled in the computer.")

    @property
    def side_counts(self) -> range:
        usual = len(self.labels or self.pictures) or USUAL_SIDES
        return self.sides or range(usual, usual + 1)

    def labels_for(self, sides: int) -> tuple[str, ...]:
        files = (label.read(PurePath(picture.name).stem) for picture in self.pictures)
        return self.labels or tuple(files) or tuple(str(side + 1) for side in range(sides))

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.mesh and self.random_shape:
            raise conflict("a die has one shape: leave one out.", "random_shape", "mesh")
        if len(self.labels) == 1:
            raise conflict("write a label for each side, with commas between them", "labels")
        if len(self.pictures) == 1:
            raise conflict("name a picture for each side", "pictures")
        for name in ("labels", "pictures", "tune", "calibrate"):
            if len(self.side_counts) > 1 and getattr(self, name):
                raise conflict("this is for one die, not a set: give one number.", name, "sides")
        for name in ("labels", "pictures"):
            if (count := len(getattr(self, name))) and count != self.side_counts[0]:
                message = f"there are {count} {name} for {self.side_counts[0]} sides."
                raise conflict(f"{message} Write one for each.", name, "sides")
        try:
            self.labels_for(self.side_counts[0])
        except ValueError:
            message = "a file's name will not do as the name of a side: add `labels`"
            raise conflict(message, "pictures") from None
        return self
