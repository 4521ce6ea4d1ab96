"""Names settings for someone at a terminal: each key is followed by its option."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from subprocess import list2cmdline
from typing import TYPE_CHECKING

from fab.core.shell import is_quotable, join_command
from fab.core.wording import Remedy, Style

if TYPE_CHECKING:
    from fab.inputs.config.spec import Option


def quote_word(word: str) -> str:
    """Return a word as it is typed in any shell or, where they differ, in this system's."""
    if is_quotable(word):
        return join_command([word])
    return list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


class TerminalStyle(Style):
    reader = "terminal"

    def __init__(self, options: Mapping[str, Option]) -> None:
        """`options` are the command's, by their dotted keys."""
        self.options = {
            key.replace("_", "-"): option
            for key, option in options.items()
            if option.flag.startswith("-")
        }

    def code(self, text: str) -> str:
        option = self.options.get(text.partition(": ")[0])
        return f"`{text}` ({option.flag})" if option else f"`{text}`"

    def remedy(self, remedy: Remedy) -> str:
        line, option = super().remedy(remedy), self.options.get(remedy.key)
        if option and option.metavar:
            value = remedy.value if isinstance(remedy.value, str) else ",".join(remedy.value)
            return f"{line} ({option.flag} {quote_word(value)})"
        return f"{line} ({option.flag})" if option and option.sets == remedy.value else line
