"""The settings that every printed product shares."""

from typing import Annotated

from fab.inputs.config.fields import choice
from fab.inputs.config.spec import Option, Spec, key


class PaperKeys(Spec):
    paper: Annotated[str, choice("A4", "Letter")] = key(
        "A4",
        "Paper size",
        "The paper that any PDF to print is laid out for.",
        Option("--paper", "A4|Letter"),
    )
