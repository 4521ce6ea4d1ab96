"""Decodes a file's bytes as text."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass

from fab.core.errors import InputError, InvalidValueError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.inputs import messages
from fab.inputs.config.fields import ValueType

_WIDE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
UNICODE = ("ascii", "utf-8", "utf-8-sig", *_WIDE)
WESTERN = "cp1252"

_WORDS_SHOWN = 8


@dataclass(frozen=True)
class DecodedText:
    """A file's text. `guess` is its encoding, if the file is not Unicode and none was stated."""

    text: str
    guess: str = ""

    @property
    def warning(self) -> Problem | None:
        """A warning that shows the words that depend on the guess, if there are any."""
        if not self.guess or self.text.isascii():
            return None
        words = re.split(r'[ \t\n,;|"\[\]{}]', self.text)
        accented = list(dict.fromkeys(word for word in words if not word.isascii()))
        warning = messages.ENCODING_GUESSED(encoding=self.guess, words=accented[:_WORDS_SHOWN])
        return warning.then(messages.MORE_WORDS() if len(accented) > _WORDS_SHOWN else None)


def decode(
    content: bytes, path: Source, encoding: str | None = None, among: Sequence[str] | None = None
) -> DecodedText:
    """Decode in `encoding`, or else in the likeliest of those `among`, with plain line ends."""
    used = encoding or _detect(content, among)
    try:
        text = content.decode(used)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        problem = messages.WRONG_ENCODING(encoding=encoding) if encoding else messages.NOT_TEXT()
        raise InputError(problem, file=path)
    # A mark may stand inside the file too, where two files were joined.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if encoding or used in UNICODE or text.isascii():
        return DecodedText(text)
    return DecodedText(text, used.replace("cp125", "windows-125"))


def _detect(content: bytes, among: Sequence[str] | None) -> str:
    import chardet

    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(content) + 1,
        include_encodings=among,
    )
    return codecs.lookup(found["encoding"] or "utf-8").name


def _read_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InvalidValueError(messages.UNKNOWN_ENCODING(name=name)) from None
    return name


encoding_name = ValueType(_read_encoding, {"type": ["string", "integer"], "x-kind": "text"})
ENCODING_HELP = (
    "How the file's letters were saved, if its accents come out wrong: such as `windows-1250` "
    "(Central European), `windows-1252` (Western) or `mac-roman`."
)
