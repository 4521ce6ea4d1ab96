"""Names settings for someone at a terminal: each key is followed by its option."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING

from fab.core.wording import Remedy, Style

if TYPE_CHECKING:
    from fab.inputs.config.spec import Option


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
            return f"{line} ({option.flag} {shlex.quote(value)})"
        return f"{line} ({option.flag})" if option and option.sets == remedy.value else line
