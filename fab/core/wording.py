"""Fills in a message's placeholders, in the style of its reader."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any

from fab.core.numerals import format_number

_LAST_SEPARATORS = {"and": " and ", "or": " or ", "list": ", "}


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
        return f"{format_number(round(millimetres, 2))} mm"


PLAIN = Style()


def fill(text: str, values: Mapping[str, Any], style: Style = PLAIN) -> str:
    """Return `text` with its placeholders filled. Values are never read as markup.

    In the text:
        {name}, {name:,}, {name:.1%}: as in `str.format`. A Remedy is shown as a setting.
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
        if last in _LAST_SEPARATORS:
            items = [self.format_field(item, of_each) for item in value]
            leading = [", ".join(items[:-1])] if len(items) > 1 else []
            return _LAST_SEPARATORS[last].join(leading + items[-1:])
        if isinstance(value, Remedy):
            return self.style.remedy(value)
        match format_spec:
            case "quoted":
                return quote(value)
            case "number":
                return format_number(value)
            case "mm":
                return self.style.length(value)
        return format(value, format_spec)
