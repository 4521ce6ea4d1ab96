"""The keys of a wheel's config that decide how its face is made."""

from typing import Annotated

from fab.core.sources import Source
from fab.export.paper.config_keys import PaperKeys
from fab.inputs.config.fields import Switch, choice, input_file, label
from fab.inputs.config.spec import Option, key


class FaceKeys(PaperKeys):
    title: Annotated[str | None, label] = key(
        None, "Title", "Words to engrave around the hub.", Option("--title", "TEXT"), basic=True
    )
    face: Annotated[str, choice("engraved", "paper", "blank")] = key(
        "engraved",
        "Face",
        "`engraved` burns the labels into the disc. `paper` gives a plain disc and a colour face "
        "to print, which you can change. `blank` scores only the sectors, for chalk or dry-erase.",
        Option("--face", "engraved|paper|blank"),
        basic=True,
    )
    card: Switch = key(
        "no",
        "Card spinner",
        "Make a spinner to print on one sheet of card instead, with no laser.",
        Option("--card"),
        basic=True,
    )
    logo: Annotated[Source | None, input_file] = key(
        None, "Logo", "An SVG, PNG, JPEG or WebP to show on the hub cap.", Option("--logo", "FILE")
    )
    lettering: Annotated[str, choice("engraved", "scored")] = key(
        "engraved",
        "Lettering",
        "`scored` draws only the outlines of words and pictures, which is far quicker to burn.",
        Option("--lettering", "engraved|scored"),
    )
