"""The language in use, and its gettext catalogue. English needs neither a catalogue nor Babel."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
LOCALE = Path(__file__).resolve().parent.parent / "locale"
# `make locale` writes it, so that listing the languages or their typed words reads no catalogue.
INDEX = LOCALE / "index.json"

_current: ContextVar[str] = ContextVar("language", default=ENGLISH)


@dataclass(frozen=True)
class Catalogue:
    """One language's translations.

    Attributes:
        forms: Each translation, or its plural forms, by its `message_key`.
        files: The source files that use each, likewise.
        plural: Gives the position of the form that suits a count.
    """

    forms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    files: dict[str, tuple[str, ...]] = field(default_factory=dict)
    plural: Callable[[int], int] = lambda count: int(count != 1)

    def translate(self, text: str, context: str | None = None) -> str:
        return self.forms.get(message_key(text, context), (text,))[0]

    def translate_plural(
        self, singular: str, plural: str, count: int, context: str | None = None
    ) -> str:
        forms = self.forms.get(message_key(singular, context))
        if not forms:
            return singular if count == 1 else plural
        return forms[self.plural(abs(int(count)))]


def message_key(text: str, context: str | None) -> str:
    """Join a message to its context, as gettext's compiled catalogues do."""
    return f"{context}\x04{text}" if context else text


def languages() -> dict[str, str]:
    """Return each language's own name for itself, by its code. English comes first."""
    return dict(_index()["languages"])


def current_language() -> str:
    return _current.get()


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """While this lasts, this thread or task words everything in that language."""
    token = _current.set(code)
    try:
        yield
    finally:
        _current.reset(token)


def catalogue() -> Catalogue:
    """Return the catalogue of the language in use."""
    code = _current.get()
    if code == ENGLISH:
        return _NO_TRANSLATIONS
    return _read_catalogue(os.environ.get("FAB_LOCALE_FOLDER", LOCALE), code)


def typed_words(english: str) -> tuple[str, ...]:
    """Return the ways in which users type something, in English and then in every other language.

    They are known whichever language is in use, so that a change of language changes no odds.

    Args:
        english: Its English spellings, with ` | ` between them.
    """
    return (*english.split(" | "), *_index()["typed"].get(english, ()))


_NO_TRANSLATIONS = Catalogue()


@cache
def _index() -> dict[str, Any]:
    return dict(json.loads(INDEX.read_bytes()))


@cache
def _read_catalogue(folder: str | Path, code: str) -> Catalogue:
    from gettext import c2py

    from babel.messages.pofile import read_po

    with Path(folder, f"{code}.po").open("rb") as file:
        messages = read_po(file, abort_invalid=True)
    found = Catalogue(plural=c2py(messages.plural_expr))
    for message in messages:
        text = message.id if isinstance(message.id, str) else message.id[0]
        forms = (message.string,) if isinstance(message.string, str) else message.string
        if text and forms and all(forms) and not message.fuzzy:
            key = message_key(text, message.context)
            found.forms[key] = tuple(forms)
            found.files[key] = tuple(name for name, _ in message.locations)
    return found
