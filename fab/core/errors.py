"""The exceptions for input that fab cannot use."""

from __future__ import annotations

from collections.abc import Iterable

from fab.core.problem import Problem
from fab.core.sources import Source


class InputError(Exception):
    """Input that fab cannot use. As text, it is a line for each fault.

    Attributes:
        problems: The faults. Each has a `code`, `values`, `remedies` and a `message`, and a
            `file`, `line` and `key` or None.

    Inside fab, name only the `key`: the file and the line that set it are added on the way out.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        file: Source | str | None = None,
        line: int | None = None,
        key: str | None = None,
    ) -> None:
        super().__init__(problem)
        self.problems: tuple[Problem, ...] = (problem.at(file, line, key),)

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> InputError:
        """Gather several faults, so that one round of editing mends them all."""
        distinct = tuple(dict.fromkeys(problems))
        error = cls(distinct[0])
        error.problems = distinct
        return error

    def in_language(self, code: str) -> InputError:
        return InputError.of(problem.in_language(code) for problem in self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InvalidValueError(ValueError):
    """A value that cannot be used, raised by a parser or a spec's validator.

    Whoever reads the config or the table adds the place.

    Attributes:
        keys: In a validator of several keys, those that do not go together, the likeliest fault
            first. The line of each is named.
    """

    def __init__(self, problem: Problem, *keys: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.keys = keys
