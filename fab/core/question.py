"""A question about a table that can be read in several ways."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from fab.core.wording import PLAIN, Remedy, Style, printable

if TYPE_CHECKING:
    from fab.core.problem import Problem

_WIDEST_CELL = 18


@dataclass(frozen=True)
class Answer:
    """One way to read the table.

    Attributes:
        reading: A sentence that says what the table would then mean.
        settings: All of these together choose it.
        columns, lines: What a user would point at to mean this answer. Columns count from 0.
    """

    reading: Problem
    settings: tuple[Remedy, ...]
    columns: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class Question:
    """The answers to choose from, and a few of the table's rows, each with its line number."""

    rows: tuple[tuple[int, tuple[str, ...]], ...]
    answers: tuple[Answer, ...]

    def worded(self, style: Style = PLAIN) -> str:
        """Return the rows, and then the numbered answers with the settings that choose them."""
        lines = ["", *self._aligned_rows(), ""] if self.rows else [""]
        for number, answer in enumerate(self.answers, 1):
            lines.append(f"  {number}. {answer.reading.worded(style)}")
            lines.append("     " + ", ".join(map(style.remedy, answer.settings)))
        return "\n".join(lines)

    def _aligned_rows(self) -> list[str]:
        rows = [[printable(cell, _WIDEST_CELL) for cell in cells] for _, cells in self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            f"  {line:>4} | {'  '.join(map(str.ljust, cells, widths))}".rstrip()
            for (line, _), cells in zip(self.rows, rows, strict=True)
        ]
