"""Finds what is missing or wrong in a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from babel.messages import Catalog, Message

from translations.extract import TYPED

# What a translation must keep: `{name:mm}`, `%(name)s`, a tag, an entity, and code.
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s")
_MARKUP = re.compile(r"`[^`]*`|<code>.*?</code>|<[^<>]*>|&#?\w+;")
# By the ending of the file that uses it, the signs that a text must not gain.
_SYNTAX = {".html": set('{}`<>&"%'), ".js": set('{}`<>&"'), ".py": set("{}`")}


def find_faults(catalog: Catalog) -> Iterator[str]:
    """Yield a line for each translation that is missing, stale or unsafe to fill in."""
    for message in catalog:
        if message.id and (fault := find_fault(message)):
            yield f"{catalog.locale_identifier}.po: {as_tuple(message.id)[0]!r} {fault}"


def find_fault(message: Message) -> str | None:
    originals, forms = as_tuple(message.id), as_tuple(message.string or "")
    if not all(forms):
        return "is not translated"
    if message.fuzzy:
        return "is marked fuzzy, since its English has changed"
    if message.context == TYPED:
        return None
    allowed = {each for original in originals for each in _PLACEHOLDER.findall(original)}
    syntax = {sign for file, _ in message.locations for sign in _SYNTAX[PurePath(file).suffix]}
    for position, form in enumerate(forms):
        original = originals[min(position, len(originals) - 1)]
        used = set(_PLACEHOLDER.findall(form))
        if wrong := (used - allowed) | (set(_PLACEHOLDER.findall(original)) - used):
            return f"differs in the placeholders {sorted(wrong)}"
        if _markup(form) != _markup(original):
            return f"must keep {sorted(_markup(original).elements())} as they are"
        if stray := syntax & (_signs(form) - _signs(original)):
            return f"has {sorted(stray)}, which would be read as markup"
    return None


def as_tuple(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    """Return a message's plural forms, or else its one text."""
    return (text,) if isinstance(text, str) else tuple(text)


def _markup(text: str) -> Counter[str]:
    return Counter(_MARKUP.findall(text))


def _signs(text: str) -> set[str]:
    return set(_MARKUP.sub("", _PLACEHOLDER.sub("", text)).replace("%%", ""))
