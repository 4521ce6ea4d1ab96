"""The caches in which the server keeps uploads and finished builds, in memory alone."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from time import time
from typing import Any, Generic, TypeVar

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.config.messages import TOO_DEEP
from fab.inputs.config.yaml_document import DEEPEST
from fab.inputs.files import bare_name

_LONGEST_NAME = 200

T = TypeVar("T")


@dataclass(frozen=True)
class _Entry(Generic[T]):
    item: T
    size: int
    added: float


class LruCache(Generic[T]):
    """A cache of limited size, which evicts the least recently used item first."""

    def __init__(self, most_bytes: int, most_items: int) -> None:
        self._most_bytes, self._most_items = most_bytes, most_items
        self._entries: dict[str, _Entry[T]] = {}
        self.size = 0

    def __len__(self) -> int:
        return len(self._entries)

    def put(self, key: str, item: T, size: int) -> None:
        self._drop(key)
        while self._entries and not self._has_room(size):
            self._drop(next(iter(self._entries)))
        # The clock on the wall, since the monotonic one stands still while a laptop sleeps.
        self._entries[key] = _Entry(item, size, time())
        self.size += size

    def get(self, key: str) -> T | None:
        if key not in self._entries:
            return None
        self._entries[key] = self._entries.pop(key)
        return self._entries[key].item

    def drop_older_than(self, seconds: float) -> None:
        for key, entry in list(self._entries.items()):
            if time() - entry.added > seconds:
                self._drop(key)

    def _drop(self, key: str) -> None:
        if entry := self._entries.pop(key, None):
            self.size -= entry.size

    def _has_room(self, size: int) -> bool:
        return len(self._entries) < self._most_items and self.size + size <= self._most_bytes


class Uploads:
    """Uploaded files. The page knows each as `{"upload": ID, "name": NAME}`, with a hash for ID."""

    def __init__(self, cache: LruCache[bytes]) -> None:
        self.cache = cache

    def add(self, upload: Upload) -> dict[str, str]:
        key = hashlib.sha256(upload.content).hexdigest()
        self.cache.put(key, upload.content, len(upload.content))
        return {"upload": key, "name": safe_name(upload.name)}

    def to_json(self, value: Any) -> Any:
        """Return `value` with each file cached and given by its ID. A Path is an example file."""
        match value:
            case Path():
                return self.add(Upload(value.name, value.read_bytes()))
            case Upload():
                return self.add(value)
            case Mapping():
                return {key: self.to_json(item) for key, item in value.items()}
            case list() | tuple():
                return [self.to_json(item) for item in value]
        return value

    def from_json(self, value: Any, depth: int = 0) -> Any:
        """Undo `to_json`. A file that is not in the cache is left as its name, to be asked for."""
        if depth > DEEPEST:
            raise InputError(TOO_DEEP(levels=DEEPEST))
        match value:
            case {"upload": str() | None as key, "name": str(name)} if len(value) == 2:
                content = self.cache.get(key or "")
                return safe_name(name) if content is None else Upload(safe_name(name), content)
            case dict():
                return {key: self.from_json(item, depth + 1) for key, item in value.items()}
            case list():
                return [self.from_json(item, depth + 1) for item in value]
        return value


def safe_name(name: str) -> str:
    """Return a file name that is safe in a message and in a zip."""
    name = "".join(c if c.isprintable() else " " for c in bare_name(name))[-_LONGEST_NAME:]
    return name if name.strip(". ") else "file"
