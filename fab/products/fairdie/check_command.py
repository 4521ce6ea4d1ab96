"""Writes the `fab check` commands that test a finished die, and answer in the page's language."""

from __future__ import annotations

from collections.abc import Sequence

from fab.core.language import ENGLISH, current_language
from fab.core.shell import is_quotable, join_command
from fab.products.fairdie.spec import FairDieSpec


def fab_check_command(spec: FairDieSpec, sides: int) -> str | None:
    """Return the command for a die of this spec, if the labels can be typed."""
    labels, options = spec.labels_for(sides), {}
    if any("," in label for label in labels):
        return None
    if spec.odds:
        options["--odds"] = str(spec.odds).replace(", ", ",")
    if labels != tuple(str(side + 1) for side in range(sides)):
        options["--labels"] = ",".join(labels)
    words = [word for option in (options or {"--sides": str(sides)}).items() for word in option]
    if not all(map(is_quotable, words)):
        return None
    return join_command(["fab", "check", "my-rolls.csv", *words, *_language_option()])


def tabletop_check_command(labels: Sequence[str]) -> str:
    """Return the command for a die that shows these whole numbers."""
    numbers = sorted(labels, key=int)
    option = f"--sides {len(numbers)}" if numbers[0] == "1" else f"--labels {','.join(numbers)}"
    return " ".join(["fab check rolls.csv", option, *_language_option()])


def _language_option() -> list[str]:
    return [] if current_language() == ENGLISH else ["--language", current_language()]
