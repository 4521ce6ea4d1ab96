"""Translates the words of fab's built-in examples. A user's own config is never translated."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from fab.core.language import catalogue
from fab.core.sources import Upload

EXAMPLE_CONTEXT = "in an example"


def translate_example(config: Mapping[str, Any]) -> dict[str, Any]:
    """Return an example with its title, labels, headings and dice in the language in use."""
    return reword_example(config, lambda text: catalogue().translate(text, EXAMPLE_CONTEXT))


def reword_example(config: Mapping[str, Any], reword: Callable[[str], str]) -> dict[str, Any]:
    def reword_sector(sector: str | dict[str, Any]) -> str | dict[str, Any]:
        if isinstance(sector, str):
            return reword(sector)
        return sector | {"label": reword(sector["label"])}

    def reword_comment(line: str) -> str:
        return f"# {reword(line[2:])}" if line.startswith("# ") else line

    def reword_headings(names: Path) -> Upload:
        comment, headings, rows = names.read_text(encoding="utf-8").split("\n", 2)
        return Upload(names.name, "\n".join([comment, reword(headings), rows]).encode())

    by_key: dict[str, Callable[[Any], Any]] = {
        "title": reword,
        "labels": lambda labels: list(map(reword, labels)),
        "sectors": lambda sectors: list(map(reword_sector, sectors)),
        "names": reword_headings,
        "dice": lambda dice: {reword(name): faces for name, faces in dice.items()},
        "tally": lambda typed: (
            typed | {"text": "\n".join(map(reword_comment, typed["text"].split("\n")))}
        ),
    }
    return {key: by_key[key](value) if key in by_key else value for key, value in config.items()}
