"""Recognises the words of `typed_words`, whether or not people type their accents."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

# A shorter word is another without its accent: `dé` is a die, and `de` is not.
_SHORTEST_WITHOUT_ACCENTS = 4
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}


def spellings(words: Iterable[str]) -> set[str]:
    """Return the words in lower case, with each accent kept or left out: `elève`, `schueler`."""
    found = set()
    for word in map(str.casefold, words):
        if word.isascii() or len(word) < _SHORTEST_WITHOUT_ACCENTS:
            found.add(word)
        else:
            found.update(map("".join, itertools.product(*map(_ways_to_type, word))))
    return found


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for any spelling of the words, in lower case. The longest is tried first."""
    longest_first = sorted(spellings(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _ways_to_type(letter: str) -> set[str]:
    return {letter, unicodedata.normalize("NFD", letter)[0], _UMLAUTS.get(letter, letter)}
