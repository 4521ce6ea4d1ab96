"""The one error that users see: what is wrong, where, and what to write instead."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from fab.core.sources import Source


@dataclass(frozen=True)
class Problem:
    """One fault. `key` is a dotted config path such as `sectors.2.label`, or an option."""

    message: str
    file: Source | str | None = None
    line: int | None = None
    key: str | None = None

    def __str__(self) -> str:
        # The line already says which item of a list is meant.
        key = ".".join(step for step in (self.key or "").split(".") if not step.isdigit())
        place = ", ".join(str(p) for p in (self.file, self.line and f"line {self.line}", key) if p)
        return f"{place}: {self.message}" if place else self.message


class InputError(Exception):
    """Input that fab cannot use. As text, it is a line for each fault.

    Attributes:
        problems: The faults. Each has a `message`, and a `file`, `line` and `key` or None.

    Inside fab, name only the `key`: the file and the line that set it are added on the way out.
    """

    def __init__(
        self,
        message: str,
        *,
        file: Source | str | None = None,
        line: int | None = None,
        key: str | None = None,
    ) -> None:
        super().__init__(message)
        self.problems: tuple[Problem, ...] = (Problem(message, file, line, key),)

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> InputError:
        """Several faults at once, so that one round of editing mends them all."""
        error = cls("")
        error.problems = tuple(dict.fromkeys(problems))
        return error

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def quoted(text: object, longest: int = 60) -> str:
    """A user's text for a message: on one line, short, and harmless on a terminal."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[: longest + 1])
    return f"'{shown[:longest]}...'" if len(shown) > longest else f"'{shown}'"
