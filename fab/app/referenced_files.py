"""Finds the files that a config may name, including a config that is itself an upload."""

from collections.abc import Iterator
from typing import Any

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.config.yaml_document import read_document
from fab.inputs.files import bare_name


def walk_values(value: Any, trail: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Yield each single value in a config, with its dotted key."""
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk_values(item, (*trail, str(step)))
    else:
        yield ".".join(trail), value


def texts_by_name(config: Any) -> dict[str, str]:
    """Return each text in a config, by the name that it would have as a file."""
    return {bare_name(text): text for _, text in walk_values(config) if isinstance(text, str)}


def files_named_in(upload: Upload) -> dict[str, str]:
    """Return `texts_by_name` of an uploaded config, and nothing for any other file."""
    try:
        return texts_by_name(read_document(upload).data)
    except InputError:
        return {}
