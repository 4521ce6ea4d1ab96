"""The settings of `fab roll`."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.sources import Source
from fab.inputs.config.fields import Seed, choice, input_file, number, whole
from fab.inputs.config.language_key import LanguageKey
from fab.inputs.config.spec import Option, Spec, key, normalise_key
from fab.products.roll import messages
from fab.simulation.throw import DEFAULT_SURFACE, REFERENCE, SURFACES, THROWS, USUAL_THROW, Throw

MOST_SIMULATED = 10**9


class ThrowSpec(Spec):
    """What the die lands on, how it is thrown, and how finely it is simulated."""

    surface: Annotated[str, choice(*SURFACES)] = key(
        DEFAULT_SURFACE,
        "Table",
        "The table. It sets bounce and friction, to values that are estimates. Hard fits real "
        "rolls best.",
        Option("--surface", "|".join(SURFACES), clears=("bounce", "friction")),
        basic=True,
    )
    throw: Annotated[str, choice(*THROWS)] = key(
        USUAL_THROW,
        "Throw",
        "A usual throw, a gentle one from just above the table, a drop with no spin, or a low, "
        "fast bowl.",
        Option("--throw", "|".join(THROWS)),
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

    @property
    def condition(self) -> Throw:
        surface = SURFACES[self.surface]
        return replace(
            THROWS[self.throw],
            bounce=surface.bounce if self.bounce is None else self.bounce,
            friction=surface.friction if self.friction is None else self.friction,
            step=self.step,
        )


class RollSpec(LanguageKey, ThrowSpec):
    """Simulated rolls of one die."""

    mesh: Annotated[Source | None, input_file] = key(
        None,
        "Your own shape",
        "A convex die as a 3D model, such as the shape.stl of any die of fab's.",
        Option("--mesh", "FILE", clears=("shape",)),
        basic=True,
    )
    shape: Annotated[str | None, choice("classic", "steady", "steady-1")] = key(
        None,
        "Shape",
        "One of fab's 36-face dice, in place of `mesh`. Default: steady, which is its d7.",
        Option("--shape", "classic|steady|steady-1", clears=("mesh",)),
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

    @classmethod
    def from_format_1(cls, keys: dict[str, Any]) -> dict[str, Any]:
        return keys if "mesh" in keys else {"shape": "classic"} | keys

    @classmethod
    def from_format_2(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """The table was then wood, and the steady die the first one."""
        given = {normalise_key(name): value for name, value in keys.items()}
        if "surface" not in given:
            keys = keys | {"surface": "wood"}
        if "mesh" not in given and str(given.get("shape", "steady")).lower() == "steady":
            keys = {name: value for name, value in keys.items() if normalise_key(name) != "shape"}
            keys["shape"] = "steady-1"
        return keys

    def stored_keys(self) -> dict[str, Any]:
        shape = {} if self.mesh else {"shape": self.shape or "steady"}
        return shape | {"surface": self.surface}

    @model_validator(mode="before")
    @classmethod
    def _without_fine(cls, data: Any) -> Any:
        """A stored config may have the key `fine`. Every impact is timed closely without it."""
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if normalise_key(name) != "fine"}

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.mesh and self.shape:
            raise InvalidValueError(messages.TWO_SHAPES(), "shape", "mesh")
        return self
