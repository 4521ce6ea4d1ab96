"""The kinds of value that a config key takes. Each reads the text as it was typed.

Use them as `Annotated[float, length(1, 20)]` or `Annotated[float | None, length(1, 20)]`.
"""

import difflib
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import CoreSchema, core_schema

from fab.core import units
from fab.core.errors import InvalidValueError
from fab.core.language import typed_words
from fab.core.messages import AMBIGUOUS_NUMBER, DID_YOU_MEAN
from fab.core.numerals import fold_text, format_number, parse_decimals, parse_numbers
from fab.core.problem import Message
from fab.core.sources import Source, Upload
from fab.core.wording import Remedy
from fab.inputs.config import messages
from fab.inputs.files import bare_name, resolve_file

LONGEST_LABEL = 120
MOST_FONTS = 8
# The context in which a spec's files are written by name alone.
WITHOUT_FOLDERS = {"folders": False}


@dataclass(frozen=True, eq=False)
class ValueType:
    """One kind of value.

    read: from the text that was typed; raises InvalidValueError.
    schema: the JSON Schema of what it accepts. `x-kind` tells a form which control to show.
    write: back to what could have been typed.
    read_list: from the texts in a list, where a list may be given too.
    """

    read: Callable[[str], Any]
    schema: dict[str, Any]
    write: Callable[[Any], str | int | bool] = str
    read_list: Callable[[list[str]], Any] | None = None

    def _validate(self, value: Any) -> Any:
        if value is None:
            return None
        if self.read_list and isinstance(value, list):
            if any(isinstance(item, dict | list | Upload) for item in value):
                raise InvalidValueError(messages.EXPECTED_PLAIN_LIST())
            return self.read_list(["" if item is None else str(item).strip() for item in value])
        if isinstance(value, dict | list):
            raise InvalidValueError(messages.EXPECTED_VALUE())
        if isinstance(value, Upload):
            raise InvalidValueError(messages.UNEXPECTED_FILE())
        return self.read(str(value).strip())

    def __get_pydantic_core_schema__(self, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            self._validate, serialization=_written_by(self.write)
        )

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return dict(self.schema)


def _written_by(write: Callable[[Any], Any]) -> core_schema.SerSchema:
    return core_schema.plain_serializer_function_ser_schema(
        lambda value: write(value), when_used="json-unless-none"
    )


def closest_match(word: str, known: Iterable[str]) -> str | None:
    """Return the known word of which `word` is probably a misspelling."""
    return next(iter(difflib.get_close_matches(word[:100], list(known), 1)), None)


def normalise_word(word: str) -> str:
    """Return a key or a keyword without the case, spaces and dashes that do not matter."""
    return "".join(c for c in word.casefold() if c.isalnum())


def quantity_schema(kind: str, low: float, high: float, unit: str | None = None) -> dict[str, Any]:
    """Return the schema of a quantity. Text is allowed too, since `1/4 in` and `55%` are text."""
    types = {"whole": ["integer", "string"], "size": "string"}.get(kind, ["number", "string"])
    schema = {"type": types, "x-kind": kind, "minimum": low, "maximum": high}
    return schema | ({"x-unit": unit} if unit else {})


def length(low: float, high: float) -> ValueType:
    """Declare a length in mm. Keep the range tight, so that it catches a wrong unit."""
    return ValueType(
        lambda text: units.parse_length(text, low, high),
        quantity_schema("length", low, high, "mm"),
        lambda length: "{} {}".format(*units.format_exactly(length)),
    )


def size(low: float, high: float) -> ValueType:
    """Declare a width and a height in millimetres."""
    return ValueType(
        lambda text: units.parse_size(text, low, high),
        quantity_schema("size", low, high, "mm"),
        lambda sides: "{} x {} {}".format(*units.format_exactly(*sides)),
    )


def _one_of(
    found: list[Fraction], text: str, refusal: Message, low: float, high: float
) -> Fraction:
    fitting = [n for n in found if Fraction(str(low)) <= n <= Fraction(str(high))]
    if len(fitting) > 1:
        meant = [Remedy("", format_number(n)) for n in fitting]
        raise InvalidValueError(AMBIGUOUS_NUMBER(text=text, readings=meant))
    if not fitting:
        raise InvalidValueError(refusal(low=low, high=high, text=text))
    return fitting[0]


def whole(low: int, high: int) -> ValueType:
    """Declare a whole number, read as an int."""

    def read(text: str) -> int:
        found = [n for n in parse_numbers(text) if n.denominator == 1]
        found = found[-1:] if "," in text else found  # 100,000 is never a hundred
        return int(_one_of(found, text, messages.BAD_WHOLE_NUMBER, low, high))

    return ValueType(read, quantity_schema("whole", low, high), int)


def exact(low: float, high: float) -> ValueType:
    """Declare a Fraction, typed as `0.55`, `0,55`, `11/20` or `55%`."""

    def read(text: str) -> Fraction:
        scale = 100 if text.endswith("%") else 1
        found = [n / scale for n in parse_decimals(text.removesuffix("%"))]
        return _one_of(found, text, messages.BAD_NUMBER, low, high)

    return ValueType(read, quantity_schema("number", low, high), _write_exact)


def _write_exact(value: Fraction) -> str:
    return format_number(value) if Fraction(format_number(value)) == value else str(value)


def number(low: float, high: float, unit: str | None = None) -> ValueType:
    """Declare a number, read as a float."""
    fraction = exact(low, high)
    return ValueType(
        lambda text: float(fraction.read(text)), quantity_schema("number", low, high, unit)
    )


def choice(*words: str) -> ValueType:
    """Declare one of `words`, whatever its case, spaces and dashes."""
    known = {normalise_word(word): word for word in words}

    def read(text: str) -> str:
        if normalise_word(text) in known:
            return known[normalise_word(text)]
        guess = closest_match(normalise_word(text), known)
        question = DID_YOU_MEAN(meant=[Remedy("", known[guess])]) if guess else None
        raise InvalidValueError(messages.UNKNOWN_CHOICE(text=text, choices=words).then(question))

    # An editor reads `608` as a number.
    allowed = [*words, *(int(word) for word in words if word.isdecimal())]
    return ValueType(read, {"x-kind": "choice", "enum": allowed})


def _read_switch(text: str) -> bool:
    if text.lower() in ("true", "on", "1", "y", *typed_words("yes")):
        return True
    if text.lower() in ("false", "off", "0", "n", *typed_words("no")):
        return False
    raise InvalidValueError(messages.NOT_YES_OR_NO(text=text))


class MultilineLabel(str):
    """A label that was typed on several lines.

    It is the same text as on one line, for tables, messages and tallies. Only lettering, through
    `typed_lines`, sees the breaks.
    """

    lines: tuple[str, ...]


def typed_lines(text: str) -> tuple[str, ...]:
    return text.lines if isinstance(text, MultilineLabel) else tuple(text.split("\n"))


def _read_label(typed: str) -> str:
    rows = (" ".join(row.split()) for row in unicodedata.normalize("NFC", typed).splitlines())
    lines = tuple(filter(None, rows))
    text = " ".join(lines)
    if not text:
        raise InvalidValueError(messages.EMPTY_LABEL())
    if len(text) > LONGEST_LABEL:
        raise InvalidValueError(messages.LABEL_TOO_LONG(text=text, most=LONGEST_LABEL))
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in text):
        raise InvalidValueError(messages.UNPRINTABLE_LABEL(text=text))
    if len(lines) > 1:
        text = MultilineLabel(text)
        text.lines = lines
    return text


def _read_colour(text: str) -> str:
    from PIL import ImageColor

    from fab.inputs.config.colour_names import CSS_NAMES

    name = text.replace(" ", "")
    for spelling in (name, f"#{text}", CSS_NAMES.get(fold_text(name), "")):
        try:
            red, green, blue = ImageColor.getrgb(spelling)[:3]
        except ValueError:
            continue
        if max(red, green, blue) < 256:
            return f"#{red:02x}{green:02x}{blue:02x}"
    raise InvalidValueError(messages.NOT_A_COLOUR(text=text))


switch = ValueType(_read_switch, {"type": ["boolean", "string"], "x-kind": "switch"}, bool)
label = ValueType(
    _read_label,
    {"type": ["string", "number", "boolean", "null"], "x-kind": "text", "maxLength": LONGEST_LABEL},
    lambda text: "\n".join(typed_lines(text)),
)
colour = ValueType(_read_colour, {"type": "string", "x-kind": "colour"})


class _InputFile:
    """A Source. Text from a config is a path relative to the config; a Path is as given."""

    @staticmethod
    def _validate(value: Any, info: core_schema.ValidationInfo) -> Source | None:
        if value is None:
            return None
        context = info.context or {}
        if isinstance(value, str) and value.isprintable():
            value = resolve_file(value, context.get("folder", Path()))
        if not isinstance(value, Source):
            raise InvalidValueError(messages.EXPECTED_FILE())
        context.get("inputs", []).append(value)
        return value

    @staticmethod
    def _write(file: Source, info: core_schema.SerializationInfo) -> str:
        return bare_name(file.name) if info.context == WITHOUT_FOLDERS else str(file)

    def __get_pydantic_core_schema__(self, *_: Any) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(
            self._write, info_arg=True, when_used="json-unless-none"
        )
        return core_schema.with_info_plain_validator_function(self._validate, serialization=written)

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return {"type": "string", "x-kind": "file"}


input_file = _InputFile()

Switch = Annotated[bool, switch]
Label = Annotated[str, label]
Colour = Annotated[str, colour]
InputFile = Annotated[Source, input_file]
Seed = Annotated[int, whole(0, 2**32 - 1)]


@dataclass(frozen=True)
class _OneOrMore:
    separator: str | None

    def _spread(self, value: Any) -> Any:
        if isinstance(value, str) and self.separator:
            return [item for item in value.split(self.separator) if item.strip()]
        return [value] if isinstance(value, str | Source) else value

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._spread, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return {**handler(schema), "type": ["array", "string"]}


def one_or_more(separator: str | None = None) -> _OneOrMore:
    """Declare a tuple for which one value is a list of one, or is split at `separator`."""
    return _OneOrMore(separator)


Fonts = Annotated[tuple[InputFile, ...], Field(max_length=MOST_FONTS), one_or_more()]
