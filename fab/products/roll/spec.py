"""The settings of `fab roll`."""

from dataclasses import replace
from typing import Annotated

from fab.chance.rolling.throw import REFERENCE, SURFACES, Throw
from fab.reading.config.fields import Seed, Switch, choice, input_file, number, whole
from fab.reading.config.spec import Option, Spec, key
from fab.sources import Source

MOST_SIMULATED = 10**9


class ThrowSpec(Spec):
    """What the die lands on, and how finely it is simulated."""

    surface: Annotated[str, choice(*SURFACES)] = key(
        "wood",
        "Table",
        "The table. It sets bounce and friction, to values that are estimates.",
        Option("--surface", "|".join(SURFACES), clears=("bounce", "friction")),
        basic=True,
    )
    bounce: Annotated[float | None, number(0, 0.9)] = key(
        None,
        "Bounce",
        "The share of its speed that a corner rebounds with. Default: the surface's.",
        Option("--bounce", "E"),
    )
    friction: Annotated[float | None, number(0.01, 2)] = key(
        None,
        "Friction",
        "The coefficient of friction. Default: the surface's.",
        Option("--friction", "MU"),
    )
    step: Annotated[float, number(0.00005, 0.005, "s")] = key(
        REFERENCE.step,
        "Time step",
        "The time step, in seconds. From 0.002 up it biases the counts.",
        Option("--step", "SECONDS"),
    )
    fine: Switch = key(
        "no",
        "Fine impacts",
        "Time each impact closely, as `fab fairdie` and `fab judge` do. It is truer, and as quick.",
        Option("--fine"),
    )

    @property
    def throw(self) -> Throw:
        table = SURFACES[self.surface]
        return replace(
            table,
            bounce=table.bounce if self.bounce is None else self.bounce,
            friction=table.friction if self.friction is None else self.friction,
            step=self.step,
            fine=self.fine,
        )


class RollSpec(ThrowSpec):
    """Simulated rolls of one die."""

    mesh: Annotated[Source | None, input_file] = key(
        None,
        "Shape",
        "A convex die as STL, OBJ or 3MF, in mm. Default: fab's own 36-face die.",
        Option("--mesh", "FILE"),
        basic=True,
    )
    count: Annotated[int, whole(1, MOST_SIMULATED)] = key(
        100_000, "Rolls", "How many rolls to simulate.", Option("--count", "N"), basic=True
    )
    seed: Seed = key(
        0,
        "Seed",
        "The same seed gives the same counts. Runs with different seeds add up.",
        Option("--seed", "N"),
    )
    jobs: Annotated[int | None, whole(1, 1024)] = key(
        None,
        "Cores",
        "How many cores to use at most. It never changes the counts. Default: all.",
        Option("--jobs", "N"),
    )
