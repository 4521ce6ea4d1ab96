"""Converts a Python program's config to the plain form that a YAML file is read into."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fab.core.errors import InputError
from fab.core.sources import Source, Upload
from fab.core.wording import quote
from fab.inputs.config import messages
from fab.inputs.config.yaml_document import DEEPEST, MOST_VALUES

# Keys and their values, or the file that holds them.
Config = dict[str, Any] | Source


def to_config(given: object) -> Config | None:
    """Return a plain copy, or None if it is empty. Raise InputError for what no config holds."""
    plain = Path(given) if isinstance(given, str) else _Copier().copy(given, ())
    if not isinstance(plain, dict | Source | None):
        raise InputError(messages.NOT_KEYS_OR_A_FILE())
    return plain or None


class _Copier:
    """Copies into dicts, lists, text and files, within the limits of a config file."""

    def __init__(self) -> None:
        self.values = 0

    def copy(self, value: object, steps: tuple[str, ...]) -> Any:
        self.values += 1
        key = ".".join(quote(step)[1:-1] for step in steps)
        if len(steps) > DEEPEST:
            raise InputError(messages.TOO_DEEP(levels=DEEPEST), key=key)
        if self.values > MOST_VALUES:
            raise InputError(messages.TOO_MANY_VALUES(most=MOST_VALUES), key=key)
        match value:
            case None | str() | Upload():
                return value
            case os.PathLike():
                return Path(value)
            case (str(name), bytes() | bytearray() as content):
                return Upload(name, bytes(content))
            case bytes() | bytearray():
                raise InputError(messages.UNNAMED_FILE(), key=key)
            case set() | frozenset():
                raise InputError(messages.UNORDERED_SET(), key=key)
            case Mapping():
                return {str(k): self.copy(v, (*steps, str(k))) for k, v in value.items()}
            case Iterable():
                return [self.copy(item, (*steps, str(n))) for n, item in enumerate(value)]
        return str(value)
