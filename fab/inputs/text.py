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
WESTERN = "windows-1252"

_WORDS_SHOWN = 8
# For a list of names, chardet may give the true encoding little over half its first choice's score.
_NEARLY_AS_LIKELY = 0.5


@dataclass(frozen=True)
class DecodedText:
    """A file's text.

    Attributes:
        guess: Its encoding, if the file is not Unicode and none was stated.
        runners_up: The encodings that are nearly as likely as the guess.
    """

    text: str
    guess: str = ""
    runners_up: tuple[str, ...] = ()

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
    used, *runners_up = [encoding] if encoding else _likely_encodings(content, among)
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
    # chardet offers UTF-8 for a file whose only accent is its last byte.
    return DecodedText(text, used, tuple(name for name in runners_up if name not in UNICODE))


def _likely_encodings(content: bytes, among: Sequence[str] | None) -> list[str]:
    import chardet

    ranked = chardet.detect_all(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(content) + 1,
        include_encodings=among,
    )
    least = _NEARLY_AS_LIKELY * ranked[0]["confidence"]
    likely = [found["encoding"] or "utf-8" for found in ranked if found["confidence"] >= least]
    return [codecs.lookup(name).name.replace("cp125", "windows-125") for name in likely]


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
