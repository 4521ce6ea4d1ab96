"""The keys of a kit's config that only the paper kit uses."""

from typing import Annotated, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.export.paper.keys import PaperKeys
from fab.inputs.config.fields import length
from fab.inputs.config.spec import Option, key


class CardKeys(PaperKeys):
    stickers: Annotated[float | None, length(10, 60)] = key(
        None,
        "Stickers for blank dice",
        "With `core: paper`: also print the faces as stickers, for bought blank dice of this "
        "size, such as 16 mm.",
        Option("--stickers", "LENGTH"),
    )

    @model_validator(mode="after")
    def _check_stickers(self) -> Self:
        if self.stickers and getattr(self, "core", None) != "paper":
            message = "stickers come with the paper kit: set `core` to paper, or leave them out."
            raise InvalidValueError(message, "stickers", "core")
        return self
