"""Translates a text, and fills in its placeholders in the style of its reader."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from string import Formatter
from typing import Any

from fab.core.formats import join_list, localise, number
from fab.core.language import catalogue


@dataclass(frozen=True)
class Remedy:
    """A setting that would mend a problem.

    Attributes:
        key: Dotted and dashed, as in a config: `material.plate-fit`. Empty for the key at fault.
        value: As a user would type it: `0.3 mm`, `yes`, or a tuple for a list.
    """

    key: str
    value: str | tuple[str, ...]

    @property
    def typed(self) -> str:
        """The value as it stands in a config."""
        return self.value if isinstance(self.value, str) else f"[{', '.join(self.value)}]"


class Style:
    """How settings are named in reports and to Python programs: as lines of a config.

    The command line and the app each have a subclass.
    """

    reader = "plain"

    def code(self, text: str) -> str:
        """Show what stands in backticks: a key, a line of a config, an option or a command."""
        return f"`{text}`"

    def remedy(self, remedy: Remedy) -> str:
        return f"`{remedy.key}: {remedy.typed}`" if remedy.key else remedy.typed

    def length(self, millimetres: float) -> str:
        return f"{number(round(millimetres, 2))} mm"


PLAIN = Style()


def _(text: str, /, **values: Any) -> str:
    """Translate a text, and fill in its placeholders as `fill` does."""
    return _fill_if_needed(catalogue().translate(text), values)


def pgettext(context: str, text: str, /, **values: Any) -> str:
    """As `_`, for a text that has several meanings. `context` tells the translator which."""
    return _fill_if_needed(catalogue().translate(text, context), values)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """As `_`, in the form that suits `count`, which also fills `{count}`."""
    return fill(catalogue().translate_plural(singular, plural, count), {"count": count} | values)


def N_(text: str) -> str:
    """Mark a constant for the catalogues. Pass it to `_` when it is shown."""
    return text


def labelled(label: str, value: str) -> str:
    """Write `label: value`, with the spaces that the language puts around a colon."""
    return _("{label}: {value}", label=label, value=value)


def semicolon() -> str:
    """Return what stands between items that have commas of their own."""
    return pgettext("between two items", "{first}; {second}", first="", second="")


def _fill_if_needed(text: str, values: Mapping[str, Any]) -> str:
    return fill(text, values) if values else text


def fill(text: str, values: Mapping[str, Any], style: Style = PLAIN) -> str:
    """Return `text` with its placeholders filled. Values are never read as markup.

    In the text:
        {name}, {name:,}, {name:.1%}: as in `str.format`, but a number gets the marks of the
            language in use. A Remedy is shown as a setting.
        {name:quoted}: a user's text.
        {name:number}: a number with no needless zeros.
        {name:mm}: a length, given in millimetres.
        {name:and}, {name:or}, {name:list}: several, as in `{name:quoted or}`.
        `sides`, `shape: steady`, `fab coupon`: a key, a config's line or a command. The command
            line adds a key's option, and the app shows its title.
    """
    formatter = _Formatter(style)
    pieces = [formatter.vformat(piece, (), values) for piece in text.split("`")]
    return "".join(style.code(piece) if n % 2 else piece for n, piece in enumerate(pieces))


def restyle(text: str, style: Style) -> str:
    """Return help or a summary with what stands in backticks in the reader's style."""
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        return text
    return "".join(style.code(piece) if n % 2 else piece for n, piece in enumerate(pieces))


def quote(text: object, longest: int = 60) -> str:
    """Return a user's text in quotes, for a message."""
    return f"'{printable(text, longest)}'"


def printable(text: object, longest: int) -> str:
    """Return a user's text on one line, short, and harmless on a terminal."""
    safe = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[: longest + 1])
    return f"{safe[:longest]}..." if len(safe) > longest else safe


class _Formatter(Formatter):
    def __init__(self, style: Style) -> None:
        self.style = style

    def format_field(self, value: Any, format_spec: str) -> str:
        of_each, _, last = format_spec.rpartition(" ")
        if last in ("and", "or", "list"):
            return join_list((self.format_field(item, of_each) for item in value), last)
        if isinstance(value, Remedy):
            return self.style.remedy(value)
        match format_spec:
            case "quoted":
                return quote(value)
            case "number":
                return number(value)
            case "mm":
                return self.style.length(value)
        text = format(value, format_spec)
        return localise(text) if isinstance(value, Real) else text
