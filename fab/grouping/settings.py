"""The config keys of the genetic and exact searches."""

from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.grouping import messages
from fab.inputs.config.fields import number, whole
from fab.inputs.config.spec import Spec, key

MOST_CHILDREN = 10_000_000
DEFAULT_STEPS = 50_000_000


class Genetic(Spec):
    population: Annotated[int, whole(2, 5000)] = key(
        200, "Population", "How many groupings each generation holds."
    )
    generations: Annotated[int, whole(1, 100_000)] = key(
        500, "Generations", "How many generations to breed."
    )
    mutation: Annotated[float, number(0, 1)] = key(
        0.05, "Mutation", "The chance that each of a child's edge weights is drawn anew."
    )
    penalty: Annotated[float, number(0, 1e6)] = key(
        1,
        "Penalty",
        "The cost of each stray piece of a region, where all the rolls together cost 1.",
    )

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if self.population * self.generations > MOST_CHILDREN:
            raise InvalidValueError(
                messages.TOO_MANY_CHILDREN(most=MOST_CHILDREN), "population", "generations"
            )
        return self


class Exact(Spec):
    steps: Annotated[int, whole(1, 10**11)] = key(
        DEFAULT_STEPS, "Most steps", "The steps after which the exact search gives up its proof."
    )
