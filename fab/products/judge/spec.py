"""What `fab judge` is asked."""

from typing import Annotated

from fab.core.sources import Source
from fab.inputs.config.fields import InputFile, Seed, input_file, label, length, whole
from fab.inputs.config.spec import Option, Spec, key

MOST_POSES = 200
MOST_DICE = 20  # that differ


class JudgeSpec(Spec):
    """One die or several, to be rolled on every table."""

    mesh: InputFile = key(
        ...,
        "Die",
        "One die or a set, as STL, 3MF, OBJ, GLB, glTF, PLY, OFF or DAE with up to a million "
        "triangles, or a zip of such files.",
        Option("MESH", "FILE"),
        basic=True,
    )
    die: Annotated[str | None, label] = key(
        None,
        "Which die",
        "Of several dice, the one to judge: its name, or its number from 1. Default: all of them.",
        Option("--die", "NAME"),
    )
    size: Annotated[float | None, length(4, 300)] = key(
        None,
        "Size",
        "The longest of its X, Y and Z sizes, as a slicer shows them. In a set it is the largest "
        "die's, and the others keep in proportion. Default: as drawn.",
        Option("--size", "LENGTH"),
        basic=True,
    )
    sides: Annotated[int | None, whole(2, MOST_POSES)] = key(
        None,
        "Sides",
        "How many results the die should have. Default: as many as the ways that it often lands.",
        Option("--sides", "K"),
        basic=True,
    )
    count: Annotated[int | None, whole(1, 10**8)] = key(
        None,
        "Rolls",
        "How many rolls to simulate for each die on each table. Four times as many halve the "
        "noise. Default: as many as take 10 to 20 seconds, up to 100,000.",
        Option("--count", "N"),
    )
    regions: Annotated[Source | None, input_file] = key(
        None,
        "Report of a fab die",
        "For a die that fab made: its report.json, which gives each side's faces and odds.",
        Option("--regions", "FILE"),
    )
    seed: Seed = key(0, "Seed", "The same seed gives the same rolls.", Option("--seed", "N"))
