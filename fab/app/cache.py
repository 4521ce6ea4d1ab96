"""What the server keeps for the page, in memory alone: uploads and finished builds."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.config.yaml_document import DEEPEST
from fab.inputs.files import bare_name

LARGEST_UPLOAD = 50_000_000
_LONGEST_NAME = 200

T = TypeVar("T")


class Shelf(Generic[T]):
    """Holds at most `room` bytes in `places` items. What was used longest ago makes way."""

    def __init__(self, room: int, places: int) -> None:
        self._room, self._places = room, places
        self._items: dict[str, tuple[T, int]] = {}

    def put(self, key: str, item: T, size: int) -> None:
        self._items.pop(key, None)
        while self._items and (len(self._items) >= self._places or self._used + size > self._room):
            del self._items[next(iter(self._items))]
        self._items[key] = (item, size)

    def get(self, key: str) -> T | None:
        if key not in self._items:
            return None
        self._items[key] = self._items.pop(key)
        return self._items[key][0]

    def clear(self) -> None:
        self._items.clear()

    @property
    def _used(self) -> int:
        return sum(size for _, size in self._items.values())


class Uploads:
    """The page knows a file as `{"upload": ID, "name": NAME}`. Its ID follows from its content."""

    def __init__(self, room: int = 4 * LARGEST_UPLOAD, places: int = 1000) -> None:
        self._shelf: Shelf[bytes] = Shelf(room, places)

    def add(self, upload: Upload) -> dict[str, str]:
        key = hashlib.sha256(upload.content).hexdigest()
        self._shelf.put(key, upload.content, len(upload.content))
        return {"upload": key, "name": tidy_name(upload.name)}

    def clear(self) -> None:
        self._shelf.clear()

    def for_page(self, value: Any) -> Any:
        """Plain JSON, with each file in it put on the shelf. A Path is one of fab's examples."""
        match value:
            case Path():
                return self.add(Upload(value.name, value.read_bytes()))
            case Upload():
                return self.add(value)
            case Mapping():
                return {key: self.for_page(item) for key, item in value.items()}
            case list() | tuple():
                return [self.for_page(item) for item in value]
        return value

    def from_page(self, value: Any, depth: int = 0) -> Any:
        """The other way. A file that is not on the shelf is left as its name, to be asked for."""
        if depth > DEEPEST:
            raise InputError(f"this is nested over {DEEPEST} levels deep: flatten it")
        match value:
            case {"upload": str() | None as key, "name": str(name)} if len(value) == 2:
                content = self._shelf.get(key or "")
                return tidy_name(name) if content is None else Upload(tidy_name(name), content)
            case dict():
                return {key: self.from_page(item, depth + 1) for key, item in value.items()}
            case list():
                return [self.from_page(item, depth + 1) for item in value]
        return value


def tidy_name(name: str) -> str:
    """A name that is safe in a message and in a zip."""
    name = "".join(c if c.isprintable() else " " for c in bare_name(name))[-_LONGEST_NAME:]
    return name if name.strip(". ") else "file"
