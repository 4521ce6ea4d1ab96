"""Writes commands that can be pasted into sh, cmd.exe and PowerShell alike."""

import re
from collections.abc import Iterable

_BARE = re.compile(r"[\w./:+-]+")
# PowerShell splits a bare word such as -1.5 or -a:b.
_SPLIT_BY_POWERSHELL = re.compile(r"-.*[.:]")
# Double quotes are the only ones that all three know. Inside them, one or another still reads
# these: PowerShell ends at a curly quote, and cmd.exe replaces %NAME%.
_SPECIAL_IN_QUOTES = re.compile(r'["“”„$`!\\\x00-\x1f]|%[A-Za-z_][^%]*%')


def is_quotable(word: str) -> bool:
    """Return whether any one spelling gives this word to a program in all three shells."""
    return bool(word) and not _SPECIAL_IN_QUOTES.search(word)


def join_command(words: Iterable[str]) -> str:
    """Return the command line of these words, each of which must be quotable."""
    return " ".join(
        word if _BARE.fullmatch(word) and not _SPLIT_BY_POWERSHELL.match(word) else f'"{word}"'
        for word in words
    )
