"""Errors and warnings as data: a code, its values, its place and its remedies.

Each package words its own in its `messages.py`:

    TOO_WIDE = Message("too-wide", "{part:quoted} is {width:mm} wide: write {remedy}")

Calling that gives a Problem, to raise in an InputError or to add to a list of warnings:

    TOO_WIDE(part="disc", width=457.2, remedy=Remedy("diameter", "12 in"))
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any

from fab.core.language import catalogue, current_language, use_language
from fab.core.question import Question
from fab.core.sources import Source
from fab.core.wording import PLAIN, Remedy, Style, _, fill, labelled


@dataclass(frozen=True)
class Message:
    """The words for one kind of error or warning. `wording.fill` describes their placeholders.

    They go into the catalogues with no mark, and are translated when they are shown.

    Attributes:
        code: The kind's name, which programs rely on. It never changes.
        text: Whole sentences.
        singular: Takes the place of `text` where the value `count` is 1.
        terminal, form: Take its place on the command line and in the app, where the reader must
            do something else there. An empty one leaves a further sentence out.
    """

    code: str
    text: str
    singular: str | None = None
    terminal: str | None = None
    form: str | None = None

    def __call__(self, **values: Any) -> Problem:
        return Problem(self, arguments=values)

    def worded(self, values: dict[str, Any], style: Style) -> str:
        own = {"terminal": self.terminal, "form": self.form}.get(style.reader)
        if own is None and self.singular:
            text = catalogue().translate_plural(self.singular, self.text, values["count"])
        else:
            text = _(self.text if own is None else own)
        return fill(text, values, style)


@dataclass(frozen=True, eq=False)
class Problem:
    """One error or warning. As text, it is its place and then its message.

    Attributes:
        key: A dotted config path such as `sectors.2.label`, or the option that set it.
        arguments: What fills the message's placeholders, and any remedies.
        sequel: Further whole sentences.
        question: The answers to choose from, if the error asks how to read a table.
        language: That of the build that it came from. With none, it is worded in the one in use.
    """

    kind: Message
    file: Source | str | None = None
    line: int | None = None
    key: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    sequel: tuple[Problem, ...] = ()
    question: Question | None = None
    language: str | None = None

    @property
    def code(self) -> str:
        return self.kind.code

    @property
    def values(self) -> dict[str, Any]:
        """The figures and names in the message, as JSON could hold them."""
        later = {name: value for each in self.sequel for name, value in each.values.items()}
        own = {n: _as_json(v) for n, v in self.arguments.items() if not _remedies_in(v)}
        return later | own

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Settings of which any one would mend it."""
        found = [remedy for value in self.arguments.values() for remedy in _remedies_in(value)]
        found += [remedy for sentence in self.sequel for remedy in sentence.remedies]
        answers = self.question.answers if self.question else ()
        found += [answer.settings[0] for answer in answers if len(answer.settings) == 1]
        return tuple(dict.fromkeys(replace(r, key=r.key or self.key or "") for r in found))

    @property
    def message(self) -> str:
        return self.worded()

    def at(
        self, file: Source | str | None = None, line: int | None = None, key: str | None = None
    ) -> Problem:
        """Return it with this place. What is not given stays as it was."""
        return replace(self, file=file or self.file, line=line or self.line, key=key or self.key)

    def in_language(self, code: str) -> Problem:
        return replace(self, language=code)

    def then(self, *sentences: Problem | None) -> Problem:
        """Return it with these sentences after its own. It keeps its code."""
        return replace(self, sequel=(*self.sequel, *filter(None, sentences)))

    def worded(self, style: Style = PLAIN) -> str:
        """Return the message for one reader, without its place."""
        with self.use_own_language():
            text = self.kind.worded(self.arguments, style)
            for sentence in filter(None, (each.worded(style) for each in self.sequel)):
                text += (" " if text.endswith((".", "?")) else ". ") + sentence
        return text

    def with_place(self, style: Style = PLAIN) -> str:
        """Return the file, line and key, and then the message."""
        # The line already says which item of a list is meant.
        key = ".".join(step for step in (self.key or "").split(".") if not step.isdigit())
        with self.use_own_language():
            line = self.line and _("line {number}", number=self.line)
            place = ", ".join(str(part) for part in (self.file, line, key) if part)
            text = self.worded(style)
            return labelled(place, text) if place else text

    def in_full(self, style: Style = PLAIN) -> str:
        """Return its place and its message, and below them any question's rows and answers."""
        text = self.with_place(style)
        with self.use_own_language():
            return f"{text}\n{self.question.worded(style)}" if self.question else text

    def use_own_language(self) -> AbstractContextManager[None]:
        """While this lasts, everything is worded in its language, if it has one."""
        return use_language(self.language or current_language())

    def __str__(self) -> str:
        return self.in_full()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and (self.key, str(self)) == (other.key, str(other))

    def __hash__(self) -> int:
        return hash(str(self))


def _remedies_in(value: Any) -> list[Remedy]:
    items = value if isinstance(value, list | tuple) else [value]
    return [item for item in items if isinstance(item, Remedy)]


def _as_json(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value  # numpy's numbers and arrays
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    return value if isinstance(value, str | int | float | None) else str(value)
